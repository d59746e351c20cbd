import numpy as np
import pytest
from explore_neighbours import EXPLORER, FRUITS, KINDS, NAMES
from sklearn.neighbors import KNeighborsClassifier

from scalelab.explorers import Scene


@pytest.mark.parametrize("k", [1, 5])
@pytest.mark.parametrize("fruit", [(3.5, 3.5), (3.5, 9.5), (9.5, 3.5), (9.5, 9.5), (7, 5.5)])
def test_the_picture_shows_what_knn_finds(fruit, k):
    scene = Scene(EXPLORER)
    scene.move(width=fruit[0], height=fruit[1], k=k)
    plane, tally = scene.figure.axes
    model = KNeighborsClassifier(k).fit(FRUITS, KINDS)
    spokes, star = (line.get_xydata() for line in plane.lines if line.get_animated())
    assert np.array_equal(star, [fruit])
    lengths = np.linalg.norm(spokes[1::2] - spokes[::2], axis=1)
    assert lengths == pytest.approx(model.kneighbors([fruit])[0][0])
    votes = [bar.get_height() for bar in tally.patches]
    assert votes == pytest.approx(k * model.predict_proba([fruit])[0])
    assert NAMES[model.predict([fruit])[0]].en in scene.figure.get_suptitle()
