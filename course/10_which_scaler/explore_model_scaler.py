"""Lesson 10: any table, model and scaler, scored against raw on the same splits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn import config_context
from sklearn.datasets import load_iris, load_wine
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from scalelab.checking import Numbers
from scalelab.course import DATA
from scalelab.explorers import Choice, Explorer, headline, remember
from scalelab.style import GRAY, SCALER_COLORS, SCALER_NAMES
from scalelab.text import Text

SPLITS = StratifiedShuffleSplit(n_splits=10, test_size=0.3, random_state=0)
SCALERS = {
    "raw": FunctionTransformer,
    "standard": StandardScaler,
    "minmax": MinMaxScaler,
    "robust": RobustScaler,
}
MODELS = {
    "knn": KNeighborsClassifier,
    "svm": SVC,
    "tree": partial(DecisionTreeClassifier, random_state=0),
}
COLUMN_NOTES = {
    "wine": Text("13 columns; the last is proline", "共 13 列，最后一列是脯氨酸"),
    "iris": Text("4 columns, all in centimetres", "共 4 列，单位都是厘米"),
    "noise": Text("4 real columns, then 20 of noise", "前 4 列是真实数据，后 20 列是噪声"),
    "typos": Text(
        "4 columns; 4 typos (× 100) in the first", "共 4 列，第 1 列有 4 处笔误（× 100）"
    ),
}


@dataclass(frozen=True)
class Comparison:
    data: str
    scaler: str
    loudness: Numbers
    """Each scaled column's interquartile range, as a fraction of the largest."""
    raw_scores: Numbers
    scores: Numbers


@cache
def load(data: str) -> tuple[Numbers, Numbers]:
    if data == "typos":
        penguins = pd.read_csv(DATA / "penguins.csv", encoding="utf-8")
        sizes = penguins.loc[:, "bill_length_mm":"body_mass_g"].dropna()
        X = sizes.to_numpy(copy=True)
        # Several typos, so that every split has one among its training rows.
        X[::100, 0] *= 100
        return X, pd.factorize(penguins["species"][sizes.index])[0]
    X, y = (load_wine if data == "wine" else load_iris)(return_X_y=True)
    if data == "noise":
        X = np.hstack([X, np.random.default_rng(0).normal(0, 0.01, (len(X), 20))])
    return X, y


@remember
def _scaled_splits(data: str, scaler: str) -> list[tuple[Numbers, Numbers, Numbers, Numbers]]:
    X, y = load(data)
    parts = []
    for train, test in SPLITS.split(X, y):
        scaled = SCALERS[scaler]().fit(X[train]).transform(X)
        parts.append((scaled[train], y[train], scaled[test], y[test]))
    return parts


@remember
def _scores(data: str, model: str, scaler: str) -> Numbers:
    # On tables this small, checking the input costs as much as fitting.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return np.array(
            [
                np.mean(MODELS[model]().fit(train, labels).predict(test) == truth)
                for train, labels, test, truth in _scaled_splits(data, scaler)
            ]
        )


def compute(data: str, model: str, scaler: str) -> Comparison:
    # The middle half describes ordinary rows, where a deviation would describe the typos.
    low, high = np.percentile(_scaled_splits(data, scaler)[0][0], [25, 75], axis=0)
    loudness = (high - low) / (high - low).max()
    return Comparison(
        data, scaler, loudness, _scores(data, model, "raw"), _scores(data, model, scaler)
    )


def message(comparison: Comparison) -> Text:
    raw, scaled = comparison.raw_scores, comparison.scores
    if comparison.scaler == "raw":
        return Text(
            "Raw: mean accuracy {raw:.1%}. Will a scaler raise it? Guess, then choose one.",
            "不缩放：平均准确率 {raw:.1%}。缩放后会提高吗？先猜，再选一种试试。",
        ).format(raw=raw.mean())
    return Text(
        "Mean accuracy {raw:.1%} → {scaled:.1%}. Splits: {up} better, {down} worse, {same} level.",
        "平均准确率 {raw:.1%} → {scaled:.1%}：{up} 次提高，{down} 次下降，{same} 次持平。",
    ).format(
        raw=raw.mean(),
        scaled=scaled.mean(),
        up=(scaled > raw).sum(),
        down=(scaled < raw).sum(),
        same=(scaled == raw).sum(),
    )


