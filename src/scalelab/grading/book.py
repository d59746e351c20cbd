"""All that can be done to a term's book. A command or a web page needs only these functions.

Each takes the book's folder, and raises `Refusal` with a message for the teacher. Each change
first takes in what was typed in the workbook, and ends by bringing the views up to date.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import psutil

from scalelab.assigning.copies import Copy
from scalelab.grading import (
    batch,
    first_results,
    layout,
    marking,
    publishing,
    reading,
    roster,
    store,
)
from scalelab.grading.identity import ByRoster
from scalelab.grading.records import Entry, HandIn, Outcome, Refusal, Student, Work
from scalelab.grading.term import PARTS, Line, Term
from scalelab.text import Text

Progress = Callable[[int, int], object]
"""Gets how many are graded, and out of how many."""


@dataclass(frozen=True)
class Change:
    term: Term
    added: list[Line]
    """The hand-ins that are new to the book, or were graded anew."""
    notes: list[Text]


def read(folder: Path) -> Term:
    with _opened(folder) as record, store.changing(record):
        return store.term(record)


def enter(folder: Path, typed: Mapping[Entry, str]) -> Change:
    """The same as typing in the workbook. With nothing, it only takes the workbook in."""
    with _opened(folder) as record:
        with store.changing(record):
            notes = publishing.take_in(record, folder)
            term = store.term(record)
            for entry, text in typed.items():
                store.save_entry(record, entry, term.accept(entry, text))
        return _publish(record, folder, notes)


def add(
    folder: Path,
    sources: Sequence[Path] = (),
    class_list: Path | None = None,
    settings: batch.Settings = batch.Settings(),  # noqa: B008
    regrade: bool = False,
    on_progress: Progress = lambda *_: None,
) -> Change:
    """Add hand-ins, a class list or both. `regrade` is of these hand-ins, or with none of all."""
    hand_ins = [each for source in sources for each in _hand_ins(source, folder)]
    students, notes = _class_list(class_list) if class_list else ([], [])
    with _opened(folder, may_be_new=bool(sources or students)) as record:
        works = {each.work.digest: each.work for each in hand_ins}
        if regrade and not sources:
            works = {each.digest: each for each in store.kept_works(record)}
        known = set() if regrade else store.digests(record)
        due = [work for digest, work in works.items() if digest not in known]
        with _unfinished(record, sources, notes):
            _grade(record, due, replace(settings, private=(*sources, folder)), regrade, on_progress)
            with store.changing(record):
                if students:
                    _change_roster(record, students)
                before = store.last_number(record)
                for each in hand_ins:
                    store.save_hand_in(record, each)
                new = range(before + 1, store.last_number(record) + 1)
                first_results.rejoin(record, new)
        change = _publish(record, folder, notes)
    added = [
        line
        for line in change.term.lines
        if line.hand_in.number in new or (regrade and line.hand_in.work.digest in works)
    ]
    return replace(change, added=added)


def assign(
    folder: Path,
    class_list: Path | None,
    prepare: Callable[[Term], list[Copy]],
    write: Callable[[], object],
) -> Change:
    """Store the copies that `prepare` gives. Only then does `write` hand them out."""
    students, notes = _class_list(class_list) if class_list else ([], [])
    with _opened(folder, may_be_new=True) as record:
        with store.changing(record):
            if students:
                _change_roster(record, students)
            for copy in prepare(store.term(record)):
                store.save_copy(record, copy)
        write()
        return _publish(record, folder, notes)


def _hand_ins(source: Path, folder: Path) -> list[HandIn]:
    with _about(source):
        if source.resolve() in (folder.resolve(), (folder / layout.FEEDBACK).resolve()):
            raise Refusal(
                Text(
                    "the results would be mixed with the hand-ins: choose another --out",
                    "结果会和作业混在一起，请用 --out 另选一个文件夹",
                )
            )
        found = reading.read(source)
        if not found:
            raise Refusal(Text("there are no files in it", "里面没有文件"))
        if not any(each.work.worksheet for each in found):
            none = Text(
                "no worksheet found, so nothing was changed ({file}: {why})",
                "没有找到练习，未做任何改动（{file}：{why}）",
            )
            first = min(found, key=lambda each: each.is_attachment)
            raise Refusal(none, file=first.file, why=first.work.reason)
    return found


def _class_list(path: Path) -> tuple[list[Student], list[Text]]:
    with _about(path):
        students, passed_over = roster.read(path)
    counts = Counter(each.group for each in students if each.group)
    read = Text("Students on the roster: {n}.", "名单上有 {n} 名学生。").format(n=len(students))
    for group, size in counts.items():
        read += Text("{group}: {n}.", "{group} {n} 人。").format(group=group, n=size)
    none = Text("No students were found on the sheet “{name}”.", "工作表“{name}”里没有找到学生。")
    return students, [read, *(none.format(name=name) for name in passed_over)]


def _change_roster(record: store.Record, students: list[Student]) -> None:
    """A new namesake or a changed name takes no file from the student who had it."""
    before = store.term(record)
    store.save_roster(record, after := roster.merged(before.roster, students))
    who = ByRoster(after)
    for line in before.lines if before.roster else ():
        each = line.hand_in
        if line.student and (before.typed("owner", each) or isinstance(who.owner(each), Text)):
            store.save_entry(record, Entry("owner", str(each.number)), line.student.label)
    for entry, value in before.entries.items():  # A mark typed under a name now has the id too.
        if entry.kind in PARTS and isinstance(student := before.who.named(entry.subject), Student):
            store.save_entry(record, entry._replace(subject=student.label), value)


@contextmanager
def _about(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise Refusal(Text("{path}: {why}", "{path}：{why}"), path=path, why=error.reason) from None


@contextmanager
def _opened(folder: Path, may_be_new: bool = False) -> Iterator[store.Record]:
    if not (may_be_new or (folder / layout.RECORD).is_file() or first_results.is_in(folder)):
        none = Text(
            "There is no book in {folder}. Name the hand-ins to grade, or the book with --out.",
            "{folder} 里还没有成绩。请写上要批改的作业，或用 --out 指明成绩文件夹。",
        )
        raise Refusal(none, folder=folder)
    try:
        with store.opened(folder) as record:
            with store.changing(record), _about(folder):
                if store.migrate(record) == 0:
                    first_results.adopt(record, folder)
            yield record
    except OSError as error:
        raise Refusal(
            store.CANNOT_WRITE, path=error.filename or folder, error=error.strerror or error
        ) from error


@contextmanager
def _unfinished(record: store.Record, sources: Sequence[Path], notes: list[Text]) -> Iterator[None]:
    """A run that is killed cannot say so. The next one does, unless it has the same hand-ins."""
    own = " ".join(str(source.resolve()) for source in sources)
    if own:
        record.execute("INSERT INTO unfinished_runs VALUES (?, ?)", [os.getpid(), own])
    yield
    stopped = Text(
        "An earlier run stopped before it had added {sources}. Nothing is lost: grade that again.",
        "上次批改 {sources} 时中断了，这些作业还没有记入。原有成绩都在，再批改一次即可。",
    )
    for process, theirs in record.execute("SELECT * FROM unfinished_runs").fetchall():
        if theirs == own or not psutil.pid_exists(process):
            record.execute("DELETE FROM unfinished_runs WHERE sources = ?", [theirs])
            notes += [stopped.format(sources=theirs)] if theirs != own else []


def _grade(
    record: store.Record,
    works: list[Work],
    settings: batch.Settings,
    replacing: bool,
    on_progress: Progress,
) -> None:
    """Each outcome is stored as it comes, so that a run after a kill need not repeat it."""
    done = count(1)

    def keep(work: Work, outcome: Outcome) -> None:
        with store.changing(record):
            store.save_work(record, work, outcome, replacing)
        on_progress(next(done), len(works))

    on_progress(0, len(works))
    marking.grade(works, store.copies(record), settings, keep)


def _publish(record: store.Record, folder: Path, notes: list[Text]) -> Change:
    """Two commits, so that no file is replaced before what it depends on is safely stored."""
    while True:
        with store.changing(record):
            notes = notes + publishing.take_in(record, folder)
            term, planned = store.term(record), store.version(record)
            views = publishing.plan(record, folder, term)
        with store.changing(record):
            if store.version(record) == planned:  # Or another run got in between.
                return Change(term, [], notes + publishing.publish(record, folder, views))
