"""The program of a job. It reads its order, and writes its news as lines of JSON."""

__lazy_modules__ = ["scalelab", "scalelab.assigning"]

import json
import os
import shutil
import sys
from pathlib import Path

from scalelab import handouts
from scalelab.assigning import issuing
from scalelab.desk import BOOK, EXPORT, files
from scalelab.grading import book
from scalelab.grading.records import Refusal
from scalelab.text import Text, set_language


def _tell(**news: object) -> None:
    print(json.dumps(news), file=sys.__stdout__, flush=True)


def _progress(done: float, total: int = 1) -> None:
    _tell(progress=done / max(total, 1))


def roster(folder: Path, upload: str) -> list[Text]:
    return book.add(folder / BOOK, class_list=Path(upload)).notes


def grade(folder: Path, upload: str) -> list[Text]:
    change = book.add(folder / BOOK, [Path(upload)], on_progress=_progress)
    graded = sum(bool(line.points) for line in change.added)
    return [Text("New hand-ins graded: {n}.", "新批改了 {n} 份。").format(n=graded), *change.notes]


def assign(folder: Path, what: list[str], name: str, is_test: bool, papers: int) -> list[Text]:
    issued = issuing.assign(
        folder / BOOK, what, name, is_test=is_test, papers=papers, on_progress=_progress
    )
    return [Text("{name} is ready.", "“{name}”已经出好了。").format(name=name), *issued.notes]


def top_up(folder: Path, name: str) -> list[Text]:
    """Assign the same again, which gives a copy to whoever has none."""
    given = book.read(folder / BOOK).assignments[name]
    own = {key: str(files.keep(folder, f"{key}.md", t.encode())) for key, t in given.own.items()}
    what = [*(own.get(key, key) for key in given.sheet.core), *given.worksheets]
    return assign(folder, what, name, given.is_test, 0)


def export(folder: Path, topic: str) -> list[Text]:
    done = handouts.export(folder / EXPORT, [str(Text("en", "zh"))], True, [topic], _progress)
    kept = Text("You changed {file}, so it stays.", "{file} 你改过，所以保持原样。")
    return [kept.format(file=path.name) for path in done.kept]


def _main() -> None:
    action, language, arguments = json.load(sys.stdin)
    set_language(language)
    sys.stdout = sys.stderr  # A teacher's own question may print.
    folder = Path(arguments.pop("folder"))
    run = {each.__name__: each for each in (roster, grade, assign, top_up, export)}[action]
    notes: list[Text | OSError]
    try:
        notes, succeeded = [*run(folder, **arguments)], True
    except Refusal as refusal:
        notes, succeeded = [refusal.reason], False
    except OSError as error:
        notes, succeeded = [error], False
    uploads = folder / files.UPLOADS
    shutil.rmtree(uploads, ignore_errors=True)
    # The teacher knows an upload by its name alone.
    plain = [str(note).replace(f"{uploads}{os.sep}", "") for note in notes]
    _tell(notes=plain, succeeded=succeeded)


if __name__ == "__main__":
    _main()
