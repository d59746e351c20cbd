"""What is chosen in the table explorer, as one thing for the student to keep."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from scalelab.tables.messages import quoted, refusal, tell
from scalelab.tables.reading import require_columns


@dataclass(frozen=True, repr=False)
class Chosen:
    """A new pipeline, with the rows that it was scored on."""

    pipeline: Any
    X: pd.DataFrame
    y: pd.Series
    scaler: str

    def __repr__(self) -> str:
        return f"Chosen(target={quoted(self.y.name)}, scaler={quoted(self.scaler)})"

    def features_and_target(self, rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
        """Other rows, such as a test set, in the form of `X` and `y`, if they have a target."""
        rows = rows.rename(columns=str)
        require_columns([*self.X, self.y.name], list(rows))
        rows = rows.dropna(subset=[self.y.name])
        as_text = dict.fromkeys(self.X.select_dtypes("str"), str)
        return rows[list(self.X)].astype(as_text), rows[self.y.name].astype(self.y.dtype)


_ask_explorer: Callable[[], Chosen] | None = None


def follow(ask: Callable[[], Chosen]) -> None:
    global _ask_explorer
    _ask_explorer = ask


def chosen() -> Chosen:
    """The pipeline, features and target now chosen in the table explorer last shown or clicked."""
    if _ask_explorer is None:
        raise refusal(
            "Nothing is chosen yet. First run the cell with explore.table(...).",
            "还没有做出选择。请先运行含有 explore.table(...) 的单元格。",
        )
    choice = _ask_explorer()
    options = f"target={quoted(choice.y.name, most=500)}, scaler={quoted(choice.scaler)}"
    tell(
        f"Kept: {options}. Write that in explore.table(...) too, or it is forgotten when that cell runs again.",
        f"已留下：{options}。请把它也写进 explore.table(...)，否则那个单元格重新运行后就不记得了。",
    )
    return choice
