"""Lesson 12: any table's columns, and the scalers compared on it. The work is in `project`."""

import pandas as pd

from scalelab import tables
from scalelab.course import DATA
from scalelab.explorers import remember
from scalelab.project.session import Session

_HOUSES = Session(tables.read(DATA / "houses.csv"), cache=remember)
EXPLORER = _HOUSES.explorer
REPORT = _HOUSES.report


def call(
    frame: pd.DataFrame | None = None,
    target: str | None = None,
    *,
    task: str | None = None,
    scaler: str = "raw",
) -> None:
    """Explore a table, or with none the course's simulated flats.

    target  the column to predict at first; otherwise the last that can be predicted
    task    "class" or "number", where the target's kind would be guessed wrongly
    scaler  the one chosen at first: "raw", "standard", "minmax" or "robust"
    """
    if frame is None and target is None and task is None and scaler == "raw":
        _HOUSES.show()
    else:
        Session(_HOUSES.table if frame is None else frame, target, task, scaler).show()
