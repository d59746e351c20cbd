"""What a 45-minute period and a projector can hold. The build refuses anything more."""

import ast
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nbformat import NotebookNode

from scalelab import catalogue
from scalelab.authoring import route
from scalelab.authoring.jobs import Job
from scalelab.sources import CHINESE, SourceError

WORDS = {"en": 500, "zh": 850}
CODE_LINES = 30
COLUMNS = 72
MINUTES, OWN_WORK = 45, 18
CORE_EXERCISES, CORE_QUIZZES = 4, 2
TEACHES_FUNCTIONS = "07"
"""The cores before this lesson, and one that stands alone, keep to plain Python."""

_NOT_PLAIN = (ast.FunctionDef, ast.Lambda, ast.comprehension, ast.JoinedStr)
_OWN_WORK = re.compile(r"Own work|自主练习")

Cells = Sequence[NotebookNode]


def enforce(job: Job, notebooks: list[NotebookNode]) -> None:
    first, *others = (notebook.cells for notebook in notebooks)
    if job.sources[0].name == "teaching.md":
        return
    faults = [*_too_wide(first)]
    if job.sources[0].name == "lesson.md":
        core = _tagged(first, "core")
        faults += [*_core_faults(core, job.language), *_not_plain(core, job.topic)]
        faults += [fault for plan in others for fault in _plan_faults(plan)]
    else:
        faults += _too_wide(others[0])
        if route.has_lesson(job.topic):
            faults += _worksheet_faults(others[0], job.topic)
    if faults:
        raise SourceError("over its budget:" + "".join(f"\n- {it}" for it in dict.fromkeys(faults)))


def _tagged(cells: Cells, tag: str) -> Cells:
    return [cell for cell in cells if tag in cell.metadata.get("tags", ())]


def _sources(cells: Cells, kind: str) -> list[str]:
    return [cell.source for cell in cells if cell.cell_type == kind]


def length(cells: Cells, language: str) -> int:
    """English words or Chinese characters, headings and pictures' descriptions included."""
    prose = "\n".join(_sources(cells, "markdown"))
    if language == "zh":
        return len(CHINESE.findall(prose))
    return sum(bool(re.search(r"\w", word)) for word in prose.split())


def code_lines(cells: Cells) -> int:
    lines = "\n".join(_sources(cells, "code")).splitlines()
    return sum(bool(line.strip()) and not re.match(r"(from \S+ )?import ", line) for line in lines)


def _too_wide(cells: Cells) -> Iterator[str]:
    for line in "\n".join(_sources(cells, "code")).splitlines():
        width = sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line)
        if width > COLUMNS:
            yield f"{width} columns, and {COLUMNS} fit a projector: {line.strip()}"


def _is_explorer(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(re.search(r"^explore\.\w+\(", cell.source, re.M))


def _is_picture(cell: NotebookNode) -> bool:
    drawn = any("image/png" in output.get("data", {}) for output in cell.get("outputs", ()))
    return bool(cell.get("attachments")) or (drawn and not _is_explorer(cell))


def _core_faults(core: Cells, language: str) -> Iterator[str]:
    if not core:
        yield "end the core with <!-- further -->"
        return
    if (count := length(core, language)) > WORDS[language]:
        yield f"the core's length is {count}, and {WORDS[language]} fit"
    if (count := code_lines(core)) > CODE_LINES:
        yield f"the core has {count} lines of code, and {CODE_LINES} fit"
    pictures = [number for number, cell in enumerate(core) if _is_picture(cell)]
    if len(pictures) < 3:
        yield "the core needs three pictures beside its explorer"
    elif any("$" in text for text in _sources(core[: pictures[0]], "markdown")):
        yield "the first picture must come before any formula"
    for what, found, wanted in (
        ("### Predict", len(_tagged(core, "predict")), 2),
        ("explorer", sum(map(_is_explorer, core)), 1),
        ("type-along", len(_tagged(core, "type-along")), 1),
        ("line to remember in its last cell", len(re.findall(r"(?m)^- ", core[-1].source)), 3),
    ):
        if found != wanted:
            yield f"the core needs {wanted} × {what}, and has {found}"


def _not_plain(cells: Cells, topic: str) -> Iterator[str]:
    if topic[0].isdigit() and topic >= TEACHES_FUNCTIONS:
        return
    for code in _sources(cells, "code"):
        nodes = list(ast.walk(ast.parse(code)))
        if any(isinstance(n, _NOT_PLAIN) or getattr(n, "id", "") == "zip" for n in nodes):
            yield f"def, lambda, zip, comprehensions and f-strings come later: {code[:50]!r}"


def _worksheet_faults(solved: Cells, topic: str) -> Iterator[str]:
    core = catalogue.worksheet(topic).core
    quizzes = sum(catalogue.question(key).level == "quiz" for key in core)
    if len(core) - quizzes > CORE_EXERCISES or quizzes > CORE_QUIZZES:
        yield f"at most {CORE_EXERCISES} code exercises and {CORE_QUIZZES} quizzes are core"
    for key in core:
        yield from _not_plain(_tagged(solved, f"exercise:{key}"), topic)


def _plan_faults(plan: Cells) -> Iterator[str]:
    rows = re.findall(r"(?m)^\| (\d+)–(\d+) \| ([^|]*)", "\n".join(_sources(plan, "markdown")))
    spans = [(int(start), int(end)) for start, end, _ in rows]
    edges = [(0, 0), *spans, (MINUTES, MINUTES)]
    if any(before[1] != after[0] for before, after in pairwise(edges)):
        yield f"the plan's rows must run from minute 0 to {MINUTES} with no gap"
    own = sum(int(end) - int(start) for start, end, part in rows if _OWN_WORK.match(part))
    if own < OWN_WORK:
        yield f"the plan gives {own} minutes to rows of 'Own work' (自主练习), and {OWN_WORK} are due"
