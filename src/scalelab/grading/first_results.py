"""Taking a results folder of release 0.1.0 into the book. It kept verdicts, and no hand-ins."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from scalelab import catalogue
from scalelab.checking import Verdict
from scalelab.grading import layout, marking, names, spreadsheets, store
from scalelab.grading.records import STATUS_NAMES, Entry, HandIn, Outcome, Refusal, Work, out_of
from scalelab.tables.messages import TableError
from scalelab.tables.sheets import read_sheets
from scalelab.text import LANGUAGES, Text

_PREFIX = "0.1.0:"
_SCORE = re.compile(r"\d+(\.\d+)?")
_STATUSES = {word: status for status, name in STATUS_NAMES.items() for word in (name.en, name.zh)}


def is_in(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (layout.OLD_MANIFEST, layout.GRADES))


def adopt(record: store.Record, folder: Path) -> None:
    grades = _rows(folder / layout.GRADES, "student file worksheet status score")
    verdicts: dict[str, dict[str, Verdict]] = defaultdict(dict)
    if not grades or "hand_in" in grades[0]:
        return
    for row in _rows(folder / layout.ANSWERS, "file exercise verdict mistake"):
        status = _STATUSES.get(row["verdict"], "unanswered")
        said = Verdict(status, Text("", ""), row["mistake"] or None)  # type: ignore[arg-type]
        verdicts[row["file"]][row["exercise"]] = said
    when = datetime.fromtimestamp((folder / layout.GRADES).stat().st_mtime)
    by_path = names.from_paths([row["file"] for row in grades])
    scores = {}
    for index, (row, path_name) in enumerate(zip(grades, by_path, strict=True)):
        sheet = catalogue.first_release().get(row["worksheet"])
        outcome = Outcome(reason=Text(row["status"], row["status"]))
        if sheet and row["score"]:
            blank = Verdict("unanswered", Text("", ""))
            given = verdicts[row["file"]]
            answers = (marking.answer(each, given.get(each.id, blank)) for each in sheet.exercises)
            outcome = Outcome(tuple(answers))
        work = Work(f"{_PREFIX}{index}", sheet)
        # That release filled the column from the path where the cell was empty.
        is_named = (sheet or row["file"].lower().endswith(".ipynb")) and row["student"] != row[
            "file"
        ]
        name = row["student"] if is_named else ""
        each = HandIn(
            row["file"],
            "",
            work,
            name,
            path_name if name else "",
            True,
            0,
            f"{when:%Y-%m-%d %H:%M}",
        )
        store.save_work(record, work, outcome)
        store.save_hand_in(record, each)
        scores[store.last_number(record)] = row["score"]
    _keep_changed_scores(record, scores, _workbook_scores(folder / layout.WORKBOOK))
    with suppress(OSError, ValueError, KeyError):
        checksums = json.loads((folder / layout.OLD_MANIFEST).read_bytes())
        for name in (layout.GRADES, layout.ANSWERS, layout.WORKBOOK, layout.REPORT):
            store.save_view(record, name, "", checksums[name])


def _rows(path: Path, columns: str) -> list[dict[str, str]]:
    """Empty if there is no such file, or it is something else of the same name."""
    try:
        header, *rows = (path.is_file() and read_sheets(path).get("")) or [[]]
    except TableError as error:
        raise Refusal(Text("{path}: {why}", "{path}：{why}"), path=path, why=error.text) from None
    if not set(columns.split()) <= set(header):
        return []
    return [dict(zip(header, map(spreadsheets.unguarded, r), strict=True)) for r in rows if any(r)]


def _workbook_scores(path: Path) -> dict[tuple[str, str], list[str]]:
    """By student and the start of a worksheet's name. A second file had a second row."""
    scores: dict[tuple[str, str], list[str]] = defaultdict(list)
    with suppress(TableError, StopIteration, ValueError):
        header, *rows = next(iter(read_sheets(path).values()))
        for row in rows:
            for heading, cell in zip(header[1:], row[1:], strict=True):
                scores[row[0], heading[:2]] += [cell] if cell else []
    return scores


def _keep_changed_scores(
    record: store.Record, listed: dict[int, str], in_workbook: dict[tuple[str, str], list[str]]
) -> None:
    """A score that no file's answers add up to was the teacher's, so it becomes a typed mark."""
    term = store.term(record)
    checked = {(e.hand_in.cell_name, e.sheet_name, sum(e.points.values())) for e in term.lines}
    for (student, name), mark in term.marks.items():
        assert mark.line and mark.line.sheet
        each, most = mark.line.hand_in, out_of(mark.line.sheet)
        headings = {name[:2], *(mark.line.sheet.title.to(to)[:2] for to in LANGUAGES)}
        typed = [
            cell for start in headings for cell in in_workbook.get((each.cell_name, start), ())
        ]
        for score in (float(t) for t in (listed[each.number], *typed) if _SCORE.fullmatch(t)):
            if (each.cell_name, name, score) not in checked:
                # It had no parts, so the change goes to the core as far as that has room.
                core = min(max(score - mark.line.points["extension"], 0), most["core"])
                store.save_entry(record, Entry("core", student.label, name), f"{core:g}")
                store.save_entry(
                    record, Entry("extension", student.label, name), f"{score - core:g}"
                )


def rejoin(record: store.Record, new: range) -> None:
    """An old row whose file turns up again, and grades the same, is that hand-in."""
    if not record.execute("SELECT 1 FROM hand_ins WHERE digest LIKE ?", [f"{_PREFIX}%"]).fetchone():
        return
    old = {}
    for each, outcome in store.graded(record):
        right = frozenset(a.exercise for a in outcome.answers if a.status == "correct")
        key = (each.file, each.work.worksheet, right)
        if each.work.digest.startswith(_PREFIX):
            old[key] = each
        elif each.number in new and key in old and each.cell_name in ("", old[key].cell_name):
            record.execute(
                "UPDATE OR REPLACE hand_ins SET digest = ?, source = ? WHERE number = ?",
                [each.work.digest, each.source, old.pop(key).number],
            )
