"""Each kind of slip is made for real in IPython, so that a reworded library message is noticed."""

import importlib
import re
import subprocess
import sys
import threading
import warnings
from string import Formatter
from unittest.mock import Mock

import matplotlib as mpl
import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from nbclient import NotebookClient
from traitlets.config import Config

from scalelab import cards, course, kernel
from scalelab.errors import explain, wording
from scalelab.style import use_style

FIRST_CELL = """
import numpy as np, pandas as pd
from matplotlib.figure import Figure
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
table = pd.DataFrame({"weight": [50, 60, 75, 90], "hours": [2, 4, 5, 9]})
X, y = table.to_numpy(float), np.array([0, 0, 1, 1])
scaler, model = StandardScaler(), KNeighborsClassifier(3)
"""
# For each kind: the slips, and what the card must say of that one in particular.
SLIPS = {
    "name": {
        "weights_z": "`weights_z`. If a cell above",
        "tabel": "mean `table`",
        "StandardScalar()": "mean `StandardScaler`",
        "true": "mean `True`",
    },
    "quiz-letter": {"answer = C": ""},
    "bare-text": {"student = 小明": '`"小明"`'},
    "bare-column": {"table[hours]": '`table["hours"]`'},
    "not-imported": {"plt.show()": "pyplot as plt", "check('a')": "from scalelab import check"},
    "no-import": {
        "import panda": "mean `pandas`",
        "import sklearn.preprocesing": "mean `preprocessing`",
        "from sklearn.preprocessing import minmaxscaler": "mean `MinMaxScaler`",
    },
    "imported-elsewhere": {"from sklearn.preprocessing import KMeans": "sklearn.cluster"},
    "no-attribute": {
        "X.maen(axis=0)": "mean `mean`",
        "np.sqr(4)": "mean `sqrt`",
        "scaler.fit_tranform(X)": "mean `fit_transform`",
        "MinMaxScaler().fit(X).mean_": "`MinMaxScaler` has nothing",
    },
    "no-argument": {
        "KNeighborsClassifier(k=7)": "begin with `n_neighbors, ",
        "X.mean(axsi=0)": "mean `axis`",
        "(table\n  .std(dof=0))": "mean `ddof`",
        "KNeighborsClassifier(n_neighbours=3)": "mean `n_neighbors`",
        "MinMaxScaler(range=(0, 1))": "mean `feature_range`",
        "Figure().add_subplot().plot(y, lable='a')": "mean `label`",
    },
    "no-column": {
        "table['Weight']": "mean `weight`",
        "table[['weight', 'hour']]": "mean `hours`",
        "table[['a', 'b']]": "`a`. Its columns are `'weight', 'hours'`",
        "table.loc[:, 'weight ']": "mean `weight`",
        "table.groupby('huors')": "mean `hours`",
        "table.drop(columns=['wieght'])": "mean `weight`",
    },
    "no-row": {"table.describe().loc['maen']": "mean `mean`", "table.drop('a')": ""},
    "column-not-row": {"table.drop('hours')": "columns=['hours']", "table.loc['hours']": ""},
    "several-columns": {"table['weight', 'hours']": "table[['weight', 'hours']]"},
    "by-position": {"table[0]": "", "table[:, 0]": "", "table.mean()[0]": ""},
    "open-bracket": {"z = (80 - 70 / 10": "`(`", "z = [1, 2\nw = 3": "`[`"},
    "extra-bracket": {"z = 1)": "`)`", "z = (1]": "`]`"},
    "open-quote": {"z = 'a": "", 'z = """a': ""},
    "extra-indent": {"z = 1\n    print(z)": ""},
    "no-indent": {"def f():\nreturn 1": "", "for row in X:": ""},
    "uneven-indent": {"if y[0]:\n    z = 1\n  w = 2": ""},
    "outside-function": {"def f():\n    z = 1\nreturn z": ""},
    "colon": {"for row in X\n    print(row)": ""},
    "unit": {"z = 3分钟": "", "z = 8.16 千克": ""},
    "comma": {"z = [1 2]": ""},
    "character": {"z = [1，2]": "`，`", "z = −1": "`−`"},
    "invisible": {"z =\u00a01": "", "z =\u30001": ""},
    "power": {"6.25 ^ 0.5": "", "X ^ 2": "", "table ^ 0.5": ""},
    "beside-blank": {"z = ... 3": "", "z = 1.5...": "", "z = ...X.mean()": "", "z = 'A' ...": ""},
    "blank": {"z = ...[-1.22, 0]": "", "X - ...": "", "scaler.fit(...)": ""},
    "none": {"print(1) + 1": "", "[2, 1].sort().count(1)": ""},
    "not-a-function": {
        "X.shape()": "`tuple`",
        "np([1])": "`module`",
        "2(3 + 4)": "`int`",
        "table('hours')": "DataFrame",
    },
    "not-called": {"X - X.mean": "", "X.mean[0]": ""},
    "hidden": {
        "max = X.max()\nmax(3, 4)": "`max`",
        "def f(sum):\n    return sum(y)\nf(0)": "`sum`",
        "StandardScaler = scaler\nStandardScaler()": "`StandardScaler`",
    },
    "exercise-id": {"from scalelab import hint\nhint()": '`hint("...")`'},
    "missing-argument": {"scaler.fit()": "'X'", "model.fit(X)": "'y'"},
    "class-not-made": {
        "StandardScaler.fit(X)": "",
        "StandardScaler.fit_transform(X)": "",
        "KNeighborsClassifier.fit(X, y)": "",
        "make_pipeline(StandardScaler, model).fit(X, y)": "",
    },
    "unnamed-setting": {"StandardScaler(X)": "", "KNeighborsClassifier(X, y)": ""},
    "mixed-up": {"model.fit(scaler, y)": "", "scaler(X)": ""},
    "range": {
        "MinMaxScaler(-1, 1)": "",
        "MinMaxScaler(feature_range=[0, 1]).fit(X)": "",
        "MinMaxScaler((1, 0)).fit(X)": "",
    },
    "setting": {"KNeighborsClassifier(0).fit(X, y)": "`n_neighbors`"},
    "array-as-table": {
        "scaler.fit_transform(table).columns": "`.columns`",
        "X.head()": "`.head`",
        "X.values": "`.values`",
    },
    "array-index": {"X['weight']": ""},
    "median": {"X.median()": ""},
    "method-of-scaler": {"X.transform(X)": "", "table.fit_transform()": ""},
    "plain-list": {"[1, 2].mean()": "", "[1, 2] / 2": ""},
    "no-labels": {"make_pipeline(scaler, model).fit(X)": ""},
    "labels": {"model.fit(X, y - 0.5)": "", "model.fit(X, y).score(X, y - 0.5)": ""},
    "lengths": {"model.fit(X, y[:3])": "[4, 3]"},
    "other-lengths": {"table['z'] = [1, 2]": "", "pd.DataFrame(X, columns=['a'])": ""},
    "neighbours": {
        "KNeighborsClassifier(5).fit(X, y).predict(X)": "4 training rows, too few for 5"
    },
    "replaced": {
        "table.append(table)": "pd.concat",
        "table.ix[0]": ".iloc",
        "table.fillna(method='ffill')": ".ffill()",
        "import sklearn.cross_validation": "model_selection",
        "from sklearn.preprocessing import Imputer": "SimpleImputer",
    },
    "whole-numbers": {
        "table.loc[:, ['weight']] = scaler.fit_transform(table[['weight']])": "",
        "table.iloc[0, 0] = 0.5": "",
    },
    "chained": {"table['hours'][0] = 1": "", "table['hours'].fillna(0, inplace=True);": ""},
    "drop-column": {"table.drop('hours', 1)": ""},
    "column-as-array": {"table.hours.reshape(-1, 1)": "", "table['hours'][:, None]": ""},
    "mixed-names": {"table[0] = 1\nscaler.fit(table)": ""},
    "backslash": {r"open('C:\Users\me\a.csv')": "", r"pd.read_csv('D:\new\table.csv')": ""},
    "no-file": {"pd.read_csv('marks.csv')": "mean `marks.csv.csv`", "open('b.txt')": "my-folder`"},
    "no-folder": {"pd.read_csv('data/marks.csv')": "data`"},
    "not-utf8": {"pd.read_csv('marks.csv.csv')": "tables.read"},
    "flat-list": {"scaler.fit([1, 2, 3])": "", "scaler.fit(table['hours'])": ""},
    "not-fitted": {"scaler.transform(X)": "", "scaler.mean_": ""},
    "column-order": {"scaler.fit(table).transform(table[['hours', 'weight']])": ""},
    "column-names": {"scaler.fit(table).transform(table[['hours']])": ""},
    "no-column-names": {"scaler.fit(table).transform(X);": ""},
    "column-count": {"scaler.fit(X).transform([[1]])": ""},
    "shapes": {
        "scaler.fit(X).inverse_transform([[1]])": "",
        "MinMaxScaler().fit(X).inverse_transform([[1, 2, 3]])": "",
    },
    "text": {"scaler.fit([['60kg'], ['70']])": "", "table.assign(name='x').mean()": ""},
    "nan": {"model.fit([[np.nan]], [0])": ""},
    "infinity": {"scaler.fit([[np.inf]])": ""},
    "sparse": {
        "scaler.fit(sparse.csr_array(X))": "",
        "MinMaxScaler().fit(sparse.csr_array(X))": "",
    },
    "pipeline": {"make_pipeline(scaler).fit(X).mean_": ""},
    "axis": {"X[0].mean(axis=1)": ""},
    "truth": {"X < 1 or X > 9": "", "X < 1 | X > 9": ""},
    "interrupted": {"raise KeyboardInterrupt": ""},
    # These resemble a kind above, and must not be told its cause.
    "general": {
        "1 / 0": "",
        "{}['weight']": "",
        "z = = '... a'  # ... b": "",
        "max(3)": "",
        "class Odd(Exception):\n    __str__ = None\nraise Odd": "",
    },
}


