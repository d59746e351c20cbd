"""Code exercises. An answer, the solution and each known mistake go through the same trials."""

import zlib
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np

from scalelab.checking import trial
from scalelab.checking.compare import Precision, difference
from scalelab.checking.exercise import Exercise
from scalelab.checking.trial import Case, Failure
from scalelab.checking.verdict import Rejected, Verdict
from scalelab.text import Text

Recipe = Callable[..., Any]
"""A solution or a mistake. Each kind of exercise says how it becomes an answer."""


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
    level: Level
    solution: Recipe
    mistakes: tuple[Mistake, ...]
    nudge: Text
    help: Text
    takeaway: Text
    """Shown with a right answer."""
    starter: Recipe | None = None
    """The faulty code that a find-the-bug exercise ships with."""
    tolerance: float | None = None
    """Overrides the level's own: 0.01 by hand, otherwise one part in a million."""
    exact_shape: bool = False
    describe: Callable[[Any, Any], Text | None] = lambda outcome, expected: None
    """Words for a wrong outcome that no mistake explains. None leaves the usual report."""

    @property
    def hints(self) -> tuple[Text, ...]:
        return (self.nudge, self.help)

    @cached_property
    def precision(self) -> Precision:
        by_hand = self.tolerance is None and self.level is Level.BY_HAND
        return Precision(0.01 if by_hand else self.tolerance, self.exact_shape)

    @abstractmethod
    def answer_from(self, recipe: Recipe) -> Any:
        """What a student who followed this recipe would hand to `check`."""

    @abstractmethod
    def observe(self, answer: Any) -> list[Any]:
        """The answer's outcome in each trial."""

    def outcomes_of(self, recipe: Recipe) -> list[Any]:
        if recipe not in self._known_outcomes:
            with np.errstate(all="ignore"):
                self._known_outcomes[recipe] = self.observe(self.answer_from(recipe))
        return self._known_outcomes[recipe]

    @cached_property
    def _known_outcomes(self) -> dict[Recipe, list[Any]]:
        return {}

    def judge(self, answer: object) -> Verdict:
        try:
            return self._judge(answer)
        except Exception as error:  # An odd object can raise wherever it is touched.
            return Verdict("wrong", trial.failure(error).text)

    def _judge(self, answer: object) -> Verdict:
        outcomes = [...] if answer is None or trial.is_blank(answer) else self.observe(answer)
        if trial.is_blank(outcomes, depth=4):
            blank = Text(
                "Replace each `...` and run the cell again.",
                "把每个 `...` 换成你的答案，再运行一次。",
            )
            return Verdict("unanswered", blank)
        if self._behaves_like(self.solution, outcomes):
            return Verdict("correct", self.takeaway)
        if self.starter and self._behaves_like(self.starter, outcomes):
            unchanged = Text(
                "The code still behaves as it did, bug included. Mend it and run the cell again.",
                "代码的行为还和原来一样，错误还在。改好后再运行一次。",
            )
            return Verdict("unanswered", unchanged)
        for mistake in self.mistakes:
            if self._behaves_like(mistake.recipe, outcomes):
                return Verdict("wrong", mistake.message, mistake.id)
        offer = Text('Stuck? Run `hint("{id}")`.', '需要帮助就运行 `hint("{id}")`。').format(
            id=self.id
        )
        return Verdict("wrong", self._describe(outcomes) + offer)

    def _problems(self, outcomes: list[Any], references: list[Any]) -> Iterable[Text | None]:
        for outcome, reference in zip(outcomes, references, strict=True):
            if isinstance(outcome, Failure):
                same = isinstance(reference, Failure) and reference.cause == outcome.cause
                yield None if same else outcome.text
            elif isinstance(reference, Failure):
                yield reference.text
            else:
                yield difference(outcome, reference, self.precision)

    def _behaves_like(self, recipe: Recipe, outcomes: list[Any]) -> bool:
        return not any(self._problems(outcomes, self.outcomes_of(recipe)))

    def _describe(self, outcomes: list[Any]) -> Text:
        references = self.outcomes_of(self.solution)
        trials = zip(self._problems(outcomes, references), outcomes, references, strict=True)
        problem, outcome, expected = next((text, *pair) for text, *pair in trials if text)
        if isinstance(outcome, Failure):
            return problem
        return self.describe(outcome, expected) or problem


@dataclass(frozen=True, kw_only=True, eq=False)
class Value(CodeExercise):
    """The answer is a result. A recipe computes it from the arguments that `given` returns."""

    given: Callable[[], Case] = tuple

    def answer_from(self, recipe: Recipe) -> Any:
        return recipe(*self.given())

    def observe(self, answer: Any) -> list[Any]:
        return [answer]


@dataclass(frozen=True, kw_only=True, eq=False)
class Object(CodeExercise):
    """The answer is an estimator or a figure. A recipe makes one, and takes no arguments."""

    probe: Callable[..., Any]
    """`probe(answer, *case)` gives what is compared. It must leave the answer as it was."""
    cases: Callable[[np.random.Generator], Iterable[Case]] = lambda rng: [()]

    def answer_from(self, recipe: Recipe) -> Any:
        return recipe()

    def observe(self, answer: Any) -> list[Any]:
        return [trial.run(self.probe, answer, case) for case in self._cases]

    @cached_property
    def _cases(self) -> list[Case]:
        # Seeded by the id, so that an answer gets the same verdict everywhere.
        return list(self.cases(np.random.default_rng(zlib.crc32(self.id.encode()))))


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
class Function(Object):
    """The answer is a function, as is each recipe. It is called with each of the `cases`."""

    probe: Callable[..., Any] = call

    def answer_from(self, recipe: Recipe) -> Any:
        return recipe

    def _describe(self, outcomes: list[Any]) -> Text:
        problems = list(self._problems(outcomes, self.outcomes_of(self.solution)))
        first = next(index for index, problem in enumerate(problems) if problem)
        if isinstance(outcomes[first], Failure):
            return super()._describe(outcomes)
        if self._ignores_its_input(outcomes):
            return Text(
                "Your function gave the same result for every input we tried. Compute from its parameters, not from fixed numbers or a variable outside it.",
                "换了几组数据，你的函数给出的都是同一个结果。要用函数的参数来算，不要用固定的数或函数外面的变量。",
            )
        lead = Text(
            "Tried on {total} new inputs, your function got {n} right.",
            "用 {total} 组新数据试了你的函数，对了 {n} 组。",
        )
        return lead.format(total=len(problems), n=problems.count(None)) + super()._describe(
            outcomes
        )

    def _ignores_its_input(self, outcomes: list[Any]) -> bool:
        if isinstance(outcomes[0], bool | np.bool_ | int | np.integer | str):
            return False  # A label or a yes can repeat by chance.
        return not any(self._problems(outcomes, [outcomes[0]] * len(outcomes)))
