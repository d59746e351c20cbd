"""Lesson 08: change the unit of one column, and see which linear models notice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import train_test_split

from scalelab.checking import Numbers
from scalelab.explorers import Choice, Explorer, Slider, Switch, headline, remember
from scalelab.style import BLUE, GRAY, RED
from scalelab.text import Text

COLUMNS = ("age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6")
BMI = COLUMNS.index("bmi")
_MODELS = {
    "least-squares": lambda alpha: LinearRegression(),
    "ridge": Ridge,
    "lasso": lambda alpha: Lasso(alpha, precompute=True, max_iter=10_000),
}


@dataclass(frozen=True)
class Fit:
    bmi_coefficient: float
    effects: Numbers
    """Each coefficient times the deviation of the column that the model saw."""
    predictions: Numbers


@dataclass(frozen=True)
class Comparison:
    original: Fit
    changed: Fit


@cache
def patients() -> list[Numbers]:
    """The lesson's split."""
    X, y = load_diabetes(return_X_y=True, scaled=False)
    return train_test_split(X, y, test_size=0.3, random_state=42)


@remember
def fit(factor: float, alpha: float, model: str, standardize: bool) -> Fit:
    train, test, y_train, _ = patients()
    units = np.where(np.arange(len(COLUMNS)) == BMI, factor, 1)
    train, test = train * units, test * units
    if standardize:
        mean, deviation = train.mean(axis=0), train.std(axis=0)
        train, test = (train - mean) / deviation, (test - mean) / deviation
    fitted = _MODELS[model](alpha).fit(train, y_train)
    predictions = test @ fitted.coef_ + fitted.intercept_
    return Fit(fitted.coef_[BMI], fitted.coef_ * train.std(axis=0), predictions)


def compute(factor: float, alpha: float, model: str, standardize: bool) -> Comparison:
    return Comparison(*(fit(each, alpha, model, standardize) for each in (1, factor)))


def message(comparison: Comparison) -> Text:
    changed = comparison.changed
    shift = np.abs(changed.predictions - comparison.original.predictions).max()
    if shift < 1e-4:
        verdict = Text("The same predictions.", "预测值没有变。")
    else:
        verdict = Text("Predictions move by up to {shift}.", "预测值最多变了 {shift}。")
    figures = Text("bmi coefficient {w}.", "bmi 的系数 {w}。")
    return (figures + verdict).format(
        w=_three_digits(changed.bmi_coefficient),
        shift=_three_digits(shift),
    )


def _three_digits(value: float) -> str:
    # Adding 0 turns Lasso's −0.0 into 0.0.
    return np.format_float_positional(value + 0.0, precision=3, fractional=False, trim="-")


def _upright_bars(heights: Numbers) -> Numbers:
    """One thick line with gaps is quicker to draw than a patch for each bar."""
    return np.column_stack([0 * heights, heights, np.nan * heights]).ravel()


def draw(figure: Figure) -> Callable[[Comparison], None]:
    title = headline(figure)
    bars, agreement = figure.subplots(1, 2, width_ratios=(2, 1))
    places = np.arange(len(COLUMNS))
    bars.set(
        xlim=(-0.6, len(COLUMNS) - 0.4),
        ylim=(-66, 50),
        ylabel=str(Text("Coefficient × deviation", "系数 × 标准差")),
    )
    bars.set_xticks(places, COLUMNS)
    bars.axhline(0, color=GRAY, lw=1)
    thick = {"lw": 22, "solid_capstyle": "butt", "animated": True}
    (others,) = bars.plot(places.repeat(3), np.zeros(3 * len(places)), color=BLUE, **thick)
    (bmi,) = bars.plot([BMI, BMI], [0, 0], color=RED, **thick)
    (marks,) = bars.plot(places, 0 * places, "k_", ms=28, mew=2.5, animated=True)
    bars.legend(
        [marks], [str(Text("In the original unit", "单位不变时"))], loc="lower right", frameon=False
    ).legend_handles[0].set_animated(False)

    limits = (20, 320)
    agreement.set(
        xlim=limits,
        ylim=limits,
        xticks=(100, 200, 300),
        yticks=(100, 200, 300),
        aspect="equal",
        xlabel=str(Text("Predicted, original unit", "单位不变时的预测值")),
        ylabel=str(Text("Predicted, new unit", "换单位后的预测值")),
    )
    agreement.plot(limits, limits, color=GRAY, lw=1)
    (dots,) = agreement.plot([], [], "o", color=BLUE, ms=4, animated=True)

    def update(comparison: Comparison) -> None:
        original, changed = comparison.original, comparison.changed
        title.set_text(str(message(comparison)))
        others.set_ydata(_upright_bars(np.where(places == BMI, np.nan, changed.effects)))
        bmi.set_ydata([0, changed.effects[BMI]])
        marks.set_ydata(original.effects)
        dots.set_data(original.predictions, changed.predictions)

    return update


def _one_two_five(first_power: int) -> list[float]:
    return [round(n * 10.0**p, 3) for p in range(first_power, 3) for n in (1, 2, 5)] + [1000]


EXPLORER = Explorer(
    description=Text(
        "The coefficients and predictions of a linear model as the unit of bmi changes. Ridge and Lasso change unless the columns are standardized; plain linear regression never does.",
        "改变 bmi 的单位时，线性模型的系数和预测值：不做标准化，Ridge 和 Lasso 的预测会跟着变，普通线性回归则不变。",
    ),
    controls={
        # Far beyond 1,000, LinearRegression starts to drop columns (section 8.8).
        "factor": Slider(Text("Multiply bmi by", "bmi 乘以"), _one_two_five(-3), start=1),
        "alpha": Slider(Text("Penalty (alpha)", "惩罚 alpha"), _one_two_five(-1), start=1),
        "model": Choice(
            Text("Model", "模型"),
            {
                "least-squares": Text("Plain (no penalty)", "普通（无惩罚）"),
                "ridge": Text("Ridge", "Ridge"),
                "lasso": Text("Lasso", "Lasso"),
            },
            start="lasso",
        ),
        "standardize": Switch(Text("Standardize first", "先标准化")),
    },
    compute=compute,
    draw=draw,
)
