"""Three panels: the columns' spreads, their shares of the distance, and the scalers' scores."""

import unicodedata
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from scalelab.explorers import headline
from scalelab.project.scores import SCALERS, metric
from scalelab.project.state import Spread, State, score_text, size_text
from scalelab.style import RED, SCALER_COLORS, SCALER_NAMES
from scalelab.text import Text

MOST_SHOWN = 6
Update = Callable[[State], None]


def shorten(name: str, width: int) -> str:
    """On one line of about `width` letters, of which a Chinese character takes two."""
    name = " ".join(name[:200].split())
    wide = (unicodedata.east_asian_width(each) == "W" or each.isupper() for each in name)
    fitting = sum(total <= width for total in accumulate(1 + each for each in wide))
    # The end is kept because it often tells similar names apart.
    return name if fitting == len(name) else f"{name[: fitting - 4]}…{name[-3:]}"


def _label(name: str) -> str:
    """A user's column name, in characters that the figure's fonts have."""
    fonts = [font_manager.get_font(font_manager.findfont(each)) for each in rcParams["font.family"]]
    return "".join(
        each if any(font.get_char_index(ord(each)) for font in fonts) else "□"
        for each in shorten(name, 18)
    )


def message(state: State) -> Text:
    if state.comparison is None:
        return state.plan.obstacle or Text("", "")
    shares, scores = state.comparison.shares[state.scaler], state.comparison.scores[state.scaler]
    top = max(shares, key=lambda name: round(shares[name], 6))
    tied = sum(abs(share - shares[top]) < 1e-6 for share in shares.values())
    lead = Text("{name} has {share:.0%} of the distance.", "{name} 占距离的 {share:.0%}，")
    if tied > 1:
        lead = Text("{n} columns have {share:.0%} each.", "{n} 列各占距离的 {share:.0%}，")
    score = Text("{metric} {mean} ± {spread}", "{metric} {mean} ± {spread}")
    return (Text("{scaler}:", "{scaler}：") + lead + score).format(
        scaler=SCALER_NAMES[state.scaler],
        name=_label(top),
        n=tied,
        share=shares[top],
        metric=metric(state.plan),
        mean=score_text(scores.mean()),
        spread=score_text(scores.std()),
    )


def draw(spreads: dict[str, Spread], others: bool, figure: Figure) -> Update:
    """`others` says whether the table has usable columns besides these number columns."""
    title = headline(figure)
    title.set_parse_math(False)
    widest = sorted(spreads, key=lambda name: -spreads[name].deviation)[:MOST_SHOWN]
    boxes, bars, scores = figure.subplots(1, 3, width_ratios=(5, 3.4, 4.6))
    labels = list(map(_label, widest))
    if others or len(spreads) > MOST_SHOWN:
        labels.append(str(Text("(all others)", "（其余各列）")))
    for axes in (boxes, bars):
        axes.set(ylim=(len(labels) - 0.5, -0.6), yticks=[])
    boxes.set_yticks(range(len(labels)), labels, parse_math=False)
    updates = [
        _draw_spreads(boxes, {name: spreads[name] for name in widest}),
        _draw_shares(bars, widest),
        _draw_scores(scores),
    ]

    def update(state: State) -> None:
        title.set_text(str(message(state)))
        for each in updates:
            each(state)

    return update


def _line(axes: Axes, **looks: Any) -> Any:
    return axes.plot([], [], animated=True, solid_capstyle="butt", **looks)[0]


def _set_segments(line: Any, segments: list[tuple[float, float, int]]) -> None:
    """Several (start, end, row) as one line, which is quicker to draw than one each."""
    points = [(x, row) for start, end, row in segments for x in (start, end, np.nan)]
    line.set_data(*np.reshape(points, (-1, 2)).T)


