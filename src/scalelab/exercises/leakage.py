"""Lesson 09: leakage and pipelines."""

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
)
from scalelab.exercises import common
from scalelab.exercises.common import min_max, standardize
from scalelab.text import Text

LEAK_BY_HAND = Value(
    id="leak-by-hand",
    variable="forty_scaled",
    title=Text("A leak on paper", "在纸上看泄露"),
    section="9.1",
    level=Level.BY_HAND,
    given=lambda: (np.array([10.0, 40, 50]), np.array([10.0, 40, 50, 110])),
    solution=lambda *tables: [min_max(table)[1] for table in tables],
    mistakes=(
        Mistake(
            "leak-changes-nothing",
            lambda train, everything: [min_max(train)[1]] * 2,
            Text(
                "The first is right. In the second case the scaler has seen 110 too. What is its maximum now?",
                "第一个对了。第二种情况下，缩放器还见过 110，这时它记下的最大值是多少？",
            ),
        ),
        Mistake(
            "fit-on-all-data",
            lambda train, everything: [min_max(everything)[1]] * 2,
            Text(
                "You used 110 both times. Fitted the right way, which values has the scaler seen?",
                "你两次都用到了 110。按正确的做法，缩放器见过哪几个数？",
            ),
        ),
        Mistake(
            "scaled-the-test-value",
            lambda train, everything: [min_max(everything, train)[-1], 1],
            Text(
                "Those are the results for the test value, 110. The question is what happens to 40.",
                "这是测试数据 110 的结果，题目问的是 40 会变成多少。",
            ),
        ),
        Mistake(
            "divided-by-maximum",
            lambda *tables: [(table[1] - table.min()) / table.max() for table in tables],
            Text(
                "You divided by the maximum. Min-max scaling divides by the range.",
                "你除以的是最大值。归一化要除以极差。",
            ),
        ),
        Mistake(
            "minimum-not-subtracted",
            lambda *tables: [table[1] / table.max() for table in tables],
            Text(
                "You took 40 as a share of the maximum. The ruler starts at the minimum, not at 0.",
                "你算的是 40 占最大值的比例。这把尺子的起点是最小值，不是 0。",
            ),
        ),
        Mistake(
            "other-scaler",
            lambda *tables: [standardize(table)[1] for table in tables],
            Text(
                "Those are z-scores. The question asks for min-max scaling, which uses the minimum and the maximum.",
                "你算的是 z 分数。题目要求归一化，用的是最小值和最大值。",
            ),
        ),
        Mistake(
            "percent-for-fraction",
            lambda *tables: [100 * min_max(table)[1] for table in tables],
            Text(
                "Those are percentages. Write them as numbers from 0 to 1.",
                "这是百分数，请写成 0 到 1 之间的小数。",
            ),
        ),
    ),
    nudge=Text(
        "For each case, write down the minimum and the maximum that the scaler has seen.",
        "两种情况下，缩放器见过的最小值和最大值各是多少？先写下来。",
    ),
    help=Text(
        "Work out (40 − minimum) ÷ (maximum − minimum) twice: without 110, then with it.",
        "把（40 − 最小值）÷（最大值 − 最小值）算两遍：第一遍不算 110，第二遍算上它。",
    ),
    takeaway=Text(
        "One test value changed a training number. That is the leak.",
        "测试集里的一个数改变了训练数据，这就是泄露。",
    ),
)


def _labelled_table(rng: np.random.Generator, rows: int, columns: int) -> tuple[Numbers, Any]:
    """Weak signal and a few extreme values, so that any change of ruler changes predictions."""
    X = common.random_table(rng, rows, columns)
    y = (standardize(X)[:, :2].sum(axis=1) + rng.normal(size=rows) > 0).astype(int)
    X[rng.choice(rows, columns, replace=False), np.arange(columns)] += 12 * X.std(axis=0)
    return X, y


def _scaler() -> Any:
    return sklearn.preprocessing.StandardScaler()


def _selector(columns: int) -> Any:
    return sklearn.feature_selection.SelectKBest(k=columns)


def _knn(neighbours: int = 5) -> Any:
    return sklearn.neighbors.KNeighborsClassifier(neighbours)


def _chain(*steps: Any) -> Any:
    return sklearn.pipeline.make_pipeline(*steps)


