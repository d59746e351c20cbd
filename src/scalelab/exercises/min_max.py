"""Lesson 03: min-max scaling."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import sklearn

from scalelab.checking import (
    Function,
    Level,
    Mistake,
    Numbers,
    Object,
    Option,
    Quiz,
    Rejected,
    Value,
    Worksheet,
)
from scalelab.exercises import common
from scalelab.exercises.common import min_max, standardize
from scalelab.text import Text

DIVIDED_BY_MAXIMUM = Mistake(
    "divided-by-maximum",
    lambda X: (X - X.min(axis=0)) / X.max(axis=0),
    Text(
        "You subtracted the minimum but divided by the maximum, so the largest value misses the top. How long is the way from minimum to maximum?",
        "你减去了最小值，除的却是最大值，所以最大的数到不了上端。从最小值到最大值，这段路有多长？",
    ),
    section="3.1",
)
ONLY_DIVIDED_BY_MAXIMUM = Mistake(
    "minimum-ignored",
    lambda X: X / X.max(axis=0),
    Text(
        "You only divided by the maximum, which works only when the minimum is 0. Measure from the smallest value.",
        "你只除以了最大值，这只在最小值是 0 时才成立。要从最小的那个数量起。",
    ),
    section="3.1",
)
DIVIDING_ONLY = Mistake(
    "dividing-only",
    lambda X: X / np.ptp(X, axis=0),
    Text(
        "You divided by the range without subtracting first. What must the smallest value become?",
        "你直接除以了极差，没有先做减法。最小的数应该变成几？",
    ),
    section="3.1",
)
MEAN_FOR_MINIMUM = Mistake(
    "mean-for-minimum",
    lambda X: (X - X.mean(axis=0)) / np.ptp(X, axis=0),
    Text(
        "You subtracted the mean, as in standardization. Min-max scaling measures from one end.",
        "你减的是均值，那是标准化的做法。归一化要从一端量起。",
    ),
    section="3.1",
)
STANDARDIZED_INSTEAD = Mistake(
    "other-scaler",
    standardize,
    Text(
        "That is standardization. Min-max scaling uses the smallest and the largest value.",
        "这是标准化。归一化用的是最小值和最大值。",
    ),
    section="3.1",
)
WHOLE_TABLE = Mistake(
    "whole-table",
    lambda X: (X - X.min()) / np.ptp(X),
    Text(
        "You used one minimum and one maximum for the whole table. Each column needs its own: which `axis` gives that?",
        "你给整张表只找了一个最小值和一个最大值。每一列都要有自己的：`axis` 该写几？",
    ),
    section="3.2",
)
WRONG_AXIS = Mistake("wrong-axis", lambda X: min_max(X.T).T, common.WRONG_AXIS.message, "3.2")
MISSING_BRACKETS = Mistake(
    "missing-brackets",
    lambda X: (X - X.min(axis=0)) / X.max(axis=0) - X.min(axis=0),
    Text(
        "Python divides before it subtracts. Both subtractions need brackets, the one above the line and the one below.",
        "Python 先算除法再算减法。分子和分母里的减法都要加括号。",
    ),
    section="3.1",
)
COLUMN_MISTAKES = (
    DIVIDED_BY_MAXIMUM,
    ONLY_DIVIDED_BY_MAXIMUM,
    DIVIDING_ONLY,
    MEAN_FOR_MINIMUM,
    STANDARDIZED_INSTEAD,
    MISSING_BRACKETS,
)
USED_NORMALIZER = Text(
    "That is what `Normalizer` gives: it scales each row to length 1. Which class scales each column to 0 to 1?",
    "这是 `Normalizer` 的结果，它把每一行的长度变成 1。把每一列缩放到 0 到 1 的是哪个类？",
)

PERCENTAGES = Text(
    "These are percentages. On this ruler the top end is 1, not 100.",
    "你写的是百分数。归一化以后，上端是 1，不是 100。",
)

WEIGHTS_MINMAX = Value(
    id="weights-minmax",
    variable="weights_minmax",
    title=Text("Three weights, from 0 to 1", "把三个体重缩放到 0 到 1"),
    section="3.1",
    level=Level.BY_HAND,
    given=lambda: (np.array([50.0, 60, 70]),),
    solution=min_max,
    mistakes=(
        *COLUMN_MISTAKES,
        Mistake(
            "subtracting-only",
            lambda x: x - x.min(),
            Text(
                "You subtracted the minimum and stopped, so these are still kilograms. What is the second step?",
                "你减去最小值就停下了，这些数的单位还是千克。第二步该做什么？",
            ),
        ),
        Mistake("percent-for-fraction", lambda x: 100 * min_max(x), PERCENTAGES),
    ),
    nudge=Text(
        "How far is each weight from the lightest, and how far is the heaviest?",
        "每个体重比最轻的重多少？最重的又比最轻的重多少？",
    ),
    help=Text(
        "For each weight: (weight − 50) ÷ (70 − 50).", "对每个体重算（体重 − 50）÷（70 − 50）。"
    ),
    takeaway=Text(
        "The smallest becomes 0, the largest 1, and the rest keep their places in between.",
        "最小的变成 0，最大的变成 1，其余的按原来的位置排在中间。",
    ),
)

NEW_DAYS = Value(
    id="minmax-new-days",
    variable="new_days_scaled",
    title=Text("Three new days", "新来的三个气温"),
    section="3.3",
    level=Level.BY_HAND,
    given=lambda: (np.array([6.0, 18, 25]), np.array([10.0, 30])),
    solution=min_max,
    mistakes=(
        Mistake(
            "expects-clipping",
            lambda new, train: min_max(new, train).clip(0, 1),
            Text(
                "You held the cold day at 0, but by default the scaler does not clip. What does the formula give?",
                "你把最冷的那天按 0 算了，可缩放器默认不做截断。公式算出来是多少？",
            ),
        ),
        Mistake(
            "ignored-the-sign",
            lambda new, train: np.abs(min_max(new, train)),
            Text(
                "The cold day lies below the training minimum. Which sign does its difference have?",
                "最冷的那天比训练数据的最小值还低。相减以后是正数还是负数？",
            ),
        ),
        Mistake(
            "refit-on-test",
            lambda new, train: min_max(new),
            Text(
                "You used the new days' own minimum and maximum. `transform` uses those that `fit` stored.",
                "你用的是这三天自己的最小值和最大值。`transform` 用的是 `fit` 时记下的那两个。",
            ),
        ),
        Mistake(
            "fit-on-all-data",
            lambda new, train: min_max(new, np.append(train, new)),
            Text(
                "You took the cold day as a new minimum. `transform` learns nothing, so the ruler stays as it was.",
                "你把最冷的那天当成了新的最小值。`transform` 不会学习，尺子还是原来那一把。",
            ),
        ),
        Mistake(
            DIVIDED_BY_MAXIMUM.id,
            lambda new, train: (new - train.min()) / train.max(),
            DIVIDED_BY_MAXIMUM.message,
            section="3.1",
        ),
        Mistake("percent-for-fraction", lambda new, train: 100 * min_max(new, train), PERCENTAGES),
        Mistake(
            ONLY_DIVIDED_BY_MAXIMUM.id,
            lambda new, train: new / train.max(),
            ONLY_DIVIDED_BY_MAXIMUM.message,
            section="3.1",
        ),
        Mistake(
            DIVIDING_ONLY.id,
            lambda new, train: new / np.ptp(train),
            DIVIDING_ONLY.message,
            section="3.1",
        ),
    ),
    nudge=Text(
        "Which two numbers did the scaler store when it was fitted?", "缩放器拟合时记下了哪两个数？"
    ),
    help=Text(
        "For each day: (temperature − 10) ÷ (30 − 10). Keep whatever comes out.",
        "对每一天算（气温 − 10）÷（30 − 10），算出多少就写多少。",
    ),
    takeaway=Text(
        "New data is measured with the old ruler, even when it runs off the end.",
        "新数据用旧尺子量，哪怕超出了尺子的两端。",
    ),
)


def _both_scalers_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    yield (np.array([[1, -1], [2, -2], [3, -3]]),)
    yield (np.array([[50, 2], [60, 4], [70, 6]]),)
    yield from common.table_cases(rng)


def _as_second_result(mistake: Mistake) -> Mistake:
    return Mistake(
        mistake.id,
        lambda X: (standardize(X), mistake.recipe(X)),
        Text("Look at the second result.", "看第二个结果。") + mistake.message,
        mistake.section,
    )


BOTH_SCALERS = Function(
    id="both-scalers",
    variable="scale_both_ways",
    title=Text("Two scalers, one table", "一张表，两种缩放"),
    section="3.4",
    level=Level.FILL_IN,
    cases=_both_scalers_cases,
    solution=lambda X: (standardize(X), min_max(X)),
    mistakes=(
        Mistake(
            "scalers-swapped",
            lambda X: (min_max(X), standardize(X)),
            Text(
                "The two scalers have swapped places. Which class gives z-scores?",
                "两个缩放器用反了。给出 z 分数的是哪个类？",
            ),
        ),
        Mistake(
            "normalizer-for-min-max",
            lambda X: (standardize(X), X / np.linalg.norm(X, axis=1, keepdims=True)),
            Text("Look at the second result.", "看第二个结果。") + USED_NORMALIZER,
            section="3.5",
        ),
        Mistake(
            "n-minus-one",
            lambda X: (standardize(X, ddof=1), min_max(X)),
            Text("Look at the first result.", "看第一个结果。") + common.N_MINUS_ONE.message,
            section="2.2",
        ),
        *map(
            _as_second_result,
            (STANDARDIZED_INSTEAD, WHOLE_TABLE, DIVIDED_BY_MAXIMUM, ONLY_DIVIDED_BY_MAXIMUM),
        ),
    ),
    nudge=Text(
        "Each line needs a scaler of its own, and both are imported above.",
        "每一行各用一个缩放器，这两个类上面都已经导入了。",
    ),
    help=Text(
        "Create the scaler with `()`, then call its `fit_transform` on `table`.",
        "先加 `()` 创建缩放器，再对 `table` 调用它的 `fit_transform`。",
    ),
    takeaway=Text(
        "All scalers are used in the same way. Now try yours on the two tables.",
        "各种缩放器的用法都一样。现在拿那两张表试试你的函数吧。",
    ),
)


def _range_cases(rng: np.random.Generator) -> Iterator[tuple[Any, float, float]]:
    ranges = ((0, 1), (-1, 1), (1, 3), (-2.5, 10))
    for (table,), (low, high) in zip(common.table_cases(rng), ranges, strict=True):
        yield table, low, high
    yield rng.permutation(100)[:12].reshape(6, 2), 2, 5


def _stretched(to_positions: Callable[[Numbers], Numbers]) -> Callable[..., Numbers]:
    return lambda X, low, high: low + to_positions(X) * (high - low)


WRITE_MINMAX_RANGE = Function(
    id="write-minmax-range",
    variable="min_max_range",
    title=Text("Into any range", "缩放到任意区间"),
    section="3.2",
    level=Level.WRITE,
    cases=_range_cases,
    solution=_stretched(min_max),
    mistakes=(
        Mistake(
            "range-ignored",
            lambda X, low, high: min_max(X),
            Text(
                "Your columns always run from 0 to 1. That is the first half: now use `low` and `high`.",
                "你的每一列总是从 0 到 1。这只做完了一半，还要用上 `low` 和 `high`。",
            ),
        ),
        Mistake(
            "stretched-by-high",
            lambda X, low, high: low + min_max(X) * high,
            Text(
                "Your columns start at `low` but end at `low + high`. How wide is the target range?",
                "你的结果从 `low` 开始，却到 `low + high` 才结束。目标区间有多宽？",
            ),
        ),
        Mistake(
            "not-shifted",
            lambda X, low, high: min_max(X) * (high - low),
            Text(
                "The width is right, but your columns start at 0. Where should they start?",
                "宽度对了，但你的结果是从 0 开始的。应该从哪里开始？",
            ),
        ),
        Mistake(
            "shifted-before-stretching",
            lambda X, low, high: (min_max(X) + low) * (high - low),
            Text(
                "You shifted first, so the shift was stretched too. Try the other order.",
                "你先做了平移，结果平移的量也被拉伸了。换个顺序试试。",
            ),
        ),
        Mistake(
            "target-for-data-range",
            lambda X, low, high: (X - low) / (high - low),
            Text(
                "`low` and `high` say where the result should lie. The minimum and maximum must come from the columns of `X`.",
                "`low` 和 `high` 规定的是结果落在哪里。最小值和最大值要从 `X` 的各列里找。",
            ),
        ),
        Mistake(
            "truncated-to-integers",
            lambda X, low, high: _stretched(min_max)(X, low, high).astype(X.dtype),
            Text(
                "It works for decimals, but a table of whole numbers loses its decimals: you store the results in an integer array. Make it an array of floats first.",
                "表里是小数时结果正确，全是整数时小数部分却丢了：你把结果存进了整型数组。先把它转成浮点型。",
            ),
            section="3.7",
        ),
        *(
            Mistake(each.id, _stretched(each.recipe), each.message, each.section)
            for each in (*COLUMN_MISTAKES, WHOLE_TABLE, WRONG_AXIS)
        ),
        Mistake(
            "not-stretched",
            lambda X, low, high: low + min_max(X),
            Text(
                "Your columns start at `low`, but are always 1 wide. Stretch them before you shift.",
                "起点对了，但每一列的宽度总是 1。平移之前还要先拉伸。",
            ),
        ),
        Mistake(
            "width-without-brackets",
            lambda X, low, high: min_max(X) * high,
            Text(
                "Your columns run from 0 to `high`, so `low` has no effect. If you wrote `high - low`, is it in brackets?",
                "你的结果是从 0 到 `high`，`low` 没有起作用。如果写了 `high - low`，看看有没有加括号。",
            ),
        ),
    ),
    nudge=Text(
        "Do it in two steps: each column to 0 to 1, and then 0 to 1 to the target range.",
        "分两步：先把每一列缩放到 0 到 1，再把 0 到 1 变到目标区间。",
    ),
    help=Text(
        "`X.min(axis=0)` and `X.max(axis=0)` give the columns' ends. Once you have 0 to 1, multiply by the target's width, then add its start.",
        "`X.min(axis=0)` 和 `X.max(axis=0)` 给出各列的两端。得到 0 到 1 以后，先乘目标区间的宽度，再加它的起点。",
    ),
    takeaway=Text(
        "Stretch, then shift: that is all that `feature_range` does.",
        "先拉伸，再平移，`feature_range` 做的就是这件事。",
    ),
)

NEVER_SCALED = Text(
    "More than one histogram shows the raw values. `fit_transform` gives a new array and leaves the old one alone: draw the new one.",
    "不止一张图画的是原始数据。`fit_transform` 会给出新数组，原数组不变：要画的是那个新数组。",
)
SAME_SCALER_TWICE = Text(
    "Two histograms use the same scaler. One should be centred on 0, and one should run from 0 to 1.",
    "有两张图用了同一种缩放。应该一张以 0 为中心，另一张从 0 到 1。",
)
SCALED_AS_A_ROW = Text(
    "One histogram holds nothing but zeros, which happens when the wines are scaled as one row. Keep them as a column.",
    "有一张图里全是 0，把这些样本排成一行去缩放就会这样。要让它们保持一列。",
)


@cache
def _malic_acid() -> dict[str, Numbers]:
    """The column as the exercise wants it three times, and as slips leave it."""
    raw = sklearn.datasets.load_wine().data[:, 1]
    return {
        "raw": raw,
        "standard": standardize(raw),
        "minmax": min_max(raw),
        "n-minus-one": standardize(raw, ddof=1),
        "row": np.zeros_like(raw),
        "normalizer": np.ones_like(raw),
    }


def _wine_figure(*versions: str) -> Any:
    from matplotlib.figure import Figure

    figure = Figure()
    axes = figure.subplots()
    for version in versions:
        axes.stairs(*np.histogram(_malic_acid()[version]))
    return figure


def _versions_drawn(figure: Any) -> Any:
    """The names of the three versions that the figure shows, or `...` while it is empty."""
    # Imported late: grading any other worksheet would pay for matplotlib in every process.
    from matplotlib.figure import Figure

    from scalelab.checking.histograms import histograms_in

    if not isinstance(figure, Figure):
        raise Rejected(
            Text(
                "A figure is needed: the first of the two things that `plt.subplots` gives.",
                "这里需要整张图，也就是 `plt.subplots` 返回的第一个值。",
            )
        )
    if not any(axes.has_data() for axes in figure.axes):
        return ...
    per_panel = [list(histograms_in(axes)) for axes in figure.axes]
    drawn = [histogram for panel in per_panel for histogram in panel]
    if len(drawn) != 3:
        text = Text(
            "Three histograms are needed, and the figure has {n}. Call `hist` once on each panel, with one column of values.",
            "需要三张直方图，现在有 {n} 张。在每个子图上各调用一次 `hist`，每次传入一列数。",
        )
        raise Rejected(text.format(n=len(drawn)))
    if len(per_panel) > 1 and max(map(len, per_panel)) > 1:
        raise Rejected(
            Text(
                "Several histograms share one panel; `plt.hist` always draws on the last. Call each panel's own `hist`, as in `panels[0].hist(...)`.",
                "几张直方图叠在同一个子图里了，`plt.hist` 总是画在最后一个子图上。要调用各个子图自己的 `hist`，例如 `panels[0].hist(...)`。",
            )
        )
    if any(len(histogram.heights) < 5 for histogram in drawn):
        raise Rejected(
            Text(
                "So few bars show no shape. Use at least five.",
                "分组太少，看不出形状。至少要分 5 组。",
            )
        )
    return _require_each_version(
        [
            next((name for name, values in _malic_acid().items() if histogram.shows(values)), None)
            for histogram in drawn
        ]
    )


def _require_each_version(shown: list[str | None]) -> tuple[str, ...]:
    if None in shown:
        text = Text(
            "Histogram {n} is not `malic_acid` raw, standardized or scaled to 0 to 1. Check what you passed to `hist`, and that the bars cover every wine.",
            "第 {n} 张图画的既不是 `malic_acid` 的原始数据，也不是它标准化或归一化后的结果。检查传给 `hist` 的数据，并确认所有样本都画进去了。",
        )
        raise Rejected(text.format(n=shown.index(None) + 1))
    for made, message in (
        ("n-minus-one" in shown, common.N_MINUS_ONE.message),
        ("row" in shown, SCALED_AS_A_ROW),
        ("normalizer" in shown, USED_NORMALIZER),
        (shown.count("raw") > 1, NEVER_SCALED),
        (len(set(shown)) < 3, SAME_SCALER_TWICE),
    ):
        if made:
            raise Rejected(message)
    return tuple(sorted(map(str, shown)))


def _drawing(*versions: str) -> Callable[[], Any]:
    return lambda: _wine_figure("raw", *versions)


WINE_HISTOGRAMS = Object(
    id="wine-histograms",
    variable="wine_figure",
    title=Text("Three histograms", "三张直方图"),
    section="3.4",
    level=Level.WRITE,
    core=False,
    probe=_versions_drawn,
    solution=_drawing("standard", "minmax"),
    mistakes=(
        Mistake("not-transformed", _drawing("raw", "raw"), NEVER_SCALED),
        Mistake("other-scaler", _drawing("standard", "standard"), SAME_SCALER_TWICE),
        Mistake("wrong-axis", _drawing("row", "row"), SCALED_AS_A_ROW),
        Mistake(
            "normalizer-for-min-max", _drawing("standard", "normalizer"), USED_NORMALIZER, "3.5"
        ),
        Mistake(
            "n-minus-one", _drawing("n-minus-one", "minmax"), common.N_MINUS_ONE.message, "2.2"
        ),
    ),
    nudge=Text(
        "Make the two scaled columns first. Then each panel needs one line.",
        "先算出两种缩放后的数据，然后每个子图只要一行代码。",
    ),
    help=Text(
        "`panels[0].hist(malic_acid)` draws the first. Give the other two panels what each scaler's `fit_transform` returns.",
        "`panels[0].hist(malic_acid)` 画出第一张。把两个缩放器 `fit_transform` 的结果分别交给另外两个子图。",
    ),
    takeaway=Text(
        "The tail is still there in all three: a scaler changes the axis, not the shape.",
        "三张图里的长尾巴都还在：缩放改变的是刻度，不是形状。",
    ),
)


def _mark_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    for rows, columns in ((5, 2), (4, 4), (12, 3)):
        yield (rng.permutation(np.arange(30, 101))[: rows * columns].reshape(rows, columns),)
    yield (rng.uniform(30, 100, (6, 2)).round(1),)


LOST_DECIMALS = Function(
    id="lost-decimals",
    variable="scale_marks",
    title=Text("Nothing but 0 and 1", "怎么只剩 0 和 1"),
    section="3.7",
    level=Level.FIND_THE_BUG,
    core=False,
    cases=_mark_cases,
    starter=lambda marks: min_max(marks).astype(marks.dtype),
    solution=min_max,
    mistakes=(
        Mistake(
            "rounded-to-whole-numbers",
            lambda marks: min_max(marks).round(),
            Text(
                "Rounding still leaves only 0 and 1. The result needs an array that can hold decimals.",
                "四舍五入以后，还是只有 0 和 1。结果需要一个能存小数的数组。",
            ),
        ),
        Mistake(
            "percent-for-fraction",
            lambda marks: (100 * min_max(marks)).astype(marks.dtype),
            Text(
                "Multiplying by 100 hides the fault, and the result no longer runs from 0 to 1. Change the kind of array instead.",
                "乘 100 只是掩盖了问题，结果也不再是 0 到 1 了。该改的是数组的类型。",
            ),
        ),
        DIVIDED_BY_MAXIMUM,
        WHOLE_TABLE,
    ),
    nudge=Text(
        "The formula is right. What kind of numbers can `scaled` hold?",
        "公式没有错。`scaled` 里能存什么样的数？",
    ),
    help=Text(
        "A copy has the `dtype` of its original. `astype` makes a copy of another type; it is needed before the loop.",
        "副本的 `dtype` 和原数组相同。`astype` 能得到另一种类型的副本，要在循环之前用。",
    ),
    takeaway=Text(
        "An integer array drops decimals without a word. scikit-learn's scalers convert to floats for you.",
        "整型数组会悄悄丢掉小数。scikit-learn 的缩放器会自动先转成浮点型。",
    ),
)

WHICH_GIVES_ZERO_TO_ONE = Quiz(
    id="which-gives-zero-to-one",
    variable="zero_to_one_class",
    title=Text("Four classes", "四个类"),
    section="3.5",
    question=Text(
        "With its default settings, which class makes each column of the training data run from 0 to 1?",
        "在默认设置下，哪个类能把训练数据的每一列缩放到 [0, 1]？",
    ),
    options=(
        Option(
            Text("`StandardScaler`", "`StandardScaler`"),
            Text(
                "Its 0 and 1 are the mean and the deviation. Values below the mean become negative.",
                "它的 0 和 1 指的是均值和标准差，低于均值的数会变成负数。",
            ),
            "other-scaler",
        ),
        Option(
            Text("`MinMaxScaler`", "`MinMaxScaler`"),
            Text(
                "Each column's minimum becomes 0 and its maximum 1.",
                "每一列的最小值变成 0，最大值变成 1。",
            ),
        ),
        Option(
            Text("`Normalizer`", "`Normalizer`"),
            Text(
                "The name misleads. It gives each row length 1, and never looks down a column.",
                "别被名字骗了。它把每一行的长度变成 1，根本不看列。",
            ),
            "normalizer-for-min-max",
        ),
        Option(
            Text("`LabelEncoder`", "`LabelEncoder`"),
            Text(
                "It numbers class names 0, 1, 2 and so on, and scales nothing.",
                "它只是把类别名称编号为 0、1、2……，不做缩放。",
            ),
            "encoder-for-scaler",
        ),
    ),
)

POSITION_NOT_RANK = Quiz(
    id="position-not-rank",
    variable="position_not_rank",
    title=Text("A price of 0.9", "价格归一化后是 0.9"),
    section="3.1",
    question=Text(
        "A shop's phone prices are min-max scaled, and one phone gets 0.9. What must be true of it?",
        "把一家店所有手机的价格归一化，某款手机的结果是 0.9。下面哪句话一定正确？",
    ),
    options=(
        Option(
            Text("It costs more than 90% of the phones in the shop", "它比店里 90% 的手机都贵"),
            Text(
                "That would be a percentile. Does the formula count how many phones are cheaper?",
                "那是百分位数。公式里数过有几款手机比它便宜吗？",
            ),
            "min-max-is-percentile",
        ),
        Option(
            Text("It costs 90% as much as the dearest phone", "它的价格正好是最贵那款手机的 90%"),
            Text(
                "Only if the cheapest phone were free. Where does the ruler start?",
                "除非最便宜的手机不要钱。这把尺子是从哪里量起的？",
            ),
            "minimum-ignored",
        ),
        Option(
            Text("It is 0.9 deviations above the mean price", "它比平均价格高出 0.9 个标准差"),
            Text(
                "That is a z-score. Min-max scaling uses neither the mean nor the deviation.",
                "那是 z 分数。归一化既不用均值，也不用标准差。",
            ),
            "other-scaler",
        ),
        Option(
            Text(
                "It is 90% of the way from cheapest to dearest",
                "从最低价到最高价，它在全程的 90% 处",
            ),
            Text(
                "It is a position between the ends, wherever the other prices lie.",
                "它表示在两端之间的位置，和其他价格怎么分布无关。",
            ),
        ),
    ),
)

CLIPPED_AND_BACK = Quiz(
    id="clipped-and-back",
    variable="clipped_and_back",
    title=Text("There and back", "变过去，再变回来"),
    section="3.3",
    question=Text(
        "`MinMaxScaler(clip=True)` is fitted on heights from 150 to 190 cm. A new height of 200 cm goes through `transform` and then `inverse_transform`. What comes back?",
        "用 150 到 190 厘米的身高拟合 `MinMaxScaler(clip=True)`。新来的 200 厘米先经过 `transform`，再经过 `inverse_transform`，会得到什么？",
    ),
    options=(
        Option(
            Text("190", "190"),
            Text(
                "200 is clipped to 1, and 1 stands for the training maximum.",
                "200 被截断成 1，而 1 对应的是训练数据的最大值。",
            ),
        ),
        Option(
            Text("200", "200"),
            Text(
                "It would without clipping. With it, 195, 200 and 250 all become one number: how could the scaler tell them apart?",
                "不截断才会这样。截断后，195、200、250 都成了同一个数，缩放器还分得清吗？",
            ),
            "clipping-is-reversible",
        ),
        Option(
            Text("1.25", "1.25"),
            Text(
                "That is `transform` alone, without clipping. `inverse_transform` gives centimetres.",
                "这是不截断、只做 `transform` 的结果。`inverse_transform` 给出的是厘米数。",
            ),
            "stopped-at-transform",
        ),
        Option(
            Text("An error: 200 is out of range", "报错，因为 200 超出了范围"),
            Text(
                "The scaler takes values beyond its range without complaint. What does `clip=True` do to them?",
                "缩放器遇到越界的数不会报错。`clip=True` 会怎么处理它们？",
            ),
            "expects-an-error",
        ),
    ),
)

TWO_HUMPS = Quiz(
    id="two-humps",
    variable="two_humps",
    title=Text("Two rush hours", "两个高峰"),
    section="3.4",
    question=Text(
        "A histogram of the times at which people board a bus has two humps, morning and evening. After which scaler does it still have them?",
        "乘客上车时刻的直方图有早、晚两个高峰。用哪种缩放以后，两个高峰还在？",
    ),
    options=(
        Option(
            Text("Only after standardizing", "只有标准化"),
            Text(
                "Min-max scaling also subtracts one number and divides by another. Can that flatten a hump?",
                "归一化也是减一个数、再除以一个数。这样能把高峰抹平吗？",
            ),
            "min-max-changes-shape",
        ),
        Option(
            Text("Only after min-max scaling", "只有归一化"),
            Text(
                "Standardizing does not merge the humps into a bell. It shifts and divides every value alike.",
                "标准化不会把两个高峰合成一个钟形，每个数减的、除的都一样。",
            ),
            "makes-data-normal",
        ),
        Option(
            Text("After either", "两种都是"),
            Text(
                "Both only shift and stretch, so the two pictures differ in their axis alone.",
                "两种缩放都只做平移和伸缩，两张图只有横轴的刻度不同。",
            ),
        ),
        Option(
            Text("After neither", "两种都不是"),
            Text(
                "Scaling evens out the spreads of different columns, not the values within one.",
                "缩放拉平的是各列之间的分散程度，不会把一列里的数摊匀。",
            ),
            "scaling-evens-out-values",
        ),
    ),
)

MOVING_MAXIMUM = Quiz(
    id="moving-maximum",
    variable="moving_maximum",
    title=Text("A new record", "纪录被刷新了"),
    section="3.6",
    core=False,
    question=Text(
        "A scaler has seen daily sales from 0 to 100, so 50 becomes 0.5. Then `partial_fit` is given two more days, 40 and 200. What does 50 become now?",
        "缩放器见过的日销量从 0 到 100，所以 50 会变成 0.5。现在用 `partial_fit` 再给它两天的销量：40 和 200。这时 50 会变成多少？",
    ),
    options=(
        Option(
            Text("Still 0.5", "还是 0.5"),
            Text(
                "It would after `transform`, but `partial_fit` learns. Which end has moved?",
                "只做 `transform` 才不会变，而 `partial_fit` 是会学习的。哪一端变了？",
            ),
            "partial-fit-changes-nothing",
        ),
        Option(
            Text("0.0625", "0.0625"),
            Text(
                "That ruler runs from 40 to 200, as after `fit`. `partial_fit` remembers the earlier days too.",
                "这是按 40 到 200 算的，用 `fit` 才会这样。`partial_fit` 还记得以前的数据。",
            ),
            "partial-fit-forgets",
        ),
        Option(
            Text("0.25", "0.25"),
            Text(
                "The ruler now runs from 0 to 200, so a model trained on the old one needs training again.",
                "尺子变成了 0 到 200，用旧尺子训练的模型需要重新训练。",
            ),
        ),
    ),
)

SCALED_ZERO_MEANS = Quiz(
    id="scaled-zero-means",
    variable="scaled_zero_means",
    title=Text("A scaled 0", "归一化后的 0"),
    section="3.1",
    question=Text(
        "A class's marks are min-max scaled, and yours becomes 0. What do we know?",
        "把全班的成绩归一化，你的结果是 0。这说明什么？",
    ),
    options=(
        Option(
            Text("You scored no points at all", "你一分也没得"),
            Text(
                "The ruler starts at the class's lowest mark, which could be 85.",
                "尺子的起点是全班最低分，而最低分也可能是 85 分。",
            ),
            "minimum-ignored",
        ),
        Option(
            Text("You scored exactly the mean", "你正好考了平均分"),
            Text(
                "That is a z-score of 0. What does min-max scaling subtract?",
                "z 分数等于 0 才是这个意思。归一化减去的是什么？",
            ),
            "other-scaler",
        ),
        Option(
            Text("Nobody scored less", "没有人比你更低"),
            Text(
                "0 is the minimum, however high that mark is.",
                "0 对应最小值，不管这个最小值本身有多高。",
            ),
        ),
    ),
)

WIDER_TARGET_RANGE = Quiz(
    id="wider-target-range",
    variable="wider_target_range",
    title=Text("More room?", "区间放宽一点呢"),
    section="3.3",
    question=Text(
        "We fit on the marks from 60 to 100 again, now with `feature_range=(0, 2)` and no clipping. What does 120 become?",
        "还是用 60 到 100 分的成绩拟合，这次设置 `feature_range=(0, 2)`，不截断。120 分会变成多少？",
    ),
    options=(
        Option(
            Text("1.5, which now fits", "1.5，这回装得下了"),
            Text(
                "A wider range stretches every value. The training maximum, 100, is already at 2.",
                "区间变宽，所有的数都跟着拉伸。训练数据的最大值 100 已经在 2 上了。",
            ),
            "wider-range-makes-room",
        ),
        Option(
            Text("3, still outside", "3，还是越界"),
            Text(
                "The training data fills any range that you choose, so a new record is always outside it.",
                "不管选什么区间，训练数据都会把它占满，所以破纪录的数总在区间之外。",
            ),
        ),
        Option(
            Text("2, the top of the range", "2，区间的上端"),
            Text(
                "Only with `clip=True`. `feature_range` says where the training data goes, and is no fence.",
                "设置了 `clip=True` 才会这样。`feature_range` 只规定训练数据落在哪里，拦不住新数据。",
            ),
            "expects-clipping",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="03_min_max",
    title=Text("03 Min-max scaling", "03 归一化"),
    exercises=(
        WEIGHTS_MINMAX,
        NEW_DAYS,
        BOTH_SCALERS,
        WRITE_MINMAX_RANGE,
        WINE_HISTOGRAMS,
        LOST_DECIMALS,
        WHICH_GIVES_ZERO_TO_ONE,
        POSITION_NOT_RANK,
        CLIPPED_AND_BACK,
        TWO_HUMPS,
        MOVING_MAXIMUM,
    ),
    in_lesson=(SCALED_ZERO_MEANS, WIDER_TARGET_RANGE),
)
