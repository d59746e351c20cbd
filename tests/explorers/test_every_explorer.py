"""What must hold for every explorer. The files beside this one assert on what each plots."""

import logging
from itertools import product

import numpy as np
import pytest
from matplotlib.text import Text as Label

from scalelab import course, explore
from scalelab.explorers import Scene, Slider
from scalelab.explorers.view import View
from scalelab.text import LANGUAGES, set_language

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=dir(explore))
def explorer(request):
    return course.explorer(request.param).EXPLORER


def extremes(control):
    return (
        [control.values[0], control.values[-1]] if isinstance(control, Slider) else control.values
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_extremes_draw_with_every_glyph_and_no_text_cut_off(explorer, language, caplog):
    set_language(language)
    caplog.set_level(logging.WARNING)  # A glyph missing from a formula is logged, not warned.
    scene = Scene(explorer)
    page = scene.figure.bbox.padded(1)
    labels = [each for each in scene.figure.findobj(Label) if each.get_animated()]
    for values in product(*map(extremes, explorer.controls.values())):
        scene.move(**dict(zip(explorer.controls, values, strict=True)))
        for label in (each for each in labels if each.get_text() and each.get_visible()):
            box = label.get_window_extent()
            assert page.contains(*box.min) and page.contains(*box.max), (values, label.get_text())
    assert caplog.records == []


def test_every_control_changes_the_picture_and_changes_it_back(explorer):
    view = View(explorer)
    first = view.image.value
    for name, control in explorer.controls.items():
        pictures = set()
        for value in extremes(control):
            view.controls[name].value = value
            pictures.add(bytes(view.image.value))
        assert len(pictures) == len(extremes(control)), name
        view.controls[name].value = control.start
        assert view.image.value == first
    view.close()


def test_everything_that_moves_is_redrawn(explorer):
    scene = Scene(explorer)
    for end in (0, -1):
        scene.move(**{name: control.values[end] for name, control in explorer.controls.items()})
        quick = np.array(scene.picture())
        scene.repaint_everything()
        assert np.array_equal(quick, np.array(scene.picture()))
