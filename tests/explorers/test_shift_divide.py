import numpy as np
import pytest
from explore_shift_divide import EXPLORER, WAITS
from sklearn.preprocessing import StandardScaler

from scalelab.explorers import Scene


@pytest.mark.parametrize("subtract", [0, 10])
@pytest.mark.parametrize("divide", [1, 5])
def test_bars_move_and_keep_their_heights(subtract, divide):
    scene = Scene(EXPLORER)
    scene.move(subtract=subtract, divide=divide)
    axes = scene.figure.axes[0]
    raw, moved = (patch.get_data() for patch in axes.patches)
    assert np.array_equal(moved.values, raw.values)
    assert moved.edges == pytest.approx((raw.edges - subtract) / divide)
    assert axes.get_xlim()[0] < moved.edges[0] < moved.edges[-1] < axes.get_xlim()[1]
    assert axes.lines[0].get_xdata()[0] == pytest.approx((WAITS.mean() - subtract) / divide)


def test_the_sliders_can_reach_what_the_scaler_gives():
    scene = Scene(EXPLORER)
    assert 6 in EXPLORER.controls["subtract"].values and 3 in EXPLORER.controls["divide"].values
    histogram = scene.move(subtract=6, divide=3)
    scaled = StandardScaler().fit_transform(WAITS.reshape(-1, 1))
    assert histogram.edges[[0, -1]] == pytest.approx([scaled.min(), scaled.max()])
    assert "Standardized" in scene.figure.get_suptitle()
