"""What must hold for every exercise of the course. `-k 02_` tries one lesson's."""

import json
import re
from collections import Counter

import numpy as np
import pytest

from scalelab import catalogue, course, sources
from scalelab.checking import CodeExercise, Function, Level
from scalelab.checking.trial import Failure
from scalelab.questions import reading, wording
from scalelab.questions.drawing import draw
from scalelab.questions.variant import Variant
from tools import mutants

ALL = [catalogue.question(key) for key in catalogue.ids()]
CODE = [each for each in ALL if each.level != "quiz"]
QUIZZES = [each for each in ALL if each.level == "quiz"]
DRAWN = [each for each in ALL if each.private and "def draw(" in each.private.text.en]
SAMPLE_AND_ALL = pytest.mark.parametrize(
    "whole", [False, pytest.param(True, marks=pytest.mark.slow)]
)


def each_of(chosen):
    return pytest.mark.parametrize("question", chosen, ids=lambda q: f"{q.path.parts[-3]}/{q.id}")


def test_ids_and_variables_are_each_used_once():
    for field in ("id", "variable"):
        counts = Counter(getattr(question, field) for question in ALL)
        assert [name for name, count in counts.items() if count > 1] == []


def test_no_exercise_of_the_first_release_is_gone():
    for sheet in catalogue.first_release().values():
        assert [each.id for each in sheet.exercises] == list(sheet.ids)


@each_of(ALL)
def test_it_has_both_languages_and_its_sections_exist(question):
    reading.read(question.path, both=True)
    exercise = catalogue.exercise(question.id)
    mistakes = getattr(exercise, "mistakes", ())
    for section in {exercise.section, *(each.section for each in mistakes if each.section)}:
        for language in ("en", "zh"):
            assert course.find_section(section, language).title


def assert_sound(variant):
    """The solution is right, and each mistake is told from it and from the others."""
    exercise = variant.exercise
    if not isinstance(exercise, CodeExercise):
        verdicts = [exercise.judge(letter) for letter in exercise.lettered]
        assert [verdict.status for verdict in verdicts].count("correct") == 1
        assert len({verdict.message for verdict in verdicts}) == len(exercise.options) >= 3
        assert len({verdict.mistake for verdict in verdicts}) == len(exercise.options)
        assert len({option.text.en for option in exercise.options}) == len(exercise.options)
        return
    assert not any(isinstance(each, Failure) for each in exercise.outcomes_of(exercise.solution))
    (shown,) = (b for b in wording.blocks(variant, 1, True, "", True) if "answer:" in str(b.tags))
    verdict = exercise.judge(variant.run(shown.text.en.rpartition("\n")[0])[exercise.variable])
    assert (verdict.status, verdict.mistake) == ("correct", None), verdict
    assert len({mistake.id for mistake in exercise.mistakes}) >= 2
    for mistake in exercise.mistakes:
        answer = exercise.answer_from(mistake.recipe)
        verdict = exercise.judge(answer)
        assert (verdict.mistake, verdict.text) == (mistake.id, mistake.message), variant.values
        if exercise.level is Level.BY_HAND:
            right = np.ravel(exercise.answer_from(exercise.solution))
            if np.size(answer) == right.size:
                gap = np.abs(np.ravel(answer) - right).max()
                assert not gap <= 2 * exercise.precision.tolerance, (mistake.id, variant.values)


@each_of(ALL)
def test_its_solution_is_right_and_each_mistake_is_named(question):
    assert_sound(Variant(question))


@each_of([each for each in CODE if each not in DRAWN])
def test_only_an_exercise_that_is_tried_on_hidden_inputs_has_no_draw(question):
    assert "probe" in Variant(question).names or isinstance(Variant(question).exercise, Function)


@SAMPLE_AND_ALL
@each_of(DRAWN)
def test_every_draw_is_as_sound_as_the_default(question, whole):
    rng = np.random.default_rng(0)
    drawn = [draw(question, rng) for _ in range(200 if whole else 4)]
    different = list(dict.fromkeys(map(json.dumps, drawn)))
    assert len(different) >= (10 if whole else 2)
    for values in different:
        assert_sound(Variant(question, json.loads(values)))
    first, second = (wording.prompt(Variant(question, json.loads(v))) for v in different[:2])
    assert first != second


@each_of(ALL)
def test_blank_is_unanswered_and_nonsense_is_wrong(question):
    def untouched(*arguments): ...

    variant = Variant(question)
    exercise = variant.exercise
    assert exercise.judge(...).status == "unanswered"
    if isinstance(exercise, CodeExercise):
        assert exercise.judge(untouched).status == "unanswered"
        assert (exercise.starter is not None) == (exercise.level is Level.FIND_THE_BUG)
        for cell in vars(sources.unsolved(variant.cell)).values():
            answer = variant.run(cell)[exercise.variable]
            assert exercise.judge(answer, [cell]).status == "unanswered"
    for answer in (np.nan, "nonsense", object(), [], lambda *given: np.nan, lambda *given: 1 / 0):
        assert exercise.judge(answer).status == "wrong"


@SAMPLE_AND_ALL
@each_of(CODE)
def test_each_mutant_of_the_solution_is_refused_or_shown_to_be_equivalent(question, whole):
    variant = Variant(question)
    tried = list(mutants.mutants(variant))[:: 1 if whole else 6]
    passing = {each.change for each in tried if mutants.passes(variant, each)}
    excused = mutants.excused(question)
    assert passing == excused if whole else passing <= excused


@pytest.mark.parametrize("name", catalogue.names())
def test_no_exercise_number_is_typed_by_hand(name):
    typed = re.compile(r"\b(?:[Ee]xercises?|[Qq]uestions?) \d+\b(?!\.\d)|第 ?\d[\d、 ]*题")
    for path in (course.SOURCE / name).rglob("*.md"):
        assert typed.findall(path.read_text(encoding="utf-8")) == [], path
