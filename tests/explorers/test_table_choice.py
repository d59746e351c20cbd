"""Keeping what is chosen in the table explorer: by one call, or by pasting its code."""

import re
import textwrap
from pathlib import Path

import pytest
from IPython.display import DisplayHandle
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, RobustScaler

from scalelab import course, explore, project, tables
from scalelab.explorers import view
from scalelab.project import choice
from scalelab.tables import TableError

DOCS = Path(__file__).parents[2] / "docs"
HOUSES = tables.read(course.DATA / "houses.csv")
STEP_4_OF_THE_FIRST_RELEASE = """
if found:
    pipeline = X = y = None
{pasted}
    if pipeline is not None:
        pipeline.fit(X, y)
        X_locked, y_locked = locked[X.columns].astype(X.dtypes), locked[my_target].astype(y.dtype)
        print("Test score:", round(pipeline.score(X_locked, y_locked), 2))
"""


@pytest.fixture
def reports(monkeypatch):
    shown = []
    monkeypatch.setattr(DisplayHandle, "display", lambda handle, item: shown.append(item))
    monkeypatch.setattr(DisplayHandle, "update", lambda handle, item: shown.append(item))
    monkeypatch.setattr(view, "_shown", {})
    monkeypatch.setattr(choice, "_ask_explorer", None)
    return shown


def click(**settings):
    (live,) = view._shown.values()
    for name, value in settings.items():
        live.controls[name].value = value


def score_by_hand(table, locked, target):
    table, locked = table.dropna(subset=[target]), locked.dropna(subset=[target])
    numbers = [name for name in table.select_dtypes("number") if name not in ("id", target)]
    scale = make_pipeline(SimpleImputer(strategy="median"), RobustScaler())
    words = [] if target == "district" else ["district"]
    prepare = make_column_transformer((scale, numbers), (OneHotEncoder(), words))
    pipeline = make_pipeline(prepare, KNeighborsRegressor() if words else KNeighborsClassifier())
    return round(pipeline.fit(table, table[target]).score(locked, locked[target]), 2)


@pytest.mark.parametrize(
    ("written", "clicked", "way"),
    [
        ("age_years", "price", "tables.md"),
        ("price", "age_years", "tables.zh.md"),  # Some locked rows have no age.
        ("price", "district", "tables.md"),
        ("age_years", "price", "pasted"),
        ("price", "age_years", "pasted"),
    ],
)
def test_step_4_scores_the_target_clicked_last(written, clicked, way, reports, capsys):
    table, locked = train_test_split(HOUSES.dropna(subset=[written]), test_size=0.2, random_state=0)
    assert clicked != "age_years" or locked[clicked].isna().any()
    explore.table(table, target=written)
    click(target=clicked, scaler="robust")
    if way == "pasted":
        pasted = textwrap.indent(reports[-1].script, "    ")
        code = STEP_4_OF_THE_FIRST_RELEASE.format(pasted=pasted)
    else:
        code = re.findall(r"(?s)```python\n(.*?)```", (DOCS / way).read_text("utf-8"))[-1]
    exec(code, {"found": True, "table": table, "locked": locked, "my_target": written})
    assert float(capsys.readouterr().out.split()[-1]) == score_by_hand(table, locked, clicked)


def test_the_options_that_it_prints_bring_the_choice_back(reports, capsys):
    explore.table(HOUSES)
    click(target="rooms", scaler="minmax")
    first = project.chosen()
    options = re.search(r"Kept: (.*?)\. ", capsys.readouterr().out)[1]
    eval(f"explore.table(HOUSES, {options})")
    assert repr(project.chosen()) == repr(first) == 'Chosen(target="rooms", scaler="minmax")'
    assert "rooms" not in first.X and "MinMaxScaler" in repr(first.pipeline)


def test_with_nothing_to_keep_it_says_why(reports):
    with pytest.raises(TableError, match=r"First run the cell with explore\.table"):
        project.chosen()
    explore.table(HOUSES.head(12), target="price")
    with pytest.raises(TableError, match="needs 15 rows"):
        project.chosen()


def test_the_picture_is_sent_before_the_report(reports):
    explore.table()
    (live,) = view._shown.values()
    live.image.observe(lambda change: reports.append("picture"), "value")
    click(scaler="robust")
    assert reports[-2] == "picture" and "RobustScaler" in reports[-1].script
