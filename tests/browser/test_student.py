"""A student's first period, slips included, in real JupyterLab started by `scalelab`."""

import csv
import json
import re
import subprocess
import zipfile

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from scalelab import catalogue, workspace
from tools.browser import SCALELAB, lab

TOPIC = "02_standardization"
WORKSHEET = f"exercises/zh/{TOPIC}.ipynb"
ANSWER = "answer:weights-zscore"
RIGHT, WRONG = (
    f'weights_z = {values}\ncheck("weights-zscore", weights_z)'
    for values in ([-1.22, 0, 1.22], [-1, 0, 1])
)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with lab(tmp_path_factory.mktemp("学生 的电脑"), "--lang", "zh") as running:
        requests = []
        running.page.on("request", lambda request: requests.append(request.url))
        yield running
    assert [url for url in requests if url.startswith("http") and "//127.0.0.1:" not in url] == []


def sources(session):
    return session.page.evaluate(
        "window.jupyterapp.shell.currentWidget.model.sharedModel.cells.map(cell => cell.source)"
    )


def sign(session, name, student_id):
    session.open()
    session.home.locator("#who").evaluate("who => who.open = true")
    session.home.get_by_label("姓名").fill(name)
    session.home.get_by_label("学号").fill(student_id)
    session.home.get_by_role("button", name="记住我").click()
    expect(session.home.locator("#who summary")).to_contain_text(f"{student_id} {name}")


def test_it_starts_on_the_home_page_with_chinese_menus(session):
    session.open()
    expect(session.page.get_by_role("menuitem", name="文件")).to_be_visible()
    session.home.locator("#next a").first.click()
    session.wait_for("lessons/zh/00_start.ipynb")


def test_a_name_stays_text(session):
    name = '<img src=x>"\\{{7*7}}/..'
    sign(session, name, "'1")
    assert session.home.locator("img").count() == 0
    profile, assigned = workspace.Profile.of(session.folder), {}
    exec(profile.signature, assigned)
    assert assigned["student"] == f"'1 {name}"


def test_from_the_home_page_to_the_teachers_marks(session, tmp_path):
    sign(session, "周五", "0303")
    (session.folder / "data/我的表.csv").write_text("a,b\n1,2\n", encoding="utf-8")
    session.home.locator(f"[data-open='{WORKSHEET}']").click()
    session.wait_for(WORKSHEET)
    expect(session.notebook.locator(".jp-CodeCell").first).to_contain_text("0303 周五")
    session.run_all()
    expect(session.retype(ANSWER, WRONG).locator(".scalelab-card")).to_contain_text("✗")
    expect(session.retype(ANSWER, RIGHT).locator(".scalelab-card")).to_contain_text("✓")

    session.open()  # Nothing was saved by hand.
    listing = catalogue.worksheet(TOPIC)
    expect(session.home.locator(f"[id='{TOPIC}']")).to_contain_text(f"1 / {len(listing.core)}")
    expect(session.home.locator("#next")).to_contain_text(WORKSHEET)
    left = [str(listing.ids.index(id) + 1) for id in listing.core if id != "weights-zscore"]
    expect(session.home.locator("#gathered")).to_contain_text(f"还没作答： {', '.join(left)}")
    with session.page.expect_download() as download:
        session.home.get_by_role("link", name="打包我的作业").click()
    download.value.save_as(hand_in := tmp_path / "in" / download.value.suggested_filename)
    assert hand_in.name == "0303-周五.zip"
    with zipfile.ZipFile(hand_in) as archive:
        assert archive.namelist() == [WORKSHEET, "data/我的表.csv"]

    subprocess.run([*SCALELAB, "grade", hand_in.parent, "--out", tmp_path / "out"], check=True)
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig", newline="") as grades:
        (row,) = (row for row in csv.DictReader(grades) if row["worksheet"])
    assert "周五" in row["student"]
    assert (row["worksheet"], row["score"]) == (TOPIC, "1")


