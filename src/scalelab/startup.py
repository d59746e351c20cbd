"""`setup()`: the first call of every notebook."""

import warnings
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import sklearn
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from scalelab import catalogue, feedback, kernel
from scalelab.style import titles_of, use_style
from scalelab.text import set_language


def setup(language: str = "en", worksheet: str = "", copy: str = "") -> None:
    """Choose "en" or "zh", and turn on the plot style and the explanations of common errors.

    A worksheet also gives its list of exercises, which `progress` then scores, and an
    assignment its student's copy.
    """
    set_language(language)
    # An estimator's HTML diagram differs between versions, and says less than its text.
    sklearn.set_config(display="text")
    # With conda on Windows, every K-Means fit on a small table warns of this; nothing here is hurt.
    warnings.filterwarnings("ignore", "KMeans is known to have a memory leak")
    np.set_printoptions(suppress=True)
    if worksheet:
        feedback.carried.append(catalogue.Worksheet.parse(worksheet))
    if copy:
        feedback.take_up(copy)
    shell: Any = get_ipython()
    if shell is not None:
        # Loading the backend resets how figures are shown, so it goes first.
        plt.switch_backend(plt.get_backend())
        shell.display_formatter.formatters["text/plain"].for_type(Figure, _describe_figure)
        kernel.install(shell)
    use_style()


def _describe_figure(figure: Figure, printer: Any, cycle: bool) -> None:
    """A figure's text form is its titles, which state its message and serve as alt text."""
    printer.text(titles_of(figure) or repr(figure))
