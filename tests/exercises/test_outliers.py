"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler, robust_scale


def knn(scaler, scale_test="transform"):
    def predict(X_train, y_train, X_test):
        model = KNeighborsClassifier().fit(scaler.fit_transform(X_train), y_train)
        return model.predict(getattr(scaler, scale_test)(X_test))

    return predict


def divisors_from_scalers(values):
    column = values.reshape(-1, 1)
    return (
        StandardScaler().fit(column).scale_,
        MinMaxScaler().fit(column).data_range_,
        RobustScaler().fit(column).scale_,
    )


def divisors_with(quartiles):
    return lambda v: [np.std(v), max(v) - min(v), np.diff(quartiles(v, [0.25, 0.75]))]


def with_pandas(train, test):
    table = pd.DataFrame(train)
    return (pd.DataFrame(test) - table.median()) / (table.quantile(0.75) - table.quantile(0.25))


def with_iqr_of_at_least_one(train, test):
    q1, q2, q3 = np.quantile(train, [0.25, 0.5, 0.75], axis=0)
    return (test - q2) / (q3 - q1).clip(min=1)


def flagging(rule):
    def flag(values):
        q1, q3 = np.quantile(values, [0.25, 0.75])
        return [rule(value, q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)) for value in values]

    return flag


def with_python_or(values):
    return (values < 4) or (values > 20)


def without_brackets(values):
    low, high = np.percentile(values, [5, 95])
    return values < low | values > high


def clipping(limits):
    return lambda train, new: np.minimum(np.maximum(new, limits(train, 5)), limits(train, 95))


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("robust-by-hand", [6 / 8, -4 / 8, 94 / 8, 0, -2 / 8], "correct"),
        ("robust-by-hand", [-0.5, -0.25, 0, 0.75, 11.75], "left-sorted"),
        ("robust-by-hand", [-22, -24.5, 0, -23.5, -24], "not-sorted"),
        ("robust-by-hand", [-1.6, -2.85, 9.4, -2.35, -2.6], "mean-for-median"),
        ("robust-by-hand", [0.11, -0.08, 1.77, 0, -0.04], "other-quartile-rule"),
        ("robust-by-hand", [6, -4, 94, 0, -2], "centring-only"),
        ("robust-by-hand", [0.75, 0.5, 11.75, 0, 0.25], "signs-dropped"),
        ("robust-by-hand", [1, -0.25, 12, 0.25, 0], "quartile-for-median"),
        (
            "three-divisors",
            divisors_with(lambda v, _: [sorted(v)[1], sorted(v)[-2]]),
            "fixed-quartile-places",
        ),
        ("three-divisors", divisors_from_scalers, "correct"),
        ("three-divisors", divisors_with(np.quantile), "correct"),
        ("three-divisors", divisors_with(np.percentile), "fractions-for-percents"),
        ("knn-despite-typo", knn(RobustScaler()), "correct"),
        ("knn-despite-typo", knn(RobustScaler(with_centering=False)), "correct"),
        ("knn-despite-typo", knn(StandardScaler()), "other-scaler"),
        ("knn-despite-typo", knn(MinMaxScaler()), "other-scaler"),
        ("knn-despite-typo", knn(RobustScaler(), "fit_transform"), "refit-on-test"),
        ("knn-despite-typo", knn(StandardScaler(), "fit_transform"), "wrong"),
        ("middle-of-five", (25, 30 - 21), "correct"),
        ("middle-of-five", [95, 12], "not-sorted"),
        ("one-viral-video", [-0.25, 1.5], "correct"),
        ("squeezed-rents", robust_scale([1200, 800, 90000, 2000, 1600]), "correct"),
        ("write-robust-scale", with_iqr_of_at_least_one, "wrong"),
        ("write-robust-scale", with_pandas, "correct"),
        ("write-robust-scale", lambda a, b: RobustScaler().fit(a).transform(b), "correct"),
        ("write-robust-scale", lambda a, b: robust_scale(b), "refit-on-test"),
        ("flag-outliers", flagging(lambda x, low, high: not low <= x <= high), "correct"),
        ("flag-outliers", flagging(lambda x, low, high: not low < x < high), "fence-included"),
        ("flag-outliers", flagging(lambda x, low, high: x < low and x > high), "and-for-or"),
        ("flag-outliers", flagging(lambda x, low, high: x > high), "one-side-only"),
        ("flag-outliers", flagging(lambda x, low, high: not low < x <= high), "fence-included"),
        ("flag-outliers", with_python_or, "array-as-condition"),
        ("flag-outliers", without_brackets, "missing-brackets"),
        ("clip-new-rows", clipping(lambda rows, p: np.quantile(rows, p / 100, axis=0)), "correct"),
        ("clip-new-rows", clipping(np.percentile), "whole-table"),
        ("clip-new-rows", lambda a, b: np.minimum(b, np.percentile(a, 95, axis=0)), "wrong"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome
