"""Lesson 02: standardization."""

from collections.abc import Iterator

import numpy as np
import sklearn

from scalelab.checking import Function, Level, Mistake, Numbers, Option, Quiz, Value, Worksheet
from scalelab.exercises import common
from scalelab.exercises.common import standardize
from scalelab.text import Text

WEIGHTS_ZSCORE = Value(
    id="weights-zscore",
    variable="weights_z",
    title=Text("Three weights", "三个体重"),
    section="2.1",
    level=Level.BY_HAND,
    given=lambda: (np.array([50.0, 60, 70]),),
    solution=standardize,
    mistakes=(
        *common.STANDARDIZE_COLUMN_MISTAKES,
        Mistake(
            "mean-distance",
            lambda x: (x - x.mean()) / np.abs(x - x.mean()).mean(),
            Text(
                "You divided by the mean distance from the mean. The standard deviation squares the distances first, then averages, then takes the root.",
                "你除以的是各数到均值的平均距离。标准差要先把距离平方，再求平均，最后开方。",
            ),
            section="2.2",
        ),
        Mistake(
            "ignored-the-sign",
            lambda x: np.abs(standardize(x)),
            Text(
                "The sizes are right, but a z-score also says which side of the mean a value is on. Always take the weight minus the mean.",
                "数的大小对了，但 z 分数还要表示比均值高还是低。一律用体重减均值，注意正负号。",
            ),
        ),
    ),
    nudge=Text(
        "Find the mean first. How far above or below it is each weight?",
        "先求均值。每个体重比均值多多少、少多少？",
    ),
    help=Text(
        "For each weight: (weight − mean) ÷ 8.16. A weight below the mean gives a negative number.",
        "对每个体重算（体重 − 均值）÷ 8.16。比均值轻的，结果是负数。",
    ),
    takeaway=Text(
        "The sign says which side of the mean, and the size says how many deviations away.",
        "正负号说明在均值的哪一边，大小说明离均值有几个标准差。",
    ),
)

DEVIATION_BY_HAND = Value(
    id="deviation-by-hand",
    variable="queue_deviation",
    title=Text("A deviation in four steps", "四步求标准差"),
    section="2.2",
    level=Level.BY_HAND,
    given=lambda: (np.array([2.0, 4, 4, 10]),),
    solution=np.std,
    mistakes=(
        Mistake(
            "variance-for-deviation",
            np.var,
            Text(
                "That is the variance, the result of step 3. One step is left.",
                "这是第三步得到的方差，还差最后一步。",
            ),
        ),
        Mistake(
            "n-minus-one",
            lambda x: x.std(ddof=1),
            Text(
                "You divided by n − 1, as many calculators do. Here we take the plain mean of the squares: how many are there?",
                "你除以的是 n − 1，不少计算器就是这么算的。这里要对平方直接求平均：一共有几个平方？",
            ),
        ),
        Mistake(
            "mean-distance",
            lambda x: np.abs(x - x.mean()).mean(),
            Text(
                "That is the mean distance from the mean. Square the distances before you average them, and take the root at the end.",
                "这是各数到均值的平均距离。要先把距离平方再求平均，最后开方。",
            ),
        ),
        Mistake(
            "sum-not-mean",
            lambda x: x.std() * np.sqrt(len(x)),
            Text(
                "You took the root of the sum of the squares. Average them first.",
                "你对平方和直接开了方，要先求平均再开方。",
            ),
        ),
        Mistake(
            "stopped-at-squares",
            lambda x: x.var() * len(x),
            Text(
                "That is the sum of the squares. Finish step 3 by averaging, and then take step 4.",
                "这是平方和。第三步还要除以个数，然后再做第四步。",
            ),
        ),
        Mistake(
            "mean-for-deviation",
            np.mean,
            Text(
                "That is the mean, where step 1 begins. Now subtract it from each number.",
                "这是均值，第一步才刚开始。接着用每个数减去它。",
            ),
        ),
        Mistake(
            "not-squared",
            lambda x: (x - x.mean()).mean(),
            Text(
                "A deviation is 0 only when all the values are equal. Did your pluses and minuses cancel? The square of a negative number is positive.",
                "所有的数都相同，标准差才是 0。是不是正负抵消了？负数的平方是正数。",
            ),
        ),
        Mistake(
            "root-before-mean",
            lambda x: x.std() / np.sqrt(len(x)),
            Text(
                "You took the root and then divided by the count. Steps 3 and 4 go the other way round.",
                "你先开方，再除以个数，把第三步和第四步做反了。",
            ),
        ),
    ),
    nudge=Text(
        "Start with the mean, and subtract it from each number.", "先求均值，再用每个数减去均值。"
    ),
    help=Text(
        "The differences are −3, −1, −1 and 5. Square them, average the squares, take the root.",
        "四个差是 −3、−1、−1、5。把它们平方，求平均，再开方。",
    ),
    takeaway=Text(
        "The long wait supplies most of the squares: far-out values weigh heavily in a deviation.",
        "平方和主要来自排队最久的那一天：离得远的数对标准差影响特别大。",
    ),
)


