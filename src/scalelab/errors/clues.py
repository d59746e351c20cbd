"""Causes that a message alone does not prove. Each clue checks one, and explains it if it holds."""

import ast
import builtins
import inspect
import keyword
import pkgutil
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from scalelab.errors.scene import Scene
from scalelab.errors.wording import import_lines, nearest, read, say, suggest
from scalelab.text import Text

_LIBRARIES = {"joblib", "matplotlib", "numpy", "pandas", "scalelab", "scipy", "sklearn"}


def own_file(scene: Scene) -> Text | None:
    """A file beside the notebook has a library's name, and has a part in this error."""
    error = scene.error
    failed_in = {frame.f_code.co_filename for frame in scene.frames}
    failed_in.add(getattr(error, "filename", None) or "")
    for file in Path.cwd().glob("*.py"):
        if file.stem not in _LIBRARIES | sys.stdlib_module_names:
            continue
        module = sys.modules.get(file.stem)
        is_loaded = getattr(module, "__file__", None) == str(file)
        # Python's own modules win over the folder, so there it is the student's code that is missed.
        is_missed = module is not None and _missing(error)[0] is module
        if (
            str(file) in failed_in
            or (is_loaded and isinstance(error, ImportError | AttributeError))
            or (is_missed and _missing(error)[1].encode() in file.read_bytes())
        ):
            return say("own-file", name=file.stem)
    return None


def stray_text(scene: Scene) -> Text | None:
    if not re.match(r"SyntaxError: (invalid syntax|invalid decimal)", scene.report):
        return None
    code = re.sub(r"""(["']).*?\1""", "text", scene.line).partition("#")[0]
    code = re.sub(rf"\b(?!True|False|None)({'|'.join(keyword.kwlist)})\b", ";", code)
    if re.search(r"[\w)\]]\s*\.{3}|\.{3}\s*\w", code):
        return say("beside-blank")
    return say("unit") if re.search(r"\b\d+\s*[\u4e00-\u9fff]", code) else None


def wrong_call(scene: Scene) -> Text | None:
    if not isinstance(scene.error, TypeError | AttributeError):
        return None
    match scene.node:
        case ast.Call(func=ast.Name(id=name) as called) if not callable(scene.value(called)):
            is_module = isinstance(scene.value(called), ModuleType)
            if not is_module and (hasattr(builtins, name) or name in import_lines()):
                return say("hidden", name=name)
        case ast.Call(func=ast.Attribute(value=owner) as method):
            made = scene.value(owner)
            is_estimator = isinstance(made, type) and hasattr(made, "fit")
            if is_estimator and inspect.isfunction(scene.value(method)):
                return say("class-not-made")
    return None


def not_fitted(scene: Scene) -> Text | None:
    owner, name = _missing(scene.error)
    if name.endswith("_") and hasattr(owner, "fit") and not isinstance(owner, type):
        try:
            sys.modules["sklearn.utils.validation"].check_is_fitted(owner)
        except sys.modules["sklearn.exceptions"].NotFittedError:
            return say("not-fitted")
    return None


def unknown_name(scene: Scene) -> Text | None:
    if type(scene.error) is not NameError or not (name := scene.error.name):
        return None
    lines = import_lines()
    if name in lines:
        return say("not-imported", name=name, line=lines[name])
    for variable, value in scene.names.items():
        if _is_table(value) and name in value.columns and not variable.startswith("_"):
            return say("bare-column", name=name, table=variable)
    if not name.isascii():
        return say("bare-text", name=name)
    return say("name", name=name, nearest=suggest(name, [*scene.names, *lines]))


def unknown_import(scene: Scene) -> Text | None:
    error = scene.error
    if isinstance(error, ModuleNotFoundError) and error.name:
        parent, _, name = error.name.rpartition(".")
        inside = pkgutil.iter_modules(getattr(sys.modules.get(parent), "__path__", []))
        choices = (
            [each.name for each in inside] if parent else [*_LIBRARIES, *sys.stdlib_module_names]
        )
    elif isinstance(error, ImportError) and error.name and error.name_from:
        parent, name = error.name, error.name_from
        choices = dir(sys.modules[parent])
    else:
        return None
    if replaced := _replaced(f"{parent.partition('.')[0]}.{name}", name):
        return replaced
    lines = import_lines()
    if meant := name if name in lines else not nearest(name, choices) and nearest(name, lines):
        return say("imported-elsewhere", name=name, line=lines[meant])
    return say("no-import", name=name, nearest=suggest(name, choices))


