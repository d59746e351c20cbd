"""The short cut for long files must give what reading row by row gives."""

import random

import pytest
from pandas.testing import assert_frame_equal

from benchmarks.tables import shapes
from scalelab import tables
from scalelab.tables import TableError, layout, quick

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
            patch.setattr(quick, "read_body", lambda *given: None)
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


@pytest.mark.parametrize(("name", "table", "options"), list(shapes(300)), ids=range(7))
def test_the_benchmark_s_tables_take_the_short_cut(name, table, options, tmp_path, monkeypatch):
    monkeypatch.delattr(layout, "to_body")
    table.to_csv(path := tmp_path / "long.csv", index=False, **options)
    assert_frame_equal(tables.read(path), table.astype({"time": str} if "time" in table else {}))


def test_a_long_column_of_months_stays_as_typed(read):
    months = [f"{year}.{month}" for year in range(1990, 2020) for month in range(1, 13)]
    assert read("x,y\n" + "".join(f"{each},1\n" for each in months))["x"].tolist() == months


def test_the_encoding_is_found_however_late_it_shows(read):
    content = "city,x\n" + "a rather long name in ASCII,1\n" * 10_000 + "北京市东城区,2\n"
    assert read(content, "gbk")["city"].iloc[-1] == "北京市东城区"
