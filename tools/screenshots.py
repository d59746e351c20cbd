"""Run notebooks in JupyterLab and photograph them from top to bottom.

python -m tools.screenshots OUT_DIR lessons/zh/02_standardization.ipynb ...
"""

import sys
import tempfile
from pathlib import Path

from scalelab import workspace
from scalelab.text import LANGUAGES
from tools.browser import lab

HEIGHT = 1900


def photograph(session, path, folder):
    session.open(path)
    session.command("notebook:expand-all-headings")
    session.run_all()
    session.go_to("")  # Or JupyterLab would scroll back to the last cell that ran.
    scroller = session.notebook.locator(".jp-WindowedPanel-outer")
    for number in range(30):
        top = number * (HEIGHT - 200)
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", top)
        session.page.wait_for_timeout(800)
        target = folder / f"{'-'.join(Path(path).with_suffix('').parts)}-{number}.png"
        session.notebook.screenshot(path=target)
        print(target)
        if (
            scroller.evaluate("node => node.querySelector('.jp-WindowedPanel-inner').offsetHeight")
            < top + HEIGHT - 150
        ):
            break


def main(folder, paths):
    with tempfile.TemporaryDirectory() as home:
        for language in LANGUAGES:
            workspace.fill(Path(home, "scalelab-work"), language, teacher=True)
        with lab(Path(home), height=HEIGHT) as session:
            for path in paths:
                photograph(session, path, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
