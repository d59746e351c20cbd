"""What goes into the zip. tools/try_windows.py builds a real one, and runs it."""

import os
import subprocess
import sys
import zipfile

import pytest

from scalelab import catalogue, cli, course
from scalelab.edition import Problem, archive, contents
from scalelab.questions import reading


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    package = tmp_path_factory.mktemp("libraries") / "scalelab"
    contents.copy_package(package, teacher=False)
    return package


def test_students_get_no_solutions_plans_or_sources(students):
    material = students / "material"
    assert {each.name for each in material.iterdir()} == {"course", "data", "exercises", "lessons"}
    assert {each.name for each in material.glob("course/*/*.md")} == {"messages.md", "worksheet.md"}
    for path in material.glob("course/*/worksheet.md"):
        assert len(path.read_text(encoding="utf-8").splitlines()) <= 2


def test_an_exercise_loses_its_explanation_and_keeps_the_rest(students):
    def parts(path):
        return [(p.kind, p.key, p.code, p.text) for p in reading.read(path).parts]

    originals = sorted(course.SOURCE.glob("*/exercises/*.md"))
    assert originals
    for path in originals:
        kept = [part for part in parts(path) if part[0] not in ("why", "equivalent")]
        assert parts(students / "material" / path.relative_to(course.ROOT)) == kept


def test_the_students_copy_checks_answers_and_knows_every_worksheet(students):
    code = """
from scalelab import catalogue, course
assert not course.IN_CHECKOUT
for answer in [-1.22, 0, 1.22], [-1, 0, 1]:
    print(catalogue.exercise("weights-zscore").judge(answer).status)
for sheet in map(catalogue.worksheet, catalogue.names()):
    print(sheet, sheet.title)
"""
    variables = os.environ | {"PYTHONPATH": str(students.parent), "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", code], env=variables, encoding="utf-8")
    sheets = [f"{each} {each.title}" for each in map(catalogue.worksheet, catalogue.names())]
    assert said.splitlines() == ["correct", "wrong", *sheets]


@pytest.fixture
def program(tmp_path):
    (folder := tmp_path / "edition/program").mkdir(parents=True)
    (folder / "python.exe").write_bytes(b"MZ")
    contents.write_scripts(folder, "zh", teacher=False)
    (tmp_path / "out").mkdir()
    return folder


def test_the_file_that_the_scripts_look_for_is_unzipped_last(program, tmp_path):
    archive.write_zip(program, tmp_path / "out/new.zip", lambda part: None)
    with zipfile.ZipFile(tmp_path / "out/new.zip") as packed:
        last, script = packed.namelist()[-1], packed.read("开始上课.cmd")
    assert last.replace("/", "\\").encode() in script
    assert script.partition(b"chcp")[0].isascii()
    assert script.count(b"\n") == script.count(b"\r\n")


@pytest.mark.parametrize("limit", ["MOST_BYTES", "LONGEST_PATH"])
def test_past_a_limit_the_earlier_zip_stays(program, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 10)
    (target := tmp_path / "out/old.zip").write_bytes(b"earlier")
    with pytest.raises(Problem, match=r"limit|too long"):
        archive.write_zip(program, target, lambda part: None)
    assert [each.read_bytes() for each in target.parent.iterdir()] == [b"earlier"]


def test_a_failed_download_is_named_and_leaves_nothing(tmp_path):
    (mirror := tmp_path / "mirror").mkdir()
    with pytest.raises(SystemExit, match=r"没能从 .*mirror 下载 Python"):
        cli.main(["pack", str(tmp_path / "out"), "--lang", "zh", "--channel", mirror.as_uri()])
    assert not list((tmp_path / "out").iterdir())


def test_without_the_tools_it_says_how_to_get_them(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)
    with pytest.raises(SystemExit, match="--extra pack"):
        cli.main(["pack", str(tmp_path)])
