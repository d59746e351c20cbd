"""Which notebooks come from which source, and whether they are out of date."""

import ast
import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scalelab import course
from scalelab.text import LANGUAGES

_GENERATED_FROM = {
    "lesson.md": ("lessons",),
    "teaching.md": ("teaching",),
    "worksheet.md": ("exercises", "solutions"),
}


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
    def _key(self) -> str:
        return f"{self.sources[0].stem} {self.language}"

    @property
    def _record(self) -> Path:
        """Apart from the notebooks, which so stay the same while their results do."""
        return course.SOURCE / self.topic / "built.txt"

    def _records(self) -> dict[str, str]:
        lines = self._record.read_text(encoding="utf-8") if self._record.exists() else ""
        return dict(line.split(": ", 1) for line in lines.splitlines() if ": " in line)

    def is_fresh(self) -> bool:
        stamp, *inputs = self._records().get(self._key, "never").split()
        return stamp == self._stamp(course.ROOT / name for name in inputs)

    def record(self, used: Iterable[str]) -> None:
        """Note what the build read, with a checksum of that and of what it wrote."""
        inputs = sorted({Path(os.path.relpath(path, course.ROOT)).as_posix() for path in used})
        line = " ".join([self._stamp(course.ROOT / name for name in inputs), *inputs])
        records = sorted((self._records() | {self._key: line}).items())
        text = "".join(f"{key}: {value}\n" for key, value in records)
        self._record.write_text(text, encoding="utf-8", newline="\n")

    def _stamp(self, inputs: Iterable[Path]) -> str:
        builder = sorted((course.PACKAGE / "authoring").glob("*.py"))
        meanings = map(_meaning, [*self.sources, *self.targets, *builder, *inputs])
        return hashlib.sha256(json.dumps([*meanings, _route()]).encode()).hexdigest()[:16]


def _meaning(path: Path) -> str:
    if path.is_dir():
        return " ".join(sorted(each.name for each in path.glob("*.md")))
    if not path.exists():
        return ""
    if path.suffix == ".py":
        return _without_remarks(path.read_text(encoding="utf-8"))
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def _without_remarks(code: str) -> str:
    """Comments, docstrings and layout change no result."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str()) as docstring):
                docstring.value = ""
    return ast.dump(tree)


def _route() -> list[str]:
    """Each notebook links to the next."""
    return sorted(path.parent.name for path in course.SOURCE.glob("*/worksheet.md"))


def jobs() -> list[Job]:
    return [
        Job(folder.name, language, sources)
        for folder in sorted(course.SOURCE.glob("*/"))
        for names in (("lesson.md", "teaching.md"), ("worksheet.md",))
        if (sources := tuple(folder / name for name in names if (folder / name).exists()))
        for language in LANGUAGES
    ]
