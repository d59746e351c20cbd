"""The builder, on a small course of its own."""

import nbformat
import pytest

from scalelab import course
from scalelab.authoring import build, source, worksheet

LESSON = """<!-- en -->
# Title
<!-- zh -->
# 标题

```python
total = 2 - 5  # «a sum|求和»
total
```

```python claim
assert total < 0
```

<!-- en -->
It is {{ total:.1f }}.
<!-- zh -->
结果是 {{ total:.1f }}。
"""


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "ROOT", tmp_path)
    monkeypatch.setattr(build, "SOURCE", tmp_path / "source")
    path = tmp_path / "source/99_trial/lesson.md"
    path.parent.mkdir(parents=True)
    path.write_text(LESSON, encoding="utf-8")
    return path


def test_build_fills_in_numbers_is_reproducible_and_notices_every_edit(lesson):
    assert build.build([], force=False)
    english, chinese = build.jobs()
    saved = chinese.targets[0].read_text(encoding="utf-8")
    sources = [cell.source for cell in nbformat.reads(saved, as_version=4).cells]
    assert sources == ["# 标题", "total = 2 - 5  # 求和\ntotal", "结果是 −3.0。"]

    chinese.targets[0].write_text(saved.replace('"-3"', '"-4"'), encoding="utf-8")
    assert (english.is_fresh(), chinese.is_fresh()) == (True, False)
    assert build.build(["99"], force=False)
    assert chinese.targets[0].read_text(encoding="utf-8") == saved

    lesson.write_text(LESSON.replace("Title", "Heading"), encoding="utf-8")
    assert not english.is_fresh()


@pytest.mark.parametrize(
    ("claim", "says"),
    [
        ("assert total > 0", "AssertionError"),
        ("pass\n```\n```python\n__import__('warnings').warn('no')", "wrote a warning"),
    ],
)
def test_a_false_claim_or_a_warning_fails_the_build(lesson, claim, says, capsys):
    lesson.write_text(LESSON.replace("assert total < 0", claim), encoding="utf-8")
    assert not build.build([], force=False)
    assert says in capsys.readouterr().err
    assert not any(job.targets[0].exists() for job in build.jobs())


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("<!-- zh -->\n# 标题\n", "", "lesson.md:4: each English block needs its Chinese"),
        ("«a sum|求和»", "求和", "lesson.md:6: write words in code"),
        ("python claim", "python clam", "unknown cell option clam"),
        ("total\n```\n", "total\n```\nStray words.\n", "prose goes under"),
    ],
)
def test_a_faulty_source_is_reported_with_its_line(lesson, old, new, says):
    lesson.write_text(LESSON.replace(old, new), encoding="utf-8")
    with pytest.raises(source.SourceError, match=says):
        source.read(lesson)


GUIDE = """```python claim
import nbformat
from pathlib import Path
from scalelab import course

course.ROOT = Path("../..")
first = nbformat.read(course.notebook_path("lessons", "en", "99_trial"), 4).cells[0].id
```

<!-- en -->
{{ first }}
<!-- zh -->
{{ first }}
"""


def test_a_page_that_links_to_a_lesson_follows_its_headings(lesson):
    guide = lesson.parents[1] / "00_guide/teaching.md"
    guide.parent.mkdir()
    guide.write_text(GUIDE, encoding="utf-8")
    for heading in ("## One", "## Two"):
        lesson.write_text(LESSON.replace("# Title", heading), encoding="utf-8")
        assert build.build([], force=False)
        link, target = (
            nbformat.read(course.notebook_path(folder, "en", name), 4).cells[0]
            for folder, name in [("teaching", "00_guide"), ("lessons", "99_trial")]
        )
        assert link.source == target.id


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("no-such-exercise", "add no-such-exercise to its module's WORKSHEET"),
        ("supermarket", "has supermarket where WORKSHEET.exercises has weights-minmax"),
    ],
)
def test_a_worksheet_that_differs_from_its_module_names_the_exercise(tmp_path, written, says):
    path = tmp_path / "one_period/worksheet.md"
    path.parent.mkdir()
    path.write_text(f"<!-- exercise {written} -->\n```python claim\npass\n```\n", encoding="utf-8")
    with pytest.raises(source.SourceError, match=says):
        worksheet.read(path)
