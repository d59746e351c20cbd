from itertools import product

import numpy as np
import pytest
from explore_target_range import EXPLORER, MARK_ENDS, SCALED_ENDS, TRAIN
from sklearn.preprocessing import MinMaxScaler

from scalelab.explorers import Scene


@pytest.fixture(scope="module")
def scene():
    return Scene(EXPLORER)


def read_off(places):
    return np.interp(places, MARK_ENDS, SCALED_ENDS)


@pytest.mark.parametrize(
    ("low", "high", "mark", "clip"), list(product([-1, 0.5], [1, 2], [40, 83, 120], [False, True]))
)
def test_rulers_show_what_the_scaler_gives(scene, low, high, mark, clip):
    scene.move(low=low, high=high, mark=mark, clip=clip)
    band, train, new = (line.get_xdata() for line in scene.figure.axes[0].lines[-3:])
    scaler = MinMaxScaler((low, high), clip=clip).fit(TRAIN.reshape(-1, 1))
    scaled = scaler.transform([[mark]])
    assert read_off(band) == pytest.approx([low, high])
    assert read_off(train[1::4]) == pytest.approx(scaler.transform(TRAIN.reshape(-1, 1)).ravel())
    assert [new[0], read_off(new[1]), new[2]] == pytest.approx(
        [mark, scaled.item(), scaler.inverse_transform(scaled).item()]
    )


@pytest.mark.parametrize(
    ("mark", "clip", "words"),
    [
        (45, False, "45 → −0.375 → 45. Outside"),
        (120, True, "120 → 1 → 100. Clipped"),
        (100, True, "100 → 1 → 100. Inside"),
    ],
)
def test_headline_tells_the_three_cases_apart(scene, mark, clip, words):
    scene.move(mark=mark, clip=clip)
    assert scene.figure.get_suptitle().startswith(words)
