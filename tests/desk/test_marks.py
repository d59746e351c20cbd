"""The desk and the workbook, typed in by turns."""

import json
import shutil

import pytest

from scalelab.desk import marks
from scalelab.grading import batch, book
from scalelab.grading.records import Entry
from tests.grading.handing_in import markdown, scoring, sheet_of, type_in, without_running, write

FIRST, SECOND = (Entry("written mark", number, "explain") for number in "12")


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "run_all", without_running)
    answer = [markdown("Because.", "written:explain")]
    files = {f"{name}.ipynb": scoring(1, student=name, extra=answer) for name in ("Ann", "Bo")}
    book.add(tmp_path / "book", [write(tmp_path / "in", files)])
    return tmp_path / "book"


def field(entry, text, shown=""):
    return json.dumps([*entry, shown]), text


def in_workbook(out):
    return [row["Mark"] for row in sheet_of(out, "Written answers")]


def test_a_page_from_before_does_not_clear_what_was_typed_in_the_workbook(out):
    type_in(out / "gradebook.xlsx", "Written answers", "Ann", "Mark", 3)
    outcome = marks.enter(out, [field(FIRST, ""), field(SECOND, "5")])
    assert (outcome.saved, outcome.notes, in_workbook(out)) == (1, [], [3, 5])


def test_nor_does_it_replace_it(out):
    type_in(out / "gradebook.xlsx", "Written answers", "Ann", "Mark", 3)
    (note,) = marks.enter(out, [field(FIRST, "4")]).notes
    assert "“4” for Ann: it was changed to “3”" in note.en
    assert in_workbook(out) == [3, None]
    marks.enter(out, [field(FIRST, "4", shown="3")])
    assert in_workbook(out) == [4, None]


def test_a_workbook_from_before_does_not_replace_what_was_typed_on_the_desk(out, tmp_path):
    still_open = shutil.copy(out / "gradebook.xlsx", tmp_path / "open.xlsx")
    marks.enter(out, [field(FIRST, "4")])
    for mark in (1, 2):  # Its own earlier mark it may replace.
        for name in ("Ann", "Bo"):
            type_in(still_open, "Written answers", name, "Mark", mark)
        shutil.copy(still_open, out / "gradebook.xlsx")
        assert "“4” was entered there after" in marks.enter(out).notes[0].en
        assert in_workbook(out) == [4, mark]


def test_one_bad_mark_is_named_and_the_others_are_saved(out):
    (note,) = marks.enter(out, [field(FIRST, "good"), field(SECOND, "２")]).notes
    assert "“good” for Ann: a mark is a number" in note.en
    assert in_workbook(out) == [None, 2]


def test_looking_makes_no_book_and_a_damaged_one_is_named(tmp_path):
    assert not marks.enter(tmp_path / "book").term.lines
    assert not (tmp_path / "book").exists()
    write(tmp_path, {"book.sqlite": b"not a database" * 100})
    assert "is damaged" in marks.enter(tmp_path).notes[0].en
