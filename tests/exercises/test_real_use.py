"""Answers as students type them, which differ from the solutions."""

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder, StandardScaler, scale

from scalelab import check

MEDIAN = SimpleImputer(strategy="median")
NUMBERS, NAMES = ["age_years", "area_m2"], ["bus_line", "district"]


def lanes(numbers=NUMBERS, names=NAMES, scaler=None, encoder=None, **options):
    entries = [("a", encoder or OneHotEncoder(), names), ("b", scaler or StandardScaler(), numbers)]
    return ColumnTransformer(entries, **options)


def alarm_in_a_loop(scaler, rows):
    shifts = (rows.mean(axis=0) - scaler.mean_) / scaler.scale_
    return [abs(shift) > 3 / len(rows) ** 0.5 for shift in shifts]


def saves_fitted_parts(X, y, file, join=make_pipeline):
    scaler = StandardScaler().fit(X)
    joblib.dump(join(scaler, KNeighborsClassifier().fit(scaler.transform(X), y)), file)


def saves_pipeline(scaler, before=np.asarray):
    return lambda X, y, file: joblib.dump(
        make_pipeline(scaler, KNeighborsClassifier()).fit(before(X), y), file
    )


ANSWERS = {
    "prepare-one-penguin": [
        (np.array([[2.0, -1 / 4, 0, 1, 0]]), "correct"),
        ([2, 0, 0, 1, 0], "filled-with-mean"),
        ([2, -0.25, 2], "category-as-number"),
        ([2, np.nan, 0, 1, 0], "gaps-left"),
        ([2, 0.25, 0, 1, 0], "wrong"),
    ],
    "fill-then-scale": [
        (Pipeline([("a", MEDIAN), ("b", StandardScaler())]), "correct"),
        (make_pipeline(MEDIAN, StandardScaler()).set_output(transform="pandas"), "correct"),
        (make_pipeline(SimpleImputer(), StandardScaler()), "filled-with-mean"),
        (make_pipeline(StandardScaler(), MEDIAN), "scaled-before-filling"),
        (make_pipeline(MEDIAN, MinMaxScaler()), "other-scaler"),
        (make_pipeline(StandardScaler()), "gaps-left"),
    ],
    "prepare-flats": [
        (lanes(), "correct"),
        (lanes(sparse_threshold=1), "correct"),
        (lanes(scaler=make_pipeline(MEDIAN, StandardScaler())), "correct"),
        (
            lanes(encoder=OneHotEncoder(sparse_output=False)).set_output(transform="pandas"),
            "correct",
        ),
        (
            make_column_transformer(
                ("drop", ["listing_id"]), (OneHotEncoder(), NAMES), remainder=StandardScaler()
            ),
            "correct",
        ),
        (lanes([*NUMBERS, "bus_line"], ["district"]), "category-as-number"),
        (lanes(remainder="passthrough"), "identifier-kept"),
        (lanes(scaler=MinMaxScaler()), "other-scaler"),
        (lanes(names=["district"]), "column-dropped"),
        (lanes(scaler=StandardScaler(with_mean=False)), "wrong"),
    ],
    "drift-alarm": [
        (alarm_in_a_loop, "correct"),
        (lambda s, X: abs(s.fit_transform(X).mean(0)) > 3 / len(X) ** 0.5, "refit-on-test"),
        (lambda s, X: s.transform(X).mean(0) > 3 / len(X) ** 0.5, "one-direction-only"),
        (lambda s, X: abs(s.transform(X).mean(0)) > 0.3, "wrong"),
        (lambda s, X: abs(s.transform(X).mean(0)) > 3 / X.size**0.5, "limit-too-tight"),
        (lambda s, X: abs(s.transform(X).mean(0)) >= 3 / len(X) ** 0.5, "wrong"),
        (lambda s, X: any(alarm_in_a_loop(s, X)), "wrong"),
    ],
    "save-whole-pipeline": [
        (saves_fitted_parts, "correct"),
        (
            lambda *given: saves_fitted_parts(*given, join=lambda *both: both),
            "saved-separate-parts",
        ),
        (saves_pipeline(StandardScaler(), before=scale), "scaled-twice"),
        (saves_pipeline(MinMaxScaler()), "other-scaler"),
        (lambda X, y, file: KNeighborsClassifier().fit(X, y), "wrong"),
    ],
    "form-to-row": [
        (lambda form, columns: pd.DataFrame([form])[columns], "correct"),
        (lambda form, columns: pd.Series(form)[columns], "flat-row"),
        (lambda form, columns: pd.DataFrame([form]), "bug-remains"),
    ],
}


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [(exercise, *tried) for exercise, answers in ANSWERS.items() for tried in answers],
)
def test_answer(exercise, answer, outcome, outcome_of):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize(
    ("answer", "column"),
    [(lanes(encoder=OrdinalEncoder()), "`district`"), (lanes(["area_m2"]), "`age_years`")],
)
def test_an_unforeseen_treatment_names_its_column(answer, column):
    assert check("prepare-flats", answer).message.startswith(column)


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        ("prepare-one-penguin", [2, -0.25, "Dream"], "island has to become numbers"),
        ("prepare-one-penguin", [2, -0.25, [0, 1, 0]], "no inner brackets"),
        ("prepare-one-penguin", [2, 0.25, 0, 1, 0], "Value 2 differs"),
        ("prepare-flats", ColumnTransformer([(StandardScaler(), NUMBERS)]), "three parts"),
        ("prepare-flats", lanes(["no_such_column"]), "gave an error"),
        ("drift-alarm", lambda s, X: abs(s.transform(X).mean()) > 3 / len(X) ** 0.5, "`axis`"),
        ("drift-alarm", lambda s, X: ~np.array(alarm_in_a_loop(s, X)), "beyond the limit"),
    ],
)
def test_an_unforeseen_answer_gets_advice(exercise, answer, advice):
    assert advice in check(exercise, answer).message
