from itertools import product

import numpy as np
import pytest
from explore_coefficients import BMI, EXPLORER, compute, message, patients
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from scalelab.explorers import Scene

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def scene():
    return Scene(EXPLORER)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("model", ["least-squares", "ridge", "lasso"])
@pytest.mark.parametrize(("factor", "alpha"), list(product([0.001, 1000], [0.1, 1000])))
def test_the_picture_shows_what_scikit_learn_gives(scene, factor, alpha, model, standardize):
    train, test, y_train, _ = (each.copy() for each in patients())
    train[:, BMI] *= factor
    test[:, BMI] *= factor
    last = {"ridge": Ridge(alpha), "lasso": Lasso(alpha)}.get(model, LinearRegression())
    pipeline = make_pipeline(StandardScaler() if standardize else None, last).fit(train, y_train)

    scene.move(factor=factor, alpha=alpha, model=model, standardize=standardize)
    bars, agreement = scene.figure.axes
    heights = bars.lines[1].get_ydata()[1::3].copy()
    heights[BMI] = bars.lines[2].get_ydata()[1]
    assert heights == pytest.approx(last.coef_ * (1 if standardize else train.std(axis=0)))
    assert agreement.lines[1].get_ydata() == pytest.approx(pipeline.predict(test))


def test_every_setting_fits_the_axes_and_only_raw_penalized_models_notice_the_unit(scene):
    bars, agreement = scene.figure.axes
    (bottom, top), (low, high) = bars.get_ylim(), agreement.get_ylim()
    for settings in EXPLORER.every_setting():
        comparison = compute(**settings)
        changed = comparison.changed
        assert bottom < changed.effects.min() <= changed.effects.max() < top, settings
        assert low < changed.predictions.min() <= changed.predictions.max() < high, settings
        if settings["standardize"] or settings["model"] == "least-squares":
            assert np.allclose(changed.predictions, comparison.original.predictions), settings
            assert "The same predictions" in message(comparison).en


def test_lasso_drops_bmi_for_its_unit_alone():
    assert compute(0.001, 1, "lasso", False).changed.bmi_coefficient == 0
    assert compute(0.001, 1, "lasso", True).changed.bmi_coefficient > 20
    assert "Predictions move" in message(compute(0.001, 1, "lasso", False)).en