def _votes(pipeline: Any, X: Numbers, y: Any) -> Numbers:
    if not isinstance(pipeline, sklearn.pipeline.Pipeline):
        raise Rejected(
            Text(
                "A pipeline is needed. Join the steps with `make_pipeline`.",
                "这里需要一条流水线，请用 `make_pipeline` 把各个步骤串起来。",
            )
        )
    if any(isinstance(step, list | tuple) for _, step in pipeline.steps):
        raise Rejected(
            Text(
                "Give `make_pipeline` the steps one by one, with commas and no square brackets.",
                "把各个步骤直接写进 `make_pipeline`，用逗号隔开，不要加方括号。",
            )
        )
    if any(isinstance(step, type) for _, step in pipeline.steps):
        raise Rejected(
            Text(
                "A step is a class, not an object made from it. Is a `()` missing?",
                "有一个步骤只写了类名，还没有创建对象。是不是漏了 `()`？",
            )
        )
    if not hasattr(pipeline[-1], "predict"):
        raise Rejected(
            Text(
                "The last step cannot predict. Rows pass through the steps from left to right.",
                "最后一个步骤不会预测。数据是从左到右依次经过各个步骤的。",
            )
        )
    if any(not callable(getattr(step, "score_func", len)) for _, step in pipeline.steps):
        raise Rejected(
            Text(
                "`SelectKBest` does not take the number of columns first. Write `k=` before it.",
                "`SelectKBest` 的第一个参数不是列数，要在数字前面写上 `k=`。",
            )
        )
    return sklearn.clone(pipeline).fit(X[:60], y[:60]).predict_proba(X[60:])


THREE_STEP_PIPELINE = Object(
    id="three-step-pipeline",
    variable="three_steps",
    title=Text("Three steps, one model", "三个步骤，一个模型"),
    section="9.4",
    level=Level.FILL_IN,
    cases=lambda rng: [_labelled_table(rng, 120, 12)],
    probe=_votes,
    describe=lambda *_: Text(
        "Your pipeline runs, but predicts differently. Compare each step, and its number, with the question.",
        "流水线能运行，但预测结果不一样。请对照题目，检查每个步骤和它的参数。",
    ),
    solution=lambda: _chain(_scaler(), _selector(3), _knn(7)),
    mistakes=(
        Mistake(
            "no-scaler",
            lambda: _chain(_selector(3), _knn(7)),
            Text(
                "KNN is getting raw columns, so the widest one decides. Which step is missing?",
                "KNN 拿到的是没缩放的列，最分散的那一列说了算。少了哪一步？",
            ),
        ),
        Mistake(
            "no-selection",
            lambda: _chain(_scaler(), _knn(7)),
            Text(
                "KNN is getting every column. Add the step that keeps the best ones.",
                "KNN 拿到了所有的列，还缺挑列的那一步。",
            ),
        ),
        *(
            Mistake(
                "two-kinds-of-k",
                lambda k=k, n=n: _chain(_scaler(), _selector(k), _knn(n)),
                Text(
                    "The steps are right, but a number is not. In `SelectKBest`, `k` counts columns; KNN's neighbours are set with `n_neighbors`.",
                    "步骤对了，参数还不对。`SelectKBest` 的 `k` 是留下几列，KNN 的邻居个数要用 `n_neighbors` 设置。",
                ),
            )
            for k, n in ((7, 3), (3, 5), (10, 7), (10, 5))
        ),
        Mistake(
            "other-scaler",
            lambda: _chain(sklearn.preprocessing.MinMaxScaler(), _selector(3), _knn(7)),
            Text(
                "That is a sound pipeline, but with min-max scaling. The question asks you to standardize.",
                "流水线本身没问题，但用的是归一化，题目要求标准化。",
            ),
        ),
    ),
    nudge=Text(
        "Section 9.4 has two pipelines with two steps each. Yours combines them.",
        "9.4 节有两条两步的流水线，把它们合起来就行。",
    ),
    help=Text(
        "Inside `make_pipeline`, create a `StandardScaler`, a `SelectKBest` with `k`, and a `KNeighborsClassifier` with `n_neighbors`.",
        "在 `make_pipeline` 里依次创建 `StandardScaler`、`SelectKBest`（设置 `k`）和 `KNeighborsClassifier`（设置 `n_neighbors`）。",
    ),
    takeaway=Text(
        "All three steps now learn from the same rows: those that you give to `fit`.",
        "现在三个步骤学的都是同一批数据，也就是你交给 `fit` 的那一批。",
    ),
)

