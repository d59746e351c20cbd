"""What the workbook shows, and which of its cells the teacher can type in."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from scalelab.grading import spreadsheets
from scalelab.grading.records import Entry, Kind, Student, out_of
from scalelab.grading.spreadsheets import Value
from scalelab.grading.term import PARTS, Line, Term, number
from scalelab.text import Text


class Column(NamedTuple):
    heading: Text
    width: int
    kind: Kind | None = None
    """What typing here means. With none, the column is only to be read."""
    topic: str = ""
    is_number: bool = False


class Row(NamedTuple):
    values: list[Value]
    subject: str = ""
    topic: str = ""

    def entry(self, column: Column) -> Entry | None:
        return column.kind and Entry(column.kind, self.subject, column.topic or self.topic)


@dataclass(frozen=True)
class Table:
    title: Text
    columns: list[Column]
    rows: list[Row]
    keys: int
    """How many of the first columns tell a row from every other, however they are sorted."""
    frozen: int


_WHO = [
    Column(Text("Student ID", "学号"), 13),
    Column(Text("Student", "学生"), 14),
    Column(Text("Class", "班级"), 12),
]
_NUMBER = Column(Text("Hand-in", "编号"), 10, is_number=True)
_WORKSHEET, _NOTE = Column(Text("Worksheet", "练习"), 20), Column(Text("Note", "备注"), 36)
_COMMENT = Text("Comment to the student", "给学生的评语")
PART_NAMES = {"core": Text("core", "必做"), "extension": Text("extension", "选做")}
QUESTION_NAMES = {"explain": Text("Explain it", "说一说"), "project": Text("Project", "项目")}


def tables(term: Term) -> list[Table]:
    missing = [Row([*student, name]) for student, name in term.missing]
    unhanded = Table(Text("Missing", "未交"), [*_WHO, _WORKSHEET], missing, 4, 0)
    return [_marks(term), _files(term), _written(term), unhanded]


def _marks(term: Term) -> Table:
    columns, with_written = [], {name for _, name in term.written_marks}
    for name, sheet in term.sheets.items():
        for part, most in out_of(sheet).items():
            heading = Text("{title}\n{part}, out of {n}", "{title}\n{part}，满分 {n}")
            title = heading.format(title=sheet.title, part=PART_NAMES[part], n=most)
            if any(m.points.get(part) for (_, n), m in term.marks.items() if n == name) or most:
                columns.append(Column(title, 17, part, name, is_number=True))
        if name in with_written:
            title = Text("{title}\nwritten", "{title}\n文字题").format(title=sheet.title)
            columns.append(Column(title, 17, None, name, is_number=True))
    notes = _student_notes(term)

    def row(student: Student) -> Row:
        points = {n: m.points for n in term.sheets if (m := term.marks.get((student, n)))}
        cells = [
            points.get(each.topic, {}).get(each.kind)
            if each.kind == "core" or each.kind == "extension"
            else term.written_marks.get((student, each.topic))
            for each in columns
        ]
        totals = [sum(each.get(part, 0) for each in points.values()) for part in PARTS]
        return Row([*student, *cells, *totals, _joined(notes[student])], student.label)

    totals = [
        Column(Text("Core in all", "必做合计"), 12, is_number=True),
        Column(Text("Extension in all", "选做合计"), 12, is_number=True),
    ]
    rows = list(map(row, term.students))
    return Table(Text("Gradebook", "成绩册"), [*_WHO, *columns, *totals, _NOTE], rows, 3, 2)


def _student_notes(term: Term) -> dict[Student, list[Text]]:
    notes = defaultdict(list)
    for line in term.lines:
        each, sheet, student = line.hand_in, line.sheet, line.student
        if not student or line.is_withdrawn or each.is_attachment:
            continue
        if line.outcome.reason or line.outcome.flags:
            see = Text("Look at hand-in {n}.", "请查看第 {n} 份作业。")
            notes[student].append(see.format(n=each.number))
        if sheet and term.mark_of(line) and out_of(sheet) != out_of(term.sheets[sheet.name]):
            other = Text(
                "{name} was out of {core} core and {extension} extension.",
                "{name} 的满分是必做 {core}、选做 {extension}。",
            )
            notes[student].append(other.format(name=sheet.name, **out_of(sheet)))
    return notes


def _files(term: Term) -> Table:
    def row(line: Line) -> Row:
        each, student = line.hand_in, line.shown_student
        values: list[Value] = [
            *(each.number, *student, each.file, line.sheet_name, spreadsheets.status(line)),
            *map(line.points.get, PARTS),
            _joined(_line_notes(term, line)),
            term.typed("owner", each),
            Text("yes", "是") if line.is_withdrawn else None,
            *(term.typed("comment", each), each.arrived),
        ]
        return Row(values, str(each.number))

    columns = [
        *(_NUMBER, *_WHO, Column(Text("File", "文件"), 40), _WORKSHEET),
        Column(Text("Status", "状态"), 16),
        Column(Text("Core", "必做"), 9, is_number=True),
        Column(Text("Extension", "选做"), 12, is_number=True),
        _NOTE,
        Column(Text("Whose it is", "这是谁的"), 20, "owner"),
        Column(Text("Withdrawn", "撤回"), 13, "withdrawn"),
        Column(_COMMENT, 30, "comment"),
        Column(Text("Added", "记入时间"), 17),
    ]
    unsettled = set(term.unsettled)
    lines = sorted(term.lines, key=lambda line: line not in unsettled)
    return Table(Text("Files", "文件"), columns, list(map(row, lines)), 1, 3)


def _line_notes(term: Term, line: Line) -> list[Text]:
    notes = [Text("{what}.", "{what}。").format(what=flag) for flag in line.outcome.flags]
    if line.is_withdrawn:
        return notes
    if line.doubt:
        whose = Text("To settle: {why}.", "请确认是谁的：{why}。")
        return [whose.format(why=line.doubt), *notes]
    mark = term.marks.get((line.student, line.sheet_name)) if line.student else None
    if mark and mark.line and mark.line is not line:
        other = Text("Hand-in {n} counts instead.", "以第 {n} 份为准。")
        notes.append(other.format(n=mark.line.hand_in.number))
    elif mark and mark.typed:
        notes.append(Text("The mark that you typed counts.", "以你填写的分数为准。"))
    return notes


def _written(term: Term) -> Table:
    rows = []
    for (sheet, key), answers in term.written.items():
        for line, answer in answers:
            each, text = line.hand_in, " ".join(t for t, is_code in answer.cells if not is_code)
            mark = term.typed("written mark", each, key)
            values: list[Value] = [
                *(each.number, question_name(key), *line.shown_student, sheet.name),
                text if len(text) <= 150 else f"{text[:150]}…",
                *(number(mark) if mark else None, term.typed("written comment", each, key)),
            ]
            rows.append(Row(values, str(each.number), key))
    columns = [
        *(_NUMBER, Column(Text("Question", "题目"), 12), *_WHO, _WORKSHEET),
        Column(Text("Answer", "回答"), 60),
        Column(Text("Mark", "分数"), 9, "written mark", is_number=True),
        Column(_COMMENT, 30, "written comment"),
    ]
    return Table(Text("Written answers", "文字题"), columns, rows, 2, 4)


def question_name(key: str) -> Text:
    """In an assignment a key ends in its lesson, as `explain-02` does."""
    kind, dash, lesson = key.partition("-")
    return QUESTION_NAMES.get(kind, Text(kind, kind)).map(lambda name: name + dash + lesson)


def _joined(notes: list[Text]) -> Text | None:
    return sum(notes[1:], notes[0]) if notes else None
