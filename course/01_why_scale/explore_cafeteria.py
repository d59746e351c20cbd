"""Lesson 01: the same students in other units get other neighbours, unless they are scaled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from scalelab.checking import Numbers
from scalelab.course import DATA
from scalelab.explorers import Choice, Explorer, Slider, Switch, headline, remember
from scalelab.style import CLASS_COLORS, CLASS_MARKERS
from scalelab.text import Text, say

NEIGHBOURS = 5
TEST_STUDENTS = 90
PER_KILOGRAM = {"kg": 1, "jin": 2, "g": 1000}
PER_MINUTE = {"h": 1 / 60, "min": 1, "s": 60}
PORTIONS = (Text("small", "小份"), Text("large", "大份"))
FEATURES = (Text("Weight", "体重"), Text("Time", "时间"))

Labels = NDArray[np.int64]


@cache
def split() -> tuple[Numbers, Numbers, Labels, Labels]:
    """The lesson's first split, in kilograms and minutes. A label is a place in PORTIONS."""
    table = pd.read_csv(DATA / "cafeteria.csv", encoding="utf-8")
    X = table[["weight_kg", "meal_minutes"]].to_numpy()
    y = (table["portion"] == "large").to_numpy(dtype=int)
    return tuple(train_test_split(X, y, test_size=TEST_STUDENTS, random_state=0))


@dataclass(frozen=True)
class Search:
    """Every test student's neighbours, with the rows as the model gets them."""

    train: Numbers
    test: Numbers
    neighbours: Labels
    guesses: Labels


@remember
def search(weight_unit: str, time_unit: str, scaled: bool) -> Search:
    X_train, X_test, y_train, _ = split()
    units = np.array([PER_KILOGRAM[weight_unit], PER_MINUTE[time_unit]])
    train, test = X_train * units, X_test * units
    if scaled:
        ranges = np.ptp(train, axis=0)
        train, test = train / ranges, test / ranges
    model = KNeighborsClassifier(NEIGHBOURS).fit(train, y_train)
    return Search(train, test, model.kneighbors(test, return_distance=False), model.predict(test))


@dataclass(frozen=True)
class Neighbourhood:
    student: int
    """A row of the test set."""
    neighbours: Labels
    """Rows of the training set."""
    guess: int
    accuracy: float
    shares: Numbers
    """Each feature's part of the squared distances to all the training students."""
    cloud: Numbers
    """The training rows with both axes on one ruler, on which the wider feature spans −1 to 1."""
    ranges: Numbers


def compute(weight_unit: str, time_unit: str, scaled: bool, student: int) -> Neighbourhood:
    found = search(weight_unit, time_unit, scaled)
    *_, y_test = split()
    row = student - 1
    squares = ((found.train - found.test[row]) ** 2).sum(axis=0)
    ranges = np.ptp(found.train, axis=0)
    return Neighbourhood(
        student=row,
        neighbours=found.neighbours[row],
        guess=found.guesses[row],
        accuracy=(found.guesses == y_test).mean(),
        shares=squares / squares.sum(),
        cloud=(2 * (found.train - found.train.min(axis=0)) - ranges) / ranges.max(),
        ranges=ranges,
    )


def message(state: Neighbourhood) -> Text:
    *_, y_test = split()
    right = state.guess == y_test[state.student]
    return Text(
        "The neighbours vote {guess}: {verdict}. Accuracy on all {n} test students: {accuracy:.2f}",
        "邻居投票选{guess}，{verdict}。全部 {n} 位测试同学的准确率：{accuracy:.2f}",
    ).format(
        guess=PORTIONS[state.guess],
        verdict=Text("right", "猜对了") if right else Text("wrong", "猜错了"),
        n=TEST_STUDENTS,
        accuracy=state.accuracy,
    )


def percent(share: float) -> str:
    # A feature that is drowned out still counts a little, so never 0% or 100%.
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _markers(axes: Axes, **looks: Any) -> list[Line2D]:
    """An empty set of points for each portion."""
    return [
        axes.plot([], [], marker, color=color, **looks)[0]
        for marker, color, _ in zip(CLASS_MARKERS, CLASS_COLORS, PORTIONS, strict=False)
    ]


