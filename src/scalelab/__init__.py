"""An interactive course on feature scaling. These are the names that its notebooks use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scalelab import explore, tables
    from scalelab.feedback import check, hint, progress, quiz
    from scalelab.startup import setup

__all__ = ["check", "explore", "hint", "progress", "quiz", "setup", "tables"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts without NumPy.
    if name in ("check", "hint", "progress", "quiz"):
        return getattr(import_module("scalelab.feedback"), name)
    if name == "setup":
        return import_module("scalelab.startup").setup
    if name in __all__:
        return import_module(f"scalelab.{name}")
    raise AttributeError(f"module 'scalelab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
