"""grades.csv, answers.csv and missing.csv."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import cache

from scalelab.catalogue import Worksheet
from scalelab.grading.names import plain
from scalelab.grading.records import STATUS_NAMES, Part, out_of
from scalelab.grading.term import PARTS, Line, Term
from scalelab.text import Text

Value = str | Text | float | None

# What a spreadsheet would take for a formula, a number, a date or a truth value. A plain whole
# number of up to 11 digits is let through, since it is shown as it was written.
_NOT_READ_AS_TEXT = re.compile(
    r"\s*[=+\-@#＝＋－＠].*|true|false|(?![1-9]\d{0,10}$)(?=.*\d)"
    r"(?:[\d\s.,:/%()$¥￥e+\-年月日]|[ap]m|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}+)++",
    re.IGNORECASE,
)


def grades_csv(term: Term) -> bytes:
    header = (
        "student file worksheet status score max_score student_id class"
        " core max_core extension max_extension counts hand_in written comment"
    )
    rows = []
    for line in term.lines:
        each, student = line.hand_in, line.shown_student
        total, parts = _scores(term.points_of(line), line.sheet)
        rows.append([
            *(student.name, each.file, line.sheet_name, status(line), *total),
            *(student.id, student.group, *parts, int(bool(term.mark_of(line))), each.number),
            term.written_marks.get((student, line.sheet_name)) if term.mark_of(line) else None,
            term.typed("comment", each),
        ])  # fmt: skip
    for (student, name), mark in term.marks.items():
        if not mark.line:
            total, parts = _scores(mark.points, term.sheets.get(name))
            rows.append([
                *(student.name, None, name, Text("marked by the teacher", "老师录入"), *total),
                *(student.id, student.group, *parts, 1, None, None, None),
            ])  # fmt: skip
    return _csv(header, rows)


def _scores(points: dict[Part, float], sheet: Worksheet | None) -> tuple[list[Value], list[Value]]:
    """The score and what it is out of, in all and then for each part."""
    most = out_of(sheet) if sheet else {}
    total: list[Value] = [sum(each.values()) if each else None for each in (points, most)]
    return total, [each.get(part) for part in PARTS for each in (points, most)]


def status(line: Line) -> Text:
    if line.is_withdrawn:
        return Text("withdrawn", "已撤回")
    return line.outcome.reason or Text("graded", "已评分")


def answers_csv(term: Term) -> bytes:
    rows = (
        (
            *(line.hand_in.file, each.exercise, STATUS_NAMES[each.status], each.mistake),
            line.hand_in.number,
        )
        for line in term.lines
        for each in line.outcome.answers
    )
    return _csv("file exercise verdict mistake hand_in", rows)


def missing_csv(term: Term) -> bytes:
    rows = ((student.id, student.name, name) for student, name in term.missing)
    return _csv("student_id student worksheet", rows)


def _csv(header: str, rows: Iterable[Sequence[Value]]) -> bytes:
    names, text = header.split(), io.StringIO()
    ids = [name == "student_id" for name in names]

    @cache
    def cell(value: Value, is_id: bool) -> Value:
        if not isinstance(value, str | Text):
            return value
        written = plain(str(value))
        # An id stays as it is, so that other programs can match it against the school's list.
        is_safe = (is_id and written.isalnum()) or not _NOT_READ_AS_TEXT.fullmatch(written)
        return written if is_safe else f"'{written}"

    csv.writer(text).writerows([names, *(map(cell, row, ids, strict=True) for row in rows)])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def unguarded(text: str) -> str:
    """A cell of these files, as it was before it was written."""
    return text[1:] if text.startswith("'") and _NOT_READ_AS_TEXT.fullmatch(text[1:]) else text
