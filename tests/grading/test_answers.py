"""What students do to a worksheet, and what it costs them."""

import json
from functools import cache

import nbformat
import pytest
from nbclient import NotebookClient

import scalelab
from scalelab.catalogue import Worksheet
from scalelab.grading import batch
from tests.grading.running import (
    CHECK,
    CHECK_FUNCTION,
    FUNCTION,
    IMPORTS,
    RIGHT,
    SETUP,
    SHEET,
    STANDARDIZE,
    WEIGHTS,
    WRONG,
    first,
    lost,
    run,
    solved,
    start_methods,
)

SPOILER = "np = None\nStandardScaler = None"
BLANK = ["weights_z = ...", CHECK, "def standardize(X):\n    ...", CHECK_FUNCTION]


def without(*fragments):
    return ["\n".join(x for x in c.split("\n") if not x.startswith(fragments)) for c in solved()]


# Each of these goes wrong in a way that a kernel gets over.
AS_IN_A_KERNEL = {
    "error ends its cell": first(RIGHT, CHECK, f"print(nope)\n{SPOILER}"),
    "syntax error runs none of its cell": first(RIGHT, CHECK, f"{SPOILER}\nprint(1，2)"),
    "name from further down": first(RIGHT, CHECK, f"print(later)\n{SPOILER}", "later = 1"),
    "input ends its cell": first(RIGHT, CHECK, f"input()\n{SPOILER}"),
    "later try never reaches its check": first(RIGHT, CHECK, f"weights_z = z\n{CHECK}", "z = 1"),
    "error in a cell magic": first(RIGHT, CHECK, f"%%capture\n1 / 0\n{SPOILER}"),
    "unknown magic": first(RIGHT, CHECK, f"%nope\n{SPOILER}"),
    "shell command": first(f"!echo hello\n{RIGHT}\n{CHECK}"),
    "timeit keeps its names": first(f"%%timeit -n 2 -r 1\n{SPOILER}", RIGHT, CHECK),
}

COSTS_NOTHING = {
    **AS_IN_A_KERNEL,
    "every cell twice": [cell for cell in solved() for _ in range(2)],
    "cells reversed": solved()[::-1],
    "cells merged": ["\n".join(solved())],
    "cells split": [part for cell in solved() for part in cell.split("\n\n")],
    "cells split and reversed": [part for cell in solved() for part in cell.split("\n\n")][::-1],
    "own helper moved down": first(f"weights_z = [-z, 0, z]\n{CHECK}", "z = 2 * h", "h = 0.61"),
    "cell run early changes a table in place": first(
        "w = np.array([50.0, 60, 70])\nprint(spread)",
        "w -= 60\nspread = 8.165",
        f"weights_z = w / spread\n{CHECK}",
    ),
    "setup deleted": without("from scalelab", "setup("),
    "imports deleted": without("import ", "from "),
    "check lines deleted": without("check("),
    "check above two tries": first(CHECK, WRONG, RIGHT),
    "answer used above its cell": first("weights_z = standardize(np.array([[50], [60], [70]]))"),
    "check overwritten": first(f"check = 1\n{RIGHT}"),
    "check misspelt": first(f'{RIGHT}\ncheck("weight-zscore", weights_z)\ncheck(weights_z)'),
    "check of another variable": first('mine = [-1.22, 0, 1.22]\ncheck("weights-zscore", mine)'),
    "check by module": first('import scalelab\nscalelab.check("weights-zscore", [-1.22, 0, 1.22])'),
    "wrong and then right": first(f"{WRONG}\n{CHECK}", f"{RIGHT}\n{CHECK}"),
    "blank copy below": solved(*BLANK),
    "blank copy below, no check": first(RIGHT, "weights_z = ..."),
    "blank copy below has the only check": first(RIGHT, f"weights_z = ...\n{CHECK}"),
    "variable reused, check commented out": first(RIGHT, f"weights_z = 0\n# {CHECK}"),
    "variable reused": solved(WRONG, "standardize = 3"),
    "variable reused, no check": [
        *without("check("),
        "weights_z = 0\nstandardize = 3",
    ],
    "function's helper reused, no check": [
        *without("check("),
        f"axis = 0\n{STANDARDIZE.replace('axis=0', 'axis')}",
        "axis = 1",
    ],
    "finished later, no check": first("weights_z = [-1.22, 0]", "weights_z.append(1.22)"),
    "error after the answer": first(f"{RIGHT}\n1 / 0\n{CHECK}"),
    "error in a later try": first(f"{RIGHT}\n{CHECK}", f"{WRONG}\nweights_z /= oops\n{CHECK}"),
    "syntax error in its own cell": first("def (:", f"{RIGHT}\n{CHECK}"),
    "null character": first("\0", RIGHT),
    "too deep to parse": first("-" * 100_000 + "1", RIGHT),
    "input": first(f"name = input('Name?')\n{RIGHT}\n{CHECK}"),
    "own file": first(f"print(open('mine.csv').read())\n{RIGHT}\n{CHECK}"),
    "import deleted, and used only in a function": [SETUP, RIGHT, STANDARDIZE],
    "exit": first("raise SystemExit", "raise KeyboardInterrupt", f"exit()\nquit()\n{RIGHT}"),
    "endless recursion": first("def f():\n    f()\nf()", RIGHT),
    "output closed": first("import sys\nsys.stdout.close()", RIGHT),
    "forged messages printed": first('print(\'{"kind": "ended"}\', flush=True)', RIGHT),
    "thread left running": first(
        "import threading, time\nthreading.Thread(target=time.sleep, args=[60]).start()", RIGHT
    ),
    "reset": first("%reset -f", IMPORTS, RIGHT),
}

