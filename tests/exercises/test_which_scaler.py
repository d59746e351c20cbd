"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pandas as pd
import pytest
from sklearn import clone
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    MaxAbsScaler,
    MinMaxScaler,
    Normalizer,
    RobustScaler,
    StandardScaler,
    scale,
)

from scalelab import check

FOLLOWERS = np.array([0, 12, 85, 430, 2600, 910_000])
NAMED_STEPS = [("z", StandardScaler()), ("two", PCA(2)), ("last", LogisticRegression(max_iter=999))]


def groups_after(*scalers, seed=0):
    def find_groups(X, k):
        model = make_pipeline(*scalers, KMeans(k, n_init=10, random_state=seed)).fit(X)
        return list(model[-1].labels_ + 1)

    return find_groups


def gains(model, X, y, scaler=StandardScaler):
    scaled = cross_val_score(make_pipeline(scaler(), model), X, y, scoring="accuracy")
    return list(scaled - cross_val_score(model, X, y))


def leaky_gains(model, X, y):
    return cross_val_score(model, scale(X), y) - cross_val_score(model, X, y)


def scaled_by(scaler):
    return lambda train, test: scaler.fit(train).transform(test)


def scored_after(scaler):
    def score(model, train, y_train, test, y_test):
        model.fit(scaler.fit_transform(train), y_train)
        return np.mean(model.predict(scaler.transform(test)) == y_test)

    return score


def both_models(second_pca):
    def fit_both_models(X, y):
        pca = PCA(2)
        raw = make_pipeline(pca, KNeighborsClassifier())
        scaled = make_pipeline(StandardScaler(), second_pca(pca), KNeighborsClassifier())
        return [raw.fit(X, y), scaled.fit(X, y)]

    return fit_both_models


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("cut-after-scaling", 3 / 5, "correct"),
        ("ranges-from-description", lambda a, b: max(b - a) / min(b - a), "correct"),
        ("ranges-from-description", lambda a, b: (b - a)[0] / (b - a)[-1], "wrong"),
        ("ranges-from-description", lambda a, b: max(b - a) // min(b - a), "wrong"),
        ("score-with-scaler", scored_after(StandardScaler()), "correct"),
        ("score-with-scaler", scored_after(MinMaxScaler()), "other-scaler"),
        ("everyone-pays-full", [0, 1, 1, 0], "correct"),
        ("everyone-pays-full", [0, 0, 1, 0], "refit-on-test"),
        ("noise-share", 12 / 16, "correct"),
        ("noise-share", 0.86, "not-squared"),
        ("noise-share", 0.0001, "not-scaled"),
        ("noise-share", 1 / 5, "one-noise-column"),
        ("noise-share", 1 / 16, "one-noise-column"),
        ("noise-share", 75, "percent-for-fraction"),
        ("pca-pipeline", make_pipeline(StandardScaler(), Pipeline(NAMED_STEPS[1:])), "correct"),
        ("pca-pipeline", Pipeline(NAMED_STEPS), "correct"),
        ("pca-pipeline", make_pipeline(Pipeline(NAMED_STEPS[:2]), LogisticRegression()), "correct"),
        (
            "pca-pipeline",
            make_pipeline(PCA(2), StandardScaler(), LogisticRegression(max_iter=1000)),
            "scaled-after-pca",
        ),
        ("pca-pipeline", Pipeline(NAMED_STEPS[:2]), "wrong"),
        ("pca-pipeline", Pipeline(NAMED_STEPS[::-1]), "wrong"),
        ("pca-pipeline", make_pipeline(StandardScaler(), PCA(3), LogisticRegression()), "wrong"),
        ("log-then-standardize", pd.Series(scale(np.log10(FOLLOWERS + 1))), "correct"),
        ("log-then-standardize", scale(np.log1p(FOLLOWERS)) * (5 / 6) ** 0.5, "n-minus-one"),
        ("log-then-standardize", np.log(FOLLOWERS + 1), "log-only"),
        ("cluster-rows", groups_after(MinMaxScaler()), "correct"),
        ("cluster-rows", groups_after(RobustScaler()), "correct"),
        ("cluster-rows", groups_after(MaxAbsScaler()), "correct"),
        ("cluster-rows", groups_after(StandardScaler(), seed=42), "correct"),
        ("cluster-rows", groups_after(seed=42), "not-scaled"),
        ("cluster-rows", groups_after(Normalizer()), "wrong"),
        ("cluster-rows", lambda X, k: KMeans(k).fit(scale(X)), "wrong"),
        ("gain-by-fold", gains, "correct"),
        ("gain-by-fold", leaky_gains, "fit-on-all-data"),
        ("gain-by-fold", lambda *given: gains(*given, MinMaxScaler), "other-scaler"),
        ("gain-by-fold", lambda *given: np.mean(gains(*given)), "averaged-too-soon"),
        ("gain-by-fold", lambda *given: -np.array(gains(*given)), "wrong"),
        ("gain-by-fold", lambda *given: np.abs(gains(*given)), "signs-dropped"),
        ("gain-by-fold", lambda _, X, y: gains(KNeighborsClassifier(), X, y), "fixed-model"),
        ("keep-the-zeros", scaled_by(MinMaxScaler((-1, 1))), "zeros-moved"),
        ("keep-the-zeros", scaled_by(MaxAbsScaler()), "correct"),
        ("keep-the-zeros", scaled_by(StandardScaler(with_mean=False)), "other-scaler"),
        ("keep-the-zeros", scaled_by(MinMaxScaler()), "zeros-moved"),
        ("keep-the-zeros", lambda train, test: MaxAbsScaler().fit_transform(test), "refit-on-test"),
        ("shared-pca", both_models(clone), "correct"),
        ("shared-pca", both_models(lambda pca: pca), "bug-remains"),
        ("shared-pca", both_models(lambda pca: PCA()), "pca-removed"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        ("pca-pipeline", Pipeline(NAMED_STEPS[::-1]), "model goes last"),
        ("pca-pipeline", make_pipeline(StandardScaler, PCA(2), LogisticRegression()), "`()`"),
        ("pca-pipeline", make_pipeline(StandardScaler(), PCA(3), LogisticRegression()), "how many"),
        (
            "cluster-rows",
            lambda X, k: KMeans(k, random_state=0).fit(scale(X)).predict(X),
            "same table",
        ),
        ("shared-pca", both_models(lambda pca: PCA(3)), "The first model works"),
        ("shared-pca", lambda X, y: both_models(clone)(X, y)[::-1], "should be the raw one"),
    ],
)
def test_an_unforeseen_answer_gets_advice(exercise, answer, advice):
    assert advice in check(exercise, answer).message