def _bar_outlines(heights: Numbers) -> list[list[tuple[float, float]]]:
    """Bars that share the width from 0 to 1, however many they are."""
    width = 1 / len(heights)
    lefts = (np.arange(len(heights)) + 0.1) * width
    return [
        [(left, 0), (left, height), (left + 0.8 * width, height), (left + 0.8 * width, 0)]
        for left, height in zip(lefts, heights, strict=True)
    ]


def draw(figure: Figure) -> Callable[[Comparison], None]:
    title = headline(figure)
    columns, scores = figure.subplots(1, 2, width_ratios=(5, 4))

    columns.set(xlim=(0, 1), ylim=(0, 1.05), xticks=[], xlabel=" ")
    columns.set_title(str(Text("How loud is each column?", "每一列的嗓门有多大？")))
    columns.set_ylabel(
        str(Text("Interquartile range (widest = 1)", "四分位距（最大的记为 1）")), size=13
    )
    bars = PolyCollection([], linewidths=1.5, animated=True)
    columns.add_collection(bars, autolim=False)
    note = columns.text(
        0.5, -0.03, "", transform=columns.transAxes, ha="center", va="top", animated=True
    )

    scores.set(xlim=(-0.3, 1.3), ylim=(0.3, 1.03), ylabel=str(Text("Test accuracy", "测试准确率")))
    scores.set_title(str(Text("One line for each of 10 splits", "10 次划分，每次一条线")))
    scores.set_xticks([0, 1], [str(SCALER_NAMES["raw"]), str(Text("Your choice", "你的选择"))])
    scores.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    (lines,) = scores.plot([], [], lw=1.5, alpha=0.6, animated=True)
    (raw_marks,) = scores.plot([], [], "s", color=GRAY, alpha=0.7, animated=True)
    (scaled_marks,) = scores.plot([], [], "o", alpha=0.7, animated=True)

    def update(comparison: Comparison) -> None:
        color = SCALER_COLORS[comparison.scaler]
        count = len(comparison.scores)
        title.set_text(str(message(comparison)))
        note.set_text(str(COLUMN_NOTES[comparison.data]))
        bars.set_verts(_bar_outlines(comparison.loudness))
        bars.set_color(color)
        # NaN lifts the pen between splits, so one artist draws them all.
        ends = np.column_stack([comparison.raw_scores, comparison.scores, np.full(count, np.nan)])
        lines.set_data(np.tile([0, 1, np.nan], count), ends.ravel())
        lines.set_color(color)
        raw_marks.set_data(np.zeros(count), comparison.raw_scores)
        scaled_marks.set_data(np.ones(count), comparison.scores)
        scaled_marks.set_color(color)

    return update


EXPLORER: Explorer[Comparison] = Explorer(
    description=Text(
        "For a chosen table, model and scaler: each column's spread, and the accuracy on ten splits before and after scaling.",
        "任选数据、模型和缩放器，查看各列的分散程度，以及十次划分中缩放前后的准确率。",
    ),
    controls={
        "data": Choice(
            Text("Table", "数据"),
            {
                "wine": Text("Wine", "葡萄酒"),
                "iris": Text("Iris", "鸢尾花"),
                "noise": Text("Iris + noise", "鸢尾花加噪声"),
                "typos": Text("Penguins + typos", "有笔误的企鹅表"),
            },
            start="wine",
        ),
        "model": Choice(
            Text("Model", "模型"),
            {"knn": Text("KNN", "KNN"), "svm": Text("SVM", "SVM"), "tree": Text("Tree", "决策树")},
            start="knn",
        ),
        "scaler": Choice(Text("Scaler", "缩放器"), SCALER_NAMES, start="standard"),
    },
    compute=compute,
    draw=draw,
    warm=lambda: [compute(**each) for each in EXPLORER.every_setting()],
)
