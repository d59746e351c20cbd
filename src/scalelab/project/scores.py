"""The scalers compared by cross-validation, and each column's share of the distance."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, RobustScaler, StandardScaler

from scalelab.checking import Numbers
from scalelab.project.plan import FOLDS, Plan
from scalelab.text import Text

SCALERS = {"raw": None, "standard": StandardScaler, "minmax": MinMaxScaler, "robust": RobustScaler}
NEIGHBOURS = 5


@dataclass(frozen=True)
class Comparison:
    scores: dict[str, Numbers]
    """Each scaler's score in each fold."""
    guess: float
    """The score of always answering the commonest class, or the mean."""
    divisors: dict[str, dict[str, float]]
    """By scaler, then by number column."""
    shares: dict[str, dict[str, float]]
    """By scaler, then by column: its part of the mean squared distance between two rows."""


def metric(plan: Plan) -> Text:
    return Text("Accuracy", "准确率") if plan.classes else Text("R²", "R²")


def model_and_folds(plan: Plan) -> tuple[Any, Any]:
    return (KNeighborsClassifier, StratifiedKFold) if plan.classes else (KNeighborsRegressor, KFold)


def compare(plan: Plan, progress: Callable[[float], None]) -> Comparison:
    """The steps of the printed pipeline, with the filling and encoding shared between scalers."""
    numbers, words = plan.rows[plan.columns.numbers], plan.rows[plan.columns.words].astype(str)
    y = plan.y.to_numpy()
    model, folds = model_and_folds(plan)
    scores: dict[str, list[float]] = {name: [] for name in SCALERS}
    guesses = []
    # A notebook may have asked scikit-learn for DataFrames.
    with config_context(transform_output="default", skip_parameter_validation=True):
        splits = folds(FOLDS, shuffle=True, random_state=0).split(numbers, y)
        for fold, (train, test) in enumerate(splits):
            filled = _learn(
                SimpleImputer(strategy="median"), numbers.iloc[train], numbers.iloc[test]
            )
            encoded = _learn(_encoder(words), words.iloc[train], words.iloc[test])
            for step, (name, scaler) in enumerate(SCALERS.items()):
                progress((fold + step / len(SCALERS)) / FOLDS)
                scaled = _learn(scaler and scaler(), *filled)
                X_train, X_test = map(np.hstack, zip(scaled, encoded, strict=True))
                knn = model(NEIGHBOURS).fit(X_train, y[train])
                scores[name].append(knn.score(X_test, y[test]))
            guesser = DummyClassifier() if plan.classes else DummyRegressor()
            guesses.append(guesser.fit(X_train, y[train]).score(X_test, y[test]))
        divisors, shares = _distance(numbers, words)
    in_folds = {name: np.array(each) for name, each in scores.items()}
    return Comparison(in_folds, float(np.mean(guesses)), divisors, shares)


def _encoder(words: pd.DataFrame) -> Any:
    return OneHotEncoder(handle_unknown="ignore", sparse_output=False) if words.shape[1] else None


def _learn(step: Any, train: Any, test: Any) -> tuple[Any, Any]:
    """Both tables through a step, if there is one, that has learned from `train` alone."""
    if step is None:
        return np.asarray(train, dtype=float), np.asarray(test, dtype=float)
    return step.fit_transform(train), step.transform(test)


def _distance(numbers: pd.DataFrame, words: pd.DataFrame) -> tuple[dict[str, Any], dict[str, Any]]:
    """These only describe the table, so they may use all its rows."""
    filled = SimpleImputer(strategy="median").fit_transform(numbers)
    # The mean squared difference between two rows is twice the column's variance.
    one_hot = {
        name: 1 - (column.value_counts(normalize=True, dropna=False) ** 2).sum()
        for name, column in words.items()
    }
    divisors, shares = {}, {}
    for name, scaler in SCALERS.items():
        scale = scaler().fit(filled).scale_ if scaler else np.ones(filled.shape[1])
        divisor = 1 / scale if scaler is MinMaxScaler else scale
        variances = dict(zip(numbers, (filled / divisor).var(axis=0), strict=True)) | one_hot
        total = sum(variances.values()) or 1
        divisors[name] = dict(zip(numbers, divisor, strict=True))
        shares[name] = {column: variance / total for column, variance in variances.items()}
    return divisors, shares
