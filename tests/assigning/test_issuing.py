"""What `assign` writes, and what it refuses."""

import json
import re

import nbformat
import pytest

from scalelab import cli
from scalelab.assigning import issuing
from scalelab.assigning.copies import Copy
from scalelab.grading import batch, book
from scalelab.grading.records import Refusal
from tests.assigning.setting import NAME, assign, from_docs, hand_in, opened, path_of
from tests.grading.handing_in import marks, snapshot, text, type_in, without_running


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_command_takes_any_mix(language, out, tmp_path, capsys):
    own = from_docs(tmp_path, language)
    assert max(len(text(path).splitlines()) for path in own) <= 25
    (tmp_path / "list.csv").write_text("学号,姓名\n007,周五", encoding="utf-8")
    options = ["--out", out, "--roster", tmp_path / "list.csv", "--lang", language]
    cli.main(["assign", *map(str, ["01", "weights-zscore", *own, "--name", "hw", *options])])
    key = {"en": "KEY", "zh": "答案"}[language]
    for path in (out / "to-send/hw/007_周五_hw.ipynb", out / f"keys/hw/007_周五_hw_{key}.ipynb"):
        notebook = json.loads(path.read_bytes())
        assert len({cell["id"] for cell in notebook["cells"]}) == len(notebook["cells"])
        nbformat.validate(notebook)
        assert notebook["cells"][2]["source"] == 'student = "007 周五"'
        assert (
            "weights-zscore value function choice" in notebook["metadata"]["scalelab"]["worksheet"]
        )
        assert "written:explain-01" in text(path)
        assert str(path.parent) in capsys.readouterr().out or key in path.name


def test_a_late_student_changes_nobody_elses_file(out, own):
    first, _ = assign(out, own, 2, papers=1)
    before = {p: c for p, c in snapshot(out).items() if p.parent.name == NAME}
    path_of(out, first).unlink()
    assign(out, own, 3, papers=1, seed=None)
    after = {p: c for p, c in snapshot(out).items() if p.parent.name == NAME}
    assert before.items() < after.items()
    assert len(after) == len(before) + 2


def test_a_mended_name_keeps_its_copy(out, own):
    (before,) = assign(out, own, "学号,姓名\n1001,张山")
    assert assign(out, own, "学号,姓名\n1001,张三") == [before]


def test_awkward_names_get_a_file_each_and_their_own_marks(out, own, monkeypatch):
    monkeypatch.setattr(batch, "run_all", without_running)
    students = (
        '班级,学号,姓名\n一班,7,王伟\n二班,7,王伟\n二班,101,"../O\'Neil ""Al"" {x}"\n二班,102,'
        + "长" * 99
    )
    copies = assign(out, own, students, name="101")
    assert len(list((out / "to-send" / "101").iterdir())) == 4
    term, lines = hand_in(
        out,
        {
            f"101/{c.file}.ipynb": json.loads((out / f"to-send/101/{c.file}.ipynb").read_bytes())
            for c in copies
        },
    )
    assert [lines[f"101/{c.file}.ipynb"].student.label for c in copies] == [
        c.student for c in copies
    ]
    assert term.unsettled == []


def test_a_tests_notebook_holds_no_key(out, own):
    (copy,) = assign(out, [*own, "scaler-steps"], 1, is_test=True)
    written = text(path_of(out, copy))
    packed = Copy.unpack(opened(out, copy)["cells"][3]["source"].split('"""')[3])
    assert (packed.assignment.own, packed.values) == ({}, "{}")
    assert not re.search(r"hint\(|x\.mean|counts deviations|A z-score is|will try it", written)