SCALE_TRAIN_TEST = Function(
    id="scale-train-test",
    variable="scale_both",
    title=Text("One ruler for both", "一把尺子量两边"),
    section="9.1",
    level=Level.WRITE,
    cases=common.train_test_cases,
    solution=lambda train, test: (standardize(train), standardize(test, train)),
    mistakes=(
        Mistake(
            "fit-on-all-data",
            lambda *both: tuple(standardize(part, np.vstack(both)) for part in both),
            common.FIT_ON_EVERYTHING.message,
        ),
        Mistake(
            "refit-on-test",
            lambda train, test: (standardize(train), standardize(test)),
            common.REFIT_ON_TEST.message,
            section="9.2",
        ),
        Mistake(
            "test-left-unscaled",
            lambda train, test: (standardize(train), test),
            Text(
                "The test rows came back raw, so a model would read them as z-scores. Keeping them from `fit` is right, but they still need the other method.",
                "测试集原样返回了，模型会把这些原始数值当成 z 分数。不让 `fit` 看到它是对的，但另一个方法还是要用的。",
            ),
            section="9.2",
        ),
        Mistake(
            "results-swapped",
            lambda train, test: (standardize(test, train), standardize(train)),
            Text(
                "Both tables are scaled correctly, but returned in the wrong order.",
                "两张表都缩放对了，只是返回的顺序反了。",
            ),
        ),
        Mistake(
            "fit-on-test",
            lambda train, test: (standardize(train, test), standardize(test)),
            Text(
                "There is one ruler, but it was learned from the test rows. A second `fit` replaces the first. Which table should teach the scaler?",
                "尺子只有一把，却是从测试集学来的。注意，第二次 `fit` 会覆盖第一次。缩放器该从哪张表学？",
            ),
        ),
        Mistake(
            "n-minus-one",
            lambda *both: tuple(standardize(part, both[0], ddof=1) for part in both),
            common.N_MINUS_ONE.message,
            section=common.N_MINUS_ONE.section,
        ),
        Mistake(
            "whole-table",
            lambda *both: tuple((part - both[0].mean()) / both[0].std() for part in both),
            common.WHOLE_TABLE.message,
            section=common.WHOLE_TABLE.section,
        ),
        Mistake(
            "other-scaler",
            lambda train, test: (min_max(train), min_max(test, train)),
            common.MIN_MAX_INSTEAD.message,
        ),
        Mistake(
            "not-transformed",
            lambda train, test: (train, test),
            Text(
                "Both tables came back unchanged. `transform` gives a new table: return the new ones.",
                "两张表都原样返回了。`transform` 会给出一张新表，要返回的是新表。",
            ),
        ),
        Mistake(
            "train-left-unscaled",
            lambda train, test: (train, standardize(test, train)),
            Text(
                "The test rows are right, but the training rows came back raw. `fit` only learns from a table, and does not change it.",
                "测试集对了，训练集却原样返回了。`fit` 只是从表里学习，并不会改变这张表。",
            ),
        ),
    ),
    nudge=Text(
        "How many times should `fit` run, and how many times `transform`?",
        "`fit` 该调用几次？`transform` 该调用几次？",
    ),
    help=Text(
        "Fit one scaler on `X_train`. Transform each table with it, and return the two results.",
        "用 `X_train` 拟合一个缩放器，再用它分别变换两张表，返回这两个结果。",
    ),
    takeaway=Text(
        "One `fit`, two `transform` calls: nothing leaks, and both tables share a ruler.",
        "一次 `fit`，两次 `transform`：没有泄露，两张表用的也是同一把尺子。",
    ),
)


_Folds = list[tuple[Any, Any]]


def _fold_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Any, _Folds]]:
    for rows in (60, 90, 140):
        X, y = _labelled_table(rng, rows, 4)
        yield X, y, list(sklearn.model_selection.KFold(5).split(X))


def _folds(
    X: Numbers,
    y: Any,
    folds: _Folds,
    scale: Callable[[Numbers, Numbers], Numbers] = standardize,
    scale_test: Callable[[Numbers, Numbers], Numbers] | None = None,
) -> list[float]:
    """Each round's accuracy behind `scale(rows, train)`; `scale_test` is a second ruler."""
    scores = []
    for train, test in folds:
        model = _knn().fit(scale(X[train], X[train]), y[train])
        predicted = model.predict((scale_test or scale)(X[test], X[train]))
        scores.append(np.mean(predicted == y[test]))
    return scores


def _unscaled(rows: Numbers, train: Numbers) -> Numbers:
    return rows


