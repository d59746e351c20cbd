import pytest

from scalelab import cli, course


def test_students_get_every_lesson_and_worksheet_and_no_answers(tmp_path):
    cli.main(["export", str(tmp_path), "--lang", "zh"])
    written = {path.relative_to(tmp_path).with_suffix("") for path in tmp_path.glob("*/*/*.html")}
    notebooks = (
        p for kind in ("lessons", "exercises") for p in course.ROOT.glob(f"{kind}/zh/*.ipynb")
    )
    assert written == {path.relative_to(course.ROOT).with_suffix("") for path in notebooks}
    assert "solutions/" not in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_its_own_pages_are_replaced_and_nobody_elses(tmp_path):
    words = ["export", str(tmp_path), "--lang", "en"]
    cli.main(words)
    cli.main(words)
    (tmp_path / "index.html").write_text("my home page", encoding="utf-8")
    with pytest.raises(SystemExit, match=r"index\.html is not a page of this course"):
        cli.main(words)
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "my home page"


def test_a_students_copy_is_not_written_over_a_teachers(tmp_path):
    cli.main(["export", str(tmp_path), "--lang", "en", "--teacher"])
    with pytest.raises(SystemExit, match="solutions"):
        cli.main(["export", str(tmp_path), "--lang", "en"])
