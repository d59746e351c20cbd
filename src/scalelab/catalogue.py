"""The course's exercises and worksheets, each read when it is first asked for."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from scalelab import course, exercises
from scalelab.checking import Exercise
from scalelab.text import Text


def ids() -> list[str]:
    return list(exercises.by_id())


def exercise(exercise_id: str) -> Exercise:
    """Raises KeyError for an id that the course does not have."""
    return exercises.by_id()[exercise_id]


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
        return exercises.worksheets()[self.name].title

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        return tuple(map(exercise, self.ids))


def names() -> list[str]:
    return list(exercises.worksheets())


@cache
def worksheet(name: str) -> Worksheet:
    """As this release hands it out."""
    listed = exercises.worksheets()[name].exercises
    return Worksheet(
        name, tuple(e.id for e in listed), frozenset(e.id for e in listed if not e.core)
    )


@cache
def first_release() -> dict[str, Worksheet]:
    """By name, the lists of the worksheets that carry none."""
    lines = (course.ROOT / "course/first_release.txt").read_text(encoding="utf-8").splitlines()
    sheets = [Worksheet.parse(line) for line in lines if not line.startswith("#")]
    return {sheet.name: sheet for sheet in sheets}
