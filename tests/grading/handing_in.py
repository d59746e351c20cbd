"""Hand-ins to test with, and ways to read what the book wrote.

first_release.zip holds notebooks of release 0.1.0, and the results that it wrote for five files.
Never regenerate it: it stands for what users have stored.
"""

import csv
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest

from scalelab import catalogue, cli
from scalelab.checking import Verdict
from scalelab.grading import batch, reading
from scalelab.text import Text

SHEET, OTHER = "02_standardization", "03_min_max"
FIRST_RELEASE = Path(__file__).with_name("first_release.zip")
LIBREOFFICE = shutil.which("soffice")
needs_libreoffice = pytest.mark.skipif(not LIBREOFFICE, reason="LibreOffice is not installed.")


def released(name):
    with zipfile.ZipFile(FIRST_RELEASE) as archive:
        return archive.read(f"{name}.ipynb")


def released_cells(name):
    return json.loads(released(name))["cells"]


def markdown(source, *tags):
    return {"cell_type": "markdown", "source": source, "metadata": {"tags": list(tags)}}


def solved(*extra, student="", **answers):
    """The solutions of 0.1.0's worksheet 02, with the cell of each named variable replaced."""
    cells = [
        c["source"] for c in released_cells(f"solutions/en/{SHEET}") if c["cell_type"] == "code"
    ]
    changed = [next((answers[n] for n in answers if f", {n})" in cell), cell) for cell in cells[1:]]
    return [f'student = "{student}"', *changed, *extra]


def scoring(core, extension=0, student="", name=SHEET, extra=()):
    """Cells that `without_running` gives these points."""
    sheet = catalogue.first_release()[name]
    right = {*sheet.core[:core], *sorted(sheet.extension)[:extension]}
    checks = [f'check("{id}", {id in right})' for id in sheet.ids]
    return [f'student = "{student}"', *checks, *extra]


def without_running(jobs, settings, on_done):
    """Stands in for `run_all` where the book is what is tested: a run takes seconds to start."""
    for index, job in enumerate(jobs):
        statuses = {
            id: "correct" if f'check("{id}", True)' in job.cells else "wrong"
            for id in job.worksheet.ids
        }
        verdicts = {id: Verdict(status, Text("", "")) for id, status in statuses.items()}
        on_done(index, batch.Result(verdicts))


def ipynb(cells, **metadata):
    """Text stands for a code cell."""
    made = [{"cell_type": "code", "source": c} if isinstance(c, str) else c for c in cells]
    whole = {"cells": made, "nbformat": 4, "metadata": {"scalelab": metadata}}
    return json.dumps(whole, ensure_ascii=False).encode()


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


def run_command(out, *words):
    cli.main(["grade", "--out", str(out), "--lang", "en", *map(str, words)])


def rows(path, *columns):
    with path.open(encoding="utf-8-sig", newline="") as file:
        found = list(csv.DictReader(file))
    return [tuple(row[name] for name in columns) for row in found] if columns else found


def sheet_of(out, title):
    header, *lines = openpyxl.load_workbook(out / "gradebook.xlsx")[title].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def marks(out):
    """Each student's cells in the gradebook, without the totals and the note."""
    _, *lines = openpyxl.load_workbook(out / "gradebook.xlsx").worksheets[0].values
    return {line[0] or line[1]: line[3:-3] for line in lines}


def type_in(workbook, title, key, heading, value):
    """Into the row that holds `key`, under the first heading that holds `heading`."""
    book = openpyxl.load_workbook(workbook)
    column = next(cell.column for cell in book[title][1] if heading in cell.value)
    (row,) = {row[0].row for row in book[title].rows if any(c.value == key for c in row)}
    book[title].cell(row, column).value = value
    book.save(workbook)


def save_in_libreoffice(workbook, scratch):
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", "xlsx", "--outdir", scratch / "saved", workbook]
    subprocess.run([LIBREOFFICE, profile, *options], check=True, capture_output=True)
    shutil.copyfile(scratch / "saved" / workbook.name, workbook)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text(path):
    return path.read_text(encoding="utf-8")
