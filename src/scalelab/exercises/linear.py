"""Lesson 08: linear regression."""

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
    Option,
    Quiz,
    Rejected,
    Value,
    Worksheet,
    call,
    to_numbers,
)
from scalelab.checking.trial import is_blank
from scalelab.exercises import common
from scalelab.exercises.common import min_max, standardize
from scalelab.text import Text


def _scores(truth: Numbers, predicted: Numbers) -> list[float]:
    """MSE and R²."""
    mse = float(np.mean((predicted - truth) ** 2))
    return [mse, 1 - mse / truth.var()]


_ROOT_TAKEN = Text(
    "You took the square root of the MSE. That is another score, RMSE. Stop at the mean of the squares.",
    "你对 MSE 开了方，那是另一种评分 RMSE。对平方求完平均就可以了。",
)

MSE_AND_R2 = Value(
    id="mse-and-r2",
    variable="delivery_scores",
    title=Text("Score a model", "给模型评分"),
    section="8.1",
    level=Level.BY_HAND,
    given=lambda: (np.array([2.0, 4, 6, 8]), np.array([3.0, 4, 4, 7])),
    solution=_scores,
    mistakes=(
        *(
            Mistake(
                "sum-not-mean",
                lambda y, p, lazy=lazy: [np.sum((p - y) ** 2), 1 - np.sum((p - y) ** 2) / lazy(y)],
                Text(
                    "Your first number is the sum of the squared errors. The M in MSE stands for mean.",
                    "第一个数是误差的平方和。均方误差的“均”，是要求平均。",
                ),
            )
            for lazy in (np.var, lambda y: y.var() * len(y))
        ),
        *(
            Mistake(
                "errors-not-squared",
                lambda y, p, lazy=lazy: [np.abs(p - y).mean(), 1 - np.abs(p - y).mean() / lazy(y)],
                Text(
                    "You averaged the sizes of the errors. Square each error first.",
                    "你求的是误差绝对值的平均。要先把每个误差平方。",
                ),
            )
            for lazy in (np.var, lambda y: np.abs(y - y.mean()).mean())
        ),
        Mistake(
            "share-left-for-r2",
            lambda y, p: [_scores(y, p)[0], 1 - _scores(y, p)[1]],
            Text(
                "The MSE is right. Your second number is the share of the error that is left; R² is the share that has gone.",
                "MSE 对了。第二个数是误差还剩几成，而 R² 是减少了几成。",
            ),
        ),
        Mistake(
            "truth-and-prediction-swapped",
            lambda y, p: _scores(p, y),
            Text(
                "The MSE is right. The lazy model should be scored on the true times, and you used the predictions.",
                "MSE 对了。懒模型的误差要用真实的天数来算，你用的是预测值。",
            ),
        ),
        Mistake(
            "percent-for-fraction",
            lambda y, p: np.multiply(_scores(y, p), [1, 100]),
            Text(
                "The working is right. Write R² as a decimal, not as a percentage.",
                "算得没错。R² 请写成小数，不要写成百分数。",
            ),
        ),
        *(
            Mistake(
                "n-minus-one",
                lambda y, p, ddof=ddof: [
                    mse := np.sum((p - y) ** 2) / (len(y) - ddof),
                    1 - mse / y.var(ddof=1),
                ],
                Text(
                    "You divided a sum of squares by 3. Both MSEs are plain means over all four deliveries.",
                    "你把平方和除以了 3。两个 MSE 都是对四个快递直接求平均。",
                ),
            )
            for ddof in (0, 1)
        ),
        Mistake(
            "sum-not-mean",
            lambda y, p: [_scores(y, p)[0], 1 - _scores(y, p)[0] / (y.var() * len(y))],
            Text(
                "The MSE is right. For the lazy model you used the sum of the squares: it needs a mean too.",
                "MSE 对了。懒模型那一项你用的是平方和，它也要求平均。",
            ),
        ),
        Mistake("root-of-mse", lambda y, p: np.power(_scores(y, p), [0.5, 1]), _ROOT_TAKEN),
    ),
    nudge=Text(
        "You need two MSEs: the model's, and that of always guessing the mean of the true times.",
        "要算两个 MSE：模型的，以及“总是猜真实值的均值”的。",
    ),
    help=Text(
        "The model's errors are 1, 0, −2, −1, and the lazy model guesses 5. R² = 1 − MSE ÷ lazy MSE.",
        "模型的误差是 1、0、−2、−1，懒模型总是猜 5。R² = 1 − MSE ÷ 懒模型的 MSE。",
    ),
    takeaway=Text(
        "MSE says how large the errors are. R² says how that compares with guessing the mean.",
        "MSE 说的是误差有多大，R² 说的是比猜均值强多少。",
    ),
)

