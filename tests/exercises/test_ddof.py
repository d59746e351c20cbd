"""Answers as students type them, which differ from the solutions."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler, scale

PHONES = pd.DataFrame({"price": [600, 900, 1500, 2600], "years": [4, 3, 3, 1]})
DAYS = pd.DataFrame({"steps": [4000, 9000, 6500, 12000], "sleep": [7, 8, 6, 9]})


def ignores_small_spreads(X):
    return np.where(X.std(0) > 0.01, StandardScaler().fit_transform(X), 0)


def skips_constant_columns(X):
    for column in range(X.shape[1]):
        if X[:, column].std() != 0:
            X[:, column] = (X[:, column] - X[:, column].mean()) / X[:, column].std()
    return X


def checker(deviations, **options):
    return lambda t: np.allclose(t.mean(), 0) and np.allclose(deviations(t), 1, **options)


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("two-deviations", (20**0.5, 5.0), "correct"),
        ("two-deviations", [5, 4.47], "defaults-swapped"),
        ("two-deviations", [4.47, 4.36], "ddof-outside-divisor"),
        ("two-deviations", [2, 2.5], "root-before-dividing"),
        ("match-the-scaler", np.std(PHONES, axis=0), "correct"),
        ("match-the-scaler", [np.std(PHONES["price"]), np.std(PHONES["years"])], "correct"),
        ("match-the-scaler", StandardScaler().fit(PHONES).scale_, "correct"),
        ("match-the-scaler", PHONES.describe().loc["std"], "n-minus-one"),
        ("match-the-scaler", np.std(PHONES), "whole-table"),
        ("average-estimate", lambda s, d: np.mean([np.std(r, ddof=d) ** 2 for r in s]), "correct"),
        ("average-estimate", lambda s, d: np.var(s, axis=1).mean(), "ddof-ignored"),
        ("average-estimate", lambda s, d: np.var(s, ddof=d).mean(), "whole-table"),
        ("convert-deviation", lambda s, n: math.sqrt(s * s * (n - 1) / n), "correct"),
        ("convert-deviation", lambda s, n: s / (n / (n - 1)) ** 0.5, "correct"),
        ("convert-deviation", lambda s, n: s * 0.8165, "factor-fixed"),
        ("constant-safe", StandardScaler().fit_transform, "correct"),
        ("constant-safe", lambda X: (X - X.mean(0)) / (X.std(0) + 1e-8), "correct"),
        ("constant-safe", lambda X: (X - X.mean(0)) / (X.std(0) + 1), "other-deviations-changed"),
        ("constant-safe", lambda X: (X - X.mean(0)) / X.std(0), "divided-by-zero"),
        ("constant-safe", skips_constant_columns, "constant-not-centred"),
        ("constant-safe", lambda X: X * 0 if X.std(0) == 0 else scale(X), "array-as-condition"),
        ("false-alarm", checker(lambda t: np.std(t, axis=0)), "correct"),
        ("false-alarm", checker(lambda t: t.var(ddof=0)), "correct"),
        ("false-alarm", checker(lambda t: t.std(ddof=1)), "bug-remains"),
        ("false-alarm", checker(lambda t: t.std(), rtol=0.1), "check-loosened"),
        ("false-alarm", checker(lambda t: t.std(), atol=0.3), "check-loosened"),
        ("false-alarm", checker(np.std), "whole-table"),
        ("false-alarm", checker(lambda t: t.std(ddof=0).mean()), "wrong"),
        ("false-alarm", checker(lambda t: t.std(ddof=0).iloc[0]), "wrong"),
        ("false-alarm", lambda t: True, "wrong"),
        ("false-alarm", lambda t: t.std(ddof=0) == 1, "wrong"),
        ("constant-safe", ignores_small_spreads, "wrong"),
        ("false-alarm", checker(lambda t: t.std(ddof=0).min()), "wrong"),
        ("pandas-z-scores", StandardScaler().fit_transform(DAYS), "correct"),
        ("pandas-z-scores", (DAYS - DAYS.mean()) / DAYS.std(), "n-minus-one"),
        ("inspectors-deviation", pd.Series([496, 503, 510, 499]).std(), "correct"),
        ("inspectors-deviation", np.std([496, 503, 510, 499], ddof=3), "ddof-taken-for-divisor"),
        ("inspectors-deviation", 6.06, "wrong"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome
