"""The short cut for long files must give what reading row by row gives."""

import random
from functools import partial

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from benchmarks.tables import seconds, shapes
from scalelab import tables
from scalelab.tables import TableError, quick

KINDS = {
    "whole": lambda rng: str(rng.randrange(1000)),
    "fraction": lambda rng: f"{rng.uniform(-9, 99):.2f}",
    "gaps": lambda rng: rng.choice(["", "NA", "5", "17"]),
    "word": lambda rng: rng.choice(["a", "东", '"b,;\tc"', ""]),
    "id": lambda rng: f"{rng.randrange(999):03}",
}
ODD_CELLS = ["007", '"007"', " 07", "1" * 18, "60kg", "inf", "-", "", " 5 ", "５", "1.000", '"2,5"']
ODD_CELLS += ['"a\nb"', '"open', "1e999", "True", "+5", "5%", "\u300007"]


def long_file(rng):
    separator = rng.choice(",;\t")
    kinds = rng.choices(list(KINDS), k=3)
    rows = [[KINDS[kind](rng) for kind in kinds] + [str(n)] for n in range(230)]
    if separator == ";" and rng.random() < 0.5:
        rows = [[cell.replace(".", ",") for cell in row] for row in rows]
    late = rng.randrange(205, 230)
    if rng.random() < 0.7:
        rows[late][rng.randrange(4)] = rng.choice(ODD_CELLS)
    else:
        row = rows[late]
        rows[late] = rng.choice([[], [""] * 4, row[:2], [*row, "9"], list("wxyz")])
    if rng.random() < 0.2:
        rows.append(["Total", "", "", "5"])
    return "\n".join(map(separator.join, [["Title"], "wxyz", *rows]))


def test_the_short_cut_changes_nothing(read, monkeypatch):
    def outcome(content):
        try:
            return read(content)
        except TableError as refusal:
            return str(refusal)

    rng = random.Random(0)
    for _ in range(150):
        content = long_file(rng)
        with monkeypatch.context() as patch:
            patch.setattr(quick, "read_body", lambda *given: (None, set()))
            expected = outcome(content)
        if isinstance(expected, str):
            assert outcome(content) == expected
        else:
            assert_frame_equal(outcome(content), expected)


def test_a_long_column_of_names_is_text_and_one_of_numbers_still_shows_its_stray(read):
    rows = [f"n{n},{n}.5,{n}kg" for n in range(3000)]
    table = read("\n".join(["x,y,z", *rows]), units=["kg"])
    assert list(map(str, table.dtypes)) == ["str", "float64", "int64"]
    with pytest.raises(TableError, match='Line 3002, column "y"'):
        read("\n".join(["x,y,z", *rows, "n,60kg,1kg"]))


def test_ids_whose_zeros_begin_late_stay_as_typed(read):
    ids = [f"{n:04}" for n in range(1500, 0, -1)]
    assert read("id,x\n" + "".join(f"{each},1\n" for each in ids))["id"].tolist() == ids


@pytest.mark.parametrize("shape", ["10 decimal columns", "the same with `;` and decimal commas"])
def test_100_000_rows_take_at_most_twice_pandas_plus_a_fifth_of_a_second(shape, tmp_path):
    table, options = next(each[1:] for each in shapes(100_000) if each[0] == shape)
    table.to_csv(path := tmp_path / "long.csv", index=False, **options)
    assert_frame_equal(tables.read(path), table)
    theirs = seconds(partial(pd.read_csv, path, **options))
    assert seconds(partial(tables.read, path)) <= 2 * theirs + 0.2
