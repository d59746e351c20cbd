"""An exercise's file: one language, other numbers, and faults named with their line."""

import subprocess
import sys

import numpy as np
import pytest

from scalelab.questions import reading, wording
from scalelab.questions.drawing import draw
from scalelab.questions.variant import Variant
from scalelab.sources import SourceError

QUESTION = """# 求极差
level: by hand

```python private
marks = [62, 75, 90]

def draw(rng):
    return {"marks": rng.integers(0, 100, 3)}
```

{{ marks }} 的极差是多少？

```python
spread = ⟦marks.max() - marks.min()⟧
```

## mistake maximum-for-range `marks.max()`
{{ marks.max() }} 是最大值。
"""


@pytest.fixture
def written(tmp_path):
    def write(text=QUESTION):
        (tmp_path / "own.md").write_text(text, encoding="utf-8")
        return reading.read(tmp_path / "own.md")

    return write


def test_wording_solution_and_mistakes_follow_the_numbers(written):
    variant = Variant(written(), {"marks": [5, -3, 40]})
    assert wording.prompt(variant)[0].text.zh == "5、−3、40 的极差是多少？"
    assert variant.exercise.judge(43).status == "correct"
    assert variant.exercise.judge(28).status == "wrong"
    assert variant.exercise.judge(40).message == "40 是最大值。"


def test_the_courses_own_build_demands_both_languages(written):
    with pytest.raises(SourceError, match=r"own.md:1: start with a title"):
        reading.read(written().path, both=True)


def test_no_draw_lets_a_mistake_give_the_right_answer(written):
    question = written(QUESTION.replace("0, 100, 3", "0, 3, 3"))
    rng = np.random.default_rng(0)
    assert all(min(draw(question, rng)["marks"]) > 0 for _ in range(30))
    with pytest.raises(SourceError, match="a mistake always gave the right answer"):
        draw(written(QUESTION.replace("0, 100, 3", "0, 1, 3")), rng)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("by hand", "by foot", "own.md:2: level cannot be"),
        ("[62, 75, 90]", "[62, 75", "own.md:5: SyntaxError"),
        ("rng.integers", "rng.integer", "own.md:8: AttributeError"),
        ('{"marks"', '{"mark"', "own.md:5: ValueError: draw gives mark"),
        ("⟦marks.max() - marks.min()⟧", "0", "one code cell with a ⟦blank⟧"),
        ("marks.min()⟧", "mark.min()⟧", "own.md:14: NameError"),
        ("## mistake", "## mistak", "own.md:17: this heading is not understood"),
        ("{{ marks.max() }}", "{{ top }}", "own.md:18: NameError"),
    ],
)
def test_a_fault_is_named_with_its_line(written, old, new, says):
    with pytest.raises(SourceError, match=says):
        draw(written(QUESTION.replace(old, new)), np.random.default_rng(0))


def test_check_reads_only_its_own_exercise_and_loads_no_model():
    code = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from scalelab import check
check("weight-share", 0.8)
print([name.rpartition("exercises")[2][1:] for name in opened if "exercises" in name])
print("sklearn" in sys.modules)"""
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    assert said.splitlines()[-2:] == ["['weight-share.md']", "False"]
