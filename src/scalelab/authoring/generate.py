"""Carrying out one build job."""

import nbformat

from scalelab import catalogue
from scalelab.authoring import budget, lesson, notebooks, worksheet
from scalelab.authoring.jobs import Job
from scalelab.sources import Block


def expand(job: Job) -> list[list[Block]]:
    """The blocks of each of the job's notebooks."""
    if job.sources[0].name == "worksheet.md":
        return worksheet.read(job.topic)
    return [lesson.read(path) for path in job.sources]


def generate(job: Job, pages: list[list[Block]]) -> list[str]:
    """Run and save the job's notebooks. Returns the files that were used."""
    for target in job.targets:
        target.parent.mkdir(parents=True, exist_ok=True)
    sequences = [notebooks.cells(page, job.language) for page in pages]
    metadata = {"language": job.language}
    if job.sources[0].name == "worksheet.md":
        metadata["worksheet"] = str(catalogue.worksheet(job.topic))
        blank, solved = sequences
        used = notebooks.run(solved, job.targets[1].parent, job.topic)
        # The blank is never run: its prose takes the numbers from the solution's run.
        prose = {cell.id: cell.source for cell in solved if cell.cell_type == "markdown"}
        for cell in blank:
            cell.source = prose.get(cell.id, cell.source)
        used.append(str(job.sources[0].with_name("exercises")))
    else:
        together = [cell for sequence in sequences for cell in sequence]
        used = notebooks.run(together, job.targets[0].parent, job.topic)
    finished = [notebooks.finish(sequence, **metadata) for sequence in sequences]
    for notebook, target in zip(finished, job.targets, strict=True):
        target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    # After saving, so that an author can look at what is over its budget.
    budget.enforce(job, finished)
    return used
