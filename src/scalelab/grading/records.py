"""What grading passes from one stage to the next."""

from dataclasses import dataclass, field

from scalelab.checking import Verdict, Worksheet
from scalelab.grading.batch import Problem
from scalelab.text import Text

STATUS_NAMES = {
    "correct": Text("correct", "正确"),
    "wrong": Text("wrong", "错误"),
    "unanswered": Text("unanswered", "未作答"),
}


class Ungradable(Exception):
    """A file, or all that was handed in, cannot be graded."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


@dataclass(frozen=True)
class Submission:
    """One file. Once graded it has verdicts, or else the reason why not."""

    file: str
    student: str = ""
    worksheet: Worksheet | None = None
    cells: tuple[str, ...] = ()
    reason: Text | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    was_stopped: bool = False

    @property
    def status(self) -> Text:
        return self.reason or Text("graded", "已评分")

    @property
    def score(self) -> int | None:
        return sum(map(bool, self.verdicts.values())) if self.verdicts else None

    @property
    def max_score(self) -> int | None:
        return len(self.worksheet.exercises) if self.worksheet else None
