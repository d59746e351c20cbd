"""Making notebooks from blocks: running them, filling in their numbers, tidying their outputs."""

import base64
import io
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode, v4
from PIL import Image

from scalelab.saving import keep_pictures
from scalelab.sources import Block, Code, SourceError, has_fields

_AT_HAND = "__import__('scalelab.authoring.in_kernel').authoring.in_kernel"


def cells(blocks: Iterable[Block], language: str) -> list[NotebookNode]:
    made = []
    seen: Counter[str] = Counter()
    for block in blocks:
        seen[block.checksum] += 1
        new: Any = v4.new_code_cell if isinstance(block, Code) else v4.new_markdown_cell
        cell_id = f"{block.checksum}-{seen[block.checksum]}"
        made.append(new(block.text.to(language), id=cell_id, metadata=_metadata(block)))
    return made


def _metadata(block: Block) -> dict[str, Any]:
    """Some tags stand for a setting of the cell."""
    metadata: dict[str, Any] = {}
    for tag in block.tags:
        metadata |= _SETTINGS.get(tag, {})
    tags = [tag for tag in block.tags if tag == "reveal" or tag not in _SETTINGS]
    return metadata | ({"tags": tags} if tags else {})


_SETTINGS: dict[str, dict[str, Any]] = {
    "reveal": {"jp-MarkdownHeadingCollapsed": True},
    "kept": {"deletable": False},
    "locked": {"deletable": False, "editable": False},
    "folded": {"jupyter": {"source_hidden": True}},
}


def run(sequence: list[NotebookNode], folder: Path, topic: str) -> list[str]:
    """Run the cells in one kernel, giving code its outputs and prose its `{{ fields }}`.

    Returns the project's files that the kernel used.
    """
    steps, questions = [v4.new_code_cell(f"{_AT_HAND}.start({folder.name!r}, {topic!r})")], []
    for cell in sequence:
        if cell.cell_type == "code":
            steps.append(cell)
        elif has_fields(cell.source):
            steps.append(v4.new_code_cell(f"{_AT_HAND}.print_filled({cell.source!r}, globals())"))
            questions.append((cell, steps[-1]))
    steps.append(v4.new_code_cell(f"{_AT_HAND}.print_used()"))
    _execute(steps, folder)
    for cell, step in questions:
        for output in step.outputs:
            _refuse_warning(output)
        cell.source = json.loads(step.outputs[-1].text)
    return json.loads(steps[-1].outputs[-1].text)


def _execute(steps: list[NotebookNode], folder: Path) -> None:
    notebook = v4.new_notebook()
    notebook.cells = steps
    # With no folders to search, the kernel is this Python and never one that the user registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
    )
    try:
        client.execute(cwd=str(folder), cleanup_kc=True)
    except CellExecutionError as error:
        raise SourceError(re.sub(r"\x1b\[[\d;]*m", "", str(error))) from None


def finish(sequence: list[NotebookNode], **metadata: str) -> NotebookNode:
    """The notebook to save: no claims, and nothing that depends on where or when it was run."""
    notebook = v4.new_notebook()
    notebook.cells = [cell for cell in sequence if "claim" not in cell.metadata.get("tags", ())]
    notebook.metadata = {
        "kernelspec": {
            "display_name": "Python 3 (ipykernel)",
            "language": "python",
            "name": "python3",
        },
        "language_info": {"name": "python"},
        "scalelab": metadata,
    }
    keep_pictures(notebook)
    for cell in notebook.cells:
        _attach_pictures(cell)
        if "type-along" in cell.metadata.get("tags", ()):
            cell.update(outputs=[], execution_count=None)  # Run only to see that it can be.
    executed = [cell for cell in notebook.cells if cell.get("execution_count")]
    for count, cell in enumerate(executed, 1):
        cell.execution_count = count
        for output in cell.outputs:
            _tidy(output, count)
    return notebook


def _attach_pictures(cell: NotebookNode) -> None:
    """Move pictures out of the prose, so that a double-click still shows readable text."""
    for number, png in enumerate(re.findall(r"\(data:image/png;base64,(.+?)\)", cell.source), 1):
        name = f"picture-{number}.png"
        cell.setdefault("attachments", {})[name] = {"image/png": _smaller(png)}
        cell.source = cell.source.replace(f"data:image/png;base64,{png}", f"attachment:{name}")


def _refuse_warning(output: NotebookNode) -> None:
    if output.get("name") == "stderr":
        raise SourceError(f"a cell wrote a warning:\n{output.text}")


def _tidy(output: NotebookNode, count: int) -> None:
    _refuse_warning(output)
    if "execution_count" in output:
        output.execution_count = count
    if "traceback" in output:
        output.traceback = [f"{output.ename}: {output.evalue}"]
    if "image/png" in output.get("data", {}):
        output.data["image/png"] = _smaller(output.data["image/png"])
        output.metadata.setdefault("image/png", {})["alt"] = output.data["text/plain"]


def _smaller(png: str) -> str:
    """A chart has few colours, and takes a third of the room with a palette."""
    picture = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    buffer = io.BytesIO()
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        buffer, "png", optimize=True
    )
    return base64.b64encode(buffer.getvalue()).decode()
