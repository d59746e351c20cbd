"""An untouched worksheet is unanswered. nbval runs it too, but has no saved output to compare."""

import ast

import nbformat
import pytest

from scalelab import catalogue, course, feedback


@pytest.mark.parametrize("name", catalogue.names())
def test_every_blank_is_unanswered_and_stands_alone(name, monkeypatch):
    path = course.notebook_path("exercises", "en", name)
    monkeypatch.chdir(path.parent)
    code = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    namespace = {}
    for cell in code:
        exec(cell.source, namespace)

    sheet = catalogue.worksheet(name)
    statuses = {key: verdict.status for key, verdict in feedback.results.items()}
    assert statuses == {exercise.id: "unanswered" for exercise in sheet.exercises}
    for exercise in sheet.exercises:
        users = [cell for cell in code if exercise.variable in names_in(cell.source)]
        assert [cell.metadata.tags[0] for cell in users] == [f"answer:{exercise.id}"]


def names_in(code):
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
