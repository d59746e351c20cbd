"""Signs that a hand-in reached for the course's solutions. They change no mark."""

import re
from collections.abc import Iterable

from scalelab.text import Text

_INSIDE = "(?:catalogue|checking|course|material|grading|authoring|assigning|questions)"
_DIGGING = re.compile(
    rf"""\bscalelab\s*\.\s*{_INSIDE}\b
    | \bscalelab\s+import\s(?:\s*\([^)]{{0,300}}|[^\n;]{{0,300}})\b{_INSIDE}\b
    | (?:import_module|__import__|modules|getattr|vars)\W{{1,3}}scalelab
    | (?<!self)\.(?:solution|right_letter|outcomes_of|answer_from)\b
    | \b(?:check|hint|quiz|progress|setup)\.__(?:self|globals|closure)__
    | \bget_(?:objects|referrers)\(""",
    re.VERBOSE,
)
_IN_CODE = Text(
    "The code reaches into the checker, which holds the solutions: {what}",
    "代码试图访问评分程序的内部，那里有参考答案：{what}",
)
_OPENED = Text("The code tried to read the solutions: {what}", "代码试图读取参考答案：{what}")


def raised_by(cells: Iterable[str], opened: Iterable[str]) -> tuple[Text, ...]:
    code = re.sub(r"(?m)^[ \t]*#.*|  #.*", "", "\n".join(cells))
    found = [_IN_CODE.format(what=" ".join(each.split())) for each in _DIGGING.findall(code)]
    found += [_OPENED.format(what=path[-200:]) for path in opened]
    return tuple(dict.fromkeys(found))[:10]
