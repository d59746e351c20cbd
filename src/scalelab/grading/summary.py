"""What a class got right and wrong. No student's name or text gets this far."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from scalelab.catalogue import Worksheet
from scalelab.grading.records import Answer, KnownMistake, Part
from scalelab.grading.term import PARTS, Line, Term
from scalelab.text import Text


@dataclass(frozen=True)
class CommonMistake:
    title: Text
    mistake: KnownMistake
    count: int


@dataclass(frozen=True)
class Summary:
    worksheet: Worksheet
    group: str
    size: int
    means: dict[Part, float]
    statuses: list[tuple[Answer, Counter[str]]]
    mistakes: list[CommonMistake]
    """The most common first."""


def summarise(term: Term) -> list[Summary]:
    """One for each worksheet and class, over the hand-ins that count."""
    groups = defaultdict(list)
    for (student, name), mark in term.marks.items():
        if mark.line:
            groups[name, student.group].append(mark.line)
    if not term.roster:  # There is one class, so a file is part of it whoever wrote it.
        for line in term.unsettled:
            if line.sheet and line.points:
                groups[line.sheet.name, ""].append(line)
    return [_summary(group, lines) for (_, group), lines in sorted(groups.items())]


def _summary(group: str, lines: list[Line]) -> Summary:
    ((sheet, _),) = Counter(line.sheet for line in lines if line.sheet).most_common(1)
    given: dict[str, list[Answer]] = defaultdict(list, {id: [] for id in sheet.ids})
    for line in lines:
        for answer in line.outcome.answers:
            given[answer.exercise].append(answer)
    statuses, mistakes = [], []
    for answers in given.values():
        statuses.append((answers[-1], Counter(each.status for each in answers)))
        made = Counter(each.known for each in answers if each.known)
        mistakes += [CommonMistake(answers[-1].title, known, n) for known, n in made.items()]
    mistakes.sort(key=lambda each: -each.count)
    alike = [line for line in lines if line.sheet == sheet]
    means = {part: fmean(line.points[part] for line in alike) for part in PARTS}
    return Summary(sheet, group, len(lines), means, statuses, mistakes)
