"""Folders and zips as they really arrive."""

import io
import os
import sys
import zipfile

import pytest

from scalelab.grading import limits, names, reading
from scalelab.grading.records import Refusal
from tests.grading.handing_in import SHEET, ipynb, read, released, solved, write, write_zip

WORK = ipynb(solved())
CLUTTERED = {
    "一班/张三 作业 (1).ipynb": WORK,
    "一班/李四/deep/er/work.IPYNB": released(f"exercises/en/{SHEET}"),
    "一班/renamed.ipynb.txt": WORK,
    "一班/.ipynb_checkpoints/a-checkpoint.ipynb": WORK,
    "__MACOSX/一班/._a.ipynb": b"\0\5",
    ".DS_Store": b"\0",
}


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


@pytest.mark.parametrize("pack", [write, write_zip])
def test_any_name_and_nesting_is_found_and_clutter_is_not(tmp_path, pack):
    found = read(pack(tmp_path / "class.zip", CLUTTERED))
    assert found.keys() == set(list(CLUTTERED)[:3])
    assert {each.work.worksheet.name for each in found.values()} == {SHEET}
    assert found["一班/张三 作业 (1).ipynb"].path_name == "张三"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_zip_that_does_not_state_its_encoding(tmp_path, encoding):
    # 郑伟 in GBK happens to be valid UTF-8 too.
    wanted = ["郑伟.ipynb", "张三/练习.ipynb"]
    stand_ins = {"xy"[n] * len(name.encode(encoding)): name for n, name in enumerate(wanted)}
    content = zipped(dict.fromkeys(stand_ins, WORK))
    for stand_in, name in stand_ins.items():
        content = content.replace(stand_in.encode(), name.encode(encoding))
    assert read(write(tmp_path, {"a.zip": content}) / "a.zip").keys() == set(wanted)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows such names.")
def test_a_folder_with_gbk_names(tmp_path):
    write(tmp_path, {os.fsdecode("张三.ipynb".encode("gbk")): WORK})
    assert list(read(tmp_path)) == ["张三.ipynb"]


def test_zips_within_a_zip(tmp_path):
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d.ipynb": WORK})})})
    files = {"Ann.zip": zipped({f"{SHEET}.ipynb": WORK}), "a.zip": deep, "cut.zip": deep[:99]}
    found = read(write_zip(tmp_path / "all.zip", files))
    assert found[f"Ann.zip/{SHEET}.ipynb"].path_name == "Ann"
    assert "nested" in found["a.zip/b.zip/c.zip"].work.reason.en
    assert "damaged" in found["cut.zip"].work.reason.en


def test_one_name_twice_in_a_zip_is_listed_twice(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive, pytest.warns(UserWarning):
        archive.writestr("a.ipynb", ipynb(solved(student="Ann")))
        archive.writestr("a.ipynb", ipynb(solved(student="Bo")))
    assert [each.cell_name for each in reading.read(tmp_path / "a.zip")] == ["Ann", "Bo"]


def test_a_damaged_member_costs_only_itself(tmp_path):
    content = bytearray(zipped({"a.ipynb": WORK, "b.ipynb": WORK}))
    content[100:110] = bytes(10)
    found = read(write(tmp_path, {"a.zip": bytes(content)}) / "a.zip")
    assert "cannot be read" in found["a.ipynb"].work.reason.en
    assert found["b.ipynb"].work.worksheet


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("cut.ipynb", WORK[:-40], "incomplete"),
        ("empty.ipynb", b"", "empty"),
        ("picture.ipynb", b"\x89PNG\r\n\x1a\n\0", "damaged"),
        ("list.ipynb", b"[1]", "damaged"),
        ("cells.ipynb", b'{"cells": [{"source": [1]}, 2]}', "damaged"),
        ("deep.ipynb", b"[" * 100_000, "damaged"),
        ("essay.docx", b"PK\3\4", "not a notebook"),
        ("all.rar", b"Rar!", "unpack it first"),
        ("other.ipynb", ipynb(["def standardize(x): pass"]), "not a worksheet"),
        ("new.ipynb", ipynb([]), "not a worksheet"),
        ("long.ipynb", ipynb(solved("#" * limits.CODE_BYTES)), "2 MB of code"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_worksheet_has_its_reason(tmp_path, name, content, reason):
    found = read(write(tmp_path, {name: content}))[name]
    assert reason in found.work.reason.en
    assert found.work.worksheet is None


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.ipynb").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    write_zip(tmp_path / "bomb.zip", {"a.ipynb": bytes(limits.FILE_BYTES + 1)})
    assert [each.work.reason.en for each in read(tmp_path).values()] == [
        "too large: over 50 MB"
    ] * 2


def test_the_unpacked_size_is_limited_across_zips(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 3 * limits.MB)
    half = {"a": bytes(2 * limits.MB)}
    found = read(write(tmp_path, {"1.zip": zipped(half), "2.zip": zipped(half), "3": WORK}))
    assert "over 3 MB unpacked" in found["2.zip"].work.reason.en
    assert found["3"].work.worksheet
    with pytest.raises(Refusal, match="over 3 MB unpacked"):
        read(write_zip(tmp_path / "all.zip", half | {"b": half["a"]}))


def test_one_huge_member_does_not_stop_the_class(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MB)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2 * limits.MB)
    found = read(write_zip(tmp_path / "download", {"film": bytes(3 * limits.MB), "a": WORK}))
    assert found["film"].work.reason.en == "too large: over 1 MB"
    assert found["a"].work.worksheet


def test_the_number_of_files_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 2)
    with pytest.raises(Refusal, match="more than 2 files"):
        read(write(tmp_path, dict.fromkeys("abc", b"")))


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        (['student = " 张三 "  # me'], "张三"),
        (["student='O\\'Neil #1'"], "O'Neil #1"),
        (["student = “张三”"], "张三"),
        (["student = 张三"], "张三"),
        (['student = ""张三'], "张三"),
        (["student = 007"], "007"),
        (["student = 20260101"], "20260101"),
        (['student = "12" + "Ann"'], "12Ann"),
        (['student = "a\\x1b\\ud800b"'], "a  b"),
        (['student = ""', 'student = "Ann"'], "Ann"),
        (['student = "Ann"', 'student = "Bo"'], "Ann"),
        (['student = ""', 'student = "Bo"\nprint(student)'], ""),
        (["student = input()"], ""),
        (["student = ..."], ""),
    ],
)
def test_the_name_in_the_student_cell(cells, name):
    assert names.from_cells(cells) == name


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["张三 作业 (1).ipynb", "李四.ipynb"], ["张三", "李四"]),
        ([f"c/Ann/exercises/en/{SHEET}.ipynb", f"c/Bo_{SHEET}-Copy1.ipynb"], ["Ann", "Bo"]),
        (["Ann/work.ipynb", "Bo/work.ipynb"], ["Ann", "Bo"]),
        (["1/Ann.ipynb", "2/Ann.ipynb", "2/Bo.ipynb"], ["1/Ann", "2/Ann", "2/Bo"]),
        ([f"Ann/{SHEET}.ipynb"], ["Ann"]),
        ([f"{SHEET} (1).ipynb"], [""]),
        (["王伟(12).ipynb", "王伟(3).ipynb"], ["王伟(12)", "王伟(3)"]),
        (["zhouwu_late_304_9911_hw.ipynb"], ["zhouwu"]),
    ],
)
def test_the_name_in_the_path(files, students):
    assert names.from_paths(files) == students