@pytest.mark.slow
def test_a_newer_version_goes_beside_a_changed_file(session):
    record = session.folder / workspace.MEMORY / "given.json"
    older = json.loads(record.read_bytes()) | {WORKSHEET: ["an older", "version"]}
    record.write_text(json.dumps(older), encoding="utf-8")
    session.open_new("elsewhere.ipynb")
    session.open()
    session.home.get_by_role("button", name="获取新版").click()
    expect(session.home.locator("#others")).to_contain_text(f"{TOPIC}-new.ipynb")
    expect(session.home.locator("#outdated")).to_have_count(0)


@pytest.mark.slow
def test_a_wrecked_exercise_is_restored_and_the_other_answers_stay(session):
    session.open(WORKSHEET)
    other = f"answer:{catalogue.worksheet(TOPIC).ids[-1]}"
    session.type_over(other, "# my other answer")
    session.type_over(ANSWER, "wrecked")
    wrecked = sources(session)
    session.page.evaluate(
        """() => {
            const {content, model} = window.jupyterapp.shell.currentWidget;
            model.sharedModel.cells[content.activeCellIndex - 1].setSource("A wrecked prompt");
        }"""
    )
    session.notebook.get_by_text("还原本题").click()
    expect(session.notebook.get_by_text("wrecked")).to_have_count(0)
    original = nbformat.read(workspace.original_of(WORKSHEET), 4)
    (starter,) = (cell.source for cell in original.cells if ANSWER in cell.metadata.get("tags", ()))
    assert sources(session) == [starter if each == "wrecked" else each for each in wrecked]


@pytest.mark.slow
def test_progress_counts_no_answer_that_has_changed_since_it_ran(session):
    start = f'from scalelab import *\nsetup("zh", worksheet="{TOPIC}: weights-zscore")'
    answer = v4.new_code_cell(RIGHT.replace("1.22]", "top]"), metadata={"tags": [ANSWER]})
    session.open_new("order.ipynb", start, "top = 1.22", answer, "progress()")

    def progress():
        session.go_to("progress()")
        session.command("notebook:run-cell")
        return session.notebook.locator(".jp-CodeCell").last.locator(".scalelab-card")

    session.run_all()
    expect(progress()).to_contain_text("1 / 1")
    session.retype("top =", "top = 5")
    expect(progress()).to_contain_text(re.compile("0 / 1.*需要重新运行"))
    session.retype("top =", "top = 1.22")
    expect(progress()).to_contain_text("1 / 1")
    session.type_over(ANSWER, "weights_z = nope")
    expect(progress()).to_contain_text(re.compile("0 / 1.*需要重新运行"))
    session.retype(ANSWER, "weights_z = nope")
    expect(progress()).to_contain_text(re.compile("0 / 1.*还不对"))


@pytest.mark.slow
def test_slips_of_the_keys_leave_an_answer_cell_as_it_is(session):
    answer = v4.new_code_cell("x = 1", metadata={"tags": [ANSWER]})
    session.open_new("keys.ipynb", answer, "# a cell of my own", "# last")
    session.page.wait_for_function(
        "window.jupyterapp.shell.currentWidget.model.cells.get(0).getMetadata('deletable') === false"
    )
    for text, keys in [(ANSWER, "ddxmr"), ("my own", "dd")]:
        cell = session.go_to(text)
        cell.locator(".jp-InputPrompt").click()
        for key in keys:
            session.page.keyboard.press(key)
    expect(session.notebook.locator(".jp-CodeCell .cm-content")).to_have_text(["x = 1", "# last"])


def test_run_all_goes_on_after_an_error_which_is_explained_with_no_setup(session):
    session.open_new("errors.ipynb", "print(nope)", "x = (", "print(6 * 7)")
    session.run_all()
    outputs = session.notebook.locator(".jp-OutputArea")
    expect(outputs).to_contain_text(["停在了这里", "停在了这里", "42"])


