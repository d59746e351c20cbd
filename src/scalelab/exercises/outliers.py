"""Lesson 04: outliers."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import sklearn

from scalelab.checking import Function, Level, Mistake, Numbers, Option, Quiz, Value, Worksheet
from scalelab.exercises import common
from scalelab.exercises.common import min_max, standardize
from scalelab.text import Text


def interquartile_range(X: Numbers, percents: tuple[float, float] = (25, 75)) -> Numbers:
    lower, upper = np.percentile(X, percents, axis=0)
    return upper - lower


def robust(X: Numbers, train: Numbers | None = None) -> Numbers:
    train = X if train is None else train
    return (X - np.median(train, axis=0)) / interquartile_range(train)


MEAN_FOR_MEDIAN = Text(
    "You subtracted the mean, which an outlier drags along. Which centre stays put?",
    "你减的是均值，它会被异常值拖着走。换成哪个数，就不怕异常值了？",
)
RANGE_FOR_IQR = Text(
    "You divided by the whole range, outlier included. Use the width of the middle half.",
    "你除以的是极差，把异常值也算进去了。要用中间一半数据的宽度。",
)
DEVIATION_FOR_IQR = Text(
    "You divided by the standard deviation, which an outlier swells. Use the width of the middle half.",
    "你除以的是标准差，它会被异常值撑大。要用中间一半数据的宽度。",
)
STANDARDIZED_INSTEAD = Text(
    "That is standardization. Robust scaling uses the median and the quartiles.",
    "这是标准化。稳健缩放用的是中位数和四分位数。",
)
FRACTIONS_FOR_PERCENTS = Text(
    "`np.percentile` counts from 0 to 100, so 0.25 means a quarter of one per cent. How many per cent is a quarter?",
    "`np.percentile` 是从 0 数到 100 的，写 0.25 表示 0.25%。四分之一是百分之几？",
)
NOT_SORTED = Text(
    "You took the middle of the list as it is written. Sort the times before you look for the median and the quartiles.",
    "你直接取了题目里写在中间的数。找中位数和四分位数之前，要先排序。",
)

ROBUST_BY_HAND = Value(
    id="robust-by-hand",
    variable="deliveries_robust",
    title=Text("One slow delivery", "一单迟到的外卖"),
    section="4.3",
    level=Level.BY_HAND,
    given=lambda: (np.array([22.0, 12, 110, 16, 14]),),
    solution=robust,
    mistakes=(
        Mistake("not-sorted", lambda x: (x - x[2]) / (x[3] - x[1]), NOT_SORTED),
        Mistake("not-sorted", lambda x: (x - x[2]) / interquartile_range(x), NOT_SORTED),
        Mistake(
            "left-sorted",
            lambda x: np.sort(robust(x)),
            Text(
                "The numbers are right, but sorted. Sorting is only for finding the median and the quartiles: give the results in the order of the question.",
                "数都对，但你写的是排序后的顺序。排序只是为了找中位数和四分位数，结果要按题目的顺序写。",
            ),
        ),
        Mistake(
            "mean-for-median", lambda x: (x - x.mean()) / interquartile_range(x), MEAN_FOR_MEDIAN
        ),
        Mistake("range-for-iqr", lambda x: (x - np.median(x)) / np.ptp(x), RANGE_FOR_IQR),
        Mistake(
            "other-quartile-rule",
            lambda x: (x - np.median(x)) / np.ptp(np.percentile(x, [25, 75], method="weibull")),
            Text(
                "You took the median of each half, as some textbooks do, and that lets the outlier in. Use the second smallest and the second largest value.",
                "你像有些课本那样，取了前后两半各自的中位数，这就把异常值算进去了。请用第二小和第二大的数。",
            ),
        ),
        Mistake("other-scaler", standardize, STANDARDIZED_INSTEAD),
        Mistake(
            "centring-only",
            lambda x: x - np.median(x),
            Text(
                "You subtracted the median and stopped, so these are still minutes. What is the second step?",
                "你只减了中位数，这些数的单位还是分钟。第二步该做什么？",
            ),
        ),
        Mistake(
            "dividing-only",
            lambda x: x / interquartile_range(x),
            Text(
                "The divisor is right, but you subtracted nothing first. The middle time should become 0.",
                "除数对了，但前面少了减法。排在正中间的那个数应该变成 0。",
            ),
        ),
        Mistake(
            "quartile-for-median",
            lambda x: (x - np.percentile(x, 25)) / interquartile_range(x),
            Text(
                "You subtracted the lower quartile. The quartiles only give the divisor: which value should become 0?",
                "你减的是下四分位数。四分位数只用来求除数，该变成 0 的是哪个数？",
            ),
        ),
        Mistake(
            "quartile-for-iqr",
            lambda x: (x - np.median(x)) / np.percentile(x, 75),
            Text(
                "You divided by the upper quartile. The IQR is the gap between the two quartiles.",
                "你除以的是上四分位数。四分位距是两个四分位数的差。",
            ),
        ),
        Mistake(
            "signs-dropped",
            lambda x: np.abs(robust(x)),
            Text(
                "The sizes are right, but the minus signs are gone. A time below the median gives a negative result.",
                "大小都对，但负号丢了。比中位数小的数，结果应该是负的。",
            ),
        ),
    ),
    nudge=Text(
        "Sort the times. Which is in the middle, and which stand on either side of it?",
        "先排序。正中间的是哪个数？它左右两边又是哪两个？",
    ),
    help=Text(
        "The median is 16 and the quartiles are 14 and 22. For each time: (time − median) ÷ IQR.",
        "中位数是 16，两个四分位数是 14 和 22。对每个时间算（时间 − 中位数）÷ 四分位距。",
    ),
    takeaway=Text(
        "The ordinary deliveries stay clearly apart, and the slow one stays far out.",
        "正常的几单仍然分得很清楚，迟到的那单也仍然离得很远。",
    ),
)


def _column_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    for rows in (5, 9, 12, 40):
        yield (common.random_table(rng, rows, 1).ravel(),)


def _divisors(
    standard: Callable[..., Any] = np.std,
    minmax: Callable[..., Any] = np.ptp,
    robust: Callable[..., Any] = interquartile_range,
) -> Callable[[Numbers], tuple[Any, ...]]:
    return lambda values: (standard(values), minmax(values), robust(values))


FIXED_PLACES = Text(
    "You took the quartiles from fixed places, which is right for five values only. `np.percentile` finds them in a list of any length.",
    "你按固定的位置取四分位数，这只在五个数时才对。用 `np.percentile`，不管有几个数都能求。",
)

THREE_DIVISORS = Function(
    id="three-divisors",
    variable="three_divisors",
    title=Text("Three divisors", "三个除数"),
    section="4.3",
    level=Level.FILL_IN,
    cases=_column_cases,
    solution=_divisors(),
    mistakes=(
        Mistake(
            "centre-for-divisor",
            _divisors(np.mean, np.min, np.median),
            Text(
                "These are the numbers that the scalers subtract. What does each divide by afterwards?",
                "这三个是缩放器要减去的数。减完以后，它们各除以什么？",
            ),
        ),
        Mistake(
            "median-for-iqr",
            _divisors(robust=np.median),
            Text(
                "The median is what robust scaling subtracts. Its divisor is the width of the middle half.",
                "中位数是稳健缩放要减去的数，它的除数是中间一半数据的宽度。",
            ),
        ),
        Mistake(
            "divided-by-maximum",
            _divisors(minmax=np.max),
            Text(
                "Min-max scaling divides by the distance from minimum to maximum, not by the maximum.",
                "归一化除以的是从最小值到最大值的距离，不是最大值。",
            ),
            section="3.1",
        ),
        Mistake(
            "variance-for-deviation", _divisors(standard=np.var), common.VARIANCE.message, "2.2"
        ),
        Mistake(
            "n-minus-one",
            _divisors(standard=lambda values: values.std(ddof=1)),
            Text(
                "Your deviation divides by n − 1, as pandas does. `StandardScaler` agrees with NumPy.",
                "你的标准差像 pandas 那样除以了 n − 1。`StandardScaler` 的算法和 NumPy 一致。",
            ),
            section="2.2",
        ),
        Mistake(
            "fractions-for-percents",
            _divisors(robust=lambda values: interquartile_range(values, (0.25, 0.75))),
            FRACTIONS_FOR_PERCENTS,
        ),
        Mistake(
            "fixed-quartile-places",
            _divisors(robust=lambda values: np.sort(values)[-2] - np.sort(values)[1]),
            FIXED_PLACES,
        ),
        Mistake(
            "fixed-quartile-places",
            _divisors(robust=lambda values: np.sort(values)[3] - np.sort(values)[1]),
            FIXED_PLACES,
        ),
        Mistake(
            "quartile-for-iqr",
            _divisors(robust=lambda values: np.percentile(values, [25, 75])),
            Text(
                "You found the two quartiles. The divisor is one number: the gap between them.",
                "两个四分位数找对了。除数只是一个数，也就是它们的差。",
            ),
        ),
    ),
    nudge=Text(
        "Each is a measure of spread: look below the line in each scaler's formula.",
        "三个数衡量的都是分散程度，看看每个公式的分母。",
    ),
    help=Text(
        "You need the deviation, the range and the IQR. `np.percentile(values, 25)` is the lower quartile.",
        "要填的是标准差、极差和四分位距。`np.percentile(values, 25)` 是下四分位数。",
    ),
    takeaway=Text(
        "How a scaler copes with an outlier depends on this one number.",
        "一种缩放怕不怕异常值，就看这个除数。",
    ),
)


def _typo_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Any, Numbers]]:
    # Many test rows near noisy class borders, so that no other scaling gives the same labels.
    for spreads in ([5, 400], [0.2, 30, 4]):
        signal = rng.normal(size=(360, len(spreads)))
        labels = np.digitize(signal.sum(axis=1) + rng.normal(size=360), [-0.7, 0.7])
        table = (signal + 8) * spreads
        table[7, 0] *= 100
        yield table[:60], labels[:60], table[60:]


def _knn_after(scale: Callable[[Numbers, Numbers], tuple[Numbers, Numbers]]) -> Callable[..., Any]:
    def predict(train: Numbers, labels: Any, test: Numbers) -> Any:
        train_scaled, test_scaled = scale(train, test)
        model = sklearn.neighbors.KNeighborsClassifier(n_neighbors=5)
        return model.fit(train_scaled, labels).predict(test_scaled)

    return predict


def _knn_with(scale: Callable[[Numbers, Numbers], Numbers]) -> Callable[..., Any]:
    return _knn_after(lambda train, test: (scale(train, train), scale(test, train)))


NOT_ROBUST = Text(
    "The steps are right, but the typo swells this scaler's divisor and silences the column. Which divisor ignores the ends?",
    "步骤对了，但笔误会撑大这种缩放器的除数，让那一列“失声”。哪个除数不看两端的数？",
)
REFIT_ON_TEST = Text(
    "The test rows were scaled with their own median and IQR, so they are on another ruler than the training rows. Learn once, from the training rows.",
    "测试数据是用它自己的中位数和四分位距缩放的，和训练数据不在同一把尺子上。只能从训练数据学一次。",
)

KNN_DESPITE_TYPO = Function(
    id="knn-despite-typo",
    variable="predict_despite_typo",
    title=Text("KNN despite a typo", "有笔误也不怕的 KNN"),
    section="4.4",
    level=Level.FILL_IN,
    cases=_typo_cases,
    solution=_knn_with(robust),
    mistakes=(
        Mistake("other-scaler", _knn_with(standardize), NOT_ROBUST),
        Mistake("other-scaler", _knn_with(min_max), NOT_ROBUST),
        Mistake(
            "refit-on-test",
            _knn_after(lambda train, test: (robust(train), robust(test))),
            REFIT_ON_TEST,
            section="2.4",
        ),
        Mistake(
            "test-left-unscaled",
            _knn_after(lambda train, test: (robust(train), test)),
            Text(
                "The model learned from scaled rows but was given raw test rows. They need the same scaler.",
                "模型学的是缩放后的数据，拿到的测试数据却没缩放。测试数据也要经过同一个缩放器。",
            ),
            section="2.4",
        ),
        Mistake(
            "not-transformed",
            _knn_with(lambda rows, train: rows),
            Text(
                "These are the predictions from raw rows. Give the model what the scaler returns.",
                "这是没缩放时的预测结果。要把缩放器返回的数据交给模型。",
            ),
        ),
        Mistake(
            "fit-on-all-data",
            _knn_after(
                lambda *both: (robust(both[0], np.vstack(both)), robust(both[1], np.vstack(both)))
            ),
            common.FIT_ON_EVERYTHING.message,
            section="2.4",
        ),
    ),
    nudge=Text(
        "Which scaler kept its accuracy on the penguins?", "企鹅实验里，哪种缩放的准确率没有下降？"
    ),
    help=Text(
        "Create the scaler that divides by the IQR. The training rows get `fit_transform`, and the test rows only `transform`.",
        "创建除以四分位距的那个缩放器。训练数据用 `fit_transform`，测试数据只用 `transform`。",
    ),
    takeaway=Text(
        "The column keeps its voice. The typo is still there, though: correct it when you can.",
        "那一列没有“失声”。不过笔误还在，有机会还是要改正。",
    ),
)

ONE_AXIS_MISSING = Text(
    "One of the median and the IQR is found for each column, but the other for the whole table. Every call needs its `axis`.",
    "中位数和四分位距，一个是按列算的，另一个却是对整张表算的。每次调用都要写上 `axis`。",
)
MISSING_BRACKETS = Text(
    "Python divides before it subtracts. Put brackets round each subtraction, above the line and below it.",
    "Python 先算除法再算减法。分子和分母里的减法，都要加上括号。",
)

WRITE_ROBUST_SCALE = Function(
    id="write-robust-scale",
    variable="robust_scale_rows",
    title=Text("Write a robust scaler", "自己写稳健缩放"),
    section="4.3",
    level=Level.WRITE,
    cases=common.train_test_cases,
    solution=lambda train, test: robust(test, train),
    mistakes=(
        Mistake(
            "mean-for-median",
            lambda train, test: (test - train.mean(axis=0)) / interquartile_range(train),
            MEAN_FOR_MEDIAN,
        ),
        Mistake(
            "range-for-iqr",
            lambda train, test: (test - np.median(train, axis=0)) / np.ptp(train, axis=0),
            RANGE_FOR_IQR,
        ),
        Mistake(
            "deviation-for-iqr",
            lambda train, test: (test - np.median(train, axis=0)) / train.std(axis=0),
            DEVIATION_FOR_IQR,
        ),
        Mistake(
            "fractions-for-percents",
            lambda train, test: (
                (test - np.median(train, axis=0)) / interquartile_range(train, (0.25, 0.75))
            ),
            FRACTIONS_FOR_PERCENTS,
        ),
        Mistake(
            "whole-table",
            lambda train, test: robust(test, train.ravel()),
            Text(
                "You used one median and one IQR for the whole table. Each column needs its own: which `axis` gives that?",
                "你给整张表只算了一个中位数和一个四分位距。每一列都要有自己的：`axis` 该写几？",
            ),
        ),
        Mistake("other-scaler", lambda train, test: standardize(test, train), STANDARDIZED_INSTEAD),
        Mistake("refit-on-test", lambda train, test: robust(test), REFIT_ON_TEST, "2.4"),
        Mistake(
            "fit-on-all-data",
            lambda train, test: robust(test, np.vstack([train, test])),
            common.FIT_ON_EVERYTHING.message,
            section="2.4",
        ),
        Mistake("returned-train", lambda train, test: robust(train), common.RETURNED_TRAIN.message),
        Mistake(
            "whole-table",
            lambda train, test: (test - np.median(train)) / interquartile_range(train),
            ONE_AXIS_MISSING,
        ),
        Mistake(
            "whole-table",
            lambda train, test: (
                (test - np.median(train, axis=0)) / interquartile_range(train.ravel())
            ),
            ONE_AXIS_MISSING,
        ),
        Mistake(
            "missing-brackets",
            lambda train, test: test - np.median(train, axis=0) / interquartile_range(train),
            MISSING_BRACKETS,
        ),
        Mistake(
            "missing-brackets",
            lambda train, test: (
                (test - np.median(train, axis=0)) / np.percentile(train, 75, axis=0)
                - np.percentile(train, 25, axis=0)
            ),
            MISSING_BRACKETS,
        ),
    ),
    nudge=Text(
        "You need three numbers for each training column. The test rows appear only in the last step.",
        "训练数据的每一列都要算出三个数。测试数据到最后一步才用得上。",
    ),
    help=Text(
        "`np.percentile(train, 25, axis=0)` gives the lower quartiles. Find the upper ones and the medians, then subtract and divide.",
        "`np.percentile(train, 25, axis=0)` 给出各列的下四分位数。再求出上四分位数和中位数，然后先减后除。",
    ),
    takeaway=Text(
        "That is `RobustScaler`: the same two steps, with numbers taken from the middle.",
        "这就是 `RobustScaler`：还是先减后除，只是用的数都取自数据的中间部分。",
    ),
)


def _fence_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    # The quartiles are 10 and 14, so 4 and 20 lie exactly on the fences.
    yield (rng.permutation([3.9, 4, 9, 10, 11, 11, 12, 13, 13, 14, 15, 20, 20.1]),)
    for size in (12, 60, 200):
        yield (50 + 5 * rng.standard_t(1.5, size),)


def _beyond(values: Numbers, low: Any, high: Any) -> Any:
    return (values < low) | (values > high)


def _fences(values: Numbers, reach: float = 1.5) -> Numbers:
    margin = reach * interquartile_range(values)
    return np.percentile(values, [25, 75]) + np.array([-margin, margin])


def _flag(values: Numbers) -> Any:
    return _beyond(values, *_fences(values))


FLAG_OUTLIERS = Function(
    id="flag-outliers",
    variable="flag_outliers",
    title=Text("Beyond the fences", "找出可疑的数"),
    section="4.5",
    level=Level.WRITE,
    core=False,
    cases=_fence_cases,
    solution=_flag,
    mistakes=(
        Mistake(
            "one-side-only",
            lambda values: values > _fences(values)[1],
            Text(
                "You flag only the values that are too large. A decimal point can slip the other way too.",
                "你只查了过大的数。小数点也可能往另一边点错。",
            ),
        ),
        Mistake(
            "fences-from-median",
            lambda values: np.abs(robust(values)) > 1.5,
            Text(
                "You measured 1.5 IQRs from the median. The fences are measured from the two quartiles.",
                "你是从中位数量出 1.5 个四分位距的。上下界要分别从两个四分位数量起。",
            ),
        ),
        Mistake(
            "quartiles-as-fences",
            lambda values: _beyond(values, *_fences(values, reach=0)),
            Text(
                "You flag everything outside the quartiles, which is about half of the data. The fences lie further out.",
                "你把四分位数以外的都算成了异常，这样不管什么数据，都有大约一半会被标出来。上下界还要再往外。",
            ),
        ),
        *(
            Mistake(
                "fence-included",
                lambda values, which=which: _flag(values) | np.isin(values, _fences(values)[which]),
                Text(
                    "Nearly: you also flag a value that lies exactly on a fence. Look at your comparison signs.",
                    "就差一点：正好落在界线上的数也被你算进去了。看看比较符号。",
                ),
            )
            for which in ([0], [1], [0, 1])
        ),
        Mistake(
            "z-score-rule",
            lambda values: np.abs(standardize(values)) > 3,
            Text(
                "You flag z-scores beyond 3, but an outlier swells the deviation and can hide behind it. Use the quartiles.",
                "你查的是 z 分数是否超过 3，可异常值会撑大标准差，把自己藏起来。请用四分位数。",
            ),
            section="4.2",
        ),
        Mistake(
            "flags-inverted",
            lambda values: ~_flag(values),
            Text(
                "Your `True` marks the ordinary values. It should mark the suspects.",
                "你把正常的数标成了 `True`，应该标的是可疑的数。",
            ),
        ),
        Mistake(
            "and-for-or",
            lambda values: np.zeros(len(values)),
            Text(
                "Nothing is ever flagged. Can a value be below the lower fence and above the upper one at once?",
                "一个数也没查出来。一个数能既低于下界、又高于上界吗？",
            ),
        ),
        Mistake(
            "values-for-flags",
            lambda values: values[_flag(values)],
            Text(
                "You found the right values. Return the `True` and `False` that picked them out.",
                "找到的数是对的，但要返回的是用来挑出它们的那串 `True` 和 `False`。",
            ),
        ),
        Mistake(
            "fences-too-near",
            lambda values: _beyond(values, *_fences(values, reach=1)),
            Text(
                "Your fences are only one IQR beyond the quartiles. Check how many the question asks for.",
                "你的上下界离四分位数只有 1 个四分位距。再看看题目要求的是几个。",
            ),
        ),
        Mistake(
            "array-as-condition",
            lambda values: bool(values > 0),
            Text(
                "`or`, `and` and `if` need a single `True` or `False`, but comparing an array gives one for each value. Which sign did the lesson use for 'or'?",
                "`or`、`and`、`if` 只能判断一个 `True` 或 `False`，数组比较出来的却是一整串。课文里表示“或者”用的是哪个符号？",
            ),
        ),
        Mistake(
            "missing-brackets",
            lambda values: values | values,
            Text(
                "Python works out `|` before `<` and `>`. Put each comparison in brackets of its own.",
                "Python 会先算 `|`，再算 `<` 和 `>`。给两个比较各加一对括号。",
            ),
        ),
    ),
    nudge=Text(
        "Work out the two fences first, then compare the whole array with each.",
        "先算出下界和上界，再拿整个数组分别和它们比较。",
    ),
    help=Text(
        "Join the two comparisons with `|`, each in brackets of its own. Python's `or` does not work on arrays.",
        "两个比较各加一对括号，用 `|` 连起来。Python 的 `or` 不能用在数组上。",
    ),
    takeaway=Text(
        "A flag is a reason to look at a value, not yet a reason to delete it.",
        "被标出来，只说明这个数值得查一查，不等于该删掉。",
    ),
)


def _clipped(rows: Numbers, learned_from: Numbers, percents: tuple[int, int] = (5, 95)) -> Numbers:
    low, high = np.percentile(learned_from, percents, axis=0)
    return rows.clip(low, high)


def _clip_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for train, new in common.train_test_cases(rng):
        new[0] = train.min(axis=0) - train.std(axis=0)
        yield train, new
    yield train, new[-1:]


CLIP_NEW_ROWS = Function(
    id="clip-new-rows",
    variable="clip_new_rows",
    title=Text("Limits that stop nothing", "拦不住的界限"),
    section="4.6",
    level=Level.FIND_THE_BUG,
    core=False,
    cases=_clip_cases,
    starter=lambda train, new: _clipped(new, new),
    solution=lambda train, new: _clipped(new, train),
    mistakes=(
        Mistake(
            "fit-on-all-data",
            lambda train, new: _clipped(new, np.vstack([train, new])),
            Text(
                "The new rows still help to set their own limits, so a wild value pushes its limit outwards. Leave them out of it.",
                "新数据仍然参与了界限的计算，离谱的数会把界限往外推。别让它们参与。",
            ),
        ),
        Mistake(
            "whole-table",
            lambda train, new: _clipped(new, train.ravel()),
            Text(
                "The limits now come from the right rows, but all columns share one pair. Keep `axis=0`.",
                "界限的来源对了，但各列共用了同一对界限。`axis=0` 要保留。",
            ),
        ),
        Mistake(
            "ends-for-percentiles",
            lambda train, new: _clipped(new, train, (0, 100)),
            Text(
                "You clip at the training minimum and maximum, which could be outliers themselves. Keep the percentiles.",
                "你截在了训练数据的最小值和最大值处，可它们自己也可能是异常值。还是要用百分位数。",
            ),
        ),
        Mistake(
            "returned-train",
            lambda train, new: _clipped(train, train),
            Text(
                "The limits are right, but you clipped the training rows. Return the new ones.",
                "界限对了，但你截断的是训练数据。要返回的是新数据。",
            ),
        ),
    ),
    nudge=Text(
        "What are the 5th and 95th percentiles of a single value?",
        "只有一个数时，它的第 5 和第 95 百分位数各是多少？",
    ),
    help=Text(
        "One of the function's parameters is never used. Which line should use it?",
        "函数有一个参数从头到尾都没用上。哪一行该用它？",
    ),
    takeaway=Text(
        "Limits are a ruler too: learn them once, from the training rows.",
        "界限也是一把尺子：只从训练数据学一次。",
    ),
)

AFTER_ROBUST_SCALING = Quiz(
    id="after-robust-scaling",
    variable="after_robust_scaling",
    title=Text("Where did it go?", "异常值去哪儿了"),
    section="4.3",
    question=Text(
        "A column of house prices includes one palace. What has `RobustScaler` done with the palace?",
        "一列普通住宅的房价里，混着一套天价豪宅。经过 `RobustScaler`，这套豪宅怎么样了？",
    ),
    options=(
        Option(
            Text("Removed its row from the table", "它那一行被删掉了"),
            Text(
                "A scaler returns as many rows as it was given. It is only the median and the IQR that hardly notice the palace.",
                "给缩放器几行，它就返回几行。只不过，中位数和四分位距几乎不受这套豪宅的影响。",
            ),
            "scaler-removes-outliers",
        ),
        Option(
            Text("Replaced its price with the median price", "它的价格被换成了中位数"),
            Text(
                "The median is subtracted from every price. Nothing is replaced.",
                "中位数是每个价格都要减去的数，没有哪个数被替换。",
            ),
            "scaler-replaces-outliers",
        ),
        Option(
            Text("Pulled it in to between −1 and 1", "它被拉回到了 −1 和 1 之间"),
            Text(
                "The formula has no limits. What did 50001 become in the lesson?",
                "公式里没有上下限。课文里的 50001 变成了多少？",
            ),
            "robust-is-bounded",
        ),
        Option(
            Text("Left it far from the others", "它还是离别的数很远"),
            Text(
                "It is shifted and divided like the rest. The gain is that the ordinary houses are not squeezed together.",
                "它和别的数一样先减后除。好处在于，普通住宅没有被挤成一团。",
            ),
        ),
    ),
)

WHICH_COLUMN_FADES = Quiz(
    id="which-column-fades",
    variable="which_column_fades",
    title=Text("Who decides now?", "现在谁说了算"),
    section="4.4",
    question=Text(
        "A table holds heights and weights. One weight of 65 kg is typed as 6500, and the table is min-max scaled. What now decides the distances among the other people?",
        "一张表有身高、体重两列。有个 65 千克被敲成了 6500，然后整张表做了归一化。其他人之间的距离，现在主要由什么决定？",
    ),
    options=(
        Option(
            Text("Weight, since it holds the huge number", "体重，因为这一列有个特别大的数"),
            Text(
                "The huge number is in one row only. What are all the other weights divided by?",
                "那个大数只在一行里。其他人的体重都被除以了多少？",
            ),
            "outlier-column-dominates",
        ),
        Option(
            Text("Height, almost alone", "几乎只由身高决定"),
            Text(
                "The real weights are squeezed near 0, while the heights still fill 0 to 1.",
                "真实的体重都被挤到了 0 附近，身高却照样铺满 0 到 1。",
            ),
        ),
        Option(
            Text("Both equally, since both run from 0 to 1", "两列一样，因为都是从 0 到 1"),
            Text(
                "Only the typo reaches 1. How much of the range do the real weights fill?",
                "到达 1 的只有那处笔误。真实的体重占了区间的多大一段？",
            ),
            "same-range-same-say",
        ),
        Option(
            Text("Neither: both columns are squeezed", "都起不了作用，两列都被挤扁了"),
            Text(
                "Each column has a divisor of its own. Has the range of the heights changed?",
                "每一列都有自己的除数。身高的极差变了吗？",
            ),
            "whole-table",
        ),
    ),
)

IMPOSSIBLE_HEIGHT = Quiz(
    id="impossible-height",
    variable="impossible_height",
    title=Text("Seventeen metres tall", "身高十七米"),
    section="4.5",
    question=Text(
        "The fences flag two heights in a school's table: 1720 cm and 198 cm. The paper forms say 172 and 198. What is best?",
        "用上下界检查全校的身高表，查出两个数：1720 厘米和 198 厘米。纸质体检表上写的是 172 和 198。怎么处理最好？",
    ),
    options=(
        Option(
            Text("Correct the first and keep the second", "改正第一个，保留第二个"),
            Text(
                "One is a mistake whose true value is known, and the other is a tall student.",
                "一个是查得到原值的错误，另一个只是位高个子同学。",
            ),
        ),
        Option(
            Text("Delete both rows, since both are outliers", "两行都删掉，因为都是异常值"),
            Text(
                "A flag only says that a value is unusual. Both students are real, and you have their forms: why lose them?",
                "被查出来只说明少见。两位同学都是真实存在的，原始记录也查得到，何必删掉？",
            ),
            "delete-every-outlier",
        ),
        Option(
            Text("Change nothing, and use `RobustScaler`", "都不改，用 `RobustScaler` 就行"),
            Text(
                "That protects the divisor, but one student stays 17 metres tall although you know better.",
                "除数是保住了，可你明知有错，表里却还留着一位 17 米高的同学。",
            ),
            "scaler-removes-outliers",
        ),
        Option(
            Text("Clip both to the upper fence", "两个都截断到上界"),
            Text(
                "That gives two wrong heights, when you have both right ones on paper.",
                "正确的数明明就在纸上，这样做反而得到两个错的身高。",
            ),
            "clip-every-outlier",
        ),
    ),
)

MANY_ROWS_ONE_TYPO = Quiz(
    id="many-rows-one-typo",
    variable="many_rows_one_typo",
    title=Text("Safety in numbers", "人多力量大？"),
    section="4.7",
    core=False,
    question=Text(
        "A short column has one huge typo. You add a million correct values of the usual kind. Which swollen divisor does not come down at all?",
        "一列数据不多，其中有一个大得离谱的笔误。再添上一百万个正常的数，哪个被撑大的除数一点也不会回落？",
    ),
    options=(
        Option(
            Text("The standard deviation", "标准差"),
            Text(
                "It averages the squares, so each correct value dilutes the typo a little.",
                "标准差要对平方求平均，每多一个正常的数，笔误就被冲淡一点。",
            ),
            "deviation-never-recovers",
        ),
        Option(
            Text("The IQR", "四分位距"),
            Text(
                "One value at the far end hardly moved the quartiles in the first place.",
                "最边上的一个数，本来就几乎动不了四分位数。",
            ),
            "iqr-is-fragile",
        ),
        Option(
            Text("The range", "极差"),
            Text(
                "The typo is still the maximum, however many values lie below it.",
                "不管下面有多少个数，最大值还是那个笔误。",
            ),
        ),
        Option(
            Text("None: enough data cures them all", "都会回落，数据够多就没事"),
            Text(
                "One divisor looks at two values only, and does not count the rest.",
                "有一个除数只看两个数，其余的再多它也不管。",
            ),
            "more-data-cures-all",
        ),
    ),
)

CLOSER_OUTLIER = Quiz(
    id="closer-outlier",
    variable="closer_outlier",
    title=Text("Closer, and nothing lost", "拉近，又不丢信息"),
    section="4.6",
    core=False,
    question=Text(
        "Five accounts have 10, 30, 100, 50,000 and 2,000,000 followers. Which step brings the last two closer to the rest, compared with the gaps among the rest, and can be undone?",
        "五个账号的粉丝数是 10、30、100、5 万和 200 万。和前三个之间的间隔相比，哪种做法能把后两个拉近，而且还能还原？",
    ),
    options=(
        Option(
            Text("Dividing every count by a million", "每个数都除以一百万"),
            Text(
                "That is a change of unit. All the gaps shrink alike, as with any of our scalers.",
                "这只是换了单位。和三种缩放器一样，所有间隔都按同样的比例缩小。",
            ),
            "scaling-tames-outliers",
        ),
        Option(
            Text("Taking logarithms", "取对数"),
            Text(
                "They become about 1, 1.5, 2, 4.7 and 6.3, and a power of 10 brings each back.",
                "它们变成了大约 1、1.5、2、4.7、6.3，再求 10 的幂就能还原。",
            ),
        ),
        Option(
            Text("Clipping at 1,000", "在 1000 处截断"),
            Text(
                "That brings them closer, but both become 1,000. Which was which?",
                "确实拉近了，可两个数都成了 1000，还分得清谁是谁吗？",
            ),
            "clipping-is-reversible",
        ),
    ),
)

RICHER_BILLIONAIRE = Quiz(
    id="richer-billionaire",
    variable="richer_billionaire",
    title=Text("Richer still", "富翁更富了"),
    section="4.1",
    question=Text(
        "The billionaire's income doubles. What happens to the median of the ten?",
        "富翁的收入又翻了一倍。这十个人的中位数会怎样？",
    ),
    options=(
        Option(
            Text("It nearly doubles", "差不多也翻一倍"),
            Text(
                "The mean does. Who stands in the middle of the sorted line now?",
                "均值才会这样。现在排在队伍中间的是谁？",
            ),
            "mean-for-median",
        ),
        Option(
            Text("It rises a little again", "再升高一点点"),
            Text(
                "It rose before because one more person joined the line. Has anyone changed places this time?",
                "刚才升高，是因为队伍里多了一个人。这一次有人换位置吗？",
            ),
            "median-follows-outlier",
        ),
        Option(
            Text("It does not change", "完全不变"),
            Text(
                "The billionaire is still last in the line, and the two in the middle are the same.",
                "富翁还是排在最后，中间的还是那两个人。",
            ),
        ),
    ),
)

SWOLLEN_DIVISOR = Quiz(
    id="swollen-divisor",
    variable="swollen_divisor",
    title=Text("Two correct penguins", "两只没录错的企鹅"),
    section="4.4",
    question=Text(
        "Two correctly measured bills are 0.4 apart after min-max scaling. Then a typo in another row makes the range 10 times as large, and we fit again. How far apart are they now?",
        "两只企鹅的喙长都没录错，归一化后相差 0.4。后来另一行出现笔误，极差变成原来的 10 倍。重新拟合以后，它们相差多少？",
    ),
    options=(
        Option(
            Text("0.04", "0.04"),
            Text(
                "The same gap in millimetres is divided by 10 times as much, so KNN hardly notices it.",
                "相差的毫米数没变，除数却成了 10 倍，KNN 几乎看不出它们的差别了。",
            ),
        ),
        Option(
            Text("Still 0.4: their rows are correct", "还是 0.4，它们又没录错"),
            Text(
                "Their millimetres are unchanged, but the whole column shares one divisor.",
                "它们的毫米数是没变，可整列共用一个除数。",
            ),
            "typo-harms-one-row",
        ),
        Option(
            Text("4", "4"),
            Text(
                "The range is what we divide by. Does a larger divisor widen a gap?",
                "极差是除数。除数变大，差距会变大吗？",
            ),
            "outlier-column-dominates",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="04_outliers",
    title=Text("04 Outliers", "04 异常值"),
    exercises=(
        ROBUST_BY_HAND,
        THREE_DIVISORS,
        KNN_DESPITE_TYPO,
        WRITE_ROBUST_SCALE,
        FLAG_OUTLIERS,
        CLIP_NEW_ROWS,
        AFTER_ROBUST_SCALING,
        WHICH_COLUMN_FADES,
        IMPOSSIBLE_HEIGHT,
        MANY_ROWS_ONE_TYPO,
        CLOSER_OUTLIER,
    ),
    in_lesson=(RICHER_BILLIONAIRE, SWOLLEN_DIVISOR),
)
