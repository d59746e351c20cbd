import matplotlib as mpl
import pytest

from scalelab import feedback
from scalelab.text import set_language

mpl.use("agg")  # On a desktop, a worksheet's plt.show() would open a window and wait.


@pytest.fixture(autouse=True)
def fresh_notebook_state():
    set_language("en")
    feedback.results.clear()
    feedback.carried.clear()
    feedback.assigned.clear()
