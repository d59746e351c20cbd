"""The builder, on a small course of its own."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from scalelab import catalogue, course, sources
from scalelab.authoring import budget, build, jobs, lesson, worksheet

REAL = course.SOURCE
PAGE = """# Title
zh:
# 标题

```python
total = 2 - 5  # «a sum|求和»
total
```

```python claim
assert total < 0
```

en: It is {{ total:.1f }}.
zh: 结果是 {{ total:.1f }}。
"""


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    def forget():
        for cached in (catalogue.question, catalogue.exercise, catalogue.worksheet):
            cached.cache_clear()

    monkeypatch.setattr(course, "ROOT", tmp_path)
    monkeypatch.setattr(course, "SOURCE", tmp_path / "course")
    forget()
    yield course.SOURCE
    forget()


@pytest.fixture
def page(small_course, monkeypatch):
    monkeypatch.setattr(jobs, "LANGUAGES", ["zh"])
    path = small_course / "trial/teaching.md"
    path.parent.mkdir(parents=True)
    path.write_text(PAGE, encoding="utf-8")
    return path


def test_build_fills_in_numbers_is_reproducible_and_notices_every_edit(page):
    assert build.build([], force=False)
    (job,) = jobs.jobs()
    saved = job.targets[0].read_bytes()
    cells = [cell.source for cell in nbformat.read(job.targets[0], as_version=4).cells]
    assert cells == ["# 标题", "total = 2 - 5  # 求和\ntotal", "结果是 −3.0。"]
    assert job.is_fresh()

    job.targets[0].write_bytes(saved.replace(b'"-3"', b'"-4"'))
    assert not job.is_fresh()
    job.targets[0].write_bytes(saved)
    page.write_text(PAGE.replace("total < 0", "total < -1"), encoding="utf-8")
    assert not job.is_fresh()
    assert build.build(["trial"], force=False)
    assert job.targets[0].read_bytes() == saved


def test_a_comment_makes_nothing_stale_and_a_change_of_code_does(page, tmp_path):
    (job,) = jobs.jobs()
    style = tmp_path / "style.py"
    style.write_text('"""Looks."""\nSIZE = 14\n', encoding="utf-8")
    job.record([str(style)])
    style.write_text('"""The look."""\n\nSIZE = 14  # Points.\n', encoding="utf-8")
    assert job.is_fresh()
    style.write_text("SIZE = 15\n", encoding="utf-8")
    assert not job.is_fresh()


def test_the_build_records_what_a_lesson_really_read():
    (record, *_) = (REAL / "01_why_scale/built.txt").read_text(encoding="utf-8").splitlines()
    for name in ("data/cafeteria.csv", "explore_cafeteria.py", "pictures.py", "scalelab/style.py"):
        assert name in record
    assert "penguins" not in record


@pytest.mark.parametrize(
    ("claim", "says"),
    [
        ("assert total > 0", "AssertionError"),
        ("pass\n```\n```python\n__import__('warnings').warn('no')", "wrote a warning"),
    ],
)
def test_a_false_claim_or_a_warning_fails_the_build(page, claim, says, capsys):
    page.write_text(PAGE.replace("assert total < 0", claim), encoding="utf-8")
    assert not build.build([], force=False)
    assert says in capsys.readouterr().err
    assert not any(job.targets[0].exists() for job in jobs.jobs())


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("zh:\n# 标题\n", "", "teaching.md:1: this text needs its Chinese"),
        ("«a sum|求和»", "求和", "teaching.md:5: write words in code"),
        ("python claim", "python clam", "teaching.md:10: unknown cell option clam"),
        (
            "total\n```\n",
            "total\n```\nStray words.\n",
            "teaching.md:9: this text needs its Chinese",
        ),
        ("en: It", "<!-- revel -->\nen: It", "teaching.md:14: unknown <!-- revel -->"),
    ],
)
def test_a_faulty_source_is_reported_with_its_line(page, old, new, says):
    page.write_text(PAGE.replace(old, new), encoding="utf-8")
    with pytest.raises(sources.SourceError, match=says):
        lesson.read(page)


def test_the_manuals_one_file_adds_an_exercise_in_its_place(small_course):
    shutil.copytree(REAL / "02_standardization", small_course / "02_standardization")
    shutil.copy(REAL / "messages.md", small_course)
    manual = (Path(__file__).parents[1] / "docs/authoring.md").read_text(encoding="utf-8")
    example = re.search(r"~~~markdown\n(.*?)~~~", manual, re.DOTALL)[1]
    (small_course / "02_standardization/exercises/mark-from-z.md").write_text(example, "utf-8")

    sheet = catalogue.worksheet("02_standardization")
    assert "mark-from-z" in sheet.extension
    assert catalogue.number("mark-from-z") > len(sheet.core)
    blank, solved = ("\n".join(b.text.en for b in blocks) for blocks in worksheet.read(sheet.name))
    assert 'mark_from_z = ...\n\ncheck("mark-from-z", mark_from_z)' in blank
    assert "mark_from_z = 82\n" in solved and "70 + 1.5 × 8 = 82." in solved
    assert catalogue.exercise("mark-from-z").judge(71.5).mistake == "z-counts-points"


def faults(name, change):
    """The build's complaint about lesson 01's saved notebooks, after `change`."""
    job = next(j for j in jobs.jobs() if j.topic[:2] == "01" and j.sources[0].stem == name)
    notebooks = [nbformat.read(path, as_version=4) for path in job.targets]
    budget.enforce(job, notebooks)
    change(*(notebook.cells for notebook in notebooks))
    with pytest.raises(sources.SourceError) as raised:
        budget.enforce(job, notebooks)
    return str(raised.value)


@pytest.mark.parametrize(
    ("make", "source", "says"),
    [
        (v4.new_markdown_cell, "word " * 200, "the core's length"),
        (v4.new_markdown_cell, "$x$", "before any formula"),
        (v4.new_code_cell, "x = 1\n" * 20, "lines of code"),
        (v4.new_code_cell, "# " + "宽" * 36, "74 columns"),
        (v4.new_code_cell, "explore.cafeteria()", "1 × explorer, and has 2"),
        *(
            (v4.new_code_cell, code, "come later")
            for code in ("def f(): pass", "lambda: 0", "zip()", "[x for x in y]", "f'{x}'")
        ),
    ],
)
def test_a_core_over_its_budget_is_refused(make, source, says):
    extra = make(source, metadata={"tags": ["core"]})
    assert says in faults("lesson", lambda cells, plan: cells.insert(1, extra))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [("| 41–45 |", "| 41–50 |", "from minute 0 to 45"), ("Own work", "Talk", "gives 0 minutes")],
)
def test_a_plan_that_does_not_fit_is_refused(old, new, says):
    def change(cells, plan):
        plan[0].source = plan[0].source.replace(old, new)

    assert says in faults("lesson", change)


def test_a_worksheet_with_too_large_a_core_is_refused(monkeypatch):
    everything = catalogue.Worksheet("01_why_scale", catalogue.worksheet("01_why_scale").ids)

    def change(blank, solved):
        monkeypatch.setattr(catalogue, "worksheet", lambda name: everything)

    assert "at most 4 code exercises" in faults("worksheet", change)
