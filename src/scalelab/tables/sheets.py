"""From a file to its sheets, as rows of text. Nothing here needs pandas."""

import difflib
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scalelab.tables import delimited
from scalelab.tables.cells import Cell, Rows
from scalelab.tables.messages import check_size, quoted, refusal

type Place = str | os.PathLike[str]


class Sheet(NamedTuple):
    head: Rows
    """All of a workbook's rows, or a text file's first 200."""
    rest: Iterable[tuple[int, list[Cell]]] = ()
    """The others, split only when they are asked for."""
    text: str = ""
    separator: str = ""
    encoding: str = "utf-8"


def read_sheets(path: Place) -> dict[str, list[list[str]]]:
    """Every visible sheet of a CSV, TSV or .xlsx file, by name. A text file's one is named "".

    Line n of a sheet is its row n - 1, and all its rows are equally long.
    """
    return {name: _grid(each.head | dict(each.rest)) for name, each in open_sheets(path).items()}


def _grid(rows: Rows) -> list[list[str]]:
    width, height = max(map(len, rows.values()), default=0), max(rows, default=0)
    check_size(cells=width * height)
    lines = (rows.get(line, []) for line in range(1, height + 1))
    return [[*map(str, row), *[""] * (width - len(row))] for row in lines]


def open_sheets(
    path: Place, name: str | None = None, separator: str | None = None, encoding: str | None = None
) -> dict[str, Sheet]:
    raw = _read_bytes(Path(path).expanduser())
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal(
            "This is an old .xls or .et workbook, or one with a password. Save it from your spreadsheet as .xlsx or CSV, with no password.",
            "这是旧式的 .xls、.et 工作簿，或者设了密码。请用表格软件把它另存为不带密码的 .xlsx 或 CSV。",
        )
    if raw.startswith(b"PK\x03\x04"):
        from scalelab.tables import workbook  # A CSV file need not wait for openpyxl.

        return {title: Sheet(rows) for title, rows in workbook.read_rows(raw, name).items()}
    text, encoding = delimited.decode(raw, encoding)
    separator, text = delimited.find_separator(text, separator)
    rows = delimited.read_rows(text, separator)
    return {"": Sheet(dict(islice(rows, 200)), rows, text, separator, encoding)}


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_file():
            check_size(size=path.stat().st_size)
            return path.read_bytes()
    except OSError as error:
        raise refusal(
            f"{path} cannot be opened ({error.strerror}). If another program has it open, close it there.",
            f"打不开 {path}（{error.strerror}）。如果别的程序正开着它，请先关掉。",
        ) from None
    near = difflib.get_close_matches(path.name, [each.name for each in path.parent.glob("*.*")])
    like = quoted(near[0]) if near else ""
    raise refusal(
        f"There is no file {quoted(path.name)} in the folder {path.parent.absolute()}. Put the file there, or mend the path.{like and f' Did you mean {like}?'}",
        f"文件夹 {path.parent.absolute()} 里没有文件 {quoted(path.name)}。请把文件放到那里，或者改正路径。{like and f'你要找的是不是 {like}？'}",
    )
