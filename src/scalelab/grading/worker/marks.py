"""Which verdict counts: the last answered `check`, else the final value of the variable."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from scalelab import catalogue
from scalelab.catalogue import Worksheet
from scalelab.checking import Exercise, Quiz, Verdict
from scalelab.checking.trial import failure
from scalelab.grading.worker.channel import Steps
from scalelab.grading.worker.given import assigned_in
from scalelab.text import Text

_NO_ANSWER = Verdict("unanswered", Text("No answer was found.", "没有找到答案。"))


@dataclass(frozen=True)
class _Seen:
    value: object
    form: object
    verdict: Verdict


class Marks:
    def __init__(self, sheet: Worksheet, steps: Steps) -> None:
        self._sheet, self._steps = sheet, steps
        self._checked: dict[str, Verdict] = {}
        self._unchecked: dict[str, _Seen] = {}
        self._never_ends: dict[str, tuple[object, Verdict]] = {}
        self._failed: dict[str, Text] = {}  # By variable: why it was last not assigned.
        self._cell_has_failed = self._paused = False

    def check(self, exercise_id: str, answer: object = ...) -> Verdict:
        """Stands in for `scalelab.check`."""
        if self._paused or not isinstance(exercise_id, str) or exercise_id not in self._sheet.ids:
            return _NO_ANSWER
        exercise = catalogue.exercise(exercise_id)
        verdict = self._judge(exercise, answer)
        # Jupyter would not have reached a check after an error, so that one undoes no right answer.
        protected = self._cell_has_failed and self._checked.get(exercise.id)
        if verdict.status != "unanswered" and not protected:
            self._checked[exercise.id] = verdict
        return verdict

    @contextmanager
    def paused(self) -> Iterator[None]:
        before, self._paused = self._paused, True
        try:
            yield
        finally:
            self._paused = before

    def after_statement(self, binds: Collection[str], error: Text | None) -> None:
        self._cell_has_failed |= error is not None
        for name in binds:
            if error:
                self._failed[name] = error
            else:
                self._failed.pop(name, None)

    def after_cell(self, namespace: dict[str, Any], code_to_come: str) -> None:
        """Judge new values that no `check` will see, before their variables can be used again."""
        self._cell_has_failed = False
        for exercise in self._without_a_check(namespace):
            value, seen = namespace[exercise.variable], self._unchecked.get(exercise.id)
            if seen and seen.value is value:
                continue
            check_follows = f'check("{exercise.id}"' in code_to_come
            if not check_follows or exercise.variable in assigned_in(code_to_come):
                self._look_at(exercise, value)

    def final(self, namespace: dict[str, Any]) -> dict[str, Verdict]:
        for exercise in self._without_a_check(namespace):
            self._steps.cell = f"final {exercise.id}"
            self._look_at(exercise, namespace[exercise.variable])
        return {exercise.id: self._verdict(exercise) for exercise in self._sheet.exercises}

    def _without_a_check(self, namespace: dict[str, Any]) -> list[Exercise]:
        unchecked = (each for each in self._sheet.exercises if each.id not in self._checked)
        return [each for each in unchecked if each.variable in namespace]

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
        verdict = self._checked.get(exercise.id)
        if verdict is None:
            seen = self._unchecked.get(exercise.id)
            verdict = seen.verdict if seen else _NO_ANSWER
        if verdict.status == "unanswered" and exercise.variable in self._failed:
            return Verdict("wrong", self._failed[exercise.variable])
        return verdict

    def _judge(self, exercise: Exercise, answer: object) -> Verdict:
        if (known := self._never_ends.get(exercise.id)) and known[0] is answer:
            return known[1]
        name = f"{self._steps.cell} {self._steps.current} {exercise.id}"
        with self._steps.step(name) as stopped:
            if stopped:
                self._never_ends[exercise.id] = answer, Verdict("wrong", stopped)
                return Verdict("wrong", stopped)
            try:
                verdict = exercise.judge(answer)
            except BaseException as error:
                verdict = Verdict("wrong", failure(error).text)
        if verdict.status == "wrong" and exercise.variable in self._failed:
            return Verdict("wrong", self._failed[exercise.variable])  # The value is half made.
        return verdict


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
