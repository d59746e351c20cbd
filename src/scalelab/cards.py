"""The boxes in which feedback appears: HTML in a notebook, plain text elsewhere."""

import re
from dataclasses import dataclass
from html import escape

from IPython.core.getipython import get_ipython
from IPython.display import display

# A tint over the page's own background reads in the light and in the dark theme.
GREEN, RED, GRAY, BLUE = "0,158,115", "213,94,0", "128,128,128", "0,114,178"


@dataclass(frozen=True)
class Card:
    tint: str
    title: str
    body: str
    choices: tuple[tuple[str, str], ...] = ()
    """Pairs of a line to click and the reply that opens under it."""

    def __repr__(self) -> str:
        return "\n".join([f"{self.title} {self.body}", *(line for line, _ in self.choices)])

    def _repr_html_(self) -> str:
        choices = "".join(
            f'<details style="margin-top:6px"><summary style="cursor:pointer">{to_html(line)}'
            f'</summary><div style="margin:4px 0 8px 24px">{to_html(reply)}</div></details>'
            for line, reply in self.choices
        )
        # mathjax_ignore keeps a student's dollar signs from being typeset.
        return (
            f'<div class="scalelab-card mathjax_ignore" style="padding:8px 14px;line-height:1.6;'
            f'border-left:6px solid rgb({self.tint});background-color:rgba({self.tint},0.12)">'
            f"<strong>{to_html(self.title)}</strong> {to_html(self.body)}{choices}</div>"
        )

    def show(self) -> None:
        if get_ipython() is None:
            print(repr(self))
        else:
            display(self)


def to_html(message: str) -> str:
    """Escape a message. Its only markup is `code` in backticks and line breaks."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(message)).replace("\n", "<br>")
