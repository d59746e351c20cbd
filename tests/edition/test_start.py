"""What follows a double-click, short of JupyterLab."""

import io
import os
import shutil

import pytest

from scalelab import workspace
from scalelab.edition import Problem, folders, start


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (drive := tmp_path / "E").mkdir()
    monkeypatch.setattr(folders, "drives", lambda: [drive])
    return drive


@pytest.fixture
def root(tmp_path, stick, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {"LOCALAPPDATA": str(tmp_path / "local")})
    monkeypatch.setattr(start, "_READING_SECONDS", 0)
    (folder := tmp_path / "机房 软件/new").mkdir(parents=True)
    return folder


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))


def student(place, name, work="work"):
    folder = place / folders.STUDENTS / name
    workspace.write(folder / "exercises/zh/01.ipynb", work.encode())
    return folder


def work_in(folder):
    return (folder / "exercises/zh/01.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize("typed", ["2", "２", "max", " Max "])
def test_a_student_is_chosen_by_number_or_name(root, typing, typed):
    student(root, "Ann")
    wanted = student(root, "Max")
    typing(typed)
    assert folders.choose(root) == wanted


@pytest.mark.parametrize(
    "typed", ["", "0", "7", "..", "../x", r"a\b", "C:x", "CON", "nul.txt", "a?", "a.", "x" * 41]
)
def test_what_cannot_name_a_folder_is_asked_again(root, typing, typed):
    typing(typed, "20240301")
    assert folders.choose(root) == root / folders.STUDENTS / "20240301"


def test_work_is_found_in_an_older_edition_and_on_a_stick(root, stick, typing, capsys):
    older, carried = student(root.with_name("old"), "张三"), student(stick, "张三")
    os.utime(older / "exercises/zh/01.ipynb", (1e9, 1e9))
    assert folders.of_students(root) == [carried, older]
    typing("张三", "2")
    assert folders.choose(root) == older
    assert "Several have that name" in capsys.readouterr().out


def test_a_teacher_keeps_the_folder_of_an_older_edition(root):
    assert folders.of_teacher(root) == root / folders.TEACHER
    (older := root.with_name("old") / folders.TEACHER).mkdir(parents=True)
    assert folders.of_teacher(root) == older


def test_copying_to_a_stick_keeps_what_was_on_it(root, stick, typing):
    student(root, "张三", "today")
    os.utime(student(stick, "张三", "at home") / "exercises/zh/01.ipynb", (1e9, 1e9))
    typing("1", "", "9", "1")
    start.main(str(root), "zh", "copy")
    on_it = {each.name: work_in(each) for each in (stick / folders.STUDENTS).iterdir()}
    assert on_it == {"张三": "today", "张三 (1)": "at home"}


def test_a_full_stick_keeps_what_was_on_it(root, stick, monkeypatch):
    def half(source, target, copy_function):
        target.mkdir()
        raise OSError("No space left on device")

    earlier = student(stick, "Ann", "earlier")
    monkeypatch.setattr(shutil, "copytree", half)
    with pytest.raises(Problem, match="full"):
        folders.copy(student(root, "Ann"), earlier.parent)
    assert [work_in(each) for each in earlier.parent.iterdir()] == ["earlier"]


def test_a_folder_that_cannot_be_written_is_named(root, typing):
    (root / folders.STUDENTS).touch()
    typing("张三")
    with pytest.raises(SystemExit, match=r"无法在 .*张三 里保存"):
        start.main(str(root), "zh", "open")


def test_with_no_port_it_says_so(root, monkeypatch):
    def refuse(address):
        raise PermissionError(13, "forbidden")

    monkeypatch.setattr("socket.create_server", refuse)
    with pytest.raises(SystemExit, match="端口"):
        start.main(str(root), "zh", "teacher")


def test_a_second_start_opens_the_first_and_never_one_that_has_ended(root, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    state = start._keep_apart(root, "open")
    (state / "running").write_bytes(b"yesterday's address\nAnn")
    with start.only_one(state) as is_first:
        assert is_first
        start.main(str(root), "en", "open")
        assert "starting in another window" in capsys.readouterr().out
        (state / "running").write_bytes(b"today's address\nMax")
        start.main(str(root), "en", "open")
    assert opened == ["today's address"]
    assert "for Max" in capsys.readouterr().out
