"""Whether a column holds numbers, ids or words, and which decimal mark its numbers use."""

import re
from collections.abc import Collection
from itertools import compress, islice, repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scalelab.tables import cells
from scalelab.tables.cells import LONGEST_NUMBER, MISSING, SPACES, Number, is_id, is_month
from scalelab.tables.messages import quoted, refusal, tell
from scalelab.text import Text

_WITH_UNIT = re.compile(r"[-+−]?\d[\d.,\s]*+([^\d\s.,:/-][^\d]{0,7})")
_MULTIPLIERS = ("%", "千", "万", "亿")


class Options(NamedTuple):
    decimal: str | None
    text: Collection[str]
    missing: Collection[str]
    units: Collection[str]


def twins(words: Collection[str]) -> str | None:
    """A cell such as 9.10 that has a 9.1 beside it."""
    present = set(words)
    found = (word for word in words if word.endswith("0") and word[:-1] in present)
    return next((word for word in found if re.fullmatch(r"\d+\.[1-9]0", word)), None)


class Column:
    """A column's distinct cells, each of which is read once."""

    def __init__(self, series: pd.Series, options: Options) -> None:
        self._name, self._lines = quoted(series.name, most=500), series.index
        self._codes, self._cells = pd.factorize(series.to_numpy())
        # `map` keeps the loops over a long column of names out of Python.
        self._words = list(map(str.strip, map(str, self._cells.tolist()), repeat(SPACES)))
        if self._words[0].startswith('="'):  # How exports keep Excel from dropping zeros.
            self._words = [re.sub(r'^="(.*)"$', r"\1", word) for word in self._words]
        as_typed = series.name in options.text
        self._blank = {"", *options.missing, *(() if as_typed else MISSING)}
        # In a long column of names or dates, a sample shows that there are no numbers.
        sample = self._words[::100] if len(self._words) > 20_000 and not options.units else []
        wordy = sample and not any(map(cells.might_be_number, sample))
        is_text = as_typed or wordy or self._holds_labels()
        self.numbers = {} if is_text else self._find_numbers(options.units)
        """By position among the distinct cells. Empty unless this is a column of numbers."""

    def _says(self, word: str) -> bool:
        return word not in self._blank and not cells.is_missing(word)

    def _place(self, at: int) -> tuple[str, int]:
        """A cell, quoted, and the first line that holds it."""
        return quoted(self._words[at]), self._lines[np.argmax(self._codes == at)]

    def _holds_labels(self) -> bool:
        """Ids such as 007, or months such as 2023.10."""
        if all(map(is_month, filter(self._says, self._words))):
            example = next((word for word in self._words if is_month(word) and word[6:]), "")
        else:
            example = next(filter(self._says, filter(is_id, self._words)), "")
            if not example or re.search(r"[.,．]\d", "\n".join(self._words)):
                return False
        if example and len(set(map(len, filter(str.isdigit, self._words)))) != 1:
            tell(
                f'Column {self._name} is kept as typed, since "{example}" looks like an id or a month. If it holds amounts, use pd.to_numeric on it.',
                f'{self._name} 列里的 "{example}" 像是编号或年月，所以这一列按原样保留为文字。如果它其实是数量，请用 pd.to_numeric 转换。',
            )
        return bool(example)

    def _find_numbers(self, units: Collection[str]) -> dict[int, Number]:
        words = self._words
        for unit in sorted(units, key=len, reverse=True):
            words = [word.removesuffix(unit).strip(SPACES) for word in words]
        numbers = {}
        for at in compress(range(len(words)), map(cells.might_be_number, words)):
            # A workbook's own number has no spelling to be in doubt about.
            cell = words[at] if isinstance(self._cells[at], str) else self._cells[at]
            if words[at] not in self._blank and (number := cells.to_number(cell)):
                unit = self._words[at].removeprefix(words[at]).strip(SPACES)
                numbers[at] = number._replace(symbol=unit) if unit else number
        others = (at for at, word in enumerate(self._words) if self._says(word))
        strays = list(islice((at for at in others if at not in numbers), None if numbers else 200))
        if strays:
            self._judge_strays(list(numbers), strays)
            return {}
        self._refuse_mixed_symbols(numbers)
        return numbers

    def _judge_strays(self, numbers: list[int], strays: list[int]) -> None:
        """Words among numbers are refused, unless they make this a column of text."""
        name, (cell, line) = self._name, self._place(strays[0])
        found = [end[1] for at in strays[:200] if (end := _WITH_UNIT.fullmatch(self._words[at]))]
        has_unit = 2 * len(found) > len(strays[:200]) and len(set(found)) <= max(1, len(found) // 2)
        option = f"units=[{quoted(found[0])}]" if has_unit else f"missing=[{cell}]"
        why = (
            Text("all are in that unit", "单位都相同")
            if has_unit
            else Text("it means no value", "它表示没有数据")
        )
        counts = np.bincount(self._codes)
        in_words, in_numbers = counts[strays].sum(), counts[numbers].sum()
        # Either most cells are numbers, or one or two words stand in for many different numbers.
        if in_words <= in_numbers or 3 * len(strays) <= len(numbers):
            raise refusal(
                f"Line {line}, column {name}: {cell} is not a number, in a column of numbers (such cells: {in_words}). Mend it in the file, or add {option} if {why.en}, text=[{name}] if the column is text, or skip_lines=[{line}] if the line is not data.",
                f"第 {line} 行，{name} 列：这是一列数字，{cell} 却不是数字（这样的格共 {in_words} 个）。请在文件里改正；如果{why.zh}，加上 {option}；如果整列应是文字，加上 text=[{name}]；如果这一行不是数据，加上 skip_lines=[{line}]。",
            )
        if has_unit or 10 * in_numbers >= in_words:
            tell(
                f"Column {name} has some numbers, but is read as text: most cells are like {cell}. If {why.en}, add {option}.",
                f"{name} 列里有数字，但多数格子是 {cell} 这样的文字，所以按文字读入。如果{why.zh}，请加上 {option}。",
            )

    def _refuse_mixed_symbols(self, numbers: dict[int, Number]) -> None:
        # 5 beside $5 is five dollars; beside 5% it may be 5% or 500%, and so with 5万.
        seen = {n.symbol: at for at, n in numbers.items() if n.symbol or any(n.readings.values())}
        if not any(symbol.startswith(_MULTIPLIERS) for symbol in seen):
            seen.pop("", None)
        if len(seen) > 1:
            (one, _), (other, line) = map(self._place, sorted(seen.values())[:2])
            raise refusal(
                f"Line {line}, column {self._name}: {other} and {one} are not in the same unit. Write them alike in the file, or add text=[{self._name}].",
                f"第 {line} 行，{self._name} 列：{other} 和 {one} 的单位不一样。请在文件里统一写法，或者加上 text=[{self._name}]。",
            )

    def values(self, decimal: str | None, table_mark: str | None, commas: bool) -> Any:
        if self.numbers:
            typed = [self._words[at] for at in self.numbers if isinstance(self._cells[at], str)]
            # Between commas, a plain 1.234 is what every program writes for a fraction.
            usual = "." if commas and "," not in "".join(typed) else None
            mark = decimal or cells.proven_mark(typed) or table_mark or usual
            # Where cells disagree, the first that proves a mark stands, and the others are refused.
            proofs = [next(iter(n.readings)) for n in self.numbers.values() if len(n.readings) == 1]
            mark = mark or (proofs[0] if len(set(proofs)) > 1 else None)
            values = np.full(len(self._words), np.nan)
            values[list(self.numbers)] = [self._value(at, mark) for at in self.numbers]
            grouped = re.compile(r"[1-9]\d{0,2}[. ]\d{3}" if mark == "," else r"\d+ \d{3}")
            if not decimal and (cell := twins(typed) or next(filter(grouped.fullmatch, typed), "")):
                name, value = self._name, values[self._words.index(cell)]
                tell(
                    f'In column {name}, "{cell}" is read as the number {value:g}. If it is a date, a label or two numbers, add text=[{name}].',
                    f'{name} 列里的 "{cell}" 被读作数值 {value:g}。如果它其实是日期、编号或两个数，请加上 text=[{name}]。',
                )
            return values[self._codes]
        if all(word.lower() in ("true", "false") for word in self._words):
            return np.array([word.lower() == "true" for word in self._words])[self._codes]
        if self._blank.issuperset(self._words):
            return np.full(len(self._codes), np.nan)
        words = [None if word in self._blank else word for word in self._words]
        return pd.array(words, dtype="str").take(self._codes)

    def _value(self, at: int, mark: str | None) -> float:
        readings = self.numbers[at].readings
        possible = {readings.get(mark)} if mark else set(readings.values())
        if len(possible) == 1 and (value := possible.pop()) is not None:
            return value
        name, (cell, line) = self._name, self._place(at)
        if len(readings) == 2:
            raise refusal(
                f'Line {line}, column {name}: {cell} could be {readings["."]:.15g} or {readings[","]:.15g}. Add decimal="." for the first, or decimal="," for the second.',
                f'第 {line} 行，{name} 列：{cell} 既可能是 {readings["."]:.15g}，也可能是 {readings[","]:.15g}。前者请加上 decimal="."，后者请加上 decimal=","。',
            )
        raise refusal(
            f'Line {line}, column {name}: {cell} does not fit the decimal mark "{mark}" used elsewhere. Write the numbers alike in the file, or add text=[{name}].',
            f"第 {line} 行，{name} 列：{cell} 和别处用的小数点“{mark}”不一致。请在文件里统一写法，或者加上 text=[{name}]。",
        )


def convert(body: pd.DataFrame, options: Options, mark: str | None, commas: bool) -> pd.DataFrame:
    """Type the columns that are still cells. `mark` is the decimal mark that the table proves."""
    typed = {}
    for name, column in body.items():
        values = column.to_numpy()
        if column.dtype == object:
            values = Column(column, options).values(options.decimal, mark, commas)
        # A spreadsheet does not tell 3 from 3.0, so neither may decide a column's type.
        whole = values.dtype == float and is_whole(values)
        typed[name] = values.astype(np.int64) if whole and is_exact(values) else values
    return pd.DataFrame(typed, copy=False)


def is_exact(values: Any) -> bool:
    return not (np.abs(values) >= 10**LONGEST_NUMBER).any()


def is_whole(values: Any) -> bool:
    return bool((values == np.rint(values)).all())
