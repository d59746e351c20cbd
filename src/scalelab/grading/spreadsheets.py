"""grades.csv, answers.csv and gradebook.xlsx."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from scalelab.grading.names import plain
from scalelab.grading.records import STATUS_NAMES, Submission
from scalelab.text import Text

Row = Sequence[str | Text | int | None]

# What a spreadsheet would take for a formula, a number, a date or a truth value. A plain whole
# number of up to 11 digits is let through, since it is shown as it was written.
_NOT_READ_AS_TEXT = re.compile(
    r"\s*[=+\-@#＝＋－＠].*|true|false|(?![1-9]\d{0,10}$)(?=.*\d)"
    r"(?:[\d\s.,:/%()$¥￥e+\-年月日]|[ap]m|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}+)++",
    re.IGNORECASE,
)


def grades_csv(submissions: Sequence[Submission]) -> bytes:
    header = ("student", "file", "worksheet", "status", "score", "max_score")
    return _csv([header, *map(_file_row, submissions)])


def answers_csv(submissions: Sequence[Submission]) -> bytes:
    rows = [
        (each.file, exercise, STATUS_NAMES[verdict.status], verdict.mistake)
        for each in submissions
        for exercise, verdict in each.verdicts.items()
    ]
    return _csv([("file", "exercise", "verdict", "mistake"), *rows])


def _file_row(each: Submission) -> Row:
    sheet = each.worksheet.name if each.worksheet else None
    return each.student, each.file, sheet, each.status, each.score, each.max_score


def _values(row: Row) -> list[str | int | None]:
    return [plain(str(value)) if isinstance(value, str | Text) else value for value in row]


def _csv(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{v}" if isinstance(v, str) and _NOT_READ_AS_TEXT.fullmatch(v) else v for v in values]
        for values in map(_values, rows)
    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def gradebook(submissions: Sequence[Submission]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    _add_sheet(book, Text("Gradebook", "成绩册"), _students_by_worksheets(submissions))
    header = (
        *(_STUDENT, Text("File", "文件"), Text("Worksheet", "练习"), Text("Status", "状态")),
        *(Text("Score", "得分"), Text("Out of", "满分")),
    )
    _add_sheet(book, Text("Files", "文件"), [header, *map(_file_row, submissions)])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


_STUDENT = Text("Student", "学生")


def _students_by_worksheets(submissions: Sequence[Submission]) -> list[Row]:
    """A second file for one worksheet gets a second row: it may be a namesake's."""
    sheets = dict(
        sorted({s.worksheet.name: s.worksheet for s in submissions if s.worksheet}.items())
    )
    by_student = defaultdict(list)
    for each in submissions:
        by_student[each.student].append(each)
    heading = Text("{title}\n(out of {n})", "{title}\n（满分 {n}）")
    titles = [heading.format(title=s.title, n=len(s.exercises)) for s in sheets.values()]
    rows: list[Row] = [(_STUDENT, *titles, Text("Note", "备注"))]
    for student, files in sorted(by_student.items()):
        scores = [
            [each.score for each in files if each.worksheet is sheet and each.verdicts]
            for sheet in sheets.values()
        ]
        lines = list(zip_longest(*scores)) or [(None,) * len(sheets)]
        notes = []
        if len(lines) > 1:
            notes.append(Text("Several files for one worksheet.", "同一份练习交了多个文件。"))
        if failed := sum(not each.verdicts for each in files):
            notes.append(Text("Files not graded: {n}.", "有 {n} 个文件未评分。").format(n=failed))
        note = sum(notes[1:], notes[0]) if notes else None
        rows += [(student, *line, note) for line in lines]
    return rows


def _add_sheet(book: Workbook, title: Text, rows: list[Row]) -> None:
    sheet = book.create_sheet(str(title))
    sheet.append([str(heading) for heading in rows[0]])
    for row in rows[1:]:
        sheet.append(_values(row))
    for number, column in enumerate(sheet.columns, 1):
        heading, *cells = column
        has_numbers = any(isinstance(cell.value, int) for cell in cells)
        align = "center" if has_numbers else "left"
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="DDEBF7")
        heading.alignment = Alignment(horizontal=align, vertical="center", wrap_text=True)
        for cell in cells:
            cell.alignment = Alignment(horizontal=align)
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # Never a formula or a number.
        widest = max(_width(str(cell.value or "")) for cell in column)
        width = min(widest, 18 if has_numbers else 60) + 3
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.row_dimensions[1].height = 48
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)
