"""Rows that are not data: repeats of the header, and the summaries and notes under a table."""

import re
from itertools import takewhile

import numpy as np
import pandas as pd

from scalelab.tables.cells import Cell, Rows, is_word, narrow, to_number
from scalelab.tables.layout import NOTE, count_filled, excerpt, number_columns
from scalelab.tables.messages import tell

_is_summary = re.compile(
    r"((class|overall|grand|sub)[ -]?)?(total[es]?|sum|average|avg|mean|median|(max|min)imum"
    r"|(high|low)est|(max|min)(?=\.| score| mark))\.?( scores?| marks?| value)? *(\(.*\))? *:?"
    r"|(summe|gesamt|mittelwert|durchschnitt|somme|moyenne|suma|promedio|totaal|gemiddelde|razem):?"
    r"|(总[和分]|.{0,6}([合总小共] *计|汇总|平均[值分数]?|均[值分]|最[高低大小][值分]|中位数|标准差|(及格|优秀)率))(\(.*\))? *:?"
).fullmatch
# A row with one of these may be data too: Max is a name, and "Mean Girls" a film.
_may_be_summary = re.compile(
    r"\b(total|average|mean|max|min|high|low|std|sd|deviation|count|rate)\b|最[高低大小]|平均|人数"
).search


def without_extras(body: pd.DataFrame, header: list[Cell]) -> pd.DataFrame:
    alike = body[body[0].to_numpy() == header[0]] if len(header) > 1 else body[:0]
    extras = {line: row for line, row in _rows(alike).items() if row == header}
    extras |= {n: row for n, row in _rows(body[:1]).items() if set("".join(map(str, row))) == {"-"}}
    for line, row in sorted((extras := extras | _footer(body)).items()):
        tell(
            f"Line {line} ({excerpt(row)}) is left out as a total, a note or part of a header. To keep every line, add skip_lines=[].",
            f"第 {line} 行（{excerpt(row)}）像是合计、备注或表头的一部分，没有读入。要保留所有行，请加上 skip_lines=[]。",
        )
    return body.drop(index=list(extras)) if extras else body


def _rows(part: pd.DataFrame) -> Rows:
    return {line: row for line, *row in part.astype(object).fillna("").itertuples()}


def _label(body: pd.DataFrame, row: list[Cell]) -> str:
    """The word that a row of numbers starts with, if it may be a summary's. A grade is shared."""
    at, label = next(((at, cell) for at, cell in enumerate(row) if cell != ""), (0, ""))
    word = narrow(str(label)).lower()
    fits = (_is_summary(word) or _may_be_summary(word)) and any(
        to_number(str(each)) for each in row
    )
    return word if fits and (body.iloc[:, at] == label).sum() == 1 else ""


def _footer(body: pd.DataFrame) -> Rows:
    rows = _rows(body.tail(30))
    numeric = number_columns(rows.values())

    def is_note(line: int) -> bool:
        """A note is a lone remark, where a sparse row is a lone name."""
        filled = [(at, str(cell)) for at, cell in enumerate(rows[line]) if cell != ""]
        if len(rows[line]) == 1 or len(filled) != 1 or not is_word(filled[0][1]):
            return False
        above = [each for each in rows if each < line and count_filled(rows[each]) > 1][-2:]
        # An empty line sets it apart, unless empty lines part the rows too.
        apart = above and above[-1] - above[0] < 2 and set(range(above[-1], line)) - set(rows)
        return bool(apart or filled[0][0] in numeric or NOTE.match(narrow(filled[0][1])))

    lines = [*takewhile(lambda n: is_note(n) or _label(body, rows[n]), list(rows)[:0:-1])][::-1]
    labels = [_label(body, rows[line]) for line in lines]
    for at, label in enumerate(labels):
        # The footer starts at a note or a sure summary. Max is a pupil, unless Min is under him.
        if not label or _is_summary(label) or set(labels[at : at + 2]) == {"max", "min"}:
            return {line: rows[line] for line in lines[at:]}
    return {}


def mention_summaries(table: pd.DataFrame, lines: pd.Index) -> None:
    """Rows at either end that may be summaries, such as AutoSum's total with no label."""
    numbers = [column.to_numpy() for _, column in table.select_dtypes("number").items()]
    sums = (each for each in numbers if len(each) > 5 and each[-1] > np.fmax.reduce(each[:-1]))
    summed = any(np.isclose(each[-1], np.nansum(each[:-1]), rtol=1e-4, atol=0) for each in sums)
    for at, row in (_rows(table[:1]) | _rows(table[-30:])).items():
        if (summed and at == len(table) - 1) or _label(table, row):
            tell(
                f"Line {lines[at]} ({excerpt(row)}) is read as data. If it is a total or another summary, add skip_lines=[{lines[at]}].",
                f"第 {lines[at]} 行（{excerpt(row)}）已作为数据读入。如果它是合计之类的汇总行，请加上 skip_lines=[{lines[at]}]。",
            )
