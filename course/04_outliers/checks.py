"""What several of this lesson's exercises work out."""

import numpy as np

from scalelab.checking import Numbers


def iqr(X: Numbers, percents: tuple[float, float] = (25, 75)) -> Numbers:
    lower, upper = np.percentile(X, percents, axis=0)
    return np.asarray(upper - lower)
