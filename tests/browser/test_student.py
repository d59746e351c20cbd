"""A student's first period, in real JupyterLab started by `scalelab`."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tools.browser import lab

LESSON, WORKSHEET = (f"{kind}/zh/02_standardization.ipynb" for kind in ("lessons", "exercises"))


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    home = tmp_path_factory.mktemp("学生 的电脑")
    # Settings made for some other purpose must not open the course to others.
    careless = {"ServerApp": {"ip": "127.0.0.2"}, "IdentityProvider": {"token": ""}}
    (home / "CONFIG").mkdir()
    for name in ("jupyter_server_config.json", "jupyter_lab_config.json"):
        (home / "CONFIG" / name).write_text(json.dumps(careless), encoding="utf-8")
    with lab(home, "--lang", "zh") as running:
        requests = []
        running.page.on("request", lambda request: requests.append(request.url))
        yield running
    assert [url for url in requests if url.startswith("http") and "//127.0.0.1:" not in url] == []


def test_listens_on_loopback_with_a_token(session):
    assert session.server["url"].startswith("http://127.0.0.1:")
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(session.server["url"] + "api/contents")


def test_opens_lesson_00_with_chinese_menus(session):
    session.open()
    expect(session.notebook.locator("h1").first).to_contain_text("从这里开始")
    expect(session.page.get_by_role("menuitem", name="文件")).to_be_visible()


def test_a_slider_changes_the_picture_and_a_saved_lesson_keeps_one(session):
    session.open(LESSON)
    session.run_all()
    cell = session.go_to("explore.shift_divide()")
    picture = cell.locator("img.widget-image")
    before, address = picture.screenshot(), picture.get_attribute("src")
    cell.get_by_role("slider").first.press("End")
    expect(picture).not_to_have_attribute("src", address)
    assert picture.screenshot() != before

    session.command("docmanager:save")
    session.command("notebook:shutdown-kernel")
    session.open(LESSON)
    expect(session.go_to("explore.shift_divide()").locator(".jp-RenderedImage img")).to_be_visible()


def test_an_exercise_answered_wrongly_and_then_rightly(session):
    session.open(WORKSHEET)
    session.run_all()
    answer = 'weights_z = {}\ncheck("weights-zscore", weights_z)'
    cell = session.retype("weights_z =", answer.format([-1, 0, 1]))
    expect(cell.locator(".scalelab-card")).to_contain_text("除以 n − 1")
    cell = session.retype("weights_z =", answer.format("[-1.22，0，1.22]"))
    expect(cell.locator(".jp-OutputArea-child")).to_contain_text(["SyntaxError", "英文输入法"])
    cell = session.retype("weights_z =", answer.format([-1.22, 0, 1.22]))
    expect(cell.locator(".scalelab-card")).to_contain_text("答对了")
    expect(session.retype("progress()", "progress()")).to_contain_text("1 / 10")


def test_a_students_text_in_a_card_is_neither_html_nor_a_formula(session):
    session.open(WORKSHEET)
    session.run_all()
    cell = session.retype("weights_z =", 'check("` <img src=x> $x^2$ `", 1)')
    expect(cell.locator(".scalelab-card")).to_contain_text("<img src=x> $x^2$")
    assert cell.locator(".scalelab-card :is(img, mjx-container)").count() == 0
