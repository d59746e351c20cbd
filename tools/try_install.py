"""Use an installed scalelab from outside the checkout: open a lesson, check an answer, grade.

python -m tools.try_install PATH_OF_THE_SCALELAB_COMMAND
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tools.browser import lab


def main(command):
    with tempfile.TemporaryDirectory(prefix="试用 scalelab ") as name:
        home = Path(name)
        with lab(home, "--lang", "zh", command=[command]) as session:
            session.open()
            expect(session.page.get_by_role("menuitem", name="文件")).to_be_visible()
            session.open("lessons/zh/01_why_scale.ipynb")
            session.run_all()
            expect(session.go_to("explore.cafeteria()").locator("img.widget-image")).to_be_visible()
            session.open("exercises/zh/02_standardization.ipynb")
            session.run_all()
            answer = 'weights_z = [-1.22, 0, 1.22]\ncheck("weights-zscore", weights_z)'
            expect(session.retype("answer:weights-zscore", answer)).to_contain_text("答对了")
            session.command("docmanager:save")

        subprocess.run(
            [command, "export", "handouts", "--teacher", "--lang", "zh", "--only", "01"],
            cwd=home,
            check=True,
        )
        grade = [command, "grade", "scalelab-work/exercises/zh", "--out", "results"]
        subprocess.run(grade, cwd=home, check=True)
        with (home / "results/grades.csv").open(encoding="utf-8-sig", newline="") as grades:
            scores = {row["worksheet"]: row["score"] for row in csv.DictReader(grades)}
        assert scores.pop("02_standardization") == "1", scores
        assert set(scores.values()) == {"0"}, scores
    print(f"{command} works")


if __name__ == "__main__":
    main(sys.argv[1])
