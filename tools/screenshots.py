"""Run notebooks in JupyterLab and photograph them from top to bottom, with answers unfolded.

python -m tools.screenshots OUT_DIR lessons/zh/02_standardization.ipynb ... [--projector] [--core]
"""

import argparse
import tempfile
from itertools import batched
from pathlib import Path

from PIL import Image

from scalelab import workspace
from scalelab.text import LANGUAGES
from tools.browser import lab

GAP = 12

# Scrolls on to the first thing that is cut off. False once the last wanted cell has been seen.
NEXT_SCREEN = """core => {
    const notebook = window.jupyterapp.shell.currentWidget.content;
    const wanted = cell => !core || cell.model.getMetadata("tags")?.includes("core");
    const cells = notebook.widgets.slice(0, notebook.widgets.findLastIndex(wanted) + 1);
    if (!cells.length) throw new Error("No cell is tagged core");
    const screen = notebook.outerNode.getBoundingClientRect();
    const isCut = node => node.getBoundingClientRect().bottom > screen.bottom + 1;
    const cell = cells.map(cell => cell.node).find(isCut);
    if (!cell) return false;
    const parts = cell.querySelectorAll(".jp-RenderedMarkdown > *, .jp-OutputArea-child");
    const steps = [cell, ...parts].filter(isCut).map(node => node.getBoundingClientRect().top - screen.top);
    const step = steps.find(step => step > screen.height / 4 && step <= screen.height);
    const before = notebook.outerNode.scrollTop;
    notebook.outerNode.scrollTop += step ?? screen.height - 40;
    return notebook.outerNode.scrollTop > before;
}"""


def photograph(session, path, stem, core):
    session.open(path)
    session.command("notebook:expand-all-headings")
    session.run_all()
    session.go_to("")  # Or JupyterLab would scroll back to the last cell that ran.
    screens = []
    while not screens or session.page.evaluate(NEXT_SCREEN, core):
        session.page.wait_for_timeout(500)
        screens.append(Path(f"{stem}-{len(screens) + 1:02}.png"))
        session.page.screenshot(path=screens[-1])
    session.command("notebook:shutdown-kernel")
    return screens


def contact_sheets(screens, stem):
    """Four screens to a sheet, in reading order, at full size."""
    for number, four in enumerate(batched(map(Image.open, screens), 4, strict=False), 1):
        width, height = (side + GAP for side in four[0].size)
        sheet = Image.new("RGB", (2 * width - GAP, (len(four) + 1) // 2 * height - GAP))
        for place, screen in enumerate(four):
            sheet.paste(screen, (place % 2 * width, place // 2 * height))
        sheet.save(target := f"{stem}-sheet-{number}.png")
        yield target


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("notebooks", nargs="+")
    parser.add_argument("--projector", action="store_true", help="1024 × 768, on contact sheets")
    parser.add_argument("--core", action="store_true", help="stop at the last cell tagged core")
    args = parser.parse_args()
    options, size = (["--projector"], (1024, 768)) if args.projector else ([], (1280, 1900))
    with tempfile.TemporaryDirectory() as home:
        for language in LANGUAGES:
            workspace.fill(Path(home, "scalelab-work"), language, teacher=True)
        with lab(Path(home), *options, width=size[0], height=size[1]) as session:
            for path in args.notebooks:
                stem = args.folder / "-".join(Path(path).with_suffix("").parts)
                screens = photograph(session, path, stem, args.core)
                print(*contact_sheets(screens, stem) if args.projector else screens, sep="\n")


if __name__ == "__main__":
    main()
