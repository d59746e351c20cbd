"""Reading a class list as schools keep it."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scalelab.grading.identity import folded
from scalelab.grading.names import plain
from scalelab.grading.records import Refusal, Student
from scalelab.tables.messages import TableError
from scalelab.tables.sheets import read_sheets
from scalelab.text import Text

MOST_STUDENTS = 5000
# For each column, its headings from the best to the least telling.
_HEADINGS = {
    "id": "学号 学生学号 学号工号 studentid studentnumber studentno idnumber sisuserid 学籍号 考号 id 座号",
    "name": "姓名 学生姓名 studentname fullname name 名字 学生 student pupil",
    "first": "firstname givenname forename 名",
    "last": "lastname surname familyname 姓",
    "group": "班级 班级名称 行政班 行政班级 所在班级 班别 班 class classname section group form",
}
_REMARK = re.compile(
    r"[:：]|名单|名册|^(?:[合总小]计|共\s*\d|总?人数|班主任|total\b)", re.IGNORECASE
)
_CLASS_IN_TITLE = re.compile(r"(?:班级|class)\s*[:：]\s*(\S+)|(\S+?班)(?![级主])", re.IGNORECASE)
Row = list[str]

Roster = dict[Student, bool]
"""Each student, and whether they are still in their class."""


def read(path: Path) -> tuple[list[Student], list[str]]:
    """The students of every sheet, and the names of the sheets that list none."""
    try:
        sheets = {name: rows for name, rows in read_sheets(path).items() if any(map(any, rows))}
    except TableError as error:
        raise Refusal(error.text) from None
    listed = {name: list(_students(rows)) for name, rows in sheets.items()}
    classes = {name: students for name, students in listed.items() if students}
    if not classes:
        raise Refusal(
            Text(
                "no students found. A class list needs a heading Name, and may have Student ID and Class.",
                "没有找到学生。名单里要有“姓名”这个表头，还可以有“学号”和“班级”。",
            )
        )
    found: dict[tuple[str, ...], Student] = {}
    # A school may list everyone on one sheet, and each class again on its own.
    for sheet, students in sorted(classes.items(), key=lambda pair: -len(pair[1])):
        _check(students)
        for each in students:
            named = each._replace(group=each.group or (sheet if len(classes) > 1 else ""))
            key = (*_id_key(named), named.name)
            if each.group or key not in found or found[key].group in classes:
                found[key] = named
    return list(found.values()), [name for name in listed if name not in classes]


def _id_key(each: Student) -> tuple[str, ...]:
    """A seat number recurs in every class."""
    return "id", each.id, "" if len(each.id) > 2 else each.group


def _students(rows: list[Row]) -> Iterator[Student]:
    columns: dict[str, list[int]] = {}
    group = titled = ""
    for row in rows:
        if heading := _heading(row):
            columns, group, titled = heading, titled, ""
            continue
        is_title = not columns or sum(map(bool, row)) == 1
        if is_title and (title := _CLASS_IN_TITLE.search(" ".join(row))):
            titled = plain(title[1] or title[2])
            continue
        # Printed lists often have two blocks of columns side by side.
        for block in range(len(columns.get("name") or columns.get("last", ()))):
            cell = {
                key: " ".join(plain(row[at[block]]).split()).lstrip("'")
                for key, at in columns.items()
                if block < len(at)
            }
            name = cell.get("name") or _full_name(cell.get("first", ""), cell.get("last", ""))
            name, number = re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", name), cell.get("id", "")
            if name and not (_REMARK.search(name) or _REMARK.search(number)):
                group = cell.get("group") or group  # A merged cell is filled in its first row only.
                yield Student(number, name, group)


def _full_name(first: str, last: str) -> str:
    return f"{last}{first}" if re.match("[一-鿿]", last) else f"{first} {last}".strip()


def _heading(row: Row) -> dict[str, list[int]]:
    """Where each column is, if this row is a header."""
    words = [folded(re.sub(r"[(（].*", "", cell)) for cell in row]
    columns = {}
    for key, headings in _HEADINGS.items():
        if best := next((each for each in headings.split() if each in words), None):
            columns[key] = [at for at, word in enumerate(words) if word == best]
    return columns if "name" in columns or {"first", "last"} <= columns.keys() else {}


def _check(students: list[Student]) -> None:
    if len(students) > MOST_STUDENTS:
        raise Refusal(Text("more than {n} students", "学生超过 {n} 人"), n=MOST_STUDENTS)
    seen: dict[tuple[str, ...], Student] = {}
    for each in students:
        if re.fullmatch(r"\d(\.\d+)?e\+\d+", each.id, re.IGNORECASE):
            rounded = Text(
                "a spreadsheet has rounded the id of {name} to {id}. Use the original list.",
                "{name} 的学号被表格软件改成了 {id}，请改用原始名单。",
            )
            raise Refusal(rounded, name=each.name, id=each.id)
        key = (each.group, each.id) if each.id else each
        if key in seen and (seen[key] != each or not each.id):
            same = Text(
                "“{one}” and “{other}” cannot be told apart. Give each an id of their own.",
                "无法区分“{one}”和“{other}”，请给每人一个不同的学号。",
            )
            raise Refusal(same, one=seen[key].label, other=each.label)
        seen[key] = each


def merged(old: Roster, new: list[Student]) -> Roster:
    """The new list replaces the classes that it names. Whoever has left keeps their marks."""
    namesakes = Counter((each.name, each.group) for each in old)

    def keys(each: Student) -> set[tuple[str, ...]]:
        """Any of these makes it the same student, with a name, id or class mended."""
        by_name = {("name", each.name, each.group)} if namesakes[each[1:]] < 2 else set()
        # A seat number goes to somebody else when its student leaves.
        return by_name | ({_id_key(each)} if len(each.id) > 2 else set())

    relisted = set(new).union(*map(keys, new))
    groups, names = {each.group for each in new}, {each.name for each in new}
    if not any(each in old for each in new):  # With no class named, it is then another one's list.
        groups.discard("")
    kept = {
        each: is_in and each.group not in groups
        for each, is_in in old.items()
        if relisted.isdisjoint({each, *keys(each)})
        and (each.id or each.group or each.name not in names)
    }
    return kept | dict.fromkeys(new, True)
