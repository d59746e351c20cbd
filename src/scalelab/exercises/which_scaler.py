"""Lesson 10: which scaler for which model."""

from collections.abc import Callable, Iterator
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
    call,
    to_numbers,
)
from scalelab.exercises import common
from scalelab.exercises.common import min_max, standardize
from scalelab.text import Text


def _labelled_table(rng: np.random.Generator, rows: int) -> tuple[Numbers, Numbers]:
    """Five columns of very different spreads, and two classes that depend on all of them."""
    X = common.random_table(rng, rows, 5) * [1, 100, 0.1, 10, 1]
    signal = standardize(X).sum(axis=1) + rng.normal(size=rows)
    return X, (signal > np.median(signal)).astype(int)


def _fit_and_predict_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    for rows in (40, 60):
        X, y = _labelled_table(rng, rows + 30)
        yield X[:rows], y[:rows], X[rows:]


def _pipeline(*steps: Any) -> Any:
    return sklearn.pipeline.make_pipeline(*steps)


def _scaler() -> Any:
    return sklearn.preprocessing.StandardScaler()


def _pca(components: int | None = 2) -> Any:
    return sklearn.decomposition.PCA(components)


def _logistic() -> Any:
    return sklearn.linear_model.LogisticRegression()


def _knn(k: int = 5) -> Any:
    return sklearn.neighbors.KNeighborsClassifier(k)


def _noise_share(parts: Numbers) -> float:
    return parts[1:].sum() / parts.sum()


NOISE_SHARE = Value(
    id="noise-share",
    variable="noise_share",
    title=Text("How loud is the noise?", "噪声有多响"),
    section="10.4",
    level=Level.BY_HAND,
    given=lambda: (np.array([3] + [0.01] * 12), np.array([1.5] + [0.01] * 12)),
    solution=lambda gaps, deviations: _noise_share((gaps / deviations) ** 2),
    mistakes=(
        Mistake(
            "not-scaled",
            lambda gaps, deviations: _noise_share(gaps**2),
            Text(
                "That is the share in the raw table. First divide each difference by its own column's deviation.",
                "这是不缩放时的占比。要先把每个差除以它那一列的标准差。",
            ),
        ),
        Mistake(
            "not-squared",
            lambda gaps, deviations: _noise_share(gaps / deviations),
            Text(
                "You compared the standardized differences themselves. What does Pythagoras do to each before adding?",
                "你直接用标准化后的差算了占比。按勾股定理，相加之前要先对它们做什么？",
            ),
        ),
        Mistake(
            "equal-shares",
            lambda gaps, deviations: _noise_share(np.ones_like(gaps)),
            Text(
                "The columns get equal spreads, but these two flowers are not equally far apart in all of them. Work out each difference in deviations.",
                "各列的分散程度确实一样了，可这两朵花在各列上的差距并不都一样。算一算各差几个标准差。",
            ),
        ),
        Mistake(
            "other-column",
            lambda gaps, deviations: 1 - _noise_share((gaps / deviations) ** 2),
            Text(
                "That is the share of petal length. The question asks about the noise.",
                "这是花瓣长度的占比，题目问的是噪声。",
            ),
        ),
        Mistake(
            "percent-for-fraction",
            lambda gaps, deviations: 100 * _noise_share((gaps / deviations) ** 2),
            Text(
                "That is a percentage. Write it as a number from 0 to 1.",
                "这是百分数，请写成 0 到 1 之间的小数。",
            ),
        ),
        *(
            Mistake(
                "one-noise-column",
                recipe,
                Text(
                    "You counted the noise of one column. Each noise column adds a square of its own.",
                    "你只算了一列噪声。每一列噪声都要贡献一个平方。",
                ),
            )
            for recipe in (
                lambda gaps, deviations: _noise_share((gaps / deviations)[:2] ** 2),
                lambda gaps, deviations: 1 / ((gaps / deviations) ** 2).sum(),
            )
        ),
    ),
    nudge=Text(
        "In each column, how many deviations apart are the flowers?",
        "在每一列上，两朵花各差几个标准差？",
    ),
    help=Text(
        "Divide each difference by its deviation and square it. Then divide the sum of the noise's squares by the sum of them all.",
        "每个差除以自己的标准差，再平方。然后用各列噪声的平方和，除以所有列的平方和。",
    ),
    takeaway=Text(
        "Each noise column adds little, but together they decide most of this distance.",
        "每列噪声只占一点，加起来却成了这段距离的大头。",
    ),
)


def _steps(model: Any) -> list[Any]:
    """The steps in order, also where a pipeline holds a pipeline, as in the lesson."""
    if not isinstance(model, sklearn.pipeline.Pipeline):
        return [model]
    return [inner for _, step in model.steps for inner in _steps(step)]


