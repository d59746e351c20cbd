"""The report for the projector, each student's feedback, and the written answers to mark."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scalelab import cards
from scalelab.grading import gradebook, layout
from scalelab.grading.records import STATUS_NAMES, out_of
from scalelab.grading.summary import summarise
from scalelab.grading.term import Line, Term
from scalelab.text import Text


class View(NamedTuple):
    name: str
    make: Callable[[], bytes]
    inputs: str = ""
    """If given, the file is made again only when this changes."""


def report(term: Term) -> bytes:
    ungraded = sum(
        not (line.points or line.is_withdrawn or line.hand_in.is_attachment) for line in term.lines
    )
    unsettled = sum(bool(line.points) for line in term.unsettled) if term.roster else 0
    return _render("report.html", summaries=summarise(term), ungraded=ungraded, unsettled=unsettled)


def written(term: Term) -> Iterator[View]:
    for (sheet, key), answers in term.written.items():
        ((question, _),) = Counter(answer.question for _, answer in answers).most_common(1)
        fields = {"term": term, "sheet": sheet, "key": key, "question": question}
        page = partial(_render, "written.html", answers=answers, **fields)
        yield View(f"{layout.WRITTEN}/{_safe(f'{sheet.name}_{key}')}.html", page)


def feedback(term: Term, others: set[str]) -> Iterator[View]:
    """`others` are the names of the files there that are not the book's to replace."""
    taken = {name.casefold() for name in others}  # Windows does not tell capitals apart.
    for line in term.lines:
        fields = _teachers_part(term, line)
        is_as_it_was = line.hand_in.has_old_page and not (
            fields["comment"] or fields["written"] or fields["points"] != line.points
        )
        if line.is_withdrawn or line.hand_in.is_attachment or is_as_it_was:
            continue
        stem = f"{layout.FEEDBACK}/{_stem(line)}"
        names = (f"{stem}.html" if number == 1 else f"{stem}_{number}.html" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        each = line.hand_in
        inputs = (each.number, each.file, line.outcome.graded, line.student, fields, _edition())
        page = partial(_render, "feedback.html", line=line, **fields)
        yield View(name, page, f"{inputs}{Text('en', 'zh')}")


def _teachers_part(term: Term, line: Line) -> dict[str, object]:
    """What a page says besides its own grading."""
    each = line.hand_in
    marked = [
        (key, term.typed("written mark", each, key), term.typed("written comment", each, key))
        for key, *_ in each.work.written
    ]
    return {
        "points": term.points_of(line),
        "is_outdone": bool(line.student and line.points and not term.mark_of(line)),
        "comment": term.typed("comment", each),
        "written": [entry for entry in marked if any(entry[1:])],
    }


def _stem(line: Line) -> str:
    """It ends in a worksheet's name, so it is never one that Windows reserves, such as CON."""
    sheet = line.sheet.name if line.sheet else Text("not-graded", "未评分")
    who = line.student or (str(Text("unsettled", "待确认")), str(line.hand_in.number))
    return _safe(f"{who[0][:20]}_{who[1][:40]}_{str(sheet)[:40]}")


def _safe(stem: str) -> str:
    return re.sub(r"[^\w-]+", "_", stem).lstrip("_-")


@cache
def _edition() -> int:
    """Changes with the templates, so that a new release writes its pages anew."""
    loader = PackageLoader("scalelab.grading")
    sources = (loader.get_source(_environment(), name)[0] for name in loader.list_templates())
    return zlib.crc32("".join(sources).encode())


def _render(template: str, **fields: object) -> bytes:
    return _environment().get_template(template).render(fields).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("scalelab.grading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        Text=Text,
        status_names=STATUS_NAMES,
        out_of=out_of,
        question_name=gradebook.question_name,
    )
    environment.filters["message"] = lambda text: Markup(cards.to_html(str(text)))
    return environment
