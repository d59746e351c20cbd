"""The hidden inputs that exercises share: an ordinary one first, then those that wrong code trips on.

An exercise asks only for what its prompt allows, so that no right answer is refused.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from scalelab.checking import Numbers


def table(rng: Generator, rows: int, columns: int, size: float = 1) -> Numbers:
    """Unsorted, skewed columns, each with a centre and a spread of its own."""
    spreads = 10 ** rng.uniform(0, 2, columns)
    values = (rng.gamma(2, size=(rows, columns)) + rng.uniform(-4, 2, columns)) * spreads
    # Short numbers, since feedback may show them.
    return (values.round(2) * size).round(12)


def tables(
    rng: Generator,
    *,
    columns: int | None = None,
    fewest_rows: int = 2,
    positive: bool = False,
    integers: bool = False,
    constant: bool = False,
) -> Iterator[Numbers]:
    """Tables in which every column varies, its middle half too, unless `constant` allows one.

    columns      fixes their number
    fewest_rows  1 adds a table of one row
    positive     leaves out zero and negative values
    integers     gives the table of whole numbers an integer type
    """

    def made(rows: int, width: int, size: float = 1) -> Numbers:
        values = table(rng, max(rows, fewest_rows), columns or width, size)
        return (values - values.min(axis=0) + 3 * size).round(12) if positive else values

    yield made(6, 2)
    yield made(4, 4)  # Square, where a wrong axis happens to broadcast.
    yield made(5, 1)
    many = made(9, 7)
    many[:, -1] *= 1000
    yield many
    yield made(5, 2, size=1e-5)
    yield made(5, 2, size=1e6)
    far = made(5, 2)
    far[:, 0] = (made(5, 2)[:, 0] / 100 + 2000).round(4)  # Large values, small spread.
    yield far
    yield made(2, 3)
    # Ties, and a first and last row that are alike.
    ties = np.resize([3, 0, -2, 9, 0, 5, -6, 3], max(8, fewest_rows)) + 7 * positive
    others = [rng.permutation(ties) * (n + 1) for n in range(1, columns or 2)]
    yield np.column_stack([ties * 10, *others]).astype(int if integers else float)
    if not positive:
        yield -np.abs(made(5, 2)) - 1
    if fewest_rows == 1:
        yield made(1, 3)
    if constant:
        for value in (16, 0):
            flat = made(4, 3)
            flat[:, rng.integers(flat.shape[1])] = value or 2 * positive
            yield flat


def columns(rng: Generator, **allowed: Any) -> Iterator[Numbers]:
    """Flat arrays. `allowed` is as for `tables`."""
    return (each[:, 0] for each in tables(rng, columns=1, **allowed))


def splits(rng: Generator, **allowed: Any) -> Iterator[tuple[Numbers, Numbers]]:
    """Training rows, with test rows inside their range, beyond each end of it, and exactly on it."""
    for number, train in enumerate(tables(rng, **allowed)):
        low, high = train.min(axis=0), train.max(axis=0)
        below = low / 2 if allowed.get("positive") else low - (high - low) / 2
        inside = low + (high - low) * np.round(rng.uniform(0.1, 0.9, len(low)), 2)
        rows = [high + (high - low) / 4, inside, below, low, train[1 % len(train)], high]
        count = (3, len(train), 6, 1)[number % 4]  # As many as there are training rows, and one.
        yield train, np.array(rows[:count]).round(12).astype(train.dtype)


def newcomers(rng: Generator, **allowed: Any) -> Iterator[tuple[Numbers, Numbers]]:
    """A table with one more row, which now and then is exactly one of its rows."""
    for number, rows in enumerate(tables(rng, **allowed)):
        weights = np.round(rng.uniform(0, 1, rows.shape[1]), 2)
        new = (rows.min(axis=0) + np.ptp(rows, axis=0) * weights).round(12).astype(rows.dtype)
        yield rows, new
        if number in (1, 4):
            yield rows, rows[rng.integers(1, len(rows))].copy()


def pairs(rng: Generator, **allowed: Any) -> Iterator[tuple[Numbers, Numbers]]:
    """Two rows: any two, a row and its opposite, and a row and itself."""
    for rows in tables(rng, **allowed):
        yield rows[0], rows[1]
    if not allowed.get("positive"):
        yield rows[0], -rows[0]
    yield rows[0], rows[0].copy()


def labelled(rng: Generator, rows: int, columns: int, classes: int = 2) -> tuple[Numbers, Any]:
    """Heavy tails, uneven spreads and noisy labels: any change of ruler changes some guesses."""
    z = rng.standard_t(2, size=(rows, columns))
    signal = z[:, :3].clip(-2, 2).sum(axis=1) + rng.normal(size=rows)
    spreads = rng.permutation(np.geomspace(0.01, 800, columns))
    return (z + rng.uniform(-3, 3, columns)) * spreads, signal.argsort().argsort() * classes // rows


def measured(rng: Generator, rows: int, columns: int) -> tuple[Numbers, Numbers]:
    """A table with uneven spreads, and a number that rises with some columns and falls with others."""
    X = table(rng, rows, columns) * rng.permutation(np.geomspace(0.01, 10, columns))
    effects = rng.uniform(3, 9, columns) * (-1) ** np.arange(columns)
    return X, 50 + (X - X.mean(axis=0)) / X.std(axis=0) @ effects + rng.normal(0, 3, rows)


def scores(rng: Generator, count: int) -> Iterator[Numbers]:
    """Different scores with the best in each place in turn: above zero, below it, and around it."""
    for place in range(max(count, 3)):
        best_first = np.sort(rng.choice(np.arange(30, 96), count, replace=False))[::-1] / 100
        yield (np.roll(best_first, place) - (0, 1.5, 0.6)[place % 3]).round(2)


def around(limit: float, step: float) -> Numbers:
    """Just under a limit, exactly on it, and just over it."""
    return limit + step * np.array([-1, 0, 1])


def reordered(rng: Generator, frame: Any) -> Any:
    """A DataFrame with every column in another place, and its rows shuffled."""
    moved = np.roll(frame.columns, rng.integers(1, frame.shape[1]))
    return frame[moved].iloc[rng.permutation(len(frame))]
