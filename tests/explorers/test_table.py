"""The explorer for any table: what it plots, what it says, and the code that it prints."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from explore_table import EXPLORER
from IPython.display import DisplayHandle
from matplotlib.text import Text as Label
from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits, load_iris
from sklearn.preprocessing import StandardScaler

from scalelab import course, explore, tables
from scalelab.explorers import Scene, view
from scalelab.project import plan
from scalelab.project.scores import SCALERS
from scalelab.project.session import Menu, Session
from scalelab.tables import TableError
from scalelab.text import LANGUAGES, set_language
from tools.make_houses import simulate

pytestmark = pytest.mark.filterwarnings("error")

HOUSES = tables.read(course.DATA / "houses.csv")
NAMES = ["$a$ \\frac{", '<b>x</b> & "y"\n\'); 1/0 #', "很长的中文列名" * 30, "한국어 🏠 {x}"]


def random_table(rows=60, columns=3):
    values = np.random.default_rng(0).normal(size=(rows, columns))
    return pd.DataFrame(values * 3.0 ** (np.arange(columns) % 9)).add_prefix("x")


def messy():
    table = random_table()
    return table.assign(
        number=range(1, 61),
        学号=np.arange(60) * 7 + 1000,
        name=[f"n{n}" for n in range(60)],
        remark=[f"r{n // 2}" for n in range(60)],
        same=1.5,
        empty=np.nan,
        sparse=table.x0.where(table.index < 20),
        endless=table.x0.where(table.index > 0, np.inf),
        day=pd.date_range("2024-01-01", periods=60),
        gaps=pd.array([None, 1, 5, 9] * 15, dtype="Int64"),
        flag=[True, False] * 30,
        mixed=[1, "a", None] * 20,
        level=pd.Categorical(["low", "high", None] * 20),
        kind=["a"] * 28 + ["b"] * 28 + ["rare"] * 2 + [None] * 2,
    )


def notes(table, target=None, **options):
    session = Session(table, target, **options)
    return "\n".join(session.report(**session.explorer.start).notes)


def test_the_shipped_table_is_what_its_script_makes():
    made = simulate().to_csv(index=False, lineterminator="\n")
    assert made == (course.DATA / "houses.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("table", "target"),
    [
        (HOUSES, "price"),
        pytest.param(HOUSES, "rooms", marks=pytest.mark.slow),
        (tables.read(course.DATA / "penguins.csv"), "sex"),
        (load_iris(as_frame=True).frame, "target"),  # Many ties in distance.
        pytest.param(load_digits(as_frame=True).frame.head(150), "target", marks=pytest.mark.slow),
        (messy(), "kind"),
        pytest.param(messy(), "gaps", marks=pytest.mark.slow),
        pytest.param(messy(), "flag", marks=pytest.mark.slow),
        (random_table(60, 4).set_axis(NAMES, axis=1), NAMES[1]),
        (random_table(2500).set_axis([7, 0, 1], axis=1), "1"),
    ],
    ids=range(10),
)
def test_the_printed_pipeline_gives_the_scores_shown(table, target, capsys):
    session = Session(table, target)
    scene = Scene(session.explorer)
    for scaler in SCALERS:
        state = scene.move(scaler=scaler)
        exec(session.report(target, scaler).script, namespace := {"table": table})
        assert namespace["scores"] == pytest.approx(state.comparison.scores[scaler], abs=1e-9)
        assert scene.figure.get_suptitle().endswith(capsys.readouterr().out.strip())


def test_a_scaler_never_learns_from_a_test_fold(monkeypatch):
    seen, fit = [], StandardScaler.fit
    monkeypatch.setattr(StandardScaler, "fit", lambda s, X: seen.append(len(X)) or fit(s, X))
    Session(random_table(100)).compute("x2", "standard")
    assert seen == [80] * 5 + [100]  # The last is for the shares, which score nothing.


@pytest.mark.parametrize("scaler", SCALERS)
def test_shares_are_parts_of_the_squared_distances_that_the_model_sees(scaler):
    session = Session(HOUSES)
    exec(session.report("price", scaler).script.split("folds =")[0], code := {"table": HOUSES})
    prepared = code["prepare"].fit_transform(code["X"])
    parts = [pdist(column[:, None], "sqeuclidean").sum() for column in prepared.T]
    expected = np.array([*parts[:4], sum(parts[4:])]) / sum(parts)

    scene = Scene(EXPLORER)
    scene.move(scaler=scaler)
    names = [label.get_text() for label in scene.figure.axes[0].get_yticklabels()]
    drawn = dict(zip(names, scene.figure.axes[1].lines[0].get_xdata()[1::3], strict=True))
    assert [drawn[name] for name in (*code["numbers"], "(all others)")] == pytest.approx(expected)
    assert drawn["price"] == 0


def test_spreads_outliers_and_scores_are_plotted():
    table = pd.DataFrame({"a": [*np.linspace(0, 8, 20), 12.7], "b": np.linspace(0, 2, 21)})
    session = Session(table.assign(y=np.arange(21) ** 1.5))
    scene = Scene(session.explorer)
    state = scene.move()
    _, boxes, dots, _ = scene.figure.axes[0].lines
    a, b = np.diff(boxes.get_xdata().reshape(2, 3)[:, :2]).ravel() - 0.02
    assert a / b == pytest.approx(np.ptp(table.a.quantile([0.25, 0.75])))
    assert len(dots.get_xdata()) == 1
    assert session.report("y", "raw").columns[0][2:] == (f"{table.a.std(ddof=0):.3g}", "1")
    folds = [line.get_xdata() for line in scene.figure.axes[2].lines[2:]]
    assert np.array_equal(folds, np.clip(list(state.comparison.scores.values()), 0, None))


def test_it_says_what_it_left_out_and_why():
    said = notes(messy(), "kind")
    for expected in (
        "as a class from 56 rows",
        "no target: 2.",
        "under 5 rows, one for each fold: rare (2).",
        "(looks like an id): number, 学号, name.",
        "too many different values): remark.",
        "(the same in every row): same.",
        "(more than half is missing): empty, sparse.",
        "huge values): endless.",
        "not numbers or words): day.",
        "median: gaps (14).",
        "not scaled: flag, mixed, level.",
    ):
        assert expected in said


def test_ids_are_told_from_amounts_after_rows_are_locked_away():
    amounts = np.random.default_rng(0).integers(0, 300, 60)
    named = dict.fromkeys(["UV index", "电话费", "Nr.", "身份证"], amounts)
    table = random_table().assign(row=range(60), **named).sample(48, random_state=0)
    assert (
        "Left out (looks like an id): row, Nr., 身份证." in Session(table).report("x0", "raw").notes
    )


@pytest.mark.parametrize(
    "name",
    ["学号", "学号（必填）", "学籍号", "学生ID", "Student Number", "student_no", "studentid"],
)
@pytest.mark.parametrize("spell", [int, float, "{:04}".format])
def test_a_column_named_as_an_id_is_no_feature_even_with_several_rows_each(name, spell):
    table = random_table().assign(**{name: [spell(301 + n % 12 * 7) for n in range(60)]})
    assert plan.sort_columns(table).left_out == {name: plan.ID}


def test_student_numbers_are_ids_under_any_name_and_amounts_are_not():
    rng = np.random.default_rng(0)
    table = random_table().assign(
        classes=[230100 + n // 20 * 100 + n % 20 for n in range(60)],
        long=2023010000 + rng.choice(90_000, 60, replace=False),
        price=rng.integers(10_000_000, 30_000_000, 60),
        mark=rng.choice(150, 60, replace=False),
        number_of_rooms=rng.integers(1, 6, 60),
        学生人数=rng.integers(20, 50, 60),
    )
    assert "(looks like an id): classes, long." in notes(table.sample(48, random_state=0), "x0")


def test_a_number_target_read_as_text_is_blamed_and_not_the_other_columns():
    table = random_table().assign(price=[f"{n}万" for n in range(60)])
    notes = Session(table, "price").report("price", "raw").notes
    assert "If it should be a number" in notes[0]
    assert not any("missing" in note for note in notes)


def test_verdicts_and_cautions():
    assert notes(HOUSES).startswith("Robust scores best")
    assert notes(load_iris(as_frame=True).frame).startswith("Too close to call")
    assert notes(random_table(200)).startswith("No scaler clearly beats a blind guess")
    assert "largely luck" in notes(random_table(20))
    assert "repeat another: 60" in notes(pd.concat([random_table()] * 2))
    assert "rooms as a class" in notes(HOUSES, "rooms")
    assert "rooms as a number" in notes(HOUSES, "rooms", task="number")


@pytest.mark.parametrize(
    ("table", "obstacle"),
    [
        (random_table(14), "needs 15 rows"),
        (random_table(columns=1), "No number column"),
        (random_table().assign(y=["a"] * 57 + ["b"] * 3), "two classes with 5 rows"),
    ],
)
def test_a_target_that_cannot_be_scored_gets_the_reason(table, obstacle):
    assert obstacle in Scene(Session(table).explorer).figure.get_suptitle()
    assert obstacle in notes(table)


@pytest.mark.parametrize("language", LANGUAGES)
def test_column_names_stay_text_and_on_the_page(language):
    set_language(language)
    session = Session(random_table(60, 4).set_axis(NAMES, axis=1))
    scene = Scene(session.explorer)
    for target in NAMES:
        scene.move(target=target)
        html = session.report(target, "raw")._repr_html_()
        assert "<b>" not in html and "&lt;b&gt;" in html and "mathjax_ignore" in html
        for label in scene.figure.findobj(Label):
            if label.get_visible() and label.get_text():
                box = label.get_window_extent()
                assert box.x0 >= 0 and box.x1 <= scene.figure.bbox.x1, label.get_text()


def test_the_code_is_folded_and_the_verdict_is_not():
    report = Session(HOUSES).report("price", "robust")
    page = BeautifulSoup(report._repr_html_(), "html.parser")
    assert page.select_one("details:not([open]) > pre").text == report.script
    assert page.select_one("div > ul > li").text == report.notes[0]


def test_a_long_wide_table_is_sampled_aloud_with_progress_and_follows_the_menu(monkeypatch):
    shown, steps = [], []
    monkeypatch.setattr(DisplayHandle, "display", lambda handle, item: shown.append(item))
    monkeypatch.setattr(DisplayHandle, "update", lambda handle, item: shown.append(item))
    monkeypatch.setattr(view, "_shown", {})
    explore.table(random_table(100_000, 40))
    bar, first = shown
    assert "sample of 2,000 of the 100,000 rows" in repr(first)
    assert "6 most spread-out of 40" in repr(first) and "Predicting x39" in repr(first)

    (live,) = view._shown.values()
    assert isinstance(live.scene.explorer.controls["target"], Menu)
    bar.observe(lambda change: steps.append((change.new, bar.layout.display)), "value")
    live.controls["target"].value = "x3"
    assert "Predicting x3 " in repr(shown[-1])
    assert steps[10] == (0.5, None) and steps[-1][0] == 1 and bar.layout.display == "none"
    live.close()


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ("houses.csv", {}, "A DataFrame is needed"),
        (HOUSES, {"target": "prize"}, 'nearest names are "price"'),
        (HOUSES, {"scaler": "best"}, 'scaler is one of "raw"'),
        (HOUSES, {"target": "source"}, "the same in every row"),
        (HOUSES, {"target": "district", "task": "number"}, "task goes with"),
        (HOUSES[["id", "district"]], {}, "no number column"),
        (HOUSES.head(0), {}, "no number column"),
        (HOUSES[["price", "price"]], {}, 'Two columns are called "price"'),
        (random_table(2, 2001), {}, "at most 2,000 columns"),
    ],
)
def test_refusals(given, options, message):
    with pytest.raises(TableError, match=message):
        explore.table(given, **options)
