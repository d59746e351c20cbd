"""Code exercises. An answer, the solution and each known mistake go through the same trials."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np

from scalelab.checking import trial
from scalelab.checking.compare import Precision, difference
from scalelab.checking.exercise import Exercise
from scalelab.checking.repair import was_edited
from scalelab.checking.trial import Case, Failure
from scalelab.checking.verdict import Rejected, Verdict
from scalelab.text import Text

Recipe = Callable[..., Any]
"""A solution or a mistake. Each kind of exercise says how it becomes an answer."""

_UNANSWERED = Verdict(
    "unanswered",
    Text("Replace each `...` and run the cell again.", "把每个 `...` 换成你的答案，再运行一次。"),
)
_NOT_MENDED = Verdict(
    "unanswered",
    Text(
        "This is still the code with the bug. Mend it and run the cell again.",
        "这还是原来那段有错的代码。改好后再运行一次。",
    ),
)
_BUG_REMAINS = Text(
    "You changed the code, but it behaves as before, so the bug is in something that you have not changed.",
    "你改了代码，可它的表现和原来一样，说明错误出在你还没改到的地方。",
)


class Level(Enum):
    BY_HAND = Text("By hand", "手算")
    FILL_IN = Text("Fill in", "填空")
    WRITE = Text("Write it", "动手写")
    FIND_THE_BUG = Text("Find the bug", "找错")


@dataclass(frozen=True, eq=False)
class Mistake:
    """A typical wrong answer. List one id again for another way of making the same mistake."""

    id: str
    recipe: Recipe
    message: Text
    section: str | None = None
    """The lesson section that addresses it, when that is not the exercise's own."""


@dataclass(frozen=True, kw_only=True, eq=False)
class CodeExercise(Exercise):
    """The answer is a result or an object, which a recipe makes from no arguments."""

    level: Level
    solution: Recipe
    mistakes: tuple[Mistake, ...]
    takeaway: Text
    """Shown with a right answer."""
    starter: Recipe | None = None
    """The faulty code that a find-the-bug exercise ships with."""
    starter_cell: str = ""
    tolerance: float | None = None
    """Overrides the level's own: 0.01 by hand, otherwise one part in a million."""
    exact_shape: bool = False
    describe: Callable[[Any, Any], Text | None] = lambda outcome, expected: None
    """Words for a wrong outcome that no mistake explains. None leaves the usual report."""
    message: Callable[[str], Text]
    """The words of a remark."""
    cases: Callable[[np.random.Generator], Iterable[Case]] = lambda rng: [()]
    probe: Callable[..., Any] = lambda answer: answer
    """`probe(answer, *case)` gives what is compared. It must leave the answer as it was."""

    @cached_property
    def precision(self) -> Precision:
        by_hand = self.tolerance is None and self.level is Level.BY_HAND
        return Precision(0.01 if by_hand else self.tolerance, self.exact_shape)

    @cached_property
    def trials(self) -> list[Case]:
        # Seeded by the id, so that an answer gets the same verdict everywhere.
        return list(self.cases(np.random.default_rng(zlib.crc32(self.id.encode()))))

    def answer_from(self, recipe: Recipe) -> Any:
        """What a student who followed this recipe would hand to `check`."""
        with trial.quiet():
            return recipe()

    def outcomes_of(self, recipe: Recipe) -> list[Any]:
        return [self._outcome(recipe, number) for number in range(len(self.trials))]

    def _outcome(self, recipe: Recipe, number: int) -> Any:
        """Worked out one by one, since most mistakes are ruled out by their first trial."""
        if (recipe, number) not in self._known:
            outcome = trial.run(self.probe, self.answer_from(recipe), self.trials[number])
            self._known[recipe, number] = outcome
        return self._known[recipe, number]

    @cached_property
    def _known(self) -> dict[tuple[Recipe, int], Any]:
        return {}

    def judge(self, answer: object, cells: Sequence[str] = ()) -> Verdict:
        try:
            return self._judge(answer, cells)
        except Exception as error:  # An odd object can raise wherever it is touched.
            return Verdict("wrong", trial.failure(error).text)

    def _judge(self, answer: object, cells: Sequence[str]) -> Verdict:
        if answer is None or trial.is_blank(answer):
            return _UNANSWERED
        trial.take_remarks()
        outcomes = [trial.run(self.probe, answer, case) for case in self.trials]
        remarks = trial.take_remarks()
        if trial.is_blank(outcomes, depth=4):
            return _UNANSWERED
        problems = list(map(self._problem, outcomes, self.outcomes_of(self.solution), strict=True))
        if not any(problems):
            if remarks:
                return Verdict("correct", self.takeaway + self.message(remarks[0]), remarks[0])
            return Verdict("correct", self.takeaway)
        offer = Text('Stuck? Run `hint("{id}")`.', '需要帮助就运行 `hint("{id}")`。')
        offer = offer.format(id=self.id)
        if self.starter and self._behaves_like(self.starter, outcomes):
            if was_edited(self.starter_cell, self.variable, answer, cells):
                return Verdict("wrong", _BUG_REMAINS + offer, "bug-remains")
            return _NOT_MENDED
        if mistake := self._mistake_in(outcomes, problems):
            return Verdict("wrong", mistake.message, mistake.id)
        return Verdict("wrong", self._describe(outcomes, problems) + offer)

    def _problem(self, outcome: Any, reference: Any) -> Text | None:
        if isinstance(outcome, Failure):
            same = isinstance(reference, Failure) and reference.cause == outcome.cause
            return None if same else outcome.text
        if isinstance(reference, Failure):
            return reference.text
        return difference(outcome, reference, self.precision)

    def _behaves_like(self, recipe: Recipe, outcomes: list[Any]) -> bool:
        return not any(self._problem(it, self._outcome(recipe, n)) for n, it in enumerate(outcomes))

    def _mistake_in(self, outcomes: list[Any], problems: list[Text | None]) -> Mistake | None:
        """One that the answer follows in every trial, or else in all that give plain numbers.

        Two ways of writing one mistake often part on an awkward input: 0 here, NaN there.
        """

        def follows_where_sound(recipe: Recipe) -> bool:
            explains = False
            for number, outcome in enumerate(outcomes):
                made = self._outcome(recipe, number)
                if not self._problem(outcome, made):
                    explains |= bool(problems[number]) and trial.is_sound(made)
                elif trial.is_sound(made) and trial.is_sound(outcome):
                    return False
            return explains

        exactly = (each for each in self.mistakes if self._behaves_like(each.recipe, outcomes))
        nearly = (each for each in self.mistakes if follows_where_sound(each.recipe))
        return next(exactly, None) or next(nearly, None)

    def _describe(self, outcomes: list[Any], problems: list[Text | None]) -> Text:
        number, problem = next((n, text) for n, text in enumerate(problems) if text)
        if isinstance(outcomes[number], Failure):
            return problem
        return self.describe(outcomes[number], self._outcome(self.solution, number)) or problem


