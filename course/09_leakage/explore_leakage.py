"""Lesson 09: where each scaling mistake puts the test rows, and what that costs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split

from scalelab.checking import Numbers
from scalelab.explorers import Choice, Explorer, Slider, Switch, headline, remember
from scalelab.questions.recipes import standardize
from scalelab.style import BLUE, CLASS_COLORS, CLASS_MARKERS, GRAY, RED
from scalelab.text import Text

Labels = NDArray[np.int64]

SPLITS = 20
NEIGHBOURS = 5
BATCHES = (1, 2, 3, 4, 5, 6, 8, 10, 14, 18, 27, 54)
SHOWN_COLUMNS = [0, 6]  # Alcohol and flavanoids, in which the three kinds lie well apart.
EDGE = 3.2
WAYS = {
    "right": Text("Right way", "正确做法"),
    "all": Text("Fit on all data", "用全部数据拟合"),
    "unscaled": Text("Test unscaled", "测试集没缩放"),
    "refit": Text("Refit on each batch", "每批重新拟合"),
}
REMARKS = {
    "right": Text("One ruler, whatever the batch.", "不管怎么分批，尺子都不变。"),
    "all": Text("A leak, too small to see here.", "有泄露，但在这里看不出来。"),
    "unscaled": Text("Raw rows lie far beyond the edge.", "原始数值远在图外，这里画在边上。"),
    "refit": Text("Each batch gets its own ruler.", "每一批各用各的尺子。"),
}


@dataclass(frozen=True)
class Split:
    train: Numbers
    test: Numbers
    train_labels: Labels
    test_labels: Labels


@dataclass(frozen=True)
class Outcome:
    way: str
    train: Numbers
    """The first split's rows as the model sees them, like `test`."""
    test: Numbers
    predicted: Labels
    accuracies: Numbers
    """One for each split."""


@cache
def splits() -> list[Split]:
    X, y = load_wine(return_X_y=True)
    return [
        Split(*train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed))
        for seed in range(SPLITS)
    ]


def refit_in_batches(rows: Numbers, batch: int) -> Numbers:
    """What a new StandardScaler for each `batch` rows gives."""
    starts, home = np.arange(0, len(rows), batch), np.arange(len(rows)) // batch
    sizes = np.bincount(home)[:, None]
    centred = rows - (np.add.reduceat(rows, starts) / sizes)[home]
    deviations = np.sqrt(np.add.reduceat(centred**2, starts) / sizes)
    return centred / np.where(deviations < 1e-9, 1, deviations)[home]


def as_seen(split: Split, way: str, batch: int, grouped: bool) -> tuple[Numbers, Numbers]:
    ruler = np.vstack([split.train, split.test]) if way == "all" else split.train
    train = standardize(split.train, ruler)
    if way == "unscaled":
        return train, split.test
    if way == "refit":
        arrival = np.argsort(split.test_labels, kind="stable") if grouped else slice(None)
        test = np.empty_like(split.test)
        test[arrival] = refit_in_batches(split.test[arrival], batch)
        return train, test
    return train, standardize(split.test, ruler)


def predict(train: Numbers, labels: Labels, test: Numbers) -> Labels:
    """KNN's vote. Twenty calls to scikit-learn would take longer than a move may."""
    # A test row's own squared length is the same for all its neighbours, so it is left out.
    distances = (train**2).sum(axis=1) - 2 * test @ train.T
    votes = labels[np.argpartition(distances, NEIGHBOURS)[:, :NEIGHBOURS]]
    return (votes[..., None] == np.arange(3)).sum(axis=1).argmax(axis=1)


@remember
def compute(way: str, batch: int, grouped: bool) -> Outcome:
    seen = [as_seen(split, way, batch, grouped) for split in splits()]
    predicted = [
        predict(train, split.train_labels, test)
        for split, (train, test) in zip(splits(), seen, strict=True)
    ]
    right = np.equal(predicted, [split.test_labels for split in splits()])
    return Outcome(way, *seen[0], predicted[0], right.mean(axis=1))


