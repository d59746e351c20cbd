"""The pictures that explain lesson 09."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, GREEN, ORANGE, RED
from scalelab.text import say


def three_steps(figure: Figure) -> None:
    figure.set_size_inches(8.4, 2.4)
    figure.suptitle(say("Our program has three steps", "我们的程序分三步"))
    axes = figure.subplots()
    steps = (
        say("1. Keep the 25\ncolumns that match\nthe coins best", "1. 挑出和硬币\n最吻合的 25 列"),
        say("2. Split into\ntraining and\ntest rows", "2. 划分训练集\n和测试集"),
        say("3. Train KNN,\nand test it", "3. 训练 KNN，\n再测试"),
    )
    box = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": BLUE, "linewidth": 2}
    for place, words in zip((0, 1.07, 2), steps, strict=True):
        axes.text(place, 0, words, ha="center", va="center", size=17, bbox=box)
    for place in (0.59, 1.53):
        axes.text(place, 0, "→", ha="center", va="center", size=24)
    axes.set(xlim=(-0.5, 2.42), ylim=(-1, 1))
    axes.set_axis_off()


def coin_scores(figure: Figure, leaky: Sequence[float], honest: Sequence[float]) -> None:
    figure.suptitle(say("It seems to predict coin tosses", "它好像连抛硬币都能预测"))
    axes = figure.subplots()
    tries = range(1, len(leaky) + 1)
    axes.plot(tries, leaky, "^", color=RED, ms=13, label=say("Pick, then split", "先挑列，后划分"))
    axes.plot(tries, honest, "o", color=GREEN, ms=12, label=say("Split first", "先划分，后挑列"))
    axes.axhline(0.5, color=GRAY, ls="--", label=say("Guessing", "瞎猜"))
    axes.set(xticks=tries, ylim=(0, 1), xlabel=say("Experiment", "第几次实验"))
    axes.set_ylabel(say("Test accuracy", "测试准确率"))
    axes.legend(loc="lower center", ncols=3, frameon=False, fontsize=15)


def two_rulers(figure: Figure, train: Sequence[int], test: int) -> None:
    figure.suptitle(say("The test value stretches the ruler", "测试数据把尺子拉长了"))
    axes = figure.subplots()
    low, middle, high = train
    names = say("Training\nvalues only|With the\ntest value", "只看\n训练数据|连测试数据\n一起看")
    for lane, seen in enumerate((train, [*train, test])):
        axes.plot([low, max(seen)], [lane, lane], color=ORANGE, lw=12, solid_capstyle="butt")
        axes.plot(train, [lane] * 3, "o", color="black", ms=13)
        axes.plot(test, lane, "^", color=RED, ms=17)
        for value in (low, middle, high, test):
            axes.text(value, lane - 0.17, str(value), ha="center", size=18)
        for value, words in ((low, "0"), (middle, "?"), (max(seen), "1")):
            axes.text(value, lane + 0.33, words, ha="center", size=20, color=BLUE)
    axes.set_yticks([0, 1], names.split("|"), size=16)
    axes.set(xticks=[], ylim=(1.5, -0.5), frame_on=False)
    axes.tick_params(length=0)


def one_at_a_time(figure: Figure, stored: Numbers, alone: Numbers) -> None:
    figure.set_size_inches(8.4, 3)
    figure.suptitle(say("Scaled alone, all bottles look alike", "单独缩放，每瓶酒都变得一模一样"))
    axes = figure.subplots()
    fan = np.linspace(-0.25, 0.25, len(stored))
    axes.plot(stored, fan, "o", color=BLUE)
    axes.plot(alone, 1 + fan, "o", color=RED)
    names = say(
        "The training\nscaler|A new scaler\nfor each", "训练集的\n缩放器|每瓶一个\n新缩放器"
    )
    axes.set_yticks([0, 1], names.split("|"), size=16)
    axes.set(ylim=(1.5, -0.5), xlabel=say("Alcohol (z-score)", "酒精含量（z 分数）"))


def same_pot(figure: Figure, train: Numbers, test: Numbers, one_kind: Numbers) -> None:
    figure.suptitle(say("A random split stirs the pot", "随机划分，就像把汤搅匀了再舀"))
    panels = figure.subplots(1, 2, sharey=True)
    titles = say("Test rows: alike|One kind only: unlike", "测试集：同分布|只有一种酒：不同分布")
    bins = np.arange(10.995, 15.1, 0.5).tolist()
    for axes, rows, color, title in zip(
        panels, (test, one_kind), (BLUE, RED), titles.split("|"), strict=True
    ):
        axes.hist(train, bins, density=True, color=GRAY, alpha=0.4, label=say("Training", "训练集"))
        axes.hist(rows, bins, density=True, color=color, histtype="step", lw=3)
        axes.set(title=title, yticks=[], xlabel=say("Alcohol (%)", "酒精含量（%）"))
    panels[0].set_ylabel(say("Share of bottles", "所占比例"))
    panels[1].legend(loc="upper left", frameon=False, fontsize=15)
