"""What all exercises have in common, and the worksheets that list them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from scalelab.checking.verdict import Verdict
from scalelab.text import Text


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(ABC):
    id: str
    """Permanent, like `variable`: students' saved notebooks hold both."""
    variable: str
    title: Text
    section: str
    """The lesson section that teaches it, such as "2.3"."""
    core: bool = True

    @property
    @abstractmethod
    def hints(self) -> tuple[Text, ...]: ...

    @abstractmethod
    def judge(self, answer: object, cells: Sequence[str] = ()) -> Verdict:
        """Never raises because of the answer. `cells` are those that have been run so far."""


@dataclass(frozen=True, kw_only=True)
class Worksheet:
    name: str
    """The notebook's name, such as "02_standardization"."""
    title: Text
    exercises: tuple[Exercise, ...]
    """In the worksheet's order, one point each."""
    in_lesson: tuple[Exercise, ...] = ()
    """Asked in the lesson only, and not scored."""
