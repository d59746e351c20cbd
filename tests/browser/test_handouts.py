"""Exported slides and pages, opened from the disk with no network."""

import base64
import io
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import matplotlib.text
import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from scalelab import cli, course
from scalelab.explorers import Scene
from scalelab.explorers.frames import exported_values
from scalelab.text import LANGUAGES, set_language
from tools.browser import chromium

DECK = "slides/zh/01_why_scale.html"
PLACE = "(({h, f}) => [h, f ?? -1])(Reveal.getIndices())"
FAULTS = """() => {
    const slide = Reveal.getCurrentSlide(), room = slide.querySelector(".content").getBoundingClientRect();
    const faults = [];
    for (const each of slide.querySelectorAll("header *, .step *")) {
        const box = each.getBoundingClientRect(), name = each.outerHTML.slice(0, 90);
        if (!box.height) continue;
        if (box.left < 0 || box.top < 0 || box.right > innerWidth) faults.push(`cut off: ${name}`);
        if (box.bottom > room.bottom + 2) faults.push(`too low: ${name}`);
        if (each.matches("img, .picture") && box.height < Math.min(each.naturalHeight * 0.7 || 300, 300))
            faults.push(`squeezed: ${name}`);
        const size = parseFloat(getComputedStyle(each).fontSize) * Reveal.getScale();
        if (size < 23.9 && !each.closest("math *, sub, sup")) faults.push(`${size} px: ${name}`);
    }
    return faults;
}"""
BARE = """host => {
    host.style.cssText = "width: 960px; height: 400px; flex: none; background: white; z-index: 99";
    host.shadowRoot.querySelectorAll(".handle").forEach(ring => ring.remove());
    const {x, y} = host.getBoundingClientRect();
    return [...host.shadowRoot.querySelectorAll("text")].map(each => {
        const {left, top, right, bottom} = each.getBoundingClientRect();
        return [left - x - 7, top - y - 7, right - x + 7, bottom - y + 7].map(n => Math.max(0, n | 0));
    });
}"""


@contextmanager
def offline(width=1024, height=768):
    """A page that fails the test on an error, or on a request for anything but a page itself."""
    with chromium(width, height) as page:
        trouble = []
        page.context.set_offline(True)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked.url))
        yield page
        assert not trouble


def visit(page, path):
    page.goto(path.as_uri())
    page.wait_for_function(
        "window.Reveal?.isReady() != false && !document.querySelector('.explorer:not([data-frame])')"
    )
    page.evaluate("document.fonts.ready")


def go_to(page, element):
    element.evaluate("each => Reveal.slide(Reveal.getIndices(each.closest('section')).h, 0, 99)")


@pytest.fixture(scope="module")
def one(tmp_path_factory):
    folder = tmp_path_factory.mktemp("讲义 一")
    cli.main(["export", str(folder), "--teacher", "--lang", "zh", "--only", "01"])
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("讲义 全")
    cli.main(["export", str(folder), "--teacher"])
    return folder


def step_through(page, path):
    """Press Page Down to the end, and return what is wrong with any slide at either size."""
    visit(page, path)
    places = [page.evaluate(PLACE)]
    for _ in range(page.locator(".fragment:not(li), section").count() - 1):
        page.keyboard.press("PageDown")
        places.append(page.evaluate(PLACE))
    assert len(set(map(tuple, places))) == len(places) and page.evaluate("Reveal.isLastSlide()")
    faults = []
    for width, height in ((1920, 1080), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"Math.abs(Reveal.getScale() - {height / 768}) < 0.01")
        for slide in range(places[-1][0] + 1):
            found = page.evaluate(f"Reveal.slide({slide}, 0, 99), ({FAULTS})()")
            faults += [
                f"{path.parent.name}/{path.name} {slide + 1} at {width}: {f}" for f in found[:1]
            ]
    return faults


def blurred(picture):
    """Blurred enough to forgive a pixel, but not a point out of place."""
    return np.asarray(
        picture.convert("RGB").resize((960, 400)).filter(ImageFilter.BoxBlur(7)), float
    )


def move_every_control(page, box, language):
    """After each move, the words and the picture are those of the notebook's explorer."""
    set_language(language)
    explorer = course.explorer(box.get_attribute("data-explorer")).EXPLORER
    scene, settings = Scene(explorer), explorer.start
    for name, control in explorer.controls.items():
        values = exported_values(control)
        position = len(values) - 1 if values[-1] != control.start else 0
        part = box.locator(f"[data-control={name}]")
        if part.get_attribute("class") == "range":
            part.locator("input").fill(str(position))
        else:
            (part.locator("label").nth(position) if part.locator("label").count() else part).click()
        settings[name] = values[position]
        scene.move(**settings)
        texts = (each for moving in scene.moving for each in moving.findobj(matplotlib.text.Text))
        lines = [
            line for each in texts if each.get_visible() for line in each.get_text().split("\n")
        ]
        assert sorted(box.locator(".layer text").all_text_contents()) == sorted(filter(None, lines))
    picture = box.locator(".picture")
    words = picture.evaluate(BARE)
    shown = Image.open(io.BytesIO(picture.screenshot()))
    difference = np.abs(blurred(shown) - blurred(scene.picture()))
    for left, top, right, bottom in words:  # The browser has another font.
        difference[top:bottom, left:right] = 0
    assert difference.max() < 40, settings


