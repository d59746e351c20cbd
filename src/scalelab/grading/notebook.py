"""The text of a notebook. Its saved outputs give nothing but the record of first tries."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import chardet

from scalelab.assigning import tries

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030"]


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool
    tags: tuple[str, ...]

    def tagged(self, kind: str) -> list[str]:
        """What follows the colon, in each tag such as `answer:ID`."""
        return [tag.removeprefix(f"{kind}:") for tag in self.tags if tag.startswith(f"{kind}:")]


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: dict[str, Any]
    """The course's own part of it."""
    first_tries: tries.Record = field(default_factory=dict)

    def __bytes__(self) -> bytes:
        kinds = {True: "code", False: "markdown"}
        cells = [
            {"cell_type": kinds[c.is_code], "source": c.source, "metadata": {"tags": c.tags}}
            for c in self.cells
        ]
        metadata = {"scalelab": self.metadata, tries.KEY: self.first_tries}
        return json.dumps({"metadata": metadata, "cells": cells}).encode()


def parse(content: bytes) -> Notebook:
    """Raises ValueError for anything but a notebook."""
    if b"{" not in content[:64]:  # The hand-ins may hold films, which are slow to decode.
        raise ValueError("not a notebook")
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    try:
        whole = json.loads(content.decode(found["encoding"] or "utf-8"))
        match whole:
            case {"metadata": {"scalelab": dict(metadata)}}:
                pass
            case _:
                metadata = {}
        return Notebook([_cell(cell) for cell in whole["cells"]], metadata, tries.saved_in(whole))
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


def code_of(cells: Iterable[Cell]) -> tuple[str, ...]:
    """Without a project's cells: the teacher marks those, and they need the student's own table."""

    def is_project(cell: Cell) -> bool:
        return any(tag.startswith("written:") for tag in cell.tags) and "check(" not in cell.source

    return tuple(c.source for c in cells if c.is_code and c.source.strip() and not is_project(c))


def assigned_in(code: str) -> set[str]:
    """The names that lines start by assigning or defining. The code need not be valid Python."""
    found = re.findall(r"^[ \t]*(?:def +(\w+)|(\w+) *[=＝](?!=))", code, re.MULTILINE)
    return {function or variable for function, variable in found}
