"""What must hold for every exercise of the course."""

import re
from collections import Counter

import numpy as np
import pytest

from scalelab import course, exercises
from scalelab.checking import CodeExercise, Level, Quiz, Value
from scalelab.checking.trial import Failure

ALL = list(exercises.by_id().values())
CODE = [each for each in ALL if isinstance(each, CodeExercise)]
QUIZZES = [each for each in ALL if isinstance(each, Quiz)]
FULL_LESSONS = [s for s in exercises.worksheets().values() if "01" <= s.name[:2] <= "11"]


def each_of(chosen):
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.id)


def test_ids_and_variables_are_each_used_once():
    listed = {e for s in exercises.worksheets().values() for e in s.exercises + s.in_lesson}
    for field in ("id", "variable"):
        counts = Counter(getattr(exercise, field) for exercise in listed)
        assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("sheet", FULL_LESSONS, ids=lambda sheet: sheet.name)
def test_worksheet_is_complete(sheet):
    code = [each for each in sheet.exercises if isinstance(each, CodeExercise)]
    assert len(code) >= 5
    assert {each.level for each in code} == set(Level)
    levels = [each.level for each in code]
    assert levels == sorted(levels, key=list(Level).index), "order the exercises by level"
    letters = [each.right_letter for each in sheet.exercises if isinstance(each, Quiz)]
    assert len(letters) >= 4
    assert len(set(letters)) >= 3


@each_of(CODE)
def test_solution_is_correct(exercise):
    assert not any(isinstance(each, Failure) for each in exercise.outcomes_of(exercise.solution))
    assert exercise.judge(exercise.answer_from(exercise.solution)).status == "correct"


@each_of(ALL)
def test_blank_is_unanswered(exercise):
    def untouched(*arguments): ...

    assert exercise.judge(...).status == "unanswered"
    if isinstance(exercise, CodeExercise):
        assert exercise.judge(untouched).status == "unanswered"
        assert (exercise.starter is not None) == (exercise.level is Level.FIND_THE_BUG)
        if exercise.starter:
            assert exercise.judge(exercise.answer_from(exercise.starter)).status == "unanswered"


@each_of(CODE)
def test_each_mistake_is_rejected_with_its_own_message(exercise):
    messages = {mistake.id: mistake.message for mistake in exercise.mistakes}
    assert len(set(messages.values())) == len(messages) >= 2
    for mistake in exercise.mistakes:
        with np.errstate(all="ignore"):
            verdict = exercise.judge(exercise.answer_from(mistake.recipe))
        assert (verdict.status, verdict.mistake) == ("wrong", mistake.id)
        assert verdict.text == mistake.message


@each_of([each for each in CODE if isinstance(each, Value) and each.precision.tolerance])
def test_tolerance_never_reaches_a_mistake(exercise):
    right = np.asarray(exercise.answer_from(exercise.solution), dtype=float)
    for mistake in exercise.mistakes:
        wrong = np.asarray(exercise.answer_from(mistake.recipe), dtype=float)
        if wrong.size == right.size:
            gap = np.abs(wrong.ravel() - right.ravel()).max()
            assert not gap <= 2 * exercise.precision.tolerance, mistake.id


@each_of(ALL)
def test_nonsense_is_wrong(exercise):
    for answer in (np.nan, "nonsense", object(), [], lambda *given: np.nan, lambda *given: 1 / 0):
        assert exercise.judge(answer).status == "wrong"


@each_of(QUIZZES)
def test_every_option_has_its_own_feedback(exercise):
    verdicts = [exercise.judge(letter) for letter in exercise.lettered]
    assert [verdict.status for verdict in verdicts].count("correct") == 1
    assert len({verdict.message for verdict in verdicts}) == len(exercise.options) >= 3
    assert len({verdict.mistake for verdict in verdicts}) == len(exercise.options)


@each_of(ALL)
def test_sections_exist(exercise):
    mistakes = getattr(exercise, "mistakes", ())
    for section in {exercise.section, *(each.section for each in mistakes if each.section)}:
        assert re.fullmatch(r"\d+\.\d+", section)
        for language in ("en", "zh"):
            assert course.find_section(section, language).title
