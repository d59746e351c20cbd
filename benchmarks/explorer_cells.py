"""What the explorer benchmark runs in its notebook: the baseline and the floor."""

import io
from importlib import import_module

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display
from PIL import Image

from scalelab import explore, setup  # noqa: F401  (for the timed cell)
from scalelab.explorers.kit import Slider, scene, view
from scalelab.text import Text

EMPTY = Slider(Text("floor", "floor"), range(20), start=0)


def forget():
    for cache in scene.remembered:
        cache.cache_clear()


def the_usual_way(name):
    """The explorer's own `compute` and `draw` under `interact`: refit, new figure, `plt.show()`."""
    explorer = import_module(f"scalelab.explorers.{name}").EXPLORER

    def redraw(**settings):
        forget()
        figure = plt.figure(figsize=scene.INCHES, dpi=scene.DPI)
        explorer.draw(figure)(explorer.compute(**settings))
        for artist in figure.findobj():
            artist.set_animated(False)
        plt.show()

    widgets.interact(redraw, **{key: each.widget() for key, each in explorer.controls.items()})


def empty_round_trip():
    """A slider that swaps one ready-made pixel for another."""
    pixels = []
    for shade in EMPTY.values:
        Image.new("L", (1, 1), 10 * shade).save(buffer := io.BytesIO(), "jpeg")
        pixels.append(view.data_url(buffer.getvalue()))
    slider, image = EMPTY.widget(), widgets.Image(value=pixels[0], format="url", width=10)
    slider.observe(lambda change: setattr(image, "value", pixels[change.new]), "value")
    display(widgets.VBox([slider, image]))
