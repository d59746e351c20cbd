"""What the teacher types in the workbook is taken in, and none of it is lost."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.grading.handing_in import (
    SHEET,
    markdown,
    marks,
    needs_libreoffice,
    rows,
    save_in_libreoffice,
    scoring,
    sheet_of,
    text,
    type_in,
)

ROSTER = "学号,姓名\n0301,张三\n0312,王伟\n0331,王伟\n0340,赵六"


def explained(answer):
    return [markdown("Why?", "question:explain"), markdown(answer, "written:explain")]


@pytest.fixture
def workbook(hand_in, out):
    files = {
        "a.ipynb": scoring(5, 1, "张三", extra=explained("Because <b>it</b> is.")),
        "b.ipynb": scoring(2, 0, "张三", extra=explained("=1+1")),
        "c.ipynb": scoring(6, 0, "王伟"),
    }
    hand_in(files, roster=ROSTER)
    return out / "gradebook.xlsx"


def type_everything(workbook):
    type_in(workbook, "Gradebook", "0340", "core", 6.5)
    type_in(workbook, "Files", "a.ipynb", "Withdrawn", "是")
    type_in(workbook, "Files", "b.ipynb", "Comment", "<i>See me</i>")
    type_in(workbook, "Files", "c.ipynb", "Whose", 331)
    type_in(workbook, "Written answers", "=1+1", "Mark", 4)


EVERYTHING = {
    "0301": (2, 0, 4),
    "0312": (None, None, None),
    "0331": (6, 0, None),
    "0340": (6.5, None, None),
}


def test_each_kind_of_typing_is_taken_in_and_stays(hand_in, out, workbook, capsys):
    type_everything(workbook)
    for _ in range(2):
        hand_in({})
        assert marks(out) == EVERYTHING
    assert rows(out / "grades.csv", "student_id", "status", "score", "counts") == [
        ("0301", "withdrawn", "6", "0"),
        ("0301", "graded", "2", "1"),
        ("0331", "graded", "6", "1"),
        ("0340", "marked by the teacher", "6.5", "1"),
    ]
    assert rows(out / "missing.csv") == [
        {"student_id": "0312", "student": "王伟", "worksheet": SHEET}
    ]
    pages = {path.name: text(path) for path in (out / "feedback").iterdir()}
    assert pages.keys() == {f"0301_张三_{SHEET}.html", f"0331_王伟_{SHEET}.html"}
    assert "&lt;i&gt;See me" in pages[f"0301_张三_{SHEET}.html"]
    assert "Explain it: 4" in pages[f"0301_张三_{SHEET}.html"]
    assert [path.name for path in out.glob("*.xlsx")] == ["gradebook.xlsx"]
    assert "Not taken in" not in capsys.readouterr().out


@needs_libreoffice
def test_a_workbook_sorted_and_saved_by_libreoffice(hand_in, out, workbook, tmp_path, capsys):
    type_everything(workbook)
    book = openpyxl.load_workbook(workbook)
    for sheet in book.worksheets[:3]:
        _, *lines = sheet.values
        for cells, values in zip(sheet.iter_rows(min_row=2), reversed(lines), strict=True):
            for cell, value in zip(cells, values, strict=True):
                cell.value = value
                if isinstance(value, str):
                    cell.data_type = "s"
    book.save(workbook)
    save_in_libreoffice(workbook, tmp_path)
    hand_in({})
    assert marks(out) == EVERYTHING
    assert "Not taken in" not in capsys.readouterr().out


def test_a_typed_mark_stands_until_it_is_cleared(hand_in, out, workbook):
    type_in(workbook, "Gradebook", "0301", "core", 3)
    hand_in({"d.ipynb": scoring(7, 2, "张三")}, "--regrade")
    assert marks(out)["0301"] == (3, 2)
    assert rows(out / "grades.csv", "score", "counts")[-1] == ("5", "1")
    type_in(workbook, "Gradebook", "0301", "core", None)
    hand_in({})
    assert marks(out)["0301"] == (7, 2)


def test_typing_is_read_in_the_language_that_the_workbook_had(hand_in, out, workbook):
    hand_in({}, "--lang", "zh")
    type_in(workbook, "成绩册", "0301", "选做", "２")
    hand_in({})
    assert marks(out)["0301"] == (5, 2)


def test_an_out_of_date_workbook_saved_over_the_new_one(hand_in, out, workbook, tmp_path):
    still_open = shutil.copy(workbook, tmp_path / "open.xlsx")
    hand_in({"d.ipynb": scoring(7, 2, "张三")})
    type_in(still_open, "Gradebook", "0340", "core", 1)
    shutil.copy(still_open, workbook)
    hand_in({})
    assert (marks(out)["0301"], marks(out)["0340"]) == ((7, 2), (1, None))


def test_a_workbook_open_in_excel_loses_nothing(hand_in, out, workbook, monkeypatch, capsys):
    replace = Path.replace

    def as_on_windows(path, target):
        if target == workbook:
            raise PermissionError
        return replace(path, target)

    type_in(workbook, "Gradebook", "0340", "core", 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        hand_in({"d.ipynb": scoring(7, 2, "张三")})
    assert "open in Excel" in capsys.readouterr().out
    assert ("0301", "9") in rows(out / "grades.csv", "student_id", "score")
    type_in(workbook, "Gradebook", "0340", "extension", 2)
    hand_in({})
    assert (marks(out)["0301"], marks(out)["0340"]) == ((7, 2), (1, 2))


@pytest.mark.parametrize(
    ("title", "key", "heading", "typed", "why"),
    [
        ("Gradebook", "0301", "core", 55, "D2, “55”: it is out of 7"),
        ("Gradebook", "0301", "core", "good", "a mark is a number"),
        ("Gradebook", "0301", "Note", "ill", "“ill”: not a cell to type in"),
        ("Files", "c.ipynb", "Whose", "王伟", "could be 0312 王伟 / 0331 王伟"),
        ("Files", "c.ipynb", "Whose", "Nobody", "not on the roster"),
        ("Files", "a.ipynb", "Withdrawn", "perhaps", "yes or no"),
    ],
)
def test_what_cannot_be_taken_in_is_named_and_kept(
    hand_in, out, workbook, capsys, title, key, heading, typed, why
):
    before = marks(out)
    type_in(workbook, title, key, heading, typed)
    saved = workbook.read_bytes()
    hand_in({})
    assert why in capsys.readouterr().out
    assert [path.read_bytes() for path in (out / "earlier").iterdir()] == [saved]
    assert marks(out) == before


def test_a_rearranged_workbook_is_read_by_its_headings(hand_in, out, workbook, capsys):
    type_in(workbook, "Gradebook", "0340", "core", 4)
    book = openpyxl.load_workbook(workbook)
    sheet = book["Gradebook"]
    sheet.delete_rows(2)
    sheet.insert_cols(3)
    sheet.insert_rows(1)
    sheet.title = "Spring"
    book.create_sheet("Mine")["A1"] = "plans"
    book.save(workbook)
    hand_in({})
    assert (marks(out)["0301"], marks(out)["0340"]) == ((5, 1), (4, None))
    assert "Not taken in: the sheet “Mine”" in capsys.readouterr().out


def test_a_damaged_workbook_is_kept_and_made_again(hand_in, out, workbook, capsys):
    workbook.write_bytes(b"PK")
    hand_in({})
    assert "damaged" in capsys.readouterr().out
    assert marks(out)["0301"] == (5, 1)


def test_written_answers_are_on_one_page_as_text(out, workbook):
    page = text(out / "written" / f"{SHEET}_explain.html")
    assert page.count("Why?") == 1
    assert "Because &lt;b&gt;it" in page
    assert sheet_of(out, "Written answers")[1]["Answer"] == "=1+1"


def test_typing_from_before_the_roster_follows_the_student(hand_in, out):
    hand_in({"a.ipynb": scoring(5, 1, "张三")})
    type_in(out / "gradebook.xlsx", "Gradebook", "张三", "core", 6)
    hand_in({}, roster=ROSTER)
    assert marks(out)["0301"] == (6, 1)
    hand_in({}, roster="学号,姓名,班级\n0301,张叁,一班")
    assert marks(out)["0301"] == (6, 1)
