"""The parts that every worksheet has, and its blank and solved forms."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from scalelab import exercises
from scalelab.authoring import source
from scalelab.authoring.source import Block, Code, Directive, Prose, SourceError
from scalelab.checking import CodeExercise, Exercise, Quiz, Worksheet
from scalelab.text import Text

_BLANK = re.compile(r"⟦(?:([^⟦⟧]*?)⇒)?([^⟦⟧]*)⟧")

_INSTRUCTIONS = Text(
    "Write your name between the quotes below, and run the cells in order with **Shift + Enter**. "
    "Replace each `...` with your answer; the `check` line under it tells you how it went. "
    "Try as often as you like. Do the core exercises first.",
    "先在下面的引号里写上姓名，再按 **Shift + Enter** 依次运行单元格。"
    "把每个 `...` 换成你的答案，它下面的 `check` 会告诉你做得怎么样，可以反复尝试。请先完成必做题。",
)
_HAND_IN = Text(
    "## Your score\n\nBefore you hand in, choose **Kernel ▸ Restart Kernel and Run All Cells**, "
    "look at the score below, and save with **Ctrl + S**. Hand in this file from the folder "
    "`exercises`, not one from `lessons`; **File ▸ Download** gives you a copy.",
    "## 你的得分\n\n交作业之前，在“内核”菜单里选择**重启并运行所有单元格**，"
    "看一看下面的得分，再按 **Ctrl + S** 保存。要交的是 `exercises` 文件夹里的这个文件，"
    "不是 `lessons` 里的课文；在“文件”菜单里选择**下载**，就能拿到一份副本。",
)
_SETUP = 'from scalelab import check, hint, progress, setup\n\nsetup("{language}")'


def read(path: Path) -> list[Block]:
    """A worksheet's source with its directives expanded, and its blanks still marked."""
    sheet = exercises.worksheets().get(path.parent.name)
    if sheet is None:
        raise SourceError(f"{path}: no module in scalelab.exercises defines this WORKSHEET")
    blocks: list[Block] = []
    listed: list[str] = []
    for directive, body in _sections(path):
        if directive.name == "start":
            blocks += [Prose(_INSTRUCTIONS), _same('student = ""')]
            blocks.append(Code(Text(_SETUP, _SETUP).format(language=Text("en", "zh"))))
        elif directive.name == "exercise":
            if directive.argument not in exercises.by_id():
                raise SourceError(f"{path}: add {directive.argument} to its module's WORKSHEET")
            listed.append(directive.argument)
            exercise = exercises.by_id()[directive.argument]
            body = list(_exercise(len(listed), exercise, body or _borrowed(path, exercise)))
        elif directive.name not in ("", "discussion"):
            raise SourceError(f"{path}: unknown <!-- {directive.name} {directive.argument} -->")
        blocks += body
    for written, declared in zip_longest(listed, (each.id for each in sheet.exercises)):
        if written != declared:
            raise SourceError(f"{path}: has {written} where WORKSHEET.exercises has {declared}")
    # Borrowed exercises would be taken for those of the worksheet that lends them.
    borrows = any(_home(exercise) is not sheet for exercise in sheet.exercises)
    return [
        *blocks,
        Prose(_HAND_IN),
        _same(f'progress("{sheet.name}")' if borrows else "progress()"),
    ]


def blank(blocks: list[Block]) -> list[Block]:
    kept = [b for b in blocks if not b.solution_only and "claim" not in getattr(b, "tags", ())]
    return [_choose(block, solved=False) for block in kept]


def solved(blocks: list[Block]) -> list[Block]:
    return [_choose(block, solved=True) for block in blocks]


def _choose(block: Block, solved: bool) -> Block:
    def pick(match: re.Match[str]) -> str:
        starter, solution = match.groups()
        return (solution if solved else "..." if starter is None else starter).strip()

    return replace(
        block, text=Text(_BLANK.sub(pick, block.text.en), _BLANK.sub(pick, block.text.zh))
    )


def _sections(path: Path) -> list[tuple[Directive, list[Block]]]:
    sections: list[tuple[Directive, list[Block]]] = [(Directive(""), [])]
    for block in source.read(path):
        if isinstance(block, Directive):
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    return sections


def _home(exercise: Exercise) -> Worksheet | None:
    return exercises.recognise([exercise.id])


def _borrowed(path: Path, exercise: Exercise) -> list[Block]:
    home = _home(exercise)
    if home is None:
        return []
    sections = _sections(path.parents[1] / home.name / path.name)
    return next((body for directive, body in sections if directive.argument == exercise.id), [])


def _exercise(number: int, exercise: Exercise, body: list[Block]) -> Iterator[Block]:
    heading = Text(
        "## {number}. {title}\n\n*{kind} · {need} · lesson section {section}*",
        "## {number}. {title}\n\n*{kind} · {need} · 课文第 {section} 节*",
    ).format(
        number=number,
        title=exercise.title,
        kind=exercise.level.value if isinstance(exercise, CodeExercise) else Text("Quiz", "选择题"),
        need=Text("core", "必做") if exercise.core else Text("extension", "选做"),
        section=exercise.section,
    )
    if isinstance(exercise, Quiz):
        yield Prose(heading)
        body = [*_quiz(exercise), *body]
    else:
        yield Prose(heading + Text('· `hint("{id}")`', ' · `hint("{id}")`').format(id=exercise.id))
    answer_cells = [block for block in body if isinstance(block, Code) and "⟦" in block.text.en]
    if len(answer_cells) != 1:
        raise SourceError(f"{exercise.id}: needs exactly one cell with a ⟦blank⟧")
    for block in body:
        if block is answer_cells[0]:
            call = f'\n\ncheck("{exercise.id}", {exercise.variable})'
            block = Code(
                Text(block.text.en + call, block.text.zh + call), (f"answer:{exercise.id}",)
            )
        yield block


def _quiz(quiz: Quiz) -> list[Block]:
    def listing(language: str, field: str) -> str:
        options = quiz.lettered.items()
        return "\n".join(
            f"- **{key}.** {getattr(each, field).to(language)}" for key, each in options
        )

    question = Text(
        *(f"{quiz.question.to(each)}\n\n{listing(each, 'text')}" for each in ("en", "zh"))
    )
    reasons = Text("**Why {letter}.**\n\n{list}", "**为什么选 {letter}**\n\n{list}").format(
        letter=quiz.right_letter, list=Text(listing("en", "feedback"), listing("zh", "feedback"))
    )
    answer = Text(
        '{name} = ⟦"{letter}"⟧  # a letter in quotes', '{name} = ⟦"{letter}"⟧  # 填一个加引号的字母'
    )
    return [
        Prose(question),
        Code(answer.format(name=quiz.variable, letter=quiz.right_letter)),
        Prose(reasons, solution_only=True),
    ]


def _same(code: str) -> Code:
    return Code(Text(code, code))