def _table_for_scaler(train: Numbers, test: Numbers) -> Numbers:
    fitted = sklearn.preprocessing.StandardScaler().fit_transform(train)
    return fitted.transform(test)


SCALER_STEPS = Function(
    id="scaler-steps",
    variable="scale_test_rows",
    title=Text("Create, fit, transform", "创建、拟合、变换"),
    section="2.4",
    level=Level.FILL_IN,
    cases=common.train_test_cases,
    solution=lambda train, test: standardize(test, train),
    mistakes=(
        common.REFIT_ON_TEST,
        common.FIT_ON_EVERYTHING,
        common.RETURNED_TRAIN,
        Mistake(
            "other-scaler",
            lambda train, test: common.min_max(test, train),
            Text(
                "The steps are right, but that is min-max scaling. Which class standardizes?",
                "步骤对了，但这是归一化。做标准化的是哪个类？",
            ),
        ),
        Mistake(
            "not-transformed",
            lambda train, test: test,
            Text(
                "The test rows came back unchanged. `transform` gives a new table and leaves the old one alone: return the new one.",
                "测试数据原样返回了。`transform` 会给出一张新表，原表不变：要返回的是那张新表。",
            ),
        ),
        Mistake(
            "table-for-scaler",
            _table_for_scaler,
            Text(
                "You called `transform` on a table. `fit_transform` gives back a table, not the scaler: which method only learns?",
                "你对一张表调用了 `transform`。`fit_transform` 返回的是表，不是缩放器。只学习、不变换的是哪个方法？",
            ),
        ),
        Mistake(
            "train-and-test-swapped",
            lambda train, test: standardize(train, test),
            Text(
                "The two tables have swapped jobs. Which one should the scaler learn from, and which should come back scaled?",
                "两张表用反了。缩放器该从哪张表学？要返回的又是哪张表？",
            ),
        ),
    ),
    nudge=Text(
        "Only one of the two tables may teach the scaler. Which?",
        "两张表里，只有一张能用来让缩放器学习。是哪一张？",
    ),
    help=Text(
        "Make a `StandardScaler()`. Give its `fit` the training rows, and its `transform` the test rows.",
        "先创建 `StandardScaler()`，把训练数据交给它的 `fit`，把测试数据交给它的 `transform`。",
    ),
    takeaway=Text(
        "One ruler, learned from the training rows, measures every row that comes later.",
        "尺子只从训练数据学一次，以后来的每一行都用它来量。",
    ),
)

_TABLE_MISTAKES = (
    *common.STANDARDIZE_TABLE_MISTAKES,
    *(
        Mistake(
            "axis-given-once",
            recipe,
            Text(
                "Only one of the mean and the deviation is taken per column; the other is one number for the whole table. Both need an `axis`.",
                "均值和标准差里只有一个是按列算的，另一个却是整张表一起算的。两处都要写 `axis`。",
            ),
        )
        for recipe in (
            lambda X: (X - X.mean(axis=0)) / X.std(),
            lambda X: (X - X.mean()) / X.std(axis=0),
        )
    ),
    Mistake(
        "not-transformed",
        lambda X: X,
        Text(
            "These are the original values. Scaling gives a new table and leaves the old one alone: hand in the new one.",
            "这还是原来的数。缩放会得到一张新表，原表不变：要交的是那张新表。",
        ),
    ),
)

STANDARDIZE_TABLE = Value(
    id="standardize-table",
    variable="snacks_z",
    title=Text("A whole table", "标准化整张表"),
    section="2.3",
    level=Level.FILL_IN,
    given=lambda: (np.array([[100, 0.5], [200, 0.8], [300, 0.3], [400, 0.9]]),),
    solution=standardize,
    mistakes=_TABLE_MISTAKES,
    nudge=Text(
        "Use the formula with `axis=0`, or let a `StandardScaler` do it.",
        "可以用带 `axis=0` 的公式，也可以交给 `StandardScaler`。",
    ),
    help=Text(
        "A scaler's `fit_transform` learns from a table and scales it in one call.",
        "缩放器的 `fit_transform` 一步就能完成学习和缩放。",
    ),
    takeaway=Text(
        "Both columns now have mean 0 and deviation 1, however different their spreads were.",
        "不管原来相差多悬殊，现在两列的均值都是 0，标准差都是 1。",
    ),
)

