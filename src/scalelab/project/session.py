"""One table in the explorer: its controls, its progress bar, and the report that follows them."""

import functools
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import DisplayHandle

from scalelab.explorers import Choice, Explorer, show
from scalelab.explorers.view import View
from scalelab.project import choice, picture, plan, scores
from scalelab.project.report import Report, make_report
from scalelab.project.script import write_script
from scalelab.project.state import State, measure
from scalelab.style import SCALER_NAMES
from scalelab.tables import TableError
from scalelab.tables.messages import quoted
from scalelab.tables.reading import require_columns
from scalelab.text import Text

MOST_COLUMNS = 2000
_QUICK_CELLS = 5000  # A comparison on fewer is over before a progress bar could be read.
_BUTTON_LETTERS = 80


class Menu(Choice):
    """A choice with more options than fit on buttons."""

    def widget(self) -> Any:
        return widgets.Dropdown(
            options=[(str(name), value) for value, name in self.options.items()],
            value=self.start,
            description=str(self.label),
        )


class Session:
    def __init__(
        self,
        frame: pd.DataFrame,
        target: object = None,
        task: str | None = None,
        scaler: str = "raw",
        cache: Callable[..., Any] = functools.cache,
    ) -> None:
        if scaler not in scores.SCALERS:
            text = Text("scaler is one of {names}.", "scaler 只能是 {names} 之一。")
            raise TableError(text, names=", ".join(map(quoted, scores.SCALERS)))
        self.table = _with_text_names(frame)
        self._renamed = list(self.table) != list(frame)
        self._columns = plan.sort_columns(self.table)
        self._spreads = {name: measure(self.table[name]) for name in self._columns.numbers}
        targets = self._targets(None if target is None else str(target), task)
        self._start, self._task = targets[-1] if target is None else str(target), task
        self._study = cache(self._study_afresh)
        self._quick = self.table.size < _QUICK_CELLS
        self.bar: Any = None

        labels = {name: picture.shorten(name, 40) for name in targets}
        if len(set(labels.values())) < len(labels):
            labels = {name: f"{n}. {label}" for n, (name, label) in enumerate(labels.items(), 1)}
        fits = sum(len(label.encode()) + 3 for label in labels.values()) <= _BUTTON_LETTERS
        self.explorer = Explorer(
            description=Text(
                "Each column's spread, outliers and share of the distance, and the cross-validated score of KNN with each scaler.",
                "各列的分散程度、异常值和占距离的比例，以及 KNN 在每种缩放下的交叉验证得分。",
            ),
            controls={
                "target": (Choice if fits else Menu)(
                    Text("Predict", "预测目标"),
                    {name: Text(label, label) for name, label in labels.items()},
                    self._start,
                ),
                "scaler": Choice(Text("Scaler", "缩放器"), SCALER_NAMES, scaler),
            },
            compute=self.compute,
            draw=functools.partial(picture.draw, self._spreads, bool(self._columns.words)),
            warm=lambda: [self._study(each) for each in targets if fits and self._quick],
        )

    def _targets(self, chosen: str | None, task: str | None) -> list[str]:
        left_out = self._columns.left_out
        if not self._spreads:
            raise TableError(
                Text(
                    "The table has no number column that varies and is not an id, so there is nothing to scale. Look at table.dtypes: tables.read says why a column is text.",
                    "除了编号和常数列，表格里没有数字列，也就没有可缩放的东西。请看看 table.dtypes；用 tables.read 读表，它会说明某一列为什么是文字。",
                )
            )
        if chosen is not None:
            require_columns([chosen], list(self.table))
            if left_out.get(chosen) in (plan.CONSTANT, plan.INFINITE, plan.OTHER_TYPE):
                text = Text(
                    "{name} cannot be the target: {why}.", "{name} 不能作为预测目标：{why}。"
                )
                raise TableError(text, name=quoted(chosen), why=left_out[chosen])
        if task is not None and (
            chosen is None
            or task not in ("class", "number")
            or (task == "number" and not plan.is_number(self.table[chosen]))
        ):
            raise TableError(
                Text(
                    'task goes with a target, and is "class" or, for a column of numbers, "number".',
                    'task 要和 target 一起用，可以填 "class"；目标是数字列时，也可以填 "number"。',
                )
            )
        return [name for name in self.table if name not in left_out or name == chosen]

    def _study_afresh(self, target: str) -> tuple[plan.Plan, scores.Comparison | None]:
        ids = [n for n, why in self._columns.left_out.items() if why is plan.ID and n != target]
        self._advance(0)
        try:
            made = plan.make_plan(
                self.table, target, self._task if target == self._start else None, ids
            )
            return made, None if made.obstacle else scores.compare(made, self._advance)
        finally:
            self._advance(1)

    def _advance(self, done: float) -> None:
        if self.bar is not None:
            self.bar.value = done
            self.bar.layout.display = "none" if done == 1 else None

    def compute(self, target: str, scaler: str) -> State:
        made, comparison = self._study(target)
        return State(made, scaler, comparison)

    def report(self, target: str, scaler: str) -> Report:
        state = self.compute(target, scaler)
        return make_report(state, self._spreads, write_script(state.plan, scaler, self._renamed))

    def keep(self, target: str, scaler: str) -> choice.Chosen:
        made, _ = self._study(target)
        if made.obstacle:
            raise TableError(made.obstacle)
        # The code under the picture is run, so that the two ways to keep a pipeline cannot differ.
        names: dict[str, Any] = {"table": self.table}
        exec(write_script(made, scaler, renamed=False).rpartition("\n\n")[0], names)
        return choice.Chosen(names["pipeline"], names["X"], names["y"], scaler)

    def show(self) -> None:
        if not self._quick:
            self.bar = widgets.FloatProgress(max=1, description=str(Text("Comparing", "正在比较")))
            DisplayHandle().display(self.bar)
        # An output and not a widget, so that the report is saved with the notebook.
        output = DisplayHandle()
        show(self.explorer, lambda explorer: _ReportingView(self, output))
        output.display(self.report(**self.explorer.start))


