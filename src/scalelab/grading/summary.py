"""What a class got right and wrong. No student's name or text gets this far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from scalelab.checking import CodeExercise, Exercise, Quiz, Worksheet
from scalelab.grading.records import Submission
from scalelab.text import Text


@dataclass(frozen=True)
class KnownMistake:
    message: Text
    section: str
    choice: Text | None = None
    """The option chosen, in a quiz."""


@dataclass(frozen=True)
class CommonMistake:
    exercise: Exercise
    mistake: KnownMistake
    count: int


@dataclass(frozen=True)
class Summary:
    worksheet: Worksheet
    size: int
    mean_score: float
    statuses: list[tuple[Exercise, Counter[str]]]
    mistakes: list[CommonMistake]
    """The most common first."""


def known_mistake(exercise: Exercise, mistake_id: str | None, said: Text) -> KnownMistake | None:
    """One id can stand for several recipes or options, so what the check said picks among them."""
    found = []
    if isinstance(exercise, CodeExercise):
        found = [
            KnownMistake(each.message, each.section or exercise.section)
            for each in exercise.mistakes
            if each.id == mistake_id
        ]
    elif isinstance(exercise, Quiz) and mistake_id:
        found = [
            KnownMistake(each.feedback, exercise.section, Text(f"{key}.", f"{key}. ") + each.text)
            for key, each in exercise.lettered.items()
            if each.mistake == mistake_id
        ]
    return max(found, key=lambda each: each.message == said, default=None)


def summarise(submissions: Sequence[Submission]) -> list[Summary]:
    groups = defaultdict(list)
    for each in submissions:
        if each.worksheet and each.verdicts:
            groups[each.worksheet].append(each)
    return [_summary(sheet, groups[sheet]) for sheet in sorted(groups, key=lambda s: s.name)]


def _summary(sheet: Worksheet, group: list[Submission]) -> Summary:
    statuses: list[tuple[Exercise, Counter[str]]] = []
    mistakes = []
    for exercise in sheet.exercises:
        verdicts = [each.verdicts[exercise.id] for each in group]
        statuses.append((exercise, Counter(verdict.status for verdict in verdicts)))
        made = Counter(known_mistake(exercise, each.mistake, each.text) for each in verdicts)
        mistakes += [CommonMistake(exercise, known, n) for known, n in made.items() if known]
    mistakes.sort(key=lambda each: -each.count)
    return Summary(sheet, len(group), mean(each.score or 0 for each in group), statuses, mistakes)
