"""The code of every worksheet of release 0.1.0, solved and blank. Never regenerate that file."""

import json
from pathlib import Path

import pytest

from scalelab import catalogue
from scalelab.grading.batch import Job
from tests.grading.running import run

SAVED = json.loads(Path(__file__).with_name("first_worksheets.json").read_text(encoding="utf-8"))


@pytest.mark.slow
def test_each_keeps_its_marks_in_both_languages():
    sheets = {key: catalogue.first_release()[Path(key).name] for key in SAVED}
    graded = run({key: Job(sheets[key], tuple(cells)) for key, cells in SAVED.items()})
    assert len(graded) == 60
    for key, result in graded.items():
        wanted = "correct" if key.startswith("solutions") else "unanswered"
        statuses = {name: verdict.status for name, verdict in result.verdicts.items()}
        assert statuses == dict.fromkeys(sheets[key].ids, wanted), key
        assert result.problems == result.flags == (), key
