"""Seeded property tests of the comparison, and what it says about a difference."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from scalelab.checking.compare import Precision, difference

COMPUTED, BY_HAND = Precision(), Precision(tolerance=0.01)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
numbers = st.floats(-1e6, 1e6, allow_subnormal=False)
vectors = arrays(float, st.integers(2, 8), elements=numbers)
tables = arrays(
    float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=5), elements=numbers
)
precisions = st.sampled_from([COMPUTED, BY_HAND])


@seeded
@given(vectors, precisions)
def test_every_form_of_a_vector_is_accepted(vector, precision):
    forms = [
        vector.tolist(),
        tuple(vector),
        vector.reshape(-1, 1),
        vector.reshape(1, -1),
        [np.array([each]) for each in vector],
        pd.Series(vector, index=range(len(vector), 0, -1)),
        pd.Series(vector, dtype="Float64"),
        pd.DataFrame({"column": vector}),
        dict(enumerate(vector)).values(),
        [Fraction(each) for each in vector],
        [Decimal(each) for each in vector],
    ]
    assert [difference(form, vector, precision) for form in forms] == [None] * len(forms)


@seeded
@given(tables)
def test_every_form_of_a_table_is_accepted(table):
    forms = [table.tolist(), pd.DataFrame(table), table.astype("float32"), sparse.csr_array(table)]
    assert [difference(form, table, COMPUTED) for form in forms] == [None] * len(forms)


@seeded
@given(tables, st.data(), precisions)
def test_one_changed_number_is_rejected(table, data, precision):
    index = data.draw(st.integers(0, table.size - 1))
    off = 0.011 + abs(table.flat[index]) * 1e-5
    changed = table.copy()
    changed.flat[index] += data.draw(st.sampled_from([off, -off, np.nan, np.inf]))
    assert difference(changed, table, precision)


@seeded
@given(numbers, st.integers(2, 5), st.integers(2, 5), precisions)
def test_nothing_is_broadcast(number, rows, columns, precision):
    table = np.full((rows, columns), number)
    for part in (number, [number], table[0], table[:, :1], table.ravel(), table[None], []):
        assert difference(part, table, precision)
        assert difference(table, np.asarray(part), precision)


@seeded
@given(st.floats(-100, 100), st.floats(-0.01, 0.01))
def test_by_hand_allows_a_hundredth(number, error):
    assert difference(number + error, number, BY_HAND) is None


def test_computed_answers_tell_n_from_n_minus_one_in_ten_thousand_rows():
    assert difference(np.sqrt(9_999 / 10_000), 1.0, COMPUTED)


def test_tiny_results_are_not_all_equal():
    assert difference([0, 0], np.array([1e-8, 2e-8]), COMPUTED)


def test_a_missing_value_matches_only_a_missing_value():
    expected = np.array([1, np.nan])
    assert difference([1, np.nan], expected, COMPUTED) is None
    assert difference([1, 0], expected, COMPUTED)
    assert difference(np.ma.array([1, 2], mask=[0, 1]), np.array([1, 2]), COMPUTED)


TABLE = np.array([[1.234, 5.678], [2.345, 6.789], [3.456, 7.891]])


@pytest.mark.parametrize(
    ("actual", "expected", "says"),
    [
        (TABLE.T, TABLE, "Rows and columns are swapped"),
        (TABLE * [1, 2], TABLE, "Column 2 differs"),
        (-TABLE, TABLE, "signs"),
        (TABLE[::-1], TABLE, "order"),
        (TABLE.round(2), TABLE, "rounded"),
        (TABLE * np.nan, TABLE, "NaN"),
        ([[1, 2], [3]], TABLE, "same length"),
        (TABLE.astype(str), TABLE, "without quotes"),
        (TABLE + 0j, TABLE, "complex"),
        ({1.234, 5.678}, TABLE[0], "`set`"),
        ([1.234, 0], TABLE[0], "Value 2 differs"),
        ([1.234], TABLE[0], "needed: 2"),
        (range(10**12), TABLE[0], "too many"),
        (TABLE.mean, 4.5, "()"),
        ([True, True], np.array([True, False]), "not every entry"),
        (True, 1.0, "True or False"),
        ((TABLE, TABLE), (TABLE, TABLE + 1), "Result 2 of 2"),
        (TABLE, (TABLE, TABLE), "2 results"),
        ({"mse": 1}, {"mse": 1, "r2": 0.5}, "`r2`"),
        ("age", "income", "name"),
    ],
)
def test_says_what_differs_and_keeps_the_answer_back(actual, expected, says):
    message = difference(actual, expected, COMPUTED).en
    assert says in message
    assert not any(secret in message for secret in ("1.23", "5.67", "income"))


def test_exact_shape_tells_a_column_from_a_flat_list():
    assert difference([1, 2], np.array([[1], [2]]), Precision(exact_shape=True))
