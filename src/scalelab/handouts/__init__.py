"""`scalelab export`: the course as pages, slides and Word files that need no Python or network."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader

from scalelab import course, workspace
from scalelab.handouts import blocks, deck, folder, live, notebook, plan, word
from scalelab.handouts.notebook import Notebook
from scalelab.text import Text

_FOLDER_TITLES = {
    "lessons": Text("Lessons", "课文"),
    "exercises": Text("Worksheets", "练习册"),
    "solutions": Text("Solutions", "答案"),
    "teaching": Text("For the teacher", "教学资料"),
}
_FRAMES = ".scalelab-frames"
_EXPLORER_WORK = 20  # Pages that could be written in the time of one explorer's frames.


@dataclass(frozen=True)
class Exported:
    written: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    """Files that were edited since an earlier export, and so were left as they are."""


def export(
    destination: Path,
    languages: Sequence[str],
    teacher: bool,
    only: Sequence[str] = (),
    progress: Callable[[float], object] = lambda done: None,
) -> Exported:
    """Write the course, or `only` some topics, such as "02". `progress` is told from 0 to 1."""
    folders = course.STUDENT_FOLDERS + (course.TEACHER_FOLDERS if teacher else ())
    everything = [p for each in folders for p in sorted(course.ROOT.glob(f"{each}/*/*.ipynb"))]
    topics = _topics(only, {path.stem for path in everything})
    chosen = [path for path in everything if path.parent.name in languages and path.stem in topics]
    # What an earlier export left stays in the contents, and is still linked to.
    listed = [
        path
        for path in everything
        if path in chosen
        or (destination / path.relative_to(course.ROOT)).with_suffix(".html").exists()
    ]
    books = {path: notebook.read(path, listed) for path in listed}
    new = [books[path] for path in chosen]

    if not teacher:
        folder.refuse_answers(destination)
    pages = [book.address for book in new] + [_slides(b) for b in new if b.folder == "lessons"]
    folder.refuse_foreign(destination / address for address in ["index.html", *pages])
    course.make_users_folder(destination)
    result = Exported()

    def write(address: str, content: bytes) -> None:
        if folder.is_edited(path := destination / address):
            result.kept.append(path)
        else:
            workspace.write(path, content)
            result.written.append(path)

    done, work = 0, sum(1 + _EXPLORER_WORK * len(_explorers(book)) for book in new)

    def advance(part: float) -> None:
        progress((done + part * _EXPLORER_WORK) / work)

    for book in new:
        frames = {}
        for name in _explorers(book):
            frames[name] = live.packed(name, book.language, destination / _FRAMES, advance)
            done += _EXPLORER_WORK
        for address, content in _files(book, frames, teacher):
            write(address, content)
        done += 1
        advance(0)
    index = _render(
        "index.html",
        pages=books.values(),
        languages=list(dict.fromkeys([*languages, *(book.language for book in books.values())])),
        exists=lambda address: (destination / address).exists(),
    )
    write("index.html", index)
    return result


def _topics(only: Sequence[str], names: set[str]) -> set[str]:
    topics = set()
    for wanted in only:
        if not (found := {n for n in names if wanted.zfill(2) in (n, n.partition("_")[0])}):
            message = Text(
                "There is no topic {wanted}. Choose from: {names}",
                "没有 {wanted} 这一课。可以选：{names}",
            )
            raise FileNotFoundError(
                str(message.format(wanted=wanted, names=" ".join(sorted(names))))
            )
        topics |= found
    return topics or names


def _slides(lesson: Notebook) -> str:
    return f"slides/{lesson.language}/{lesson.name}.html"


def _explorers(book: Notebook) -> list[str]:
    return list(dict.fromkeys(cell.explorer for cell in book.cells if cell.explorer))


def _files(book: Notebook, frames: dict[str, str], teacher: bool) -> Iterator[tuple[str, bytes]]:
    yield book.address, _render("page.html", page=book, frames=frames)
    if book.folder != "lessons":
        return
    its_plan = None
    if teacher:
        its_plan = plan.read(
            notebook.read(course.notebook_path("teaching", book.language, book.name))
        )
        name = f"{book.language}/{book.name}"
        yield f"teaching/{name}.docx", word.plan_file(its_plan)
        yield f"tickets/{name}.docx", word.tickets_file(its_plan, book.title)
        yield f"tickets/{name}_key.docx", word.key_file(its_plan, book.title)
    # Read again without links: a deck travels alone.
    lesson = notebook.read(course.notebook_path("lessons", book.language, book.name))
    slides = deck.slides(lesson, its_plan)
    yield (
        _slides(book),
        _render("deck.html", page=book, slides=slides, frames=frames, teacher=teacher),
    )


def _render(template: str, **fields: object) -> bytes:
    return folder.sealed(_templates().get_template(template).render(fields))


@cache
def _templates() -> Environment:
    vendor = Path(__file__).parent / "vendor"
    templates = Environment(loader=PackageLoader(__name__), autoescape=True, trim_blocks=True)
    templates.globals.update(
        signature=folder.SIGNATURE,
        Text=Text,
        folder_titles=_FOLDER_TITLES,
        explorer=blocks.explorer,
        vendored=lambda name: (vendor / name).read_text(encoding="utf-8"),
        font=lambda name: b64encode((vendor / name).read_bytes()).decode(),
    )
    return templates
