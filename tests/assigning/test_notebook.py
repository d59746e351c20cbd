"""A copy in the student's hands."""

import io
import json
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from scalelab import check, feedback, hint, progress, quiz
from scalelab.assigning import tries
from scalelab.grading import batch
from scalelab.lab import work
from tests.assigning.setting import answer_cells, assign, filled, hand_in, key_of, opened, path_of
from tests.grading.handing_in import text, without_running


@pytest.fixture
def start(out, tmp_path, monkeypatch):
    """Runs a copy's set-up cell as a fresh kernel would, in a folder of the student's."""

    def run(copy, place="desk"):
        (tmp_path / place).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / place)
        for state in (feedback.assigned, feedback.carried, feedback.results):
            state.clear()
        exec(opened(out, copy)["cells"][3]["source"], {})

    return run


def right_and_mistaken(copy):
    values = json.loads(copy.values)["value"]
    return values["mean"] + 8 * values["z"], values["mean"] + values["z"]


def test_homework_gives_feedback_on_its_own_numbers(out, own, start, capsys):
    (copy,) = assign(out, own, 1)
    assert "never affects your mark" in text(path_of(out, copy))
    start(copy)
    right, mistaken = right_and_mistaken(copy)
    assert check("value", mistaken).mistake == "z-counts-points"
    assert check("value", right)
    hint("value")
    progress()
    said = capsys.readouterr().out
    assert "take z steps" in said
    assert "week 2: core 1 / 3" in said


def test_a_test_says_the_same_of_every_answer(out, own, start, capsys):
    (copy,) = assign(out, [*own, "weights-zscore"], 1, is_test=True)
    said = set()
    for answer, letter in zip((*right_and_mistaken(copy), "?"), "ABC", strict=True):
        start(copy)
        verdicts = check("value", answer), check("choice", letter), check("negative-z", letter)
        hint("weights-zscore")
        quiz("negative-z")
        progress()
        said.add(capsys.readouterr().out + repr(verdicts))
    (words,) = said
    assert "2 of 4 recorded" in words
    assert words.count("A test has no hints") == 2


def test_the_first_try_outlives_restarts_and_a_move(out, own, start, tmp_path, monkeypatch):
    (copy,) = assign(out, own, 1)
    right, mistaken = right_and_mistaken(copy)
    for answer in (..., mistaken, right, right):
        start(copy)
        check("value", answer)
    record = feedback.assigned["value"][1].record
    assert [each[:3] for each in record.values()] == [(2, False, "z-counts-points")]

    saved = filled(out, copy, {"value": 'check("value", True)'})
    answer_cells(saved)["value"]["outputs"] = [{"metadata": {tries.KEY: record}}]
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "mine.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    start(copy, "home")
    assert feedback.assigned["value"][1].record == record

    monkeypatch.setattr(batch, "run_all", without_running)
    _, lines = hand_in(out, {"mine.ipynb": saved})
    assert lines["mine.ipynb"].points["core"] == 1
    at_first, _, at_last = text(out / "report.html").partition("Mistakes that were handed in")
    assert "counts deviations" in at_first
    assert ">2.0<" in at_first
    assert "counts deviations" not in at_last


@pytest.mark.parametrize("junk", [7, {"x": 1}, {"x": ["<b>", 0, 0, 0]}, {"x": [-1, True, "", 0]}])
def test_a_damaged_record_is_passed_over(junk):
    assert tries.saved_in({"cells": [{"outputs": [3, {"metadata": {tries.KEY: junk}}]}]}) == {}


@pytest.mark.slow
def test_a_real_kernel_saves_the_record_in_the_notebook(out, own, tmp_path):
    (copy,) = assign(out, own, 1)
    for answers in ({"value": f'check("value", {right_and_mistaken(copy)[1]})'}, key_of(out, copy)):
        notebook = nbformat.from_dict(filled(out, copy, answers))
        NotebookClient(notebook, timeout=300).execute(cwd=str(tmp_path))
    record = tries.saved_in(json.loads(json.dumps(notebook)))
    assert {key.split()[1]: each[:2] for key, each in record.items()} == {
        "value": (2, False),
        "function": (1, True),
        "choice": (1, True),
    }


def test_the_home_page_gathers_an_assignment_and_can_restore_it(out, own, tmp_path):
    (copy,) = assign(out, own, 1, is_test=True)
    saved = filled(out, copy, {"value": "exam_mark = 1", "choice": "spoilt"})
    card = {"output_type": "display_data", "data": {"text/plain": "● Recorded."}}
    answer_cells(saved)["value"]["outputs"] = [card]
    (tmp_path / "test.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    (sheet,) = work.sheets(tmp_path)[0].values()  # And nothing from the book beside it.
    assert sheet.is_test
    assert list(sheet.statuses.values()) == ["recorded", "unanswered", "unchecked"]
    assert "test.ipynb" in zipfile.ZipFile(io.BytesIO(work.hand_in(tmp_path))).namelist()
    assert work.as_handed_out("test.ipynb", saved)["cells"] == opened(out, copy)["cells"][5:-2]
