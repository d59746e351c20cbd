"""The cards' words and the names that they suggest, read from the files beside this one."""

import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from scalelab.text import Text


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def say(kind: str, /, **fields: object) -> Text:
    entry = read("messages")[kind]
    return Text(entry["en"], entry["zh"]).format(**fields)


def import_lines() -> dict[str, str]:
    """Each name that the course imports, with the line that does it."""
    modules = read("names")["modules"]
    lines = {name: f"from {home} import {name}" for home in modules for name in modules[home]}
    return lines | read("names")["aliases"]


def nearest(name: str, choices: Iterable[object]) -> str | None:
    """The choice that `name` may be a misspelling of."""
    public = sorted(c for c in choices if isinstance(c, str) and not c.startswith("_"))
    by_lower = {choice.lower().strip(): choice for choice in public if choice != name}
    # Swapped letters, the commonest slip, cost a short word too much for difflib.
    swapped = [word for word in by_lower if sorted(word) == sorted(name.lower())]
    close = (
        get_close_matches(name.lower(), swapped, 1)
        or get_close_matches(name.lower(), by_lower, 1, 0.74)
        or [word for word in by_lower if word.endswith(f"_{name}")]  # "range" for "feature_range"
    )
    return by_lower[close[0]] if close else None


def suggest(name: str, choices: Iterable[object]) -> Text:
    """A question to follow a sentence, or nothing if no choice is near."""
    found = nearest(name, choices)
    return say("nearest", name=found) if found else Text("", "")
