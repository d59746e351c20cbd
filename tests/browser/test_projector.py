"""`scalelab open --projector` on a 1280 × 720 screen."""

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from scalelab import explore
from scalelab.text import LANGUAGES
from tools.browser import lab

LESSON = "lessons/en/02_standardization.ipynb"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with lab(tmp_path_factory.mktemp("teacher"), "--projector", "--lang", "en") as running:
        yield running


def open_new(session, name, *sources):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, session.folder / name)
    session.open(name)
    session.run_all()


def test_large_type_no_side_panels_and_no_trace_in_the_users_settings(session):
    session.open()
    expect(session.notebook.locator(".jp-RenderedMarkdown p").first).to_have_css(
        "font-size", "21px"
    )
    expect(session.page.locator("#filebrowser")).to_be_hidden()
    assert list(session.folder.parent.glob("CONFIG/lab/**/*.*")) == []


def test_a_saved_lesson_shows_its_quiz_and_explorer_and_hides_its_answers(session):
    session.open(LESSON)
    card = session.go_to('quiz("negative-z")').locator(".scalelab-card")
    expect(card.get_by_text("Two deviations below")).to_be_hidden()
    card.get_by_text("B. 50").click()
    expect(card.get_by_text("Two deviations below")).to_be_visible()
    expect(session.go_to("explore.shift_divide()").locator("img")).to_be_visible()

    answer = session.notebook.get_by_text("0.0 8.16")
    for prepare in (lambda: None, session.run_all):
        prepare()
        session.go_to("Class A has heights")
        expect(answer).to_be_hidden()
    session.notebook.locator(".jp-mod-active ~ .jp-Cell .jp-showHiddenCellsButton").first.click()
    expect(answer).to_be_visible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_explorer_fits_and_works_from_the_keyboard(session, language):
    calls = [f"explore.{name}()" for name in dir(explore)]
    open_new(session, f"{language}.ipynb", f"from scalelab import *; setup({language!r})", *calls)
    screen = session.notebook.locator(".jp-WindowedPanel-outer").bounding_box()
    for call in calls:
        box = session.go_to(call).locator(".scalelab-explorer")
        picture = box.locator("img.widget-image")
        expect(picture).to_have_js_property("complete", True)
        assert 400 < box.bounding_box()["height"] < screen["height"], call
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), call
        first = picture.get_attribute("src")
        for control in box.locator(
            ".widget-slider, .widget-toggle-buttons, .widget-checkbox"
        ).all():
            (target, key), (back_target, back_key) = there_and_back(control)
            target.press(key)
            expect(picture, call).not_to_have_attribute("src", first)
            back_target.press(back_key)
            expect(picture, call).to_have_attribute("src", first)


def there_and_back(control):
    """The key press that changes a control, and the one that undoes it."""
    handle, buttons = control.get_by_role("slider"), control.locator("button").all()
    if handle.count():
        presses = [(handle, "ArrowRight"), (handle, "ArrowLeft")]
        at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        return presses[::-1] if at_top else presses
    if buttons:
        buttons.sort(key=lambda button: "mod-active" in button.get_attribute("class"))
        return (buttons[0], "Space"), (buttons[-1], "Space")
    return [(control.locator("input"), "Space")] * 2


def test_a_fast_drag_skips_frames_and_ends_on_the_right_one(session):
    watch = (
        "from scalelab import explore\n"
        "from scalelab.explorers.kit import Scene, view\n"
        "explore.shift_divide()\n"
        "(shown,) = view._shown.values()\n"
        "frames = []\n"
        "shown.image.observe(frames.append, 'value')"
    )
    open_new(session, "drag.ipynb", watch, "# after")
    cell = session.go_to("explore.shift_divide()")
    cell.locator(".noUi-target").first.evaluate(
        """async ({noUiSlider: slider}) => {
            for (let step = 1; step <= 1000; step++) {
                slider.set(step % 41);
                if (step % 10 == 0) await new Promise(done => setTimeout(done));
            }
        }"""
    )
    session.page.wait_for_function(
        """async () => {
            const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const asked = {code: "", user_expressions: {at: "shown.controls['subtract'].index"}};
            const reply = await kernel.requestExecute(asked).done;
            return reply.content.user_expressions.at.data["text/plain"] == 1000 % 41;
        }"""
    )
    verdict = (
        "last = Scene(shown.scene.explorer); last.move(subtract=1000 % 41 / 4)\n"
        "print(shown.image.value == view.data_url(last.jpeg()), len(frames) <= 110)"
    )
    expect(session.retype("# after", verdict).locator(".jp-OutputArea")).to_have_text("True True")