PER_DEVIATION = Value(
    id="per-deviation",
    variable="rent_per_deviation",
    title=Text("Area or rooms?", "面积还是房间数"),
    section="8.3",
    level=Level.BY_HAND,
    given=lambda: (np.array([40.0, 300]), np.array([60.0, 2]), np.array([20, 1.5])),
    solution=lambda raw, mean, deviation: raw * deviation,
    mistakes=(
        Mistake(
            "coefficient-follows-column",
            lambda raw, mean, deviation: raw / deviation,
            Text(
                "It is the column that gets divided. For the predictions to stay the same, what must its coefficient do?",
                "被除的是那一列数据。要让预测值不变，系数应该怎样变？",
            ),
        ),
        Mistake(
            "standardized-the-coefficient",
            lambda raw, mean, deviation: (raw - mean) / deviation,
            Text(
                "You put the coefficient into the z-score formula, but it is not a value of the column. How much rent does one deviation of area add?",
                "你把系数代进了 z 分数公式，可系数并不是这一列里的数据。面积增加一个标准差，租金增加多少？",
            ),
        ),
        Mistake(
            "weights-ignore-units",
            lambda raw, mean, deviation: raw,
            Text(
                "The predictions stay the same, but the coefficients do not. A step of 1 now means a whole deviation.",
                "不变的是预测值，不是系数。现在“增加 1”指的是增加整整一个标准差。",
            ),
        ),
        Mistake(
            "mean-and-deviation-swapped",
            lambda raw, mean, deviation: raw * mean,
            Text(
                "You multiplied by the means. They only shift the columns. Which number is one step of z?",
                "你乘的是均值，而均值只管平移。z 增加 1，对应的是哪个数？",
            ),
        ),
        Mistake(
            "variance-for-deviation",
            lambda raw, mean, deviation: raw * deviation**2,
            Text(
                "You multiplied by the square of each deviation. The square belongs to learning rates; a coefficient only has to undo one division.",
                "你乘的是标准差的平方。调整学习率才要平方，系数只需要抵消一次除法。",
            ),
        ),
    ),
    nudge=Text(
        "When the z-score of area grows by 1, by how many square metres does the flat grow?",
        "面积的 z 分数增加 1，房子大了多少平方米？",
    ),
    help=Text(
        "Each square metre adds 40, and one deviation is 20 of them. Do the same for rooms.",
        "面积每多 1 平方米，租金多 40，一个标准差是 20 平方米。房间数也这样算。",
    ),
    takeaway=Text(
        "Per deviation, area counts for more, though its raw coefficient is the smaller.",
        "面积的原始系数虽小，按标准差来算，影响反而更大。",
    ),
)


def _regression_tables(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for rows, columns in ((40, 3), (60, 5), (50, 4)):
        X = common.random_table(rng, rows, columns)
        yield X, 50 + standardize(X) @ rng.uniform(3, 9, columns) + rng.normal(0, 3, rows)


def _lasso_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers, float]]:
    for table, alpha in zip(_regression_tables(rng), (0.3, 5, 2), strict=True):
        yield *table, alpha


def _lasso(X: Numbers, y: Numbers, alpha: float) -> Numbers:
    return sklearn.linear_model.Lasso(alpha).fit(X, y).coef_


