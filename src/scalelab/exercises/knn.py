"""Lesson 06: KNN before and after scaling."""

from collections.abc import Iterator
from functools import partial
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
from scalelab.exercises.common import FIT_ON_EVERYTHING, min_max, standardize
from scalelab.text import Text


def _knn(k: int, scaler: str | None = None) -> Any:
    """KNN, behind the scaler of this class name if one is given."""
    knn = sklearn.neighbors.KNeighborsClassifier(k)
    if scaler is None:
        return knn
    return sklearn.pipeline.make_pipeline(getattr(sklearn.preprocessing, scaler)(), knn)


def _parts(rng: np.random.Generator, rows: int) -> tuple[Numbers, Numbers]:
    """Heavy tails and noisy labels, so that any change of ruler changes some predictions."""
    z = rng.standard_t(2, size=(rows, 3))
    y = (z.sum(axis=1) + rng.normal(size=rows) > 0).astype(int)
    return z * [1, 800, 20] + [5, 0, 300], y


def _splits(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers, Numbers, Numbers, int]]:
    for k in (3, 7, 9):
        X, y = _parts(rng, 260)
        yield X[:60], X[60:], y[:60], y[60:], k


def _majorities(labels: Numbers) -> list[int]:
    return [round(labels[:k].mean()) for k in (1, 3, 5)]


KNN_VOTE = Value(
    id="knn-vote",
    variable="part_predictions",
    title=Text("Count the votes", "数一数票"),
    section="6.1",
    level=Level.BY_HAND,
    given=lambda: (np.array([0.5, 0.9, 1.4, 0.2, 0.7, 1.1, 0.3]), np.array([0, 1, 1, 1, 0, 1, 0])),
    solution=lambda distances, labels: _majorities(labels[distances.argsort()]),
    mistakes=(
        Mistake(
            "neighbours-not-sorted",
            lambda distances, labels: _majorities(labels),
            Text(
                "You took the parts from the left of the table. The voters are the nearest ones: sort by distance first.",
                "你是从表格左边开始取的。投票的应该是最近的几个，先按距离排序。",
            ),
        ),
        Mistake(
            "farthest-neighbours",
            lambda distances, labels: _majorities(labels[(-distances).argsort()]),
            Text(
                "You get that if the farthest parts vote, or all seven, or only the nearest. Each time, exactly the k with the smallest distances vote.",
                "让最远的几个投票、让七个都投票，或者只看最近的一个，都会得到这个结果。每次投票的应该正好是距离最小的 k 个。",
            ),
        ),
        Mistake(
            "kth-neighbour-only",
            lambda distances, labels: labels[distances.argsort()][[0, 2, 4]],
            Text(
                "Those are the labels of the 1st, 3rd and 5th nearest parts. All k nearest parts vote, and the majority wins.",
                "这是第 1、第 3、第 5 近的零件各自的标签。最近的 k 个都要投票，少数服从多数。",
            ),
        ),
        Mistake(
            "votes-for-label",
            lambda distances, labels: labels[distances.argsort()].cumsum()[[0, 2, 4]],
            Text(
                "You counted the votes for faulty. Now say who wins each time: is the count more than half of k?",
                "你数出的是“次品”的票数。还要判断每次谁赢：票数超过 k 的一半了吗？",
            ),
        ),
    ),
    nudge=Text("Write the parts out again, nearest first.", "把七个零件按由近到远重新排一遍。"),
    help=Text(
        "The nearest three are D, G and A. For each k, take the first k and see which label is more common.",
        "最近的三个是 D、G、A。对每个 k，取前 k 个，看哪种标签多。",
    ),
    takeaway=Text(
        "Only the order of the distances counts, and that order is what scaling changes.",
        "起作用的只是远近顺序，而缩放改变的正是这个顺序。",
    ),
)


def _speed_share(amounts: Numbers) -> float:
    return amounts[1] / amounts.sum()


