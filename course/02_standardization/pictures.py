"""The pictures that explain lesson 02."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, RED
from scalelab.text import say


def _subjects() -> list[str]:
    return [say("English", "英语"), say("Maths", "数学")]


def _signed(number: float) -> str:
    return f"{number:.3g}".replace("-", "−")


def two_exams(figure: Figure, exams: Sequence[Numbers], yours: Sequence[int]) -> None:
    figure.suptitle(say("The same mean, but not the same spread", "均值相同，分散程度不同"))
    rows = figure.subplots(2, sharex=True, sharey=True)
    for axes, name, marks, mark in zip(rows, _subjects(), exams, yours, strict=True):
        stacked = np.arange(len(marks)) - np.searchsorted(marks, marks)
        axes.plot(marks, stacked, "o", color=GRAY, markersize=9)
        axes.plot(mark, 0, "*", color=RED, markersize=24)
        words = say("you: {mark}\n{ahead} ahead of you", "你：{mark} 分\n前面有 {ahead} 人")
        words = words.format(mark=mark, ahead=(marks > mark).sum())
        axes.text(mark, 2.2, words, color=RED, size=17)
        axes.text(0, 0.6, name, size=19, transform=axes.transAxes)
        axes.set(yticks=[], ylim=(-1, 6))
        axes.spines["left"].set_visible(False)
    rows[1].set_xlabel(say("Mark (each dot is one student)", "分数（一个点是一位同学）"))


def steps(figure: Figure, mean: int, deviations: Sequence[int], yours: Sequence[int]) -> None:
    figure.set_size_inches(9, 3.4)
    axes = figure.subplots()
    figure.suptitle(say("Count the steps from the mean", "从均值出发，数一数走了几步"))
    places = range(-2, 3)
    for row, name, step, mark in zip((2, 1), _subjects(), deviations, yours, strict=True):
        axes.plot(places, [row] * 5, "|-", color=GRAY, markersize=14, markeredgewidth=2)
        axes.plot((mark - mean) / step, row, "*", color=RED, markersize=24)
        words = say("{name}\n1 step = {step}", "{name}\n一步 {step} 分")
        axes.text(-3.6, row, words.format(name=name, step=step), size=17, va="center")
        for z in places:
            axes.text(z, row + 0.22, str(mean + z * step), size=19, ha="center")
    axes.text(-3.6, 0.25, say("Steps", "步数"), size=19, color=BLUE)
    for z in places:
        axes.text(z, 0.25, _signed(z), size=22, ha="center", color=BLUE)
    axes.set(xlim=(-3.6, 2.3), ylim=(0.1, 2.6))
    axes.set_axis_off()


def average_square(figure: Figure, values: Numbers) -> None:
    figure.set_size_inches(9, 3.4)
    axes = figure.subplots()
    figure.suptitle(
        say("The deviation is the side of the average square", "标准差就是“平均正方形”的边长")
    )
    left = 0.0
    for number, gap in enumerate([*(values - values.mean()), values.std()]):
        is_average, side = number == len(values), abs(gap)
        if is_average:
            axes.text(left + 0.5, 0.8, say("average\n→", "平均\n→"), size=17, ha="center")
            left += 1.8
        color = BLUE if is_average else GRAY
        axes.add_patch(Rectangle((left, 0), side, side, color=color))
        middle = left + side / 2
        axes.text(middle, side + 0.15, _signed(gap**2), size=20, ha="center", color=color)
        below = say("root: ", "开方：") * is_average + _signed(gap)
        axes.text(middle, -0.7, below, size=20, ha="center", color=color)
        left += side + 0.6
    axes.text(-0.4, -0.7, say("difference", "差"), size=17, ha="right")
    axes.text(-0.4, 3.15, say("square", "平方"), size=17, ha="right")
    axes.set(xlim=(-2.6, left), ylim=(-0.9, 3.8), aspect="equal")
    axes.set_axis_off()


def two_columns(figure: Figure, raw: Numbers, scaled: Numbers) -> None:
    figure.set_size_inches(9, 3)
    figure.suptitle(say("Standardized, both are equally spread", "标准化以后，两列一样分散"))
    left, right = figure.subplots(1, 2, sharey=True)
    for axes, table, color in ((left, raw, GRAY), (right, scaled, BLUE)):
        for row, column in enumerate(table.T):
            axes.plot(column, [-row] * len(column), "o-", color=color, markersize=11)
        axes.margins(0.1, 0.5)
    left.set_yticks([0, -1], [say("Weight", "体重"), say("Time", "时间")], size=17)
    left.set_xlabel(say("Raw (kg, minutes)", "原始数据（千克、分钟）"))
    right.set_xlabel(say("z-score", "z 分数"))


def same_shape(figure: Figure, raw: Numbers, scaled: Numbers) -> None:
    figure.suptitle(
        say("Standardizing changes the axis, not the shape", "标准化改变的是刻度，不是形状")
    )
    left, right = figure.subplots(1, 2, sharey=True)
    left.hist(raw, bins=25, color=GRAY)
    left.set(xlabel=say("Wait (minutes)", "排队时间（分钟）"), ylabel=say("Students", "人数"))
    right.hist(scaled, bins=25, color=BLUE)
    right.set(xlabel=say("Wait (z-score)", "排队时间（z 分数）"))
