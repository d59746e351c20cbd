"""One table as people save it, and files that must be refused with the way out."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from scalelab import course, tables
from scalelab.tables import TableError
from scalelab.text import set_language

CLEAN = "id,区,area,price\n007,东城,80.5,1234567\n012,西城,,980\n130,东城,1120.25,-2500\n"
EXPECTED = pd.DataFrame(
    {
        "id": ["007", "012", "130"],
        "区": ["东城", "西城", "东城"],
        "area": [80.5, np.nan, 1120.25],
        "price": [1234567, 980, -2500],
    }
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": EUROPEAN,
    "dots in thousands": EUROPEAN.replace("1234567", "1.234.567").replace("2500", "2.500"),
    "spaces in thousands": EUROPEAN.replace("1120", "1\u202f120").replace("2500", "2 500"),
    "commas in thousands": CLEAN.replace("1120.25", '"1,120.25"').replace("-2500", '"-2,500"'),
    "money": CLEAN.replace("1234567", '"¥1,234,567.00"').replace("-2500", "(¥2500)"),
    "sep line": "sep=;\n" + EUROPEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "titles": "Houses, sold; 2024\nUnit: yuan\n\n" + CLEAN,
    "padded title": "房价表,,,\n班级：一班,,日期：5月,\n,,,\n" + CLEAN,
    "title over decimal commas": "Houses, Berlin, 2024\nBy Ann, Bo, Cy\n" + EUROPEAN,
    "header in two rows": "where,,size,money\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n012", "\n,,,\n  \n012") + ",,,\n\n",
    "empty columns": re.sub(r"(?m)^(.+)$", r",\1,,", CLEAN),
    "spaces": CLEAN.replace(",", " \u3000, \u00a0"),
    "all quoted": re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN),
    "full-width digits": CLEAN.replace("80.5", "８０．５").replace("-2500", "−２５００"),
    "protected ids": re.sub(r"(?m)^(\d+)", r'="\1"', CLEAN),
    "total and note": CLEAN + "合计,,1200.75,1233047\n\n注：模拟数据\n",
    "German mean": EUROPEAN + "Mittelwert;;600,4;411015,7\n",
    "a teacher's summary": CLEAN
    + "平均分,,600.4,411015\n最高分,,1120.25,1234567\n及格率,,50%,33%\n",
    "note after a gap": CLEAN + "\nMade by the estate office,,,\n",
    "rule": CLEAN.replace("\n007", "\n--,--,--,--\n007"),
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "repeated header": CLEAN.replace("\n130", "\nid,区,area,price\n130"),
} | {f"missing as {m}": CLEAN.replace(",,", f",{m},") for m in ("NA", "null", "-", "?", "无", "/")}


@pytest.mark.parametrize(
    ("encoding", "told"),
    [("utf-8", ""), ("utf-8-sig", ""), ("gbk", "GB18030"), ("utf-16", "UTF-16")],
)
def test_an_encoding_is_named_unless_it_is_utf_8(read, encoding, told, capsys):
    assert_frame_equal(read(CLEAN, encoding), EXPECTED)
    said = capsys.readouterr().out
    assert f"read as {told}" in said if told else said == ""


@pytest.mark.parametrize("variant", SAME)
def test_same_frame_as_the_clean_file(read, variant):
    assert_frame_equal(read(SAME[variant]), EXPECTED)


def test_a_shipped_table_reads_as_in_pandas():
    path = course.DATA / "penguins.csv"
    assert_frame_equal(tables.read(path), pd.read_csv(path))


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("kg\n60\n70,5\n80,25\n", {"kg": [60, 70.5, 80.25]}),
        ("# Made in May\n# By Ann\nkg\n60\n70\n", {"kg": [60, 70]}),
        ("Weights\n\nkg\n60\n70\n", {"kg": [60, 70]}),
        ("name\nAnn\nLi, Bo\nCy\n", {"name": ["Ann", "Li, Bo", "Cy"]}),
        ("x,y\n60,5\n70,2\n", {"x": [60, 70], "y": [5, 2]}),
        ("x,y\n1.234,1\n2.500,2\n", {"x": [1.234, 2.5], "y": [1, 2]}),
        ("x;y\n1.234;0,5\n7;1,5\n", {"x": [1234, 7], "y": [0.5, 1.5]}),
        ("x\ty\n1,234\t0.5\n7\t1.5\n", {"x": [1234, 7], "y": [0.5, 1.5]}),
        ("x;y\n0,125;1e3\n", {"x": [0.125], "y": [1000]}),
        ("x,y\n7%,1\n12.5%,2\n", {"x": [0.07, 0.125], "y": [1, 2]}),
        ('x,y\n"a\n""b""",1\nc,2\n', {"x": ['a\n"b"', "c"], "y": [1, 2]}),
        ('x,y\n5" wide,1\nc,2\n', {"x": ['5" wide', "c"], "y": [1, 2]}),
        ("x,y\na;b,1\nc;d,2\n", {"x": ["a;b", "c;d"], "y": [1, 2]}),
        ("x,y\nred,None\n7,-\nblue,无\n", {"x": ["red", "7", "blue"], "y": ["None", "-", "无"]}),
        ("x\n110101199001011234\n11010119900101123X\n", {"x": ["110101199001011234", "11010119900101123X"]}),
        ("x\n1.5\n007\n", {"x": [1.5, 7]}),
        ("x,y\nTRUE,01.02.2024\nfalse,3.4.2024\n", {"x": [True, False], "y": ["01.02.2024", "3.4.2024"]}),
        ("x,x,x.1\n1,2,3\n", {"x": [1], "x.2": [2], "x.1": [3]}),
        (",x\n0,5\n1,6\n", {"column_1": [0, 1], "x": [5, 6]}),
        ("Year:,2024\nx,y\n1,2\n3,4\n", {"x": [1, 3], "y": [2, 4]}),
        ("x,y\nA,1\n\nB,2\n\nC,\n", {"x": ["A", "B", "C"], "y": [1, 2, np.nan]}),
        ("x,y\nAnn,1\nBo,2\nCy,\n", {"x": ["Ann", "Bo", "Cy"], "y": [1, 2, np.nan]}),
        ("x,y\nAverage,1\nGood,2\nAverage,3\n", {"x": ["Average", "Good", "Average"], "y": [1, 2, 3]}),
    ],
)  # fmt: skip
def test_what_is_read(read, content, columns):
    assert_frame_equal(read(content), pd.DataFrame(columns))


