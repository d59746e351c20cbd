"""Class lists as schools keep them, and whose each file is."""

import io
import zipfile

import openpyxl
import pytest

from scalelab.grading import roster
from scalelab.grading.identity import ByRoster
from scalelab.grading.records import HandIn, Refusal, Student, Work
from tests.grading.handing_in import OTHER, SHEET, ipynb, marks, rows, scoring, text, write

CLASS = [
    Student("0303", "周五", "一班"),
    Student("304", "李四", "一班"),
    Student("0312", "王伟", "一班"),
    Student("0331", "王伟", "二班"),
    Student("0340", "王伟明", "二班"),
    Student("S-77", "Ann Lee", "二班"),
    Student("12", "陈静", "三班"),
    Student("31", "陈静", "三班"),
    Student("2", "Max", "三班"),
]


@pytest.mark.parametrize(
    ("file", "cell", "wanted"),
    [
        ("周五_304_assignsubmission_file/hw.ipynb", "", "0303"),
        ("Ann Lee_304_assignsubmission_file_hw.ipynb", "", "S-77"),
        ("zhouwu_late_304_9911_hw.ipynb", "", "0303"),
        ("zhouwu_304_9911_hw.ipynb", "周五", "0303"),
        ("leeann_304_9911_hw.ipynb", "", "S-77"),
        ("0303-周五.zip/exercises/zh/12_project.ipynb", "", "0303"),
        ("一班周五的作业 (2).ipynb", "", "0303"),
        ("第2周/02_standardization.ipynb", "周 五", "0303"),
        ("2/李四.ipynb", "", "304"),
        ("hw.ipynb", "303", "0303"),
        ("hw.ipynb", "０３３１王伟", "0331"),
        ("hw.ipynb", "2班 ann lee", "S-77"),
        ("s-77.ipynb", "", "S-77"),
        ("0312/hw.ipynb", "王伟", "0312"),
        ("王伟明.ipynb", "", "0340"),
        ("陈静(12).ipynb", "陈静", "12"),
        ("陈静(31).ipynb", "", "31"),
        ("王伟.ipynb", "", "could be 0312 王伟 一班 / 0331 王伟 二班"),
        ("陈静/12_project.ipynb", "", "could be"),
        ("周五_304_assignsubmission_file/hw.ipynb", "李四", "names both"),
        ("0312-周五.zip/hw.ipynb", "", "names both"),
        ("周五/hw.ipynb", "钱七", "“钱七” is not on the roster"),
        ("hw.ipynb", "0399 周五", "not on the roster"),
        ("李四光.ipynb", "", "no name"),
        ("nobody_304_9911_hw.ipynb", "", "no name"),
        ("03_min_max.ipynb", "", "no name"),
        ("303.ipynb", "", "no name"),
        ("maximum 2.ipynb", "", "no name"),
    ],
)
def test_whose_file_it_is(file, cell, wanted):
    found = ByRoster(CLASS).owner(HandIn(file, "week", Work(""), cell))
    if student := next((each for each in CLASS if each.id == wanted), None):
        assert found == student
    else:
        assert wanted in found.en


@pytest.mark.parametrize(
    "content",
    [
        "学号,姓名,班级\n0301,张三,一班\n0302,李四,一班".encode("gbk"),
        "2027 级名单,,,\n,,,\n序号,班级,姓 名,学号\n1,一班,张　三,0301\n2,,李四,0302\n,,合计 2 人,".encode(),
        "Class\tStudent ID\tFull name\r\n一班\t'0301\t张三\r\n一班\t0302\t李四\r\n".encode(
            "utf-16"
        ),
        "学号;姓名;班级;学号;姓名;班级\n0301;张三;一班;0302;李四;一班".encode(),
        "First name,Surname,ID number,Group\n三,张,0301,一班\n四,李,0302,一班".encode(),
        "一班学生名单,\n学号,姓名\n0301,张三\n0302,李四\n班主任：王老师,".encode(),
    ],
    ids=[
        "gbk",
        "title and merged cells",
        "english",
        "side by side",
        "moodle",
        "class in the title",
    ],
)
def test_a_class_list(tmp_path, content):
    students, _ = roster.read(write(tmp_path, {"a.csv": content}) / "a.csv")
    assert students == [("0301", "张三", "一班"), ("0302", "李四", "一班")]


