"""Artists as SVG, for pages that run no Python.

Matplotlib's own SVG backend writes whole files, at tens of milliseconds each. This writes one
artist at a time, as a piece that stands alone, so that frames can share the pieces that repeat.
"""

import io
import zlib
from base64 import b64encode
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from scalelab.explorers.typesetter import Typesetter

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_MARGIN = 20  # Pixels beyond the picture, past which nothing is written.


class Tracer(RendererBase):
    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self._ruler = Typesetter(1, 1, dpi)
        self._flip = Affine2D().scale(1, -1).translate(0, height)
        self._bounds = (-_MARGIN, -_MARGIN, width + _MARGIN, height + _MARGIN)
        self._written: list[str] = []

    def trace(self, artist: Artist) -> str:
        self._written = []
        artist.draw(self)
        return "".join(self._written)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self._ruler.get_text_width_height_descent(s, prop, ismath)

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        # Cutting a filled shape would open it.
        bounds = self._bounds if rgbFace is None else None
        if outline := _outline(path, transform + self._flip, bounds):
            self._write(gc, f'<path d="{outline}"{self._paint(gc, rgbFace)}/>')

    def draw_markers(
        self,
        gc: Any,
        marker_path: Path,
        marker_trans: Any,
        path: Path,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        points = (trans + self._flip).transform(path.vertices)
        points = points[((points > self._bounds[:2]) & (points < self._bounds[2:])).all(axis=1)]
        if not len(points):
            return
        outline = _outline(marker_path, marker_trans + Affine2D().scale(1, -1))
        shape = f'<path d="{outline}"{self._paint(gc, rgbFace)}/>'
        name = f"m{zlib.crc32(shape.encode()):x}"
        # The last point carries no marker: a line of one point would be drawn by no browser.
        self._write(
            gc,
            f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{shape}</marker>'
            f'<polyline points="{_numbers(points)} 0 0" fill="none" '
            f'marker-start="url(#{name})" marker-mid="url(#{name})"/>',
        )

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        # Whatever font the browser has, the words take the room that they take in the notebook.
        length = self.get_text_width_height_descent(s, prop, False)[0]
        self._write(
            gc,
            f'<text transform="translate({x:.1f} {y:.1f}) rotate({-angle:g})" '
            f'font-size="{self.points_to_pixels(prop.get_size_in_points()):.1f}" '
            f'textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs" '
            f'fill="{_color(gc, gc.get_rgb())}">{escape(s)}</text>',
        )

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        Image.fromarray(im[::-1]).save(png := io.BytesIO(), "png")
        height, width = im.shape[:2]
        self._write(
            gc,
            f'<image x="{x:g}" y="{self.height - y - height:g}" width="{width}" height="{height}" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>',
        )

    def _paint(self, gc: Any, face: Any) -> str:
        paint = f' fill="{"none" if face is None else _color(gc, face)}"'
        if width := self.points_to_pixels(gc.get_linewidth()):
            paint += (
                f' stroke="{_color(gc, gc.get_rgb())}" stroke-width="{width:.1f}"'
                f' stroke-linecap="{gc.get_capstyle().replace("projecting", "square")}"'
                f' stroke-linejoin="{gc.get_joinstyle()}"'
            )
            if (dashes := gc.get_dashes()[1]) is not None:
                paint += f' stroke-dasharray="{_numbers(self.points_to_pixels(np.array(dashes)))}"'
        return paint

    def _write(self, gc: Any, element: str) -> None:
        if (box := gc.get_clip_rectangle()) is not None:
            x, y, width, height = (round(each) for each in box.bounds)
            y = self.height - y - height
            element = (
                f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
                f'viewBox="{x} {y} {width} {height}">{element}</svg>'
            )
        self._written.append(element)


def _color(gc: Any, color: Any) -> str:
    return to_hex((*color[:3], gc.get_alpha()) if gc.get_forced_alpha() else color, keep_alpha=True)


def _numbers(values: Any) -> str:
    return " ".join(["%.1f"] * values.size) % tuple(values.ravel().tolist())


def _outline(path: Path, transform: Any, bounds: Any = None) -> str:
    path = path.cleaned(transform, True, bounds, simplify=path.should_simplify, curves=True)
    pieces, last = [], None
    for (x, y), code in zip(
        np.asarray(path.vertices).tolist(), np.asarray(path.codes).tolist(), strict=True
    ):
        if code == Path.CLOSEPOLY:
            pieces.append("Z")
        elif code != Path.STOP:
            command = " " if code == last != Path.MOVETO else _COMMANDS[code]
            pieces.append(f"{command}{x:.1f} {y:.1f}")
        last = code
    return "".join(pieces)
