"""The short cut for a long, regular file: pandas reads the plain numbers itself."""

import io
import re
import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from scalelab.tables.cells import MISSING, SPACES, Cell, Rows, is_id, is_month, might_be_number
from scalelab.tables.columns import is_exact, is_whole, twins
from scalelab.tables.messages import check_size
from scalelab.tables.sheets import Sheet


def read_body(sheet: Sheet, top: Rows, width: int, mark: str | None) -> pd.DataFrame | None:
    """The rows from the first of `top` on, or None if any is empty, ragged or broken.

    A column is left as cells unless it is surely numbers.
    """
    separator, first = sheet.separator, min(top)
    if not separator.isascii() or {len(row) for row in top.values()} != {width}:
        return None
    # The body is marked off in place, since each copy of a large file takes time.
    source = io.BytesIO(raw := sheet.text.encode())
    start = sum(map(len, islice(source, first - 1)))
    lines = _count(raw, start, "\n") + 1 - (len(raw[-999:]) - len(raw[-999:].rstrip(b"\n")))
    check_size(cells=lines * width)
    numbers = [at for at, cells in enumerate(zip(*top.values(), strict=True)) if _is_plain(cells)]
    mark = mark or ("." if separator == "," else None)
    kinds = "i" if mark in (None, separator) else "if"

    def parse(**options: Any) -> pd.DataFrame:
        source.seek(start)
        layout = {"sep": separator, "names": range(width), "nrows": lines, "index_col": False}
        as_typed = {"skip_blank_lines": False, "keep_default_na": False}
        return pd.read_csv(source, skipinitialspace=True, **layout, **as_typed, **options)

    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            body = parse(
                dtype={at: object for at in range(width) if at not in numbers},
                na_values=dict.fromkeys(numbers, MISSING),
                decimal=mark if "f" in kinds else ".",
            )
    except pd.errors.ParserError:
        return None
    sure = [at for at in numbers if body[at].dtype.kind in kinds and is_exact(body[at])]
    if doubtful := [at for at in numbers if at not in sure]:
        body[doubtful] = parse(usecols=doubtful, dtype=object, na_filter=False)
    words = body.drop(columns=sure)
    as_typed = "\n".join("\n".join(words[at].to_numpy()) for at in words).encode()
    # What the columns of cells do not account for stood between cells, or in the plain numbers.
    between = _count(raw, start, separator) - _count(as_typed, 0, separator)
    zeros = re.compile(rb'0(?<![^%s\n" ]0)\d' % re.escape(separator).encode()).findall
    whole = any(is_whole(body[at].head(100).fillna(0)) for at in sure)
    gaps = words[body[sure].isna().all(axis=1)].to_numpy()
    if (
        (len(body), between) != (lines, lines * (width - 1))
        or not all("".join(row).strip(SPACES) for row in gaps)
        or (whole and len(zeros(raw, start)) != len(zeros(as_typed)))
    ):
        return None
    return body.set_axis(range(first, first + lines))


def _count(raw: bytes, start: int, character: str) -> int:
    # Several times quicker than bytes.count, in pieces that stay in the processor's cache.
    pieces = np.array_split(np.frombuffer(raw, np.uint8)[start:], len(raw) // 250_000 + 1)
    return sum(int(np.count_nonzero(piece == ord(character))) for piece in pieces)


def _is_plain(cells: Iterable[Cell]) -> bool:
    """Whether a column starts with amounts. The guess is checked on all of it."""
    words = [str(cell) for cell in cells if cell not in MISSING]
    labels = any(map(is_id, words)) or all(map(is_month, words)) or twins(words)
    return not labels and all(map(might_be_number, words))
