"""The book's record: one SQLite file. Everything else in its folder is a view of it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from scalelab import course
from scalelab.assigning.copies import Assignment, Copy
from scalelab.catalogue import Worksheet
from scalelab.grading import layout
from scalelab.grading.batch import Problem
from scalelab.grading.records import (
    Answer,
    Entry,
    FirstTry,
    HandIn,
    KnownMistake,
    Outcome,
    Refusal,
    Student,
    Work,
    Written,
)
from scalelab.grading.term import Term
from scalelab.text import Text

Record = sqlite3.Connection
PATIENCE_SECONDS = 600
CANNOT_WRITE = Text(
    "Cannot write to {path} ({error}). Is the disk full or read-only? What the book held is safe: mend that, and run the same command again.",
    "无法写入 {path}（{error}）。磁盘是不是满了，或者不允许写入？已有的记录都还在，处理好后再运行一次同样的命令即可。",
)

# A record's `user_version` says how many of these it has had. Add a step; never change one.
MIGRATIONS = (
    """
    CREATE TABLE students (id TEXT, name TEXT, class TEXT, is_in_class INTEGER);
    -- Most answers recur throughout a class, so an outcome lists them by number.
    CREATE TABLE answers (number INTEGER PRIMARY KEY, answer TEXT UNIQUE);
    CREATE TABLE works (
        digest TEXT PRIMARY KEY, worksheet TEXT, written TEXT, outcome TEXT, copy TEXT,
        notebook BLOB);
    CREATE TABLE assignments (name TEXT PRIMARY KEY, fields TEXT);
    -- What each student, or each paper, was given.
    CREATE TABLE copies (
        assignment TEXT REFERENCES assignments, code TEXT PRIMARY KEY, drawn TEXT,
        student TEXT, signature TEXT, file TEXT);
    CREATE TABLE hand_ins (
        number INTEGER PRIMARY KEY, file TEXT, source TEXT, digest TEXT REFERENCES works,
        cell_name TEXT, path_name TEXT, has_old_page INTEGER, arrived TEXT,
        UNIQUE (digest, file, source));
    CREATE TABLE entries (
        kind TEXT, subject TEXT, topic TEXT, value TEXT, UNIQUE (kind, subject, topic));
    -- What each file in the folder was made from, and what was written.
    CREATE TABLE views (name TEXT PRIMARY KEY, inputs TEXT, checksum TEXT);
    -- The cells of each workbook handed out, to tell later what the teacher typed in it.
    CREATE TABLE editions (edition TEXT PRIMARY KEY, cells BLOB);
    CREATE TABLE unfinished_runs (process INTEGER, sources TEXT)
    """,
)


@contextmanager
def opened(folder: Path) -> Iterator[Record]:
    """Made if there is none. A failure of the disk comes out as a Refusal."""
    course.make_users_folder(folder)
    path = folder / layout.RECORD
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS, autocommit=True)) as record:
            yield record
    except sqlite3.DatabaseError as error:
        raise Refusal(_trouble(error), path=path, error=error) from error


def _trouble(error: sqlite3.DatabaseError) -> Text:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return Text(
            "{path} is damaged ({error}). Put back a copy of it, or choose another --out.",
            "{path} 已损坏（{error}）。请用备份替换它，或用 --out 另选一个文件夹。",
        )
    return CANNOT_WRITE


@contextmanager
def changing(record: Record) -> Iterator[None]:
    """All of it or none, while any other run waits."""
    record.execute("BEGIN IMMEDIATE")
    try:
        yield
        record.execute("COMMIT")
    finally:
        if record.in_transaction:
            record.execute("ROLLBACK")


def migrate(record: Record) -> int:
    """Returns the version that it found, which is 0 for a new record."""
    found: int = record.execute("PRAGMA user_version").fetchone()[0]
    if found > len(MIGRATIONS):
        raise Refusal(
            Text(
                "This book was written by a later scalelab. Update scalelab to open it.",
                "这本成绩册是更新版本的 scalelab 写的，请先升级 scalelab。",
            )
        )
    for number, script in enumerate(MIGRATIONS[found:], found + 1):
        record.executescript(f"{script}; PRAGMA user_version = {number}")
    return found


def version(record: Record) -> int:
    """Changes whenever another run commits."""
    return int(record.execute("PRAGMA data_version").fetchone()[0])


def _dump(value: object) -> str:
    return json.dumps(value, default=vars)


def _text(fields: dict[str, str]) -> Text:
    return Text(**fields)


_load = json.JSONDecoder(object_hook=_text).decode


def save_work(record: Record, work: Work, outcome: Outcome, replacing: bool = False) -> None:
    """Unless `replacing`, an outcome that another run has stored meanwhile stays."""
    upsert = "INSERT INTO answers VALUES (NULL, ?) ON CONFLICT DO UPDATE SET answer = answer"

    def number(answer: Answer) -> int:
        return int(record.execute(f"{upsert} RETURNING number", [_dump(answer)]).fetchone()[0])

    answers = list(map(number, outcome.answers))
    first = [(number(each.answer), each.tries) for each in outcome.first_tries]
    problems = [(each.code, each.text) for each in outcome.problems]
    now = datetime.now().isoformat()
    packed = _dump([answers, problems, outcome.flags, outcome.reason, now, first])
    row = [work.digest, str(work.worksheet or ""), _dump(work.written), packed, work.copy]
    record.execute(
        f"INSERT OR {'REPLACE' if replacing else 'IGNORE'} INTO works VALUES (?, ?, ?, ?, ?, ?)",
        [*row, work.notebook],
    )
    if replacing:
        record.execute("UPDATE hand_ins SET has_old_page = 0 WHERE digest = ?", [work.digest])


def digests(record: Record) -> set[str]:
    return {digest for (digest,) in record.execute("SELECT digest FROM works")}


def kept_works(record: Record) -> list[Work]:
    """Those that can be graded again."""
    query = "SELECT digest, worksheet, written, copy, notebook FROM works WHERE length(notebook)"
    return [_work(*row) for row in record.execute(query)]


def _work(digest: str, listing: str, written: str, copy: str, notebook: bytes = b"") -> Work:
    answers = (Written(key, asked, tuple(map(tuple, c))) for key, asked, c in _load(written))
    sheet = _worksheet(listing) if listing else None
    return Work(digest, sheet, tuple(answers), notebook, copy=copy)


_worksheet = cache(Worksheet.parse)


def save_hand_in(record: Record, each: HandIn) -> None:
    row = [each.file, each.source, each.work.digest, each.cell_name, each.path_name]
    record.execute(
        "INSERT OR IGNORE INTO hand_ins VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        [*row, each.has_old_page, each.arrived or f"{datetime.now():%Y-%m-%d %H:%M}"],
    )


def last_number(record: Record) -> int:
    return int(record.execute("SELECT max(number) FROM hand_ins").fetchone()[0] or 0)


def graded(record: Record) -> list[tuple[HandIn, Outcome]]:
    """Every hand-in, in the order of arrival."""
    answers = {n: _answer(*_load(text)) for n, text in record.execute("SELECT * FROM answers")}
    query = """SELECT digest, worksheet, written, copy, outcome, file, source, cell_name,
        path_name, has_old_page, number, arrived FROM hand_ins JOIN works USING (digest)
        ORDER BY number"""
    found = []
    for digest, listing, written, copy, packed, file, source, *rest in record.execute(query):
        numbers, problems, flags, reason, when, first = _load(packed)
        given = tuple(answers[number] for number in numbers)
        tries = tuple(FirstTry(answers[number], count) for number, count in first)
        failed = tuple(Problem(*each) for each in problems)
        outcome = Outcome(given, failed, tuple(flags), reason, when, tries)
        found.append((HandIn(file, source, _work(digest, listing, written, copy), *rest), outcome))
    return found


def _answer(*fields: Any) -> Answer:
    answer = Answer(*fields)
    return answer._replace(known=answer.known and KnownMistake(*answer.known))


def roster(record: Record) -> dict[Student, bool]:
    return {Student(*row[:3]): bool(row[3]) for row in record.execute("SELECT * FROM students")}


def save_roster(record: Record, students: dict[Student, bool]) -> None:
    record.execute("DELETE FROM students")
    rows = [(*each, is_in) for each, is_in in students.items()]
    record.executemany("INSERT INTO students VALUES (?, ?, ?, ?)", rows)


def copies(record: Record) -> dict[str, Copy]:
    """By their codes."""
    stored = record.execute("SELECT * FROM assignments")
    assignments = {name: Assignment(**json.loads(fields)) for name, fields in stored}
    rows = record.execute("SELECT * FROM copies ORDER BY rowid")
    return {code: Copy(assignments[name], code, *rest) for name, code, *rest in rows}


def save_copy(record: Record, copy: Copy) -> None:
    """One that is stored stays as it is."""
    name, fields = copy.assignment.sheet.name, json.dumps(asdict(copy.assignment))
    record.execute("INSERT OR IGNORE INTO assignments VALUES (?, ?)", [name, fields])
    row = [name, copy.code, copy.values, copy.student, copy.signature, copy.file]
    record.execute("INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?, ?, ?)", row)


def save_entry(record: Record, entry: Entry, value: str) -> None:
    record.execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", [*entry, value])


def term(record: Record) -> Term:
    typed = record.execute("SELECT * FROM entries ORDER BY rowid")
    entries = {Entry(*row[:3]): row[3] for row in typed}
    return Term(graded(record), roster(record), entries, copies(record))


def edition(record: Record, name: str) -> Any:
    row = record.execute("SELECT cells FROM editions WHERE edition = ?", [name]).fetchone()
    return row and json.loads(zlib.decompress(row[0]))


def save_edition(record: Record, name: str, cells: str) -> None:
    packed = zlib.compress(cells.encode(), 1)
    record.execute("INSERT OR REPLACE INTO editions VALUES (?, ?)", [name, packed])


def views(record: Record) -> dict[str, tuple[str, str]]:
    return {row[0]: row[1:] for row in record.execute("SELECT * FROM views")}


def save_view(record: Record, name: str, inputs: str, checksum: str) -> None:
    record.execute("INSERT OR REPLACE INTO views VALUES (?, ?, ?)", [name, inputs, checksum])


def forget_view(record: Record, name: str) -> None:
    record.execute("DELETE FROM views WHERE name = ?", [name])
