"""The pictures that explain lesson 10."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from scalelab.checking import Numbers
from scalelab.style import BLUE, CLASS_COLORS, CLASS_MARKERS, GRAY, PINK, SCALER_NAMES
from scalelab.text import say

Results = Mapping[str, tuple[Numbers, Numbers]]
"""By name, each split's score raw and standardized."""

_RAW, _STANDARD = SCALER_NAMES["raw"], SCALER_NAMES["standard"]


def ticket_tree(figure: Figure) -> None:
    figure.set_size_inches(8.4, 2.7)
    figure.suptitle(say("A tiny decision tree sells tickets", "一棵会卖票的小决策树"))
    axes = figure.subplots()

    def box(x: float, y: float, words: str, color: str) -> None:
        frame = {"boxstyle": "round,pad=0.45", "facecolor": "white", "edgecolor": color, "lw": 2.5}
        axes.text(x, y, words, size=19, ha="center", va="center", bbox=frame)

    box(0, 1, say("At most 120 cm tall?", "身高不超过 120 厘米吗？"), GRAY)
    branches = (
        (say("yes", "是"), say("half price", "半票")),
        (say("no", "否"), say("full price", "全票")),
    )
    for side, (answer, ticket), color in zip((-1, 1), branches, CLASS_COLORS, strict=False):
        axes.annotate(
            "", (side * 0.9, 0.24), (side * 0.25, 0.76), arrowprops={"arrowstyle": "->", "lw": 2}
        )
        axes.text(side * 0.8, 0.53, answer, size=17, ha="center")
        box(side, 0, ticket, color)
    axes.set(xlim=(-2, 2), ylim=(-0.3, 1.3))
    axes.set_axis_off()


def before_and_after(figure: Figure, results: Results, title: str) -> None:
    figure.set_size_inches(8.4, 3.2)
    figure.suptitle(title)
    axes = figure.subplots()
    means = np.mean(list(results.values()), axis=2)
    places = np.arange(len(results))
    for heights, shift, color, name in zip(
        means.T, (-0.18, 0.18), (GRAY, BLUE), (_RAW, _STANDARD), strict=True
    ):
        bars = axes.bar(places + shift, heights, 0.34, color=color, label=str(name))
        axes.bar_label(bars, fmt="{:.0%}", size=17)
    axes.set_xticks(places, list(results), size=17)
    axes.set(ylim=(0, 1.18), yticks=(0, 0.5, 1), ylabel=say("Mean accuracy", "平均准确率"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def two_rulers(figure: Figure, heights: Numbers, cut: float) -> None:
    figure.set_size_inches(8.4, 2.8)
    figure.suptitle(say("Other numbers, the same children on each side", "数变了，两边的孩子没变"))
    axes = figure.subplots()
    places = np.append(heights, cut)
    for row, labels in enumerate(((places - places.min()) / np.ptp(places), places)):
        axes.axhline(row, color=GRAY, zorder=0)
        for side, marker, color in zip(
            (heights <= cut, heights > cut), CLASS_MARKERS, CLASS_COLORS, strict=False
        ):
            axes.plot(heights[side], [row] * side.sum(), marker, color=color, ms=20)
        axes.plot(cut, row, "k|", ms=30, mew=4)
        for place, label in zip(places, labels, strict=True):
            axes.text(place, row + 0.27, f"{label:g}", size=18, ha="center")
    axes.set_yticks((0, 1), (str(SCALER_NAMES["minmax"]), say("Centimetres", "厘米")), size=17)
    axes.set(xticks=[], ylim=(-0.35, 1.65), frame_on=False)
    axes.margins(0.08)


def borders(
    figure: Figure, X: Numbers, y: Numbers, grid: Numbers, models: Mapping[str, Any]
) -> None:
    figure.set_size_inches(8.4, 4.4)
    figure.suptitle(
        say(
            "Standardizing moves the SVM's borders, and not the tree's",
            "标准化改变了 SVM 的分界线，决策树的却没变",
        )
    )
    rows = figure.subplots(2, 2, sharex=True, sharey=True)
    for row, (name, model) in zip(rows, models.items(), strict=True):
        for axes, scaler, words in zip(
            row, (None, StandardScaler()), (_RAW, _STANDARD), strict=True
        ):
            answers = make_pipeline(scaler, model).fit(X, y).predict(grid.reshape(2, -1).T)
            axes.contourf(
                *grid,
                answers.reshape(grid[0].shape),
                np.arange(4) - 0.5,
                colors=CLASS_COLORS,
                alpha=0.25,
            )
            for kind, marker in enumerate(CLASS_MARKERS):
                axes.plot(*X[y == kind].T, marker, color=CLASS_COLORS[kind], ms=3)
            axes.set_title(f"{name} · {words}")
    figure.supxlabel(say("Proline (the table's own units)", "脯氨酸（原始数值）"), size=14)
    figure.supylabel(say("Flavanoids", "类黄酮"), size=14)


def line_up(figure: Figure, results: Results, title: str) -> None:
    figure.set_size_inches(8.4, 1.9 + 0.35 * len(results))
    figure.suptitle(title)
    axes = figure.subplots()
    scores, rows = np.array(list(results.values())), np.arange(len(results))
    for side, (marker, color, name) in enumerate((("s", GRAY, _RAW), ("o", BLUE, _STANDARD))):
        each = scores[:, side]
        axes.errorbar(
            each.mean(axis=1),
            rows + 0.36 * side - 0.18,
            xerr=each.std(axis=1),
            fmt=marker,
            color=color,
            label=str(name),
        )
    for row in rows:
        axes.axhline(row + 0.5, color="lightgray", lw=1)
    axes.set_yticks(rows, list(results))
    axes.set_ylim(len(results) - 0.5, -0.5)
    axes.set_xlabel(
        say("Test score over 20 splits (mean ± deviation)", "20 次划分的测试得分（均值 ± 标准差）")
    )
    axes.legend(loc="upper left", framealpha=1)


def shapes(figure: Figure, versions: Mapping[str, Numbers]) -> None:
    figure.set_size_inches(8.4, 4.4)
    figure.suptitle(
        say(
            "Standardizing keeps the tail; the other three reshape it",
            "标准化留着长尾巴，另外三种改变了形状",
        )
    )
    for axes, name, color in zip(
        figure.subplots(2, 2).flat, versions, (BLUE, PINK, PINK, PINK), strict=True
    ):
        axes.hist(versions[name], bins=20, color=color)
        axes.set_title(name)
    figure.supxlabel(
        say("Views after the transformation (no unit)", "变换后的播放量（无单位）"), size=14
    )
    figure.supylabel(say("Videos", "视频个数"), size=14)
