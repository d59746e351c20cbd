"""Telling functions that are the same but for names. It changes no mark."""

import ast
import hashlib
import warnings
from collections.abc import Sequence
from contextlib import suppress

MODEL = "model"
"""Stands for the shape of the model answer."""


def shape_of(function: str, cells: Sequence[str]) -> str:
    """A checksum of its last definition without names, comments and layout; "" if it has none."""
    for cell in reversed(cells):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(cell).body if function in cell else []
            for node in reversed(body):
                if isinstance(node, ast.FunctionDef) and node.name == function:
                    return hashlib.sha256(ast.dump(_nameless(node)).encode()).hexdigest()[:16]
    return ""


def _nameless(function: ast.FunctionDef) -> ast.FunctionDef:
    if ast.get_docstring(function) is not None:
        del function.body[0]
    numbers: dict[str, str] = {}
    for node in ast.walk(function):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                numbers.setdefault(name, str(len(numbers)))
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            node.id = numbers.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = numbers[node.arg]
    return function
