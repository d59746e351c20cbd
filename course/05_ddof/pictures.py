"""The pictures that explain lesson 05."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, RED
from scalelab.text import say


def _canvas(figure: Figure, title: str, height: float) -> Axes:
    figure.set_size_inches(9, height)
    figure.suptitle(title)
    axes = figure.subplots()
    axes.set_axis_off()
    return axes


def _box(axes: Axes, x: float, y: float, words: str, color: str, size: int = 20) -> None:
    frame = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": color, "lw": 2}
    axes.text(x, y, words, ha="center", va="center", size=size, color=color, bbox=frame)


def two_answers(figure: Figure, answers: Sequence[float]) -> None:
    title = say("The standard deviation of 1, 2, 3", "1、2、3 的标准差")
    axes = _canvas(figure, title, 2.3)
    names = say("You, with NumPy|Your desk-mate, with pandas", "你，用 NumPy|同桌，用 pandas")
    for x, name, answer, color in zip(
        (0.25, 0.75), names.split("|"), answers, (BLUE, RED), strict=True
    ):
        _box(axes, x, 0.6, f"{answer:.2f}", color, size=40)
        axes.text(x, 0.05, name, ha="center", size=18)


def fork(figure: Figure, values: Numbers) -> None:
    axes = _canvas(figure, say("The same sum, two divisors", "平方和相同，除数不同"), 3)
    n, squares = len(values), (values - values.mean()) ** 2
    total = f"{squares.sum():g}"
    addition = " + ".join(f"{each:g}" for each in squares)
    _box(axes, 0.14, 0.5, f"{say('squares', '平方和')}\n{addition} = {total}", "black")
    for ddof, y, name, color in ((0, 0.8, "NumPy", BLUE), (1, 0.2, "pandas", RED)):
        arrow = {"arrowstyle": "->", "color": color, "lw": 2}
        axes.annotate("", (0.41, y), (0.28, 0.5), arrowprops=arrow)
        axes.annotate("", (0.82, y), (0.66, y), arrowprops=arrow)
        _box(axes, 0.53, y, f"{name}\n{total} ÷ {n - ddof}", color)
        axes.text(0.74, y + 0.06, say("root", "开方"), ha="center", size=17)
        _box(axes, 0.91, y, f"{values.std(ddof=ddof):.2f}", color, size=26)


def three_bags(figure: Figure, bags: Sequence[int], true_mean: int) -> None:
    figure.set_size_inches(9, 3.2)
    figure.suptitle(say("From their own mean, the bags look closer", "和自己的均值比，差就变小了"))
    names = say("From the factory's mean|From their own mean", "和全厂的均值比|和这三袋的均值比")
    rows = range(len(bags))
    panels = figure.subplots(1, 2, sharex=True, gridspec_kw={"wspace": 0.12})
    for axes, name, mean, color in zip(
        panels, names.split("|"), (true_mean, np.mean(bags)), (GRAY, BLUE), strict=True
    ):
        axes.axvline(mean, color=color, linestyle="--")
        axes.hlines(rows, mean, bags, color=color, linewidth=4)
        axes.plot(bags, rows, "ks", markersize=14)
        axes.set(title=name, xticks=[true_mean, *bags], yticks=[], ylim=(-0.6, len(bags) - 0.4))
        axes.set_xlabel(say("A bag's weight (g)", "一袋米的重量（克）"))
        axes.spines["left"].set_visible(False)
