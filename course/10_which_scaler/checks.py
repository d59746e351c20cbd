"""What the exercises of lesson 10 share."""

from collections.abc import Iterator

import numpy as np

from scalelab.checking import Numbers
from scalelab.questions import awkward


def to_fit_and_predict(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    for rows, columns, classes in ((40, 5, 2), (60, 7, 3)):
        X, y = awkward.labelled(rng, rows + 30, columns, classes)
        yield X[:rows], y[:rows], X[rows:]
