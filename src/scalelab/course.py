"""Where the course's notebooks and data are: in a checkout, or inside the installed package."""

import importlib.util
import json
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "material").is_dir()
ROOT = PACKAGE.parents[1] if IN_CHECKOUT else PACKAGE / "material"
DATA = ROOT / "data"
SOURCE = ROOT / "course"

STUDENT_FOLDERS = ("lessons", "exercises")
TEACHER_FOLDERS = ("solutions", "teaching")


def notebook_path(folder: str, language: str, name: str) -> Path:
    return ROOT / folder / language / f"{name}.ipynb"


@cache
def module(topic: str, name: str) -> ModuleType:
    """One of a lesson's Python files, such as `pictures`."""
    spec = importlib.util.spec_from_file_location(f"{topic}.{name}", SOURCE / topic / f"{name}.py")
    assert spec and spec.loader
    loaded = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded


@cache
def explorers() -> dict[str, str]:
    """Each explorer's name, with its lesson."""
    paths = sorted(SOURCE.glob("*/explore_*.py"))
    return {path.stem.removeprefix("explore_"): path.parent.name for path in paths}


def explorer(name: str) -> ModuleType:
    return module(explorers()[name], f"explore_{name}")


def make_users_folder(folder: Path) -> None:
    """Git ignores a new one inside a checkout: it may hold students' names and work."""
    new_in_checkout = IN_CHECKOUT and ROOT in folder.resolve().parents and not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    if new_in_checkout:
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")


def headings(notebook: Path) -> dict[str, str]:
    """Each `##` heading of a generated notebook, with the id of its cell."""
    return {
        line.removeprefix("## ").strip(): cell["id"]
        for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]
        for line in "".join(cell["source"]).splitlines()
        if line.startswith("## ")
    }


@dataclass(frozen=True)
class Section:
    lesson: str
    title: str


@cache
def find_section(number: str, language: str) -> Section:
    """The lesson section whose heading starts with a number such as "2.3"."""
    for path in (ROOT / "lessons" / language).glob(f"{int(number.split('.')[0]):02}_*.ipynb"):
        for title in headings(path):
            if title.startswith(f"{number} "):
                return Section(path.stem, title)
    raise LookupError(f"No lesson has a section {number}")
