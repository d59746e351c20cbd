"""The working folder: a user's own copy of the course."""

import shutil
from pathlib import Path

from scalelab import course


def fill(folder: Path, language: str, teacher: bool) -> int:
    """Copy in the files that are missing, and return their number. Nothing is overwritten."""
    folder = folder.resolve()
    course.make_users_folder(folder)
    kinds = course.STUDENT_FOLDERS + (course.TEACHER_FOLDERS if teacher else ())
    copied = 0
    for part in (Path("data"), *(Path(kind, language) for kind in kinds)):
        (folder / part).mkdir(parents=True, exist_ok=True)
        for original in sorted((course.ROOT / part).glob("[!.]*.*")):
            copied += _copy_if_missing(original, folder / part / original.name)
    return copied


def _copy_if_missing(original: Path, target: Path) -> bool:
    try:
        copy = target.open("xb")
    except FileExistsError:
        return False
    try:
        with copy, original.open("rb") as content:
            shutil.copyfileobj(content, copy)
    except BaseException:
        target.unlink()  # Half a file would never be replaced.
        raise
    return True
