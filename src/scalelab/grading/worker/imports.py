"""Loading only what a hand-in uses: imports are most of the life of a spawned worker."""

import sys
from importlib import import_module, util
from types import ModuleType
from typing import Any

# Imports by these packages, and of these modules, wait for their first use. pandas and Matplotlib
# depend on the order of their own.
_BY = {"sklearn", "scipy", "numpy", "joblib", "narwhals", "IPython", "traitlets", "psutil"}
_OF = ("_colorize", "PIL", "fontTools", "matplotlib.textpath", "matplotlib.texmanager")


def put_off() -> None:
    if hasattr(sys, "set_lazy_imports"):  # Python 3.14 has none.
        sys.set_lazy_imports_filter(
            lambda by, of, _: (by or "").partition(".")[0] in _BY or of.startswith(_OF)
        )
        sys.set_lazy_imports("all")
        _unloaded("scipy.stats", mode="_stats_py")  # All that nearest neighbours want of it.
    # SciPy and scikit-learn copy every name of NumPy's, which would load all of these.
    for name in ("testing", "f2py", "polynomial", "ctypeslib", "fft"):
        _unloaded(f"numpy.{name}")


def _unloaded(name: str, **homes: str) -> None:
    """The module runs when a public name is asked for, unless `homes` says where that is."""
    spec: Any = util.find_spec(name)
    module: ModuleType = util.module_from_spec(spec)

    def load(wanted: str) -> Any:
        if wanted in homes:
            return getattr(import_module(f"{name}.{homes[wanted]}"), wanted)
        if wanted.startswith("_") and wanted != "__all__":
            raise AttributeError(f"module {name!r} has no attribute {wanted!r}")
        del vars(module)["__getattr__"]
        spec.loader.exec_module(module)
        return getattr(module, wanted)

    vars(module)["__getattr__"] = load
    parent, _, child = name.rpartition(".")
    sys.modules[name] = vars(sys.modules[parent])[child] = module
