"""`scalelab build`: which notebooks come from which source, and which are out of date."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scalelab import course
from scalelab.text import LANGUAGES

SOURCE = course.ROOT / "course"
_GENERATED_FROM = {
    "lesson.md": ("lessons",),
    "teaching.md": ("teaching",),
    "worksheet.md": ("exercises", "solutions"),
}
_SHAPES_EVERY_NOTEBOOK = ("authoring/source.py", "authoring/notebooks.py", "style.py")


@dataclass(frozen=True)
class Job:
    """Sources that share one kernel. A plan runs after its lesson, and so can quote its numbers."""

    topic: str
    language: str
    sources: tuple[Path, ...]

    @property
    def targets(self) -> list[Path]:
        folders = [folder for path in self.sources for folder in _GENERATED_FROM[path.name]]
        return [course.notebook_path(folder, self.language, self.topic) for folder in folders]

    @property
    def text(self) -> str:
        return "".join(path.read_text(encoding="utf-8") for path in self.sources)

    @property
    def reads_notebooks(self) -> bool:
        """As the guide does, to link to sections and exercises."""
        return "course.notebook_path(" in self.text

    def stamp(self, cells: list[dict[str, Any]]) -> str:
        """Changes with the inputs, and with any edit to the generated cells."""
        digest = hashlib.sha256(json.dumps(cells, sort_keys=True).encode())
        for path in self._inputs():
            digest.update(path.read_text(encoding="utf-8").encode())
        if self.reads_notebooks:
            digest.update(" ".join(_heading_ids(self.language)).encode())
        return digest.hexdigest()[:16]

    def is_fresh(self) -> bool:
        try:
            saved = [json.loads(path.read_text(encoding="utf-8")) for path in self.targets]
            return all(
                nb["metadata"]["scalelab"]["stamp"] == self.stamp(nb["cells"]) for nb in saved
            )
        except OSError, ValueError, KeyError:
            return False

    def _inputs(self) -> list[Path]:
        """The sources, and whatever they name: explorers, exercises, tables, other worksheets."""
        text = self.text
        found = {course.PACKAGE / name for name in _SHAPES_EVERY_NOTEBOOK}
        for name in re.findall(r"explore\.(\w+)\(", text):
            found.add(course.PACKAGE / "explorers" / f"{name}.py")
            found.update(course.PACKAGE.glob("explorers/kit/*.py"))
            if name == "table":
                found.update(course.PACKAGE.glob("project/*.py"))
        for name in re.findall(r"scalelab\.([\w.]+)", text):
            found.add(course.PACKAGE / f"{name.replace('.', '/')}.py")
        found.update(table for table in course.DATA.glob("*.csv") if table.name in text)
        listed = re.findall(r"<!-- exercise (\S+) -->", text)
        ids = [
            f'id="{each}"' for each in listed + re.findall(r'(?:quiz|check|hint)\("(.+?)"', text)
        ]
        found.update(_mentioning(ids, (course.PACKAGE / "exercises").glob("*.py")))
        if listed:
            found.add(course.PACKAGE / "authoring" / "worksheet.py")
            earlier = [p for p in SOURCE.glob("*/worksheet.md") if p.parent.name < self.topic]
            found.update(_mentioning([f"<!-- exercise {each} -->" for each in listed], earlier))
        return [*self.sources, *sorted(filter(Path.exists, found), key=Path.as_posix)]


def _heading_ids(language: str) -> Iterator[str]:
    for folder in course.STUDENT_FOLDERS:
        for path in sorted((course.ROOT / folder / language).glob("*.ipynb")):
            yield from course.headings(path).values()


def _mentioning(phrases: list[str], paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        text = path.read_text(encoding="utf-8")
        if any(phrase in text for phrase in phrases):
            yield path


def jobs() -> list[Job]:
    return [
        Job(folder.name, language, sources)
        for folder in sorted(SOURCE.glob("*/"))
        for names in (("lesson.md", "teaching.md"), ("worksheet.md",))
        if (sources := tuple(folder / name for name in names if (folder / name).exists()))
        for language in LANGUAGES
    ]


def build(topics: list[str], force: bool) -> bool:
    """Regenerate what is stale among the topics (all, if none is named). True if all went well."""
    chosen = [job for job in jobs() if job.topic.startswith(tuple(topics) or "")]
    if not chosen:
        print(
            f"scalelab: nothing to build for {topics or 'any topic'} in {SOURCE}", file=sys.stderr
        )
        return False
    outcomes: list[bool] = []
    for reads_notebooks in (False, True):  # What reads the other notebooks waits for them.
        wave = [job for job in chosen if job.reads_notebooks == reads_notebooks]
        if stale := [job for job in wave if force or not job.is_fresh()]:
            # Imported only now: with nothing to do, the command need not load Jupyter.
            from scalelab.authoring.generate import generate

            with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
                outcomes += pool.map(generate, stale)
    if not outcomes:
        print("Everything is up to date.")
    return all(outcomes)
