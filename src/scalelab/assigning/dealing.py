"""Drawing the values of one copy after another."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from scalelab.assigning.copies import Assignment
from scalelab.checking import CodeExercise, Quiz
from scalelab.questions import drawing
from scalelab.questions.reading import Question
from scalelab.questions.variant import ORDER, variant_of

POOL = 60
"""Proving a draw sound is the slow part, so past a classroom's worth the draws are used again."""
_TRIES = 8


def deal(assignment: Assignment, rng: np.random.Generator) -> Iterator[str]:
    """Without end: a copy's values, as JSON."""
    streams = {key: _draws(assignment.question(key), rng) for key in assignment.sheet.ids}
    while True:
        yield json.dumps({key: next(stream) for key, stream in streams.items()})


def _draws(question: Question, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    """One after the other, as papers A and B are, two draws seldom share their answer."""
    pool: list[dict[str, Any]] = []
    while len(pool) < POOL:
        for _ in range(_TRIES):
            values = drawing.draw(question, rng)
            if question.level == "quiz":
                values[ORDER] = rng.permutation(len(question.all("option"))).tolist()
            if not (values and pool and share_an_answer(question, pool[-1], values)):
                break
        pool.append(values)
        yield values
    while True:
        yield pool[rng.integers(POOL)]


def share_an_answer(question: Question, *both: dict[str, Any]) -> bool:
    one, other = (variant_of(question, json.dumps(values)).exercise for values in both)
    if isinstance(other, CodeExercise):
        return bool(one.judge(other.answer_from(other.solution)))
    assert isinstance(other, Quiz)
    return bool(one.judge(other.right_letter))
