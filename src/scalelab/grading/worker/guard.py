"""Refusing what an accident or a prank could do to the teacher's machine. It is no sandbox."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from scalelab import course
from scalelab.text import Text

_PROGRAMS = Text(
    "Starting or stopping programs is not allowed during grading.",
    "评分时不允许启动或结束其他程序。",
)
_NETWORK = Text("The network cannot be used during grading.", "评分时不允许联网。")
_SYSTEM = Text("Changing the system is not allowed during grading.", "评分时不允许改动系统。")
_WRITING = Text(
    "Files outside the working folder cannot be changed during grading.",
    "评分时不允许改动工作文件夹以外的文件。",
)
_READING = Text("That file cannot be read during grading.", "评分时不允许读取这个文件。")

_ALWAYS_REFUSED = {
    event: reason
    for reason, events in {
        _PROGRAMS: "subprocess.Popen os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty"
        " os.startfile os.kill os.killpg pty.spawn webbrowser.open _winapi.CreateProcess"
        " _winapi.OpenProcess _winapi.TerminateProcess",
        _NETWORK: "socket.connect socket.bind socket.sendto socket.sendmsg socket.getaddrinfo"
        " socket.gethostbyname socket.gethostbyaddr socket.getnameinfo urllib.Request",
        _SYSTEM: "os.link os.symlink _winapi.CreateJunction _winapi.CreateFile resource.prlimit"
        " socket.sethostname syslog.syslog winreg.CreateKey winreg.DeleteKey winreg.DeleteValue"
        " winreg.SetValue winreg.LoadKey winreg.SaveKey sqlite3.enable_load_extension",
    }.items()
    for event in events.split()
}
# The positions of the arguments that name what an event changes.
_CHANGED_PATHS = {
    "os.rename": (0, 1),
    "_winapi.CopyFile2": (1,),
    **dict.fromkeys(("os.remove", "os.rmdir", "os.truncate", "os.utime", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "os.setxattr", "os.removexattr"), (0,)),
}
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_WRITE_FLAGS |= getattr(os, "O_TEMPORARY", 0)  # Windows deletes such a file when it is closed.


class Refused(PermissionError):
    """An OSError, so that libraries treat it as they treat being offline or read-only."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.text = reason


def arm(scratch: Path, private: Sequence[Path]) -> None:
    """For the rest of this process's life."""
    libraries = [course.PACKAGE, *map(_real, (sys.prefix, sys.base_prefix, *sys.path))]
    # A library may lie within the hand-ins' folder, and the hand-ins within a library's.
    hidden = {root: [each for each in libraries if each.is_relative_to(root)] for root in private}

    def may_change(target: Any) -> None:
        if isinstance(target, int) or not _real(target).is_relative_to(scratch):
            raise Refused(_WRITING)

    def may_open(target: Any, mode: str | None, flags: int) -> None:
        if isinstance(target, int) or target == os.devnull:
            return
        path = _real(target)
        if path.is_relative_to(scratch):
            return
        # Through an open folder, files could be changed by names that say nothing of it.
        if flags & _WRITE_FLAGS or (mode is None and path.is_dir()):
            raise Refused(_WRITING)
        may_read(path)

    def may_read(path: Path) -> None:
        if path.is_relative_to(scratch):
            return
        if path.match("/proc/*/environ") or any(
            path.is_relative_to(root) and not any(map(path.is_relative_to, exceptions))
            for root, exceptions in hidden.items()
        ):
            raise Refused(_READING)

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            may_open(*args)
        elif event in _ALWAYS_REFUSED:
            raise Refused(_ALWAYS_REFUSED[event])
        elif event in _CHANGED_PATHS:
            for position in _CHANGED_PATHS[event]:
                if not (event == "os.truncate" and isinstance(args[0], int)):
                    may_change(args[position])
        elif event == "os.mkdir" and not _real(args[0]).is_dir():
            may_change(args[0])
        elif event in ("os.listdir", "os.scandir") and not isinstance(args[0], int):
            may_read(_real(args[0] or "."))
        elif event == "sqlite3.connect":
            may_change(os.fsdecode(args[0]).removeprefix("file:"))
        elif event in ("ctypes.dlopen", "ctypes.dlsym") and _called_by_a_cell(sys._getframe(1)):
            raise Refused(_SYSTEM)  # Libraries may: K-Means looks at its thread pools this way.

    sys.dont_write_bytecode = True
    _close_unaudited_ways()
    sys.addaudithook(hook)


def _real(path: Any) -> Path:
    return Path(os.path.realpath(os.fsdecode(path)))


def _called_by_a_cell(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") == "ctypes":
        frame = frame.f_back
    return frame is not None and frame.f_globals.get("__name__") == "__main__"


def _close_unaudited_ways() -> None:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise Refused(_SYSTEM)

    if sys.platform != "win32":
        import _posixsubprocess
        import resource

        vars(_posixsubprocess).update(fork_exec=refuse)  # How multiprocessing starts a process.
        vars(os).update(mkfifo=refuse, mknod=refuse)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
