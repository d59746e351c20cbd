"""Earlier saves of a notebook, which JupyterLab offers as its checkpoints."""

# Jupyter's classes have no annotations.
# mypy: allow-untyped-calls

import re
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.filecheckpoints import AsyncFileCheckpoints

from scalelab.workspace import fingerprint, write

KEPT, NEWEST_KEPT = 40, 10


class History(AsyncFileCheckpoints):
    """Jupyter's own keeps one checkpoint, which the next Ctrl + S overwrites."""

    async def create_checkpoint(self, contents_mgr: Any, path: str) -> Any:
        self.keep(path)
        return (await self.list_checkpoints(path))[-1]

    async def list_checkpoints(self, path: str) -> list[Any]:
        return [await self.checkpoint_model(*save) for save in self._saves(path).items()]

    def keep(self, path: str) -> None:
        """Add the file as it is now, unless it says the same as the last one."""
        content = Path(self.root_dir, path.strip("/")).read_bytes()
        saves = list(self._saves(path).values())
        if saves and fingerprint(saves[-1].read_bytes()) == fingerprint(content):
            return
        saves.append(Path(self.checkpoint_path(str(time.time_ns()), path)))
        write(saves[-1], content)
        if len(saves) > KEPT:
            # Thin out where saves are closest together, so that last week's are still there.
            pairs = pairwise(saves[:-NEWEST_KEPT])
            min(pairs, key=lambda pair: _saved_at(pair[1]) - _saved_at(pair[0]))[1].unlink()

    def _saves(self, path: str) -> dict[str, Path]:
        """By id, the oldest first."""
        stock = Path(self.checkpoint_path("checkpoint", path))
        stem, suffix = map(re.escape, stock.name.rsplit("checkpoint", 1))
        pattern = re.compile(rf"{stem}(checkpoint|\d{{19}}){suffix}")
        files = sorted(stock.parent.iterdir(), key=lambda file: (_saved_at(file), file.name))
        return {found[1]: file for file in files if (found := pattern.fullmatch(file.name))}


def _saved_at(file: Path) -> float:
    return file.stat().st_mtime


def after_save(model: dict[str, Any], contents_manager: Any, **_: Any) -> None:
    """Jupyter Server's `post_save_hook`: an autosave can be brought back too."""
    if model["type"] == "notebook":
        contents_manager.checkpoints.keep(model["path"])
