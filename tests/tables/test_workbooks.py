import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from scalelab.tables import TableError


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(raw, old, new):
    """With a change to the XML, for what Excel writes and openpyxl does not."""
    source, saved = zipfile.ZipFile(io.BytesIO(raw)), io.BytesIO()
    assert any(old in source.read(name) for name in source.namelist())
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return saved.getvalue()


def test_a_workbook_reads_like_the_clean_file(read):
    def pad_id(book):
        book["data"]["B6"].number_format = "000"

    rows = [
        ["Houses"],
        [],
        [None, "id", " area ", "price", "sold"],
        [None, "007", 1.234, "1,234.5", datetime.date(2024, 1, 5)],
        [],
        [None, 12, "N/A", 980, datetime.datetime(2024, 2, 1, 9, 30)],
        [None, "Total", 1.234, 2214.5],
    ]
    clean = "id,area,price,sold\n007,1.234,1234.5,2024-01-05\n012,,980,2024-02-01 09:30:00\n"
    assert_frame_equal(read(workbook(pad_id, data=rows)), read(clean))


def test_merged_cells_in_the_header_and_down_a_column(read):
    def merge(book):
        for cells in ("A1:D1", "A2:A3", "B2:C2", "D2:D3", "A4:A5", "A6:A7"):
            book["data"].merge_cells(cells)

    rows = [["成绩表"], ["班级", "成绩", None, "总评"], [None, "语文", "数学"]]
    rows += [["甲", 1, 2, 3], [None, 4, 5, 6], ["乙", 7, 8, 9], [None, 1, None, 2]]
    clean = "班级,语文,数学,总评\n甲,1,2,3\n甲,4,5,6\n乙,7,8,9\n乙,1,,2\n"
    assert_frame_equal(read(workbook(merge, data=rows)), read(clean))


def test_several_sheets_need_a_choice_unless_hidden(read):
    def hide(book):
        book["一班"].sheet_state = "hidden"

    sheets = {"一班": [["x"], [1]], "二班": [["x"], [2]]}
    for options in ({}, {"sheet": "三班"}):
        with pytest.raises(TableError, match=r'"一班", "二班"\. Choose one, as in sheet="一班"'):
            read(workbook(**sheets), **options)
    assert read(workbook(**sheets), sheet="二班")["x"].tolist() == [2]
    assert read(workbook(hide, **sheets))["x"].tolist() == [2]


def test_a_sheet_of_remarks_is_passed_over_aloud(read, capsys):
    assert read(workbook(about=[["Read me"]], data=[["x"], [1]]))["x"].tolist() == [1]
    assert 'Read the sheet "data"' in capsys.readouterr().out


def test_a_formula_gives_its_saved_result_or_a_refusal(read):
    raw = workbook(data=[["x", "y"], [1, 5], [2, "=A3*2"]])
    with pytest.raises(TableError, match="Cell data!B3 holds a formula"):
        read(raw)
    assert read(edited(raw, b"</f><v></v>", b"</f><v>4</v>"))["y"].tolist() == [5, 4]
    blank = read(edited(raw, b'r="B3"', b'r="B3" t="str"'))
    assert_frame_equal(blank, pd.DataFrame({"x": [1, 2], "y": [5, None]}))


def test_a_stray_entry_is_named_by_its_row(read):
    with pytest.raises(TableError, match='Line 4, column "x": "#DIV/0!"'):
        read(workbook(data=[["x", "y"], [1.5, 1], [], ["#DIV/0!", 2], [2.5, 3]]))


def test_a_wrongly_stated_size_loses_no_row(read):
    raw = edited(workbook(data=[["x"], [1], [2]]), b'ref="A1:A3"', b'ref="A1:A2"')
    assert read(raw)["x"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("old", "new", "times"),
    [(b'<row r="2">', b" ", 100_000_001), (b'<row r="2">', b'<row r="999999999">', 1)],
    ids=["unpacks to 100 MB", "a row far down"],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(read, old, new, times):
    raw = edited(workbook(data=[["x"], [1]]), old, new * times)
    assert len(raw) < 1_000_000
    with pytest.raises(TableError, match="too large"):
        read(raw)
