import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure

from scalelab.explorers.typesetter import Typesetter
from scalelab.style import use_style


def ink(renderer_class, words, **looks):
    """Where the text lies, how much ink it has, and its colour."""
    use_style()
    renderer = renderer_class(900, 400, 100)
    Figure(figsize=(9, 4), dpi=100).text(0.5, 0.2, words, **looks).draw(renderer)
    pixels = np.asarray(renderer.buffer_rgba()).astype(float)
    rows, columns = np.nonzero(pixels[..., 3] > 64)
    box = [rows.min(), rows.max(), columns.min(), columns.max()]
    return box, pixels[..., 3].sum(), pixels[..., :3][pixels[..., 3] > 100].mean(axis=0)


@pytest.mark.parametrize(
    "words", ["Mean 6.00, k = 31: 87.4%", "准确率 0.874，R² −0.5", "two\n2 lines"]
)
@pytest.mark.parametrize(
    "looks", [{}, {"ha": "center", "color": "C3", "size": 20}, {"alpha": 0.5}, {"rotation": 90}]
)
def test_text_looks_as_matplotlib_draws_it(words, looks):
    (box, amount, color), usual = ink(Typesetter, words, **looks), ink(RendererAgg, words, **looks)
    assert box == pytest.approx(usual[0], abs=4)
    assert amount == pytest.approx(usual[1], rel=0.05)
    assert color == pytest.approx(usual[2], abs=3)
