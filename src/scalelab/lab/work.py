"""A student's saved work: how far each worksheet has got, and the file to hand in."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scalelab import catalogue, course, workspace
from scalelab.catalogue import Worksheet
from scalelab.grading import layout
from scalelab.grading.limits import FILE_BYTES
from scalelab.workspace import Profile

_TABLES = {".csv", ".tsv", ".txt", ".xlsx", ".xls"}
_CARD_MARKS = {"✓": "correct", "✗": "wrong", "○": "unanswered", "●": "recorded"}


@dataclass(frozen=True)
class Sheet:
    """A worksheet as it was last saved. Nothing is run: the verdicts are those on its cards."""

    path: str
    listing: Worksheet
    statuses: dict[str, str]
    started: bool
    is_test: bool

    def score(self, extension: bool) -> tuple[int, int]:
        ids = self.listing.extension if extension else self.listing.core
        return sum(self.statuses[each] == "correct" for each in ids), len(ids)

    def numbers(self, status: str, extension: bool = False) -> list[int]:
        return [
            number
            for number, each in enumerate(self.listing.ids, 1)
            if self.statuses[each] == status and (each in self.listing.extension) == extension
        ]


def files(folder: Path) -> Iterator[str]:
    for place, folders, names in folder.walk():
        # A teacher's book holds every student's copy, and the keys.
        hidden = layout.own_names(place)
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n not in hidden)
        for name in sorted(names):
            if not name.startswith((".", "~$")) and (place / name).is_file():
                yield (place / name).relative_to(folder).as_posix()


def sheets(folder: Path) -> tuple[dict[str, Sheet], list[str]]:
    """The worksheets by path, wherever they lie, and the notebooks that cannot be read."""
    found, unreadable = {}, []
    for path in files(folder):
        if path.endswith(".ipynb") and path.split("/")[0] not in (
            "lessons",
            *course.TEACHER_FOLDERS,
        ):
            try:
                sheet = _sheet(folder, path)
            except OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError:
                unreadable.append(path)
            else:
                if sheet.statuses:
                    found[path] = sheet
    return found, unreadable


def _sheet(folder: Path, path: str) -> Sheet:
    notebook = json.loads((folder / path).read_bytes())
    answers = _answer_cells(notebook)
    starters = _answer_cells(as_handed_out(path, notebook))
    about = notebook["metadata"].get("scalelab", {})
    listed = about.get("worksheet")
    listing = Worksheet.parse(listed) if listed else _first_release_listing(set(answers))
    statuses = {id: _status(answers.get(id), starters.get(id)) for id in listing.ids}
    return Sheet(
        path,
        listing,
        statuses,
        not workspace.is_untouched(folder, path),
        about.get("kind") == "test",
    )


def as_handed_out(path: str, saved: dict[str, Any]) -> dict[str, Any]:
    """The course's own notebook. An assignment has none, so its cells remember their code."""
    if original := workspace.original_of(path):
        return dict(json.loads(original.read_bytes()))
    blank: dict[str, Any] = {"outputs": [], "execution_count": None}
    return {
        "cells": [
            cell | blank | {"source": source} if source else cell
            for cell in saved["cells"]
            if (source := cell["metadata"].get("scalelab_original")) is not None
        ]
    }


def _first_release_listing(ids: set[str]) -> Worksheet:
    choices = [Worksheet("", ()), *catalogue.first_release().values()]
    return max(choices, key=lambda each: (len(ids.intersection(each.ids)), -len(each.ids)))


def _answer_cells(notebook: dict[str, Any]) -> dict[str, Any]:
    return {
        tag.removeprefix("answer:"): cell
        for cell in notebook["cells"]
        for tag in cell["metadata"].get("tags", ())
        if tag.startswith("answer:")
    }


def _status(cell: Any, starter: Any) -> str:
    if cell is None or (starter and "".join(cell["source"]) == "".join(starter["source"])):
        return "unanswered"
    for output in reversed(cell.get("outputs", [])):
        if output["output_type"] == "error":
            return "wrong"
        if status := _CARD_MARKS.get("".join(output.get("data", {}).get("text/plain", ""))[:1]):
            return status
    return "unanswered" if "..." in "".join(cell["source"]) else "unchecked"


def own_tables(folder: Path) -> dict[str, bool]:
    """The student's tables, and whether each is small enough for the grader."""
    return {
        path: (folder / path).stat().st_size <= FILE_BYTES
        for path in files(folder)
        if Path(path).suffix.lower() in _TABLES
        and ("/" not in path or path.startswith(("data/", "exercises/")))
        and not (workspace.original_of(path) and workspace.is_untouched(folder, path))
    }


def left_off(folder: Path) -> str | None:
    """The notebook that was saved last."""

    def was_saved(path: str) -> bool:
        original = workspace.original_of(path)
        return not original or original.read_bytes() != (folder / path).read_bytes()

    notebooks = [path for path in files(folder) if path.endswith(".ipynb")]
    notebooks.sort(key=lambda path: -(folder / path).stat().st_mtime)
    return next(filter(was_saved, notebooks), None)


def hand_in_name(profile: Profile) -> str:
    who = "-".join(filter(None, [profile.student_id, profile.name]))
    return re.sub(r'[\\/:*?"<>|]', "_", who).lstrip(".") + ".zip"


def hand_in(folder: Path) -> bytes:
    """A zip of the worksheets that were started, each signed, and of the student's own tables."""
    found, unreadable = sheets(folder)
    tables = [path for path, fits in own_tables(folder).items() if fits]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path, sheet in found.items():
            if sheet.started:
                archive.writestr(path, _signed(folder / path, Profile.of(folder).signature))
        for path in unreadable + tables:  # The teacher may yet rescue a damaged notebook.
            archive.write(folder / path, path)
    return packed.getvalue()


def _signed(worksheet: Path, signature: str) -> str:
    notebook = json.loads(worksheet.read_bytes())
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and (line := re.search(r"(?m)^student *[=＝].*", source)):
            cell["source"] = source[: line.start()] + signature + source[line.end() :]
            break
    else:
        blank: dict[str, Any] = {
            "cell_type": "code",
            "execution_count": None,
            "metadata": {},
            "outputs": [],
        }
        notebook["cells"].insert(0, blank | {"id": "student", "source": signature})
    return json.dumps(notebook, indent=1)
