"""Lesson 03: follow a new mark into a target range and back, with and without clipping."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scalelab.checking import Numbers
from scalelab.explorers import Explorer, Slider, Switch, headline
from scalelab.style import GRAY, ORANGE, RED
from scalelab.text import Text

TRAIN = np.array([60.0, 68, 75, 90, 100])
# The three rulers share one axis, which counts marks. These scaled values lie at its two ends.
MARK_ENDS = (40, 120)
SCALED_ENDS = (-2.5, 3.5)
RAW_ROW, SCALED_ROW, RESTORED_ROW = ROWS = (2, 1, 0)


@dataclass(frozen=True)
class Journey:
    low: float
    high: float
    train_scaled: Numbers
    mark: float
    scaled: float
    restored: float


def compute(low: float, high: float, mark: float, clip: bool) -> Journey:
    stretch = (high - low) / np.ptp(TRAIN)
    scaled = low + (np.append(TRAIN, mark) - TRAIN.min()) * stretch
    if clip:
        scaled = scaled.clip(low, high)
    # Adding 0 turns a rounded −0.0 into 0.0.
    scaled = scaled.round(9) + 0.0
    restored = round(TRAIN.min() + (scaled[-1] - low) / stretch, 6)
    return Journey(low, high, scaled[:-1], mark, scaled[-1], restored)


def message(journey: Journey) -> Text:
    if journey.restored != journey.mark:
        verdict = Text("Clipped: the mark is lost.", "被截断了，原来的成绩找不回来。")
    elif journey.low <= journey.scaled <= journey.high:
        verdict = Text("Inside the target range.", "落在目标区间内。")
    else:
        verdict = Text("Outside the range, but nothing is lost.", "越界了，但信息没有丢。")
    path = Text("{mark:g} → {scaled} → {restored:g}.", "{mark:g} → {scaled} → {restored:g}。")
    scaled = _number(journey.scaled)
    return path.format(mark=journey.mark, scaled=scaled, restored=journey.restored) + verdict


def place(scaled: Numbers | float) -> Numbers:
    """Where a scaled value lies along the shared axis."""
    return np.asarray(np.interp(scaled, SCALED_ENDS, MARK_ENDS))


def _number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def _ruler(axes: Axes, row: int, places: Numbers, values: Numbers) -> None:
    axes.plot(MARK_ENDS, [row, row], color="black", lw=1.2)
    axes.plot(places, np.full(len(places), row), "|", color="black", ms=10)
    for x, value in zip(places, values, strict=True):
        offset = 0.2 if row == RAW_ROW else -0.24
        axes.text(x, row + offset, _number(value), ha="center", va="center", size=13)


def draw(figure: Figure) -> Callable[[Journey], None]:
    title = headline(figure)
    axes = figure.subplots()
    names = (Text("Mark", "原始成绩"), Text("Scaled", "归一化后"), Text("Back again", "再还原"))
    axes.set(xlim=(37, 123), ylim=(-0.4, 2.4), xticks=[])
    axes.set_yticks(ROWS, [str(name) for name in names], size=15)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    marks, steps = np.arange(40.0, 121, 10), np.arange(-2.0, 4)
    _ruler(axes, RAW_ROW, marks, marks)
    _ruler(axes, SCALED_ROW, place(steps), steps)
    _ruler(axes, RESTORED_ROW, marks, marks)

    (band,) = axes.plot([], [], color=ORANGE, lw=16, alpha=0.6, solid_capstyle="butt")
    (train,) = axes.plot([], [], "o-", color=GRAY, lw=1)
    (new,) = axes.plot([], [], "*-", color=RED, ms=20, gid="drag:mark")
    labels = (
        Text("Target range", "目标区间"),
        Text("Training marks", "训练数据"),
        Text("New mark", "新成绩"),
    )
    moving = (band, train, new)
    figure.legend(moving, map(str, labels), loc="outside lower center", ncols=3, frameon=False)
    for line in moving:
        line.set_animated(True)

    def update(journey: Journey) -> None:
        title.set_text(str(message(journey)))
        band.set_data(place(np.array([journey.low, journey.high])), [SCALED_ROW] * 2)
        # A NaN after each mark's three points lifts the pen, so that one line draws them all.
        paths = [TRAIN, place(journey.train_scaled), TRAIN, np.full(len(TRAIN), np.nan)]
        train.set_data(np.column_stack(paths).ravel(), np.tile([*ROWS, np.nan], len(TRAIN)))
        new.set_data([journey.mark, float(place(journey.scaled)), journey.restored], ROWS)

    return update


EXPLORER = Explorer(
    description=Text(
        "Three rulers: marks, their min-max values, and the way back. A new mark can leave the target range; once clipped, it comes back as another mark.",
        "三把尺子：原始成绩、归一化后、再还原。新成绩可能超出目标区间；一旦被截断，就还原不成原来的成绩。",
    ),
    controls={
        "mark": Slider(Text("New mark", "新成绩"), range(40, 121), start=110),
        "clip": Switch(Text("Clip (clip=True)", "截断（clip=True）")),
        "low": Slider(
            Text("Range from", "区间下端"), [n / 10 for n in range(-10, 6)], 0, (-1, -0.5, 0, 0.5)
        ),
        "high": Slider(
            Text("Range to", "区间上端"), [n / 10 for n in range(10, 21)], 1, (1, 1.5, 2)
        ),
    },
    compute=compute,
    draw=draw,
)
