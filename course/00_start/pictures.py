"""The pictures that explain lesson 00."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from scalelab import course
from scalelab.checking import Numbers
from scalelab.style import GRAY, GREEN, RED
from scalelab.text import say

KINDS = np.array([0, 0, 1, 1])


def outlines(figure: Figure, fruits: Numbers) -> None:
    figure.set_size_inches(9, 3.2)
    axes = figure.subplots()
    figure.suptitle(say("Five fruits, width × height", "五个水果，宽 × 高"))
    explorer = course.explorer("neighbours")
    names = [*(str(explorer.NAMES[kind]) for kind in KINDS), "?"]
    colors = [*(explorer.COLORS[kind] for kind in KINDS), GRAY]
    left = 0.0
    for (width, height), name, color in zip(fruits, names, colors, strict=True):
        middle = left + width / 2
        axes.add_patch(Ellipse((middle, height / 2), width, height, fc=color, ec="black"))
        axes.text(middle, -0.6, f"{width} × {height}\n{name}", ha="center", va="top", size=18)
        left += width + 2
    axes.set(xlim=(-1, left), ylim=(-4, 8.5), aspect="equal")
    axes.set_axis_off()


def points(figure: Figure, fruits: Numbers) -> None:
    figure.set_size_inches(7, 4.2)
    course.explorer("neighbours").fruit_map(figure.subplots(), fruits, KINDS)
    figure.suptitle(say("Fruits that are alike lie close together", "长得像的水果，在图上挨得近"))


def triangle(figure: Figure, fruits: Numbers) -> None:
    points(figure, fruits)
    figure.suptitle(say("The straight line: 3² + 4² = 5²", "走直线：3² + 4² = 5²"))
    (axes,) = figure.axes
    axes.plot([5, 8, 8], [8, 8, 4], "--", color=GRAY, zorder=1)
    axes.plot([5, 8], [8, 4], color="black", zorder=1)
    for across, up, length in ((6.3, 8.2, "3"), (8.2, 6, "4"), (5.9, 5.4, "5")):
        axes.text(across, up, length, size=22)


def two_exams(figure: Figure, accuracies: Sequence[float]) -> None:
    figure.set_size_inches(9, 2.8)
    axes = figure.subplots()
    figure.suptitle(say("Full marks, yet it learned nothing", "考了满分，其实什么也没学会"))
    names = [say("Training set", "训练集"), say("Test set", "测试集")]
    right = axes.barh(names, accuracies, color=GREEN, label=say("right", "猜对"))
    wrong = 1 - np.array(accuracies)
    axes.barh(names, wrong, left=accuracies, color=RED, hatch="x", label=say("wrong", "猜错"))
    axes.bar_label(right, fmt="%.2f", label_type="center", color="white", size=22)
    axes.set(xlim=(0, 1), xlabel=say("Accuracy", "准确率"))
    axes.tick_params(axis="y", labelsize=18)
    axes.invert_yaxis()
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=15)
