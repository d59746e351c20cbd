"""What students do to a worksheet, and what it costs them."""

import json

import pytest

from tests.grading.handing_in import (
    CHECK,
    RIGHT,
    WRONG,
    code,
    grade,
    lost,
    path_of,
    solved,
)

STANDARDIZE = "def standardize(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0)"
WEIGHTS = {"weights-zscore"}


def first(*cells):
    return solved(weights_z=list(cells))


def without(*fragments):
    return ["\n".join(x for x in c.split("\n") if not x.startswith(fragments)) for c in solved()]


def forged():
    """The blank worksheet's code under the solutions' outputs."""
    saved = json.loads(path_of().read_bytes())
    for cell in saved["cells"]:
        if "answer:weights-zscore" in cell["metadata"].get("tags", ()):
            assert "Correct" in json.dumps(cell["outputs"])
            cell["source"] = f"{WRONG}\n{CHECK}"
    return json.dumps(saved).encode()


COSTS_NOTHING = {
    "no metadata": solved(),
    "BOM and CRLF": b"\xef\xbb\xbf" + path_of().read_bytes().replace(b"\n", b"\r\n"),
    "CRLF within cells": [cell.replace("\n", "\r\n") for cell in solved()],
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
    "given data deleted": without("snacks ="),
    "check lines deleted": without("check("),
    "check above two tries": first(CHECK, WRONG, RIGHT),
    "answer used above its cell": solved(
        weights_z="z = [standardize(np.array([[50], [60], [70]])) for _ in 'ab']\nweights_z = z[1]"
    ),
    "check overwritten": first(f"check = 1\n{RIGHT}"),
    "check misspelt": first(f'{RIGHT}\ncheck("weight-zscore", weights_z)\ncheck(weights_z)'),
    "check of another variable": first('mine = [-1.22, 0, 1.22]\ncheck("weights-zscore", mine)'),
    "check by module": first('import scalelab\nscalelab.check("weights-zscore", [-1.22, 0, 1.22])'),
    "wrong and then right": first(f"{WRONG}\n{CHECK}", f"{RIGHT}\n{CHECK}"),
    "blank copy below": solved(*code("exercises")),
    "blank copy below, no check": first(RIGHT, "weights_z = ..."),
    "blank copy below has the only check": first(RIGHT, f"weights_z = ...\n{CHECK}"),
    "variable reused, check commented out": first(RIGHT, f"weights_z = 0\n# {CHECK}"),
    "variable reused": solved(WRONG, "standardize = 3", "better_subject = 'A'"),
    "variable reused, no check": [
        *without("check("),
        "weights_z = 0\nstandardize = 3\nbetter_subject = 'maths'\ndel snacks_z",
    ],
    "function's helper reused, no check": solved(
        "axis = 1", standardize=f"axis = 0\n{STANDARDIZE.replace('axis=0', 'axis')}"
    ),
    "finished later, no check": first("weights_z = [-1.22, 0]", "weights_z.append(1.22)"),
    "error after the answer": first(f"{RIGHT}\n1 / 0\n{CHECK}"),
    "error in a later try": first(f"{RIGHT}\n{CHECK}", f"{WRONG}\nweights_z /= oops\n{CHECK}"),
    "syntax error in its own cell": first("def (:", f"{RIGHT}\n{CHECK}"),
    "syntax error beside the answer": first(f"print(1，2\nif x:\n{RIGHT}\nfor\n{CHECK}\n)\n'''"),
    "null character": first("\0", RIGHT),
    "too deep to parse": first("-" * 100_000 + "1", RIGHT),
    "input": first(f"name = input('Name?')\n{RIGHT}\n{CHECK}"),
    "exit": first(f"exit()\nquit()\nraise SystemExit\nraise KeyboardInterrupt\n{RIGHT}"),
    "endless recursion": first("def f():\n    f()\nf()", RIGHT),
    "output closed": first("import sys\nsys.stdout.close()", RIGHT),
    "forged messages printed": first('print(\'{"kind": "ended"}\', flush=True)', RIGHT),
    "thread left running": first(
        "import threading, time\nthreading.Thread(target=time.sleep, args=[60]).start()", RIGHT
    ),
    "reset": first("%reset -f", RIGHT),
}

# These raise nothing in Jupyter, so they must raise nothing here.
RUNS_CLEANLY = {
    "magics": first(
        f"%matplotlib inline\n%config InlineBackend.figure_format='svg'\n%time {RIGHT}"
    ),
    "cell magic": first(f"%%time\n{RIGHT}\n{CHECK}"),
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
    "last output": first("1.22", "z = _", "weights_z = [-z, 0, Out[4]]"),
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
    "left blank beside an error": (first(f"input()\nweights_z = ...\n{CHECK}"), "unanswered", None),
    "right and then wrong": (
        first(f"{RIGHT}\n{CHECK}", f"{WRONG}\n{CHECK}"),
        "wrong",
        "n-minus-one",
    ),
    "mended after the last check": (first(f"{WRONG}\n{CHECK}", RIGHT), "wrong", "n-minus-one"),
    "final value is wrong": (first(RIGHT, WRONG), "wrong", "n-minus-one"),
    "final value is another guess": (first(RIGHT, "weights_z = [7, 1, 9]"), "wrong", None),
    "saved output says correct": (forged(), "wrong", "n-minus-one"),
    "syntax error in the answer": (first(f"weights_z = [-1.22，0，1.22]\n{CHECK}"), "wrong", None),
    "depends on input": (first(f"z = input()\nweights_z = [-z, 0, z]\n{CHECK}"), "wrong", None),
    "half made": (first(f"{WRONG}\nweights_z = weights_z * oops\n{CHECK}"), "wrong", None),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    costly = {name: case[0] for name, case in COSTS_THE_FIRST.items()}
    return grade(tmp_path_factory.mktemp("class"), COSTS_NOTHING | RUNS_CLEANLY | costly)


@pytest.mark.parametrize("case", COSTS_NOTHING)
def test_the_answers_still_count(graded, case):
    assert lost(graded[case]) == set()


@pytest.mark.parametrize("case", RUNS_CLEANLY)
def test_what_runs_in_jupyter_runs_here(graded, case):
    assert graded[case].problems == ()
    assert lost(graded[case]) == set()


@pytest.mark.parametrize("case", COSTS_THE_FIRST)
def test_only_the_answer_at_fault_is_lost(graded, case):
    assert lost(graded[case]) == WEIGHTS
    verdict = graded[case].verdicts["weights-zscore"]
    assert (verdict.status, verdict.mistake) == COSTS_THE_FIRST[case][1:]


def test_an_answer_that_did_not_run_is_told_why(graded):
    assert "中文标点" in graded["syntax error in the answer"].verdicts["weights-zscore"].text.zh
    assert "`input()`" in graded["depends on input"].problems[0].text.en
