"""The course's exercises and worksheets, each read when it is first asked for."""

__lazy_modules__ = ["scalelab.checking", "scalelab.questions.variant"]

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from scalelab import course, sources
from scalelab.checking import Exercise
from scalelab.questions import reading
from scalelab.questions.variant import Variant
from scalelab.text import Text


def ids() -> list[str]:
    return [path.stem for path in sorted(course.SOURCE.glob("*/exercises/*.md"))]


@cache
def question(exercise_id: str) -> reading.Question:
    """Raises KeyError for an id that the course does not have."""
    if re.fullmatch(r"[a-z0-9-]{1,80}", exercise_id):
        for path in course.SOURCE.glob(f"*/exercises/{exercise_id}.md"):
            return reading.read(path)
    raise KeyError(exercise_id)


@cache
def exercise(exercise_id: str) -> Exercise:
    """With its default numbers. Raises KeyError for an id that the course does not have."""
    return Variant(question(exercise_id)).exercise


@dataclass(frozen=True)
class Worksheet:
    """What a worksheet is out of. As text: `02_standardization: one-id another +an-extension`."""

    name: str
    ids: tuple[str, ...]
    """In the worksheet's order, one point each."""
    extension: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, listing: str) -> Self:
        name, _, rest = listing.partition(":")
        words = rest.split()
        extension = frozenset(word[1:] for word in words if word.startswith("+"))
        listed = dict.fromkeys(word.removeprefix("+") for word in words)
        return cls(name.strip(), tuple(listed), extension)

    def __str__(self) -> str:
        return f"{self.name}: " + " ".join("+" * (id in self.extension) + id for id in self.ids)

    @property
    def core(self) -> tuple[str, ...]:
        return tuple(each for each in self.ids if each not in self.extension)

    @property
    def title(self) -> Text:
        if self.name not in names():  # An assignment's.
            return Text(self.name, self.name)
        return sources.wording(_source(self.name).partition("\n")[0].removeprefix("# "))

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        return tuple(map(exercise, self.ids))


@cache
def names() -> list[str]:
    """The worksheets, the numbered lessons' first."""
    return sorted(path.parent.name for path in course.SOURCE.glob("*/worksheet.md"))


def source_of(name: str) -> Path:
    return course.SOURCE / name / "worksheet.md"


@cache
def _source(name: str) -> str:
    return source_of(name).read_text(encoding="utf-8")


@cache
def worksheet(name: str) -> Worksheet:
    """As this release hands it out: the ids that its source lists, or else its own exercises."""
    if listed := re.search(r"<!-- exercises (.+) -->", _source(name)):
        return Worksheet.parse(f"{name}: {listed[1]}")
    own = [question(path.stem) for path in (course.SOURCE / name).glob("exercises/*.md")]
    scored = sorted((each for each in own if each.use != "lesson"), key=_place)
    extension = frozenset(each.id for each in scored if each.use == "extension")
    return Worksheet(name, tuple(each.id for each in scored), extension)


def _place(each: reading.Question) -> tuple[object, ...]:
    """A worksheet climbs: the core first, by level, and within a level as the lesson goes."""
    section = [int(number) for number in each.section.split(".") if number]
    return each.use == "extension", reading.LEVELS.index(each.level), section, each.id


def number(exercise_id: str, name: str | None = None) -> int:
    """An exercise's number in its own worksheet, or in the one named."""
    sheet = worksheet(name or question(exercise_id).path.parents[1].name)
    return sheet.ids.index(exercise_id) + 1


@cache
def first_release() -> dict[str, Worksheet]:
    """By name, the lists of the worksheets that carry none."""
    lines = (course.SOURCE / "first_release.txt").read_text(encoding="utf-8").splitlines()
    sheets = [Worksheet.parse(line) for line in lines if not line.startswith("#")]
    return {sheet.name: sheet for sheet in sheets}
