"""From an exercise's file to its parts. Nothing is run. docs/authoring.md has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scalelab import course, sources
from scalelab.sources import Block, Code, Directive, Prose, SourceError, fault
from scalelab.text import Text

LEVELS = ("by hand", "fill in", "write", "find the bug", "quiz")
_SETTINGS = {
    "level": "|".join(LEVELS[:-1]),
    "use": "core|extension|lesson",
    "section": r"\d+\.\d+",
    "answer": r"[^\W\d]\w*",
    "tolerance": r"\d*\.?\d+(e-\d+)?",
    "shape": "exact",
}
_HEADING = re.compile(
    r"(?P<kind>mistake|option|message|equivalent|hint|right|why)(?: +(?P<key>\w[\w/-]*))?"
    r"(?P<code>(?: +`[^`]+`)*)(?: +section (?P<section>\d+\.\d+))?(?: *[:：] *(?P<words>.+))?"
)


@dataclass(frozen=True)
class Part:
    """A `##` heading, and what stands under it."""

    kind: str
    key: str
    code: tuple[str, ...]
    section: str | None
    words: Text | None
    body: tuple[Block, ...]
    line: int

    @property
    def text(self) -> Text | None:
        return self.body[0].text if self.body else None


@dataclass(frozen=True, eq=False)
class Question:
    path: Path
    title: Text
    settings: dict[str, str]
    private: Code | None
    """Its numbers, and whatever else only the checker sees."""
    prompt: tuple[Block, ...]
    parts: tuple[Part, ...]

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def level(self) -> str:
        return "quiz" if self.all("option") else self.settings.get("level", "write")

    @property
    def use(self) -> str:
        return self.settings.get("use", "core")

    @property
    def section(self) -> str:
        return self.settings.get("section", "")

    @property
    def cell(self) -> Block:
        """The answer cell."""
        return next(filter(sources.has_blank, self.prompt))

    @property
    def variable(self) -> str:
        """Unless it is set: a quiz's id, or the last name defined before the last blank."""
        if "answer" in self.settings or self.level == "quiz":
            return self.settings.get("answer") or re.sub(r"\W|^(?=\d)", "_", self.id)
        before = self.cell.text.en.rpartition("⟦")[0]
        names = re.findall(r"^(?:def +(\w+)|(\w+) *=)", before, re.MULTILINE)
        if not names:
            raise self.fault(
                self.cell.line,
                "write the blank as name = ⟦answer⟧, or set answer:",
                "空要写成 变量名 = ⟦答案⟧，或者用 answer: 指明变量",
            )
        return "".join(names[-1])

    def all(self, kind: str) -> list[Part]:
        return [part for part in self.parts if part.kind == kind]

    def shared(self, key: str) -> Part | None:
        """The message of this name: in this file, else beside its folder, else the course's."""
        own = (
            p for p in self.parts if p.kind in ("mistake", "message") and p.key == key and p.text
        )
        files = (self.path.parent.parent / "messages.md", course.SOURCE / "messages.md")
        found = (_messages(path).get(key) for path in files if path.is_file())
        return next(own, None) or next(filter(None, found), None)

    def fault(self, line: int, en: str, zh: str = "") -> SourceError:
        return fault(self.path, line, en, zh)


def read(path: Path, both: bool = False) -> Question:
    """`both` demands both languages, as the course's own build does."""
    return parse(path, path.read_text(encoding="utf-8-sig"), both)


