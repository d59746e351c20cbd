"""Holding one run of a submission to its limits, from outside, and naming the step at fault."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import psutil

from scalelab.grading import limits
from scalelab.grading.process import Message, Worker
from scalelab.text import Text

_TICK = 0.05
_SLOW = Text(
    "Stopped, because the cell ran for more than {n} seconds. Is there an endless loop?",
    "单元格运行超过 {n} 秒，已被停止。是不是有死循环？",
)
_MEMORY = Text(
    "Stopped, because it used more than {n} MB of memory.", "占用内存超过 {n} MB，已被停止。"
).format(n=limits.MEMORY_BYTES // limits.MB)
_DISK = Text(
    "Stopped, because it wrote more than {n} MB of files.", "写入的文件超过 {n} MB，已被停止。"
).format(n=limits.SCRATCH_BYTES // limits.MB)
CRASH = Text("This ended or crashed Python.", "这段代码让 Python 退出或崩溃了。")


@dataclass(frozen=True)
class Stop:
    step: str
    reason: Text


class Cancelled(Exception):
    """The batch was interrupted."""


class Watch:
    """A cell's time is the processor's, by the worker's own clock, plus the sleep it asks for."""

    def __init__(self, timeout: float, allowance: float, scratch: Path) -> None:
        self.timeout, self.allowance, self.scratch = timeout, allowance, scratch
        self.spent = 0.0
        self.opened: list[str] = []
        """The solutions that the code reached for."""
        self._process: psutil.Process | None = None
        self._step = self._cell = ""
        self._loading = True
        self._loading_time = self._waited = 0.0
        self._charged_cpu = self._sampled_cpu = self._cpu_before_waiting = 0.0
        self._memory = self._ticks = 0
        self._times: defaultdict[str, float] = defaultdict(float)  # Of this cell's steps.
        self._growth: defaultdict[str, int] = defaultdict(int)
        self._slow = _SLOW.format(n=f"{timeout:g}")

    def follow(self, worker: Worker, cancelled: Event) -> Message | Stop:
        """The worker's result, or why it was stopped. Leaves the worker ready or closed."""
        outcome: Message | Stop | None = None
        sampled = time.monotonic()
        while outcome is None and (message := worker.receive(_TICK)).get("kind") != "ended":
            if cancelled.is_set():
                raise Cancelled
            # Only once all that the worker said has been read is the step at fault known.
            outcome = self._note(message) if message else self._overrun(self._sampled_cpu)
            if outcome is None and (now := time.monotonic()) - sampled >= _TICK:
                # A laptop that slept has not been running the cell.
                outcome, sampled = self._sample(min(now - sampled, 1)), now
        if not self._step:
            failed = Text("The grading process did not start.", "评分进程没能启动。")
            raise ChildProcessError(f"{failed}\n{worker.last_words()}")
        if outcome is not None and worker.reusable:
            with suppress(psutil.Error):
                if self._process:  # A quick one can be gone before its first message is read.
                    self._process.kill()
            worker.await_the_end()
        if not worker.reusable or (self._process and self._process.is_running()):
            worker.close()
        return outcome or Stop(self._step, CRASH)

    def _note(self, message: Message) -> Message | Stop | None:
        cpu = message.get("cpu")
        if stop := self._overrun(cpu if isinstance(cpu, float) else 0):
            return stop
        match message:
            case {"kind": "started", "pid": int(pid)} if self._process is None:
                with suppress(psutil.Error):
                    self._process = psutil.Process(pid)
            case {"kind": "loading", "on": bool(on)}:
                self._loading, self._waited = on, 0
            case {"kind": "sleep", "seconds": float(seconds)} if seconds > 0:
                self._charge(min(seconds, 2 * self.timeout))
            case {"kind": "flag", "path": str(path)} if len(self.opened) < limits.PROBLEMS:
                self.opened.append(path)
            case {"kind": "step", "step": str(step), "cell": str(cell), "memory": int(memory)}:
                stop = self._weigh(memory)
                if cell != self._cell:
                    self._times.clear()
                self._step, self._cell, self._waited = step, cell, 0
                return stop
            case {"kind": "result"}:
                return message
        return None

    def _charge(self, seconds: float) -> None:
        if self._loading:
            self._loading_time += seconds
        else:
            self._times[self._step] += seconds
            self.spent += seconds

    def _overrun(self, cpu: float) -> Stop | None:
        if cpu > self._charged_cpu:
            self._charge(cpu - self._charged_cpu)
            self._charged_cpu = cpu
        if sum(self._times.values()) > self.timeout:
            return Stop(max(self._times, key=self._times.__getitem__), self._slow)
        if self.spent > self.allowance or self._loading_time > limits.LOADING_SECONDS:
            return Stop(self._step, self._slow)
        return None

    def _weigh(self, memory: int) -> Stop | None:
        if self._step:
            self._growth[self._step] += memory - self._memory
        self._memory = memory
        if self._growth and memory > limits.MEMORY_BYTES:
            return Stop(max(self._growth, key=self._growth.__getitem__), _MEMORY)
        return None

    def _sample(self, elapsed: float) -> Stop | None:
        memory = self._memory
        if self._process:
            with suppress(psutil.Error):
                memory = self._process.memory_info().rss
                self._sampled_cpu = sum(self._process.cpu_times()[:2])
        # Code that waits for a busy processor still gets a little of it. Code that hangs gets none.
        self._waited += elapsed
        if self._sampled_cpu - self._cpu_before_waiting > 0.1:
            self._waited, self._cpu_before_waiting = 0, self._sampled_cpu
        patience = max(limits.WAITING_SECONDS, 3 * self.timeout)
        if self._waited > (limits.LOADING_SECONDS if self._loading else patience):
            return Stop(self._step, self._slow)
        self._ticks += 1
        if self._ticks % 5 == 0 and self._step and self._written() > limits.SCRATCH_BYTES:
            return Stop(max(self._times, key=self._times.__getitem__, default=self._step), _DISK)
        return self._weigh(memory)

    def _written(self) -> int:
        with suppress(OSError):
            return sum(path.stat().st_size for path in self.scratch.rglob("*"))
        return 0
