from itertools import count

import pytest

from scalelab.grading import batch
from tests.grading.handing_in import run_command, without_running, write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "book"


@pytest.fixture
def hand_in(tmp_path, out, monkeypatch):
    """Adds a folder of files to the book in `out`, without running their code."""
    monkeypatch.setattr(batch, "run_all", without_running)
    folders = (tmp_path / f"in{number}" for number in count())

    def add(files, *options, roster=None):
        if roster:
            (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
            options += ("--roster", tmp_path / "roster.csv")
        run_command(out, *([write(next(folders), files)] if files else []), *options)

    return add
