"""report.html for the projector, and a feedback page for each submission."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scalelab import cards, course
from scalelab.grading.records import STATUS_NAMES, Submission
from scalelab.grading.summary import known_mistake, summarise
from scalelab.text import Text


def report(submissions: Sequence[Submission]) -> bytes:
    ungraded = sum(not each.verdicts for each in submissions)
    return _render("report.html", summaries=summarise(submissions), ungraded=ungraded)


def feedback(submissions: Sequence[Submission]) -> Iterator[tuple[str, bytes]]:
    taken = set()
    for each in submissions:
        sheet = each.worksheet.name if each.worksheet else Text("not-graded", "未评分")
        stem = re.sub(r"[^\w-]+", "_", f"{each.student[:40]}_{sheet}").lstrip("_-")
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield f"feedback/{name}.html", _render("feedback.html", submission=each)


def _render(template: str, **fields: object) -> bytes:
    return _environment().get_template(template).render(fields).encode(errors="replace")


def _section(number: str) -> str:
    try:
        return course.find_section(number, str(Text("en", "zh"))).title
    except LookupError:
        return number


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("scalelab.grading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(Text=Text, status_names=STATUS_NAMES, known_mistake=known_mistake)
    environment.filters.update(
        message=lambda text: Markup(cards.to_html(str(text))), section=_section
    )
    return environment