SHARE_AFTER_MIN_MAX = Value(
    id="share-after-min-max",
    variable="speed_share_scaled",
    title=Text("Speed's share after scaling", "缩放后转速占多少"),
    section="6.3",
    level=Level.BY_HAND,
    given=lambda: (np.array([2.0, 1200]), np.array([5.0, 4000])),
    solution=lambda gaps, ranges: _speed_share((gaps / ranges) ** 2),
    mistakes=(
        Mistake(
            "no-scaler",
            lambda gaps, ranges: _speed_share(gaps**2),
            Text(
                "That is the share before scaling. Divide each difference by its column's range first.",
                "这是缩放前的比例。先把每个差除以它那一列的极差。",
            ),
        ),
        Mistake(
            "not-squared",
            lambda gaps, ranges: _speed_share(gaps / ranges),
            Text(
                "You compared the scaled differences themselves. A squared distance adds up their squares.",
                "你比较的是缩放后的差本身。距离平方是把它们的平方加起来。",
            ),
        ),
        Mistake(
            "other-feature",
            lambda gaps, ranges: 1 - _speed_share((gaps / ranges) ** 2),
            Text(
                "That is temperature's share. The question asks for speed's.",
                "这是温度占的比例，题目问的是转速。",
            ),
        ),
        *(
            Mistake(
                "share-not-taken",
                lambda gaps, ranges, power=power: (gaps / ranges)[1] ** power,
                Text(
                    "You have scaled speed, and stopped before comparing. A share is speed's square divided by the sum of both squares.",
                    "转速的差缩放对了，但还没有算比例：要用转速那一项的平方，除以两项的平方和。",
                ),
            )
            for power in (1, 2)
        ),
        Mistake(
            "shares-always-equal",
            lambda gaps, ranges: 0.5,
            Text(
                "Scaling evens out the columns' spreads, but one pair of parts can still differ more in one feature. Work out both squares.",
                "缩放拉平的是各列整体的分散程度，具体到某两个零件，仍可能在一个特征上差得更多。请把两个平方都算出来。",
            ),
        ),
        Mistake(
            "percent-for-share",
            lambda gaps, ranges: 100 * _speed_share((gaps / ranges) ** 2),
            Text(
                "That is the percentage. Write it as a number between 0 and 1.",
                "这是百分数，请写成 0 到 1 之间的小数。",
            ),
        ),
        Mistake(
            "share-of-distance",
            lambda gaps, ranges: np.sqrt(_speed_share((gaps / ranges) ** 2)),
            Text(
                "You divided speed's scaled difference by the distance. Shares add up to 1 only for the squares, so take no root.",
                "你是用转速缩放后的差除以距离。只有按平方来算，两个占比加起来才是 1，所以不要开方。",
            ),
        ),
        Mistake(
            "share-not-taken",
            lambda gaps, ranges: ((gaps / ranges) ** 2).sum(),
            Text(
                "That is the whole squared distance. What fraction of it comes from speed?",
                "这是整个距离平方。其中转速那一项占几成？",
            ),
        ),
        *(
            Mistake(
                "ratio-for-share",
                lambda gaps, ranges, power=power: (
                    ((gaps / ranges)[1] / (gaps / ranges)[0]) ** power
                ),
                Text(
                    "You divided speed by temperature. A share divides speed's square by the sum of both squares.",
                    "你是拿转速去和温度比。占比要用转速那一项的平方，除以两项的平方和。",
                ),
            )
            for power in (1, 2)
        ),
    ),
    nudge=Text(
        "After min-max scaling, a difference is the raw difference divided by the range.",
        "归一化以后，两个数的差等于原来的差除以极差。",
    ),
    help=Text(
        "Square 2 ÷ 5, and square 1,200 ÷ 4,000. What fraction of their sum is the second?",
        "分别求 2 ÷ 5 和 1200 ÷ 4000 的平方。后一个占两者之和的几成？",
    ),
    takeaway=Text(
        "For its column, 2 °C is the larger difference, and now it counts for more.",
        "放到各自的列里看，2 °C 才是更大的差别，现在它的分量也更重了。",
    ),
)

