"""The closing test: the ideas of lessons 01 to 11, in situations that no lesson shows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import sklearn

from scalelab.checking import Function, Level, Mistake, Numbers, Option, Quiz, Value, Worksheet
from scalelab.exercises import common
from scalelab.exercises.common import min_max, standardize
from scalelab.text import Text

OTHER_RULER = Value(
    id="closing-other-ruler",
    variable="parcel_min_max",
    title=Text("From one ruler to the other", "换一把尺子"),
    section="3.3",
    level=Level.BY_HAND,
    given=lambda: (3, 50, 8, 30, 70),
    solution=lambda z, mean, deviation, low, high: (mean + z * deviation - low) / (high - low),
    mistakes=(
        Mistake(
            "expects-clipping",
            lambda *given: 1,
            Text(
                "A default `MinMaxScaler` does not stop at the training maximum. What does its formula give?",
                "默认的 `MinMaxScaler` 不会在训练数据的最大值处停下。按公式算是多少？",
            ),
        ),
        Mistake(
            "stopped-at-raw-value",
            lambda z, mean, deviation, low, high: mean + z * deviation,
            Text(
                "That is the parcel's length in centimetres. Now scale it.",
                "这是包裹原来的长度，单位是厘米。还要再做归一化。",
            ),
        ),
        Mistake(
            "z-counts-points",
            lambda z, mean, deviation, low, high: (mean + z - low) / (high - low),
            Text(
                "You added z to the mean as if it were centimetres. What does a z-score count?",
                "你把 z 当成厘米，直接加到了均值上。z 分数数的是什么？",
            ),
            section="2.1",
        ),
        Mistake(
            "divided-by-maximum",
            lambda z, mean, deviation, low, high: (mean + z * deviation - low) / high,
            Text(
                "You divided by the maximum. The divisor is the whole way from lowest to highest.",
                "你除以的是最大值。除数应该是从最低到最高的全程。",
            ),
            section="3.1",
        ),
        Mistake(
            "scaled-twice",
            lambda z, mean, deviation, low, high: (z - low) / (high - low),
            Text(
                "You min-max scaled the z-score itself, but the minimum and maximum are in centimetres. Go back to centimetres first.",
                "你直接对 z 分数做了归一化，可最小值和最大值的单位是厘米。要先还原成厘米。",
            ),
            section="2.4",
        ),
    ),
    nudge=Text("How long is the parcel in centimetres?", "这个包裹有多少厘米长？"),
    help=Text(
        "Undo the standardization, then use the training minimum and range.",
        "先把标准化还原，再用训练数据的最小值和极差来算。",
    ),
    takeaway=Text(
        "Two rulers for one length, and a new row can lie beyond the end of the training range.",
        "同一个长度，两把尺子；新数据可以超出训练数据的范围。",
    ),
)


def _price(features: Numbers) -> float:
    return float(features @ [30, -10] + 200)


PRICE_A_FLAT = Value(
    id="closing-price-a-flat",
    variable="flat_price_by_hand",
    title=Text("Price a flat", "给房子估价"),
    section="8.3",
    level=Level.BY_HAND,
    given=lambda: (np.array([110, 8]), np.array([80, 10]), np.array([20, 4])),
    solution=lambda flat, means, deviations: _price((flat - means) / deviations),
    mistakes=(
        Mistake(
            "test-left-unscaled",
            lambda flat, means, deviations: _price(flat),
            Text(
                "You gave the model square metres and years. What kind of numbers was it trained on?",
                "你把平方米和年数直接交给了模型。它是用什么样的数训练的？",
            ),
            section="9.2",
        ),
        Mistake(
            "centring-only",
            lambda flat, means, deviations: _price(flat - means),
            Text(
                "You subtracted the means and stopped. These coefficients are per deviation.",
                "你减去均值就停下了。这两个系数说的是“每一个标准差”。",
            ),
        ),
        Mistake(
            "dividing-only",
            lambda flat, means, deviations: _price(flat / deviations),
            Text(
                "You divided by the deviations without subtracting the means first.",
                "你直接除以了标准差，没有先减去均值。",
            ),
            section="2.1",
        ),
        Mistake(
            "ignored-the-sign",
            lambda flat, means, deviations: _price(np.abs(flat - means) / deviations),
            Text(
                "This flat is newer than the mean. What sign does the z-score of its age have?",
                "这套房子比平均房龄新。房龄的 z 分数是正还是负？",
            ),
            section="2.1",
        ),
        Mistake(
            "refit-on-test",
            lambda flat, means, deviations: _price(0 * flat),
            Text(
                "That is the price for z-scores of 0, as if the flat were scaled by itself. Use the training numbers.",
                "这是 z 分数都为 0 时的价格，相当于让这套房子自己缩放自己。要用训练数据的统计量。",
            ),
            section="9.2",
        ),
    ),
    nudge=Text("Do what the pipeline would do, in its order.", "照着流水线的顺序，一步一步来。"),
    help=Text(
        "Find the two z-scores, signs included, and put them into the formula.",
        "先算出两个 z 分数，注意正负号，再代入公式。",
    ),
    takeaway=Text(
        "A model trained on z-scores must be given z-scores, made with the training ruler.",
        "用 z 分数训练的模型，预测时也要给它 z 分数，而且要用训练数据的尺子。",
    ),
)


def _score_sheets(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    import pandas as pd

    for (table,) in common.table_cases(rng):
        yield (pd.DataFrame(table).add_prefix("judge_"),)


def _totals(scale: Callable[[Numbers], Numbers], axis: int = 1) -> Callable[[Any], Numbers]:
    return lambda marks: scale(marks.to_numpy()).sum(axis=axis)


FAIR_JUDGES = Function(
    id="closing-fair-judges",
    variable="contest_totals",
    title=Text("The singing contest", "歌唱比赛"),
    section="2.3",
    level=Level.FILL_IN,
    cases=_score_sheets,
    solution=_totals(standardize),
    mistakes=(
        *(
            Mistake(each.id, _totals(each.recipe), each.message, each.section)
            for each in (common.N_MINUS_ONE, common.CENTRING_ONLY, common.MISSING_BRACKETS)
        ),
        Mistake(
            "not-scaled",
            _totals(lambda marks: marks),
            Text(
                "These are totals of the raw marks, in which the judge with the widest spread has the most say.",
                "这是原始分的总和，打分最分散的评委仍然说了算。",
            ),
        ),
        Mistake(
            "other-scaler",
            _totals(min_max),
            Text(
                "You added up min-max values. The rules ask for z-scores.",
                "你加的是归一化的结果，比赛规则要的是 z 分数。",
            ),
        ),
        Mistake(
            "wrong-axis",
            _totals(standardize, axis=0),
            Text(
                "You added down each column, which gives one total per judge. A singer is a row.",
                "你是按列相加的，得到的是每位评委的总分。一位歌手是一行。",
            ),
            section="0.3",
        ),
    ),
    nudge=Text("The two steps go in different directions.", "这两步的方向不一样。"),
    help=Text(
        "Standardize down each column, minding what pandas divides by. Then add across each row.",
        "先按列标准化，留意 pandas 默认除以几；再把每一行加起来。",
    ),
    takeaway=Text(
        "Every judge's marks now have the same spread, whatever scale the judge had in mind.",
        "不管评委心里用的是什么尺度，现在每位评委的分数都一样分散了。",
    ),
)


def _labelled(rng: np.random.Generator, rows: int) -> tuple[Numbers, Any]:
    """Noisy labels, so that any change of ruler changes some of KNN's predictions."""
    X = rng.gamma(4, size=(rows, 3)) * [1, 3, 8]
    return X, (standardize(X).sum(axis=1) + rng.normal(scale=2, size=rows) > 0).astype(int)


