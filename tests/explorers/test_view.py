import gc

import ipywidgets.widgets.widget as registry
import pytest
from matplotlib.figure import Figure

from scalelab import explore


def alive():
    gc.collect()
    return len(registry._instances), sum(type(each) is Figure for each in gc.get_objects())


def test_running_a_cell_again_frees_its_widgets_and_its_figure():
    calls = [getattr(explore, name) for name in dir(explore)]
    for call in calls:
        call()
    before = alive()
    for call in calls + [explore.shift_divide] * 10:
        call()
    assert alive() == before


def test_a_mistyped_name_lists_the_explorers():
    with pytest.raises(AttributeError, match="shift_divide"):
        explore.shift_and_divide()