_NO_SCALER = Text(
    "The model works on the raw rows, so the widest column decides. Put a scaler before it in a pipeline.",
    "模型用的是原始数据，结果由最分散的那一列说了算。请用流水线在它前面加一个缩放器。",
)
_NOT_MIN_MAX = Text(
    "Standardizing suits KNN just as well, but this question asks for min-max scaling. Which class does that?",
    "标准化同样适合 KNN，不过这道题要求的是归一化。该用哪个类？",
)
_K_IGNORED = Text(
    "KNN is using its default of 5 neighbours. Give it the number asked for, with `n_neighbors`.",
    "KNN 用的是默认的 5 个邻居。请用 `n_neighbors` 传入题目要求的个数。",
)
_K_FROM_LESSON = Text(
    "KNN is using 9 neighbours, as in the lesson. Look at what the question asks `n_neighbors` to be.",
    "KNN 用的还是课文里的 9 个邻居。再看看题目，`n_neighbors` 该写什么？",
)
_SCORED_ON_TRAIN = Text(
    "You scored the model on the rows that it learned from, where each row is its own nearest neighbour. Score it on rows that it has not seen.",
    "你用模型学过的数据来打分，这时每一行最近的邻居就是它自己。要用它没见过的数据打分。",
)
_TEST_LEFT_UNSCALED = Text(
    "The model learned from scaled rows, but is asked about raw ones. The rows to predict need the same scaler's `transform`.",
    "模型学的是缩放后的数据，拿去预测的却是原始数据。要预测的数据也得经过同一个缩放器的 `transform`。",
)
_TRAIN_LEFT_UNSCALED = Text(
    "The rows to predict are scaled, but the model learned from raw ones. Keep what `fit_transform` returns, and give that to the model's `fit`.",
    "要预测的数据缩放了，模型学的却是原始数据。要把 `fit_transform` 返回的新表存下来，交给模型的 `fit`。",
)
_REFIT_ON_TEST = Text(
    "The rows to predict were scaled by their own statistics, so they are on another ruler than the training rows. They get `transform` only.",
    "要预测的数据是按它自己的统计量缩放的，和训练数据不在同一把尺子上。对它只能用 `transform`。",
)
_MODEL_NOT_LAST = Text(
    "The last step must be the `KNeighborsClassifier()`. Rows pass through a pipeline from left to right.",
    "最后一步必须是 `KNeighborsClassifier()`。数据是从左到右依次经过流水线的。",
)


def _pipeline_votes(
    answer: Any, X_train: Numbers, X_test: Numbers, y_train: Numbers, *_: Any
) -> Any:
    if not isinstance(answer, sklearn.base.BaseEstimator):
        raise Rejected(
            Text(
                "A pipeline is needed. Call `make_pipeline` with the steps inside its brackets.",
                "这里需要一条流水线。请调用 `make_pipeline`，把各个步骤写在括号里。",
            )
        )
    steps = [step for _, step in getattr(answer, "steps", [("", answer)])]
    if any(isinstance(step, type) for step in steps):
        raise Rejected(
            Text(
                "One step is a class, not an object. Add `()` after its name.",
                "有一步写的是类，而不是对象。请在类名后面加上 `()`。",
            )
        )
    if any(isinstance(step, list | tuple) for step in steps):
        raise Rejected(
            Text(
                "`make_pipeline` takes the steps one by one, with no list around them.",
                "`make_pipeline` 的各个步骤直接用逗号隔开，不要放进列表。",
            )
        )
    if not isinstance(steps[-1], sklearn.neighbors.KNeighborsClassifier):
        raise Rejected(_MODEL_NOT_LAST)
    fitted = sklearn.base.clone(answer).fit(X_train, y_train)
    return {"n_neighbors": steps[-1].n_neighbors, "predict_proba": fitted.predict_proba(X_test)}