def _knn(*steps: Any) -> Any:
    return sklearn.pipeline.make_pipeline(*steps, sklearn.neighbors.KNeighborsClassifier(5))


def _unit_cases(rng: np.random.Generator) -> Iterator[tuple[Any, Numbers, Any, Numbers]]:
    knn = sklearn.neighbors.KNeighborsClassifier
    for model in (knn(1), knn(5), _knn(sklearn.preprocessing.StandardScaler()), knn(3)):
        X, y = _labelled(rng, 200)
        yield model, X[:80], y[:80], X[80:]


_FIRST_COLUMN = (1000, 1, 1)


def _changes(
    model: Any,
    X_train: Numbers,
    y_train: Any,
    X_new: Numbers,
    *,
    train_factors: Any = _FIRST_COLUMN,
    new_factors: Any = _FIRST_COLUMN,
) -> Any:
    before = model.fit(X_train, y_train).predict(X_new)
    return before != model.fit(X_train * train_factors, y_train).predict(X_new * new_factors)


def _overwritten(model: Any, X_train: Numbers, y_train: Any, X_new: Numbers) -> Any:
    model.fit(X_train * _FIRST_COLUMN, y_train)
    return (model.predict(X_new) != model.predict(X_new * _FIRST_COLUMN)).sum()


