"""Tree diagrams for prose. Being pictures, they look the same in a notebook and on paper."""

import base64
import io
from dataclasses import dataclass, field

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from scalelab.style import BLUE, GRAY, GREEN, use_style

_DPI = 110
_GAP_X, _GAP_Y, _PAD = 0.5, 0.24, 0.07  # Inches.


@dataclass
class _Node:
    label: Text
    depth: int
    children: list["_Node"] = field(default_factory=list)


def tree(description: str, outline: str) -> str:
    """A Markdown image of an outline: one node a line, indented by two spaces a level.

    " // " breaks a node's text. `description` is the alt text.
    """
    use_style()
    figure = Figure(dpi=_DPI)
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    nodes = _parse(figure, outline)
    left = 0.0
    for depth in range(max(node.depth for node in nodes) + 1):
        column = [node.label for node in nodes if node.depth == depth]
        for label in column:
            label.set_x(left)
        left += max(_size(label)[0] for label in column) + _GAP_X
    _stack(nodes[0], top=0)
    for node in nodes:
        for child in node.children:
            _connect(figure, node.label, child.label)
    buffer = io.BytesIO()
    figure.savefig(
        buffer, dpi=_DPI, bbox_inches="tight", pad_inches=0.2, metadata={"Software": None}
    )
    return f"![{description}](data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()})"


def _parse(figure: Figure, outline: str) -> list[_Node]:
    nodes: list[_Node] = []
    for line in filter(str.strip, outline.splitlines()):
        words = line.strip().replace(" // ", "\n")
        label = figure.text(0, 0, words, size=13, va="center", transform=figure.dpi_scale_trans)
        node = _Node(label, depth=(len(line) - len(line.lstrip())) // 2)
        if nodes:
            next(each for each in reversed(nodes) if each.depth < node.depth).children.append(node)
        nodes.append(node)
    for node in nodes:
        color = BLUE if node.children else GREEN
        node.label.set_bbox({"boxstyle": "round,pad=0.4", "fc": to_rgba(color, 0.12), "ec": color})
    return nodes


def _stack(node: _Node, top: float) -> float:
    """Place a subtree under `top`, and return where it ends."""
    bottom = top
    for child in node.children:
        bottom = _stack(child, bottom)
    bottom = min(bottom, top - _size(node.label)[1] - _GAP_Y)
    node.label.set_y((top + bottom) / 2)
    return bottom


def _size(label: Text) -> tuple[float, float]:
    box = label.get_window_extent()
    return box.width / _DPI, box.height / _DPI


def _connect(figure: Figure, parent: Text, child: Text) -> None:
    (x0, y0), (x1, y1) = parent.get_position(), child.get_position()
    x0, x1 = x0 + _size(parent)[0] + _PAD, x1 - _PAD
    bend = x1 - (_GAP_X - 2 * _PAD) / 2
    corners = Path([(x0, y0), (bend, y0), (bend, y1), (x1, y1)])
    figure.add_artist(
        PathPatch(corners, fill=False, ec=GRAY, lw=1.4, transform=figure.dpi_scale_trans)
    )
