import numpy as np
import pytest
from explore_model_scaler import COLUMN_NOTES, EXPLORER, MODELS, SCALERS, SPLITS, load
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler
from sklearn.svm import SVC

from scalelab.explorers import Scene


@pytest.fixture(scope="module")
def scene():
    return Scene(EXPLORER)


def bar_heights(scene):
    (bars,) = scene.figure.axes[0].collections
    return np.array([outline.vertices[:, 1].max() for outline in bars.get_paths()])


@pytest.mark.parametrize("data", COLUMN_NOTES)
@pytest.mark.parametrize("model", MODELS)
def test_plotted_scores_are_those_of_a_pipeline(scene, data, model):
    axes = scene.figure.axes[1]
    _, raw_marks, scaled_marks = axes.lines
    raw = cross_val_score(MODELS[model](), *load(data), cv=SPLITS)
    for scaler, make_scaler in SCALERS.items():
        scene.move(data=data, model=model, scaler=scaler)
        pipeline = make_pipeline(make_scaler(), MODELS[model]())
        expected = cross_val_score(pipeline, *load(data), cv=SPLITS)
        assert raw_marks.get_ydata() == pytest.approx(raw)
        assert scaled_marks.get_ydata() == pytest.approx(expected)
        assert expected.min() > axes.get_ylim()[0]
        assert f"{expected.mean():.1%}" in scene.figure.get_suptitle()


def test_standardizing_makes_the_noise_loud(scene):
    scene.move(data="noise", scaler="raw")
    assert bar_heights(scene)[4:].max() < 0.01
    scene.move(data="noise", scaler="standard")
    assert len(bar_heights(scene)) == 24 and bar_heights(scene)[4:].min() > 0.5


def test_typos_silence_their_column_unless_scaling_is_robust(scene):
    X, y = load("typos")
    assert (X[:, 0] > 1000).sum() == 4
    assert all(X[train, 0].max() > 1000 for train, _ in SPLITS.split(X, y))
    scene.move(data="typos", scaler="minmax")
    assert bar_heights(scene)[0] < 0.02
    scene.move(data="typos", scaler="robust")
    assert bar_heights(scene) == pytest.approx(1)


def test_the_svm_fails_on_typos_because_its_reach_follows_the_variance():
    def accuracy(gamma):
        pipeline = make_pipeline(RobustScaler(), SVC(gamma=gamma))
        return cross_val_score(pipeline, *load("typos"), cv=SPLITS).mean()

    assert accuracy("scale") < 0.6 and accuracy("auto") > 0.95