def call(function: Any, *arguments: Any) -> Any:
    """The result of a student's function."""
    if not callable(function):
        raise Rejected(
            Text(
                "A function is needed. Give `check` its name alone, with no brackets after it.",
                "这里需要一个函数。交给 `check` 的只是函数名，后面不要加括号。",
            )
        )
    result = function(*arguments)
    if result is None:
        raise Rejected(
            Text(
                "Your function gives nothing back. End it with `return`; `print` only shows a value.",
                "你的函数没有返回结果。最后要写 `return`，`print` 只是把值显示出来。",
            )
        )
    return result


@dataclass(frozen=True, kw_only=True, eq=False)
class Function(CodeExercise):
    """The answer is a function, as is each recipe. It is called with each of the `cases`."""

    probe: Callable[..., Any] = call
    parameters: tuple[str, ...] = ()

    def answer_from(self, recipe: Recipe) -> Any:
        return recipe

    def _describe(self, outcomes: list[Any], problems: list[Text | None]) -> Text:
        first = next(number for number, problem in enumerate(problems) if problem)
        words = super()._describe(outcomes, problems)
        if isinstance(outcomes[first], Failure) and first == 0:
            return words
        if self._ignores_its_input(outcomes):
            return Text(
                "Your function gave the same result for every input we tried. Compute from its parameters, not from fixed numbers or a variable outside it.",
                "换了几组数据，你的函数给出的都是同一个结果。要用函数的参数来算，不要用固定的数或函数外面的变量。",
            )
        lead = Text(
            "Tried on {total} new inputs, your function got {n} right.",
            "用 {total} 组新数据试了你的函数，对了 {n} 组。",
        ).format(total=len(problems), n=problems.count(None))
        # An answer that fails only on an awkward input is hard to mend without seeing it.
        plain = (getattr(each, "tolist", lambda each=each: each)() for each in self.trials[first])
        shown = ", ".join(f"{k} = {v!r}" for k, v in zip(self.parameters, plain, strict=False))
        if first and 0 < len(shown) < 300 and "\n" not in shown:
            lead += Text("It went wrong for `{case}`.", "出错的一组是 `{case}`。").format(
                case=shown
            )
        return lead + words

    def _ignores_its_input(self, outcomes: list[Any]) -> bool:
        if len(outcomes) < 2 or isinstance(outcomes[0], bool | np.bool_ | int | np.integer | str):
            return False  # A label or a yes can repeat by chance.
        return not any(self._problem(outcome, outcomes[0]) for outcome in outcomes)
