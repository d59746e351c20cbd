"""A student's copy as a notebook: blank to send, or worked for the teacher."""

import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import dropwhile, takewhile
from typing import Any

from scalelab import course, sources
from scalelab.assigning.copies import Copy
from scalelab.authoring import notebooks, worksheet
from scalelab.questions import wording
from scalelab.questions.variant import Variant
from scalelab.sources import Block, Code, Prose
from scalelab.text import Text

KEY = Text("KEY", "答案")
_HOW = Text(
    "This copy is made for you: its numbers differ from your classmates'. Run the cells in order with **Shift + Enter**, and replace each `...` with your answer.",
    "这一份是专门给你的，题里的数和同学的不一样。按 **Shift + Enter** 依次运行单元格，把每个 `...` 换成你的答案。",
)
_HOMEWORK = Text(
    "The `check` line tells you how it went. Try as often as you like.\n\nThis notebook keeps your first try at each exercise and how many tries you took, so that your teacher can see what to explain again. **That never affects your mark.**",
    "下面的 `check` 会告诉你做得怎么样，可以反复尝试。\n\n笔记本会记下每道题你第一次的作答情况和尝试的次数，方便老师了解哪些内容需要再讲。**这些记录不影响你的分数。**",
)
_TEST = Text(
    "\n\n**This is a test.** `check` only records an answer, and does not say whether it is right. You may change your answers until you hand in. **Only your first hand-in counts.**",
    "\n\n**这是测验。** `check` 只记录答案，不告诉你对错。交卷之前可以随时修改，**成绩以第一次交的为准。**",
)
_TEST_END = Text(
    "## Hand in\n\nChoose **Kernel ▸ Restart Kernel and Run All Cells**, see below that no question is left out, and save with **Ctrl + S** (on a Mac, **⌘ + S**). Then click **Gather my work** on the **Home** tab, or hand in this file with **File ▸ Download**.",
    "## 交卷\n\n在“内核”菜单里选择**重启并运行所有单元格**，看看下面有没有漏做的题，再按 **Ctrl + S**（Mac 上是 **⌘ + S**）保存。然后到“首页”点**打包我的作业**；也可以在“文件”菜单里选择**下载**，只交这一份。",
)
_SETUP = '''# «Run this cell first: it gets the checker ready.|先运行这个单元格，准备好检查工具。»
from scalelab import check, hint, progress, setup

# copy {code}
setup("«en|zh»", worksheet="""
{listing}
""", copy="""
{packed}
""")'''
_ABOUT_THE_CHECKER = re.compile(r"[^.。\n]*`(?:check|hint)\b[^.。\n]*[.。]?[)）]?")


def made(copy: Copy, language: str, is_key: bool) -> bytes:
    assignment, sheet = copy.assignment, copy.assignment.sheet
    is_test = assignment.is_test and not is_key
    carried = replace(copy, assignment=replace(assignment, is_test=is_test))
    packed = (carried.without_key() if is_test else carried).packed()
    setup = sources.wording(_SETUP).format(
        code=copy.code,
        listing=textwrap.fill(assignment.listing, 68, break_on_hyphens=False),
        packed="\n".join(packed[at : at + 68] for at in range(0, len(packed), 68)),
    )
    title = Text("# {name}", "# {name}").format(name=sheet.name.replace("_", r"\_"))
    signed = f"student = {json.dumps(copy.signature, ensure_ascii=False)}"
    opening = [
        Prose(title + Text("(KEY)", "（答案）") if is_key else title, ("locked",)),
        Prose(_HOW + (_TEST if is_test else _HOMEWORK), ("locked",)),
        Code(Text(signed, signed), ("kept",)),
        Code(setup, ("locked", "folded")),
        Code(sources.wording(copy.imports), ("kept",)),
    ]
    cells = notebooks.cells(opening, language)
    for number, (key, variant) in enumerate(copy.variants.items(), 1):
        cells += _exercise(variant, number, key not in sheet.extension, is_test, is_key, language)
    for name in assignment.worksheets:
        cells += _written(name, is_key, language)
    cells += _closing(is_test, language)
    about = {"worksheet": assignment.listing, "copy": copy.code, "language": language}
    about["kind"] = "key" if is_key else "test" if is_test else "homework"
    return json.dumps(notebooks.finish(cells, **about), indent=1, ensure_ascii=False).encode()


def shown(variant: Variant, number: int, core: bool, solved: bool, checks: bool) -> Iterator[Block]:
    """A question's cells. Unless `checks`, its wording says nothing of `check` or `hint`."""
    section = variant.question.section * checks
    for block in wording.blocks(variant, number, core, section, solved, hints=checks):
        if isinstance(block, Prose) and not checks:
            block = replace(block, text=block.text.map(lambda t: _ABOUT_THE_CHECKER.sub("", t)))
        yield block


@lru_cache(maxsize=8192)
def _exercise(
    variant: Variant, number: int, core: bool, is_test: bool, is_key: bool, language: str
) -> list[Any]:
    blocks = shown(variant, number, core, is_key, checks=not is_test)
    tag = f"exercise:{variant.question.id}"
    cells = notebooks.cells((each.tagged(tag) for each in blocks), language)
    for cell in cells:
        cell.id += f"-{number}"
        # To restore it from: no working folder has the original. Prose is locked, and needs none.
        cell.metadata["scalelab_original"] = cell.source if cell.cell_type == "code" else ""
    return cells


@cache
def _closing(is_test: bool, language: str) -> list[Any]:
    words, code = worksheet.closing()
    return notebooks.cells([replace(words, text=_TEST_END) if is_test else words, code], language)


@cache
def _written(name: str, is_key: bool, language: str) -> list[Any]:
    """A worksheet's written question. A project, which needs files of its own, stays there."""
    path = course.notebook_path("solutions" if is_key else "exercises", language, name)
    cells = json.loads(path.read_bytes())["cells"]
    rest = dropwhile(lambda cell: "'question:" not in str(cell["metadata"]), cells)
    own = list(takewhile(lambda cell: "".join(cell["source"]) != "progress()", rest))[:-1]
    if any(cell["cell_type"] == "code" for cell in own):
        return []
    blocks = []
    for cell in own:
        text = "".join(cell["source"])
        tags = [f"{tag}-{name.partition('_')[0]}" for tag in cell["metadata"].get("tags", ())]
        is_answer = any(tag.startswith("written:") for tag in tags)
        blocks.append(Prose(Text(text, text), (*tags, "kept" if is_answer else "locked")))
    made = notebooks.cells(blocks, language)
    for cell in made:
        cell.id += f"-{name}"
    return made
