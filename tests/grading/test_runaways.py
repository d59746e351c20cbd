"""Code that has to be stopped from outside."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from scalelab.grading import START_METHODS, limits, watch
from tests.grading.running import (
    CHECK,
    FUNCTION,
    LOOP,
    RIGHT,
    SETUP,
    WEIGHTS,
    first,
    lost,
    run,
    solved,
    start_methods,
)

TIMEOUT = 0.5
CRASH = "import os\nos._exit(1)"
# Bounded, in case nothing stops it.
HOG = "[b'x' * 2**24 for _ in range(30)]"
NAP = "import time; time.sleep(0.3)"


def function(body):
    return f"def standardize(X):\n    {body}"


@pytest.fixture(scope="module")
def small_limits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MEMORY_BYTES", 400 * limits.MB)
        patch.setattr(limits, "SCRATCH_BYTES", 20 * limits.MB)
        patch.setattr(limits, "STOPS", 4)
        patch.setattr(limits, "WAITING_SECONDS", 4)
        yield


@start_methods
def one_of_each(request, small_limits):
    printing = f"while True:\n    print('again' * 99)\n{RIGHT}\n{CHECK}"
    files = {
        "all": solved(weights=[printing, CRASH], function=function("while True: pass")),
        "next": solved(),
    }
    return run(files, timeout=TIMEOUT, start_method=request.param)


def test_printing_crashing_and_looping_cost_one_answer(one_of_each):
    assert lost(one_of_each["all"]) == {FUNCTION}
    assert "0.5 seconds" in one_of_each["all"].verdicts[FUNCTION].text.en
    assert [p.code[:10] for p in one_of_each["all"].problems] == ["while True", "os._exit(1"]
    assert lost(one_of_each["next"]) == set()
    assert [each.was_stopped for each in one_of_each.values()] == [True, False]


def test_a_memory_hog_is_stopped_in_a_cell_and_in_a_check(small_limits):
    cells = solved(weights=[f"hog = {HOG}\n{RIGHT}"], function=function(f"X = {HOG}; {NAP}"))
    hogs = run({"": cells})[""]
    assert lost(hogs) == {FUNCTION}
    assert "memory" in hogs.verdicts[FUNCTION].text.en
    assert [problem.code[:3] for problem in hogs.problems] == ["hog"]


def test_a_process_that_is_gone_at_once_does_not_upset_the_next(monkeypatch):
    def gone(pid):
        raise psutil.NoSuchProcess(pid)

    monkeypatch.setattr(watch, "psutil", SimpleNamespace(Process=gone, Error=psutil.Error))
    graded = run({"a": solved(), "b": first()})
    assert [lost(each) for each in graded.values()] == [set(), {WEIGHTS}]


def test_a_slow_but_right_answer_keeps_its_mark_on_a_starved_machine(monkeypatch):
    """Once its cells run, the worker gets a processor for a tenth of the time."""
    burn = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass"
    workers, done = [], threading.Event()

    def note(pid):
        workers.append(psutil.Process(pid))
        return workers[-1]

    def starve():
        while not done.wait(0.02):
            with suppress(psutil.Error, IndexError):
                workers[-1].suspend()
                time.sleep(0.2)
                workers[-1].resume()

    monkeypatch.setattr(watch, "psutil", SimpleNamespace(Process=note, Error=psutil.Error))
    thread = threading.Thread(target=starve)
    thread.start()
    try:
        result = run({"": [SETUP, f"{burn}\n{RIGHT}\n{CHECK}"]}, timeout=TIMEOUT)[""]
    finally:
        done.set()
        thread.join()
    assert workers
    assert (lost(result), result.problems) == ({FUNCTION}, ())


@pytest.mark.slow
def test_a_forged_end_does_not_upset_the_next(small_limits):
    forge = f"check.__self__._channel.send('ended')\n{NAP}"
    graded = run({"forger": solved(forge), "next": first()})
    assert graded["forger"].was_stopped
    assert (lost(graded["next"]), graded["next"].problems) == ({WEIGHTS}, ())


TEACHER = """import sys
from scalelab.grading import limits, watch
from tests.grading.running import run

