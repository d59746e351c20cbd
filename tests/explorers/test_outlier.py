from itertools import product

import numpy as np
import pytest
from explore_outlier import EXPLORER, LIMITS, SIZES, SLIPS, SPECIES, compute, penguins
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

from scalelab.explorers import Scene


@pytest.fixture(scope="module")
def scene():
    return Scene(EXPLORER)


@pytest.mark.parametrize(("slip", "size"), list(product([1, 100], [20, 342])))
def test_panels_show_what_the_scalers_give(scene, slip, size):
    scene.move(slip=slip, size=size)
    clean, species = (each[:size] for each in penguins())
    typed = clean.copy()
    typed[0, 0] *= slip
    scalers = (StandardScaler(), MinMaxScaler(), RobustScaler())
    for axes, scaler in zip(scene.figure.axes, scalers, strict=True):
        scaled = scaler.fit_transform(typed)
        *dots, typo, beyond = (line.get_xydata() for line in axes.lines)
        for name, drawn in zip(SPECIES, dots, strict=True):
            assert drawn == pytest.approx(scaled[1:][species[1:] == name])
        edge = axes.get_xlim()[1]
        shown, hidden = (typo, beyond) if scaled[0, 0] <= edge else (beyond, typo)
        assert shown[0] == pytest.approx([min(scaled[0, 0], edge), scaled[0, 1]])
        assert np.isnan(hidden[0, 0])
        squeeze = np.ptp(scaler.fit_transform(clean)[1:, 0]) / np.ptp(scaled[1:, 0])
        assert axes.texts[0].get_text().endswith(f"×{squeeze:.1f}")


def test_no_correct_penguin_ever_leaves_its_panel():
    for slip, size in product(SLIPS, SIZES):
        for name, panel in compute(slip, size).panels.items():
            low, high = LIMITS[name]
            assert low < panel.scaled[1:].min() and panel.scaled[1:].max() < high, (slip, size)


def test_more_penguins_help_standardization_most():
    few, many = (compute(slip=10, size=size).panels for size in (SIZES[0], SIZES[-1]))
    assert many["standard"].growth < few["standard"].growth / 3
    assert many["minmax"].growth > few["minmax"].growth / 2
    assert max(few["robust"].growth, many["robust"].growth) < 1.3
