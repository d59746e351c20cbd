"""An assignment, and one student's copy of it: what the book, the notebook and the grader share."""

__lazy_modules__ = ["scalelab.questions", "scalelab.questions.variant"]

import base64
import json
import zlib
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from scalelab import catalogue
from scalelab.catalogue import Worksheet
from scalelab.questions import names, reading, wording
from scalelab.questions.variant import Variant, variant_of
from scalelab.sources import Code, unsolved


@dataclass(frozen=True)
class Assignment:
    listing: str
    """Its name and its exercises, as a worksheet's."""
    is_test: bool
    own: dict[str, str]
    """The text of each of the teacher's own questions, by id."""
    worksheets: list[str]
    """Those assigned whole, which bring their written questions."""
    language: str = field(compare=False)

    @cached_property
    def sheet(self) -> Worksheet:
        return Worksheet.parse(self.listing)

    def question(self, key: str) -> reading.Question:
        return own_question(key, self.own[key]) if key in self.own else catalogue.question(key)


@lru_cache
def own_question(key: str, text: str) -> reading.Question:
    return reading.parse(Path(f"{key}.md"), text)


@lru_cache
def _imports(questions: tuple[reading.Question, ...]) -> str:
    return names.imports_for(" ".join(map(wording.code_shown, questions)))


@dataclass(frozen=True)
class Copy:
    assignment: Assignment
    code: str
    """Random, and all that grading takes from a notebook: the rest it has from the book."""
    values: str
    """What was drawn for each exercise, as JSON."""
    student: str = ""
    """Their label on the roster. A paper has none."""
    signature: str = ""
    """What its `student` cell says."""
    file: str = ""
    """Its file's name without the ending, or a paper's letter."""

    @cached_property
    def variants(self) -> dict[str, Variant]:
        return {
            key: variant_of(self.assignment.question(key), json.dumps(values))
            for key, values in json.loads(self.values).items()
        }

    @property
    def imports(self) -> str:
        return _imports(tuple(each.question for each in self.variants.values()))

    @property
    def given_code(self) -> list[str]:
        """Its code cells as they were handed out."""
        blocks = (block for each in self.variants.values() for block in wording.prompt(each))
        return [
            self.imports,
            *(unsolved(each.text).en for each in blocks if isinstance(each, Code)),
        ]

    def without_key(self) -> Self:
        """All that a test's notebook needs."""
        return replace(self, assignment=replace(self.assignment, own={}), values="{}")

    def packed(self) -> str:
        """No secret, but a teacher's own solution is then not in plain view."""
        plain = [asdict(self.assignment), self.code, self.values]
        return base64.b64encode(zlib.compress(json.dumps(plain).encode())).decode()

    @classmethod
    def unpack(cls, packed: str) -> Self:
        fields, code, values = json.loads(zlib.decompress(base64.b64decode(packed)))
        return cls(Assignment(**fields), code, values)
