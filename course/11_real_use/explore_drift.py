"""Lesson 11: one instrument drifts. The stored statistics notice, given enough new rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from scalelab.checking import Numbers
from scalelab.course import DATA
from scalelab.explorers import Choice, Explorer, Slider, headline, remember
from scalelab.style import BLUE, GRAY, GREEN, RED
from scalelab.text import Text

MEASUREMENTS = {
    "bill_length_mm": Text("Bill length", "喙长"),
    "bill_depth_mm": Text("Bill depth", "喙厚"),
    "flipper_length_mm": Text("Flipper length", "鳍肢长"),
    "body_mass_g": Text("Body mass", "体重"),
}
CATEGORIES = ["island", "sex"]
ERRORS = range(-30, 31)
"""By how many per cent the instrument reads too high."""


@dataclass(frozen=True)
class Sweep:
    """The test penguins at each of the `ERRORS` in one column."""

    z: Numbers
    """By error, penguin and measurement."""
    accuracies: Numbers


@dataclass(frozen=True)
class Watch:
    z: Numbers
    """The batch, by penguin and measurement."""
    limit: float
    error: int
    accuracies: Numbers
    """On all the test penguins, at each of the `ERRORS`, like `alarms`."""
    alarms: Any


@cache
def split() -> list[Any]:
    penguins = pd.read_csv(DATA / "penguins.csv")
    X, y = penguins[[*MEASUREMENTS, *CATEGORIES]], penguins["species"]
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)


@remember
def fitted() -> Any:
    """The lesson's model."""
    train, _, labels, _ = split()
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), list(MEASUREMENTS)),
        (OneHotEncoder(sparse_output=False), CATEGORIES),
    )
    return make_pipeline(prepare, KNeighborsClassifier()).fit(train, labels)


@remember
def sweep(column: str) -> Sweep:
    _, test, _, labels = split()
    drifted = pd.concat([test] * len(ERRORS))
    drifted[column] *= np.repeat(1 + np.array(ERRORS) / 100, len(test))
    prepared = fitted()[0].transform(drifted)
    right = fitted()[-1].predict(prepared).reshape(len(ERRORS), -1) == labels.to_numpy()
    z = prepared[:, : len(MEASUREMENTS)].reshape(len(ERRORS), len(test), -1)
    return Sweep(z, right.mean(axis=1))


def compute(error: int, rows: int, column: str) -> Watch:
    swept, limit = sweep(column), 3 / rows**0.5
    batches = swept.z[:, :rows]
    alarms = (np.abs(batches.mean(axis=1)) > limit).any(axis=1)
    return Watch(batches[ERRORS.index(error)], limit, error, swept.accuracies, alarms)


def message(watch: Watch) -> Text:
    now = ERRORS.index(watch.error)
    state = Text("ALARM.", "报警！") if watch.alarms[now] else Text("No alarm.", "没有报警。")
    figures = Text(
        "The furthest mean is {far:.2f} from 0 (limit {limit:.2f}). Accuracy {accuracy:.2f}.",
        "均值最多偏离 {far:.2f}，界限是 {limit:.2f}；准确率 {accuracy:.2f}。",
    )
    far = np.abs(watch.z.mean(axis=0)).max()
    return state + figures.format(far=far, limit=watch.limit, accuracy=watch.accuracies[now])


def draw(figure: Figure) -> Callable[[Watch], None]:
    title = headline(figure)
    seen, unseen = figure.subplots(1, 2, width_ratios=(3, 2))
    lanes = np.arange(len(MEASUREMENTS))
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, (len(split()[1]), 1))

    seen.set(xlim=(-8, 8), ylim=(3.5, -0.5), xticks=range(-6, 7, 2))
    seen.set_yticks(lanes, map(str, MEASUREMENTS.values()))
    seen.set_xlabel(
        str(Text("z-score (◆ mean; green: no alarm)", "z 分数（◆ 是均值，绿色是正常范围）"))
    )
    seen.set_title(str(Text("What the station can see", "考察站看得到的")))
    band = Rectangle((0, -0.5), 0, 4, color=GREEN, alpha=0.3, lw=0, animated=True)
    seen.add_patch(band)
    (penguins,) = seen.plot([], [], "o", color=GRAY, ms=4, alpha=0.5, animated=True)
    calm, ringing = (
        seen.plot([], [], "D", color=color, mec="black", ms=size, animated=True)[0]
        for color, size in ((BLUE, 9), (RED, 14))
    )

    unseen.set(
        xlim=(ERRORS[0] - 2, ERRORS[-1] + 2),
        ylim=(0.3, 1.04),
        xlabel=str(Text("Instrument's error (%)", "仪器偏差（%）")),
        ylabel=str(Text("Accuracy", "准确率")),
    )
    unseen.set_title(str(Text("What it cannot see", "考察站看不到的")))
    (curve,) = unseen.plot([], [], color=RED, ls=":", animated=True)
    (quiet,) = unseen.plot([], [], color=GREEN, lw=6, animated=True)
    (spot,) = unseen.plot([], [], "o", color="black", ms=10, animated=True, gid="drag:error")
    names = (Text("No alarm", "不报警"), Text("Alarm", "报警"))
    unseen.legend(
        [quiet, curve], map(str, names), loc="lower right", ncols=2, frameon=False, columnspacing=1
    )

    def update(watch: Watch) -> None:
        title.set_text(str(message(watch)))
        band.set(x=-watch.limit, width=2 * watch.limit)
        penguins.set_data(watch.z.ravel(), (lanes + jitter[: len(watch.z)]).ravel())
        means = watch.z.mean(axis=0)
        beyond = np.abs(means) > watch.limit
        calm.set_data(means[~beyond], lanes[~beyond])
        ringing.set_data(means[beyond], lanes[beyond])
        curve.set_data(ERRORS, watch.accuracies)
        quiet.set_data(ERRORS, np.where(watch.alarms, np.nan, watch.accuracies))
        spot.set_data([watch.error], [watch.accuracies[ERRORS.index(watch.error)]])

    return update


EXPLORER = Explorer(
    description=Text(
        "New penguins' z-scores slide away from 0 as one instrument drifts, beside the model's accuracy. A large batch raises the alarm sooner than a small one.",
        "一件仪器出现偏差时，新数据的 z 分数逐渐偏离 0，旁边是模型的准确率。每批行数越多，报警越早。",
    ),
    controls={
        "error": Slider(Text("Error (%)", "仪器偏差（%）"), ERRORS, start=0),
        "rows": Slider(Text("New rows", "每批行数"), [n * n for n in range(2, 11)], start=100),
        "column": Choice(Text("Faulty column", "出偏差的列"), MEASUREMENTS, start="bill_length_mm"),
    },
    compute=compute,
    draw=draw,
    warm=lambda: [sweep(column) for column in MEASUREMENTS],
)
