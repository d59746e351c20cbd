"""Grading again, being interrupted, and bad arguments: nothing is lost."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from signal import SIG_DFL, SIGINT
from signal import signal as set_handler

import psutil
import pytest

from scalelab.grading import batch, publishing, spreadsheets
from scalelab.grading.records import Submission
from tests.grading.handing_in import rows, run_command, snapshot, solved, write

EARLIER = {
    "feedback/a.html": b"a",
    "feedback/b.html": b"b",
    "grades.csv": b"1",
    "report.html": b"1",
}
LATER = {"feedback/c.html": b"c", "grades.csv": b"2", "report.html": b"2"}


@pytest.fixture
def out(tmp_path):
    publishing.publish(tmp_path / "out", EARLIER.items())
    return tmp_path / "out"


def visible(out):
    files = {path.relative_to(out).as_posix(): content for path, content in snapshot(out).items()}
    return {name: content for name, content in files.items() if not name.startswith(".")}


def test_grading_again_replaces_the_results(out):
    assert publishing.publish(out, LATER.items()) == []
    assert visible(out) == LATER


def test_the_teachers_own_files_and_edits_are_kept(out):
    own = {"notes.txt": b"mine", "feedback/mine.html": b"mine", "feedback/b.html": b"edited"}
    write(out, own | {"grades.csv": b"edited"})
    assert publishing.publish(out, LATER.items()) == [out / "grades (1).csv"]
    assert visible(out) == LATER | own | {"grades (1).csv": b"edited"}


@pytest.mark.parametrize("trouble", [PermissionError, KeyboardInterrupt])
def test_a_failure_half_way_leaves_the_earlier_results(out, monkeypatch, trouble):
    before, replace, troubles = snapshot(out), Path.replace, [trouble]

    def failing(path, target):
        if target.name == "report.html" and troubles:
            raise troubles.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(trouble):
        publishing.publish(out, LATER.items())
    assert snapshot(out) == before


def test_a_file_open_in_excel_is_named_before_grading_starts(out, tmp_path, monkeypatch):
    before, open_file = snapshot(out), Path.open

    def as_on_windows(path, mode="r", *args, **kwargs):
        if path.name == "grades.csv" and "+" in mode:
            raise PermissionError
        return open_file(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", as_on_windows)
    monkeypatch.delattr(batch, "grade_all")
    with pytest.raises(SystemExit, match=r"grades\.csv.*Excel"):
        run_command(write(tmp_path / "in", {"a.ipynb": solved()}), out)
    assert snapshot(out) == before


def test_results_inside_the_hand_ins_are_not_graded_next_time(tmp_path):
    write(tmp_path, {"essay.txt": b"hello"})
    for _ in range(2):
        run_command(tmp_path, tmp_path / "out")
        assert [row["file"] for row in rows(tmp_path / "out" / "grades.csv")] == ["essay.txt"]


@pytest.mark.parametrize(
    ("source", "target", "complaint"),
    [
        ("missing", "out", "no such folder"),
        ("empty", "out", "no files"),
        ("in/cut.zip", "out", "damaged"),
        ("in", "in", "another --out"),
        ("in", "in/cut.zip", "cut.zip"),
    ],
)
def test_bad_arguments_get_one_clear_line(tmp_path, source, target, complaint):
    before = snapshot(write(tmp_path, {"in/cut.zip": b"PK"}))
    (tmp_path / "empty").mkdir()
    with pytest.raises(SystemExit, match=complaint):
        run_command(tmp_path / source, tmp_path / target)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_the_timeout_is_a_positive_number(tmp_path, capsys, seconds):
    with pytest.raises(SystemExit):
        run_command(tmp_path, tmp_path / "out", "--timeout", seconds)
    assert "above 0" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name", ["+1", "-1", "@a", " =1", "1e5", "202601010001", "3-4", "3月5日", "TRUE", "Jan 5"]
)
def test_a_name_that_excel_would_convert_is_marked_as_text(name):
    assert f"\n'{name},".encode() in spreadsheets.grades_csv([Submission("file", name)])


@pytest.mark.parametrize("name", ["Ann", "May", "20260101", "01 张三", "02_standardization"])
def test_other_names_are_left_alone(name):
    assert f"\n{name},".encode() in spreadsheets.grades_csv([Submission("file", name)])


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process.")
@pytest.mark.parametrize("signal", [2, 9], ids=["Ctrl+C", "killed"])
def test_an_interrupted_run_leaves_the_results_and_no_process(out, tmp_path, monkeypatch, signal):
    before = snapshot(out)
    waits = "import time\nopen('running', 'w')\ntime.sleep(200)"
    source = write(tmp_path / "in", {"a.ipynb": solved(waits)})
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    arguments = ["grade", source, "--out", out, "--timeout", "200"]
    # Tests started in the background ignore Ctrl+C, and so would the command.
    listen = partial(set_handler, SIGINT, SIG_DFL)
    command = [sys.executable, "-m", "scalelab", *arguments]
    with subprocess.Popen(command, preexec_fn=listen) as teacher:
        until(lambda: list(tmp_path.glob("scalelab-*/exercises/*/running")))
        workers = psutil.Process(teacher.pid).children(recursive=True)
        teacher.send_signal(signal)
    assert workers
    until(lambda: all(map(is_gone, workers)))
    assert snapshot(out) == before


def test_help_loads_nothing_heavy():
    script = "import sys, scalelab.cli as c; c._parser(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
