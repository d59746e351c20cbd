"""Reading a source file: prose in both languages side by side, and code written once."""

import re
from dataclasses import dataclass
from pathlib import Path

from scalelab.text import Text

_MARKER = re.compile(r"^(?:```python(.*)\n((?s:.*?))^```|<!-- (.+) -->)[ ]*$", re.MULTILINE)
_WORDING = re.compile(r"«([^|«»]+)\|([^|«»]+)»")
_CHINESE = re.compile(r"[\u4e00-\u9fff]")


class SourceError(Exception):
    """A fault in a source file, worded for its author."""


@dataclass(frozen=True)
class Prose:
    text: Text
    solution_only: bool = False
    collapsed: bool = False


@dataclass(frozen=True)
class Code:
    text: Text
    tags: tuple[str, ...] = ()
    solution_only: bool = False


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str = ""


Block = Prose | Code
_REVEAL = Prose(Text("### Made your guess? Open to see", "### 猜好了吗？展开揭晓"), collapsed=True)


def read(path: Path) -> list[Block | Directive]:
    text = path.read_text(encoding="utf-8")
    markers = list(_MARKER.finditer(text))
    if not markers or text[: markers[0].start()].strip():
        raise SourceError(f"{path}:1: start with <!-- en -->")
    blocks: list[Block | Directive] = []
    english: tuple[str, str] | None = None
    for marker, following in zip(markers, [*markers[1:], None], strict=True):
        options, code, comment = marker.groups()
        prose = text[marker.end() : following.start() if following else None].strip()
        *kind, language = (comment or "code").split()
        try:
            if bool(english) != (language == "zh") or (english and english[0] != " ".join(kind)):
                raise SourceError("each English block needs its Chinese block right after it")
            if (language in ("en", "zh")) != bool(prose):
                raise SourceError("prose goes under <!-- en --> and <!-- zh -->, and nowhere else")
            if language == "en":
                english = (" ".join(kind), prose)
            elif english:
                if kind not in ([], ["solution"]):
                    raise SourceError(f"unknown marker <!-- {comment} -->")
                blocks.append(Prose(Text(english[1], prose), solution_only=bool(kind)))
                english = None
            elif code is not None:
                blocks.append(_code(code.rstrip(), options.split()))
            else:
                blocks.append(
                    _REVEAL if comment == "reveal" else Directive(*comment.split(None, 1))
                )
        except SourceError as error:
            line = text.count("\n", 0, marker.start()) + 1
            raise SourceError(f"{path}:{line}: {error}") from None
    if english:
        raise SourceError(f"{path}: the last English block has no Chinese block")
    return blocks


def _code(code: str, options: list[str]) -> Code:
    if unknown := set(options) - {"claim", "raises-exception", "solution"}:
        raise SourceError(f"unknown cell option {unknown.pop()}")
    shared = _WORDING.sub("", code)
    if "«" in shared or "»" in shared or _CHINESE.search(shared):
        raise SourceError("write words in code as «English|中文»")
    tags = tuple(option for option in options if option != "solution")
    text = Text(_WORDING.sub(r"\1", code), _WORDING.sub(r"\2", code))
    return Code(text, tags, solution_only="solution" in options)
