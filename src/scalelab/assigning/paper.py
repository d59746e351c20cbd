"""A copy as an exam to print, or as its key."""

__lazy_modules__ = ["scalelab.handouts.notebook"]

import re
from collections.abc import Iterator
from functools import cache
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from scalelab import sources
from scalelab.assigning.copies import Copy
from scalelab.assigning.notebook import shown
from scalelab.handouts.notebook import markdown
from scalelab.questions import wording
from scalelab.questions.variant import Variant
from scalelab.sources import Prose
from scalelab.text import Text

_ROOM = {"quiz": 0, "by hand": 20, "fill in": 8, "write": 45, "find the bug": 20}
"""Millimetres to work in."""


def made(copy: Copy, language: str, is_key: bool) -> bytes:
    sheet = copy.assignment.sheet
    questions = [
        {
            "title": variant.question.title.to(language),
            "is_extension": key in sheet.extension,
            "html": "".join(_html(variant, language, is_key)),
            "room": 0 if is_key else _ROOM[variant.question.level],
            "short": _short_answer(variant) if is_key else "",
            "has_line": not (is_key or _shows_its_cell(variant)),
        }
        for key, variant in copy.variants.items()
    ]
    return (
        _template()
        .render(
            t=lambda en, zh: Text(en, zh).to(language),
            sheet=sheet,
            letter=copy.file,
            is_key=is_key,
            questions=questions,
        )
        .encode()
    )


def _shows_its_cell(variant: Variant) -> bool:
    """A line for the answer does instead of a cell that only holds it."""
    level = variant.question.level
    return level != "quiz" and (level != "by hand" or "\n" in variant.cell.en)


def _short_answer(variant: Variant) -> str:
    """For the row at the top of a key, which is all that marking needs. Code has none."""
    if _shows_its_cell(variant):
        return ""
    (cell,) = (each for each in wording.prompt(variant) if sources.has_blank(each))
    return wording.solution(variant, cell.text).en.partition("=")[2].partition("#")[0].strip(' "')


def _html(variant: Variant, language: str, is_key: bool) -> Iterator[str]:
    _heading, *blocks = shown(variant, 0, True, is_key, checks=False)
    for block in blocks:
        text = block.text.to(language)
        if isinstance(block, Prose):
            yield markdown(text)
        elif f"answer:{variant.question.id}" not in block.tags:
            yield f"<pre>{escape(text)}</pre>"
        elif _shows_its_cell(variant) or (is_key and variant.question.level != "quiz"):
            code = text.rpartition("\n\ncheck(")[0]
            # A function's body is written in the room below.
            code = re.sub(r"\n +\.\.\.\Z", "", code)
            yield f"<pre>{escape(re.sub(r'(?m)\.\.\.(?=$|  #)', '_' * 32, code))}</pre>"


@cache
def _template() -> Template:
    loader = PackageLoader("scalelab.assigning")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return pages.get_template("paper.html")