@pytest.fixture(scope="module")
def shell():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # The shell takes it over.
        patch.setattr(warnings, "showwarning", warnings.showwarning)
        patch.setattr(kernel, "_show_warning", lambda *args: None)
        shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
        shell.showtraceback = lambda *args, **kwargs: None
        kernel.install(shell)
        yield shell
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()


@pytest.fixture
def run(shell, tmp_path, monkeypatch):
    """Runs a cell after the first one, and gives the cards under it."""
    folder = tmp_path / "my-folder"
    folder.mkdir()
    (folder / "marks.csv.csv").write_bytes("身高,体重\n170,60\n".encode("gbk"))
    monkeypatch.chdir(folder)

    def run(code):
        shown = []
        monkeypatch.setattr(cards.Card, "show", lambda card: shown.append(card))
        for name in ("max", "hint"):
            shell.user_ns.pop(name, None)
        with warnings.catch_warnings(action="always"):
            warnings.showwarning = kernel._explain_warning  # pytest has put its own there.
            shell.run_cell(FIRST_CELL)
            shell.run_cell(code)
        return shown

    return run


def is_of_kind(card, kind):
    parts = Formatter().parse(wording.read("messages")[kind]["en"])
    return re.fullmatch(".*".join(re.escape(words) for words, *_ in parts) + ".*", card.body)


