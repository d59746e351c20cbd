"""Every worksheet of the course, solved and blank."""

import re
from pathlib import Path

import pytest

from scalelab import catalogue, course
from scalelab.grading import batch
from scalelab.grading.batch import Job
from scalelab.text import LANGUAGES
from tests.grading.running import code_in, lost, run

KEPT = Path(__file__).with_name("filled_in_02.json")
STATUSES = {"solutions": "correct", "exercises": "unanswered"}


def shipped(folder, name, language):
    return Job(catalogue.worksheet(name), code_in(course.notebook_path(folder, language, name)))


@pytest.fixture(scope="module")
def graded():
    # The languages take turns, which halves the work: their code is the same.
    jobs = {
        (folder, name): shipped(folder, name, LANGUAGES[(number + turn) % 2])
        for number, name in enumerate(catalogue.names())
        for turn, folder in enumerate(STATUSES)
    }
    kept = Job(catalogue.first_release()["02_standardization"], code_in(KEPT))
    return run(jobs | {"kept": kept})


@pytest.mark.parametrize("name", catalogue.names())
@pytest.mark.parametrize("folder", STATUSES)
def test_solutions_score_full_marks_and_blanks_nothing(graded, name, folder):
    result = graded[folder, name]
    statuses = {key: verdict.status for key, verdict in result.verdicts.items()}
    assert statuses == dict.fromkeys(catalogue.worksheet(name).ids, STATUSES[folder])
    assert result.problems == result.flags == ()


@pytest.mark.slow
@pytest.mark.parametrize("name", catalogue.names())
def test_solutions_need_no_second_try_with_lazy_imports(name, monkeypatch):
    monkeypatch.setattr(batch, "_IMPORT_TROUBLE", re.compile("(?!)"))
    result = run({"": shipped("solutions", name, "zh")}, start_method="spawn")[""]
    assert (lost(result), result.problems) == (set(), ())


def test_deleted_imports_and_data_come_from_the_worksheet():
    job = shipped("solutions", "02_standardization", "en")
    answers = tuple(cell for cell in job.cells if "check(" in cell)
    assert lost(run({"": Job(job.worksheet, answers)})[""]) == set()


def test_a_worksheet_from_the_first_version_keeps_its_score(graded):
    """Never regenerate this file: it stands for the work that students have saved."""
    kept = graded["kept"]
    assert len(kept.verdicts) - len(lost(kept)) == 5
    assert {key: (v.status, v.mistake) for key, v in kept.verdicts.items()}.items() >= {
        "weights-zscore": ("correct", None),
        "deviation-by-hand": ("wrong", "variance-for-deviation"),
        "standardize-table": ("correct", None),
        "scaler-steps": ("wrong", "refit-on-test"),
        "write-standardize": ("correct", None),
        "undo-standardize": ("unanswered", None),
        "better-subject": ("correct", None),
        "what-fit-does": ("wrong", "fit-changes-data"),
        "skewed-after": ("correct", None),
        "one-row-alone": ("unanswered", None),
    }.items()
