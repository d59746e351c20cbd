"""Putting results in the out folder: all of them or none, and never at the cost of other files."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from scalelab.text import Text

OWN_PREFIX = ".scalelab-"
_MANIFEST = f"{OWN_PREFIX}results.json"


def written_in(folder: Path) -> dict[str, str]:
    """The files that the last run wrote here, each with its checksum."""
    try:
        return dict(json.loads((folder / _MANIFEST).read_bytes()).items())
    except OSError, ValueError, AttributeError:
        return {}


def check_writable(out: Path, names: Iterable[str]) -> None:
    for path in (out / name for name in names):
        if path.exists():
            with _naming(path):
                path.open("r+b").close()


def publish(out: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """Returns the copies made of files that were in the way and not as the last run left them."""
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=OWN_PREFIX, dir=out) as staging:
        new, old = Path(staging, "new"), Path(staging, "old")
        checksums = {}
        for name, content in files:
            _write(new / name, content)
            checksums[name] = _checksum(content)
        _write(new / _MANIFEST, json.dumps(checksums).encode())
        check_writable(out, checksums)
        untouched = _untouched(out)
        in_the_way = [name for name in checksums if (out / name).exists()]
        kept = [_keep(out / name) for name in in_the_way if name not in untouched]
        # Out first: on Windows a stale page and a new one may differ only in their capitals.
        _swap(out, new, old, [*(untouched - checksums.keys()), *checksums, _MANIFEST])
    return kept


def _untouched(out: Path) -> set[str]:
    return {
        name
        for name, checksum in written_in(out).items()
        if (path := out / name).is_file()
        and path.resolve().is_relative_to(out.resolve())
        and _checksum(path.read_bytes()) == checksum
    }


def _swap(out: Path, new: Path, old: Path, names: list[str]) -> None:
    """Make each of these files as it is in `new`, or absent. A failure undoes it all."""
    begun = []
    try:
        for name in names:
            with _naming(out / name):
                if (out / name).exists():
                    _write(old / name, (out / name).read_bytes())
                begun.append(name)
                _copy_or_remove(new / name, out / name)
    except BaseException:
        for name in reversed(begun):
            with suppress(OSError):  # The file that could not be replaced is as it was.
                _copy_or_remove(old / name, out / name)
        raise


def _copy_or_remove(source: Path, target: Path) -> None:
    if source.exists():
        target.parent.mkdir(exist_ok=True)
        # Moved out of a private folder, a file would on Windows stay private to its owner.
        beside = target.with_name(f"{OWN_PREFIX}next")
        try:
            shutil.copyfile(source, beside)
            beside.replace(target)
        finally:
            beside.unlink(missing_ok=True)
    else:
        target.unlink(missing_ok=True)


def _keep(path: Path) -> Path:
    copies = (path.with_stem(f"{path.stem} ({number})") for number in count(1))
    return Path(shutil.copy2(path, next(copy for copy in copies if not copy.exists())))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        locked = Text(
            "Cannot replace {path}. If it is open in Excel or WPS, close it and grade again. The earlier results are unchanged.",
            "无法更新 {path}。如果它正在 Excel 或 WPS 中打开，请关闭后重新评分。原有结果没有改动。",
        )
        raise PermissionError(str(locked.format(path=path))) from None