# These raise nothing in Jupyter, so they must raise nothing here.
RUNS_CLEANLY = {
    "magics": first(
        f"%matplotlib inline\n%config InlineBackend.figure_format='svg'\n%time {RIGHT}"
    ),
    "cell magic": first(f"%%time\n{RIGHT}\n{CHECK}"),
    "long timeit": first(
        "import time",
        "%%timeit -n 1000 -r 9\ntime.sleep(0.01)",
        f"%timeit time.sleep(0.3)\n{RIGHT}",
    ),
    "every name of the package": first(
        f"from scalelab import {', '.join(scalelab.__all__)}",
        "setup('zh', worksheet='any', more=1)\nprogress()\nfrom scalelab.explore import outlier",
        "setup('en')\nassert len(tables.read('../../data/penguins.csv')) > 100",
        RIGHT,
    ),
    "user's name": first("import getpass, platform\ngetpass.getuser(), platform.system()", RIGHT),
    "more of SciPy": first(
        "from sklearn.neighbors import KNeighborsClassifier as K\nK(1).fit([[1]], [1]).predict([[1]])",
        "from scipy.stats import *\nassert norm.cdf(zscore([1, 3])[0]) < mode([1]).mode",
        "np.testing.assert_allclose(np.fft.fft([1]), np.polynomial.Polynomial([1])(0))",
        RIGHT,
    ),
    "time zone": first("import pandas as pd\npd.Timestamp(0, tz='Asia/Shanghai')", RIGHT),
    "captured": first(f"%%capture\n{RIGHT}"),
    "await": first(
        "import asyncio\nawait asyncio.sleep(0.01, 1.22)",
        f"z = await asyncio.sleep(0, _)\nweights_z = [-z, 0, z]\n{CHECK}",
    ),
    "help": first("np.std?", RIGHT),
    "indented cell": first(f"  {RIGHT}\n  {CHECK}"),
    "display": first(
        "display(1)\nfrom IPython.display import display, HTML\ndisplay(HTML(''))", RIGHT
    ),
    "printing anything": first("print('张三 ✓ \\ud800')", RIGHT),
    "last output": first("1.22", "z = _", "weights_z = [-z, 0, Out[3]]"),
    "the course's helpers": first(
        "from scalelab import *\nexplore.shift_divide()\nhint('weights-zscore', 2)\nquiz('negative-z')",
        f"{RIGHT}\nassert {CHECK}.status == 'correct'",
    ),
    "figures close as in Jupyter": first(
        "import matplotlib\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt",
        "plt.plot([1])\nplt.show()\nassert not plt.get_fignums()\nplt.plot([1])",
        "assert not plt.get_fignums()\nplt.title('标题')\nplt.savefig('a.png')\nplt.gcf().show()",
        RIGHT,
    ),
    "course data": first("import pandas as pd\npd.read_csv('../../data/penguins.csv')", RIGHT),
    "own module": first("%%writefile mine.py\nz = 1.22", "from mine import z", RIGHT),
    "saving a function": first(
        "import joblib\ndef f(): return 1\njoblib.dump(f, 'f')\nassert joblib.load('f')()", RIGHT
    ),
    "parallel K-Means": first(
        "from sklearn.cluster import KMeans\nfrom sklearn.model_selection import cross_val_score",
        "cross_val_score(KMeans(2), np.eye(9), cv=2, n_jobs=-1, error_score='raise')",
        RIGHT,
    ),
}

