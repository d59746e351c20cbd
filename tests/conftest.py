import pytest

from scalelab import feedback
from scalelab.text import set_language


@pytest.fixture(autouse=True)
def fresh_notebook_state():
    set_language("en")
    feedback.results.clear()