FIRST_KNN_PIPELINE = Object(
    id="first-knn-pipeline",
    variable="parts_pipeline",
    title=Text("Your first pipeline", "第一条流水线"),
    section="6.2",
    level=Level.FILL_IN,
    cases=_splits,
    probe=_pipeline_votes,
    solution=lambda: _knn(7, "MinMaxScaler"),
    mistakes=(
        Mistake("no-scaler", lambda: _knn(7), _NO_SCALER),
        Mistake("other-scaler", lambda: _knn(7, "StandardScaler"), _NOT_MIN_MAX),
        Mistake("default-k", lambda: _knn(5, "MinMaxScaler"), _K_IGNORED),
        Mistake(
            "model-not-last",
            lambda: sklearn.pipeline.Pipeline(_knn(7, "MinMaxScaler").steps[::-1]),
            _MODEL_NOT_LAST,
        ),
        Mistake(
            "normalizer-for-min-max",
            lambda: _knn(7, "Normalizer"),
            Text(
                "`Normalizer` scales each row, not each column. Min-max scaling has another class.",
                "`Normalizer` 缩放的是每一行，不是每一列。归一化要用另一个类。",
            ),
        ),
        Mistake("k-from-lesson", lambda: _knn(9, "MinMaxScaler"), _K_FROM_LESSON),
    ),
    nudge=Text(
        "`make_pipeline` takes the steps in the order in which the rows meet them.",
        "数据先经过哪一步，`make_pipeline` 里就先写哪一步。",
    ),
    help=Text(
        "The form is `make_pipeline(scaler, model)`. Make each with `()`, and give the model its `n_neighbors`.",
        "格式是 `make_pipeline(缩放器, 模型)`。两个都要带 `()`，模型的括号里写上 `n_neighbors`。",
    ),
    takeaway=Text(
        "One object now scales and predicts, so no `transform` can be forgotten.",
        "缩放和预测合成了一个对象，再也不会漏写 `transform`。",
    ),
)


def _folds(X: Numbers, y: Numbers, k: int, scaler: str | None = "MinMaxScaler") -> Numbers:
    return sklearn.model_selection.cross_val_score(_knn(k, scaler), X, y, cv=5)


MOCK_EXAMS = Function(
    id="mock-exams",
    variable="mock_exam_score",
    title=Text("Five mock exams", "五场模拟考"),
    section="6.4",
    level=Level.FILL_IN,
    cases=lambda rng: [(*_parts(rng, rows), k) for rows, k in ((203, 3), (151, 9))],
    solution=lambda X, y, k: _folds(X, y, k).mean(),
    mistakes=(
        Mistake(
            "no-scaler", lambda X, y, k: _folds(X, y, k, None).mean(), _NO_SCALER, section="6.2"
        ),
        Mistake(
            "other-scaler", lambda X, y, k: _folds(X, y, k, "StandardScaler").mean(), _NOT_MIN_MAX
        ),
        Mistake("default-k", lambda X, y, k: _folds(X, y, 5).mean(), _K_IGNORED),
        Mistake(
            "fit-on-all-data",
            lambda X, y, k: _folds(min_max(X), y, k, None).mean(),
            Text(
                "You scaled all the rows first, so the scaler has seen every mock exam. Give `cross_val_score` the pipeline and the raw rows.",
                "你先把所有数据缩放了，缩放器等于提前看过了每一张模拟卷。请把流水线和原始数据交给 `cross_val_score`。",
            ),
        ),
        Mistake(
            "scored-on-train",
            lambda X, y, k: _knn(k, "MinMaxScaler").fit(X, y).score(X, y),
            _SCORED_ON_TRAIN,
        ),
        Mistake(
            "best-fold",
            lambda X, y, k: _folds(X, y, k).max(),
            Text(
                "That is the luckiest of the five scores. All five should count.",
                "这是五个成绩里运气最好的一个。五个都要算进去。",
            ),
        ),
        Mistake(
            "not-averaged",
            _folds,
            Text(
                "The five scores are right. Step 3 should turn them into one number.",
                "五个成绩都对了。第 3 步要把它们变成一个数。",
            ),
        ),
        Mistake("k-from-lesson", lambda X, y, k: _folds(X, y, 9).mean(), _K_FROM_LESSON),
    ),
    nudge=Text(
        "`cross_val_score` does the fitting. It needs a model, the features and the labels.",
        "拟合由 `cross_val_score` 来做，它需要模型、特征和标签。",
    ),
    help=Text(
        "Build the pipeline with `n_neighbors=k`. Pass it to `cross_val_score` with `X_train`, `y_train` and `cv=5`, then take the `mean`.",
        "用 `n_neighbors=k` 搭好流水线，连同 `X_train`、`y_train`、`cv=5` 一起交给 `cross_val_score`，最后求 `mean`。",
    ),
    takeaway=Text(
        "Now you can compare values of k without touching the test set.",
        "现在不动用测试集，也能比较不同的 k 了。",
    ),
)