UNIT_EXPERIMENT = Function(
    id="closing-unit-experiment",
    variable="changed_by_unit",
    title=Text("Does the unit decide?", "单位说了算吗？"),
    section="1.2",
    level=Level.WRITE,
    cases=_unit_cases,
    solution=lambda *case: _changes(*case).sum(),
    mistakes=(
        Mistake(
            "new-rows-not-converted",
            lambda *case: _changes(*case, new_factors=1).sum(),
            Text(
                "The second model learns in the new unit, but is asked about rows in the old one. Convert both tables.",
                "第二个模型是按新单位学的，预测的数据却还是旧单位。两张表都要换算。",
            ),
            section="11.5",
        ),
        Mistake(
            "not-trained-again",
            lambda *case: _changes(*case, train_factors=1).sum(),
            Text(
                "The new rows are converted, but the model still learned in the old unit. Train it again on converted rows.",
                "新数据换了单位，模型却还是按旧单位学的。要用换算后的数据重新训练。",
            ),
            section="11.5",
        ),
        Mistake(
            "model-shared",
            _overwritten,
            Text(
                "The second `fit` overwrote the first before you predicted with it. Predict straight after each `fit`.",
                "第一次训练的结果还没用来预测，就被第二次 `fit` 覆盖了。每次 `fit` 之后要马上预测。",
            ),
            section="10.3",
        ),
        Mistake(
            "nothing-changes",
            lambda *case: 0,
            Text(
                "You found no change even for raw KNN. Did you convert every column instead of one, or compare a prediction with itself?",
                "连不缩放的 KNN 你也没测出变化。是不是把每一列都换算了，或者拿同一次预测和它自己比？",
            ),
        ),
        Mistake(
            "counted-the-unchanged",
            lambda *case: (~_changes(*case)).sum(),
            Text(
                "You counted the predictions that stay the same. Count those that differ.",
                "你数的是没变的预测，题目要的是变了的。",
            ),
        ),
        Mistake(
            "share-for-count",
            lambda *case: _changes(*case).mean(),
            Text(
                "That is the share of predictions that change. Give their number.",
                "这是变化的比例，题目要的是个数。",
            ),
        ),
    ),
    nudge=Text(
        "Keep the first predictions before you train again.",
        "重新训练之前，先把第一次的预测存起来。",
    ),
    help=Text(
        "`table * [1000, 1, 1]` converts a table. `a != b` marks where two arrays differ, and `sum` counts the marks.",
        "`table * [1000, 1, 1]` 可以换算一张表。`a != b` 标出两个数组不同的位置，`sum` 能数出有几处。",
    ),
    takeaway=Text(
        "Raw KNN changes its mind with the unit. Behind a scaler, it does not.",
        "不缩放的 KNN 会随着单位改主意，前面加上缩放器就不会了。",
    ),
)


def _shop_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Any, Numbers]]:
    for _ in range(2):
        X, y = _labelled(rng, 260)
        X[:3, 0] *= 200
        X[3:][rng.random(X[3:].shape) < 0.1] = np.nan
        yield X[:100], y[:100], X[100:]


def _preparation(scaler: str | None = "RobustScaler", filler: str = "median") -> Any:
    return sklearn.pipeline.make_pipeline(
        sklearn.impute.SimpleImputer(strategy=filler),
        getattr(sklearn.preprocessing, scaler)() if scaler else None,
    )


def _returning(X_train: Numbers, y_train: Any, X_new: Numbers, **choices: Any) -> Any:
    return _knn(_preparation(**choices)).fit(X_train, y_train).predict(X_new)


def _prepared_apart(X_train: Numbers, y_train: Any, X_new: Numbers) -> Any:
    train, new = (_preparation().fit_transform(table) for table in (X_train, X_new))
    return _knn().fit(train, y_train).predict(new)


def _prepared_together(X_train: Numbers, y_train: Any, X_new: Numbers) -> Any:
    prepare = _preparation().fit(np.vstack([X_train, X_new])).transform
    return _knn().fit(prepare(X_train), y_train).predict(prepare(X_new))


