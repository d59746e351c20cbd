"""Lesson 04: one mistyped bill length squeezes its column, by as much as it swells the divisor."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from scalelab.checking import Numbers
from scalelab.course import DATA
from scalelab.explorers import Explorer, Slider, headline
from scalelab.style import CLASS_COLORS, CLASS_MARKERS, SCALER_COLORS, SCALER_NAMES
from scalelab.text import Text

SPECIES = {
    "Adelie": Text("Adélie", "阿德利企鹅"),
    "Chinstrap": Text("Chinstrap", "帽带企鹅"),
    "Gentoo": Text("Gentoo", "巴布亚企鹅"),
}
DIVISOR_NAMES = {
    "standard": Text("Deviation", "标准差"),
    "minmax": Text("Range", "极差"),
    "robust": Text("IQR", "四分位距"),
}
# The same on both axes, and wide enough for every correct penguin at every setting.
LIMITS = {"standard": (-3.2, 3.2), "minmax": (-0.15, 1.15), "robust": (-2.2, 2.2)}
SLIPS = (1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 70, 100)
SIZES = (*range(20, 100, 10), *range(100, 340, 20), 342)


@cache
def penguins() -> tuple[Numbers, NDArray[np.str_]]:
    """Bill length and depth, and species. Shuffled, so that the first rows are a fair sample."""
    bills = ["bill_length_mm", "bill_depth_mm"]
    table = pd.read_csv(DATA / "penguins.csv", encoding="utf-8").dropna(subset=bills)
    table = table.sample(frac=1, random_state=0)
    return table[bills].to_numpy(), table["species"].to_numpy(str)


@dataclass(frozen=True)
class Panel:
    scaled: Numbers
    """The first row is the mistyped one."""
    growth: float
    """The bill length's divisor, over what it would be without the typo."""


@dataclass(frozen=True)
class Sample:
    true_length: float
    typed_length: float
    species: NDArray[np.str_]
    panels: dict[str, Panel]


def rulers(table: Numbers) -> dict[str, tuple[Numbers, Numbers]]:
    """What each scaler subtracts, and what it divides by."""
    least, lower, median, upper, most = np.percentile(table, [0, 25, 50, 75, 100], axis=0)
    return {
        "standard": (table.mean(axis=0), table.std(axis=0)),
        "minmax": (least, most - least),
        "robust": (median, upper - lower),
    }


def compute(slip: float, size: int) -> Sample:
    bills, species = penguins()
    typed = bills[:size].copy()
    typed[0, 0] *= slip
    clean = rulers(bills[:size])
    panels = {
        name: Panel((typed - centre) / divisor, divisor[0] / clean[name][1][0])
        for name, (centre, divisor) in rulers(typed).items()
    }
    return Sample(bills[0, 0], typed[0, 0], species[:size], panels)


def message(sample: Sample) -> Text:
    if sample.typed_length == sample.true_length:
        text = Text(
            "{n} penguins and no typo: the three pictures are much alike.",
            "{n} 只企鹅，没有笔误：三张图差不多。",
        )
    else:
        text = Text(
            "Among {n} penguins, one bill of {true:g} mm is typed as {typed:.5g}.",
            "{n} 只企鹅里，有一只的喙长 {true:g} 毫米被敲成了 {typed:.5g}。",
        )
    return text.format(n=len(sample.species), true=sample.true_length, typed=sample.typed_length)


def _draw_panel(axes: Axes, name: str) -> Callable[[Sample], None]:
    low, high = LIMITS[name]
    ticks = (0, 0.5, 1) if name == "minmax" else (-2, 0, 2)
    axes.set(xlim=(low, high), ylim=(low, high), aspect="equal", xticks=ticks, yticks=ticks)
    axes.set_xlabel(str(Text("Scaled bill length", "缩放后的喙长")))
    axes.set_title(str(SCALER_NAMES[name]), color=SCALER_COLORS[name], pad=22)
    growth = axes.text(0.5, 1.03, "", transform=axes.transAxes, ha="center", animated=True)
    dots = {
        species: axes.plot([], [], marker, color=color, ms=5, mew=0, label=str(label))[0]
        for (species, label), marker, color in zip(
            SPECIES.items(), CLASS_MARKERS, CLASS_COLORS, strict=True
        )
    }
    (typo,) = axes.plot([], [], "k*", ms=14, clip_on=False, label=str(Text("Typo", "笔误")))
    typo.set_gid("drag:slip" if name == "minmax" else None)
    beyond_label = str(Text("Typo, off the chart", "笔误（已超出图外）"))
    (beyond,) = axes.plot([], [], "k>", ms=11, clip_on=False, label=beyond_label)

    def update(sample: Sample) -> None:
        panel = sample.panels[name]
        growth.set_text(f"{DIVISOR_NAMES[name]} ×{panel.growth:.1f}")
        for species, line in dots.items():
            line.set_data(*panel.scaled[1:][sample.species[1:] == species].T)
        length, depth = panel.scaled[0]
        typo.set_data([length if length <= high else np.nan], [depth])
        beyond.set_data([high if length > high else np.nan], [depth])

    return update


def draw(figure: Figure) -> Callable[[Sample], None]:
    title = headline(figure)
    # The automatic layout lets the labels of square axes run into the headline and the legend.
    figure.set_layout_engine("none")
    margins = {"left": 0.05, "right": 0.98, "bottom": 0.235, "top": 0.77, "wspace": 0.1}
    panels = figure.subplots(1, 3, gridspec_kw=margins)
    updates = [_draw_panel(axes, name) for axes, name in zip(panels, LIMITS, strict=True)]
    panels[0].set_ylabel(str(Text("Scaled bill depth", "缩放后的喙厚")))
    legend = figure.legend(
        handles=panels[0].lines,
        loc="lower center",
        ncols=5,
        frameon=False,
        handletextpad=0,
        borderaxespad=0,
    )
    for handle in legend.get_lines():
        handle.set_markersize(10)
    # Only now, or the legend's copies of them would be drawn on every move too.
    for axes in panels:
        for line in axes.lines:
            line.set_animated(True)

    def update(sample: Sample) -> None:
        title.set_text(str(message(sample)))
        for update_panel in updates:
            update_panel(sample)

    return update


EXPLORER = Explorer(
    description=Text(
        "Penguins' bill length against bill depth under three scalers. As one typo grows, min-max and standardization squeeze the bill lengths into a line; robust scaling does not.",
        "三种缩放下企鹅的喙长和喙厚。笔误越大，归一化和标准化越把喙长挤成一条线，稳健缩放则不受影响。",
    ),
    controls={
        "slip": Slider(Text("Typo: times", "笔误的倍数"), SLIPS, start=3),
        "size": Slider(Text("Penguins", "企鹅数量"), SIZES, start=240),
    },
    compute=compute,
    draw=draw,
)