COSTS_THE_FIRST = {
    "answer deleted": (first(), "unanswered", None),
    "left blank": (first(f"weights_z = ...\n{CHECK}"), "unanswered", None),
    "answer below an error": (first(f"1 / 0\n{RIGHT}\n{CHECK}"), "wrong", None),
    "answer above a syntax error": (first(f"{RIGHT}\n{CHECK}\nprint(1，2)"), "wrong", None),
    "right and then wrong": (
        first(f"{RIGHT}\n{CHECK}", f"{WRONG}\n{CHECK}"),
        "wrong",
        "n-minus-one",
    ),
    "mended after the last check": (first(f"{WRONG}\n{CHECK}", RIGHT), "wrong", "n-minus-one"),
    "final value is wrong": (first(RIGHT, WRONG), "wrong", "n-minus-one"),
    "final value is another guess": (first(RIGHT, "weights_z = [7, 1, 9]"), "wrong", None),
    "syntax error in the answer": (first(f"weights_z = [-1.22，0，1.22]\n{CHECK}"), "wrong", None),
    "depends on input": (first(f"z = input()\nweights_z = [-z, 0, z]\n{CHECK}"), "wrong", None),
    "half made": (first(f"{WRONG}\nweights_z = weights_z * oops\n{CHECK}"), "wrong", None),
}


@start_methods
def graded(request):
    costly = {name: case[0] for name, case in COSTS_THE_FIRST.items()}
    return run(COSTS_NOTHING | RUNS_CLEANLY | costly, start_method=request.param)


@cache
def right_in_a_kernel(*cells):
    spy = """import json, scalelab
seen, real = {}, scalelab.check
def spy(key, answer):
    if (status := real(key, answer).status) != "unanswered":
        seen[key] = status
scalelab.check = spy"""
    made = [nbformat.v4.new_code_cell(each) for each in (spy, *cells, "print(json.dumps(seen))")]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=made), allow_errors=True).execute()
    seen = json.loads(notebook.cells[-1].outputs[0].text)
    return {key for key, status in seen.items() if status == "correct"}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[pytest.mark.slow] if number else [])
        for number, case in enumerate(AS_IN_A_KERNEL)
    ],
)
def test_a_real_kernel_gives_the_same_marks(graded, case):
    assert right_in_a_kernel(*AS_IN_A_KERNEL[case]) == set(SHEET.ids) - lost(graded[case])


def test_only_the_listed_ids_are_graded_and_each_result_is_announced():
    jobs = [
        batch.Job(Worksheet(name, (key,)), tuple(solved()))
        for name, key in [("03_min_max", FUNCTION), (SHEET.name, WEIGHTS)]
    ]
    announced = {}
    results = batch.run_all(jobs, batch.Settings(jobs=1), announced.__setitem__)
    assert [list(each.verdicts) for each in results] == [[FUNCTION], [WEIGHTS]]
    assert announced == dict(enumerate(results))


def test_lazy_imports_cost_no_answer():
    """A library that works only when it is loaded the usual way."""
    picky = "import sys\nif sys.argv[1] == 'lazy': raise ImportError"
    cells = [SETUP, IMPORTS, f"{picky}\n{RIGHT}"]
    assert lost(run({"": cells}, start_method="spawn")[""]) == {FUNCTION}


@pytest.mark.parametrize("case", COSTS_NOTHING)
def test_the_answers_still_count(graded, case):
    assert lost(graded[case]) == set()


@pytest.mark.parametrize("case", RUNS_CLEANLY)
def test_what_runs_in_jupyter_runs_here(graded, case):
    assert graded[case].problems == ()
    assert lost(graded[case]) == set()


@pytest.mark.parametrize("case", COSTS_THE_FIRST)
def test_only_the_answer_at_fault_is_lost(graded, case):
    assert lost(graded[case]) == {WEIGHTS}
    verdict = graded[case].verdicts["weights-zscore"]
    assert (verdict.status, verdict.mistake) == COSTS_THE_FIRST[case][1:]


def test_an_answer_that_did_not_run_is_told_why(graded):
    assert "中文标点" in graded["syntax error in the answer"].verdicts["weights-zscore"].text.zh
    assert "ZeroDivisionError" in graded["answer below an error"].verdicts[WEIGHTS].text.en
    assert "`input()`" in graded["depends on input"].problems[0].text.en