class _ReportingView(View):
    def __init__(self, session: Session, output: DisplayHandle) -> None:
        super().__init__(session.explorer)
        self._session, self._output = session, output
        choice.follow(self._keep)
        # Observers run in the order given, so the picture is sent before the report is made.
        for control in self.controls.values():
            control.observe(self._report, "value")

    def _settings(self) -> dict[str, str]:
        return {name: control.value for name, control in self.controls.items()}

    def _keep(self) -> choice.Chosen:
        return self._session.keep(**self._settings())

    def _report(self, change: object) -> None:
        choice.follow(self._keep)
        self._output.update(self._session.report(**self._settings()))

    def close(self) -> None:
        super().close()
        if bar := self._session.bar:
            for widget in (bar.layout, bar.style, bar):
                widget.close()


def _with_text_names(frame: object) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise TableError(
            Text(
                'A DataFrame is needed, as in explore.table(tables.read("my.xlsx")), not {kind}.',
                '这里需要 DataFrame，而不是 {kind}。例如：explore.table(tables.read("我的表格.xlsx"))。',
            ),
            kind=type(frame).__name__,
        )
    if frame.shape[1] > MOST_COLUMNS:
        text = Text(
            "The explorer takes at most {n:,} columns. Choose some first.",
            "最多只能处理 {n:,} 列，请先挑出一部分。",
        )
        raise TableError(text, n=MOST_COLUMNS)
    table = frame.set_axis(list(map(str, frame)), axis="columns")
    if table.columns.has_duplicates:
        text = Text(
            "Two columns are called {name}. Rename one.", "有两列都叫 {name}，请给其中一列改名。"
        )
        raise TableError(text, name=quoted(table.columns[table.columns.duplicated()][0]))
    return table
