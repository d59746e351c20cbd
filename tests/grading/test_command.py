"""Two runs at once, a kill, a full disk and bad arguments: nothing is lost."""

import errno
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from signal import SIG_DFL, SIGINT
from signal import signal as set_handler

import psutil
import pytest

from scalelab.grading import book
from tests.grading.handing_in import (
    marks,
    rows,
    run_command,
    scoring,
    snapshot,
    solved,
    text,
    write,
)

ANN, BO = {"a.ipynb": scoring(1, 0, "Ann")}, {"b.ipynb": scoring(2, 0, "Bo")}
BOTH = {"Ann": (1, 0), "Bo": (2, 0)}


@pytest.mark.usefixtures("hand_in")
def test_runs_at_once_all_count(out, tmp_path):
    wanted = {f"Pupil{letter}": (core, 0) for core, letter in enumerate("ABCD")}
    folders = [
        [write(tmp_path / name, {"a.ipynb": scoring(*points, name)})]
        for name, points in wanted.items()
    ]
    with ThreadPoolExecutor(len(folders)) as pool:
        list(pool.map(partial(book.add, out), folders))
    assert marks(out) == wanted
    assert len(list((out / "feedback").iterdir())) == len(wanted)
    assert not (out / "earlier").exists()


def test_a_disk_too_full_for_the_record(hand_in, out, monkeypatch):
    hand_in(ANN)
    connect = sqlite3.connect

    def with_no_room(*args, **options):
        record = connect(*args, **options)
        record.execute("PRAGMA max_page_count = 1")  # Which means: as it is now.
        return record

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"disk full.*is safe"):
        patch.setattr(sqlite3, "connect", with_no_room)
        hand_in(BO | {"c.ipynb": scoring(2, 0, "Cy", extra=[str(list(range(9999)))])})
    assert marks(out) == {"Ann": (1, 0)}
    hand_in(BO)
    assert marks(out) == BOTH


@pytest.mark.parametrize("files_that_fit", [0, 1, 4])
def test_a_disk_too_full_for_the_views(hand_in, out, tmp_path, monkeypatch, files_that_fit):
    hand_in(ANN)
    late, room, write_bytes = (
        write(tmp_path / "late", BO),
        [True] * files_that_fit,
        Path.write_bytes,
    )

    def until_full(path, content):
        write_bytes(path, content if room else content[:9])
        if not (room and room.pop()):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(Path, "write_bytes", until_full)
        run_command(out, late)
    assert marks(out)["Ann"] == (1, 0)
    hand_in({})
    assert marks(out) == BOTH
    assert len(list((out / "feedback").iterdir())) == 2


@pytest.mark.usefixtures("hand_in")
def test_a_book_inside_the_hand_ins_is_not_graded_next_time(tmp_path):
    for _ in range(2):
        run_command(tmp_path / "in" / "out", write(tmp_path / "in", ANN))
        assert rows(tmp_path / "in" / "out" / "grades.csv", "file") == [("a.ipynb",)]


def test_with_no_hand_ins_there_has_to_be_a_book(out):
    with pytest.raises(SystemExit, match="no book"):
        run_command(out)
    assert not out.exists()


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
    before = snapshot(write(tmp_path, {"in/cut.zip": b"PK", "in/a.ipynb": solved()}))
    (tmp_path / "empty").mkdir()
    with pytest.raises(SystemExit, match=complaint):
        run_command(tmp_path / target, tmp_path / source)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_the_timeout_is_a_positive_number(tmp_path, capsys, seconds):
    with pytest.raises(SystemExit):
        run_command(tmp_path / "out", tmp_path, "--timeout", seconds)
    assert "above 0" in capsys.readouterr().err


def test_only_a_name_that_excel_would_convert_is_marked_as_text(hand_in, out):
    risky = ["+1", "-1", "@a", "=1", "1e5", "202601010001", "3-4", "3月5日", "TRUE", "Jan 5"]
    safe = ["Ann", "May", "20260101", "01 张三", "02_standardization"]
    hand_in({f"{n:02}.ipynb": scoring(1, 0, name) for n, name in enumerate(risky + safe)})
    students = [row["student"] for row in rows(out / "grades.csv")]
    assert students == [f"'{name}" for name in risky] + safe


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
def test_an_interrupted_run_leaves_the_results_and_no_process(
    hand_in, out, tmp_path, monkeypatch, capsys, signal
):
    hand_in(ANN)
    waits = "import time\nopen('running', 'w')\ntime.sleep(200)"
    source = write(tmp_path / "in", {"a.ipynb": solved(waits)})
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    arguments = ["grade", source, "--out", out, "--timeout", "200", "--lang", "en"]
    # Tests started in the background ignore Ctrl+C, and so would the command.
    listen = partial(set_handler, SIGINT, SIG_DFL)
    command = [sys.executable, "-m", "scalelab", *arguments]
    with (
        (tmp_path / "log").open("wb") as log,
        subprocess.Popen(command, stderr=log, preexec_fn=listen) as teacher,
    ):
        until(lambda: list(tmp_path.glob("scalelab-*/exercises/*/running")))
        workers = psutil.Process(teacher.pid).children(recursive=True)
        teacher.send_signal(signal)
    assert workers
    until(lambda: all(map(is_gone, workers)))
    assert ("Nothing is lost" in text(tmp_path / "log")) == (signal == SIGINT)
    hand_in(BO)
    assert f"stopped before it had added {source}" in capsys.readouterr().out
    assert marks(out) == BOTH


def test_help_loads_nothing_heavy():
    script = "import sys, scalelab.cli as c; c._parser(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
