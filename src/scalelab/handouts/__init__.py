"""`scalelab export`: the course as linked pages that need no Python and no network."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader

from scalelab import course
from scalelab.handouts import page
from scalelab.text import Text

_SIGNATURE = '<meta name="generator" content="scalelab">'
_FOLDER_TITLES = {
    "lessons": Text("Lessons", "课文"),
    "exercises": Text("Worksheets", "练习册"),
    "solutions": Text("Solutions", "答案"),
    "teaching": Text("For the teacher", "教学资料"),
}


def export(destination: Path, languages: Sequence[str], teacher: bool) -> int:
    """Write the pages and their index, and return the number of pages."""
    if not teacher:
        _refuse_answers(destination)
    folders = course.STUDENT_FOLDERS + (course.TEACHER_FOLDERS if teacher else ())
    notebooks = [
        path
        for language in languages
        for folder in folders
        for path in sorted((course.ROOT / folder / language).glob("*.ipynb"))
    ]
    pages = [page.read(path, set(notebooks)) for path in notebooks]
    templates = Environment(loader=PackageLoader(__name__), autoescape=True)
    templates.globals.update(signature=_SIGNATURE, Text=Text, folder_titles=_FOLDER_TITLES)
    files = {each.address: templates.get_template("page.html").render(page=each) for each in pages}
    files["index.html"] = templates.get_template("index.html").render(
        pages=pages, languages=languages
    )

    for address in files:
        _refuse_foreign(destination / address)
    course.make_users_folder(destination)
    for address, html in files.items():
        (destination / address).parent.mkdir(parents=True, exist_ok=True)
        (destination / address).write_text(html, encoding="utf-8")
    return len(pages)


def _refuse_foreign(path: Path) -> None:
    if path.exists() and _SIGNATURE.encode() not in path.read_bytes():
        message = Text(
            "{path} is not a page of this course, so nothing was written. Choose another folder.",
            "{path} 不是本课程导出的页面，因此没有写入任何文件。请换一个文件夹。",
        )
        raise FileExistsError(str(message.format(path=path)))


def _refuse_answers(destination: Path) -> None:
    """A folder meant for students must not hold the answers from an earlier export."""
    for folder in course.TEACHER_FOLDERS:
        if any((destination / folder).glob("*/*.html")):
            message = Text(
                "{path} holds pages for the teacher. Export the students' copy to another folder.",
                "{path} 里有教师用的页面。给学生的版本请导出到另一个文件夹。",
            )
            raise FileExistsError(str(message.format(path=destination / folder)))
