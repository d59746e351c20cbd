"""Lesson 07: logistic regression and gradient descent."""

import warnings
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
from scalelab.text import Text

_UPHILL = Text(
    "You stepped uphill. The error is prediction − truth, and the step is subtracted from the weight. Check both signs.",
    "你走成上坡了。误差是“预测值 − 真实值”，而且要从权重里减去这一步。检查这两处的正负号。",
)
_NO_FEATURE = Text(
    "The slope is missing the feature. The amount appears twice: in the prediction, and again in the slope.",
    "坡度里漏乘了特征。数量要用两次：算预测值时一次，算坡度时再一次。",
)
_NO_TWO = Text(
    "Your step is half as long as it should be. The slope starts with a factor of 2.",
    "你的步子只有应有的一半。坡度公式的最前面还有一个 2。",
)

ONE_DESCENT_STEP = Value(
    id="one-descent-step",
    variable="weight_after_step",
    title=Text("One step downhill", "往下坡走一步"),
    section="7.1",
    level=Level.BY_HAND,
    given=lambda: (1, 3, 1 * 3 - 15, 0.05),
    solution=lambda weight, x, error, rate: weight - rate * 2 * error * x,
    mistakes=(
        Mistake("stepped-uphill", lambda w, x, error, rate: w + rate * 2 * error * x, _UPHILL),
        Mistake(
            "slope-without-feature", lambda w, x, error, rate: w - rate * 2 * error, _NO_FEATURE
        ),
        Mistake("slope-without-two", lambda w, x, error, rate: w - rate * error * x, _NO_TWO),
        Mistake(
            "rate-not-used",
            lambda w, x, error, rate: w - 2 * error * x,
            Text(
                "You subtracted the whole slope. Multiply it by the learning rate first.",
                "你把整个坡度都减掉了，要先乘上学习率。",
            ),
        ),
        Mistake(
            "step-for-weight",
            lambda w, x, error, rate: -rate * 2 * error * x,
            Text(
                "That is how far the weight moves. Where did it start?",
                "这是权重的变化量，还不是新的权重。原来的权重是多少？",
            ),
        ),
        Mistake(
            "slope-for-weight",
            lambda w, x, error, rate: 2 * error * x,
            Text(
                "That is the slope, and it is right. Now use it and the learning rate to move the weight.",
                "这是坡度，算得没错。接下来用它和学习率求出新的权重。",
            ),
        ),
        Mistake(
            "error-for-slope",
            lambda w, x, error, rate: w - rate * error,
            Text(
                "You multiplied the learning rate by the error. Turn the error into the slope first.",
                "你用学习率乘的是误差。要先由误差算出坡度。",
            ),
        ),
        Mistake(
            "goal-for-step",
            lambda w, x, error, rate: w - error / x,
            Text(
                "That is the true price, where the descent is heading. How far does one step get?",
                "这是真实的单价，是梯度下降的终点。只走一步，能走到哪里？",
            ),
        ),
    ),
    nudge=Text(
        "What does the model predict for 3 kg now, and how far off is that?",
        "模型现在预测 3 千克卖多少钱？差了多少？",
    ),
    help=Text(
        "The error is 1 × 3 − 15. Find the slope, then take weight − 0.05 × slope. Subtracting a negative number adds.",
        "误差是 1 × 3 − 15。先求坡度，再算“权重 − 0.05 × 坡度”。减去负数等于加上正数。",
    ),
    takeaway=Text(
        "The prediction was too low, so the weight went up. Training is this step, many times over.",
        "预测偏低，权重就变大。所谓训练，就是把这一步重复很多次。",
    ),
)

