"""What several of this lesson's exercises work out."""

from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.preprocessing import StandardScaler

from scalelab.checking import Numbers, call, remark


def watching_scalers(function: Any, X: Numbers, *others: Any) -> Any:
    """The function's result, with a remark if a scaler is fitted on values that are not raw.

    Standardizing undoes any earlier scaling, so the result alone cannot show that.
    """
    raw, fit = X.astype(np.float32), StandardScaler.fit

    def watched(scaler: Any, rows: Any, *arguments: Any, **options: Any) -> Any:
        fitted = fit(scaler, rows, *arguments, **options)
        if not np.isin(np.asarray(rows, np.float32)[0], raw).all():
            remark("scaled-twice")
        return fitted

    with patch.object(StandardScaler, "fit", watched):
        return call(function, X, *others)
