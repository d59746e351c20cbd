"""Answers as students type them, which differ from the solutions."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler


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


def nearest_but_never_an_exact_match(table, newcomer):
    distances = lengths((table - newcomer) / table.std(axis=0))
    return np.where(distances == 0, np.inf, distances).argmin()


MOVED_NOT_MENDED = """differences = np.array([63000, 20]) - np.array([60000, 10]) / [40000, 25]
scaled_distance = np.sqrt((differences**2).sum())"""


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
        ("distances-in-seconds", converted_in_place, "changes-input"),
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
        ("loudest-column", lambda t: t.sum(axis=0).argmax(), "bug-remains"),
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
        ("write-fair-nearest", nearest_but_never_an_exact_match, "wrong"),
        ("loudest-column", lambda t: np.abs(t[-1] - t[0]).argmax(), "wrong"),
        ("loudest-column", lambda t: t[:, :3].std(axis=0).argmax(), "wrong"),
        ("column-ranges", [4800 - 900, 20 - 9], "correct"),
        ("divide-by-ranges", [3, 4], "wrong"),
        ("newcomer-left-behind", MOVED_NOT_MENDED, "bug-remains"),
        ("newcomer-left-behind", math.hypot(3000 / 40000, 10 / 25), "correct"),
        ("newcomer-left-behind", np.hypot(60000 - 63000 / 40000, 10 - 20 / 25), "one-row-scaled"),
    ],
)
def test_answer(exercise, answer, outcome, outcome_of):
    assert outcome_of(exercise, answer) == outcome
