import os
import re
import shutil
import subprocess
from pathlib import Path

import docx
import pytest
from bs4 import BeautifulSoup

from scalelab import catalogue, cli, course, handouts
from scalelab.explorers import Explorer, Slider, Switch, frames, headline
from scalelab.handouts import live
from scalelab.text import Text, say

ONE = ("--lang", "zh", "--only", "01")
DECK, PLAN = "slides/zh/01_why_scale.html", "teaching/zh/01_why_scale.docx"
TICKETS, KEY = "tickets/zh/01_why_scale.docx", "tickets/zh/01_why_scale_key.docx"
AN_ANSWER = "改用毫米后是身高"


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("教师 用")
    cli.main(["export", str(folder), *ONE, "--teacher"])
    return folder


@pytest.fixture
def folder(teachers, tmp_path):
    """Empty but for the frames, which take seconds."""
    shutil.copytree(teachers / ".scalelab-frames", tmp_path / ".scalelab-frames")
    return tmp_path


def export(folder, *options):
    cli.main(["export", str(folder), *ONE, *options])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def slides(folder):
    return BeautifulSoup((folder / DECK).read_bytes(), "html.parser").select("section")


def words(path):
    return "".join(docx.Document(path).element.xpath("//w:t/text()"))


def test_only_the_teachers_export_holds_notes_and_keys(folder, teachers):
    export(folder)
    assert {path.relative_to(folder).as_posix() for path in folder.glob("[!.]*/*/*")} == {
        f"{kind}/zh/01_why_scale.html" for kind in ("lessons", "exercises", "slides")
    }
    quiz = catalogue.exercise("supermarket")
    for secret in (AN_ANSWER, quiz.lettered[quiz.right_letter].feedback.zh, "设计意图"):
        assert secret.encode() in (teachers / DECK).read_bytes()
        assert not any(secret.encode() in content for content in contents(folder).values())


def test_a_slides_notes_are_the_plans_rows_for_its_section(teachers):
    for slide in slides(teachers)[1:]:
        rows = " ".join(each.get_text() for each in slide.select(".notes strong"))
        assert rows
        numbers = re.compile(r"\b1\.\d\b")
        assert set(numbers.findall(rows)) == set(numbers.findall(slide.header.get_text(" ")))


def test_the_deck_is_the_core_and_no_answer_is_seen_with_its_question(teachers):
    at_first = []
    for slide in slides(teachers):
        for later in slide.select(".step.fragment, .replies, .notes"):
            later.decompose()
        at_first.append(slide.get_text())
    for question, answer in (
        ("问题出在哪儿", "选 C"),
        ("largest = ...", "train.max"),
        ("当堂检测", AN_ANSWER),
    ):
        (asking,) = (text for text in at_first if question in text)
        assert answer not in asking
    assert not any("1.4" in text or "setup(" in text for text in at_first)


def test_the_plan_has_real_headings_and_tables_on_a4(teachers):
    plan = docx.Document(teachers / PLAN)
    headings = [each.text for each in plan.paragraphs if each.style.name == "Heading 1"]
    assert {"学情分析", "教学过程", "板书设计"} < set(headings) and headings[-1] == "教学反思"
    assert [cell.text for cell in plan.tables[0].rows[0].cells][2:] == [
        "教师活动",
        "学生活动",
        "设计意图",
    ]
    assert plan.tables[-1].cell(0, 0).text == ""
    assert round(plan.sections[0].page_width.mm) == 210
    assert plan.styles["Normal"].element.xpath(".//w:rFonts/@w:eastAsia") == ["宋体"]


def test_tickets_come_several_to_a_sheet_with_the_key_apart(teachers):
    assert words(teachers / TICKETS).count("应该除以多少") == 6
    assert AN_ANSWER not in words(teachers / TICKETS) and AN_ANSWER in words(teachers / KEY)


def test_a_second_export_reuses_frames_until_the_explorer_changes(folder, monkeypatch):
    recorded, told = [], []
    monkeypatch.setattr(live, "record", lambda *_: recorded.append(say("en", "zh")) or {})
    handouts.export(folder, ["zh"], False, ["1"], told.append)
    assert not recorded and told == sorted(told) and told[-1] == 1

    shutil.copytree(course.SOURCE / "01_why_scale", folder / "course/01_why_scale")
    with (folder / "course/01_why_scale/explore_cafeteria.py").open(
        "a", encoding="utf-8"
    ) as source:
        source.write("NEIGHBOURS = 3\n")
    monkeypatch.setattr(course, "SOURCE", folder / "course")
    live.packed("cafeteria", "zh", folder / ".scalelab-frames", told.append)
    assert recorded == ["zh"] and say("en", "zh") == "en"
    assert len(list((folder / ".scalelab-frames").iterdir())) == 1