RATE_FOR_NEW_UNIT = Value(
    id="rate-for-new-unit",
    variable="millimetre_rate",
    title=Text("A new unit, a new rate", "换了单位，换学习率"),
    section="7.1",
    level=Level.BY_HAND,
    tolerance=1e-6,
    given=lambda: (0.2, 10),
    solution=lambda rate, factor: rate / factor**2,
    mistakes=(
        Mistake(
            "factor-not-squared",
            lambda rate, factor: rate / factor,
            Text(
                "The right direction, but the factor counts twice: in the slope, and in how far a change of weight moves the prediction.",
                "方向对了，但这个倍数要算两次：坡度变大了，权重的变化对预测值的影响也变大了。",
            ),
        ),
        *(
            Mistake(
                "rate-raised",
                lambda rate, factor, power=power: rate * factor**power,
                Text(
                    "Larger values make the tap more sensitive. Should you turn it more boldly, or more gently?",
                    "数变大，龙头就更灵敏。这时该拧得更猛，还是更轻？",
                ),
            )
            for power in (1, 2)
        ),
        Mistake(
            "unit-does-not-matter",
            lambda rate, factor: rate,
            Text(
                "The lengths are the same, but the slope is worked out from the numbers. What happened to the apples in jin?",
                "长度是没变，可坡度是用数字算出来的。想想苹果改成论斤以后发生了什么。",
            ),
        ),
        Mistake(
            "copied-from-lesson",
            lambda rate, factor: rate / 4,
            Text(
                "Dividing by 4 suited values twice as large. Where did that 4 come from?",
                "除以 4 是数值变成 2 倍时的做法。想一想，那个 4 是怎么来的？",
            ),
        ),
    ),
    nudge=Text(
        "In the lesson the values doubled. By what did we divide the rate?",
        "课文里数值变成 2 倍时，学习率除以了几？",
    ),
    help=Text(
        "Twice the values gave a step 2 × 2 times the effect. What do 10 times the values give?",
        "数值是 2 倍，一步的效果就是 2 × 2 倍。数值是 10 倍呢？",
    ),
    takeaway=Text(
        "The right rate falls with the square of the feature's size.",
        "特征放大几倍，学习率就要除以这个倍数的平方。",
    ),
)


def _pipeline(scaler: str | None, C: float) -> Any:
    first = getattr(sklearn.preprocessing, scaler)() if scaler else None
    return sklearn.pipeline.make_pipeline(first, sklearn.linear_model.LogisticRegression(C=C))


def _scaling_and_penalty(pipeline: Any, X: Numbers) -> dict[str, Any]:
    """Read apart: under a weak penalty, all scalers give much the same predictions."""
    *scalers, model = [step for _, step in getattr(pipeline, "steps", [("", pipeline)])]
    if not isinstance(model, sklearn.linear_model.LogisticRegression):
        raise Rejected(
            Text(
                "A pipeline that ends in a `LogisticRegression()` is needed. Give `make_pipeline` the scaler first and the model last.",
                "这里需要一条以 `LogisticRegression()` 结尾的流水线。在 `make_pipeline` 里先写缩放器，后写模型。",
            )
        )
    fitted = sklearn.clone(pipeline).fit(X, np.arange(len(X)) % 2)
    # scikit-learn 1.10 takes the penalty either as C or as its inverse, alpha.
    C = 1 / model.alpha if model.C == "deprecated" else model.C
    return {"scaler": fitted[:-1].transform(X) if scalers else X, "C": C}


def _describe_pipeline(outcome: dict[str, Any], expected: dict[str, Any]) -> Text:
    if np.isclose(outcome["C"], expected["C"]):
        return Text(
            "The penalty is right, but the columns do not reach the model scaled from 0 to 1.",
            "惩罚对了，但模型收到的各列并不是缩放到 0 到 1 的。",
        )
    return Text(
        "The penalty's strength is 1 ÷ `C`, so yours is {strength:.3g} times the default.",
        "惩罚的力度是 1 ÷ `C`，你现在的惩罚是默认的 {strength:.3g} 倍。",
    ).format(strength=1 / outcome["C"])


