"""Multiple-choice questions."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from scalelab.checking.exercise import Exercise
from scalelab.checking.verdict import Verdict
from scalelab.text import Text


@dataclass(frozen=True)
class Option:
    text: Text
    feedback: Text
    mistake: str | None = None
    """The id of the misconception that this option stands for. The right option has none."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Quiz(Exercise):
    question: Text
    options: tuple[Option, ...]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip("ABCDEF", self.options, strict=False))

    @property
    def right_letter(self) -> str:
        (letter,) = (key for key, option in self.lettered.items() if option.mistake is None)
        return letter

    def judge(self, answer: object, cells: Sequence[str] = ()) -> Verdict:
        if isinstance(answer, list | tuple | set) and len(answer) == 1:
            (answer,) = answer
        if answer is ... or answer is None:
            answer = ""
        how = Text(
            'Write one letter from A to {last} in quotes: `{name} = "X"`, with your letter for X.',
            '请写 A 到 {last} 中的一个字母，并加上英文引号：`{name} = "X"`，把 X 换成你选的字母。',
        ).format(last=max(self.lettered), name=self.variable)
        if not isinstance(answer, str):
            return Verdict("wrong", how)
        # "ｃ", " C." and "（C）" all mean C.
        letter = re.sub(r"[\s.。、()\[\]【】\"'“”‘’]", "", unicodedata.normalize("NFKC", answer))
        if not letter:
            return Verdict("unanswered", how)
        option = self.lettered.get(letter.upper())
        if option is None:
            return Verdict("wrong", how)
        return Verdict("wrong" if option.mistake else "correct", option.feedback, option.mistake)
