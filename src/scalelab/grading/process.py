"""The worker program, seen from the teacher's process."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

from scalelab import course
from scalelab.grading import limits

Message = dict[str, Any]

# All that Python and its libraries need. Any other variable might be a secret.
_PASSED_ON = {
    *("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "CONDA_PREFIX"),
    *("PYTHONHOME", "PYTHONUSERBASE", "PYTHONUTF8", "PYTHONPYCACHEPREFIX"),
    *("MPLCONFIGDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "TMPDIR", "TEMP", "TMP"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
    *("PROCESSOR_ARCHITECTURE", "PROCESSOR_IDENTIFIER", "NUMBER_OF_PROCESSORS", "OS"),
    *("USERNAME", "USER", "LOGNAME", "HOMEDRIVE", "HOMEPATH", "COMSPEC", "PATHEXT"),
    *("PROGRAMDATA", "PROGRAMFILES", "PYTHONNOUSERSITE"),
}


def _environment() -> dict[str, str]:
    kept = {key: value for key, value in os.environ.items() if key.upper() in _PASSED_ON}
    paths = [os.path.realpath(p) for p in os.environ.get("PYTHONPATH", "").split(os.pathsep) if p]
    if course.IN_CHECKOUT:
        paths.insert(0, str(course.PACKAGE.parent))
    threads = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM")
    return {
        **kept,
        **{f"{library}_THREADS": "1" for library in threads},
        "JOBLIB_MULTIPROCESSING": "0",
        "MPLBACKEND": "module://scalelab.grading.worker.backend",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(paths),
    }


class Worker:
    """With "forkserver" it forks a fresh copy for each job. "lazy" and "eager" run one job."""

    def __init__(self, mode: str) -> None:
        self.reusable = mode == "forkserver"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "scalelab.grading.worker", mode],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=_environment(),
            # Ctrl+C is for the teacher's process, which then ends this one.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        # Windows cannot wait on a pipe with a timeout, so a thread reads it.
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(4 * limits.MB):
                with suppress(ValueError, RecursionError):
                    if isinstance(message := json.loads(line), dict):
                        self._messages.put(message)
        self.reusable = False
        self._messages.put({"kind": "ended"})

    def start(self, worksheet: str, scratch: Path) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has died, "ended" is on its way.
            self._process.stdin.write(json.dumps([worksheet, str(scratch)]).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float) -> Message:
        try:
            return self._messages.get(timeout=seconds)
        except queue.Empty:
            return {}

    def await_the_end(self) -> None:
        """Of a forked copy that has been killed."""
        while (message := self.receive(limits.WAITING_SECONDS)).get("kind") != "ended":
            if not message:
                return self.close()

    def last_words(self) -> str:
        self._log.seek(0)
        return self._log.read()[-2000:].decode(errors="replace")

    def close(self) -> None:
        assert self._process.stdin
        self.reusable = False
        if self._process.poll() is None:
            # On Windows a virtual environment's python.exe only starts the real one.
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
            self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        self._log.close()
