"""Small changes to each solution, every one of which its check should refuse.

python -m tools.mutants [EXERCISE_ID or LESSON ...]    lists those that pass
"""

import ast
import copy
import sys
from dataclasses import dataclass

from scalelab import catalogue, sources
from scalelab.questions.variant import Variant

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult], ast.BitOr: [ast.BitAnd], ast.BitAnd: [ast.BitOr], ast.And: [ast.Or], ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE], ast.NotEq: [ast.Eq, ast.Gt],
}  # fmt: skip
METHODS = {
    "min": "max", "max": "min", "argmin": "argmax", "argmax": "argmin", "idxmax": "idxmin",
    "sum": "mean", "mean": "sum", "std": "var", "var": "std", "transform": "fit_transform",
}  # fmt: skip


@dataclass(frozen=True)
class Mutant:
    change: str
    """The expression as it now reads."""
    cell: str


def variations(node):
    """Other nodes that could stand in this one's place."""

    def but(**fields):
        return copy.replace(node, **fields)

    match node:
        case ast.BinOp(left, op, right):
            yield from (but(op=other()) for other in OPERATORS.get(type(op), ()))
            if isinstance(op, ast.Sub | ast.Div):
                yield but(left=right, right=left)
        case ast.BoolOp(op):
            yield from (but(op=other()) for other in OPERATORS[type(op)])
        case ast.Compare(ops=[op]):
            yield from (but(ops=[other()]) for other in OPERATORS.get(type(op), ()))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Call(function, arguments, keywords):
            name = getattr(function, "attr", None) or getattr(function, "id", "")
            if name == "abs":
                yield arguments[0] if arguments else function.value
            if name in METHODS and isinstance(function, ast.Attribute):
                yield but(func=copy.replace(function, attr=METHODS[name]))
            if len(arguments) > 1:
                yield but(args=[arguments[1], arguments[0], *arguments[2:]])
            if any(each.arg == "axis" for each in keywords):
                yield but(keywords=[each for each in keywords if each.arg != "axis"])
    # A number is changed in its parent, which then says where: `axis=1`, not `1`.
    for field, value in ast.iter_fields(node):
        for place, child in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(child, ast.Constant) and isinstance(child.value, int | float):
                for other in near(child.value, getattr(node, "arg", "")):
                    new = ast.Constant(other)
                    listed = isinstance(value, list) and [*value[:place], new, *value[place + 1 :]]
                    yield but(**{field: listed or new})


def near(number, keyword):
    if isinstance(number, bool):
        return [not number]
    if keyword in ("axis", "ddof"):
        return [1 - number]
    return [number + 1, number - 1] if isinstance(number, int) else [number * 1.2, number / 1.2]


def mutants(variant):
    """Of the lines that hold a blank."""
    solved = sources.solved(variant.cell).en
    given = set(sources.unsolved(variant.cell).en.splitlines())
    lines = {n for n, line in enumerate(solved.splitlines(), 1) if line not in given}
    tree = ast.parse(solved)
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            for place, child in enumerate(children):
                if getattr(child, "lineno", None) in lines:
                    for other in variations(child):
                        changed = [*children[:place], other, *children[place + 1 :]]
                        setattr(parent, field, changed if isinstance(value, list) else other)
                        mutant = Mutant(ast.unparse(other), ast.unparse(tree))
                        setattr(parent, field, value)
                        yield mutant


def passes(variant, mutant):
    try:
        answer = variant.run(mutant.cell)[variant.question.variable]
    except Exception:
        return False  # The student would see the error.
    return bool(variant.exercise.judge(answer))


def excused(question):
    """The changes that the exercise's file shows to be equivalent."""
    return {code for part in question.all("equivalent") if part.text for code in part.code}


def main(wanted):
    for question in map(catalogue.question, catalogue.ids()):
        chosen = question.id in wanted or question.path.parents[1].name.startswith(wanted or "")
        if chosen and question.level != "quiz":
            variant = Variant(question)
            tried = list(mutants(variant))
            left = {each.change for each in tried if passes(variant, each)} - excused(question)
            print(f"{question.id}: {len(tried)} mutants", *sorted(left), sep="\n    passes: ")


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))
