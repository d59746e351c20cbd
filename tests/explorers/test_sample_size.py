import numpy as np
import pytest
from explore_sample_size import EDGES, EXPLORER

from scalelab.explorers import Scene


@pytest.mark.parametrize("n", [2, 3, 30])
@pytest.mark.parametrize(("measure", "estimate"), [("variance", np.var), ("deviation", np.std)])
def test_picture_matches_drawing_real_samples(n, measure, estimate):
    scene = Scene(EXPLORER)
    scene.move(n=n, measure=measure)
    axes = scene.figure.axes[0]
    samples = np.random.default_rng(1).normal(size=(100_000, n))
    markers = [line for line in axes.lines if line.get_animated()]
    for ddof in (0, 1):
        real = 100 * estimate(samples, axis=1, ddof=ddof)
        assert markers[ddof].get_xdata()[0] == pytest.approx(real.mean(), rel=0.02)
        bars, counts = axes.patches[ddof].get_data().values, np.histogram(real, EDGES)[0]
        assert bars / bars.sum() == pytest.approx(counts / counts.sum(), abs=0.01)


@pytest.mark.parametrize(("n", "reading"), [(2, "41.42%"), (3, "22.47%"), (1000, "0.05%")])
def test_gap_is_that_between_the_two_deviations(n, reading):
    scene = Scene(EXPLORER)
    scene.move(n=n)
    axes = scene.figure.axes[1]
    values = np.arange(n)
    gap = 100 * (values.std(ddof=1) / values.std() - 1)
    assert axes.lines[-1].get_xydata()[0] == pytest.approx([n, gap])
    assert axes.texts[0].get_text() == reading