def _input_of_logistic(model: Any, X: Numbers, y: Numbers, new: Numbers) -> Numbers:
    """What the last step is given, which its solver's settings cannot change."""
    steps = _steps(model)
    if len(steps) < 2:
        raise Rejected(
            Text(
                "A pipeline is needed: give the three steps to `make_pipeline`.",
                "这里需要一条流水线：把三个步骤交给 `make_pipeline`。",
            )
        )
    *preparation, last = sklearn.clone(steps)
    if not isinstance(last, sklearn.linear_model.LogisticRegression):
        raise Rejected(
            Text(
                "The last step should be the model that predicts: logistic regression.",
                "最后一步应该是负责预测的模型，也就是逻辑回归。",
            )
        )
    # A principal direction may point either way.
    return np.abs(to_numbers(_pipeline(*preparation).fit(X, y).transform(new)))


PCA_PIPELINE = Object(
    id="pca-pipeline",
    variable="pca_model",
    title=Text("Three steps in order", "给三个步骤排好队"),
    section="10.3",
    level=Level.FILL_IN,
    cases=_fit_and_predict_cases,
    probe=_input_of_logistic,
    describe=lambda *_: Text(
        "The pipeline runs, but prepares the table differently. Use each of the three steps once, and check how many columns PCA keeps.",
        "流水线能运行，但处理出来的数据不一样。三个步骤各用一次，再检查一下 PCA 保留了几列。",
    ),
    solution=lambda: _pipeline(_scaler(), _pca(), _logistic()),
    mistakes=(
        Mistake(
            "scaled-after-pca",
            lambda: _pipeline(_pca(), _scaler(), _logistic()),
            Text(
                "PCA saw the raw table, so it kept little but the widest columns. Scaling afterwards cannot bring the others back.",
                "PCA 看到的是原始数据，留下的几乎只有最分散的那几列。事后再缩放，丢掉的列也回不来了。",
            ),
        ),
        Mistake(
            "not-scaled",
            lambda: _pipeline(_pca(), _logistic()),
            Text(
                "Nothing is scaled, so the units decide which directions PCA keeps. A step is missing.",
                "没有缩放，PCA 保留哪些方向就由单位说了算。还少一个步骤。",
            ),
        ),
        *(
            Mistake(
                "all-columns-kept",
                recipe,
                Text(
                    "The model still receives every column. It needs a PCA that is told how many to keep.",
                    "模型收到的列数一点没少。需要一个 PCA，并且要告诉它保留几列。",
                ),
            )
            for recipe in (
                lambda: _pipeline(_scaler(), _pca(None), _logistic()),
                lambda: _pipeline(_scaler(), _logistic()),
            )
        ),
        Mistake(
            "other-scaler",
            lambda: _pipeline(sklearn.preprocessing.MinMaxScaler(), _pca(), _logistic()),
            Text(
                "The order is right, and min-max could serve, but this question asks for standardization.",
                "顺序对了，归一化也不是不能用，不过这道题要求的是标准化。",
            ),
        ),
    ),
    nudge=Text(
        "PCA keeps the directions with the most spread. What must happen before spreads can be compared?",
        "PCA 保留最分散的方向。要公平地比较分散程度，得先做什么？",
    ),
    help=Text(
        "`make_pipeline` takes the steps in the order in which data passes through them. PCA's setting is `n_components`.",
        "数据先经过哪一步，就先把哪一步写进 `make_pipeline`。PCA 保留几列由 `n_components` 决定。",
    ),
    takeaway=Text(
        "Scale first: what PCA throws away, no later step can recover.",
        "缩放要放在最前面：被 PCA 丢掉的信息，后面哪一步都找不回来。",
    ),
)


def _hidden_groups(rng: np.random.Generator) -> Iterator[tuple[Numbers, int, Numbers]]:
    """Groups that are plain in six narrow columns, beside one wide column that hides them."""
    for k in (2, 3, 4):
        groups = rng.permutation(np.arange(15 * k) % k)
        centres = np.column_stack([rng.permutation(k) for _ in range(6)])
        narrow = centres[groups] + rng.normal(0, 0.03, (len(groups), 6))
        yield np.column_stack([rng.uniform(1, 9000, len(groups)), narrow]), k, groups


_GROUPS_BY_WIDEST = Text(
    "Your groups follow the column with the widest spread and ignore the rest. K-Means measures distances: does it get a table whose columns are scaled?",
    "你的分组只跟着最分散的那一列走，别的列都没起作用。K-Means 要算距离：交给它的是按列缩放过的表吗？",
)
_GROUP_COUNT = Text(
    "The number of groups is not `k`. Does K-Means get `k`, or a fixed number? And does it predict on the same table that it was fitted on?",
    "分出的组数不等于 `k`。传给 K-Means 的是 `k`，还是一个固定的数？拟合和预测用的是同一张表吗？",
)
_NOT_ONE_PER_ROW = Text(
    "One group number for each row is needed. `transform` gives distances to the centres; which method gives the groups?",
    "每一行应该对应一个组号。`transform` 给出的是到各个中心的距离，哪个方法给出的才是分组？",
)


