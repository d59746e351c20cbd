"""How the reader refuses a file, and how it tells what it left out."""

import json
import sys

from scalelab.text import Text

MOST_MEGABYTES = 100
MOST_CELLS = 20_000_000


class TableError(ValueError):
    """The file cannot be read, or can be read in two ways. The message says what settles it."""

    def __init__(self, text: Text, **fields: object) -> None:
        self.text = text.format(**fields) if fields else text
        super().__init__(self.text)

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the reader's own frames, which would bury the message."""
        return [f"TableError: {self}"]


def refusal(en: str, zh: str) -> TableError:
    return TableError(Text(en, zh))


def tell(en: str, zh: str) -> None:
    # A cell may hold a character that a GBK console lacks.
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(str(Text(en, zh)).encode(encoding, "backslashreplace").decode(encoding))


def quoted(value: object, most: int = 60) -> str:
    """A cell or a name as a Python string, so that it can be pasted into an option."""
    words = str(value)
    return json.dumps(words if len(words) <= most else words[:most] + "…", ensure_ascii=False)


def check_size(*, size: int = 0, cells: int = 0) -> None:
    if size > MOST_MEGABYTES * 1_000_000 or cells > MOST_CELLS:
        raise refusal(
            f"The table is too large: the limit is {MOST_MEGABYTES} MB (unpacked, for a workbook) and {MOST_CELLS:,} cells. Save a part of it as CSV, or use pandas directly.",
            f"表格太大了：上限是 {MOST_MEGABYTES} MB（Excel 文件按解压后的大小算）、{MOST_CELLS:,} 个单元格。请取一部分另存为 CSV，或者直接用 pandas 读取。",
        )
