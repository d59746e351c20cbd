"""The mechanism that all explorers share."""

from scalelab.explorers.controls import Choice, Control, Slider, Switch
from scalelab.explorers.scene import Explorer, Scene, headline, remember
from scalelab.explorers.view import show

__all__ = [
    "Choice",
    "Control",
    "Explorer",
    "Scene",
    "Slider",
    "Switch",
    "headline",
    "remember",
    "show",
]
