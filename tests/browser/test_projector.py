"""`scalelab open --projector`, on the two commonest screens."""

import base64
import io

import pytest
from nbformat import v4
from PIL import Image
from playwright.sync_api import expect

from scalelab import explore
from scalelab.text import LANGUAGES
from tools.browser import lab

WHOLLY = 0.999


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with lab(tmp_path_factory.mktemp("teacher"), "--projector", "--lang", "en") as running:
        yield running


@pytest.fixture(params=[(1024, 768), pytest.param((1280, 720), marks=pytest.mark.slow)], ids=str)
def screen(session, request):
    session.page.set_viewport_size(dict(zip(("width", "height"), request.param, strict=True)))
    return session


def prose(paragraphs):
    return v4.new_markdown_cell("\n\n".join(["Some words."] * paragraphs))


def illustrated(before, after):
    Image.new("RGB", (960, 440), "teal").save(png := io.BytesIO(), "png")
    lines = ["Some words."] * before + ["![](attachment:a.png)"] + ["More words."] * after
    picture = {"image/png": base64.b64encode(png.getvalue()).decode()}
    return v4.new_markdown_cell("\n\n".join(lines), attachments={"a.png": picture})


def open_predict(session):
    folded = {"jp-MarkdownHeadingCollapsed": True, "tags": ["reveal"]}
    session.open_new(
        "predict.ipynb",
        v4.new_markdown_cell("### Predict"),
        v4.new_markdown_cell("### Reveal", metadata=folded),
        "print(6 * 7)",
        v4.new_markdown_cell("What we saw"),
        "print(7 * 8)",
        v4.new_markdown_cell("## Next"),
    )
    return session.notebook.locator(".jp-showHiddenCellsButton")


def step(session, times=1):
    for _ in range(times):
        session.page.keyboard.press("Shift+Enter")


def test_large_type_no_side_panels_and_no_trace_in_the_users_settings(screen):
    table = "import pandas\npandas.DataFrame({'weight': [60]})"
    lines = f"x = '{'x' * 66}'\nx = '{'汉' * 33}'"
    screen.open_new("type.ipynb", prose(1), table, lines)
    screen.run_all()
    for text in ("p", "td", "th"):
        expect(screen.notebook.locator(text).first).to_have_css("font-size", "21px")
    code = screen.go_to("汉").locator(".cm-scroller")
    expect(code).to_be_in_viewport(ratio=WHOLLY)
    assert code.evaluate("code => code.scrollWidth <= code.clientWidth")
    expect(screen.page.locator("#filebrowser")).to_be_hidden()
    assert list(screen.folder.parent.glob("CONFIG/lab/**/*.*")) == []


def test_a_rehearsal_leaves_the_answers_folded(session):
    unfold = open_predict(session)
    session.run_all()
    expect(session.notebook.get_by_text("What we saw").last).to_be_hidden()
    unfold.click()
    expect(session.notebook.locator("p", has_text="What we saw")).to_be_visible()
    session.command("docmanager:save")
    session.open("predict.ipynb")
    expect(session.notebook.locator(".jp-showHiddenCellsButton")).to_be_visible()
    expect(session.notebook.locator("p", has_text="What we saw")).to_be_hidden()


@pytest.mark.parametrize("way", ["mouse", "keys"])
def test_revealed_cells_run_in_turn(screen, way):
    unfold = open_predict(screen)
    expect(unfold).to_be_visible()
    if way == "mouse":
        unfold.click()
    else:
        screen.go_to("Predict").click()
        step(screen, 2)
    expect(screen.notebook.locator(".jp-CodeCell").first).to_be_focused()
    outputs = screen.notebook.locator(".jp-OutputArea-output")
    step(screen)
    expect(outputs).to_have_text(["42"])
    step(screen, 2)
    expect(outputs).to_have_text(["42", "56"])


@pytest.mark.slow
def test_a_type_along_is_blanked_again_after_a_rehearsal(session):
    session.open("lessons/en/01_why_scale.ipynb")
    blank = session.go_to("= ...").locator(".cm-content").inner_text()
    session.type_over("= ...", "rehearsed = 1")
    session.notebook.get_by_text("Restore exercise").click()
    restored = session.notebook.locator(".jp-mod-active .cm-content")
    expect(restored).to_have_text(blank, use_inner_text=True)


def test_stepping_shows_each_picture_and_explorer_whole(screen):
    chart = "#\n" * 10 + "plt.figure(figsize=(9.6, 4.4)).add_subplot().plot([1, 2]);"
    start = "import matplotlib.pyplot as plt\nfrom scalelab import explore, setup\nsetup()"
    cells = [start, prose(9), illustrated(1, 1), chart, prose(12), "explore.shift_divide()"]
    screen.open_new("steps.ipynb", *cells, illustrated(10, 10), prose(1))
    attached = screen.notebook.locator(".jp-MarkdownOutput img")
    expect(attached.last).to_have_js_property("naturalWidth", 960)
    screen.go_to("setup()").locator(".cm-content").click()
    for presses, shown in [
        (2, attached.first),
        (2, screen.notebook.locator(".jp-RenderedImage img").first),
        (3, screen.notebook.locator(".scalelab-explorer")),
    ]:
        step(screen, presses)
        expect(shown).to_be_in_viewport(ratio=WHOLLY)
    expect(shown.locator("img")).to_have_js_property("complete", True)
    expect(shown).to_be_in_viewport(ratio=WHOLLY)
    # A cell that is taller than the screen takes several presses, and one shows its picture.
    seen = []
    for _ in range(3):
        step(screen)
        top, height = (attached.last.bounding_box()[key] for key in ("y", "height"))
        room = screen.notebook.locator(".jp-WindowedPanel-outer").bounding_box()
        seen.append(room["y"] <= top and top + height <= room["y"] + room["height"])
    assert any(seen)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_explorer_fits_and_works_from_the_keyboard(screen, language):
    session = screen
    calls = [f"explore.{name}()" for name in dir(explore)]
    session.open_new(f"{language}.ipynb", f"from scalelab import *; setup({language!r})", *calls)
    session.run_all()
    room = session.notebook.locator(".jp-WindowedPanel-outer").bounding_box()
    for call in calls:
        box = session.go_to(call).locator(".scalelab-explorer")
        picture = box.locator("img.widget-image")
        expect(picture).to_have_js_property("complete", True)
        assert 400 < box.bounding_box()["height"] < room["height"], call
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), call
        first = picture.get_attribute("src")
        controls = box.locator(".widget-slider, .widget-toggle-buttons, .widget-checkbox").all()
        presses = [there_and_back(control) for control in controls]
        # All together, since one control may rightly change nothing: that is often the lesson.
        for (target, key), _ in presses:
            target.press(key)
        expect(picture, call).not_to_have_attribute("src", first)
        for _, (target, key) in reversed(presses):
            target.press(key)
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


@pytest.mark.slow
def test_a_fast_drag_skips_frames_and_ends_on_the_right_one(session):
    watch = (
        "from scalelab import explore\n"
        "from scalelab.explorers import Scene, view\n"
        "explore.shift_divide()\n"
        "(shown,) = view._shown.values()\n"
        "frames = []\n"
        "shown.image.observe(frames.append, 'value')"
    )
    session.open_new("drag.ipynb", watch, "# after")
    session.run_all()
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
