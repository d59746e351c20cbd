"""The exported pages, opened from the disk."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from scalelab import cli
from tools.browser import chromium


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("讲义 一")
    cli.main(["export", str(folder), "--teacher"])
    return folder


def test_every_page_is_whole_with_no_outside_request_and_no_raw_tex(site):
    with chromium() as page:
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.route(re.compile("^https?:"), lambda route: route.abort())
        pages = sorted(site.rglob("*.html"))
        for path in pages:
            page.goto(path.as_uri())
            assert page.evaluate(
                "[...document.images].every(each => each.naturalWidth && each.alt)"
            ), path
            for link in page.evaluate("[...document.links].map(each => each.href)"):
                assert (
                    link.startswith("http") or Path(url2pathname(urlsplit(link).path)).exists()
                ), link
            assert page.locator(".mermaid, .jp-Mermaid").count() == 0, path
            page.evaluate(
                "document.querySelectorAll('pre, code, style, script').forEach(each => each.remove())"
            )
            assert not re.search(
                r"\\[a-zA-Z(\[]|\$(?!\d)|\*\*", page.locator("body").text_content()
            ), path
    assert [url for url in requested if not url.startswith("data:")] == [p.as_uri() for p in pages]


def test_formulas_are_drawn_and_answers_open_for_printing(site):
    with chromium() as page:
        page.goto((site / "lessons/en/02_standardization.html").as_uri())
        above, below = (
            part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all()
        )
        assert above["y"] + above["height"] <= below["y"]
        answer = page.get_by_text("0.0 8.16")
        assert not answer.is_visible()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert answer.is_visible()
