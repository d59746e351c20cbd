"""The shared inputs hold each awkward kind, and only what an exercise allows."""

import numpy as np
import pandas as pd
import pytest

from scalelab.questions import awkward

SEEDS = pytest.mark.parametrize("seed", range(5))


def tables(seed, **allowed):
    return list(awkward.tables(np.random.default_rng(seed), **allowed))


@SEEDS
def test_tables_hold_every_awkward_kind(seed):
    made = tables(seed, fewest_rows=1, integers=True, constant=True)
    kinds = {
        "negative": lambda X: (X < 0).all(),
        "zero": lambda X: (X == 0).any(),
        "tiny spread": lambda X: 0 < X.std(axis=0).max() < 0.01,
        "huge spread": lambda X: X.std(axis=0).min() > 1e4,
        "one column": lambda X: X.shape[1] == 1,
        "many columns": lambda X: X.shape[1] > 5,
        "one row": lambda X: len(X) == 1,
        "unsorted": lambda X: (np.diff(X, axis=0) < 0).any(),
        "ties": lambda X: 1 < len(set(X[:, 0])) < len(X),
        "whole numbers": lambda X: X.dtype.kind == "i",
        "constant": lambda X: len(X) > 1 and (np.ptp(X, axis=0) == 0).any(),
    }
    assert [name for name, holds in kinds.items() if not any(map(holds, made))] == []


@SEEDS
def test_tables_keep_to_what_is_allowed(seed):
    for X in tables(seed, columns=3, fewest_rows=5, positive=True):
        assert X.shape[1] == 3 and len(X) >= 5 and X.dtype == float
        assert (X > 0).all()
        assert (np.subtract(*np.percentile(X, [75, 25], axis=0)) > 0).all()


@SEEDS
def test_test_rows_lie_beyond_both_ends_and_on_them(seed):
    pairs = list(awkward.splits(np.random.default_rng(seed)))
    assert any((test > train.max(axis=0)).any() for train, test in pairs)
    assert any((test < train.min(axis=0)).any() for train, test in pairs)
    assert any((test == train.min(axis=0)).all(axis=1).any() for train, test in pairs)
    assert any(len(test) == 1 for _, test in pairs)


def test_exact_matches_negative_scores_and_moved_columns():
    rng = np.random.default_rng(0)
    assert any((rows == new).all(axis=1).any() for rows, new in awkward.newcomers(rng))
    scores = list(awkward.scores(rng, 4))
    assert {each.argmax() for each in scores} == {0, 1, 2, 3}
    assert any(each.max() < 0 for each in scores)
    frame = pd.DataFrame({"id": [1, 2, 3], "a": [4, 5, 6], "b": [7, 8, 9]})
    moved = awkward.reordered(rng, frame)
    assert (moved.columns != frame.columns).all()
    assert moved.sort_index()[frame.columns].equals(frame)