_SWOLLEN_DIVISOR = Text(
    "The wholesalers swell this scaler's divisor, and silence their column. Which divisor ignores the extremes?",
    "批发商把这种缩放器的除数撑大了，那一列就“失声”了。哪种除数不受极端值影响？",
)

MESSY_SHOP = Function(
    id="closing-messy-shop",
    variable="will_come_back",
    title=Text("Who will come back?", "谁会再来？"),
    section="11.2",
    level=Level.WRITE,
    cases=_shop_cases,
    solution=_returning,
    mistakes=(
        *(
            Mistake("other-scaler", partial(_returning, scaler=name), _SWOLLEN_DIVISOR, "4.4")
            for name in ("StandardScaler", "MinMaxScaler")
        ),
        Mistake(
            "no-scaler",
            partial(_returning, scaler=None),
            Text(
                "The gaps are filled, but KNN still sees the raw units.",
                "缺失值补上了，可 KNN 看到的还是原来的单位。",
            ),
            section="6.2",
        ),
        Mistake(
            "filled-with-mean",
            partial(_returning, filler="mean"),
            Text(
                "The gaps were filled with the mean, which the wholesalers pull far from a typical customer.",
                "你是用均值填补的，而均值已经被批发商拉得远离普通顾客了。",
            ),
        ),
        Mistake(
            "refit-on-test",
            _prepared_apart,
            Text(
                "The new rows were filled and scaled with their own numbers. Which table may `fit` see?",
                "新数据是用它自己的统计量填补和缩放的。`fit` 只能看哪张表？",
            ),
            section="9.2",
        ),
        Mistake("fit-on-all-data", _prepared_together, common.FIT_ON_EVERYTHING.message, "9.1"),
    ),
    nudge=Text(
        "The table has three troubles: gaps, units and outliers.",
        "这张表有三个麻烦：缺失值、单位、异常值。",
    ),
    help=Text(
        "Join an imputer, a scaler and KNN in a pipeline. Fit it on the training rows only.",
        "把填补、缩放和 KNN 串成一条流水线，只用训练数据拟合。",
    ),
    takeaway=Text(
        "The median and the IQR ignore the wholesalers, and both are learned from the training rows.",
        "中位数和四分位距都不受批发商影响，而且都是从训练数据学来的。",
    ),
)


def _stacked(scale: Callable[[Numbers], Numbers]) -> Callable[[Numbers, Numbers], Numbers]:
    return lambda north, south: scale(np.vstack([north, south]))


TWO_ORCHARDS = Function(
    id="closing-two-orchards",
    variable="join_orchards",
    title=Text("Two orchards", "两个果园"),
    section="9.2",
    level=Level.FIND_THE_BUG,
    cases=common.train_test_cases,
    starter=lambda north, south: np.vstack([standardize(north), standardize(south)]),
    solution=_stacked(standardize),
    mistakes=(
        Mistake(
            "part-of-training-rows",
            lambda north, south: standardize(np.vstack([north, south]), north),
            Text(
                "There is one ruler now, but it learned from the north alone. Both tables are training rows.",
                "现在只有一把尺子了，但它只学了北边的果园。两张表都是训练数据。",
            ),
        ),
        Mistake(
            "not-scaled",
            _stacked(lambda table: table),
            Text(
                "The tables are joined, but no longer standardized.",
                "两张表合起来了，却没有做标准化。",
            ),
        ),
        *(
            Mistake(each.id, _stacked(each.recipe), each.message, each.section)
            for each in (common.N_MINUS_ONE, common.WHOLE_TABLE, common.MIN_MAX_INSTEAD)
        ),
    ),
    nudge=Text("How many rulers does this code make?", "这段代码造了几把尺子？"),
    help=Text(
        "Each orchard is centred on its own mean. What if the two steps changed places?",
        "每个果园都减去了自己的均值。把这两步的顺序换一下会怎样？",
    ),
    takeaway=Text(
        "Rows that are to be compared need one ruler, learned from all the training rows.",
        "要互相比较的数据必须用同一把尺子，这把尺子从全部训练数据学来。",
    ),
)

