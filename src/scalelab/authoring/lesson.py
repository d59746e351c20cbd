"""A lesson or a teacher's page, with its directives written out."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scalelab import sources
from scalelab.authoring import route
from scalelab.sources import Block, Code, Directive, Prose, SourceError
from scalelab.text import Text

_REVEAL = Prose(Text("### Voted? Open to see", "### 选好了吗？展开揭晓"), ("reveal",))
_ANSWER = Prose(Text("### Open to compare", "### 写好了吗？展开对照"), ("reveal",))
_FURTHER = Prose(
    Text(
        "# Going further\n\nFor reading after class, or for a second period. The core exercises need none of it.",
        "# 拓展学习\n\n以下内容供课后阅读，也可以另用一节课学习。做必做题用不到这些内容。",
    )
)
_CELL_OPTIONS = {"claim", "raises-exception", "type-along"}


def read(path: Path) -> list[Block]:
    blocks: list[Block] = []
    for each in sources.read(path, path.read_text(encoding="utf-8")):
        if each == Directive("further", line=each.line):
            blocks = [block.tagged("core") for block in blocks]
            blocks += [Prose(route.to_worksheet(path.parent.name)), _FURTHER]
        else:
            blocks += _written_out(path, each)
    if path.name == "lesson.md":
        blocks.append(Prose(route.after_lesson(path.parent.name)))
    return blocks


def _written_out(path: Path, each: Block | Directive) -> Iterator[Block]:
    match each:
        case Directive("reveal"):
            yield _REVEAL
        case Directive("compare"):
            yield _ANSWER
        case Directive("picture", call):
            name, _, arguments = call.removesuffix(")").partition("(")
            field = f'{{{{ picture("{name}", {arguments}) }}}}'
            yield Prose(Text(field, field), ("picture",))
        case Directive(name):
            raise SourceError(f"{path}:{each.line}: unknown <!-- {name} -->")
        case Code(tags=options) if unknown := set(options) - _CELL_OPTIONS:
            raise SourceError(f"{path}:{each.line - 1}: unknown cell option {unknown.pop()}")
        case Code(tags=("type-along",)):
            yield replace(each, text=sources.unsolved(each.text))
            yield _ANSWER
            yield Code(sources.solved(each.text))
        case Prose() if "### Predict" in each.text.en:
            yield each.tagged("predict")
        case Block():
            yield each