def _finds_the_groups(function: Any, X: Numbers, k: int, groups: Numbers) -> bool:
    """Any scaler and any numbering of the groups will do."""
    widest = X[:, 0].copy()
    result = call(function, X, k)
    if hasattr(result, "fit"):
        raise Rejected(
            Text(
                "This is the model itself. Return the group numbers that it gives for `X`.",
                "你返回的是模型本身，题目要的是它给 `X` 分出的组号。",
            )
        )
    found = to_numbers(result).ravel()
    if len(found) != len(groups):
        raise Rejected(_NOT_ONE_PER_ROW)
    if len(set(found)) != k:
        raise Rejected(_GROUP_COUNT)
    if len(set(zip(found, groups, strict=True))) == k:
        return True
    if np.count_nonzero(np.diff(found[widest.argsort()])) == k - 1:
        raise Rejected(_GROUPS_BY_WIDEST)
    raise Rejected(
        Text(
            "These are not the groups in the table. Scale each column (`Normalizer` scales rows), and use `n_init=10`.",
            "分组和数据里真实的组对不上。要按列缩放（`Normalizer` 是按行的），并设置 `n_init=10`。",
        )
    )


def _kmeans(k: int) -> Any:
    return sklearn.cluster.KMeans(k, n_init=10, random_state=0)


CLUSTER_ROWS = Function(
    id="cluster-rows",
    variable="find_groups",
    title=Text("Groups of customers", "给顾客分组"),
    section="10.3",
    level=Level.WRITE,
    cases=_hidden_groups,
    probe=_finds_the_groups,
    solution=lambda X, k: _kmeans(k).fit_predict(standardize(X)),
    mistakes=(
        Mistake("not-scaled", lambda X, k: _kmeans(k).fit_predict(X), _GROUPS_BY_WIDEST),
        Mistake("fixed-k", lambda X, k: _kmeans(3).fit_predict(standardize(X)), _GROUP_COUNT),
        Mistake(
            "distances-for-groups",
            lambda X, k: _kmeans(k).fit_transform(standardize(X)),
            _NOT_ONE_PER_ROW,
        ),
    ),
    nudge=Text(
        "K-Means puts each row with the nearest centre. What decides “nearest” in a raw table?",
        "K-Means 把每一行归到最近的中心。不缩放时，“最近”是由哪一列决定的？",
    ),
    help=Text(
        "Make a pipeline of a scaler and `KMeans(n_clusters=k, ...)`, and return what its `fit_predict` gives.",
        "把缩放器和 `KMeans(n_clusters=k, ...)` 连成流水线，返回它的 `fit_predict` 的结果。",
    ),
    takeaway=Text(
        "Standard or min-max, either finds these groups. What K-Means needs is comparable spreads.",
        "标准化和归一化都能找出这些组。K-Means 需要的只是各列的分散程度相当。",
    ),
)


def _model_and_table_cases(rng: np.random.Generator) -> Iterator[tuple[Any, Numbers, Numbers]]:
    # With one neighbour, even a slightly different ruler changes some predictions.
    yield (_knn(1), *_labelled_table(rng, 150))
    # Beside tiny noise, scaling loses, so the gains' signs count too.
    X = rng.normal(size=(60, 8)) * ([1] + [0.01] * 7)
    yield _knn(3), X, (X[:, 0] > 0).astype(int)


def _fold_scores(model: Any, X: Numbers, y: Numbers, scale: Callable[..., Numbers]) -> Numbers:
    """`cross_val_score` with `cv=5` behind `scale(rows, train)`, which may leak."""
    scores = []
    for train, test in sklearn.model_selection.StratifiedKFold(5).split(X, y):
        scaled = scale(X, X[train])
        scores.append(np.mean(model.fit(scaled[train], y[train]).predict(scaled[test]) == y[test]))
    return np.array(scores)


def _gains(
    model: Any, X: Numbers, y: Numbers, scale: Callable[..., Numbers] = standardize
) -> Numbers:
    return _fold_scores(model, X, y, scale) - _fold_scores(model, X, y, lambda X, train: X)


