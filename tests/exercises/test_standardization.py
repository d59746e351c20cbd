"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler, scale

SNACKS = pd.DataFrame({"energy": [100, 200, 300, 400], "salt": [0.5, 0.8, 0.3, 0.9]})
SPORTS = np.array([[210, 8], [180, 10], [240, 7], [190, 9]])


def without_copying(train, test):
    return StandardScaler(copy=False).fit(train).transform(test)


def column_by_column(X):
    for column in range(X.shape[1]):
        X[:, column] = (X[:, column] - np.mean(X[:, column])) / np.std(X[:, column])
    return X


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("weights-zscore", (-1.23, 0, 1.23), "correct"),
        ("weights-zscore", [-10 / 8.16, 0, 10 / 8.16], "correct"),
        ("weights-zscore", [-1, 0, 1], "n-minus-one"),
        ("weights-zscore", [-0.15, 0, 0.15], "variance-for-deviation"),
        ("weights-zscore", [-1.2, 0, 1.2], "wrong"),
        ("deviation-by-hand", 3.46, "n-minus-one"),
        ("standardize-table", (SNACKS - SNACKS.mean()) / SNACKS.std(ddof=0), "correct"),
        ("standardize-table", (SNACKS - SNACKS.mean()) / SNACKS.std(), "n-minus-one"),
        ("scaler-steps", lambda train, test: StandardScaler().fit_transform(test), "refit-on-test"),
        ("write-standardize", column_by_column, "changes-input"),
        ("write-standardize", scale, "correct"),
        ("write-standardize", lambda X: scale(X, axis=1), "wrong-axis"),
        ("undo-standardize", lambda z, m, s: m + s * z, "correct"),
        ("undo-standardize", lambda z, m, s: s * (m + z), "bug-remains"),
        ("weights-zscore", [1.23, 0, 1.23], "ignored-the-sign"),
        ("deviation-by-hand", 36, "stopped-at-squares"),
        ("deviation-by-hand", 1.5, "root-before-mean"),
        ("write-standardize", lambda X: (X - X.mean(axis=0)) / X.std(), "axis-given-once"),
        ("scaler-steps", lambda train, test: scale(train).transform(test), "table-for-scaler"),
        ("undo-standardize", lambda z, m, s: (z - m) / s, "scaled-twice"),
        ("scaler-steps", without_copying, "changes-input"),
        ("scaler-steps", lambda train, test: (test - train.mean(0)) / train.std(0), "correct"),
        ("write-standardize", lambda X: np.squeeze(scale(X)), "wrong"),
        ("write-standardize", lambda X: scale(X).clip(-2, 2), "wrong"),
        ("write-standardize", lambda X: (X - X.mean(0)) / np.maximum(X.std(0), 1), "wrong"),
        ("undo-standardize", lambda z, m, s: m + s * abs(z), "wrong"),
        ("fit-then-transform", [[0.894427191, 0], [-0.894427191, 2.19089023]], "correct"),
        ("fit-then-transform", [[1, -1], [-1, 1]], "refit-on-test"),
        ("mixed-columns", scale(SPORTS), "correct"),
        ("mixed-columns", (SPORTS - SPORTS.mean(axis=0)) / SPORTS.std(), "axis-given-once"),
        ("fit-then-transform", [[0.89, 0], [-0.89, 2.19]], "correct"),
        ("mixed-columns", scale(SPORTS).round(2), "correct"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome
