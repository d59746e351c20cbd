"""Where the table lies among a file's rows: its header, its body, and what is under it."""

import re
from collections import Counter
from itertools import islice
from statistics import median_high
from typing import Any

import numpy as np
import pandas as pd

from scalelab.tables.cells import Cell, Rows, is_word, narrow, to_number
from scalelab.tables.messages import TableError, check_size, quoted, tell
from scalelab.text import Text

_TOTAL = re.compile(
    r"((grand |sub-?)?total[es]?|sum|average|mean|median|(max|min)imum"
    r"|summe|gesamt|mittelwert|durchschnitt|somme|moyenne|suma|promedio|totaal|gemiddelde|razem"
    r"|[合总小共] *计|总[和分]|汇总|平均[值分数]?|均值|最[高低大小][值分]|中位数|标准差|及格率) *:?",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"[*※]|# |```|(notes?|source|备?注|说明|(数据|资料)?来源|制表人?|单位) *:", re.IGNORECASE
)


def find_header(rows: Rows) -> int:
    """The line of the column names, under any title."""
    head = dict(islice(rows.items(), 100))
    filled = {line: _count_filled(row) for line, row in head.items()}
    width = median_high([count for count in filled.values() if count > 1] or [1])
    # The corner above a column of row labels is often blank.
    wide = [n for n in head if 2 * (filled[n] + (head[n][0] == "" and width == 2)) > width]
    wide = [line for line in wide if not _is_remark(head[line])] or wide
    numeric = _number_columns([head[line] for line in wide[1:40]])

    def over_numbers(line: int) -> list[Cell]:
        return [cell for at, cell in enumerate(head[line]) if at in numeric and cell != ""]

    header = wide[0]
    for line in wide[1:20]:
        if (cells := over_numbers(line)) and all(map(is_word, cells)):
            above = [each for each in wide if header <= each < line]
            fuller = all(filled[each] < filled[line] for each in above)
            labelled = all(str(head[each][0]).endswith((":", "：")) for each in above)
            if fuller or labelled or (len(above) == 1 and line - 1 not in head):
                header = line
    names = [cell for cell in head[header] if cell != ""]
    if any(map(to_number, names)) and not any(map(is_word, over_numbers(header))):
        raise TableError(
            Text(
                "Line {line} ({row}) could be column names or data. If it holds the names, add header_line={line}. If the table has no names, add header_line=0.",
                "第 {line} 行（{row}）既可能是列名，也可能是数据。如果是列名，请加上 header_line={line}；如果表格没有列名，请加上 header_line=0。",
            ),
            line=header,
            row=_excerpt(head[header]),
        )
    if above := [line for line in head if line < header]:
        tell(
            Text(
                "The column names are on line {line}; left out above them: {title}. If that is wrong, set header_line.",
                "列名在第 {line} 行，它上方的内容没有读入：{title}。如果不对，请用 header_line 指定列名所在的行。",
            ),
            line=header,
            title=", ".join(_excerpt(head[line]) for line in above),
        )
    return header


def _count_filled(row: list[Cell]) -> int:
    return len(row) - row.count("")


def _is_remark(row: list[Cell]) -> bool:
    return len(row) == 1 and bool(_NOTE.match(narrow(str(row[0]))))


def _number_columns(rows: list[list[Cell]]) -> set[int]:
    lead: Counter[int] = Counter()
    for row in rows:
        for at, cell in enumerate(row[:50]):
            if to_number(cell):
                lead[at] += 1
            elif is_word(cell):
                lead[at] -= 1
    return {at for at, count in lead.items() if count >= 0}


def _excerpt(row: list[Any]) -> str:
    return quoted(" ".join(str(cell) for cell in row if cell != "" and not pd.isna(cell)))


def to_body(rows: Rows, width: int) -> pd.DataFrame:
    """The rows as a frame of cells, indexed by line."""
    check_size(cells=len(rows) * width)
    for line, row in rows.items():
        if len(row) > width and _count_filled(row[width:]):
            raise TableError(
                Text(
                    'Line {line} ({row}) has {cells} cells under {width} column names. Put quotes round a cell that holds the separator, or leave the line out with skip_lines=[{line}]. If the whole table is misread, set separator (as in separator=";") or header_line.',
                    '第 {line} 行（{row}）有 {cells} 个单元格，列名却只有 {width} 个。含有分隔符的单元格要加上英文引号；也可以用 skip_lines=[{line}] 跳过这一行。如果整张表都读错了，请指定 separator（如 separator=";"）或 header_line。',
                ),
                line=line,
                row=_excerpt(row),
                cells=len(row),
                width=width,
            )
    if short := [line for line, row in rows.items() if len(row) < width and not _is_remark(row)]:
        tell(
            Text(
                "Rows that end early: {n}, the first on line {line}. Their last cells are read as missing.",
                "有 {n} 行的单元格不够数（最早在第 {line} 行），末尾缺的格按缺失值处理。",
            ),
            n=len(short),
            line=short[0],
        )
    if width == 1 and (gaps := max(rows) - min(rows) + 1 - len(rows)):
        tell(
            Text(
                "Empty lines left out: {n}. In a table of one column they may have been missing values.",
                "跳过了 {n} 个空行。这张表只有一列，它们也可能是缺失值。",
            ),
            n=gaps,
        )
    even = [row[:width] + [""] * (width - len(row)) for row in rows.values()]
    return pd.DataFrame(even, index=list(rows), columns=range(width), dtype=object)


