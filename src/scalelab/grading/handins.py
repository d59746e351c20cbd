"""Finding the files in a folder or a zip. Nothing is unpacked to disk, and nothing is changed."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from scalelab.grading import layout, limits
from scalelab.grading.records import Refusal
from scalelab.text import Text

Found = tuple[str, bytes | Text]
"""A file's path among the hand-ins, and its content or the reason why there is none."""
Opener = Callable[[], IO[bytes]]

_CLUTTER = {
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".git", ".gitignore", ".venv"),
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
}
_READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_UNREADABLE = Text(
    "cannot be read: damaged, locked or protected by a password",
    "无法读取：文件已损坏、被占用或设有密码",
)


def find(source: Path) -> Iterator[Found]:
    search = _Search()
    if source.is_dir():
        found = search.folder(source, "")
    elif not source.is_file():
        raise Refusal(Text("no such folder or file", "找不到这个文件夹或文件"))
    elif _is_zip(source.name) or (not source.suffix and zipfile.is_zipfile(source)):
        found = search.archive(source, "", depth=1)
    else:
        found = search.on_disk(readable(source.name), source)
    for count, hand_in in enumerate(found, 1):
        if count > limits.FILES:
            many = Text("more than {n} files: grade it in parts", "文件超过 {n} 个，请分批评分")
            raise Refusal(many, n=limits.FILES)
        yield hand_in


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _limit(name: str) -> int:
    return limits.INNER_ZIP_BYTES if _is_zip(name) else limits.FILE_BYTES


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith(("._", "~$", layout.OWN_PREFIX))


class _Search:
    def __init__(self) -> None:
        self.unpacked = 0

    def folder(self, folder: Path, prefix: str) -> Iterator[Found]:
        results = layout.own_names(folder)
        for path in sorted(folder.iterdir()):
            if _is_clutter(path.name) or path.name in results:
                continue
            name = prefix + readable(path.name)
            try:
                if path.is_file():
                    yield from self.on_disk(name, path)
                elif path.is_dir() and not path.is_symlink():
                    yield from self.folder(path, f"{name}/")
                else:
                    yield name, Text("a link or a device, not followed", "这是链接或设备，没有打开")
            except OSError:
                yield name, _UNREADABLE

    def on_disk(self, name: str, path: Path) -> Iterator[Found]:
        return self.file(name, path.stat().st_size, lambda: path.open("rb"), depth=0)

    def archive(self, file: Path | IO[bytes], prefix: str, depth: int) -> Iterator[Found]:
        with _open_zip(file) as archive:
            named = [(each.filename.replace("\\", "/"), each) for each in archive.infolist()]
            members = [
                (name, member)
                for name, member in sorted(named, key=lambda pair: pair[0])
                if not name.endswith("/") and not any(map(_is_clutter, name.split("/")))
            ]
            # A member that is too large is refused by itself, unread.
            size = sum(each.file_size for name, each in members if each.file_size <= _limit(name))
            if self.unpacked + size > limits.UNPACKED_BYTES:
                large = Text("too large: over {n} MB unpacked", "太大：解压后超过 {n} MB")
                raise Refusal(large, n=limits.UNPACKED_BYTES // limits.MB)
            self.unpacked += size
            for name, member in members:
                opener = partial(archive.open, member)
                yield from self.file(prefix + name, member.file_size, opener, depth)

    def file(self, name: str, size: int, opener: Opener, depth: int) -> Iterator[Found]:
        try:
            if not _is_zip(name):
                yield name, _read(opener, size, _limit(name))
            elif depth < limits.ZIP_DEPTH:
                content = _read(opener, size, _limit(name))
                yield from self.archive(io.BytesIO(content), f"{name}/", depth + 1)
            else:
                deep = Text("zips nested more than {n} deep", "压缩包嵌套超过 {n} 层")
                yield name, deep.format(n=limits.ZIP_DEPTH)
        except Refusal as refusal:
            yield name, refusal.reason


def _read(opener: Opener, size: int, limit: int) -> bytes:
    if size > limit:
        large = Text("too large: over {n} MB", "太大：超过 {n} MB")
        raise Refusal(large, n=limit // limits.MB)
    try:
        with opener() as file:
            return file.read(size + 1)  # Bounded, since a zip may understate a size.
    except (*_READ_ERRORS, lzma.LZMAError):
        raise Refusal(_UNREADABLE) from None


def _open_zip(file: Path | IO[bytes]) -> zipfile.ZipFile:
    # A zip does not record its names' encoding: macOS uses UTF-8, and Chinese Windows GBK.
    for encoding in ("utf-8", "gb18030", "cp437"):
        with suppress(*_READ_ERRORS):
            return zipfile.ZipFile(file, metadata_encoding=encoding)
    raise Refusal(Text("a damaged or incomplete zip", "压缩包已损坏或不完整"))


def readable(name: str) -> str:
    """Unzipping a Chinese Windows zip on Linux leaves names in GBK."""
    if any("\udc80" <= character <= "\udcff" for character in name):
        return os.fsencode(name).decode("gb18030", "replace")
    return name
