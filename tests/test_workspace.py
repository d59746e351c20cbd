import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scalelab import cli, course, lab, workspace


def folders(root):
    return {path.parent.relative_to(root).as_posix() for path in root.glob("[!.]*/**/*.*")}


def test_students_get_one_language_and_no_solutions(tmp_path):
    cli.main(["init", str(tmp_path / "我的 课程"), "--lang", "zh"])
    assert folders(tmp_path / "我的 课程") == {"data", "lessons/zh", "exercises/zh"}


def test_teachers_get_the_solutions_and_the_kit(tmp_path):
    cli.main(["init", str(tmp_path), "--lang", "en", "--teacher"])
    assert folders(tmp_path) == {
        "data",
        "lessons/en",
        "exercises/en",
        "solutions/en",
        "teaching/en",
    }


def test_work_is_kept_and_a_deleted_file_comes_back(tmp_path):
    workspace.fill(tmp_path, "en", teacher=False)
    worked, deleted = (
        tmp_path / kind / "en/02_standardization.ipynb" for kind in ("exercises", "lessons")
    )
    worked.write_text("my work", encoding="utf-8")
    deleted.unlink()
    assert workspace.fill(tmp_path, "en", teacher=False) == 1
    assert worked.read_text(encoding="utf-8") == "my work"
    assert deleted.read_bytes() == course.notebook_path("lessons", "en", deleted.stem).read_bytes()


def test_an_interrupted_copy_leaves_no_half_file(tmp_path, monkeypatch):
    def full_disk(target, content):
        target.write_text("half", encoding="utf-8")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(SystemExit, match="No space left"):
        cli.main(["init", str(tmp_path)])
    assert folders(tmp_path) == set()


def test_a_working_folder_in_a_checkout_is_ignored_by_git(tmp_path, monkeypatch):
    shutil.copytree(course.DATA, tmp_path / "data")
    monkeypatch.setattr(course, "ROOT", tmp_path)
    monkeypatch.setattr(course, "IN_CHECKOUT", True)
    workspace.fill(tmp_path / "class 3", "en", teacher=False)
    assert (tmp_path / "class 3/.gitignore").read_text(encoding="utf-8") == "*\n"


@pytest.mark.parametrize("words", [["grade", "mine.ipynb", "--out"], ["export", "--lang", "en"]])
def test_results_in_a_checkout_are_ignored_by_git(tmp_path, monkeypatch, words):
    shutil.copyfile(course.notebook_path("exercises", "en", "00_start"), tmp_path / "mine.ipynb")
    for part in ("course", "exercises", "data"):
        shutil.copytree(course.ROOT / part, tmp_path / part)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(course, "ROOT", tmp_path)
    monkeypatch.setattr(course, "IN_CHECKOUT", True)
    cli.main([*words, "week-2"])
    assert (tmp_path / "week-2/.gitignore").read_text(encoding="utf-8") == "*\n"


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ([], "scalelab-work", []),
        (["--no-browser", "--port", "9000"], "scalelab-work", ["--no-browser", "--port", "9000"]),
        (["open", "--no-browser", "mine", "--port=9000"], "mine", ["--no-browser", "--port=9000"]),
        (["open", "--port", "9000", "mine", "--lang", "en"], "mine", ["--port", "9000"]),
    ],
)
def test_other_options_go_to_jupyterlab(words, folder, passed_on, tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        lab, "launch", lambda where, language, options, *_: calls.append((where.name, options))
    )
    cli.main(words)
    assert calls == [(folder, passed_on)]


@pytest.mark.parametrize(
    ("name", "language"),
    [("zh_CN.UTF-8", "zh"), ("Chinese (Simplified)_China.936", "zh"), ("de_DE", "en")],
)
def test_the_default_language_is_the_systems(name, language, monkeypatch):
    monkeypatch.setenv("LC_ALL", name)
    assert cli.system_language() == language


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "scalelab", "--help"]
    loaded = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"scalelab.cli" in loaded
    assert not any(name in loaded for name in (b"numpy", b"IPython", b"jupyter"))


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_output_survives_the_consoles_code_page(encoding, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    command = [sys.executable, "-m", "scalelab", "init", str(tmp_path / "课程 ✓"), "--lang", "zh"]
    said = subprocess.run(command, capture_output=True, check=True).stdout.decode(encoding)
    assert tmp_path.name in said
    assert ("工作文件夹" in said) == (encoding == "gbk")
