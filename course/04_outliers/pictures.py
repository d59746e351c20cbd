"""The pictures that explain lesson 04."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.questions.recipes import min_max, robust, standardize
from scalelab.style import BLUE, GRAY, GREEN, ORANGE, RED, SCALER_COLORS, SCALER_NAMES
from scalelab.text import say

SCALES = {"standard": standardize, "minmax": min_max, "robust": robust}


def diners(figure: Figure, incomes: Numbers) -> None:
    figure.set_size_inches(8.4, 3.6)
    axes = figure.subplots()
    mean = incomes.mean()
    colors = np.where(incomes > 2 * mean, RED, GRAY).tolist()
    axes.bar(range(len(incomes)), incomes, color=colors)
    for place, income in enumerate(incomes):
        axes.text(place, income, str(income), ha="center", va="bottom")
    axes.axhline(0, color=GRAY, clip_on=False)
    axes.axhline(mean, color=BLUE, ls="--")
    axes.text(-0.4, mean, f"{say('mean', '均值')} {mean:.0f}", va="bottom", color=BLUE, size=19)
    axes.set(ylim=(0, 1.12 * incomes.max()))
    axes.set_axis_off()
    title = say("Monthly incomes of {n} diners (yuan)", "{n} 位顾客的月收入（元）")
    figure.suptitle(title.format(n=len(incomes)))


def squeezed(figure: Figure, marks: Numbers, typed: Numbers, scaler: str) -> None:
    """The marks on one axis without the typo and with it."""
    figure.set_size_inches(8.4, 2.8)
    axes = figure.subplots()
    before, after = (SCALES[scaler](each.ravel()) for each in (marks, typed))
    axes.plot([before[:-1], after[:-1]], [1, 0], "o-", color=SCALER_COLORS[scaler], lw=1, ms=14)
    axes.plot(before[-1], 1, "o", color=SCALER_COLORS[scaler], ms=14)
    for place, mark in zip(before, marks.ravel(), strict=True):
        axes.text(place, 1.2, str(mark), ha="center", size=16)
    edge = min(after[-1], 2)
    axes.plot(edge, 0, "*" if edge == after[-1] else ">", color=RED, ms=20)
    axes.text(edge, 0.25, f"{typed.max()} → {after[-1]:.0f}", ha="center", color=RED, size=16)
    axes.set_yticks([1, 0], [say("No typo", "没敲错"), say("One typo", "敲错一个")], size=16)
    axes.set(ylim=(-0.3, 1.6), xmargin=0.1, xlabel=say("Scaled mark", "缩放后的成绩"))
    titles = {
        "minmax": say("Min-max: four good marks in a corner", "归一化：四个正常的成绩挤到了角落"),
        "standard": say("Standardized: squeezed again", "标准化：照样挤成一团"),
        "robust": say("Robust: the good marks stay put", "稳健缩放：正常的成绩纹丝不动"),
    }
    figure.suptitle(titles[scaler])


def line_up(figure: Figure, marks: Numbers) -> None:
    figure.set_size_inches(8.4, 2.6)
    axes = figure.subplots()
    names = say("|lower quartile|median|upper quartile|", "|下四分位数|中位数|上四分位数|")
    for place, (mark, name) in enumerate(zip(marks.ravel(), names.split("|"), strict=True)):
        card = {"boxstyle": "round,pad=0.5", "fc": GREEN if name else GRAY, "lw": 0}
        axes.text(place, 0, str(mark), ha="center", va="center", size=24, color="w", bbox=card)
        axes.text(place, 0.6, name, ha="center", size=16)
    axes.plot([1, 1, 3, 3], [-0.55, -0.7, -0.7, -0.55], color=GREEN)
    axes.text(2, -0.8, say("IQR", "四分位距"), ha="center", va="top", size=19, color=GREEN)
    axes.set(xlim=(-0.5, 4.5), ylim=(-1.2, 1))
    axes.set_axis_off()
    figure.suptitle(say("Five marks, from small to large", "五个成绩，从小到大排队"))


def three_rulers(figure: Figure, marks: Numbers) -> None:
    figure.set_size_inches(9, 3.4)
    for axes, (name, scale) in zip(figure.subplots(3, 1), SCALES.items(), strict=True):
        axes.plot(scale(marks), np.zeros(len(marks)), "o", color=SCALER_COLORS[name])
        axes.set_yticks([0], [str(SCALER_NAMES[name])])
    figure.suptitle(
        say("Within one column, only the axis differs", "只看一列，三种缩放只有刻度不同")
    )


def reshaped(figure: Figure, *versions: Numbers) -> None:
    figure.set_size_inches(9, 3.2)
    axes = figure.subplots()
    names = say("Raw|Clipped|Logarithm", "不处理|先截断|先取对数").split("|")
    for name, version in zip(names, versions, strict=True):
        axes.plot(min_max(version), [name] * len(version), "o", color=ORANGE, ms=12, alpha=0.7)
    axes.set(xlabel=say("Income after min-max scaling", "归一化后的收入"), ylim=(2.5, -0.5))
    figure.suptitle(say("Clipping and logarithms change the shape", "截断和取对数会改变形状"))


def cost(figure: Figure, results: Mapping[str, Numbers]) -> None:
    panels = figure.subplots(1, 3, sharey=True)
    slips = [say("none", "无"), "×10", "×100"]
    for axes, name, scores in zip(panels, SCALES, results.values(), strict=True):
        mean, deviation = 100 * scores.mean(axis=1), 100 * scores.std(axis=1)
        axes.errorbar(slips, mean, deviation, fmt="o-", color=SCALER_COLORS[name], capsize=6)
        axes.set(title=str(SCALER_NAMES[name]), xlabel=say("Typo", "笔误"), xlim=(-0.4, 2.4))
    panels[0].set_ylabel(say("Accuracy (%), mean ± deviation", "准确率（%），均值 ± 标准差"))
    figure.suptitle(say("Only robust scaling withstands the typo", "只有稳健缩放顶住了这处笔误"))
