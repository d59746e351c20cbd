"""Refusing what an accident or a prank could do to the teacher's machine. It is no sandbox."""

import os
import sys
import traceback
from collections.abc import Callable, Sequence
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
        " winreg.SetValue winreg.LoadKey winreg.SaveKey"
        " sqlite3.connect",  # Its ATTACH opens any file, unseen.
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
# What libraries read outside their own folders: the machine's size, time zones and fonts.
_SYSTEM_FILES = ["/proc/cpuinfo", "/proc/meminfo", "/proc/self", "/sys/fs/cgroup", "/dev/urandom"]
_SYSTEM_FILES += ["/sys/devices/system/cpu", "/usr/share/zoneinfo", "/etc/localtime"]
_FONTS = (".ttf", ".ttc", ".otf")
_ANSWERS = ("course", *course.TEACHER_FOLDERS)


class Refused(PermissionError):
    """An OSError, so that libraries treat it as they treat being offline or read-only."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.text = reason


def refuse_programs(*args: object, **kwargs: object) -> NoReturn:
    raise Refused(_PROGRAMS)


def arm(scratch: Path, private: Sequence[Path], report: Callable[..., None]) -> None:
    """For the rest of this process's life."""
    answers = [root / name for root in (course.ROOT, scratch) for name in _ANSWERS]
    # The longest match decides: a library may lie within the hand-ins' folder, or the reverse.
    readable = dict.fromkeys([*private, course.ROOT], False)
    readable |= dict.fromkeys([scratch, course.PACKAGE, course.DATA, *_libraries()], True)
    readable |= dict.fromkeys(map(_real, _SYSTEM_FILES), True)

    def may_change(target: Any) -> None:
        if isinstance(target, int) or not _real(target).is_relative_to(scratch):
            raise Refused(_WRITING)

    def may_open(target: Any, mode: str | None, flags: int) -> None:
        if isinstance(target, int) or target == os.devnull:
            return
        path = _real(target)
        # Through an open folder, files could be changed by names that say nothing of it.
        if flags & _WRITE_FLAGS or (mode is None and path.is_dir()):
            may_change(path)
        else:
            may_read(path)

    def may_read(path: Path) -> None:
        within = [path, *path.parents]
        allowed = next((readable[each] for each in within if each in readable), False)
        if course.ROOT / "course" in within and _asked_by_the_checker():
            return
        if any(each in answers for each in within) or (not allowed and "solutions" in path.parts):
            report("flag", path=str(path))
        if not allowed and path.suffix.lower() not in _FONTS and os.path.lexists(path):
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
        elif event == "time.sleep" and _called_by_a_cell(sys._getframe(1)):
            report("sleep", seconds=float(args[0]))
        elif event in ("ctypes.dlopen", "ctypes.dlsym") and _called_by_a_cell(sys._getframe(1)):
            raise Refused(_SYSTEM)  # Libraries may: K-Means looks at its thread pools this way.

    sys.dont_write_bytecode = True
    _close_unaudited_ways()
    sys.addaudithook(hook)


def _real(path: Any) -> Path:
    return Path(os.path.realpath(os.fsdecode(path)))


def _libraries() -> list[Path]:
    """Not all of `sys.path`, which can hold any folder of the teacher's."""
    python = _real(sys.base_prefix)
    paths = [path for path in map(_real, filter(None, sys.path)) if path != course.ROOT]
    found = [p for p in paths if p.is_relative_to(python) or any(p.glob("*.dist-info"))]
    found.append(python / "share")
    return found + ([_real(sys.pycache_prefix)] if sys.pycache_prefix else [])


def _asked_by_the_checker() -> bool:
    """Whether the course's code is nearer than a cell's. `tables` reads what it is told to."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        module = str(frame.f_globals.get("__name__"))
        if module == "__main__" or module.startswith("scalelab.tables"):
            break
        if module.startswith("scalelab.") and module != __name__:
            return True
    return False


def _called_by_a_cell(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") == "ctypes":
        frame = frame.f_back
    return frame is not None and frame.f_globals.get("__name__") == "__main__"


def _close_unaudited_ways() -> None:
    if sys.platform != "win32":
        import _posixsubprocess
        import resource

        # How multiprocessing starts a process.
        vars(_posixsubprocess).update(fork_exec=refuse_programs)
        vars(os).update(mkfifo=refuse_programs, mknod=refuse_programs)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
