"""Other numbers for a question, with which every named mistake can still be told apart."""

import json
from functools import cache, lru_cache
from typing import Any

import numpy as np

from scalelab.checking import CodeExercise, Level, Quiz, trial
from scalelab.questions.reading import Question
from scalelab.questions.variant import Variant, variant_of

_TRIES = 200
_default = cache(Variant)


def draw(question: Question, rng: np.random.Generator) -> dict[str, Any]:
    """Plain JSON values from the question's `draw`; none if it has no `draw`."""
    default = _default(question)
    if question.private is None or "draw" not in default.names:
        return {}
    for _ in range(_TRIES):
        with default.blaming(question.private.line):
            drawn = default.names["draw"](rng)
            if unknown := drawn.keys() - default.values.keys():
                raise ValueError(f"draw gives {unknown.pop()}, which has no default")
            values = json.dumps(drawn, default=lambda numpy_value: numpy_value.tolist())
        if _is_clear(question, values):
            return json.loads(values)
    cause = f"in {_TRIES} draws, a mistake always gave the right answer or another mistake's"
    raise question.fault(
        question.private.line,
        cause,
        f"抽了 {_TRIES} 次，每次都有错误算法的结果与正确答案或另一种错误相同",
    )


@lru_cache(maxsize=4096)
def _is_clear(question: Question, values: str) -> bool:
    """Whether the right answer and every mistake can be told apart, with these values as JSON."""
    variant = variant_of(question, values)
    exercise = variant.exercise
    if isinstance(exercise, Quiz):
        return len({option.text for option in exercise.options}) == len(exercise.options)
    assert isinstance(exercise, CodeExercise)
    with variant.blaming(question.cell.line):
        right = exercise.answer_from(exercise.solution)
        wrong = [exercise.answer_from(mistake.recipe) for mistake in exercise.mistakes]
    for mistake, answer in zip(exercise.mistakes, wrong, strict=True):
        if exercise.judge(answer).text != mistake.message:
            return False
        # Rounding on paper must not carry a mistake into the right answer's tolerance.
        if exercise.level is Level.BY_HAND and np.size(answer) == np.size(right):
            reach = 2 * (exercise.precision.tolerance or 0)
            if np.allclose(np.ravel(answer), np.ravel(right), rtol=0, atol=reach):
                return False
    return trial.is_sound(right)
