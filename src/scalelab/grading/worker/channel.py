"""Telling the teacher's process which step is running, so that it knows which one to blame."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import dumps

import psutil

from scalelab.text import Text


class Channel:
    """Takes over standard output, so that nothing printed can be taken for a message."""

    def __init__(self) -> None:
        self._pipe = os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(self._nowhere, 1)
        self._loading = 1

    def send(self, kind: str, **fields: object) -> None:
        # The first line break ends whatever a killed process left half said.
        self._pipe.write(f"\n{dumps({'kind': kind, **fields})}\n".encode())
        self._pipe.flush()

    def announce(self) -> None:
        """The first act of a submission's process."""
        self.send("started", pid=os.getpid())
        self._process = psutil.Process()
        threading.Thread(target=self._end_with_the_teacher, daemon=True).start()

    def hand_over(self) -> None:
        """From here on time counts, input is empty and errors are shown nowhere."""
        os.dup2(self._nowhere, 0)
        os.dup2(self._nowhere, 2)
        self._loading = 0
        self.send("loading", on=False)

    def _end_with_the_teacher(self) -> None:
        with suppress(OSError):
            while True:
                time.sleep(1)
                self.send("alive")
        os._exit(1)

    def at(self, cell: str, step: str) -> None:
        self.send("step", cell=cell, step=step, memory=self._process.memory_info().rss)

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


class Steps:
    """A step is a statement or a judging. Its name is the same in every run of a submission."""

    def __init__(self, channel: Channel, stopped: dict[str, Text]) -> None:
        self._channel, self._stopped = channel, stopped
        self.cell = self.current = "start"
        """The cell whose time is running, and the step."""
        channel.at(self.cell, self.current)

    @contextmanager
    def step(self, name: str) -> Iterator[Text | None]:
        """Gives the reason why an earlier run was stopped in this step, if one was."""
        outer, self.current = self.current, name
        self._channel.at(self.cell, name)
        try:
            yield self._stopped.get(name)
        finally:
            self.current = outer
            if outer != "start":
                self._channel.at(self.cell, outer)