@pytest.mark.parametrize(
    ("content", "cause", "option", "x"),
    [
        ('x,y\n5,a\n"1,234",b\n', 'Line 3.*"1,234" could be 1234 or 1.234', {"decimal": "."}, [5, 1234]),
        ("x;y\n1.234;a\n", 'Line 2.*"1.234"', {"decimal": ","}, [1234]),
        ("x\n1.234\n", "could be 1.234 or 1234", {"decimal": "."}, [1.234]),
        ("x;y\n1.234;0.5\n", "could be", {"decimal": "."}, [1.234]),
        ("x,y\n50,a\n\n60kg,b\n70,c\n", 'Line 4, column "x": "60kg"', {"units": ["kg"]}, [50, 60, 70]),
        ("x,y\n50,a\n缺考,b\n", '"缺考" is not a number', {"missing": ["缺考"]}, [50, np.nan]),
        ("x\n1\n2\n3\n" + "late\n" * 5, '"late"', {"missing": ["late"]}, [1, 2, 3] + [np.nan] * 5),
        ("x,y\n1,a\n2,b\n3+,c\n", r'"3\+"', {"text": ["x"]}, ["1", "2", "3+"]),
        ("x,y\n1,a\ninf,b\n", '"inf"', {"missing": ["inf"]}, [1, np.nan]),
        ("x,y\nkg,min\n1,2\n3,4\n", 'Line 2.*"kg"', {"skip_lines": [2]}, [1, 3]),
        ("x;y\n1.5;a\n2,5;b\n", "does not fit the decimal mark", {"text": ["x"]}, ["1.5", "2,5"]),
        ("x,y\n5%,a\n6,b\n", "not in the same unit", {"text": ["x"]}, ["5%", "6"]),
        ("x,y\n1,2\n3,4,5\n6,7\n", "Line 3 .* 3 cells under 2", {"skip_lines": [3]}, [1, 6]),
        ("y;x\na;1,2\nb;3.125\n", 'Line 3.*"3.125" could be', {"decimal": ","}, [1.2, 3125]),
        ("y,x\na,1，2\nb,3\nc,4\n", '"1，2" is not a number', {"text": ["x"]}, ["1，2", "3", "4"]),
        ("x y\n170 120\n165 110\n", "only spaces", {"separator": " "}, [170, 165]),
        ("Title\nname  x\nAnn   60\nBo    7.5\n", "only spaces", {"separator": " "}, [60, 7.5]),
        (",x,y\n甲,缺考,缺考\n乙,70,80\n丙,80,90\n", 'Line 2, column "x"', {"missing": ["缺考"]}, [np.nan, 70, 80]),
        (",x\nAnn,ill\nBo,70\nCy,80\n", 'Line 2, column "x"', {"missing": ["ill"]}, [np.nan, 70, 80]),
        ("n,,x\n\n甲,a,缺考\n乙,b,70\n丙,c,80\n", 'Line 3, column "x"', {"missing": ["缺考"]}, [np.nan, 70, 80]),
        ("x,2023,2024\na,1,2\n", "could be column names or data", {"header_line": 1}, ["a"]),
    ],
)  # fmt: skip
def test_the_message_names_the_cause_and_an_option_that_settles_it(read, content, cause, option, x):
    with pytest.raises(TableError) as refusal:
        read(content)
    assert re.search(cause, refusal.value.text.en)
    ((name, value),) = option.items()
    written = f"{name}={value!r}".replace("'", '"')
    assert written in refusal.value.text.en and written in refusal.value.text.zh
    assert_frame_equal(read(content, **option)[["x"]], pd.DataFrame({"x": x}))


