"""The kinds of control. Each lists its `values`, so that tests and benchmarks can drive it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from scalelab.text import Text

_FULL_LABEL = {"description_width": "initial"}


@dataclass(frozen=True)
class Slider:
    label: Text
    values: Sequence[float]
    start: float
    exported: Sequence[float] | None = None
    """Fewer of the values, for slides and pages, which hold a frame for every setting."""

    def widget(self) -> Any:
        looks = {"description": str(self.label), "style": _FULL_LABEL, "layout": {"width": "400px"}}
        if isinstance(steps := self.values, range):
            return widgets.IntSlider(self.start, steps[0], steps[-1], steps.step, **looks)
        options = [(f"{value:,.10g}", value) for value in self.values]
        return widgets.SelectionSlider(options=options, value=self.start, **looks)


@dataclass(frozen=True)
class Choice:
    label: Text
    options: Mapping[Any, Text]
    start: Any

    @property
    def values(self) -> Sequence[Any]:
        return list(self.options)

    def widget(self) -> Any:
        buttons = widgets.ToggleButtons(
            options=[(str(name), value) for value, name in self.options.items()],
            value=self.start,
            description=str(self.label),
            style={**_FULL_LABEL, "button_width": "auto"},
            layout={"width": "auto", "height": "auto", "align_items": "center"},
        )
        return buttons.add_class("widget-inline-hbox")  # The label goes beside the buttons.


@dataclass(frozen=True)
class Switch:
    label: Text
    start: bool = False
    values = (False, True)

    def widget(self) -> Any:
        return widgets.Checkbox(
            self.start, description=str(self.label), indent=False, layout={"width": "auto"}
        )


Control = Slider | Choice | Switch
