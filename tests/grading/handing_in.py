"""Submissions made from worksheet 02, and ways to grade many of them in one batch."""

import csv
import json
import zipfile

import pytest

from scalelab import cli, course
from scalelab.grading import START_METHODS, batch, command, notebook, reading

SHEET = "02_standardization"
RIGHT = "weights_z = [-1.22, 0, 1.22]"
WRONG = "weights_z = [-1, 0, 1]"
CHECK = 'check("weights-zscore", weights_z)'
LOOP = "while True:\n    pass"

start_methods = pytest.fixture(scope="module", params=START_METHODS)


def path_of(folder="solutions", name=SHEET, language="en"):
    return course.notebook_path(folder, language, name)


def code(folder="solutions", name=SHEET, language="en"):
    return list(notebook.code_of(notebook.shipped(path_of(folder, name, language))))


def solved(*extra, student="", **answers):
    """The solutions, with the cell of each named variable replaced by a cell or a list of them."""
    cells = [f'student = "{student}"']
    for cell in code()[1:]:
        new = next((answers[name] for name in answers if f", {name})" in cell), cell)
        cells += [new] if isinstance(new, str) else new
    return [*cells, *extra]


def ipynb(cells):
    """A notebook with no metadata at all."""
    made = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": made, "nbformat": 4}, ensure_ascii=False).encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else ipynb(content))
    return folder


def write_zip(target, files):
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else ipynb(content))
    return target


def read(source):
    return {each.file: each for each in reading.read(source)}


def grade(folder, files, **settings):
    submissions = reading.read(write(folder, files))
    graded = command.grade_all(submissions, batch.Settings(**{"jobs": 1} | settings))
    return {each.file: each for each in graded}


def lost(submission):
    assert submission.verdicts, submission.reason
    return {key for key, verdict in submission.verdicts.items() if not verdict}


def run_command(source, out, *options):
    cli.main(["grade", str(source), "--out", str(out), "--jobs", "1", "--lang", "en", *options])


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
