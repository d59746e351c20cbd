"""What several of this lesson's exercises share."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from numpy.random import Generator
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split

from scalelab.questions import awkward


def splits(rng: Generator) -> Iterator[tuple[Any, ...]]:
    """X_train, X_test, y_train, y_test and k."""
    for k, columns, classes in ((3, 3, 2), (7, 5, 3), (12, 2, 2)):
        X, y = awkward.labelled(rng, 260, columns, classes)
        yield X[:60], X[60:], y[:60], y[60:], k


@cache
def wines(seed: int = 0) -> list[Any]:
    return train_test_split(*load_wine(return_X_y=True), random_state=seed)
