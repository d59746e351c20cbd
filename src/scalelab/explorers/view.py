"""An explorer in a notebook: its controls wired to its picture."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from scalelab.explorers.scene import WIDTH_ON_PAGE, Explorer, Scene
from scalelab.text import Text


def data_url(jpeg: bytes) -> bytes:
    # The browser loads this several milliseconds sooner than the blob that raw bytes become.
    return b"data:image/jpeg;base64," + b64encode(jpeg)


class View:
    def __init__(self, explorer: Explorer[Any]) -> None:
        self.scene = Scene(explorer)
        self.controls = {name: control.widget() for name, control in explorer.controls.items()}
        self.image = widgets.Image(
            value=data_url(self.scene.jpeg()),
            format="url",
            layout={"width": f"{WIDTH_ON_PAGE}px", "max_width": "100%", "margin": "0"},
        )
        row = widgets.HBox(
            list(self.controls.values()), layout={"flex_flow": "row wrap", "grid_gap": "2px 24px"}
        )
        self.box = widgets.VBox([row, self.image])
        self.box.add_class("scalelab-explorer")
        for control in self.controls.values():
            control.observe(self._refresh, "value")

    def _refresh(self, change: object) -> None:
        self.scene.move(**{name: control.value for name, control in self.controls.items()})
        self.image.value = data_url(self.scene.jpeg())

    def close(self) -> None:
        # ipywidgets keeps every widget, layout and style alive until it is closed.
        for widget in (*self.controls.values(), *self.box.children, self.box):
            widget.layout.close()
            if hasattr(widget, "style"):
                widget.style.close()
            widget.close()


_shown: dict[tuple[str | None, Text], View] = {}


def show(explorer: Explorer[Any], make_view: Callable[[Explorer[Any]], View] = View) -> None:
    """Show an explorer, in place of the one that this cell showed before."""
    key = (_running_cell(), explorer.description)
    if key in _shown:
        _shown.pop(key).close()
    view = _shown[key] = make_view(explorer)
    # Where the widget cannot be shown, as in a saved notebook, the picture stands in.
    bundle = view.box._repr_mimebundle_() | {
        "image/png": b64encode(view.scene.png()).decode(),
        "text/plain": str(explorer.description),
    }
    display(bundle, raw=True)
    explorer.warm()


def _running_cell() -> str | None:
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}).get("cellId") if kernel else None
