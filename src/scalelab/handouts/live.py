"""Explorers' frames, packed for a page, and kept until something that they depend on changes."""

__lazy_modules__ = ["scalelab.explorers.frames"]

import gzip
import hashlib
import json
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from scalelab import course, workspace
from scalelab.explorers.frames import record
from scalelab.text import say, set_language


def packed(name: str, language: str, store: Path, progress: Callable[[float], object]) -> str:
    own = _checksum((course.SOURCE / course.explorers()[name]).glob("*.py"))
    path = store / f"{name}.{language}.{own}{_shared()}.gz"
    if not path.exists():
        module, before = course.explorer(name), say("en", "zh")
        set_language(language)
        try:
            frames = record(module.EXPLORER, getattr(module, "REPORT", None), progress)
        finally:
            set_language(before)
        for outdated in store.glob(f"{name}.{language}.*.gz"):
            outdated.unlink()
        plain = json.dumps(frames, ensure_ascii=False, separators=(",", ":")).encode()
        workspace.write(path, gzip.compress(plain, compresslevel=6, mtime=0))
    return b64encode(path.read_bytes()).decode()


@cache
def _shared() -> str:
    libraries = " ".join(map(version, ("matplotlib", "numpy", "pandas", "scikit-learn")))
    return _checksum([*course.PACKAGE.rglob("*.py"), *course.DATA.glob("*.csv")], libraries)


def _checksum(paths: Iterable[Path], more: str = "") -> str:
    return hashlib.sha256(
        b"".join(map(Path.read_bytes, sorted(paths))) + more.encode()
    ).hexdigest()[:8]
