"""Writing gradebook.xlsx, and reading back what the teacher typed in it.

Each workbook names its edition, whose cells the book keeps. What differs from those was typed,
even if the workbook stayed open through several runs and its marks are out of date.
"""

import hashlib
import io
import json
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import xlsxwriter

from scalelab.grading import gradebook, store
from scalelab.grading.gradebook import Column, Row, Table
from scalelab.grading.names import plain
from scalelab.grading.records import Entry, Refusal
from scalelab.grading.spreadsheets import Value
from scalelab.grading.term import Term
from scalelab.text import Text

_HIDDEN = "scalelab"
_LONGEST_CELL = 32_000
_MEANWHILE = Text(
    "“{now}” was entered there after this workbook was written, and stays",
    "这份成绩册生成之后，这一栏已经填了“{now}”，仍以它为准",
)
_HELP_TITLE = Text("Help", "说明")
_HELP = (
    Text("Type in the yellow columns and save. Then reload the teacher's desk, or run scalelab grade again.", "请在黄色的列里填写，保存后刷新教师工作台，或再运行一次 scalelab grade。"),
    Text("Gradebook: type over a mark, or into an empty cell. Your marks are bold. Clear one to take it back.", "成绩册：直接改分数，或填在空格里。你填的分数显示为粗体，清空即可恢复。"),
    Text("Files: say whose a file is (an id or a name), withdraw it, or leave a comment for the student.", "文件：指明文件是谁的（学号或姓名）、撤回文件，或给学生写评语。"),
    Text("Written answers: type a mark and a comment. The whole answers are in the folder written.", "文字题：填写分数和评语。完整的回答在 written 文件夹里。"),
    Text("You may sort and filter. Anything else that you change stays only in a copy, in the folder earlier.", "可以排序和筛选。其他改动不会读入，只保留在 earlier 文件夹的副本里。"),
)  # fmt: skip