def _both(
    X_train: Numbers,
    X_test: Numbers,
    y_train: Numbers,
    y_test: Numbers,
    k: int,
    scale: Any = lambda train, test: (standardize(train), standardize(test, train)),
) -> tuple[float, ...]:
    """The accuracy on the raw tables, and on the two that `scale` makes of them."""
    pairs = ((X_train, X_test), scale(X_train, X_test))
    return tuple(_knn(k).fit(train, y_train).score(test, y_test) for train, test in pairs)


def _standardized_together(train: Numbers, test: Numbers) -> list[Numbers]:
    return np.split(standardize(np.vstack([train, test])), [len(train)])


def _shared_knn(
    X_train: Numbers, X_test: Numbers, y_train: Numbers, y_test: Numbers, k: int
) -> Any:
    pipeline = _knn(k, "StandardScaler").fit(X_train, y_train)
    return pipeline[-1].score(X_test, y_test), pipeline.score(X_test, y_test)


KNN_BEFORE_AFTER = Function(
    id="knn-before-after",
    variable="knn_before_after",
    title=Text("Before and after", "缩放前后比一比"),
    section="6.2",
    level=Level.WRITE,
    core=False,
    cases=_splits,
    solution=_both,
    mistakes=(
        Mistake(
            "results-swapped",
            lambda *case: _both(*case)[::-1],
            Text(
                "Both accuracies are right, in the wrong order. The raw one comes first.",
                "两个准确率都对，只是顺序反了。不缩放的在前。",
            ),
        ),
        Mistake(
            "no-scaler",
            partial(_both, scale=lambda a, b: (a, b)),
            Text(
                "Both numbers are the raw accuracy. Does the second model really get the scaled tables?",
                "两个数都是不缩放的准确率。第二个模型真的用上缩放后的表了吗？",
            ),
        ),
        Mistake(
            "test-left-unscaled",
            partial(_both, scale=lambda a, b: (standardize(a), b)),
            _TEST_LEFT_UNSCALED,
        ),
        Mistake(
            "refit-on-test",
            partial(_both, scale=lambda a, b: (standardize(a), standardize(b))),
            _REFIT_ON_TEST,
        ),
        Mistake(
            "fit-on-all-data",
            partial(_both, scale=_standardized_together),
            FIT_ON_EVERYTHING.message,
        ),
        Mistake(
            "other-scaler",
            partial(_both, scale=lambda a, b: (min_max(a), min_max(b, a))),
            Text(
                "Min-max scaling suits KNN just as well, but this question asks for standardization.",
                "归一化同样适合 KNN，不过这道题要求的是标准化。",
            ),
        ),
        Mistake("default-k", lambda a, b, c, d, k: _both(a, b, c, d, 5), _K_IGNORED),
        Mistake("scored-on-train", lambda X, _, y, __, k: _both(X, X, y, y, k), _SCORED_ON_TRAIN),
        Mistake(
            "model-shared",
            _shared_knn,
            Text(
                "Your raw score comes from a model that was last fitted on scaled rows. Fitting again overwrites a model, even inside a pipeline: make two.",
                "算不缩放的成绩时，模型已经被缩放后的数据重新拟合过了。再次 `fit` 会覆盖原来的结果，放在流水线里也一样。请建两个模型。",
            ),
        ),
        Mistake("k-from-lesson", lambda a, b, c, d, k: _both(a, b, c, d, 9), _K_FROM_LESSON),
    ),
    nudge=Text(
        "Make two models: a plain KNN, and a pipeline that scales first.",
        "建两个模型：一个是单独的 KNN，一个是先缩放的流水线。",
    ),
    help=Text(
        "For each: `fit(X_train, y_train)`, then `score(X_test, y_test)`. `return a, b` gives back two values.",
        "两个模型都先 `fit(X_train, y_train)`，再 `score(X_test, y_test)`。`return a, b` 可以返回两个值。",
    ),
    takeaway=Text(
        "Same split, same k, one change: that is a fair comparison.",
        "划分相同，k 相同，只改一个条件，这才是公平的比较。",
    ),
)


def _labels(train: Numbers, y_train: Numbers, new: Numbers) -> Numbers:
    return _knn(5).fit(train, y_train).predict(new)