HONEST_FOLDS = Function(
    id="honest-folds",
    variable="fold_scores",
    title=Text("Five sealed papers", "五张不漏题的卷子"),
    section="9.4",
    level=Level.WRITE,
    cases=_fold_cases,
    solution=_folds,
    mistakes=(
        Mistake(
            "fit-on-all-data",
            lambda X, y, folds: _folds(standardize(X), y, folds, _unscaled),
            Text(
                "The scaler was fitted on the whole table, so it saw every round's test rows. Which rows may it see in one round?",
                "缩放器是用整张表拟合的，每一轮的测试数据它都见过了。在一轮里，它只能看哪些行？",
            ),
        ),
        Mistake(
            "refit-on-test",
            partial(_folds, scale_test=lambda rows, train: standardize(rows)),
            common.REFIT_ON_TEST.message,
            section="9.2",
        ),
        Mistake(
            "test-left-unscaled",
            partial(_folds, scale_test=_unscaled),
            Text(
                "KNN learned from z-scores, and was then tested on raw rows. They need the same scaler.",
                "KNN 是用 z 分数训练的，测试时拿到的却是原始数据。测试数据也要经过同一个缩放器。",
            ),
            section="9.2",
        ),
        Mistake(
            "no-scaler",
            partial(_folds, scale=_unscaled),
            Text(
                "These are the scores of KNN on raw columns. Nothing leaks, but nothing is standardized either.",
                "这是 KNN 在原始数据上的分数。泄露是没有了，可标准化也没做。",
            ),
        ),
        Mistake(
            "other-scaler",
            partial(_folds, scale=min_max),
            Text(
                "Nothing leaks, but that is min-max scaling. The question asks you to standardize.",
                "没有泄露，但用的是归一化，题目要求标准化。",
            ),
        ),
        Mistake(
            "trained-on-test",
            lambda X, y, folds: _folds(X, y, [(slice(None), test) for _, test in folds]),
            Text(
                "The model was fitted on the whole table, so it has seen every exam's answers. Fit it anew in each round, on that round's training rows.",
                "模型是用整张表拟合的，五张卷子的答案它都看过了。每一轮都要用当轮的训练数据重新拟合。",
            ),
        ),
        *(
            Mistake(
                "one-round-only",
                lambda X, y, folds, only=only: _folds(X, y, [folds[only]]),
                Text(
                    "That is the score of one round. Add each round's score to a list, and return it after the loop has ended.",
                    "这只是其中一轮的分数。每一轮都要把分数加进列表，等循环结束后再返回。",
                ),
            )
            for only in (0, -1)
        ),
        Mistake(
            "folds-averaged",
            lambda X, y, folds: np.mean(_folds(X, y, folds)),
            Text(
                "That is the right mean. Return all five scores, so that their spread shows too.",
                "平均值是对的。请把五个分数都返回，这样才看得出波动有多大。",
            ),
        ),
    ),
    nudge=Text(
        "Each round is section 9.1 again: fit on the training rows, and score on the test rows.",
        "每一轮都是把 9.1 节重做一遍：用训练数据拟合，用测试数据打分。",
    ),
    help=Text(
        "Start with an empty list. In the loop, make a pipeline, fit it on `X[train]` and `y[train]`, and `append` its score on the test rows.",
        "先建一个空列表。在循环里搭好流水线，用 `X[train]` 和 `y[train]` 拟合，再把它在测试数据上的分数用 `append` 加进列表。",
    ),
    takeaway=Text(
        "That is what `cross_val_score` does: each round fits its own scaler, on its own training rows.",
        "`cross_val_score` 做的就是这件事：每一轮都用当轮的训练数据，重新拟合缩放器。",
    ),
)


def _audit_cases(rng: np.random.Generator) -> Iterator[tuple[Any, Numbers]]:
    for train, test in common.train_test_cases(rng):
        scaler = _scaler().fit(train)
        # As when the same rows are summed in another order.
        scaler.mean_ = np.nextafter(scaler.mean_, np.inf)
        yield scaler, train
        yield _scaler().fit(np.vstack([train, test])), train
    # A constant column has the same mean whichever rows were seen.
    train, test = train.copy(), test.copy()
    train[:, 0] = test[:, 0] = 1
    yield _scaler().fit(np.vstack([train, test])), train


def _yes_or_no(function: Any, scaler: Any, train: Numbers) -> bool:
    answer = call(function, scaler, train)
    if not isinstance(answer, bool | np.bool_):
        raise Rejected(
            Text(
                "Return a single `True` or `False`, without quotes, for the whole table.",
                "整张表只返回一个 `True` 或 `False`，不要加引号。",
            )
        )
    return bool(answer)


