"""A copy as an exam to print, or as its key."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from scalelab.assigning.copies import Copy
from scalelab.assigning.notebook import shown
from scalelab.handouts.notebook import markdown
from scalelab.questions.variant import Variant
from scalelab.sources import Prose
from scalelab.text import Text

_ROOM = {"quiz": 0, "by hand": 35, "fill in": 12, "write": 45, "find the bug": 22}
"""Millimetres to work in."""


def made(copy: Copy, language: str, is_key: bool) -> bytes:
    sheet = copy.assignment.sheet
    questions = [
        {
            "title": variant.question.title.to(language),
            "is_extension": key in sheet.extension,
            "html": "".join(_html(variant, language, is_key)),
            "room": 0 if is_key else _ROOM[variant.question.level],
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
            yield f"<pre>{escape(re.sub(r'(?m)\.\.\.(?=$|  #)', '_' * 40, code))}</pre>"


@cache
def _template() -> Template:
    loader = PackageLoader("scalelab.assigning")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return pages.get_template("paper.html")
