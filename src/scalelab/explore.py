"""`explore.<name>()` shows the explorer that `scalelab.explorers.<name>` defines."""

import pkgutil
from collections.abc import Callable
from functools import partial
from importlib import import_module

from scalelab import explorers


def __dir__() -> list[str]:
    return [each.name for each in pkgutil.iter_modules(explorers.__path__) if not each.ispkg]


def __getattr__(name: str) -> Callable[..., None]:
    if name not in __dir__():
        raise AttributeError(f"There is no explorer {name!r}. Choose from: {', '.join(__dir__())}")
    # Imported here, so that a worksheet never pays for the widgets.
    from scalelab.explorers.kit import show

    module = import_module(f"scalelab.explorers.{name}")
    # An explorer that takes arguments brings a `call` of its own.
    return getattr(module, "call", None) or partial(show, module.EXPLORER)
