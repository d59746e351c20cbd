"""What a file says of its student: in the `student` cell, and in its path."""

import ast
import re
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath

from scalelab import catalogue, course
from scalelab.text import LANGUAGES

_LONGEST = 100
_ASSIGNMENT = re.compile(r"^[ \t]*student *[=＝](?!=)(.{0,1000})", re.MULTILINE)
_QUOTES = "\"'“”‘’"
_FOLDERS = {*course.STUDENT_FOLDERS, *course.TEACHER_FOLDERS, *LANGUAGES, "scalelab-work", ".."}
_MOODLE, _CANVAS = r"\d+_assignsubmission_[a-z]+", r"(?:late_)?[1-9]\d*_[1-9]\d{2,}(?=_|$)"
_PLATFORM = re.compile(rf"^(?!\d)([^_]+)_(?:{_MOODLE}|{_CANVAS})_?", re.IGNORECASE)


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
    stems = {str(PurePosixPath(file)).rpartition(".")[0] for file in files}

    def original(file: str) -> str:
        """`王伟(1)` is a copy only beside `王伟`: alone, the number may be his seat."""
        copy = re.fullmatch(r"(.*)\(\d\)(\.\w+)", file)
        return copy[1] + copy[2] if copy and copy[1] in stems else file

    telling = [telling_parts(original(file)) for file in files]
    shared = set.intersection(*map(set, telling)) if telling else set()
    return [
        platform_name(file)
        or "/".join([part for part in parts if part not in shared] or parts)[-_LONGEST:]
        for file, parts in zip(files, telling, strict=True)
    ]


def platform_name(file: str) -> str:
    """The name that Moodle or Canvas put in the path."""
    return next((found[1] for part in file.split("/") if (found := _PLATFORM.match(part))), "")


def telling_parts(file: str) -> list[str]:
    """Without the course's own names, the marks of a copy and a platform's numbers."""
    path = PurePosixPath(file.lstrip("/"))
    parts = [part.removesuffix(".zip") for part in path.parent.parts] + [path.stem]
    cleaned = (_cleaned(part) for part in parts if part not in _FOLDERS)
    return list(dict.fromkeys(filter(None, cleaned)))


@cache
def _cleaned(part: str) -> str:
    words = "|".join([*catalogue.names(), r"Untitled\d*", "副本", r"(?<![^\W_])作业(?![^\W_])"])
    noise = rf"(?:{words})(?: ?[(（]\d{{1,2}}[)）])?| [(（]\d[)）]|-Copy\d+"
    return _PLATFORM.sub(r"\1 ", re.sub(noise, "", part)).strip(" _-")