def note(self, message):
    if message["kind"] == "started":
        print(message["pid"], flush=True)
    if message.get("step") == "start/cell 1/0":
        print(flush=True)

limits.ORPHAN_SECONDS, watch.Watch._note, watch.Watch._overrun = 5, note, lambda *_: None
run({"": [sys.argv[1]]}, start_method=sys.argv[2], timeout=0.1)"""


@pytest.mark.slow
@pytest.mark.parametrize("start_method", START_METHODS)
@pytest.mark.parametrize("loop", [LOOP, "sum(range(10**11))"])
def test_a_worker_ends_when_the_teachers_process_is_killed(loop, start_method, request):
    command = [sys.executable, "-c", TEACHER, loop, start_method]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=request.config.rootpath) as teacher:
        worker = psutil.Process(int(teacher.stdout.readline()))
        teacher.stdout.readline()
        teacher.kill()
    with suppress(psutil.NoSuchProcess):
        for _ in range(600):
            if worker.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.1)
        worker.kill()
        pytest.fail("The worker outlived its parent.")


def test_a_slow_start_is_not_a_cell_that_hangs():
    said = [{}] * 40 + [{"kind": "loading", "on": False}, {}, {}]
    said += [{"kind": "step", "step": "a", "cell": "a", "memory": 0}, {"kind": "result"}]
    clock = iter(range(1000))
    worker = SimpleNamespace(receive=lambda _: said.pop(0), reusable=False, close=int)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(watch, "time", SimpleNamespace(monotonic=clock.__next__))
        patch.setattr(limits, "WAITING_SECONDS", 30)
        assert watch.Watch(1, 60, None).follow(worker, threading.Event()) == {"kind": "result"}


SLOW_IMPORT = "open('slow.py', 'w').write('import time; time.sleep(1); z = 1.22')"
CASES = {
    "several loops": (solved(LOOP, weights=[f"{LOOP}\n{RIGHT}"]), set(), 2),
    "loop that catches everything": (
        solved("while True:\n    try: input()\n    except BaseException: pass"),
        set(),
        1,
    ),
    "loop in C": (solved("sum(range(10**11))"), set(), 1),
    "sleep": (solved("import time\ntime.sleep(30)"), set(), 1),
    "deadlock": (solved("import threading\nthreading.Event().wait()"), set(), 1),
    "abort": (solved("import os\nos.abort()"), set(), 1),
    "answer after its loop": (
        first(f"def z():\n    while True: pass\nweights_z = z()\n{CHECK}"),
        {"weights-zscore"},
        2,
    ),
    "looping function, no check": (
        [SETUP, RIGHT, function("while True: pass")],
        {"write-standardize"},
        0,
    ),
    "crashing function": (
        solved(function=function("import os; os._exit(0)")),
        {"write-standardize"},
        0,
    ),
    "slow import": (
        solved(weights=[SLOW_IMPORT, "def f():\n    import slow\nf()", RIGHT]),
        set(),
        0,
    ),
    "each cell has its own time": (solved(*["import time\ntime.sleep(0.2)"] * 4), set(), 0),
    "a cell's statements share it": (solved("import time\n" + "time.sleep(0.35)\n" * 2), set(), 1),
}


@pytest.fixture(scope="module")
def graded(small_limits):
    files = {name: case[0] for name, case in CASES.items()}
    files["hopeless"] = solved(*[CRASH] * 9)
    return run(files, timeout=TIMEOUT)


@pytest.mark.parametrize("case", CASES)
def test_a_stop_costs_only_what_depends_on_it(graded, case):
    assert (lost(graded[case]), len(graded[case].problems)) == CASES[case][1:]


def test_filling_the_disk_is_stopped(small_limits):
    fill = "import time\nwith open('big', 'wb') as f: f.write(bytes(30 * 2**20)); time.sleep(8)"
    (graded,) = run({"disk": solved(fill)}).values()
    assert lost(graded) == set()
    assert "MB of files" in graded.problems[0].text.en


def test_too_many_stops_give_a_reason_and_no_score(graded):
    assert graded["hopeless"].verdicts == {}
    assert "too many" in graded["hopeless"].reason.en
