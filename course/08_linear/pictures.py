"""The pictures that explain lesson 08."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, RED
from scalelab.text import say


def _bars(axes: Axes, names: Sequence[str], values: Numbers, color: str) -> None:
    bars = axes.barh(names, values, color=color)
    axes.bar_label(bars, [f"{value:.0f}".replace("-", "−") for value in values], padding=6, size=18)
    axes.axvline(0, color="black", lw=1)
    axes.invert_yaxis()
    axes.tick_params(axis="y", labelsize=16, left=False)
    axes.spines["left"].set_visible(False)
    axes.set(xlim=(-800, 1000), xlabel=say("Change in rent (yuan)", "租金的变化（元）"))


def per_unit(figure: Figure, coefficients: Numbers) -> None:
    figure.set_size_inches(8.4, 2.4)
    figure.suptitle(say("The formula's two coefficients", "公式里的两个系数"))
    names = [say("1 m² larger", "大 1 平方米"), say("1 km farther", "远 1 千米")]
    _bars(figure.subplots(), names, coefficients, GRAY)


def per_deviation(figure: Figure, coefficients: Numbers) -> None:
    figure.set_size_inches(8.4, 2.4)
    figure.suptitle(say("Per deviation, area counts for more", "按标准差来比，面积的影响更大"))
    names = [say("20 m² larger", "大 20 平方米"), say("0.5 km farther", "远 0.5 千米")]
    _bars(figure.subplots(), names, coefficients, BLUE)


def four_flats(figure: Figure, flats: Numbers, rents: Numbers) -> None:
    figure.suptitle(say("Four flats and their rents", "四套房子和它们的租金"))
    axes = figure.subplots()
    box = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": GRAY}
    for flat, rent in zip(flats, rents, strict=True):
        axes.text(flat[0], flat[1], str(rent), size=20, ha="center", va="center", bbox=box)
    for other, color, shift in ((2, BLUE, (0, 0.17)), (1, RED, (4.5, 0.08))):
        arrow = {
            "arrowstyle": "->",
            "color": color,
            "lw": 3,
            "shrinkA": 20 * other,
            "shrinkB": 20 * other,
        }
        axes.annotate("", flats[other], flats[0], arrowprops=arrow)
        words = f"{rents[other] - rents[0]:+}".replace("-", "−")
        x, y = (flats[0] + flats[other]) / 2 + shift
        axes.text(x, y, words, color=color, size=20, ha="center", va="center")
    axes.set(xlim=(42, 98), xticks=flats[::2, 0], xlabel=say("Area (m²)", "面积（平方米）"))
    axes.set(
        ylim=(0.2, 1.8), yticks=flats[:2, 1], ylabel=say("To the metro (km)", "离地铁站（千米）")
    )


def quotes(figure: Figure, flats: Numbers, before: Numbers, after: Numbers) -> None:
    """For the two flats that are near the metro."""
    figure.set_size_inches(8.4, 3)
    figure.suptitle(
        say("In km², large and small flats get one rent", "换成平方千米，大房小房一个价")
    )
    names = [say("{:.0f} m² flat", "{:.0f} 平方米的房子").format(area) for area in flats[::2, 0]]
    titles = say("Area in m²", "面积用平方米"), say("Area in km²", "面积用平方千米")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, rents, title in zip(panels, (before, after), titles, strict=True):
        axes.bar_label(axes.bar(names, rents[::2], 0.6, color=GRAY), fmt="%.0f", size=16)
        axes.set(title=title, ylim=(0, 5200))
    panels[0].set_ylabel(say("Lasso's rent (yuan)", "Lasso 报价（元）"))


def rankings(figure: Figure, columns: Sequence[str], raw: Numbers, scaled: Numbers) -> None:
    figure.set_size_inches(8.4, 4.2)
    figure.suptitle(
        say("The same predictions, but another ranking", "预测完全相同，系数的排名却变了")
    )
    left, right = figure.subplots(1, 2, sharex=True, sharey=True)
    left.barh(np.array(columns), raw, color=GRAY)
    left.set(
        title=say("Raw", "不缩放"), xlabel=say("Score per unit", "每增加 1 个单位，评分的变化")
    )
    right.barh(np.array(columns), scaled, color=BLUE)
    right.set(
        title=say("Standardized", "标准化"),
        xlabel=say("Score per deviation", "每增加 1 个标准差，评分的变化"),
    )
