"""A lesson's core as slides, in the order of its period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from itertools import pairwise

from scalelab import catalogue
from scalelab.handouts import blocks
from scalelab.handouts import plan as plans
from scalelab.handouts.blocks import ROOM, Block
from scalelab.handouts.notebook import Notebook, elements
from scalelab.handouts.plan import Plan
from scalelab.text import Text

_OWN_WORK = Text("Own work", "自主练习")
_REMEMBER = Text("Remember", "记住")
_SHOWN = ("picture", "explorer", "quiz")


@dataclass
class Topic:
    """What stands under one heading."""

    title: str
    section: str = ""
    """The numbered heading that it belongs to."""
    blocks: list[Block] = field(default_factory=list)
    notes: str = ""
    votes: bool = False


@dataclass(frozen=True)
class Slide:
    title: str
    section: str
    steps: list[list[Block]]
    notes: str


def slides(lesson: Notebook, plan: Plan | None) -> list[Slide]:
    """With a plan they are the teacher's: they have notes, the worksheet's quizzes and keys."""
    topics = list(_topics(lesson))
    closes = topics[-1].title.startswith(_REMEMBER.to(lesson.language))
    closing = [replace(topics.pop(), section="")] if closes else []
    work = list(_own_work(lesson, keys=plan is not None))
    if plan:
        closing += _exit_ticket(plan)
        _add_notes(plan, topics, work, closing)
    return [slide for each in (*topics, *work, *closing) for slide in _laid_out(each, lesson)]


def _topics(lesson: Notebook) -> Iterator[Topic]:
    topics, section = [Topic(lesson.title)], ""
    for cell in [cell for cell in lesson.cells if "core" in cell.tags] or lesson.cells:
        for block in blocks.of_cell(cell, lesson.language):
            if block.kind != "heading":
                topics[-1].blocks.append(replace(block, answers=cell.folded))
            elif (heading := elements(block.html)[0]).name != "h1":
                title = heading.decode_contents()
                section = title if heading.name == "h2" else section
                topics.append(Topic(title, section, votes="predict" in cell.tags))
    for before, topic in pairwise(topics):
        # A vote is usually about the picture just seen, so that stays in sight if there is room.
        seen = [replace(b, answers=False) for b in before.blocks[-1:] if b.kind == "picture"]
        asked = [block for block in topic.blocks if not block.answers]
        if seen and topic.votes and before.section == topic.section and _fits(seen + asked):
            topic.blocks[:1] = [*seen, replace(topic.blocks[0], step=False)]
    yield topics[0]
    yield from (each for each in topics[1:] if each.blocks)


def _own_work(lesson: Notebook, keys: bool) -> Iterator[Topic]:
    core, language = catalogue.worksheet(lesson.name).core, lesson.language
    titles = [escape(catalogue.exercise(each).title.to(language)) for each in core]
    listed = "".join(f"<li>{title}</li>" for title in titles)
    turn = Text("Your turn: open the worksheet", "轮到你了：打开练习册").to(language)
    yield Topic(turn, blocks=[Block("text", f'<ol class="tasks">{listed}</ol>')])
    for number, (each, title) in enumerate(zip(core, titles, strict=True), 1):
        if keys and (quiz := list(blocks.quiz(each, language))):
            yield Topic(f"{number}. {title}", _OWN_WORK.to(language), quiz)


def _exit_ticket(plan: Plan) -> Iterator[Topic]:
    asked = [blocks.of_element(each) for each in plan.under(plans.TICKET)]
    key = [replace(blocks.of_element(each), answers=True) for each in plan.under(plans.ANSWERS)]
    if asked:
        yield Topic(plans.TICKET.to(plan.language), blocks=asked + key)


def _add_notes(plan: Plan, taught: list[Topic], work: list[Topic], closing: list[Topic]) -> None:
    """Each row of the plan's table goes to the slides of the sections that it names."""
    taught[0].notes = "".join(map(str, plan.under(plans.OPENING)))
    header, *rows = plan.rows(plans.PERIOD) or [[]]
    for row in rows:
        minutes, part, *activities = (cell.decode_contents() for cell in row)
        note = f"<p><strong>{minutes} · {part}</strong></p>" + "".join(
            f"<p><em>{label.get_text()}:</em> {words}</p>"
            for label, words in zip(header[2:], activities, strict=True)
        )
        numbers = re.findall(r"\d+\.\d+|^[A-Z]\.", part)
        named = [each for each in taught if each.section.partition(" ")[0] in numbers]
        is_work = _OWN_WORK.to(plan.language) in part
        for topic in named or (work if is_work else closing if row is rows[-1] else taught[:1]):
            topic.notes += note


def _laid_out(topic: Topic, lesson: Notebook) -> Iterator[Slide]:
    answer = next((block for block in topic.blocks if block.answers), None)
    for page in _pages(topic.blocks) or [[]]:
        steps = [page[:1]]
        for above, block in pairwise(page):
            if block.step or block.answers != above.answers:
                steps.append([])
            steps[-1].append(block)
        title = topic.title
        if page and page[0] is answer:
            title = Text("The answer", "揭晓").to(lesson.language)
        elif page and page[0].answers:
            title = topic.section or title
        yield Slide(title, topic.section if topic.section != title else "", steps, topic.notes)


def _fits(page: list[Block]) -> bool:
    return sum(b.height for b in page) <= ROOM and sum(b.kind in _SHOWN for b in page) <= 1


def _pages(run: list[Block]) -> list[list[Block]]:
    """Slides that are neither crowded nor bare, cut where the least is torn apart."""
    best: list[tuple[float, list[list[Block]]]] = [(0, [])]
    for end in range(1, len(run) + 1):
        choices = (
            (best[start][0] + _cost(run, start, end), [*best[start][1], run[start:end]])
            for start in range(end)
            if start == end - 1 or _fits(run[start:end])
        )
        best.append(min(choices, key=lambda choice: choice[0]))
    return best[-1][1]


def _cost(run: list[Block], start: int, end: int) -> float:
    filled = min(1, sum(block.height for block in run[start:end]) / ROOM)
    return 0.3 + 3 * (filled - 0.7) ** 2 + (_bond(run[start - 1], run[start]) if start else 0)


def _bond(above: Block, below: Block) -> float:
    """How much is lost by a cut between two blocks."""
    match above.kind, below.kind:
        case "code", "output":
            return 4
        case "code", "code" if below.answers != above.answers:  # Blanks, and how to fill them.
            return 2
        case _ if below.answers != above.answers:
            return 0
        case "text", "explorer" | "code":  # The words say what to do.
            return 3
        case "picture" | "output" | "explorer", "text":  # The words say what to see.
            return 1
        case _:
            return 0 if below.step else 1
