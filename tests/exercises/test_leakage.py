"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler, scale

from scalelab import check


def with_pandas(train, test, ddof):
    train, test = pd.DataFrame(train), pd.DataFrame(test)
    return [(part - train.mean()) / train.std(ddof=ddof) for part in (train, test)]


def stacked_then_cut(train, test):
    both = StandardScaler().fit_transform(np.vstack([train, test]))
    return both[: len(train)], both[len(train) :]


def fitted_twice(train, test):
    scaler = StandardScaler().fit(train).fit(test)
    return scaler.transform(train), scaler.transform(test)


def overwrote_train_first(train, test):
    train = (train - train.mean(axis=0)) / train.std(axis=0)
    return train, (test - train.mean(axis=0)) / train.std(axis=0)


def folds_by_hand(fit_on="train", test_method="transform"):
    def fold_scores(X, y, folds):
        scores = []
        for train, test in folds:
            scaler = StandardScaler().fit(X[train] if fit_on == "train" else X)
            model = KNN().fit(scaler.transform(X[train]), y[train])
            scores.append(model.score(getattr(scaler, test_method)(X[test]), y[test]))
        return scores

    return fold_scores


def fitted_above_the_loop(X, y, folds):
    model = make_pipeline(StandardScaler(), KNN()).fit(X, y)
    return [model.score(X[test], y[test]) for _, test in folds]


def folds(*steps, before=np.asarray):
    return lambda X, y, cv: cross_val_score(make_pipeline(*steps, KNN()), before(X), y, cv=cv)


def script(*steps, before=lambda X, y: X, after=lambda part: part):
    def predict_held_out(X, y):
        train, test, labels, _ = train_test_split(before(X, y), y, test_size=0.3, random_state=0)
        return list(make_pipeline(*steps, KNN()).fit(after(train), labels).predict(after(test)))

    return predict_held_out


ANSWERS = {
    "leak-by-hand": [
        ((3 / 4, 0.30), "correct"),
        ([2.5, 1], "scaled-the-test-value"),
        ([0.8, 0.36], "minimum-not-subtracted"),
        ([75, 30], "percent-for-fraction"),
        ([0.39, -0.34], "other-scaler"),
        ([0.3, 0.75], "wrong"),
    ],
    "three-step-pipeline": [
        (Pipeline([("a", SelectKBest(k=3)), ("b", StandardScaler()), ("c", KNN(7))]), "correct"),
        (make_pipeline(StandardScaler(), SelectKBest(k=3), KNN()), "two-kinds-of-k"),
        (make_pipeline(StandardScaler(), SelectKBest(k=4), KNN(7)), "wrong"),
        (make_pipeline(RobustScaler(), SelectKBest(k=3), KNN(7)), "wrong"),
        (KNN(7), "wrong"),
    ],
    "scale-train-test": [
        (lambda train, test: with_pandas(train, test, ddof=0), "correct"),
        (lambda train, test: with_pandas(train, test, ddof=1), "n-minus-one"),
        (stacked_then_cut, "fit-on-all-data"),
        (lambda train, test: (scale(train), scale(test)), "refit-on-test"),
        (lambda train, test: (scale(train), test), "test-left-unscaled"),
        (overwrote_train_first, "test-left-unscaled"),
        (lambda train, test: with_pandas(train, test, ddof=0)[::-1], "results-swapped"),
        (fitted_twice, "fit-on-test"),
        (lambda train, test: scale(train), "wrong"),
    ],
    "honest-folds": [
        (folds_by_hand(), "correct"),
        (folds(StandardScaler()), "correct"),
        (folds_by_hand(fit_on="all"), "fit-on-all-data"),
        (folds_by_hand(test_method="fit_transform"), "refit-on-test"),
        (fitted_above_the_loop, "trained-on-test"),
        (lambda X, y, cv: folds_by_hand()(X, y, cv[:1]), "one-round-only"),
        (folds(before=scale), "fit-on-all-data"),
        (folds(StandardScaler(), before=scale), "scaled-twice"),
        (folds(MinMaxScaler(), StandardScaler()), "scaled-twice"),
        (folds(StandardScaler(), before=pd.DataFrame), "correct"),
        (lambda X, y, cv: folds(StandardScaler())(X, y, 5), "wrong"),
        (folds(), "no-scaler"),
        (folds(MinMaxScaler()), "other-scaler"),
    ],
    "audit-a-scaler": [
        (lambda s, X: (abs(s.mean_ - X.mean(axis=0)) < 1e-6).all(), "correct"),
        (lambda s, X: np.allclose(s.transform(X).mean(axis=0), 0), "correct"),
        (lambda s, X: (s.mean_ == X.mean(axis=0)).all(), "rejects-every-scaler"),
        (lambda s, X: np.allclose(s.mean_, X.mean()), "rejects-every-scaler"),
        (lambda s, X: np.allclose(s.fit(X).mean_, X.mean(axis=0)), "accepts-every-scaler"),
        (lambda s, X: np.isclose(s.mean_[0], X[:, 0].mean()), "one-column-is-enough"),
        (lambda s, X: np.isclose(s.mean_, X.mean(axis=0)), "wrong"),
        (lambda s, X: (s.mean_ - X.mean(axis=0) < 1e-8).all(), "wrong"),
        (lambda s, X: s.n_samples_seen_ == len(X), "wrong"),
        (lambda s, X: np.isclose(s.mean_.mean(), X.mean()), "wrong"),
    ],
    "mend-leaky-script": [
        (script(SelectKBest(k=5), StandardScaler()), "correct"),
        (script(SelectKBest(k=5), before=lambda X, y: scale(X)), "fit-on-all-data"),
        (script(StandardScaler(), before=SelectKBest(k=5).fit_transform), "selected-on-all-data"),
        (script(SelectKBest(k=5), after=scale), "refit-on-test"),
        (script(StandardScaler(), SelectKBest(k=5), before=lambda X, y: scale(X)), "scaled-twice"),
        (script(SelectKBest(k=5)), "no-scaler"),
        (script(StandardScaler()), "no-selection"),
    ],
}


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [(exercise, *tried) for exercise, answers in ANSWERS.items() for tried in answers],
)
def test_answer(exercise, answer, outcome, outcome_of):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (make_pipeline(KNN(7), StandardScaler(), SelectKBest(k=3)), "last step cannot predict"),
        (make_pipeline([StandardScaler(), SelectKBest(k=3), KNN(7)]), "no square brackets"),
        (make_pipeline(StandardScaler, SelectKBest(k=3), KNN(7)), "`()` missing"),
        (make_pipeline(StandardScaler(), SelectKBest(3), KNN(7)), "`k=`"),
        (make_pipeline(StandardScaler(), SelectKBest(k=4), KNN(7)), "predicts differently"),
    ],
)
def test_a_badly_built_pipeline_gets_advice(answer, advice):
    assert advice in check("three-step-pipeline", answer).message


def test_scaling_twice_keeps_its_mark_and_the_scaler_is_left_as_it_was():
    fit = StandardScaler.fit
    assert check("honest-folds", folds(StandardScaler(), before=scale)).status == "correct"
    assert check("honest-folds", lambda X, y, cv: 1 / 0).status == "wrong"
    assert StandardScaler.fit is fit