def _coefficients(function: Any, *case: Any) -> Any:
    try:
        return call(function, *case)
    except AttributeError as error:
        if error.name not in ("coef", "coef_") or error.obj is ...:
            raise
        raise Rejected(
            Text(
                "The coefficients are called `coef_`, with a `_`. They belong to the fitted Lasso, not to the pipeline or the scaler. Which step is the Lasso?",
                "系数叫 `coef_`，结尾有 `_`。它属于拟合好的 Lasso，流水线和缩放器都没有。Lasso 是流水线的哪一步？",
            )
        ) from None


FAIR_LASSO = Function(
    id="fair-lasso",
    variable="fair_lasso",
    title=Text("A fair penalty", "公平的惩罚"),
    section="8.4",
    level=Level.FILL_IN,
    cases=_lasso_cases,
    probe=_coefficients,
    tolerance=0.002,  # Lasso stops when it is close enough, which depends on its settings.
    solution=lambda X, y, alpha: _lasso(standardize(X), y, alpha),
    mistakes=(
        Mistake(
            "not-scaled",
            _lasso,
            Text(
                "These are the coefficients of the raw columns, so the penalty depends on their units. What goes before the Lasso?",
                "这是原始数据的系数，惩罚的轻重还取决于单位。Lasso 前面应该放什么？",
            ),
        ),
        Mistake(
            "default-penalty",
            lambda X, y, alpha: _lasso(standardize(X), y, 1),
            Text(
                "Your Lasso always has `alpha` 1. Pass the function's `alpha` on to it.",
                "你的 Lasso 用的 `alpha` 总是 1。要把函数收到的 `alpha` 传给它。",
            ),
        ),
        Mistake(
            "other-scaler",
            lambda X, y, alpha: _lasso(min_max(X), y, alpha),
            Text(
                "That is min-max scaling. It removes the units too, but this question asks for coefficients per deviation.",
                "这是归一化。它也能去掉单位，但这道题要的是标准化以后的系数。",
            ),
        ),
        Mistake(
            "ridge-for-lasso",
            lambda X, y, alpha: sklearn.linear_model.Ridge(alpha).fit(standardize(X), y).coef_,
            Text(
                "That is Ridge, which shrinks coefficients without making them 0. Which model drops columns?",
                "这是岭回归，它只把系数压小，不会压成 0。能丢掉某些列的是哪个模型？",
            ),
        ),
    ),
    nudge=Text(
        "The pipeline has two steps. The coefficients belong to the last one.",
        "流水线有两步，系数在最后一步里。",
    ),
    help=Text(
        "Give `make_pipeline` a scaler and `Lasso(alpha=alpha)`. `pipeline[-1]` is the Lasso, and it has a `coef_`.",
        "把缩放器和 `Lasso(alpha=alpha)` 交给 `make_pipeline`。`pipeline[-1]` 就是 Lasso，它有 `coef_` 属性。",
    ),
    takeaway=Text(
        "Now no choice of unit can get a column dropped.",
        "现在，再也不会有哪一列因为单位而被丢掉了。",
    ),
)

_Scale = Callable[[Numbers, Numbers], tuple[Numbers, Numbers]]


def _unscaled(train: Numbers, test: Numbers) -> tuple[Numbers, Numbers]:
    return train, test


def _test_left_raw(train: Numbers, test: Numbers) -> tuple[Numbers, Numbers]:
    return standardize(train), test


def _experiment(
    model: Any,
    X: Numbers,
    y: Numbers,
    *,
    scale: _Scale = lambda train, test: (standardize(train), standardize(test, train)),
    score: Callable[[Numbers, Numbers], Any] = _scores,
    test_size: float = 0.3,
    on_training_rows: bool = False,
) -> Numbers:
    train, test, y_train, y_test = sklearn.model_selection.train_test_split(
        X, y, test_size=test_size, random_state=42
    )
    if on_training_rows:
        test, y_test = train, y_train
    versions = (_unscaled(train, test), scale(train, test))
    return np.ravel([score(y_test, model.fit(a, y_train).predict(b)) for a, b in versions])


