"""The edition for Windows: one zip with Python, the libraries and the course. See docs/windows.md.

`archive`, `runtime` and `contents` build it. `start` and `folders` run in it.
"""

from scalelab.text import Text


class Problem(OSError):
    """Something that the user can mend, in the user's language."""

    def __init__(self, words: Text) -> None:
        super().__init__(str(words))
