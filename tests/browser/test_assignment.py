"""An assignment dropped into a student's working folder, in real JupyterLab."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from scalelab.assigning import tries
from tests.assigning.setting import assign, from_docs, path_of
from tools.browser import lab

pytestmark = pytest.mark.slow
ANSWER = "answer:value"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    out = tmp_path_factory.mktemp("teacher") / "book"
    own = from_docs(out.parent)
    with lab(tmp_path_factory.mktemp("student"), "--lang", "en") as running:
        for name in ("homework", "test"):
            (copy,) = assign(out, own, 1, name, is_test=name == "test", language="en")
            shutil.copy(path_of(out, copy), running.folder / f"{name}.ipynb")
        yield running


def answer(session, value):
    return session.retype(ANSWER, f'exam_mark = {value}\ncheck("value", exam_mark)')


def test_tries_are_saved_through_a_restart_and_an_exercise_is_restored(session):
    session.open("homework.ipynb")
    session.run_all()
    expect(answer(session, 1)).to_contain_text("Not yet")
    session.open("homework.ipynb")  # Unsaved, and with a new kernel.
    session.run_all()
    expect(answer(session, 2)).to_contain_text("Not yet")
    session.run_all()
    session.command("docmanager:save")
    record = tries.saved_in(json.loads((session.folder / "homework.ipynb").read_bytes()))
    assert [each[:2] for each in record.values()] == [(2, False)]
    session.go_to(ANSWER)
    session.command("scalelab:restore")
    expect(session.go_to(ANSWER)).to_contain_text("exam_mark = ...")


def test_a_test_shows_no_verdict_anywhere(session):
    session.open("test.ipynb")
    session.type_over(ANSWER, 'exam_mark = 1\ncheck("value", exam_mark)')
    session.run_all()
    expect(session.go_to("progress()")).to_contain_text("1 of 3 recorded")
    session.command("docmanager:save")
    session.open()
    expect(session.home.locator("#others tr", has_text="test.ipynb")).to_contain_text("A test")
    gathered = session.home.locator("#gathered li", has_text="test.ipynb")
    expect(gathered).to_contain_text("Unanswered: 2, 3")
    expect(gathered).not_to_contain_text("Not right")
