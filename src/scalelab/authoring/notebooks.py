"""Making notebooks from blocks: running them, filling in their numbers, tidying their outputs."""

import base64
import io
import json
import re
import zlib
from collections import Counter
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode, v4
from PIL import Image

from scalelab.authoring.source import Block, Code, SourceError
from scalelab.saving import keep_pictures

_FIELD = re.compile(r"\{\{ (.+?) \}\}")


def cells(blocks: list[Block], language: str) -> list[NotebookNode]:
    made = []
    seen: Counter[int] = Counter()
    for block in blocks:
        # From the English text: the same in both languages, and unchanged by edits elsewhere.
        checksum = zlib.crc32(block.text.en.encode())
        seen[checksum] += 1
        cell_id = f"{checksum:08x}-{seen[checksum]}"
        if isinstance(block, Code):
            metadata: dict[str, object] = {"tags": list(block.tags)} if block.tags else {}
            made.append(v4.new_code_cell(block.text.to(language), id=cell_id, metadata=metadata))
        else:
            metadata = {"jp-MarkdownHeadingCollapsed": True} if block.collapsed else {}
            made.append(
                v4.new_markdown_cell(block.text.to(language), id=cell_id, metadata=metadata)
            )
    return made


def run(sequence: list[NotebookNode], folder: Path) -> None:
    """Run the cells in one kernel, giving code its outputs and prose its `{{ fields }}`."""
    steps, questions = [], []
    for cell in sequence:
        if cell.cell_type == "code":
            steps.append(cell)
        elif fields := _FIELD.findall(cell.source):
            values = ", ".join(f"f'''{{ {field}}}'''" for field in fields)
            steps.append(v4.new_code_cell(f"print(__import__('json').dumps([{values}]))"))
            questions.append((cell, steps[-1]))
    if steps:
        _execute(steps, folder)
    for cell, step in questions:
        for value in json.loads(step.outputs[0].text):
            value = re.sub(r"^-(?=\d)", "−", value)
            cell.source = _FIELD.sub(value.replace("\\", r"\\"), cell.source, count=1)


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


def finish(sequence: list[NotebookNode], language: str) -> NotebookNode:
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
        "scalelab": {"language": language},
    }
    keep_pictures(notebook)
    for cell in notebook.cells:
        _attach_diagrams(cell)
    executed = [cell for cell in notebook.cells if cell.get("execution_count")]
    for count, cell in enumerate(executed, 1):
        cell.execution_count = count
        for output in cell.outputs:
            _tidy(output, count)
    return notebook


def _attach_diagrams(cell: NotebookNode) -> None:
    """Move pictures out of the prose, so that a double-click still shows readable text."""
    for number, png in enumerate(re.findall(r"\(data:image/png;base64,(.+?)\)", cell.source), 1):
        name = f"diagram-{number}.png"
        cell.setdefault("attachments", {})[name] = {"image/png": _smaller(png)}
        cell.source = cell.source.replace(f"data:image/png;base64,{png}", f"attachment:{name}")


def _tidy(output: NotebookNode, count: int) -> None:
    if output.get("name") == "stderr":
        raise SourceError(f"a cell wrote a warning:\n{output.text}")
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
