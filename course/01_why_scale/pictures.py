"""The pictures that explain lesson 01."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from scalelab.checking import Numbers
from scalelab.style import BLUE, CLASS_COLORS, CLASS_MARKERS, GRAY, GREEN, RED
from scalelab.text import say


def guesses(figure: Figure, right: NDArray[np.bool_]) -> None:
    """One mark for each test student."""
    figure.set_size_inches(8.4, 3)
    axes = figure.subplots()
    row, column = np.divmod(np.arange(len(right)), 18)
    for chosen, marker, color, label in (
        (right, "o", GREEN, say("right", "猜对")),
        (~right, "X", RED, say("wrong", "猜错")),
    ):
        axes.plot(column[chosen], -row[chosen], marker, color=color, markersize=20, label=label)
    axes.margins(0.04, 0.15)
    axes.set_axis_off()
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, labelspacing=1.2)
    title = say("{wrong} of {all} guesses are wrong", "猜了 {all} 次，错了 {wrong} 次")
    figure.suptitle(title.format(wrong=(~right).sum(), all=len(right)))


def _students(axes: Axes, X: Numbers, y: NDArray[np.str_]) -> None:
    names = {"small": say("small", "小份"), "large": say("large", "大份")}
    for (portion, name), marker, color in zip(
        names.items(), CLASS_MARKERS, CLASS_COLORS, strict=False
    ):
        axes.plot(*X[y == portion].T, marker, color=color, markersize=5, label=name)
    axes.set(xlabel=say("Weight (g)", "体重（克）"), xticks=[40_000, 60_000, 80_000])


def flat_line(figure: Figure, X: Numbers, y: NDArray[np.str_]) -> None:
    usual, equal = figure.subplots(1, 2)
    figure.suptitle(say("To the computer, time has vanished", "在电脑眼里，时间不见了"))
    _students(usual, X, y)
    usual.set(
        title=say("What we see", "我们看到的"), ylabel=say("Meal time (min)", "用餐时间（分钟）")
    )
    _students(equal, X, y)
    equal.set(title=say("1 gram as long as 1 minute", "1 克和 1 分钟画得一样长"), yticks=[0])
    equal.set_aspect("equal", adjustable="datalim")
    equal.legend(loc="upper center", ncols=2, frameon=False, markerscale=2)


def two_squares(figure: Figure, grams: int, minutes: int) -> None:
    figure.set_size_inches(8.4, 3.2)
    axes = figure.subplots()
    figure.suptitle(say("From A to B: two squares, to scale", "从 A 到 B：两个平方，按比例画出"))
    axes.add_patch(Rectangle((0, 0), grams, grams, color=GRAY))
    words = say("weight", "体重") + f"\n{grams} × {grams}"
    axes.text(grams / 2, grams / 2, words, ha="center", va="center", color="white", size=19)
    left = 1.3 * grams
    axes.add_patch(Rectangle((left, 0), minutes, minutes, color=BLUE))
    axes.annotate(
        say("time", "时间") + f"\n{minutes} × {minutes}",
        (left + minutes, minutes),
        (left + 0.25 * grams, 0.35 * grams),
        arrowprops={"arrowstyle": "->", "color": BLUE, "shrinkB": 4},
        color=BLUE,
        size=19,
    )
    axes.set(xlim=(-0.05 * grams, 2.1 * grams), ylim=(-5, grams), aspect="equal")
    axes.set_axis_off()


def four_ways(figure: Figure, results: Sequence[Numbers]) -> None:
    axes = figure.subplots()
    figure.suptitle(say("After scaling, the unit no longer decides", "缩放以后，单位不再说了算"))
    for place, (scores, color) in enumerate(zip(results, (GRAY, GRAY, BLUE, BLUE), strict=True)):
        axes.plot(place + np.linspace(-0.25, 0.25, len(scores)), scores, "o", color=color, ms=6)
        words = f"{say('mean', '平均')} {scores.mean():.3f}"
        axes.text(place, scores.max() + 0.03, words, ha="center")
    names = say(
        "kg, raw|grams, raw|kg, scaled|grams, scaled", "千克，不缩放|克，不缩放|千克，缩放|克，缩放"
    )
    axes.set_xticks(range(4), names.split("|"))
    axes.set(ylim=(0.4, 1.1), ylabel=say("Accuracy, by split", "每次划分的准确率"))
