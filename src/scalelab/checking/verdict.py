"""What judging an answer comes to."""

from dataclasses import dataclass
from typing import Literal, NoReturn

from scalelab.text import Text

Status = Literal["correct", "wrong", "unanswered"]


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Status
    text: Text
    mistake: str | None = None
    """The id of a recognised mistake, or with a right answer that of a remark."""

    @property
    def message(self) -> str:
        return str(self.text)

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"Verdict({self.status!r}, {self.message!r}, mistake={self.mistake!r})"

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's last value: `check` has already shown the card."""


RECORDED = Verdict(
    "unanswered",
    Text("You can change it until you hand in.", "交卷之前还可以修改。"),
)
"""All that a test says of any answer."""


class Rejected(Exception):
    """Raised while reading an answer, to turn it down with a message for the student."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


class Named(Exception):
    """Turns an answer down with a message of the exercise's file, which `key` names."""

    def __init__(self, key: str, fields: dict[str, object]) -> None:
        super().__init__(key)
        self.key, self.fields = key, fields


def reject(key: str, **fields: object) -> NoReturn:
    raise Named(key, fields)
