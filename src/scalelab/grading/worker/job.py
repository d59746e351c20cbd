"""The life of one hand-in's process."""

import gc
import importlib
import json
import os
import random
import re
import sys
import tempfile
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NoReturn

import numpy as np

from scalelab import catalogue, course
from scalelab.assigning.copies import Copy
from scalelab.catalogue import Worksheet
from scalelab.checking import CodeExercise
from scalelab.grading.worker import guard, stand_ins
from scalelab.grading.worker.channel import Channel
from scalelab.grading.worker.session import Session
from scalelab.grading.worker.shell import Shell

_PLOTS = re.compile(r"matplotlib|pylab|seaborn|plot|\.hist\(|Display\b")


@cache
def _given_code(worksheet: str) -> list[str]:
    cells = json.loads(course.notebook_path("exercises", "en", worksheet).read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@cache
def preload(worksheet: str) -> None:
    """Do once in the forkserver what every copy would otherwise do for itself."""
    stand_ins.load_matplotlib()
    Shell.instance().run_cell("0")  # type: ignore[no-untyped-call]
    sheet = Worksheet.parse(worksheet)
    if sheet.name in catalogue.names():
        given = "\n".join(_given_code(sheet.name))
    else:  # An assignment: its course exercises load what their variants will need.
        sheet = Worksheet(sheet.name, tuple(set(catalogue.ids()).intersection(sheet.ids)))
        given = ""
    for line in re.findall(r"^(?:from (?!scalelab)\S+ )?import .*[^(\n]$", given, re.MULTILINE):
        exec(line, {})
    for exercise in sheet.exercises:
        if isinstance(exercise, CodeExercise):
            recipes = [exercise.solution, exercise.starter, *(m.recipe for m in exercise.mistakes)]
            for recipe in filter(None, recipes):
                with suppress(Exception):  # Then it fails in the check too, as in the notebook.
                    exercise.outcomes_of(recipe)
    gc.collect()
    gc.freeze()


def run(worksheet: str, scratch: str, channel: Channel) -> NoReturn:
    try:
        _grade(Worksheet.parse(worksheet), Path(scratch), channel)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)  # No teardown: it is slow, and would wait for the student's threads.


def _grade(sheet: Worksheet, scratch: Path, channel: Channel) -> None:
    job = json.loads((scratch / "job.json").read_bytes())
    (scratch / "job.json").unlink()  # It names the teacher's folders.
    channel.announce(job["patience"])
    copy = Copy.unpack(job["copy"]) if job["copy"] else None
    cells, given = job["cells"], copy.given_code if copy else _given_code(sheet.name)
    if any(map(_PLOTS.search, [*given, *cells])):
        stand_ins.load_matplotlib()
    if any("await" in cell or "async" in cell for cell in cells):
        # Now, because on Windows a new event loop connects a socket to itself.
        importlib.import_module("IPython.core.async_helpers").get_asyncio_loop()
    _move_in(scratch)
    exercises = [each.exercise for each in copy.variants.values()] if copy else sheet.exercises
    session = Session(exercises, cells, given, channel, bool(copy and copy.assignment.is_test))
    # Imports, wherever they happen, and working out the right answers are not the student's time.
    machinery = vars(importlib.import_module("importlib._bootstrap"))
    machinery["_find_and_load"] = channel.loading()(machinery["_find_and_load"])
    CodeExercise.outcomes_of = channel.loading()(CodeExercise.outcomes_of)  # type: ignore[method-assign]
    random.seed(0)  # So that grading twice gives the same grades.
    np.random.seed(0)
    gc.freeze()
    gc.enable()
    guard.arm(scratch, [Path(each) for each in job["private"]], channel.send)
    channel.hand_over(job["stopped"])
    channel.send("result", **session.run())


def _move_in(scratch: Path) -> None:
    """The scratch folder has the shape of a working folder, so `../../data` is the course's."""
    here, temporary = scratch / "exercises" / "notebook", scratch / "tmp"
    here.mkdir(parents=True)
    temporary.mkdir()
    os.chdir(here)
    sys.path.append("")
    tempfile.tempdir = str(temporary)
    for name in ("TMPDIR", "TEMP", "TMP", "SCIKIT_LEARN_DATA"):
        os.environ[name] = str(temporary)
