"""A lesson's cells as the pieces that a slide holds, each with the height that it needs.

Heights are in pixels on a slide of 1024 × 768 and follow deck.css. They are estimates, since
fonts differ: the browser then fits the type and the pictures to the slide.
"""

import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import zip_longest
from math import ceil
from unicodedata import east_asian_width

from bs4 import Tag
from PIL import Image

from scalelab import catalogue
from scalelab.cards import to_html
from scalelab.checking import Quiz
from scalelab.handouts.notebook import Cell, elements, markdown

ROOM = 650
_GAP, _LINE, _CODE_LINE = 16, 42, 32
_COLUMNS, _CODE_COLUMNS = 62, 72
_SMALLEST_PICTURE = 0.85


@dataclass(frozen=True)
class Block:
    kind: str
    """heading, text, code, output, picture, explorer or quiz"""
    html: str
    height: float = 0
    step: bool = False
    """It waits for a click."""
    answers: bool = False
    """It is part of an answer, which must not be seen with its question at first."""


def of_cell(cell: Cell, language: str) -> Iterator[Block]:
    if not cell.is_code:
        for index, element in enumerate(elements(cell.html)):
            yield of_element(element, step=not index)
    elif cell.explorer:
        yield Block("explorer", explorer(cell), 490)
    elif asked := re.fullmatch(r"""quiz\(["'](.+)["']\)""", cell.source.strip()):
        yield from quiz(asked[1], language)
    elif not re.search(r"^setup\(", cell.source, re.M):  # A slide needs no setting up.
        yield of_element(elements(cell.html)[0], "code")
        for index, output in enumerate(cell.outputs):
            yield of_element(elements(output)[0], "output", step=not index)


def explorer(cell: Cell) -> str:
    """The picture stands in until the player has started."""
    return f'<div class="explorer" data-explorer="{cell.explorer}">{cell.outputs[0]}</div>'


def quiz(exercise_id: str, language: str) -> Iterator[Block]:
    """The right option's feedback is the first step, and each other option's is one more."""
    asked = catalogue.exercise(exercise_id)
    if not isinstance(asked, Quiz):
        return
    order = sorted(asked.lettered, key=lambda letter: letter != asked.right_letter)
    options = replies = ""
    for letter, option in asked.lettered.items():
        step = f'data-fragment-index="{order.index(letter)}"'
        verdict, mark = ("wrong", "✗") if option.mistake else ("right", "✓")
        options += (
            f'<li class="fragment custom {verdict}" {step}><strong>{letter}.</strong> '
            f"{to_html(option.text.to(language))}</li>"
        )
        replies += (
            f'<p class="fragment current-visible {verdict}" {step}><strong>{mark} {letter}</strong> '
            f"{to_html(option.feedback.to(language))}</p>"
        )
    question = markdown(asked.question.to(language))
    html = (
        f'<div class="quiz">{question}<ul>{options}</ul><div class="replies">{replies}</div></div>'
    )
    yield Block("quiz", html, ROOM)


def of_element(element: Tag, kind: str = "text", step: bool = False) -> Block:
    if element.name in ("h1", "h2", "h3"):
        return Block("heading", str(element))
    if image := element if element.name == "img" else element.img:
        height = _picture_height(str(image["src"])) * _SMALLEST_PICTURE
        return Block("picture", f"<figure>{image}</figure>", height + _GAP, step)
    items = [item.get_text() for item in element.select("li")]
    if items and all(re.match(r"[A-F]\. ", each) and _columns(each) < 28 for each in items):
        element["class"] = "short"  # Options for a vote, side by side.
    html = str(element)
    if kind == "text":  # A sum stays on one line.
        html = re.sub(" ([=≈+−×÷]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", html)
    return Block(kind, html, _height(element) + _GAP, step)


def _picture_height(address: str) -> float:
    if not address.startswith("data:image/png"):
        return 440
    width, height = Image.open(BytesIO(b64decode(address.partition(",")[2]))).size
    return height * min(1.1, 960 / width)


def _height(element: Tag) -> float:
    if code := element if element.name == "pre" else element.pre:
        lines = code.get_text().rstrip().split("\n")
        return 20 + _CODE_LINE * sum(_lines(line, _CODE_COLUMNS) for line in lines)
    if rows := [[cell.get_text() for cell in row.select("th, td")] for row in element.select("tr")]:
        wanted = [max(map(_columns, column)) for column in zip_longest(*rows, fillvalue="")]
        share = min(1, (70 - 3 * len(wanted)) / sum(wanted))
        widths = [ceil(columns * share) or 1 for columns in wanted]
        return sum(14 + 36 * max(map(_lines, row, widths, strict=False)) for row in rows)
    if "short" in element.get_attribute_list("class"):
        return (34 + _LINE) * _lines(element.get_text(), _COLUMNS - 6)
    if items := element.select("li"):
        return sum(34 + _LINE * _lines(item.get_text(), _COLUMNS - 4) for item in items)
    if formula := element if element.name == "math" else element.select_one("math[display=block]"):
        return 120 if formula.mfrac else 70
    return _LINE * _lines(element.get_text(), _COLUMNS)


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def _lines(text: str, columns: int) -> int:
    return ceil(_columns(text) / columns) or 1
