"""A cell as separate statements, so that one that fails need not take the others with it."""

import ast
import dis
import inspect
import linecache
import re
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Any

from scalelab.grading.worker import stand_ins
from scalelab.grading.worker.given import assigned_in

_STARTS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


@dataclass(frozen=True)
class Statement:
    line: int
    source: str
    code: CodeType | Exception
    """Compiled, or the reason why it cannot be."""

    @property
    def binds(self) -> set[str]:
        if isinstance(self.code, Exception):
            return assigned_in(self.source.partition("\n")[0])
        steps = dis.get_instructions(self.code)
        return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}

    def run(self, namespace: dict[str, Any]) -> object:
        if isinstance(self.code, Exception):
            raise self.code
        value = eval(self.code, namespace)
        if self.code.co_flags & inspect.CO_COROUTINE:
            return stand_ins.event_loop().run_until_complete(value)
        return value


def split(source: str, filename: str, to_python: Callable[[str], str]) -> list[Statement]:
    """`to_python` translates IPython's syntax, and is called only when there may be some."""
    try:
        tree, broken = ast.parse(source), list[Statement]()
    except SyntaxError, ValueError:
        source = to_python(source)
        tree, broken = _parse_around_errors(source.split("\n"))
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    lines = source.split("\n")
    sound = [
        Statement(
            node.lineno,
            "\n".join(lines[node.lineno - 1 : node.end_lineno]),
            _compile(node, filename),
        )
        for node in tree.body
    ]
    return sorted(sound + broken, key=lambda statement: statement.line)


def _compile(node: ast.stmt, filename: str) -> CodeType | Exception:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        if isinstance(node, ast.Expr):
            return compile(ast.Expression(node.value), filename, "eval", flags)
        return compile(ast.Module([node], []), filename, "exec", flags)
    except SyntaxError as error:
        return error


def _parse_around_errors(lines: list[str]) -> tuple[ast.Module, list[Statement]]:
    """Leave out each unindented line that has a syntax error, with the block that it heads."""
    broken: list[Statement] = []
    while True:
        try:
            return ast.parse("\n".join(lines)), broken
        except (SyntaxError, ValueError) as error:
            # A missing block is reported on the line after the one that lacks it.
            header = re.search(r"indented block after .* on line (\d+)", str(error))
            at = int(header[1]) if header else getattr(error, "lineno", None) or 1
            starts = [n for n, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)]
            first = max((n for n in starts if n < at), default=0)
            end = min((n for n in starts if n >= at), default=len(lines))
            if not any(lines[first:end]):
                end = len(lines)
            broken.append(Statement(first + 1, "\n".join(lines[first:end]).strip(), error))
            lines[first:end] = [""] * (end - first)
