"""`explore.<name>()` shows the explorer that a lesson's explore_<name>.py defines."""

from collections.abc import Callable
from functools import partial

from scalelab import course


def __dir__() -> list[str]:
    return list(course.explorers())


def __getattr__(name: str) -> Callable[..., None]:
    if name not in __dir__():
        raise AttributeError(f"There is no explorer {name!r}. Choose from: {', '.join(__dir__())}")
    # Imported here, so that a worksheet never pays for the widgets.
    from scalelab.explorers import show

    module = course.explorer(name)
    # An explorer that takes arguments brings a `call` of its own.
    return getattr(module, "call", None) or partial(show, module.EXPLORER)
