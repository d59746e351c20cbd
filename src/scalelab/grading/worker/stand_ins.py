"""What a notebook expects to find, without the display that nobody would see."""

import io
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np

import scalelab
from scalelab import explore
from scalelab.checking import Verdict
from scalelab.text import set_language


def _nothing(*args: object, **kwargs: object) -> None:
    pass


def _setup(language: str = "en", **options: object) -> None:
    set_language(language)
    np.set_printoptions(suppress=True)


def install(check: Callable[..., Verdict]) -> dict[str, Any]:
    """Returns the names that work without an import."""
    sys.stdin = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    names = dict.fromkeys(("hint", "progress", "quiz"), _nothing) | {
        "check": check,
        "setup": _setup,
    }
    vars(scalelab).update(names)
    vars(explore).update(dict.fromkeys(dir(explore), _nothing))
    vars(sys).update(breakpointhook=_nothing)
    return names | {"display": _nothing, "exit": sys.exit, "quit": sys.exit, "Out": {}}


@cache
def load_matplotlib() -> None:
    """Before the guard is armed: the first import ever runs a program and writes a font cache."""
    import matplotlib
    import matplotlib.pyplot as plt

    from scalelab.style import use_style

    use_style()
    plt.switch_backend(plt.get_backend())
    vars(matplotlib).update(use=_nothing)  # No window opens on the teacher's screen.
    vars(plt).update(tight_layout=_nothing)  # It measures every text, to move things for the eye.


@cache
def event_loop() -> Any:
    """Before the guard is armed: on Windows a new loop connects a socket to itself."""
    import asyncio

    return asyncio.new_event_loop()


def close_figures() -> None:
    """As Jupyter does after each cell."""
    if "matplotlib.pyplot" in sys.modules:
        from matplotlib._pylab_helpers import Gcf

        Gcf.destroy_all()


def shell(module: ModuleType) -> Any:
    """IPython, for the few submissions that use its syntax."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    config = Config({"HistoryManager": {"enabled": False}})
    made = InteractiveShell.instance(user_module=module, config=config)
    vars(made).update(enable_gui=_nothing)
    vars(module).pop("Out")
    made.register_magic_function(_nothing, magic_name="matplotlib")
    return made
