"""Plain explanations of learners' errors. It imports no NumPy, which may be what has failed."""

import re
from contextlib import suppress

from scalelab.errors import clues
from scalelab.errors.scene import Scene
from scalelab.errors.wording import read, say
from scalelab.text import Text

__all__ = ["explain", "say"]


def explain(error: BaseException) -> Text | None:
    """What an error or a warning means, or None if it is of no kind that we know."""
    scene = Scene(error)
    for clue in (*clues.BEFORE_PATTERNS, _by_pattern, *clues.AFTER_PATTERNS):
        # Clues look at the student's objects, which can do anything. One error is enough.
        with suppress(Exception):
            if explanation := clue(scene):
                return explanation
    return None


def _by_pattern(scene: Scene) -> Text | None:
    for kind, entry in read("messages").items():
        if "pattern" in entry and (found := re.search(entry["pattern"], scene.report[:2000])):
            return say(kind, **found.groupdict())
    return None