WRITE_STANDARDIZE = Function(
    id="write-standardize",
    variable="standardize",
    title=Text("Write your own", "自己写一个标准化函数"),
    section="2.3",
    level=Level.WRITE,
    core=False,
    cases=common.table_cases,
    solution=standardize,
    mistakes=_TABLE_MISTAKES,
    nudge=Text(
        "You need one mean and one deviation for each column.", "每一列都需要一个均值和一个标准差。"
    ),
    help=Text(
        "`X.mean(axis=0)` gives the means, and `X.std` works the same way. Subtract, divide, `return`.",
        "`X.mean(axis=0)` 给出各列的均值，`X.std` 的用法一样。先减，再除，最后 `return`。",
    ),
    takeaway=Text(
        "That is the arithmetic inside `StandardScaler`.", "`StandardScaler` 内部做的就是这个运算。"
    ),
)


def _z_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    for (table,) in common.table_cases(rng):
        yield standardize(table), table.mean(axis=0), table.std(axis=0)


UNDO_STANDARDIZE = Function(
    id="undo-standardize",
    variable="back_to_units",
    title=Text("The way back", "还原回去"),
    section="2.4",
    level=Level.FIND_THE_BUG,
    core=False,
    cases=_z_cases,
    starter=lambda z, mean, deviation: (z + mean) * deviation,
    solution=lambda z, mean, deviation: z * deviation + mean,
    mistakes=(
        Mistake(
            "divided-again",
            lambda z, mean, deviation: z / deviation + mean,
            Text(
                "Standardizing divided by the deviation. What undoes a division?",
                "标准化时已经除以了标准差。什么运算能抵消除法？",
            ),
        ),
        Mistake(
            "subtracted-again",
            lambda z, mean, deviation: z * deviation - mean,
            Text(
                "Standardizing subtracted the mean. What undoes a subtraction?",
                "标准化时已经减去了均值。什么运算能抵消减法？",
            ),
        ),
        Mistake(
            "mean-not-restored",
            lambda z, mean, deviation: z * deviation,
            Text(
                "The spread is back, but the values are still centred on 0.",
                "分散程度恢复了，可中心还在 0。",
            ),
        ),
        Mistake(
            "mean-and-deviation-swapped",
            lambda z, mean, deviation: z * mean + deviation,
            Text(
                "The mean and the deviation have swapped jobs. z counts deviations.",
                "均值和标准差用反了。z 表示的是“几个标准差”。",
            ),
        ),
        Mistake(
            "scaled-twice",
            lambda z, mean, deviation: (z - mean) / deviation,
            Text(
                "That standardizes once more. The way back needs the opposite of each operation.",
                "这是又做了一次标准化。要还原，每一步都得换成相反的运算。",
            ),
        ),
    ),
    nudge=Text(
        "Try z = 0. Which value should come back, and which does?",
        "代入 z = 0 试试：应该得到什么？实际得到了什么？",
    ),
    help=Text(
        "Socks go on before shoes, and come off after them. Standardizing divides last, so undo that first.",
        "先穿袜子后穿鞋，脱的时候要先脱鞋。标准化最后做的是除法，还原时就要先抵消它。",
    ),
    takeaway=Text(
        "Undo the last step first. `inverse_transform` does the same.",
        "后做的先还原，`inverse_transform` 也是这么做的。",
    ),
)

BETTER_SUBJECT = Quiz(
    id="better-subject",
    variable="better_subject",
    title=Text("Two exams", "两门考试"),
    section="2.1",
    question=Text(
        "You score 85 in English (class mean 80, deviation 10) and 70 in maths (class mean 60, deviation 5). Where do you stand out more from the class?",
        "你英语考了 85 分（全班均值 80，标准差 10），数学考了 70 分（全班均值 60，标准差 5）。和全班相比，你哪一科更突出？",
    ),
    options=(
        Option(
            Text("English, because 85 is more than 70", "英语，因为 85 比 70 高"),
            Text(
                "Raw marks from two exams are on different rulers. Compare each with its own class first.",
                "两门考试的原始分用的不是同一把尺子，要先分别和全班比。",
            ),
            "compared-raw-values",
        ),
        Option(
            Text("English, because its deviation is larger", "英语，因为它的标准差更大"),
            Text(
                "A large deviation means that marks are widely spread, so a lead of a few points is ordinary.",
                "标准差大，说明分数本来就分散，领先几分并不稀奇。",
            ),
            "larger-deviation-is-better",
        ),
        Option(
            Text("Maths, because its z-score is larger", "数学，因为它的 z 分数更大"),
            Text("Maths has z = 2 and English z = 0.5.", "数学的 z = 2，英语的 z = 0.5。"),
        ),
        Option(
            Text("Equally: both are above the mean", "一样，都高于均值"),
            Text(
                "Both are above, but by how many deviations each?",
                "确实都高于均值，但各高出几个标准差呢？",
            ),
            "only-the-sign",
        ),
    ),
)

