"""Write data/houses.csv, a simulated table of flats: python -m tools.make_houses"""

import numpy as np
import pandas as pd

from scalelab.course import DATA

ROWS = 300


def simulate():
    rng = np.random.RandomState(0)  # Unlike default_rng, its stream never changes.
    district = rng.choice(3, ROWS, p=[0.3, 0.4, 0.3])
    area = (rng.lognormal(np.log(85), 0.3, ROWS) + np.take([-8, 0, 12], district)).round(1)
    rooms = np.clip((area / 32 + rng.normal(0, 0.5, ROWS)).round(), 1, 5).astype(int)
    age = np.clip(rng.normal(np.take([26, 15, 8], district), 6), 0, None).round()
    metro = (rng.gamma(3, np.take([200, 300, 450], district)) + 50).round(-1).astype(int)
    per_m2 = np.take([2.4, 2.1, 1.7], district) * np.exp(-0.012 * age - metro / 12_000)
    houses = pd.DataFrame(
        {
            "id": [f"{number:04}" for number in range(1, ROWS + 1)],
            "source": "simulated",
            "district": np.take(["centre", "riverside", "suburb"], district),
            "area_m2": area,
            "rooms": rooms,
            "age_years": pd.array(age, dtype="Int64"),
            "metro_m": metro,
            "price": (area * per_m2 * rng.lognormal(0, 0.08, ROWS)).round(1),
        }
    )
    # The flaws of a real table: gaps, and one slipped decimal point.
    flawed = rng.permutation(ROWS)
    houses.loc[flawed[:12], "age_years"] = None
    houses.loc[flawed[12:16], "price"] = None
    houses.loc[flawed[16], "area_m2"] = round(area[flawed[16]] * 10)
    return houses


if __name__ == "__main__":
    simulate().to_csv(DATA / "houses.csv", index=False, encoding="utf-8", lineterminator="\n")
