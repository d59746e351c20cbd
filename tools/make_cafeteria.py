"""Simulate the students of lesson 01. No real person is in the table.

python -m tools.make_cafeteria
"""

import numpy as np
import pandas as pd
from scipy.stats import triang

from scalelab.course import DATA

STUDENTS = 300


def simulate():
    # RandomState's numbers are the same in every version of NumPy.
    rng = np.random.RandomState(0)
    weight, meal_time = rng.uniform(size=(2, STUDENTS))
    # Meal time matters most, so that drowning it out does visible harm.
    appetite = 0.25 * weight + 0.75 * meal_time + rng.normal(0, 0.03, STUDENTS)
    # Teenagers: from 40 to 85 kg, and most often about 55.
    grams = (triang.ppf(weight, 15 / 45, loc=40, scale=45) * 1000).round().astype(int)
    return pd.DataFrame(
        {
            "weight_g": grams,
            "weight_kg": grams / 1000,
            # With one decimal, tied distances would leave a vote to rounding errors.
            "meal_minutes": (5 + 25 * meal_time).round(2),
            "portion": np.where(appetite > 0.5, "large", "small"),
        }
    )


def write(path):
    simulate().to_csv(path, index=False, encoding="utf-8", lineterminator="\n")


if __name__ == "__main__":
    write(DATA / "cafeteria.csv")
