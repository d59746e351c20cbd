"""Time `scalelab grade` beside `jupyter execute`, and at ten times the size of a class."""

import argparse
import csv
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from scalelab import course, exercises, workspace
from scalelab.checking import Quiz
from scalelab.grading import START_METHODS, batch, reading
from scalelab.text import LANGUAGES

PARTS = ("speed", "scaling")


def make_submission(sheet, number):
    """A worksheet with right, wrong and blank answers, and the score that it deserves."""
    rng, language = random.Random(number), LANGUAGES[number % 2]
    made, solutions = (
        nbformat.read(course.notebook_path(folder, language, sheet.name), 4)
        for folder in ("exercises", "solutions")
    )
    score = 0
    for exercise in sheet.exercises:
        cell, solution = (
            next(c for c in each.cells if f"answer:{exercise.id}" in c.metadata.get("tags", ()))
            for each in (made, solutions)
        )
        luck = rng.random()
        if luck < 0.7:
            cell.source = solution.source
            score += 1
        elif luck < 0.9:
            work, _, check = solution.source.rpartition("\n")
            cell.source = f"{work}\n{exercise.variable} = {wrong_answer(exercise, rng)}\n{check}"
    next(c for c in made.cells if c.source == 'student = ""').source = f'student = "S{number}"'
    return made, score


def wrong_answer(exercise, rng):
    if isinstance(exercise, Quiz):
        return repr(rng.choice([key for key in exercise.lettered if key != exercise.right_letter]))
    return rng.uniform(1e6, 2e6)


def make_class(root, sheet, size):
    """The class's folder, placed so that Jupyter finds the data, and the score of each file."""
    folder = root / "exercises" / f"{sheet.name}-{size}"
    folder.mkdir(exist_ok=True)
    scores = {}
    for number in range(size):
        made, scores[f"{number}.ipynb"] = make_submission(sheet, number)
        nbformat.write(made, folder / f"{number}.ipynb")
    return folder, scores


def measure(*arguments):
    """The seconds that a Python module takes, and the peak MB of all its processes together."""
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", *map(str, arguments)]
    with tempfile.TemporaryFile() as log, psutil.Popen(command, stdout=log, stderr=log) as process:
        while process.returncode is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    return time.perf_counter() - started, peak / 2**20


def grade(folder, scores, start_method):
    with tempfile.TemporaryDirectory() as out:
        cost = measure("scalelab", "grade", folder, "--out", out, "--start-method", start_method)
        with Path(out, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            given = {row["file"]: int(row["score"]) for row in csv.DictReader(file)}
    if given != scores:
        sys.exit(f"Wrong scores for {folder.name}: {given}, not {scores}")
    return cost


def heaviest():
    """The worksheet whose solutions take longest to grade in a new process."""

    def seconds(sheet):
        solved = reading.read(course.notebook_path("solutions", "en", sheet.name))
        started = time.perf_counter()
        batch.grade_all(solved, batch.Settings(start_method="spawn"))
        return time.perf_counter() - started

    return max(exercises.worksheets().values(), key=seconds)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def speed(root, sheets, size, start_methods):
    header("Worksheet", "Files", "`jupyter execute`", "Start method", "`scalelab grade`", "Ratio")
    for sheet in sheets:
        folder, scores = make_class(root, sheet, size)
        jupyter, _ = measure("jupyter", "execute", "--allow-errors", *folder.glob("*.ipynb"))
        for method in start_methods:
            ours, _ = grade(folder, scores, method)
            ratio = f"{jupyter / ours:.1f}×"
            row(sheet.name, size, f"{jupyter:.1f} s", method, f"{ours:.1f} s", ratio)


def scaling(root, sheet, size, start_methods):
    header("Worksheet", "Start method", "Files", "Time", "Against the first", "Peak memory")
    classes = [make_class(root, sheet, each) for each in (size, 10 * size)]
    for method in start_methods:
        first = None
        for folder, scores in classes:
            seconds, peak = grade(folder, scores, method)
            first = first or seconds
            growth = f"{seconds / first:.1f}×"
            row(sheet.name, method, len(scores), f"{seconds:.1f} s", growth, f"{peak:.0f} MB")


def main():
    sheets = exercises.worksheets()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--worksheets",
        nargs="+",
        choices=[*sheets, "heaviest"],
        default=["02_standardization", "heaviest"],
        metavar="NAME",
        help="scaling uses the first (default: %(default)s)",
    )
    parser.add_argument("--start-methods", nargs="+", choices=START_METHODS, default=START_METHODS)
    parser.add_argument("--size", type=int, default=40, help="of a class (default: %(default)s)")
    args = parser.parse_args()
    chosen = [heaviest() if name == "heaviest" else sheets[name] for name in args.worksheets]
    print(f"{psutil.cpu_count()} cores, {sys.platform}, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        workspace.fill(root, "en", teacher=False)
        if "speed" in args.parts:
            speed(root, chosen, args.size, args.start_methods)
        if "scaling" in args.parts:
            scaling(root, chosen[0], args.size, args.start_methods)


if __name__ == "__main__":
    main()
