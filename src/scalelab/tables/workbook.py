"""Excel workbooks: from bytes to rows of cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import column_index_from_string

from scalelab.tables.cells import SPACES, Cell, Rows, to_number
from scalelab.tables.messages import TableError, check_size, quoted, tell
from scalelab.text import Text


def read_rows(raw: bytes, sheet: str | None) -> Rows:
    with _guarded(raw):
        return _rows(raw, sheet)


def read_all(raw: bytes) -> dict[str, Rows]:
    with _guarded(raw):
        sheets = _open(raw, values=True)
        return {name: _rows(raw, name) for name in sheets if sheets[name].sheet_state == "visible"}


@contextmanager
def _guarded(raw: bytes) -> Iterator[None]:
    try:
        check_size(size=sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist()))
        # openpyxl warns of styles and extensions that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            yield
    except TableError:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, the XML or openpyxl.
        raise TableError(
            Text(
                "This is not an .xlsx workbook, or it is damaged. Open it in your spreadsheet and save it as .xlsx or CSV.",
                "这个文件不是 .xlsx 工作簿，或者已经损坏。请用表格软件打开它，另存为 .xlsx 或 CSV。",
            )
        ) from error


def _open(raw: bytes, *, values: bool) -> dict[str, Any]:
    book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=values)
    sheets: dict[str, Any] = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    return sheets


def _choose(sheets: dict[str, Any], name: str | None) -> str:
    if name in sheets:
        return str(name)
    shown = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
    used = [title for title in shown if any(map(any, _top(sheets[title])))] or shown[:1]
    if name is None and len(used) == 1:
        return used[0]
    numeric = [title for title in used if _holds_numbers(sheets[title])]
    if name is None and len(numeric) == 1:
        tell(
            Text(
                "Read the sheet {name}, the only one with numbers. Choose another with sheet=.",
                "读取的是工作表 {name}，只有它里面有数字。要读别的工作表，请用 sheet= 指定。",
            ),
            name=quoted(numeric[0]),
        )
        return numeric[0]
    raise TableError(
        Text(
            "The workbook has the sheets {names}. Choose one, as in sheet={first}.",
            "工作簿里有这些工作表：{names}。请选一张，例如 sheet={first}。",
        ),
        names=", ".join(map(quoted, used)),
        first=quoted((numeric or used)[0]),
    )


def _holds_numbers(sheet: Any) -> bool:
    return any(to_number(cell) for row in _top(sheet) for cell in row)


def _top(sheet: Any) -> Iterator[list[Cell]]:
    return ([_read_cell(cell) for cell in row] for row in islice(sheet.rows, 1000))


def _rows(raw: bytes, name: str | None) -> Rows:
    sheets = _open(raw, values=True)
    name = _choose(sheets, name)
    rows: Rows = {}
    valueless, width = set[str](), 1
    for line, row in enumerate(sheets[name].iter_rows(), 1):
        cells = [_read_cell(cell) for cell in row]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            rows[line] = cells
        width = max(width, len(cells))
        check_size(cells=max(len(rows) * max(width, len(row)), line * 10))
        # A formula that gives "" has the type "str"; one that was never worked out has none.
        valueless.update(
            cell.coordinate
            for cell in row
            if cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n"
        )
    if valueless:
        _refuse_formulas(_open(raw, values=False)[name], valueless)
    rows = {line: cells + [""] * (width - len(cells)) for line, cells in rows.items()}
    _fill_merged(rows, sheets[name])
    return rows


def _fill_merged(rows: Rows, sheet: Any) -> None:
    """A cell merged down several rows is saved in the first, and speaks for them all."""
    with sheet._get_source() as source:  # A read-only sheet does not list its merged ranges.
        ranges = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', source.read())
    last = max(rows, default=0)
    for letters, top, bottom in ranges:
        at, first = column_index_from_string(letters.decode()) - 1, rows.get(int(top), [])
        for line in range(int(top) + 1, min(int(bottom), last) + 1):
            if line in rows and at < len(first):
                rows[line][at] = first[at]


def _refuse_formulas(sheet: Any, valueless: set[str]) -> None:
    for row in sheet.iter_rows():
        for cell in row:
            if cell.data_type == "f" and cell.coordinate in valueless:
                raise TableError(
                    Text(
                        "Cell {cell} holds a formula whose result was never saved. Open the file in your spreadsheet and save it again.",
                        "单元格 {cell} 是公式，但文件里没有保存它的计算结果。请用表格软件打开文件，再保存一次。",
                    ),
                    cell=cell.coordinate,
                )


def _read_cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, float):
        return value
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # An id shown with leading zeros.
    return str(value).strip(SPACES)
