"""The pictures of the one-period route, which opens as lesson 01 does."""

from matplotlib.figure import Figure

from scalelab import course
from scalelab.checking import Numbers
from scalelab.style import BLUE, GRAY, ORANGE
from scalelab.text import say

_CAFETERIA = course.module("01_why_scale", "pictures")
guesses, flat_line, two_squares = _CAFETERIA.guesses, _CAFETERIA.flat_line, _CAFETERIA.two_squares


def rulers(figure: Figure, minutes: Numbers, *scaled: Numbers) -> None:
    """The same times in minutes, min-max scaled, and then as z-scores if they are given."""
    figure.set_size_inches(8.4, 1.6 + 0.8 * len(scaled))
    axes = figure.subplots()
    figure.suptitle(say("The same places, on another ruler", "位置没变，只是换了尺子"))
    names = say("minutes|min-max|standardized", "分钟|归一化|标准化").split("|")
    rows = zip(names, (minutes, *scaled), (GRAY, ORANGE, BLUE), strict=False)
    for row, (name, values, color) in enumerate(rows):
        axes.plot(minutes, [-row] * len(minutes), "o-", color=color, linewidth=4, markersize=13)
        axes.text(minutes[0] - 1.5, -row, name, ha="right", va="center", size=19)
        for place, value in zip(minutes, values, strict=True):
            axes.text(place, 0.2 - row, f"{value:g}".replace("-", "−"), ha="center", size=19)
    axes.set(xlim=(minutes[0] - 8, minutes[-1] + 1), ylim=(-len(scaled) - 0.3, 0.7))
    axes.set_axis_off()
