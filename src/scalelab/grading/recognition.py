"""Which worksheets a notebook holds, and what each is out of, judged by its content alone."""

import re

from scalelab import catalogue
from scalelab.catalogue import Worksheet
from scalelab.grading import notebook
from scalelab.grading.notebook import Cell, Notebook
from scalelab.grading.records import Refusal
from scalelab.text import Text

_LISTING = re.compile(r"\s*[\w -]{1,80}:(?:\s+\+?[\w-]{1,80}){1,200}\s*")
_IN_SETUP = re.compile(r'\bworksheet\s*=\s*"""([^"]{1,5000})"""')
_COPY = re.compile(r'# copy (\w{16})\nsetup\([^\n]{0,40}\n([^"]{1,100})')
# These titles are those of release 0.1.0, whose worksheets carry no list.
_OLD_TITLE = re.compile(r"# (?:Worksheet|练习)(?: (\d\d))?[:：]")


def recognise(found: Notebook) -> list[Worksheet]:
    """More than one where a student pasted a worksheet into another."""
    code = "\n".join(notebook.code_of(found.cells))
    listed = _listed(found, code)
    is_lesson = not listed and (
        any("core" in cell.tags for cell in found.cells)
        or bool(re.search(r"^quiz\(", code, re.MULTILINE))
    )
    ids = {id for cell in found.cells if listed or "core" not in cell.tags for id in ids_in(cell)}
    sheets = [sheet for sheet in listed if ids.intersection(sheet.ids)]
    titled = _titled(found.cells)
    while True:
        ids.difference_update(*(sheet.ids for sheet in sheets))
        best, held = _likeliest(ids, titled, {sheet.name for sheet in sheets})
        # Beside other work, one stray cell is not a worksheet handed in.
        if held < (2 if sheets or listed or is_lesson else 1):
            break
        sheets.append(best)
    if sheets or listed:
        return sheets or listed[:1]
    if is_lesson:
        raise Refusal(Text("a lesson, not a worksheet", "交的是课文，不是练习"))
    return [_by_variables(code, titled)]


def copy_in(found: Notebook, sheet: Worksheet) -> str:
    """The code of the assigned copy, if this worksheet is one. The metadata's wins."""
    listed = [(found.metadata.get("copy"), found.metadata.get("worksheet"))]
    listed += _COPY.findall("\n".join(notebook.code_of(found.cells)))
    codes = (code for code, listing in listed if Worksheet.parse(str(listing)).name == sheet.name)
    return next((ascii(code)[1:17] for code in codes if code), "")


def ids_in(cell: Cell) -> set[str]:
    """The words in a cell that could be the id of an exercise."""
    quoted = re.findall(r"""["']([\w-]{1,80})["']""", cell.source) if cell.is_code else []
    return {*cell.tagged("answer"), *quoted}


def _listed(found: Notebook, code: str) -> list[Worksheet]:
    """The first list for each name, so the metadata's wins."""
    sheets: dict[str, Worksheet] = {}
    for listing in (found.metadata.get("worksheet"), *_IN_SETUP.findall(code)):
        if isinstance(listing, str) and _LISTING.fullmatch(listing):
            sheet = Worksheet.parse(listing)
            sheets.setdefault(sheet.name, sheet)
    return list(sheets.values())


def _titled(cells: list[Cell]) -> str | None:
    """How the name of the worksheet begins, going by its title."""
    title = next(filter(None, (_OLD_TITLE.match(cell.source) for cell in cells)), None)
    return (title[1] or "one_period") if title else None


def _likeliest(ids: set[str], titled: str | None, taken: set[str]) -> tuple[Worksheet, int]:
    """The first release's list, unless today's explains more of the ids."""

    def likeness(sheet: Worksheet) -> tuple[int, bool]:
        held = 0 if sheet.name in taken else len(ids.intersection(sheet.ids))
        # The title tells a worksheet that borrows exercises from the one that lends them.
        return held, bool(titled and sheet.name.startswith(titled))

    candidates = list(catalogue.first_release().values())
    if any("-" in each for each in ids):  # Every id has a hyphen, and few other words do.
        candidates += map(catalogue.worksheet, catalogue.names())
    best = max(candidates, key=likeness)
    return best, likeness(best)[0]


def _by_variables(code: str, titled: str | None) -> Worksheet:
    """The last resort, for answers with no `check`: it has to load the exercises."""
    variables = notebook.assigned_in(code)
    released = catalogue.first_release().values()
    ids = {id for sheet in released for id in sheet.ids if variables and _variable(id) in variables}
    best, held = _likeliest(ids, titled, set())
    # One variable alone, such as `standardize`, could be in anybody's notebook.
    if held > 1 or (held and "student" in variables) or (titled and best.name.startswith(titled)):
        return best
    raise Refusal(Text("not a worksheet of this course", "不是本课程的练习"))


def _variable(exercise_id: str) -> str:
    return catalogue.exercise(exercise_id).variable