@pytest.mark.parametrize(
    ("kind", "code", "says"), [(kind, *slip) for kind in SLIPS for slip in SLIPS[kind].items()]
)
def test_slip_gets_the_one_card_of_its_kind(run, kind, code, says):
    (card,) = (card for card in run(code) if card.tint == cards.BLUE)
    assert is_of_kind(card, kind), card
    assert says in card.body


def test_every_message_is_tried_and_has_the_same_fields_in_both_languages():
    messages = wording.read("messages")
    assert set(messages) - set(SLIPS) == {
        "nearest",
        "own-file",
        "still-running",
        "first-arguments",
        "blank-left",
    }
    for entry in messages.values():
        assert set(re.findall(r"{\w+}", entry["en"])) == set(re.findall(r"{\w+}", entry["zh"]))


def test_a_type_along_that_is_run_unfilled_says_so(run):
    (card,) = run("largest = ...  # the top\nprint(largest)")
    assert "Replace each `...`" in card.body
    assert run("largest = X[..., 0]") == []


def test_suggested_imports_work():
    names = {}
    exec("\n".join(wording.import_lines().values()), names)
    assert set(wording.import_lines()) <= set(names)


def test_card_quotes_the_students_line_as_text(run):
    stopped, _ = run("def f():\n    return int('<b>`')\n\nf()")
    assert stopped.body.startswith("`return int('<b>'')`\n`ValueError: invalid literal")
    assert "<b>" not in stopped._repr_html_()