def test_edited_files_stay_and_untouched_ones_are_renewed(folder, capsys):
    export(folder, "--teacher")
    plan = docx.Document(folder / PLAN)
    plan.tables[-1].cell(0, 0).text = "下次多留五分钟"
    plan.save(folder / PLAN)
    (folder / DECK).write_bytes((folder / DECK).read_bytes().replace(b"<h2>", b"<h2>3B ", 1))
    (folder / KEY).write_bytes(b"my own file")
    before = contents(folder)
    done = handouts.export(folder, ["zh"], True, ["01"])
    assert set(done.kept) == {folder / PLAN, folder / DECK, folder / KEY}
    assert folder / TICKETS in done.written
    export(folder, "--teacher")
    assert str(folder / PLAN) in capsys.readouterr().out
    assert all(path.read_bytes() == before[path] for path in done.kept)


def test_a_page_of_the_first_release_is_replaced_and_nobody_elses(folder):
    (folder / "index.html").write_text('<meta name="generator" content="scalelab">', "utf-8")
    export(folder)
    assert DECK in (folder / "index.html").read_text("utf-8")
    (folder / "index.html").write_text("my home page", "utf-8")
    before = contents(folder)
    with pytest.raises(SystemExit, match=r"index\.html"):
        export(folder, "--teacher")
    assert contents(folder) == before


def test_an_interrupted_export_loses_nothing(folder, monkeypatch):
    export(folder)
    before = contents(folder)

    def stop_halfway(path, content):
        path.write_text("half", "utf-8")
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", stop_halfway)
    with pytest.raises(SystemExit):
        export(folder)
    assert contents(folder) == before


def test_a_students_copy_is_not_written_among_a_teachers_files(folder):
    export(folder, "--teacher")
    for left in ("solutions", "teaching", "tickets", "slides"):
        with pytest.raises(SystemExit, match=left):
            export(folder)
        shutil.rmtree(folder / left)
    export(folder)


def test_one_more_topic_joins_the_contents_and_an_unknown_one_is_named(folder):
    export(folder)
    export(folder, "--only", "closing_test")
    index = (folder / "index.html").read_text("utf-8")
    assert DECK in index and "exercises/zh/closing_test.html" in index
    with pytest.raises(SystemExit, match=r"99.*01_why_scale"):
        export(folder, "--only", "99")


def test_frames_share_pieces_keep_text_as_text_and_place_handles():
    def draw(figure):
        figure.set_layout_engine("none")
        title, axes = headline(figure), figure.add_axes((0, 0, 1, 1), xlim=(0, 4), ylim=(-1, 1))
        (dot,) = axes.plot([], [], "o", animated=True, gid="drag:x")
        return lambda state: (dot.set_data([state[0]], [0]), title.set_text(f"<b>{state[1]}"))

    label = Text("x", "x")
    controls = {"on": Switch(label), "x": Slider(label, range(9), 1, exported=(1, 2, 8))}
    recorded = frames.record(
        Explorer(description=label, controls=controls, compute=lambda on, x: (x, on), draw=draw)
    )
    assert len(recorded["frames"]) == 6 and len(recorded["pieces"]) == 3 + 2
    assert "&lt;b&gt;True" in recorded["pieces"][recorded["frames"][-1][-1]]
    assert recorded["handles"] == [{"controls": [1], "places": [[240, 200], [480, 200], None] * 2}]


@pytest.mark.parametrize("name", course.explorers())
def test_an_explorer_has_few_enough_settings_to_export(name):
    settings = 1
    for control in course.explorer(name).EXPLORER.controls.values():
        values = frames.exported_values(control)
        assert control.start in values and set(values) <= set(control.values)
        settings *= len(values)
    assert settings <= 2500


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice") and not os.environ.get("CI"), reason="LibreOffice")
def test_libreoffice_prints_each_lessons_tickets_on_one_sheet(tmp_path):
    sheets = []
    for path in course.ROOT.glob("lessons/*/*.ipynb"):
        plan = handouts.notebook.read(course.notebook_path("teaching", path.parent.name, path.stem))
        sheets.append(tmp_path / f"{path.parent.name}_{path.stem}.docx")
        title = handouts.notebook.read(path).title
        sheets[-1].write_bytes(handouts.word.tickets_file(handouts.plan.read(plan), title))
        assert len(docx.Document(sheets[-1]).tables[0].cell(0, 0).paragraphs) > 2, path
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", *sheets], cwd=tmp_path, check=True
    )
    for sheet in sheets:
        assert len(re.findall(rb"/Type ?/Page\b", sheet.with_suffix(".pdf").read_bytes())) == 1, (
            sheet
        )
