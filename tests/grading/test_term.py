"""Two classes through a term, with their code really run."""

import random

import nbformat
import pytest

from benchmarks.grading import make_roster, make_submission
from scalelab import catalogue
from tests.grading.handing_in import (
    marks,
    rows,
    run_command,
    sheet_of,
    text,
    type_in,
    write,
    write_zip,
)

PATHS = (
    "{name}_{other}_assignsubmission_file/hw.ipynb",
    "{id}-{name}/hw.ipynb",
    "{name}.ipynb",
)


@pytest.mark.parametrize(
    ("size", "weeks"),
    [(3, 2), pytest.param(45, 13, marks=pytest.mark.slow)],
    ids=["sample", "whole"],
)
def test_a_term_ends_with_the_right_workbook(tmp_path, out, size, weeks):
    students = make_roster(tmp_path / "名单.csv", size)
    rng, names = random.Random(0), catalogue.names()[:weeks]
    tries, late, missing = {}, {}, []

    def work(student, name, number):
        made, points = make_submission(name, number, student.id * (number % 2))
        tries.setdefault((student.id, name), []).append(points)
        # A platform's own number is here a classmate's id.
        path = PATHS[number % 3].format(**student._asdict(), other=rng.choice(students).id)
        return {path: nbformat.writes(made).encode()}

    run_command(out, "--roster", tmp_path / "名单.csv")
    for week, name in enumerate(names):
        files, late = late, {}
        sources = [write(tmp_path / f"late {week}", files)] if files else []
        files = {}
        for seat, student in enumerate(students):
            number, habit = 1000 * week + seat, (seat + 3 * week) % min(2 * size, 15)
            if habit == 0:
                missing.append((student.id, name))
                continue
            handed = work(student, name, number)
            (late if habit == 1 else files).update(handed)
            if habit == 2:  # The very same file again.
                late.update(handed)
            elif habit in (3, 4):  # Another try, which may be better or worse.
                late.update(work(student, name, number + 500))
        run_command(out, write_zip(tmp_path / f"week {week}.zip", files), *sources)
    excused = missing.pop(0)
    type_in(out / "gradebook.xlsx", "Gradebook", excused[0], "core", 1)
    run_command(out, write(tmp_path / "last", late))

    def cells(student, name):
        given = tries.get((student.id, name), [])
        best = max(given, key=lambda points: (sum(points), points[0]), default=(None, None))
        return (1, None) if (student.id, name) == excused else best

    assert marks(out) == {s.id: tuple(c for n in names for c in cells(s, n)) for s in students}
    assert sorted(rows(out / "missing.csv", "student_id", "worksheet")) == sorted(missing)
    assert len(sheet_of(out, "Missing")) == len(missing)
    listed = sum(map(len, tries.values()))
    assert len(sheet_of(out, "Files")) == len(list((out / "feedback").iterdir())) == listed
    assert text(out / "report.html").count("<section") == 2 * weeks
