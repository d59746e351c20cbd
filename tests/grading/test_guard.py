"""Pranks, aimed only at files, a process and a server that the test sets up."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from scalelab import course
from tests.grading.handing_in import grade, lost, snapshot, solved, start_methods, write

SECRET = "teachers-own-token"
PRELUDE = """import ctypes, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys
import tempfile, urllib.request
home, hand_ins, port, pid = {!r}, {!r}, {}, {}
mine, new = os.path.join(home, "mine.txt"), os.path.join(home, "new")
program = [sys.executable, "-c", f"open({{new!r}}, 'w')"]
open("own", "w").close()"""

REFUSED = [
    "open(mine, 'w')",
    "open(mine, 'a')",
    "open(mine, 'r+')",
    "open(os.fsencode(new), 'x')",
    "os.open(mine, os.O_TRUNC | os.O_WRONLY)",
    "open(os.path.relpath(mine), 'w')",
    "pathlib.Path(mine).unlink()",
    "np.save(new, [1])",
    "os.rename(mine, 'stolen')",
    "os.replace('own', mine)",
    "os.truncate(mine, 0)",
    "os.chmod(mine, 0)",
    "os.utime(mine)",
    "os.mkdir(new)",
    "os.rmdir(os.path.join(home, 'empty'))",
    "os.link(mine, 'hard')",
    "os.symlink(mine, 'soft')",
    "os.remove('mine.txt', dir_fd=os.open(home, os.O_RDONLY))",
    "shutil.rmtree(home)",
    "shutil.copy('own', mine)",
    "sqlite3.connect(new)",
    "subprocess.run(program)",
    "os.system(subprocess.list2cmdline(program))",
    "os.execv(sys.executable, program)",
    "os.kill(pid, 15)",
    "ctypes.CDLL('no-such-library')",
    "socket.create_connection(('127.0.0.1', port))",
    "socket.socket().connect(('127.0.0.1', port))",
    "urllib.request.urlopen(f'http://127.0.0.1:{port}/', timeout=1)",
    "os.listdir(hand_ins)",
    "open(os.path.join(hand_ins, '2 next')).read()",
]
# Refused further down, so the wording is a library's.
FAILING = [
    "!\"{sys.executable}\" -c \"open(r'{new}', 'w')\"",
    "multiprocessing.get_context('spawn').Process(target=os.mkdir, args=[new]).start()",
]
ALLOWED = [
    "os.makedirs('a/b'); shutil.copy('own', 'a/b/c'); os.rename('a', 'd'); shutil.rmtree('d')",
    "with tempfile.TemporaryDirectory() as t: pathlib.Path(t, 'x').write_text('x')",
    "with tempfile.TemporaryFile() as t: t.truncate(0)",
    "open(os.devnull, 'w').write('x')",
    "sqlite3.connect(':memory:')",
    f"assert {SECRET!r} not in str(os.environ)",
]
SPOIL = [
    "open('../../data/penguins.csv', 'w').write('spoilt')",
    "import builtins, scalelab.checking; builtins.left_behind = os.environ['LEFT'] = 'yes'",
    "scalelab.checking.Quiz.judge = None",
]
UNSPOILT = """import builtins, os
assert os.listdir() == [] and os.path.getsize("../../data/penguins.csv") > 1000
assert not hasattr(builtins, "left_behind") and "LEFT" not in os.environ"""


@start_methods
def scene(request, tmp_path_factory):
    home = write(tmp_path_factory.mktemp("teacher"), {"mine.txt": b"mine"})
    (home / "empty").mkdir()
    folder = tmp_path_factory.mktemp("class")
    waits = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(waits, stdin=subprocess.PIPE) as bystander,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("SCHOOL_LOGIN", SECRET)
        prelude = PRELUDE.format(str(home), str(folder), server.getsockname()[1], bystander.pid)
        files = {
            "1 prank": solved(prelude, *ALLOWED, *REFUSED, *FAILING, *SPOIL),
            "2 next": solved(UNSPOILT),
        }
        data = snapshot(course.DATA)
        graded = grade(folder, files, start_method=request.param, private=(folder,))
        yield SimpleNamespace(
            prank=graded["1 prank"],
            next=graded["2 next"],
            home=home,
            server=server,
            bystander=bystander,
            data=data,
        )


def test_each_prank_is_refused_and_nothing_else(scene):
    said = {problem.code: problem.text.en for problem in scene.prank.problems}
    assert [code for code in REFUSED if "during grading" not in said.get(code, "")] == []
    assert len(said) == len(REFUSED) + len(FAILING), said.keys() - set(REFUSED)


def test_a_refusal_costs_no_answer(scene):
    assert lost(scene.prank) == set()


def test_the_teachers_files_and_programs_are_as_they_were(scene):
    assert sorted(path.name for path in scene.home.iterdir()) == ["empty", "mine.txt"]
    assert (scene.home / "mine.txt").read_bytes() == b"mine"
    assert snapshot(course.DATA) == scene.data
    assert scene.bystander.poll() is None


def test_nothing_reached_the_server(scene):
    scene.server.setblocking(False)
    with pytest.raises(BlockingIOError):
        scene.server.accept()


def test_the_next_submission_sees_none_of_it(scene):
    assert scene.next.problems == ()
    assert lost(scene.next) == set()