WEAKER_PENALTY = Object(
    id="weaker-penalty",
    variable="gentle_model",
    title=Text("Loosen the penalty", "把惩罚放轻"),
    section="7.3",
    level=Level.FILL_IN,
    cases=lambda rng: [(common.random_table(rng, 12, 3),)],
    probe=_scaling_and_penalty,
    describe=_describe_pipeline,
    solution=partial(_pipeline, "MinMaxScaler", 100),
    mistakes=(
        Mistake(
            "penalty-direction",
            partial(_pipeline, "MinMaxScaler", 0.01),
            Text(
                "That penalty is 100 times stronger. `C` works the other way round from what you might expect.",
                "这样惩罚反而加重到了 100 倍。`C` 的大小和惩罚的轻重是反着的。",
            ),
        ),
        Mistake(
            "default-penalty",
            partial(_pipeline, "MinMaxScaler", 1),
            Text(
                "The scaler is right, but the penalty is still the default. Which setting of `LogisticRegression` changes it?",
                "缩放器对了，但惩罚还是默认的。`LogisticRegression` 的哪个参数管这件事？",
            ),
        ),
        Mistake(
            "penalty-amount",
            partial(_pipeline, "MinMaxScaler", 10),
            Text(
                "That is the lesson's setting, which is 10 times weaker. This question asks for more.",
                "这是课文里的设置，惩罚是默认的十分之一。这道题要求更轻。",
            ),
        ),
        Mistake(
            "not-scaled",
            partial(_pipeline, None, 100),
            Text(
                "The penalty is right, but the columns reach the model raw. Put a scaler in front of it.",
                "惩罚对了，但数据没有经过缩放就进了模型。在它前面加一个缩放器。",
            ),
        ),
        Mistake(
            "other-scaler",
            partial(_pipeline, "StandardScaler", 100),
            Text(
                "The penalty is right, but that scaler gives z-scores. Which one gives 0 to 1?",
                "惩罚对了，但这个缩放器给出的是 z 分数。哪一个给出 0 到 1？",
            ),
        ),
    ),
    nudge=Text(
        "`C` is 1 by default. Did the lesson raise it or lower it to weaken the penalty?",
        "`C` 默认是 1。课文里为了减轻惩罚，是把它调大还是调小？",
    ),
    help=Text(
        "The shape is `make_pipeline(a_scaler, LogisticRegression(C=a_number))`. The penalty's strength is 1 ÷ `C`.",
        "写成 `make_pipeline(缩放器, LogisticRegression(C=某个数))`。惩罚的力度是 1 ÷ `C`。",
    ),
    takeaway=Text(
        "The scaler and `C` belong together: change one, and choose the other again.",
        "缩放器和 `C` 是配套的：换了缩放器，就要重新选 `C`。",
    ),
)


def _wine_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    """Each needs several hundred steps raw, and about a dozen standardized."""
    wines, grapes = sklearn.datasets.load_wine(return_X_y=True)
    for grape in (0, 2):
        rows = rng.choice(len(wines), 120, replace=False)
        yield wines[rows], (grapes[rows] == grape).astype(int)


def _fit(X: Numbers, y: Numbers, max_iter: int = 100) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return sklearn.linear_model.LogisticRegression(max_iter=max_iter).fit(X, y)


def _fitted_models(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    wines, grapes = next(_wine_cases(rng))
    for max_iter in (100, 3, 30):
        yield (_fit(common.standardize(wines), grapes, max_iter),)
    # Three classes need thousands of steps raw.
    every_wine = sklearn.datasets.load_wine()
    yield (_fit(every_wine.data, every_wine.target, 1000),)
    yield (_fit(wines, grapes, 5000),)


HAS_CONVERGED = Function(
    id="has-converged",
    variable="has_converged",
    title=Text("Did it get there?", "走到了没有"),
    section="7.4",
    level=Level.FILL_IN,
    cases=_fitted_models,
    describe=lambda outcome, expected: Text(
        "Return `True` or `False`, without quotes: the result of comparing the steps taken with the limit.",
        "应该返回 `True` 或 `False`（不加引号），也就是实际步数和上限比较的结果。",
    ),
    solution=lambda model: model.n_iter_[0] < model.max_iter,
    mistakes=(
        Mistake(
            "limit-counts-as-converged",
            lambda model: model.n_iter_[0] <= model.max_iter,
            Text(
                "Your function says `True` of every model. The steps never exceed the limit. What does it mean when they equal it?",
                "你的函数对每个模型都返回 `True`。步数不可能超过上限；正好等于上限，说明什么？",
            ),
        ),
        Mistake(
            "converged-reversed",
            lambda model: model.n_iter_[0] == model.max_iter,
            Text(
                "It is the wrong way round. A model that used every step was stopped before it had finished.",
                "正好弄反了。把步数用完的模型，是还没走到就被叫停的。",
            ),
        ),
        *(
            Mistake(
                "fixed-limit",
                lambda model, limit=limit: model.n_iter_[0] < limit,
                Text(
                    "You compared the steps with a fixed number. Each model has a limit of its own.",
                    "你是拿步数和一个固定的数比较的，而每个模型都有自己的上限。",
                ),
            )
            for limit in (20, 100, 1000)
        ),
    ),
    nudge=Text(
        "Section 7.4 reads the number of steps from an attribute that ends in `_`.",
        "7.4 节是从一个以 `_` 结尾的属性里读出步数的。",
    ),
    help=Text(
        "`model.n_iter_[0]` is the number of steps taken. A comparison such as `a < b` is already `True` or `False`.",
        "`model.n_iter_[0]` 是实际的步数。像 `a < b` 这样的比较，结果本身就是 `True` 或 `False`。",
    ),
    takeaway=Text(
        "Steps equal to the limit mean that training was cut short.",
        "步数等于上限，说明训练是被中途叫停的。",
    ),
)


def _purchases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers, float, int]]:
    # Too few steps to arrive, or every method would end at the same weight.
    for count, rate, steps in ((4, 0.01, 3), (7, 0.02, 5), (3, 0.004, 12)):
        amounts = rng.uniform(1, 4, count)
        yield amounts, amounts * rng.uniform(3, 9) + rng.normal(size=count), rate, steps