def without_extras(body: pd.DataFrame, header: list[Cell]) -> pd.DataFrame:
    """Without repeats of the header, and the totals and notes under the table."""
    extras = []
    if len(header) > 1 and body[0].dtype == object:
        alike = body[body[0].to_numpy() == header[0]]
        extras = [line for line, *row in alike.itertuples() if row == header]
    # Under the names there may be a rule, or a row of units with none in it.
    extras += [
        line for line, *row in body.head(1).itertuples() if set("".join(map(str, row))) == {"-"}
    ]
    tail = {line: row for line, *row in body.tail(30).astype(object).fillna("").itertuples()}
    numeric = _number_columns(list(tail.values()))
    lines = list(tail)
    for at in range(len(lines) - 1, 0, -1):
        row = tail[lines[at]]
        first, label = next(((i, cell) for i, cell in enumerate(row) if cell != ""), (0, ""))
        words = narrow(str(label))
        # A note is a lone remark, where a sparse row is a lone name.
        lone = len(row) > 1 and _count_filled(row) == 1 and is_word(label)
        apart = _starts_after_gap(lines[: at + 1], tail)
        total = _TOTAL.fullmatch(words) and any(map(to_number, row))
        if not total and not (lone and (apart or first in numeric or _NOTE.match(words))):
            break
        # "Average" is also a grade, which other rows then have too.
        if total and (body[first] == label).sum() > 1:
            break
        extras.append(lines[at])
    for line in sorted(set(extras)):
        tell(
            Text(
                "Line {line} ({row}) is left out as a total, a note or part of a header. To keep every line, add skip_lines=[].",
                "第 {line} 行（{row}）像是合计、备注或表头的一部分，没有读入。要保留所有行，请加上 skip_lines=[]。",
            ),
            line=line,
            row=_excerpt(list(body.loc[line])),
        )
    return body.drop(index=extras) if extras else body


def mention_sum(table: pd.DataFrame, line: int) -> None:
    """AutoSum leaves a total with no label. It might be data, so it is kept."""
    for name, column in table.select_dtypes("number").items():
        above, last = column.to_numpy()[:-1], column.iloc[-1]
        if (
            len(above) >= 5
            and last > np.fmax.reduce(above)
            and np.isclose(last, np.nansum(above), rtol=1e-4, atol=0)
        ):
            text = Text(
                "Line {line} is read as data, but its {name} is the sum of the rows above. If it is a total, add skip_lines=[{line}].",
                "第 {line} 行已作为数据读入，但它的 {name} 正好是上面各行之和。如果这是合计行，请加上 skip_lines=[{line}]。",
            )
            return tell(text, line=line, name=quoted(name))


def _starts_after_gap(lines: list[int], rows: Rows) -> bool:
    """Whether an empty line parts the last of these lines from the full rows above it."""
    full = [line for line in lines if _count_filled(rows[line]) > 1]
    if len(full) > 1 and full[-1] - full[-2] > 1:
        return False  # Here empty lines part the rows too.
    return bool(full) and lines[-1] - full[-1] > len(lines) - 1 - lines.index(full[-1])


def name_columns(body: pd.DataFrame, header: list[Cell]) -> pd.DataFrame:
    """With a name of its own for each column, and without columns that hold nothing at all."""
    typed = [" ".join(str(cell).split()) for cell in header] or [""] * body.shape[1]
    names: dict[str, int] = {}
    taken, repeats = set(typed), Counter[str]()
    for at, name in enumerate(typed):
        if not name and (body[at].isna() | (body[at] == "")).all():
            continue
        unique = stem = name or f"column_{at + 1}"
        while unique in names or (unique != name and unique in taken):
            repeats[stem] += 1
            unique = f"{stem}.{repeats[stem]}"
        if name and unique != name:
            tell(
                Text(
                    "Another column is also called {name}, and is now {unique}.",
                    "有一列也叫 {name}，已改名为 {unique}。",
                ),
                name=quoted(name),
                unique=quoted(unique),
            )
        names[unique] = at
    return body[list(names.values())].set_axis(list(names), axis="columns")