def _overwritten(model: Any, X: Numbers, y: Numbers) -> Numbers:
    """Both fits came first, so the raw test rows met the model that had learned z-scores."""
    mismatched = _experiment(model, X, y, scale=_test_left_raw)
    return np.append(mismatched[2:], _experiment(model, X, y)[2:])


def _experiment_cases(rng: np.random.Generator) -> Iterator[tuple[Any, Numbers, Numbers]]:
    # Least squares alone could not tell whether, or how, the columns were scaled.
    linear = sklearn.linear_model
    models = (linear.Ridge(10), linear.Lasso(), linear.LinearRegression())
    for model, table in zip(models, _regression_tables(rng), strict=True):
        yield model, *table


def _four_scores(function: Any, *case: Any) -> Any:
    """Two pairs count as four numbers."""
    result = call(function, *case)
    return result if is_blank(result) else to_numbers(result).ravel()


def _describe_scores(scores: Numbers, expected: Numbers) -> Text | None:
    if scores.shape != expected.shape:
        return None
    # Rounded or reordered scores are left to the usual report.
    if np.allclose(np.sort(scores), np.sort(expected), rtol=0, atol=0.05):
        return None
    if np.allclose(scores[:2], expected[:2]):
        return Text(
            "The raw scores are right. For the other two, is the model fitted again, on the standardized training rows?",
            "不缩放的两个数对了。算后两个数之前，用标准化的训练数据重新拟合模型了吗？",
        )
    return Text(
        "Even the raw scores differ. Look first at the split (`random_state=42`), then at how you score.",
        "不缩放的成绩就已经不对了。先检查划分（`random_state=42`），再检查评分的写法。",
    )


COMPARE_REGRESSION = Function(
    id="compare-regression",
    variable="compare_regression",
    title=Text("The whole experiment", "完整的对比实验"),
    section="8.2",
    level=Level.WRITE,
    cases=_experiment_cases,
    probe=_four_scores,
    describe=_describe_scores,
    solution=_experiment,
    mistakes=(
        Mistake(
            "not-scaled",
            partial(_experiment, scale=_unscaled),
            Text(
                "Your two pairs of scores are the same even for Ridge, so both come from the raw columns. Does the second fit get the scaled rows, and do you predict again?",
                "连岭回归的两组成绩都一样，说明两组都来自原始数据。第二次拟合用的是缩放后的数据吗？拟合之后重新预测了吗？",
            ),
        ),
        Mistake(
            "model-ignored",
            lambda model, X, y: _experiment(sklearn.linear_model.LinearRegression(), X, y),
            Text(
                "Your function always uses `LinearRegression`. Use the `model` that it is given.",
                "你的函数总是用 `LinearRegression`，应该用传进来的 `model`。",
            ),
        ),
        Mistake(
            "model-overwritten",
            _overwritten,
            Text(
                "There is only one `model`, and the second `fit` wiped out what the first had learned. Work out the raw scores before you fit again.",
                "`model` 只有一个，第二次 `fit` 把第一次学到的覆盖掉了。要先算出不缩放的成绩，再做第二次拟合。",
            ),
        ),
        Mistake(
            "refit-on-test",
            partial(_experiment, scale=lambda a, b: (standardize(a), standardize(b))),
            common.REFIT_ON_TEST.message,
            section="2.4",
        ),
        Mistake(
            "fit-on-all-data",
            lambda model, X, y: _experiment(
                model, X, y, scale=lambda a, b: (standardize(a, X), standardize(b, X))
            ),
            common.FIT_ON_EVERYTHING.message,
            section="2.4",
        ),
        Mistake(
            "test-left-unscaled",
            partial(_experiment, scale=_test_left_raw),
            Text(
                "The second model learned from z-scores, and was then given raw test rows. They need the same scaler.",
                "第二个模型学的是 z 分数，预测时拿到的却是原始的测试数据。测试数据也要经过同一个缩放器。",
            ),
            section="2.4",
        ),
        Mistake(
            "other-scaler",
            partial(_experiment, scale=lambda a, b: (min_max(a), min_max(b, a))),
            Text(
                "The experiment is sound, but with min-max scaling. The question asks you to standardize.",
                "实验做得没错，但用的是归一化，题目要求标准化。",
            ),
        ),
        Mistake(
            "scored-on-training-rows",
            partial(_experiment, on_training_rows=True),
            Text(
                "These scores come from the training rows, which the model has already seen. Score it on the test rows.",
                "这是训练数据上的成绩，而这些数据模型已经见过了。要用测试数据来评分。",
            ),
        ),
        Mistake(
            "truth-and-prediction-swapped",
            partial(_experiment, score=lambda truth, predicted: _scores(predicted, truth)),
            Text(
                "The MSEs are right, but not the R²s. The order of the two arguments matters to `r2_score`: which comes first?",
                "两个 MSE 对了，R² 不对。`r2_score` 的两个参数是有顺序的，哪个写在前面？",
            ),
            section="8.1",
        ),
        *(
            Mistake(
                "other-split",
                partial(_experiment, test_size=size),
                Text(
                    "Your test set has another size than the question asks for. Look at `test_size`.",
                    "测试集的大小和题目要求的不一样，看看 `test_size`。",
                ),
            )
            for size in (0.2, 0.25)
        ),
    ),
    nudge=Text(
        "Section 8.2 has all the pieces. Split once, then fit, predict and score twice.",
        "需要的代码 8.2 节里都有。划分一次，然后把“拟合、预测、评分”做两遍。",
    ),
    help=Text(
        "First use `model`, then `make_pipeline(StandardScaler(), model)`. Score the first before you fit the second: they share one model.",
        "先用 `model`，再用 `make_pipeline(StandardScaler(), model)`。两者共用同一个模型，所以要先给第一个评完分，再拟合第二个。",
    ),
    takeaway=Text(
        "One split, one thing changed: your function can ask any regression model whether scaling matters.",
        "同一种划分，只改一个条件。任何回归模型要不要缩放，都可以用你的函数试一试。",
    ),
)


