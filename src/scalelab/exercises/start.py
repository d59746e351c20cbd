"""Lesson 00: tables, distance, the nearest neighbour and the test set."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sklearn

from scalelab.checking import Function, Level, Mistake, Numbers, Option, Quiz, Value, Worksheet
from scalelab.text import Text

LUNCH_MEAN = Value(
    id="lunch-mean",
    variable="lunch_mean",
    title=Text("Three lunches", "三顿午饭"),
    section="0.2",
    level=Level.BY_HAND,
    given=lambda: (8, 10, 15),
    solution=lambda a, b, c: (a + b + c) / 3,
    mistakes=(
        Mistake(
            "missing-brackets",
            lambda a, b, c: a + b + c / 3,
            Text(
                "Python divides before it adds, so only the 15 was divided by 3. How can you make it add first?",
                "Python 先算除法再算加法，结果只有 15 被除以了 3。怎样才能让它先算加法？",
            ),
        ),
        Mistake(
            "misplaced-brackets",
            lambda a, b, c: a + (b + c) / 3,
            Text(
                "The 8 is outside your brackets, so it was not divided. All three prices belong in the mean.",
                "8 还在括号外面，没有被除到。三个价格都要参与平均。",
            ),
        ),
        Mistake(
            "sum-not-mean",
            lambda a, b, c: a + b + c,
            Text(
                "That is the total. Share it equally among the lunches.",
                "这是总数，还要把它平均分到每一顿。",
            ),
        ),
        Mistake(
            "wrong-count",
            lambda a, b, c: (a + b + c) / 2,
            Text(
                "You divided the total by 2. How many lunches are there?",
                "你把总数除以了 2。一共有几顿午饭？",
            ),
        ),
    ),
    nudge=Text(
        "A mean is the total divided by the count. What comes first in a calculation goes in brackets.",
        "均值 = 总数 ÷ 个数。想先算哪一部分，就给它加上括号。",
    ),
    help=Text(
        "The mean of 2 and 4 is `(2 + 4) / 2`. Do the same with three numbers.",
        "2 和 4 的均值写成 `(2 + 4) / 2`，三个数也照这样写。",
    ),
    takeaway=Text(
        "Run, read the card, mend, run again: every exercise works like this.",
        "运行、读卡片、修改、再运行，以后的练习都是这样做的。",
    ),
)


def _distance(a: Numbers, b: Numbers) -> float:
    return np.sqrt(((a - b) ** 2).sum())


_DISTANCE_MISTAKES = (
    Mistake(
        "no-square-root",
        lambda a, b: _distance(a, b) ** 2,
        Text(
            "That is the sum of the squares. One of the four steps is left.",
            "这是平方的和，四步里还差最后一步。",
        ),
    ),
    Mistake(
        "added-the-differences",
        lambda a, b: np.abs(a - b).sum(),
        Text(
            "That is the way round the corner: the differences added up. For the straight line, square each, add the squares, and take the root last.",
            "你把各个差直接加了起来，这是拐弯走的路程。求直线距离，要先分别平方，再相加，最后才开方。",
        ),
    ),
    Mistake(
        "doubled-for-squared",
        lambda a, b: np.sqrt((2 * (a - b)).sum()),
        Text(
            "You doubled the differences. A square is a number times itself, written `**2`, with two stars.",
            "你把差乘了 2。平方是自己乘自己，写作 `**2`，有两个星号。",
        ),
    ),
    Mistake(
        "halved-for-root",
        lambda a, b: _distance(a, b) ** 2 / 2,
        Text(
            "You halved the sum of the squares, which is also what `**1/2` does. The last step is a square root: `np.sqrt`.",
            "你把平方和除以了 2（写成 `**1/2` 也会这样）。最后一步是开平方，可以用 `np.sqrt`。",
        ),
    ),
    Mistake(
        "added-the-points",
        lambda a, b: _distance(a, -b),
        Text(
            "You added the two samples. A distance starts from how much they differ.",
            "你把两个样本加在一起了。求距离，第一步是看它们相差多少。",
        ),
    ),
)

MELON_DISTANCE = Value(
    id="melon-distance",
    variable="melon_distance",
    title=Text("An apple and a melon", "苹果和哈密瓜"),
    section="0.4",
    level=Level.BY_HAND,
    given=lambda: (np.array([13, 19]), np.array([8, 7])),
    solution=_distance,
    mistakes=(
        *_DISTANCE_MISTAKES,
        Mistake(
            "not-squared",
            lambda a, b: np.sqrt((a - b).sum()),
            Text(
                "You took the root of the plain differences' sum. Square each difference before you add.",
                "你把两个差直接相加就开方了。相加之前，要先把每个差平方。",
            ),
        ),
        Mistake(
            "subtracted-within-a-sample",
            lambda a, b: np.hypot(a[0] - a[1], b[0] - b[1]),
            Text(
                "You compared each fruit's width with its own height. Subtract width from width, and height from height.",
                "你是拿同一个水果的宽和高相减了。应该宽减宽，高减高。",
            ),
        ),
    ),
    nudge=Text(
        "How much do the widths differ? And the heights?", "两个水果的宽相差多少？高相差多少？"
    ),
    help=Text(
        "The differences are 5 and 12. Square each, add the squares, take the root.",
        "两个差是 5 和 12。把它们分别平方，相加，再开方。",
    ),
    takeaway=Text(
        "Subtract, square, add, root. Notice that the larger difference supplies most of the sum.",
        "求差、平方、相加、开方。注意：平方和主要来自较大的那个差。",
    ),
)

SUBJECT_MEANS = Value(
    id="subject-means",
    variable="subject_means",
    title=Text("One mean per subject", "每科一个均值"),
    section="0.3",
    level=Level.FILL_IN,
    given=lambda: (np.array([[82, 64, 90], [75, 88, 71], [91, 70, 85], [68, 58, 80]]),),
    solution=lambda marks: marks.mean(axis=0),
    mistakes=(
        Mistake(
            "wrong-axis",
            lambda marks: marks.mean(axis=1),
            Text(
                "These are four means, one for each student. A subject is a column: which `axis` works down the columns?",
                "你得到了四个均值，是每位同学的平均分。一科是一列：`axis` 写几才是竖着算？",
            ),
        ),
        Mistake(
            "whole-table",
            lambda marks: marks.mean(),
            Text(
                "That is one mean of all twelve marks. Give `mean` an `axis`, to get one for each column.",
                "这是全部十二个成绩的总平均。给 `mean` 写上 `axis`，才能每列得到一个数。",
            ),
        ),
        Mistake(
            "sum-not-mean",
            lambda marks: marks.sum(axis=0),
            Text(
                "The direction is right, but these are totals. The question asks for means.",
                "方向对了，但这是各科的总分，题目要的是均值。",
            ),
        ),
        Mistake(
            "max-not-mean",
            lambda marks: marks.max(axis=0),
            Text(
                "The direction is right, but `max` gives the top marks. Which method gives a mean?",
                "方向对了，但 `max` 求的是最高分。求均值该用哪个方法？",
            ),
        ),
        Mistake(
            "wrong-count",
            lambda marks: marks.sum(axis=0) / marks.shape[1],
            Text(
                "You divided each total by the number of subjects. How many marks went into one total?",
                "你把总分除以了科目数。每一科的总分是几个人的成绩加起来的？",
            ),
        ),
    ),
    nudge=Text(
        "Is a subject a row or a column? How many numbers do you expect?",
        "一科是一行还是一列？结果应该有几个数？",
    ),
    help=Text(
        "`marks.max(axis=0)` gives each subject's top mark, and `mean` is used the same way.",
        "`marks.max(axis=0)` 求的是每科的最高分，`mean` 的用法和它一样。",
    ),
    takeaway=Text(
        "`axis=0` gives one number per feature. You will use it all through the course.",
        "`axis=0` 给每个特征算出一个数，整门课都会用到它。",
    ),
)


def _pairs(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for features in (2, 3, 5, 12):
        yield rng.uniform(1, 20, features), rng.uniform(1, 20, features)


WRITE_DISTANCE = Function(
    id="write-distance",
    variable="point_distance",
    title=Text("Any number of features", "特征再多也能算"),
    section="0.4",
    level=Level.WRITE,
    core=False,
    cases=_pairs,
    solution=_distance,
    mistakes=(
        *_DISTANCE_MISTAKES,
        Mistake(
            "added-before-squaring",
            lambda a, b: abs((a - b).sum()),
            Text(
                "You added the differences before squaring, so pluses and minuses cancel. Square first, then add.",
                "你先把差加起来才平方，正负就互相抵消了。要先平方，再相加。",
            ),
        ),
        Mistake(
            "not-added",
            lambda a, b: np.abs(a - b),
            Text(
                "You return one number for each feature. Add the squares up before you take the root.",
                "你给每个特征各返回了一个数。开方之前，要先把各个平方加起来。",
            ),
        ),
        Mistake(
            "two-features-only",
            lambda a, b: _distance(a[:2], b[:2]),
            Text(
                "That is right for two features, but ignores any others. `a - b` subtracts them all at once.",
                "只有两个特征时是对的，再多的特征就被漏掉了。`a - b` 可以一次减完所有特征。",
            ),
        ),
        Mistake(
            "caret-for-power",
            lambda a, b: (a - b) ^ 2,
            Text(
                "In Python `^` is not a power. A square is written `**2`.",
                "在 Python 里，`^` 不是乘方，平方要写成 `**2`。",
            ),
        ),
        Mistake(
            "wrong-axis",
            lambda a, b: ((a - b) ** 2).sum(axis=1),
            Text(
                "`axis=1` is for a table of several samples. `a` and `b` are flat arrays, so `sum` needs no `axis` here.",
                "`axis=1` 是给多行的表格用的。`a` 和 `b` 都是一维数组，这里的 `sum` 不用写 `axis`。",
            ),
        ),
        Mistake(
            "mean-for-sum",
            lambda a, b: np.sqrt(((a - b) ** 2).mean()),
            Text(
                "You averaged the squares. A distance adds them up.",
                "你对平方求了平均，而求距离是把它们加起来。",
            ),
        ),
    ),
    nudge=Text(
        "Write one line for each step: subtract, square, add, root.",
        "一步写一行：求差、平方、相加、开方。",
    ),
    help=Text(
        "Start with `differences = a - b`. Then use `**2`, `.sum()` and `np.sqrt(...)`, and `return` the result.",
        "先写 `differences = a - b`，再依次用 `**2`、`.sum()` 和 `np.sqrt(...)`，最后 `return` 结果。",
    ),
    takeaway=Text(
        "Nobody can draw twelve features, but the distance is the same four steps.",
        "十二个特征的图谁也画不出来，但距离照样是这四步。",
    ),
)


def _coin_tosses(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    # With one neighbour, every way of scoring rows already seen would give the same 1.0.
    for neighbours, train_rows, test_rows in ((3, 60, 23), (5, 70, 31), (3, 50, 37)):
        yield (
            sklearn.neighbors.KNeighborsClassifier(neighbours),
            rng.uniform(size=(train_rows, 2)),
            rng.integers(2, size=train_rows),
            rng.uniform(size=(test_rows, 2)),
            rng.integers(2, size=test_rows),
        )


def _accuracy(model: Any, X: Numbers, y: Numbers, X_exam: Numbers, y_exam: Numbers) -> float:
    return model.fit(X, y).score(X_exam, y_exam)


HONEST_ACCURACY = Function(
    id="honest-accuracy",
    variable="honest_accuracy",
    title=Text("Too good to be true", "高得可疑的分数"),
    section="0.6",
    level=Level.FIND_THE_BUG,
    cases=_coin_tosses,
    starter=lambda model, X, y, X_test, y_test: _accuracy(model, X, y, X, y),
    solution=_accuracy,
    mistakes=(
        Mistake(
            "trained-on-test",
            lambda model, X, y, X_test, y_test: _accuracy(model, X_test, y_test, X_test, y_test),
            Text(
                "Now the model learns from the test set and is scored on it, so it has still seen the exam. `fit` and `score` need different rows.",
                "现在模型学的是测试集，考的也是测试集，还是提前看过了考题。`fit` 和 `score` 要用不同的数据。",
            ),
        ),
        Mistake(
            "train-and-test-swapped",
            lambda model, X, y, X_test, y_test: _accuracy(model, X_test, y_test, X, y),
            Text(
                "The two sets have swapped jobs. Which one is for learning, and which for the exam?",
                "两份数据用反了。哪一份用来学习，哪一份用来考试？",
            ),
        ),
        *(
            Mistake(
                "labels-of-other-rows",
                recipe,
                Text(
                    "The rows come from one set and the labels from the other. `X_…` and `y_…` always go as a pair.",
                    "特征来自一份数据，标签却来自另一份。`X_…` 和 `y_…` 必须成对使用。",
                ),
            )
            for recipe in (
                lambda model, X, y, X_test, y_test: _accuracy(model, X, y, X_test, y),
                lambda model, X, y, X_test, y_test: _accuracy(model, X, y, X, y_test),
            )
        ),
        Mistake(
            "percent-for-fraction",
            lambda *given: 100 * _accuracy(*given),
            Text(
                "The rows are right, but this is a percentage. Return the accuracy as `score` gives it, from 0 to 1.",
                "数据用对了，但这是百分数。准确率在 0 到 1 之间，直接返回 `score` 的结果就行。",
            ),
        ),
    ),
    nudge=Text("Which parameters does the function never use?", "函数的哪几个参数一直没用上？"),
    help=Text(
        "The `fit` line is right. `score` needs the rows that `fit` did not see, and their labels.",
        "`fit` 那一行没有错。交给 `score` 的，应该是 `fit` 没见过的数据和它们的标签。",
    ),
    takeaway=Text(
        "Learn from the training set, and be judged on the test set.",
        "训练集用来学，测试集用来考。",
    ),
)

TABLE_SHAPE = Quiz(
    id="table-shape",
    variable="table_shape",
    title=Text("Reading a shape", "读懂 shape"),
    section="0.3",
    question=Text(
        "A table `X` describes some phones, and `X.shape` is `(50, 4)`. What does it hold?",
        "表格 `X` 记录了一批手机的信息，`X.shape` 是 `(50, 4)`。这说明什么？",
    ),
    options=(
        Option(
            Text("4 phones, each with 50 features", "有 4 部手机，每部 50 个特征"),
            Text(
                "`shape` gives the rows first. Is a phone a row or a column?",
                "`shape` 先写行数。一部手机是一行，还是一列？",
            ),
            "rows-and-columns-swapped",
        ),
        Option(
            Text("50 phones, each with 4 features", "有 50 部手机，每部 4 个特征"),
            Text(
                "50 rows are 50 samples, and 4 columns are 4 features.",
                "50 行就是 50 个样本，4 列就是 4 个特征。",
            ),
        ),
        Option(
            Text("50 phones of 4 different brands", "有 50 部手机，分属 4 个品牌"),
            Text(
                "A brand would be a label, and `shape` does not count kinds. What does one column hold?",
                "品牌是标签，而 `shape` 数的不是种类。想一想，一列里放的是什么？",
            ),
            "features-taken-for-labels",
        ),
        Option(
            Text("One phone, measuring 50 by 4", "有一部手机，长 50、宽 4"),
            Text(
                "`shape` is the size of the table, not the values in it.",
                "`shape` 说的是表格有多大，不是表格里的数。",
            ),
            "shape-taken-for-values",
        ),
    ),
)

THREE_NEIGHBOURS_VOTE = Quiz(
    id="three-neighbours-vote",
    variable="three_neighbours_vote",
    title=Text("The neighbours vote", "邻居投票"),
    section="0.5",
    question=Text(
        "A new fruit's distances to three lemons are 1, 6 and 7, and to two mandarins 2 and 3. What does KNN with k = 3 predict?",
        "一个新水果到三个柠檬的距离是 1、6、7，到两个橘子的距离是 2、3。k = 3 时，KNN 会预测它是什么？",
    ),
    options=(
        Option(
            Text("Lemon: the nearest fruit is one", "柠檬，因为最近的那个是柠檬"),
            Text(
                "That is the answer for k = 1. Which fruits get a vote when k = 3?",
                "这是 k = 1 时的答案。k = 3 时，哪几个水果能投票？",
            ),
            "only-the-nearest-votes",
        ),
        Option(
            Text("Lemon: there are more lemons in all", "柠檬，因为柠檬的总数更多"),
            Text(
                "Not every fruit votes. Sort the five distances, and keep the k smallest.",
                "不是所有水果都能投票。把五个距离排好序，只留下最小的 k 个。",
            ),
            "everyone-votes",
        ),
        Option(
            Text("Nothing: the neighbours disagree", "邻居意见不一致，无法预测"),
            Text(
                "They need not all agree. The label with the most votes wins.",
                "不需要全票通过，哪个标签票多就选哪个。",
            ),
            "neighbours-must-agree",
        ),
        Option(
            Text("Mandarin: it gets two votes", "橘子，因为它得了两票"),
            Text(
                "The three nearest are at 1, 2 and 3: one lemon and two mandarins.",
                "最近的三个距离是 1、2、3，其中一个是柠檬，两个是橘子。",
            ),
        ),
    ),
)

WHY_HOLD_OUT = Quiz(
    id="why-hold-out",
    variable="why_hold_out",
    title=Text("Rows put aside", "留出来的数据"),
    section="0.6",
    question=Text(
        "Why do we put some rows aside as a test set?", "为什么要留出一部分数据作为测试集？"
    ),
    options=(
        Option(
            Text("To see how the model does on new rows", "看看模型遇到新数据时表现如何"),
            Text(
                "They stand in for the rows that the model will meet in real use.",
                "测试集代表的，就是模型将来实际会遇到的数据。",
            ),
        ),
        Option(
            Text("To make the model more accurate", "让模型变得更准"),
            Text(
                "An exam measures what you know, and does not add to it. The model never learns from these rows.",
                "考试只能测出水平，不能提高水平。模型根本不会学这部分数据。",
            ),
            "test-set-improves-the-model",
        ),
        Option(
            Text("To get rid of rows that were measured badly", "把测量有误的数据挑出去"),
            Text(
                "The rows are picked by shuffling, so they are as good as the others.",
                "测试集是打乱以后随机分出来的，和其他数据一样好。",
            ),
            "test-set-is-bad-rows",
        ),
    ),
)

AXIS_ZERO_COUNT = Quiz(
    id="axis-zero-count",
    variable="axis_zero_count",
    title=Text("How many means?", "有几个均值"),
    section="0.3",
    question=Text(
        "A table has 30 fruits and 3 features. How many numbers does `table.mean(axis=0)` give?",
        "一张表里有 30 个水果、3 个特征。`table.mean(axis=0)` 会得到几个数？",
    ),
    options=(
        Option(
            Text("1", "1 个"),
            Text(
                "That is `table.mean()`, with no `axis`: it mixes all the features together.",
                "不写 `axis` 才只得到一个数，那是把所有特征混在一起算了。",
            ),
            "whole-table",
        ),
        Option(
            Text("3", "3 个"),
            Text(
                "It works down each column, and gives one mean per feature.",
                "竖着算，每个特征得到一个均值。",
            ),
        ),
        Option(
            Text("30", "30 个"),
            Text(
                "One per row comes from `axis=1`. Which way does `axis=0` go?",
                "每行一个数，那是 `axis=1`。`axis=0` 是朝哪个方向算的？",
            ),
            "wrong-axis",
        ),
    ),
)

TRUSTED_SCORE = Quiz(
    id="trusted-score",
    variable="trusted_score",
    title=Text("Which model?", "选哪个模型"),
    section="0.6",
    question=Text(
        "Model P scores 1.00 on the training set and 0.60 on the test set. Model Q scores 0.88 and 0.85. Which should sort tomorrow's fruit?",
        "模型甲在训练集上得 1.00，在测试集上得 0.60；模型乙分别得 0.88 和 0.85。明天新到的水果，该交给谁来分？",
    ),
    options=(
        Option(
            Text("P, because it reached full marks", "甲，因为它得过满分"),
            Text(
                "So did our model for coin tosses. Had P seen those rows before?",
                "猜硬币的模型也得过满分。那些数据，甲是不是早就见过？",
            ),
            "trusts-the-training-score",
        ),
        Option(
            Text("Q, because its two scores are close", "乙，因为它的两个分数很接近"),
            Text(
                "The right model, for the wrong reason: 0.50 and 0.50 are close too. Which score is about new rows?",
                "模型选对了，理由不对：0.50 和 0.50 也很接近。哪个分数反映的是新数据上的表现？",
            ),
            "small-gap-means-good",
        ),
        Option(
            Text("Q, because its test score is higher", "乙，因为它的测试分数更高"),
            Text(
                "Tomorrow's fruit is new to the model, just as the test set was.",
                "明天的水果和测试集一样，都是模型没见过的。",
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="00_start",
    title=Text("00 Start here", "00 从这里开始"),
    exercises=(
        MELON_DISTANCE,
        SUBJECT_MEANS,
        WRITE_DISTANCE,
        HONEST_ACCURACY,
        TABLE_SHAPE,
        THREE_NEIGHBOURS_VOTE,
        WHY_HOLD_OUT,
    ),
    in_lesson=(LUNCH_MEAN, AXIS_ZERO_COUNT, TRUSTED_SCORE),
)
