"""Diagrams for prose, as Markdown images: they look the same in a notebook and on paper.

In a box's text, " // " starts a new line. `description` is the alt text.
"""

from dataclasses import dataclass, field

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from scalelab.authoring.in_kernel import as_markdown
from scalelab.style import BLUE, GRAY, GREEN, use_style

_DPI = 100
_GAP_X, _GAP_Y, _PAD, _RUNG = 0.5, 0.22, 0.07, 0.82  # Inches, like every position here.


@dataclass
class _Node:
    label: Text
    depth: int
    children: list[_Node] = field(default_factory=list)


def mind_map(description: str, outline: str) -> str:
    """An outline as a tree from left to right: one box a line, indented two spaces a level."""
    figure = _figure()
    nodes: list[_Node] = []
    for line in filter(str.strip, outline.splitlines()):
        depth = (len(line) - len(line.lstrip())) // 2
        node = _Node(_box(figure, 0, 0, line.strip(), BLUE if depth < 2 else GREEN), depth)
        if nodes:
            next(each for each in reversed(nodes) if each.depth < depth).children.append(node)
        nodes.append(node)
    left = 0.0
    for depth in range(max(node.depth for node in nodes) + 1):
        column = [node.label for node in nodes if node.depth == depth]
        for label in column:
            label.set_x(left)
        left += max(_size(label)[0] for label in column) + _GAP_X
    _stack(nodes[0], top=0)
    for node in nodes:
        for child in node.children:
            _branch(figure, node.label, child.label)
    return _markdown(figure, description)


def decision_chart(description: str, rungs: list[tuple[str, str, str, str]], last: str) -> str:
    """Questions from the top down.

    A rung is (question, the answer that leaves, where that leads, the answer that goes on).
    """
    figure = _figure()
    questions = [_box(figure, 0, -n * _RUNG, rung[0], BLUE) for n, rung in enumerate(rungs)]
    right = max(_size(question)[0] for question in questions) + 2 * _GAP_X
    for question, (_, leaves, result, goes_on) in zip(questions, rungs, strict=True):
        (width, height), y = _size(question), question.get_position()[1]
        _box(figure, right, y, result, GREEN)
        _arrow(figure, (width + _PAD, y), (right - _PAD, y))
        _words(figure, right - 1.4 * _GAP_X, y + 0.14, leaves)
        below = height / 2 + _PAD
        _arrow(figure, (_GAP_X, y - below), (_GAP_X, y - _RUNG + below))
        _words(figure, _GAP_X + 0.12, y - _RUNG / 2, goes_on)
    _box(figure, 0, -len(rungs) * _RUNG, last, GREEN)
    return _markdown(figure, description)


def _figure() -> Figure:
    use_style()
    # One inch square, so that figure coordinates are inches. Saving grows it to fit.
    figure = Figure(figsize=(1, 1), dpi=_DPI)
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    return figure


def _words(figure: Figure, x: float, y: float, words: str) -> Text:
    lines = words.replace(" // ", "\n")
    return figure.text(x, y, lines, size=13, va="center")


def _box(figure: Figure, x: float, y: float, words: str, color: str) -> Text:
    label = _words(figure, x, y, words)
    label.set_bbox({"boxstyle": "round,pad=0.4", "fc": to_rgba(color, 0.12), "ec": color})
    return label


def _size(label: Text) -> tuple[float, float]:
    box = label.get_window_extent()
    return box.width / _DPI, box.height / _DPI


def _stack(node: _Node, top: float) -> float:
    """Place a subtree under `top`, and return where it ends."""
    bottom = top
    for child in node.children:
        bottom = _stack(child, bottom)
    bottom = min(bottom, top - _size(node.label)[1] - _GAP_Y)
    node.label.set_y((top + bottom) / 2)
    return bottom


def _branch(figure: Figure, parent: Text, child: Text) -> None:
    (x0, y0), (x1, y1) = parent.get_position(), child.get_position()
    bend = x1 - _GAP_X / 2
    line = Path([(x0 + _size(parent)[0] + _PAD, y0), (bend, y0), (bend, y1), (x1 - _PAD, y1)])
    figure.add_artist(PathPatch(line, fill=False, ec=GRAY))


def _arrow(figure: Figure, start: tuple[float, float], end: tuple[float, float]) -> None:
    arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=14, color=GRAY)
    figure.add_artist(arrow)


def _markdown(figure: Figure, description: str) -> str:
    return as_markdown(figure, description, bbox_inches="tight", pad_inches=0.2)