SCALING_HAD_NO_EFFECT = Function(
    id="scaling-had-no-effect",
    variable="label_new_parts",
    title=Text("Scaling that did nothing", "白做的缩放"),
    section="6.2",
    level=Level.FIND_THE_BUG,
    cases=lambda rng: [(X, y, new) for X, new, y, *_ in _splits(rng)],
    starter=_labels,
    solution=lambda X, y, new: _labels(min_max(X), y, min_max(new, X)),
    mistakes=(
        Mistake(
            "test-left-unscaled", lambda X, y, new: _labels(min_max(X), y, new), _TEST_LEFT_UNSCALED
        ),
        Mistake(
            "train-left-unscaled",
            lambda X, y, new: _labels(X, y, min_max(new, X)),
            _TRAIN_LEFT_UNSCALED,
        ),
        Mistake(
            "refit-on-test", lambda X, y, new: _labels(min_max(X), y, min_max(new)), _REFIT_ON_TEST
        ),
        Mistake(
            "other-scaler",
            lambda X, y, new: _labels(standardize(X), y, standardize(new, X)),
            _NOT_MIN_MAX,
        ),
        Mistake(
            "fit-on-all-data",
            lambda X, y, new: _labels(
                min_max(X, np.vstack([X, new])), y, min_max(new, np.vstack([X, new]))
            ),
            FIT_ON_EVERYTHING.message,
        ),
    ),
    nudge=Text(
        "Where does the result of `fit_transform` go?", "`fit_transform` 算出的结果去哪儿了？"
    ),
    help=Text(
        "Keep the scaled table in a variable and fit on that. Then think about `X_new`. Or use a pipeline.",
        "把缩放后的表存进变量，用它来拟合模型，再想想 `X_new` 该怎么办。也可以改用流水线。",
    ),
    takeaway=Text(
        "If scaling changes nothing at all, check that the scaled table is the one in use.",
        "如果缩放后结果一点没变，先查一查用的是不是缩放后的那张表。",
    ),
)

READ_THE_STRIPES = Quiz(
    id="read-the-stripes",
    variable="read_the_stripes",
    title=Text("Read a boundary", "看图找原因"),
    section="6.3",
    question=Text(
        "A KNN model's picture has floor area across and number of rooms up. Its colours form vertical stripes. What does that tell you?",
        "某个 KNN 模型的决策边界图，横轴是房屋面积，纵轴是房间数，颜色是一道道竖条。这说明什么？",
    ),
    options=(
        Option(
            Text("The model all but ignores the area", "模型几乎不看面积"),
            Text(
                "Move across the picture, changing the area, and the colour does change. In which direction does it stay?",
                "横着走，也就是改变面积，颜色是会变的。朝哪个方向走，颜色才不变？",
            ),
            "stripes-misread",
        ),
        Option(
            Text("The model all but ignores the rooms", "模型几乎不看房间数"),
            Text(
                "Moving up or down leaves the answer alone. Compare the two columns' spreads.",
                "上下移动时，预测结果不变。该比一比两列的分散程度了。",
            ),
        ),
        Option(
            Text("Rooms have nothing to do with the label", "房间数和标签没有关系"),
            Text(
                "The picture shows what the model uses, not what matters. In the lesson, the ignored feature was the better one.",
                "图上显示的是模型用了什么，而不是什么真的有用。课文里被忽略的，恰恰是更有用的特征。",
            ),
            "ignored-means-useless",
        ),
        Option(
            Text("k is too small, and nothing else is wrong", "只是 k 太小，没有别的问题"),
            Text(
                "A small k makes a ragged boundary with islands. Stripes that all run one way have another cause.",
                "k 太小，边界会参差不齐，还会出现小岛。条纹全朝一个方向，是另有原因。",
            ),
            "k-replaces-scaling",
        ),
    ),
)

