"""The pictures that explain lesson 03."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.style import GRAY, ORANGE, RED, SCALER_COLORS, SCALER_NAMES, SKY
from scalelab.text import say


def _week(panels: Sequence[Axes], days: Numbers, names: str) -> None:
    weekdays = say("Mon Tue Wed Thu Fri Sat Sun", "周一 周二 周三 周四 周五 周六 周日").split()
    for axes, column, name, marker, color in zip(
        panels, days.T, names.split("|"), "os", (RED, SKY), strict=True
    ):
        axes.plot(weekdays, column, marker + "-", color=color, label=name)
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=16)


def raw_week(figure: Figure, days: Numbers, apart: bool) -> None:
    figure.set_size_inches(9, 3.6)
    names = say("Temperature (°C)|Takings (yuan)", "气温（°C）|营业额（元）")
    if apart:
        figure.suptitle(say("Each on an axis of its own", "各用各的纵轴"))
        _week(figure.subplots(2, 1, sharex=True), days, names)
    else:
        figure.suptitle(say("One week at the stall", "小摊的一周"))
        _week([figure.subplots()] * 2, days, names)


def scaled_week(figure: Figure, days: Numbers) -> None:
    figure.set_size_inches(9, 3.6)
    figure.suptitle(say("Now one chart shows both", "一张图，两条线都看清了"))
    axes = figure.subplots()
    _week([axes] * 2, days, say("Temperature|Takings", "气温|营业额"))
    axes.set(yticks=[0, 0.5, 1], ylabel=say("Min-max scaled", "归一化后"))


def _bar(figure: Figure, low: float, high: float, marks: dict[float, str], unit: str) -> Axes:
    """Raw values above a bar from `low` to `high`, and what they become below it."""
    figure.set_size_inches(8.4, 2.4)
    axes = figure.subplots()
    axes.barh(0, high - low, 0.6, low, color=ORANGE, alpha=0.6)
    for value, scaled in marks.items():
        color = "black" if low <= value <= high else RED
        axes.plot([value, value], [-0.4, 0.4], color=color)
        axes.text(value, 0.55, f"{value:g}{unit}", ha="center", size=21, color=color)
        axes.text(value, -0.55, scaled, ha="center", va="top", size=21, color=color)
    axes.set(ylim=(-1.1, 1.1), xmargin=0.08)
    axes.use_sticky_edges = False
    axes.set_axis_off()
    return axes


def battery(figure: Figure) -> None:
    _bar(figure, 22, 32, {22: "0", 24: "?", 27: "?", 32: "1"}, " °C")
    figure.suptitle(say("The lowest is empty, the highest is full", "最低的算“空”，最高的算“满”"))


def off_the_ends(figure: Figure, marks: Numbers, scaled: Numbers) -> None:
    new = {x: f"{value:g}".replace("-", "−") for x, value in zip(marks, scaled, strict=True)}
    axes = _bar(figure, 60, 100, {60: "0", 100: "1"} | new, "")
    axes.plot([marks, np.clip(marks, 60, 100)], [0, 0], ":", color=GRAY)
    axes.text(80, 0, say("last term", "上学期"), ha="center", va="center", size=17)
    figure.suptitle(say("New marks can run off the ruler", "新成绩会跑到尺子外面"))


def boxes(figure: Figure, versions: Sequence[Numbers]) -> None:
    panels = figure.subplots(1, 3, sharey=True)
    units = say("cm|z-score|share of the range", "厘米|z 分数|占极差的比例").split("|")
    for axes, version, name, unit in zip(panels, versions, SCALER_COLORS, units, strict=False):
        axes.boxplot(
            version,
            orientation="horizontal",
            widths=0.6,
            patch_artist=True,
            boxprops={"facecolor": SCALER_COLORS[name]},
            medianprops={"color": "black"},
        )
        axes.plot(version.mean(axis=0), np.arange(1, 5), "wD", mec="black", zorder=3)
        axes.set(title=str(SCALER_NAMES[name]), xlabel=unit)
    parts = say("Sepal length|Sepal width|Petal length|Petal width", "花萼长|花萼宽|花瓣长|花瓣宽")
    panels[0].set_yticks(range(1, 5), parts.split("|"))
    figure.suptitle(
        say("Standardizing lines up the means, min-max the ends", "标准化对齐均值，归一化对齐两端")
    )