def test_the_courses_own_error_is_shown_whole_with_no_advice(run):
    (stopped,) = run("from scalelab import tables\ntables.read('none.csv')")
    assert "none.csv" in stopped.body.split("\n", 1)[1]


def test_printed_card_quotes_real_messages(run):
    page = (course.ROOT / "course/error_card/teaching.md").read_text(encoding="utf-8")
    first_column = re.findall(r"^\|(.*?)\|", page.partition("\n## ")[0], re.MULTILINE)
    kinds = "name character invisible open-bracket extra-indent blank no-column flat-list not-fitted missing-argument column-names column-count text nan infinity sparse"
    reports = "".join(run(code)[0].body for kind in kinds.split() for code in SLIPS[kind])
    quoted = re.findall("`(.*?)`", "".join(first_column))
    assert quoted
    assert [words for words in quoted if words not in reports] == []


def test_explain_needs_no_source_and_leaves_other_errors_alone():
    with pytest.raises(NameError) as caught:
        exec("weights = 1\nwieghts", {"__name__": "__main__"})
    assert "mean `weights`" in str(explain(caught.value))
    assert explain(ZeroDivisionError("division by zero")) is None


def test_extension_loads_no_heavy_library():
    code = "import sys, scalelab.kernel, scalelab.errors; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "False\n"


def cards_in_kernel(folder, cells, *arguments):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, allow_errors=True, extra_arguments=list(arguments)).execute(cwd=folder)
    return [
        [output.get("ename") or output.data["text/plain"] for output in cell.outputs]
        for cell in notebook.cells
    ]


def test_cards_come_before_the_first_cell_and_name_the_students_own_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SCALELAB_LANG", "zh")
    (tmp_path / "numpy.py").write_text("z = 1\n", encoding="utf-8")
    (tmp_path / "random.py").write_text("def dice():\n    return 4\n", encoding="utf-8")
    cells = {
        "check('a')": "上面的单元格都运行了吗",
        "import random\nrandom.dice()": "`random.py`",
        "random.randin(1, 6)": "`randint`",
        "import numpy as np\nnp.array([1])": "`numpy.py`",
        "from scalelab import setup": "`numpy.py`",
    }
    shown = cards_in_kernel(tmp_path, cells, "--ext=scalelab.kernel")
    for (error, stopped, meaning), says in zip(shown, cells.values(), strict=True):
        assert error in stopped
        assert says in meaning


def test_setup_gives_the_same_cards_once_and_no_note_with_nobody_watching(tmp_path, monkeypatch):
    monkeypatch.setenv("SCALELAB_LANG", "zh")
    cells = [
        "from scalelab import setup\nsetup('en')",
        "1 / 0",
        "%load_ext scalelab.kernel\nsetup('en')",
        "1 / 0",
        "import scalelab.kernel, time\nscalelab.kernel.PATIENCE = 0",
        "time.sleep(0.3)",
    ]
    _, alone, _, with_extension, _, slow = cards_in_kernel(tmp_path, cells)
    assert alone == with_extension
    assert [output[:11] for output in alone] == ["ZeroDivisio", "Python stop", "What to try"]
    assert slow == []


def test_time_spent_importing_brings_no_note(tmp_path, monkeypatch):
    note = Mock()
    monkeypatch.setattr(kernel, "DisplayHandle", lambda: note)

    def a_minute_passes():
        kernel._watch(threading.get_ident(), Mock(wait=Mock(side_effect=[False] * 60 + [True])))

    (tmp_path / "slow_library.py").write_text("import sys\nsys.wait()", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "wait", a_minute_passes, raising=False)
    importlib.import_module("slow_library")
    note.display.assert_not_called()
    a_minute_passes()
    note.display.assert_called_once()


@pytest.mark.parametrize("style", ["default", "classic", "seaborn-v0_8", {"font.family": "serif"}])
def test_chinese_labels_outlast_another_style(style):
    with mpl.rc_context(), warnings.catch_warnings(action="error"):  # A missing glyph warns.
        use_style()
        mpl.style.use(style)
        figure = Figure()
        title = figure.suptitle("体重")
        figure.draw_without_rendering()
    assert title.get_fontfamily()[0] != "Scalelab Sans"
