"""The working folder: a user's own copy of the course, kept up to date where it is untouched."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

from scalelab import course
from scalelab.text import LANGUAGES

MEMORY = ".scalelab"


@dataclass(frozen=True)
class Profile:
    """What a working folder remembers about its user."""

    language: str = ""
    name: str = ""
    student_id: str = ""

    @classmethod
    def of(cls, folder: Path) -> Self:
        stored = _recall(folder, "profile")
        return cls(**{key: str(stored.get(key, "")) for key in asdict(cls())})

    def keep(self, folder: Path) -> None:
        _remember(folder, "profile", asdict(self))

    @property
    def signature(self) -> str:
        """The code of a worksheet's first cell."""
        who = f"{self.student_id} {self.name}".strip()
        return f"student = {json.dumps(who, ensure_ascii=False)}"


class _Given(NamedTuple):
    """The version of a file that the user was last given."""

    digest: str
    fingerprint: str


def language_of(folder: Path) -> str | None:
    """The language last used here. Release 0.1.0 left no trace of it but the folders' names."""
    if (remembered := Profile.of(folder).language) in LANGUAGES:
        return remembered
    present = [each for each in LANGUAGES if (folder / "lessons" / each).is_dir()]
    return present[0] if len(present) == 1 else None


def shipped() -> list[str]:
    """Every file of the course, as its path in a working folder."""
    kinds = course.STUDENT_FOLDERS + course.TEACHER_FOLDERS
    parts = ["data", *(f"{kind}/{language}" for kind in kinds for language in LANGUAGES)]
    files = (file for part in parts for file in sorted((course.ROOT / part).glob("[!.]*.*")))
    return [file.relative_to(course.ROOT).as_posix() for file in files]


def fill(folder: Path, language: str, teacher: bool) -> int:
    """Add the missing files and renew the untouched ones, and return their number."""
    folder = folder.resolve()
    course.make_users_folder(folder)
    kinds = course.STUDENT_FOLDERS + (course.TEACHER_FOLDERS if teacher else ())
    wanted = ("data/", *(f"{kind}/{language}/" for kind in kinds))
    given, written = _given(folder), 0
    for path in shipped():
        target = folder / path
        if not (target.exists() or path.startswith(wanted)):
            continue
        new = (course.ROOT / path).read_bytes()
        if target.exists():
            if path in given and given[path].digest == _digest(new):
                continue
            if not is_untouched(folder, path):
                continue
        if not target.exists() or target.read_bytes() != new:
            write(target, new)
            written += 1
        given[path] = _version(new)
    _remember(folder, "given", given)
    replace(Profile.of(folder), language=language).keep(folder)
    return written


def is_untouched(folder: Path, path: str) -> bool:
    """Whether a file holds nothing of the user's. Running and saving a notebook change nothing."""
    known = _first_release() | {each.fingerprint for each in _given(folder).values()}
    if original := original_of(path):
        known.add(fingerprint(original.read_bytes()))
    return fingerprint((folder / path).read_bytes(), Profile.of(folder).signature) in known


def outdated(folder: Path) -> list[str]:
    """The files that the user changed, and of which the course now has a newer version."""
    given, first = _given(folder), _first_release()

    def has_newer(path: str) -> bool:
        new = (course.ROOT / path).read_bytes()
        if path not in given:
            return fingerprint(new) not in first
        return given[path].digest != _digest(new) and given[path].fingerprint != fingerprint(new)

    return [path for path in shipped() if (folder / path).is_file() and has_newer(path)]


def copy_beside(folder: Path, path: str) -> str:
    """Put the course's version of a file next to the user's, and return its path."""
    stem, _, suffix = path.rpartition(".")
    names = (f"{stem}-new{number if number > 1 else ''}.{suffix}" for number in count(1))
    free = next(name for name in names if not (folder / name).exists())
    new = (course.ROOT / path).read_bytes()
    write(folder / free, new)
    _remember(folder, "given", _given(folder) | {path: _version(new)})
    return free


def original_of(path: str) -> Path | None:
    """The course's version of a file, or of the file that it is a copy of."""
    path = re.sub(r"(-new\d*|-Copy\d+)+(?=\.\w+$)", "", path)
    return course.ROOT / path if path in shipped() else None


def fingerprint(content: bytes, signature: str = "") -> str:
    """Stands for what is written in a notebook's cells, or for the lines of any other file."""
    try:
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
    except ValueError, TypeError, KeyError, RecursionError:
        return _digest(content.replace(b"\r\n", b"\n"))
    # The home page signs worksheets, and Shift + Enter on the last cell adds an empty one.
    written = [
        (kind, Profile().signature if source == signature else source)
        for kind, source in cells
        if source.strip()
    ]
    return _digest(json.dumps(written).encode())


def write(target: Path, content: bytes) -> None:
    """All or nothing: half a file would pass for the user's own work."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _version(content: bytes) -> _Given:
    return _Given(_digest(content), fingerprint(content))


def _given(folder: Path) -> dict[str, _Given]:
    return {path: _Given(*version) for path, version in _recall(folder, "given").items()}


def _first_release() -> set[str]:
    lines = (course.PACKAGE / "first_release_files.txt").read_text(encoding="utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def _recall(folder: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / MEMORY / f"{name}.json").read_bytes()))
    except FileNotFoundError, NotADirectoryError, ValueError, TypeError:
        return {}  # With no record, a file that differs from the course's counts as the user's.


def _remember(folder: Path, name: str, content: dict[str, Any]) -> None:
    write(folder / MEMORY / f"{name}.json", json.dumps(content, indent=1).encode())
