import numpy as np
import pytest
from explore_knn_boundary import EXPLORER, GRID, KS, NEW_PART, parts, votes
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from scalelab.explorers import Scene

SCALERS = {"raw": None, "minmax": MinMaxScaler(), "standard": StandardScaler()}
X_train, X_test, y_train, y_test = parts()


def fitted(k, scaler):
    return make_pipeline(SCALERS[scaler], KNeighborsClassifier(k)).fit(X_train, y_train)


@pytest.mark.parametrize("scaler", EXPLORER.controls["scaler"].values)
def test_predictions_are_scikit_learns_for_every_k(scaler):
    for k in range(1, KS[-1] + 1):
        model = fitted(k, scaler)
        # The slider stops at odd k; a part of the grid is enough to try the ties of an even one.
        spots = slice(None, None, 1 if k in KS else 37)
        assert np.array_equal(votes(scaler).grid[k - 1, spots], model.predict(GRID[spots])), k
        assert np.array_equal(votes(scaler).test[k - 1], model.predict(X_test)), k


@pytest.mark.parametrize("scaler", SCALERS)
@pytest.mark.parametrize("k", [1, 31])
def test_picture_shows_the_models_regions_neighbours_and_accuracy(k, scaler):
    scene = Scene(EXPLORER)
    scene.move(k=k, scaler=scaler)
    left, right = scene.figure.axes
    model = fitted(k, scaler)

    voters = [line for line in left.lines if line.get_label() in ("Good", "Faulty")]
    (rows,) = model[-1].kneighbors(NEW_PART if scaler == "raw" else model[0].transform(NEW_PART))[1]
    for label, line in enumerate(voters):
        assert np.array_equal(line.get_xydata(), X_train[rows][y_train[rows] == label])
    assert sum(len(line.get_xydata()) for line in voters) == k
    assert right.lines[-1].get_xydata()[0] == pytest.approx([k, model.score(X_test, y_test)])

    # Read the painted colours, which also shows whether islands are left unfilled.
    for line in left.lines:
        line.set_visible(False)
    scene.repaint_everything()
    spots = GRID[(np.abs(GRID) < [2.9, 2300]).all(axis=1)]
    x, y = left.transData.transform(spots).astype(int).T
    pixels = np.array(scene.picture())[::-1][y, x]
    assert np.mean((pixels[:, 0] > pixels[:, 2]) == model.predict(spots)) > 0.995


def test_headline_gives_the_lessons_accuracies():
    scene = Scene(EXPLORER)
    assert "0.635" in scene.figure.get_suptitle()
    scene.move(scaler="minmax")
    assert "0.874" in scene.figure.get_suptitle()
