"""A worksheet's code as it is handed out."""

import json
import re
from functools import cache

from scalelab import course


@cache
def given_code(worksheet: str) -> tuple[str, ...]:
    cells = json.loads(course.notebook_path("exercises", "en", worksheet).read_bytes())["cells"]
    return tuple("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def assigned_in(code: str) -> set[str]:
    """The names that lines start by assigning or defining. The code need not be valid Python."""
    found = re.findall(r"^[ \t]*(?:def +(\w+)|(\w+) *[=＝](?!=))", code, re.MULTILINE)
    return {function or variable for function, variable in found}
