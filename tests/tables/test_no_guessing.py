"""Tables that a guess would misread: each gets the right values, or a message."""

import pytest

from scalelab.tables import TableError

MARKS = "name,score\nA,60\nB,70\nC,80\n"


@pytest.mark.parametrize(
    ("content", "encoding", "names"),
    [
        ("item,price €\nA,3\nB,4\n", "utf-8", ["item", "price €"]),
        ("Ort;Höhe;°C\nUlm;478;9,5\nKiel;5;8,9\n", "cp1252", ["Ort", "Höhe", "°C"]),
        ("day,temp ℃\n1,20\n2,22\n", "gbk", ["day", "temp ℃"]),
    ],
)
def test_signs_and_accents_survive(read, content, encoding, names):
    assert list(read(content, encoding)) == names


def test_a_few_chinese_words_among_many_numbers_are_still_gbk(read):
    rows = "".join(f"{'男女'[n % 2]},{n * 37}\n" for n in range(60))
    assert set(read("sex,x\n" + rows, "gbk")["sex"]) == {"男", "女"}


def test_one_comma_does_not_make_thousands_of_the_fractions(read):
    content = 'item,size\nA,"1,2"\nB,3.125\n'
    with pytest.raises(TableError, match=r'"3\.125" could be 3\.125 or 3125'):
        read(content)
    with pytest.raises(TableError, match='"1,2" does not fit'):
        read(content, decimal=".")
    assert read('note,size\n"1,2",3.125\n')["size"].tolist() == [3.125]


@pytest.mark.parametrize(
    "months",
    [
        ["2023.1", "2023.2", "2023.10", "2023.11"],
        ["2023.9", "2023.10"],
        ["2023.01", "2023.02"],
    ],
)
def test_months_stay_as_typed(read, months, capsys):
    assert read("month,sales\n" + "".join(f"{m},5\n" for m in months))["month"].tolist() == months
    assert "an id or a month" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cells", "values", "told"),
    [
        (["9.1", "9.10"], [9.1, 9.1], '"9.10" is read as the number 9.1.'),
        (["170 120", "165 110"], [170120, 165110], '"170 120" is read as the number 170120'),
        (["1,2", "1,3", "3.125"], [1.2, 1.3, 3125], '"3.125" is read as the number 3125'),
        (["2023.5", "1999.25"], [2023.5, 1999.25], ""),
    ],
)
def test_a_reading_that_may_surprise_is_told(read, cells, values, told, capsys):
    assert read("x;y\n" + "".join(f"{cell};a\n" for cell in cells))["x"].tolist() == values
    said = capsys.readouterr().out
    assert told in said if told else said == ""


def test_spaces_in_one_column_of_names_or_thousands_are_no_columns(read):
    assert read("full name\nAnn Lee\nBo Li\n").shape == (2, 1)
    assert read("price\n1 234,5\n2 000,5\n")["price"].tolist() == [1234.5, 2000.5]
    assert read("my price\n1 234\n", separator=";")["my price"].tolist() == [1234]


@pytest.mark.parametrize(
    "footer",
    [
        "Total,210\nAverage,70\nMax,80\nMin,60\n",
        "Max,80\nMin,60\nMean,70\n",
        "Class average,70\nHighest score,80\nLowest,60\nStd dev,8.2\nPass rate,100%\n",
        "班级平均分,70\n",
        "全班最高分：,80\n最低,60\n及格人数,3\n",
        "合计（分）,210\n",
    ],
)
def test_summary_rows_are_left_out(read, footer):
    assert read(MARKS + footer).to_dict("list") == {"name": list("ABC"), "score": [60, 70, 80]}


@pytest.mark.parametrize("name", ["Max", "Min", "Mean Girls", "Total War"])
@pytest.mark.parametrize("footer", ["", "Total,290\n", "Average,72.5\nMaximum,80\n"])
def test_a_pupil_called_max_stays_a_pupil_and_is_mentioned(read, name, footer, capsys):
    assert read(f"{MARKS}{name},80\n{footer}")["name"].tolist() == [*"ABC", name]
    assert f'Line 5 ("{name} 80") is read as data' in capsys.readouterr().out


def test_a_total_above_the_rows_is_mentioned(read, capsys):
    assert len(read("地区,人口\n合计,30\n东城,10\n西城,20\n")) == 3
    assert "skip_lines=[2]" in capsys.readouterr().out


def test_an_absent_pupil_is_no_header_where_there_is_none(read):
    with pytest.raises(TableError, match="header_line=0"):
        read("甲,缺考,缺考\n乙,70,80\n丙,80,90\n")
