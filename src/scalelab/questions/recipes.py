"""What the solutions, mistakes and probes of many exercises have in common."""

__lazy_modules__ = ["sklearn"]

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import sklearn

from scalelab.checking import Numbers, reject

Scale = Callable[[Numbers, Numbers], Numbers]
"""`scale(rows, train)` puts rows on the ruler learned from `train`."""


def standardize(X: Numbers, train: Numbers | None = None, ddof: int = 0) -> Numbers:
    """`X` scaled by the statistics of `train`, which is `X` itself unless given."""
    train = X if train is None else train
    return (X - train.mean(axis=0)) / train.std(axis=0, ddof=ddof)


def min_max(X: Numbers, train: Numbers | None = None) -> Numbers:
    train = X if train is None else train
    return (X - train.min(axis=0)) / np.ptp(train, axis=0)


def robust(X: Numbers, train: Numbers | None = None) -> Numbers:
    lower, median, upper = np.percentile(X if train is None else train, [25, 50, 75], axis=0)
    return (X - median) / (upper - lower)


def unscaled(X: Numbers, train: Numbers | None = None) -> Numbers:
    return X


def knn(k: int = 5, *steps: Any) -> Any:
    """KNN, in a pipeline behind these steps if there are any."""
    model = sklearn.neighbors.KNeighborsClassifier(k)
    return sklearn.pipeline.make_pipeline(*steps, model) if steps else model


def knn_guesses(train: Numbers, y: Any, new: Numbers, k: int = 5) -> Any:
    return knn(k).fit(train, y).predict(new)


def knn_score(train: Numbers, y_train: Any, test: Numbers, y_test: Any, k: int = 5) -> float:
    return float(np.mean(knn_guesses(train, y_train, test, k) == y_test))


def fold_scores(
    model: Any,
    X: Numbers,
    y: Any,
    folds: Iterable[tuple[Any, Any]],
    scale: Scale = standardize,
    scale_test: Scale | None = None,
) -> Numbers:
    """Each round's score behind `scale`, which may leak. `scale_test` is a second ruler."""
    scores = []
    for train, test in folds:
        fitted = sklearn.clone(model).fit(scale(X[train], X[train]), y[train])
        scores.append(fitted.score((scale_test or scale)(X[test], X[train]), y[test]))
    return np.array(scores)


def steps(pipeline: Any, last: str = "predict") -> list[Any]:
    """A student's pipeline as fresh steps, the last of which has the method `last`."""
    found = _flat(pipeline)
    if any(isinstance(step, type) for step in found):
        reject("step-is-a-class")
    if not isinstance(pipeline, sklearn.base.BaseEstimator):
        reject("pipeline-needed")
    if any(isinstance(step, list | tuple) for step in found):
        reject("steps-in-a-list")
    if not hasattr(found[-1], last):
        reject("model-not-last" if last == "predict" else "cannot-transform")
    return sklearn.clone(found)


def _flat(model: Any) -> list[Any]:
    if not isinstance(model, sklearn.pipeline.Pipeline):
        return [model]
    kept = (step for _, step in model.steps if step not in (None, "passthrough"))
    return [inner for step in kept for inner in _flat(step)]


def fitted(pipeline: Any, X: Any, y: Any = None, last: str = "predict") -> Any:
    """A fitted copy of a student's pipeline or single estimator, always as a flat pipeline."""
    return sklearn.pipeline.make_pipeline(*steps(pipeline, last)).fit(X, y)
