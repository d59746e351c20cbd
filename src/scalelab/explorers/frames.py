"""An explorer at every setting, as the plain data that the player of slides and pages shows."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np

from scalelab.explorers.controls import Choice, Control, Slider
from scalelab.explorers.scene import DPI, INCHES, Explorer, Scene
from scalelab.explorers.vector import Tracer

DRAG = "drag:"
"""A moving line with `gid="drag:mark"` lets the reader set `mark` by dragging its first point."""


def exported_values(control: Control) -> Sequence[Any]:
    return getattr(control, "exported", None) or control.values


def record(
    explorer: Explorer[Any],
    report: Callable[..., Any] | None = None,
    progress: Callable[[float], object] = lambda done: None,
) -> dict[str, Any]:
    """Frames are in the order of `itertools.product`; each lists its pieces, bottom layer first."""
    scene = Scene(explorer)
    width, height = (round(inches * DPI) for inches in INCHES)
    tracer = Tracer(width, height, DPI)
    names, values = list(explorer.controls), list(map(exported_values, explorer.controls.values()))
    handles: dict[Any, list[Any]] = {
        line: [] for line in scene.moving if (line.get_gid() or "").startswith(DRAG)
    }
    still = tracer.trace(scene.figure)
    pieces: dict[str, int] = {}
    frames: list[list[int]] = []
    reports = []
    for setting in product(*values):
        settings = dict(zip(names, setting, strict=True))
        scene.arrange(**settings)
        frames.append([pieces.setdefault(tracer.trace(each), len(pieces)) for each in scene.moving])
        for line, places in handles.items():
            places.append(_place(line, width, height))
        if report:
            reports.append(report(**settings)._repr_html_())
        progress(len(frames) / prod(map(len, values)))
    return {
        "size": [width, height],
        "controls": [_described(name, control) for name, control in explorer.controls.items()],
        "still": still,
        "pieces": list(pieces),
        "frames": frames,
        "reports": reports,
        "handles": [
            {
                "controls": list(map(names.index, line.get_gid().removeprefix(DRAG).split(","))),
                "places": places,
            }
            for line, places in handles.items()
        ],
    }


def _place(line: Any, width: int, height: int) -> list[float] | None:
    """None where the line's first point is not to be seen."""
    for x, y in line.get_transform().transform(line.get_xydata()[:1]).tolist():
        if line.get_visible() and 0 <= x <= width and 0 <= y <= height:
            return np.round([x, height - y], 1).tolist()
    return None


def _described(name: str, control: Control) -> dict[str, Any]:
    values = list(exported_values(control))
    if isinstance(control, Slider):
        kind, words = "range", [f"{value:,.10g}".replace("-", "−") for value in values]
    elif isinstance(control, Choice):
        kind, words = "radio", list(map(str, control.options.values()))
    else:
        kind, words = "checkbox", ["", ""]
    start = values.index(control.start)
    return {"name": name, "kind": kind, "label": str(control.label), "words": words, "start": start}