def test_papers_are_exams_whose_marks_are_typed(out, own):
    assign(out, [*own, "scaler-steps"], 1, is_test=True, papers=2)
    a, b = (text(out / "to-print" / NAME / f"{NAME}_{letter}.html") for letter in "AB")
    assert a.partition("</header>")[2] != b.partition("</header>")[2]
    assert (a.count("(1 point)"), "Student ID" in a) == (4, True)
    assert not re.search(r"check|hint|Shift|x\.mean|Why", a)
    key, paper = (
        text(out / "keys" / NAME / f"{NAME}_A_KEY.html"),
        next(iter(book.read(out).copies.values())),
    )
    assert "x - x.mean()" in key
    assert f"<b>3.</b> {paper.variants['choice'].exercise.right_letter}<" in key
    type_in(out / "gradebook.xlsx", "Gradebook", "1001", NAME, 5)
    assert "it is out of 4" in book.enter(out, {}).notes[0].en
    type_in(out / "gradebook.xlsx", "Gradebook", "1001", NAME, 3)
    book.enter(out, {})
    assert marks(out) == {"1001": (3,)}


def test_progress_is_reported(out, own):
    seen = []
    assign(out, own, 2, papers=1, on_progress=lambda *each: seen.append(each))
    assert seen == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
def test_a_question_saved_by_notepad_reads_the_same(encoding, out, tmp_path):
    clean = text(from_docs(tmp_path, "zh")[0])
    (path := tmp_path / "第 1 题.txt").write_text(clean, encoding=encoding, newline="\r\n")
    assert assign(out, [path], 1)[0].assignment.own == {"第-1-题": clean}


@pytest.mark.parametrize(
    ("which", "old", "new", "line", "cause"),
    [
        (0, "# From", "From", 1, "title"),
        (0, "by hand", "easy", 2, "level cannot be"),
        (0, "level: by hand", "", 15, "has no mean"),
        (0, "def draw(rng):", "def draw(rng)", 8, "SyntaxError"),
        (0, "rng.choice", "rng.chose", 9, "chose"),
        (0, "{{ mean }}", "{{ maen }}", 12, "maen"),
        (0, "{{ mean }}", "{{mean}}", 12, "with its spaces"),
        (0, "{{ mean }}", "70", 12, "does not show"),
        (2, "{{ mark }}", "80", 10, "does not show"),
        (0, "z * 8", "z * sd", 15, "'sd'"),
        (0, "`mean + z`", "`mean + y`", 18, "'y'"),
        (0, "`mean + z`", "`8 * z + mean`", 5, "always gave the right answer"),
        (0, "exam_mark", "weights_z", 15, "weights-zscore uses the name"),
        (1, "x.mean()", "x.maen()", 13, "maen"),
        (1, "x.min()", "y.min()", 16, "'y'"),
        (1, "x.min()", "np.mean(x)", 16, "gives the right answer"),
        (2, "mark < 70", "mark <= 70", 12, "exactly one option"),
    ],
)
def test_a_faulty_question_is_refused_before_anything_is_written(
    which, old, new, line, cause, out, own
):
    own[which].write_text(text(own[which]).replace(old, new, 1), encoding="utf-8")
    with pytest.raises(Refusal, match=rf"{own[which].name}:{line}: .*{cause}"):
        assign(out, ["weights-zscore", own[which]])
    assert not out.exists()


@pytest.mark.parametrize(
    ("what", "name", "says"),
    [
        ("closing-test", "x", "Did you mean closing_test"),
        ("02", "../x", "must suit a folder"),
        ("02", "NUL", "must suit a folder"),
        ("02", "closing_test", "public worksheet"),
        ("02", "x", "no class list"),
    ],
)
def test_a_wrong_argument_is_refused(what, name, says, out):
    with pytest.raises(Refusal, match=says):
        issuing.assign(out, [what], name)
    assert not out.exists()


def test_an_assignment_cannot_change(out, own):
    assign(out, own)
    before = snapshot(out)
    for change in ({"what": own[:1]}, {"is_test": True}, {"name": NAME.upper()}):
        with pytest.raises(Refusal, match="cannot change"):
            assign(out, **{"what": own, "students": 5} | change)
    assert snapshot(out) == before
