"""From what the teacher named to an assignment. Whatever is faulty is refused here."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import chardet
import numpy as np

from scalelab import catalogue, sources
from scalelab.assigning import dealing
from scalelab.assigning.copies import Assignment, own_question
from scalelab.catalogue import Worksheet
from scalelab.checking import CodeExercise, Level
from scalelab.checking.verdict import Rejected
from scalelab.grading.records import Refusal
from scalelab.questions import drawing, wording
from scalelab.questions.reading import Question
from scalelab.questions.variant import Variant
from scalelab.sources import SourceError
from scalelab.text import Text

MOST_QUESTIONS, MOST_BYTES = 200, 100_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
_NOTEBOOKS_OWN = ("check", "hint", "progress", "setup", "student", "np")
_NOT_SHOWN = (
    "the answer depends on a drawn number that the question does not show: write it as {{ its_name }}",
    "答案用到了某个随机抽取的数，题目里却没有显示它：请把它写成 {{ 变量名 }}",
)
_UNDEFINED = (
    "a student's notebook has no {name}: define it in this cell, or write level: by hand under the title",
    "学生的笔记本里没有 {name}：请在这段代码里定义它，或者在标题下面写上 level: by hand",
)


def choose(what: Sequence[str | Path], name: str, is_test: bool, language: str) -> Assignment:
    _vet_name(name)
    is_core: dict[str, bool] = {}
    own: dict[str, str] = {}
    worksheets = []
    for word in dict.fromkeys(map(str, what)):
        named = [n for n in catalogue.names() if word.zfill(2) in (n, n[:2] * n[0].isdigit())]
        if named:
            sheet = catalogue.worksheet(named[0])
            worksheets.append(sheet.name)
            is_core |= {key: is_core.get(key) or key in sheet.core for key in sheet.ids}
        elif word in catalogue.ids():
            is_core[word] = True
        else:
            key, text = _own(Path(word), {*own, *catalogue.ids()})
            is_core[key], own[key] = True, text
    if not 0 < len(is_core) <= MOST_QUESTIONS:
        limit = Text("Name 1 to {n} questions.", "题目数量必须在 1 到 {n} 之间。")
        raise Refusal(limit, n=MOST_QUESTIONS)
    extension = frozenset(key for key, core in is_core.items() if not core)
    ids = tuple(sorted(is_core, key=extension.__contains__))
    listing = str(Worksheet(name, ids, extension))
    assignment = Assignment(listing, is_test, own, list(dict.fromkeys(worksheets)), language)
    with refusing_faults():
        _vet_variables(assignment)
    return assignment


@contextmanager
def refusing_faults(path: Path | None = None) -> Iterator[None]:
    """`path` is where the teacher has the file that a fault calls by its id."""
    try:
        yield
    except SourceError as error:
        text = error.text.map(lambda t: f"{path}:{t.partition(':')[2]}") if path else error.text
        raise Refusal(text) from None


def _vet_name(name: str) -> None:
    """It becomes a folder's name, on Windows too, and a column of the gradebook."""
    is_reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name)
    if len(name) > 40 or is_reserved or not re.fullmatch(r"\w[\w-]*( [\w-]+)*", name):
        raise Refusal(
            Text(
                "The name must suit a folder: up to 40 letters, digits, spaces, - and _, such as week-3.",
                "名字要用作文件夹名，最多 40 个字，只能有汉字、字母、数字、空格、- 和 _，例如：第3周作业。",
            )
        )
    if name in catalogue.names():
        taken = Text(
            "{name} is the name of a public worksheet, whose marks are kept apart. Choose another name.",
            "{name} 是一份公开练习的名字，它的成绩另外记录。请换一个名字。",
        )
        raise Refusal(taken, name=name)