def test_every_sheet_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Nothing but a note"])
    people = {
        "一班": [(301, "张三")],
        "二班": [(401, "李四")],
        "总表": [(301, "张三"), (401, "李四")],
    }
    for title, lines in people.items():
        sheet = book.create_sheet(title)
        for row in [[f"{title}名单"], ["学号", "姓名"], *lines]:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = "0000"
    book.save(tmp_path / "a.xlsx")
    students = [("0301", "张三", "一班"), ("0401", "李四", "二班")]
    assert roster.read(tmp_path / "a.xlsx") == (students, ["Sheet"])


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("0301,张三\n0302,李四", "needs a heading"),
        ("学号,姓名\n0301,张三\n0301,李四", "cannot be told apart"),
        ("姓名\n王伟\n王伟", "cannot be told apart"),
        ("学号,姓名\n2.02701E+11,张三", "rounded"),
    ],
)
def test_a_faulty_list_is_refused(tmp_path, content, why):
    with pytest.raises(Refusal, match=why):
        roster.read(write(tmp_path, {"a.csv": content.encode()}) / "a.csv")


def test_the_book_remembers_the_roster_and_what_each_class_was_set(hand_in, out):
    hand_in({}, roster="学号,姓名,班级\n0301,张三,一班\n0302,李四,一班\n0303,周五,一班")
    hand_in({}, roster="学号,姓名,班级\n0401,赵六,二班\n0402,孙七,二班")
    hand_in(
        {"张三.ipynb": scoring(1), "周五.ipynb": scoring(3), "赵六.ipynb": scoring(2, name=OTHER)}
    )
    missing = [("0302", "李四", SHEET), ("0402", "孙七", OTHER)]
    assert rows(out / "missing.csv", "student_id", "student", "worksheet") == missing
    assert text(out / "report.html").count("<section") == 2
    hand_in({}, roster="学号,姓名,班级\n0301,张三,一班")
    assert list(marks(out)) == ["0301", "0303", "0401", "0402"]
    assert rows(out / "missing.csv", "student") == [("孙七",)]


def test_a_later_namesake_takes_no_mark_away(hand_in, out):
    hand_in({"王伟.ipynb": scoring(3)}, roster="学号,姓名,班级\n0312,王伟,一班")
    hand_in({"王伟.ipynb": scoring(5)}, roster="学号,姓名,班级\n0431,王伟,二班")
    assert marks(out) == {"0312": (3, 0), "0431": (None, None)}
    assert rows(out / "grades.csv", "student_id") == [("0312",), ("",)]


def test_marks_do_not_pass_on_with_a_seat_number(hand_in, out):
    hand_in({"陈静.ipynb": scoring(3)}, roster="学号,姓名\n11,张三\n12,陈静\n13,李四")
    hand_in({}, roster="学号,姓名\n11,张三\n12,赵六")
    assert rows(out / "grades.csv", "student", "counts") == [("陈静", "1")]
    assert rows(out / "missing.csv", "student") == [("张三",), ("赵六",)]


def test_a_doubtful_file_counts_for_nobody_and_is_listed(hand_in, out, capsys):
    hand_in({"王伟.ipynb": scoring(3)}, roster="学号,姓名\n12,王伟\n31,王伟")
    assert "Whose is 王伟.ipynb? it could be 12 王伟 / 31 王伟" in capsys.readouterr().out
    assert rows(out / "grades.csv", "student_id", "score", "counts") == [("", "3", "0")]


@pytest.mark.parametrize("cell", ["", "王伟"])
def test_with_no_roster_seat_numbers_keep_namesakes_apart(hand_in, out, cell):
    hand_in({"王伟(12).ipynb": scoring(3, 0, cell), "王伟(31).ipynb": scoring(4, 0, cell)})
    assert marks(out) == {"王伟(12)": (3, 0), "王伟(31)": (4, 0)}


def test_with_no_roster_one_name_is_one_student(hand_in, out):
    hand_in(
        {"张三.ipynb": scoring(1), "张三(1).ipynb": scoring(2), "x.ipynb": scoring(1, 0, "Ann")}
    )
    hand_in({"张三_17_assignsubmission_file/a.ipynb": scoring(3), "y.ipynb": scoring(5, 0, "ann")})
    hand_in({"张三/late.ipynb": scoring(4)})
    hand_in({"张三/a.ipynb": scoring(7, 0, "Ann"), f"{SHEET}.ipynb": scoring(6)})
    assert marks(out) == {"Ann": (5, 0), "张三": (4, 0)}


def test_the_roster_mends_a_gbk_name_that_is_valid_utf8(hand_in, out):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xxxx.ipynb", ipynb(scoring(3)))
    zipped = content.getvalue().replace(b"xxxx", "卢伟".encode("gbk"))
    hand_in({"a.zip": zipped}, roster="学号,姓名\n0305,卢伟")
    assert rows(out / "grades.csv", "student_id", "file") == [("0305", "a.zip/卢伟.ipynb")]
