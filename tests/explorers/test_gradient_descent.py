from itertools import product

import numpy as np
import pytest
from explore_gradient_descent import ARRIVED, EXPLORER, START, compute

from scalelab.explorers import Scene

RATES, RATIOS = (control.values for control in EXPLORER.controls.values())


def table(ratio):
    """Uncorrelated columns with deviations 1 and `ratio`, for a target of 0."""
    return np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * [1, ratio]


def descend(rate, ratio, steps):
    X, path = table(ratio), [START]
    for _ in range(steps):
        path.append(path[-1] - rate * 2 * (X @ path[-1]) @ X / len(X))
    return np.array(path)


@pytest.mark.parametrize("rate", [RATES[0], 0.035, RATES[-1]])
@pytest.mark.parametrize("ratio", [RATIOS[0], 5, RATIOS[-1]])
def test_the_picture_shows_real_steps_on_real_contours(rate, ratio):
    scene = Scene(EXPLORER)
    scene.move(rate=rate, ratio=ratio)
    rings, path = (line.get_xydata() for line in scene.figure.axes[0].lines[:2])
    assert len(path) > 1
    assert path == pytest.approx(descend(rate, ratio, len(path) - 1))
    first_ring = rings[: np.isnan(rings[:, 0]).argmax()]
    assert np.mean((first_ring @ table(ratio).T) ** 2, axis=1) == pytest.approx(1)


@pytest.mark.parametrize(("rate", "ratio"), [(0.001, 10), (0.035, 5), (0.5, 1), (0.9, 1)])
def test_the_count_is_the_first_step_at_the_bottom(rate, ratio):
    path = descend(rate, ratio, compute(rate, ratio).steps_needed)
    before, last = np.linalg.norm(path[-2:], axis=1) / np.linalg.norm(START)
    assert before > ARRIVED >= last


def test_every_stable_setting_arrives_and_narrower_valleys_take_longer():
    fewest = {}
    for rate, ratio in product(RATES, RATIOS):
        steps = compute(rate, ratio).steps_needed
        assert (steps is not None) == (round(rate * ratio**2, 9) < 1), (rate, ratio)
        if steps:
            fewest[ratio] = min(steps, fewest.get(ratio, steps))
    assert fewest[1] == 1 and fewest[5] > 50 and fewest[10] > 200


@pytest.mark.parametrize(
    ("rate", "words"), [(0.035, "Steps needed"), (0.04, "bounces"), (0.045, "Diverges")]
)
def test_headline_on_either_side_of_the_limit(rate, words):
    scene = Scene(EXPLORER)
    scene.move(rate=rate, ratio=5)
    assert words in scene.figure.get_suptitle()
