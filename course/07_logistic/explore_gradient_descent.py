"""Lesson 07: gradient descent on two uncorrelated features with deviations 1 and `ratio`.

Measured from the best weights, their mean squared error is w₁² + (ratio · w₂)², so each step
multiplies a weight by a fixed factor and the whole path has a closed form.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.explorers import Explorer, Slider, headline
from scalelab.style import BLUE, GRAY, RED
from scalelab.text import Text

START = np.array([-4.0, 1.5])
STEPS_SHOWN = 50
ARRIVED = 0.01
"""The share of the starting distance that counts as the bottom."""
_MOST_STEPS = 2500  # Enough for the slowest setting that arrives.
_OUT_OF_SIGHT = 20
_RATES = (
    *(n / 1000 for n in range(1, 10)),
    *(n / 1000 for n in range(10, 50, 5)),
    *(n / 100 for n in range(5, 10)),
    *(n / 100 for n in range(10, 50, 5)),
    *(n / 10 for n in range(5, 12)),
)


@dataclass(frozen=True)
class Descent:
    ratio: float
    path: Numbers
    """Ends early if it leaves the picture for good."""
    growth: float
    """The most by which one step multiplies a weight's distance from its best value."""
    steps_needed: int | None


def distance_left(path: Numbers) -> Numbers:
    return np.hypot(*path.T) / np.hypot(*START)


def compute(rate: float, ratio: float) -> Descent:
    factors = 1 - 2 * rate * np.array([1, ratio**2])
    growth = round(float(np.abs(factors).max()), 9)
    steps = np.arange((_MOST_STEPS if growth < 1 else STEPS_SHOWN) + 1)
    path = START * factors ** steps[:, None]
    distances = distance_left(path)
    arrivals = np.flatnonzero(distances <= ARRIVED)
    shown = min(STEPS_SHOWN, int(np.sum(distances < _OUT_OF_SIGHT)))
    return Descent(ratio, path[: shown + 1], growth, int(arrivals[0]) if arrivals.size else None)


def message(descent: Descent) -> Text:
    if descent.growth > 1:
        return Text(
            "Diverges: every step overshoots by more than the last.",
            "发散了：每一步都冲过头，而且越冲越远。",
        )
    if descent.steps_needed is None:
        return Text(
            "Never arrives: it bounces from wall to wall.", "永远到不了：在两壁之间来回弹。"
        )
    return Text("Steps needed to reach the bottom: {n:,}", "到达最低点需要 {n} 步").format(
        n=descent.steps_needed
    )


def contours(ratio: float) -> Numbers:
    """Rings of equal loss as one line, with a gap after each ring."""
    angles = np.append(np.linspace(0, 2 * np.pi, 61), np.nan)
    ring = np.column_stack([np.cos(angles), np.sin(angles) / ratio])
    return np.vstack([radius * ring for radius in (1, 2, 3, 4.5, 7, 11, 17)])


def draw(figure: Figure) -> Callable[[Descent], None]:
    title = headline(figure)
    ground, progress = figure.subplots(1, 2, width_ratios=(2, 1))
    ground.set(
        xlim=(-5, 4),
        ylim=(-2.3, 2.3),
        aspect="equal",
        xlabel=str(Text("Weight 1 − its best value", "权重 1 与最佳值之差")),
        ylabel=str(Text("Weight 2 − its best value", "权重 2 与最佳值之差")),
    )
    (rings,) = ground.plot([], [], color="silver", lw=1.2, animated=True)
    (path,) = ground.plot([], [], "o-", lw=1.6, ms=4, animated=True)
    ground.plot(0, 0, "*", color="black", ms=18, animated=True)
    ground.plot(*START, "s", color=GRAY, animated=True)

    progress.set(
        xlim=(0, STEPS_SHOWN),
        ylim=(-3, 150),
        xlabel=str(Text("Step", "步数")),
        ylabel=str(Text("Distance left (%)", "剩余距离（%）")),
    )
    (distances,) = progress.plot([], [], lw=3, animated=True)

    def update(descent: Descent) -> None:
        title.set_text(str(message(descent)))
        rings.set_data(*contours(descent.ratio).T)
        path.set_data(*descent.path.T)
        distances.set_data(np.arange(len(descent.path)), 100 * distance_left(descent.path))
        for line in (path, distances):
            line.set_color(RED if descent.steps_needed is None else BLUE)

    return update


EXPLORER = Explorer(
    description=Text(
        "The path of gradient descent on the contours of the loss: straight in a round bowl, a zigzag in a narrow valley, and flying out when the learning rate is too large.",
        "损失等高线上的梯度下降路线：在圆碗里是直线，在狭长的山谷里是锯齿，学习率太大就会冲出去。",
    ),
    controls={
        "rate": Slider(Text("Learning rate", "学习率"), _RATES, start=0.01),
        "ratio": Slider(
            Text("Spread ratio", "分散程度之比"), [n / 2 for n in range(2, 21)], start=5
        ),
    },
    compute=compute,
    draw=draw,
)
