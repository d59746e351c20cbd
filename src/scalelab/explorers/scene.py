"""An explorer's picture: one kept figure, of which only the moving artists are drawn again."""

import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, cast

import matplotlib.text
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from scalelab.explorers.controls import Control
from scalelab.explorers.typesetter import Typesetter
from scalelab.style import use_style
from scalelab.text import Text

INCHES = (9.6, 4.0)
DPI = 100
# Pixel for pixel: a browser that need not resample shows a frame sooner, and sharper.
WIDTH_ON_PAGE = round(INCHES[0] * DPI)

remembered: list[Any] = []
"""Every `remember` cache. The benchmark empties them to get the usual refit on each move."""


def remember[Function: Callable[..., Any]](function: Function) -> Function:
    """Cache model work that several settings share."""
    cached = lru_cache(maxsize=256)(function)
    remembered.append(cached)
    return cast(Function, cached)


@dataclass(frozen=True, kw_only=True, eq=False)
class Explorer[State]:
    description: Text
    """What the picture shows, for those who cannot see it."""
    controls: Mapping[str, Control]
    compute: Callable[..., State]
    """Takes each control's value by name. It knows nothing of drawing."""
    draw: Callable[[Figure], Callable[[State], None]]
    """Draws the still parts, and returns the function that updates those made `animated`."""
    warm: Callable[[], object] = lambda: None
    """Fills `remember` caches once the first picture is up."""

    @property
    def start(self) -> dict[str, Any]:
        return {name: control.start for name, control in self.controls.items()}

    def every_setting(self) -> Iterator[dict[str, Any]]:
        for values in product(*(control.values for control in self.controls.values())):
            yield dict(zip(self.controls, values, strict=True))


def headline(figure: Figure) -> matplotlib.text.Text:
    """The moving sentence above the axes that says what the picture shows now."""
    return figure.suptitle(" ", fontsize=15, animated=True)


class Scene[State]:
    def __init__(self, explorer: Explorer[State]) -> None:
        use_style()
        self.explorer = explorer
        self.figure = Figure(figsize=INCHES, dpi=DPI)
        self._canvas: Any = FigureCanvasAgg(self.figure)
        self._renderer: Any = Typesetter(*self._canvas.get_width_height(), DPI)
        self._update = explorer.draw(self.figure)
        self._update(explorer.compute(**explorer.start))
        moving = self.figure.findobj(lambda artist: artist.get_animated())
        self.moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self.repaint_everything()
        self.figure.set_layout_engine("none")

    def repaint_everything(self) -> None:
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._paint()

    def arrange(self, **settings: Any) -> State:
        """Put the artists at these settings; a control that is not named is at its start."""
        state = self.explorer.compute(**self.explorer.start | settings)
        self._update(state)
        return state

    def move(self, **settings: Any) -> State:
        state = self.arrange(**settings)
        self._paint()
        return state

    def _paint(self) -> None:
        self._renderer.restore_region(self._background)
        for artist in self.moving:
            artist.draw(self._renderer)

    def picture(self) -> Image.Image:
        size = self._canvas.get_width_height()
        return Image.frombuffer("RGBX", size, self._renderer.buffer_rgba(), "raw", "RGBX", 0, 1)

    def jpeg(self) -> bytes:
        # Several times quicker to encode than PNG. Brightness, and so text, keeps every pixel.
        return _encode(self.picture(), format="jpeg", quality=80)

    def png(self) -> bytes:
        return _encode(self.picture().convert("RGB"), format="png", compress_level=3)


def _encode(picture: Image.Image, **options: Any) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, **options)
    return buffer.getvalue()
