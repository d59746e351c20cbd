"""Telling the teacher's process which step is running, so that it knows which one to blame."""

import faulthandler
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import dumps
from time import process_time, sleep

import psutil

from scalelab.text import Text


class Channel:
    """Takes over standard output, so that nothing printed can be taken for a message."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(self._nowhere, 1)
        self._loading = 1
        self._stopped: dict[str, dict[str, str]] = {}
        self.cell = self.current = "start"
        """The cell whose time is running, and the step."""

    def send(self, kind: str, **fields: object) -> None:
        # The first line break ends whatever a killed process left half said.
        self._pipe.write(f"\n{dumps({'kind': kind, 'cpu': process_time(), **fields})}\n".encode())
        self._pipe.flush()

    def announce(self, patience: float) -> None:
        self.send("started", pid=os.getpid())
        self._process = psutil.Process()
        threading.Thread(target=self._end_with_the_teacher, args=[patience], daemon=True).start()

    def _end_with_the_teacher(self, patience: float) -> None:
        with suppress(OSError):
            while True:
                # A loop in C starves this thread, but not faulthandler's.
                faulthandler.dump_traceback_later(patience, file=self._nowhere, exit=True)
                sleep(1)
                self.send("alive")
        os._exit(1)

    def hand_over(self, stopped: dict[str, dict[str, str]]) -> None:
        """From here on time counts, input is empty and errors are shown nowhere."""
        os.dup2(self._nowhere, 0)
        os.dup2(self._nowhere, 2)
        self._loading, self._stopped = 0, stopped
        self.send("loading", on=False)
        self._at(self.current)

    def _at(self, step: str) -> None:
        self.current = step
        self.send("step", cell=self.cell, step=step, memory=self._process.memory_info().rss)

    @contextmanager
    def step(self, name: str) -> Iterator[Text | None]:
        """A cell, statement or judging. Gives the reason why an earlier run was stopped in it."""
        outer = self.current
        self._at(f"{outer}/{name}")
        try:
            why = self._stopped.get(self.current)
            yield Text(**why) if why else None
        finally:
            self._at(outer)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Work that is not the student's, and counts against no cell."""
        self._loading += 1
        if self._loading == 1:
            self.send("loading", on=True)
        try:
            yield
        finally:
            self._loading -= 1
            if self._loading == 0:
                self.send("loading", on=False)
