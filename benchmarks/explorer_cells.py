"""What the explorer benchmark runs in its notebook: the baseline and the floor."""

import io

import ipywidgets as widgets
import matplotlib.pyplot as plt
from IPython.display import display
from PIL import Image

from scalelab import course, explore, setup  # noqa: F401  (for the timed cell)
from scalelab.explorers import scene, view


def explorer_called(name):
    return course.explorer(name).EXPLORER


def forget():
    for cache in scene.remembered:
        cache.cache_clear()


def the_usual_way(name):
    """The explorer's own `compute` and `draw` under `interact`: refit, new figure, `plt.show()`."""
    explorer = explorer_called(name)

    def redraw(**settings):
        forget()
        figure = plt.figure(figsize=scene.INCHES, dpi=scene.DPI)
        explorer.draw(figure)(explorer.compute(**settings))
        for artist in figure.findobj():
            artist.set_animated(False)
        plt.show()

    widgets.interact(redraw, **{key: each.widget() for key, each in explorer.controls.items()})


def empty_round_trip(name, key):
    """One of the explorer's controls, which only swaps one ready-made pixel for another."""
    control = explorer_called(name).controls[key]
    pixels = {}
    for shade, value in enumerate(control.values):
        Image.new("L", (1, 1), shade * 37 % 256).save(buffer := io.BytesIO(), "jpeg", quality=100)
        pixels[value] = view.data_url(buffer.getvalue())
    widget, image = (
        control.widget(),
        widgets.Image(value=pixels[control.start], format="url", width=10),
    )
    widget.observe(lambda change: setattr(image, "value", pixels[change.new]), "value")
    display(widgets.VBox([widget, image]))