def test_a_table_without_names_loses_no_row(read):
    with pytest.raises(TableError, match="header_line=0"):
        read("Ann,1\nBo,2\n")
    assert read("Ann,1\nBo,2\n", header_line=0)["column_2"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("Houses\nx,y\n1,2\n", 'line 2; left out above them: "Houses"'),
        ("x,y\na,1\nTotal,1\n", 'Line 3 ("Total 1") is left out'),
        ("x,y,z\n1,2,3\n4,5\n", "end early: 1, the first on line 3"),
        ("x,y,z\n1,2,3\n4\n", "end early: 1, the first on line 3"),
        ("x\n1\n\n2\n", "Empty lines left out: 1"),
        ("x\n<5\n<5\n<5\n7\n8\n", "has some numbers, but is read as text"),
        ("x\n393 000 zł\n88 000 zł\n", 'units=["zł"]'),
        ("x,y\n" + "a,2\nb,\nc,3\n" * 2 + ",10\n", "another summary, add skip_lines=[8]"),
        ("x,x\n1,2\n", '"x.1"'),
        ("x\n60kg\n70kg\n", 'units=["kg"]'),
        ("x\n60\n080\n", '"080" looks like an id'),
    ],
)
def test_nothing_is_left_out_or_kept_as_text_in_silence(read, content, told, capsys):
    read(content)
    assert told in capsys.readouterr().out


def test_a_notice_survives_a_gbk_console(read, monkeypatch):
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "gbk"))
    read("房价 🏠\nx,y\n1,2\n")
    console.seek(0)
    assert "房价" in console.read()


def test_options_override_what_is_found(read):
    assert len(read("x,y\nShell,1\nTotal,2\n", skip_lines=[])) == 2
    assert len(read("x\n1\n2\n", skip_lines=iter([2]))) == 1
    assert read("x,y\n1kg,2g\n", units=["g", "kg"]).iloc[0].tolist() == [1, 2]
    assert read("x y\n1 2\n", separator=" ").shape == (1, 2)
    assert list(read("體重,x\n1,2\n", "big5", encoding="big5")) == ["體重", "x"]
    assert read("x,y\nNA,1.50\n", text=["x", "y"]).iloc[0].tolist() == ["NA", "1.50"]
    assert read("x\n5\n-999\n", missing=-999)["x"].isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ('x,y\n"a,1\nb,2\nc,3\n', {}, "Line 2 opens a quotation mark"),
        ('x,y\n"a,1\nb,2\n"c,3\nd,4\n', {}, "Line 2 opens a quotation mark"),
        ('x,y\na,1\n"b,2', {}, "Line 3 opens a quotation mark"),
        ("x\n1.2kg\n800g\n", {"units": ["kg", "g"]}, "not in the same unit"),
        ("x\n1.2万\n8000\n", {"units": ["万"]}, "not in the same unit"),
        ("", {}, "no rows"),
        ("x,y\n", {}, "no rows"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", {}, r"old \.xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "not a table"),
        ("<html><table>", {}, "not a table"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (CLEAN, {"encoding": "no such"}, "not a table in no such"),
        (CLEAN, {"text": ["prise"]}, 'no column "prise". The nearest names are "price"'),
        (CLEAN, {"header_line": 9}, "header_line=9"),
        (CLEAN, {"separator": "tab"}, "one character"),
        (CLEAN, {"skip_lines": ["two"]}, "whole numbers"),
    ],
)
def test_refusals(read, content, options, message):
    with pytest.raises(TableError, match=message):
        read(content, **options)


def test_a_missing_file_gets_its_folder_and_a_suggestion(tmp_path):
    (tmp_path / "houses.csv.xlsx").touch()
    set_language("zh")
    with pytest.raises(TableError, match=r'没有文件 "houses\.csv".*"houses\.csv\.xlsx"') as refusal:
        tables.read(tmp_path / "houses.csv")
    assert str(tmp_path) in str(refusal.value)


def test_the_size_limits(read, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(TableError, match="100 MB"):
        tables.read(tmp_path / "large.csv")
    with pytest.raises(TableError, match="20,000,000 cells"):
        read("x," * 1000 + "\n" + "1,2\n" * 30_000, header_line=1)
