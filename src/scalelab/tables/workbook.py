"""Excel workbooks: from bytes to rows of cells."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from scalelab.tables.cells import SPACES, Cell, Rows
from scalelab.tables.messages import TableError, check_size, refusal

# A formula that gives "" has the type "str"; one that was never worked out has no value at all.
_UNSAVED = re.compile(
    rb'<(?:\w+:)?c (?![^>]*t="str")[^>]*?\br="(\w+)"[^>]*>\s*<[\w:]*f\b[^<]*'
    rb"(?:</[\w:]*f>|<[\w:]*v ?/>|<[\w:]*v></[\w:]*v>|\s)*</[\w:]*c>"
)


def read_rows(raw: bytes, name: str | None) -> dict[str, Rows]:
    """The sheet of that name or, if there is none, every visible one."""
    try:
        check_size(size=sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist()))
        # openpyxl warns of styles and extensions that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            named = [sheet for sheet in book.worksheets if sheet.title == name]
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _rows(sheet) for sheet in named or shown}
    except TableError:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, the XML or openpyxl.
        raise refusal(
            "This is not an .xlsx workbook, or it is damaged. Open it in your spreadsheet and save it as .xlsx or CSV.",
            "这个文件不是 .xlsx 工作簿，或者已经损坏。请用表格软件打开它，另存为 .xlsx 或 CSV。",
        ) from error


def _rows(sheet: Any) -> Rows:
    with sheet._get_source() as source:  # A read-only sheet lists neither merges nor formulas.
        xml = source.read()
    if formula := _UNSAVED.search(xml):
        raise refusal(
            f"Cell {f'{sheet.title}!{formula[1].decode()}'} holds a formula whose result was never saved. Open the file in your spreadsheet and save it again.",
            f"单元格 {f'{sheet.title}!{formula[1].decode()}'} 是公式，但文件里没有保存它的计算结果。请用表格软件打开文件，再保存一次。",
        )
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    rows: Rows = {}
    width = 1
    for line, row in enumerate(sheet.rows, 1):
        cells = [_read_cell(cell) for cell in row]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            rows[line] = cells
        width = max(width, len(cells))
        check_size(cells=max(len(rows) * max(width, len(row)), line * 10))
    rows = {line: cells + [""] * (width - len(cells)) for line, cells in rows.items()}
    # A cell merged down several rows is saved in the first, and speaks for them all.
    last = max(rows, default=0)
    for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml):
        at, first = column_index_from_string(letters.decode()) - 1, rows.get(int(top), [])
        for line in range(int(top) + 1, min(int(bottom), last) + 1):
            if line in rows and at < len(first):
                rows[line][at] = first[at]
    return rows


def _read_cell(cell: Any) -> Cell:
    value = cell.value
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if type(value) in (int, float) and value.is_integer() and abs(value) < 1e20:
        zeros = re.fullmatch(r"(0*)(_.|;.*)?", cell.number_format)  # An id may be shown as 0301.
        return str(int(value)).zfill(len(zeros[1]) if zeros else 0)
    return value if isinstance(value, float) else "" if value is None else str(value).strip(SPACES)
