"""What can be found out about an error without running any of the student's code again."""

import ast
import inspect
import linecache
import traceback
from dataclasses import dataclass
from functools import cached_property
from types import FrameType, TracebackType
from typing import Any

UNKNOWN = object()


@dataclass(frozen=True)
class Scene:
    error: BaseException

    @cached_property
    def report(self) -> str:
        """The end of the traceback: "ErrorName: message"."""
        told = traceback.TracebackException(type(self.error), self.error, None)
        message = told.msg if isinstance(self.error, SyntaxError) else str(told)
        return f"{type(self.error).__name__}: {str(message).strip()}".removesuffix(": ")

    @cached_property
    def frames(self) -> list[FrameType]:
        return [frame for frame, _ in traceback.walk_tb(self.error.__traceback__)]

    @cached_property
    def _own(self) -> TracebackType | None:
        """The last step of the traceback that is in a notebook's cell."""
        own, step = None, self.error.__traceback__
        while step:
            if step.tb_frame.f_globals.get("__name__") == "__main__":
                own = step
            step = step.tb_next
        return own

    @cached_property
    def line(self) -> str:
        """The student's line that failed, or "" if its source is not to be had."""
        if isinstance(self.error, SyntaxError):
            return (self.error.text or "").strip()
        if self._own is None:
            return ""
        file = self._own.tb_frame.f_code.co_filename
        return linecache.getline(file, self._own.tb_lineno or 0).strip()

    @cached_property
    def names(self) -> dict[str, Any]:
        """What that line could see."""
        if self._own is None:
            return {}
        frame = self._own.tb_frame
        return {**frame.f_builtins, **frame.f_globals, **frame.f_locals}

    @cached_property
    def node(self) -> ast.AST | None:
        """The very expression in it that failed."""
        if self._own is None:
            return None
        where = inspect.getframeinfo(self._own, context=0)
        span = where.positions and (where.positions.end_lineno, where.positions.end_col_offset)
        start = where.positions and where.positions.col_offset
        ending_there = [
            node
            for node in ast.walk(ast.parse("".join(linecache.getlines(where.filename))))
            if isinstance(node, ast.expr) and (node.end_lineno, node.end_col_offset) == span
        ]
        # In a chain over several lines, Python points at the last link only.
        fits = (n for n in ending_there if n.col_offset == start or n.lineno < where.lineno)
        return next(fits, None)

    def value(self, node: ast.AST) -> Any:
        """What a name or a dotted name stands for. Anything else is UNKNOWN."""
        match node:
            case ast.Name(id=name):
                return self.names.get(name, UNKNOWN)
            case ast.Attribute(value=owner, attr=name):
                return getattr(self.value(owner), name, UNKNOWN)
        return UNKNOWN
