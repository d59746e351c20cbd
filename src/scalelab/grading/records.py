"""What the book holds. The views need nothing else, so they never load an exercise."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scalelab.catalogue import Worksheet
from scalelab.grading.batch import Problem
from scalelab.text import Text

STATUS_NAMES = {
    "correct": Text("correct", "正确"),
    "wrong": Text("wrong", "错误"),
    "unanswered": Text("unanswered", "未作答"),
}


class Refusal(Exception):
    """Something cannot be done, for a reason that the teacher is told."""

    def __init__(self, reason: Text, **fields: object) -> None:
        self.reason = reason.format(**fields) if fields else reason
        super().__init__(self.reason.en)


class Student(NamedTuple):
    id: str
    name: str
    group: str = ""
    """The class."""

    @property
    def label(self) -> str:
        return " ".join(filter(None, self))


class Written(NamedTuple):
    key: str
    question: str
    cells: tuple[tuple[str, bool], ...]
    """The answer: each cell's text, and whether it is code."""


@dataclass(frozen=True)
class Work:
    """A notebook as an answer to one worksheet. Equal digests are graded once."""

    digest: str
    worksheet: Worksheet | None = None
    written: tuple[Written, ...] = ()
    notebook: bytes = b""
    """Compressed, and without outputs. The book fetches it only to grade again."""
    reason: Text | None = None
    """Why it has no worksheet."""
    copy: str = ""
    """The code of the assigned copy that it was made from."""


@dataclass(frozen=True)
class HandIn:
    file: str
    """Its path within the source."""
    source: str
    """The name of the folder or zip that it came in."""
    work: Work
    cell_name: str = ""
    path_name: str = ""
    """What the path seems to call the student, for a book with no roster."""
    has_old_page: bool = False
    """Release 0.1.0 wrote its feedback page."""
    number: int = 0
    arrived: str = ""

    @property
    def is_attachment(self) -> bool:
        is_notebook = self.work.worksheet or self.cell_name or self.file.lower().endswith(".ipynb")
        return not is_notebook


class KnownMistake(NamedTuple):
    message: Text
    section: Text
    choice: Text | None = None
    """The option chosen, in a quiz."""


class Answer(NamedTuple):
    exercise: str
    title: Text
    section: Text
    status: str
    text: Text
    mistake: str | None = None
    known: KnownMistake | None = None
    shape: str = ""
    """Of an assigned function: the same for two that differ only in names."""


class FirstTry(NamedTuple):
    """What a homework notebook says of an exercise. It is no part of a mark."""

    answer: Answer
    tries: int


@dataclass(frozen=True)
class Outcome:
    """An answer for each exercise, or else the reason why there are none."""

    answers: tuple[Answer, ...] = ()
    problems: tuple[Problem, ...] = ()
    flags: tuple[Text, ...] = ()
    """For the teacher alone."""
    reason: Text | None = None
    graded: str = ""
    """When."""
    first_tries: tuple[FirstTry, ...] = ()


Part = Literal["core", "extension"]
Kind = Literal[Part, "owner", "withdrawn", "comment", "written mark", "written comment"]


class Entry(NamedTuple):
    """A place where the teacher can type.

    `core` and `extension` are about a student's label and a worksheet's name. The others are about
    a hand-in's number, and the written ones about a question's key too.
    """

    kind: Kind
    subject: str
    topic: str = ""


def part_of(sheet: Worksheet, exercise: str) -> Part:
    return "extension" if exercise in sheet.extension else "core"


def out_of(sheet: Worksheet) -> dict[Part, int]:
    return {"core": len(sheet.core), "extension": len(sheet.extension)}
