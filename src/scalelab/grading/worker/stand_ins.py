"""What a notebook expects to find, without the display that nobody would see."""

import builtins
import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import numpy as np

import scalelab
from scalelab.checking import Verdict
from scalelab.grading.worker.guard import Refused
from scalelab.text import Text, set_language


def nothing(*args: object, **kwargs: object) -> None:
    pass


class _Display:
    """For a function or a module that only shows things."""

    __call__ = nothing

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return nothing


def _setup(language: str = "en", *args: object, **options: object) -> None:
    set_language(language)
    np.set_printoptions(suppress=True)


def _input(*args: object) -> NoReturn:
    raise Refused(
        Text(
            "Nobody is there to answer `input()` during grading. Write the value in the code.",
            "评分时没有人回答 `input()`，请把值直接写在代码里。",
        )
    )


def install(check: Callable[..., Verdict]) -> dict[str, Any]:
    """Returns the names of the package that it replaced."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    names: dict[str, Any] = {name: _Display() for name in scalelab.__all__ if name != "tables"}
    names |= {"check": check, "setup": _setup}
    vars(scalelab).update(names)
    sys.modules["scalelab.explore"] = names["explore"]
    vars(sys).update(breakpointhook=nothing, stdin=io.StringIO())
    vars(builtins).update(input=_input)
    return names


@cache
def load_matplotlib() -> None:
    """Before the guard is armed: the first import ever runs a program and writes a font cache."""
    import matplotlib.artist

    # Much of its loading time goes into listing each class's properties for `help`.
    vars(matplotlib.artist).update(kwdoc=lambda artist: "")
    matplotlib.artist.Artist._update_set_signature_and_docstring = nothing  # type: ignore[attr-defined]
    import matplotlib.pyplot as plt

    from scalelab.style import use_style

    use_style()
    plt.switch_backend(plt.get_backend())
    vars(matplotlib).update(use=nothing)  # No window opens on the teacher's screen.
    vars(plt).update(tight_layout=nothing)  # It measures every text, to move things for the eye.


def close_figures() -> None:
    """As Jupyter does after each cell."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