def _formula(
    shift: Callable[[Numbers, Numbers, Numbers], Any], X: Numbers, y: Numbers
) -> tuple[Numbers, Any]:
    """`shift(raw coefficients, standardized coefficients, means)` is added to the intercept."""
    ridge = sklearn.linear_model.Ridge().fit(standardize(X), y)
    raw = ridge.coef_ / X.std(axis=0)
    return raw, ridge.intercept_ + shift(raw, ridge.coef_, X.mean(axis=0))


FORMULA_IN_UNITS = Function(
    id="formula-in-units",
    variable="formula_in_units",
    title=Text("A formula for a calculator", "能用计算器算的公式"),
    section="8.3",
    level=Level.FIND_THE_BUG,
    core=False,
    cases=_regression_tables,
    starter=partial(_formula, lambda raw, scaled, means: 0),
    solution=partial(_formula, lambda raw, scaled, means: -raw @ means),
    mistakes=(
        Mistake(
            "shift-added",
            partial(_formula, lambda raw, scaled, means: raw @ means),
            Text(
                "The right amount, with the wrong sign. Did the scaler add the means, or subtract them?",
                "大小对了，符号反了。缩放器是加上了均值，还是减去了均值？",
            ),
        ),
        Mistake(
            "standardized-coefficient-for-raw",
            partial(_formula, lambda raw, scaled, means: -scaled @ means),
            Text(
                "The means are in raw units, and you multiplied them by the coefficients for z-scores. Which coefficients go with raw values?",
                "均值用的是原始单位，你乘的却是 z 分数的系数。和原始数值配套的是哪组系数？",
            ),
        ),
        Mistake(
            "shifts-not-summed",
            partial(_formula, lambda raw, scaled, means: -raw * means),
            Text(
                "You have an intercept for each column. A formula has only one: add up the columns' corrections.",
                "你给每一列各算了一个截距。公式里只有一个截距，要把各列的修正量加起来。",
            ),
        ),
        Mistake(
            "means-not-weighted",
            partial(_formula, lambda raw, scaled, means: -means.sum()),
            Text(
                "The means do belong here, but each reaches the prediction through its column's coefficient.",
                "确实和均值有关，但每个均值都要先乘上这一列的系数，才会影响到预测值。",
            ),
        ),
        Mistake(
            "not-scaled",
            lambda X, y: ((raw := sklearn.linear_model.Ridge().fit(X, y)).coef_, raw.intercept_),
            Text(
                "Ridge on the raw columns is another model: its penalty depends on the units. Keep the standardized fit, and mend only the intercept.",
                "直接用原始数据拟合岭回归，惩罚会受单位影响，得到的是另一个模型。请保留标准化，只改截距。",
            ),
        ),
    ),
    nudge=Text(
        "The scaler does two things to a column, and the code undoes only one. The means are in `scaler.mean_`.",
        "缩放器对每一列做了两件事，代码只还原了一件。均值存在 `scaler.mean_` 里。",
    ),
    help=Text(
        "A row of means has z-scores of 0, so its prediction is `ridge.intercept_`. Which intercept makes your formula give that for `scaler.mean_`?",
        "各列都取均值的那一行，z 分数全是 0，预测值就是 `ridge.intercept_`。截距取多少，把 `scaler.mean_` 代入你的公式才能得到它？",
    ),
    takeaway=Text(
        "A scaler followed by a linear model is still one linear formula.",
        "缩放器加上线性模型，合起来仍然是一个线性公式。",
    ),
)