GAIN_BY_FOLD = Function(
    id="gain-by-fold",
    variable="scaling_gains",
    title=Text("Does it help here?", "这回缩放有用吗"),
    section="10.4",
    level=Level.WRITE,
    core=False,
    cases=_model_and_table_cases,
    solution=_gains,
    mistakes=(
        Mistake(
            "fit-on-all-data",
            partial(_gains, scale=lambda X, train: standardize(X)),
            Text(
                "The whole table was scaled before cross-validation, so the scaler saw every fold's test rows. Where must it go to be fitted afresh in each fold?",
                "你在交叉验证之前就缩放了整张表，缩放器提前看到了每一折的测试数据。把它放在哪里，才能每一折都重新拟合？",
            ),
            section="10.1",
        ),
        Mistake(
            "averaged-too-soon",
            lambda model, X, y: _gains(model, X, y).mean(),
            Text(
                "That is the mean gain, which hides whether scaling wins every time. Keep the five differences apart.",
                "这是平均提高了多少，看不出是不是每一折都赢。请把五个差分别保留下来。",
            ),
        ),
        Mistake(
            "no-baseline",
            partial(_fold_scores, scale=standardize),
            Text(
                "These are the scores with the scaler. A gain needs something to compare them with.",
                "这是缩放后的得分。要知道提高了多少，还得有个比较的对象。",
            ),
        ),
        Mistake(
            "other-scaler",
            partial(_gains, scale=min_max),
            Text(
                "These are the gains from min-max scaling. The question asks about standardizing.",
                "这是归一化带来的提高，题目问的是标准化。",
            ),
        ),
        Mistake(
            "signs-dropped",
            lambda model, X, y: np.abs(_gains(model, X, y)),
            Text(
                "You dropped the signs, so a loss looks like a gain. Where scaling hurts, the number should be negative.",
                "你取了绝对值，下降也就成了提高。缩放帮倒忙的时候，结果应该是负数。",
            ),
        ),
        Mistake(
            "fixed-model",
            lambda model, X, y: _gains(_knn(), X, y),
            Text(
                "Your function makes a KNN of its own. Score the `model` that it is given.",
                "你在函数里自己建了一个 KNN。要打分的是传进来的 `model`。",
            ),
        ),
    ),
    nudge=Text(
        "Call `cross_val_score` twice with `cv=5`. Both calls then use the same folds.",
        "调用两次 `cross_val_score`，都写 `cv=5`，两次用的就是同样的五折。",
    ),
    help=Text(
        "Score `model` alone, then a pipeline of a scaler and `model`. Subtracting one array from another works fold by fold.",
        "先给 `model` 单独打分，再给“缩放器加 `model`”的流水线打分。两个数组相减，就是逐折相减。",
    ),
    takeaway=Text(
        "Five gains of one sign say more than a mean. Mixed signs mean that there is no clear winner.",
        "五个差的正负号一致，比一个平均数更有说服力；有正有负，就说明没有明显的赢家。",
    ),
)

LOG_THEN_STANDARDIZE = Value(
    id="log-then-standardize",
    variable="followers_ready",
    title=Text("Tame a long tail", "收起长尾巴"),
    section="10.6",
    level=Level.FILL_IN,
    core=False,
    given=lambda: (np.array([[0.0], [12], [85], [430], [2600], [910_000]]),),
    solution=lambda X: standardize(np.log1p(X)),
    mistakes=(
        Mistake(
            "tail-kept",
            standardize,
            Text(
                "Five of your six values are almost equal: standardizing keeps the shape. Which step bends the axis?",
                "六个数里有五个几乎相等，因为标准化不改变形状。哪一步才能把长尾巴收回来？",
            ),
        ),
        Mistake(
            "log-only",
            np.log1p,
            Text(
                "The tail is tamed, but the mean is not 0 and the deviation is not 1. One step is left.",
                "尾巴收回来了，但均值还不是 0，标准差也不是 1，还差一步。",
            ),
        ),
        *(
            Mistake(
                "log-after-scaling",
                recipe,
                Text(
                    "You standardized first, so the log got five almost equal values and could not pull them apart. Change the order.",
                    "你先做了标准化，轮到取对数时，五个数已经挤在一起，拉不开了。换一下顺序。",
                ),
            )
            for recipe in (
                lambda X: np.log1p(standardize(X)),
                lambda X: standardize(np.log1p(standardize(X))),
            )
        ),
        Mistake(
            "log-of-zero",
            lambda X: standardize(np.log(X)),
            Text(
                "One account has 0 followers, and 0 has no logarithm. Which function adds 1 first?",
                "有个账号的粉丝数是 0，而 0 没有对数。哪个函数会先加 1？",
            ),
        ),
    ),
    nudge=Text("First change the shape, then the ruler.", "先改形状，再换尺子。"),
    help=Text(
        "Give the result of `np.log1p` to a scaler's `fit_transform`.",
        "把 `np.log1p` 的结果交给缩放器的 `fit_transform`。",
    ),
    takeaway=Text(
        "The log pulls the small accounts apart, and standardizing makes the column comparable with others.",
        "取对数把小账号彼此拉开，标准化再让这一列能和别的列相比。",
    ),
)


