"""Lesson 00: move a new fruit, and its nearest neighbours vote on what it is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scalelab.checking import Numbers
from scalelab.explorers import Choice, Explorer, Slider, headline
from scalelab.style import CLASS_MARKERS, RED, YELLOW
from scalelab.text import Text

NAMES = (Text("lemon", "柠檬"), Text("mandarin", "橘子"))
COLORS = (YELLOW, RED)  # The usual class colours would make the lemons blue.
# Made up. The last lemon is a plump one, near which one neighbour and three disagree.
LEMONS = [[5, 8], [4, 7], [4.4, 8.7], [5.8, 8.6], [5.2, 6.9], [6.7, 6.1]]
MANDARINS = [[8, 4], [9, 5], [6.8, 4.3], [7.7, 5.3], [8.4, 6.2], [9.3, 3.8]]
FRUITS = np.array(LEMONS + MANDARINS)
KINDS = np.repeat([0, 1], [len(LEMONS), len(MANDARINS)])
CENTIMETRES = [n / 2 for n in range(7, 20)]


@dataclass(frozen=True)
class Vote:
    fruit: Numbers
    neighbours: Numbers
    votes: NDArray[np.intp]


def compute(width: float, height: float, k: int) -> Vote:
    fruit = np.array([width, height])
    nearest = np.linalg.norm(FRUITS - fruit, axis=1).argsort(stable=True)[:k]
    return Vote(fruit, FRUITS[nearest], np.bincount(KINDS[nearest], minlength=2))


def fruit_map(axes: Axes, fruits: Numbers, kinds: NDArray[np.intp]) -> None:
    for kind, name in enumerate(NAMES):
        marker, color = CLASS_MARKERS[kind], COLORS[kind]
        axes.plot(*fruits[kinds == kind].T, marker, color=color, mec="k", ms=14, label=str(name))
    axes.set(xlim=(3, 10), ylim=(3, 10), xticks=range(3, 11), yticks=range(3, 11), aspect="equal")
    axes.set_xlabel(str(Text("Width (cm)", "宽（厘米）")))
    axes.set_ylabel(str(Text("Height (cm)", "高（厘米）")))
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=15)


def draw(figure: Figure) -> Callable[[Vote], None]:
    title = headline(figure)
    plane, tally = figure.subplots(1, 2, width_ratios=(2, 1))
    fruit_map(plane, FRUITS, KINDS)
    (spokes,) = plane.plot([], [], color="black", linewidth=1.6, animated=True)
    (star,) = plane.plot([], [], "k*", markersize=24, animated=True, gid="drag:width,height")
    tally.set(ylim=(0, 5.2), yticks=range(6), ylabel=str(Text("Votes", "票数")))
    bars = tally.bar(
        [str(name) for name in NAMES], 0, color=COLORS, edgecolor="black", animated=True
    )

    def update(vote: Vote) -> None:
        words = Text("The vote is {a} to {b}: ★ is a {name}", "{a} 票对 {b} 票，猜 ★ 是{name}")
        winner = NAMES[vote.votes.argmax()]
        title.set_text(str(words.format(a=vote.votes.max(), b=vote.votes.min(), name=winner)))
        star.set_data(vote.fruit[:, None])
        spokes.set_data(np.array([end for each in vote.neighbours for end in (vote.fruit, each)]).T)
        for bar, count in zip(bars, vote.votes, strict=True):
            bar.set_height(count)

    return update


EXPLORER = Explorer(
    description=Text(
        "A new fruit is joined to its nearest neighbours, which vote for lemon or mandarin.",
        "一个新水果连着离它最近的几个邻居，由它们投票决定它是柠檬还是橘子。",
    ),
    controls={
        "width": Slider(Text("Width of ★", "★ 的宽"), CENTIMETRES, start=6),
        "height": Slider(Text("Height of ★", "★ 的高"), CENTIMETRES, start=8),
        "k": Choice(
            Text("Neighbours, k", "邻居个数 k"),
            {k: Text(f"{k}", f"{k}") for k in (1, 3, 5)},
            start=3,
        ),
    },
    compute=compute,
    draw=draw,
)