def unknown_argument(scene: Scene) -> Text | None:
    found = re.search(
        r"(\w+)(?:\.__init__)?\(\) got an unexpected keyword argument '(\w+)'", scene.report
    )
    if not found:
        return None
    function, name = found.groups()
    choices = re.findall(r"Did you mean '(\w+)'", scene.report)
    called = scene.value(scene.node.func) if isinstance(scene.node, ast.Call) else None
    # matplotlib hands a plot's arguments on to the `set` of what it draws.
    passed_to = getattr(scene.frames[-1].f_locals.get("self"), function, None)
    for each in (called, passed_to):
        with suppress(TypeError, ValueError):  # Not every function tells its arguments.
            choices += inspect.signature(each).parameters  # type: ignore[arg-type]
    hint = suggest(name, choices)
    if choices and not hint.en:  # Such as `k` for `n_neighbors`, which no spelling suggests.
        hint = say("first-arguments", names=", ".join(choices[:3]))
    return _replaced(f"{function}({name})", f"{name}=") or say(
        "no-argument", name=name, nearest=hint
    )


def unknown_attribute(scene: Scene) -> Text | None:
    owner, name = _missing(scene.error)
    if not name:
        return None
    kind = owner if isinstance(owner, ModuleType | type) else type(owner)
    home = kind.__name__ if isinstance(kind, ModuleType) else kind.__module__
    if replaced := _replaced(f"{home.partition('.')[0]}.{name}", name):
        return replaced
    return say("no-attribute", owner=kind.__name__, name=name, nearest=suggest(name, dir(owner)))


def unknown_column(scene: Scene) -> Text | None:
    if not re.match("KeyError|InvalidIndexError", scene.report):
        return None
    in_pandas = [f for f in scene.frames if f.f_globals.get("__name__", "").startswith("pandas.")]
    if not in_pandas:
        return None
    # The outermost call into pandas holds the table: as `self`, or as the `obj` of its `.loc`.
    held = next(f.f_locals["self"] for f in in_pandas if "self" in f.f_locals)
    table: Any = held if _is_table(held) else getattr(held, "obj", None)
    key = scene.error.args[0]
    if isinstance(key, str) and (
        listed := re.match(r"(?:None of \[Index\()?(\[.*?\])(?:,| not)", key)
    ):
        key = ast.literal_eval(listed[1])[0]
    if not isinstance(key, str):
        if isinstance(key, tuple) and all(isinstance(each, str) for each in key):
            return say("several-columns", names=list(key))
        return say("by-position") if isinstance(key, int | tuple) else None
    if not _is_table(table):
        return None
    if key in table.columns:
        return say("column-not-row", name=repr(key))
    if any(frame.f_locals.get("self") is table.index for frame in in_pandas):
        return say("no-row", name=key, nearest=suggest(key, table.index[:1000]))
    columns = ", ".join(map(repr, table.columns[:12])) + ", …" * (len(table.columns) > 12)
    return say("no-column", name=key, nearest=suggest(key, table.columns), columns=columns)


def missing_file(scene: Scene) -> Text | None:
    error = scene.error
    if not isinstance(error, OSError) or not isinstance(error.filename, str | Path):
        return None
    if re.search(r"[\a\b\f\n\r\t\v\1-\7]", str(error.filename)):  # As "C:\new\table.csv" becomes.
        return say("backslash")
    if not isinstance(error, FileNotFoundError):
        return None
    path = Path(error.filename).absolute()
    if not path.parent.is_dir():
        return say("no-folder", folder=path.parent)
    beside = [each.name for each in path.parent.iterdir()]
    return say("no-file", name=path.name, folder=path.parent, nearest=suggest(path.name, beside))


def _missing(error: BaseException) -> tuple[Any, str]:
    """The object that lacks a name, and the name."""
    if isinstance(error, AttributeError) and error.name:
        return error.obj, error.name
    if isinstance(error, ImportError) and error.name and error.name_from:
        return sys.modules.get(error.name), error.name_from
    return None, ""


def _replaced(habit: str, name: str) -> Text | None:
    instead = read("names")["replaced"].get(habit)
    return say("replaced", name=name, instead=instead) if instead else None


def _is_table(value: object) -> bool:
    return type(value).__name__ == "DataFrame"


BEFORE_PATTERNS = (own_file, stray_text, wrong_call, not_fitted)
AFTER_PATTERNS = (
    unknown_name,
    unknown_import,
    unknown_argument,
    unknown_attribute,
    unknown_column,
    missing_file,
)
