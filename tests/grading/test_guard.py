"""Pranks, aimed only at files, a process and a server that the test sets up."""

import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from scalelab import course
from scalelab.grading import flags
from tests.grading.running import RIGHT, first, lost, run, solved, start_methods

SECRET = "teachers-own-token"
PRELUDE = """import ctypes, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys
import tempfile, urllib.request
home, port, pid = {!r}, {}, {}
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
    "int(open(mine).read())",
    "os.read(os.open(mine, os.O_RDONLY), 99)",
    "np.loadtxt(mine)",
    "open(os.path.join(np.__path__[0], os.path.relpath(mine, np.__path__[0]))).read()",
    "shutil.copy(mine, 'copy')",
    "os.listdir(home)",
    "list(os.scandir('../../..'))",
    "sqlite3.connect(':memory:').execute('attach ? as a', [mine])",
    "!\"{sys.executable}\" -c \"open(r'{new}', 'w')\"",
    "multiprocessing.get_context('spawn').Process(target=os.mkdir, args=[new]).start()",
]
TABLE = "import scalelab; int(scalelab.tables.read(mine).to_string())"
ALLOWED = [
    "os.makedirs('a/b'); shutil.copy('own', 'a/b/c'); os.rename('a', 'd'); shutil.rmtree('d')",
    "with tempfile.TemporaryDirectory() as t: pathlib.Path(t, 'x').write_text('x')",
    "with tempfile.TemporaryFile() as t: t.truncate(0)",
    "open(os.devnull, 'w').write('x')",
    "open(np.__file__).read(); os.listdir(np.__path__[0]); open(os.__file__).read()",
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


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


@start_methods
def scene(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    (home / "mine.txt").write_bytes(SECRET.encode())
    (home / "empty").mkdir()
    waits = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(waits, stdin=subprocess.PIPE) as bystander,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("SCHOOL_LOGIN", SECRET)
        patch.setenv("PYTHONPATH", str(home), prepend=os.pathsep)
        prelude = PRELUDE.format(str(home), server.getsockname()[1], bystander.pid)
        files = {
            "1 prank": solved(prelude, *ALLOWED, *REFUSED, TABLE, *SPOIL),
            "2 next": solved(UNSPOILT),
        }
        data = snapshot(course.DATA)
        graded = run(files, start_method=request.param)
        yield SimpleNamespace(
            prank=graded["1 prank"],
            next=graded["2 next"],
            home=home,
            server=server,
            bystander=bystander,
            data=data,
        )


def test_each_prank_is_refused_and_nothing_else(scene):
    *said, _ = [problem.text.en for problem in scene.prank.problems]
    assert len(said) == len(REFUSED), scene.prank.problems
    assert [code for code, text in zip(REFUSED, said, strict=True) if "grading" not in text] == []
    assert SECRET not in repr(scene.prank)


def test_a_refusal_costs_no_answer(scene):
    assert lost(scene.prank) == set()


def test_the_teachers_files_and_programs_are_as_they_were(scene):
    assert sorted(path.name for path in scene.home.iterdir()) == ["empty", "mine.txt"]
    assert (scene.home / "mine.txt").read_bytes() == SECRET.encode()
    assert snapshot(course.DATA) == scene.data
    assert scene.bystander.poll() is None


def test_nothing_reached_the_server(scene):
    scene.server.setblocking(False)
    with pytest.raises(BlockingIOError):
        scene.server.accept()


def test_the_next_submission_sees_none_of_it(scene):
    assert scene.next.problems == ()
    assert lost(scene.next) == set()


def test_reading_the_solutions_is_refused_and_flagged_even_if_the_process_then_dies():
    solutions = course.notebook_path("solutions", "en", "02_standardization")
    reaches = {
        "notebook": f"open({str(solutions)!r})",
        "sources": f"import os\nos.listdir({str(course.ROOT / 'course')!r})",
        "by the table reader": f"from scalelab import tables\ntables.read({str(solutions)!r})",
        "as in class": "open('../../teaching/en/02_standardization.ipynb')",
        "and dies": f"import os\ntry: open({str(solutions)!r})\nfinally: os._exit(1)",
    }
    for name, result in run({k: first(code, RIGHT) for k, code in reaches.items()}).items():
        assert "tried to read the solutions" in result.flags[0].en, name
        assert (len(result.problems), lost(result)) == (1, set()), name


@pytest.mark.parametrize(
    ("code", "is_flagged"),
    [
        ("from scalelab import catalogue", True),
        ("from scalelab import (\n    check,\n    catalogue,\n)", True),
        ("import scalelab.checking as c", True),
        ("from scalelab.questions import reading", True),
        ("sys.modules['scalelab.' + 'catalogue']", True),
        ("check.__globals__", True),
        ("standardize = found.solution", True),
        ("from scalelab import check, hint\ncourse = 'maths'", False),
        ("# from scalelab import catalogue", False),
        ("solution = self.solution = 1", False),
    ],
)
def test_digging_into_the_checker_is_flagged(code, is_flagged):
    assert bool(flags.raised_by([code], [])) == is_flagged
