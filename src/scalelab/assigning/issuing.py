"""Assigning, for a command or a web page. Whatever cannot be done raises `Refusal`."""

import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from scalelab import workspace
from scalelab.assigning import choosing, dealing, notebook, paper
from scalelab.assigning.copies import Assignment, Copy
from scalelab.grading import book, layout
from scalelab.grading.records import Refusal, Student
from scalelab.grading.term import Term
from scalelab.text import Text

_NO_ROSTER = Text(
    "The book has no class list yet. Give one with --roster, or print papers with --paper.",
    "成绩册里还没有学生名单。请用 --roster 给出名单，或者用 --paper 生成纸质试卷。",
)
_TAKEN = Text(
    "The book has an assignment {name} already, with other questions or of the other kind (test or homework). Students may have it, so it cannot change: choose another name.",
    "成绩册里已经有“{name}”了，题目或类型（测验、作业）与这次不同。学生可能已经拿到，所以不能更改，请换一个名字。",
)


@dataclass(frozen=True)
class Issued:
    copies: list[Copy]
    """Of every student in a class and of every paper, the earlier ones too."""
    written: list[Path]
    notes: list[Text]


def assign(
    folder: Path,
    what: Sequence[str | Path],
    name: str,
    *,
    class_list: Path | None = None,
    language: str | None = None,
    is_test: bool = False,
    papers: int = 0,
    on_progress: book.Progress = lambda *_: None,
    seed: int | None = None,
) -> Issued:
    """Give a copy to whoever has none, and write the files that are not there.

    `language` is by default the assignment's, and for a new one the language in use.
    """
    if not 0 <= papers <= len(ascii_uppercase):
        raise Refusal(Text("--paper takes 1 to 26 versions.", "--paper 可以是 1 到 26。"))
    chosen = choosing.choose(what, name, is_test, language or str(Text("en", "zh")))
    if not (class_list or papers or (folder / layout.RECORD).is_file()):
        raise Refusal(_NO_ROSTER)
    copies: list[Copy] = []
    files: dict[Path, bytes] = {}

    def prepare(term: Term) -> list[Copy]:
        """All is made before the book stores any of it, so that a fault leaves no trace."""
        known = (
            each for key, each in term.assignments.items() if key.casefold() == name.casefold()
        )
        if (assignment := next(known, chosen)) != chosen:
            raise Refusal(_TAKEN, name=assignment.sheet.name)
        students = [each for each in term.students if term.roster.get(each)]
        if not (students or papers):
            raise Refusal(_NO_ROSTER)
        wanted = [*ascii_uppercase[:papers], *students]
        for copy in _copies(term, assignment, wanted, np.random.default_rng(seed)):
            copies.append(copy)
            files.update(_missing_files(folder, copy, language or assignment.language))
            on_progress(len(copies), len(wanted))
        return copies

    def write() -> None:
        for path, content in files.items():
            workspace.write(path, content)

    with choosing.refusing_faults():
        change = book.assign(folder, class_list, prepare, write)
    return Issued(copies, list(files), [*change.notes, *(_copyable(copies[0]) if is_test else ())])


def _copyable(copy: Copy) -> list[Text]:
    same = Text(
        "This draws no numbers, so a classmate's answer to it is right too: {title}",
        "这道题没有随机数据，照抄同学的答案也能得分：{title}",
    )
    fixed = (each for each in copy.variants.values() if "draw" not in each.names)
    return [
        same.format(title=each.question.title) for each in fixed if each.question.level != "quiz"
    ]


def _copies(
    term: Term, assignment: Assignment, wanted: list[str | Student], rng: np.random.Generator
) -> Iterator[Copy]:
    """For each paper's letter and each student: the copy that the book has, or a new one."""
    earlier = [each for each in term.copies.values() if each.assignment is assignment]
    had = {term.who.named(each.student) if each.student else each.file: each for each in earlier}
    taken, values = {each.file.casefold() for each in earlier}, dealing.deal(assignment, rng)
    for who in wanted:
        code = secrets.token_hex(8)
        if who in had:
            yield had[who]
        elif isinstance(who, str):
            yield Copy(assignment, code, next(values), file=who)
        else:
            # Two classes may each have a student of this name and seat number.
            stems = (_stem(who, more, assignment.sheet.name) for more in ("", who.group, code))
            stem = next(each for each in stems if each.casefold() not in taken)
            taken.add(stem.casefold())
            signature = f"{who.id} {who.name}".strip()
            yield Copy(assignment, code, next(values), who.label, signature, stem)


def _stem(student: Student, more: str, name: str) -> str:
    """Short enough for any disk, which counts in bytes."""
    cuts = ((student.id, 24), (student.name, 60), (more, 18), (name, 90))
    parts = (text.encode()[:most].decode(errors="ignore") for text, most in cuts if text)
    return re.sub(r'[\\/:*?"<>|]|^\.', "_", "_".join(parts))


def _missing_files(folder: Path, copy: Copy, language: str) -> Iterator[tuple[Path, bytes]]:
    name, key = copy.assignment.sheet.name, notebook.KEY.to(language)
    if copy.student:
        make, place, stem, ending = notebook.made, layout.TO_SEND, copy.file, "ipynb"
    else:
        make, place, stem, ending = paper.made, layout.TO_PRINT, f"{name}_{copy.file}", "html"
    blank = folder / place / name / f"{stem}.{ending}"
    for path in (blank, folder / layout.KEYS / name / f"{stem}_{key}.{ending}"):
        if not path.exists():
            yield path, make(copy, language, path != blank)