def parse(path: Path, text: str, both: bool = False) -> Question:
    head = re.match(r"\s*# +(.+)\n+(?:((?:%s) *[:：].*)\n)?" % "|".join(_SETTINGS), text)  # noqa: UP031
    if head is None or (both and "«" not in head[1]):
        title_form = "«Title|标题»" if both else "Title"
        raise fault(path, 1, f"start with a title, as # {title_form}", "第一行要写标题：# 标题")
    line = head[0].count("\n")
    settings = dict(
        _setting(path, line, each) for each in re.findall("[^;；]*[^;；\\s]", head[2] or "")
    )
    first, *parts = _parts(path, text[head.end() :], line + 1, both)
    private = [block for block in first.body if isinstance(block, Code) and "private" in block.tags]
    prompt = tuple(block for block in first.body if block not in private[:1])
    title = sources.wording(head[1].strip())
    question = Question(path, title, settings, next(iter(private), None), prompt, tuple(parts))
    _require_its_parts(question, line)
    return question


@cache
def _messages(path: Path) -> dict[str, Part]:
    _, *parts = _parts(path, path.read_text(encoding="utf-8"), 1, both=False)
    return {part.key: part for part in parts}


def _setting(path: Path, line: int, words: str) -> tuple[str, str]:
    name, _, value = (each.strip() for each in words.replace("：", ":").partition(":"))
    if name not in _SETTINGS:
        known = ", ".join(_SETTINGS)
        raise fault(
            path,
            line,
            f"the settings are {known}, not {name}",
            f"没有 {name} 这项设置，只有 {known}",
        )
    if not re.fullmatch(_SETTINGS[name], value):
        raise fault(
            path,
            line,
            f"{name} cannot be {value!r}; it takes {_SETTINGS[name]}",
            f"{name} 不能是 {value!r}，可以写 {_SETTINGS[name]}",
        )
    return name, value


def _parts(path: Path, text: str, line: int, both: bool) -> Iterator[Part]:
    """The first is what stands above any heading."""
    for number, piece in enumerate(re.split(r"(?m)^## ", text)):
        heading, _, rest = piece.partition("\n") if number else ("why", "", piece)
        found = _HEADING.fullmatch(heading.strip())
        if found is None:
            raise fault(
                path,
                line,
                f"this heading is not understood: {heading}",
                f"看不懂这个标题：{heading}",
            )
        blocks = sources.read(
            path, rest, line + bool(number), both and found["kind"] != "equivalent"
        )
        if stray := next((each for each in blocks if isinstance(each, Directive)), None):
            mark = f"<!-- {stray.name} -->"
            raise fault(path, stray.line, f"an exercise has no {mark}", f"题目里不能有 {mark}")
        yield Part(
            kind=found["kind"],
            key=found["key"] or "",
            code=tuple(re.findall(r"`([^`]+)`", found["code"])),
            section=found["section"],
            words=sources.wording(found["words"]) if found["words"] else None,
            body=tuple(each for each in blocks if isinstance(each, Block)),
            line=line,
        )
        line += piece.count("\n")


def _require_its_parts(question: Question, line: int) -> None:
    if not any(isinstance(block, Prose) for block in question.prompt):
        raise question.fault(line, "the question itself is missing", "缺少题干")
    blanks = sum(map(sources.has_blank, question.prompt))
    if blanks != (question.level != "quiz"):
        raise question.fault(
            line,
            "it needs either one code cell with a ⟦blank⟧, or options",
            "要么有一段带 ⟦空⟧ 的代码，要么有选项",
        )
    for part in question.parts:
        if part.kind == "option" and not (part.key and part.words and part.text):
            cause = "write ## option right: its words (or a mistake's name), and feedback under it"
            raise question.fault(
                part.line,
                cause,
                "选项要写成 ## option right: 选项内容（错误选项用错误名代替 right），下面写反馈",
            )
        if part.kind == "mistake" and not (part.key and part.code):
            raise question.fault(
                part.line,
                "write ## mistake its-name `the wrong expression`",
                "要写成 ## mistake 错误名 `错误的算式`",
            )
        if part.kind in ("mistake", "hint", "right") and not (
            part.text or question.shared(part.key)
        ):
            raise question.fault(
                part.line,
                f"this {part.kind} needs its words under it",
                f"这个 {part.kind} 下面还没有写内容",
            )