def _mostly_zero_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for rows, columns in ((8, 2), (4, 4), (12, 3)):
        table = rng.normal(size=(2 * rows, columns)) * 10 ** rng.uniform(0, 2, columns)
        table[1:-1] *= rng.random((2 * rows - 2, columns)) < 0.4
        # The largest training size is negative in one column, and a test row exceeds them all.
        table[0, 0] = -2 * np.abs(table[:, 0]).max()
        table[-1] = 1.5 * np.abs(table).max(axis=0)
        yield table[:rows], table[rows:]


def _max_abs(X: Numbers, train: Numbers, axis: int | None = 0) -> Numbers:
    return X / np.abs(train).max(axis=axis)


KEEP_THE_ZEROS = Function(
    id="keep-the-zeros",
    variable="scale_keeping_zeros",
    title=Text("Zeros stay zeros", "让 0 还是 0"),
    section="10.7",
    level=Level.WRITE,
    core=False,
    cases=_mostly_zero_cases,
    solution=lambda train, test: _max_abs(test, train),
    mistakes=(
        *(
            Mistake(
                "sign-not-ignored",
                recipe,
                Text(
                    "You looked for the largest value, but −50 is larger in size than 20. Drop the signs before you look.",
                    "你找的是最大值，可 −50 的绝对值比 20 大。要先取绝对值，再找最大的。",
                ),
            )
            for recipe in (
                lambda train, test: test / train.max(axis=0),
                lambda train, test: test / np.abs(train.max(axis=0)),
            )
        ),
        Mistake(
            "refit-on-test",
            lambda train, test: _max_abs(test, test),
            Text(
                "The divisors came from the test rows. Which table should they be learned from?",
                "除数是从测试数据里找的。应该从哪张表里学？",
            ),
        ),
        Mistake(
            "whole-table",
            lambda train, test: _max_abs(test, train, axis=None),
            Text(
                "One divisor for the whole table leaves the columns as unequal as before. Which `axis` gives one for each column?",
                "整张表只除以一个数，各列还是和原来一样悬殊。`axis` 写几，才能每列得到一个除数？",
            ),
        ),
        *(
            Mistake(
                "zeros-moved",
                recipe,
                Text(
                    "Your scaler subtracts something, so the zeros are no longer zeros. Only divide.",
                    "你用的缩放方法做了减法，0 就不再是 0 了。只能做除法。",
                ),
            )
            for recipe in (
                lambda train, test: min_max(test, train),
                lambda train, test: 2 * min_max(test, train) - 1,
                lambda train, test: standardize(test, train),
            )
        ),
        Mistake(
            "other-scaler",
            lambda train, test: test / train.std(axis=0),
            Text(
                "Dividing by the deviation keeps the zeros, but not the training values between −1 and 1. Which divisor does both?",
                "除以标准差能保住 0，却不能保证训练数据落在 −1 到 1 之间。除以什么才能两全？",
            ),
        ),
        Mistake(
            "returned-train",
            lambda train, test: _max_abs(train, train),
            common.RETURNED_TRAIN.message,
        ),
    ),
    nudge=Text(
        "Subtract nothing. What must a column be divided by, so that its most extreme value becomes 1 or −1?",
        "什么都不要减。一列数除以什么，最极端的那个才会变成 1 或 −1？",
    ),
    help=Text(
        "`np.abs` drops the signs, and `.max(axis=0)` finds each column's largest. Or use the scaler of section 10.7.",
        "`np.abs` 取绝对值，`.max(axis=0)` 找出每列最大的数。也可以直接用 10.7 节的缩放器。",
    ),
    takeaway=Text(
        "That is `MaxAbsScaler`. As with min-max, a test value can land outside the range.",
        "这就是 `MaxAbsScaler`。和归一化一样，测试数据仍然可能超出范围。",
    ),
)


def _two_models(
    X: Numbers, y: Numbers, shared: str | None = None, raw_last: bool = False
) -> tuple[Any, Any]:
    pca, knn = _pca(), _knn()
    raw = _pipeline(pca, knn)
    scaled = _pipeline(
        _scaler(), pca if shared == "pca" else _pca(), knn if shared == "knn" else _knn()
    )
    for model in (scaled, raw) if raw_last else (raw, scaled):
        model.fit(X, y)
    return raw, scaled


