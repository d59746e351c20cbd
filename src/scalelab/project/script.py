"""The plain scikit-learn code that gives the score shown, for the student to keep."""

import json

from scalelab.project.plan import FOLDS, MOST_ROWS, Plan
from scalelab.project.scores import NEIGHBOURS, SCALERS, model_and_folds
from scalelab.text import Text


def _literal(names: str | list[str]) -> str:
    # JSON's strings are Python's too, with the double quotes that the lessons use.
    return json.dumps(names, ensure_ascii=False)


def write_script(plan: Plan, scaler: str, renamed: bool) -> str:
    """Code that reads the DataFrame `table`. `renamed` says that its names are not all text.

    It sets all that depends on the target, so that nothing in the notebook is left on another.
    """
    model, folds = (each.__name__ for each in model_and_folds(plan))
    target, words = _literal(plan.target), plan.columns.words
    scalers = [each.__name__ for each in [SCALERS[scaler]] if each]
    preprocessing = ", ".join(sorted(scalers + ["OneHotEncoder"] * bool(words)))
    steps = ", ".join(['SimpleImputer(strategy="median")', *(f"{each}()" for each in scalers)])
    labelled = "table.set_axis(list(map(str, table)), axis=1)" if renamed else "table"
    mixed = any(plan.rows[name].dtype != "str" for name in words)
    lines = [
        "from sklearn.compose import ColumnTransformer",
        "from sklearn.impute import SimpleImputer",
        f"from sklearn.model_selection import {folds}, cross_val_score",
        f"from sklearn.neighbors import {model}",
        "from sklearn.pipeline import make_pipeline",
        preprocessing and f"from sklearn.preprocessing import {preprocessing}",
        f"\nmy_target = {target}",
        f"rows = {labelled}.dropna(subset=[my_target])  # {Text('table: what you gave the explorer', 'table 是你交给探索器的表')}",
        f'if "locked" in dir():  # {Text("rows locked away for the test need a target too", "锁起来的测试集也要有目标值")}',
        f"    locked = {labelled.replace('table', 'locked')}.dropna(subset=[my_target])",
        plan.sampled_from and f"rows = rows.sample({MOST_ROWS}, random_state=0)",
        plan.tiny_classes
        and f"rows = rows[~rows[my_target].astype(str).isin({_literal(list(plan.tiny_classes))})]",
        f"numbers = {_literal(plan.columns.numbers)}",
        words and f"words = {_literal(words)}",
        f"X = rows[numbers{' + words' * bool(words)}]{'.astype(dict.fromkeys(words, str))' * mixed}",
        f"y = rows[my_target]{'.astype(str)' * plan.y_as_text}",
        "\nprepare = ColumnTransformer([",
        f'    ("numbers", make_pipeline({steps}), numbers),',
        words
        and '    ("words", OneHotEncoder(handle_unknown="ignore", sparse_output=False), words),',
        "])",
        f"pipeline = make_pipeline(prepare, {model}(n_neighbors={NEIGHBOURS}))",
        f"\nfolds = {folds}({FOLDS}, shuffle=True, random_state=0)",
        "scores = cross_val_score(pipeline, X, y, cv=folds)",
        'print(f"{scores.mean():.2f} ± {scores.std():.2f}")',
    ]
    return "\n".join(line for line in lines if isinstance(line, str) and line)
