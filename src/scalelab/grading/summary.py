"""What a class got right and wrong. No student's name or text gets this far."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from scalelab.catalogue import Worksheet
from scalelab.grading.alike import MODEL
from scalelab.grading.records import Answer, KnownMistake, Part
from scalelab.grading.term import PARTS, Line, Term
from scalelab.text import Text


@dataclass(frozen=True)
class CommonMistake:
    title: Text
    wordings: list[tuple[KnownMistake, int]]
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
    first_tries: dict[str, tuple[float, float]]
    """By exercise: the share that was right at once, and the mean number of tries."""
    first_mistakes: list[CommonMistake]
    alike: list[tuple[Answer, list[int]]]
    """A function, and the hand-ins that have it but for names."""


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
    statuses = [(each[-1], Counter(a.status for a in each)) for each in given.values()]
    alike = [line for line in lines if line.sheet == sheet]
    means = {part: fmean(line.points[part] for line in alike) for part in PARTS}
    tried = defaultdict(list)
    for line in lines:
        for each in line.outcome.first_tries:
            tried[each.answer.exercise].append(each)
    first = {
        id: (fmean(a.status == "correct" for a, _ in each), fmean(n for _, n in each))
        for id, each in tried.items()
    }
    is_assigned = any(line.copy for line in lines)
    mistakes = _mistakes(chain(*given.values()), is_assigned)
    at_first = _mistakes((each.answer for each in chain(*tried.values())), is_assigned)
    return Summary(
        sheet, group, len(lines), means, statuses, mistakes, first, at_first, _alike(lines)
    )


def _mistakes(answers: Iterable[Answer], is_assigned: bool) -> list[CommonMistake]:
    """In an assignment one mistake has many wordings, each with a student's own numbers."""
    made: dict[object, list[tuple[Text, KnownMistake]]] = defaultdict(list)
    for each in answers:
        if each.known:
            key = (each.exercise, each.mistake if is_assigned else each.known)
            made[key].append((each.title, each.known))
    common = [
        CommonMistake(each[0][0], Counter(known for _, known in each).most_common(), len(each))
        for each in made.values()
    ]
    return sorted(common, key=lambda each: -each.count)


def _alike(lines: list[Line]) -> list[tuple[Answer, list[int]]]:
    groups = defaultdict(list)
    for line in lines:
        for each in line.outcome.answers:
            if each.shape:
                groups[each.exercise, each.shape].append((each, line.hand_in.number))
    found = [(each[0][0], sorted(n for _, n in each)) for each in groups.values() if each[1:]]
    return sorted(found, key=lambda pair: pair[0].shape == MODEL)
