"""Finding the answers that a teacher marks: the explanation and the project."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from scalelab.catalogue import Worksheet
from scalelab.grading import recognition
from scalelab.grading.notebook import Cell
from scalelab.grading.records import Written

_LONGEST = 20_000
_PLACEHOLDER = re.compile(
    r"\*?(?:Double-click here(?: and|,) write your answer(?:, and press Shift \+ Enter)?\."
    r"|双击这里，写下你的回答(?:，再按 Shift \+ Enter)?。)\*?"
)
# The wording of release 0.1.0, whose written answers have no tags.
_OLD_EXPLAIN = ("## Explain it", "## 说一说")
_OLD_PROJECT = ("## Your project", "## 你的项目")
_OLD_STEPS = ("**Step 2", "**Step 3", "**Step 4", "**第二步", "**第三步", "**第四步")
_OLD_END = ("## Your score", "## 你的得分", "# Worksheet", "# 练习")


def gather(cells: list[Cell], sheet: Worksheet, among: Sequence[Worksheet]) -> tuple[Written, ...]:
    """`among` is every worksheet in the notebook."""
    own = _own_cells(cells, sheet, among)
    questions: dict[str, str] = defaultdict(str)
    for cell in own:
        for key in cell.tagged("question"):
            questions[key] += f"{cell.source}\n"
    answers: dict[str, list[Cell]] = defaultdict(list, {key: [] for key in questions})
    keys: list[str] = []
    for cell in own:
        # A student may go on in a new cell, which has no tag.
        goes_on = not (cell.tags or cell.is_code or cell.source.startswith(("#", "**")))
        keys = cell.tagged("written") or (keys if goes_on else [])
        for key in keys:
            answers[key].append(cell)
    found = [
        _written(key, questions[key].strip(), answer)
        for key, answer in answers.items()
        if re.fullmatch(r"[a-z0-9-]{1,40}", key)
    ]
    return tuple(found or _untagged(own, sheet))


def _own_cells(cells: list[Cell], sheet: Worksheet, among: Sequence[Worksheet]) -> list[Cell]:
    """A cell goes with the last exercise above it."""
    own, current = [], among[0]
    for cell in cells:
        ids = recognition.ids_in(cell)
        current = next((s for s in (current, *among) if ids.intersection(s.ids)), current)
        if current == sheet:
            own.append(cell)
    return own


def _untagged(cells: list[Cell], sheet: Worksheet) -> list[Written]:
    """From its heading on, or after the last exercise if the student typed over the heading."""
    tail = list(dropwhile(lambda c: not c.source.startswith(_OLD_EXPLAIN + _OLD_PROJECT), cells))
    if not tail:
        after = takewhile(lambda c: recognition.ids_in(c).isdisjoint(sheet.ids), reversed(cells))
        tail = [cell for cell in after if not cell.is_code][::-1]
    tail = list(takewhile(lambda cell: not cell.source.startswith(_OLD_END), tail))
    if not tail:
        return []
    first, question = tail[0].source, ""
    if first.startswith(_OLD_PROJECT):
        question, tail = first, [c for c in tail[1:] if not c.source.startswith(_OLD_STEPS)]
    elif first.startswith(_OLD_EXPLAIN):
        question, _, answer = first.partition("\n")[2].strip().partition("\n")
        tail[0] = Cell(answer, False, ())
    return [_written("project" if sheet.name == "12_project" else "explain", question, tail)]


def _written(key: str, question: str, cells: list[Cell]) -> Written:
    texts = ((_PLACEHOLDER.sub("", cell.source).strip(), cell.is_code) for cell in cells)
    kept = tuple((_shortened(text), is_code) for text, is_code in texts if text)
    return Written(key, _shortened(question), kept)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else text[:_LONGEST] + " […]"