NEGATIVE_R2 = Quiz(
    id="negative-r2",
    variable="negative_r2",
    title=Text("Below zero", "R² 是负数"),
    section="8.1",
    question=Text(
        "A model gets R² = −0.5 on the test rows. What does that mean?",
        "某个模型在测试数据上的 R² = −0.5。这说明什么？",
    ),
    options=(
        Option(
            Text("There is a bug: a square cannot be negative", "算错了，平方不可能是负数"),
            Text(
                "The name misleads. R² is 1 − MSE ÷ lazy MSE. When is that below 0?",
                "别被名字骗了。R² = 1 − MSE ÷ 懒模型的 MSE，它什么时候小于 0？",
            ),
            "negative-is-an-error",
        ),
        Option(
            Text("It does worse than guessing the mean", "它还不如直接猜均值"),
            Text("Its MSE is 1.5 times the lazy model's.", "它的 MSE 是懒模型的 1.5 倍。"),
        ),
        Option(
            Text("Half of its predictions are wrong", "它有一半的预测是错的"),
            Text(
                "R² does not count hits, as accuracy does. It compares sizes of errors.",
                "R² 不像准确率那样数对了几个，它比的是误差的大小。",
            ),
            "r2-is-accuracy",
        ),
        Option(
            Text("The target falls as the feature rises", "特征越大，要预测的数越小"),
            Text(
                "That would show in the sign of a coefficient. A falling line can have an R² of 1.",
                "那要看系数的正负。一条向下的直线，R² 照样可以是 1。",
            ),
            "r2-is-a-slope",
        ),
    ),
)

