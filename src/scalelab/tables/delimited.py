"""CSV and its kin: from bytes to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

import chardet

from scalelab.tables.cells import SPACES, Cell, to_number
from scalelab.tables.messages import refusal

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
_ONE_COLUMN = "\x1f"  # A separator that no typed file holds.
_NOT_A_TABLE = re.compile(r"\s*(%PDF|<\?xml|<!doctype|<html|<table|\[?\s*\{\s*\")", re.IGNORECASE)


def decode(raw: bytes, given: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    # chardet is shown each cell with more than ASCII in it, once: repeats and numbers mislead it.
    lines = () if raw.isascii() else (line for line in io.BytesIO(raw) if not line.isascii())
    cells = dict.fromkeys(re.split(rb"[,;\t\r\n]", b"".join(islice(lines, 2000))))
    telling = b" ".join(cell for cell in cells if not cell.isascii())
    sample = raw[:1000] if b"\0" in raw[:1000] else telling  # UTF-16 cannot be cut into cells.
    encoding = given or chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        text = raw.decode(encoding)
    except LookupError, UnicodeError:
        text = "\0"
    if "\0" in text or _NOT_A_TABLE.match(text):
        raise refusal(
            f'This is not a table in {given or "UTF-8 / GBK / UTF-16 / Windows-1252"}. Save it from your spreadsheet as .xlsx or "CSV UTF-8", or name its encoding, as in encoding="big5".',
            f'这个文件不是 {given or "UTF-8 / GBK / UTF-16 / Windows-1252"} 编码的表格。请用表格软件把它另存为 .xlsx 或“CSV UTF-8”，或者指明编码，例如 encoding="big5"。',
        )
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text, encoding


def find_separator(text: str, given: str | None) -> tuple[str, str]:
    """The separator, and the text with Excel's `sep=;` line, if any, made blank."""
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        return given or declared[1], text[declared.end() :]
    return given or max(_ONE_COLUMN + "\t;,|，；", key=partial(_fit, text[:100_000])), text


def _fit(sample: str, separator: str) -> float:
    """How much the sample looks like a table when split here: even rows, and whole numbers."""
    if separator not in sample:
        return 0
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(None, reader), 100))
    split = [row for row in rows if len(row) > 1]
    if not split or 2 * len(split) <= len(rows) - rows.index(split[0]):
        return 0
    if separator == "," and len(rows[0]) == 1 and all(to_number(",".join(row)) for row in split):
        return 0  # One column of numbers such as 60,5.
    cells = [cell.strip(SPACES) for row in split for cell in row[:20]]
    even = Counter(map(len, split)).most_common(1)[0][1]
    return even / len(rows) + sum(to_number(cell) is not None for cell in cells) / len(cells)


def read_rows(text: str, separator: str) -> Iterator[tuple[int, list[Cell]]]:
    """The rows that are not empty, each with the line on which it starts."""
    seen: list[str] = []

    def lines() -> Iterator[str]:
        # The last match is empty, which gives a quote left open at the end a line to swallow.
        for line in re.finditer(r".*\n?", text):
            seen.append(line[0])
            yield line[0]

    split = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for record in split(lines()):
            if len(seen) > start + 1:
                # A real cell with line breaks passes; rows swallowed by a stray quote do not.
                next(split(seen[start:], strict=True))
            cells: list[Cell] = [cell.strip(SPACES) for cell in record]
            if any(cells):
                yield start + 1, cells
            start = len(seen)
    except csv.Error:
        raise refusal(
            f'Line {start + 1} opens a quotation mark (") that is not closed where its cell ends, so the rows after it would be lost. Close or remove it in the file.',
            f'第 {start + 1} 行有一个引号（"）没有在单元格结尾处配对，后面的行会被它吞掉。请在文件里补上或删掉这个引号。',
        ) from None
