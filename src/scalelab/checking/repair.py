"""Telling a repair that was tried from faulty code that was only run."""

import dis
import re
from collections.abc import Sequence
from types import CodeType, FunctionType


def was_edited(starter: str, variable: str, answer: object, cells: Sequence[str]) -> bool:
    """Comments, spacing and the language of its strings do not make code another."""
    given = compile(starter, "", "exec")
    if isinstance(answer, FunctionType):
        (function,) = (c for c in given.co_consts if getattr(c, "co_name", "") == variable)
        return _steps(answer.__code__) != _steps(function)
    # A value does not show how it was made, so look at the cell that last made it.
    for cell in reversed(cells):
        if re.search(rf"^{variable}\b.*=", cell, re.MULTILINE):
            own = re.sub(r"(?m)^(check|hint)\(.*", "", cell)
            try:
                return _steps(compile(own, "", "exec")) != _steps(given)
            except SyntaxError:
                return True
    return False


def _steps(code: CodeType) -> list[object]:
    """The names, numbers and operators in order: these do not depend on what is around them."""
    steps: list[object] = []
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            steps += _steps(step.argval)
        elif step.opcode in dis.hasconst and isinstance(step.argval, str):
            steps.append(str)
        elif step.arg is not None and step.opcode not in dis.hasjump:
            steps.append((step.opname, step.argval))
    return steps
