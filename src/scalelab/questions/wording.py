"""A question as the cells of a worksheet, or of its solutions."""

import math
import re
from collections.abc import Iterator
from typing import Any

from scalelab import sources
from scalelab.checking import CodeExercise, Level, Quiz
from scalelab.questions.reading import Question
from scalelab.questions.variant import Variant
from scalelab.sources import Block, Code, Prose
from scalelab.text import LANGUAGES, Text


def blocks(
    variant: Variant, number: int, core: bool, section: str, solved: bool, hints: bool = True
) -> Iterator[Block]:
    exercise = variant.exercise
    facts = [
        exercise.level.value if isinstance(exercise, CodeExercise) else Text("Quiz", "选择题"),
        Text("core", "必做") if core else Text("extension", "选做"),
        *[Text("lesson section {n}", "课文第 {n} 节").format(n=section)] * bool(section),
    ]
    line = Text(*(" · ".join(fact.to(each) for fact in facts) for each in LANGUAGES))
    heading = Text("## {n}. {title}\n\n*{line}*", "## {n}. {title}\n\n*{line}*")
    heading = heading.format(n=number, title=exercise.title, line=line)
    if hints and isinstance(exercise, CodeExercise):
        heading = heading.map(lambda text: f'{text} · `hint("{exercise.id}")`')
    yield Prose(heading, ("locked",))
    call = f'\n\ncheck("{exercise.id}", {exercise.variable})'
    for block in prompt(variant):
        if sources.has_blank(block):
            code = solution(variant, block.text) if solved else sources.unsolved(block.text)
            yield Code(code.map(lambda text: text + call), (f"answer:{exercise.id}", "kept"))
        else:
            yield block.tagged("locked" if isinstance(block, Prose) else "kept")
    if solved:
        yield from explanation(variant)


def prompt(variant: Variant) -> list[Block]:
    """With its numbers filled in, and the blanks of its answer cell still marked."""
    filled = [variant.filled(block) for block in variant.question.prompt]
    if isinstance(quiz := variant.exercise, Quiz):
        answer = (
            f'{quiz.variable} = ⟦"{quiz.right_letter}"⟧  # «a letter in quotes|填一个加引号的字母»'
        )
        filled += [Prose(_listing(quiz, "text")), Code(sources.wording(answer))]
    return filled


def _listing(quiz: Quiz, field: str) -> Text:
    options = quiz.lettered.items()
    lines = ([f"- **{k}.** {getattr(v, field).to(each)}" for k, v in options] for each in LANGUAGES)
    return Text(*map("\n".join, lines))


def solution(variant: Variant, cell: Text) -> Text:
    """What is worked by hand is shown as the numbers that a student would write."""
    exercise = variant.exercise
    if not (isinstance(exercise, CodeExercise) and exercise.level is Level.BY_HAND):
        return sources.solved(cell)
    digits = max(2, math.ceil(-math.log10(exercise.precision.tolerance or 0.01)))
    value = _rounded(exercise.answer_from(exercise.solution), digits)
    return cell.map(lambda text: re.sub(r"⟦[^⟧]*⟧", repr(value).replace("'", '"'), text))


def _rounded(value: Any, digits: int) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [_rounded(each, digits) for each in value]
    if isinstance(value, float):
        value = round(value, digits)
        return int(value) if value.is_integer() else value
    return value


def explanation(variant: Variant) -> Iterator[Block]:
    """Its fields and claims see the numbers, and whatever the solved answer cell defines."""
    if isinstance(quiz := variant.exercise, Quiz):
        reasons = Text("**Why {letter}.**\n\n{list}", "**为什么选 {letter}**\n\n{list}")
        yield Prose(reasons.format(letter=quiz.right_letter, list=_listing(quiz, "feedback")))
        names, lead = dict(variant.names), None
    else:
        with variant.blaming(variant.question.cell.line):
            names = variant.run(sources.solved(variant.cell).en)
        lead = Text("**Why.**", "**为什么：** ")
    for block in (block for part in variant.question.all("why") for block in part.body):
        if "claim" in block.tags:
            with variant.blaming(block.line):
                variant.execute(block.text.en, block.line, names)
        elif lead and isinstance(block, Prose):
            yield Prose(lead + variant.filled(block, names).text)
            lead = None
        else:
            yield variant.filled(block, names)


def code_shown(question: Question) -> str:
    """All the code that a student sees or is steered to, from which their imports follow."""
    if question.level in ("quiz", "by hand"):
        return ""
    asked = [*question.prompt, *(block for part in question.all("hint") for block in part.body)]
    shown = [*asked, *(block for part in question.all("why") for block in part.body)]
    inline = [code for block in asked for code in re.findall(r"`([^`]+)`", block.text.en)]
    cells = [each.text.en for each in shown if isinstance(each, Code) and "claim" not in each.tags]
    return " ".join(inline + cells)