def _draw_spreads(axes: Axes, spreads: dict[str, Spread]) -> Update:
    axes.set(
        xlim=(-1.3, 2.1), xticks=[], title=str(Text("Spread, one ruler", "分散程度（同一把尺子）"))
    )
    axes.set_xlabel(
        str(Text("Dots: outliers; σ: raw deviation", "圆点：异常值；σ：原始标准差")), size=12
    )
    for row, spread in enumerate(spreads.values()):
        axes.text(2.1, row - 0.12, f"σ {size_text(spread.deviation)}", ha="right", size=12)
    whiskers, boxes = _line(axes, lw=1.5), _line(axes, lw=14)
    dots = _line(axes, ls="", marker="o", ms=5, color=RED)
    beyond = _line(axes, ls="", marker="X", ms=8, color=RED, clip_on=False)
    mark = axes.text(
        0, 0, str(Text("the target", "预测目标")), va="center", ha="center", size=13, animated=True
    )

    def update(state: State) -> None:
        divisors = state.comparison.divisors[state.scaler] if state.comparison else {}
        rows = {row: name for row, name in enumerate(spreads) if name in divisors}
        reach = max((np.abs(spreads[n].box).max() / divisors[n] for n in rows.values()), default=0)
        ends, points = {}, [np.empty((0, 2))]
        for row, name in rows.items():
            unit = divisors[name] * (reach or 1)
            ends[row] = spreads[name].box / unit
            far = spreads[name].outliers
            far = far[np.linspace(0, len(far) - 1, min(len(far), 30)).astype(int)] / unit
            points.append(np.column_stack([far, np.full(len(far), row + 0.12)]))
        _set_segments(whiskers, [(box[0], box[3], row) for row, box in ends.items()])
        # A box too thin to see is still drawn as a sliver.
        _set_segments(boxes, [(b[1] - 0.01, b[2] + 0.01, row) for row, b in ends.items()])
        for line in (whiskers, boxes):
            line.set_color(SCALER_COLORS[state.scaler])
        x, y = np.vstack(points).T
        inside = x == x.clip(-1.25, 2.05)
        dots.set_data(x[inside], y[inside])
        beyond.set_data(x[~inside].clip(-1.25, 2.05), y[~inside])
        mark.set_visible(state.plan.target in spreads)
        if mark.get_visible():
            mark.set_y(list(spreads).index(state.plan.target))

    return update


def _draw_shares(axes: Axes, names: list[str]) -> Update:
    axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], title=str(Text("Share of distance", "占距离的比例")))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", alpha=0.4)
    bars = _line(axes, lw=14)

    def update(state: State) -> None:
        shares = state.comparison.shares[state.scaler] if state.comparison else {}
        lengths = [shares.get(name, 0) for name in names]
        lengths.append(sum(shares.values()) - sum(lengths))
        _set_segments(bars, [(0, length, row) for row, length in enumerate(lengths)])
        bars.set_color(SCALER_COLORS[state.scaler])

    return update


def _draw_scores(axes: Axes) -> Update:
    axes.set(xlim=(-0.05, 1.03), xticks=[0, 0.5, 1], ylim=(len(SCALERS) - 0.6, -0.7))
    axes.set_title(str(Text("KNN score in 5 folds", "KNN 五折得分")))
    axes.set_xlabel(str(Text("Dashed: a blind guess", "虚线是盲猜的得分")), size=12)
    axes.set_yticks(range(len(SCALERS)), [str(SCALER_NAMES[name]) for name in SCALERS])
    chosen = _line(axes, lw=44, color="0.92", zorder=1)
    guess = _line(axes, lw=1.5, ls="--", color="0.6")
    folds = [_line(axes, ls="", marker="o", alpha=0.7, color=SCALER_COLORS[n]) for n in SCALERS]
    means = [
        axes.text(0, row - 0.04, "", ha="center", size=13, animated=True)
        for row in range(len(SCALERS))
    ]

    def update(state: State) -> None:
        _set_segments(chosen, [(-0.04, 1.03, list(SCALERS).index(state.scaler))])
        for artist in (guess, *folds, *means):
            artist.set_visible(state.comparison is not None)
        if state.comparison is None:
            return
        # An R² below 0 stops at the axis; its label tells the rest.
        guess.set_data([max(state.comparison.guess, 0)] * 2, axes.get_ylim())
        for row, scores in enumerate(state.comparison.scores.values()):
            folds[row].set_data(scores.clip(0), np.full(len(scores), row + 0.18))
            means[row].set(text=score_text(scores.mean()), x=np.clip(scores.mean(), 0.16, 0.9))

    return update
