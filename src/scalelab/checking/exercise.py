"""What all exercises have in common."""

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
    hints: tuple[Text, ...]

    @abstractmethod
    def judge(self, answer: object, cells: Sequence[str] = ()) -> Verdict:
        """Never raises because of the answer. `cells` are those that have been run so far."""
