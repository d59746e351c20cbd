"""A generated notebook, with each cell as HTML. Pages, slides and Word files all start from it."""

import json
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert as to_mathml
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer


@dataclass(frozen=True)
class Cell:
    id: str
    is_code: bool
    source: str
    tags: tuple[str, ...]
    html: str
    outputs: tuple[str, ...]
    folded: bool
    """Part of the answer to a prediction, which the reader opens."""
    explorer: str | None
    """The explorer that it shows. Its picture is the first output."""


@dataclass(frozen=True)
class Notebook:
    folder: str
    language: str
    name: str
    cells: list[Cell]

    @property
    def title(self) -> str:
        return self.cells[0].source.partition("\n")[0].strip("# ")

    @property
    def address(self) -> str:
        return f"{self.folder}/{self.language}/{self.name}.html"

    @property
    def parts(self) -> list[tuple[bool, list[Cell]]]:
        return [(key, list(cells)) for key, cells in groupby(self.cells, lambda c: c.folded)]


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas as MathML, which browsers draw without a script."""

    def __init__(self, folder: Path, linked: Container[Path], attachments: dict[str, Any]) -> None:
        super().__init__(escape=False, exclude_anchor_links=True, attachments=attachments)
        self._folder, self._linked = folder, linked

    def inline_math(self, body: str) -> str:
        return to_mathml(body)

    def block_math(self, body: str) -> str:
        return to_mathml(body, display="block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if url.startswith(("http:", "https:", "#")):
            return super().link(text, url, title)
        if (self._folder / url.partition("#")[0]).resolve() in self._linked:
            return super().link(text, url.replace(".ipynb", ".html"), title)
        return text


def markdown(source: str) -> str:
    return MarkdownWithMath(renderer=_Renderer(Path(), (), {})).render(source)


def elements(html: str) -> list[Tag]:
    return [each for each in BeautifulSoup(html, "html.parser").children if isinstance(each, Tag)]


def read(path: Path, linked: Container[Path] = ()) -> Notebook:
    """Links to notebooks other than those `linked` become plain text."""
    folder, language = path.parts[-3:-1]
    cells, folded = [], False
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        source, tags = "".join(cell["source"]), tuple(cell["metadata"].get("tags", ()))
        outputs, explorer = tuple(_outputs(cell)), None
        if is_code := cell["cell_type"] == "code":
            is_blank = not outputs and any(tag.startswith("answer:") for tag in tags)
            style = "highlight room-to-write" if is_blank else "highlight"
            html = highlight(source, PythonLexer(), HtmlFormatter(cssclass=style))
            # A worksheet explores the student's own table, for which there are no frames.
            if folder == "lessons" and (call := re.search(r"^explore\.(\w+)\(", source, re.M)):
                explorer = call[1]
        elif cell["metadata"].get("jp-MarkdownHeadingCollapsed"):
            folded = True
            continue
        else:
            folded &= not re.search(r"^#{1,3} ", source, re.M)
            renderer = _Renderer(path.parent, linked, cell.get("attachments", {}))
            html = MarkdownWithMath(renderer=renderer).render(source)
        cells.append(Cell(cell["id"], is_code, source, tags, html, outputs, folded, explorer))
    return Notebook(folder, language, path.stem, cells)


def _outputs(cell: dict[str, Any]) -> Iterator[str]:
    for output in cell.get("outputs", ()):
        shown = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
        text = shown.get("text/plain") or "".join(output.get("text") or output.get("traceback", ""))
        if "image/png" in shown:
            yield f'<img alt="{escape(text)}" src="data:image/png;base64,{shown["image/png"]}">'
        elif "text/html" in shown:
            yield f'<div class="output">{shown["text/html"]}</div>'
        else:
            yield f'<pre class="output">{escape(text)}</pre>'
