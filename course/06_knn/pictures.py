"""The pictures that explain lesson 06."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from scalelab import course
from scalelab.style import CLASS_COLORS, CLASS_MARKERS, GRAY, ORANGE
from scalelab.text import say

explorer = course.explorer("knn_boundary")


def _points(axes: Axes, X: Any, y: Any, size: int) -> None:
    for label, name in enumerate((say("Good", "合格"), say("Faulty", "次品"))):
        color = CLASS_COLORS[label]
        axes.plot(*X[y == label].T, CLASS_MARKERS[label], color=color, ms=size, label=name)


def _parts(figure: Figure, panels: Sequence[Axes]) -> None:
    X, _, y, _ = explorer.parts()
    for axes in panels:
        _points(axes, X[: explorer.POINTS_SHOWN], y[: explorer.POINTS_SHOWN], 5)
        axes.set(xlim=(-3, 3), ylim=(-2400, 2400))
        axes.set_xlabel(say("Temperature change (°C)", "温度偏差（°C）"))
    panels[0].set_ylabel(say("Speed change (rpm)", "转速偏差（转/分）"))
    figure.legend(handles=panels[0].lines, loc="outside right center", frameon=False, markerscale=2)


def workshop(figure: Figure) -> None:
    figure.set_size_inches(7.4, 3.8)
    _parts(figure, [figure.subplots()])
    figure.suptitle(say("Hot and fast means trouble", "又热又快，容易出次品"))


def scores(figure: Figure, *accuracies: float) -> None:
    figure.set_size_inches(8.4, 1 + 0.65 * len(accuracies))
    axes = figure.subplots()
    names = say(
        "Temperature alone|Both, raw|Both, min-max", "只用温度|两列，不缩放|两列，归一化"
    ).split("|")
    bars = axes.barh(names[: len(accuracies)], accuracies, color=(GRAY, GRAY, ORANGE))
    axes.bar_label(bars, fmt="%.3f", padding=6, size=19)
    axes.set(xlim=(0, 1))
    axes.tick_params("y", labelsize=16)
    axes.invert_yaxis()
    figure.suptitle(say("Accuracy on the test parts", "测试集上的准确率"))


def voters(figure: Figure) -> None:
    figure.set_size_inches(7, 3.8)
    axes = figure.subplots()
    angles = np.radians([200, 330, 140, 20, 235, 170, 345])
    distances = np.array([0.7, 1.5, 1.6, 2.5, 2.5, 3.7, 3.9])
    places = (distances * [np.cos(angles), np.sin(angles)]).T
    _points(axes, places, np.array([0, 1, 1, 0, 0, 1, 1]), 15)
    axes.plot(0, 0, "k*", ms=20, label=say("New part", "新零件"))
    for k, radius in ((1, 1.1), (3, 2.05), (5, 3)):
        axes.add_patch(Circle((0, 0), radius, fill=False, color=GRAY, ls="--"))
        axes.text(0, radius - 0.15, f"k = {k}", ha="center", va="top")
    axes.set_aspect("equal")
    axes.set_axis_off()
    figure.legend(loc="outside right center", frameon=False, labelspacing=1.2)
    figure.suptitle(say("Those inside the circle vote", "圈里的邻居才能投票"))


def pipeline(figure: Figure) -> None:
    figure.set_size_inches(8.4, 2.2)
    axes = figure.subplots()
    steps = say("raw\nrows|scaler|KNN|good or\nfaulty", "原始\n数据|缩放器|KNN|合格\n或次品")
    for place, (step, color) in enumerate(
        zip(steps.split("|"), ("w", ORANGE, "lightgray", "w"), strict=True)
    ):
        box = {"boxstyle": "round,pad=0.5", "fc": color, "lw": 0}
        axes.text(place, 0, step, ha="center", va="center", size=20, bbox=box)
        if place:
            arrow = {"arrowstyle": "->", "lw": 2}
            axes.annotate("", (place - 0.32, 0), (place - 0.68, 0), arrowprops=arrow)
    axes.add_patch(Rectangle((0.5, -0.8), 2, 1.6, fill=False, ls="--", lw=1.5))
    axes.set(xlim=(-0.4, 3.4), ylim=(-1, 1))
    axes.set_axis_off()
    figure.suptitle(say("A pipeline: two steps in one", "流水线：两步合成一步"))


def boundaries(figure: Figure, *models: Any) -> None:
    figure.set_size_inches(9.4, 4)
    panels = figure.subplots(1, 2, sharey=True)
    titles = say("Raw: stripes|Min-max: a diagonal", "不缩放：横条|归一化：斜线").split("|")
    for axes, model, title in zip(panels, models, titles, strict=True):
        answers = model.predict(explorer.GRID).reshape(len(explorer.SPEEDS), -1)
        grid = explorer.TEMPERATURES, explorer.SPEEDS
        axes.contourf(*grid, answers, [-1, 0.5, 2], colors=CLASS_COLORS[:2], alpha=0.3)
        axes.set_title(title, size=17)
    _parts(figure, panels)


def curves(figure: Figure, ks: range, raw: list[float], scaled: list[float]) -> None:
    axes = figure.subplots()
    axes.plot(ks, scaled, "s-", color=ORANGE, label=say("Min-max", "归一化"))
    axes.plot(ks, raw, "o-", color=GRAY, label=say("Raw", "不缩放"))
    axes.set(xlabel=say("Neighbours, k", "邻居数 k"), xticks=ks, ylim=(0.5, 1))
    axes.set_ylabel(say("Test accuracy", "测试集准确率"))
    axes.legend(loc="center right")
    figure.suptitle(
        say("None of these k makes up for not scaling", "这些 k，没有一个能弥补不缩放的损失")
    )
