"""A first and a second export, then a move in the slides against one under stock `interact`.

python -m benchmarks.slides [EXPLORER ...]
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from benchmarks import explorer_cells, explorers
from benchmarks.interfaces import seconds
from scalelab import course
from scalelab.explorers.frames import exported_values
from tools.browser import SCALELAB, lab

MOVES = 12

# The clock for `interact` stops as the frame with the new picture begins. This one runs on until
# that frame has been laid out and painted, since that is where an SVG's work is done.
MOVE = """async (part, position) => {
    const inputs = part.querySelectorAll("input"), box = part.closest(".explorer");
    const before = box.dataset.frame, start = performance.now();
    if (inputs[0].type == "range") {
        inputs[0].value = position;
        inputs[0].dispatchEvent(new Event("input"));
    } else {
        inputs[Math.min(position, inputs.length - 1)].click();
    }
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    if (box.dataset.frame == before) throw new Error("Nothing moved");
    return performance.now() - start;
}"""


def measure(session, slides, name):
    """The control with the most values, moved to the same ones in both tabs in turn."""
    controls = explorer_cells.explorer_called(name).controls
    key = max(controls, key=lambda each: len(exported_values(controls[each])))
    control, values = controls[key], list(exported_values(controls[key]))
    others = [value for value in values if value != control.start]
    picks = np.resize(np.unique(np.linspace(0, len(others) - 1, MOVES).round().astype(int)), MOVES)
    cell, _ = explorers.show(session, f"the_usual_way({name!r})")
    part = slides.locator(f"[data-explorer={name}] [data-control={key}]")
    part.evaluate("each => Reveal.slide(Reveal.getIndices(each.closest('section')).h, 0, 99)")
    ours, usual = [], []
    for turn, value in enumerate(others[pick] for pick in picks):
        move = [list(controls).index(key), type(control).__name__, control.values.index(value)]
        usual.append(cell.evaluate(explorers.MOVE, move))
        slides.wait_for_timeout(100 + 7 * turn % 17)  # Out of step with the screen's frames.
        ours.append(part.evaluate(MOVE, values.index(value)))
    return key, median(ours), median(each for each in usual if each is not None)


def main(names):
    with tempfile.TemporaryDirectory() as scratch:
        home, topics = Path(scratch), [course.explorers()[name] for name in names]
        export = [*SCALELAB, "export", home / "site", "--teacher", "--lang", "en"]
        export += ["--only", *topics] if names else []
        for which in ("First", "Second"):
            taken = seconds(subprocess.run, export, check=True, capture_output=True)
            print(f"{which} export: {taken:.1f} s", flush=True)
        largest = max(path.stat().st_size for path in home.glob("site/slides/*/*"))
        print(f"Largest deck: {largest / 1e6:.1f} MB\n")

        print("| Explorer | Control | Slides (ms) | `interact` (ms) | Times faster |")
        print("|---|---|--:|--:|--:|")
        ratios = []
        with lab(home, height=1000) as session:
            explorers.open_notebook(session, "usual")
            slides = session.page.context.browser.new_page(viewport={"width": 1024, "height": 768})
            for name in names or course.explorers():
                deck = home / f"site/slides/en/{course.explorers()[name]}.html"
                if f'data-explorer="{name}"' not in deck.read_text(encoding="utf-8"):
                    continue  # It is in Going further.
                slides.goto(deck.as_uri())
                key, ours, usual = measure(session, slides, name)
                ratios.append(usual / ours)
                print(
                    f"| `{name}` | {key} | {ours:.1f} | {usual:.0f} | {usual / ours:.1f} |",
                    flush=True,
                )
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f} times faster.")


if __name__ == "__main__":
    main(sys.argv[1:])
