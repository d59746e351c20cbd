"""A teacher at the desk, with only a mouse and a keyboard."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from scalelab.desk import BOOK
from tests.assigning.setting import answer_cells
from tests.grading.handing_in import sheet_of, type_in, write
from tools.browser import PATIENCE, lab

pytestmark = pytest.mark.slow
ANSWER = "<script>document.title = 'ran'</script> It counts deviations."


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with lab(tmp_path_factory.mktemp("teacher"), "--teacher", "--lang", "en") as running:
        running.open()
        yield running


@pytest.fixture
def desk(session):
    with followed(session.page, session.home.get_by_role("link", name="Teacher's desk")) as page:
        yield page


def followed(page, link):
    with page.expect_popup() as opened:
        link.click()
    opened.value.set_default_timeout(PATIENCE)
    opened.value.wait_for_load_state()
    return opened.value


def click(page, name):
    """A link or a button that leads to a new page."""
    with page.expect_navigation():
        page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).click()


def wait_for_work(page):
    expect(page.locator("main [role]")).to_be_visible()
    assert "Done." in page.locator("main").inner_text()


def download(page, name, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def notebooks(path):
    with zipfile.ZipFile(path) as archive:
        return [json.loads(archive.read(name)) for name in sorted(archive.namelist())]


def solved(blank, key):
    for id, cell in answer_cells(blank).items():
        cell["source"] = answer_cells(key)[id]["source"]
    for cell in blank["cells"]:
        if any(tag.startswith("written:") for tag in cell["metadata"].get("tags", ())):
            cell["source"] = ANSWER
    return json.dumps(blank).encode()


def test_from_a_roster_to_a_marked_workbook(session, desk, tmp_path):
    write(tmp_path, {"名单.csv": "学号,姓名\n1001,张三\n1002,李四\n1003,王五".encode("gbk")})
    click(desk, "1 Class list")
    desk.get_by_label("Class list").set_input_files(tmp_path / "名单.csv")
    click(desk, "Load the list")
    wait_for_work(desk)

    click(desk, "2 Assign")
    desk.get_by_label("Name", exact=True).fill("week 2")
    desk.locator("[value='02_standardization']").check()
    desk.get_by_text("How do I write one?").click()
    example = download(desk, "Download this example", tmp_path)
    desk.get_by_label("Your own questions").set_input_files(example)
    click(desk, "Make it")
    wait_for_work(desk)
    click(desk, "Get the files")
    blanks, keys = (notebooks(download(desk, n, tmp_path)) for n in ("Notebooks to", "Keys"))
    assert "my-question" in answer_cells(blanks[0])

    # 李四's file comes under 王五's name, and 王五 hands in nothing.
    first, second, _ = map(solved, blanks, keys, strict=True)
    sent = write(tmp_path / "收到的作业", {"张三/work.ipynb": first, "王五/work.ipynb": second})
    click(desk, "3 Grade")
    desk.get_by_label("Or a whole folder").set_input_files(sent)
    click(desk, "Grade the folder")
    desk.goto("about:blank")  # The work needs no page.
    desk.go_back()
    wait_for_work(desk)
    click(desk, "See the marks")
    expect(desk.locator("#missing")).to_contain_text("1002 李四, 1003 王五")
    with followed(desk, desk.get_by_role("link", name="What to reteach")) as report:
        expect(report.locator("body")).to_contain_text("Which side of the mean?")

    click(desk, "Say whose they are")
    desk.get_by_label("Whose it is").first.fill("李四")
    click(desk, "Save")
    click(desk, "4 Marks")
    expect(desk.locator("#missing")).to_have_text("week 2 (1): 1003 王五")

    click(desk, "Explain it")
    expect(desk.locator(".card").first).to_contain_text(ANSWER)
    workbook = session.folder / BOOK / "gradebook.xlsx"
    type_in(workbook, "Written answers", "李四", "Mark", 2)
    desk.get_by_label("Mark").first.fill("4.5")
    desk.get_by_label("Comment").first.fill("=Well put")
    click(desk, "Save")
    expect(desk.get_by_label("Mark").last).to_have_value("2")

    click(desk, "4 Marks")
    download(desk, "Download a copy", tmp_path)
    rows = sheet_of(tmp_path, "Gradebook")
    (core,) = (heading for heading in rows[0] if "core, out of" in heading)
    full = int(core.split()[-1])
    marked = [(row["Student"], row[core], row["week 2\nwritten"]) for row in rows]
    assert marked == [("张三", full, 4.5), ("李四", full, 2), ("王五", None, None)]
    assert sheet_of(tmp_path, "Written answers")[0]["Comment to the student"] == "=Well put"

    write(session.folder / BOOK, {"feedback/planted.html": f"<p>{ANSWER}".encode()})
    desk.goto(desk.url.replace("/marks", f"/{BOOK}/feedback/planted.html"))
    expect(desk.locator("p")).to_have_text("It counts deviations.")
    assert desk.title() == ""


def test_a_lesson_with_its_slides_and_plan(desk, tmp_path):
    desk.locator("[id='00_start']").get_by_role("button").click()
    wait_for_work(desk)
    click(desk, "Back to the lessons")
    assert zipfile.is_zipfile(download(desk, "Word plan", tmp_path))
    with followed(desk, desk.get_by_role("link", name="Slides")) as slides:
        expect(slides.locator(".reveal.ready")).to_be_visible()
    with followed(desk, desk.get_by_role("link", name="Plan", exact=True).first) as plan:
        expect(plan.locator(".lm-TabBar-tab[title*='teaching/en/00_start.ipynb']")).to_be_visible()
