"""How much is too much. docs/grading.md lists these for teachers."""

MB = 2**20

FILE_BYTES = 50 * MB
CODE_BYTES = 2 * MB
INNER_ZIP_BYTES = 200 * MB
UNPACKED_BYTES = 2048 * MB
ZIP_DEPTH = 3
FILES = 20_000

MEMORY_BYTES = 1024 * MB
SCRATCH_BYTES = 200 * MB
STOPS = 25
"""How often one submission may be stopped and run again without the statement at fault."""
TIMEOUTS_PER_FILE = 60
RERUNS = 5
"""How often a hand-in is run again because its cells were out of order."""
PROBLEMS = 50
WAITING_SECONDS = 30
"""How long a cell may leave the processor unused, or three timeouts if that is longer."""
ORPHAN_SECONDS = 300
"""How long a worker lives on in a loop in C that nobody is left to stop."""
LOADING_SECONDS = 300
"""For one run's imports and reference answers, which count against no cell."""
