"""Time from moving a control to the new picture, in JupyterLab in Chromium.

python -m benchmarks.explorers [NAME ...] [--moves N]
"""

import argparse
import inspect
import tempfile
from math import ceil
from pathlib import Path
from statistics import geometric_mean, median

import nbformat
import numpy as np

from benchmarks import explorer_cells
from scalelab import explore
from tools.browser import lab

MOVES_PER_SHOWING = 15

# From the event that a hand would cause until the frame in which the new picture is drawn.
MOVE = """async (cell, [number, kind, position]) => {
    const control = cell.querySelectorAll(".widget-slider, .widget-toggle-buttons, .widget-checkbox")[number];
    const loaded = new Promise(done => cell.addEventListener("load", done, {capture: true, once: true}));
    const late = new Promise(done => setTimeout(() => done(null), 5000));
    const start = performance.now();
    if (kind == "Slider") {
        const slider = control.querySelector(".noUi-target").noUiSlider;
        slider.set(slider.options.range.min + position * slider.options.step);
    } else {
        control.querySelectorAll("button, input")[kind == "Choice" ? position : 0].click();
    }
    const event = await Promise.race([loaded, late]);
    if (!event) return null;
    await event.target.decode();
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def unseen_positions(control):
    """Positions spread over the control, none of them its start."""
    others = [index for index, value in enumerate(control.values) if value != control.start]
    picks = np.linspace(0, len(others) - 1, min(MOVES_PER_SHOWING, len(others)))
    return [others[round(pick)] for pick in picks]


def show(session, code):
    """Run `code` in the last cell; return the cell, and the seconds until its picture was up."""
    cell = session.retype("# timed", "# timed")
    cell.locator("img").wait_for(state="detached")
    session.type_over("# timed", f"{code}  # timed")
    seconds = cell.evaluate(
        """async cell => {
            const start = performance.now();
            window.jupyterapp.commands.execute("notebook:run-cell");
            while (!cell.querySelector(".jupyter-widgets img, img.jupyter-widgets")?.naturalWidth)
                await new Promise(requestAnimationFrame);
            return (performance.now() - start) / 1000;
        }"""
    )
    session.wait_until_idle()
    session.page.wait_for_timeout(300)  # JupyterLab is still laying out the new output.
    return cell, seconds


def time_control(session, control, ways, moves):
    """Each way's median in milliseconds. They take turns, so that a slow minute slows them all."""
    positions, times = unseen_positions(control), {code: [] for code in ways}
    for _ in range(ceil(moves / len(positions))):
        for code, number in ways.items():
            cell, _ = show(session, code)
            for position in positions:
                # Pauses of varied length keep the moves out of step with the screen's frames.
                session.page.wait_for_timeout(60 + 7 * len(times[code]) % 17)
                times[code].append(cell.evaluate(MOVE, [number, type(control).__name__, position]))
    # A move that leaves the picture as it was has no time.
    return [median(time for time in each if time is not None) for each in times.values()]


def measure(session, name, moves):
    _, first = show(session, f"explore.{name}()")
    controls = explorer_cells.explorer_called(name).controls
    for number, (key, control) in enumerate(controls.items()):
        ways = {
            f"forget(); explore.{name}()": number,
            f"the_usual_way({name!r})": number,
            f"empty_round_trip({name!r}, {key!r})": 0,
        }
        yield key, first, *time_control(session, control, ways, moves)


def open_notebook(session, name):
    sources = (inspect.getsource(explorer_cells), "# timed")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    notebook.cells[0].metadata.jupyter = {"source_hidden": True}
    nbformat.write(notebook, session.folder / f"{name}.ipynb")
    session.open(f"{name}.ipynb")
    session.retype("# timed", 'setup("en")  # timed')
    session.run_all()


def main(names, moves):
    print(
        "| Explorer | Control | First picture (s) | Move (ms) | `interact` (ms) | Times faster | Floor (ms) | Times the floor |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    ratios = []
    with tempfile.TemporaryDirectory() as home, lab(Path(home), height=1000) as session:
        for name in names:
            open_notebook(session, name)
            for key, first, ours, usual, floor in measure(session, name, moves):
                ratios.append(usual / ours)
                row = f"{first:.2f} | {ours:.0f} | {usual:.0f} | {usual / ours:.1f} | {floor:.0f} | {ours / floor:.2f}"
                print(f"| `{name}` | {key} | {row} |", flush=True)
            session.command("notebook:shutdown-kernel")
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f} times faster.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=dir(explore))
    # Times jump by a screen frame, so fewer moves give a less steady median.
    parser.add_argument("--moves", type=int, default=90, help="for each control and way")
    main(**vars(parser.parse_args()))