def _votes_of_both(function: Any, X: Numbers, y: Numbers, new: Numbers) -> tuple[Numbers, ...]:
    models = call(function, X, y)
    if not isinstance(models, tuple | list) or len(models) != 2:
        raise Rejected(
            Text(
                "Return both fitted pipelines: the raw one, then the scaled one.",
                "要返回两条拟合好的流水线：不缩放的在前，缩放的在后。",
            )
        )
    return tuple(model.predict_proba(new) for model in models)


def _which_model_differs(votes: tuple[Numbers, ...], expected: tuple[Numbers, ...]) -> Text:
    if np.array_equal(votes[0], expected[0]):
        return Text(
            "The first model works. The second should standardize, keep 2 columns with PCA and end in KNN, with no step shared.",
            "第一个模型正常。第二个应该依次是标准化、保留 2 列的 PCA、KNN，而且不能和第一个共用步骤。",
        )
    return Text(
        "The first model should be the raw one: a PCA that keeps 2 columns and then KNN, with no step shared.",
        "第一个模型应该是不缩放的那个：先是保留 2 列的 PCA，再是 KNN，而且不能和第二个共用步骤。",
    )


SHARED_PCA = Function(
    id="shared-pca",
    variable="fit_both_models",
    title=Text("The model that forgot", "失忆的模型"),
    section="10.3",
    level=Level.FIND_THE_BUG,
    cases=_fit_and_predict_cases,
    probe=_votes_of_both,
    describe=_which_model_differs,
    starter=partial(_two_models, shared="pca"),
    solution=_two_models,
    mistakes=(
        Mistake(
            "fits-reordered",
            partial(_two_models, shared="pca", raw_last=True),
            Text(
                "Now the raw model works and the scaled one is broken: whichever is fitted last wins. What do the two have in common?",
                "现在不缩放的模型好了，缩放的却坏了：谁后拟合谁正常。它们共用了什么？",
            ),
        ),
        Mistake(
            "shared-classifier",
            partial(_two_models, shared="knn"),
            Text(
                "Each pipeline has its own PCA, but now they share the KNN, and the second fit overwrites that. No step may be shared.",
                "PCA 是各用各的了，可 KNN 又成了共用的，照样会被第二次拟合覆盖。哪一步都不能共用。",
            ),
        ),
        Mistake(
            "pca-removed",
            lambda X, y: (_two_models(X, y)[0], _pipeline(_scaler(), _knn()).fit(X, y)),
            Text(
                "The scaled model now keeps every column, so the two differ in more than scaling. Both need a PCA that keeps 2 columns.",
                "缩放的那条流水线现在保留了所有的列，两个模型的区别就不只是缩放。两条都要有保留 2 列的 PCA。",
            ),
        ),
    ),
    nudge=Text(
        "Count the PCA objects that are made. How many times is `fit` called on each?",
        "数一数一共创建了几个 PCA 对象，每个被 `fit` 了几次？",
    ),
    help=Text(
        "A pipeline holds the very object that you give it. A second name for it is not a second object; calling `PCA(...)` again makes one.",
        "流水线里放的就是你交给它的那个对象。给它再起个名字并不会多出一个，再调用一次 `PCA(...)` 才会。",
    ),
    takeaway=Text(
        "A fitted step remembers only its last fit, so each pipeline needs steps of its own.",
        "每个步骤只记得最近一次拟合，所以每条流水线都要有自己的一套。",
    ),
)

WHO_IGNORES_UNITS = Quiz(
    id="who-ignores-units",
    variable="who_ignores_units",
    title=Text("From metres to millimetres", "米改成毫米"),
    section="10.3",
    question=Text(
        "One column of a table is changed from metres to millimetres, and each model is trained again with no scaler. Whose results stay practically the same?",
        "把表里某一列的单位从米改成毫米，不做缩放，重新训练。哪个模型的结果基本不变？",
    ),
    options=(
        Option(
            Text("K-Means, because it uses no labels", "K-Means，因为它不用标签"),
            Text(
                "It uses no labels, but how does it choose a row's group?",
                "它确实不用标签，可它是靠什么给每一行分组的？",
            ),
            "clustering-ignores-scale",
        ),
        Option(
            Text("PCA, because it finds its own directions", "PCA，因为它会自己找方向"),
            Text(
                "It looks for the most spread, and this column's spread has just grown 1,000 times.",
                "它找的是最分散的方向，而这一列的分散程度刚刚变成了 1000 倍。",
            ),
            "pca-scales-itself",
        ),
        Option(
            Text("Boosted trees, because they use order", "梯度提升树，因为它只看大小顺序"),
            Text(
                "The order within the column is unchanged, so the trees make the same cuts.",
                "这一列的大小顺序没变，树还是切在同样的地方。",
            ),
        ),
        Option(
            Text("An SVM, because it only draws a border", "SVM，因为它只是画分界线"),
            Text(
                "It places the border by measuring distances. What has happened to those?",
                "分界线画在哪里，是靠距离定的。距离变了没有？",
            ),
            "border-ignores-scale",
        ),
    ),
)

