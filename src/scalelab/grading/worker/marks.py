"""Which verdict counts: the last answered `check`, else the final value of the variable."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from scalelab.checking import Exercise, Quiz, Verdict
from scalelab.checking.trial import failure
from scalelab.grading.worker.channel import Channel
from scalelab.text import Text

_NO_ANSWER = Verdict("unanswered", Text("No answer was found.", "没有找到答案。"))


@dataclass(frozen=True)
class _Seen:
    value: object
    form: object
    verdict: Verdict


class Marks:
    def __init__(self, exercises: Sequence[Exercise], channel: Channel) -> None:
        self.sources: list[str] = []
        """Of the cells run so far, the running one included."""
        self._exercises, self._channel = exercises, channel
        self._checked: dict[str, Verdict] = {}
        self._unchecked: dict[str, _Seen] = {}
        self._never_ends: dict[str, tuple[object, Verdict]] = {}
        self._failed: dict[str, Text | None] = {}  # By variable: the error in its last cell.

    def check(self, exercise_id: str, answer: object = ...) -> Verdict:
        """Stands in for `scalelab.check`."""
        for exercise in self._exercises:
            if isinstance(exercise_id, str) and exercise_id == exercise.id:
                verdict = self._judge(exercise, answer)
                if verdict.status != "unanswered":
                    self._checked[exercise.id] = verdict
                return verdict
        return _NO_ANSWER

    def after_cell(self, namespace: dict[str, Any], error: Text | None, to_come: str) -> None:
        """Judge new values that no `check` will see, before their variables can be used again."""
        self._failed |= dict.fromkeys(_assigned_in(self.sources[-1]), error)
        for exercise in self._without_a_check(namespace):
            value, seen = namespace[exercise.variable], self._unchecked.get(exercise.id)
            if seen and seen.value is value:
                continue
            if f'check("{exercise.id}"' not in to_come or exercise.variable in _assigned_in(
                to_come
            ):
                self._look_at(exercise, value)

    def final(self, namespace: dict[str, Any]) -> dict[str, Verdict]:
        for exercise in self._without_a_check(namespace):
            self._channel.cell = exercise.id
            self._look_at(exercise, namespace[exercise.variable])
        return {exercise.id: self._verdict(exercise) for exercise in self._exercises}

    def _without_a_check(self, namespace: dict[str, Any]) -> list[Exercise]:
        return [e for e in self._exercises if e.id not in self._checked and e.variable in namespace]

    def _look_at(self, exercise: Exercise, value: object) -> None:
        new = _Seen(value, _form(exercise, value), self._judge(exercise, value))
        old = self._unchecked.get(exercise.id)
        if old and old.verdict.status != "unanswered" and not new.verdict:
            # A value of another kind is no new attempt, and nor is the same function again.
            reused = new.form != old.form and new.verdict.mistake is None
            same_function = callable(value) and value is old.value and old.verdict
            if reused or same_function or new.verdict.status == "unanswered":
                return
        self._unchecked[exercise.id] = new

    def _verdict(self, exercise: Exercise) -> Verdict:
        if exercise.id in self._checked:
            return self._checked[exercise.id]
        seen, error = self._unchecked.get(exercise.id), self._failed.get(exercise.variable)
        verdict = seen.verdict if seen else _NO_ANSWER
        return Verdict("wrong", error) if error and not verdict else verdict

    def _judge(self, exercise: Exercise, answer: object) -> Verdict:
        if (known := self._never_ends.get(exercise.id)) and known[0] is answer:
            return known[1]
        with self._channel.step(exercise.id) as stopped:
            if stopped:
                self._never_ends[exercise.id] = answer, Verdict("wrong", stopped)
                return Verdict("wrong", stopped)
            try:
                return exercise.judge(answer, self.sources)
            except BaseException as error:
                return Verdict("wrong", failure(error).text)


def _assigned_in(code: str) -> set[str]:
    """The names that lines start by assigning or defining. The code need not be valid Python."""
    found = re.findall(r"^[ \t]*(?:def +(\w+)|(\w+) *[=＝](?!=))", code, re.MULTILINE)
    return {function or variable for function, variable in found}


def _form(exercise: Exercise, value: Any) -> object:
    """Two values of one form can be two attempts at the same exercise."""
    if isinstance(value, str):
        return "letter" if isinstance(exercise, Quiz) and len(value.strip()) == 1 else str
    if isinstance(value, int | float | np.number):
        return 1
    if isinstance(value, list | tuple) or hasattr(type(value), "__array__"):
        try:
            return np.size(value)
        except Exception:
            return list
    return "estimator" if hasattr(type(value), "fit") else type(value)
