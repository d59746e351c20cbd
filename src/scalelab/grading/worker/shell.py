"""IPython's own shell, with nothing shown, and each statement reported as a step."""

import ast
import linecache
import re
from collections.abc import Callable
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from scalelab.grading.worker import guard
from scalelab.grading.worker.channel import Channel
from scalelab.grading.worker.stand_ins import nothing


def _once(magic: str, line: str) -> str:
    """Nobody reads the timing, so `timeit` need not repeat."""
    return "-n1 -r1 " + re.sub(r"(?<!\S)-[nr] *\d+", "", line) if magic == "timeit" else line


class Shell(InteractiveShell):
    channel: Channel | None = None
    ends_the_cell: Callable[[str, BaseException], bool]
    """Is told each statement that fails, with its error."""

    # Nobody sees a traceback or a window, and nothing is kept in the teacher's IPython folder.
    showtraceback = showsyntaxerror = _format_exception_for_storage = nothing
    enable_gui = ask_exit = init_ipython_dir = init_profile_dir = init_completer = nothing
    system = getoutput = guard.refuse_programs
    profile_dir = SimpleNamespace(location="")

    def __init__(self) -> None:
        super().__init__(config=Config({"HistoryManager": {"enabled": False}}))  # type: ignore[no-untyped-call]
        vars(self).update(_tee=lambda channel: nullcontext())
        vars(self.display_formatter).update(format=lambda *_, **__: ({"text/plain": ""}, {}))
        self.register_magic_function(nothing, magic_name="matplotlib")

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        return super().run_line_magic(magic_name, _once(magic_name, line), _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        return super().run_cell_magic(magic_name, _once(magic_name, line), cell)  # type: ignore[no-untyped-call]

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, *, interactivity: str, **options: Any
    ) -> bool:
        if self.channel is None:
            return False
        result, lines = options["result"], linecache.getlines(cell_name)
        for index, node in enumerate(nodelist):
            result.error_before_exec = result.error_in_exec = None
            with self.channel.step(str(index)) as stopped:
                if stopped:
                    result.error_in_exec = guard.Refused(stopped)
                else:
                    shown = interactivity if node is nodelist[-1] else "none"
                    await super().run_ast_nodes([node], cell_name, shown, **options)
                code = "".join(lines[node.lineno - 1 : node.end_lineno]).strip()
                error = result.error_before_exec or result.error_in_exec
                result.error_before_exec = None  # That is for a cell that cannot be read.
                if error is not None and self.ends_the_cell(code, error):
                    return True
        return False