AUDIT_A_SCALER = Function(
    id="audit-a-scaler",
    variable="saw_only_train",
    title=Text("Check a teammate's scaler", "查一查队友的缩放器"),
    section="9.4",
    level=Level.WRITE,
    core=False,
    cases=_audit_cases,
    probe=_yes_or_no,
    solution=lambda scaler, train: np.allclose(scaler.mean_, train.mean(axis=0)),
    mistakes=(
        Mistake(
            "accepts-every-scaler",
            lambda scaler, train: True,
            Text(
                "Your function passes leaky scalers too. Did you call `fit`? That wipes out the evidence: only read what the scaler has stored.",
                "有泄露的缩放器也被你放过了。是不是调用了 `fit`？那会把证据抹掉，只读取它记下的数就好。",
            ),
        ),
        Mistake(
            "rejects-every-scaler",
            lambda scaler, train: False,
            Text(
                "Your function rejects honest scalers too. Take one mean per column, and allow for rounding: `==` fails when only the last digit differs. What did section 9.4 compare with?",
                "没问题的缩放器也被你拒绝了。均值要按列算，比较时还要容许微小的误差：只差最后一位，`==` 也会判为不等。9.4 节是用什么比较的？",
            ),
        ),
        Mistake(
            "one-column-is-enough",
            lambda scaler, train: np.isclose(scaler.mean_, train.mean(axis=0)).any(),
            Text(
                "One matching column satisfies your function, and one can match by chance. All of them must.",
                "只要有一列对得上，你的函数就通过了。一列可能是碰巧，必须每列都对得上。",
            ),
        ),
    ),
    nudge=Text("Where does a fitted scaler keep its means?", "拟合好的缩放器把均值存在哪里？"),
    help=Text(
        "`np.allclose(a, b)` says whether two lists agree, apart from rounding. Compare `mean_` with the column means.",
        "`np.allclose(a, b)` 判断两组数是否一致，微小的误差不计。用它比较 `mean_` 和各列的均值。",
    ),
    takeaway=Text(
        "A score may hide a leak, but the stored statistics give it away.",
        "分数上看不出的泄露，在记下的统计量里看得出来。",
    ),
)


_Sources = tuple[str, str]
"""The rows that a step learns from when it prepares the training rows, and the test rows."""
_RIGHT, _LEAKY = ("train", "train"), ("all", "all")
_REFITTED, _SKIPPED = ("train", "test"), ("none", "none")


def _held_out(X: Numbers, y: Any, scale_on: _Sources, select_on: _Sources) -> Any:
    """The script's predictions, given the rows from which each step learns."""
    train, test = sklearn.model_selection.train_test_split(
        np.arange(len(X)), test_size=0.3, random_state=0
    )
    rows = {"train": train, "test": test, "all": np.arange(len(X))}

    def prepared(side: int) -> Numbers:
        scaled = X if scale_on[side] == "none" else standardize(X, X[rows[scale_on[side]]])
        if select_on[side] == "none":
            return scaled
        seen = rows[select_on[side]]
        return _selector(5).fit(X[seen], y[seen]).transform(scaled)

    return _knn().fit(prepared(0)[train], y[train]).predict(prepared(1)[test])


def _noise_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Any]]:
    # With nothing to find and long tails, a leak changes both the columns kept and their rulers.
    for rows in (100, 130, 160):
        X = rng.lognormal(size=(rows, 200)) * 10 ** rng.uniform(-1, 2, 200)
        yield X, rng.integers(2, size=rows)


