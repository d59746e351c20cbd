"""Time everything else that users wait for: python -m benchmarks.interfaces"""

import shutil
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from statistics import median

import nbformat
import numpy as np
from nbclient import NotebookClient

from scalelab import catalogue, course, setup
from scalelab.checking import CodeExercise
from tools.browser import SCALELAB, lab

LIBRARIES = "import pandas, sklearn.preprocessing, matplotlib.pyplot"


def report(what, result):
    print(f"| {what} | {result} |", flush=True)


def seconds(action, *arguments, **options):
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def command(*words, repeats=5, **options):
    options |= {"check": True, "capture_output": True}
    return f"{median(seconds(subprocess.run, words, **options) for _ in range(repeats)):.2f} s"


def cell_seconds(notebook, folder):
    """Run a notebook in a new kernel, and return how long each code cell took."""
    NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute(cwd=folder)
    stamps = [cell.metadata.execution for cell in notebook.cells if cell.cell_type == "code"]
    return [
        (
            datetime.fromisoformat(each["iopub.status.idle"])
            - datetime.fromisoformat(each["iopub.status.busy"])
        ).total_seconds()
        for each in stamps
    ]


def commands(scratch):
    report("`scalelab --help`", command(*SCALELAB, "--help"))
    report("`import scalelab`", command(sys.executable, "-c", "import scalelab"))
    report("`init --teacher`", command(*SCALELAB, "init", scratch / "new", "--teacher", repeats=1))
    report("`build`, nothing changed", command(*SCALELAB, "build"))

    copy = scratch / "checkout"
    shutil.copytree(course.ROOT, copy, ignore=shutil.ignore_patterns(".*", "scalelab-work"))
    with (copy / "course/06_knn/lesson.md").open("a", encoding="utf-8") as lesson:
        lesson.write("\n")
    report("`build`, lesson 06 changed", command(*SCALELAB, "build", repeats=1, cwd=copy / "src"))


def first_lesson(scratch):
    start = time.perf_counter()
    with lab(scratch) as session:
        session.open("lessons/en/00_start.ipynb")
        report(
            "`scalelab` to lesson 00 with its kernel ready, browser start included",
            f"{time.perf_counter() - start:.1f} s",
        )


def first_cell(scratch):
    sources = (
        LIBRARIES,
        'from scalelab import check, explore, hint, progress, quiz, setup\nsetup("zh")',
    )
    runs = [
        cell_seconds(
            nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))), scratch
        )
        for _ in range(5)
    ]
    libraries, ours = map(median, zip(*runs, strict=True))
    report("Importing pandas, scikit-learn and pyplot in a new kernel", f"{libraries:.2f} s")
    report("`setup()` and its import after that", f"{ours:.2f} s ({ours / libraries:.0%} more)")


def notebooks():
    for folder in ("lessons", "solutions"):
        paths = sorted(course.ROOT.glob(f"{folder}/en/*.ipynb"))
        runs = {path.stem: cell_seconds(nbformat.read(path, 4), path.parent) for path in paths}
        each = ", ".join(f"{name.split('_')[0]}: {sum(cells):.1f}" for name, cells in runs.items())
        report(f"All cells of each of the {folder}, in seconds", each)
        slowest, name = max(
            (max(cells[1 + (folder == "solutions") :]), name) for name, cells in runs.items()
        )
        report(f"Slowest cell of the {folder} after `setup`", f"{slowest:.1f} s ({name})")


def checks():
    """A first wrong answer is the slow case: its file, solution and mistakes are read then."""
    setup()
    times = {"value or quiz": [], "function, estimator or figure": []}
    for key in catalogue.ids():
        loading = seconds(catalogue.exercise, key)
        exercise = catalogue.exercise(key)
        coded = isinstance(exercise, CodeExercise)
        with np.errstate(all="ignore"):
            answer = exercise.answer_from(exercise.mistakes[-1].recipe) if coded else "A"
        kind = list(times)[coded and exercise.trials != [()]]
        times[kind].append((1000 * (loading + seconds(exercise.judge, answer)), key))
    for kind, found in times.items():
        slowest, name = max(found)
        typical = median(each for each, _ in found)
        report(
            f"First check of each {kind} ({len(found)})",
            f"median {typical:.1f} ms, slowest {slowest:.0f} ms (`{name}`)",
        )


if __name__ == "__main__":
    print("| What | Time |\n|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for part in (commands, first_lesson, first_cell):
            part(Path(name))
    notebooks()
    checks()