def _descend(
    slope: Callable[[Numbers, Numbers], Any], x: Numbers, y: Numbers, rate: float, steps: int
) -> float:
    weight = 0.0
    for _ in range(steps):
        weight -= rate * slope(weight * x - y, x)
    return weight


_train_weight = partial(_descend, lambda errors, x: np.mean(2 * errors * x))

WRITE_DESCENT = Function(
    id="write-descent",
    variable="train_weight",
    title=Text("Your own gradient descent", "自己写梯度下降"),
    section="7.2",
    level=Level.WRITE,
    core=False,
    cases=_purchases,
    solution=_train_weight,
    mistakes=(
        Mistake("stepped-uphill", partial(_descend, lambda e, x: -np.mean(2 * e * x)), _UPHILL),
        Mistake("slope-without-two", partial(_descend, lambda e, x: np.mean(e * x)), _NO_TWO),
        Mistake(
            "slope-without-feature", partial(_descend, lambda e, x: np.mean(2 * e)), _NO_FEATURE
        ),
        Mistake(
            "sum-not-mean",
            partial(_descend, lambda e, x: np.sum(2 * e * x)),
            Text(
                "You added up the purchases' slopes, so more rows give longer steps. Average them.",
                "你把各笔买卖的坡度加了起来，数据越多步子就越大。应该求平均。",
            ),
        ),
        Mistake(
            "slopes-not-averaged",
            partial(_descend, lambda e, x: 2 * e * x),
            Text(
                "You have a weight for each purchase. They share one price: average the slopes into one number before each step.",
                "你给每笔买卖各算了一个权重。单价只有一个：每走一步之前，先把坡度平均成一个数。",
            ),
        ),
        Mistake(
            "one-step-only",
            lambda x, y, rate, steps: _train_weight(x, y, rate, 1),
            Text(
                "That is the weight after one step. Is `return`, or `weight = 0`, inside the loop?",
                "这是只走了一步的权重。是不是把 `return` 或 `weight = 0` 写进循环里了？",
            ),
        ),
        Mistake(
            "copied-from-lesson",
            lambda x, y, rate, steps: _train_weight(x, y, rate, 4),
            Text(
                "You always take four steps, as the lesson did. Let `steps` decide.",
                "你的函数和课文一样，总是走四步。步数应该由 `steps` 决定。",
            ),
        ),
        *(
            Mistake(
                "steps-off-by-one",
                lambda x, y, rate, steps, extra=extra: _train_weight(x, y, rate, steps + extra),
                Text(
                    "Each step is right, but their number is off by one. How many times does your loop run?",
                    "每一步都算对了，但步数差了一步。你的循环一共执行了几次？",
                ),
            )
            for extra in (-1, 1)
        ),
        Mistake(
            "history-for-weight",
            lambda x, y, rate, steps: [_train_weight(x, y, rate, n + 1) for n in range(steps)],
            Text(
                "These are the weights after every step, and they are right. Return only the last.",
                "你返回了每一步之后的权重，算得都对。题目只要最后一个。",
            ),
        ),
        Mistake(
            "slope-not-updated",
            lambda x, y, rate, steps: steps * _train_weight(x, y, rate, 1),
            Text(
                "Every step used the first slope. The errors change when the weight does: work them out inside the loop.",
                "每一步用的都是第一次的坡度。权重变了，误差也会变，要在循环里重新算。",
            ),
        ),
    ),
    nudge=Text(
        "Start from `learn_price` in section 7.1. Which line needs a mean now?",
        "从 7.1 节的 `learn_price` 改起。现在哪一行需要求平均？",
    ),
    help=Text(
        "Inside `for _ in range(steps):` find the errors, then `np.mean` of 2 × errors × amounts, then the new weight. Return it after the loop.",
        "在 `for _ in range(steps):` 里依次算误差、对“2 × 误差 × 数量”求 `np.mean`、更新权重，循环结束后再返回。",
    ),
    takeaway=Text(
        "Neural networks learn by the same kind of loop, with many more weights.",
        "神经网络也是靠这样的循环学习的，只是权重多得多。",
    ),
)


