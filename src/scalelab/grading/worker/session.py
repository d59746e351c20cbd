"""Running a hand-in: first as a kernel does, then again wherever that can only help."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from scalelab import errors
from scalelab.checking import Exercise, Verdict
from scalelab.checking.trial import failure, is_blank
from scalelab.checking.verdict import RECORDED
from scalelab.grading import limits
from scalelab.grading.worker import stand_ins
from scalelab.grading.worker.channel import Channel
from scalelab.grading.worker.guard import Refused
from scalelab.grading.worker.marks import Marks
from scalelab.grading.worker.shell import Shell
from scalelab.text import Text


class Session:
    def __init__(
        self,
        exercises: Sequence[Exercise],
        cells: Sequence[str],
        given: Sequence[str],
        to: Channel,
        is_test: bool,
    ):
        self._cells, self._given, self._channel = cells, given, to
        self._exercises, self._is_test = exercises, is_test
        self._marks = Marks((), to)
        self._names = stand_ins.install(self._check)
        self._shell: Any = Shell.instance()
        self._shell.channel, self._shell.ends_the_cell = to, self._note
        self._shell.execution_count = 1
        self._failures: list[tuple[str, BaseException]] = []
        self._cell_error: BaseException | None = None
        self._again = False

    def _check(self, *args: Any, **named: Any) -> Verdict:
        """In a test it tells as little as in the notebook, or a loop could try each letter here."""
        verdict = self._marks.check(*args, **named)
        return RECORDED if self._is_test else verdict

    def run(self) -> dict[str, Any]:
        """A later run only adds right answers, so no score is below a kernel's."""
        verdicts, lacking = self._run_all(), None
        for _ in range(limits.RERUNS):
            raised = [error for _, error in self._failures]
            said = [error.name for error in raised if isinstance(error, NameError)]
            said += re.findall(
                r"name '(\w+)' is not", " ".join(v.text.en for v in verdicts.values())
            )
            if all(verdicts.values()) or said == lacking:
                break
            lacking, hindered = said, not self._again and any(map(_worked_in_class, raised))
            if not (self._can_supply(set(filter(None, lacking))) or hindered):
                break
            self._again = True
            verdicts = {key: verdicts[key] or new for key, new in self._run_all().items()}
        problems = [
            {"code": code[:300], "text": asdict(_explain(error))} for code, error in self._failures
        ]
        return {"verdicts": {k: asdict(v) for k, v in verdicts.items()}, "problems": problems}

    def _run_all(self) -> dict[str, Verdict]:
        self._marks, self._failures = Marks(self._exercises, self._channel), []
        for number, source in enumerate(self._cells, 1):
            self._marks.sources.append(source)
            self._channel.cell, self._cell_error = str(number), None
            with self._channel.step(f"cell {number}") as stopped:
                if stopped:
                    self._note(source, Refused(stopped))
                elif error := self._shell.run_cell(source, store_history=True).error_before_exec:
                    self._note(source, error)
                why = None if self._cell_error is None else _explain(self._cell_error)
                self._marks.after_cell(self._shell.user_ns, why, "\n".join(self._cells[number:]))
                stand_ins.close_figures()
        return self._marks.final(self._shell.user_ns)

    def _note(self, code: str, error: BaseException) -> bool:
        """Returns whether the error ends its cell."""
        self._cell_error = error.with_traceback(None)
        if len(self._failures) < limits.PROBLEMS:
            self._failures.append((code, error))
        return not (self._again and _worked_in_class(error))

    def _can_supply(self, names: set[str]) -> bool:
        """A name whose cell was moved down is there by now. The worksheet has a deleted one."""
        namespace, answers = self._shell.user_ns, {each.variable for each in self._exercises}
        words = {*self._names, *re.findall(r"\w+", "\n".join(self._given))}
        if (names - namespace.keys() - answers) & words:
            aside = dict(self._names)
            self._marks, self._channel.cell = Marks((), self._channel), "given"
            for source in self._given:
                with self._channel.loading(), suppress(Exception):
                    exec(source, aside)
                for name, value in aside.items():
                    if name not in answers and not is_blank(value):
                        namespace.setdefault(name, value)
        return bool(names & namespace.keys())


def _worked_in_class(error: BaseException) -> bool:
    """What the grader refuses or stops, or a file or library that only the student has."""
    return any(isinstance(e, OSError | ModuleNotFoundError) for e in (error, error.__context__))


def _explain(error: BaseException) -> Text:
    if isinstance(error, Refused):
        return error.text
    cause = f"SyntaxError: {error.msg}" if isinstance(error, SyntaxError) else failure(error).cause
    text = Text("`{cause}`", "`{cause}`").format(cause=cause[:200].replace("`", "'"))
    with suppress(Exception):  # An error's own `__str__` can fail.
        if explanation := errors.explain(error):
            return Text("{a}\n{b}", "{a}\n{b}").format(a=text, b=explanation)
    return text
