"""Whose file it is. Where the evidence leaves a doubt, the teacher is asked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from anyascii import anyascii

from scalelab.assigning.copies import Copy
from scalelab.grading import names
from scalelab.grading.records import HandIn, Student
from scalelab.text import Text

Finding = Student | Text
"""The student, or why the teacher has to say."""

_NO_NAME = Text("no name in the file or its path", "文件和路径里都没有姓名")
_CONTRADICTION = Text("it names both {one} and {other}", "同时出现了 {one} 和 {other}")
_HAN = "一-鿿"
# A name of two characters could be part of a longer one, unless what touches it is a known word.
_BEFORE = r"(?<![^\x00-㏿班号业习名课化目验])"
_AFTER = rf"(?![{_HAN}])|(?=的|第|作业|练习|补交|项目|测验|结课|标准化|归一化|特征|[一二三四五六七八九十]+班)"


def folded(text: str) -> str:
    """Letters and digits alone, in one case and one width."""
    return re.sub(r"[\W_]+", "", _normal(text))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def mended(text: str, garbled: dict[str, str]) -> str:
    for wrong, name in garbled.items():
        text = text.replace(wrong, name)
    return text


def garbled_forms(known: Iterable[str]) -> dict[str, str]:
    """A zip does not say that its names are GBK, and a few of those are valid UTF-8 too."""
    forms = {}
    for name in known:
        with suppress(UnicodeError):
            if (wrong := name.encode("gb18030").decode("utf-8")) != name:
                forms[wrong] = name
    return dict(sorted(forms.items(), key=lambda pair: -len(pair[0])))


def _path_parts(hand_in: HandIn) -> list[str]:
    return names.telling_parts(f"{hand_in.source}/{hand_in.file}")


class ByRoster:
    def __init__(self, students: Collection[Student]) -> None:
        self.labels = {_normal(each.label): each for each in students}
        self.by_id: dict[str, set[Student]] = defaultdict(set)
        self.by_name: dict[str, set[Student]] = defaultdict(set)
        for each in students:
            if each.id:
                self.by_id[_normal(each.id).lstrip("0") or "0"].add(each)
            for spelling in _spellings(each.name):
                self.by_name[spelling].add(each)
        self.id_lengths = {len(each.id) for each in students}
        self.longest = max(map(len, self.by_name), default=0)
        ids = "|".join(map(re.escape, sorted(self.by_id, key=len, reverse=True))) or "(?!)"
        self.ids = re.compile(rf"(?<![\d第])(0*({ids}))(?![\d班级周课次月日年])")
        self.names_in = cache(self._names_in)

    def named(self, text: str) -> Finding:
        """What the teacher typed, which is taken on its id if the name has since been mended."""
        return self.labels.get(_normal(text)) or self._agreed(self._clues(text, True), text)

    def owner(self, hand_in: HandIn, expected: Student | None = None) -> Finding:
        """It is the `expected` student's, unless something says otherwise."""
        cell = hand_in.cell_name
        clues = self._clues(cell, is_typed=True)
        numbers = re.findall(r"\d{3,}", _normal(cell))
        # Somebody who is not on the list may share a name with somebody who is.
        if (not clues and re.search(r"[^\W\d_]", cell)) or (
            not self.ids.search(_normal(cell)) and self.id_lengths & set(map(len, numbers))
        ):
            return self._agreed([], cell)
        for part in _path_parts(hand_in):
            clues += self._clues(part, is_typed=False)
        if expected and all(expected in clue for clue in clues):
            return expected
        return self._agreed(clues, cell or hand_in.path_name)

    def owner_of_copy(self, hand_in: HandIn, copy: Copy) -> Finding:
        """Whom it was made for, unless somebody else sent it."""
        made_for = self.named(copy.student)
        # What `assign` itself wrote in the path is no news, and its digits are nobody's id.
        own = "|".join(map(re.escape, (copy.file, copy.assignment.sheet.name)))
        words = re.compile(rf"(?<![^\W_])(?:{own})(?![^\W_])")
        rest = replace(
            hand_in,
            file=words.sub("", hand_in.file),
            source=words.sub("", hand_in.source),
            cell_name="" if hand_in.cell_name == copy.signature else hand_in.cell_name,
        )
        if not isinstance(made_for, Student):
            return self.owner(hand_in)
        if (found := self.owner(rest, made_for)) == made_for:
            return made_for
        if isinstance(found, Student):
            found = Text("{who} sent it", "交的人是 {who}").format(who=found.label)
        other = Text("it was made for {who}, but {found}", "这一份是给 {who} 出的，但{found}")
        return other.format(who=made_for.label, found=found)

    def _clues(self, text: str, is_typed: bool) -> list[set[Student]]:
        """For each name and id in the text, the students whom it could mean."""
        text = _normal(text)
        clues = list(self.names_in(text))
        named = set().union(*clues)
        for written, number in self.ids.findall(text):
            # In a path, 304 is not 0304.
            meant = {s for s in self.by_id[number] if is_typed or len(written) >= len(s.id)}
            # There a short number may be anything, so it only picks among namesakes.
            if meant and (is_typed or len(written) > 2 or meant & named):
                clues.append(meant)
        return clues

    def _names_in(self, text: str) -> tuple[set[Student], ...]:
        """Runs of whole words, or of Chinese characters, the longest first."""
        words = list(re.finditer(rf"[{_HAN}]|[^\W\d_{_HAN}]+|\d+", text))
        found, start = [], 0
        while start < len(words):
            for end in range(min(len(words), start + self.longest), start, -1):
                run = "".join(word[0] for word in words[start:end])
                if run in self.by_name and _stands_alone(words[start], words[end - 1]):
                    found.append(self.by_name[run])
                    start = end - 1
                    break
            start += 1
        return tuple(found)

    def _agreed(self, clues: list[set[Student]], said: str) -> Finding:
        if not clues:
            unknown = Text("“{name}” is not on the roster", "名单里没有“{name}”")
            return unknown.format(name=said) if said else _NO_NAME
        agreed = clues[0]
        for clue in clues:
            if agreed.isdisjoint(clue):
                return _CONTRADICTION.format(one=_either(agreed), other=_either(clue))
            agreed = agreed & clue
        if len(agreed) > 1:
            return Text("it could be {who}", "可能是 {who}").format(who=_either(agreed))
        return next(iter(agreed))