def _finished_weights(function: Any, X: Numbers, y: Numbers) -> Numbers:
    """Unfinished weights are not compared: they depend on rounding."""
    result = call(function, X, y)
    model = result[-1] if hasattr(result, "steps") else result
    if not hasattr(model, "coef_") or not hasattr(model, "max_iter"):
        raise Rejected(
            Text(
                "Return the model, or the pipeline, after calling its `fit`.",
                "请先调用 `fit`，再返回模型或流水线本身。",
            )
        )
    if np.max(model.n_iter_) >= min(model.max_iter, 100):
        raise Rejected(_RAISED_LIMIT if model.max_iter > 100 else _STILL_STOPPED)
    return np.append(model.coef_, model.intercept_)


_STILL_STOPPED = Text(
    "The model still runs out of steps. Look at the deviations of the columns that it receives.",
    "模型的步数还是不够用。看看它收到的各列，标准差是多少。",
)
_RAISED_LIMIT = Text(
    "A larger `max_iter` only allows a longer walk in the same narrow valley. Do the columns that the model receives really have equal spreads?",
    "加大 `max_iter`，只是允许它在原来的山谷里多走些步。模型收到的各列，分散程度真的一样了吗？",
)

STUBBORN_WARNING = Function(
    id="stubborn-warning",
    variable="fit_on_standardized",
    title=Text("The warning that will not go", "赶不走的警告"),
    section="7.4",
    level=Level.FIND_THE_BUG,
    cases=_wine_cases,
    probe=_finished_weights,
    describe=lambda outcome, expected: Text(
        "The model finishes, but not with the weights of `LogisticRegression()` on z-scores. Keep its default settings, and see that each column has mean 0 and deviation 1.",
        "模型收敛了，但权重和 `LogisticRegression()` 在 z 分数上学到的不一样。请保持默认参数，并检查每列是不是均值为 0、标准差为 1。",
    ),
    tolerance=0.03,  # Another solver stops at a slightly different place.
    starter=lambda X, y: _fit(common.MISSING_BRACKETS.recipe(X), y),
    solution=lambda X, y: _fit(common.standardize(X), y),
    mistakes=(
        Mistake("raised-max-iter", partial(_fit, max_iter=120), _RAISED_LIMIT),
        Mistake(
            "whole-table",
            lambda X, y: _fit(common.WHOLE_TABLE.recipe(X), y),
            common.WHOLE_TABLE.message,
            section="2.3",
        ),
        Mistake(
            "other-scaler",
            lambda X, y: _fit(common.min_max(X), y),
            Text(
                "The warning has gone, but this is min-max scaling, and the function should standardize. Keep the mean and the deviation.",
                "警告是没了，但这是归一化，函数要做的是标准化。还是要用均值和标准差。",
            ),
        ),
    ),
    nudge=Text(
        "Try the formula on a small table, and print the result's `.std(axis=0)`. Is each deviation 1?",
        "用一张小表试试这个公式，打印结果的 `.std(axis=0)`。每列的标准差是 1 吗？",
    ),
    help=Text(
        "Python divides before it subtracts. What is being divided by the deviation here, and what should be?",
        "Python 先算除法，再算减法。现在是哪一部分除以了标准差？本来应该是哪一部分？",
    ),
    takeaway=Text(
        "Shifting alone leaves the spreads unequal. It is the dividing that evens them out.",
        "光平移改变不了分散程度，把各列拉平靠的是那一步除法。",
    ),
)

