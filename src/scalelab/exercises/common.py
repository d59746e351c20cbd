"""The reference scalers, test tables and typical mistakes that several worksheets share."""

from collections.abc import Iterator

import numpy as np

from scalelab.checking import Mistake, Numbers
from scalelab.text import Text


def standardize(X: Numbers, train: Numbers | None = None, ddof: int = 0) -> Numbers:
    """`X` scaled by the statistics of `train`, which is `X` itself unless given."""
    train = X if train is None else train
    return (X - train.mean(axis=0)) / train.std(axis=0, ddof=ddof)


def min_max(X: Numbers, train: Numbers | None = None) -> Numbers:
    train = X if train is None else train
    return (X - train.min(axis=0)) / np.ptp(train, axis=0)


def random_table(rng: np.random.Generator, rows: int, columns: int) -> Numbers:
    """Skewed columns, each with a centre and a spread of its own."""
    spreads = 10 ** rng.uniform(-0.5, 2.5, columns)
    return (rng.gamma(2, size=(rows, columns)) + rng.uniform(-4, 4, columns)) * spreads


def table_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    # The square one exposes a wrong axis that happens to broadcast.
    for rows, columns in ((6, 2), (4, 4), (9, 3), (25, 5)):
        yield (random_table(rng, rows, columns),)


def train_test_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for train_rows, test_rows, columns in ((8, 3, 2), (5, 5, 3), (20, 7, 4)):
        table = random_table(rng, train_rows + test_rows, columns)
        # One test row lies beyond the training range, or a leaked maximum could go unseen.
        table[-1] = table.max(axis=0) + table.std(axis=0)
        yield table[:train_rows], table[train_rows:]


N_MINUS_ONE = Mistake(
    "n-minus-one",
    lambda X: standardize(X, ddof=1),
    Text(
        "Your values are all a little too close to 0, which happens when the deviation divides by n − 1. pandas and many calculators do that by default. What does `StandardScaler` divide by?",
        "你的结果都偏向 0 一点，算标准差时除以 n − 1 就会这样。pandas 和不少计算器默认就是这么算的。想一想，`StandardScaler` 除以的是几？",
    ),
    section="2.2",
)
VARIANCE = Mistake(
    "variance-for-deviation",
    lambda X: (X - X.mean(axis=0)) / X.var(axis=0),
    Text(
        "You divided by the variance. One step is still missing between the variance and the standard deviation.",
        "你除以的是方差。从方差到标准差，还差一步。",
    ),
    section="2.2",
)
CENTRING_ONLY = Mistake(
    "centring-only",
    lambda X: X - X.mean(axis=0),
    Text(
        "You subtracted the mean and stopped, so the values still carry their unit. What is the second step?",
        "你减去均值就停下了，这些数还带着原来的单位。第二步该做什么？",
    ),
    section="2.1",
)
DIVIDING_ONLY = Mistake(
    "dividing-only",
    lambda X: X / X.std(axis=0),
    Text(
        "You divided by the standard deviation without subtracting the mean first, so the values are not centred on 0.",
        "你直接除以了标准差，没有先减去均值，所以结果的中心不在 0。",
    ),
    section="2.1",
)
MISSING_BRACKETS = Mistake(
    "missing-brackets",
    lambda X: X - X.mean(axis=0) / X.std(axis=0),
    Text(
        "Python divides before it subtracts, so only the mean was divided. Put the subtraction in brackets.",
        "Python 先算除法再算减法，结果只有均值被除了。给减法加上括号。",
    ),
    section="2.1",
)
WHOLE_TABLE = Mistake(
    "whole-table",
    lambda X: (X - X.mean()) / X.std(),
    Text(
        "You used one mean and one deviation for the whole table, which mixes columns with different units. Each column needs its own: which `axis` gives that?",
        "你给整张表只算了一个均值和一个标准差，把单位不同的列混在了一起。每一列都要有自己的：`axis` 该写几？",
    ),
    section="2.3",
)
WRONG_AXIS = Mistake(
    "wrong-axis",
    lambda X: standardize(X.T).T,
    Text(
        "You scaled each row, which compares one sample's different features with each other. A feature is a column: which `axis` gives one number per column?",
        "你是按行缩放的，等于拿同一个样本的不同特征互相比较。一个特征是一列：`axis` 写几，才能每列得到一个数？",
    ),
    section="2.3",
)
MIN_MAX_INSTEAD = Mistake(
    "other-scaler",
    min_max,
    Text(
        "Your values run from 0 to 1, which is min-max scaling. Standardizing uses the mean and the standard deviation.",
        "你的结果从 0 到 1，这是归一化。标准化用的是均值和标准差。",
    ),
    section="2.1",
)

STANDARDIZE_COLUMN_MISTAKES = (
    N_MINUS_ONE,
    VARIANCE,
    CENTRING_ONLY,
    DIVIDING_ONLY,
    MISSING_BRACKETS,
    MIN_MAX_INSTEAD,
)
STANDARDIZE_TABLE_MISTAKES = (*STANDARDIZE_COLUMN_MISTAKES, WHOLE_TABLE, WRONG_AXIS)

# For a function of (train, test) that should return the standardized test rows.
REFIT_ON_TEST = Mistake(
    "refit-on-test",
    lambda train, test: standardize(test),
    Text(
        "The test rows were scaled with their own mean and deviation, so they are on another ruler than the training rows. `fit` and `fit_transform` both learn anew. Which table should the scaler learn from?",
        "测试数据是用它自己的均值和标准差缩放的，和训练数据不在同一把尺子上。`fit` 和 `fit_transform` 都会重新学习。缩放器该从哪张表学？",
    ),
)
FIT_ON_EVERYTHING = Mistake(
    "fit-on-all-data",
    lambda train, test: standardize(test, np.vstack([train, test])),
    Text(
        "The scaler learned from the training and test rows together. The test rows stand for data that you do not have yet, so `fit` must not see them.",
        "缩放器是用训练数据和测试数据一起学的。测试数据代表将来才会遇到的数据，不能让 `fit` 看到。",
    ),
)
RETURNED_TRAIN = Mistake(
    "returned-train",
    lambda train, test: standardize(train),
    Text(
        "These are the scaled training rows. The question asks for the test rows.",
        "这是缩放后的训练数据，题目要的是测试数据。",
    ),
)
