"""Lesson 06: KNN's decision boundary, and the neighbours of one new part, for any k and scaler."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray
from sklearn.model_selection import train_test_split
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from scalelab.checking import Numbers
from scalelab.explorers import Choice, Explorer, Slider, headline, remember
from scalelab.style import CLASS_COLORS, CLASS_MARKERS, SCALER_COLORS, SCALER_NAMES
from scalelab.text import Text

KS = range(1, 32, 2)
SCALERS = {"raw": FunctionTransformer, "minmax": MinMaxScaler, "standard": StandardScaler}
TEMPERATURES = np.linspace(-3, 3, 240)
SPEEDS = np.linspace(-2400, 2400, 240)
GRID = np.stack(np.meshgrid(TEMPERATURES, SPEEDS), axis=-1).reshape(-1, 2)
NEW_PART = np.array([[1.2, -400.0]])
POINTS_SHOWN = 250


@cache
def parts() -> list[Any]:
    """The lesson's simulated table: X_train, X_test, y_train, y_test."""
    random = np.random.RandomState(42)
    z = random.normal(size=(2700, 2))
    noise = random.normal(scale=0.55, size=2700)
    y = (z[:, 0] + 0.8 * z[:, 1] + 0.45 * np.sin(2 * z[:, 0]) + noise > 0).astype(int)
    return train_test_split(z * [1, 800], y, test_size=0.3, stratify=y, random_state=42)


@dataclass(frozen=True)
class Votes:
    """What KNN says with one scaler. Row k − 1 of an array holds the result for k."""

    grid: NDArray[np.bool_]
    test: NDArray[np.bool_]
    accuracy: Numbers
    nearest: NDArray[np.intp]
    """The training rows nearest to NEW_PART, nearest first."""


@remember
def votes(scaler: str) -> Votes:
    """One search serves every k: the k nearest are the first k of the 31 nearest."""
    X_train, X_test, y_train, y_test = parts()
    scale = SCALERS[scaler]().fit(X_train).transform
    search = NearestNeighbors(n_neighbors=KS[-1]).fit(scale(X_train))

    def nearest(rows: Numbers) -> NDArray[np.intp]:
        return search.kneighbors(scale(rows), return_distance=False)

    def faulty(rows: Numbers) -> NDArray[np.bool_]:
        counts = y_train.astype(np.int8)[nearest(rows).T].cumsum(axis=0, dtype=np.int8)
        # A tie goes to class 0, as it does in KNeighborsClassifier.
        return counts > np.arange(1, KS[-1] + 1)[:, None] // 2

    test = faulty(X_test)
    return Votes(faulty(GRID), test, (test == y_test).mean(axis=1), nearest(NEW_PART)[0])


@dataclass(frozen=True)
class Boundary:
    k: int
    scaler: str
    region: Path
    """Where the prediction is "faulty"."""
    accuracy: Numbers
    """On the test rows, for k = 1, 2, 3 and so on."""
    voters: Numbers
    voter_labels: Numbers


def compute(k: int, scaler: str) -> Boundary:
    X_train, _, y_train, _ = parts()
    result = votes(scaler)
    faulty = result.grid[k - 1].reshape(len(SPEEDS), len(TEMPERATURES))
    tracer = contour_generator(TEMPERATURES, SPEEDS, faulty, fill_type="ChunkCombinedCode")
    (corners,), (codes,) = cast(Any, tracer.filled(0.5, 2))
    rows = result.nearest[:k]
    return Boundary(k, scaler, Path(corners, codes), result.accuracy, X_train[rows], y_train[rows])


def message(boundary: Boundary) -> Text:
    # Kept short: drawing its letters is the dearest part of a move.
    text = Text(
        "Accuracy {accuracy:.3f}. Faulty neighbours: {n} of {k}",
        "准确率 {accuracy:.3f}，{k} 个邻居中有 {n} 个次品",
    )
    k = boundary.k
    return text.format(accuracy=boundary.accuracy[k - 1], n=boundary.voter_labels.sum(), k=k)