THERMOMETERS = Quiz(
    id="closing-thermometers",
    variable="three_thermometers",
    title=Text("Three thermometers", "三种温度计"),
    section="1.3",
    question=Text(
        "Raw KNN uses temperature in °C and wind speed. You rewrite every temperature, old and new, in kelvin (°C + 273) or in Fahrenheit (°C × 1.8 + 32). Which can change the neighbours?",
        "不缩放的 KNN 用气温（摄氏度）和风速做预测。把新旧数据的气温全部改成开尔文（摄氏度 + 273）或华氏度（摄氏度 × 1.8 + 32），哪一种可能改变邻居？",
    ),
    options=(
        Option(
            Text("Kelvin only: its numbers are the largest", "只有开尔文，因为它的数最大"),
            Text(
                "A distance starts by subtracting. What happens to the 273?",
                "算距离的第一步是相减，273 还剩下吗？",
            ),
            "larger-values-dominate",
        ),
        Option(
            Text("Both: any change to the numbers counts", "两种都会，数变了距离就会变"),
            Text(
                "Take two days 5 °C apart. How far apart are they in each unit?",
                "取相差 5 摄氏度的两天，换成这两种单位后各差多少？",
            ),
            "shift-changes-distance",
        ),
        Option(
            Text("Fahrenheit only", "只有华氏度"),
            Text(
                "Multiplying widens the spread. Adding changes no difference.",
                "乘法改变了分散程度，加法不改变任何差值。",
            ),
        ),
        Option(
            Text("Neither: the weather is the same", "都不会，天气还是那个天气"),
            Text("A distance sees the numbers, not the weather.", "距离只认数字，不认天气。"),
            "units-do-not-matter",
        ),
    ),
)

MOSTLY_NEGATIVE = Quiz(
    id="closing-mostly-negative",
    variable="mostly_negative",
    title=Text("Mostly below zero", "大多是负数"),
    section="2.5",
    question=Text(
        "You standardize how much 5,000 players spent in a game. 80% of the z-scores are negative, and the largest is 14. What follows?",
        "把 5000 位玩家的充值金额标准化以后，80% 的 z 分数是负的，最大的是 14。这说明什么？",
    ),
    options=(
        Option(
            Text(
                "Most spent less than the mean, and some far more",
                "多数人充得比均值少，有人却多得多",
            ),
            Text(
                "The column was skewed, and standardizing keeps its shape.",
                "这一列本来就是偏态的，标准化不改变形状。",
            ),
        ),
        Option(
            Text(
                "There is a bug: half should be negative, as in a bell",
                "程序有错，应该像钟形那样正负各占一半",
            ),
            Text(
                "The z-scores average 0. Must half of them be below 0 for that?",
                "z 分数的均值是 0。这需要正好一半是负数吗？",
            ),
            "makes-data-normal",
        ),
        Option(
            Text("There is a bug: no z-score can be above 3", "程序有错，z 分数不可能超过 3"),
            Text("Nothing in the formula sets a limit.", "公式里并没有规定上限。"),
            "z-is-bounded",
        ),
        Option(
            Text("Such a column must not be standardized", "这样的数据不允许做标准化"),
            Text("The formula asks for no particular shape.", "公式对数据的形状没有要求。"),
            "needs-normal-data",
        ),
    ),
)

TOP_TEN = Quiz(
    id="closing-top-ten",
    variable="same_top_ten",
    title=Text("The top ten", "前十名"),
    section="3.1",
    question=Text(
        "A prize goes to the ten best of 100 students in one exam, with no ties. Teacher P takes the ten highest z-scores, Q the ten highest min-max values, and R all whose min-max value is above 0.9. Who is sure to pick the right ten?",
        "100 人参加同一场考试，没有并列，前十名获奖。甲老师取 z 分数最高的十人，乙老师取归一化结果最高的十人，丙老师取归一化结果大于 0.9 的所有人。谁一定不会选错？",
    ),
    options=(
        Option(
            Text("P only", "只有甲"),
            Text(
                "Can subtracting and dividing by the range make one student overtake another?",
                "减去最小值再除以极差，会让谁反超别人吗？",
            ),
            "min-max-changes-shape",
        ),
        Option(
            Text("P and Q", "甲和乙"),
            Text(
                "Both scalers keep the order. Above 0.9 there may be one student or fifty.",
                "两种缩放都不改变顺序，而大于 0.9 的可能是一个人，也可能是五十个。",
            ),
        ),
        Option(
            Text("Q only", "只有乙"),
            Text(
                "Everyone has the same mean subtracted, and the same divisor. Can the order change?",
                "每个人减的是同一个均值，除的是同一个标准差，顺序会变吗？",
            ),
            "standardizing-changes-order",
        ),
        Option(
            Text("All three", "三位都不会选错"),
            Text(
                "Does the min-max formula count how many students lie below a mark?",
                "归一化的公式数过有多少人比你低吗？",
            ),
            "min-max-is-percentile",
        ),
    ),
)

