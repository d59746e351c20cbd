"""`tables.read` beside `pandas.read_csv`, as a Markdown table: python -m benchmarks.tables

The target is twice pandas' time plus 0.2 s. Times are CPU seconds, the best of five runs.
"""

import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from scalelab import tables


def shapes(rows):
    """Each table's description, the table, and the options with which pandas writes and reads it."""
    rng = np.random.default_rng(0)
    decimals = pd.DataFrame(rng.normal(50, 20, (rows, 10)).round(4)).add_prefix("x")
    whole = pd.DataFrame(rng.integers(0, 1000, (rows, 50))).add_prefix("n")
    ids = [f"{n:07}" for n in range(rows)]
    people = pd.DataFrame(
        {
            "id": ids,
            "name": [f"学生{n}" for n in rng.permutation(rows)],
            "time": pd.date_range("2024-01-01", periods=rows, freq="min"),
            "district": rng.choice(["东城", "西城", "Old Town, north"], rows),
            "age": rng.integers(15, 70, rows),
            "income": np.where(rng.random(rows) < 0.1, np.nan, rng.gamma(2, 3000, rows).round(2)),
        }
    )
    yield "10 decimal columns", decimals, {}
    yield "the same with `;` and decimal commas", decimals, {"sep": ";", "decimal": ","}
    yield "50 whole-number columns", whole, {}
    yield "the same with an id column", whole.assign(id=ids), {}
    yield "40 full-precision columns", pd.DataFrame(rng.random((rows, 40))).add_prefix("x"), {}
    yield "ids, names, times, gaps (6 columns)", people, {}
    yield "the same in GBK, with tabs", people, {"sep": "\t", "encoding": "gbk"}


def seconds(function):
    return min(timeit.repeat(function, timer=time.process_time, number=1, repeat=5))


def main():
    print("| Table | Rows | `pandas.read_csv` | `tables.read` | Target | Met |")
    print("|---|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows in (300, 100_000):
            for name, table, options in shapes(rows):
                table.to_csv(path, index=False, **options)
                assert tables.read(path).shape == table.shape
                theirs = seconds(partial(pd.read_csv, path, **options))
                ours, target = seconds(partial(tables.read, path)), 2 * theirs + 0.2
                times = " | ".join(f"{each:.3f} s" for each in (theirs, ours, target))
                print(f"| {name} | {rows:,} | {times} | {'yes' if ours <= target else 'no'} |")


if __name__ == "__main__":
    main()
