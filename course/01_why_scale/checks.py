"""What several of this lesson's exercises work out."""

import numpy as np

from scalelab.checking import Numbers


def shares(parts: Numbers) -> Numbers:
    return parts / parts.sum()


def lengths(differences: Numbers) -> Numbers:
    return np.linalg.norm(differences, axis=-1)