PEAK_OF_TEST_CURVE = Quiz(
    id="peak-of-test-curve",
    variable="peak_of_test_curve",
    title=Text("The top of the curve", "曲线的最高点"),
    section="6.4",
    question=Text(
        "A classmate tries 50 values of k on the test set, and reports the best score as the accuracy to expect on future parts. What is wrong?",
        "一位同学在测试集上试了 50 个 k，把最高的成绩当作模型今后的准确率来汇报。问题出在哪里？",
    ),
    options=(
        Option(
            Text("Nothing: `fit` never saw the test set", "没问题，`fit` 没有见过测试集"),
            Text(
                "`fit` did not, but the person who chose k did. Choosing is a way of learning too.",
                "`fit` 是没见过，可挑选 k 的人见过。挑选也是一种学习。",
            ),
            "tuned-on-test",
        ),
        Option(
            Text("k should have the best training score", "应该选训练集上成绩最高的 k"),
            Text(
                "On the training rows k = 1 looks perfect, because each row finds itself.",
                "在训练集上，k = 1 看着总是最好，因为每一行都会找到它自己。",
            ),
            "scored-on-train",
        ),
        Option(
            Text("50 is too few: more would make it fair", "50 个太少，多试一些才公平"),
            Text(
                "More tries give luck more chances, so the best score flatters even more.",
                "试得越多，碰上好运气的机会越多，最高分只会更虚。",
            ),
            "more-tries-fairer",
        ),
        Option(
            Text("The score is likely to be too high", "这个成绩很可能偏高"),
            Text(
                "The winner was partly lucky on these rows. Choose by cross-validation, then test once.",
                "胜出的 k 有一部分是在这批数据上运气好。应该先用交叉验证选定，再测试一次。",
            ),
        ),
    ),
)

KNN_NEEDS_WHICH = Quiz(
    id="knn-needs-which",
    variable="knn_needs_which",
    title=Text("A close contest", "难分高下"),
    section="6.5",
    question=Text(
        "Over 50 splits of some table, KNN scores 0.70 ± 0.03 raw, 0.912 ± 0.020 with min-max and 0.910 ± 0.020 standardized. What follows?",
        "在某张表的 50 种划分上，KNN 的准确率是：不缩放 0.70 ± 0.03，归一化 0.912 ± 0.020，标准化 0.910 ± 0.020。能得出什么结论？",
    ),
    options=(
        Option(
            Text("Scale this table; either scaler will do", "这张表要缩放，两种都可以"),
            Text(
                "Scaling gains about 0.2, far more than the wobble between splits. The scalers differ by a tenth of that wobble.",
                "缩放带来约 0.2 的提升，远大于换划分造成的波动；两种缩放器的差别只有波动的十分之一。",
            ),
        ),
        Option(
            Text("KNN must use min-max, which came first", "归一化排第一，所以 KNN 必须用它"),
            Text(
                "Compare the lead of 0.002 with the 0.020 that a change of split makes.",
                "它只领先 0.002，而换一种划分就会波动 0.020。比一比这两个数。",
            ),
            "knn-needs-min-max",
        ),
        Option(
            Text("Scaling improves KNN on every table", "对任何数据，缩放都能提高 KNN 的准确率"),
            Text(
                "This is one table. Where the spreads are alike already, scaling may gain nothing.",
                "这只是一张表的结果。各列本来就差不多分散时，缩放可能毫无提升。",
            ),
            "scaling-always-helps",
        ),
        Option(
            Text("Using both scalers would add up their gains", "两种缩放连着用，提升可以叠加"),
            Text(
                "The second scaler undoes the first one's shift and stretch. The result is that of the second alone.",
                "后一个缩放器会抵消前一个的平移和伸缩，结果和只用后一个一样。",
            ),
            "scale-twice",
        ),
    ),
)

ONE_NEIGHBOUR_PERFECT = Quiz(
    id="one-neighbour-perfect",
    variable="one_neighbour_perfect",
    title=Text("A perfect score", "满分的模型"),
    section="6.4",
    core=False,
    question=Text(
        "With k = 1 and no scaling, `model.score(X_train, y_train)` on the lesson's parts is 1.0. Why?",
        "用课文里的零件数据训练 KNN，不缩放，取 k = 1，`model.score(X_train, y_train)` 竟然是 1.0。为什么？",
    ),
    options=(
        Option(
            Text("With one neighbour, units do not matter", "只找一个邻居时，单位就不重要了"),
            Text(
                "Units decide who the nearest one is. Look at k = 1 on the lesson's two test curves.",
                "谁是最近的那一个，仍然取决于单位。看看课文里两条测试曲线在 k = 1 处的差距。",
            ),
            "k-replaces-scaling",
        ),
        Option(
            Text("The model has found the true rule", "模型找到了真正的规律"),
            Text(
                "Then it would do well on new parts too. Which rows was it scored on?",
                "那样的话，它在新零件上也该表现很好。这个成绩是用哪些数据算的？",
            ),
            "scored-on-train",
        ),
        Option(
            Text("Each part's nearest neighbour is itself", "每个零件最近的邻居就是它自己"),
            Text(
                "It is at distance 0, so the model reads back the stored label. That says nothing about new parts.",
                "距离是 0，模型只是把存好的标签念了一遍，说明不了它对新零件判断得准不准。",
            ),
        ),
    ),
)

