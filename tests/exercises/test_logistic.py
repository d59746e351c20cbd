"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, scale

from scalelab import check

pytestmark = pytest.mark.filterwarnings("ignore:'C' was deprecated")


def after_min_max(**settings):
    return Pipeline([("scale", MinMaxScaler()), ("model", LogisticRegression(**settings))])


def with_plain_loops(amounts, costs, learning_rate, steps):
    price = 0
    for _ in range(steps):
        slopes = [2 * (price * a - c) * a for a, c in zip(amounts, costs, strict=True)]
        price -= learning_rate * sum(slopes) / len(slopes)
    return price


def slope_found_once(amounts, costs, learning_rate, steps):
    weight = 0
    slope = np.mean(2 * (weight * amounts - costs) * amounts)
    for _ in range(steps):
        weight -= learning_rate * slope
    return weight


def by_pandas(X, y):
    table = pd.DataFrame(X)
    return LogisticRegression().fit((table - table.mean()) / table.std(ddof=0), y)


def as_shipped(X, y, **settings):
    return LogisticRegression(**settings).fit(X - X.mean(axis=0) / X.std(axis=0), y)


def in_a_pipeline(X, y):
    return make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("one-descent-step", 1 - 0.05 * 2 * (3 - 15) * 3, "correct"),
        ("one-descent-step", -2.6, "stepped-uphill"),
        ("one-descent-step", 3.6, "step-for-weight"),
        ("one-descent-step", 5, "goal-for-step"),
        ("one-descent-step", -72, "slope-for-weight"),
        ("one-descent-step", 1.6, "error-for-slope"),
        ("rate-for-new-unit", 0.05, "copied-from-lesson"),
        ("rate-for-new-unit", 2e-3, "correct"),
        ("rate-for-new-unit", 0.02, "factor-not-squared"),
        ("rate-for-new-unit", 20, "rate-raised"),
        ("rate-for-new-unit", 0.001, "wrong"),
        ("weaker-penalty", after_min_max(C=100, max_iter=1000), "correct"),
        ("weaker-penalty", after_min_max(C=100, solver="newton-cg"), "correct"),
        (
            "weaker-penalty",
            after_min_max().fit([[0], [1]], [0, 1]).set_params(model__C=100),
            "correct",
        ),
        ("weaker-penalty", after_min_max(C=1 / 100), "penalty-direction"),
        ("weaker-penalty", after_min_max(max_iter=100), "default-penalty"),
        ("weaker-penalty", after_min_max(C=1000), "wrong"),
        ("weaker-penalty", LogisticRegression(C=100), "not-scaled"),
        ("weaker-penalty", make_pipeline(LogisticRegression(C=100), MinMaxScaler()), "wrong"),
        ("has-converged", lambda model: model.n_iter_ < model.max_iter, "correct"),
        ("has-converged", lambda model: int(model.n_iter_[0]) != model.max_iter, "correct"),
        ("has-converged", lambda model: True, "limit-counts-as-converged"),
        ("has-converged", lambda model: model.n_iter_[0] >= model.max_iter, "converged-reversed"),
        ("has-converged", lambda model: model.n_iter_[0] < 1000, "fixed-limit"),
        ("has-converged", lambda model: model.n_iter_[0] < model.max_iter - 1, "wrong"),
        ("squared-error", lambda w, x, cost: (cost - x * w) * (cost - x * w), "correct"),
        ("squared-error", lambda w, x, cost: w * x - cost**2, "wrong"),
        ("first-function", lambda x: StandardScaler().fit_transform(x[:, None]), "correct"),
        ("first-function", lambda x: (x - np.median(x)) / x.std(), "wrong"),
        ("weaker-penalty", after_min_max(alpha=0.01), "correct"),
        ("weaker-penalty", after_min_max(alpha=100), "penalty-direction"),
        ("write-descent", with_plain_loops, "correct"),
        ("write-descent", slope_found_once, "slope-not-updated"),
        (
            "write-descent",
            lambda a, c, rate, n: with_plain_loops(a, c, rate, n - 1),
            "steps-off-by-one",
        ),
        (
            "write-descent",
            lambda a, c, rate, n: with_plain_loops(a, c, rate, 4),
            "copied-from-lesson",
        ),
        ("write-descent", lambda a, c, rate, n: a @ c / (a @ a), "wrong"),
        ("stubborn-warning", by_pandas, "correct"),
        ("stubborn-warning", in_a_pipeline, "correct"),
        ("stubborn-warning", as_shipped, "bug-remains"),
        ("stubborn-warning", lambda X, y: as_shipped(X, y, max_iter=10_000), "raised-max-iter"),
        ("stubborn-warning", lambda X, y: as_shipped(X, y, solver="liblinear"), "wrong"),
        ("stubborn-warning", lambda X, y: after_min_max().fit(X, y), "other-scaler"),
        ("stubborn-warning", lambda X, y: after_min_max(), "wrong"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("weaker-penalty", after_min_max(C=1000), "0.001 times the default"),
        ("weaker-penalty", after_min_max(C=100).set_params(scale__feature_range=(-1, 1)), "0 to 1"),
        ("has-converged", lambda model: model.n_iter_[0], "`True` or `False`"),
        ("first-function", print, "`return`"),
        (
            "stubborn-warning",
            lambda X, y: LogisticRegression(max_iter=5000).fit(scale(X), y),
            "`max_iter`. Leave",
        ),
        ("stubborn-warning", lambda X, y: LogisticRegression().fit(X / X.std(axis=0), y), "mean 0"),
    ],
)
def test_an_unforeseen_answer_is_told_where_to_look(exercise, answer, words):
    assert words in check(exercise, answer).text.en
