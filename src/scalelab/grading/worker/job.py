"""The life of one submission's process."""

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
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import NoReturn

import numpy as np

from scalelab.catalogue import Worksheet
from scalelab.checking import CodeExercise
from scalelab.grading.worker import guard, stand_ins
from scalelab.grading.worker.channel import Channel, Steps
from scalelab.grading.worker.given import given_code
from scalelab.grading.worker.session import Session
from scalelab.text import Text

_PLOTS = re.compile(r"matplotlib|pylab|seaborn|plot|\.hist\(|Display\b")


@cache
def preload(worksheet: str) -> None:
    """Do once in the forkserver what every copy would otherwise do for itself."""
    stand_ins.load_matplotlib()
    importlib.import_module("IPython.core.interactiveshell")
    sheet = Worksheet.parse(worksheet)
    given = "\n".join(given_code(sheet.name))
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


def run(worksheet: str, scratch: Path, channel: Channel) -> NoReturn:
    try:
        channel.announce()
        _grade(worksheet, scratch, channel)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)  # No teardown: it is slow, and would wait for the student's threads.


def _grade(worksheet: str, scratch: Path, channel: Channel) -> None:
    job = json.loads((scratch / "job.json").read_bytes())
    (scratch / "job.json").unlink()  # A submission that runs beside this one could read it.
    sheet = Worksheet.parse(worksheet)
    given = given_code(sheet.name)
    if any(map(_PLOTS.search, [*given, *job["cells"]])):
        stand_ins.load_matplotlib()
    if any("await" in cell or "async" in cell for cell in job["cells"]):
        stand_ins.event_loop()
    _move_in(scratch)
    _stop_the_clock_while_loading(channel)
    random.seed(0)  # So that grading twice gives the same grades.
    np.random.seed(0)
    gc.freeze()
    gc.enable()
    guard.arm(scratch, [Path(each) for each in job["private"]])
    channel.hand_over()
    steps = Steps(channel, {step: Text(**why) for step, why in job["stopped"].items()})
    session = Session(sheet, job["cells"], given, steps)
    verdicts = {key: asdict(verdict) for key, verdict in session.run().items()}
    channel.send("result", verdicts=verdicts, problems=session.problems)


def _move_in(scratch: Path) -> None:
    """The scratch folder has the shape of a working folder, so `../../data` is the course's."""
    here, temporary = scratch / "exercises" / "notebook", scratch / "tmp"
    here.mkdir(parents=True)
    temporary.mkdir()
    os.chdir(here)
    sys.path.append("")
    tempfile.tempdir = str(temporary)
    for name in ("TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "SCIKIT_LEARN_DATA"):
        os.environ[name] = str(temporary)


def _stop_the_clock_while_loading(channel: Channel) -> None:
    """Imports, wherever they happen, and working out the right answers are not the student's."""
    machinery = vars(importlib.import_module("importlib._bootstrap"))
    machinery["_find_and_load"] = channel.loading()(machinery["_find_and_load"])
    CodeExercise.outcomes_of = channel.loading()(CodeExercise.outcomes_of)  # type: ignore[method-assign]
