"""The pictures that explain lesson 11."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, GREEN, RED
from scalelab.text import say


def _table(axes: Axes, names: Sequence[str], rows: Sequence[Sequence[str]], marked: str) -> None:
    """The cells that read `marked` stand out."""
    table = axes.table([names, *rows], cellLoc="center", bbox=axes.viewLim.frozen())
    table.auto_set_font_size(False)
    table.set_fontsize(15)
    for (row, _), cell in table.get_celld().items():
        cell.set(edgecolor=GRAY, facecolor="white" if row else "0.92")
        if cell.get_text().get_text() == marked:
            cell.set_facecolor((RED, 0.35))
    axes.set_axis_off()


def real_table(figure: Figure, rows: pd.DataFrame) -> None:
    figure.set_size_inches(8.4, 3.2)
    figure.suptitle(say("A real table has gaps and words", "真实的表格里有空缺，也有文字"))
    names = say(
        "Bill length|Bill depth|Flipper|Mass (g)|Island|Sex",
        "喙（嘴）长|喙厚|鳍肢长|体重（克）|岛屿|性别",
    )
    cells = rows.map(lambda it: str(it).removesuffix(".0").replace("nan", "NaN"))
    _table(figure.subplots(), names.split("|"), cells.to_numpy().tolist(), marked="NaN")


def fillers(figure: Figure, known: Numbers) -> None:
    figure.set_size_inches(8.4, 2.4)
    figure.suptitle(say("The median fits in; 0 is an outlier", "填中位数很合群，填 0 就成了异常值"))
    axes = figure.subplots()
    axes.plot(known, np.zeros(len(known)), "o", color=GRAY, ms=12)
    for value, words, color in ((0, "0", RED), (np.median(known), say("median", "中位数"), GREEN)):
        axes.plot(value, 0.3, "v", color=color, ms=16)
        axes.text(value, 0.55, words, color=color, ha="center", size=20)
    axes.set(ylim=(-0.25, 1), yticks=[], xlabel=say("Mass (g)", "体重（克）"))
    axes.spines["left"].set_visible(False)


def one_hot(figure: Figure) -> None:
    figure.set_size_inches(8.4, 2.6)
    figure.suptitle(say("Encoded, all islands are equally far apart", "这样编码，哪两个岛都一样远"))
    names = [say("Lives on", "住在"), "Biscoe", "Dream", "Torgersen"]
    rows = [["Biscoe", *"100"], ["Dream", *"???"], ["Torgersen", *"001"]]
    _table(figure.subplots(), names, rows, marked="1")


def lanes(figure: Figure) -> None:
    figure.set_size_inches(8.4, 2.6)
    figure.suptitle(say("Two lanes, one model", "两条通道，一个模型"))
    axes = figure.subplots()
    for x, y, words, color in (
        (0, 1, say("Numbers → fill → scale", "数值列 → 填补 → 缩放"), BLUE),
        (0, -1, say("Words → one-hot encode", "文字列 → 独热编码"), GREEN),
        (-1, 0, say("Raw\ntable", "原始\n表格"), GRAY),
        (1, 0, "KNN", GRAY),
    ):
        box = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": color, "lw": 2}
        axes.text(x, y, words, ha="center", va="center", size=18, bbox=box)
    for y in (1, -1):
        for start, end in (((-0.84, y / 4), (-0.58, y)), ((0.58, y), (0.84, y / 4))):
            axes.annotate("", end, start, arrowprops={"arrowstyle": "->", "lw": 2})
    axes.set(xlim=(-1.2, 1.2), ylim=(-1.8, 1.8))
    axes.set_axis_off()


def off_the_ruler(figure: Figure, before: Numbers, after: Numbers) -> None:
    figure.set_size_inches(8.4, 2.8)
    figure.suptitle(say("To the model, every flipper has shrunk", "在模型看来，鳍肢全都缩水了"))
    axes = figure.subplots()
    fan = np.linspace(-0.25, 0.25, len(before))
    axes.plot(before, fan, "o", color=BLUE, ms=6)
    axes.plot(after, 1 + fan, "o", color=RED, ms=6)
    axes.axvline(0, color=GRAY, ls="--")
    axes.set_yticks([0, 1], say("In mm|In cm", "用毫米|用厘米").split("|"), size=16)
    axes.set(ylim=(1.5, -0.5), xlabel=say("Flipper length (z-score)", "鳍肢长（z 分数）"))