KMEANS_SCALER = Quiz(
    id="kmeans-scaler",
    variable="kmeans_scaler",
    title=Text("Must it be min-max?", "非用归一化不可吗"),
    section="10.3",
    question=Text(
        "A friend standardizes age and income before K-Means. There are no outliers. What do you say?",
        "同学在做 K-Means 之前，把年龄和收入做了标准化，数据里没有异常值。你怎么看？",
    ),
    options=(
        Option(
            Text("Fine: the spreads are now comparable", "可以，两列的分散程度相当了"),
            Text(
                "That is all that K-Means asks of a scaler. Min-max would serve too.",
                "K-Means 对缩放器的要求就这一条，用归一化也可以。",
            ),
        ),
        Option(
            Text("Wrong: distances need values from 0 to 1", "不行，算距离要求数值在 0 到 1 之间"),
            Text(
                "A distance is made of squared differences, which any numbers have, negative ones too. How did the two scalers do on wine?",
                "距离是由差的平方算出来的，什么数都能算，负数也行。在葡萄酒数据上，两种缩放器的成绩怎么样？",
            ),
            "distance-needs-min-max",
        ),
        Option(
            Text("Wrong, unless both columns are bell-shaped", "不行，除非两列都是正态分布"),
            Text(
                "Standardizing works on any shape, and keeps it.",
                "什么形状的数据都能标准化，形状也不会变。",
            ),
            "needs-normal-data",
        ),
        Option(
            Text("Needless: K-Means scales the columns itself", "多此一举，K-Means 自己会缩放"),
            Text(
                "It takes the numbers as they come. Which column would decide the groups?",
                "给它什么数，它就用什么数。那样的话，分组会由哪一列决定？",
            ),
            "model-scales-itself",
        ),
    ),
)

SCALING_LOST = Quiz(
    id="scaling-lost",
    variable="scaling_lost",
    title=Text("A lower score", "分数反而低了"),
    section="10.4",
    question=Text(
        "Thirty sensors all report in °C, and most barely change. With a `StandardScaler` in the pipeline, KNN does worse on all 20 splits. What is the likeliest reason?",
        "30 个传感器的读数都是摄氏度，其中大多数几乎不变。流水线里加上 `StandardScaler` 后，KNN 在 20 次划分中次次变差。最可能的原因是什么？",
    ),
    options=(
        Option(
            Text("A bug, since scaling never lowers accuracy", "代码有错，缩放不可能降低准确率"),
            Text(
                "It can, with correct code. Remember iris and the digits.",
                "代码没错也可能降低，想想鸢尾花和手写数字。",
            ),
            "scaling-always-helps",
        ),
        Option(
            Text("Bad luck in how the rows were split", "划分数据时运气不好"),
            Text(
                "Luck can explain a few splits, but hardly all 20.",
                "输几次可以怪运气，20 次全输就很难这么解释了。",
            ),
            "blames-the-split",
        ),
        Option(
            Text("The scaler made every sensor equally useful", "缩放让每个传感器都变得同样有用了"),
            Text(
                "A scaler adds no information. What does it make equal?",
                "缩放器不会增加任何信息。它拉平的到底是什么？",
            ),
            "equal-spread-is-equal-importance",
        ),
        Option(
            Text("The quiet sensors' jitter was magnified", "那些传感器的微小抖动被放大了"),
            Text(
                "Dividing by a tiny deviation makes noise as loud as signal. Stay raw, or drop those columns.",
                "除以很小的标准差，噪声就和有用信息一样响了。可以不缩放，或者去掉那些列。",
            ),
        ),
    ),
)

SPARSE_SCALER = Quiz(
    id="sparse-scaler",
    variable="sparse_scaler",
    title=Text("A million baskets", "一百万张购物单"),
    section="10.7",
    core=False,
    question=Text(
        "A huge sparse table counts purchases, with one column for each product. Which tool gives the columns comparable spreads and keeps the table sparse?",
        "一张巨大的稀疏表格记录着购买件数，每种商品一列。哪个工具既能拉平各列的分散程度，又能让表格保持稀疏？",
    ),
    options=(
        Option(
            Text("`StandardScaler(with_std=False)`", "`StandardScaler(with_std=False)`"),
            Text(
                "That turns off the division and keeps the subtraction. Which of the two fills in the zeros?",
                "这样关掉的是除法，留下的是减法。让 0 不再是 0 的是哪一步？",
            ),
            "wrong-switch",
        ),
        Option(
            Text("`StandardScaler(with_mean=False)`", "`StandardScaler(with_mean=False)`"),
            Text(
                "It only divides, and 0 divided by a deviation is still 0.",
                "它只做除法，0 除以标准差还是 0。",
            ),
        ),
        Option(
            Text("`Normalizer()`, which gives length 1", "`Normalizer()`，把长度变成 1"),
            Text(
                "It keeps the zeros, but it scales each customer's row, not each product's column.",
                "它能保住 0，但缩放的是每位顾客的那一行，不是每种商品的那一列。",
            ),
            "wrong-axis",
        ),
        Option(
            Text("`StandardScaler()`, with no settings", "`StandardScaler()`，不加任何设置"),
            Text(
                "It refuses a sparse matrix. What would subtracting the mean do to the zeros?",
                "它遇到稀疏矩阵会报错。想一想，减去均值以后，那些 0 会变成什么？",
            ),
            "zeros-moved",
        ),
    ),
)

