"""Lesson 11: into real use."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import joblib
import numpy as np
import sklearn

from scalelab.checking import (
    Function,
    Level,
    Mistake,
    Numbers,
    Object,
    Option,
    Quiz,
    Rejected,
    Value,
    Worksheet,
    call,
    to_numbers,
)
from scalelab.checking.compare import Precision, difference
from scalelab.exercises import common
from scalelab.exercises.common import standardize
from scalelab.text import Text


def _penguin(filler: float = 4000, island: tuple[int, ...] = (0, 1, 0)) -> list[float]:
    return [(54 - 44) / 5, (filler - 4200) / 800, *island]


def _not_plain_numbers(answer: Any, expected: Any) -> Text | None:
    if (
        isinstance(answer, list | tuple)
        and len(answer) > 1
        and any(isinstance(item, str | list) for item in answer)
    ):
        return Text(
            "KNN takes one flat row of numbers, with no text and no inner brackets. The island has to become numbers too.",
            "KNN 收到的是一行数，里面没有文字，也不再套方括号。岛屿也要变成数。",
        )
    return None


PREPARE_ONE_PENGUIN = Value(
    id="prepare-one-penguin",
    variable="prepared_penguin",
    title=Text("Be the pipeline", "当一回流水线"),
    section="11.3",
    level=Level.BY_HAND,
    solution=_penguin,
    describe=_not_plain_numbers,
    mistakes=(
        Mistake(
            "filled-with-mean",
            partial(_penguin, filler=4200),
            Text(
                "A z-score of 0 would mean that the gap was filled with the mean. Which number fills it here?",
                "z 分数是 0，相当于用均值来填补。这条流水线填的是哪个数？",
            ),
            section="11.2",
        ),
        Mistake(
            "filled-with-zero",
            partial(_penguin, filler=0),
            Text(
                "You took the missing mass for 0 g. Fill the gap before you scale.",
                "你把缺失的体重当成了 0 克。要先填补，再缩放。",
            ),
            section="11.2",
        ),
        Mistake(
            "filler-not-scaled",
            lambda: [2, 4000, 0, 1, 0],
            Text(
                "The filler is right, but it is still in grams. It goes through the scaler like any other mass.",
                "填的数对了，但它的单位还是克。填上去的数也要经过缩放。",
            ),
            section="11.2",
        ),
        Mistake(
            "centred-on-median",
            lambda: [(54 - 45) / 5, 0, 0, 1, 0],
            Text(
                "You subtracted the medians. The median only fills gaps; what does standardizing subtract?",
                "你减去的是中位数。中位数只用来填补，标准化减去的是什么？",
            ),
            section="2.1",
        ),
        *(
            Mistake(
                "category-as-number",
                partial(_penguin, island=(number,)),
                Text(
                    "You gave the island one number. One-hot encoding gives every island a column of its own.",
                    "岛屿你只写了一个数。独热编码要给每个岛各留一列。",
                ),
            )
            for number in (1, 2)
        ),
        Mistake(
            "gaps-left",
            partial(_penguin, filler=np.nan),
            Text(
                "The gap is still there, and KNN would stop at it. What does the pipeline do before it scales?",
                "缺失值还在，KNN 遇到它会报错。缩放之前，流水线先做了什么？",
            ),
            section="11.2",
        ),
        Mistake(
            "no-scaler",
            lambda: [54, 4000, 0, 1, 0],
            Text(
                "The gap is filled and the island encoded, but both measurements still have their units. One step is missing.",
                "填补和编码都对了，可喙长和体重还带着原来的单位，少了一步。",
            ),
        ),
    ),
    nudge=Text(
        "Go in the pipeline's order: fill, scale, encode. How many columns do three islands need?",
        "按流水线的顺序来：填补、缩放、编码。三个岛需要几列？",
    ),
    help=Text(
        "Put the median in the gap. For both numbers work out (value − mean) ÷ deviation. Then add a 0 or a 1 for each island.",
        "先把中位数填进去，再对两个数分别算（数值 − 均值）÷ 标准差，最后给每个岛写一个 0 或 1。",
    ),
    takeaway=Text(
        "Every number that you used was stored in training, so one row alone is no problem.",
        "用到的数全是训练时存下的，所以只来一行数据也没问题。",
    ),
)


def _imputer(strategy: str = "median") -> Any:
    return sklearn.impute.SimpleImputer(strategy=strategy)


def _pipeline(*steps: Any) -> Any:
    return sklearn.pipeline.make_pipeline(*steps)


def _standard() -> Any:
    return sklearn.preprocessing.StandardScaler()


def _fitted_copy(recipe: Any, train: Any) -> Any:
    if not hasattr(recipe, "transform"):
        raise Rejected(
            Text(
                "Give `check` the object that prepares the table: not a prepared table, and with no model at its end.",
                "交给 `check` 的应该是负责预处理的那个对象：不是处理好的表格，末尾也不要接模型。",
            )
        )
    return sklearn.clone(recipe).fit(train)


def _gap_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for train, new in common.train_test_cases(rng):
        train[0, 0] = train[1, 1] = new[0, 0] = new[1, 1] = np.nan
        yield train, new


_MIN_MAX_INSTEAD = Text(
    "The steps are right, but that scaler does min-max scaling. Which class standardizes?",
    "步骤对了，但这个缩放器做的是归一化。做标准化的是哪个类？",
)

FILL_THEN_SCALE = Object(
    id="fill-then-scale",
    variable="fill_then_scale",
    title=Text("A recipe for numbers", "数值列的处理办法"),
    section="11.2",
    level=Level.FILL_IN,
    cases=_gap_cases,
    probe=lambda recipe, train, new: _fitted_copy(recipe, train).transform(new),
    solution=lambda: _pipeline(_imputer(), _standard()),
    mistakes=(
        Mistake(
            "filled-with-mean",
            lambda: _pipeline(_imputer("mean"), _standard()),
            Text(
                "The gaps were filled with the mean, which is the imputer's default. Set its `strategy`.",
                "缺失值填的是均值，这是 `SimpleImputer` 的默认做法。请设置它的 `strategy`。",
            ),
        ),
        Mistake(
            "filled-with-zero",
            lambda: _pipeline(_imputer("constant"), _standard()),
            Text(
                "The gaps were filled with 0, which may be far from any real value. Use a typical one.",
                "缺失值填的是 0，它可能离真实的数很远。要填一个有代表性的数。",
            ),
        ),
        Mistake(
            "scaled-before-filling",
            lambda: _pipeline(_standard(), _imputer()),
            Text(
                "That order runs too, but the scaler never sees the filled values, so the columns miss a deviation of 1. Here we want the other order.",
                "这个顺序也能运行，但缩放器看不到填上去的数，结果的标准差就不是 1。本题要求的顺序正好相反。",
            ),
        ),
        Mistake(
            "other-scaler",
            lambda: _pipeline(_imputer(), sklearn.preprocessing.MinMaxScaler()),
            _MIN_MAX_INSTEAD,
        ),
        Mistake(
            "gaps-left",
            _standard,
            Text(
                "The gaps are still there: a scaler lets them through. Add the step that fills them.",
                "缺失值还在，缩放器只会原样放行。还缺填补的那一步。",
            ),
        ),
        Mistake(
            "no-scaler",
            _imputer,
            Text(
                "The gaps are filled, but the columns still have their units. Add the second step.",
                "缺失值填好了，可各列还带着原来的单位，还缺第二步。",
            ),
        ),
    ),
    nudge=Text(
        "Which class fills gaps, and which one standardizes?", "填补用哪个类？标准化用哪个类？"
    ),
    help=Text(
        "Give `make_pipeline` a `SimpleImputer` with its `strategy` set, and then a `StandardScaler`.",
        "在 `make_pipeline` 里先写设置好 `strategy` 的 `SimpleImputer`，再写 `StandardScaler`。",
    ),
    takeaway=Text(
        "Gaps in new rows get the training median, and then the training ruler.",
        "新数据里的缺失值，先填上训练集的中位数，再用训练集的尺子来量。",
    ),
)

_MEASURED, _NAMED, _ID = ["area_m2", "age_years"], ["district", "bus_line"], ["listing_id"]


def _flats(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    import pandas as pd

    rows = 12
    table = {
        "listing_id": 1001 + np.arange(rows),
        "area_m2": rng.permutation(np.arange(30, 150))[:rows],
        "age_years": rng.permutation(40)[:rows],
        "district": np.resize(["East", "West", "North"], rows),
        "bus_line": np.resize([7, 302, 15, 88], rows),
    }
    yield (pd.DataFrame(table),)


def _treatment(recipe: Any, flats: Any) -> dict[str, Numbers]:
    """For each input column, the output columns that follow it, wherever they are placed."""
    entries = getattr(recipe, "transformers", [])
    if not all(isinstance(entry, tuple | list) and len(entry) == 3 for entry in entries):
        raise Rejected(
            Text(
                "Each entry of the list needs three parts in round brackets: a name that you choose, a step, and a list of columns.",
                "列表里的每一项都要用圆括号括起三样东西：自己起的名字、处理办法、列名的列表。",
            )
        )
    fitted = _fitted_copy(recipe, flats)
    prepared = to_numbers(fitted.transform(flats))
    found = {}
    for name in flats:
        shuffled = flats.assign(**{name: np.roll(flats[name], 1)})
        follows = (to_numbers(fitted.transform(shuffled)) != prepared).any(axis=0)
        found[name] = np.array(sorted(prepared.T[follows].tolist()))
    return found


def _mistreated_column(found: dict[str, Numbers], wanted: dict[str, Numbers]) -> Text:
    name = next(key for key in wanted if difference(found[key], wanted[key], Precision()))
    return Text(
        "`{name}` does not get what the question asks for. Is it a measurement, a category or an identifier? List it once at most.",
        "`{name}` 这一列的处理不符合题目要求。它是测量值、类别，还是编号？每一列最多只能列出一次。",
    ).format(name=name)


def _columns(scaled: list[str], encoded: list[str], rest: str = "drop", scaler: Any = None) -> Any:
    return sklearn.compose.make_column_transformer(
        (scaler or _standard(), scaled),
        (sklearn.preprocessing.OneHotEncoder(), encoded),
        remainder=rest,
    )


PREPARE_FLATS = Object(
    id="prepare-flats",
    variable="prepare_flats",
    title=Text("Each column in its lane", "各列走各自的通道"),
    section="11.3",
    level=Level.WRITE,
    cases=_flats,
    probe=_treatment,
    describe=_mistreated_column,
    solution=lambda: _columns(_MEASURED, _NAMED),
    mistakes=(
        *(
            Mistake(
                "category-as-number",
                partial(_columns, [*_MEASURED, "bus_line", *extra], ["district"]),
                Text(
                    "You scaled `bus_line`, so bus 7 counts as close to bus 15 and far from bus 302. Are those amounts, or names?",
                    "你缩放了 `bus_line`，于是 7 路和 15 路很近，和 302 路很远。这些数是数量，还是名字？",
                ),
            )
            for extra in ([], _ID)
        ),
        *(
            Mistake(
                "identifier-kept",
                recipe,
                Text(
                    "`listing_id` reaches the model. Do two flats resemble each other because they were listed one after the other?",
                    "`listing_id` 也交给了模型。两套房子编号挨着，就说明它们相像吗？",
                ),
            )
            for recipe in (
                partial(_columns, _MEASURED + _ID, _NAMED),
                partial(_columns, _MEASURED, _NAMED + _ID),
                partial(_columns, _MEASURED, _NAMED, "passthrough"),
            )
        ),
        Mistake(
            "column-dropped",
            partial(_columns, _MEASURED, ["district"]),
            Text(
                "`bus_line` is on neither list, so it is dropped. It tells us something about a flat: which lane suits it?",
                "`bus_line` 没有列出来，所以被丢掉了。它是有用的信息，该走哪条通道？",
            ),
        ),
        Mistake(
            "one-hot-scaled",
            lambda: _pipeline(
                _columns(_MEASURED, _NAMED).set_params(sparse_threshold=0), _standard()
            ),
            Text(
                "The one-hot columns were scaled too. Leave them as 0 and 1.",
                "独热编码的列也被缩放了，让它们保持 0 和 1 就好。",
            ),
        ),
        Mistake(
            "other-scaler",
            lambda: _columns(_MEASURED, _NAMED, scaler=sklearn.preprocessing.MinMaxScaler()),
            _MIN_MAX_INSTEAD,
        ),
    ),
    nudge=Text(
        "Ask of each column: would its mean make sense? Only two columns pass.",
        "对每一列都问一句：求它的均值有意义吗？有意义的只有两列。",
    ),
    help=Text(
        '`ColumnTransformer` takes a list of two entries, each like `("name", step, ["column", "column"])`. Use `StandardScaler()` in one and `OneHotEncoder()` in the other.',
        '`ColumnTransformer` 接收一个列表，里面有两项，每项形如 `("名字", 步骤, ["列名", "列名"])`。一项用 `StandardScaler()`，另一项用 `OneHotEncoder()`。',
    ),
    takeaway=Text(
        "A column's meaning decides its lane. Digits can be names.",
        "一列该怎么处理，要看它的含义。数字也可能只是名字。",
    ),
)


def _batches(rng: np.random.Generator) -> Iterator[tuple[Any, Numbers]]:
    # Means just inside and just outside the limit, on both sides of 0.
    for rows in (9, 25, 100, 400):
        scaler = _standard().fit(common.random_table(rng, 50, 6))
        means = rng.permutation([-2, -1.05, -0.95, 0, 0.95, 1.05]) * 3 / np.sqrt(rows)
        yield scaler, scaler.inverse_transform(standardize(rng.normal(size=(rows, 6))) + means)


def _alarm(
    measure: Callable[[Any, Numbers], Numbers], limit: Callable[[int], float] = lambda n: 3 / n**0.5
) -> Callable[[Any, Numbers], Any]:
    return lambda scaler, rows: measure(scaler, rows) > limit(len(rows))


def _mean_z(scaler: Any, rows: Numbers) -> Numbers:
    return scaler.transform(rows).mean(axis=0)


def _offset(scaler: Any, rows: Numbers) -> Numbers:
    return np.abs(_mean_z(scaler, rows))


def _one_per_column(function: Any, scaler: Any, rows: Numbers) -> Numbers:
    alarms = to_numbers(call(function, scaler, rows))
    if alarms.size != rows.shape[1]:
        raise Rejected(
            Text(
                "One `True` or `False` for each column is needed. Which `axis` gives one mean per column?",
                "每一列都要有一个 `True` 或 `False`。`axis` 写几，才能每列得到一个均值？",
            )
        )
    return alarms


DRIFT_ALARM = Function(
    id="drift-alarm",
    variable="drift_alarm",
    title=Text("Build the alarm", "做一个漂移警报"),
    section="11.5",
    level=Level.WRITE,
    core=False,
    cases=_batches,
    probe=_one_per_column,
    describe=lambda *_: Text(
        "Return `True` for just those columns whose mean z-score is beyond the limit. The limit depends on the number of rows.",
        "只有 z 分数的均值超出界限的列才是 `True`，而界限要根据行数来算。",
    ),
    solution=_alarm(_offset),
    mistakes=(
        Mistake(
            "refit-on-test",
            _alarm(lambda scaler, rows: np.abs(standardize(rows).mean(axis=0))),
            Text(
                "Your alarm never rings. That happens when the scaler is fitted again: any batch then has mean 0. Measure with the stored ruler.",
                "你的警报从来不响。重新拟合缩放器就会这样：任何一批数据的均值都成了 0。要用存下来的尺子量。",
            ),
        ),
        Mistake(
            "one-direction-only",
            _alarm(_mean_z),
            Text(
                "It rings for values that are too high, and misses those that are too low, like the flippers in centimetres.",
                "数值偏大时它会响，偏小时却不响，鳍肢长改用厘米那一次就会漏掉。",
            ),
        ),
        Mistake(
            "sign-dropped-too-soon",
            _alarm(lambda scaler, rows: np.abs(scaler.transform(rows)).mean(axis=0)),
            Text(
                "You dropped the signs before averaging, so ordinary highs and lows no longer cancel, and healthy columns ring. Swap the two steps.",
                "你先取了绝对值再求均值，正常的高低就不能互相抵消，没问题的列也会报警。把两步的顺序换一下。",
            ),
        ),
        Mistake(
            "drift-in-raw-units",
            _alarm(lambda scaler, rows: np.abs(rows.mean(axis=0) - scaler.mean_)),
            Text(
                "You measured the shift in each column's own unit. The limit is for z-scores.",
                "你算出的偏移还带着各列原来的单位，而界限是针对 z 分数的。",
            ),
        ),
        Mistake(
            "limit-too-tight",
            _alarm(_offset, limit=lambda n: 3 / n),
            Text(
                "Your alarm rings too easily. The limit divides by the square root of n, the number of rows.",
                "你的警报太容易响了。界限要除以行数的平方根。",
            ),
        ),
    ),
    nudge=Text(
        "Three steps: z-scores, one mean per column, a comparison. `len(new_rows)` is n.",
        "分三步：算 z 分数，每列求一个均值，再和界限比较。n 就是 `len(new_rows)`。",
    ),
    help=Text(
        "Use `transform`, then `.mean(axis=0)`, then `np.abs`. Comparing an array with `>` gives one answer per column.",
        "依次用 `transform`、`.mean(axis=0)`、`np.abs`。用 `>` 比较数组，每一列就会得到一个结果。",
    ),
    takeaway=Text(
        "The alarm needs no labels, only the statistics that the scaler kept.",
        "这个警报不需要标签，只用到缩放器存下的统计量。",
    ),
)


def _station_cases(rng: np.random.Generator) -> Iterator[tuple[Numbers, Any, Numbers]]:
    for columns in (3, 4):
        X = common.random_table(rng, 120, columns)
        yield X[:60], np.digitize(standardize(X[:60]).sum(axis=1), [-0.7, 0.7]), X[60:]


def _at_the_station(function: Any, X: Numbers, y: Any, new_rows: Numbers) -> Any:
    """What the saved model predicts for raw rows."""
    file = io.BytesIO()
    # Saving has no result of its own, which `call` would take for a missing `return`.
    call((lambda: [function(X, y, file)]) if callable(function) else function)
    if not file.getvalue():
        raise Rejected(
            Text(
                "Nothing was saved to `file`. Keep the line `joblib.dump(model, file)`.",
                "`file` 里什么也没存。请保留 `joblib.dump(model, file)` 这一行。",
            )
        )
    file.seek(0)
    loaded = joblib.load(file)
    if not hasattr(loaded, "predict"):
        raise Rejected(_CANNOT_PREDICT)
    first_step = loaded[0] if isinstance(loaded, sklearn.pipeline.Pipeline) else None
    # A scaler fitted on z-scores changes nothing, so predictions alone would look like the bug.
    if np.allclose(getattr(first_step, "mean_", 1), 0):
        raise Rejected(_SCALED_TWICE)
    return loaded.predict(new_rows)


def _saves(make: Callable[[Numbers, Any], Any]) -> Callable[[Numbers, Any, Any], None]:
    return lambda X, y, file: joblib.dump(make(X, y), file)


def _knn(*steps: Any) -> Any:
    return _pipeline(*steps, sklearn.neighbors.KNeighborsClassifier())


_CANNOT_PREDICT = Text(
    "What you saved has no `predict`. The station needs one object that both scales and predicts.",
    "你保存的东西没有 `predict` 方法。考察站需要的是一个既会缩放、又会预测的对象。",
)

_SCALED_TWICE = Text(
    "The pipeline was fitted on rows that were already scaled, so its scaler learned mean 0 and deviation 1. Which rows should a pipeline get?",
    "流水线是用缩放过的数据拟合的，里面的缩放器只学到了均值 0、标准差 1。该交给流水线什么样的数据？",
)

SAVE_WHOLE_PIPELINE = Function(
    id="save-whole-pipeline",
    variable="train_and_save",
    title=Text("Something was left behind", "有样东西落下了"),
    section="11.4",
    level=Level.FIND_THE_BUG,
    cases=_station_cases,
    probe=_at_the_station,
    starter=_saves(lambda X, y: _knn().fit(standardize(X), y)),
    solution=_saves(lambda X, y: _knn(_standard()).fit(X, y)),
    mistakes=(
        Mistake(
            "no-scaler",
            _saves(lambda X, y: _knn().fit(X, y)),
            Text(
                "Training and use now agree, but only because nothing is scaled. Keep the scaler, and get it into the file.",
                "训练和使用倒是一致了，可那是因为完全没有缩放。缩放器要保留，还要一起存进文件。",
            ),
        ),
        Mistake(
            "saved-unfitted",
            _saves(lambda X, y: _knn(_standard())),
            Text(
                "The pipeline was saved before it had learned anything. Fit it first.",
                "流水线还什么都没学就被保存了，要先拟合。",
            ),
        ),
        Mistake(
            "other-scaler",
            _saves(lambda X, y: _knn(sklearn.preprocessing.MinMaxScaler()).fit(X, y)),
            _MIN_MAX_INSTEAD,
        ),
        Mistake(
            "scaled-twice",
            _saves(lambda X, y: _knn(_standard()).fit(standardize(X), y)),
            _SCALED_TWICE,
        ),
        Mistake("saved-separate-parts", _saves(lambda X, y: _standard().fit(X)), _CANNOT_PREDICT),
    ),
    nudge=Text(
        "Two things learn from the training rows. How many of them end up in the file?",
        "有两个对象从训练数据里学了东西，存进文件的有几个？",
    ),
    help=Text(
        "Make `model` a pipeline of the scaler and KNN, and fit it on the raw `X_train`, not on `train_scaled`.",
        "把 `model` 改成缩放器加 KNN 的流水线，并且用原始的 `X_train` 拟合，不要用 `train_scaled`。",
    ),
    takeaway=Text(
        "The file now holds the ruler as well as the model.", "现在文件里既有模型，也有那把尺子。"
    ),
)


def _forms(rng: np.random.Generator) -> Iterator[tuple[dict[str, float], list[str]]]:
    for filled_in, columns in (
        (["bill", "mass"], ["bill", "mass"]),
        (["mass", "bill", "flipper"], ["flipper", "mass", "bill"]),
        (["age", "floor", "area", "rooms"], ["rooms", "area", "age", "floor"]),
    ):
        yield {name: float(rng.uniform(1, 500)) for name in filled_in}, columns


FORM_TO_ROW = Function(
    id="form-to-row",
    variable="form_to_row",
    title=Text("Right numbers, wrong places", "数没错，位置错了"),
    section="11.7",
    level=Level.FIND_THE_BUG,
    core=False,
    cases=_forms,
    exact_shape=True,
    starter=lambda form, columns: [list(form.values())],
    solution=lambda form, columns: [[form[name] for name in columns]],
    mistakes=(
        Mistake(
            "alphabetical-order",
            lambda form, columns: [[form[name] for name in sorted(form)]],
            Text(
                "The order is now always the same, but it is alphabetical. Which order did the model learn?",
                "顺序固定下来了，却是按字母排的。模型学的是什么顺序？",
            ),
        ),
        Mistake(
            "flat-row",
            lambda form, columns: [form[name] for name in columns],
            Text(
                "The order is right, but this is a flat list. A table of one row needs a second pair of brackets.",
                "顺序对了，但这是一维的列表。只有一行的表格，外面还要再套一层方括号。",
            ),
        ),
        Mistake(
            "column-for-row",
            lambda form, columns: [[form[name]] for name in columns],
            Text(
                "The order is right, but each value has a row to itself. One sample is one row.",
                "顺序对了，但每个数各占了一行。一个样本应该只占一行。",
            ),
        ),
    ),
    nudge=Text(
        "The function never uses `columns`. What if the mass is typed in before the bill?",
        "函数里根本没用到 `columns`。要是先填体重、后填喙长，会怎么样？",
    ),
    help=Text(
        "Go through the names in `columns`, and collect `form[name]` for each. Put that list inside another list.",
        "依次取出 `columns` 里的每个名字，把 `form[name]` 收集成一个列表，外面再套一层列表。",
    ),
    takeaway=Text(
        "An array knows positions only, so the names must decide the order.",
        "数组只认位置，所以顺序要靠列名来定。",
    ),
)

GAP_AFTER_SCALING = Quiz(
    id="gap-after-scaling",
    variable="gap_after_scaling",
    title=Text("Scaling a gap", "缩放带缺失值的列"),
    section="11.2",
    question=Text(
        "A column holds 10, NaN and 30. What does `StandardScaler` turn it into?",
        "某一列是 10、NaN、30。经过 `StandardScaler` 以后是什么？",
    ),
    options=(
        Option(
            Text("−1, 0, 1", "−1、0、1"),
            Text(
                "That would be filling the gap, which is another step's job.",
                "这等于把缺失值填上了，而填补是另一个步骤的事。",
            ),
            "scaler-fills-gaps",
        ),
        Option(
            Text("NaN, NaN, NaN", "NaN、NaN、NaN"),
            Text(
                "The formula with NumPy's `mean` would give that. The scaler skips gaps when it learns.",
                "用 NumPy 的 `mean` 自己套公式才会这样。缩放器学习时会跳过缺失值。",
            ),
            "gap-spoils-column",
        ),
        Option(
            Text("−1, NaN, 1", "−1、NaN、1"),
            Text(
                "It learns mean 20 and deviation 10 from the two values, and passes the gap on.",
                "它从两个数学到均值 20、标准差 10，缺失值原样往下传。",
            ),
        ),
        Option(
            Text("Nothing: it stops with an error", "没有结果，它会报错"),
            Text(
                "The error in the lesson came one step later. Which step raised it?",
                "课文里的报错出在后面一步。是谁报的错？",
            ),
            "expects-an-error",
        ),
    ),
)

ONE_HOT_NEEDS_SCALING = Quiz(
    id="one-hot-needs-scaling",
    variable="one_hot_needs_scaling",
    title=Text("Noughts and ones", "只有 0 和 1 的列"),
    section="11.3",
    question=Text(
        "Next to standardized measurements, why can one-hot columns be left unscaled?",
        "和标准化后的数值列放在一起时，独热编码的列为什么可以不缩放？",
    ),
    options=(
        Option(
            Text(
                "They have no unit, and are too small to drown the rest",
                "它们没有单位，差距最多是 1，压不倒别的列",
            ),
            Text(
                "Two rows differ by at most 1 in such a column, which is in the same league as z-scores.",
                "两行在这样的列上最多相差 1，和 z 分数是一个量级。",
            ),
        ),
        Option(
            Text(
                "They already have a mean of 0 and a standard deviation of 1",
                "它们的均值本来就是 0，标准差本来就是 1",
            ),
            Text(
                "Try the mean of 0, 1, 0, 1. Lying between 0 and 1 is not being standardized.",
                "算一算 0、1、0、1 的均值。在 0 和 1 之间，不等于已经标准化。",
            ),
            "zero-one-is-standardized",
        ),
        Option(
            Text("KNN leaves them out when it measures a distance", "KNN 算距离时不看这些列"),
            Text(
                "KNN uses every column that it is given. Otherwise, why encode them?",
                "交给 KNN 的每一列都会参与计算，不然何必编码呢？",
            ),
            "one-hot-is-ignored",
        ),
        Option(
            Text(
                "A scaler would stop with an error, since they stand for text",
                "它们代表的是文字，交给缩放器会报错",
            ),
            Text(
                "After encoding they are ordinary numbers. A scaler would accept them; it is just not needed.",
                "编码以后它们就是普通的数了。缩放器能处理，只是没有必要。",
            ),
            "expects-an-error",
        ),
    ),
)

MODEL_FROM_A_STRANGER = Quiz(
    id="model-from-a-stranger",
    variable="model_from_a_stranger",
    title=Text("A gift in the group chat", "群里发来的模型"),
    section="11.4",
    question=Text(
        "A stranger posts `best_model.joblib` in a group chat. What should you do?",
        "群里有个陌生人发了一个 `best_model.joblib`。你该怎么做？",
    ),
    options=(
        Option(
            Text("Load it: a model file holds only numbers", "直接加载，模型文件里只有数字"),
            Text(
                "It holds instructions for rebuilding Python objects, and those can do anything.",
                "文件里存的是重建 Python 对象的指令，这些指令什么事都能做。",
            ),
            "model-file-is-data",
        ),
        Option(
            Text(
                "Load it, and inspect it before calling `predict`",
                "先加载，检查一下再调用 `predict`",
            ),
            Text(
                "That is too late: hidden code runs during `load` itself.",
                "来不及了，藏在里面的代码在 `load` 的时候就会执行。",
            ),
            "loading-is-harmless",
        ),
        Option(
            Text(
                "Load it if your scikit-learn has the same version",
                "只要 scikit-learn 版本相同就可以加载",
            ),
            Text(
                "The same version helps a model to work. It says nothing about who made the file.",
                "版本相同只关系到模型能不能用，和文件安不安全无关。",
            ),
            "version-means-safe",
        ),
        Option(
            Text("Leave it, and train a model yourself", "不加载，自己训练一个"),
            Text(
                "Loading it is like running a stranger's program.",
                "加载它，就等于运行陌生人给的程序。",
            ),
        ),
    ),
)

READ_THE_ALARM = Quiz(
    id="read-the-alarm",
    variable="read_the_alarm",
    title=Text("Read the z-scores", "从 z 分数看问题"),
    section="11.5",
    question=Text(
        "The stored mean mass is 4,200 g, and the deviation 800 g. Today all 100 penguins have a mass z-score near −5.24; the other columns look normal. What is the likeliest cause?",
        "存下来的体重均值是 4200 克，标准差是 800 克。今天 100 只企鹅的体重 z 分数全在 −5.24 左右，其他列都正常。最可能的原因是什么？",
    ),
    options=(
        Option(
            Text(
                "Chance: no batch has a mean of exactly 0", "碰巧而已，哪一批的均值都不会正好是 0"
            ),
            Text(
                "Chance moves the mean of 100 rows by up to about 0.3. How far is this?",
                "100 行数据的均值，碰巧也就偏 0.3 左右。现在偏了多少？",
            ),
            "drift-is-chance",
        ),
        Option(
            Text("The masses were typed in kilograms", "体重是按千克输入的"),
            Text(
                "4200 − 5.24 × 800 is only a few grams, and a penguin weighs a few kilograms.",
                "4200 − 5.24 × 800 只有几克，而企鹅的体重正好是几千克。",
            ),
        ),
        Option(
            Text("The masses were missing, and were filled in", "体重都缺失了，是填补上去的"),
            Text(
                "The filler is the training median. Would its z-score be far from 0?",
                "填上去的是训练集的中位数，它的 z 分数会离 0 很远吗？",
            ),
            "filler-is-extreme",
        ),
        Option(
            Text("The penguins are about 5 g lighter this year", "今年的企鹅轻了 5 克左右"),
            Text(
                "z counts deviations, not grams. Turn −5.24 back into a mass.",
                "z 数的是标准差的个数，不是克数。把 −5.24 还原成体重看看。",
            ),
            "z-counts-points",
        ),
    ),
)

NUMBERS_THAT_ARE_NAMES = Quiz(
    id="numbers-that-are-names",
    variable="numbers_that_are_names",
    title=Text("Islands with numbers", "编了号的岛"),
    section="11.3",
    question=Text(
        "Another station writes its islands as the codes 1, 2 and 3. What does that column need?",
        "另一个考察站用代号 1、2、3 来记录岛屿。这一列该怎样处理？",
    ),
    options=(
        Option(
            Text("Standardizing, since it holds numbers", "标准化，因为它是数字"),
            Text(
                "It would run, but island 2 would still lie halfway between the others. Does it?",
                "运行是能运行，可 2 号岛仍然夹在另外两个的正中间。真是这样吗？",
            ),
            "category-as-number",
        ),
        Option(
            Text("Nothing, since the numbers are small", "不用处理，因为数都很小"),
            Text(
                "Size is not the trouble. Are islands 1 and 3 really twice as different as 1 and 2?",
                "问题不在大小。1 号和 3 号的差别，真是 1 号和 2 号的两倍吗？",
            ),
            "small-needs-nothing",
        ),
        Option(
            Text("One-hot encoding", "独热编码"),
            Text(
                "The codes are names that look like numbers, as postcodes are.",
                "这些代号只是写成数字的名字，和邮政编码一样。",
            ),
        ),
    ),
)

AFTER_THE_ALARM = Quiz(
    id="after-the-alarm",
    variable="after_the_alarm",
    title=Text("The alarm rings", "警报响了"),
    section="11.5",
    question=Text(
        "The alarm rings for one column. What do you do first?", "有一列报警了，你先做什么？"
    ),
    options=(
        Option(
            Text("Find out what changed in that column", "查清这一列发生了什么变化"),
            Text(
                "A new unit calls for mending the data, and a real change for retraining. The alarm cannot tell you which.",
                "换了单位就改正数据，真的变了就重新训练。是哪一种，警报不会告诉你。",
            ),
        ),
        Option(
            Text("Refit just the scaler on the new rows", "只用新数据重新拟合缩放器"),
            Text(
                "That silences the alarm whatever the cause. If the penguins really grew, KNN would be told that they are average.",
                "不管原因是什么，这样做警报都会停。可如果企鹅真的长大了，KNN 却会以为它们个头普通。",
            ),
            "refit-on-test",
        ),
        Option(
            Text("Nothing, as long as there is no error message", "只要程序不报错，就不用管"),
            Text(
                "The flippers in centimetres gave no error either.",
                "鳍肢长改用厘米那一次，程序也没有报错。",
            ),
            "no-error-no-problem",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="11_real_use",
    title=Text("11 Into real use", "11 投入实际使用"),
    exercises=(
        PREPARE_ONE_PENGUIN,
        FILL_THEN_SCALE,
        PREPARE_FLATS,
        DRIFT_ALARM,
        SAVE_WHOLE_PIPELINE,
        FORM_TO_ROW,
        GAP_AFTER_SCALING,
        ONE_HOT_NEEDS_SCALING,
        MODEL_FROM_A_STRANGER,
        READ_THE_ALARM,
    ),
    in_lesson=(NUMBERS_THAT_ARE_NAMES, AFTER_THE_ALARM),
)
