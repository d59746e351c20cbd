"""One notebook as the parts of a page."""

import json
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert as to_mathml
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer


@dataclass(frozen=True)
class Part:
    html: list[str] = field(default_factory=list)
    folded: bool = False
    """The answer to a prediction, which the reader opens."""


@dataclass(frozen=True)
class Page:
    folder: str
    language: str
    address: str
    title: str
    parts: list[Part]


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas as MathML, which browsers draw without a script."""

    def __init__(self, path: Path, exported: Container[Path], attachments: dict[str, Any]) -> None:
        super().__init__(escape=False, exclude_anchor_links=True, attachments=attachments)
        self._folder, self._exported = path.parent, exported

    def inline_math(self, body: str) -> str:
        return to_mathml(body)

    def block_math(self, body: str) -> str:
        return to_mathml(body, display="block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if url.startswith(("http:", "https:", "#")):
            return super().link(text, url, title)
        if (self._folder / url.partition("#")[0]).resolve() in self._exported:
            return super().link(text, url.replace(".ipynb", ".html"), title)
        return text


def read(path: Path, exported: Container[Path]) -> Page:
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    parts = [Part()]
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            parts[-1].html.extend(_code(source, cell))
        elif cell["metadata"].get("jp-MarkdownHeadingCollapsed"):
            parts.append(Part(folded=True))
        else:
            if parts[-1].folded and re.search(r"^#{1,3} ", source, re.MULTILINE):
                parts.append(Part())
            renderer = _Renderer(path, exported, cell.get("attachments", {}))
            prose = MarkdownWithMath(renderer=renderer).render(source)
            # Links name a cell the way JupyterLab expects.
            parts[-1].html.append(f'<div id="cell-id={cell["id"]}">{prose}</div>')
    folder, language = path.parts[-3:-1]
    title = cells[0]["source"][0].strip("# \n")
    return Page(folder, language, f"{folder}/{language}/{path.stem}.html", title, parts)


def _code(source: str, cell: dict[str, Any]) -> Iterator[str]:
    is_answer = any(tag.startswith("answer:") for tag in cell["metadata"].get("tags", ()))
    style = "highlight room-to-write" if is_answer and not cell["outputs"] else "highlight"
    yield highlight(source, PythonLexer(), HtmlFormatter(cssclass=style))
    for output in cell["outputs"]:
        shown = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
        text = shown.get("text/plain") or "".join(output.get("text") or output.get("traceback", ""))
        if "image/png" in shown:
            yield f'<img alt="{escape(text)}" src="data:image/png;base64,{shown["image/png"]}">'
        elif "text/html" in shown:
            yield f'<div class="output">{shown["text/html"]}</div>'
        else:
            yield f'<pre class="output">{escape(text)}</pre>'
