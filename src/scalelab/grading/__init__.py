"""`scalelab grade`. The teacher's process reads and writes; only `worker` runs students' code."""

import sys

# Windows cannot fork, and the system libraries of macOS do not survive it.
START_METHODS = ("forkserver", "spawn") if sys.platform == "linux" else ("spawn",)
