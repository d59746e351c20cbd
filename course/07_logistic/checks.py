"""What the exercises of lesson 07 share."""

import warnings
from typing import Any

from sklearn.linear_model import LogisticRegression

from scalelab.checking import Numbers


def fit(X: Numbers, y: Numbers, **settings: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return LogisticRegression(**settings).fit(X, y)
