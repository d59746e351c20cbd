"""Which rows and columns of a table a model can use, and why the others are left out."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api import types

from scalelab.tables.columns import is_whole
from scalelab.text import Text

FOLDS = 5
FEWEST_ROWS = 15
MOST_ROWS = 2000
MOST_CATEGORIES = 20
MOST_NUMBERED_CLASSES = 10

_ID_NAME = re.compile(
    r"((?i:(^|[\W_])([su]?id|n[or]\.?|zip|plz|postcode|phone)|^index|nummer"
    r"|(student|pupil|user|roll|seat|exam|candidate|serial|account|phone|id)[\W_]*(id|no|num|number|#))"
    r"|[a-z\u4e00-\u9fff]I[Dd]|[编学序工证单账卡机座考籍生位]号|[号编代]码|邮编|电话|身份证)"
    r"[\s.:：*\d]*([(（].*[)）])?$"
)
ID = Text("looks like an id", "像是编号")
CONSTANT = Text("the same in every row", "每一行都相同")
MOSTLY_MISSING = Text("more than half is missing", "缺失超过一半")
INFINITE = Text("holds infinite or huge values", "含有无穷大或过大的数")
TOO_VARIED = Text("text with too many different values", "是文字，且不同的取值太多")
OTHER_TYPE = Text(
    "dates or other values that are not numbers or words", "是日期等，既非数字也非文字"
)


@dataclass(frozen=True)
class Columns:
    numbers: list[str]
    words: list[str]
    left_out: dict[str, Text]


@dataclass(frozen=True)
class Plan:
    target: str
    classes: bool
    rows: pd.DataFrame
    columns: Columns
    without_target: int
    sampled_from: int | None
    tiny_classes: dict[str, int]

    @property
    def y(self) -> pd.Series:
        return self.rows[self.target].astype(str) if self.y_as_text else self.rows[self.target]

    @property
    def y_as_text(self) -> bool:
        """Whether scikit-learn might not take the classes as they are."""
        return self.classes and self.rows[self.target].dtype not in ("str", "int64")

    @cached_property
    def gaps(self) -> dict[str, int]:
        counts = self.rows[self.columns.numbers].isna().sum()
        return counts[counts > 0].to_dict()

    @cached_property
    def repeats(self) -> int:
        used = self.rows[self.columns.numbers + self.columns.words + [self.target]]
        return int(used.astype(dict.fromkeys(self.columns.words, str)).duplicated().sum())

    @cached_property
    def obstacle(self) -> Text | None:
        """Why no model can be scored."""
        if self.tiny_classes and self.rows.empty:
            return Text(
                "The target is taken as a class, and no class has {n} rows. If it should be a number, see what tables.read says about that column.",
                "预测目标被当成了类别，却没有一个类别达到 {n} 行。如果它应该是数值，请看 tables.read 对这一列的提示。",
            ).format(n=FOLDS)
        if self.classes and self.y.nunique() < 2:
            return Text(
                "A comparison needs two classes with {n} rows each.",
                "至少要有两个类别各有 {n} 行，才能比较。",
            ).format(n=FOLDS)
        if len(self.rows) < FEWEST_ROWS:
            return Text(
                "A comparison needs {n} rows with a target.", "至少要有 {n} 行带目标值，才能比较。"
            ).format(n=FEWEST_ROWS)
        if not self.columns.numbers:
            return Text("No number column is left to scale.", "没有剩下可以缩放的数字列。")
        return None


def is_number(column: pd.Series) -> bool:
    return bool(types.is_any_real_numeric_dtype(column))


def floats(cells: pd.Series | pd.DataFrame) -> np.ndarray:
    return cells.to_numpy(dtype=float, na_value=np.nan)


def flaw(column: pd.Series) -> Text | None:
    """Why this column is of no use to a model."""
    present = column.dropna()
    if present.empty:
        return MOSTLY_MISSING
    if is_number(column):
        problem = _flaw_of_numbers(str(column.name), floats(present))
    elif column.dtype.kind in "Ob":
        words = present.astype(str)
        kinds = words.nunique()
        problem = CONSTANT if kinds == 1 else None
        if kinds > max(1, min(MOST_CATEGORIES, len(present) / 2)):
            problem = ID if kinds == len(present) else TOO_VARIED
        # With several rows to a pupil, ids such as 0301 repeat as a category's values do.
        if _ID_NAME.search(str(column.name)) and words.str.fullmatch(r"\w?\d+\w?").all():
            problem = problem or ID
    else:
        problem = OTHER_TYPE
    return problem or (MOSTLY_MISSING if 2 * len(present) < len(column) else None)


def _flaw_of_numbers(name: str, values: np.ndarray) -> Text | None:
    if (np.abs(values) > 1e100).any():  # Their squares must fit in a float.
        return INFINITE
    if (values == values[:1]).all():
        return CONSTANT
    return ID if is_whole(values) and (_ID_NAME.search(name) or _are_numbered(values)) else None


def _are_numbered(values: np.ndarray) -> bool:
    """Whether these whole numbers were handed out one by one, whatever their column is called."""
    steps, lowest = np.diff(np.sort(values)), values.min()
    if len(values) < 10 or not steps.all() or 1800 <= lowest <= 2200:
        return False
    # A column that counts the rows has holes once a test set is locked away.
    counts_rows = steps.mean() <= (1.5 if len(values) >= 20 else 1)
    # Student numbers jump from class to class, or are long and start alike.
    in_runs = lowest > 200 and np.median(steps) == 1
    return bool(counts_rows or in_runs or (lowest >= 1e7 and steps.sum() < lowest / 100))


def sort_columns(table: pd.DataFrame) -> Columns:
    columns = Columns([], [], {})
    for name, column in table.items():
        if problem := flaw(column):
            columns.left_out[name] = problem
        else:
            (columns.numbers if is_number(column) else columns.words).append(name)
    return columns


def make_plan(table: pd.DataFrame, target: str, task: str | None, ids: list[str]) -> Plan:
    rows = table.dropna(subset=[target])
    labelled = len(rows)
    classes = task == "class" or (task is None and _looks_like_classes(rows[target]))
    if labelled > MOST_ROWS:
        rows = rows.sample(MOST_ROWS, random_state=0)
    tiny = {}
    if classes:
        labels = rows[target].astype(str)
        sizes = labels.value_counts()
        tiny = sizes[sizes < FOLDS].to_dict()
        rows = rows[~labels.isin(tiny)]
    # Ids are found on the whole table: with rows missing, a column no longer counts them.
    columns = sort_columns(rows.drop(columns=[target, *ids]))
    columns.left_out.update(dict.fromkeys(ids, ID))
    sampled_from = labelled if labelled > MOST_ROWS else None
    return Plan(target, classes, rows, columns, len(table) - labelled, sampled_from, tiny)


def _looks_like_classes(column: pd.Series) -> bool:
    if not is_number(column):
        return True
    few = column.nunique() <= min(MOST_NUMBERED_CLASSES, len(column) / FOLDS)
    return few and is_whole(floats(column))
