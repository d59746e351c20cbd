"""What a double-click runs: `python -m scalelab.edition.start FOLDER LANGUAGE ACTION`."""

import os
import secrets
import socket
import sqlite3
import sys
import tempfile
import threading
import time
import traceback
import webbrowser
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from pathlib import Path

from scalelab import cli, workspace
from scalelab.edition import Problem, folders
from scalelab.text import Text, set_language

_OPTIONS = {"open": [], "teacher": ["--teacher"], "projector": ["--teacher", "--projector"]}
_OF_OTHER_PYTHONS = ("PYTHON", "CONDA", "VIRTUAL_ENV", "JUPYTER", "IPYTHON", "MPL", "MATPLOTLIB")
_READING_SECONDS = 8  # Before a window that has only a message closes.


def main(place: str, language: str, action: str, *words: str) -> None:
    set_language(language)
    root = Path(place).resolve()
    try:
        state = _keep_apart(root, action)
        if action == "command":
            cli.main(words)
        elif action == "copy":
            folders.copy_to_a_stick(root)
            time.sleep(_READING_SECONDS)
        else:
            with only_one(state) as is_first:
                if is_first:
                    _start(root, state, language, action)
                else:
                    _return_to_the_running(state)
                    time.sleep(_READING_SECONDS)
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt, EOFError:
        pass


def _keep_apart(root: Path, action: str) -> Path:
    """Shut other Pythons' settings out, and return a folder for this start's own."""
    for name in list(os.environ):
        if name.startswith(_OF_OTHER_PYTHONS):
            del os.environ[name]
    # The user's own, since it holds the token, and the edition may lie on a shared drive.
    home = Path(os.environ.get("LOCALAPPDATA") or tempfile.gettempdir(), "scalelab")
    state = home / f"{action}-{zlib.crc32(os.fsencode(root)):08x}"
    folders.require_writable(state)
    os.environ.update(
        PYTHONNOUSERSITE="1",
        PYTHONUTF8="1",
        JUPYTER_DATA_DIR=str(state),
        IPYTHONDIR=str(home / "ipython"),
        MPLCONFIGDIR=str(home / "matplotlib"),
        PATH=os.pathsep.join([sys.prefix, os.environ.get("PATH", "")]),
    )
    return state


@contextmanager
def only_one(state: Path) -> Iterator[bool]:
    """Whether no other is running. The system frees SQLite's lock however its holder ends."""
    with closing(sqlite3.connect(state / "lock", timeout=0.5)) as lock:
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            is_first = False
        else:
            is_first = True
            (state / "running").unlink(missing_ok=True)
        yield is_first


def _start(root: Path, state: Path, language: str, action: str) -> None:
    print(Text("Feature scaling", "特征缩放"), end="\n\n")
    folder = folders.choose(root) if action == "open" else folders.of_teacher(root)
    folders.require_writable(folder)
    language = workspace.language_of(folder) or language
    port, token = _free_port(), secrets.token_hex(24)
    print(Text("Starting. The browser opens by itself.", "正在启动，浏览器会自动打开。"))
    details = (port, f"http://127.0.0.1:{port}/lab?token={token}", folder, state)
    threading.Thread(target=_announce, args=details, daemon=True).start()
    server = ["--no-browser", f"--port={port}", "--port-retries=0"]
    os.environ["JUPYTER_TOKEN"] = token
    log = state / "log.txt"
    try:
        with _errors_into(log):
            cli.main(["open", str(folder), f"--lang={language}", *_OPTIONS[action], *server])
    except (Exception, SystemExit) as error:
        failure = Text(
            "The course stopped ({error}). Start it again. The details are in {log}",
            "课程意外停止了（{error}），请重新打开。详细信息在 {log}",
        )
        set_language(language)
        raise Problem(failure.format(error=error, log=log)) from error


def _free_port() -> int:
    """Never a fixed one, where the last student's open tab would save into the next one's folder."""
    try:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        failure = Text(
            "No port of this computer is free for the course ({cause}). Restart the computer, or ask for python.exe to be allowed in the security software.",
            "这台电脑没有可供课程使用的端口（{cause}）。请重启电脑，或者请管理员在安全软件里放行 python.exe。",
        )
        raise Problem(failure.format(cause=error.strerror)) from error


@contextmanager
def _errors_into(path: Path) -> Iterator[None]:
    """A click in a console's window holds up whoever writes to it, which must not be the server."""
    with ExitStack() as stack:
        log = stack.enter_context(path.open("w", encoding="utf-8", buffering=1))
        console = os.dup(2)
        stack.callback(os.dup2, console, 2)
        os.dup2(log.fileno(), 2)  # For the kernels.
        stack.enter_context(redirect_stderr(log))
        try:
            yield
        except Exception:
            traceback.print_exc()
            raise


def _announce(port: int, address: str, folder: Path, state: Path) -> None:
    while True:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=0.2):
            break
        time.sleep(0.1)
    workspace.write(state / "running", f"{address}\n{folder.name}".encode())
    _browse(address)
    keep_open = Text(
        "Keep this window open during the lesson. At the end, save your work, then close it.",
        "上课时请不要关闭这个窗口。下课时先保存，再关闭它。",
    )
    print(keep_open, flush=True)


def _return_to_the_running(state: Path) -> None:
    try:
        address, name = (state / "running").read_text(encoding="utf-8").split("\n")
    except FileNotFoundError:
        print(Text("The course is starting in another window.", "课程正在另一个窗口里启动。"))
        return
    running = Text(
        "The course is open already, for {name}. If that is not you, close its black window and start again.",
        "课程已经打开了，用的是 {name} 的文件夹。如果不是你的，请先关闭它的黑色窗口，再重新打开。",
    )
    print(running.format(name=name))
    _browse(address)


def _browse(address: str) -> None:
    webbrowser.open(address)
    by_hand = Text(
        "If no page opens, or it stays blank, copy this address into Edge or Chrome:",
        "如果网页没有打开，或者一直空白，请把这个地址复制到 Edge 或 Chrome 里：",
    )
    print(by_hand, address, sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
