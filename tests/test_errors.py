"""Each explanation is tried on the real error, so that a reworded library message is noticed."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from scalelab.errors import COMMON_ERRORS, explain

TABLE = pd.DataFrame({"kg": [50.0, 60, 70], "min": [5.0, 9, 20]})
NAMES = {
    "np": np,
    "sparse": sparse,
    "table": TABLE,
    "X": TABLE.to_numpy(),
    "named": StandardScaler().fit(TABLE),
    "scaler": StandardScaler().fit(TABLE.to_numpy()),
    **{
        each.__name__: each
        for each in (StandardScaler, MinMaxScaler, KNeighborsClassifier, make_pipeline)
    },
}
MISHAPS = [
    ("StandardScaler().fit([1, 2, 3])", "reshape(-1, 1)"),
    ("StandardScaler().fit(table['kg'])", "reshape(-1, 1)"),
    ("StandardScaler().transform(X)", "learned nothing"),
    ("StandardScaler().mean_", "learned nothing"),
    ("named.transform(table[['min', 'kg']])", "that order"),
    ("named.transform(table[['kg']])", "column names differ"),
    ("named.transform(X)", "have none"),
    ("scaler.transform([[1]])", "number of columns"),
    ("scaler.inverse_transform([[1]])", "as many columns"),
    ("scaler.inverse_transform([[1, 2, 3]])", "as many columns"),
    ("MinMaxScaler().fit(X).inverse_transform([[1]])", "as many columns"),
    ("StandardScaler().fit([['60kg'], ['70']])", "text where a number"),
    ("table.assign(name='x').mean()", "text where a number"),
    ("KNeighborsClassifier(1).fit([[np.nan]], [0])", "missing"),
    ("StandardScaler().fit([[np.inf]])", "infinite"),
    ("StandardScaler().fit(sparse.csr_array(X))", "sparse"),
    ("MinMaxScaler().fit(sparse.csr_array(X))", "sparse"),
    ("StandardScaler.fit(X)", "`()`"),
    ("StandardScaler.fit_transform(X)", "`()`"),
    ("KNeighborsClassifier.fit(X, [0, 1, 0])", "`()`"),
    ("make_pipeline(StandardScaler, KNeighborsClassifier(1)).fit(X, [0, 1, 0])", "`()`"),
    ("StandardScaler(X)", "mixed up"),
    ("KNeighborsClassifier(1).fit(scaler, [0, 1, 0])", "mixed up"),
    ("scaler(X)", "mixed up"),
    ("make_pipeline(StandardScaler()).fit(X).mean_", "kept in the steps"),
    ("X - X.mean", "not called"),
    ("X.transform(X)", "belongs to the scaler"),
    ("[1, 2].mean()", "plain list"),
    ("X[0].mean(axis=1)", "no such axis"),
    ("X < 1 or X > 9", "each side in brackets"),
    ("X < 1 | X > 9", "each side in brackets"),
    ("z = [1，2]", "full-width punctuation"),
    ("z = −1", "typeset minus"),
    ("z =\u00a01", "invisible"),
    ("z =\u30001", "invisible"),
    ("answer = C", "in quotes"),
    ("weights_z", "has not been run"),
]


def error_from(code):
    with warnings.catch_warnings(action="error"), pytest.raises(Exception) as caught:
        exec(code, dict(NAMES))
    return caught.value


@pytest.mark.parametrize(("code", "says"), MISHAPS)
def test_common_error_is_explained(code, says):
    error = error_from(code)
    assert says in str(explain(error)), repr(error)


def test_every_explanation_is_reached():
    reached = {explain(error_from(code)) for code, _ in MISHAPS}
    assert reached == {each.explanation for each in COMMON_ERRORS}


def test_other_errors_are_left_alone():
    assert explain(error_from("1 / 0")) is None