@pytest.mark.slow
def test_an_earlier_save_can_be_brought_back(session):
    session.open_new("saves.ipynb", "# start")
    for old, new in [("start", "# good work"), ("good", "# overwritten")]:
        session.type_over(old, new)
        session.page.evaluate("window.jupyterapp.shell.currentWidget.context.save()")  # Autosave.
    session.notebook.get_by_text("历史版本").click()
    session.page.locator(".jp-Dialog select").select_option(index=1)
    session.page.locator(".jp-Dialog .jp-mod-accept").click()
    session.page.locator(".jp-Dialog .jp-mod-warn").click()
    expect(session.notebook.locator(".cm-content")).to_have_text("# good work")


@pytest.mark.slow
def test_kernels_left_behind_end_and_their_notebooks_still_work(session):
    session.open_new("left-0.ipynb", "# start")
    session.retype("start", "print(6 * 7)")
    for number in (1, 2, 3):
        session.open_new(f"left-{number}.ipynb", "1")
        session.run_all()
    session.page.wait_for_function(
        """[...window.jupyterapp.serviceManager.sessions.running()].map(each => each.path).sort()
            .join() == "left-1.ipynb,left-2.ipynb,left-3.ipynb" """
    )
    session.command("docmanager:open", path="left-0.ipynb")
    assert sources(session) == ["print(6 * 7)"]
    expect(session.retype("6 * 7", "print(7 * 8)").locator(".jp-OutputArea")).to_have_text("56")


@pytest.mark.slow
def test_a_slider_changes_the_picture_and_a_saved_notebook_keeps_one(session):
    session.open_new("slider.ipynb", "from scalelab import explore\nexplore.shift_divide()")
    session.run_all()
    picture = session.notebook.locator("img.widget-image")
    before, address = picture.screenshot(), picture.get_attribute("src")
    session.notebook.get_by_role("slider").first.press("End")
    expect(picture).not_to_have_attribute("src", address)
    assert picture.screenshot() != before

    session.command("docmanager:save")
    session.open("slider.ipynb")
    expect(session.notebook.locator(".jp-RenderedImage img")).to_be_visible()


@pytest.mark.slow
def test_a_quiz_opens_its_feedback_and_a_students_text_in_a_card_stays_text(session):
    start = "from scalelab import check, quiz"
    session.open_new("cards.ipynb", start, 'quiz("what-fit-does")', 'check("`<img> $x^2$`", 1)')
    session.run_all()
    quiz, card = (session.notebook.locator(".scalelab-card").nth(n) for n in (0, 1))
    expect(quiz.locator("details div").first).to_be_hidden()
    quiz.locator("summary").first.click()
    expect(quiz.locator("details div").first).to_be_visible()
    expect(card).to_contain_text("<img> $x^2$")
    assert card.locator(":is(img, mjx-container)").count() == 0


@pytest.mark.slow
def test_keys_on_a_mac(session):
    session.command("docmanager:save-all")
    session.page.add_init_script(
        "Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})"
    )
    session.page.goto("about:blank")
    session.page.goto(f"{session.server['url']}lab?reset")
    expect(session.home.locator("#keys")).to_contain_text("⌘ + S")
    for modifier in ("Meta", "Control"):
        session.open_new(path := f"{modifier}.ipynb", v4.new_code_cell("# start"))
        editor = session.notebook.locator(".cm-content")
        editor.click()
        editor.press("x")
        expect(editor).to_have_text("# startx")
        editor.press(f"{modifier}+z")
        expect(editor).to_have_text("# start")
        editor.press("y")
        with session.page.expect_response(
            lambda got: got.request.method == "PUT" and path in got.url
        ):
            editor.press(f"{modifier}+s")
        assert nbformat.read(session.folder / path, 4).cells[0].source == "# starty"
