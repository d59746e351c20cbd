"""A plan and its exit tickets as Word files: A4, with fonts that Windows has."""

import io
from base64 import b64decode
from collections.abc import Iterable
from typing import Any

import docx
from bs4 import Tag
from docx.enum.table import WD_ROW_HEIGHT_RULE, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.oxml import serialize_part_xml
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from scalelab.handouts import plan as plans
from scalelab.handouts.folder import checksum
from scalelab.handouts.plan import Plan
from scalelab.text import Text

_WIDTH, _HEIGHT = 210, 297
_MARGIN, _TICKET_MARGIN = 20, 10
_SIDES = ("top", "left", "bottom", "right")
_BLANK = "_" * 10


def plan_file(plan: Plan) -> bytes:
    document = _document(plan.title, _MARGIN)
    document.add_heading(plan.title, 0)
    blanks = Text("Teacher {0}    Class {0}    Date {0}", "授课教师 {0}　　班级 {0}　　日期 {0}")
    line = document.add_paragraph(f"{plan.length}    {blanks.to(plan.language).format(_BLANK)}")
    line.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for heading, section in plan.sections.items():
        if heading:
            document.add_heading(heading, 1)
        for element in section:
            if element.name == "table" and heading == plans.BOARD.to(plan.language):
                _board(document, element)
            else:
                _add(document, [element])
    document.add_heading(Text("Reflection", "教学反思").to(plan.language), 1)
    (row,) = document.add_table(1, 1, "Table Grid").rows
    row.height = Mm(35)
    _set(row._tr.get_or_add_trPr(), "cantSplit")
    footer = document.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    _set(footer._p, "fldSimple", instr="PAGE").append(footer.add_run("1")._r)
    return _saved(document)


def tickets_file(plan: Plan, lesson: str) -> bytes:
    """One sheet to copy and cut. It holds no answer."""
    document = _document(lesson, _TICKET_MARGIN)
    questions = plan.under(plans.TICKET)
    # In bytes, which count a Chinese character as a little more than its width.
    rows = 3 if sum(len(each.get_text().encode()) for each in questions) < 400 else 2
    table = document.add_table(rows, 2)
    _frame(table, (*_SIDES, "insideH", "insideV"), 3, val="dashed", sz="4", color="808080")
    blanks = Text("Name {0}{0}  Class {0}", "姓名 {0}　班级 {0}　学号 _____").to(plan.language)
    for row in table.rows:
        row.height = Mm((_HEIGHT - 2 * _TICKET_MARGIN - 10) / rows - 7)
        row.height_rule = WD_ROW_HEIGHT_RULE.AT_LEAST
        for cell in row.cells:
            cell.paragraphs[0].add_run(f"{plans.TICKET.to(plan.language)} · {lesson}").bold = True
            cell.add_paragraph(blanks.format(_BLANK))
            _add(cell, questions)
            for question in cell.paragraphs[2:-1]:
                question.paragraph_format.space_after = Mm(12)
    # Word ends a document with a paragraph, which must not start a second sheet.
    document.add_paragraph().paragraph_format.line_spacing = Pt(1)
    return _saved(document)


def key_file(plan: Plan, lesson: str) -> bytes:
    document = _document(lesson, _MARGIN)
    document.add_heading(lesson, 0)
    for heading in (plans.TICKET, plans.ANSWERS):
        document.add_heading(heading.to(plan.language), 1)
        _add(document, plan.under(heading))
    return _saved(document)


def _document(title: str, margin: int) -> Any:
    document: Any = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title, "scalelab", ""
    page = document.sections[0]
    page.page_width, page.page_height = Mm(_WIDTH), Mm(_HEIGHT)
    for side in _SIDES:
        setattr(page, f"{side}_margin", Mm(margin))
    page.footer_distance = page.header_distance = Mm(margin / 2)
    for name, size in (("Normal", 10.5), ("Title", 18), ("Heading 1", 13), ("Heading 2", 11)):
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        latin, chinese = ("Times New Roman", "宋体") if name == "Normal" else ("Arial", "黑体")
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # The template's theme fonts would win over these.
        fonts.attrib.update({qn("w:ascii"): latin, qn("w:hAnsi"): latin, qn("w:eastAsia"): chinese})
    normal = document.styles["Normal"]
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(4), 1.1
    _set(normal.element.rPr, "lang", val="en-GB", eastAsia="zh-CN")
    document.styles["Title"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    document.styles["Heading 1"].paragraph_format.space_before = Pt(12)
    for spacing in document.styles.element.xpath("//w:contextualSpacing"):
        spacing.getparent().remove(spacing)  # It would close the room to write between questions.
    return document


def _saved(document: Any) -> bytes:
    document.core_properties.identifier = checksum(serialize_part_xml(document.element))
    document.save(content := io.BytesIO())
    return content.getvalue()


def _set(parent: Any, name: str, **attributes: str) -> Any:
    """Add an element for which python-docx has no call."""
    element = OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})
    parent.append(element)
    return element


