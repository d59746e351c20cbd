"""What one cell holds: nothing, a number in one of its spellings, or words."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

Cell = str | float
"""Text as typed, or a workbook's fraction, which needs no reading."""
Rows = dict[int, list[Cell]]
"""The rows that are not empty, by the number of the line on which each starts."""

SPACES = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\ufeff"
MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"})
# Among words these may be real answers: "None" is a kind of heating, and "-" a test result.
_MISSING_AMONG_NUMBERS = re.compile(
    r"[-–—−－_?？/／\\.]*|#?n[./]?a\.?|nan|null|none|nil|missing|unknown|\\n|无|暂无|空|缺|缺失|未知",
    re.IGNORECASE,
)

LONGEST_NUMBER = 15
"""Digits. A float keeps no more, so a longer run of digits is an id."""
is_id = re.compile(rf"[0０]\d+|\d{{{LONGEST_NUMBER + 1},}}").fullmatch
is_month = re.compile(r"(?:19|20)\d\d[.．](0?[1-9]|1[012])").fullmatch

_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–￥’\u00a0\u2009\u202f\u3000", "--¥'    "
)
# Quick to fail, so that a long column of names or dates costs little.
might_be_number = re.compile(
    r"[-+−–－＋(（$€£¥￥.,．\s]*+\d[\d\s.,'’，．]*+(?:[eE][-+]?\d++)?[\s%％$€£¥￥)）]*+"
).fullmatch
_PARTS = re.compile(r"([-+]?) ?([$€£¥]?) ?([-+]?)([\d.,' ]*\d\.?)([eE][-+]?\d+)? ?([%$€£¥]?)")
_SPELLINGS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{groups}' ])(?:\d{{3}}\1|\d\d,)*\d{{3}})(?:[{mark}]\d*)?"
    )
    for mark, groups in (".,", ",.")
}


class Number(NamedTuple):
    readings: dict[str, float]
    """Its value under each decimal mark, "." or ",", with which it makes sense."""
    symbol: str = ""
    """A currency sign, a percent sign or a unit."""


def narrow(cell: str) -> str:
    """With full-width characters as ASCII. NFKC would also turn 10² into 102."""
    return cell.translate(_TO_ASCII)


def is_missing(cell: Cell) -> bool:
    """Whether this says "no value" in a column of numbers."""
    return isinstance(cell, str) and bool(cell in MISSING or _MISSING_AMONG_NUMBERS.fullmatch(cell))


def is_word(cell: Cell) -> bool:
    return not is_missing(cell) and to_number(cell) is None


def to_number(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number({".": cell, ",": cell})
    if len(cell) > 60 or not might_be_number(cell):
        return None
    # A Chinese comma may group thousands, but in 1，2 it parts a list.
    marks = "." if "，" in cell else ".,"
    cell = narrow(cell)
    if cell[0] == "(" and cell[-1] == ")":  # An accountant's minus.
        cell = "-" + cell[1:-1]
    parts = _PARTS.fullmatch(cell)
    if parts is None:
        return None
    sign, before, late_sign, digits, power, after = parts.groups("")
    if (sign and late_sign) or (before and after) or (power and after):
        return None
    readings = {}
    for mark in marks:
        if found := _SPELLINGS[mark].fullmatch(digits):
            plain = digits.replace(found[1] or " ", "").replace(mark, ".")
            if plain.count(".") < 2 and "," not in plain:
                value = float(sign + late_sign + plain + ("e-2" if after == "%" else power))
                if abs(value) < float("inf"):
                    readings[mark] = value
    return Number(readings, before or after) if readings else None


def proven_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark that numbers such as 0,5 agree on. One alone may be a slip."""
    marked = (cell for cell in cells if isinstance(cell, str) and not cell.isdigit())
    proofs = (n for n in filter(None, map(to_number, marked)) if len(n.readings) == 1)
    marks = [mark for number in islice(proofs, 500) for mark in number.readings]
    return marks[0] if len(marks) > 1 and len(set(marks)) == 1 else None