LARGEST_COEFFICIENT = Quiz(
    id="largest-coefficient",
    variable="largest_coefficient",
    title=Text("Which counts for more?", "谁的影响大"),
    section="8.3",
    question=Text(
        "A model of monthly spending, fitted on raw columns, has the coefficient 0.3 for income (yuan) and 15 for age (years). From these two numbers alone, which feature moves its predictions more from person to person?",
        "用没缩放的数据预测每月的消费额，收入（元）的系数是 0.3，年龄（岁）的系数是 15。只凭这两个系数，能看出哪个特征对预测值的影响更大吗？",
    ),
    options=(
        Option(
            Text("Age, 50 times as much", "能，年龄的影响是收入的 50 倍"),
            Text(
                "That compares one year with one yuan. Do people's incomes differ by one yuan?",
                "这是拿“一岁”和“一元”比。人和人的收入，只差一元吗？",
            ),
            "compared-raw-coefficients",
        ),
        Option(
            Text("Income, because its values are larger", "能，是收入，因为它的数值更大"),
            Text(
                "Large values that barely differ would move nothing. What else do you need to know?",
                "数值再大，如果人人都差不多，也起不了作用。还需要知道什么？",
            ),
            "size-not-spread",
        ),
        Option(
            Text(
                "Equally: least squares does not care about units",
                "能，一样大，因为最小二乘法不受单位影响",
            ),
            Text(
                "Its predictions do not depend on the units. That does not make the features equal.",
                "不受单位影响的是预测值，这不等于各个特征的作用一样大。",
            ),
            "features-equally-important",
        ),
        Option(
            Text("We need their deviations to tell", "不能，还要知道标准差"),
            Text(
                "Compare coefficient × deviation. With deviations of 3,000 yuan and 10 years, it is 900 against 150.",
                "要比的是“系数 × 标准差”。假如标准差是 3000 元和 10 岁，那就是 900 比 150。",
            ),
        ),
    ),
)

UNIT_PROOF_MODEL = Quiz(
    id="unit-proof-model",
    variable="unit_proof_model",
    title=Text("Metres to kilometres", "米改成千米"),
    section="8.4",
    question=Text(
        "You rewrite a useful column from metres to kilometres and fit again, with no scaler. Whose predictions stay the same?",
        "把一列有用的数据从米改成千米，不用缩放器，重新拟合。哪个模型的预测值不变？",
    ),
    options=(
        Option(
            Text("Those of `LinearRegression` only", "只有 `LinearRegression`"),
            Text(
                "Its coefficient grows 1,000 times at no cost. Ridge and Lasso would have to pay for that.",
                "它的系数放大 1000 倍不用付任何代价，岭回归和 Lasso 却要为此受罚。",
            ),
        ),
        Option(
            Text("Those of `Ridge` and `Lasso` only", "只有 `Ridge` 和 `Lasso`"),
            Text(
                "Regularization is not scaling. The penalty sees the size of a coefficient, and not its unit.",
                "正则化不是缩放。惩罚只看系数的大小，不管它是什么单位。",
            ),
            "regularization-is-scaling",
        ),
        Option(
            Text(
                "Those of all three, since the information is the same",
                "三个都不变，因为信息没有变",
            ),
            Text(
                "The information is the same, but the column now needs a far larger coefficient. Who objects?",
                "信息是没变，可这一列现在需要大得多的系数。哪些模型会惩罚大的系数？",
            ),
            "unit-does-not-matter",
        ),
        Option(
            Text("Nobody's: every linear model needs scaling", "都会变，线性模型都需要缩放"),
            Text(
                "In section 8.2 one model gave every patient the same prediction either way.",
                "在 8.2 节，有一个模型不管缩不缩放，给每位患者的预测值都一样。",
            ),
            "least-squares-needs-scaling",
        ),
    ),
)

SGD_BLOWS_UP = Quiz(
    id="sgd-blows-up",
    variable="sgd_blows_up",
    title=Text("A rent of billions", "天价租金"),
    section="8.5",
    question=Text(
        "On one raw table, `LinearRegression` predicts sensible rents and `SGDRegressor` predicts billions. What is the likely cause?",
        "同一张没缩放的表，`LinearRegression` 预测的租金很正常，`SGDRegressor` 却预测出几十亿。最可能的原因是什么？",
    ),
    options=(
        Option(
            Text("No straight line fits this table", "这张表不适合用直线拟合"),
            Text(
                "`LinearRegression` found one. The two differ in how they look for it.",
                "`LinearRegression` 已经找到一条了。两者的区别在于怎么找。",
            ),
            "blamed-the-data",
        ),
        Option(
            Text("It has too few steps to reach the bottom", "步数太少，还没走到最低点"),
            Text(
                "It starts by predicting 0. A walk cut short would end between there and the truth, not at billions.",
                "它是从预测 0 出发的。只是没走完的话，应该停在半路上，不会跑到几十亿。",
            ),
            "raised-max-iter",
        ),
        Option(
            Text("Its steps overshoot on the large columns", "遇到数值大的列，步子冲过了头"),
            Text(
                "The descent diverged. Put a `StandardScaler` in front of it.",
                "梯度下降发散了。在它前面加一个 `StandardScaler`。",
            ),
        ),
        Option(
            Text("Its penalty on the coefficients is too strong", "它对系数的惩罚太重"),
            Text(
                "A strong penalty pulls coefficients towards 0, and predictions towards the mean.",
                "惩罚太重，会把系数压向 0，预测值只会更靠近均值。",
            ),
            "blamed-the-penalty",
        ),
    ),
)

