"""The generated notebooks as saved. nbval runs them, and compares these outputs with its own."""

import ast
import re

import nbformat
import pytest

from scalelab import catalogue, course
from scalelab.authoring import jobs

FOLDERS = course.STUDENT_FOLDERS + course.TEACHER_FOLDERS
PATHS = sorted(path for folder in FOLDERS for path in (course.ROOT / folder).glob("*/*.ipynb"))
CHINESE = re.compile(r"[\u4e00-\u9fff]")


def each_notebook(folder=None, language=None):
    chosen = [p for p in PATHS if folder in (None, p.parts[-3]) and language in (None, p.parts[-2])]
    return pytest.mark.parametrize("path", chosen, ids=lambda path: "/".join(path.parts[-3:]))


def read(path):
    return nbformat.read(path, as_version=4)


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def shown_text(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def answer_cells(path):
    tagged = ((tag, cell) for cell in read(path).cells for tag in cell.metadata.get("tags", []))
    return {tag.removeprefix("answer:"): cell for tag, cell in tagged if tag.startswith("answer:")}


@pytest.mark.parametrize(
    "job", jobs.jobs(), ids=lambda j: f"{j.topic}-{j.sources[0].stem}-{j.language}"
)
def test_generated_files_are_fresh(job):
    assert job.is_fresh(), "run: scalelab build"


def test_every_notebook_has_a_source():
    assert set(PATHS) == {target for job in jobs.jobs() for target in job.targets}


def without_words(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if not isinstance(part, ast.Constant)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


@each_notebook(language="en")
def test_languages_match_cell_for_cell(path):
    english, chinese = read(path).cells, read(path.parents[1] / "zh" / path.name).cells
    for one, other in zip(english, chinese, strict=True):
        assert (one.id, one.cell_type, one.metadata) == (other.id, other.cell_type, other.metadata)
        if one.cell_type == "markdown":
            has_words = re.search("[a-z]", re.sub("`.*?`", "", one.source))
            assert CHINESE.search(other.source) or not has_words, other.source
            continue
        assert without_words(one.source) == without_words(other.source)
        for a, b in zip(one.outputs, other.outputs, strict=True):
            assert a.output_type == b.output_type
            decimals = [sorted(re.findall(r"\d+\.\d+", shown_text(each))) for each in (a, b)]
            assert decimals[0] == decimals[1]


@each_notebook()
def test_saved_notebook_is_clean(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert path.stat().st_size < 800_000
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert not re.search(r"[«»⟦⟧]|\{\{ ", cell.source)
        assert "NBVAL" not in cell.source
        assert not any(tag.startswith("nbval") for tag in cell.metadata.get("tags", []))
    for output in outputs(notebook.cells):
        assert output.get("name") != "stderr"
        assert not re.search(r"site-packages|ipykernel_| at 0x|<Figure size", shown_text(output))
        assert not any("widget" in kind for kind in output.get("data", {}))


@each_notebook()
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    targets = re.findall(r"\]\((?!https?:|#|attachment:)([^)#]+)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []
    for target, cell_id in set(re.findall(r"\]\(([^)#]+)#cell-id=([^)]+)", prose)):
        saved = (path.parent / target).read_text(encoding="utf-8")
        assert f'"id": "{cell_id}"' in saved, f"run: scalelab build {path.stem} --force"


@each_notebook("lessons")
def test_lesson_asks_only_quizzes_that_exist(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    assert set(re.findall(r'quiz\("(.+?)"\)', code)) <= set(catalogue.ids())


@each_notebook("solutions")
def test_solution_passes_every_check(path):
    cells = answer_cells(path)
    assert list(cells) == list(catalogue.worksheet(path.stem).ids)
    assert [key for key, cell in cells.items() if shown_text(cell.outputs[-1])[0] != "✓"] == []


@each_notebook("exercises")
def test_worksheet_is_blank(path):
    assert outputs(read(path).cells) == []
    solved = answer_cells(course.notebook_path("solutions", path.parent.name, path.stem))
    for key, cell in answer_cells(path).items():
        assert cell.source != solved[key].source
        assert cell.source.splitlines()[-1].startswith(f'check("{key}", ')


@each_notebook("lessons")
def test_lesson_has_an_explorer_with_a_saved_picture(path):
    cells = [cell for cell in read(path).cells if re.search(r"^explore\.\w+\(", cell.source, re.M)]
    assert cells
    for cell in cells:
        assert any("image/png" in output.get("data", {}) for output in cell.outputs)
