"""A worksheet's blank and solved forms, from its source and its exercises' files."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scalelab import catalogue, sources
from scalelab.authoring import route
from scalelab.catalogue import Worksheet
from scalelab.questions import names, reading, wording
from scalelab.questions.variant import Variant
from scalelab.sources import Block, Code, Directive, Prose, SourceError
from scalelab.text import Text

_INSTRUCTIONS = Text(
    "See that your name is between the quotes below, and run the cells in order with **Shift + Enter**. "
    "Replace each `...` with your answer; the `check` line under it tells you how it went. "
    "Try as often as you like.",
    "先确认下面的引号里写着你的姓名，再按 **Shift + Enter** 依次运行单元格。"
    "把每个 `...` 换成你的答案，它下面的 `check` 会告诉你做得怎么样，可以反复尝试。",
)
_EXTENSION = Text(
    "# Going further\n\nThe core exercises end here. Those below are for extra points, and some need Python or ideas that come later. [Your score](#cell-id={score}) is at the end.",
    "# 选做题\n\n必做题到这里就结束了。下面的题目另外计分，有些要用到拓展学习或后面几课的知识。[你的得分](#cell-id={score})在最后。",
)
_WRITE_HERE = Text("*Double-click here and write your answer.*", "*双击这里，写下你的回答。*")
_HAND_IN = Text(
    "## Your score\n\nBefore you hand in, choose **Kernel ▸ Restart Kernel and Run All Cells**, "
    "look at the score below, and save with **Ctrl + S** (on a Mac, **⌘ + S**). Then click "
    "**Gather my work** on the **Home** tab, or hand in this file with **File ▸ Download**.",
    "## 你的得分\n\n交作业之前，在“内核”菜单里选择**重启并运行所有单元格**，"
    "看一看下面的得分，再按 **Ctrl + S**（Mac 上是 **⌘ + S**）保存。"
    "然后到“首页”点**打包我的作业**；也可以在“文件”菜单里选择**下载**，只交这一份。",
)
_SETUP = '''# «Run this cell first: it gets the checker ready.|先运行这个单元格，准备好检查工具。»
from scalelab import check, hint, progress, setup

setup("«en|zh»", worksheet="""
{listing}
""")'''


def read(name: str) -> list[list[Block]]:
    sheet = catalogue.worksheet(name)
    variants = [Variant(reading.read(catalogue.question(key).path, both=True)) for key in sheet.ids]
    path = catalogue.source_of(name)
    _, _, text = path.read_text(encoding="utf-8").partition("\n")
    own = sources.read(path, text, first_line=2)
    return [list(_blocks(sheet, own, variants, solved)) for solved in (False, True)]


def _blocks(
    sheet: Worksheet, own: list[Block | Directive], variants: list[Variant], solved: bool
) -> Iterator[Block]:
    kind = Text("Solutions", "答案") if solved else Text("Worksheet", "练习")
    # "02 Standardization" becomes "Worksheet 02: Standardization".
    numbered = sheet.title.map(lambda title: re.sub(r"^(\d+) |^", _after_kind, title, count=1))
    title = Text("# {kind}{rest}", "# {kind}{rest}").format(kind=kind, rest=numbered)
    title = Text(title.en, title.zh.replace(": ", "：", 1))
    if route.has_lesson(sheet.name):
        title = _paragraphs(title, route.to_lesson(sheet.name))
    yield Prose(title, ("locked",))

    directives = [each for each in own if isinstance(each, Directive)]
    extra = " ".join(each.argument for each in directives if each.name == "imports")
    written, solution_only = "", False
    for each in own:
        match each:
            case Directive("exercises"):
                yield from opening(sheet, variants, extra)
                yield from _exercises(sheet, variants, solved)
            case Directive("written", written):
                solution_only = False
            case Directive("answer"):
                yield Prose(_WRITE_HERE, (f"written:{written}", "kept"))
            case Directive("solution"):
                solution_only = True
            case Directive(name) if name != "imports":
                raise SourceError(f"{catalogue.source_of(sheet.name)}:{each.line}: unknown {name}")
            case Block() if solution_only or "claim" in each.tags:
                yield from [each] * solved
            case Code():
                yield each.tagged(*[f"written:{written}"] * bool(written), "kept")
            case Prose():
                yield each.tagged(*[f"question:{written}"] * bool(written), "locked")
    yield from closing()
    if following := route.after_worksheet(sheet.name):
        yield Prose(following, ("locked",))


def _after_kind(number: re.Match[str]) -> str:
    return f" {number[1]}: " if number[1] else ": "


def _paragraphs(first: Text, second: Text) -> Text:
    return Text(f"{first.en}\n\n{second.en}", f"{first.zh}\n\n{second.zh}")


def opening(sheet: Worksheet, variants: Iterable[Variant], extra: str = "") -> Iterator[Block]:
    yield Prose(_INSTRUCTIONS, ("locked",))
    yield Code(sources.wording('student = ""'), ("kept",))
    listing = textwrap.fill(str(sheet), 68, break_on_hyphens=False)
    yield Code(sources.wording(_SETUP.format(listing=listing)), ("locked", "folded"))
    mentioned = " ".join([extra, *(wording.code_shown(each.question) for each in variants)])
    yield Code(sources.wording(names.imports_for(mentioned)), ("kept",))


def _exercises(sheet: Worksheet, variants: list[Variant], solved: bool) -> Iterator[Block]:
    for number, variant in enumerate(variants, 1):
        key = variant.question.id
        if number == len(sheet.core) + 1:
            score = f"{Prose(_HAND_IN).checksum}-1"
            yield Prose(_EXTENSION.format(score=score), ("locked",))
        is_own = variant.question.path.parents[1].name == sheet.name
        section = variant.question.section if is_own else ""
        for block in wording.blocks(variant, number, key in sheet.core, section, solved):
            yield replace(block, tags=(*block.tags, f"exercise:{key}"))


def closing() -> Iterator[Block]:
    yield Prose(_HAND_IN, ("locked",))
    yield Code(sources.wording("progress()"), ("kept",))