def draw(figure: Figure) -> Callable[[Outcome], None]:
    title = headline(figure)
    plane, scores = figure.subplots(1, 2, width_ratios=(5, 2))
    first, honest = splits()[0], compute("right", batch=1, grouped=False)

    limits = (-EDGE - 0.25, EDGE + 0.25)
    plane.set(
        xlim=limits,
        ylim=limits,
        xlabel=str(Text("Alcohol, as KNN sees it", "KNN 看到的酒精含量")),
        ylabel=str(Text("Flavanoids", "类黄酮")),
    )
    plane.set_title(str(Text("One split, 2 of the 13 columns", "其中一次划分（13 列中的 2 列）")))
    looks = [{"color": c, "marker": m} for c, m in zip(CLASS_COLORS, CLASS_MARKERS, strict=True)]
    trained = [plane.plot([], [], ls="", ms=6, alpha=0.3, animated=True)[0] for _ in looks]
    tested = [plane.plot([], [], ls="", ms=9, mec="black", animated=True)[0] for _ in looks]
    for line, look in zip(trained + tested, looks * 2, strict=True):
        line.set(**look)
    (crosses,) = plane.plot([], [], "x", color="black", ms=13, mew=2, animated=True)
    keys = [
        plane.plot([], [], "o", color=GRAY, ms=6, alpha=0.4)[0],
        plane.plot([], [], "o", color=GRAY, ms=9, mec="black")[0],
        plane.plot([], [], "x", color="black", ms=11, mew=2)[0],
    ]
    names = (Text("Training", "训练集"), Text("Test", "测试集"), Text("Wrong", "判错的"))
    plane.legend(
        keys, map(str, names), loc="center left", bbox_to_anchor=(0.98, 0.5), handletextpad=0
    ).set_frame_on(False)

    scores.set(xlim=(-0.5, 1.5), ylim=(0, 1.04), ylabel=str(Text("Accuracy", "准确率")))
    scores.set_xticks([0, 1], [str(WAYS["right"]), str(Text("Now", "当前做法"))])
    scores.set_title(str(Text("{n} splits", "{n} 次划分").format(n=SPLITS)))
    scores.axhline(1 / 3, color=GRAY, ls="--", lw=1.5)
    scores.text(-0.45, 0.3, str(Text("Guessing", "瞎猜")), va="top", size=13)
    fan = np.linspace(-0.3, 0.3, SPLITS)
    scores.plot(fan, honest.accuracies, "o", color=BLUE, ms=6)
    (dots,) = scores.plot(1 + fan, honest.accuracies, "o", color=RED, ms=6, animated=True)

    def update(outcome: Outcome) -> None:
        figures = Text(
            "Accuracy {now:.3f} (right way {right:.3f}).",
            "准确率 {now:.3f}，正确做法是 {right:.3f}。",
        )
        figures = figures.format(now=outcome.accuracies.mean(), right=honest.accuracies.mean())
        title.set_text(str(figures + REMARKS[outcome.way]))
        test = outcome.test[:, SHOWN_COLUMNS].clip(-EDGE, EDGE)
        for kind in range(len(looks)):
            trained[kind].set_data(outcome.train[first.train_labels == kind][:, SHOWN_COLUMNS].T)
            tested[kind].set_data(test[first.test_labels == kind].T)
        crosses.set_data(test[outcome.predicted != first.test_labels].T)
        dots.set_ydata(outcome.accuracies)

    return update


EXPLORER: Explorer[Outcome] = Explorer(
    description=Text(
        "Test wines among the training wines under each scaling mistake, beside the accuracy on 20 splits. Refitting on small or one-sided batches moves them away from their own kind.",
        "各种缩放错法下，测试样本落在训练样本中的什么位置，以及 20 次划分的准确率。每批重新拟合时，如果批太小或种类单一，测试样本就会偏离同类。",
    ),
    controls={
        "way": Choice(Text("Scaling", "做法"), WAYS, start="refit"),
        "batch": Slider(Text("Rows in a batch", "每批行数"), BATCHES, start=10),
        "grouped": Switch(Text("Wines arrive kind by kind", "同种酒扎堆到来")),
    },
    compute=compute,
    draw=draw,
    warm=lambda: [compute(**each) for each in EXPLORER.every_setting()],
)
