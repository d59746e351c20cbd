"""Long work runs in a process of its own, which no page waits for and no reload disturbs."""

import atexit
import json
import subprocess
import sys
import threading
from typing import Any

from scalelab.text import Text


class Job:
    """One of `scalelab.desk.actions`. Its `news` are `progress`, and at the end `notes`."""

    def __init__(self, action: str, language: str, **arguments: object) -> None:
        self.action, self.arguments, self.is_running = action, arguments, True
        stopped = Text(
            "The work stopped before its end. Nothing is lost: start it again.",
            "这项工作没有做完就停止了。原有记录都还在，重新做一次即可。",
        )
        self.news: dict[str, Any] = {"progress": 0, "notes": [stopped], "succeeded": False}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "scalelab.desk.actions"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        atexit.register(self.stop)
        order = json.dumps([action, language, arguments], default=str).encode()
        threading.Thread(target=self._follow, args=[order], daemon=True).start()

    def _follow(self, order: bytes) -> None:
        try:
            with self._process as process:
                assert process.stdin and process.stdout
                process.stdin.write(order)
                process.stdin.close()
                for line in process.stdout:
                    self.news |= json.loads(line)
        finally:
            self.is_running = False

    def stop(self) -> None:
        self._process.kill()
