"""Small hand-ins for two exercises, and a way to run many of them in one batch."""

import pytest

from scalelab.catalogue import Worksheet
from scalelab.grading import START_METHODS, batch
from scalelab.grading.notebook import code_of, parse

SHEET = Worksheet.parse("02_standardization: weights-zscore write-standardize")
WEIGHTS, FUNCTION = SHEET.ids
SETUP = 'from scalelab import check, hint, progress, setup\n\nsetup("en")'
IMPORTS = "import numpy as np\nfrom sklearn.preprocessing import StandardScaler"
RIGHT = "weights_z = [-1.22, 0, 1.22]"
WRONG = "weights_z = [-1, 0, 1]"
CHECK = 'check("weights-zscore", weights_z)'
STANDARDIZE = "def standardize(X):\n    return (X - np.mean(X, axis=0)) / np.std(X, axis=0)"
CHECK_FUNCTION = 'check("write-standardize", standardize)'
LOOP = "while True:\n    pass"

_SECOND = [pytest.param(each, marks=pytest.mark.slow) for each in START_METHODS[1:]]
start_methods = pytest.fixture(scope="module", params=[START_METHODS[0], *_SECOND])


def solved(*extra, weights=(f"{RIGHT}\n\n{CHECK}",), function=STANDARDIZE):
    return [SETUP, IMPORTS, *weights, f"{function}\n\n{CHECK_FUNCTION}", *extra]


def first(*cells):
    return solved(weights=cells)


def code_in(notebook):
    return code_of(parse(notebook.read_bytes()).cells)


def run(hand_ins, **settings):
    """By name. Each hand-in is a Job, or cells for SHEET."""
    jobs = [
        each if isinstance(each, batch.Job) else batch.Job(SHEET, tuple(each))
        for each in hand_ins.values()
    ]
    results = batch.run_all(jobs, batch.Settings(**{"jobs": 1} | settings), lambda *_: None)
    return dict(zip(hand_ins, results, strict=True))


def lost(result):
    assert result.verdicts, result.reason
    return {key for key, verdict in result.verdicts.items() if not verdict}