LOSS_KEEPS_GROWING = Quiz(
    id="loss-keeps-growing",
    variable="loss_keeps_growing",
    title=Text("Up and up", "越学越差"),
    section="7.1",
    question=Text(
        "During gradient descent the loss goes 50, 240, 1,170, 5,700. What is most likely to help?",
        "梯度下降时，损失依次是 50、240、1170、5700。下面哪个办法最可能有用？",
    ),
    options=(
        Option(
            Text("Allow it many more steps", "让它再多走很多步"),
            Text(
                "Each step makes things worse, so more steps make them worse still.",
                "每走一步都更糟，多走只会更糟。",
            ),
            "raised-max-iter",
        ),
        Option(
            Text("Raise the learning rate, to learn faster", "调大学习率，让它学快点"),
            Text(
                "A rate that is too small gives a loss that falls slowly. What makes one rise?",
                "学习率太小的表现是损失降得慢。什么情况下损失会上升？",
            ),
            "rate-raised",
        ),
        Option(
            Text("Start from another weight", "换一个初始权重"),
            Text(
                "Each step multiplies the error by the same factor, wherever it starts.",
                "不管从哪里出发，每一步都会把误差放大同样的倍数。",
            ),
            "blamed-the-start",
        ),
        Option(
            Text("Lower the learning rate", "调小学习率"),
            Text(
                "The steps overshoot. Shorten them, or scale the features so that this rate is safe.",
                "步子太大，冲过头了。可以缩小步子，也可以缩放特征，让这个学习率变得安全。",
            ),
        ),
    ),
)

CONVERGENCE_WARNING_MEANS = Quiz(
    id="convergence-warning-means",
    variable="convergence_warning_means",
    title=Text("A red box", "红色的警告框"),
    section="7.4",
    question=Text(
        "`fit` prints `ConvergenceWarning: lbfgs failed to converge`. What do you have now?",
        "`fit` 之后出现了 `ConvergenceWarning: lbfgs failed to converge`。现在的情况是？",
    ),
    options=(
        Option(
            Text("No model: `predict` will give an error", "没有得到模型，`predict` 会报错"),
            Text(
                "An error stops the code. A warning lets it go on.",
                "报错才会让代码停下，警告不会。",
            ),
            "warning-is-an-error",
        ),
        Option(
            Text("A model whose training was cut short", "模型有了，但没训练完"),
            Text(
                "It predicts with the weights that it had when it stopped. Scale the features and fit again.",
                "它用停下那一刻的权重来预测。缩放特征以后再拟合一次。",
            ),
        ),
        Option(
            Text("A finished model: warnings can be ignored", "模型训练完了，警告不用管"),
            Text(
                "It may score well, but what does `failed to converge` say about reaching the bottom?",
                "成绩也许不差，可 `failed to converge` 说的是走到最低点了吗？",
            ),
            "warning-ignored",
        ),
        Option(
            Text(
                "Proof that the features say nothing about the class", "说明这些特征和类别毫无关系"
            ),
            Text(
                "The wines gave this warning, and their features tell the grapes apart well. It is about the walk, not the information.",
                "葡萄酒数据也有这个警告，而它的特征很能区分品种。警告说的是路没走完，不是数据没用。",
            ),
            "blamed-the-data",
        ),
    ),
)

