"""Lesson 05: estimates that divide by n and by n − 1 close in on the truth as the sample grows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scalelab.explorers import Choice, Explorer, Slider, headline, remember
from scalelab.style import BLUE, RED
from scalelab.text import Text

SIZES = (*range(2, 21), 25, 30, 40, 50, 70, 100, 200, 500, 1000)
MEASURES = {"variance": Text("Variance", "方差"), "deviation": Text("Deviation", "标准差")}
SAMPLES = 50_000
EDGES = np.linspace(0, 250, 51)


@dataclass(frozen=True)
class Estimates:
    """Each pair is for ddof 0 and 1. Estimates are percentages of the true value."""

    n: int
    measure: str
    counts: list[NDArray[np.intp]]
    averages: list[float]


def gap(n: float) -> float:
    """By how many per cent the ddof=1 deviation exceeds the ddof=0 one."""
    return 100 * (np.sqrt(n / (n - 1)) - 1)


@remember
def compute(n: int, measure: str) -> Estimates:
    # The sum of squares of n standard normal values about their mean follows this distribution
    # exactly, so drawing it stands for drawing the samples, and costs the same for any n.
    squares = np.random.default_rng(0).chisquare(n - 1, SAMPLES)
    variances = (squares / n, squares / (n - 1))
    estimates = [100 * (each if measure == "variance" else np.sqrt(each)) for each in variances]
    counts = [np.histogram(each, len(EDGES) - 1, (0, EDGES[-1]))[0] for each in estimates]
    return Estimates(n, measure, counts, [each.mean() for each in estimates])


def message(estimates: Estimates) -> Text:
    text = Text(
        "n = {n}. {measure}, on average: ÷ n gives {a:.0f}% of the truth, ÷ (n − 1) gives {b:.0f}%.",
        "n = {n}，{measure}的平均估计：除以 n 是真实值的 {a:.0f}%，除以 n − 1 是 {b:.0f}%。",
    )
    by_n, by_one_less = estimates.averages
    return text.format(n=estimates.n, measure=MEASURES[estimates.measure], a=by_n, b=by_one_less)


def draw(figure: Figure) -> Callable[[Estimates], None]:
    title = headline(figure)
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))

    left.set(
        xlim=(0, EDGES[-1]), ylim=(0, 1.2), yticks=[], ylabel=str(Text("How often", "出现次数"))
    )
    left.set_xlabel(str(Text("Estimate (% of the true value)", "估计值（真实值的百分之几）")))
    heading = Text("{count:,} simulated inspections", "模拟抽检 {count} 次")
    left.set_title(str(heading.format(count=SAMPLES)))
    empty = np.zeros(len(EDGES) - 1)
    bars = [
        left.stairs(empty, EDGES, fill=True, color=BLUE, alpha=0.5, label="÷ n", animated=True),
        left.stairs(empty, EDGES, color=RED, lw=2.2, label="÷ (n − 1)", animated=True),
    ]
    left.axvline(100, color="k", ls=":", lw=1.5, label=str(Text("Truth", "真实值")))
    (by_n,) = left.plot([], [], "v", color=BLUE, ms=14, animated=True)
    (by_one_less,) = left.plot([], [], "v", mec=RED, mfc="none", mew=2, ms=14, animated=True)
    left.plot([], [], "kv", label=str(Text("Average", "平均估计")))
    left.legend(loc="upper right", frameon=False)

    right.set(
        xscale="log", xlim=(1.7, 1200), ylim=(-2, 45), xlabel=str(Text("Values, n", "数据个数 n"))
    )
    right.set_xticks((2, 10, 100, 1000), ("2", "10", "100", "1000"))
    right.minorticks_off()
    right.set_ylabel(str(Text("n − 1 is larger by (%)", "除以 n − 1 大多少（%）")))
    right.set_title(str(Text("Gap between the deviations", "两种标准差的差距")))
    right.plot(SIZES, [gap(n) for n in SIZES], color="gray")
    (dot,) = right.plot([], [], "ko", ms=10, animated=True)
    reading = right.text(1000, 40, "", ha="right", va="top", size=22, animated=True)

    def update(estimates: Estimates) -> None:
        title.set_text(str(message(estimates)))
        tallest = np.max(estimates.counts)
        for ddof, marker in enumerate((by_n, by_one_less)):
            bars[ddof].set_data(estimates.counts[ddof] / tallest)
            marker.set_data([estimates.averages[ddof]], [1.1])
        dot.set_data([estimates.n], [gap(estimates.n)])
        reading.set_text(f"{gap(estimates.n):.2f}%")

    return update


EXPLORER: Explorer[Estimates] = Explorer(
    description=Text(
        "In small samples, dividing by n underestimates the variance and dividing by n − 1 is right on average. As n grows, the two come together.",
        "抽到的数据很少时，除以 n 会低估方差，除以 n − 1 平均来说正好；n 越大，两者越接近。",
    ),
    controls={
        "n": Slider(Text("Bags each time, n", "每次抽几袋 n"), SIZES, start=3),
        "measure": Choice(Text("Estimate the", "估计什么"), MEASURES, start="variance"),
    },
    compute=compute,
    draw=draw,
    warm=lambda: [compute(**each) for each in EXPLORER.every_setting()],
)
