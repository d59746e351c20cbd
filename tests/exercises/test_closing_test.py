"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler, robust_scale, scale

from scalelab import check, exercises
from scalelab.checking import Quiz


def converted_in_place(model, X_train, y_train, X_new):
    before = model.fit(X_train, y_train).predict(X_new)
    X_train[:, 0] *= 1000
    X_new[:, 0] *= 1000
    after = model.fit(X_train, y_train).predict(X_new)
    return len([1 for a, b in zip(before, after, strict=True) if a != b])


def experiment(train_factors, new_factors, copy=clone):
    def answer(model, X_train, y_train, X_new):
        first = copy(model).fit(X_train, y_train)
        second = copy(model).fit(X_train * train_factors, y_train)
        return np.count_nonzero(first.predict(X_new) - second.predict(X_new * new_factors))

    return answer


def shop(*steps):
    return lambda X, y, new: make_pipeline(*steps, KNN()).fit(X, y).predict(new)


def shop_by_hand(X, y, new):
    medians = np.nanmedian(X, axis=0)
    X, new = (np.where(np.isnan(table), medians, table) for table in (X, new))
    iqr = np.percentile(X, 75, axis=0) - np.percentile(X, 25, axis=0)
    return list(KNN().fit((X - medians) / iqr, y).predict((new - medians) / iqr))


def shop_refitted(X, y, new):
    X, new = (robust_scale(median().fit_transform(table)) for table in (X, new))
    return KNN().fit(X, y).predict(new)


def median():
    return SimpleImputer(strategy="median")


def orchards(scaler, learn_from):
    def answer(north, south):
        scaler.fit(learn_from(north, south))
        return np.concatenate([scaler.transform(north), scaler.transform(south)])

    return answer


GRAMS = [1000, 1, 1]
ANSWERS = {
    "closing-other-ruler": [
        (44 / 40, "correct"),
        ([1.10], "correct"),
        (1, "expects-clipping"),
        (74, "stopped-at-raw-value"),
        (0.58, "z-counts-points"),
        (0.63, "divided-by-maximum"),
    ],
    "closing-price-a-flat": [
        (45 + 5 + 200, "correct"),
        (240, "ignored-the-sign"),
        (3420, "test-left-unscaled"),
        (1120, "centring-only"),
    ],
    "closing-fair-judges": [
        (lambda m: ((m - m.mean()) / m.std(ddof=0)).sum(axis=1), "correct"),
        (lambda m: [sum(row) for row in scale(m)], "correct"),
        (lambda m: ((m - m.mean()) / m.std()).sum(axis=1), "n-minus-one"),
        (lambda m: ((m - m.mean()) / m.std(ddof=0)).sum(), "wrong-axis"),
        (lambda m: m.sum(axis=1), "not-scaled"),
        (lambda m: scale(m).mean(axis=1), "wrong"),
    ],
    "closing-unit-experiment": [
        (converted_in_place, "correct"),
        (experiment(GRAMS, GRAMS), "correct"),
        (experiment(GRAMS, 1), "new-rows-not-converted"),
        (experiment(1, GRAMS), "not-trained-again"),
        (experiment(1000, 1000), "nothing-changes"),
        (experiment([0.001, 1, 1], [0.001, 1, 1]), "wrong"),
        (experiment(GRAMS, GRAMS, copy=lambda model: model), "model-shared"),
    ],
    "closing-messy-shop": [
        (shop_by_hand, "correct"),
        (shop(median(), RobustScaler()), "correct"),
        (shop(median(), StandardScaler()), "other-scaler"),
        (shop(median(), MinMaxScaler()), "other-scaler"),
        (shop(SimpleImputer(), RobustScaler()), "filled-with-mean"),
        (shop(median()), "no-scaler"),
        (shop(RobustScaler()), "wrong"),
        (shop_refitted, "refit-on-test"),
    ],
    "closing-two-orchards": [
        (orchards(StandardScaler(), lambda *both: np.vstack(both)), "correct"),
        (orchards(StandardScaler(), lambda north, south: north), "part-of-training-rows"),
        (orchards(MinMaxScaler(), lambda *both: np.vstack(both)), "other-scaler"),
        (lambda north, south: np.vstack([scale(north), scale(south)]), "unanswered"),
        (lambda north, south: scale(np.vstack([scale(north), scale(south)])), "unanswered"),
    ],
}


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [(exercise, *tried) for exercise, answers in ANSWERS.items() for tried in answers],
)
def test_answer(exercise, answer, outcome):
    verdict = check(exercise, answer)
    assert (verdict.mistake or verdict.status) == outcome


def test_every_lesson_is_examined_with_new_core_questions():
    *others, closing = sorted(
        exercises.worksheets().values(), key=lambda s: s.name == "closing_test"
    )
    assert {int(each.section.split(".")[0]) for each in closing.exercises} == set(range(1, 12))
    assert all(each.core for each in closing.exercises)
    assert not set(closing.exercises) & {e for s in others for e in s.exercises + s.in_lesson}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_guessing_by_letter_or_length_does_not_pay(language):
    quizzes = [e for e in exercises.worksheets()["closing_test"].exercises if isinstance(e, Quiz)]
    letters = [each.right_letter for each in quizzes]
    assert max(map(letters.count, "ABCD")) <= 3
    longest = [max(e.options, key=lambda option: len(option.text.to(language))) for e in quizzes]
    assert sum(option.mistake is None for option in longest) <= 3
