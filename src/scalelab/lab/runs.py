"""The course's kernel: it goes on after an error, and knows which answers are out of date."""

# Jupyter's classes have no annotations.
# mypy: allow-untyped-calls

import ast
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from ipykernel.ipkernel import IPythonKernel
from IPython.core.inputtransformer2 import TransformerManager


class Cell(NamedTuple):
    id: str
    source: str
    exercise: str = ""
    failed: bool = False


class Kernel(IPythonKernel):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._runs: list[Cell] = []
        self._page: list[Cell] = []

    async def execute_request(self, stream: Any, ident: Any, parent: dict[str, Any]) -> None:
        request, about = parent["content"], parent["metadata"]
        request["stop_on_error"] = False  # As in grading, an error ends only its own cell.
        if "page" in about:  # The browser sends the code cells ahead of each progress().
            self._page = [Cell(id, code, _answers(tags)) for id, code, tags in about["page"]]
        answered = _answers(about.get("tags", ()))
        if feedback := sys.modules.get("scalelab.feedback"):
            # A verdict must not outlive its answer, even if the new one never reaches check().
            feedback.results.pop(answered, None)
        await super().execute_request(stream, ident, parent)
        if "cellId" in about and self.shell:
            failed = not self.shell.last_execution_succeeded
            self._runs.append(Cell(about["cellId"], request["code"], failed=failed))
            if failed and answered and feedback:
                feedback.note_error(answered)

    def out_of_date(self) -> list[str]:
        return out_of_date(self._page, self._runs)


def _answers(tags: Iterable[str]) -> str:
    return next((tag.removeprefix("answer:") for tag in tags if tag.startswith("answer:")), "")


def out_of_date(page: list[Cell], runs: list[Cell]) -> list[str]:
    """The exercises whose answers could come out otherwise if the page ran from top to bottom."""
    failed = {(run.id, run.source): run.failed for run in runs}
    as_run = _trace(runs)
    in_order = _trace([c._replace(failed=failed.get((c.id, c.source), False)) for c in page])
    return [
        cell.exercise
        for cell in page
        if cell.exercise
        and as_run.get(cell.id) != in_order[cell.id]
        and (cell.id in as_run or not _has_blank(cell.source))
    ]


def _trace(cells: list[Cell]) -> dict[str, list[int]]:
    """For each cell, a number per statement that stands for its code and for all that fed it."""
    origins: dict[str, int] = {}
    traces = {}
    for cell in cells:
        traces[cell.id], after = list[int](), dict(origins)
        for statement in _statements(cell.source):
            reads, writes = _names(statement)
            origin = hash((ast.dump(statement), *(after.get(name) for name in sorted(reads))))
            traces[cell.id].append(origin)
            after |= dict.fromkeys(writes, origin)
        if not cell.failed:
            origins = after
    return traces


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError, ValueError, RecursionError:
        return []


def _has_blank(source: str) -> bool:
    nodes = (node for statement in _statements(source) for node in ast.walk(statement))
    return any(isinstance(node, ast.Constant) and node.value is ... for node in nodes)


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The names that a statement reads, and those that it binds or may change in place."""
    read, bound, changed = set[str](), set[str](), set[str]()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.alias(name, alias):
                bound.add(alias or name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                bound.add(name)
            case (
                ast.AugAssign(ast.Name(name))
                | ast.Subscript(ast.Name(name) | ast.Attribute(ast.Name(name)), _, ast.Store())
                | ast.Call(ast.Attribute(ast.Name(name), "fit" | "fit_transform" | "append"))
            ):
                changed.add(name)
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return read - bound, {name}
        case ast.Assign(targets):  # `x = 2 * x` reads x, but a loop does not read its counter.
            named = (n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name))
            return read - bound.difference(named), bound | changed
    return read - bound | changed, bound | changed
