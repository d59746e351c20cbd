"""Whether a column holds numbers, ids or words, and which decimal mark its numbers use."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any

import numpy as np
import pandas as pd

from scalelab.tables import cells
from scalelab.tables.cells import MISSING, SPACES, Cell, Number
from scalelab.tables.messages import TableError, quoted, tell
from scalelab.text import Text

LONGEST_NUMBER = 15
"""Digits. A float keeps no more, so a longer run of digits is an id."""
is_id = re.compile(rf"[0０]\d+|\d{{{LONGEST_NUMBER + 1},}}").fullmatch
_WITH_UNIT = re.compile(r"[-+−]?\d[\d.,\s]*+([^\d\s.,:/-][^\d]{0,7})")
_MULTIPLIERS = ("%", "千", "万", "亿")


@dataclass(frozen=True)
class Options:
    decimal: str | None
    text: Collection[str]
    missing: Collection[str]
    units: Collection[str]


class Column:
    """A column's distinct cells, each of which is read once."""

    def __init__(self, series: pd.Series, options: Options) -> None:
        self.name, self._lines = str(series.name), series.index
        distinct, self._codes = series.to_numpy(), np.arange(len(series))
        # Names and ids never repeat, and looking for their repeats is slow.
        spaced = distinct[:: len(distinct) // 1000 + 1]
        if len(spaced) < 500 or len(set(spaced)) < len(spaced):
            self._codes, distinct = pd.factorize(distinct)
        self._cells: list[Cell] = distinct.tolist()
        # `map` keeps the loops over a long column of names out of Python.
        self._words = list(map(str.strip, map(str, self._cells), repeat(SPACES)))
        if self._words[0].startswith('="'):  # How exports keep Excel from dropping zeros.
            self._words = [re.sub(r'^="(.*)"$', r"\1", word) for word in self._words]
        self._blank = {"", *options.missing}
        self.numbers: dict[int, Number] = {}
        """By position among the distinct cells. Empty unless this is a column of numbers."""
        if self.name not in options.text:
            self._blank |= MISSING
            if not options.units and self._is_plainly_text():
                self._mention_unit()
            elif not self._holds_ids():
                self.numbers = self._find_numbers(options.units)

    @property
    def marks(self) -> set[str]:
        """The decimal marks that this column's own numbers prove."""
        return set(filter(None, map(cells.proven_mark, self.numbers.values())))

    def holds_commas(self) -> bool:
        return any("," in cells.narrow(self._words[at]) for at in self.numbers)

    def _is_plainly_text(self) -> bool:
        """Whether a sample is enough to tell, as in a long column of names or dates."""
        step = len(self._words) // 1000
        if step == 0:
            return False
        sample = self._words[::step] + [self._words[at] for at in self._codes[:: 7 * step + 1]]
        return not any(map(cells.might_be_number, sample))

    def _holds_ids(self) -> bool:
        example = next((word for word in filter(is_id, self._words) if word not in self._blank), "")
        if not example or re.search(r"[.,．]\d", "\n".join(self._words)):
            return False
        if len(set(map(len, filter(str.isdigit, self._words)))) > 1:
            tell(
                Text(
                    "Column {name} is kept as typed, since {cell} looks like an id. If it holds amounts, use pd.to_numeric on it.",
                    "{name} 列里的 {cell} 像是编号，所以这一列按原样保留为文字。如果它其实是数量，请用 pd.to_numeric 转换。",
                ),
                name=quoted(self.name),
                cell=quoted(example),
            )
        return True

    def _find_numbers(self, units: Collection[str]) -> dict[int, Number]:
        words, endings = self._words.copy(), {}
        for unit in sorted(units, key=len, reverse=True):
            for at, word in enumerate(words):
                if at not in endings and word.endswith(unit):
                    words[at], endings[at] = word.removesuffix(unit).strip(SPACES), unit
        numbers = {
            at: number._replace(symbol=endings[at]) if at in endings else number
            for at in compress(range(len(words)), map(cells.might_be_number, words))
            if words[at] not in self._blank
            and (number := cells.to_number(self._exact(at, words[at])))
        }
        if not numbers:
            self._mention_unit()
            return {}
        strays = [
            at
            for at, word in enumerate(self._words)
            if at not in numbers and word not in self._blank and not cells.is_missing(word)
        ]
        counts = np.bincount(self._codes)
        # Either most cells are numbers, or one or two words stand in for many different numbers.
        in_words, in_numbers = counts[strays].sum(), counts[list(numbers)].sum()
        if in_words > in_numbers and 3 * len(strays) > len(numbers):
            self._mention_unit()
            if 10 * in_numbers >= in_words:
                tell(
                    Text(
                        "Column {name} has some numbers, but is read as text: most cells are like {cell}. If those mean no value, add missing=[{cell}].",
                        "{name} 列里有一些数字，但多数格子是 {cell} 这样的文字，所以按文字读入。如果它表示没有数据，请加上 missing=[{cell}]。",
                    ),
                    name=quoted(self.name),
                    cell=quoted(self._words[strays[0]]),
                )
            return {}
        if strays:
            raise self._stray(strays[0], int(in_words))
        self._refuse_mixed_symbols(numbers)
        return numbers

    def _exact(self, at: int, word: str) -> Cell:
        """A workbook's own number, which has no spelling to be in doubt about; else the word."""
        return word if isinstance(self._cells[at], str) else self._cells[at]

    def _mention_unit(self) -> None:
        sample = [word for word in self._words[:200] if word not in self._blank]
        units = [found[1] for word in sample if (found := _WITH_UNIT.fullmatch(word))]
        if 2 * len(units) > len(sample) and len(set(units)) <= max(1, len(units) // 2):
            tell(
                Text(
                    "Column {name} is read as text. If it is all numbers in {unit}, add units=[{unit}].",
                    "{name} 列按文字读入。如果整列都是以 {unit} 为单位的数，请加上 units=[{unit}]。",
                ),
                name=quoted(self.name),
                unit=quoted(units[0]),
            )

    def _error(self, at: int, problem: Text, **fields: object) -> TableError:
        place = Text("Line {line}, column {name}:", "第 {line} 行，{name} 列：")
        return TableError(
            place + problem,
            line=self._lines[np.argmax(self._codes == at)],
            name=quoted(self.name, most=500),
            cell=quoted(self._words[at]),
            **fields,
        )

    def _stray(self, at: int, count: int) -> TableError:
        problem = Text(
            "{cell} is not a number, in a column of numbers (such cells: {count}). Mend it in the file, or add missing=[{cell}] if it means no value, text=[{name}] if the column is text, or skip_lines=[{line}] if the line is not data.",
            "这是一列数字，{cell} 却不是数字（这样的格共 {count} 个）。请在文件里改正；如果它表示没有数据，加上 missing=[{cell}]；如果整列应是文字，加上 text=[{name}]；如果这一行不是数据，加上 skip_lines=[{line}]。",
        )
        unit = _WITH_UNIT.fullmatch(self._words[at])
        if unit:
            problem += Text(
                "If the whole column is in {unit}, add units=[{unit}].",
                "如果整列的单位都是 {unit}，加上 units=[{unit}]。",
            )
        return self._error(at, problem, count=count, unit=unit and quoted(unit[1]))

    def _refuse_mixed_symbols(self, numbers: dict[int, Number]) -> None:
        # 5 beside $5 is five dollars; beside 5% it may be 5% or 500%, and so with 5万.
        example = {
            n.symbol: at for at, n in numbers.items() if n.symbol or any(n.readings.values())
        }
        if not any(symbol.startswith(_MULTIPLIERS) for symbol in example):
            example.pop("", None)
        if len(example) > 1:
            one, other, *_ = sorted(example.values())
            problem = Text(
                "{cell} and {other} are not in the same unit. Write them alike in the file, or add text=[{name}].",
                "{cell} 和 {other} 的单位不一样。请在文件里统一写法，或者加上 text=[{name}]。",
            )
            raise self._error(other, problem, other=quoted(self._words[one]))

    def values(self, decimal: str | None, table_marks: set[str]) -> Any:
        if self.numbers:
            marks = {decimal} if decimal else self.marks or table_marks
            values = np.full(len(self._cells), np.nan)
            values[list(self.numbers)] = [self._value(at, marks) for at in self.numbers]
            return values[self._codes]
        if all(word.lower() in ("true", "false") for word in self._words):
            return np.array([word.lower() == "true" for word in self._words])[self._codes]
        if self._blank.issuperset(self._words):
            return np.full(len(self._codes), np.nan)
        words = np.array(self._words, dtype=object)
        if not self._blank.isdisjoint(self._words):
            words[[word in self._blank for word in self._words]] = None
        return pd.array(words, dtype="str").take(self._codes)

    def _value(self, at: int, marks: set[str]) -> float:
        readings = self.numbers[at].readings
        possible = {readings.get(mark) for mark in marks or ".,"}
        if len(possible) == 1 and (value := possible.pop()) is not None:
            return value
        if len(readings) == 2:
            problem = Text(
                '{cell} could be {dot:.15g} or {comma:.15g}. Add decimal="." for the first, or decimal="," for the second.',
                '{cell} 既可能是 {dot:.15g}，也可能是 {comma:.15g}。前者请加上 decimal="."，后者请加上 decimal=","。',
            )
            raise self._error(at, problem, dot=readings["."], comma=readings[","])
        problem = Text(
            '{cell} does not fit the decimal mark "{mark}" used elsewhere. Write the numbers alike in the file, or add text=[{name}].',
            "{cell} 和别处用的小数点“{mark}”不一致。请在文件里统一写法，或者加上 text=[{name}]。",
        )
        raise self._error(at, problem, mark="," if "." in readings else ".")


def convert(body: pd.DataFrame, options: Options, marks: set[str], commas: bool) -> pd.DataFrame:
    """Type the columns that are still cells. `marks` are those that the others have proved."""
    columns = {name: Column(body[name], options) for name in body if body[name].dtype == object}
    marks = marks.union(*(column.marks for column in columns.values()))
    typed = {}
    for name in body:
        if column := columns.get(name):
            # Between commas, a plain 1.234 is what every program writes for a fraction.
            plain = commas and not marks and not column.holds_commas()
            values = column.values(options.decimal, {"."} if plain else marks)
        else:
            values = body[name].to_numpy()
        typed[name] = _whole_if_possible(values)
    return pd.DataFrame(typed, copy=False)


def _whole_if_possible(values: Any) -> Any:
    """A spreadsheet does not tell 3 from 3.0, so neither may decide a column's type."""
    if values.dtype == float and is_whole(values) and np.abs(values).max() < 10**LONGEST_NUMBER:
        return values.astype(np.int64)
    return values


def is_whole(values: Any) -> bool:
    return bool((values == np.rint(values)).all())
