"""What the teacher types on the desk, beside what they type in the workbook."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from scalelab.grading import book, layout
from scalelab.grading.records import Entry, Refusal
from scalelab.grading.term import Term
from scalelab.text import Text

_MEANWHILE = Text(
    "it was changed to “{now}” meanwhile, in the workbook or on another page",
    "这一栏刚刚在成绩册或另一个页面里被改成了“{now}”",
)
_NOT_SAVED = Text("Not saved: “{text}” for {who}: {why}.", "未保存：{who} 的“{text}”：{why}。")


@dataclass(frozen=True)
class Outcome:
    term: Term | None
    """None if the book cannot be used."""
    notes: list[Text] = field(default_factory=list)
    saved: int = 0


def enter(folder: Path, fields: Iterable[tuple[str, str]] = ()) -> Outcome:
    """Take in the workbook, and then each field that differs from what its page showed.

    A field is its entry and that earlier value as JSON, and its text now.
    """
    if not layout.own_names(folder):
        return Outcome(Term([], {}, {}, {}))
    try:
        change = book.enter(folder, {})
        typed, refused = _changes(change.term, fields)
        after = book.enter(folder, typed) if typed else change
    except Refusal as refusal:
        return Outcome(None, [refusal.reason])
    return Outcome(after.term, [*dict.fromkeys(refused + change.notes + after.notes)], len(typed))


def _changes(term: Term, fields: Iterable[tuple[str, str]]) -> tuple[dict[Entry, str], list[Text]]:
    names = {
        str(each.hand_in.number): each.student.label if each.student else each.hand_in.file
        for each in term.lines
    }
    typed, refused = {}, []
    for shown, text in fields:
        *place, before = json.loads(shown)
        entry = Entry(*place)
        now = term.entries.get(entry, "")
        try:
            if text == before or term.accept(entry, text) == now:
                continue
            if now != before:
                raise Refusal(_MEANWHILE, now=now)
            typed[entry] = text
        except Refusal as refusal:
            who = names.get(entry.subject, "?")
            refused.append(_NOT_SAVED.format(text=text, who=who, why=refusal.reason))
    return typed, refused
