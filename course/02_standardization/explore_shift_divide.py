"""Lesson 02: shift a skewed histogram, then divide it. Only the numbers on the axis change."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scalelab.checking import Numbers
from scalelab.explorers import Explorer, Slider, headline
from scalelab.style import BLUE, GRAY, RED
from scalelab.text import Text

# Simulated waits, stretched to a mean of 6 and a deviation of 3 so that the sliders can hit both.
_skewed = np.random.default_rng(0).gamma(2, size=400)
WAITS = 6 + 3 * (_skewed - _skewed.mean()) / _skewed.std()
BINS = 16


@dataclass(frozen=True)
class Histogram:
    counts: NDArray[np.intp]
    edges: Numbers
    mean: float
    deviation: float


def compute(subtract: float, divide: float) -> Histogram:
    values = (WAITS - subtract) / divide
    counts, edges = np.histogram(values, BINS)
    # Adding 0 turns a rounded −0.0 into 0.0.
    return Histogram(counts, edges, round(values.mean(), 9) + 0.0, round(values.std(), 9))


def message(histogram: Histogram) -> Text:
    if histogram.mean != 0:
        step = Text("Step 1: subtract until the mean is 0.", "第一步：调“减去”，让均值变成 0。")
    elif histogram.deviation != 1:
        step = Text(
            "Step 2: divide until the deviation is 1.", "第二步：调“除以”，让标准差变成 1。"
        )
    else:
        step = Text("Standardized, with the same shape.", "标准化完成，形状没有变。")
    figures = Text("Mean {m:.2f}, deviation {s:.2f}.", "均值 {m:.2f}，标准差 {s:.2f}。")
    return figures.format(m=histogram.mean, s=histogram.deviation) + step


def draw(figure: Figure) -> Callable[[Histogram], None]:
    title = headline(figure)
    fixed, zoomed = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    raw = compute(subtract=0, divide=1)
    label = str(Text("Waiting time, shifted and divided", "排队时间（先减后除）"))

    fixed.set(xlim=(-9, raw.edges[-1] + 1), xlabel=label, ylabel=str(Text("Students", "人数")))
    fixed.set_title(str(Text("On a fixed ruler it moves and shrinks", "尺子不动：图形平移、变窄")))
    fixed.stairs(raw.counts, raw.edges, color=GRAY, label=str(Text("Raw (min)", "原始值（分钟）")))
    bars = fixed.stairs(raw.counts, raw.edges, fill=True, color=BLUE, alpha=0.8, animated=True)
    mean_line = fixed.axvline(0, color=RED, ls="--", label=str(Text("Mean", "均值")), animated=True)
    mean_line.set_gid("drag:subtract")
    fixed.legend(loc="upper right", frameon=False)

    zoomed.set(xlabel=label, xticks=[])
    zoomed.xaxis.labelpad = 24
    zoomed.set_title(str(Text("Zoomed to fit", "放大到正好装下")))
    shape = zoomed.stairs(
        raw.counts, np.linspace(0, 1, BINS + 1), fill=True, color=BLUE, alpha=0.8, animated=True
    )
    below = zoomed.get_xaxis_transform()
    ticks = [
        zoomed.text(x, -0.03, "", transform=below, ha="center", va="top", size=13, animated=True)
        for x in (0, 0.5, 1)
    ]

    def update(histogram: Histogram) -> None:
        title.set_text(str(message(histogram)))
        bars.set_data(histogram.counts, histogram.edges)
        shape.set_data(histogram.counts)
        mean_line.set_xdata([histogram.mean] * 2)
        for tick, edge in zip(ticks, histogram.edges[:: BINS // 2], strict=True):
            tick.set_text(f"{edge:.1f}".replace("-", "−"))

    return update


EXPLORER = Explorer(
    description=Text(
        "A skewed histogram moves when a number is subtracted and narrows when divided, and keeps its shape.",
        "一个偏态直方图：做减法时平移，做除法时变窄，形状始终不变。",
    ),
    controls={
        "subtract": Slider(Text("1. Subtract", "① 减去"), [n / 4 for n in range(41)], start=0),
        "divide": Slider(Text("2. Divide by", "② 除以"), [n / 10 for n in range(10, 51)], start=1),
    },
    compute=compute,
    draw=draw,
)
