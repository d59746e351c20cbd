"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, minmax_scale, scale

from scalelab import check

TRAINING_WINES = train_test_split(*load_wine(return_X_y=True), random_state=0)[::2]


def by_steps(scale_test):
    def answer(X_train, X_test, y_train, y_test, k):
        knn = KNN(k)
        before = np.mean(knn.fit(X_train, y_train).predict(X_test) == y_test)
        scaler = StandardScaler()
        knn.fit(scaler.fit_transform(X_train), y_train)
        return [before, knn.score(scale_test(scaler, X_test), y_test)]

    return answer


def one_knn_for_both(X_train, X_test, y_train, y_test, k):
    knn = KNN(k).fit(X_train, y_train)
    pipeline = make_pipeline(StandardScaler(), knn).fit(X_train, y_train)
    return knn.score(X_test, y_test), pipeline.score(X_test, y_test)


def min_max_knn(k=5):
    return make_pipeline(MinMaxScaler(), KNN(k))


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("knn-vote", (True, False, False), "correct"),
        ("knn-vote", [0, 1, 1], "neighbours-not-sorted"),
        ("knn-vote", [1, 0, 1], "kth-neighbour-only"),
        ("share-after-min-max", 0.3**2 / (0.3**2 + 0.4**2), "correct"),
        ("share-after-min-max", 0.43, "not-squared"),
        ("share-after-min-max", 0.99, "no-scaler"),
        ("share-after-min-max", 0.6, "share-of-distance"),
        ("share-after-min-max", 0.56, "ratio-for-share"),
        ("share-after-min-max", 36, "percent-for-share"),
        ("first-knn-pipeline", Pipeline([("a", MinMaxScaler((-1, 1))), ("b", KNN(7))]), "correct"),
        ("first-knn-pipeline", min_max_knn(7).fit(np.eye(8), [0, 1] * 4), "correct"),
        ("wine-pipeline", min_max_knn(3).fit(*TRAINING_WINES), "correct"),
        ("wine-pipeline", min_max_knn(3), "not-fitted"),
        ("wine-pipeline", KNN(3).fit(*TRAINING_WINES), "no-scaler"),
        ("first-knn-pipeline", make_pipeline(MinMaxScaler(), KNN(7, weights="distance")), "wrong"),
        ("first-knn-pipeline", min_max_knn(9), "k-from-lesson"),
        ("first-knn-pipeline", make_pipeline(KNN(3), StandardScaler()), "model-not-last"),
        ("first-knn-pipeline", make_pipeline(KNN(7)), "no-scaler"),
        ("mock-exams", lambda X, y, k: sum(cross_val_score(min_max_knn(k), X, y)) / 5, "correct"),
        (
            "mock-exams",
            lambda X, y, k: cross_val_score(min_max_knn(9), X, y).mean(),
            "k-from-lesson",
        ),
        ("mock-exams", lambda X, y, k: cross_val_score(min_max_knn(k), X, y, cv=3).mean(), "wrong"),
        (
            "mock-exams",
            lambda X, y, k: cross_val_score(KNN(k), minmax_scale(X), y).mean(),
            "fit-on-all-data",
        ),
        ("knn-before-after", by_steps(StandardScaler.transform), "correct"),
        ("knn-before-after", by_steps(lambda scaler, X: scale(X)), "refit-on-test"),
        ("knn-before-after", by_steps(lambda scaler, X: X), "test-left-unscaled"),
        ("knn-before-after", one_knn_for_both, "model-shared"),
        (
            "scaling-had-no-effect",
            lambda X, y, new: min_max_knn().fit(X, y).predict(new),
            "correct",
        ),
        ("scaling-had-no-effect", lambda X, y, new: min_max_knn(7).fit(X, y).predict(new), "wrong"),
        (
            "scaling-had-no-effect",
            lambda X, y, new: KNN().fit(minmax_scale(X), y).predict(new),
            "test-left-unscaled",
        ),
        ("scaler-skipped", 0.98, "wrong"),
        (
            "wine-pipeline",
            min_max_knn(3).fit(minmax_scale(TRAINING_WINES[0]), TRAINING_WINES[1]),
            "scale-twice",
        ),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (make_pipeline(MinMaxScaler, KNN(7)), "`()` missing"),
        (make_pipeline([MinMaxScaler(), KNN(7)]), "no square brackets"),
        ([MinMaxScaler(), KNN(7)], "with `make_pipeline`"),
        (min_max_knn(3), "n_neighbors"),
    ],
)
def test_malformed_pipeline_is_told_what_to_change(answer, advice):
    assert advice in check("first-knn-pipeline", answer).message
