"""The names that an exercise's code may use without importing them. Each is loaded on first use."""

import builtins
import re
from importlib import import_module
from typing import Any

_MODULES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "joblib": "joblib"}
_LIBRARY = {
    "sklearn.base": "clone",
    "sklearn.cluster": "KMeans",
    "sklearn.compose": "ColumnTransformer make_column_transformer",
    "sklearn.datasets": "load_diabetes load_digits load_iris load_wine",
    "sklearn.decomposition": "PCA",
    "sklearn.feature_selection": "SelectKBest",
    "sklearn.impute": "SimpleImputer",
    "sklearn.linear_model": "Lasso LinearRegression LogisticRegression Ridge SGDRegressor",
    "sklearn.metrics": "mean_squared_error r2_score",
    "sklearn.model_selection": "KFold StratifiedKFold cross_val_score train_test_split",
    "sklearn.neighbors": "KNeighborsClassifier KNeighborsRegressor",
    "sklearn.pipeline": "Pipeline make_pipeline",
    "sklearn.preprocessing": "MaxAbsScaler MinMaxScaler Normalizer OneHotEncoder RobustScaler"
    " StandardScaler",
    "sklearn.svm": "SVC",
    "sklearn.tree": "DecisionTreeClassifier",
}
_HOMES = {name: module for module, names in _LIBRARY.items() for name in names.split()}
_OWN = {
    "awkward": "scalelab.questions.awkward",
    "recipes": "scalelab.questions.recipes",
    "sklearn": "sklearn",
}
_OWN_HOMES = {
    **dict.fromkeys(("call", "reject", "remark", "to_numbers"), "scalelab.checking"),
    **dict.fromkeys(("standardize", "min_max", "robust"), "scalelab.questions.recipes"),
}


class Builtins(dict[str, Any]):
    """Python looks here last. `checks` is the module in the lesson's checks.py."""

    def __init__(self, checks: Any) -> None:
        super().__init__(vars(builtins))
        self._checks = checks

    def __missing__(self, name: str) -> Any:
        if name == "checks":
            self[name] = self._checks()
        elif module := _MODULES.get(name) or _OWN.get(name):
            self[name] = import_module(module)
        else:
            self[name] = getattr(import_module((_HOMES | _OWN_HOMES)[name]), name)
        return self[name]


def imports_for(text: str, width: int = 72) -> str:
    """The import lines that a student needs for the libraries' names in `text`."""
    words = {"np", *re.findall(r"(?<![\w.])\w+", text)}
    used = sorted((module, name) for name, module in _MODULES.items() if name in words)
    lines = [f"import {module}" + f" as {name}" * (name != module) for module, name in used]
    for module, names in _LIBRARY.items():
        if wanted := [name for name in names.split() if name in words]:
            line = f"from {module} import {', '.join(wanted)}"
            single = [f"from {module} import {name}" for name in wanted]
            lines += [line] if len(line) <= width else single
    return "\n".join(lines)