CROWDED_CORNER = Quiz(
    id="closing-crowded-corner",
    variable="crowded_corner",
    title=Text("Crowded into a corner", "挤在角落里"),
    section="4.5",
    question=Text(
        "After min-max scaling the ages of 500 patients, 499 values are below 0.01. What is the best next step?",
        "把 500 位病人的年龄归一化以后，有 499 个结果小于 0.01。下一步最该做什么？",
    ),
    options=(
        Option(
            Text(
                "Standardize instead, which outliers cannot disturb", "改用标准化，它不受异常值影响"
            ),
            Text(
                "One huge value swells the deviation too.", "一个特别大的数，同样会把标准差撑大。"
            ),
            "standardization-is-robust",
        ),
        Option(
            Text("Fit again with `clip=True`", "加上 `clip=True` 重新拟合"),
            Text(
                "That clips new values at the training ends. It does not change what `fit` learns.",
                "它只把新数据截断在训练数据的两端，不改变 `fit` 学到的数。",
            ),
            "clip-cures-outliers",
        ),
        Option(
            Text(
                "Nothing: all the values lie between 0 and 1", "什么都不用做，结果都在 0 到 1 之间"
            ),
            Text(
                "How much can age now add to a distance between two of the 499?",
                "在这 499 人之间算距离，年龄还能起多大作用？",
            ),
            "same-range-same-say",
        ),
        Option(
            Text("Look up the remaining patient's record", "查一查剩下那位病人的原始记录"),
            Text(
                "No real age lies that far out. Mend it, or treat it as missing, and fit again.",
                "真实的年龄不会差这么远。把它改正或当作缺失值，再重新拟合。",
            ),
        ),
    ),
)

BLAME_DDOF = Quiz(
    id="closing-blame-ddof",
    variable="blame_ddof",
    title=Text("Is it n − 1?", "是 n − 1 的问题吗？"),
    section="5.4",
    question=Text(
        "Two programs standardize the same 10,000 rows. One's z-scores are all 20% larger than the other's. Can n against n − 1 explain it?",
        "两个程序对同样的 10000 行数据做标准化，一个算出的 z 分数全都是另一个的 1.2 倍。这能用“除以 n 还是 n − 1”来解释吗？",
    ),
    options=(
        Option(
            Text("Yes: the more rows, the wider that gap", "能，行数越多，这个差距越大"),
            Text(
                "Compare 3 with 2, and then 10,000 with 9,999.",
                "比一比 3 和 2，再比一比 10000 和 9999。",
            ),
            "gap-grows-with-n",
        ),
        Option(
            Text("Yes, if the values are widely spread", "能，只要数据足够分散"),
            Text(
                "Both divide the same sum of squares. What is left in their ratio?",
                "两种算法的平方和是同一个。它们的比值里还剩下什么？",
            ),
            "gap-depends-on-values",
        ),
        Option(
            Text("No: with so many rows that gap is tiny", "不能，行数这么多时差距极小"),
            Text(
                "It is about 0.005% here. Look for another cause.",
                "这时只差约 0.005%，要另找原因。",
            ),
        ),
        Option(
            Text("No: the divisor never changes a z-score", "不能，除以几根本不影响 z 分数"),
            Text(
                "It does: think of 60, 80, 100 in pandas and in the scaler.",
                "有影响：想想 60、80、100 用 pandas 和用缩放器算出的结果。",
            ),
            "same-default",
        ),
    ),
)

