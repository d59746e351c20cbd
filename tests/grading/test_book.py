"""Runs add up, and nothing that was stored is lost or changed."""

import json
import ntpath
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from scalelab import catalogue
from scalelab.grading import batch, book
from scalelab.grading.records import Entry, Refusal
from tests.grading.handing_in import (
    FIRST_RELEASE,
    OTHER,
    SHEET,
    ipynb,
    markdown,
    marks,
    rows,
    run_command,
    scoring,
    sheet_of,
    snapshot,
    text,
    type_in,
    without_running,
    write,
)


def test_a_late_file_joins_the_class_and_rewrites_no_other_page(hand_in, out):
    hand_in({"a.ipynb": scoring(7, 1, "Ann"), "b.ipynb": scoring(3, 0, "Bo")})
    page = out / "feedback" / f"Ann_{SHEET}.html"
    before = page.stat()
    hand_in({"c.ipynb": scoring(5, 3, "Cy"), "a.ipynb": scoring(2, 0, "Ann", OTHER)})
    assert marks(out) == {"Ann": (7, 1, 2, 0), "Bo": (3, 0, None, None), "Cy": (5, 3, None, None)}
    assert (page.stat().st_ino, page.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert "core 7 / 7, extension 1 / 3" in text(page)
    assert rows(out / "missing.csv", "student", "worksheet") == [("Bo", OTHER), ("Cy", OTHER)]


def test_the_same_content_twice_is_one_hand_in(hand_in, out):
    work = scoring(4, 0, "Ann")
    saved_again = json.dumps(json.loads(ipynb([*work, ""])), indent=1).encode()
    hand_in({"a.ipynb": work, "a copy.ipynb": work})
    hand_in({"a.ipynb": work, "again.ipynb": saved_again})
    assert len(rows(out / "grades.csv")) == 1


def test_the_same_content_from_two_students_is_two(hand_in, out):
    hand_in({"Ann.ipynb": scoring(4), "Bo.ipynb": scoring(4)})
    assert marks(out) == {"Ann": (4, 0), "Bo": (4, 0)}


def test_of_two_hand_ins_the_higher_counts_and_both_are_listed(hand_in, out):
    for core in (3, 6, 5):
        hand_in({"a.ipynb": scoring(core, 0, "Ann")})
    assert marks(out) == {"Ann": (6, 0)}
    assert rows(out / "grades.csv", "score", "counts") == [("3", "0"), ("6", "1"), ("5", "0")]
    assert "Hand-ins: 1." in text(out / "report.html")


def test_stored_marks_change_only_on_a_regrade(hand_in, out, tmp_path, monkeypatch):
    files = {"a.ipynb": scoring(2, 0, "Ann"), "b.ipynb": scoring(3, 0, "Bo")}
    hand_in(files)
    shutil.rmtree(tmp_path / "in0")

    def kinder(jobs, settings, on_done):
        kind = [batch.Job(j.worksheet, [c.replace("False", "True") for c in j.cells]) for j in jobs]
        without_running(kind, settings, on_done)

    monkeypatch.setattr(batch, "run_all", kinder)
    hand_in(files)
    assert marks(out) == {"Ann": (2, 0), "Bo": (3, 0)}
    hand_in({"a.ipynb": files["a.ipynb"]}, "--regrade")
    assert marks(out) == {"Ann": (7, 3), "Bo": (3, 0)}
    hand_in({}, "--regrade")
    assert marks(out) == {"Ann": (7, 3), "Bo": (7, 3)}
    assert "core 7 / 7" in text(out / "feedback" / f"Bo_{SHEET}.html")


@pytest.mark.parametrize("is_new", [True, False])
def test_a_folder_with_no_worksheet_is_refused_and_changes_nothing(hand_in, out, is_new):
    if not is_new:
        hand_in({"a.ipynb": scoring(2, 0, "Ann")})
    before = snapshot(out)
    with pytest.raises(SystemExit, match="no worksheet found"):
        hand_in({"holiday.jpg": b"\xff\xd8", "mine.ipynb": ["1"]}, roster="name\nAnn")
    assert (snapshot(out), out.exists()) == (before, not is_new)


def test_a_worksheet_is_out_of_its_own_list(hand_in, out, capsys):
    today = catalogue.worksheet(SHEET)
    first, second, *_ = catalogue.first_release()[SHEET].core
    hand_in({
        "old.ipynb": scoring(2, 0, "Ann"),
        "new.ipynb": ipynb(scoring(2, 0, "Bo"), worksheet=str(today)),
        "short.ipynb": ipynb(scoring(2, 0, "Cy")[:3], worksheet=f"{SHEET}: {first} +{second}"),
        "later.ipynb": ipynb(scoring(2, 0, "Di"), worksheet=f"{today} not-yet-written"),
    })  # fmt: skip
    found = {row["student"]: row for row in rows(out / "grades.csv")}
    assert [found[name]["max_score"] for name in ("Ann", "Bo")] == ["10", str(len(today.ids))]
    assert [found["Cy"][key] for key in ("score", "max_core", "max_extension")] == ["2", "1", "1"]
    assert "does not know not-yet-written" in found["Di"]["status"]
    said = capsys.readouterr().out
    assert (said.count("Look at"), "Look at short.ipynb: its list" in said) == (1, True)
    assert "check what it is out of" in str(sheet_of(out, "Files"))
    assert not any("out of" in text(page) for page in out.rglob("*.html"))


def test_an_attachment_is_listed_and_is_no_student(hand_in, out):
    hand_in({"Ann/a.ipynb": scoring(1, 0, "Ann"), "Ann/房价.csv": b"a,b", "名单.txt": b"a"})
    assert marks(out) == {"Ann": (1, 0)}
    assert rows(out / "grades.csv", "student", "score") == [("Ann", "1"), ("Ann", ""), ("", "")]
    assert len(list((out / "feedback").iterdir())) == 1


def test_a_pasted_worksheet_is_graded_too(hand_in, out):
    hand_in({"a.ipynb": scoring(7, 1, "Ann") + scoring(4, 0, "", OTHER)})
    assert marks(out) == {"Ann": (7, 1, 4, 0)}


def test_pages_have_names_that_windows_allows_and_tells_apart(hand_in, out):
    students = ["CON", "a:b?", "a*b|", "../up", "Li Na.", "LI_NA"]
    hand_in({f"{n}.ipynb": scoring(1, 0, name) for n, name in enumerate(students)})
    names = {path.name.casefold() for path in (out / "feedback").iterdir()}
    assert len(names) == len(students)
    assert not any(map(ntpath.isreserved, names))


def test_the_teachers_own_files_and_edits_are_kept(hand_in, out):
    hand_in({"a.ipynb": scoring(1, 0, "Ann")})
    own = {"notes.txt": b"mine", f"feedback/Bo_{SHEET}.html": b"mine"}
    write(out, own | {"grades.csv": b"edited"})
    hand_in({"b.ipynb": scoring(1, 0, "Bo")})
    assert {name: (out / name).read_bytes() for name in own} == own
    assert [text(path) for path in (out / "earlier").iterdir()] == ["edited"]


def test_deleted_views_come_back(hand_in, out):
    hand_in({"a.ipynb": scoring(1, 0, "Ann", extra=[markdown("Because.", "written:explain")])})
    views = snapshot(out).keys() - {out / "book.sqlite"}
    for path in views:
        path.unlink()
    hand_in({})
    assert snapshot(out).keys() > views


def test_a_page_can_enter_what_the_workbook_can(hand_in, out):
    hand_in({"a.ipynb": scoring(1, 0, "Ann")})
    book.enter(out, {Entry("owner", "1"): "Bo", Entry("core", "Cy", SHEET): "6"})
    with pytest.raises(Refusal, match="out of 7"):
        book.enter(out, {Entry("owner", "1"): "Di", Entry("core", "Cy", SHEET): "60"})
    assert marks(out) == {"Bo": (1, 0), "Cy": (6, None)}
    assert [student.name for student in book.read(out).students] == ["Bo", "Cy"]


def test_a_book_from_a_later_release_or_a_damaged_one_is_left_alone(hand_in, out):
    hand_in({"a.ipynb": scoring(1, 0, "Ann")})
    with closing(sqlite3.connect(out / "book.sqlite")) as record:
        record.execute("PRAGMA user_version = 99")
    for complaint in ("later scalelab", "damaged"):
        before = snapshot(out)
        with pytest.raises(SystemExit, match=complaint):
            hand_in({"b.ipynb": scoring(1, 0, "Bo")})
        assert snapshot(out) == before
        write(out, {"book.sqlite": b"not a database" * 99})


@pytest.fixture
def old(tmp_path, out):
    """The results of release 0.1.0 in `out`. Returns the hand-ins that they were made from."""
    with zipfile.ZipFile(FIRST_RELEASE) as archive:
        archive.extractall(tmp_path / "first")
    (tmp_path / "first" / "results").rename(out)
    return tmp_path / "first" / "hand-ins"


def test_results_of_the_first_release_stay_and_new_marks_join_them(hand_in, out, old):
    columns = ("file", "worksheet", "status", "score", "max_score")
    grades, pages = rows(out / "grades.csv", *columns), snapshot(out / "feedback")
    answers = rows(out / "answers.csv", "file", "exercise", "verdict", "mistake")
    hand_in({"c.ipynb": scoring(6, 0, "张三")}, "--lang", "zh")
    assert rows(out / "grades.csv", *columns)[:-1] == grades
    assert rows(out / "answers.csv", "file", "exercise", "verdict", "mistake")[:-10] == answers
    assert pages.items() < snapshot(out / "feedback").items()
    assert marks(out) == {
        "007": (None, None, 0, 0),
        "张三": (6, 0, None, None),
        "李四": (7, 3, None, None),
        "王五": (None, None, None, None),
    }
    assert not (out / "earlier").exists()


def test_the_first_releases_hand_ins_graded_again_are_not_doubled(out, old):
    grades, pages = rows(out / "grades.csv", "file", "score"), snapshot(out / "feedback")
    run_command(out, old)
    assert rows(out / "grades.csv", "file", "score") == grades
    assert snapshot(out / "feedback") == pages
    assert len(sheet_of(out, "Written answers")) == 3


def test_marks_typed_in_the_first_releases_results_are_taken_in(hand_in, out, old):
    type_in(out / "gradebook.xlsx", "成绩册", "张三", "02", 8)
    edited = text(out / "grades.csv").replace("已评分,10,", "已评分,9,").lstrip("\ufeff")
    write(out, {"grades.csv": edited.encode("gbk")})
    hand_in({})
    assert (marks(out)["张三"][:2], marks(out)["李四"][:2]) == ((7, 1), (6, 3))
    assert len(list((out / "earlier").iterdir())) == 2
