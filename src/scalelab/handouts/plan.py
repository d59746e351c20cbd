"""The parts of a lesson's plan that slides and exit tickets quote."""

from dataclasses import dataclass

from bs4 import Tag

from scalelab.handouts.notebook import Notebook, elements
from scalelab.text import Text

PERIOD = Text("The period", "教学过程")
BOARD = Text("Board layout", "板书设计")
TICKET = Text("Exit ticket", "当堂检测")
ANSWERS = Text("Answers", "参考答案")
QUESTIONS = Text("Questions to ask", "课堂提问")
OPENING = Text("", "")


@dataclass(frozen=True)
class Plan:
    title: str
    length: str
    language: str
    sections: dict[str, list[Tag]]
    """What stands under each `##` heading; what precedes the first is under ""."""

    def under(self, heading: Text) -> list[Tag]:
        return self.sections.get(heading.to(self.language), [])

    def rows(self, heading: Text) -> list[list[Tag]]:
        """The cells of the table under a heading, its header first."""
        tables = (each for each in self.under(heading) if each.name == "table")
        return [list(row.select("th, td")) for table in tables for row in table.select("tr")]


def read(notebook: Notebook) -> Plan:
    sections: dict[str, list[Tag]] = {"": (section := [])}
    _, lead, *body = elements("".join(c.html + "".join(c.outputs) for c in notebook.cells))
    for element in body:
        if element.name == "h2":
            section = sections.setdefault(element.get_text(), [])
        else:
            section.append(element)
    length, *_links = lead.get_text().split("·")
    return Plan(notebook.title, length.strip(), notebook.language, sections)
