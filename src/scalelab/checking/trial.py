"""Running a student's code once: quietly, on copies, and without letting an error out."""

import dis
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np

from scalelab import errors
from scalelab.checking.verdict import Rejected
from scalelab.text import Text

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Failure:
    """A trial that gave no result."""

    cause: str
    """The error and its message. Two failures with one cause are the same behaviour."""
    text: Text


_remarks: list[str] = []


def remark(key: str) -> None:
    """Name a message that the answer being tried should get, though it keeps its mark."""
    _remarks.append(key)


def take_remarks() -> list[str]:
    """Those made since the last call."""
    taken, _remarks[:] = _remarks[:], []
    return taken


def _same_data(after: Any, before: Any) -> bool:
    """Models are passed over: one that is handed in is there to be fitted."""
    if isinstance(before, np.ndarray):
        return np.array_equal(after, before, equal_nan=before.dtype.kind == "f")
    if hasattr(before, "equals"):
        return before.equals(after)
    if isinstance(before, dict):
        return after.keys() == before.keys() and all(
            _same_data(after[k], before[k]) for k in before
        )
    if isinstance(before, list | tuple):
        return len(after) == len(before) and all(map(_same_data, after, before, strict=True))
    return not isinstance(before, int | float | str) or after is before or after == before


def run(probe: Callable[..., Any], answer: Any, case: Case) -> Any:
    """`probe(answer, *case)`: its result, a Failure, or `...` when it ran into a blank."""
    try:
        given = deepcopy(case)
        with quiet():
            result = probe(answer, *given)
        if not all(map(_same_data, given, case, strict=True)):
            remark("changes-input")
        return result
    except Rejected as rejection:
        return Failure(str(rejection), rejection.text)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # exit() in an answer must not end the kernel.
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        own = [frame for frame in frames if frame.f_code is getattr(answer, "__code__", None)]
        if own and any(value is ... for value in own[0].f_locals.values()):
            return ...
        return failure(error, own[-1].f_lineno if own else None)


def failure(error: BaseException, line: int | None = None) -> Failure:
    report = "".join(traceback.format_exception_only(error))  # Safe even if str(error) raises.
    cause = f"{type(error).__name__}: {report.partition(':')[2].strip()}".splitlines()[0].strip(
        ": "
    )
    if line is None:
        text = Text(
            "Trying your answer gave an error: `{cause}`.", "试用你的答案时出错了：`{cause}`。"
        )
    else:
        text = Text(
            "Your function stopped at line {line}: `{cause}`.",
            "你的函数在第 {line} 行出错了：`{cause}`。",
        )
    text = text.format(line=line, cause=cause[:160].replace("`", "'"))
    if explanation := errors.explain(error):
        text = Text("{a}\n{b}", "{a}\n{b}").format(a=text, b=explanation)
    return Failure(cause, text)


def is_sound(outcome: Any) -> bool:
    """Whether a trial gave a result, with no NaN or infinity in it."""
    if isinstance(outcome, tuple | list):
        return all(map(is_sound, outcome))
    if isinstance(outcome, float | np.ndarray) and np.asarray(outcome).dtype.kind == "f":
        return bool(np.isfinite(outcome).all())
    return not isinstance(outcome, Failure)


def is_blank(value: object, depth: int = 3) -> bool:
    """Whether this is `...`, holds one, or is a function with nothing in its body."""
    if isinstance(value, FunctionType):
        steps = [s for s in dis.get_instructions(value) if s.opname not in ("RESUME", "NOP")]
        return all("CONST" in s.opname or "RETURN" in s.opname for s in steps) and all(
            step.argval is None or step.argval is ... for step in steps
        )
    if depth and isinstance(value, list | tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return any(is_blank(part, depth - 1) for part in parts)
    if isinstance(value, np.ndarray) and value.dtype == object:
        return any(part is ... for part in value.flat)
    return value is ...


@contextmanager
def quiet() -> Iterator[None]:
    """Keep the prints, warnings and figures of trial runs out of the student's notebook."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    open_figures = set(pyplot.get_fignums()) if pyplot else set()
    try:
        with (
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        if pyplot:
            for number in set(pyplot.get_fignums()) - open_figures:
                pyplot.close(number)