MEND_LEAKY_SCRIPT = Function(
    id="mend-leaky-script",
    variable="predict_held_out",
    title=Text("Too good to be true", "好得不像真的"),
    section="9.3",
    level=Level.FIND_THE_BUG,
    cases=_noise_cases,
    starter=partial(_held_out, scale_on=_LEAKY, select_on=_LEAKY),
    solution=partial(_held_out, scale_on=_RIGHT, select_on=_RIGHT),
    mistakes=(
        Mistake(
            "fit-on-all-data",
            partial(_held_out, scale_on=_LEAKY, select_on=_RIGHT),
            Text(
                "The selection is mended, and that was the larger leak. Another step still learns from all the rows.",
                "特征选择改对了，最大的漏洞已经堵上。还有一个步骤仍在从全部数据学习。",
            ),
            section="9.1",
        ),
        Mistake(
            "selected-on-all-data",
            partial(_held_out, scale_on=_RIGHT, select_on=_LEAKY),
            Text(
                "The scaler is mended, but the columns are still chosen with the test labels in view.",
                "缩放器改对了，可挑列的时候仍然看到了测试集的标签。",
            ),
        ),
        *(
            Mistake(
                "refit-on-test",
                partial(_held_out, scale_on=scale_on, select_on=select_on),
                Text(
                    "A step is fitted again on the test rows, so they get another ruler or other columns than the training rows. Test rows get `transform` only.",
                    "有步骤在测试集上又拟合了一次，测试集的尺子或留下的列就和训练集不同了。测试集只能做 `transform`。",
                ),
                section="9.2",
            )
            for scale_on, select_on in (
                (_REFITTED, _RIGHT),
                (_RIGHT, _REFITTED),
                (_REFITTED, _REFITTED),
            )
        ),
        Mistake(
            "test-left-unscaled",
            partial(_held_out, scale_on=("train", "none"), select_on=_RIGHT),
            Text(
                "The leaks are gone, but the test rows now reach the model unscaled.",
                "泄露没有了，可测试集没经过缩放就交给了模型。",
            ),
            section="9.2",
        ),
        Mistake(
            "no-scaler",
            partial(_held_out, scale_on=_SKIPPED, select_on=_RIGHT),
            Text(
                "The leaks are gone, but so is the scaling. Move that step; do not delete it.",
                "泄露没有了，缩放也没有了。这一步要挪位置，不能删掉。",
            ),
        ),
        Mistake(
            "no-selection",
            partial(_held_out, scale_on=_RIGHT, select_on=_SKIPPED),
            Text(
                "The leaks are gone, but KNN now gets every column. Selection is fine when it learns from the training rows: put it back.",
                "泄露没有了，可 KNN 拿到了所有的列。只用训练集来挑列是没问题的，把这一步加回去。",
            ),
        ),
    ),
    nudge=Text(
        "Find the line that splits. How many steps have been fitted above it?",
        "找到划分数据的那一行。它上面已经有几个步骤拟合过了？",
    ),
    help=Text(
        "Split the raw `X` first. Then make `model` a pipeline of all three steps; the last two lines can stay.",
        "先划分原始的 `X`，再把 `model` 改成包含三个步骤的流水线，最后两行不用动。",
    ),
    takeaway=Text(
        "Nothing is fitted before the split, so the test rows are really unseen.",
        "划分之前不做任何拟合，测试集才真正是没见过的数据。",
    ),
)

SAME_SCORE_STILL_LEAK = Quiz(
    id="same-score-still-leak",
    variable="same_score_still_leak",
    title=Text("The same score", "分数没变"),
    section="9.2",
    question=Text(
        "You fit a scaler on all the data and then split. Doing it the right way gives the same accuracy. What follows?",
        "你先用全部数据拟合缩放器，然后才划分。改成正确的做法后，准确率没有变。这说明什么？",
    ),
    options=(
        Option(
            Text("Nothing leaked, since the score did not rise", "分数没升高，所以没有泄露"),
            Text(
                "A leak is defined by what `fit` saw, not by the score. What did it see?",
                "有没有泄露，要看 `fit` 见过什么，而不是看分数。它见过什么？",
            ),
            "leak-needs-higher-score",
        ),
        Option(
            Text("It leaked, with little effect on this data", "有泄露，只是在这份数据上影响很小"),
            Text(
                "The test rows shaped the ruler, but hardly moved it. With other data or another step the cost can be large.",
                "缩放器确实从测试集学了东西，只是均值和标准差几乎没变。换一份数据或换一个步骤，后果就可能很严重。",
            ),
        ),
        Option(
            Text(
                "A scaler cannot leak, since it never sees labels",
                "缩放器不看标签，所以不可能造成泄露",
            ),
            Text(
                "The test rows' values are information too. Think of what 160 did to 60, 80 and 100.",
                "测试集的特征值也是信息。想一想 160 是怎样改变 60、80、100 的缩放结果的。",
            ),
            "only-labels-leak",
        ),
        Option(
            Text("This model does not need scaling", "这个模型不需要缩放"),
            Text(
                "Both runs were scaled. To learn that, you would compare with a raw run.",
                "两次都做了缩放。要知道需不需要缩放，得和不缩放的结果比。",
            ),
            "wrong-comparison",
        ),
    ),
)

