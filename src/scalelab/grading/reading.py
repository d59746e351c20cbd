"""From a folder, a zip or a file to hand-ins that are ready to run."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scalelab.grading import handins, limits, names, notebook, written
from scalelab.grading.recognition import copy_in, recognise
from scalelab.grading.records import HandIn, Refusal, Work
from scalelab.text import Text


def read(source: Path) -> list[HandIn]:
    """A hand-in for each worksheet in each file, and one for each file that holds none."""
    place = source.resolve()
    is_one_file = place.is_file() and place.suffix.lower() != ".zip"
    origin = names.plain(handins.readable((place.parent if is_one_file else place).name))
    found = [
        HandIn(names.plain(file), origin, work, name)
        for file, content in handins.find(source)
        for work, name in _works(file, content)
    ]
    notebooks = list(dict.fromkeys(each.file for each in found if not each.is_attachment))
    by_path = dict(zip(notebooks, names.from_paths(notebooks), strict=True))
    return [replace(each, path_name=by_path.get(each.file, "")) for each in found]


def _works(file: str, content: bytes | Text) -> Iterator[tuple[Work, str]]:
    name = ""
    try:
        found = _notebook(file.lower(), content)
        name = names.from_cells(notebook.code_of(found.cells))
        sheets = recognise(found)
    except Refusal as refusal:
        known_by = content if isinstance(content, bytes) else content.en.encode()
        yield Work(_digest(known_by), reason=refusal.reason), name
        return
    kept = zlib.compress(bytes(found))
    # Saving again changes outputs and counters, and may add an empty cell.
    text = ascii([(c.source.rstrip(), c.is_code) for c in found.cells if c.source.strip()])
    for sheet in sheets:
        answers = written.gather(found.cells, sheet, sheets)
        copy = copy_in(found, sheet)
        yield Work(_digest(f"{sheet}{copy}{text}".encode()), sheet, answers, kept, copy=copy), name


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _notebook(file: str, content: bytes | Text) -> notebook.Notebook:
    if isinstance(content, Text):
        raise Refusal(content)
    try:
        found = notebook.parse(content)
    except ValueError:
        raise Refusal(_why_no_notebook(file, content)) from None
    if sum(len(cell.source) for cell in found.cells if cell.is_code) > limits.CODE_BYTES:
        large = Text("too large: over {n} MB of code", "太大：代码超过 {n} MB")
        raise Refusal(large, n=limits.CODE_BYTES // limits.MB)
    return found


def _why_no_notebook(file: str, content: bytes) -> Text:
    if not content:
        return Text("an empty file", "空文件")
    if file.endswith(".ipynb"):
        return Text(
            "damaged, incomplete or not saved by Jupyter",
            "文件已损坏、不完整，或不是 Jupyter 保存的",
        )
    if file.endswith((".rar", ".7z", ".tar", ".gz", ".tgz")):
        return Text("not a zip: unpack it first", "不是 zip 格式，请先解压")
    return Text("not a notebook (.ipynb)", "不是笔记本文件（.ipynb）")
