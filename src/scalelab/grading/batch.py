"""Running submissions side by side, each in a fresh process and scratch folder."""

import json
import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil

from scalelab import course
from scalelab.checking import Verdict, Worksheet
from scalelab.grading import START_METHODS, limits
from scalelab.grading.process import Message, Worker
from scalelab.grading.records import STATUS_NAMES, Problem, Submission
from scalelab.grading.watch import Stop, Watch
from scalelab.text import Text


@dataclass(frozen=True)
class Settings:
    timeout: float = 10
    start_method: str = START_METHODS[0]
    jobs: int | None = None
    private: tuple[Path, ...] = ()
    """What a submission may not even read."""


def grade_all(
    submissions: Sequence[Submission], settings: Settings, on_done: Callable[[], object] = int
) -> list[Submission]:
    """The same submissions in the same order, each with its verdicts or a reason."""
    graded = list(submissions)
    # Grouped by worksheet, so that a forkserver prepares for few of them.
    waiting = sorted(range(len(graded)), key=lambda i: getattr(graded[i].worksheet, "name", ""))
    turns, cancelled = iter(waiting), threading.Event()

    def work() -> None:
        lane = _Lane(settings, cancelled)
        try:
            for index in turns:
                graded[index] = lane.grade(graded[index])
                on_done()
        finally:
            lane.close()

    count = min(settings.jobs or _lanes_that_fit(), len(graded)) or 1
    with ThreadPoolExecutor(count) as pool:
        lanes = [pool.submit(work) for _ in range(count)]
        try:
            while not all(lane.done() for lane in lanes):
                # In short waits, or Windows would not see Ctrl+C.
                for lane in wait(lanes, timeout=0.2).done:
                    lane.result()
        finally:
            cancelled.set()
    for lane in lanes:
        lane.result()
    return graded


def _lanes_that_fit() -> int:
    affinity = getattr(psutil.Process(), "cpu_affinity", None)
    cores = len(affinity()) if affinity else psutil.cpu_count() or 1
    room = psutil.virtual_memory().available // (limits.MEMORY_BYTES // 2)
    return max(1, min(cores, room, 8))


class _Lane:
    """Grades one submission after another."""

    def __init__(self, settings: Settings, cancelled: threading.Event) -> None:
        self.settings, self.cancelled = settings, cancelled
        self.worker: Worker | None = None

    def grade(self, submission: Submission) -> Submission:
        """A step that has to be stopped takes its process with it, so the rest is run again."""
        sheet = submission.worksheet
        if sheet is None:
            return submission
        stopped: dict[str, dict[str, str]] = {}
        allowance = limits.TIMEOUTS_PER_FILE * self.settings.timeout
        while len(stopped) <= limits.STOPS and allowance > 0:
            outcome, spent = self._run(sheet, submission.cells, stopped, allowance)
            if not isinstance(outcome, Stop):
                return _with_result(replace(submission, was_stopped=bool(stopped)), sheet, outcome)
            if outcome.step in stopped:
                break
            stopped[outcome.step] = asdict(outcome.reason)
            allowance -= spent
        endless = Text(
            "never ran to its end: too many endless loops or crashes",
            "无法运行完：死循环或崩溃太多",
        )
        return replace(submission, cells=(), reason=endless)

    def _run(
        self, sheet: Worksheet, cells: Sequence[str], stopped: Message, allowance: float
    ) -> tuple[Message | Stop, float]:
        if self.worker is None or not self.worker.reusable:
            self.close()
            self.worker = Worker(self.settings.start_method)
        with tempfile.TemporaryDirectory(prefix="scalelab-", ignore_cleanup_errors=True) as folder:
            scratch = Path(folder).resolve()
            shutil.copytree(course.DATA, scratch / "data", copy_function=shutil.copyfile)
            private = [str(path.resolve()) for path in self.settings.private]
            job = {"cells": cells, "stopped": stopped, "private": private}
            (scratch / "job.json").write_text(json.dumps(job), encoding="utf-8")
            watch = Watch(self.settings.timeout, allowance, scratch)
            try:
                self.worker.start(sheet.name, scratch)
                return watch.follow(self.worker, self.cancelled), watch.spent
            except BaseException:
                self.close()  # Before its folder goes.
                raise

    def close(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = None


def _with_result(submission: Submission, sheet: Worksheet, result: Message) -> Submission:
    """The result comes from a process that ran a student's code, so its form is not trusted."""

    def text(both: Message) -> Text:
        return Text(str(both["en"]), str(both["zh"]))

    def verdict(given: Message) -> Verdict:
        if given["status"] not in STATUS_NAMES or not isinstance(given["mistake"], str | None):
            raise TypeError("not a verdict")
        return Verdict(given["status"], text(given["text"]), given["mistake"])

    try:
        verdicts = {each.id: verdict(result["verdicts"][each.id]) for each in sheet.exercises}
        problems = tuple(Problem(str(p["code"]), text(p["text"])) for p in result["problems"])
    except KeyError, TypeError:
        tampered = Text("its code interfered with the grading", "其中的代码干扰了评分")
        return replace(submission, cells=(), reason=tampered)
    return replace(submission, cells=(), verdicts=verdicts, problems=problems)