SKEWED_AFTER = Quiz(
    id="skewed-after",
    variable="skewed_after",
    title=Text("A long tail", "长长的尾巴"),
    section="2.5",
    question=Text(
        "Most videos get few views and a handful get millions. What does the histogram of views look like after standardizing?",
        "大多数视频播放量很低，少数几个高达百万。把播放量标准化以后，直方图会是什么样？",
    ),
    options=(
        Option(
            Text("A symmetric bell", "对称的钟形"),
            Text(
                "Mean 0 and deviation 1 do not make a bell. Can sliding or narrowing a picture remove its tail?",
                "均值为 0、标准差为 1，不等于正态分布。平移或压窄一张图，能去掉它的尾巴吗？",
            ),
            "makes-data-normal",
        ),
        Option(
            Text("The same shape, with other numbers on the axis", "形状不变，只是横轴上的数变了"),
            Text(
                "Every value is shifted and divided alike, so the tail stays.",
                "每个数减的、除的都一样，所以尾巴还在。",
            ),
        ),
        Option(
            Text("Cut off at −1 and 1", "在 −1 和 1 处被截断"),
            Text(
                "1 is the deviation, not a limit. A value ten deviations out gets z = 10.",
                "1 是标准差，不是上限。比均值高十个标准差的数，z 就是 10。",
            ),
            "z-is-bounded",
        ),
        Option(
            Text(
                "There is none: only normal data can be standardized",
                "画不出来，只有正态分布的数据才能标准化",
            ),
            Text(
                "The formula needs only a mean and a deviation above 0, and skewed data has both.",
                "公式只需要均值和一个大于 0 的标准差，偏态数据也都有。",
            ),
            "needs-normal-data",
        ),
    ),
)

WHAT_FIT_DOES = Quiz(
    id="what-fit-does",
    variable="what_fit_does",
    title=Text("After fit", "fit 之后"),
    section="2.4",
    question=Text(
        "You run `scaler.fit(X)` on a `StandardScaler` and nothing else. What has happened?",
        "对一个 `StandardScaler` 只运行了 `scaler.fit(X)`。这时发生了什么？",
    ),
    options=(
        Option(
            Text(
                "The scaler has stored each column's mean and deviation",
                "缩放器记下了每一列的均值和标准差",
            ),
            Text(
                "They are in `mean_` and `scale_`. `X` is as it was.",
                "它们存在 `mean_` 和 `scale_` 里，`X` 没有变。",
            ),
        ),
        Option(
            Text("`X` now holds z-scores", "`X` 里的数变成了 z 分数"),
            Text(
                "`fit` only looks at the table. Which method gives the scaled numbers?",
                "`fit` 只是看一遍数据。给出缩放结果的是哪个方法？",
            ),
            "fit-changes-data",
        ),
        Option(
            Text(
                "The scaler has stored each row's mean and deviation",
                "缩放器记下了每一行的均值和标准差",
            ),
            Text(
                "A row mixes features, such as kilograms and minutes. Their mean would mean nothing.",
                "一行里是不同的特征，比如千克和分钟，对它们求均值没有意义。",
            ),
            "wrong-axis",
        ),
        Option(
            Text("The scaler has learned to predict the target", "缩放器学会了预测结果"),
            Text(
                "It was given no target. A scaler prepares the data, and a model predicts.",
                "我们根本没给它要预测的东西。缩放器只整理数据，预测是模型的事。",
            ),
            "scaler-is-a-model",
        ),
    ),
)

