"""Reading the histograms in a student's figure, however they were drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, StepPatch

from scalelab.checking import Numbers, reject


@dataclass(frozen=True)
class Histogram:
    heights: Numbers
    possible_edges: tuple[Numbers, ...]
    """Bars with gaps between them leave more than one reading of where the bins lie."""

    def shows(self, values: Numbers) -> bool:
        """Whether the bars count all of these values, as counts, shares or a density."""
        ordered = np.sort(values, axis=None)
        return any(
            _counts_agree(amounts, edges, ordered)
            for edges in self.possible_edges
            for amounts in (self.heights, self.heights * np.diff(edges))
        )


def _counts_agree(amounts: Numbers, edges: Numbers, ordered: Numbers) -> bool:
    if not amounts.sum() > 0:
        return False
    below_edge = (np.append(0, amounts.cumsum()) / amounts.sum() * len(ordered)).round()
    # A value on an edge may have been rounded to either side of it.
    fewest, most = (np.searchsorted(ordered, edges + slack) for slack in (-1e-6, 1e-6))
    return bool(((fewest <= below_edge) & (below_edge <= most)).all())


def three_histograms(figure: object) -> list[Histogram]:
    """Empty while nothing is drawn."""
    if not isinstance(figure, Figure):
        reject("figure-needed")
    if not any(axes.has_data() for axes in figure.axes):
        return []
    per_panel = [list(_histograms_in(axes)) for axes in figure.axes]
    drawn = [histogram for panel in per_panel for histogram in panel]
    if len(drawn) != 3:
        reject("not-three", n=len(drawn))
    if len(per_panel) > 1 and max(map(len, per_panel)) > 1:
        reject("one-panel")
    if any(len(histogram.heights) < 5 for histogram in drawn):
        reject("few-bars")
    return drawn


def _histograms_in(axes: Axes) -> Iterator[Histogram]:
    for container in axes.containers:
        if isinstance(container, BarContainer) and len(container):
            yield _from_bars(container)
    for patch in axes.patches:
        if isinstance(patch, StepPatch):
            heights, edges, _ = patch.get_data()
            yield Histogram(np.asarray(heights), (np.asarray(edges),))
        elif isinstance(patch, Polygon):
            yield _from_outline(np.asarray(patch.get_xy()))


def _from_bars(bars: BarContainer) -> Histogram:
    boxes = np.array([bar.get_bbox().get_points() for bar in bars])
    if bars.orientation == "horizontal":
        boxes = boxes[:, :, ::-1]
    (starts, bases), (ends, tops) = boxes.transpose(1, 2, 0)
    readings = [np.append(starts, ends[-1])]
    if len(bars) > 1:
        centres = (starts + ends) / 2
        step = centres[1] - centres[0]
        # `bar` centres each bar on the position given, be that a bin's middle or its start.
        for anchors in (centres - step / 2, centres, starts):
            readings.append(np.append(anchors, anchors[-1] + step))
    return Histogram(tops - bases, tuple(readings))


def _from_outline(corners: Numbers) -> Histogram:
    """`histtype="step"` and `"stepfilled"` go up the first edge, then along the top of each bin."""
    if corners[0, 0] != corners[1, 0]:
        corners = corners[:, ::-1]
    edges = np.unique(corners[:, 0])
    return Histogram(corners[1::2, 1][: len(edges) - 1], (edges,))
