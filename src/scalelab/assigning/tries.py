"""Homework's first tries. They are for the class report, and never part of a mark.

A kernel cannot write to its notebook, so each card of `check` carries the record in its output's
metadata. A hidden file beside the notebook keeps it while a restart clears those outputs.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

KEY = "scalelab_tries"


class Tries(NamedTuple):
    number: int
    first_is_right: bool
    first_mistake: str
    last: int
    """A checksum of the last try, since running it again is not a new one."""


Record = dict[str, Tries]
"""By a copy's code and an exercise's id, with a space between them."""


def saved_in(notebook: Any) -> Record:
    """The fullest that its outputs hold, or its metadata once the book has dropped those."""
    found = [each for holder in _holders(notebook) for each in _listed(holder)]
    return dict(sorted(found, key=lambda pair: pair[1].number))


def _holders(notebook: Any) -> Iterator[object]:
    yield notebook
    with suppress(TypeError, KeyError, AttributeError):
        for cell in notebook["cells"]:
            yield from cell.get("outputs", ())


def _listed(holder: object) -> Iterator[tuple[str, Tries]]:
    match holder:
        case {"metadata": {"scalelab_tries": dict(record)}}:
            for key, each in record.items():
                match each:
                    case [int(n), bool(right), str(mistake), int(last)] if 0 < n < 10_000:
                        yield key, Tries(n, right, mistake, last)


class Diary:
    """The record of the notebook that is running."""

    def __init__(self, code: str) -> None:
        self._code, self._file = code, Path(f".scalelab-tries-{code}").resolve()
        self.record: Record = {}
        # The notebook itself is among these, and may have come from another computer.
        for path in (*self._file.parent.glob("*.ipynb"), self._file):
            with suppress(OSError, ValueError, RecursionError):
                if code.encode() in (content := path.read_bytes()):
                    for key, each in saved_in(json.loads(content)).items():
                        if key.startswith(code):
                            self.record[key] = max(each, self.record.get(key, each))

    def note(self, exercise_id: str, is_right: bool, mistake: str | None, attempt: str) -> None:
        key, last = f"{self._code} {exercise_id}", zlib.crc32(ascii(attempt).encode())
        before = self.record.get(key, Tries(0, is_right, mistake or "", -1))
        if before.last != last:
            self.record[key] = before._replace(number=before.number + 1, last=last)
            with suppress(OSError):  # In a read-only folder the outputs still have it.
                self._file.write_text(json.dumps({"metadata": {KEY: self.record}}), "utf-8")
