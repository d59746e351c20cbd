"""Every worksheet of the course, solved and blank."""

from pathlib import Path

import pytest

from scalelab import course, exercises
from scalelab.grading import notebook
from scalelab.grading.recognition import recognise
from scalelab.grading.records import Ungradable
from scalelab.text import LANGUAGES
from tests.grading.handing_in import grade, path_of

SHEETS = exercises.worksheets()
KEPT = Path(__file__).with_name("filled_in_02.json")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    # The languages take turns, which halves the work: their code is the same.
    files = {
        f"{folder} {name}": path_of(folder, name, LANGUAGES[(number + turn) % 2]).read_bytes()
        for number, name in enumerate(SHEETS)
        for turn, folder in enumerate(["solutions", "exercises"])
    }
    return grade(tmp_path_factory.mktemp("class"), files | {"kept": KEPT.read_bytes()})


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize(
    ("folder", "status"), [("solutions", "correct"), ("exercises", "unanswered")]
)
def test_solutions_score_full_marks_and_blanks_nothing(graded, name, folder, status):
    submission = graded[f"{folder} {name}"]
    assert submission.worksheet is SHEETS[name]
    assert {verdict.status for verdict in submission.verdicts.values()} == {status}
    assert submission.score == (len(SHEETS[name].exercises) if status == "correct" else 0)
    assert submission.problems == ()


def test_a_worksheet_from_the_first_version_keeps_its_score(graded):
    """Never regenerate this file: it stands for the work that students have saved."""
    kept = graded["kept"]
    assert (kept.student, kept.score) == ("张三", 5)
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


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_worksheet_is_recognised_from_what_is_left_of_it(name, language):
    cells = notebook.shipped(path_of("exercises", name, language))
    answers = [cell for cell in cells if cell.tags]
    assert recognise([cell for cell in cells if cell.is_code]).name == name
    assert recognise(answers).name == name
    assert recognise(cells[:1]).name == name
    for answer in answers:
        assert recognise([cells[0], answer]).name == name
        assert recognise([answer, cells[-1]]).name == name


def test_no_lesson_or_plan_is_taken_for_a_worksheet():
    for folder, reason in [("lessons", "a lesson"), ("teaching", "not a")]:
        paths = list((course.ROOT / folder).glob("*/*.ipynb"))
        assert paths
        for path in paths:
            with pytest.raises(Ungradable, match=reason):
                recognise(notebook.shipped(path))


def test_answers_pasted_into_a_lesson_are_graded():
    answers = [cell for cell in notebook.shipped(path_of()) if cell.tags]
    assert recognise(notebook.shipped(path_of("lessons")) + answers).name == "02_standardization"
