"""What the home page reads from a working folder, and what goes into the hand-in."""

import io
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from scalelab import workspace
from scalelab.feedback import LABELS
from scalelab.lab import work
from scalelab.workspace import Profile


@pytest.fixture
def folder(tmp_path):
    workspace.fill(tmp_path, "en", teacher=True)
    Profile("en", "周五", "0303").keep(tmp_path)
    return tmp_path


def gathered(folder):
    with zipfile.ZipFile(io.BytesIO(work.hand_in(folder))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def answer(exercise, source, *outputs):
    return v4.new_code_cell(source, metadata={"tags": [f"answer:{exercise}"]}, outputs=[*outputs])


def card(status):
    return v4.new_output("display_data", {"text/plain": LABELS[status].zh})


def test_a_new_folder_has_nothing_to_hand_in(folder):
    assert (gathered(folder), work.left_off(folder)) == ({}, None)


def test_a_worksheet_that_was_dropped_in_is_scored_and_signed(folder):
    error = v4.new_output("error", ename="NameError", evalue="", traceback=[])
    cells = [
        answer("a", "a = 1", card("correct")),
        answer("b", "b = 1", card("wrong")),
        answer("c", "c = nope", error),
        answer("d", "d = ...", card("unanswered")),
        answer("e", "e = 1"),
        answer("g", "g = 1", card("correct")),
    ]
    listing = {"scalelab": {"worksheet": "sent: a b c d e deleted +g"}}
    nbformat.write(v4.new_notebook(cells=cells, metadata=listing), folder / "sent.ipynb")
    sheet = work.sheets(folder)[0]["sent.ipynb"]
    assert (sheet.score(extension=False), sheet.score(extension=True)) == ((1, 6), (1, 1))
    assert [sheet.numbers(s) for s in ("wrong", "unanswered", "unchecked")] == [[2, 3], [4, 6], [5]]
    signed = nbformat.reads(gathered(folder)["sent.ipynb"].decode(), 4)
    assert signed.cells[0].source == 'student = "0303 周五"'


def test_a_worksheet_of_the_first_release_is_out_of_its_own_list(folder):
    shutil.copyfile(Path(__file__).with_name("worksheet-0.1.0.json"), folder / "old.ipynb")
    sheet = work.sheets(folder)[0]["old.ipynb"]
    assert (sheet.listing.name, sheet.score(extension=False)) == ("00_start", (0, 6))


def test_only_the_students_own_tables_go_in(folder, monkeypatch):
    monkeypatch.setattr(work, "FILE_BYTES", 10)
    for path in ["data/houses.csv", "我的.XLSX", "~$我的.XLSX", "results/grades.csv", "a.mp4"]:
        workspace.write(folder / path, b"mine")
    workspace.write(folder / "data/large.csv", b"0" * 11)
    assert set(gathered(folder)) == {"data/houses.csv", "我的.XLSX"}
    assert work.own_tables(folder)["data/large.csv"] is False


@pytest.mark.parametrize("content", [b"", b"[]", b'{"cells": [1]}', "汉".encode("gbk")])
def test_a_damaged_notebook_is_named_and_goes_in_as_it_is(folder, content):
    workspace.write(folder / "exercises/en/00_start.ipynb", content)
    assert work.sheets(folder)[1] == ["exercises/en/00_start.ipynb"]
    assert gathered(folder) == {"exercises/en/00_start.ipynb": content}


def test_the_hand_in_has_a_name_that_windows_takes():
    assert work.hand_in_name(Profile(name='../a\\b:"c"')) == "_a_b__c_.zip"
