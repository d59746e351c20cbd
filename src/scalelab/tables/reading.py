"""`tables.read`: from a file to a sheet, to a body under a header, to typed columns."""

import difflib
from collections.abc import Collection, Iterable
from itertools import chain

import pandas as pd

from scalelab.tables import columns, extras, layout, quick
from scalelab.tables.cells import proven_mark, to_number
from scalelab.tables.messages import check_size, quoted, refusal, tell
from scalelab.tables.sheets import Place, Sheet, open_sheets


def read(
    path: Place,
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
    skipped = set(_listed(skip_lines))
    if (
        not isinstance(header_line, int | None)
        or not all(map(str.isdecimal, skipped))
        or decimal not in (None, ".", ",")
        or (separator is not None and (len(separator) != 1 or separator in '"\r\n'))
    ):
        raise refusal(
            'header_line and skip_lines take whole numbers, separator is one character such as ";" or "\\t", and decimal is "." or ",".',
            'header_line 和 skip_lines 要填整数；separator 要填一个字符，如 ";" 或 "\\t"；decimal 只能是 "." 或 ","。',
        )
    options = columns.Options(decimal, _listed(text), _listed(missing), _listed(units))

    source = _choose(open_sheets(path, sheet, separator, encoding), sheet)
    if not encoding and not source.encoding.lower().startswith("utf-8"):
        tell(
            f'The file is not UTF-8, and was read as {source.encoding}. If its words look wrong, name its encoding, as in encoding="gbk".',
            f'文件不是 UTF-8 编码，已按 {source.encoding} 读入。如果出现乱码，请指明编码，例如 encoding="gbk"。',
        )

    head = {line: row for line, row in source.head.items() if str(line) not in skipped}
    if source.text and not separator:
        layout.refuse_spaced_columns(head)
    header_line, header = layout.find_header(head, header_line)
    width = len(header) or max(map(len, head.values()))

    top = {line: row for line, row in head.items() if line > header_line}
    mark = proven_mark(chain(*top.values()))
    body = None
    if source.text and len(top) > 100 and not (skipped or options.missing or options.text):
        body = quick.read_body(source, top, width, decimal or mark)
    if body is None:
        check_size(cells=source.text.count("\n") * width)
        rows = chain(top.items(), source.rest)
        body = layout.to_body({line: row for line, row in rows if str(line) not in skipped}, width)

    if skip_lines is None:
        body = extras.without_extras(body, header)
    body = layout.name_columns(body, header)
    require_columns(options.text, list(body))
    table = columns.convert(body, options, mark, commas=source.separator == ",")
    if skip_lines is None:
        extras.mention_summaries(table, body.index)
    return table


def _choose(sheets: dict[str, Sheet], name: str | None) -> Sheet:
    used = [title for title in sheets if sheets[title].head] or list(sheets)[:1]
    if name in sheets or used == [""] or (name is None and len(used) == 1):
        return sheets[used[0]]
    numeric = [each for each in used if any(map(to_number, chain(*sheets[each].head.values())))]
    if name is None and len(numeric) == 1:
        tell(
            f"Read the sheet {quoted(numeric[0])}, the only one with numbers. Choose another with sheet=.",
            f"读取的是工作表 {quoted(numeric[0])}，只有它里面有数字。要读别的工作表，请用 sheet= 指定。",
        )
        return sheets[numeric[0]]
    names, first = ", ".join(map(quoted, used)), quoted((numeric or used or [""])[0])
    raise refusal(
        f"The workbook has the sheets {names}. Choose one, as in sheet={first}.",
        f"工作簿里有这些工作表：{names}。请选一张，例如 sheet={first}。",
    )


def require_columns(names: Iterable[object], present: Collection[object]) -> None:
    for name in names:
        if name not in present:
            nearest = difflib.get_close_matches(str(name), list(map(str, present)), n=12, cutoff=0)
            raise refusal(
                f"There is no column {quoted(name)}. The nearest names are {', '.join(map(quoted, nearest))}.",
                f"没有名叫 {quoted(name)} 的列。最接近的列名有：{', '.join(map(quoted, nearest))}。",
            )


def _listed(given: Iterable[object] | int | None) -> list[str]:
    """An option's items. One alone may come without its brackets."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(map(str, given))
    return [] if given is None else [str(given)]