K_AFTER_SCALING = Quiz(
    id="closing-k-after-scaling",
    variable="k_after_scaling",
    title=Text("A new scaler, an old k", "加了缩放器，k 怎么选"),
    section="6.4",
    question=Text(
        "You have split your data, and now add a scaler before KNN. How do you choose k again, with no leak?",
        "数据已经划分好了，现在要在 KNN 前面加一个缩放器。怎样重新选 k 才没有数据泄露？",
    ),
    options=(
        Option(
            Text(
                "Cross-validate scaler and KNN together on the training rows",
                "在训练集上，对缩放器加 KNN 整体做交叉验证",
            ),
            Text(
                "In a pipeline, the scaler too learns from each round's training folds alone.",
                "放进流水线，缩放器每一轮也只从训练用的那几折学习。",
            ),
        ),
        Option(
            Text(
                "Scale all the training rows first, then cross-validate KNN alone",
                "先把整个训练集缩放好，再只对 KNN 做交叉验证",
            ),
            Text(
                "Each round holds one fold out. Has the scaler seen that fold?",
                "每一轮都要留出一折来考试。缩放器见过这一折吗？",
            ),
            "fit-on-all-data",
        ),
        Option(
            Text("Take the k with the best test score", "选测试集上成绩最好的 k"),
            Text(
                "Then the test rows have helped to build the model.",
                "这样一来，测试集就参与了模型的选择。",
            ),
            "tuned-on-test",
        ),
        Option(
            Text("Take the k with the best training score", "选训练集上成绩最好的 k"),
            Text(
                "Each training row is its own nearest neighbour. Which k would win?",
                "每个训练样本的最近邻都是它自己。哪个 k 会赢？",
            ),
            "scored-on-train",
        ),
    ),
)

ONE_MORE_COLUMN = Quiz(
    id="closing-one-more-column",
    variable="one_more_column",
    title=Text("One more column", "多加了一列"),
    section="7.2",
    question=Text(
        "Gradient descent learns well from hours of sleep and of exercise. You add a useful column, steps a day, and the loss explodes. What lets all three weights learn quickly?",
        "用睡眠和运动的小时数做特征，梯度下降学得很好。又加了一列有用的特征“每天的步数”，损失就爆炸了。怎样才能让三个权重都学得快？",
    ),
    options=(
        Option(
            Text("A far smaller learning rate", "把学习率调得非常小"),
            Text(
                "That can stop the explosion. How fast will the two hour columns learn then?",
                "这样可以不再爆炸，可那两列小时数的权重还学得动吗？",
            ),
            "small-rate-replaces-scaling",
        ),
        Option(
            Text("Many more iterations", "大幅增加迭代次数"),
            Text(
                "Each step lands further away than the last. More of them will not help.",
                "每一步都比上一步偏得更远，多走几步也没有用。",
            ),
            "raised-max-iter",
        ),
        Option(
            Text("Dividing the whole table by 1,000", "把整张表都除以 1000"),
            Text(
                "The numbers shrink, but is the valley any rounder?", "数是变小了，可山谷变圆了吗？"
            ),
            "small-numbers-suffice",
        ),
        Option(
            Text("Standardizing each column", "对每一列做标准化"),
            Text(
                "With similar spreads, one learning rate suits all the weights.",
                "各列的分散程度相近，一个学习率就能适合所有权重。",
            ),
        ),
    ),
)

SURPRISING_GAIN = Quiz(
    id="closing-surprising-gain",
    variable="surprising_gain",
    title=Text("A surprising gain", "意外的进步"),
    section="8.2",
    question=Text(
        "A classmate predicts rent from area (20 to 200 m²) and rooms (1 to 6) with `LinearRegression`. He says: “I only added a `StandardScaler`, and the test R² rose from 0.62 to 0.71.” What is the likeliest reason?",
        "有同学用 `LinearRegression`，根据面积（20 到 200 平方米）和房间数（1 到 6）预测房租。他说：“我只加了一个 `StandardScaler`，测试集的 R² 就从 0.62 升到了 0.71。”最可能的原因是什么？",
    ),
    options=(
        Option(
            Text("Area no longer drowns the number of rooms", "面积不再盖过房间数了"),
            Text(
                "That happens in a distance. What can a coefficient do about its column's unit?",
                "算距离时才会这样。一列的单位变了，它的系数会怎么办？",
            ),
            "least-squares-needs-scaling",
        ),
        Option(
            Text(
                "Something else changed too, such as the split", "还有别的东西变了，比如数据的划分"
            ),
            Text(
                "On the same rows, least squares predicts the same with or without a scaler.",
                "只要数据相同，最小二乘缩放与否，预测都一样。",
            ),
        ),
        Option(
            Text("The scaler removed the outliers", "缩放器去掉了异常值"),
            Text(
                "A scaler shifts and stretches. Every row is still there.",
                "缩放器只做平移和伸缩，每一行都还在。",
            ),
            "scaler-removes-outliers",
        ),
        Option(
            Text("The penalty now treats both of the columns fairly", "正则化现在对两列一视同仁了"),
            Text(
                "Ridge and Lasso have a penalty. Does this model?",
                "岭回归和 Lasso 有正则化，这个模型有吗？",
            ),
            "blamed-the-penalty",
        ),
    ),
)

