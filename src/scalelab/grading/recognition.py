"""Which worksheet a notebook is, judged by its content alone."""

import re
from dataclasses import dataclass
from functools import cache

from scalelab import course, exercises
from scalelab.checking import Worksheet
from scalelab.grading import notebook
from scalelab.grading.records import Ungradable
from scalelab.text import Text


@dataclass(frozen=True)
class _Traces:
    ids: set[str]
    variables: set[str]
    lines: set[str]


def recognise(cells: list[notebook.Cell]) -> Worksheet:
    traces = _traces(cells)

    def likeness(sheet: Worksheet) -> tuple[int, int]:
        held = sum(e.id in traces.ids or e.variable in traces.variables for e in sheet.exercises)
        # The wording tells a worksheet that borrows exercises from the one that lends them.
        return held, len(traces.lines & _own_lines(sheet.name))

    best = max(exercises.worksheets().values(), key=likeness)
    held, shared_lines = likeness(best)
    checked = traces.ids & {exercise.id for exercise in best.exercises}
    lesson = max(_shipped("lessons", "*"), key=lambda each: len(each.lines & traces.lines))
    if len(lesson.lines & traces.lines) > max(10, shared_lines) and checked <= lesson.ids:
        raise Ungradable(Text("a lesson, not a worksheet", "交的是课文，不是练习"))
    # One variable alone, such as `standardize`, could be in anybody's notebook.
    if checked or held > 1 or (held and "student" in traces.variables):
        return best
    for sheet in exercises.worksheets().values():
        if traces.lines & _titles(sheet.name):
            return sheet
    raise Ungradable(Text("not a worksheet of this course", "不是本课程的练习"))


def _traces(cells: list[notebook.Cell]) -> _Traces:
    code = "\n".join(notebook.code_of(cells))
    ids = set(re.findall(r"""["']([\w-]{1,80})["']""", code))
    ids |= {tag.removeprefix("answer:") for cell in cells for tag in cell.tags}
    lines = {line.strip() for cell in cells for line in cell.source.splitlines()}
    return _Traces(ids, notebook.assigned_in(code), lines - {""})


@cache
def _shipped(folder: str, name: str) -> list[_Traces]:
    paths = sorted((course.ROOT / folder).glob(f"*/{name}.ipynb"))
    return [_traces(notebook.shipped(path)) for path in paths]


@cache
def _own_lines(worksheet: str) -> set[str]:
    return {line for traces in _shipped("exercises", worksheet) for line in traces.lines}


@cache
def _titles(worksheet: str) -> set[str]:
    paths = (course.ROOT / "exercises").glob(f"*/{worksheet}.ipynb")
    return {notebook.shipped(path)[0].source.splitlines()[0] for path in paths}
