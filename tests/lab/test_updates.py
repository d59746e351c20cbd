"""A working folder that was made by an earlier release, and what it remembers."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from scalelab import cli, course, workspace
from scalelab.workspace import Profile

SHEET, TABLE = "exercises/en/01.ipynb", "data/table.csv"
RELEASED = Path(__file__).with_name("worksheet-0.1.0.json")


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes the course that is installed a small one, of the given version."""
    monkeypatch.setattr(course, "ROOT", tmp_path / "course")

    def install(version):
        cells = [v4.new_code_cell('student = ""'), v4.new_code_cell(f"x = ...  # {version}")]
        notebook = nbformat.writes(v4.new_notebook(cells=cells))
        workspace.write(course.ROOT / SHEET, notebook.encode())
        workspace.write(course.ROOT / TABLE, f"version\n{version}\n".encode())

    install(1)
    workspace.fill(tmp_path / "work", "en", teacher=False)
    return install


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def run_and_save(cells):
    for cell in cells:
        if cell.cell_type == "code":
            cell.update(execution_count=1, outputs=[v4.new_output("stream", text="ran")])
    cells.append(v4.new_code_cell(""))


def is_current(folder, path):
    return (folder / path).read_bytes() == (course.ROOT / path).read_bytes()


def test_running_saving_and_signing_hold_no_release_back(release, tmp_path):
    folder, profile = tmp_path / "work", Profile("en", "周五", "0303")
    profile.keep(folder)
    for version in (2, 3):
        edit(folder / SHEET, run_and_save)
        edit(folder / SHEET, lambda cells: cells[0].update(source=profile.signature))
        assert workspace.fill(folder, "en", teacher=False) == 0
        release(version)
        assert workspace.fill(folder, "en", teacher=False) == 2
        assert is_current(folder, SHEET) and is_current(folder, TABLE)
        assert workspace.outdated(folder) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda cells: cells[1].update(source="x = 5"),
        lambda cells: cells[0].update(source='student = "Max"'),
        lambda cells: cells.append(v4.new_markdown_cell("My note")),
        lambda cells: cells.pop(),
    ],
)
def test_changed_files_stay_and_the_new_ones_can_be_had(release, tmp_path, change, capsys):
    folder = tmp_path / "work"
    edit(folder / SHEET, change)
    (folder / TABLE).write_text("mine", encoding="utf-8")
    mine = {path: (folder / path).read_bytes() for path in (TABLE, SHEET)}
    assert workspace.outdated(folder) == []
    release(2)
    cli.main(["init", str(folder)])
    assert f"{TABLE}, {SHEET}" in capsys.readouterr().out
    copies = [workspace.copy_beside(folder, SHEET) for _ in range(2)]
    assert copies == ["exercises/en/01-new.ipynb", "exercises/en/01-new2.ipynb"]
    assert (folder / copies[0]).read_bytes() == (course.ROOT / SHEET).read_bytes()
    assert workspace.outdated(folder) == [TABLE]
    workspace.fill(folder, "en", teacher=False)
    assert {path: (folder / path).read_bytes() for path in mine} == mine


def test_a_damaged_record_loses_no_work(release, tmp_path):
    folder = tmp_path / "work"
    edit(folder / SHEET, lambda cells: cells[1].update(source="x = 5"))
    for record in (folder / workspace.MEMORY).iterdir():
        record.write_bytes(b"\0\xff")
    release(2)
    workspace.fill(folder, "en", teacher=False)
    assert "x = 5" in (folder / SHEET).read_text(encoding="utf-8")
    assert SHEET in workspace.outdated(folder)


@pytest.mark.parametrize("answered", [False, True])
def test_a_folder_of_the_first_release(release, tmp_path, answered):
    target = tmp_path / "old" / SHEET
    target.parent.mkdir(parents=True)
    shutil.copyfile(RELEASED, target)
    edit(target, run_and_save)
    if answered:
        edit(target, lambda cells: cells[-1].update(source="x = 5"))
    workspace.fill(tmp_path / "old", "en", teacher=False)
    assert is_current(tmp_path / "old", SHEET) != answered
    assert workspace.outdated(tmp_path / "old") == [SHEET] * answered


@pytest.mark.parametrize("first_release", [False, True])
def test_the_language_is_remembered(tmp_path, monkeypatch, capsys, first_release):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    cli.main(["init", str(tmp_path), "--lang", "zh"])
    if first_release:
        shutil.rmtree(tmp_path / workspace.MEMORY)
    opened = []
    monkeypatch.setattr("scalelab.lab.launch", lambda _, language, *rest: opened.append(language))
    cli.main(["init", str(tmp_path)])
    cli.main(["open", str(tmp_path)])
    assert capsys.readouterr().out.count("工作文件夹") == 3
    assert [path.name for path in (tmp_path / "lessons").iterdir()] == ["zh"]
    cli.main(["init", str(tmp_path), "--lang", "en"])
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    cli.main(["open", str(tmp_path)])
    assert opened == ["zh", "en"]
