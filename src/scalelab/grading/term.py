"""The term as it stands: whose each hand-in is, which ones count, and who is missing."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from scalelab.assigning.copies import Copy
from scalelab.catalogue import Worksheet
from scalelab.grading import identity
from scalelab.grading.records import (
    Entry,
    HandIn,
    Kind,
    Outcome,
    Part,
    Refusal,
    Student,
    Written,
    out_of,
    part_of,
)
from scalelab.text import Text

PARTS: tuple[Part, ...] = ("core", "extension")
_YES = {"yes", "y", "x", "1", "true", "withdrawn", "是", "撤回", "√", "✓"}
_NO = {"no", "n", "0", "false", "否"}


@dataclass(frozen=True, eq=False)
class Line:
    """A hand-in, with its grading and its owner."""

    hand_in: HandIn
    outcome: Outcome
    student: Student | None
    doubt: Text | None
    is_withdrawn: bool
    copy: Copy | None

    @property
    def is_test(self) -> bool:
        return bool(self.copy and self.copy.assignment.is_test)

    @property
    def sheet(self) -> Worksheet | None:
        return self.hand_in.work.worksheet

    @property
    def sheet_name(self) -> str:
        return self.sheet.name if self.sheet else ""

    @property
    def shown_student(self) -> Student:
        return self.student or Student("", self.hand_in.cell_name)

    @cached_property
    def points(self) -> dict[Part, float]:
        """As checked. Empty if it could not be graded."""
        sheet, answers = self.sheet, self.outcome.answers
        if not (sheet and answers):
            return {}
        right = [part_of(sheet, each.exercise) for each in answers if each.status == "correct"]
        return {part: right.count(part) for part in PARTS}


@dataclass(frozen=True)
class Mark:
    """What a student has for a worksheet. It may be typed alone, with no hand-in."""

    line: Line | None
    typed: dict[Part, float]

    @property
    def points(self) -> dict[Part, float]:
        return (self.line.points if self.line else {}) | self.typed


class Term:
    def __init__(
        self,
        graded: list[tuple[HandIn, Outcome]],
        roster: dict[Student, bool],
        entries: dict[Entry, str],
        copies: dict[str, Copy],
    ) -> None:
        self.roster, self.entries, self.copies = roster, entries, copies
        self.assignments = {c.assignment.sheet.name: c.assignment for c in copies.values()}
        known = [each.name for each in roster] or [each.cell_name for each, _ in graded]
        garbled = identity.garbled_forms(set(known))
        hand_ins = [_mended(each, garbled) for each, _ in graded]
        self.who = identity.ByRoster(roster) if roster else identity.ByName(hand_ins)
        self.lines = self._lines(hand_ins, [outcome for _, outcome in graded])
        self.marks = self._marks()
        self.sheets = self._sheets()
        seen = {student for student, _ in self.marks} | {
            line.student for line in self.lines if line.student and not line.is_withdrawn
        }
        everyone = seen.union(each for each, is_in in roster.items() if is_in)
        self.students = sorted(everyone, key=order)

    def typed(self, kind: Kind, hand_in: HandIn, topic: str = "") -> str:
        return self.entries.get(Entry(kind, str(hand_in.number), topic), "")

    def _lines(self, hand_ins: list[HandIn], outcomes: list[Outcome]) -> list[Line]:
        """The same work twice from one student is one line, unless the teacher typed on both."""
        lines = []
        seen: set[tuple[str, Student | str]] = set()
        typed_on = {entry.subject for entry in self.entries if entry.kind not in PARTS}
        for each, outcome in zip(hand_ins, outcomes, strict=True):
            owner = self.typed("owner", each)
            found = self.who.named(owner) if owner else self._owner(each)
            student = found if isinstance(found, Student) else None
            doubt = found if isinstance(found, Text) and not each.is_attachment else None
            # Two nameless files with one path may be from two students.
            path = each.file if each.cell_name or each.path_name else each.source + each.file
            keys = {(each.work.digest, student or path)}
            if seen.isdisjoint(keys) or str(each.number) in typed_on:
                is_withdrawn = bool(self.typed("withdrawn", each))
                copy = self.copies.get(each.work.copy)
                lines.append(Line(each, outcome, student, doubt, is_withdrawn, copy))
            # Nor does a file that the teacher settled come back when it is read from elsewhere.
            if owner and isinstance(self._owner(each), Text):
                keys.add((each.work.digest, path))
            seen |= keys
        return lines

    def _owner(self, hand_in: HandIn) -> identity.Finding:
        if (copy := self.copies.get(hand_in.work.copy)) and isinstance(self.who, identity.ByRoster):
            return self.who.owner_of_copy(hand_in, copy)
        return self.who.owner(hand_in)

    def _marks(self) -> dict[tuple[Student, str], Mark]:
        tries = defaultdict(list)
        for line in self.lines:
            if line.student and line.sheet and line.points and not line.is_withdrawn:
                tries[line.student, line.sheet.name].append(line)
        marks = {key: Mark(_the_one_that_counts(lines), {}) for key, lines in tries.items()}
        for entry, value in self.entries.items():
            if entry.kind == "core" or entry.kind == "extension":
                found = self.who.named(entry.subject)
                student = found if isinstance(found, Student) else Student("", entry.subject)
                mark = marks.setdefault((student, entry.topic), Mark(None, {}))
                mark.typed.pop(entry.kind, None)
                if value:
                    mark.typed[entry.kind] = number(value)
        return {key: mark for key, mark in marks.items() if mark.points}

    def _sheets(self) -> dict[str, Worksheet]:
        """The worksheets that have marks, each with the list that most of its hand-ins carry."""
        marked = {name for _, name in self.marks}
        # A paper's marks can only be typed, so its column is there from the start.
        marked |= {each.assignment.sheet.name for each in self.copies.values() if not each.student}
        lists = Counter(line.sheet for line in self.lines if line.sheet)
        usual = {sheet.name: sheet for sheet, _ in reversed(lists.most_common())}
        usual |= {name: each.sheet for name, each in self.assignments.items()}
        return {name: usual[name] for name in sorted(marked & usual.keys())}

    def mark_of(self, line: Line) -> Mark | None:
        """The mark that this hand-in stands for, if it is the one that counts."""
        mark = self.marks.get((line.student, line.sheet_name)) if line.student else None
        return mark if mark and mark.line is line else None

    def points_of(self, line: Line) -> dict[Part, float]:
        return (self.mark_of(line) or line).points

    @cached_property
    def unsettled(self) -> list[Line]:
        return [line for line in self.lines if line.doubt and not line.is_withdrawn]

    @cached_property
    def missing(self) -> list[tuple[Student, str]]:
        """A worksheet is set for a class once anybody in that class has a mark for it."""
        was_set = {(student.group, name) for student, name in self.marks}
        return [
            (student, name)
            for name in self.sheets
            for student in self.students
            if (student.group, name) in was_set
            and (student, name) not in self.marks
            and self.roster.get(student, not self.roster)
        ]

    @cached_property
    def written(self) -> dict[tuple[Worksheet, str], list[tuple[Line, Written]]]:
        """By worksheet and question. A second hand-in is there only if it says something new."""
        questions, seen = defaultdict(list), set()
        for line, answer in self._written_answers():
            assert line.sheet
            key = (self.sheets.get(line.sheet.name, line.sheet), answer.key)
            said = (key, line.student or line, answer)
            kinds: tuple[Kind, ...] = ("written mark", "written comment")
            if said not in seen or any(self.typed(k, line.hand_in, answer.key) for k in kinds):
                questions[key].append((line, answer))
            seen.add(said)
        return dict(sorted(questions.items(), key=lambda pair: (pair[0][0].name, pair[0][1])))

    def _written_answers(self) -> Iterator[tuple[Line, Written]]:
        for line in sorted(self.lines, key=lambda each: order(each.shown_student)):
            if not line.is_withdrawn:
                yield from ((line, answer) for answer in line.hand_in.work.written)

    @cached_property
    def written_marks(self) -> dict[tuple[Student, str], float]:
        """For a student and a worksheet: the highest typed for each question, added up."""
        totals: dict[tuple[Student, str], float] = {}
        for (sheet, key), answers in self.written.items():
            best: dict[Student, float] = {}
            for line, _ in answers:
                if line.student and (typed := self.typed("written mark", line.hand_in, key)):
                    best[line.student] = max(number(typed), best.get(line.student, 0))
            for student, mark in best.items():
                totals[student, sheet.name] = totals.get((student, sheet.name), 0) + mark
        return totals

    def accept(self, entry: Entry, typed: str) -> str:
        """What the book stores for something typed, or a Refusal. Nothing typed takes it back."""
        text, word = typed.strip(), unicodedata.normalize("NFKC", typed).strip().casefold()
        if not text or entry.kind in ("comment", "written comment"):
            return text
        if entry.kind == "owner":
            found = self.who.named(text)
            if isinstance(found, Text):
                raise Refusal(found)
            return found.label
        if entry.kind == "withdrawn":
            if word not in _YES | _NO:
                raise Refusal(Text("type yes or no", "请填“是”或“否”"))
            return "yes" if word in _YES else ""
        if not re.fullmatch(r"\d{1,4}(\.\d+)?", word):
            raise Refusal(Text("a mark is a number, 0 or more", "分数必须是不小于 0 的数"))
        if entry.kind == "core" or entry.kind == "extension":
            lists = {*self.sheets.values(), *(line.sheet for line in self.lines)}
            limits = [out_of(s)[entry.kind] for s in lists if s and s.name == entry.topic]
            if float(word) > (most := max(limits, default=math.inf)):
                raise Refusal(Text("it is out of {n}", "这一栏满分是 {n}"), n=most)
        return word


def _the_one_that_counts(lines: list[Line]) -> Line:
    """The higher score, then the more core points, then the earlier. Of a test, the first."""
    if lines[0].is_test:  # One that was gathered before it was begun is no try.
        return min(
            lines, key=lambda line: {a.status for a in line.outcome.answers} == {"unanswered"}
        )
    return max(lines, key=lambda line: (sum(line.points.values()), line.points["core"]))


def _mended(hand_in: HandIn, garbled: dict[str, str]) -> HandIn:
    said = (hand_in.file, hand_in.cell_name, hand_in.path_name)
    file, in_cell, in_path = (identity.mended(each, garbled) for each in said)
    return replace(hand_in, file=file, cell_name=in_cell, path_name=in_path)


def number(text: str) -> float:
    """An int where it is whole, so that it is shown as one."""
    return int(value) if (value := float(text)).is_integer() else value


def order(student: Student) -> tuple[object, ...]:
    return student.group, len(student.id), student.id, student.name
