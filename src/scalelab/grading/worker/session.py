"""Running a submission's cells in order, as Restart and Run All would, but on past any error."""

import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache, partial
from types import ModuleType
from typing import Any

from scalelab import errors
from scalelab.catalogue import Worksheet
from scalelab.checking import Verdict
from scalelab.checking.trial import failure, is_blank
from scalelab.grading.worker import stand_ins, statements
from scalelab.grading.worker.channel import Steps
from scalelab.grading.worker.guard import Refused
from scalelab.grading.worker.marks import Marks
from scalelab.grading.worker.statements import Statement
from scalelab.text import Text

Namespace = dict[str, Any]
_MOST_PROBLEMS = 50


class _Builtins(dict[str, Any]):
    """Python looks here last, so `fallback` is asked exactly when a NameError would follow."""

    def __init__(self, extra: Namespace, fallback: Callable[[str], Any]) -> None:
        super().__init__(vars(builtins) | extra)
        self._fallback = fallback

    def __missing__(self, name: str) -> Any:
        return self._fallback(name)


class Session:
    def __init__(self, sheet: Worksheet, cells: Sequence[str], given: Sequence[str], steps: Steps):
        self.problems: list[dict[str, object]] = []
        self._steps, self._marks = steps, Marks(sheet, steps)
        self._answer_variables = {exercise.variable for exercise in sheet.exercises}
        self._given = {f"given {number}": source for number, source in enumerate(given, 1)}
        self._to_come = {f"cell {number}": source for number, source in enumerate(cells, 1)}
        self._sources = self._given | self._to_come
        self._side_runs: dict[str, Namespace] = {}
        self._checking = False
        self._statements = cache(self._split)
        module = sys.modules["__main__"] = ModuleType("__main__")
        self._namespace = vars(module)
        self._shell = cache(lambda: stand_ins.shell(module))
        self._extra = stand_ins.install(self._marks.check)
        self._extra["get_ipython"] = self._shell
        self._builtins = _Builtins(self._extra, self._borrow)

    def run(self) -> dict[str, Verdict]:
        for number, cell in enumerate(list(self._to_come), 1):
            self._steps.cell = cell
            del self._to_come[cell]
            value = None
            for statement, value, error in self._execute(cell, self._namespace, self._builtins):  # noqa: B007
                self._marks.after_statement(statement.binds, error)
                if error and len(self.problems) < _MOST_PROBLEMS:
                    self.problems.append({"code": statement.source[:300], "text": vars(error)})
            if value is not None:
                self._namespace["_"] = self._namespace[f"_{number}"] = value
                self._extra["Out"][number] = value
            self._marks.after_cell(self._namespace, "\n".join(self._to_come.values()))
            stand_ins.close_figures()
        return self._marks.final(self._namespace)

    def _split(self, cell: str) -> list[Statement]:
        source = self._sources[cell]
        with self._steps.step(f"{cell} reading") as stopped:
            try:
                if stopped:
                    raise SyntaxError("this cell is too complex to read")
                return statements.split(source, f"<{cell}>", self._to_python)
            except Exception as error:
                return [Statement(1, source, error)]

    def _to_python(self, source: str) -> str:
        with suppress(Exception):
            return self._shell().transform_cell(source)
        return source

    def _execute(
        self, cell: str, namespace: Namespace, last_resort: _Builtins
    ) -> Iterator[tuple[Statement, object, Text | None]]:
        """Each statement with its value, or with what went wrong."""
        for index, statement in enumerate(self._statements(cell)):
            value = None
            if namespace is self._namespace:
                self._checking = statement.source.startswith("check(")
            with self._steps.step(f"{cell} statement {index}") as error:
                if error is None:
                    namespace["__builtins__"] = last_resort
                    try:
                        value = statement.run(namespace)
                    except BaseException as raised:
                        error = _explain(raised)
            yield statement, value, error

    def _borrow(self, name: str) -> Any:
        """A name whose cell was deleted or moved down: from the worksheet, or from further on."""
        if name not in self._answer_variables:
            with suppress(KeyError):
                return self._as_given(name)
        elif self._checking:
            raise KeyError(name)  # A check above its answer has seen none: the final value counts.
        return self._from_cells(name, self._to_come, self._as_the_student_has_it)

    def _as_given(self, name: str) -> Any:
        return self._from_cells(name, self._given, self._as_given)

    def _as_the_student_has_it(self, name: str) -> Any:
        return self._namespace[name] if name in self._namespace else self._borrow(name)

    def _from_cells(self, name: str, cells: dict[str, str], fallback: Callable[[str], Any]) -> Any:
        """Runs a cell to one side, so that it changes none of the student's variables."""
        for cell, source in cells.items():
            if name in source and any(name in each.binds for each in self._statements(cell)):
                if cell not in self._side_runs:
                    side = self._side_runs[cell] = {"__name__": "__main__"}
                    with self._marks.paused():
                        copying = partial(_copy_into, side, fallback)
                        list(self._execute(cell, side, _Builtins(self._extra, copying)))
                if not is_blank(value := self._side_runs[cell].get(name, ...)):
                    return value
        raise KeyError(name)


def _copy_into(side: Namespace, source: Callable[[str], Any], name: str) -> Any:
    """A cell that is run ahead of its turn must not change a table in place twice."""
    side[name] = source(name)
    with suppress(Exception):  # A module cannot be copied, and need not be.
        side[name] = deepcopy(side[name])
    return side[name]


def _explain(error: BaseException) -> Text:
    if isinstance(error, Refused):
        return error.text
    if isinstance(error, EOFError):
        return Text(
            "Nobody is there to answer `input()` during grading. Write the value in the code.",
            "评分时没有人回答 `input()`，请把值直接写在代码里。",
        )
    cause = f"SyntaxError: {error.msg}" if isinstance(error, SyntaxError) else failure(error).cause
    text = Text("`{cause}`", "`{cause}`").format(cause=cause[:200].replace("`", "'"))
    with suppress(Exception):  # An error's own `__str__` can fail.
        if explanation := errors.explain(error):
            return Text("{a}\n{b}", "{a}\n{b}").format(a=text, b=explanation)
    return text