WHY_MIN_MAX_LOST = Quiz(
    id="why-min-max-lost",
    variable="why_min_max_lost",
    title=Text("Why min-max lost", "归一化为什么输了"),
    section="7.3",
    question=Text(
        "On iris, min-max scaling lowered the accuracy of `LogisticRegression()`. Why?",
        "在鸢尾花数据上，归一化让 `LogisticRegression()` 的准确率下降了。原因是什么？",
    ),
    options=(
        Option(
            Text(
                "The penalty held back the larger weights now needed",
                "需要更大的权重，却被惩罚压住了",
            ),
            Text(
                "Narrower columns need larger weights. With a weaker penalty the accuracy came back.",
                "列变窄了，就需要更大的权重。减轻惩罚以后，准确率就回来了。",
            ),
        ),
        Option(
            Text(
                "Squeezing the values into 0 to 1 threw information away",
                "把数压进 0 到 1，丢掉了一部分信息",
            ),
            Text(
                "`inverse_transform` gets every value back, so nothing was lost. Which setting restored the score?",
                "`inverse_transform` 能把每个数都还原，信息并没有丢。改了哪个参数，分数就回来了？",
            ),
            "scaling-loses-information",
        ),
        Option(
            Text("Logistic regression works only with z-scores", "逻辑回归只能用标准化的数据"),
            Text(
                "It did well on raw centimetres, and on min-max too once one setting was changed.",
                "它用原始的厘米数据就做得很好；改一个参数以后，用归一化也不错。",
            ),
            "model-needs-one-scaler",
        ),
        Option(
            Text("Bad luck: scaling always helps on average", "只是运气差，平均来看缩放总有好处"),
            Text(
                "We repeated it on 20 splits, and min-max was still behind.",
                "我们换了 20 种划分，归一化平均下来仍然落后。",
            ),
            "scaling-always-helps",
        ),
    ),
)

LINE_WITHOUT_SCALING = Quiz(
    id="line-without-scaling",
    variable="line_without_scaling",
    title=Text("The line in raw units", "原始单位下的分界线"),
    section="7.5",
    core=False,
    question=Text(
        "After standardizing, a straight line separates two classes perfectly. What about the raw data?",
        "标准化以后，一条直线能把两类完全分开。那么原始数据呢？",
    ),
    options=(
        Option(
            Text("No line separates it: scaling made the gap", "分不开，空隙是缩放造出来的"),
            Text(
                "Stretching makes a gap easier to see, but moves no point across the line.",
                "拉伸只是让空隙更容易看清，不会把哪个点挪到线的另一边。",
            ),
            "scaling-creates-the-line",
        ),
        Option(
            Text("Only a curve separates it", "只有曲线才能分开"),
            Text(
                "Undoing the scaling shifts and stretches the axes. Can that bend a ruler?",
                "还原只是平移、拉伸坐标轴，这能把直线弄弯吗？",
            ),
            "scaling-bends-lines",
        ),
        Option(
            Text("A straight line separates it too", "也有直线能分开"),
            Text(
                "Undo the scaling, and the line is still straight, with every point on the same side. Only its weights change.",
                "还原以后直线还是直线，每个点都还在原来那一侧，变的只是权重。",
            ),
        ),
        Option(
            Text("The very same weights separate it", "用完全相同的权重就能分开"),
            Text(
                "A weight that suits z-scores does not suit grams. When the unit changes, so must the weight.",
                "适合 z 分数的权重不适合“克”。单位变了，权重也得跟着变。",
            ),
            "weights-ignore-units",
        ),
    ),
)

NETWORK_INPUTS = Quiz(
    id="network-inputs",
    variable="network_inputs",
    title=Text("Feeding a network", "神经网络的输入"),
    section="7.6",
    core=False,
    question=Text(
        "A neural network stalls on age (18 to 60) and income (30,000 to 500,000). Which advice is sound?",
        "用年龄（18 到 60）和收入（3 万到 50 万）训练神经网络，训练卡住了。哪条建议是对的？",
    ),
    options=(
        Option(
            Text("Use min-max only: z-scores can be negative", "只能归一化，因为 z 分数有负数"),
            Text(
                "Weighted sums take negative numbers in their stride. How did the standardized wines do?",
                "加权求和不怕负数。标准化的葡萄酒数据学得怎么样？",
            ),
            "network-needs-positive-inputs",
        ),
        Option(
            Text("Scale the columns; either scaler can work", "缩放各列，两种缩放器都可以"),
            Text(
                "Both give the columns modest, similar spreads, which is what gradient descent needs.",
                "两种缩放都能让各列大小适中、分散程度相近，梯度下降要的就是这个。",
            ),
        ),
        Option(
            Text(
                "Do not scale: a network learns the units by itself", "不用缩放，网络自己会适应单位"
            ),
            Text(
                "Suitable weights exist, but gradient descent has to reach them. On the raw wines it often stalled.",
                "合适的权重确实存在，可梯度下降得走得到才行。用原始的葡萄酒数据，它常常卡住。",
            ),
            "network-needs-no-scaling",
        ),
        Option(
            Text("Divide both columns by 100,000", "把两列都除以 10 万"),
            Text(
                "One divisor for both leaves the ratio of their spreads as it was, and age next to nothing.",
                "两列除以同一个数，分散程度之比没有变，年龄还小得几乎看不见了。",
            ),
            "whole-table",
        ),
    ),
)

