"""Which answers progress() cannot vouch for, after the cells were run in some order."""

import pytest

from scalelab.lab.runs import Cell, out_of_date

GIVEN = Cell("given", "import numpy as np\nx = np.array([1, 2])\nscaler = Scaler()")
FIRST = Cell("1", "mean = x.mean()\nfor i in x:\n    print(i)\ncheck('one', mean)", "one")
SECOND = Cell("2", "z = [v - mean for v in x]\ncheck('two', z)", "two")
PAGE = [GIVEN, FIRST, SECOND]


def typed(cell, source, **fields):
    return cell._replace(source=source, **fields)


@pytest.mark.parametrize(
    ("page", "runs", "expected"),
    [
        (PAGE, PAGE, []),
        (PAGE, [*PAGE, FIRST, GIVEN, SECOND], []),
        (PAGE, [FIRST._replace(failed=True), *PAGE], []),
        (PAGE, [GIVEN, SECOND._replace(failed=True), FIRST], ["two"]),
        (PAGE, [GIVEN, FIRST], ["two"]),
        ([GIVEN, FIRST, typed(SECOND, "z = ...")], [GIVEN, FIRST], []),
        ([GIVEN, typed(FIRST, FIRST.source + "  # a note"), SECOND], PAGE, []),
        ([GIVEN, typed(FIRST, "mean = 0"), SECOND], PAGE, ["one", "two"]),
        ([GIVEN, typed(FIRST, "mean = 0"), SECOND], [*PAGE, typed(FIRST, "mean = 0")], ["two"]),
        ([GIVEN, SECOND], PAGE, ["two"]),  # The cell that made `mean` was deleted.
        ([GIVEN, SECOND, FIRST], [*PAGE, FIRST], ["two"]),  # It is made further down.
    ],
)
def test_orders_and_edits(page, runs, expected):
    assert out_of_date(page, runs) == expected


@pytest.mark.parametrize("code", ["x = x * 2", "x *= 2", "x[0] = 2 * x[0]", "x.append(3)"])
def test_a_cell_that_changes_its_own_input_must_run_once(code):
    page = [GIVEN, typed(FIRST, code)]
    assert out_of_date(page, page) == []
    assert out_of_date(page, [*page, page[1]]) == ["one"]


def test_a_variable_that_is_left_from_before_an_error():
    broken = typed(FIRST, "mean = nope", failed=True)
    assert out_of_date([GIVEN, broken, SECOND], [*PAGE, broken, SECOND]) == ["two"]
