"""Running submissions side by side, each in a fresh process and scratch folder."""

import json
import queue
import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import psutil

from scalelab import course
from scalelab.assigning.copies import Copy
from scalelab.catalogue import Worksheet
from scalelab.checking import Verdict
from scalelab.grading import START_METHODS, flags, limits
from scalelab.grading.process import Message, Worker
from scalelab.grading.watch import CRASH, Stop, Watch
from scalelab.text import Text

_IMPORT_TROUBLE = re.compile(
    r"ImportError|ImportCycleError|AttributeError: [\w ]*module|lazy.import"
)


@dataclass(frozen=True)
class Settings:
    timeout: float = 10
    start_method: str = START_METHODS[0]
    jobs: int | None = None
    private: tuple[Path, ...] = ()
    """What a hand-in may not read even if it lies among Python's libraries."""


@dataclass(frozen=True)
class Job:
    worksheet: Worksheet
    cells: tuple[str, ...]
    copy: Copy | None = None


@dataclass(frozen=True)
class Problem:
    """Code that failed or was stopped."""

    code: str
    text: Text


@dataclass(frozen=True)
class Result:
    """A verdict for each id of the job's worksheet, or else the reason why there are none."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    flags: tuple[Text, ...] = ()
    """For the teacher alone."""
    reason: Text | None = None
    was_stopped: bool = False


def run_all(
    jobs: Sequence[Job], settings: Settings, on_done: Callable[[int, Result], object]
) -> list[Result]:
    """The results in the jobs' order. `on_done` is called in the caller's thread."""
    results: dict[int, Result] = {}
    # Grouped by worksheet, so that a forkserver prepares for few of them.
    turns = iter(sorted(range(len(jobs)), key=lambda index: jobs[index].worksheet.name))
    finished: queue.SimpleQueue[tuple[int, Result] | BaseException] = queue.SimpleQueue()
    cancelled = threading.Event()

    def work() -> None:
        try:
            with closing(_Lane(settings, cancelled)) as lane:
                for index in turns:
                    finished.put((index, lane.grade(jobs[index])))
        except BaseException as error:
            finished.put(error)

    count = min(settings.jobs or _lanes_that_fit(), len(jobs))
    lanes = [threading.Thread(target=work) for _ in range(count)]
    for lane in lanes:
        lane.start()
    try:
        while len(results) < len(jobs):
            try:
                news = finished.get(timeout=0.2)  # In short waits, or Windows would not see Ctrl+C.
            except queue.Empty:
                continue
            if isinstance(news, BaseException):
                raise news
            results[news[0]] = news[1]
            on_done(*news)
    finally:
        cancelled.set()
        for lane in lanes:
            lane.join()
    return [results[index] for index in range(len(jobs))]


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

    def grade(self, job: Job) -> Result:
        opened: list[str] = []
        forks = self.settings.start_method == "forkserver"
        result = self._run_to_the_end(job, "forkserver" if forks else "lazy", opened)
        # Lazy imports are not how a kernel loads a library, so they get the blame for nothing.
        if not forks and not all(result.verdicts.values()) and _IMPORT_TROUBLE.search(repr(result)):
            result = self._run_to_the_end(job, "eager", opened)
        return replace(result, flags=flags.raised_by(job.cells, opened))

    def _run_to_the_end(self, job: Job, mode: str, opened: list[str]) -> Result:
        """A step that has to be stopped takes its process with it, so the rest is run again."""
        stopped: dict[str, dict[str, str]] = {}
        crashed: set[str] = set()
        allowance = limits.TIMEOUTS_PER_FILE * self.settings.timeout
        while len(stopped) <= limits.STOPS and allowance > 0:
            outcome, watch = self._run(job, mode, stopped, allowance)
            opened += watch.opened
            allowance -= watch.spent
            if not isinstance(outcome, Stop):
                return replace(_result(job.worksheet, outcome), was_stopped=bool(stopped))
            if outcome.step in stopped:
                break
            if outcome.reason is CRASH and outcome.step not in crashed and len(crashed) < 3:
                crashed.add(outcome.step)  # A machine that is short of memory can cause one.
            else:
                stopped[outcome.step] = asdict(outcome.reason)
        endless = Text(
            "never ran to its end: too many endless loops or crashes",
            "无法运行完：死循环或崩溃太多",
        )
        return Result(reason=endless, was_stopped=True)

    def _run(
        self, job: Job, mode: str, stopped: Message, allowance: float
    ) -> tuple[Message | Stop, Watch]:
        if self.worker is None or not self.worker.reusable:
            self.close()
            self.worker = Worker(mode)
        with tempfile.TemporaryDirectory(prefix="scalelab-", ignore_cleanup_errors=True) as folder:
            scratch = Path(folder).resolve()
            shutil.copytree(course.DATA, scratch / "data", copy_function=shutil.copyfile)
            order = {
                "cells": job.cells,
                "copy": job.copy and job.copy.packed(),
                "stopped": stopped,
                "private": [str(path.resolve()) for path in self.settings.private],
                "patience": max(limits.ORPHAN_SECONDS, 30 * self.settings.timeout),
            }
            (scratch / "job.json").write_text(json.dumps(order), encoding="utf-8")
            watch = Watch(self.settings.timeout, allowance, scratch)
            try:
                self.worker.start(str(job.worksheet), scratch)
                return watch.follow(self.worker, self.cancelled), watch
            except BaseException:
                self.close()  # Before its folder goes.
                raise

    def close(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = None


def _result(sheet: Worksheet, result: Message) -> Result:
    """The result comes from a process that ran a student's code, so its form is not trusted."""

    def text(both: Message) -> Text:
        return Text(str(both["en"]), str(both["zh"]))

    def verdict(given: Message) -> Verdict:
        if given["status"] not in ("correct", "wrong", "unanswered") or not isinstance(
            given["mistake"], str | None
        ):
            raise TypeError("not a verdict")
        return Verdict(given["status"], text(given["text"]), given["mistake"])

    try:
        verdicts = {each: verdict(result["verdicts"][each]) for each in sheet.ids}
        problems = tuple(Problem(str(p["code"]), text(p["text"])) for p in result["problems"])
    except KeyError, TypeError:
        tampered = Text("its code interfered with the grading", "其中的代码干扰了评分")
        return Result(reason=tampered)
    return Result(verdicts, problems)
