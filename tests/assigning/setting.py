"""A teacher who assigns, and students who fill in their copies."""

import json
import pickle
import re

from scalelab import course
from scalelab.assigning import issuing
from scalelab.checking import Function, Quiz
from scalelab.grading import book

NAME = "week 2"


def from_docs(folder, language="en"):
    """The three questions that the docs give to copy, as files."""
    page = course.ROOT / "docs" / ("assigning.md" if language == "en" else "assigning.zh.md")
    texts = re.findall(r"(?s)~~~markdown\n(.*?)~~~", page.read_text(encoding="utf-8"))
    paths = [folder / f"{kind}.md" for kind in ("value", "function", "choice")]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def assign(out, what, students=3, name=NAME, **options):
    """To so many students, with ids from 1001, or to those of a class list's text."""
    if isinstance(students, int):
        rows = (f"{1001 + n},同学{chr(0x4E00 + n)}" for n in range(students))
        students = "\n".join(["学号,姓名", *rows])
    (roster := out.with_name("roster.csv")).write_text(students, encoding="utf-8")
    issued = issuing.assign(out, what, name, class_list=roster, **{"seed": 0} | options)
    return [each for each in issued.copies if each.student]


def path_of(out, copy, folder="to-send"):
    (path,) = (out / folder / copy.assignment.sheet.name).glob(f"{copy.file}*.ipynb")
    return path


def opened(out, copy, folder="to-send"):
    return json.loads(path_of(out, copy, folder).read_bytes())


def answer_cells(notebook):
    tagged = ((tag, c) for c in notebook["cells"] for tag in c["metadata"].get("tags", ()))
    return {tag[7:]: cell for tag, cell in tagged if tag.startswith("answer:")}


def key_of(out, copy):
    return {id: cell["source"] for id, cell in answer_cells(opened(out, copy, "keys")).items()}


def filled(out, copy, answers):
    notebook = opened(out, copy)
    for id, source in answers.items():
        answer_cells(notebook)[id]["source"] = source
    return notebook


def mistaken(variant, turn):
    """The code of a student who makes one of its named mistakes, the mistake, and its words."""
    exercise, id = variant.exercise, variant.question.id
    if isinstance(exercise, Quiz):
        wrong = [(key, each) for key, each in exercise.lettered.items() if each.mistake]
        letter, option = wrong[turn % len(wrong)]
        return f'check("{id}", "{letter}")', option.mistake, option.feedback
    at = turn % len(exercise.mistakes)
    mistake = exercise.mistakes[at]
    if isinstance(exercise, Function) or "probe" in variant.names:
        # Such a recipe may use its file's private code, which no notebook has.
        code = (
            "from scalelab.assigning.copies import Copy\n"
            f"made = Copy.unpack(COPY).variants[{id!r}].exercise\n"
            f'check("{id}", made.answer_from(made.mistakes[{at}].recipe))'
        )
    else:
        value = exercise.answer_from(mistake.recipe)
        code = f'import pickle\ncheck("{id}", pickle.loads({pickle.dumps(value)!r}))'
    return code, mistake.id, mistake.message


def hand_in(out, files):
    """The book's new lines, by file."""
    folder = out.with_name(f"sent-{len(list(out.parent.iterdir()))}")
    for name, notebook in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
    change = book.add(out, [folder])
    return change.term, {line.hand_in.file: line for line in change.added}


def score(line):
    return sum(line.points.values())
