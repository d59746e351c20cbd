"""Answers as students type them, which differ from the solutions."""

import re

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier as KNN
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler, robust_scale, scale

from scalelab import catalogue
from scalelab.checking import Function, Quiz
from scalelab.questions.drawing import draw
from scalelab.questions.variant import Variant

TEST = catalogue.worksheet("closing_test")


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
    "closing-two-buses": [(0.04 + 0.25, "correct"), (0.7, "not-squared"), (0.3, "wrong")],
    "closing-new-egg": [(-1.6, "correct"), (-1.39, "n-minus-one"), (1.6, "sign-reversed")],
    "closing-slow-delivery": [(14.2, "correct"), (0.95, "range-for-iqr")],
    "closing-other-divisor": [(11.25, "correct"), (9, "same-default")],
    "closing-three-voters": [([3, 2, 4], "correct"), ([1, 3, 2], "not-scaled")],
    "closing-taxi-step": [(2.6, "correct"), (1.4, "stepped-uphill")],
    "closing-whose-ruler": [(0.7, "correct"), (0.56, "test-sets-the-ends")],
    "closing-wrong-unit": [(-22.4, "correct"), (1, "scaler-knows-the-unit")],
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
        (converted_in_place, "changes-input"),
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
        (lambda north, south: np.vstack([scale(north), scale(south)]), "bug-remains"),
        (lambda north, south: scale(np.vstack([scale(north), scale(south)])), "wrong"),
    ],
}


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [(exercise, *tried) for exercise, answers in ANSWERS.items() for tried in answers],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome


def test_the_quizzes_of_the_first_release_keep_their_letters():
    quizzes = catalogue.first_release()["closing_test"].exercises[6:]
    assert "".join(each.right_letter for each in quizzes) == "CABDCADBCB"


def test_every_lesson_is_examined():
    assert {int(each.section.split(".")[0]) for each in TEST.exercises} == set(range(1, 12))


def test_no_question_speaks_of_the_notebook():
    for key in TEST.ids:
        for block in catalogue.question(key).prompt:
            assert not re.search(r"\b(check|hint|import\w*|cell)\b", block.text.en), key


def copied_share(key, students):
    """How often the right answer of one student is right for another."""
    question, rng = catalogue.question(key), np.random.default_rng(0)
    if isinstance(catalogue.exercise(key), Function):
        return 1
    given = [Variant(question, draw(question, rng)).exercise for _ in range(students)]
    # Unshuffled letters stand for the options' words, which a copier can match.
    answers = [e.right_letter if isinstance(e, Quiz) else e.answer_from(e.solution) for e in given]
    return np.mean(
        [
            exercise.judge(answers[student - step]).status == "correct"
            for student, exercise in enumerate(given)
            for step in range(1, 9)
        ]
    )


def test_a_classmates_answers_earn_about_a_quarter_at_most():
    shares = {key: copied_share(key, students=45) for key in TEST.ids}
    assert np.mean(list(shares.values())) < 0.26, shares
    for key, share in shares.items():
        limit = {"by hand": 0.12, "quiz": 0.45}.get(catalogue.question(key).level, 1)
        assert share <= limit, key
