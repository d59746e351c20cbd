"""Answers as students type them, which differ from the solutions."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from scalelab import check


def lengths(differences):
    return np.sqrt((differences**2).sum(axis=1))


def converted_in_place(table, newcomer):
    table[:, 1] *= 60
    newcomer[1] *= 60
    return lengths(newcomer - table)


def shares_by_loop(table, newcomer):
    totals = [sum((row[i] - value) ** 2 for row in table) for i, value in enumerate(newcomer)]
    return [total / sum(totals) for total in totals]


def nearest_by_library(table, newcomer):
    scaler = StandardScaler().fit(table)
    search = NearestNeighbors(n_neighbors=1).fit(scaler.transform(table))
    return search.kneighbors(scaler.transform([newcomer]))[1]


def nearest_by_pandas(table, newcomer):
    frame = pd.DataFrame(table)
    return (((frame - newcomer) / frame.std()) ** 2).sum(axis=1).idxmin()


def nearest_round_the_corner(table, newcomer):
    return np.abs((table - newcomer) / table.std(axis=0)).sum(axis=1).argmin()


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("weight-share", 64 / 80, "correct"),
        ("weight-share", 0.67, "not-squared"),
        ("weight-share", 80, "percent-for-share"),
        ("weight-share", 0.89, "share-of-the-root"),
        ("flats-distance", math.dist([70 / 20, 5 / 5], [100 / 20, 15 / 5]), "correct"),
        ("flats-distance", 31.62, "not-scaled"),
        ("flats-distance", 3.5, "added-the-differences"),
        ("distances-in-seconds", converted_in_place, "correct"),
        ("distances-in-seconds", lambda t, n: lengths(t * [1, 60] - n), "test-left-unscaled"),
        ("distances-in-seconds", lambda t, n: lengths(t * 60 - n * 60), "every-column-converted"),
        ("write-distance-shares", shares_by_loop, "correct"),
        ("write-distance-shares", lambda t, n: t.var(axis=0) / t.var(axis=0).sum(), "wrong"),
        ("write-fair-nearest", nearest_by_library, "correct"),
        ("write-fair-nearest", nearest_by_pandas, "correct"),
        ("write-fair-nearest", nearest_round_the_corner, "wrong"),
        ("write-fair-nearest", lambda t, n: lengths((t - n) / t.std()).argmin(), "not-scaled"),
        ("write-fair-nearest", lambda t, n: lengths((t - n) / t.var(axis=0)).argmin(), "wrong"),
        ("loudest-column", lambda t: (t.max(axis=0) - t.min(axis=0)).argmax(), "correct"),
        ("loudest-column", lambda t: t.var(axis=0).argmax(), "correct"),
        ("loudest-column", lambda t: t.sum(axis=0).argmax(), "unanswered"),
        ("loudest-column", lambda t: t.max(axis=0).argmax(), "larger-values-dominate"),
        ("loudest-column", lambda t: (t.std(axis=0) / t.mean(axis=0)).argmax(), "wrong"),
        ("loudest-column", lambda t: t.mean(axis=0).argmin(), "smaller-values-dominate"),
        ("loudest-column", lambda t: 1, "wrong"),
        ("supermarket", "c", "correct"),
        ("supermarket", "B", "meaning-decides"),
        ("supermarket-in-yuan", "B", "correct"),
        ("weight-share", 66 / (66 + 26), "wrong"),
        ("weight-share", 58 / (58 + 22), "wrong"),
        ("weight-share", 64, "square-for-share"),
        ("distances-in-seconds", lambda t, n: lengths(t * 60 - n), "every-column-converted"),
        ("distances-in-seconds", lambda t, n: lengths(t - n * [1, 60]), "train-left-unscaled"),
        ("write-fair-nearest", lambda t, n: nearest_by_pandas(t, n) + 1, "counted-from-one"),
        ("write-fair-nearest", lambda t, n: t[nearest_by_pandas(t, n)], "row-for-its-number"),
    ],
)
def test_answer(exercise, answer, outcome):
    verdict = check(exercise, answer)
    assert (verdict.mistake or verdict.status) == outcome
