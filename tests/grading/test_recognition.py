"""Which worksheets a notebook holds, and its written answers."""

import pytest

from scalelab import catalogue, course
from scalelab.grading import notebook, written
from scalelab.grading.notebook import Notebook
from scalelab.grading.recognition import recognise
from scalelab.grading.records import Refusal
from scalelab.text import LANGUAGES
from tests.grading.handing_in import OTHER, SHEET, ipynb, markdown, released, released_cells

FIRST = catalogue.first_release()
BLANK = "*Double-click here and write your answer.*"


def sheets_in(cells, **metadata):
    return recognise(notebook.parse(ipynb(cells, **metadata)))


def answers_in(cells):
    found = notebook.parse(ipynb(cells))
    sheets = recognise(found)
    return [
        (sheet.name, each.key, *(text for text, _ in each.cells))
        for sheet in sheets
        for each in written.gather(found.cells, sheet, sheets)
    ]


@pytest.mark.parametrize("name", catalogue.names())
@pytest.mark.parametrize("language", LANGUAGES)
def test_todays_worksheets_are_recognised_even_by_their_cells_alone(name, language):
    found = notebook.parse(course.notebook_path("exercises", language, name).read_bytes())
    (sheet,) = recognise(found)
    assert sheet.name == name
    assert recognise(Notebook(found.cells, {})) == [sheet]
    answers = [cell for cell in found.cells if cell.tagged("answer")]
    assert [each.name for each in recognise(Notebook(answers, {}))] == [name]
    blank = {each.key: each for each in written.gather(found.cells, sheet, [sheet])}
    assert bool(blank) == (name != "closing_test")
    assert all(each.question for each in blank.values())
    assert "explain" not in blank or blank["explain"].cells == ()


@pytest.mark.parametrize("name", [SHEET, "one_period"])
def test_an_old_worksheet_is_recognised_from_what_is_left_of_it(name):
    title, *cells = released_cells(f"exercises/en/{name}")
    answers = [cell for cell in cells if cell["metadata"]]
    unchecked = [cell["source"].partition("check(")[0] for cell in answers]
    for left in [answers, unchecked, [title], *([title, answer] for answer in answers)]:
        assert sheets_in(left) == [FIRST[name]]


def test_no_lesson_or_plan_is_taken_for_a_worksheet():
    lessons = [path.read_bytes() for path in course.ROOT.glob("lessons/zh/*.ipynb")]
    for content in [*lessons, released("lessons/en/00_start"), released(f"lessons/zh/{SHEET}")]:
        with pytest.raises(Refusal, match="a lesson"):
            recognise(notebook.parse(content))
    for path in course.ROOT.glob("teaching/zh/*.ipynb"):
        with pytest.raises(Refusal):
            recognise(notebook.parse(path.read_bytes()))


def test_answers_pasted_into_a_lesson_are_graded():
    cells = released_cells(f"lessons/zh/{SHEET}") + released_cells(f"exercises/en/{SHEET}")
    assert sheets_in(cells) == [FIRST[SHEET]]


def test_the_list_in_the_metadata_wins_over_the_one_in_the_cell():
    cells = [f'setup("en", worksheet="""{SHEET}: weights-zscore\n  +scaler-steps""")']
    assert [str(each) for each in sheets_in(cells)] == [f"{SHEET}: weights-zscore +scaler-steps"]
    assert sheets_in(cells, worksheet=str(FIRST[SHEET])) == [FIRST[SHEET]]


@pytest.mark.parametrize("listing", [7, "", "../up: a-b", f"{SHEET}:", f"{SHEET}: <b>"])
def test_a_list_that_is_none_is_passed_over(listing):
    assert sheets_in(released_cells(f"exercises/en/{SHEET}"), worksheet=listing) == [FIRST[SHEET]]


def test_a_pasted_worksheet_brings_its_list_and_a_stray_cell_does_not_count():
    first = released_cells(f"exercises/en/{SHEET}")
    check = 'check("weights-minmax", ...)'
    pasted = [f'setup("en", worksheet="""{OTHER}: weights-minmax""")', check]
    assert sheets_in([*first, check]) == [FIRST[SHEET]]
    assert {str(each) for each in sheets_in(first + pasted)} == {
        str(FIRST[SHEET]),
        f"{OTHER}: weights-minmax",
    }


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_notebook_saved_again_in_another_encoding(encoding):
    content = released("exercises/zh/00_start").decode().encode(encoding, "ignore")
    found = notebook.parse(content)
    assert "从这里开始" in found.cells[0].source
    assert recognise(found) == [FIRST["00_start"]]


def retyped(name, old, new):
    cells = released_cells(f"exercises/{name}")
    return [cell | {"source": cell["source"].replace(old, new)} for cell in cells]


def test_the_explanation_in_an_old_worksheet():
    sheet = f"en/{SHEET}"
    for blank in (BLANK, ""):
        assert answers_in(retyped(sheet, BLANK, blank)) == [(SHEET, "explain")]
    assert answers_in(retyped("zh/00_start", "", "")) == [("00_start", "explain")]
    assert answers_in(retyped("en/closing_test", "", "")) == []
    for typed in ("No.", f"{BLANK}\nNo."):
        assert answers_in(retyped(sheet, BLANK, typed)) == [(SHEET, "explain", "No.")]
    *above, _, score, progress = released_cells(f"exercises/{sheet}")
    assert answers_in([*above, markdown("No."), score, progress]) == [(SHEET, "explain", "No.")]


def test_each_of_two_pasted_worksheets_keeps_its_own_explanation():
    cells = retyped(f"en/{OTHER}", BLANK, "Three") + retyped(f"en/{SHEET}", BLANK, "Two")
    assert set(answers_in(cells)) == {(SHEET, "explain", "Two"), (OTHER, "explain", "Three")}


@pytest.mark.parametrize(("language", "old"), [("en", "**Limits**:"), ("zh", "**局限**：")])
def test_the_project_in_an_old_worksheet(language, old):
    ((_, key, *cells),) = answers_in(retyped(f"{language}/12_project", old, "Few rows."))
    assert (key, len(cells)) == ("project", 5)
    assert cells[0].startswith("my_file =")
    assert cells[-1].endswith("Few rows.")


def test_tagged_answers():
    cells = [
        'check("weights-zscore", 1), check("deviation-by-hand", 1)',
        *(markdown("Why?", "question:explain"), markdown(BLANK, "written:explain")),
        *(markdown("In a new cell."), markdown("## Your score")),
    ]
    assert answers_in(cells) == [(SHEET, "explain", "In a new cell.")]