def _spellings(name: str) -> Iterator[str]:
    """As written, in Latin letters, and with the family name at the other end."""
    latin = anyascii(name)
    words = re.findall(r"[A-Z][a-z]*" if re.match(f"[{_HAN}]", name) else r"\w+", latin)
    turned = ["".join(words[at:] + words[:at]) for at in (1, -1)]
    return filter(None, map(folded, (name, latin, *turned)))


def _stands_alone(first: re.Match[str], last: re.Match[str]) -> bool:
    text, start, end = first.string, first.start(), last.end()
    if not re.fullmatch(f"[{_HAN}]{{1,2}}", text[start:end]):
        return True
    return bool(re.compile(_BEFORE).match(text, start) and re.compile(_AFTER).match(text, end))


def _either(students: set[Student]) -> str:
    return " / ".join(sorted(each.label for each in students))


class ByName:
    """With no roster, one name is one student."""

    def __init__(self, hand_ins: Collection[HandIn]) -> None:
        self.students: dict[str, Student] = {}
        stated = (n for each in hand_ins for n in (each.cell_name, names.platform_name(each.file)))
        self.stated = {_key(name): name for name in stated if re.search(r"[^\W\d]", name)}
        alone = (each.path_name for each in hand_ins if "/" not in each.path_name)
        self.known = {_key(name): name for name in alone if name} | self.stated

    def named(self, text: str) -> Finding:
        return self.students.setdefault(_key(text), Student("", text))

    def owner(self, hand_in: HandIn) -> Finding:
        parts = _path_parts(hand_in)
        words = [_key(word) for part in parts for word in (part, *re.split(r"[-_ ]", part))]
        if not (name := hand_in.cell_name):
            if _key(hand_in.path_name) not in self.known:
                known = {self.known[word] for word in words if word in self.known}
                name = known.pop() if len(known) == 1 else ""
            name = name or hand_in.path_name
            return self.named(name) if name else _NO_NAME
        seat = re.escape(name) + r" ?[(（]\d+[)）]"
        if numbered := re.search(seat, hand_in.path_name):
            return self.named(numbered[0])
        others = [self.stated[word] for word in words if word in self.stated]
        own = set(_spellings(name))
        if others and not any(
            a in b or b in a for other in others for a in _spellings(other) for b in own
        ):
            return _CONTRADICTION.format(one=name, other=others[0])
        return self.named(name)


def _key(name: str) -> str:
    return "".join(_normal(name).split())
