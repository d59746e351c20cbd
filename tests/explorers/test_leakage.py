import numpy as np
import pytest
from explore_leakage import EDGE, EXPLORER, compute, splits
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from scalelab.explorers import Scene


def with_scikit_learn(split, way, batch, grouped):
    seen = np.vstack([split.train, split.test]) if way == "all" else split.train
    scaler = StandardScaler().fit(seen)
    model = KNeighborsClassifier().fit(scaler.transform(split.train), split.train_labels)
    order = sorted(range(len(split.test)), key=lambda row: grouped * split.test_labels[row])
    test = split.test[order]
    if way == "refit":
        batches = np.split(test, range(batch, len(test), batch))
        test = np.vstack([StandardScaler().fit_transform(rows) for rows in batches])
    elif way != "unscaled":
        test = scaler.transform(test)
    return model.score(test, split.test_labels[order])


@pytest.mark.parametrize(
    "settings",
    [
        *((way, 2, False) for way in ("right", "all", "unscaled")),
        *(("refit", batch, False) for batch in (1, 2, 10, 54)),
        *(("refit", batch, True) for batch in (3, 18)),
    ],
)
def test_plotted_accuracies_are_those_of_scikit_learn(settings):
    scene = Scene(EXPLORER)
    scene.move(**dict(zip(EXPLORER.controls, settings, strict=True)))
    expected = [with_scikit_learn(split, *settings) for split in splits()]
    assert scene.figure.axes[1].lines[-1].get_ydata() == pytest.approx(expected)
    assert f"{np.mean(expected):.3f} (" in scene.figure.get_suptitle()


@pytest.mark.parametrize(("way", "alcohol"), [("refit", 0), ("unscaled", EDGE)])
def test_test_rows_collapse_to_zero_or_leave_the_picture(way, alcohol):
    scene = Scene(EXPLORER)
    outcome = scene.move(way=way, batch=1)
    *tested, crosses = scene.figure.axes[0].lines[3:7]
    assert np.concatenate([line.get_xdata() for line in tested]) == pytest.approx([alcohol] * 54)
    assert len(crosses.get_xdata()) == round(54 * (1 - outcome.accuracies[0]))


def test_a_batch_that_looks_safe_fails_when_kinds_arrive_together():
    assert compute("refit", 18, grouped=False).accuracies.mean() > 0.93
    assert compute("refit", 18, grouped=True).accuracies.mean() < 0.6