WHICH_WAY_DOWNHILL = Quiz(
    id="which-way-downhill",
    variable="which_way_downhill",
    title=Text("Which way?", "往哪边走"),
    section="7.1",
    question=Text(
        "Back to 2 kg for 12 yuan, with a learning rate of 0.1. Suppose that the weight is 7. What does the next step do?",
        "还是 2 千克 12 元，学习率 0.1。假如现在的权重是 7，下一步会怎样？",
    ),
    options=(
        Option(
            Text("It raises the weight, as before", "和前面一样，权重继续变大"),
            Text(
                "The weight rose while the prediction was too low. Is 14 yuan too low?",
                "前面权重变大，是因为预测偏低。现在预测 14 元，还偏低吗？",
            ),
            "stepped-uphill",
        ),
        Option(
            Text("It lowers the weight to 6.9", "权重减小到 6.9"),
            Text(
                "The direction is right, but the step is not the learning rate alone. Multiply it by the slope.",
                "方向对了，但步长不是学习率本身，还要乘上坡度。",
            ),
            "rate-is-the-step",
        ),
        Option(
            Text("It lowers the weight to 6.2", "权重减小到 6.2"),
            Text(
                "The error is 2 and the slope is 8, so the weight becomes 7 − 0.1 × 8.",
                "误差是 2，坡度是 8，新权重是 7 − 0.1 × 8。",
            ),
        ),
    ),
)

WHO_LIMITS_THE_RATE = Quiz(
    id="who-limits-the-rate",
    variable="who_limits_the_rate",
    title=Text("Who sets the limit?", "谁说了算"),
    section="7.2",
    question=Text(
        "Two centred features have deviations of 1 and 100. Which decides how large the learning rate may be?",
        "两个特征都已减去均值，标准差分别是 1 和 100。学习率最大能取多少，由谁决定？",
    ),
    options=(
        Option(
            Text("The one with deviation 100", "标准差是 100 的那个"),
            Text(
                "It makes the steep walls. The other weight has to crawl at the rate that this one allows.",
                "陡壁是它造成的。另一个权重只好迁就它，慢慢地挪。",
            ),
        ),
        Option(
            Text("The one with deviation 1", "标准差是 1 的那个"),
            Text(
                "That one would like a large rate. Which weight flies out if it gets its way?",
                "它倒是想要大学习率。可要是依了它，哪个权重会冲出去？",
            ),
            "narrow-feature-limits",
        ),
        Option(
            Text("The one that matters more for the prediction", "对预测更重要的那个"),
            Text(
                "The steepness comes from the size of the numbers. Even a useless column can make steep walls.",
                "坡陡不陡，看的是数字的大小。一列毫无用处的数据也能造出陡壁。",
            ),
            "spread-is-importance",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="07_logistic",
    title=Text("07 Logistic regression and gradient descent", "07 逻辑回归与梯度下降"),
    exercises=(
        ONE_DESCENT_STEP,
        RATE_FOR_NEW_UNIT,
        WEAKER_PENALTY,
        HAS_CONVERGED,
        WRITE_DESCENT,
        STUBBORN_WARNING,
        LOSS_KEEPS_GROWING,
        CONVERGENCE_WARNING_MEANS,
        WHY_MIN_MAX_LOST,
        LINE_WITHOUT_SCALING,
        NETWORK_INPUTS,
    ),
    in_lesson=(WHICH_WAY_DOWNHILL, WHO_LIMITS_THE_RATE),
)