def _own(path: Path, taken: set[str]) -> tuple[str, str]:
    if not path.is_file():
        unknown = Text(
            "{word} is no worksheet, exercise or file.", "{word} 不是练习、题目编号或文件。"
        ).format(word=path)
        for close in get_close_matches(path.name[:80], [*catalogue.names(), *catalogue.ids()], 1):
            unknown += Text("Did you mean {word}?", "你想写的是 {word} 吗？").format(word=close)
        raise Refusal(unknown)
    key = re.sub(r"[^\w-]+", "-", path.stem)[:80]
    if key in taken:
        same = Text(
            "{path}: another question is called {id}. Rename the file.",
            "{path}：已经有一道题叫 {id}，请给文件改名。",
        )
        raise Refusal(same, path=path, id=key)
    if path.stat().st_size > MOST_BYTES:
        large = Text(
            "{path}: a question is a text file of at most {n} kB.",
            "{path}：题目必须是不超过 {n} kB 的文本文件。",
        )
        raise Refusal(large, path=path, n=MOST_BYTES // 1000)
    encoding = chardet.detect(path.read_bytes(), include_encodings=_ENCODINGS)["encoding"]
    text = path.read_text(encoding=encoding or "utf-8", errors="replace")
    with refusing_faults(path):
        _vet_fields(question := own_question(key, text), text)
        _vet(question)
    return key, text


def _vet_fields(question: Question, text: str) -> None:
    """One without its spaces would be printed as it stands."""
    for number, line in enumerate(text.split("\n"), 1):
        for field in re.findall(r"(?<![\w}^])\{\{[^{}]+\}\}", line, re.ASCII):
            if not sources.has_fields(field):
                spaced = f"{{{{ {field[2:-2].strip()} }}}}"
                raise question.fault(
                    number,
                    f"write {spaced}, with its spaces",
                    f"要写成 {spaced}，里面两边各有一个空格",
                )


def _vet(question: Question) -> None:
    """Do all that a notebook, a key and the grader will, so that a fault shows now."""
    default = Variant(question)
    if isinstance(default.exercise, CodeExercise):
        _vet_code(default, default.exercise)
    elif len(question.all("option")) > 6:
        raise question.fault(question.all("option")[6].line, "at most 6 options", "最多 6 个选项")
    rng = np.random.default_rng(0)
    seen: dict[object, dict[str, Any]] = {}
    for values in ({}, *(drawing.draw(question, rng) for _ in range(30))):
        variant = Variant(question, values)
        list(wording.blocks(variant, 1, True, "", solved=True))
        asked = tuple(sources.unsolved(block.text) for block in wording.prompt(variant))
        if not dealing.share_an_answer(question, seen.setdefault(asked, values), values):
            raise question.fault(question.prompt[0].line, *_NOT_SHOWN)


def _vet_code(variant: Variant, exercise: CodeExercise) -> None:
    question, line = variant.question, variant.question.cell.line
    with variant.blaming(question.private.line if question.private else line):
        first, *others = exercise.trials
    with variant.blaming(line):
        variant.run(sources.unsolved(variant.cell).en)
        for case in (first, *others):
            exercise.probe(exercise.answer_from(exercise.solution), *case)
        if exercise.level is not Level.BY_HAND:
            names = {"__builtins__": variant.names["__builtins__"]}
            try:
                variant.execute(sources.solved(variant.cell).en, line, names)
                exercise.probe(names[question.variable], *first)
            except NameError as error:
                raise question.fault(
                    line, *(t.format(name=error.name) for t in _UNDEFINED)
                ) from None
    if not exercise.judge(exercise.answer_from(exercise.solution)):
        raise question.fault(
            line, "the solution gives no usable answer", "参考答案算不出有效的结果"
        )
    parts = [part for part in question.all("mistake") for _ in part.code]
    for part, mistake in zip(parts, exercise.mistakes, strict=True):
        with variant.blaming(part.line), suppress(Rejected):
            exercise.probe(answer := exercise.answer_from(mistake.recipe), *first)
            if "draw" not in variant.names and exercise.judge(answer).text != mistake.message:
                raise question.fault(
                    part.line,
                    "this mistake gives the right answer, or another mistake's",
                    "这种错误的结果与正确答案或另一种错误相同",
                )


def _vet_variables(assignment: Assignment) -> None:
    users = dict.fromkeys(_NOTEBOOKS_OWN, "scalelab")
    for key in sorted(assignment.sheet.ids, key=assignment.own.__contains__):
        question = assignment.question(key)
        if (user := users.setdefault(name := question.variable, key)) != key:
            raise question.fault(
                1 if question.level == "quiz" else question.cell.line,
                f"{user} uses the name {name} too; give this answer another",
                f"{user} 也用了 {name} 这个名字，请给这道题的答案换一个变量名",
            )