class Edition:
    def __init__(self, term: Term) -> None:
        self.term, self.tables = term, gradebook.tables(term)
        self.values = [[list(map(_cell, row.values)) for row in t.rows] for t in self.tables]
        remembered = map(partial(_remembered, term), self.tables, self.values, strict=True)
        self.cells = json.dumps(dict(remembered))
        typed = repr(term.entries)
        self.name = "e" + hashlib.sha256((self.cells + typed).encode()).hexdigest()[:32]

    def __bytes__(self) -> bytes:
        content = io.BytesIO()
        with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
            for table, values in zip(self.tables, self.values, strict=True):
                self._add(book, table, values)
            book.add_worksheet(str(_HELP_TITLE)).write_column(0, 0, list(map(str, _HELP)))
            hidden = book.add_worksheet(_HIDDEN)
            for at, text in enumerate([self.name, *(each.label for each in self.term.students)]):
                hidden.write_string(at, 0, text)
            hidden.hide()
        return content.getvalue()

    def _add(self, book: Any, table: Table, values: list[list[str | float]]) -> None:
        sheet, last = book.add_worksheet(str(table.title)), len(values)
        for at, column in enumerate(table.columns):
            # As text, so that an id keeps its zeros and a comment is no formula.
            style = {"valign": "vcenter", "text_wrap": True}
            style |= {"align": "center"} if column.is_number else {"num_format": "@"}
            typable = {"bg_color": "#FFFBE6", "border": 1, "border_color": "#DDDDDD"}
            looks = style | (typable if column.kind else {})
            usual, bold = book.add_format(looks), book.add_format(looks | {"bold": True})
            fill = "#FFE699" if column.kind else "#DDEBF7"
            top = book.add_format(style | {"bold": True, "bg_color": fill})
            sheet.set_column(at, at, column.width)
            sheet.write_string(0, at, str(column.heading), top)
            for line, (row, cells) in enumerate(zip(table.rows, values, strict=True), 1):
                look = bold if column.is_number and self._is_typed(row, column) else usual
                if not isinstance(value := cells[at], str):
                    sheet.write_number(line, at, value, look)
                elif value:
                    sheet.write_string(line, at, value, look)
                elif column.kind:
                    sheet.write_blank(line, at, None, look)
            if last and (rule := self._rule(column)):
                sheet.data_validation(1, at, last, at, rule)
        # LibreOffice does not fit a row to its text on opening.
        header: list[str | float] = [str(each.heading) for each in table.columns]
        for line, cells in enumerate([header, *values]):
            lines = max(map(_lines, cells, table.columns, strict=True))
            sheet.set_row(line, 3 + 16 * min(lines, 8))
        sheet.freeze_panes(1, table.frozen)
        sheet.autofilter(0, 0, last, len(table.columns) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        sheet.set_landscape()
        sheet.repeat_rows(0)
        sheet.fit_to_pages(1 + len(table.columns) // 16, 0)

    def _is_typed(self, row: Row, column: Column) -> bool:
        return bool((entry := row.entry(column)) and self.term.entries.get(entry))

    def _rule(self, column: Column) -> dict[str, object] | None:
        """What the spreadsheet itself offers or refuses."""
        if column.kind == "owner":
            students = f"={_HIDDEN}!$A$2:$A${len(self.term.students) + 2}"
            return {"validate": "list", "source": students, "show_error": False}
        if column.kind == "withdrawn":
            return {"validate": "list", "source": [str(Text("yes", "是"))], "show_error": False}
        if column.kind and column.is_number:
            return {"validate": "decimal", "criteria": ">=", "value": 0}
        return None


def _lines(value: str | float, column: Column) -> int:
    """A Chinese character is twice as wide as a letter, and twice as long in this encoding."""
    parts = str(value).encode("gb18030").split(b"\n")
    return sum(1 + len(part) // (column.width + 1) for part in parts)


def _cell(value: Value) -> str | float:
    if isinstance(value, int | float):
        return round(value, 6)
    return plain(str(value or "")).strip()[:_LONGEST_CELL]


def _remembered(term: Term, table: Table, values: list[list[str | float]]) -> tuple[str, object]:
    columns = [(_text(each.heading), each.kind, each.topic) for each in table.columns]
    rows = [(row.subject, row.topic, cells) for row, cells in zip(table.rows, values, strict=True)]
    kinds = {each.kind for each in table.columns}
    typed = {json.dumps(entry): text for entry, text in term.entries.items() if entry.kind in kinds}
    return str(table.title), {"keys": table.keys, "columns": columns, "rows": rows, "typed": typed}


def _text(value: object) -> str:
    """The same for a cell as written and as a spreadsheet saves it again."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else " ".join(plain(str(value)).split())


def take_in(record: store.Record, content: bytes) -> list[Text]:
    """Store what was typed. Returns a note on each change that could not be taken in."""
    sheets = _read(content)
    name = next((_text(row[0]) for row in sheets.pop(_HIDDEN, ()) if row), "")
    if not (edition := store.edition(record, name)):
        return [
            Text(
                "it is damaged, or not a workbook that this book wrote",
                "它已损坏，或者不是这本成绩册生成的",
            )
        ]
    term = store.term(record)
    notes: list[Text] = []
    for title, table in edition.items():
        # One that was renamed is known by its headings.
        others = (t for t in sheets if t not in edition and _header(table, sheets[t])[1])
        found = next(others, title) if title not in sheets else title
        if _header(table, sheets.get(found, []))[1]:
            notes += _take_in_sheet(record, term, found, table, sheets.pop(found))
    for title, rows in sheets.items():
        if title not in (_HELP_TITLE.en, _HELP_TITLE.zh) and any(map(any, rows)):
            notes.append(Text("the sheet “{title}”", "工作表“{title}”").format(title=title))
    # From now on it differs only by what is typed after this.
    store.save_edition(record, name, json.dumps(edition))
    return notes


def _read(content: bytes) -> dict[str, list[Sequence[object]]]:
    import openpyxl  # Slow to load, and needed only once the teacher has saved the workbook.

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()
            return {sheet.title: list(sheet.values) for sheet in book.worksheets}
    except Exception:  # A damaged workbook can raise nearly anything.
        return {}


def _header(table: Any, rows: list[Sequence[object]]) -> tuple[int, list[str]]:
    """The header's place and its headings, or no headings if the key columns are not there."""
    keys = {heading for heading, *_ in table["columns"][: table["keys"]]}
    headings = ((at, list(map(_text, row))) for at, row in enumerate(rows[:10]))
    return next(((at, row) for at, row in headings if keys <= set(row)), (0, []))


def _take_in_sheet(
    record: store.Record, term: Term, title: str, table: Any, rows: list[Sequence[object]]
) -> Iterator[Text]:
    top, headings = _header(table, rows)
    places = {heading: at for at, (heading, *_) in enumerate(table["columns"])}
    # A column that the teacher copied is theirs: only the first of a name is read.
    columns = [places.pop(heading, None) for heading in headings]
    keys = [columns.index(at) for at in range(table["keys"])]
    written = {tuple(map(_text, row[2][: table["keys"]])): row for row in table["rows"]}
    for line, row in enumerate(rows[top + 1 :], top + 2):
        cells = [*map(_text, row), *[""] * (len(columns) - len(row))]
        subject, topic, before = written.pop(tuple(cells[at] for at in keys), (None, None, None))
        for across, text in enumerate(cells):
            at = columns[across] if before and across < len(columns) else None
            if text == ("" if at is None else _text(before[at])):
                continue
            _, kind, about = ("", None, "") if at is None else table["columns"][at]
            try:
                if not kind:
                    raise Refusal(Text("not a cell to type in", "这一格不能填写"))
                entry = Entry(kind, subject, about or topic)
                value, now = term.accept(entry, text), term.entries.get(entry, "")
                known = table.setdefault("typed", {})
                if now not in ("", value, known.get(json.dumps(entry))):
                    raise Refusal(_MEANWHILE, now=now)
                store.save_entry(record, entry, value)
                before[at], known[json.dumps(entry)] = text, value
            except Refusal as refusal:
                place = xlsxwriter.utility.xl_rowcol_to_cell(line - 1, across)
                note = Text("{title} {place}, “{text}”: {why}", "{title} {place}“{text}”：{why}")
                yield note.format(title=title, place=place, text=text[:60], why=refusal.reason)