def _place(markers: list[Line2D], points: Numbers, labels: Labels) -> None:
    for label, line in enumerate(markers):
        line.set_data(points[labels == label].T)


def draw(figure: Figure) -> Callable[[Neighbourhood], None]:
    X_train, X_test, y_train, _ = split()
    title = headline(figure)
    room, seen, bars = figure.subplots(1, 3, width_ratios=(5, 3, 2.4), gridspec_kw={"wspace": 0.07})

    room.set(xlim=(38, 87), ylim=(3.5, 35.5), yticks=range(5, 31, 5))
    room.set_title(str(Text("The five nearest to ★", "离 ★ 最近的五位同学")))
    room.set_xlabel(str(Text("Weight (always drawn in kg)", "体重（本图固定用千克）")))
    room.set_ylabel(str(Text("Meal time (min)", "用餐时间（分钟）")))
    _place(_markers(room, markersize=6, alpha=0.55, markeredgewidth=0), X_train, y_train)
    (spokes,) = room.plot([], [], color="black", linewidth=1.4, animated=True)
    (star,) = room.plot([], [], "k*", markersize=26, animated=True, gid="drag:student")
    voters = _markers(room, markersize=9, markeredgecolor="black", animated=True)
    room.legend(
        _markers(room),
        map(str, PORTIONS),
        loc="upper center",
        ncols=2,
        frameon=False,
        borderaxespad=0,
        borderpad=0,
    )

    seen.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.35), aspect="equal", xticks=[], yticks=[])
    seen.set(xlabel=str(FEATURES[0]), ylabel=str(FEATURES[1]))
    seen.set_title(str(Text("What the model sees", "模型看到的样子")))
    cloud = _markers(seen, markersize=5, markeredgewidth=0, animated=True)
    size = seen.text(0, 1.17, "", ha="center", va="center", size=13, animated=True)

    bars.set(ylim=(0, 1.15), yticks=[])
    bars.set_title(str(Text("Share of squares", "平方和里的占比")))
    bars.spines["left"].set_visible(False)
    columns = bars.bar([str(name) for name in FEATURES], 0, color="dimgray", animated=True)
    numbers = [bars.text(x, 0, "", ha="center", va="bottom", animated=True) for x in (0, 1)]

    def update(state: Neighbourhood) -> None:
        title.set_text(str(message(state)))
        student, neighbours = X_test[state.student], X_train[state.neighbours]
        star.set_data(student[:, None])
        spokes.set_data(np.array([end for each in neighbours for end in (student, each)]).T)
        _place(voters, neighbours, y_train[state.neighbours])
        _place(cloud, state.cloud, y_train)
        sides = (f"{each:.0f}" if each >= 1 else f"{each:.1f}" for each in state.ranges.round(2))
        size.set_text(say("{} wide, {} high", "宽 {}，高 {}").format(*sides))
        for column, number, share in zip(columns, numbers, state.shares, strict=True):
            column.set_height(share)
            number.set(y=share + 0.01, text=percent(share))

    return update


EXPLORER = Explorer(
    description=Text(
        "One student's five nearest neighbours change with the units of weight and time, unless the features are scaled.",
        "体重和时间换了单位，一位同学最近的五个邻居就跟着变；缩放以后则不再变化。",
    ),
    controls={
        "weight_unit": Choice(
            Text("Weight in", "体重单位"),
            {"g": Text("grams", "克"), "jin": Text("jin (½ kg)", "斤"), "kg": Text("kg", "千克")},
            start="g",
        ),
        "time_unit": Choice(
            Text("Time in", "时间单位"),
            {
                "h": Text("hours", "小时"),
                "min": Text("minutes", "分钟"),
                "s": Text("seconds", "秒"),
            },
            start="min",
        ),
        "student": Slider(Text("Student ★", "同学 ★"), range(1, TEST_STUDENTS + 1), start=1),
        "scaled": Switch(Text("Scale the columns", "缩放各列")),
    },
    compute=compute,
    draw=draw,
    warm=lambda: [search(*each) for each in product(PER_KILOGRAM, PER_MINUTE, (False, True))],
)
