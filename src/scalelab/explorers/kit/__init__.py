"""The mechanism that all explorers share."""

from scalelab.explorers.kit.controls import Choice, Control, Slider, Switch
from scalelab.explorers.kit.scene import Explorer, Scene, headline, remember
from scalelab.explorers.kit.view import show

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
