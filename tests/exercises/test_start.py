"""Answers as students type them, which differ from the solutions."""

import math

import numpy as np
import pandas as pd
import pytest

MARKS = pd.DataFrame([[82, 64, 90], [75, 88, 71], [91, 70, 85], [68, 58, 80]])


def distance_by_loop(a, b):
    total = 0
    for index in range(len(a)):
        total += (a[index] - b[index]) ** 2
    return total**0.5


def counted_by_hand(model, X_train, y_train, X_test, y_test):
    model.fit(X_train, y_train)
    return sum(model.predict(X_test) == y_test) / len(y_test)


def only_the_rows_changed(model, X_train, y_train, X_test, y_test):
    model.fit(X_train, y_train)
    return model.score(X_test, y_train)


def everything_changed(model, X_train, y_train, X_test, y_test):
    model.fit(X_test, y_test)
    return model.score(X_test, y_test)


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("lunch-mean", 11, "correct"),
        ("lunch-mean", (8 + 10) + 15 / 3, "missing-brackets"),
        ("lunch-mean", 8 + (10 + 15) / 3, "misplaced-brackets"),
        ("melon-distance", math.sqrt(5**2 + 12**2), "correct"),
        ("melon-distance", 17, "added-the-differences"),
        ("melon-distance", 169, "no-square-root"),
        ("melon-distance", 4.12, "not-squared"),
        ("melon-distance", 6.08, "subtracted-within-a-sample"),
        ("subject-means", [79, 70, 81.5], "correct"),
        ("subject-means", MARKS.sum() / 4, "correct"),
        ("subject-means", MARKS.mean(axis=1), "wrong-axis"),
        ("write-distance", distance_by_loop, "correct"),
        ("write-distance", math.dist, "correct"),
        ("write-distance", lambda a, b: np.sqrt((a - b) ** 2).sum(), "added-the-differences"),
        ("write-distance", lambda a, b: np.sqrt((a - b).sum() ** 2), "added-before-squaring"),
        ("write-distance", lambda a, b: np.sqrt(((a - b) ^ 2).sum()), "caret-for-power"),
        ("write-distance", lambda a, b: math.hypot(a[0] - b[0], a[1] - b[1]), "two-features-only"),
        ("honest-accuracy", counted_by_hand, "correct"),
        ("honest-accuracy", only_the_rows_changed, "labels-of-other-rows"),
        ("honest-accuracy", everything_changed, "trained-on-test"),
        ("honest-accuracy", lambda *given: 0.5, "wrong"),
        ("lunch-mean", 16.5, "wrong-count"),
        ("melon-distance", 5.83, "doubled-for-squared"),
        ("subject-means", MARKS.sum() / 3, "wrong-count"),
        ("write-distance", lambda a, b: np.sqrt(((a - b) ** 2).sum(axis=1)), "wrong-axis"),
        ("write-distance", lambda a, b: np.sqrt(((a - b) * 2).sum()), "doubled-for-squared"),
        ("write-distance", lambda a, b: ((a - b) ** 2).sum() ** 1 / 2, "halved-for-root"),
        ("honest-accuracy", lambda *given: 100 * counted_by_hand(*given), "percent-for-fraction"),
        ("write-distance", lambda a, b: math.dist(abs(a), abs(b)), "wrong"),
        ("write-distance", lambda a, b: math.dist(a[:7], b[:7]), "wrong"),
        ("count-accuracy", 0.85, "correct"),
        ("count-accuracy", 0.97, "both-sets-counted"),
        ("three-features", 7, "correct"),
        ("three-features", 11, "added-the-differences"),
        ("wrong-rows", math.sqrt(2), "correct"),
        ("wrong-rows", math.dist([5, 8], [9, 4]), "counted-from-one"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome
