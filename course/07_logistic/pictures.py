"""The pictures that explain lesson 07."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scalelab import course
from scalelab.checking import Numbers
from scalelab.style import BLUE, CLASS_COLORS, CLASS_MARKERS, GRAY, ORANGE, RED
from scalelab.text import say

_RATE, _COST = 0.1, 12


def _weights(amount: int) -> Numbers:
    """At the start, and after each of four steps."""
    return _COST / amount * (1 - (1 - 2 * _RATE * amount**2) ** np.arange(5))


def guesses(figure: Figure, amount: int) -> None:
    costs = _weights(amount) * amount
    arrives = abs(costs[-1] - _COST) < 1
    figure.set_size_inches(8.4, 3.1)
    figure.suptitle(
        say("In kilograms, each guess is closer", "按千克算，越猜越准")
        if arrives
        else say("In jin, each guess is wilder", "按斤算，越猜越离谱")
    )
    axes = figure.subplots()
    tries = np.arange(1, 6)
    axes.axhline(_COST, color=GRAY, ls="--", label=say("the true 12 yuan", "真实的 12 元"))
    axes.plot(tries, costs, "o-", color=BLUE if arrives else RED, ms=11)
    for place, cost in zip(tries, costs, strict=True):
        words, side = f"{cost:z.1f}".replace("-", "−"), 1 if cost > _COST else -1
        axes.annotate(
            words,
            (place, cost),
            (0, 19 * side),
            textcoords="offset points",
            ha="center",
            va="center",
            size=16,
        )
    axes.set(
        xticks=tries, xlabel=say("Try", "第几次猜"), ylabel=say("Guess (yuan)", "猜的总价（元）")
    )
    axes.margins(0.08, 0.3)
    axes.legend(loc="lower center", frameon=False)


def hill(figure: Figure) -> None:
    figure.suptitle(say("Learning is walking downhill", "学习就是往下坡走"))
    axes = figure.subplots()
    across, weights = np.linspace(-0.5, 11), _weights(2)[:3]
    heights = (2 * weights - _COST) ** 2
    axes.plot(across, (2 * across - _COST) ** 2, color=GRAY)
    axes.quiver(
        weights[:-1],
        heights[:-1],
        np.diff(weights),
        np.diff(heights),
        color=BLUE,
        angles="xy",
        scale_units="xy",
        scale=1,
        zorder=3,
    )
    axes.plot(weights[0], heights[0], "o", color=BLUE, ms=14)
    axes.text(0.4, 146, say("start", "起点"), size=16, color=BLUE)
    axes.plot(6, 0, "*", color="black", ms=20, zorder=4)
    axes.text(6, 20, say("the true price", "真实的单价"), size=16, ha="center")
    axes.set(
        xlabel=say("Weight (yuan a kilogram)", "权重（元/千克）"),
        ylabel=say("Squared error", "误差的平方"),
    )


def valley_and_bowl(figure: Figure) -> None:
    descent = course.explorer("gradient_descent")
    figure.set_size_inches(8.4, 3.2)
    figure.suptitle(say("Standardizing turns a valley into a bowl", "标准化把山谷变成圆碗"))
    settings = (
        (0.035, 5, GRAY, say("Raw: {} steps", "不缩放：{} 步")),
        (0.3, 1, BLUE, say("Standardized: {} steps", "标准化：{} 步")),
    )
    for axes, (rate, ratio, color, name) in zip(figure.subplots(1, 2), settings, strict=True):
        walk = descent.compute(rate, ratio)
        axes.plot(*descent.contours(ratio).T, color="silver", lw=1)
        axes.plot(*walk.path.T, "o-", color=color, lw=2, ms=4)
        axes.plot(0, 0, "*", color="black", ms=18)
        axes.set(xlim=(-4.6, 3), ylim=(-2.2, 2.2), aspect="equal", xticks=[], yticks=[])
        axes.set(xlabel=say("Weight 1", "权重 1"), ylabel=say("Weight 2", "权重 2"))
        axes.set_title(name.format(walk.steps_needed))


def steps_taken(figure: Figure, raw: int, scaled: int) -> None:
    figure.set_size_inches(8.4, 2.4)
    figure.suptitle(say("Scaling saves steps", "缩放能少走很多步"))
    axes = figure.subplots()
    names = [say("Standardized", "标准化"), say("Raw", "不缩放")]
    bars = axes.barh(names, [scaled, raw], color=[BLUE, GRAY])
    ends = [say("arrived", "走到了"), say("not there yet", "还没走到")]
    axes.bar_label(bars, ends, padding=8, size=16)
    axes.set(xlim=(0, 1.3 * raw), xticks=[0, raw // 2, raw], xlabel=say("Steps", "步数"))


def _penguins(axes: Axes, sizes: Numbers, is_gentoo: Numbers) -> None:
    for kind, name in enumerate((say("Adélie", "阿德利企鹅"), say("Gentoo", "巴布亚企鹅"))):
        axes.plot(
            *sizes[is_gentoo == kind].T,
            CLASS_MARKERS[kind],
            color=CLASS_COLORS[kind],
            ms=5,
            label=name,
        )
    axes.set(
        xlabel=say("Body mass (g)", "体重（克）"), ylabel=say("Bill depth (mm)", "喙厚（毫米）")
    )
    axes.legend(loc="upper right", ncols=2)


def thin_strip(figure: Figure, sizes: Numbers, is_gentoo: Numbers) -> None:
    figure.set_size_inches(8.4, 2.6)
    figure.suptitle(
        say("On equal axes the penguins form a thin strip", "两轴等比例时，企鹅挤成了细细的一条")
    )
    axes = figure.subplots()
    _penguins(axes, sizes, is_gentoo)
    axes.set(aspect="equal", ylim=(-200, 500))


def border(
    figure: Figure, sizes: Numbers, is_gentoo: Numbers, weights: Numbers, constant: float
) -> None:
    figure.suptitle(say("The line is there in the raw units too", "不缩放，分界线也一样存在"))
    axes = figure.subplots()
    _penguins(axes, sizes, is_gentoo)
    masses = np.array([2800, 6400])
    axes.plot(masses, -(weights[0] * masses + constant) / weights[1], color="black")
    axes.set(ylim=(12, 25))


def loss_curves(figure: Figure, curves: Mapping[str, Sequence[Numbers]]) -> None:
    figure.suptitle(
        say(
            "Raw wines stall the network; either scaler lets it learn",
            "不缩放，网络常常卡住；两种缩放都能让它学起来",
        )
    )
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    for axes, name, color in zip(panels, curves, (GRAY, BLUE, ORANGE), strict=True):
        for curve in curves[name]:
            axes.semilogy(curve, color=color, marker="o", markevery=[-1])
        axes.set(title=name, xlabel=say("Round", "轮数"))
    panels[0].set_ylabel(say("Loss (log scale)", "损失（对数刻度）"))
    panels[0].set_yticks([0.1, 1, 10], ["0.1", "1", "10"])
