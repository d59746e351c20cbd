import asyncio
import os
from pathlib import Path

from scalelab.lab.history import KEPT, NEWEST_KEPT, History


def test_old_and_new_saves_are_kept_and_those_between_are_thinned(tmp_path):
    history = History(root_dir=str(tmp_path))

    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        history.keep(name)

    def saves():
        listed = asyncio.run(history.list_checkpoints("a.ipynb"))
        return [Path(history.checkpoint_path(each["id"], "a.ipynb")) for each in listed]

    # Where Jupyter's own single checkpoint is.
    Path(history.checkpoint_path("checkpoint", "a.ipynb")).write_text("first", encoding="utf-8")
    save("a.ipynb", "last week")
    for file, second in zip(saves(), (0, 10**6), strict=True):
        os.utime(file, (second, second))
    save("a-Copy1.ipynb", "another notebook")
    for number in range(2 * KEPT):
        save("a.ipynb", str(number))
        save("a.ipynb", str(number))
    texts = [file.read_text(encoding="utf-8") for file in saves()]
    assert len(texts) == KEPT
    assert texts[:2] == ["first", "last week"]
    assert texts[-NEWEST_KEPT:] == [str(n) for n in range(2 * KEPT - NEWEST_KEPT, 2 * KEPT)]
