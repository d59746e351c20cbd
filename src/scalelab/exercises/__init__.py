"""The course's exercises. Each module that defines a `WORKSHEET` adds one to the catalogue."""

import pkgutil
from collections.abc import Collection
from functools import cache
from importlib import import_module

from scalelab.checking import Exercise, Worksheet


@cache
def worksheets() -> dict[str, Worksheet]:
    """By name, the numbered lessons first."""
    modules = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    found = [module.WORKSHEET for module in modules if hasattr(module, "WORKSHEET")]
    return {sheet.name: sheet for sheet in sorted(found, key=lambda sheet: sheet.name)}


@cache
def by_id() -> dict[str, Exercise]:
    return {e.id: e for sheet in worksheets().values() for e in sheet.exercises + sheet.in_lesson}


def recognise(exercise_ids: Collection[str]) -> Worksheet | None:
    """The worksheet that holds the most of these exercises; the earlier one in a tie."""

    def shared(sheet: Worksheet) -> int:
        return sum(exercise.id in exercise_ids for exercise in sheet.exercises)

    best = max(worksheets().values(), key=shared)
    return best if shared(best) else None