def pull_every_handle(page, box):
    for ring in box.locator(".handle").all():
        before, place = box.get_attribute("data-frame"), ring.bounding_box()
        ring.hover()
        page.mouse.down()
        page.mouse.move(place["x"] - 40, place["y"] + place["height"] / 2, steps=2)
        page.mouse.up()
        assert box.get_attribute("data-frame") != before
        box.locator(".reset").click()


def test_a_deck_works_alone_and_its_explorer_agrees_with_the_notebook(one, tmp_path):
    with offline() as page:
        assert step_through(page, Path(shutil.copy(one / DECK, tmp_path))) == []
        go_to(page, page.locator(".explorer"))
        move_every_control(page, page.locator(".explorer"), "zh")


def test_dragging_playing_keys_touch_and_notes(one):
    with offline() as page:
        visit(page, one / DECK)
        go_to(page, box := page.locator(".explorer"))
        here, slider = page.evaluate(PLACE), box.locator("[type=range]")
        touch = page.context.new_cdp_session(page)

        def swipe(x, y, dx, dy):
            for kind, part in (("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)):
                points = [] if part is None else [{"x": x + dx * part, "y": y + dy * part}]
                touch.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
                )

        def star():
            ring = box.locator(".handle").bounding_box()
            return np.array([ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2])

        start = star()
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(start[0] + 60, start[1] - 100, steps=3)
        page.mouse.up()
        assert np.abs(star() - start - (60, -100)).max() < 25 and slider.input_value() != "0"
        swipe(*star(), *start - star())
        expect(slider).to_have_value("0")
        assert page.evaluate(PLACE) == here

        box.locator(".play").click()
        expect(slider).not_to_have_value("0")
        box.locator(".reset").click()
        expect(slider).to_have_value("0")
        expect(box.locator(".play")).to_have_attribute("aria-pressed", "false")

        slider.focus()
        for key in ("PageDown", "PageUp", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
            assert (page.evaluate(PLACE) == here) == (key in ("PageUp", "ArrowLeft"))
        assert slider.input_value() == "0"
        swipe(800, 600, -300, 0)
        page.wait_for_function(f"Reveal.getIndices().h == {here[0] + 1}")

        with page.expect_popup() as opened:
            page.keyboard.press("s")
        expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("教师活动")


def check_page(page, path):
    visit(page, path)
    assert page.evaluate("[...document.images].every(each => each.naturalWidth && each.alt)"), path
    for link in page.evaluate("[...document.links].map(each => each.href)"):
        assert link.startswith("http") or Path(url2pathname(urlsplit(link).path)).exists(), link
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
    page.evaluate(
        "document.querySelectorAll('pre, code, style, script').forEach(each => each.remove())"
    )
    raw_marks = r"\\[a-zA-Z(\[]|\$(?!\d)|\*\*"
    assert not re.search(raw_marks, page.locator("body").text_content()), path


def pages_of(folder):
    return sorted({*folder.rglob("*.html")} - {*folder.glob("slides/*/*")})


def test_pages_fit_a_phone_bring_a_font_for_formulas_and_open_answers_to_print(one):
    with offline(360, 740) as page:
        for path in pages_of(one):
            check_page(page, path)
        visit(page, one / "lessons/zh/01_why_scale.html")
        above, below = (p.bounding_box() for p in page.locator("mfrac").first.locator("> *").all())
        assert above["y"] + above["height"] <= below["y"]
        assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
        answer = page.get_by_text("选 C。")
        assert not answer.is_visible()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert answer.is_visible()


@pytest.mark.slow
def test_every_notebook_has_a_page_that_is_whole_on_a_phone(site):
    kinds = course.STUDENT_FOLDERS + course.TEACHER_FOLDERS
    assert len(pages_of(site)) == 1 + sum(len([*course.ROOT.glob(f"{k}/*/*.ipynb")]) for k in kinds)
    with offline(360, 740) as page:
        for path in pages_of(site):
            check_page(page, path)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_deck_steps_through_and_every_control_moves(site, language):
    faults = []
    with offline() as page:
        for lesson in sorted(course.ROOT.glob(f"lessons/{language}/*.ipynb")):
            path = site / f"slides/{language}/{lesson.stem}.html"
            assert path.stat().st_size < 10_000_000
            faults += step_through(page, path)
            assert page.locator(".explorer").count(), path
            assert page.locator("section:not(:has(.notes))").count() == 0, path
            for box in page.locator(".explorer").all():
                go_to(page, box)
                pull_every_handle(page, box)
                move_every_control(page, box, language)
    assert faults == []


@pytest.mark.slow
def test_each_lesson_calls_its_explorer_as_it_is_exported(site):
    """Frames know nothing of a call's arguments, so the lesson's picture must be the first frame."""
    for path in site.glob("lessons/en/*.html"):
        shown = re.findall(
            r'data-explorer="(\w+)"><img [^>]*base64,([^"]+)', path.read_text("utf-8")
        )
        for name, png in shown:
            stored = Image.open(io.BytesIO(base64.b64decode(png)))
            first = Scene(course.explorer(name).EXPLORER).picture()
            assert np.abs(blurred(stored) - blurred(first)).max() < 10, path


@pytest.mark.slow
def test_the_report_under_the_table_explorer_follows_its_controls(site):
    with offline() as page:
        visit(page, site / "lessons/en/12_project.html")
        page.locator("[data-control=scaler] label").last.click()
        expect(page.locator(".report").first).to_contain_text("RobustScaler")
