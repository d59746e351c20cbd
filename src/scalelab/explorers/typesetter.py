"""A renderer that sets text from pieces which it has drawn before.

Shaping and rasterising a sentence takes matplotlib longer than all of an explorer's lines and
markers together, and from one frame to the next only a few of its digits change.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray

_PIECES = re.compile(r"\d|\D+")
_MARGIN = 4  # Pixels, for ink that overhangs its piece.


@dataclass(frozen=True, eq=False)
class _Piece:
    advance: float
    ascent: float
    descent: float
    ink: NDArray[np.uint8]
    """Coverage, from the bottom row up."""


@lru_cache(maxsize=1024)
def _piece(words: str, font: FontProperties, dpi: float) -> _Piece:
    # Measured between two dots, since a measure of the ink alone would lose the spaces.
    measure = RendererAgg(1, 1, dpi).get_text_width_height_descent
    width, height, descent = measure(f".{words}.", font, False)
    advance = width - measure("..", font, False)[0]
    sheet = RendererAgg(ceil(advance) + 2 * _MARGIN, ceil(height) + 2 * _MARGIN, dpi)
    baseline = sheet.height - _MARGIN - ceil(descent)
    sheet.draw_text(sheet.new_gc(), _MARGIN, baseline, words, font, 0)
    ink = np.asarray(sheet.buffer_rgba())[::-1, :, 3].copy()
    return _Piece(advance, height - descent, descent, ink)


@lru_cache(maxsize=1024)
def _inked(piece: _Piece, color: tuple[float, ...]) -> NDArray[np.uint8]:
    image = np.empty((*piece.ink.shape, 4), np.uint8)
    image[..., :3] = np.round(255 * np.array(color[:3]))
    image[..., 3] = piece.ink * color[3]
    return image


class Typesetter(RendererAgg):
    def _pieces(self, line: str, font: FontProperties) -> list[_Piece]:
        font = font.copy()  # The cache keeps it, and the artist may change its own.
        return [_piece(words, font, self.dpi) for words in _PIECES.findall(line)]

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath or not s:
            return super().get_text_width_height_descent(s, prop, ismath)
        pieces = self._pieces(s, prop)
        ascent, descent = max(p.ascent for p in pieces), max(p.descent for p in pieces)
        return sum(piece.advance for piece in pieces), ascent + descent, descent

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath or angle:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        for piece in self._pieces(s, prop):
            bottom = round(self.height - y) - ceil(piece.descent) - _MARGIN
            self.draw_image(gc, round(x) - _MARGIN, bottom, _inked(piece, gc.get_rgb()))
            x += piece.advance
