"""Answers as students type them, which differ from the solutions."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from scalelab import check


def step_by_step(model, X, y, slip=None, seed=42, test_size=0.3):
    train, test, y_train, y_test = train_test_split(X, y, test_size=test_size, random_state=seed)
    before = model.fit(train, y_train).predict(test)
    scaler = StandardScaler().fit(X if slip == "leak" else train)
    model.fit(scaler.transform(train), y_train)
    after = model.predict({"refit": scale(test), "raw": test}.get(slip, scaler.transform(test)))
    return [(mean_squared_error(y_test, p), r2_score(y_test, p)) for p in (before, after)]


def fits_both_before_scoring(model, X, y):
    train, test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    plain = model.fit(train, y_train)
    scaled = make_pipeline(StandardScaler(), model).fit(train, y_train)
    return [
        (mean_squared_error(y_test, each.predict(test)), each.score(test, y_test))
        for each in (plain, scaled)
    ]


def as_a_table(model, X, y):
    return pd.DataFrame(step_by_step(model, X, y), columns=["MSE", "R2"])


def predicts_a_row_of_zeros(X, y):
    model = make_pipeline(StandardScaler(), Ridge()).fit(X, y)
    return model[-1].coef_ / model[0].scale_, model.predict(np.zeros((1, X.shape[1])))


def with_intercept(intercept):
    def formula(X, y):
        ridge = Ridge().fit(scale(X), y)
        coefficients = ridge.coef_ / X.std(axis=0)
        return coefficients, intercept(ridge.intercept_, coefficients, X.mean(axis=0))

    return formula


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("mse-and-r2", (6 / 4, 1 - 6 / 20), "correct"),
        ("mse-and-r2", [6, 0.7], "sum-not-mean"),
        ("mse-and-r2", [1, 0.8], "errors-not-squared"),
        ("mse-and-r2", [1.5, 0.3], "share-left-for-r2"),
        ("mse-and-r2", [1.22, 0.7], "root-of-mse"),
        ("mse-and-r2", [0.7, 1.5], "wrong"),
        ("mse-and-r2", [1.5, 70], "percent-for-fraction"),
        ("mse-and-r2", [1.5, 0.775], "n-minus-one"),
        ("mse-and-r2", [2, 0.7], "n-minus-one"),
        ("mse-and-r2", [1.5, 0.925], "sum-not-mean"),
        ("per-deviation", [16000, 675], "variance-for-deviation"),
        ("per-deviation", (40 * 20, 300 * 1.5), "correct"),
        ("per-deviation", [2, 200], "coefficient-follows-column"),
        ("per-deviation", [-1, 198.67], "standardized-the-coefficient"),
        ("fair-lasso", lambda X, y, a: list(Lasso(a, tol=1e-9).fit(scale(X), y).coef_), "correct"),
        ("fair-lasso", lambda X, y, a: Lasso().fit(scale(X), y).coef_, "default-penalty"),
        ("fair-lasso", lambda X, y, a: make_pipeline(Lasso(a)).fit(X, y)[-1].coef_, "not-scaled"),
        ("fair-lasso", lambda X, y, a: make_pipeline(Lasso(a)).fit(X, y).coef_, "wrong"),
        ("effects-per-deviation", lambda w, X: w * StandardScaler().fit(X).scale_, "correct"),
        ("effects-per-deviation", lambda w, X: w * np.maximum(X.std(axis=0), 1), "wrong"),
        ("taxi-in-metres", 3 * 4.5 + 10, "correct"),
        ("compare-regression", step_by_step, "correct"),
        ("compare-regression", as_a_table, "correct"),
        ("compare-regression", partial(step_by_step, slip="leak"), "fit-on-all-data"),
        ("compare-regression", partial(step_by_step, slip="refit"), "refit-on-test"),
        ("compare-regression", partial(step_by_step, slip="raw"), "test-left-unscaled"),
        ("compare-regression", partial(step_by_step, test_size=None), "other-split"),
        ("compare-regression", partial(step_by_step, seed=0), "wrong"),
        ("compare-regression", fits_both_before_scoring, "model-overwritten"),
        ("compare-regression", lambda *given: step_by_step(*given)[:1] * 2, "not-scaled"),
        ("compare-regression", lambda m, *Xy: as_a_table(LinearRegression(), *Xy), "model-ignored"),
        ("compare-regression", lambda model, X, y: (..., ..., ..., ...), "unanswered"),
        ("formula-in-units", predicts_a_row_of_zeros, "correct"),
        ("formula-in-units", with_intercept(lambda b, w, means: b), "bug-remains"),
        ("formula-in-units", with_intercept(lambda b, w, means: b + w @ means), "shift-added"),
        ("formula-in-units", with_intercept(lambda b, w, m: b - w * m), "shifts-not-summed"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("fair-lasso", lambda X, y, a: make_pipeline(Lasso(a)).fit(X, y).coef_, "Which step"),
        ("fair-lasso", lambda X, y, a: Lasso(a).fit(scale(X), y).coef, "with a `_`"),
        ("compare-regression", partial(step_by_step, seed=0), "random_state=42"),
        ("compare-regression", lambda *given: [step_by_step(*given)[0], (9, 0)], "fitted again"),
        ("compare-regression", lambda *given: np.round(step_by_step(*given), 2), "rounded"),
    ],
)
def test_an_unforeseen_answer_is_told_where_to_look(exercise, answer, words):
    assert words in check(exercise, answer).text.en