def _pale(color: str) -> tuple[float, float, float]:
    red, green, blue = (0.7 + 0.3 * part for part in to_rgb(color))
    return red, green, blue


def _draw_map(axes: Axes) -> Callable[[Boundary], None]:
    X_train, _, y_train, _ = parts()
    axes.set(
        xlim=TEMPERATURES[[0, -1]],
        ylim=SPEEDS[[0, -1]],
        xlabel=str(Text("Temperature change (°C)", "温度偏差（°C）")),
        ylabel=str(Text("Speed change (rpm)", "转速偏差（转/分）")),
        facecolor=_pale(CLASS_COLORS[0]),
    )
    region = PathPatch(Path([(0, 0)]), fc=_pale(CLASS_COLORS[1]), lw=0, animated=True)
    axes.add_artist(region)
    voters = []
    for label, name in enumerate((Text("Good", "合格"), Text("Faulty", "次品"))):
        looks: dict[str, Any] = {"color": CLASS_COLORS[label], "animated": True}
        shown = X_train[:POINTS_SHOWN][y_train[:POINTS_SHOWN] == label]
        axes.plot(*shown.T, CLASS_MARKERS[label], ms=4, mew=0, **looks)
        voters += axes.plot(
            [], [], CLASS_MARKERS[label], mec="k", zorder=3, label=str(name), **looks
        )
    new_part = str(Text("New part", "新零件"))
    axes.plot(*NEW_PART.T, "k*", ms=20, mew=0, label=new_part, animated=True)
    axes.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=3,
        frameon=False,
        borderaxespad=0,
        handletextpad=0,
    )

    def update(boundary: Boundary) -> None:
        region.set_path(boundary.region)
        for label, line in enumerate(voters):
            line.set_data(*boundary.voters[boundary.voter_labels == label].T)

    return update


def _draw_accuracy(axes: Axes) -> Callable[[Boundary], None]:
    axes.set(xlim=(0, 32), ylim=(0.45, 1), xticks=(1, 9, 21, 31), xlabel="k")
    axes.set_title(str(Text("Test accuracy", "测试集准确率")))
    axes.grid(axis="y", alpha=0.4)
    axes.axhline(0.5, color="k", ls=":", lw=1.5)
    axes.text(31, 0.505, str(Text("Guessing", "瞎猜")), ha="right", va="bottom", size=13)
    (curve,) = axes.plot([], [], lw=3, animated=True)
    (dot,) = axes.plot([], [], "ko", ms=10, animated=True)

    def update(boundary: Boundary) -> None:
        curve.set_data(KS, boundary.accuracy[np.array(KS) - 1])
        curve.set_color(SCALER_COLORS[boundary.scaler])
        dot.set_data([boundary.k], [boundary.accuracy[boundary.k - 1]])

    return update


def draw(figure: Figure) -> Callable[[Boundary], None]:
    title = headline(figure)
    left, right = figure.subplots(1, 2, width_ratios=(3, 2))
    update_map, update_accuracy = _draw_map(left), _draw_accuracy(right)

    def update(boundary: Boundary) -> None:
        title.set_text(str(message(boundary)))
        update_map(boundary)
        update_accuracy(boundary)

    return update


EXPLORER = Explorer(
    description=Text(
        "On raw data KNN's regions are stripes and a new part's neighbours lie along a line. After scaling, the boundary is a diagonal and the neighbours surround the part.",
        "不缩放时，KNN 的预测区域是一道道横条，新零件的邻居排成一条横线；缩放后，边界是一条斜线，邻居围在它四周。",
    ),
    controls={
        "k": Slider(Text("Neighbours k", "邻居数 k"), KS, start=9),
        "scaler": Choice(
            Text("Scaler", "缩放方式"), {name: SCALER_NAMES[name] for name in SCALERS}, start="raw"
        ),
    },
    compute=compute,
    draw=draw,
    warm=lambda: [votes(name) for name in SCALERS],
)