COEFFICIENT_IN_GRAMS = Quiz(
    id="coefficient-in-grams",
    variable="coefficient_in_grams",
    title=Text("A parcel in grams", "包裹改用克"),
    section="8.2",
    question=Text(
        "Least squares gives postage = 5 × kilograms + 8. We rewrite the kilograms as grams and fit again. What comes out?",
        "用最小二乘法得到：运费 = 5 × 千克数 + 8。把重量改成以克为单位，重新拟合，会得到什么？",
    ),
    options=(
        Option(
            Text("5,000 × grams + 8", "5000 × 克数 + 8"),
            Text(
                "The numbers have grown already. Try a parcel of 1,000 g: it should still cost 13.",
                "数字已经变大了。拿 1000 克的包裹试试，运费应该还是 13。",
            ),
            "coefficient-follows-column",
        ),
        Option(
            Text("0.005 × grams + 8", "0.005 × 克数 + 8"),
            Text(
                "The column is 1,000 times as large and the coefficient a thousandth, so every price stays.",
                "数据乘以 1000，系数除以 1000，每个包裹的运费都不变。",
            ),
        ),
        Option(
            Text("5 × grams + 8", "5 × 克数 + 8"),
            Text(
                "Then a parcel of 1,000 g would cost 5,008. It is the predictions that stay the same.",
                "那 1000 克的包裹就要 5008 元了。不变的是预测值，不是系数。",
            ),
            "weights-ignore-units",
        ),
    ),
)

ZERO_COEFFICIENT = Quiz(
    id="zero-coefficient",
    variable="zero_coefficient",
    title=Text("A coefficient of 0", "系数是 0"),
    section="8.4",
    question=Text(
        "A Lasso on raw columns gives 0 to a pollutant whose values run from 0.001 to 0.009. What should you do?",
        "用原始数据拟合 Lasso，某种污染物的含量在 0.001 到 0.009 之间，得到的系数是 0。接下来该怎么做？",
    ),
    options=(
        Option(
            Text("Report that the pollutant has no effect", "得出结论：这种污染物没有影响"),
            Text(
                "Such small numbers need a huge coefficient. Lasso dropped `bmi` for that reason alone.",
                "这么小的数需要很大的系数。刚才 `bmi` 就是仅仅因为这个被丢掉的。",
            ),
            "zero-means-useless",
        ),
        Option(
            Text("Raise `alpha` to bring it back", "调大 `alpha`，把它找回来"),
            Text(
                "Unlike `C`, a larger `alpha` is a stronger penalty.",
                "和 `C` 相反，`alpha` 越大，惩罚越重。",
            ),
            "penalty-direction",
        ),
        Option(
            Text("Standardize, and fit again", "标准化以后重新拟合"),
            Text(
                "Only then does the column get a fair chance.", "这样，这一列才能得到公平的机会。"
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="08_linear",
    title=Text("08 Linear regression", "08 线性回归"),
    exercises=(
        MSE_AND_R2,
        PER_DEVIATION,
        FAIR_LASSO,
        COMPARE_REGRESSION,
        FORMULA_IN_UNITS,
        NEGATIVE_R2,
        LARGEST_COEFFICIENT,
        UNIT_PROOF_MODEL,
        SGD_BLOWS_UP,
    ),
    in_lesson=(COEFFICIENT_IN_GRAMS, ZERO_COEFFICIENT),
)
