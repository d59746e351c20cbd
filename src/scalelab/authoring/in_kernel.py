"""The build's helpers inside the kernel that runs a source: fields, pictures, and what was read."""

__lazy_modules__ = ["matplotlib.figure", "scalelab.style"]

import base64
import io
import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from scalelab import catalogue, course, sources
from scalelab.style import titles_of, use_style
from scalelab.text import say, set_language

_opened: set[str] = set()
_for_fields: dict[str, Any] = {"number": catalogue.number}


def start(language: str, topic: str) -> None:
    set_language(language)
    _for_fields["picture"] = partial(_picture, topic)
    sys.addaudithook(_note)


def _note(event: str, args: tuple[Any, ...]) -> None:
    if event in ("open", "os.scandir") and isinstance(args[0], str | Path):
        _opened.add(str(args[0]))


def print_filled(text: str, names: dict[str, Any]) -> None:
    print(json.dumps(sources.fill(text, names | _for_fields, say("en", "zh"))))


def _picture(topic: str, name: str, *arguments: object) -> str:
    """Drawn by the function of this name in the lesson's pictures.py."""
    use_style()
    figure = Figure(figsize=(8.4, 3.6))
    getattr(course.module(topic, "pictures"), name)(figure, *arguments)
    message = titles_of(figure).split("; ")[0]
    if not message:
        raise sources.SourceError(f"the picture {name} needs a title that states its message")
    return as_markdown(figure, message)


def as_markdown(figure: Figure, description: str, **options: Any) -> str:
    buffer = io.BytesIO()
    figure.savefig(buffer, **options)
    return f"![{description}](data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()})"


def print_used() -> None:
    """The project's files that were imported or read, and the folders of exercises listed."""
    imported = (vars(each).get("__file__") for each in [*sys.modules.values()] if each)
    paths = {Path(each).resolve() for each in [*_opened, *imported] if each}
    homes = [course.PACKAGE, course.SOURCE, course.DATA]
    homes += [course.ROOT / each for each in course.STUDENT_FOLDERS]
    own = (path for path in paths if any(map(path.is_relative_to, homes)))
    used = [
        path
        for path in own
        if (path.is_file() and path.suffix != ".pyc")
        or (path.is_dir() and path.name == "exercises")
    ]
    print(json.dumps(sorted(map(str, used))))
