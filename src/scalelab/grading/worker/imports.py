"""Loading only what a hand-in uses: imports are most of the life of a spawned worker."""

import sys
from importlib import util

# pandas and Matplotlib depend on the order of their own imports.
_LAZY = {"sklearn", "scipy", "numpy", "joblib", "IPython"}


def put_off() -> None:
    if sys.version_info >= (3, 15):
        sys.set_lazy_imports_filter(lambda by, *_: (by or "").partition(".")[0] in _LAZY)
        sys.set_lazy_imports("all")
    import numpy as np

    # SciPy and scikit-learn copy every name of NumPy's, which would load all of these.
    for name in ("testing", "f2py", "polynomial", "ctypeslib", "fft"):
        if (spec := util.find_spec(f"numpy.{name}")) and spec.loader:
            spec.loader = util.LazyLoader(spec.loader)
            sys.modules[spec.name] = vars(np)[name] = module = util.module_from_spec(spec)
            spec.loader.exec_module(module)
