"""`tables.read`: a file's way from bytes to rows, to a body under a header, to typed columns."""

import difflib
import os
from collections.abc import Collection, Iterable
from pathlib import Path

import pandas as pd

from scalelab.tables import columns, delimited, layout, quick
from scalelab.tables.cells import Rows
from scalelab.tables.messages import TableError, check_size, quoted
from scalelab.tables.sheets import read_bytes
from scalelab.text import Text

HEAD = 200
"""Rows that are always read one by one. A longer file may take the short cut."""


def read(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header_line: int | None = None,
    skip_lines: Iterable[int] | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    text: Collection[str] = (),
    missing: Collection[str] = (),
    units: Collection[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or .xlsx file. Give an option only when a message asks for it.

    sheet        the name of the workbook's sheet
    header_line  the line of the column names, counting from 1; 0 if there are none
    skip_lines   lines to leave out, in place of the totals and notes found otherwise
    separator    the character between cells
    decimal      the decimal mark, "." or ","
    encoding     the text encoding, such as "big5"
    text         columns to keep as typed
    missing      more cells that mean "no value", such as ["absent", "-999"]
    units        units to take off the ends of numbers, such as ["kg"]
    """
    _check_options(skips := _listed(skip_lines), header_line, separator, decimal)
    options = columns.Options(decimal, _listed(text), _listed(missing), _listed(units))
    skipped = set(map(int, skips))
    raw = read_bytes(Path(path).expanduser())
    content = None
    if raw.startswith(b"PK\x03\x04"):
        from scalelab.tables import workbook  # A CSV file need not wait for openpyxl.

        rows = workbook.read_rows(raw, sheet)
    else:
        separator, content = delimited.find_separator(delimited.decode(raw, encoding), separator)
        rows = delimited.read_rows(content, separator, HEAD)
    more = content is not None and len(rows) == HEAD

    rows = _without(rows, skipped)
    _require_rows(rows)
    if header_line is None:
        header_line = layout.find_header(rows)
    if header_line and header_line not in rows:
        raise TableError(
            Text(
                "header_line={line}: that line is empty, skipped or too far down. Lines count from 1.",
                "header_line={line}：这一行是空的、被跳过了，或者太靠后。行号从 1 数起。",
            ),
            line=header_line,
        )
    header = rows.get(header_line, [])
    width = len(header) or max(map(len, rows.values()))
    above = range(header_line + 1)

    body, marks = None, set[str]()
    if more and content and separator:
        if not (skipped or options.missing or options.text):
            body, marks = quick.read_body(content, separator, _without(rows, above), width, decimal)
        if body is None:
            check_size(cells=content.count("\n") * width)
            rows = _without(delimited.read_rows(content, separator), skipped)
    if body is None:
        _require_rows(rows := _without(rows, above))
        body = layout.to_body(rows, width)
    if skip_lines is None:
        body = layout.without_extras(body, header)
    body = layout.name_columns(body, header)
    _require_rows(body.index)
    require_columns(options.text, list(body))
    table = columns.convert(body, options, marks, commas=separator == ",")
    layout.mention_sum(table, body.index[-1])
    return table


def require_columns(names: Iterable[object], present: Collection[object]) -> None:
    for name in names:
        if name not in present:
            nearest = difflib.get_close_matches(str(name), list(map(str, present)), n=12, cutoff=0)
            raise TableError(
                Text(
                    "There is no column {name}. The nearest names are {names}.",
                    "没有名叫 {name} 的列。最接近的列名有：{names}。",
                ),
                name=quoted(name),
                names=", ".join(map(quoted, nearest)),
            )


def _listed(given: Iterable[object] | int | None) -> list[str]:
    """An option's items. One alone may come without its brackets."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(map(str, given))
    return [] if given is None else [str(given)]


def _without(rows: Rows, lines: Collection[int]) -> Rows:
    return {line: row for line, row in rows.items() if line not in lines}


def _check_options(
    skipped: list[str], header_line: object, separator: str | None, decimal: str | None
) -> None:
    if (
        not isinstance(header_line, int | None)
        or not all(map(str.isdecimal, skipped))
        or decimal not in (None, ".", ",")
        or (separator is not None and (len(separator) != 1 or separator in '"\r\n'))
    ):
        raise TableError(
            Text(
                'header_line and skip_lines take whole numbers, separator is one character such as ";" or "\\t", and decimal is "." or ",".',
                'header_line 和 skip_lines 要填整数；separator 要填一个字符，如 ";" 或 "\\t"；decimal 只能是 "." 或 ","。',
            )
        )


def _require_rows(rows: Collection[int]) -> None:
    if len(rows) == 0:
        raise TableError(
            Text(
                "The file has no rows of data. Was it saved after the table was filled in?",
                "文件里没有数据行。填好表格以后保存了吗？",
            )
        )
