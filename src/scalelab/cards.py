"""The boxes in which feedback appears: HTML in a notebook, plain text elsewhere."""

import re
from dataclasses import dataclass
from html import escape

from IPython.core.getipython import get_ipython
from IPython.display import display

# A tint over the page's own background reads in the light and in the dark theme.
GREEN, RED, GRAY, BLUE = "0,158,115", "213,94,0", "128,128,128", "0,114,178"

# The traceback stays in the error's own output, where tools expect it, and this hides it until the
# fold is opened. Where the style does not apply, the traceback shows and the fold does not.
_TRACEBACK = ".jp-OutputArea-child:has([data-mime-type$='jupyter.stderr'])"
_FOLD_STYLE = (
    "<style>.jp-OutputArea .scalelab-fold{display:block!important}"
    ".jp-OutputArea:has(.scalelab-fold){display:flex;flex-direction:column}"
    ".jp-OutputArea:has(.scalelab-fold)>*{flex:none}"
    f".jp-OutputArea:has(.scalelab-fold[open])>{_TRACEBACK}{{order:1}}"
    f".jp-OutputArea:has(.scalelab-fold:not([open]))>{_TRACEBACK}{{display:none}}</style>"
)


@dataclass(frozen=True)
class Card:
    tint: str
    title: str
    body: str
    choices: tuple[tuple[str, str], ...] = ()
    """Pairs of a line to click and the reply that opens under it."""
    fold: str = ""
    """A line to click, which shows the cell's traceback."""

    def __repr__(self) -> str:
        return "\n".join([f"{self.title} {self.body}", *(line for line, _ in self.choices)])

    def _repr_html_(self) -> str:
        choices = "".join(
            f'<details style="margin-top:6px"><summary style="cursor:pointer">{to_html(line)}'
            f'</summary><div style="margin:4px 0 8px 24px">{to_html(reply)}</div></details>'
            for line, reply in self.choices
        )
        if self.fold:
            choices += (
                f'{_FOLD_STYLE}<details class="scalelab-fold" style="display:none">'
                f'<summary style="cursor:pointer">{to_html(self.fold)}</summary></details>'
            )
        # mathjax_ignore keeps a student's dollar signs from being typeset.
        return (
            f'<div class="scalelab-card mathjax_ignore" style="padding:8px 14px;line-height:1.6;'
            f'border-left:6px solid rgb({self.tint});background-color:rgba({self.tint},0.12)">'
            f"<strong>{to_html(self.title)}</strong> {to_html(self.body)}{choices}</div>"
        )

    def show(self, **metadata: object) -> None:
        if get_ipython() is None:
            print(repr(self))
        else:
            display(self, metadata=metadata)


def as_code(text: str) -> str:
    """Mark up the start of some code or of an error's message, line by line."""
    lines = text.replace("`", "'").splitlines()[:4]
    return "\n".join(f"`{line[:200]}{'…' * (len(line) > 200)}`" for line in lines if line.strip())


def to_html(message: str) -> str:
    """Escape a message. Its only markup is `code` in backticks and line breaks."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(message)).replace("\n", "<br>")
