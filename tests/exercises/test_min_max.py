"""Answers as students type them, which differ from the solutions."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.datasets import load_wine
from sklearn.preprocessing import MinMaxScaler, StandardScaler, minmax_scale, normalize, scale

from scalelab import check

WINE = load_wine().data
ACID = WINE[:, [1]]
VERSIONS = (ACID, scale(ACID), minmax_scale(ACID))


def filling(make_array, finish=lambda scaled: scaled):
    def scale_marks(marks):
        scaled = make_array(marks)
        scaled[:] = minmax_scale(marks).round(12)
        return finish(scaled)

    return scale_marks


def range_in_place(X, low, high):
    X[:] = minmax_scale(X, (low, high)).round(12)
    return X


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("weights-minmax", (0 / 20, 10 / 20, 20 / 20), "correct"),
        ("weights-minmax", [0.71, 0.86, 1], "minimum-ignored"),
        ("weights-minmax", [0, 0.14, 0.29], "divided-by-maximum"),
        ("weights-minmax", [-1.22, 0, 1.22], "other-scaler"),
        ("weights-minmax", [0, 50, 100], "percent-for-fraction"),
        ("minmax-new-days", [[-0.2], [0.4], [0.75]], "correct"),
        ("minmax-new-days", [0, 0.4, 0.75], "expects-clipping"),
        ("minmax-new-days", [0, 0.63, 1], "refit-on-test"),
        ("minmax-new-days", [0, 0.5, 0.79], "fit-on-all-data"),
        ("both-scalers", lambda t: [scale(t), minmax_scale(scale(t))], "correct"),
        ("both-scalers", lambda t: (scale(t), normalize(t)), "normalizer-for-min-max"),
        ("both-scalers", lambda t: (scale(t), ...), "unanswered"),
        ("both-scalers", lambda t: (StandardScaler().fit(t), MinMaxScaler().fit(t)), "wrong"),
        ("write-minmax-range", lambda X, a, b: MinMaxScaler((a, b)).fit_transform(X), "correct"),
        ("write-minmax-range", lambda X, a, b: b - minmax_scale(-X) * (b - a), "correct"),
        ("write-minmax-range", lambda X, a, b: minmax_scale(X) * b + a, "stretched-by-high"),
        ("write-minmax-range", lambda X, a, b: minmax_scale(X, (a, b), axis=1), "wrong-axis"),
        ("write-minmax-range", range_in_place, "truncated-to-integers"),
        ("lost-decimals", filling(lambda marks: np.zeros(marks.shape)), "correct"),
        ("lost-decimals", filling(lambda marks: marks.astype("float32")), "correct"),
        ("lost-decimals", filling(np.zeros_like), "bug-remains"),
        ("lost-decimals", filling(np.copy, lambda scaled: scaled.astype(float)), "bug-remains"),
        ("write-minmax-range", lambda X, a, b: minmax_scale(X, (a, b)).squeeze(), "wrong"),
        ("write-minmax-range", lambda X, a, b: minmax_scale(abs(X), (a, b)), "wrong"),
        ("runs-on-one-chart", [[0.5, 0.25], [1, 1], [0, 0], [0.75, 0.75]], "correct"),
        ("visitors-this-week", [0.5, 1.25, 0.1], "correct"),
        ("visitors-this-week", minmax_scale([400, 700, 240]), "refit-on-test"),
        ("top-falls-short", minmax_scale([160, 150, 190, 180]), "correct"),
        ("minmax-new-days", [0.2, 0.6, 0.83], "minimum-ignored"),
        (
            "write-minmax-range",
            lambda X, a, b: a + minmax_scale(X) * b - a,
            "width-without-brackets",
        ),
        ("top-falls-short", [0.75, 1, 0, 0.25], "measured-from-top"),
    ],
)
def test_answer(outcome_of, exercise, answer, outcome):
    assert outcome_of(exercise, answer) == outcome


def judge_figure(versions, draw=lambda axes, values: axes.hist(values)):
    figure = Figure()
    for axes, values in zip(figure.subplots(1, 3), versions, strict=False):
        draw(axes, values)
    verdict = check("wine-histograms", figure)
    return verdict.mistake or verdict.status


def test_three_histograms_piled_on_one_panel_are_wrong():
    assert judge_figure(VERSIONS, lambda axes, values: axes.figure.gca().hist(values)) == "wrong"


def bars_at_starts(axes, values):
    counts, edges = np.histogram(values, 12)
    axes.bar(edges[:-1], counts, width=0.05)


WAYS_TO_DRAW = {
    "default": lambda axes, values: axes.hist(values),
    "many bins": lambda axes, values: axes.hist(values.ravel(), bins=46),
    "gaps": lambda axes, values: axes.hist(values, bins="auto", rwidth=0.8),
    "fixed bins": lambda axes, values: axes.hist(values, bins=np.arange(-2, 6.1, 0.25)),
    "uneven density": lambda axes, values: axes.hist(
        values, bins=np.quantile(values, np.linspace(0, 1, 7)), density=True
    ),
    "sideways": lambda axes, values: axes.hist(values, orientation="horizontal"),
    "outline": lambda axes, values: axes.hist(values, histtype="step"),
    "filled sideways": lambda axes, values: axes.hist(
        values, histtype="stepfilled", orientation="horizontal"
    ),
    "with a mean line": lambda axes, values: (axes.hist(values), axes.axvline(values.mean())),
    "stairs": lambda axes, values: axes.stairs(*np.histogram(values)),
    "bar": bars_at_starts,
    "pandas": lambda axes, values: pd.DataFrame(values).plot.hist(ax=axes),
}


@pytest.mark.parametrize("way", WAYS_TO_DRAW)
def test_histograms_are_judged_by_their_data_however_drawn(way):
    assert judge_figure(VERSIONS[::-1], WAYS_TO_DRAW[way]) == "correct"
    assert judge_figure((ACID, ACID, VERSIONS[2]), WAYS_TO_DRAW[way]) == "not-transformed"


@pytest.mark.parametrize(
    ("versions", "outcome"),
    [
        ((), "unanswered"),
        (VERSIONS[:2], "wrong"),
        ((ACID, VERSIONS[2], VERSIONS[2]), "other-scaler"),
        ((ACID, VERSIONS[1], normalize(ACID)), "normalizer-for-min-max"),
        ((ACID, scale(ACID.T).T, VERSIONS[2]), "wrong-axis"),
        ((ACID, (ACID - ACID.mean()) / ACID.std(ddof=1), VERSIONS[2]), "n-minus-one"),
        ((ACID, VERSIONS[1], ACID / ACID.max()), "wrong"),
        ((ACID, VERSIONS[1], minmax_scale(WINE[:, 0])), "wrong"),
    ],
)
def test_histograms_of_other_data(versions, outcome):
    assert judge_figure(versions) == outcome


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes, values: axes.plot(values),
        lambda axes, values: axes.hist(values, bins=2),
        lambda axes, values: axes.hist(values, range=(0, 3)),
    ],
)
def test_other_pictures_of_the_right_data_are_wrong(draw):
    assert judge_figure(VERSIONS, draw) == "wrong"
