from itertools import product

import numpy as np
import pytest
from explore_cafeteria import EXPLORER, PER_KILOGRAM, PER_MINUTE, split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from scalelab.explorers import Scene

UNITS = list(product(PER_KILOGRAM, PER_MINUTE))


@pytest.fixture(scope="module")
def scene():
    return Scene(EXPLORER)


def spokes(scene):
    """The student and the neighbours that the picture joins, in kilograms and minutes."""
    (line,) = (each for each in scene.figure.axes[0].lines if each.get_linestyle() == "-")
    return line.get_xydata()[0], line.get_xydata()[1::2]


@pytest.mark.parametrize(("weight_unit", "time_unit"), UNITS)
@pytest.mark.parametrize("student", [1, 90])
def test_raw_picture_follows_the_distances(scene, weight_unit, time_unit, student):
    scene.move(weight_unit=weight_unit, time_unit=time_unit, student=student)
    X_train, X_test, _, _ = split()
    units = np.array([PER_KILOGRAM[weight_unit], PER_MINUTE[time_unit]])
    star, neighbours = spokes(scene)
    assert np.array_equal(star, X_test[student - 1])

    squares = ((X_train - star) * units) ** 2
    drawn = (((neighbours - star) * units) ** 2).sum(axis=1)
    assert drawn == pytest.approx(np.sort(squares.sum(axis=1))[:5])
    _, seen, bars = scene.figure.axes
    heights = [bar.get_height() for bar in bars.patches]
    assert heights == pytest.approx(squares.sum(axis=0) / squares.sum())
    extent = np.ptp(np.vstack([line.get_xydata() for line in seen.lines]), axis=0)
    ranges = np.ptp(X_train * units, axis=0)
    assert extent == pytest.approx(2 * ranges / ranges.max())


def test_after_scaling_no_unit_changes_any_neighbour():
    for student in EXPLORER.controls["student"].values:
        found = {frozenset(EXPLORER.compute(*units, True, student).neighbours) for units in UNITS}
        assert len(found) == 1


@pytest.mark.parametrize("scaled", [False, True])
def test_headline_agrees_with_scikit_learn(scene, scaled):
    X_train, X_test, y_train, y_test = split()
    grams = [1000, 1]
    model = make_pipeline(MinMaxScaler() if scaled else None, KNeighborsClassifier(5))
    guesses = model.fit(X_train * grams, y_train).predict(X_test * grams)
    for row in (np.argmax(guesses == y_test), np.argmin(guesses == y_test)):
        scene.move(weight_unit="g", scaled=scaled, student=row + 1)
        verdict = "right" if guesses[row] == y_test[row] else "wrong"
        assert f"{('small', 'large')[guesses[row]]}: {verdict}" in scene.figure.get_suptitle()
        assert scene.figure.get_suptitle().endswith(f"{(guesses == y_test).mean():.2f}")