def _add(container: Any, section: Iterable[Tag]) -> None:
    for element in section:
        if element.name in ("ul", "ol"):
            numbered = element.name == "ol"
            sequence = _new_sequence(container.part) if numbered else None
            for item in element.find_all("li", recursive=False):
                line = container.add_paragraph(style="List Number" if numbered else "List Bullet")
                if numbered:
                    line._p.pPr.get_or_add_numPr().get_or_add_numId().val = sequence
                _write(line, item)
        elif element.name == "table":
            _table(container, element)
        else:
            _write(
                container.add_paragraph(style="Heading 2" if element.name == "h3" else None),
                element,
            )


def _new_sequence(part: Any) -> int:
    """Without its own, a numbered list goes on from where the last one stopped."""
    numbering = part.numbering_part.element
    shared = numbering.num_having_numId(part.styles["List Number"].element.pPr.numPr.numId.val)
    sequence = numbering.add_num(shared.abstractNumId.val)
    sequence.add_lvlOverride(0).add_startOverride(1)
    return sequence.numId


def _write(paragraph: Any, element: Tag) -> None:
    for piece in element.descendants:
        within = {parent.name for parent in piece.parents}
        if not isinstance(piece, Tag):
            run = paragraph.add_run(str(piece) if "pre" in within else str(piece).strip("\n"))
            run.bold = bool(within & {"strong", "th"}) or None
            run.italic = "em" in within or None
            run.font.name = "Consolas" if within & {"code", "pre"} else None
        elif piece.name == "br":
            paragraph.add_run().add_break()
        elif piece.name == "img" and str(piece["src"]).startswith("data:image/png"):
            png = io.BytesIO(b64decode(str(piece["src"]).partition(",")[2]))
            paragraph.add_run().add_picture(png, width=Mm(140))


def _table(container: Any, element: Tag, even: bool = False) -> Any:
    rows = [row.select("th, td") for row in element.select("tr")]
    table = container.add_table(len(rows), len(rows[0]))
    table.style, table.autofit = "Table Grid", False
    # A column of long sentences gets more room, though less than in proportion.
    wants = [
        1 if even else max(16, *(len(cell.get_text().encode()) for cell in column)) ** 0.6
        for column in zip(*rows, strict=True)
    ]
    for column, want in zip(table.columns, wants, strict=True):
        column.width = Mm((_WIDTH - 2 * _MARGIN) * want / sum(wants))
    for row, sources in zip(table.rows, rows, strict=True):
        _set(row._tr.get_or_add_trPr(), "cantSplit")
        for cell, source, column in zip(row.cells, sources, table.columns, strict=True):
            cell.width = column.width
            _write(line := cell.paragraphs[0], source)
            line.paragraph_format.space_before = line.paragraph_format.space_after = Pt(2)
            line.paragraph_format.keep_with_next = source.name == "th" or None
            if even or source.name == "th":
                _set(cell._tc.tcPr, "shd", val="clear", fill="1F4D3A" if even else "E7E6E6")
    _set(table.rows[0]._tr.trPr, "tblHeader")
    container.add_paragraph().paragraph_format.line_spacing = Pt(4)
    return table


def _board(document: Any, element: Tag) -> None:
    """Chalk on green, in a wooden frame, and all on one page."""
    table = _table(document, element, even=True)
    table.style = None
    _frame(table, _SIDES, 2, val="single", sz="48", color="8B5A2B")
    for number, row in enumerate(table.rows, 1):
        for cell in row.cells:
            (line,) = cell.paragraphs
            line.alignment = WD_ALIGN_PARAGRAPH.CENTER
            line.paragraph_format.keep_with_next = number < len(table.rows)
            for run in line.runs:
                run.font.size = Pt(14 if number == 1 else 12)
                run.font.color.rgb = RGBColor.from_string("FFE066" if number == 1 else "FFFFFF")
                run._r.rPr.get_or_add_rFonts().set(qn("w:eastAsia"), "楷体")


def _frame(table: Any, sides: Iterable[str], padding: int, **line: str) -> None:
    table.alignment = WD_TABLE_ALIGNMENT.CENTER
    properties = table._tbl.tblPr
    borders, margins = _set(properties, "tblBorders"), _set(properties, "tblCellMar")
    for side in sides:
        _set(borders, side, **line)
    for side in _SIDES:
        _set(margins, side, w=str(Mm(padding).twips), type="dxa")
    # Word insists on this order.
    for name in ("tblBorders", "tblLayout", "tblCellMar", "tblLook"):
        properties.extend(properties.findall(qn(f"w:{name}")))
