"""What the picture and the report are made from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scalelab.checking import Numbers
from scalelab.project.plan import Plan, floats
from scalelab.project.scores import Comparison


@dataclass(frozen=True)
class Spread:
    """One number column, over all its rows."""

    deviation: float
    box: Numbers
    """Whisker, quartile, quartile and whisker, measured from the median."""
    outliers: Numbers
    """The values more than 1.5 interquartile ranges outside the box, likewise and in order."""


@dataclass(frozen=True)
class State:
    plan: Plan
    scaler: str
    comparison: Comparison | None
    """None when the plan has an obstacle."""


def measure(column: pd.Series) -> Spread:
    values = floats(column.dropna())
    low, median, high = np.percentile(values, [25, 50, 75])
    reach = 1.5 * (high - low)
    inside = (low - reach <= values) & (values <= high + reach)
    box = np.array([values[inside].min(), low, high, values[inside].max()])
    return Spread(float(values.std()), box - median, np.sort(values[~inside]) - median)


def score_text(value: float) -> str:
    """A score with two decimals, and never −0.00."""
    return f"{value:z.2f}" if abs(value) < 100 else f"{value:.0e}"


def size_text(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e7 else f"{value:.3g}"
