"""`setup()`: the first call of every notebook."""

import warnings
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import sklearn
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from scalelab import exercises, kernel
from scalelab.style import use_style
from scalelab.text import set_language


def setup(language: str = "en") -> None:
    """Choose "en" or "zh", and turn on the plot style and the explanations of common errors."""
    set_language(language)
    # An estimator's HTML diagram differs between versions, and says less than its text.
    sklearn.set_config(display="text")
    # With conda on Windows, every K-Means fit on a small table warns of this; nothing here is hurt.
    warnings.filterwarnings("ignore", "KMeans is known to have a memory leak")
    np.set_printoptions(suppress=True)
    exercises.worksheets()  # Loaded now, so that the first check is as quick as the rest.
    shell: Any = get_ipython()
    if shell is not None:
        # Loading the backend resets how figures are shown, so it goes first.
        plt.switch_backend(plt.get_backend())
        shell.display_formatter.formatters["text/plain"].for_type(Figure, _describe_figure)
        kernel.install(shell)
    use_style()


def _describe_figure(figure: Figure, printer: Any, cycle: bool) -> None:
    """A figure's text form is its titles, which state its message and serve as alt text."""
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    printer.text("; ".join(" ".join(title.split()) for title in titles if title) or repr(figure))