ONE_ROW_ALONE = Quiz(
    id="one-row-alone",
    variable="one_row_alone",
    title=Text("One row alone", "孤零零的一行"),
    section="2.6",
    core=False,
    question=Text(
        "What does `StandardScaler().fit_transform([[95, 25]])` give?",
        "`StandardScaler().fit_transform([[95, 25]])` 的结果是什么？",
    ),
    options=(
        Option(
            Text("`[[1, -1]]`", "`[[1, -1]]`"),
            Text(
                "That compares 95 with 25 along the row. The scaler works down each column.",
                "这是把同一行的 95 和 25 放在一起比了，而缩放器是按列计算的。",
            ),
            "wrong-axis",
        ),
        Option(
            Text("An error", "报错"),
            Text(
                "An error would be kinder, but it runs. What is the mean of a column with one value?",
                "报错倒好了，可它能正常运行。一列只有一个数时，均值是多少？",
            ),
            "expects-an-error",
        ),
        Option(
            Text(
                "The row's z-scores among the earlier training rows",
                "这一行相对于之前训练数据的 z 分数",
            ),
            Text(
                "`StandardScaler()` makes a new scaler, which has seen no earlier rows.",
                "`StandardScaler()` 创建的是新的缩放器，它没见过之前的数据。",
            ),
            "new-scaler-remembers",
        ),
        Option(
            Text("`[[0, 0]]`", "`[[0, 0]]`"),
            Text(
                "Each value is its own column's mean, so any single row becomes zeros. Use the fitted scaler's `transform`.",
                "每个数就是它那一列的均值，所以任何单独一行都会变成 0。应该用已拟合缩放器的 `transform`。",
            ),
        ),
    ),
)

NEGATIVE_Z = Quiz(
    id="negative-z",
    variable="negative_z",
    title=Text("A negative z", "负的 z 分数"),
    section="2.1",
    question=Text(
        "On the same exam (mean 70, deviation 10), someone has z = −2. What was the mark?",
        "还是这场考试（均值 70，标准差 10），某位同学的 z = −2。他考了多少分？",
    ),
    options=(
        Option(
            Text("68", "68"),
            Text(
                "z counts deviations, not points. How many points is one deviation?",
                "z 表示差几个标准差，不是差几分。这场考试的一个标准差是几分？",
            ),
            "z-counts-points",
        ),
        Option(
            Text("50", "50"),
            Text(
                "Two deviations below the mean: 70 − 2 × 10.", "比均值低两个标准差：70 − 2 × 10。"
            ),
        ),
        Option(
            Text("90", "90"),
            Text(
                "That is two deviations above the mean. Look at the sign.",
                "这是比均值高两个标准差，注意正负号。",
            ),
            "ignored-the-sign",
        ),
        Option(
            Text("Impossible: marks are never negative", "不可能，分数没有负的"),
            Text("A negative z only means below the mean.", "z 是负数，只表示低于均值。"),
            "negative-is-an-error",
        ),
    ),
)

NEW_ROW_RULER = Quiz(
    id="new-row-ruler",
    variable="new_row_ruler",
    title=Text("Whose mean?", "用谁的均值"),
    section="2.4",
    question=Text(
        "Ten new students arrive after the model is trained. Which mean and deviation should scale them?",
        "模型训练好以后，又来了十位新同学。缩放他们的数据，该用哪个均值和标准差？",
    ),
    options=(
        Option(
            Text("Those of the ten", "这十个人自己的"),
            Text(
                "Then one weight would get one z-score in training and another now, and the model would misread it.",
                "那样的话，同一个体重在训练时是一个 z 分数，现在又是另一个，模型就会读错。",
            ),
            "refit-on-test",
        ),
        Option(
            Text("None: new rows stay raw", "都不用，新数据不必缩放"),
            Text(
                "The model learned from z-scores. It would take 60 kg for 60 deviations.",
                "模型学的是 z 分数，它会把 60 千克当成 60 个标准差。",
            ),
            "test-left-unscaled",
        ),
        Option(
            Text("Those of the training rows", "训练数据的"),
            Text(
                "New rows get `transform`, with the ruler that the model was trained on.",
                "新数据只做 `transform`，用的还是训练模型时的那把尺子。",
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="02_standardization",
    title=Text("02 Standardization", "02 标准化"),
    exercises=(
        WEIGHTS_ZSCORE,
        DEVIATION_BY_HAND,
        STANDARDIZE_TABLE,
        SCALER_STEPS,
        WRITE_STANDARDIZE,
        UNDO_STANDARDIZE,
        BETTER_SUBJECT,
        WHAT_FIT_DOES,
        SKEWED_AFTER,
        ONE_ROW_ALONE,
    ),
    in_lesson=(NEGATIVE_Z, NEW_ROW_RULER),
)
