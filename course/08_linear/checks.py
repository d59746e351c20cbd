"""What the exercises of lesson 08 share."""

from collections.abc import Iterator

import numpy as np

from scalelab.checking import Numbers
from scalelab.questions import awkward


def tables(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for rows, columns in ((40, 3), (60, 7), (50, 4), (23, 1)):
        yield awkward.measured(rng, rows, columns)


def scores(truth: Numbers, predicted: Numbers) -> list[float]:
    """MSE and R²."""
    mse = float(np.mean((predicted - truth) ** 2))
    return [mse, 1 - mse / truth.var()]
