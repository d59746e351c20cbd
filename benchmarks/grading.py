"""Time `scalelab grade` beside `jupyter execute`, into a full book, and at ten times a class."""

import argparse
import csv
import json
import random
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from statistics import median

import nbformat
import psutil

from scalelab import catalogue, course, workspace
from scalelab.grading import START_METHODS, batch, notebook
from scalelab.grading.recognition import recognise
from scalelab.grading.records import Student
from scalelab.text import LANGUAGES

PARTS = ("speed", "late", "scaling")


def make_submission(name, number, student):
    """A worksheet with right, wrong and blank answers, and its core and extension points."""
    rng, language = random.Random(number), LANGUAGES[number % 2]
    made, solutions = (shipped(folder, language, name) for folder in ("exercises", "solutions"))
    (sheet,) = recognise(notebook.parse(json.dumps(made).encode()))
    right = set()
    for id in sheet.ids:
        cell, solution = (
            next(c for c in each.cells if f"answer:{id}" in c.metadata.get("tags", ()))
            for each in (made, solutions)
        )
        luck = rng.random()
        if luck < 0.7:
            cell.source = solution.source
            right.add(id)
        elif luck < 0.9:
            work, _, check = solution.source.rpartition("\n")
            exercise = catalogue.exercise(id)
            cell.source = f"{work}\n{exercise.variable} = {wrong(exercise, work, rng)}\n{check}"
    for cell in made.cells:
        cell.source = cell.source.replace('student = ""', f'student = "{student}"')
    made.cells[-1].source += f"\n# {number}"  # The book would grade two equal files once.
    return made, (len(right - sheet.extension), len(right & sheet.extension))


def shipped(folder, language, name):
    content = course.notebook_path(folder, language, name).read_text(encoding="utf-8")
    return nbformat.v4.reads(content)


def wrong(exercise, solution, rng):
    letters = [key for key in getattr(exercise, "lettered", ()) if f'"{key}"' not in solution]
    return repr(rng.choice(letters)) if letters else rng.uniform(1e6, 2e6)


def make_roster(path, size):
    """Two classes of made-up students, in GBK under a title."""
    names = map("".join, product("赵钱孙李周吴郑王冯陈", "伟芳娜敏静丽强磊军洋"))
    students = [
        Student(f"0{group}{seat:02}", next(names), f"{group}班")
        for group in (1, 2)
        for seat in range(1, size + 1)
    ]
    lines = ["学生名单,,", "学号,姓名,班级", *map(",".join, students)]
    path.write_text("\n".join(lines), encoding="gbk")
    return students


def make_class(root, name, students, first=0):
    """The class's folder, placed so that Jupyter finds the data, and the score of each file."""
    folder = root / "exercises" / f"{name}-{first}-{len(students)}"
    folder.mkdir(exist_ok=True)
    scores = {}
    for number, student in enumerate(students, first):
        made, points = make_submission(name, number, student)
        nbformat.write(made, folder / f"n{number:05}.ipynb")
        scores[f"n{number:05}.ipynb", name] = sum(points)
    return folder, scores


def pupils(size):
    return [f"S{number}" for number in range(size)]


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


def grade(folder, scores, start_method, book=None):
    """Into a copy of `book`, or into a new one."""
    with tempfile.TemporaryDirectory() as out:
        if book:
            shutil.copytree(book, out, dirs_exist_ok=True)
        cost = measure("scalelab", "grade", folder, "--out", out, "--start-method", start_method)
        with Path(out, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            given = {(r["file"], r["worksheet"]): int(r["score"]) for r in csv.DictReader(file)}
    if not scores.items() <= given.items():
        sys.exit(f"Wrong scores for {folder.name}: missing {scores.items() - given.items()}")
    return cost


def heaviest():
    """The worksheet whose solutions take longest to grade in a new process."""

    def seconds(name):
        cells = notebook.parse(course.notebook_path("solutions", "en", name).read_bytes()).cells
        job = batch.Job(catalogue.worksheet(name), notebook.code_of(cells))
        started = time.perf_counter()
        batch.run_all([job], batch.Settings(start_method="spawn"), lambda *_: None)
        return time.perf_counter() - started

    return max(catalogue.names(), key=seconds)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def speed(root, sheets, size, start_methods):
    header("Worksheet", "Files", "`jupyter execute`", "Start method", "`scalelab grade`", "Ratio")
    for sheet in sheets:
        folder, scores = make_class(root, sheet, pupils(size))
        jupyter, _ = measure("jupyter", "execute", "--allow-errors", *folder.glob("*.ipynb"))
        for method in start_methods:
            ours, _ = grade(folder, scores, method)
            ratio = f"{jupyter / ours:.1f}×"
            row(sheet, size, f"{jupyter:.1f} s", method, f"{ours:.1f} s", ratio)


def scaling(root, sheet, size, start_methods):
    header("Worksheet", "Start method", "Files", "Time", "Against the first", "Peak memory")
    classes = [make_class(root, sheet, pupils(each)) for each in (size, 10 * size)]
    for method in start_methods:
        first = None
        for folder, scores in classes:
            seconds, peak = grade(folder, scores, method)
            first = first or seconds
            growth = f"{seconds / first:.1f}×"
            row(sheet, method, len(scores), f"{seconds:.1f} s", growth, f"{peak:.0f} MB")


def late(root, sheet, size, weeks, start_methods):
    """One file into a term's book, beside the same file into a new one."""
    ids = [student.id for student in make_roster(root / "roster.csv", size)]
    term = [make_class(root, name, ids)[0] for name in catalogue.names()[:weeks]]
    measure("scalelab", "grade", *term, "--out", root / "book", "--roster", root / "roster.csv")
    folder, scores = make_class(root, sheet, ids[:1], first=len(ids))
    header("Worksheet", "Start method", "Alone", "Hand-ins in the book", "Into the book", "Ratio")
    for method in start_methods:
        pairs = [
            [grade(folder, scores, method, book)[0] for book in (None, root / "book")]
            for _ in range(5)
        ]
        alone, joining = map(median, zip(*pairs, strict=True))
        ratio = f"{joining / alone:.2f}×"
        row(sheet, method, f"{alone:.1f} s", weeks * len(ids), f"{joining:.1f} s", ratio)


def main():
    sheets = catalogue.names()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--worksheets",
        nargs="+",
        choices=[*sheets, "heaviest"],
        default=["02_standardization", "heaviest"],
        metavar="NAME",
        help="late and scaling use the first (default: %(default)s)",
    )
    parser.add_argument("--start-methods", nargs="+", choices=START_METHODS, default=START_METHODS)
    parser.add_argument("--size", type=int, default=40, help="of a class (default: %(default)s)")
    parser.add_argument(
        "--term",
        type=int,
        nargs=2,
        default=(45, 13),
        metavar=("SIZE", "WEEKS"),
        help="of the two classes in the full book (default: %(default)s)",
    )
    args = parser.parse_args()
    chosen = [heaviest() if name == "heaviest" else name for name in args.worksheets]
    print(f"{psutil.cpu_count()} cores, {sys.platform}, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        workspace.fill(root, "en", teacher=False)
        if "speed" in args.parts:
            speed(root, chosen, args.size, args.start_methods)
        if "late" in args.parts:
            late(root, chosen[0], *args.term, args.start_methods)
        if "scaling" in args.parts:
            scaling(root, chosen[0], args.size, args.start_methods)


if __name__ == "__main__":
    main()
