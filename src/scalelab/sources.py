"""The format of the course's files: prose in one language or both, and code written once."""

import ast
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from scalelab.text import LANGUAGES, Text

_MARKER = re.compile(
    r"^(?:```python(?P<options>.*)\n(?P<code>(?s:.*?))^``` *$"
    r"|<!-- (?P<directive>.+) --> *$|(?P<language>en|zh)[:：])",
    re.MULTILINE,
)
_WORDING = re.compile(r"«([^|«»]*)\|([^|«»]*)»")
_BLANK = re.compile(r"⟦(?:([^⟦⟧]*?)⇒)?([^⟦⟧]*)⟧")
_FIELD = re.compile(r"\{\{ (.+?) \}\}")
CHINESE = re.compile(r"[\u4e00-\u9fff]")


class SourceError(Exception):
    """A fault in a source file, worded for its author."""

    def __init__(self, cause: Text | str) -> None:
        self.text = cause if isinstance(cause, Text) else Text(cause, cause)
        super().__init__(self.text.en)


def fault(path: Path, line: int, en: str, zh: str = "") -> SourceError:
    """Teachers write questions too, so what they can run into has its Chinese."""
    return SourceError(Text(en, zh or en).map(lambda cause: f"{path}:{line}: {cause}"))


@dataclass(frozen=True)
class Block:
    text: Text
    tags: tuple[str, ...] = ()
    line: int = 0

    @property
    def checksum(self) -> str:
        """From the English text: the same in both languages, and unchanged by edits elsewhere."""
        return f"{zlib.crc32(self.text.en.encode()):08x}"

    def tagged[B: Block](self: B, *tags: str) -> B:
        return replace(self, tags=(*self.tags, *tags))


class Prose(Block):
    """A Markdown cell."""


class Code(Block):
    """A code cell. The words after its fence are its first tags."""


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str = ""
    line: int = 0


def read(path: Path, text: str, first_line: int = 1, both: bool = True) -> list[Block | Directive]:
    """The blocks of `text`, a part of the file at `path`. `both` demands both languages."""
    blocks: list[Block | Directive] = []
    lacking: Prose | None = None
    for marker, after, line in _pieces(text, first_line):
        prose = after.strip()
        try:
            if marker.get("language") == "zh" and lacking:
                blocks[-1], lacking = replace(lacking, text=Text(lacking.text.en, prose)), None
                continue
            if both and lacking:
                break
            lacking = None
            if marker.get("code") is not None:
                words = _code(marker["code"].rstrip(), both)
                blocks.append(Code(words, tuple(marker["options"].split()), line + 1))
                line += marker["code"].count("\n") + 1
            elif marker.get("directive"):
                name, _, argument = marker["directive"].partition(" ")
                blocks.append(Directive(name, argument, line))
            if prose:
                gap = after.count("\n", 0, after.index(prose))
                blocks.append(lacking := Prose(Text(prose, prose), line=line + gap))
        except SourceError as error:
            raise fault(path, line, error.text.en, error.text.zh) from None
    if both and lacking:
        raise SourceError(f"{path}:{lacking.line}: this text needs its Chinese after it, as zh:")
    return blocks


def _pieces(text: str, line: int) -> Iterator[tuple[dict[str, Any], str, int]]:
    """Each marker, with the prose after it and its line."""
    markers = list(_MARKER.finditer(text))
    ends = [*(each.start() for each in markers), len(text)]
    yield {}, text[: ends[0]], line
    for marker, end in zip(markers, ends[1:], strict=True):
        at = line + text.count("\n", 0, marker.start())
        yield marker.groupdict(), text[marker.end() : end], at


def _code(code: str, both: bool) -> Text:
    shared = _WORDING.sub("", code)
    if "«" in shared or "»" in shared or (both and CHINESE.search(shared)):
        raise SourceError("write words in code as «English|中文»")
    return wording(code)


def wording(text: str) -> Text:
    """Text in which `«English|中文»` gives each language its own words."""
    return Text(_WORDING.sub(r"\1", text), _WORDING.sub(r"\2", text))


def has_blank(block: Block | Directive) -> bool:
    return isinstance(block, Code) and "⟦" in block.text.en


def unsolved(code: Text) -> Text:
    """With `...` for each ⟦answer⟧, and the faulty part of each ⟦faulty ⇒ mended⟧."""
    return code.map(lambda text: _BLANK.sub(lambda blank: (blank[1] or "...").strip(), text))


def solved(code: Text) -> Text:
    return code.map(lambda text: _BLANK.sub(lambda blank: blank[2].strip(), text))


def has_fields(text: str) -> bool:
    return bool(_FIELD.search(text))


def fill(text: str, names: dict[str, Any], language: str | None) -> str:
    """Work out each `{{ expression:format }}`: as words of `language`, or with None as code."""

    def filled(field: re.Match[str]) -> str:
        value, form = eval(_compiled(field[1]), names)
        value = value.tolist() if hasattr(value, "tolist") else value
        if language is None:
            return format(value, form) if form else _as_code(value)
        words = _as_words(value, form, language)
        is_code = text.count("`", 0, field.start()) % 2
        return words if is_code or isinstance(value, str) else re.sub(r"(?<!e)-(?=\d)", "−", words)

    return _FIELD.sub(filled, text)


@cache
def _compiled(field: str) -> CodeType:
    """Code that gives a field's value and its format."""
    match ast.parse(f"f'''{{ {field}}}'''", mode="eval").body:
        case ast.JoinedStr([ast.FormattedValue(expression, _, given)]):
            both = ast.Tuple([expression, given or ast.Constant("")])
            return compile(ast.unparse(both), "<field>", "eval")
    raise ValueError(f"not an expression: {{{{ {field} }}}}")


def fill_both(text: Text, names: dict[str, Any], as_code: bool = False) -> Text:
    return Text(*(fill(text.to(each), names, None if as_code else each) for each in LANGUAGES))


def _as_code(value: object) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    if not isinstance(value, list | tuple):
        return _as_words(value, "", "en")
    items = [_as_code(item) for item in value]
    if len(value) > 2 and isinstance(value[0], list):  # A table reads best with a line to a row.
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    return f"[{', '.join(items)}]"


def _as_words(value: object, form: str, language: str) -> str:
    if isinstance(value, Text):
        return value.to(language)
    if isinstance(value, list | tuple):
        *first, last = (_as_words(item, form, language) for item in value)
        if language == "zh" or not first:
            return "、".join([*first, last])
        return f"{', '.join(first)} and {last}"
    return format(value, form or (".10g" if isinstance(value, float) else ""))