TREE_CUT_MOVES = Quiz(
    id="tree-cut-moves",
    variable="tree_cut_moves",
    title=Text("The same cut", "树会怎么问"),
    section="10.2",
    question=Text(
        "A tree asks “height ≤ 120?”. The heights have mean 140 and deviation 10. We standardize them and train the tree again. What does it ask now?",
        "一棵树问的是“身高 ≤ 120 吗”。身高的均值是 140，标准差是 10。标准化以后重新训练，它会怎么问？",
    ),
    options=(
        Option(
            Text("z ≤ 120?", "z ≤ 120 吗"),
            Text(
                "Every child would answer yes. The new tree learns its cut from the new numbers.",
                "那样每个孩子的回答都是“是”。新的树会根据新的数来定分界点。",
            ),
            "cut-keeps-its-number",
        ),
        Option(
            Text("z ≤ 0?", "z ≤ 0 吗"),
            Text(
                "That cuts at the mean, 140. Has the best place to separate the children moved?",
                "这是切在均值 140 上。最能把孩子们分开的位置变了吗？",
            ),
            "cuts-at-the-mean",
        ),
        Option(
            Text("z ≤ −2?", "z ≤ −2 吗"),
            Text(
                "(120 − 140) ÷ 10 = −2: another number, and the same children on each side.",
                "（120 − 140）÷ 10 = −2。数变了，分到两边的还是原来那些孩子。",
            ),
        ),
        Option(
            Text("z ≤ −20?", "z ≤ −20 吗"),
            Text(
                "You subtracted the mean. What is the second step?",
                "你减去了均值，第二步该做什么？",
            ),
            "centring-only",
        ),
    ),
)

FOLLOW_THE_CHART = Quiz(
    id="follow-the-chart",
    variable="follow_the_chart",
    title=Text("Follow the chart", "照着图来选"),
    section="10.5",
    question=Text(
        "You use KNN on flats, with floor area in m² and age in years. A few real mansions are fifty times the usual size. What do you try first?",
        "用 KNN 分析房屋数据，特征是面积（平方米）和房龄（年）。其中有几座大庄园，面积是普通住房的五十倍，核实过不是笔误。先试哪一种？",
    ),
    options=(
        Option(
            Text("`MinMaxScaler`, because it is KNN", "`MinMaxScaler`，因为模型是 KNN"),
            Text(
                "The model only says that you should scale. What would one mansion do to the range?",
                "从模型只能看出需要缩放。一座庄园会把极差撑到多大？",
            ),
            "distance-needs-min-max",
        ),
        Option(
            Text("`RobustScaler`, for the mansions", "`RobustScaler`，因为有庄园"),
            Text(
                "Distances: yes. One unit: no. Mostly zeros: no. A required range: no. Outliers: yes. Then check by cross-validation.",
                "要算距离，单位不同，0 不多，没有规定范围，有异常值，所以选它。之后再用交叉验证检验。",
            ),
        ),
        Option(
            Text("No scaler, because scaling can hurt", "不缩放，因为缩放可能帮倒忙"),
            Text(
                "Raw is worth a try when the columns share a unit. Do square metres and years?",
                "各列单位相同时，不缩放值得一试。平方米和年是同一个单位吗？",
            ),
            "scaling-never-helps",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="10_which_scaler",
    title=Text("10 Which scaler for which model", "10 什么模型用什么缩放"),
    exercises=(
        NOISE_SHARE,
        PCA_PIPELINE,
        LOG_THEN_STANDARDIZE,
        CLUSTER_ROWS,
        GAIN_BY_FOLD,
        KEEP_THE_ZEROS,
        SHARED_PCA,
        WHO_IGNORES_UNITS,
        KMEANS_SCALER,
        SCALING_LOST,
        SPARSE_SCALER,
    ),
    in_lesson=(TREE_CUT_MOVES, FOLLOW_THE_CHART),
)
