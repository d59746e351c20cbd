"""Code that has to be stopped from outside."""

from types import SimpleNamespace

import psutil
import pytest

from scalelab.grading import limits, watch
from tests.grading.handing_in import CHECK, LOOP, RIGHT, grade, lost, solved, start_methods

TIMEOUT = 0.5
CRASH = "import os\nos._exit(1)"
# Bounded, in case nothing stops it.
HOG = "[b'x' * 2**24 for _ in range(30)]"


def function(body):
    return f'def standardize(X):\n    {body}\n\ncheck("write-standardize", standardize)'


@pytest.fixture(scope="module")
def small_limits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MEMORY_BYTES", 400 * limits.MB)
        patch.setattr(limits, "SCRATCH_BYTES", 20 * limits.MB)
        patch.setattr(limits, "STOPS", 4)
        yield


@start_methods
def one_of_each(request, tmp_path_factory, small_limits):
    files = {
        "all": solved(
            weights_z=f"{RIGHT}\nwhile True:\n    print('again' * 99)\n{CHECK}",
            queue_deviation=f"{CRASH}\nqueue_deviation = 3",
            standardize=function("while True: pass"),
        ),
        "next": solved(),
    }
    folder = tmp_path_factory.mktemp("class")
    return grade(folder, files, timeout=TIMEOUT, start_method=request.param)


def test_printing_crashing_and_looping_cost_one_answer(one_of_each):
    assert lost(one_of_each["all"]) == {"write-standardize"}
    assert "0.5 seconds" in one_of_each["all"].verdicts["write-standardize"].text.en
    assert [p.code[:10] for p in one_of_each["all"].problems] == ["while True", "os._exit(1"]
    assert lost(one_of_each["next"]) == set()


@start_methods
def hogs(request, tmp_path_factory, small_limits):
    files = {"both": solved(weights_z=f"hog = {HOG}\n{RIGHT}", standardize=function(f"X = {HOG}"))}
    return grade(tmp_path_factory.mktemp("class"), files, start_method=request.param)["both"]


def test_a_memory_hog_is_stopped_in_a_cell_and_in_a_check(hogs):
    assert lost(hogs) == {"write-standardize"}
    assert "memory" in hogs.verdicts["write-standardize"].text.en
    assert [problem.code[:3] for problem in hogs.problems] == ["hog"]


def test_a_process_that_is_gone_at_once_does_not_upset_the_next(tmp_path, monkeypatch):
    def gone(pid):
        raise psutil.NoSuchProcess(pid)

    monkeypatch.setattr(watch, "psutil", SimpleNamespace(Process=gone, Error=psutil.Error))
    graded = grade(tmp_path, {"a": solved(), "b": solved(weights_z=[])})
    assert [each.score for each in graded.values()] == [10, 9]


SLOW_IMPORT = "open('slow.py', 'w').write('import time; time.sleep(1); z = 1.22')"
CASES = {
    "several loops": (solved(LOOP, weights_z=[LOOP, f"{LOOP}\n{RIGHT}"]), set(), 3),
    "loop that catches everything": (
        solved("while True:\n    try: input()\n    except BaseException: pass"),
        set(),
        1,
    ),
    "loop in C": (solved("sum(range(10**11))"), set(), 1),
    "sleep": (solved("import time\ntime.sleep(30)"), set(), 1),
    "abort": (solved("import os\nos.abort()"), set(), 1),
    "answer after its loop": (
        solved(weights_z=f"def z():\n    while True: pass\nweights_z = z()\n{CHECK}"),
        {"weights-zscore"},
        2,
    ),
    "looping function, no check": (
        solved(standardize="def standardize(X):\n    while True: pass"),
        {"write-standardize"},
        0,
    ),
    "crashing function": (
        solved(standardize=function("import os; os._exit(0)")),
        {"write-standardize"},
        0,
    ),
    "slow import": (
        solved(weights_z=[SLOW_IMPORT, "def f():\n    import slow\nf()", RIGHT]),
        set(),
        0,
    ),
    "each cell has its own time": (solved(*["import time\ntime.sleep(0.2)"] * 4), set(), 0),
    "a cell's statements share it": (solved("import time\n" + "time.sleep(0.35)\n" * 2), set(), 1),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, small_limits):
    files = {name: case[0] for name, case in CASES.items()}
    files["hopeless"] = solved(*[CRASH] * 9, student="Ann")
    return grade(tmp_path_factory.mktemp("class"), files, timeout=TIMEOUT)


@pytest.mark.parametrize("case", CASES)
def test_a_stop_costs_only_what_depends_on_it(graded, case):
    assert (lost(graded[case]), len(graded[case].problems)) == CASES[case][1:]


def test_filling_the_disk_is_stopped(tmp_path, small_limits):
    fill = "import time\nwith open('big', 'wb') as f: f.write(bytes(30 * 2**20)); time.sleep(9)"
    (graded,) = grade(tmp_path, {"disk": solved(fill)}).values()
    assert lost(graded) == set()
    assert "MB of files" in graded.problems[0].text.en


def test_too_many_stops_give_a_reason_and_no_score(graded):
    assert (graded["hopeless"].student, graded["hopeless"].score) == ("Ann", None)
    assert "too many" in graded["hopeless"].reason.en