GOOD_IN_TEST_BAD_IN_SHOP = Quiz(
    id="good-in-test-bad-in-shop",
    variable="shop_fault",
    title=Text("Always the same answer", "总是同一个答案"),
    section="9.2",
    question=Text(
        "A wine model tested well. In the shop it gets one bottle at a time, and names the same kind for every bottle. Which line would explain that?",
        "一个葡萄酒模型测试成绩很好。到了店里，每次只输入一瓶酒，它却总是给出同一个品种。哪一行代码会造成这种现象？",
    ),
    options=(
        Option(
            Text("`scaler.fit(X)` before the split", "划分之前的 `scaler.fit(X)`"),
            Text(
                "That is a leak, but different bottles would still get different numbers.",
                "这是泄露，但不同的酒仍然会得到不同的数。",
            ),
            "every-fault-is-a-leak",
        ),
        Option(
            Text("`scaler.transform(bottle)` in the shop", "店里的 `scaler.transform(bottle)`"),
            Text(
                "`transform` uses the stored numbers, and works as well on one row as on a thousand.",
                "`transform` 用的是记下的数，处理一行和处理一千行没有区别。",
            ),
            "transform-needs-many-rows",
        ),
        Option(
            Text(
                "`scaler.fit_transform(X_train)` in training",
                "训练时的 `scaler.fit_transform(X_train)`",
            ),
            Text(
                "On the training rows that is just right: it learns the ruler and applies it.",
                "对训练集这样写完全正确：先学出尺子，再用它来量。",
            ),
            "fit-transform-always-wrong",
        ),
        Option(
            Text(
                "`scaler.fit_transform(bottle)` in the shop",
                "店里的 `scaler.fit_transform(bottle)`",
            ),
            Text(
                "A row alone is its own mean, so every bottle becomes the same row of zeros.",
                "只有一行时，均值就是它自己，于是每瓶酒都变成了同样的一行 0。",
            ),
        ),
    ),
)

FITS_IN_FIVE_FOLDS = Quiz(
    id="fits-in-five-folds",
    variable="fits_in_five_folds",
    title=Text("Count the fits", "拟合了几次"),
    section="9.4",
    question=Text(
        "You cross-validate a pipeline of a scaler and KNN on 100 rows, with `cv=5`. How is the scaler fitted?",
        "用 100 行数据对“缩放器 + KNN”的流水线做交叉验证，`cv=5`。缩放器是怎样拟合的？",
    ),
    options=(
        Option(
            Text("5 times, on 80 rows each", "拟合 5 次，每次 80 行"),
            Text(
                "Each round fits a fresh copy on four folds, and only transforms the fifth.",
                "每一轮都用四折拟合一个新的缩放器，对剩下的一折只做变换。",
            ),
        ),
        Option(
            Text("Once, on all 100 rows", "拟合 1 次，用全部 100 行"),
            Text(
                "Then it would have seen every test fold. That happens when it is outside the pipeline.",
                "那它就见过每一折测试数据了。把缩放器放在流水线外面才会这样。",
            ),
            "fit-on-all-data",
        ),
        Option(
            Text("5 times, on 20 rows each", "拟合 5 次，每次 20 行"),
            Text(
                "20 rows is one fold, the part that is held out. How many are left to learn from?",
                "20 行是一折，是留作测试的那部分。剩下多少行用来学习？",
            ),
            "trains-on-one-fold",
        ),
        Option(
            Text(
                "10 times: on 80 rows and on 20 in each round",
                "拟合 10 次，每轮 80 行、20 行各一次",
            ),
            Text(
                "That would give the test fold its own ruler. A pipeline never fits while it scores.",
                "那样测试折就另有一把尺子了。流水线在打分时不会拟合。",
            ),
            "refit-on-test",
        ),
    ),
)

SAFE_BEFORE_SPLIT = Quiz(
    id="safe-before-split",
    variable="safe_before_split",
    title=Text("Safe before the split", "划分前能做什么"),
    section="9.3",
    core=False,
    question=Text(
        "Which of these can be done to the whole table, before splitting, with no leak?",
        "下面哪一项可以在划分之前对整张表做，而不会造成泄露？",
    ),
    options=(
        Option(
            Text("Dividing each column by its largest value", "每一列都除以该列的最大值"),
            Text(
                "No `fit` is written, but the maximum is learned from the rows, and may come from a test row.",
                "虽然没写 `fit`，最大值却是从数据里学来的，而且可能正好来自测试集。",
            ),
            "no-fit-call-no-leak",
        ),
        Option(
            Text("Keeping the columns that match the labels best", "留下和标签最吻合的几列"),
            Text(
                "That changes no value, but the choice uses the test labels. Remember the coin tosses.",
                "数值虽然没变，挑选时却用到了测试集的标签。想想抛硬币的实验。",
            ),
            "selected-on-all-data",
        ),
        Option(
            Text("Dividing grams by 1,000 to get kilograms", "把克除以 1000，换算成千克"),
            Text(
                "1,000 was known before any data. A row's result depends on no other row.",
                "1000 是事先就知道的，不是学来的。每一行的结果都和其他行无关。",
            ),
        ),
        Option(
            Text("Filling empty cells with the column's mean", "用每一列的均值填补缺失的数"),
            Text(
                "That mean includes the test rows, and it ends up in training cells.",
                "这个均值里有测试集的份，却被填进了训练集。",
            ),
            "cleaning-cannot-leak",
        ),
    ),
)

