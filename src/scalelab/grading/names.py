"""Whose file it is: the name in the `student` cell, else what the path says."""

import ast
import re
import warnings
from collections.abc import Sequence
from pathlib import PurePosixPath

from scalelab import course, exercises
from scalelab.text import LANGUAGES

_LONGEST = 100
_ASSIGNMENT = re.compile(r"^[ \t]*student *[=＝](?!=)(.{0,1000})", re.MULTILINE)
_QUOTES = "\"'“”‘’"
_FOLDERS = {*course.STUDENT_FOLDERS, *course.TEACHER_FOLDERS, *LANGUAGES, "scalelab-work", ".."}


def plain(text: str) -> str:
    """Without the characters that a file cannot hold, or that would upset a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def from_cells(cells: Sequence[str]) -> str:
    """Read without running, so that a file that cannot be graded has its name too."""
    assignments = [(cell, found[1]) for cell in cells if (found := _ASSIGNMENT.search(cell))]
    # After the first, only a cell that holds nothing else is a copy of the name cell.
    names = (
        _name_in(value.strip())
        for number, (cell, value) in enumerate(assignments)
        if number == 0 or "\n" not in cell.strip()
    )
    return next(filter(None, (plain(name).strip()[:_LONGEST] for name in names)), "")


def _name_in(value: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _text_of(ast.parse(value, mode="eval").body)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        # Chinese quotes, a missing quote, or a number with a leading zero.
        return value.partition("#")[0].strip(_QUOTES + " ")


def _text_of(node: ast.expr) -> str:
    match node:
        case ast.Constant(str() | int() as value):
            return str(value)
        case ast.BinOp(left, ast.Add(), right):
            return _text_of(left) + _text_of(right)
        case ast.JoinedStr([ast.Constant(str(value))]):
            return value
        case ast.Name(name) if not name.islower():  # The quotes were left out.
            return name
    return ""


def from_paths(files: Sequence[str]) -> list[str]:
    """For each file, the parts of its path that could name a student and that not all share."""
    telling = [_telling_parts(file) for file in files]
    shared = set.intersection(*map(set, telling)) if telling else set()
    return [
        "/".join([part for part in parts if part not in shared] or parts)[-_LONGEST:] or file
        for file, parts in zip(files, telling, strict=True)
    ]


def _telling_parts(file: str) -> list[str]:
    path = PurePosixPath(file.lstrip("/"))
    parts = [part.removesuffix(".zip") for part in path.parent.parts] + [path.stem]
    sheets = "|".join(exercises.worksheets())
    noise = rf"{sheets}|[(（]\d{{1,2}}[)）]|-Copy\d+|Untitled\d*|副本|(?<![^\W_])作业(?![^\W_])"
    cleaned = (re.sub(noise, "", part).strip(" _-") for part in parts if part not in _FOLDERS)
    return list(dict.fromkeys(filter(None, cleaned)))
