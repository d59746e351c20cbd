"""What the command writes for one awkward class."""

import io
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from html import escape
from types import SimpleNamespace

import openpyxl
import pytest

from tests.grading.handing_in import (
    SHEET,
    ipynb,
    marks,
    rows,
    run_command,
    sheet_of,
    snapshot,
    solved,
    text,
    write_zip,
)

WRONG = "weights_z = [-1, 0, 1]"
SCRIPT = "<script>alert(1)</script>"
NAMES = ["=SUM(1,2)", SCRIPT, "../../up", "007", "CON", "张三"]
FILES = {f"file{n}.ipynb": solved(student=name) for n, name in enumerate(NAMES)} | {
    "../again.ipynb": solved(student="张三", weights_z=WRONG),
    "=noisy.ipynb": solved(
        f"raise ValueError({SCRIPT!r})",
        "import os; os._exit(1)",
        student="Zelda",
        weights_z=WRONG,
        what_fit_does="what_fit_does = 'B'",
        one_row_alone="",
    ),
    "Quentin.ipynb": ipynb(solved())[:500],
}


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    folder = tmp_path_factory.mktemp("en")
    source = write_zip(folder / "class.zip", FILES)
    before, said = snapshot(folder), io.StringIO()
    with redirect_stdout(said), redirect_stderr(said):
        run_command(folder / "结果 out", source)
    return SimpleNamespace(out=folder / "结果 out", said=said.getvalue(), before=before)


def test_grades_has_a_row_per_file(english):
    grades = {row["file"]: row for row in rows(english.out / "grades.csv")}
    assert len(grades) == len(FILES)
    assert list(grades["file5.ipynb"].items()) == [
        *[("student", "张三"), ("file", "file5.ipynb"), ("worksheet", SHEET)],
        *[("status", "graded"), ("score", "10"), ("max_score", "10")],
        *[("student_id", ""), ("class", ""), ("core", "7"), ("max_core", "7"), ("extension", "3")],
        *[
            ("max_extension", "3"),
            ("counts", "1"),
            ("hand_in", "9"),
            ("written", ""),
            ("comment", ""),
        ],
    ]
    assert (grades["../again.ipynb"]["student"], grades["../again.ipynb"]["score"]) == ("张三", "9")
    assert grades["Quentin.ipynb"]["score"] == ""
    assert "incomplete" in grades["Quentin.ipynb"]["status"]


def test_answers_has_a_row_per_answer(english):
    answers = rows(english.out / "answers.csv")
    assert len(answers) == 10 * (len(FILES) - 1)
    assert list(answers[0]) == ["file", "exercise", "verdict", "mistake", "hand_in"]
    assert [list(row.values())[:4] for row in answers if row["verdict"] != "correct"] == [
        ["../again.ipynb", "weights-zscore", "wrong", "n-minus-one"],
        ["'=noisy.ipynb", "weights-zscore", "wrong", "n-minus-one"],
        ["'=noisy.ipynb", "what-fit-does", "wrong", "fit-changes-data"],
        ["'=noisy.ipynb", "one-row-alone", "unanswered", ""],
    ]


def test_excel_reads_the_csv_files_as_text(english):
    for name in ("grades.csv", "answers.csv"):
        assert (english.out / name).read_bytes().startswith(b"\xef\xbb\xbf")
    assert {"'=SUM(1,2)", "'007"} <= {row["student"] for row in rows(english.out / "grades.csv")}


def test_the_gradebook_is_students_by_worksheets(english):
    book = openpyxl.load_workbook(english.out / "gradebook.xlsx")
    assert [cell.value.partition("\n")[2] for cell in book["Gradebook"][1][3:5]] == [
        "core, out of 7",
        "extension, out of 3",
    ]
    others = {"Zelda": (5, 2), "Quentin": (None, None)}
    assert marks(english.out) == dict.fromkeys(NAMES, (7, 3)) | others
    assert book["Files"].max_row == len(FILES) + 1
    assert "f" not in {cell.data_type for sheet in book for row in sheet.rows for cell in row}


def test_a_flag_is_for_the_teacher_alone(english):
    flag = "crashed or went over a limit"
    assert re.search(f"Look at =noisy.ipynb: .*{flag}", english.said)
    assert flag in str(sheet_of(english.out, "Files"))
    assert not any(flag in text(page) for page in english.out.rglob("*.html"))


def test_the_report_says_what_to_reteach_and_names_nobody(english):
    report = text(english.out / "report.html")
    assert re.findall(r'<td class="share">(\d+)%', report)[:2] == ["86", "100"]
    assert len(re.findall(r"<strong>1 of 7 · ", report)) == 2
    assert re.search(r"Lesson section: \d", report)
    for private in ("SUM(", "alert", "张三", "Zelda", "Quentin", ".ipynb"):
        assert private not in report
    assert not re.search(r"https?:|src=|href=|url\(", report)


def test_each_submission_has_a_page_about_itself_alone(english):
    pages = [text(path) for path in (english.out / "feedback").iterdir()]
    assert sorted([name for name in FILES if name in page] for page in pages) == sorted(
        [name] for name in FILES
    )
    assert not any("<script" in page for page in pages)
    (zelda,) = (page for page in pages if "Zelda" in page)
    assert "core 5 / 7, extension 2 / 3" in zelda
    assert "n − 1" in zelda
    assert escape(SCRIPT) in zelda


def test_nothing_is_written_or_changed_elsewhere(english):
    after = snapshot(english.out.parent)
    assert {p: c for p, c in after.items() if english.out not in p.parents} == english.before


def test_the_console_shows_progress_and_names_what_was_not_graded(english):
    assert "9/9" in english.said
    assert "Not graded: Quentin.ipynb" in english.said


def test_a_chinese_teacher_gets_chinese(english, tmp_path):
    out = shutil.copytree(english.out, tmp_path / "out")
    run_command(out, "--lang", "zh")
    assert rows(out / "grades.csv")[0]["status"] == "已评分"
    assert rows(out / "answers.csv")[0]["verdict"] == "错误"
    assert openpyxl.load_workbook(out / "gradebook.xlsx").sheetnames[:2] == ["成绩册", "文件"]
    assert re.search(r"对应课文：\d", text(out / "report.html"))
    assert "你选了" in text(out / "feedback" / f"Zelda_{SHEET}.html")
