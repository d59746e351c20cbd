"""Answers as students type them, and the project's steps on a student's own file."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline

from scalelab import check, course
from scalelab.explorers import view


def by_mask(table, target):
    rows = table[table[target].notna()]
    return rows[[name for name in rows if name not in ("id", target)]].values, list(rows[target])


def in_place(heights):
    heights[heights < 3] *= 100
    return heights


def fold_by_fold(scaler, X, y, folds):
    scores = []
    for train, test in folds.split(X):
        medians = X.iloc[train].median()
        model = Pipeline([("s", clone(scaler)), ("m", KNeighborsRegressor())])
        model.fit(X.iloc[train].fillna(medians), y.iloc[train])
        scores.append(model.score(X.iloc[test].fillna(medians), y.iloc[test]))
    return sum(scores) / len(scores)


def referee(*steps, X, y, cv):
    return cross_val_score(make_pipeline(*steps, KNeighborsRegressor()), X, y, cv=cv).mean()


MEDIAN = SimpleImputer(strategy="median")


@pytest.mark.parametrize(
    ("exercise", "answer", "outcome"),
    [
        ("project-lead", (1.0, 4.0), "correct"),
        ("project-lead", [1, 4.47], "n-minus-one"),
        ("project-lead", [2, 4], "best-fold-only"),
        ("project-lead", [4, 1], "wrong"),
        ("project-lead", [1, 3.74], "deviation-of-the-other-row"),
        ("project-lead", [81, 4], "mean-for-lead"),
        ("project-lead", [-1, 4], "lead-reversed"),
        ("project-lead", [0.01, 0.04], "fraction-for-percent"),
        ("project-features", lambda t, y: (by_mask(t, y)[0], t[y]), "rows-do-not-match"),
        ("project-mend-units", lambda h: in_place(h.dropna()), "dropped-every-gap"),
        ("project-features", by_mask, "correct"),
        ("project-features", lambda t, y: t.dropna(subset=[y], inplace=True) or by_mask(t, y), "changes-input"),
        ("project-features", lambda t, y: by_mask(t.rename(columns={"id": "n", t.columns[0]: "id"}), y), "wrong"),
        ("project-choose", lambda r: (best := r.cv.clip(0).idxmax(), r.test[best]), "wrong"),
        ("project-features", lambda t, y: by_mask(t.dropna(), y), "dropped-every-gap"),
        ("project-features", lambda t, y: by_mask(t, "price"), "wrong"),
        ("project-features", lambda t, y: by_mask(t.fillna(0), y), "wrong"),
        ("project-mend-units", in_place, "changes-input"),
        ("project-mend-units", lambda hs: [h * 100 if h < 3 else h for h in hs], "correct"),
        ("project-mend-units", lambda h: h.where(h > 2, h * 100), "wrong"),
        ("project-mend-units", lambda h: h[h > 3], "deleted-odd-rows"),
        ("project-score-scaler", fold_by_fold, "correct"),
        ("project-score-scaler", lambda s, X, y, f: fold_by_fold(s, X.fillna(X.median()), y, f), "fit-on-all-data"),
        ("project-score-scaler", lambda s, X, y, f: referee(SimpleImputer(), s, X=X, y=y, cv=f), "filled-with-mean"),
        ("project-score-scaler", lambda s, X, y, f: referee(MEDIAN, s, X=X, y=y, cv=None), "own-folds"),
        ("project-score-scaler", lambda s, X, y, f: referee(MEDIAN, X=X, y=y, cv=f), "no-scaler"),
        ("project-score-scaler", lambda s, X, y, f: referee(s, MEDIAN, X=X, y=y, cv=f), "scaled-before-filling"),
        ("project-choose", lambda r: [r.cv.idxmax(), r.sort_values("cv").test.iloc[-1]], "correct"),
        ("project-choose", lambda r: (r.cv.idxmax(), r.cv.max()), "reported-the-choosing-score"),
        ("project-choose", lambda r: (r.cv.idxmax(), r.test.max()), "reported-the-best-test-score"),
        ("project-choose", lambda r: (best := r.sum(axis=1).idxmax(), r.test[best]), "chose-by-test-score"),
    ],
)  # fmt: skip
def test_answer(exercise, answer, outcome, outcome_of):
    assert outcome_of(exercise, answer) == outcome


@pytest.mark.parametrize("name", ["target", "price"])
def test_a_column_name_in_quotes_gets_advice(name):
    verdict = check("project-features", lambda table, _: by_mask(table, name))
    assert "with no quotes" in verdict.message


@pytest.mark.parametrize(("written", "clicked"), [("已售", "价格"), ("价格", "已售")])
def test_the_project_scores_the_target_that_was_clicked(written, clicked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(view, "_shown", {})
    size = np.random.default_rng(0).uniform(4, 7, 80)
    columns = {"屏幕": size, "品牌": ["甲", "乙"] * 40, "价格": size * 300, "已售": size > 5}
    pd.DataFrame(columns).to_excel("二手 手机.xlsx", index=False)

    cells = nbformat.read(course.notebook_path("exercises", "en", "12_project"), 4).cells
    steps = [cell for cell in cells if "written:project" in cell.metadata.get("tags", ())]
    *first, last = (cell.source for cell in steps if cell.cell_type == "code")
    code = "\n".join(first).replace("../../data/houses.csv", "二手 手机.xlsx")
    exec(code.replace("age_years", written), names := {})
    (live,) = view._shown.values()
    live.controls["target"].value, live.controls["scaler"].value = clicked, "robust"
    exec(last, names)
    assert names["y_locked"].name == clicked and names["test_score"] > 0.8
