import subprocess
import sys

import openpyxl
import pytest

from scalelab.tables import TableError
from scalelab.tables.sheets import read_sheets


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_text_file_is_one_sheet(tmp_path, encoding, separator):
    text = "一班名单\n\n学号,姓名\n0301, 王伟\n0302,李娜\n".replace(",", separator)
    (path := tmp_path / "名单.csv").write_bytes(text.encode(encoding))
    rows = [["一班名单", ""], ["", ""], ["学号", "姓名"], ["0301", "王伟"], ["0302", "李娜"]]
    assert read_sheets(path) == {"": rows}


def test_every_sheet_of_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([301, "王伟", 1.5])
    book.active["A1"].number_format = "0000"
    book.create_sheet("二班").append(["0401", 20240401])
    book.save(path := tmp_path / "名单.xlsx")
    assert read_sheets(path) == {"Sheet": [["0301", "王伟", "1.5"]], "二班": [["0401", "20240401"]]}


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(TableError, match="There is no file"):
        read_sheets(tmp_path / "none.csv")


@pytest.mark.skipif(sys.version_info < (3, 15), reason="Imports are lazy from 3.15 on.")
def test_sheets_are_read_without_pandas():
    code = "import sys, scalelab.tables.sheets; sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
