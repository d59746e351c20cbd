"""Files on their way to and from the browser. No name that it sends leads out of a folder."""

import io
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from tornado.httputil import HTTPFile

from scalelab.workspace import MEMORY

UPLOADS = f"{MEMORY}/uploads"


def keep(folder: Path, name: str, content: bytes) -> Path:
    """Under as much of its name as suits any disk, and never over another upload."""
    given = PurePosixPath(re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", name))
    stem = re.sub(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|\.*$)", "_", given.stem[:60])
    path = folder / UPLOADS / f"{stem}{given.suffix[:8]}"
    path.parent.mkdir(parents=True, exist_ok=True)
    while path.exists():
        path = path.with_stem(f"{path.stem}_")
    path.write_bytes(content)
    return path


def keep_as_one(folder: Path, uploads: Sequence[HTTPFile]) -> Path:
    """Several files, or a folder, become a zip: students' paths never reach the disk."""
    top, slash, _ = uploads[0].filename.partition("/")
    if len(uploads) == 1 and not slash:
        return keep(folder, top, uploads[0].body)
    members = ((each.filename.removeprefix(f"{top}/"), each.body) for each in uploads)
    return keep(folder, f"{top if slash else 'hand-ins'}.zip", _zipped(members))


def find(root: Path, address: str) -> Path:
    """Raises FileNotFoundError for whatever is not within `root`, a link's target included."""
    if re.fullmatch(r"[^\\:\x00/][^\\:\x00]*", address):
        path = (root / address).resolve()
        if root.resolve() in path.parents and path.exists():
            return path
    raise FileNotFoundError(address)


def read(path: Path) -> bytes:
    """A folder comes as a zip of its files."""
    if path.is_file():
        return path.read_bytes()
    inside = (each for each in sorted(path.glob("[!.]*")) if each.is_file(follow_symlinks=False))
    return _zipped((each.name, each.read_bytes()) for each in inside)


def _zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members:
            archive.writestr(name, content)
    return packed.getvalue()


def show(path: Path) -> None:
    """Open it as a double-click would. Raises OSError if no program takes it."""
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener = subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", path])
        with suppress(subprocess.TimeoutExpired):  # Some last as long as the program is open.
            if opener.wait(5):
                raise OSError(path)