ONE_KIND_DELIVERY = Quiz(
    id="one-kind-delivery",
    variable="one_kind_delivery",
    title=Text("A big batch", "一批够多就行吗"),
    section="9.2",
    question=Text(
        "A delivery holds 500 bottles, all of the strongest kind. You scale it with `fit_transform`. What does the model see?",
        "送来 500 瓶酒，全是酒精含量最高的那一种。你对这批数据做了 `fit_transform`，模型会看到什么？",
    ),
    options=(
        Option(
            Text(
                "Strong wines: 500 rows give a reliable mean",
                "酒精含量很高的酒，500 行算出的均值很可靠",
            ),
            Text(
                "It is a reliable mean of the strong kind. What is left once you subtract it?",
                "可靠是可靠，可那是这一种酒的均值。减去它以后还剩下什么？",
            ),
            "big-batch-is-safe",
        ),
        Option(
            Text("Wines of average strength", "酒精含量平均起来很普通的酒"),
            Text(
                "Refitting centres any batch on 0, which the model reads as average. What made them special is subtracted away.",
                "重新拟合会把任何一批数据的中心移到 0，而 0 在模型眼里就是“普通”。这批酒的特点被减掉了。",
            ),
        ),
        Option(
            Text("500 rows of zeros", "500 行全是 0"),
            Text(
                "That happens to a row scaled alone. These bottles still differ from each other.",
                "单独缩放一行才会全是 0，这 500 瓶酒彼此还是有差别的。",
            ),
            "refit-always-zeros",
        ),
    ),
)

PIPELINE_TAKES_RAW_ROWS = Quiz(
    id="pipeline-takes-raw-rows",
    variable="pipeline_takes_raw_rows",
    title=Text("What to hand over", "交给流水线什么"),
    section="9.4",
    question=Text(
        "`pipeline` holds a scaler and KNN, and is fitted. How do you predict the kinds of the wines in `X_new`?",
        "`pipeline` 里有缩放器和 KNN，而且已经拟合好了。怎样预测 `X_new` 里这些酒的品种？",
    ),
    options=(
        Option(
            Text(
                "`pipeline.predict(scaler.transform(X_new))`",
                "`pipeline.predict(scaler.transform(X_new))`",
            ),
            Text(
                "The pipeline has its own scaler, so these rows would be scaled twice.",
                "流水线里已经有缩放器了，这样会缩放两遍。",
            ),
            "scaled-twice",
        ),
        Option(
            Text("`pipeline[1].predict(X_new)`", "`pipeline[1].predict(X_new)`"),
            Text(
                "`pipeline[1]` is KNN alone, so the rows would skip the scaler.",
                "`pipeline[1]` 只是 KNN，这样就绕过了缩放器。",
            ),
            "test-left-unscaled",
        ),
        Option(
            Text("`pipeline.predict(X_new)`", "`pipeline.predict(X_new)`"),
            Text(
                "Raw rows go in. The stored scaler transforms them, and KNN votes.",
                "直接交给它原始数据：先由里面的缩放器变换，再由 KNN 投票。",
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="09_leakage",
    title=Text("09 Leakage and pipelines", "09 数据泄露与流水线"),
    exercises=(
        LEAK_BY_HAND,
        THREE_STEP_PIPELINE,
        SCALE_TRAIN_TEST,
        HONEST_FOLDS,
        AUDIT_A_SCALER,
        MEND_LEAKY_SCRIPT,
        SAME_SCORE_STILL_LEAK,
        GOOD_IN_TEST_BAD_IN_SHOP,
        FITS_IN_FIVE_FOLDS,
        SAFE_BEFORE_SPLIT,
    ),
    in_lesson=(ONE_KIND_DELIVERY, PIPELINE_TAKES_RAW_ROWS),
)
