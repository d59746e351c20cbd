"""The text of a notebook. Its saved outputs are never looked at."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scalelab import course


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool
    tags: tuple[str, ...]


def parse(content: bytes) -> list[Cell]:
    """Raises ValueError for anything but a notebook."""
    try:
        return [_cell(cell) for cell in json.loads(content)["cells"]]
    except (TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("not a notebook") from error


def _cell(cell: dict[str, object]) -> Cell:
    lines = cell.get("source") or ""
    if not isinstance(lines, str | list):
        raise TypeError("a cell's source is text")
    match cell:
        case {"metadata": {"tags": list(tags)}}:
            pass
        case _:
            tags = []
    source = re.sub(r"\r\n?", "\n", "".join(lines)).removeprefix("\ufeff")
    return Cell(source, cell["cell_type"] == "code", tuple(map(str, tags)))


def code_of(cells: list[Cell]) -> tuple[str, ...]:
    return tuple(cell.source for cell in cells if cell.is_code and cell.source.strip())


def assigned_in(code: str) -> set[str]:
    """The names that lines start by assigning or defining. The code need not be valid Python."""
    found = re.findall(r"^[ \t]*(?:def +(\w+)|(\w+) *[=＝](?!=))", code, re.MULTILINE)
    return {function or variable for function, variable in found}


@cache
def shipped(path: Path) -> list[Cell]:
    return parse(path.read_bytes())


def given_code(worksheet: str) -> tuple[str, ...]:
    """The code of a worksheet as it is handed out."""
    return code_of(shipped(course.notebook_path("exercises", "en", worksheet)))
