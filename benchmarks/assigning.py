"""Time `scalelab assign` for a class of 45, and for ten times as many."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil


def timed(what, size):
    """Seconds on the clock, and of the processor."""
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder, "roster.csv")
        rows = "".join(f"{20_000 + number},学生{number}\n" for number in range(size))
        roster.write_text(f"学号,姓名\n{rows}", encoding="utf-8")
        words = [*what, "--name", "timed", "--out", Path(folder, "book"), "--roster", roster]
        start, before = time.perf_counter(), sum(psutil.Process().cpu_times()[2:4])
        subprocess.run(
            [sys.executable, "-m", "scalelab", "assign", *words], check=True, capture_output=True
        )
        return time.perf_counter() - start, sum(psutil.Process().cpu_times()[2:4]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    for what in (["02"], ["closing_test", "--test"]):
        seconds = {}
        for size in (45, 450):
            clock, processor = zip(*(timed(what, size) for _ in range(repeats)), strict=True)
            seconds[size] = median(clock)
            print(f"{what[0]}, {size}: {seconds[size]:.1f} s (processor {median(processor):.1f} s)")
        print(f"{what[0]}: ten times the students, {seconds[450] / seconds[45]:.1f} times as long")


if __name__ == "__main__":
    main()
