"""Carrying out one build job: from its sources to its saved notebooks."""

import json
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from scalelab.authoring import notebooks, source, worksheet
from scalelab.authoring.build import Job
from scalelab.authoring.source import Block, Directive, SourceError


def generate(job: Job) -> bool:
    for target in job.targets:
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        sequences = _worksheet(job) if job.sources[0].name == "worksheet.md" else _pages(job)
        finished = [notebooks.finish(sequence, job.language) for sequence in sequences]
    except SourceError as error:
        print(f"{job.topic} ({job.language}) failed: {error}\n", end="", file=sys.stderr)
        return False
    for notebook, target in zip(finished, job.targets, strict=True):
        notebook.metadata.scalelab.stamp = job.stamp(json.loads(nbformat.writes(notebook))["cells"])
        target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        print(f"built {'/'.join(target.parts[-3:])}\n", end="")
    return True


def _pages(job: Job) -> list[list[NotebookNode]]:
    pages = [notebooks.cells(_read_page(path), job.language) for path in job.sources]
    notebooks.run([cell for page in pages for cell in page], job.targets[0].parent)
    return pages


def _read_page(path: Path) -> list[Block]:
    blocks = []
    for block in source.read(path):
        if isinstance(block, Directive):
            raise SourceError(f"{path}: unknown <!-- {block.name} -->")
        blocks.append(block)
    return blocks


def _worksheet(job: Job) -> list[list[NotebookNode]]:
    blocks = worksheet.read(job.sources[0])
    blank = notebooks.cells(worksheet.blank(blocks), job.language)
    solved = notebooks.cells(worksheet.solved(blocks), job.language)
    notebooks.run(solved, job.targets[1].parent)
    # The blank is never run: its prose takes the numbers from the solution's run.
    prose = {cell.id: cell.source for cell in solved if cell.cell_type == "markdown"}
    for cell in blank:
        cell.source = prose.get(cell.id, cell.source)
    return [blank, solved]
