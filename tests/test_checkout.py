"""What git would pick up in a checkout that a teacher works in."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_hand_ins_stay_out_of_git_and_new_course_files_do_not(tmp_path):
    hand_ins = [
        "三班 作业/张三/02.ipynb",
        "week-2/Ann.ipynb",
        "Ann.ipynb",
        "class.zip",
        "class.rar",
    ]
    course = ["exercises/en/13_new.ipynb", "src/scalelab/new.py"]
    for name in hand_ins + course:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    shutil.copy(Path(__file__).parents[1] / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    seen = subprocess.check_output(
        ["git", "ls-files", "--others", "--exclude-standard"], cwd=tmp_path, encoding="utf-8"
    )
    assert seen.splitlines() == [".gitignore", *course]
