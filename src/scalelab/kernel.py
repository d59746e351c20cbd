"""An IPython extension: cards under errors, and a note under a cell that runs on and on.

The launcher's kernel loads it, so that it works before any cell has run, and `setup()` installs
it in any other kernel. It imports no NumPy: that is slow, and may be the very thing that fails.
"""

__lazy_modules__ = ["scalelab.errors", "scalelab.errors.scene"]

import ast
import math
import os
import re
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from contextvars import copy_context
from typing import Any

from IPython.core.interactiveshell import ExecutionResult
from IPython.display import DisplayHandle

from scalelab.cards import BLUE, GRAY, RED, Card, as_code
from scalelab.errors import explain, say
from scalelab.errors.scene import Scene
from scalelab.text import LANGUAGES, Text, set_language

PATIENCE = 8  # Seconds that a cell runs before the note appears.
MOST_LINES = 2000  # What one cell may print, with someone watching.
_show_warning = warnings.showwarning
_cell_ended = threading.Event()
_lines_left = math.inf


def load_ipython_extension(shell: Any) -> None:
    if install(shell):
        sys.stdout.write = _rationed(sys.stdout.write)  # type: ignore[method-assign]
        if (language := os.environ.get("SCALELAB_LANG")) in LANGUAGES:
            set_language(language)


def install(shell: Any) -> bool:
    """True unless this shell had the cards already."""
    if _after_cell in shell.events.callbacks["post_run_cell"]:
        return False
    shell.InteractiveTB.set_mode("Plain")
    shell.events.register("pre_run_cell", lambda _: _before_cell(shell))
    shell.events.register("post_run_cell", _after_cell)
    warnings.showwarning = _explain_warning
    return True


def _before_cell(shell: Any) -> None:
    global _cell_ended, _lines_left
    _cell_ended.set()  # A magic may run a cell inside a cell.
    _cell_ended = threading.Event()
    # Only a frontend with a person at it offers to answer input(); nbclient and nbval do not.
    if hasattr(shell, "get_parent") and shell.get_parent().get("content", {}).get("allow_stdin"):
        _lines_left = MOST_LINES
        cell = (threading.get_ident(), _cell_ended)
        # The context tells the kernel which cell the note belongs to.
        threading.Thread(target=_watch, args=cell, context=copy_context(), daemon=True).start()


def _rationed(write: Callable[[str], int]) -> Callable[[str], int]:
    """An endless loop that prints would swamp the browser, and bury the note on how to stop it."""

    def write_some(text: str) -> int:
        global _lines_left
        if _lines_left < 0:
            return len(text)
        written = write(text)
        _lines_left -= text.count("\n") or len(text) / 200  # A line that never ends counts too.
        if _lines_left < 0:
            title = Text("This cell prints a great deal.", "这个单元格输出的内容太多了。")
            Card(GRAY, str(title), str(Text("The rest is not shown.", "后面的不再显示。"))).show()
        return written

    return write_some


def _watch(thread: int, ended: threading.Event) -> None:
    seconds = 0
    while seconds < PATIENCE:
        if ended.wait(1):
            return
        stack = traceback.walk_stack(sys._current_frames()[thread])
        # A first import is slow, and input() waits for the student: neither is a runaway.
        seconds += all(f.f_code.co_name not in ("_find_and_load", "raw_input") for f, _ in stack)
    note = DisplayHandle()
    title = Text("This cell is still running.", "这个单元格还在运行。")
    note.display(Card(GRAY, str(title), str(say("still-running"))))
    ended.wait()
    note.update({"text/plain": ""}, raw=True)


def _after_cell(result: ExecutionResult | None) -> None:
    global _lines_left
    _lines_left = math.inf
    _cell_ended.set()
    if result is None:
        return
    if (error := result.error_before_exec or result.error_in_exec) is None:
        _note_blanks(result.info.raw_cell if result.info else "")
        return
    if result.info and isinstance(error, SyntaxError) and error.msg == "incomplete input":
        # That is all that IPython's way of parsing says. Python's own names the open bracket.
        try:
            ast.parse(result.info.transformed_cell or "")
        except SyntaxError as clearer:
            error = clearer
    scene = Scene(error)
    # The course's own errors are written for the student already.
    is_ours = type(error).__module__.startswith("scalelab.")
    report = str(error) if is_ours else as_code(scene.report)
    Card(
        RED,
        str(Text("Python stopped here:", "Python 停在了这里：")),
        f"{as_code(scene.line)}\n{report}",
        fold=str(Text("Python's full report", "完整的报错信息")),
    ).show()
    if not is_ours and not _explain(error):
        Card(BLUE, str(Text("What to try:", "可以这样试试：")), str(say("general"))).show()


def _note_blanks(cell: str) -> None:
    """A type-along that is run unfilled prints a puzzling "Ellipsis". `check` speaks for itself."""
    if re.search(r"^(\w.*= *)?\.\.\. *(#|$)", cell, re.MULTILINE) and "check(" not in cell:
        title = Text("Not filled in yet.", "还没填完。")
        Card(GRAY, str(title), str(say("blank-left"))).show()


def _explain_warning(message: Warning | str, *args: Any, **kwargs: Any) -> None:
    _show_warning(message, *args, **kwargs)
    # A SyntaxWarning foretells an error, which gets its own card.
    if isinstance(message, Warning) and not isinstance(message, SyntaxWarning):
        _explain(message)


def _explain(error: BaseException) -> bool:
    if explanation := explain(error):
        Card(BLUE, str(Text("What this means:", "这是什么意思：")), str(explanation)).show()
    return explanation is not None
