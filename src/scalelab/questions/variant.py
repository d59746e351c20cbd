"""A question with its numbers chosen: its wording, and the exercise that judges it."""

import ast
import json
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np

from scalelab import course, sources
from scalelab.checking import CodeExercise, Exercise, Function, Level, Mistake, Option, Quiz, trial
from scalelab.checking.verdict import Named, Rejected
from scalelab.questions.names import Builtins
from scalelab.questions.reading import LEVELS, Question
from scalelab.sources import Block, Code, SourceError
from scalelab.text import Text

ORDER = "order of options"
"""Among a quiz's values: the places in its file of the options A, B, …"""
_READ_AGAIN = Text("Read section {n} of the lessons again.", "再读一遍课文第 {n} 节。")
_NO_HINT = Text("Read the question again, one step at a time.", "再读一遍题目，一步一步来。")


def _for_arithmetic(value: Any) -> Any:
    with suppress(ValueError):
        if isinstance(value, list) and np.array(value).dtype.kind in "if":
            return np.array(value)
    return value


class Variant:
    def __init__(self, question: Question, values: Mapping[str, Any] | None = None) -> None:
        self.question = question
        self.values: dict[str, Any] = {}
        self._order = (values or {}).get(ORDER)
        checks = partial(course.module, question.path.parent.parent.name, "checks")
        self.names: dict[str, Any] = {"__builtins__": Builtins(checks), "__name__": question.id}
        self.names["message"] = self.message
        if private := question.private:
            with self.blaming(private.line):
                self._run_private(self._parse(private.text.en, private.line), values or {})

    def _run_private(self, code: ast.Module, values: Mapping[str, Any]) -> None:
        """A name that is given a literal is one of the numbers, which `values` may replace."""
        for statement in code.body[:]:
            match statement:
                case ast.Assign([ast.Name(name)], literal):
                    with suppress(ValueError):
                        self.values[name] = values.get(name, ast.literal_eval(literal))
                        self.names[name] = _for_arithmetic(self.values[name])
                        code.body.remove(statement)
        exec(compile(code, self.question.path, "exec"), self.names)

    def _parse(self, code: str, line: int) -> ast.Module:
        return ast.parse("\n" * (line - 1) + code, self.question.path)

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
        """Report an error as a fault of the file, at its own line if it has one."""
        try:
            yield
        except SourceError:
            raise
        except Exception as error:
            own = str(self.question.path)
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own]
            if isinstance(error, SyntaxError) and error.filename == own:
                line = error.lineno or line
            elif frames:
                line = frames[-1].lineno or line
            raise self.question.fault(line, trial.failure(error).cause) from error

    def filled[B: Block](self, block: B, names: dict[str, Any] | None = None) -> B:
        with self.blaming(block.line):
            as_code = isinstance(block, Code)
            return replace(block, text=sources.fill_both(block.text, names or self.names, as_code))

    def run(self, cell: str) -> dict[str, Any]:
        """The names after running a form of the answer cell, which changes none of the numbers."""
        names = {k: v.copy() if isinstance(v, np.ndarray) else v for k, v in self.names.items()}
        self.execute(cell, self.question.cell.line, names)
        return names

    def execute(self, code: str, line: int, names: dict[str, Any]) -> None:
        with trial.quiet():
            exec(compile(self._parse(code, line), self.question.path, "exec"), names)

    @cached_property
    def cell(self) -> Text:
        return self.filled(self.question.cell).text

    def message(self, key: str) -> Text:
        part = self.question.shared(key)
        if part is None:
            raise self.question.fault(1, f"there is no ## message {key}", f"缺少 ## message {key}")
        return self.filled(part.body[0]).text

    @cached_property
    def exercise(self) -> Exercise:
        question = self.question
        hints = [self.filled(part.body[0]).text for part in question.all("hint")]
        usual = _READ_AGAIN.format(n=question.section) if question.section else _NO_HINT
        common: dict[str, Any] = {
            "id": question.id,
            "variable": question.variable,
            "title": question.title,
            "section": question.section,
            "hints": tuple(hints) or (usual,),
        }
        return self._quiz(common) if question.level == "quiz" else self._code_exercise(common)

    def _quiz(self, common: dict[str, Any]) -> Quiz:
        options = []
        for part in self.question.all("option"):
            with self.blaming(part.line):
                is_right = eval(part.code[0], self.names) if part.code else part.key == "right"
                words = sources.fill_both(part.words or Text("", ""), self.names)
            feedback = self.filled(part.body[0]).text
            options.append(Option(words, feedback, None if is_right else part.key))
        if sum(option.mistake is None for option in options) != 1:
            first = self.question.all("option")[0]
            raise self.question.fault(
                first.line, "exactly one option must be right", "正确选项必须恰好有一个"
            )
        if self._order:
            options = [options[place] for place in self._order]
        asked = self.filled(self.question.prompt[0]).text
        return Quiz(**common, question=asked, options=tuple(options))

    def _code_exercise(self, common: dict[str, Any]) -> CodeExercise:
        question, settings = self.question, self.question.settings
        solved, starter = sources.solved(self.cell).en, sources.unsolved(self.cell).en
        with self.blaming(question.cell.line):
            parameters = self._parameters(self._parse(solved, question.cell.line))

        def recipe(cell: str) -> Callable[..., Any]:
            if parameters is None:
                return lambda: self.run(cell)[question.variable]
            function = cache(lambda: self.run(cell)[question.variable])
            return lambda *case: function()(*case)

        right = [self.filled(part.body[0]).text for part in question.all("right")]
        fields: dict[str, Any] = common | {
            "level": list(Level)[LEVELS.index(question.level)],
            "solution": self.names.get("solution") or recipe(solved),
            "starter": recipe(starter) if "⇒" in self.cell.en else None,
            "starter_cell": starter,
            "mistakes": tuple(self._mistakes(", ".join(parameters or ()))),
            "takeaway": right[0] if right else Text("", ""),
            "tolerance": float(settings["tolerance"]) if "tolerance" in settings else None,
            "exact_shape": "shape" in settings,
            "message": self.message,
        }
        if "cases" in self.names:
            fields["cases"] = self._cases
        if "probe" in self.names:
            fields["probe"] = self._probe
        if "describe" in self.names:
            fields["describe"] = self._describe
        if parameters is None:
            return CodeExercise(**fields)
        if "cases" not in fields:
            raise question.fault(
                question.cell.line,
                "a function needs cases(rng) to be tried on",
                "函数题需要用 cases(rng) 给出测试数据",
            )
        return Function(**fields, parameters=parameters)

    def _parameters(self, cell: ast.Module) -> tuple[str, ...] | None:
        """Those of the answer, if it is a function."""
        for statement in cell.body:
            if isinstance(statement, ast.FunctionDef) and statement.name == self.question.variable:
                return tuple(each.arg for each in statement.args.args)
        return None

    def _mistakes(self, parameters: str) -> Iterator[Mistake]:
        for part in self.question.all("mistake"):
            said = part if part.text else self.question.shared(part.key)
            assert said
            message = self.filled(said.body[0]).text
            for expression in part.code:
                with self.blaming(part.line):
                    recipe = eval(f"lambda {parameters}: ({expression})", self.names)
                mistake_id = part.key.partition("/")[0]
                yield Mistake(mistake_id, recipe, message, part.section or said.section)

    def _cases(self, rng: np.random.Generator) -> list[trial.Case]:
        return [each if isinstance(each, tuple) else (each,) for each in self.names["cases"](rng)]

    def _probe(self, *arguments: Any) -> Any:
        try:
            return self.names["probe"](*arguments)
        except Named as named:
            raise Rejected(self._said(named)) from None

    def _describe(self, outcome: Any, expected: Any) -> Text | None:
        try:
            self.names["describe"](outcome, expected)
        except Named as named:
            return self._said(named)
        return None

    def _said(self, named: Named) -> Text:
        message = self.message(named.key)
        return message.format(**named.fields) if named.fields else message


@lru_cache(maxsize=4096)
def variant_of(question: Question, values: str) -> Variant:
    """From values as JSON. It is kept, with all that its exercise has worked out."""
    return Variant(question, json.loads(values))
