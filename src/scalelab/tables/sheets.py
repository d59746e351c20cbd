"""From a file to its sheets, as rows of text. Nothing here needs pandas."""

import difflib
import os
from pathlib import Path

from scalelab.tables import delimited
from scalelab.tables.cells import Rows
from scalelab.tables.messages import TableError, check_size, quoted
from scalelab.text import Text


def read_sheets(path: str | os.PathLike[str]) -> dict[str, list[list[str]]]:
    """Every visible sheet of a CSV, TSV or .xlsx file, by name. A text file's one is named "".

    Line n of a sheet is its row n - 1, and all its rows are equally long.
    """
    raw = read_bytes(Path(path).expanduser())
    if raw.startswith(b"PK\x03\x04"):
        from scalelab.tables import workbook  # A CSV file need not wait for openpyxl.

        return {name: _grid(rows) for name, rows in workbook.read_all(raw).items()}
    separator, text = delimited.find_separator(delimited.decode(raw, None), None)
    return {"": _grid(delimited.read_rows(text, separator))}


def _grid(rows: Rows) -> list[list[str]]:
    width, height = max(map(len, rows.values()), default=0), max(rows, default=0)
    check_size(cells=width * height)
    lines = (rows.get(line, []) for line in range(1, height + 1))
    return [[*map(str, row), *[""] * (width - len(row))] for row in lines]


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise _not_found(path)
        check_size(size=path.stat().st_size)
        raw = path.read_bytes()
    except OSError as error:
        raise TableError(
            Text(
                "{path} cannot be opened ({reason}). If another program has it open, close it there.",
                "打不开 {path}（{reason}）。如果别的程序正开着它，请先关掉。",
            ),
            path=path,
            reason=error.strerror,
        ) from None
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(
            Text(
                "This is an old .xls or .et workbook, or one with a password. Save it from your spreadsheet as .xlsx or CSV, with no password.",
                "这是旧式的 .xls、.et 工作簿，或者设了密码。请用表格软件把它另存为不带密码的 .xlsx 或 CSV。",
            )
        )
    return raw


def _not_found(path: Path) -> TableError:
    problem = Text(
        "There is no file {name} in the folder {folder}. Put the file there, or mend the path.",
        "文件夹 {folder} 里没有文件 {name}。请把文件放到那里，或者改正路径。",
    )
    beside = [each.name for each in path.parent.glob("*.*")] if path.parent.is_dir() else []
    near = difflib.get_close_matches(path.name, beside, n=1)
    if near:
        problem += Text("Did you mean {near}?", "你要找的是不是 {near}？")
    return TableError(
        problem,
        name=quoted(path.name),
        folder=path.parent.absolute(),
        near=near and quoted(near[0]),
    )