UNFAIR_CONTEST = Quiz(
    id="closing-unfair-contest",
    variable="unfair_contest",
    title=Text("Forest against SVM", "随机森林对 SVM"),
    section="10.3",
    question=Text(
        "On a raw table in mixed units, a random forest scores 0.91 and an SVM 0.64. You standardize, and try both again. What do you expect?",
        "一张表各列单位不同。不缩放时，随机森林得 0.91，SVM 得 0.64。标准化以后再比一次，你预计会怎样？",
    ),
    options=(
        Option(
            Text("Both will rise clearly", "两个都明显提高"),
            Text(
                "A tree asks about one column at a time. Does scaling change the order in a column?",
                "树每次只问一列。缩放会改变一列里的大小顺序吗？",
            ),
            "scaling-always-helps",
        ),
        Option(
            Text("Neither will move: no information was added", "两个都不变，因为信息没有增加"),
            Text(
                "One of the two weighs columns against each other in a distance.",
                "其中一个模型要算距离，会把各列放在一起比。",
            ),
            "border-ignores-scale",
        ),
        Option(
            Text(
                "The SVM may rise a lot; the forest will barely move",
                "SVM 可能大幅提高，随机森林几乎不变",
            ),
            Text(
                "The SVM measures distances, so the raw contest was unfair to it.",
                "SVM 要算距离，不缩放的比赛对它不公平。",
            ),
        ),
        Option(
            Text(
                "The forest will fall, as its cuts no longer fit the numbers",
                "随机森林会下降，因为原来的分界值对不上了",
            ),
            Text(
                "It is trained again, on the scaled rows. Where will it cut?",
                "它是用缩放后的数据重新训练的，会在哪里分界？",
            ),
            "cut-keeps-its-number",
        ),
    ),
)

BRANCH_IN_JIN = Quiz(
    id="closing-branch-in-jin",
    variable="branch_in_jin",
    title=Text("A new branch", "新开的分店"),
    section="11.5",
    question=Text(
        "A saved pipeline (scaler and KNN) grades melons, and was trained with weights in kilograms. A new branch weighs in jin (half a kilogram), one melon at a time. What should it give the pipeline?",
        "一条保存好的流水线（缩放器加 KNN）用来给西瓜分级，训练时重量的单位是千克。新开的分店按斤称重，每次称一个瓜。应该把什么交给流水线？",
    ),
    options=(
        Option(
            Text("The jin as they are: scaling removes the unit", "直接给斤数，反正缩放会去掉单位"),
            Text(
                "In which unit are the stored mean and deviation?",
                "存下来的均值和标准差是什么单位？",
            ),
            "scaler-knows-the-unit",
        ),
        Option(
            Text("The weight converted to kilograms", "换算成千克的重量"),
            Text(
                "A pipeline takes raw rows, in the units that it was trained on.",
                "流水线要的是原始数据，单位必须和训练时一样。",
            ),
        ),
        Option(
            Text(
                "The melon's row after a fresh `fit_transform`",
                "对这个瓜重新 `fit_transform` 的结果",
            ),
            Text(
                "What does any row become when it is scaled alone?", "单独缩放一行，结果会是什么？"
            ),
            "refit-on-test",
        ),
        Option(
            Text(
                "Z-scores worked out with the training numbers", "用训练数据的统计量算好的 z 分数"
            ),
            Text(
                "What is the first thing that the pipeline will do to them?",
                "流水线拿到它们，第一步会做什么？",
            ),
            "scaled-twice",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="closing_test",
    title=Text("Closing test", "结课测验"),
    exercises=(
        OTHER_RULER,
        PRICE_A_FLAT,
        FAIR_JUDGES,
        UNIT_EXPERIMENT,
        MESSY_SHOP,
        TWO_ORCHARDS,
        THERMOMETERS,
        MOSTLY_NEGATIVE,
        TOP_TEN,
        CROWDED_CORNER,
        BLAME_DDOF,
        K_AFTER_SCALING,
        ONE_MORE_COLUMN,
        SURPRISING_GAIN,
        UNFAIR_CONTEST,
        BRANCH_IN_JIN,
    ),
)