PIPELINE_TAKES_RAW = Quiz(
    id="pipeline-takes-raw",
    variable="pipeline_takes_raw",
    title=Text("What goes in?", "该传入什么"),
    section="6.2",
    question=Text(
        "A new part reads +1.2 °C and −400 rpm. What do you give the fitted pipeline's `predict`?",
        "一个新零件的读数是 +1.2 °C 和 −400 转/分。调用拟合好的流水线的 `predict` 时，该传入什么？",
    ),
    options=(
        Option(
            Text("`scaler.transform([[1.2, -400]])`", "`scaler.transform([[1.2, -400]])`"),
            Text(
                "The pipeline would scale it a second time, with no error to warn you.",
                "流水线还会再缩放一次，而且不会报错提醒你。",
            ),
            "scale-twice",
        ),
        Option(
            Text("`[[1.2, -400]]`", "`[[1.2, -400]]`"),
            Text(
                "The raw row. The pipeline scales it with the ruler from training.",
                "直接传原始数据，流水线会用训练时的那把尺子来缩放。",
            ),
        ),
        Option(
            Text(
                "`MinMaxScaler().fit_transform([[1.2, -400]])`",
                "`MinMaxScaler().fit_transform([[1.2, -400]])`",
            ),
            Text(
                "A row scaled alone becomes zeros, whatever it held. The pipeline has a fitted scaler already.",
                "单独缩放一行，不管原来是什么都会变成 0。流水线里已经有拟合好的缩放器了。",
            ),
            "refit-on-test",
        ),
    ),
)

KNN_GAIN_SOURCE = Quiz(
    id="knn-gain-source",
    variable="knn_gain_source",
    title=Text("Where the gain came from", "提升从哪里来"),
    section="6.3",
    question=Text(
        "Instead of using a scaler, someone divides both columns by 1,000, so that all the numbers are small. What does KNN score with k = 9?",
        "有人不用缩放器，而是把两列都除以 1000，让所有的数都变小。k = 9 时，KNN 的准确率会怎样？",
    ),
    options=(
        Option(
            Text("The same as with min-max", "和归一化一样高"),
            Text(
                "Small numbers were never the aim. Is speed still spread 800 times as widely as temperature?",
                "缩放的目的不是把数变小。转速的分散程度还是温度的 800 倍吗？",
            ),
            "small-numbers-suffice",
        ),
        Option(
            Text("Less than raw: detail is lost", "比不缩放还低，因为丢了细节"),
            Text(
                "Nothing is lost: multiplying by 1,000 brings it all back. Does the order of the distances change?",
                "什么也没丢，乘 1000 就全回来了。远近顺序变了吗？",
            ),
            "scaling-loses-information",
        ),
        Option(
            Text("The same as raw", "和不缩放一样"),
            Text(
                "Every distance shrinks alike, so the same neighbours vote. Each column needs its own divisor.",
                "所有距离按同样的倍数缩小，投票的还是那些邻居。每一列要有自己的除数才行。",
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="06_knn",
    title=Text("06 KNN before and after", "06 缩放前后的 KNN"),
    exercises=(
        KNN_VOTE,
        SHARE_AFTER_MIN_MAX,
        FIRST_KNN_PIPELINE,
        MOCK_EXAMS,
        KNN_BEFORE_AFTER,
        SCALING_HAD_NO_EFFECT,
        READ_THE_STRIPES,
        PEAK_OF_TEST_CURVE,
        KNN_NEEDS_WHICH,
        ONE_NEIGHBOUR_PERFECT,
    ),
    in_lesson=(PIPELINE_TAKES_RAW, KNN_GAIN_SOURCE),
)
