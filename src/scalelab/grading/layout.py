"""The names in a book's folder."""

from pathlib import Path

RECORD = "book.sqlite"
WORKBOOK = "gradebook.xlsx"
GRADES, ANSWERS, MISSING, REPORT = "grades.csv", "answers.csv", "missing.csv", "report.html"
FEEDBACK, WRITTEN = "feedback", "written"
TO_SEND, TO_PRINT, KEYS = "to-send", "to-print", "keys"
EARLIER = "earlier"
"""Copies of the files that the teacher changed, made before they were written anew."""

OWN_PREFIX = ".scalelab-"
OLD_MANIFEST = f"{OWN_PREFIX}results.json"
"""Release 0.1.0's list of the files that it wrote, with their checksums."""

_ALL = {RECORD, f"{RECORD}-journal", WORKBOOK, GRADES, ANSWERS, MISSING, REPORT}


def own_names(folder: Path) -> set[str]:
    """What in this folder is results, and so no hand-in."""
    is_book = (folder / RECORD).exists() or (folder / OLD_MANIFEST).exists()
    return {*_ALL, FEEDBACK, WRITTEN, EARLIER, TO_SEND, TO_PRINT, KEYS} if is_book else set()
