"""Where the table lies among a sheet's rows: its header, and the body under it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from statistics import median_high

import pandas as pd

from scalelab.tables.cells import Cell, Rows, is_missing, is_word, narrow, to_number
from scalelab.tables.messages import quoted, refusal, tell

NOTE = re.compile(r"(?i)[*※]|# |```|(notes?|source|备?注|说明|(数据|资料)?来源|制表人?|单位) *:")
_is_absence = re.compile(r"(?i)[缺免缓弃补]考|[请病事]假|未[交考测]|absent|abs|sick").fullmatch


def refuse_spaced_columns(rows: Rows) -> None:
    """Alone on its line, 170 120 may be one number or two."""
    lines = [str(row[0]).split(" ") for row in rows.values() if len(row) == 1]
    spaced = [words for words in lines if len(words) > 1 and any(map(to_number, words))]
    if 2 * len(spaced) >= len(rows) > 0 and all(
        len(words) > 1 for words in lines[-len(spaced) - 1 :]
    ):
        raise refusal(
            f'Lines such as {excerpt(spaced[-1])} have only spaces between their parts. If those are columns, add separator=" ". If each line is one value, add separator=";".',
            f'{excerpt(spaced[-1])} 这样的行里只有空格作间隔。如果空格分开的是不同的列，请加上 separator=" "；如果每行只是一个值，请加上 separator=";"。',
        )


def find_header(rows: Rows, given: int | None) -> tuple[int, list[Cell]]:
    """The line of the column names, under any title, and the names."""
    _require_rows(rows)
    line = _guess_header(dict(islice(rows.items(), 100))) if given is None else given
    if line and line not in rows:
        raise refusal(
            f"header_line={line}: that line is empty, skipped or too far down. Lines count from 1.",
            f"header_line={line}：这一行是空的、被跳过了，或者太靠后。行号从 1 数起。",
        )
    return line, rows.get(line, [])


def _guess_header(head: Rows) -> int:
    filled = {line: count_filled(row) for line, row in head.items()}
    width = median_high([count for count in filled.values() if count > 1] or [1])
    # The corner above a column of row labels is often blank.
    wide = [n for n in head if 2 * (filled[n] + (head[n][0] == "" and width == 2)) > width]
    wide = [line for line in wide if not _is_remark(head[line])] or wide
    numeric = number_columns(head[line] for line in wide[1:40])

    def names(line: int) -> list[bool]:
        """For each cell that it has over a column of numbers, whether that could be a name."""
        cells = (cell for at, cell in enumerate(head[line]) if at in numeric and cell != "")
        return [is_word(cell) and not _is_absence(str(cell)) for cell in cells]

    header = wide[0]
    for line in wide[1:20]:
        if (found := names(line)) and all(found):
            above = [each for each in wide if header <= each < line]
            # A row that names every number column, and has no gap between its names, is whole.
            shape = "".join(" x"[cell != ""] for cell in head[header]).strip()
            whole = " " not in shape and sum(names(header)) == len(numeric)
            fuller = not whole and all(filled[each] < filled[line] for each in above)
            labelled = all(str(head[each][0]).endswith((":", "：")) for each in above)
            if fuller or labelled or (len(above) == 1 and line - 1 not in head):
                header = line
    if (names(header) or any(map(to_number, head[header]))) and not any(names(header)):
        raise refusal(
            f"Line {header} ({excerpt(head[header])}) could be column names or data. If it holds the names, add header_line={header}. If the table has no names, add header_line=0.",
            f"第 {header} 行（{excerpt(head[header])}）既可能是列名，也可能是数据。如果是列名，请加上 header_line={header}；如果表格没有列名，请加上 header_line=0。",
        )
    if titles := [excerpt(head[line]) for line in head if line < header]:
        tell(
            f"The column names are on line {header}; left out above them: {', '.join(titles)}. If that is wrong, set header_line.",
            f"列名在第 {header} 行，它上方的内容没有读入：{', '.join(titles)}。如果不对，请用 header_line 指定列名所在的行。",
        )
    return header


def count_filled(row: list[Cell]) -> int:
    return len(row) - row.count("")


def _is_remark(row: list[Cell]) -> bool:
    return len(row) == 1 and bool(NOTE.match(narrow(str(row[0]))))


def number_columns(rows: Iterable[list[Cell]]) -> set[int]:
    lead: Counter[int] = Counter()
    for row in rows:
        for at, cell in enumerate(row[:50]):
            if not is_missing(cell):
                lead[at] += 1 if to_number(cell) else -1
    return {at for at, count in lead.items() if count >= 0}


def excerpt(row: Iterable[Cell]) -> str:
    return quoted(" ".join(str(cell) for cell in row if cell != ""))


def _require_rows(lines: Collection[int]) -> None:
    if len(lines) == 0:
        raise refusal(
            "The file has no rows of data. Was it saved after the table was filled in?",
            "文件里没有数据行。填好表格以后保存了吗？",
        )


def to_body(rows: Rows, width: int) -> pd.DataFrame:
    """The rows as a frame of cells, indexed by line."""
    _require_rows(rows)
    for line, row in rows.items():
        if count_filled(row[width:]):
            raise refusal(
                f'Line {line} ({excerpt(row)}) has {len(row)} cells under {width} column names. Put quotes round a cell that holds the separator, or leave the line out with skip_lines=[{line}]. If the whole table is misread, set separator (as in separator=";") or header_line.',
                f'第 {line} 行（{excerpt(row)}）有 {len(row)} 个单元格，列名却只有 {width} 个。含有分隔符的单元格要加上英文引号；也可以用 skip_lines=[{line}] 跳过这一行。如果整张表都读错了，请指定 separator（如 separator=";"）或 header_line。',
            )
    if short := [line for line, row in rows.items() if len(row) < width and not _is_remark(row)]:
        tell(
            f"Rows that end early: {len(short)}, the first on line {short[0]}. Their last cells are read as missing.",
            f"有 {len(short)} 行的单元格不够数（最早在第 {short[0]} 行），末尾缺的格按缺失值处理。",
        )
    if width == 1 and (gaps := max(rows) - min(rows) + 1 - len(rows)):
        tell(
            f"Empty lines left out: {gaps}. In a table of one column they may have been missing values.",
            f"跳过了 {gaps} 个空行。这张表只有一列，它们也可能是缺失值。",
        )
    even = [row[:width] + [""] * (width - len(row)) for row in rows.values()]
    return pd.DataFrame(even, index=list(rows), columns=range(width), dtype=object)


def name_columns(body: pd.DataFrame, header: list[Cell]) -> pd.DataFrame:
    """With a name of its own for each column, and without columns that hold nothing at all."""
    _require_rows(body.index)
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
                f"Another column is also called {quoted(name)}, and is now {quoted(unique)}.",
                f"有一列也叫 {quoted(name)}，已改名为 {quoted(unique)}。",
            )
        names[unique] = at
    return body[list(names.values())].set_axis(list(names), axis="columns")
