"""The short cut for a long, regular file: pandas reads the plain numbers itself."""

import io
import re
import warnings
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from scalelab.tables.cells import MISSING, SPACES, Rows, proven_mark, to_number
from scalelab.tables.columns import LONGEST_NUMBER, is_id, is_whole
from scalelab.tables.messages import check_size


def read_body(
    text: str,
    separator: str,
    head: Rows,
    width: int,
    decimal: str | None,
) -> tuple[pd.DataFrame | None, set[str]]:
    """The rows from the first of `head` on, and the decimal marks that `head` proves.

    A column is left as cells unless it is surely numbers. No rows means that the file needs reading
    row by row: it has empty, ragged or broken rows.
    """
    if not separator.isascii() or {len(row) for row in head.values()} != {width}:
        return None, set()
    first = min(head)
    # The body is marked off in place, since each copy of a large file takes time.
    encoded = text.encode()
    source, end = io.BytesIO(encoded), len(encoded)
    start = sum(map(len, islice(source, first - 1)))
    while encoded.endswith(b"\n", 0, end):
        end -= 1
    raw = memoryview(encoded)[start:end]
    lines = _count(raw, "\n") + 1
    check_size(cells=lines * width)
    # A few rows are enough for a guess, since each guess is checked on the whole column.
    numbers = {}
    for at, column in enumerate(zip(*islice(head.values(), 30), strict=True)):
        sample = set(map(str, column)) - MISSING
        if all(found := list(map(to_number, sample))) and not any(map(is_id, sample)):
            numbers[at] = found
    marks = {mark for column in numbers.values() for mark in map(proven_mark, column) if mark}
    if not decimal and len(marks) == 1:
        (decimal,) = marks
    elif not decimal and not marks and separator == ",":
        decimal = "."

    def parse(**options: Any) -> pd.DataFrame:
        source.seek(start)
        return pd.read_csv(
            source,
            nrows=lines,
            sep=separator,
            names=range(width),
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            **options,
        )

    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            body = parse(
                dtype={at: object for at in range(width) if at not in numbers},
                na_values=dict.fromkeys(numbers, MISSING),
                decimal="." if decimal is None or decimal == separator else decimal,
            )
    except pd.errors.ParserError:
        return None, set()
    if len(body) != lines or not _is_regular(body, raw, separator):
        return None, set()
    fractions = decimal not in (None, separator)
    sure = [at for at in numbers if _is_plain(body[at].to_numpy(), fractions)]
    whole = [at for at in sure if _could_be_ids(body[at].to_numpy())]
    if whole and _hides_leading_zeros(raw, separator, body.drop(columns=list(numbers))):
        starts = parse(usecols=whole, dtype="S2", na_filter=False)
        sure = [at for at in sure if at not in whole or not _has_leading_zero(starts[at])]
    if doubtful := [at for at in numbers if at not in sure]:
        body[doubtful] = parse(usecols=doubtful, dtype=object, na_filter=False)
    return body.set_axis(range(first, first + len(body))), marks


def _is_regular(body: pd.DataFrame, raw: memoryview, separator: str) -> bool:
    """Whether no row is empty, short or long."""
    spare = _count(raw, separator) - (body.size - len(body))
    for at in body:
        if spare > 0 and body[at].dtype == object:
            spare -= "".join(map(str, body[at].to_numpy())).count(separator)
    empty = np.arange(len(body))
    for at in sorted(body, key=lambda at: body[at].dtype == object):
        empty = empty[_blanks(body[at].to_numpy()[empty])]
    return spare == 0 and len(empty) == 0


def _count(raw: memoryview, character: str) -> int:
    # Several times quicker than bytes.count, in pieces that stay in the processor's cache.
    pieces = np.array_split(np.frombuffer(raw, np.uint8), len(raw) // 250_000 + 1)
    return sum(int(np.count_nonzero(piece == ord(character))) for piece in pieces)


def _blanks(cells: Any) -> Any:
    if cells.dtype != object:
        return pd.isna(cells)
    return np.array([not isinstance(c, str) or not c.strip(SPACES) for c in cells], dtype=bool)


def _is_plain(values: Any, fractions: bool) -> bool:
    if values.dtype.kind not in (("i", "f") if fractions else ("i",)):
        return False
    return not (np.abs(values) >= 10**LONGEST_NUMBER).any()


def _could_be_ids(values: Any) -> bool:
    if values.dtype.kind == "i":
        return True
    return all(is_whole(np.nan_to_num(part)) for part in (values[:100], values))


def _hides_leading_zeros(raw: memoryview, separator: str, as_typed: pd.DataFrame) -> bool:
    """Whether the file has more numbers such as 007 than the columns kept as typed account for."""
    pattern = re.compile(rb'0(?<![^%s\n" ]0)\d' % re.escape(separator).encode())
    hidden = len(pattern.findall(raw))
    for at in as_typed:
        if hidden:
            hidden -= len(pattern.findall("\n".join(as_typed[at].to_numpy()).encode()))
    return hidden != 0


def _has_leading_zero(starts: pd.Series) -> bool:
    pairs = np.asarray(starts, dtype="S2").view(">u2")
    return bool(((pairs >= 0x3030) & (pairs <= 0x3039)).any())  # From b"00" to b"09".
