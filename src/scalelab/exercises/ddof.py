"""Lesson 05: the two standard deviations."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from scalelab.checking import (
    Function,
    Level,
    Mistake,
    Numbers,
    Option,
    Quiz,
    Rejected,
    Value,
    Worksheet,
    call,
)
from scalelab.exercises import common
from scalelab.exercises.common import standardize
from scalelab.text import Text

TWO_DEVIATIONS = Value(
    id="two-deviations",
    variable="bus_deviations",
    title=Text("One sum, two deviations", "一个平方和，两个标准差"),
    section="5.1",
    level=Level.BY_HAND,
    given=lambda: (np.array([1.0, 3, 7, 5, 14]),),
    solution=lambda x: [x.std(), x.std(ddof=1)],
    mistakes=(
        Mistake(
            "defaults-swapped",
            lambda x: [x.std(ddof=1), x.std()],
            Text(
                "Both numbers are right, but they are the wrong way round. Which library divides by n − 1?",
                "两个数都算对了，只是位置放反了。除以 n − 1 的是哪个库？",
            ),
        ),
        Mistake(
            "variance-for-deviation",
            lambda x: [x.var(), x.var(ddof=1)],
            Text(
                "Those are the two variances. One step is left for each.",
                "这是两个方差，各自还差最后一步。",
            ),
        ),
        Mistake(
            "same-default",
            lambda x: [x.std(), x.std()],
            Text(
                "You divided by n both times. Left to itself, pandas uses another divisor.",
                "你两次都除以了 n。pandas 默认用的是另一个除数。",
            ),
        ),
        Mistake(
            "n-minus-one",
            lambda x: [x.std(ddof=1), x.std(ddof=1)],
            Text(
                "You divided by n − 1 both times, as a calculator's s key does. Only one of the libraries does that.",
                "你两次都除以了 n − 1，计算器上的 s 就是这么算的。两个库里只有一个这样做。",
            ),
        ),
        Mistake(
            "ddof-outside-divisor",
            lambda x: [x.std(), np.sqrt(x.var() - 1)],
            Text(
                "For pandas you divided by n and then took 1 off the result. The 1 comes off n, before you divide.",
                "算 pandas 的结果时，你先除以 n，再把得数减了 1。应该先从 n 里减去 1，再做除法。",
            ),
        ),
        Mistake(
            "root-before-dividing",
            lambda x: x.std() * np.sqrt(len(x)) / [len(x), len(x) - 1],
            Text(
                "You took the root of the sum and then divided. Divide first; the root comes last.",
                "你先对平方和开方，再做了除法。要先除，最后才开方。",
            ),
        ),
        Mistake(
            "one-added-to-n",
            lambda x: [x.std(), x.std(ddof=-1)],
            Text(
                "For pandas you divided by n + 1. `ddof` is taken off n.",
                "算 pandas 的结果时，你除以了 n + 1。`ddof` 是要从 n 里减去的。",
            ),
        ),
        Mistake(
            "not-averaged",
            lambda x: [x.std() * np.sqrt(len(x))] * 2,
            Text(
                "You took the root of the sum without dividing it. That step is where the two libraries differ.",
                "你没做除法，就直接对平方和开方了。两个库的区别恰恰在这一步。",
            ),
        ),
    ),
    nudge=Text(
        "The two libraries share the sum of 100. What does each divide it by?",
        "两个库用的平方和都是 100。它们各除以几？",
    ),
    help=Text(
        "There are 5 values. Divide by n for NumPy and by n − 1 for pandas, then take each root.",
        "一共 5 个数。NumPy 除以 n，pandas 除以 n − 1，然后各自开方。",
    ),
    takeaway=Text(
        "Only the divisor differs, and the smaller divisor gives the larger deviation.",
        "两者只有除数不同，除数小的，标准差就大。",
    ),
)

MATCH_THE_SCALER = Value(
    id="match-the-scaler",
    variable="phone_divisors",
    title=Text("Make pandas agree", "让 pandas 和缩放器一致"),
    section="5.2",
    level=Level.FILL_IN,
    given=lambda: (np.array([[600.0, 4], [900, 3], [1500, 3], [2600, 1]]),),
    solution=lambda X: X.std(axis=0),
    mistakes=(
        Mistake(
            "n-minus-one",
            lambda X: X.std(axis=0, ddof=1),
            Text(
                "Both numbers are about 15% too large: they divide by n − 1, as pandas does by default. Which argument of `std` changes that?",
                "两个数都大了约 15%，因为它们除以的是 n − 1，这是 pandas 的默认算法。`std` 的哪个参数能改变它？",
            ),
        ),
        Mistake(
            "whole-table",
            np.std,
            Text(
                "That is one deviation for prices and years mixed together. `np.std` works by column only when you give it an `axis`.",
                "你把价格和年数混在一起，只算出了一个标准差。要写上 `axis`，`np.std` 才会按列计算。",
            ),
            section="5.5",
        ),
        Mistake(
            "wrong-axis",
            lambda X: X.std(axis=1),
            Text(
                "That is one deviation for each phone. A scaler needs one for each column.",
                "你给每部手机算了一个标准差，而缩放器需要的是每列一个。",
            ),
            section="5.5",
        ),
        Mistake(
            "variance-for-deviation",
            lambda X: X.var(axis=0),
            Text(
                "Those are the variances, the scaler's `var_`. One more step gives what it divides by.",
                "这是方差，也就是缩放器的 `var_`。还差一步，才是它用的除数。",
            ),
        ),
        Mistake(
            "scaled-table-for-statistics",
            standardize,
            Text(
                "That is the whole standardized table. The question asks only for the two numbers to divide by.",
                "这是标准化后的整张表。题目只要用来做除数的那两个数。",
            ),
        ),
        Mistake(
            "variance-for-deviation",
            lambda X: X.var(axis=0, ddof=1),
            Text(
                "Those are variances, and they divide by n − 1. The scaler uses a deviation: check the method, and then its `ddof`.",
                "这是方差，而且除以的是 n − 1。缩放器用的是标准差：先换方法，再看 `ddof`。",
            ),
        ),
        Mistake(
            "centre-for-divisor",
            lambda X: X.mean(axis=0),
            Text(
                "Those are the means, which the scaler subtracts. What does it divide by afterwards?",
                "这是均值，是缩放器要减去的数。减完以后，它除以什么？",
            ),
        ),
        Mistake(
            "other-scaler",
            lambda X: np.ptp(X, axis=0),
            Text(
                "Those are the ranges, which `MinMaxScaler` divides by. What does `StandardScaler` use?",
                "这是极差，是 `MinMaxScaler` 的除数。`StandardScaler` 用的是什么？",
            ),
        ),
    ),
    nudge=Text(
        "The scaler divides each column by its deviation. Which of the two deviations?",
        "缩放器把每一列除以它的标准差。是哪一种标准差？",
    ),
    help=Text(
        "Call `phones.std(...)`, and set `ddof` so that nothing is taken off n.",
        "调用 `phones.std(...)`，并设置 `ddof`，让除数正好是 n。",
    ),
    takeaway=Text(
        "Those are the scaler's `scale_`. Writing `ddof` out leaves no reader guessing.",
        "这正是缩放器的 `scale_`。把 `ddof` 明明白白写出来，读代码的人就不用猜了。",
    ),
)


def _inspections(rng: np.random.Generator) -> Iterator[tuple[Numbers, int]]:
    for shape, ddof in (((40, 3), 0), ((40, 3), 1), ((6, 6), 1), ((9, 2), 0)):
        yield rng.normal(500, 10, shape), ddof


AVERAGE_ESTIMATE = Function(
    id="average-estimate",
    variable="average_variance",
    title=Text("Be the inspector", "当一回质检员"),
    section="5.3",
    level=Level.FILL_IN,
    cases=_inspections,
    solution=lambda samples, ddof: samples.var(axis=1, ddof=ddof).mean(),
    mistakes=(
        Mistake(
            "wrong-axis",
            lambda samples, ddof: samples.var(axis=0, ddof=ddof).mean(),
            Text(
                "You went down the columns, which mixes bags from different inspections. This time the values that belong together are in a row.",
                "你是按列算的，把不同次抽检的米袋混在了一起。这一题里，同一组的数排在同一行。",
            ),
        ),
        Mistake(
            "whole-table",
            lambda samples, ddof: samples.var(ddof=ddof),
            Text(
                "Without an `axis`, all the bags count as one big sample. Each inspection needs its own variance.",
                "不写 `axis`，所有米袋就被当成了一大组。每次抽检都要单独算一个方差。",
            ),
            section="5.5",
        ),
        *(
            Mistake(
                "ddof-ignored",
                lambda samples, ddof, fixed=fixed: samples.var(axis=1, ddof=fixed).mean(),
                Text(
                    "Your function uses the same divisor whatever `ddof` it is given. Pass that parameter on to `var`.",
                    "不管传入的 `ddof` 是几，你的函数用的都是同一个除数。要把这个参数交给 `var`。",
                ),
            )
            for fixed in (0, 1)
        ),
        Mistake(
            "deviation-for-variance",
            lambda samples, ddof: samples.std(axis=1, ddof=ddof).mean(),
            Text(
                "You averaged the deviations. The question asks for variances: which method did section 5.3 use for those?",
                "你平均的是标准差。题目要的是方差，5.3 节是用哪个方法求的？",
            ),
        ),
        Mistake(
            "not-averaged",
            lambda samples, ddof: samples.var(axis=1, ddof=ddof),
            Text(
                "The variances are right. Step 2 should turn them into one number.",
                "各个方差都对了。第 2 步要把它们变成一个数。",
            ),
        ),
    ),
    nudge=Text(
        "`var` takes the same arguments as `std`. Which `axis` gives one number per row?",
        "`var` 的参数和 `std` 一样。`axis` 写几，才能每行得到一个数？",
    ),
    help=Text(
        "Give `samples.var` an `axis` and `ddof=ddof`. Then take the `mean` of the result.",
        "给 `samples.var` 写上 `axis` 和 `ddof=ddof`，再对结果求 `mean`。",
    ),
    takeaway=Text(
        "Averaging many simulated estimates shows whether a method leans to one side.",
        "把大量模拟出的估计值平均一下，就能看出一种方法有没有偏向。",
    ),
)

CONVERT_DEVIATION = Function(
    id="convert-deviation",
    variable="to_scaler_deviation",
    title=Text("Convert without the data", "没有原始数据也能换算"),
    section="5.4",
    level=Level.WRITE,
    core=False,
    cases=lambda rng: [(rng.uniform(2, 40), n) for n in (2, 3, 8, 30)],
    solution=lambda s, n: s * np.sqrt((n - 1) / n),
    mistakes=(
        Mistake(
            "defaults-swapped",
            lambda s, n: s * np.sqrt(n / (n - 1)),
            Text(
                "You converted the other way, and made the deviation larger. `STDEV.S` is already the larger of the two.",
                "换算的方向反了，标准差被你变得更大了。`STDEV.S` 本来就是两者中较大的那个。",
            ),
        ),
        Mistake(
            "factor-not-rooted",
            lambda s, n: s * (n - 1) / n,
            Text(
                "That factor converts a variance. A deviation is the root of a variance: what happens to the factor?",
                "这个倍数是用来换算方差的。标准差是方差开方得到的，倍数该怎么变？",
            ),
        ),
        Mistake(
            "variance-for-deviation",
            lambda s, n: s**2 * (n - 1) / n,
            Text(
                "That is the scaler's variance. One step is left.",
                "这是缩放器算出的方差，还差最后一步。",
            ),
        ),
        Mistake(
            "deviation-for-variance",
            lambda s, n: np.sqrt(s * (n - 1) / n),
            Text(
                "You took the root of `s` as well, but it is a deviation already. The example hides this, since the root of 1 is 1.",
                "你把 `s` 也开了方，可它已经是标准差了。例子里看不出来，因为 1 开方还是 1。",
            ),
        ),
        Mistake(
            "n-minus-one",
            lambda s, n: s,
            Text(
                "`s` came back unchanged. It divides by n − 1, and the scaler does not.",
                "`s` 原样返回了。它除以的是 n − 1，缩放器可不是。",
            ),
        ),
        Mistake(
            "factor-only",
            lambda s, n: np.sqrt((n - 1) / n),
            Text(
                "That is the right factor, but you never used `s`. The example hides this, since its `s` is 1.",
                "倍数算对了，可是没有用上 `s`。例子里的 `s` 正好是 1，所以看不出来。",
            ),
        ),
        Mistake(
            "factor-fixed",
            lambda s, n: s * 0.8165,
            Text(
                "0.8165 is the factor for three values only. Work it out from `n`.",
                "0.8165 只是三个数时的倍数。倍数要根据 `n` 来算。",
            ),
        ),
        Mistake(
            "missing-brackets",
            lambda s, n: s * np.sqrt(n - 1 / n),
            Text(
                "Python divides before it subtracts, so only the 1 was divided by n. Put the subtraction in brackets.",
                "Python 先算除法再算减法，结果只有 1 被 n 除了。给减法加上括号。",
            ),
        ),
    ),
    nudge=Text(
        "Can you get the sum of the squares back from `s` and `n`?",
        "能不能由 `s` 和 `n` 倒推出平方和？",
    ),
    help=Text(
        "Square `s` and multiply by the divisor that it used. Then do steps 3 and 4 the scaler's way.",
        "把 `s` 平方，再乘上它当初用的除数，就是平方和。然后按缩放器的算法做第三、四步。",
    ),
    takeaway=Text(
        "The factor depends on n alone, never on the values.",
        "这个倍数只和 n 有关，和数据本身无关。",
    ),
)


def _tables_with_constants(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    for rows, columns, constant in ((6, 3, [1]), (4, 4, [0, 3]), (9, 2, [])):
        table = common.random_table(rng, rows, columns)
        table[:, constant] = rng.integers(2, 50, len(constant))
        yield (table,)


def _varies(X: Numbers) -> Any:
    return X.std(axis=0) > 0


_OTHERS_CHANGED = Text(
    "The constant columns are right, but you also changed deviations that were not 0. Replace only the zeros.",
    "不变的列处理对了，可有些不是 0 的标准差也被你改了。只换掉等于 0 的那几个。",
)

CONSTANT_SAFE = Function(
    id="constant-safe",
    variable="standardize_safely",
    title=Text("Never divide by zero", "别除以 0"),
    section="5.6",
    level=Level.WRITE,
    core=False,
    cases=_tables_with_constants,
    tolerance=1e-4,  # Adding a tiny number to each deviation is a fair method too.
    solution=lambda X: np.nan_to_num(standardize(X)),
    mistakes=(
        Mistake(
            "divided-by-zero",
            standardize,
            Text(
                "The constant columns became NaN, from 0 ÷ 0. Change those deviations before you divide.",
                "不变的那几列算成了 0 ÷ 0，得到 NaN。做除法之前，先把这些标准差换掉。",
            ),
        ),
        Mistake(
            "n-minus-one",
            lambda X: np.nan_to_num(standardize(X, ddof=1)),
            common.N_MINUS_ONE.message,
            section="5.2",
        ),
        Mistake(
            "whole-table", common.WHOLE_TABLE.recipe, common.WHOLE_TABLE.message, section="5.5"
        ),
        Mistake(
            "constant-not-centred",
            lambda X: np.where(_varies(X), standardize(X), X),
            Text(
                "The constant columns kept their old values. Skip only the division: the mean is still subtracted.",
                "不变的那几列还是原来的数。要跳过的只是除法，均值照样要减。",
            ),
        ),
        Mistake(
            "constant-dropped",
            lambda X: standardize(X[:, _varies(X)]),
            Text(
                "You dropped the constant columns. That is often sensible, but the scaler keeps the table's shape.",
                "你把不变的列删掉了。平时这样做没问题，但缩放器不会改变表的形状。",
            ),
        ),
        Mistake(
            "every-deviation-replaced",
            lambda X: standardize(X) if _varies(X).all() else X - X.mean(axis=0),
            Text(
                "One constant column stopped all the columns from being divided. Decide for each column separately.",
                "只要有一列不变，你就所有列都不除了。应该每一列单独判断。",
            ),
        ),
        Mistake(
            "other-deviations-changed",
            lambda X: (X - X.mean(axis=0)) / (X.std(axis=0) + 1),
            _OTHERS_CHANGED,
        ),
        Mistake(
            "other-deviations-changed",
            lambda X: (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1),
            _OTHERS_CHANGED,
        ),
        Mistake(
            "array-as-condition",
            lambda X: bool(_varies(X)),
            Text(
                "`if` needs a single `True` or `False`, but comparing an array gives one for each value. Loop over the columns, or use the comparison to pick out the zeros.",
                "`if` 只能判断一个 `True` 或 `False`，数组比较出来的却是一整串。可以用循环逐列判断，也可以用比较的结果把 0 挑出来。",
            ),
        ),
    ),
    nudge=Text(
        "What does the scaler divide by when a deviation is 0?", "标准差为 0 时，缩放器改成除以几？"
    ),
    help=Text(
        "Keep the deviations in a variable. `a[a == 0] = 7` changes every 0 in the array `a` to 7.",
        "先把各列的标准差存进变量。`a[a == 0] = 7` 能把数组 `a` 里所有的 0 换成 7。",
    ),
    takeaway=Text(
        "A constant column becomes zeros, and no NaN reaches the model.",
        "不变的列成了 0，模型就不会遇到 NaN。",
    ),
)


def _judged_tables(rng: np.random.Generator) -> Iterator[tuple[Any, bool, Text]]:
    import pandas as pd  # Here, because every notebook's setup imports this module.

    raw = common.random_table(rng, 10, 2)
    z = standardize(raw)
    scalers_own = Text("the scaler's own output", "缩放器自己的输出")
    uneven = Text("a table whose columns differ in spread", "各列分散程度不同的表")
    for table, expected, what in (
        (z, True, scalers_own),
        (standardize(common.random_table(rng, 30, 3)), True, scalers_own),
        (standardize(raw, ddof=1), False, Text("a table scaled with n − 1", "按 n − 1 缩放的表")),
        # Taken as one pot, these values have a deviation of exactly 1.
        (z * np.sqrt([0.2, 1.8]), False, uneven),
        # The first column is right, and the deviations average 1.
        (np.column_stack([z[:, 0], z * [0.5, 1.5]]), False, uneven),
        (
            z + np.array([-3, 3]),
            False,
            Text("a table whose column means are not 0", "各列均值不为 0 的表"),
        ),
    ):
        yield pd.DataFrame(table), expected, what


def _verdict_on(function: Any, table: Any, expected: bool, what: Text) -> bool:
    said = call(function, table)
    if not isinstance(said, bool | np.bool_):
        raise Rejected(
            Text("Return a single `True` or `False`.", "函数应该只返回一个 `True` 或 `False`。")
        )
    if said != expected:
        text = Text(
            "Your function returned `{said}` for {what}.", "传入{what}，你的函数返回了 `{said}`。"
        )
        raise Rejected(text.format(said=bool(said), what=what))
    return expected


def _centred(table: Any) -> bool:
    return np.allclose(table.mean(), 0)


FALSE_ALARM = Function(
    id="false-alarm",
    variable="is_standardized",
    title=Text("A false alarm", "虚惊一场"),
    section="5.2",
    level=Level.FIND_THE_BUG,
    cases=_judged_tables,
    probe=_verdict_on,
    starter=lambda table: _centred(table) and np.allclose(table.std(), 1),
    solution=lambda table: _centred(table) and np.allclose(table.std(ddof=0), 1),
    mistakes=(
        Mistake(
            "check-loosened",
            lambda table: _centred(table) and np.allclose(table.std(), 1, atol=0.1),
            Text(
                "The scaler's output passes now, but so does a table scaled with n − 1. Keep the comparison strict, and measure the deviation the way the scaler does.",
                "缩放器的输出是通过了，可按 n − 1 缩放的表也通过了。不要放宽比较，而要按缩放器的算法来量标准差。",
            ),
        ),
        Mistake(
            "whole-table",
            lambda table: _centred(table) and np.allclose(table.to_numpy().std(), 1),
            Text(
                "You measure one deviation for the whole table, so a wide column and a narrow one can pass together. Measure each column.",
                "你只量了整张表的一个标准差，一列偏大、一列偏小也可能蒙混过关。每一列都要量。",
            ),
            section="5.5",
        ),
        Mistake(
            "deviation-not-checked",
            _centred,
            Text(
                "Now any table with means of 0 passes, whatever its spread. The deviations still need checking.",
                "现在只要均值是 0 就能通过，分散程度根本没管。标准差还是要检查的。",
            ),
        ),
        Mistake(
            "mean-not-checked",
            lambda table: np.allclose(table.std(ddof=0), 1),
            Text(
                "The deviations are measured correctly now, but a table whose column means are not 0 passes too. Check each column's mean as well.",
                "标准差量对了，可各列均值不是 0 的表也通过了。每一列的均值也要检查。",
            ),
        ),
    ),
    nudge=Text(
        "`table` is a DataFrame. What does its `std()` divide by?",
        "`table` 是 DataFrame，它的 `std()` 除以的是几？",
    ),
    help=Text(
        "The scaler divides by n. Add the argument that makes `table.std` do the same.",
        "缩放器除以 n。给 `table.std` 加一个参数，让它也这样算。",
    ),
    takeaway=Text(
        "The scaler was right all along. A check must use the same definition as the thing it checks.",
        "缩放器一直没错。检查时用的定义，必须和被检查的对象一致。",
    ),
)

SPREADSHEET_DEVIATION = Quiz(
    id="spreadsheet-deviation",
    variable="spreadsheet_deviation",
    title=Text("In a spreadsheet", "在电子表格里验算"),
    section="5.2",
    question=Text(
        "You want to check a `StandardScaler`'s `scale_` in Excel or WPS. Which function gives the same number?",
        "你想在 Excel 或 WPS 里验算 `StandardScaler` 的 `scale_`。哪个函数算出的数和它相同？",
    ),
    options=(
        Option(
            Text("`STDEV.S`", "`STDEV.S`"),
            Text(
                "S is for sample: it divides by n − 1, like pandas.",
                "S 代表样本（sample），它和 pandas 一样除以 n − 1。",
            ),
            "n-minus-one",
        ),
        Option(
            Text("`VAR.P`", "`VAR.P`"),
            Text(
                "That matches `var_`. `scale_` is its root.",
                "它对应的是 `var_`，开方以后才是 `scale_`。",
            ),
            "variance-for-deviation",
        ),
        Option(
            Text("`STDEV.P`", "`STDEV.P`"),
            Text(
                "P is for population: it divides by n, like the scaler.",
                "P 代表总体（population），它和缩放器一样除以 n。",
            ),
        ),
        Option(
            Text("Any whose name starts with `STDEV`", "以 `STDEV` 开头的都行"),
            Text(
                "They do not all use the same divisor: for 1, 2, 3 one gives 1 and another 0.8165.",
                "它们的除数不全一样：对 1、2、3，有的算出 1，有的算出 0.8165。",
            ),
            "same-default",
        ),
    ),
)

WHY_N_MINUS_ONE = Quiz(
    id="why-n-minus-one",
    variable="why_n_minus_one",
    title=Text("What n − 1 is for", "n − 1 是做什么的"),
    section="5.3",
    question=Text(
        "An inspector estimates a factory's variance from four bags. Why does she divide by 3?",
        "质检员抽了四袋米来估计全厂的方差。她为什么除以 3？",
    ),
    options=(
        Option(
            Text("Dividing by 4 is too low on average", "除以 4，平均来说会偏小"),
            Text(
                "Taken together, the bags lie closer to their own mean than to the true one, and n − 1 makes up for that.",
                "总的来说，这几袋米离自己的均值比离真实的均值更近，n − 1 补的就是这部分。",
            ),
        ),
        Option(
            Text("The most extreme bag is left out", "要去掉最极端的那一袋"),
            Text(
                "All four squares are in the sum. Only the divisor changes.",
                "四个平方都加进去了，变的只是除数。",
            ),
            "one-value-dropped",
        ),
        Option(
            Text("It gives the true variance every time", "这样每次都能算出真实的方差"),
            Text(
                "Other bags would give another estimate. How wide was the explorer's histogram for a small n?",
                "换四袋米，估计值就变了。回想一下，n 很小时直方图有多宽？",
            ),
            "unbiased-is-exact",
        ),
        Option(
            Text("Dividing by 4 is too high on average", "除以 4，平均来说会偏大"),
            Text(
                "A smaller divisor makes the result larger still, so it could not cure that.",
                "除数变小，结果只会更大，那就越改越糟了。",
            ),
            "bias-reversed",
        ),
    ),
)

DDOF_AND_KNN = Quiz(
    id="ddof-and-knn",
    variable="ddof_and_knn",
    title=Text("Two classmates, one model", "两位同学，同一个模型"),
    section="5.4",
    question=Text(
        "Two classmates run KNN on the same ten training rows. One scales training and new rows with `ddof=0`, the other with `ddof=1`. How do their predictions compare?",
        "两位同学用同样的十行训练数据做 KNN。缩放训练数据和新数据时，一位都用 `ddof=0`，另一位都用 `ddof=1`。他们的预测结果会怎样？",
    ),
    options=(
        Option(
            Text(
                "`ddof=1` is more accurate, as it suits a sample",
                "`ddof=1` 更准，因为它适合抽样数据",
            ),
            Text(
                "It estimates a variance better on average, but KNN asks only who is nearest. Does that change?",
                "它估计方差时平均来说更准，可 KNN 只关心谁离得近。这一点变了吗？",
            ),
            "ddof-changes-accuracy",
        ),
        Option(
            Text(
                "They differ: the widest column changes the most", "不一样，最分散的那一列变化最大"
            ),
            Text(
                "Each column's z-scores change by a factor that depends on n alone, and the columns share their n.",
                "每列的 z 分数变化的倍数只取决于 n，而各列的 n 是相同的。",
            ),
            "gap-depends-on-values",
        ),
        Option(
            Text("They would agree only with many more rows", "要有很多行数据才会一样"),
            Text(
                "With ten rows the distances do differ, by about 5%. But do some change by a larger factor than others?",
                "只有十行，距离确实相差约 5%。但是，有哪个距离变化的倍数和别的不同吗？",
            ),
            "distance-size-matters",
        ),
        Option(
            Text("They are the same", "完全一样"),
            Text(
                "All distances change by one factor, so the same neighbours vote.",
                "所有距离都差同一个倍数，投票的还是那几个邻居。",
            ),
        ),
    ),
)

CONSTANT_COLUMN_SCALED = Quiz(
    id="constant-column-scaled",
    variable="constant_column_scaled",
    title=Text("A newcomer in a constant column", "不变的列里来了新数"),
    section="5.6",
    core=False,
    question=Text(
        "A `StandardScaler` is fitted on students who are all 16. What does `transform` make of a new student's age of 18?",
        "拟合 `StandardScaler` 时，所有同学都是 16 岁。新同学 18 岁，`transform` 会把他的年龄变成多少？",
    ),
    options=(
        Option(
            Text("0", "0"),
            Text(
                "The training ages became 0 because each equalled the mean. Does 18?",
                "训练数据的年龄变成 0，是因为它们都等于均值。18 也等于均值吗？",
            ),
            "constant-always-zero",
        ),
        Option(
            Text("2", "2"),
            Text(
                "(18 − 16) ÷ 1. The result is still in years: the scaler saw no spread to measure it by.",
                "（18 − 16）÷ 1。这个结果的单位仍然是“岁”，因为缩放器没见过年龄的变化，造不出尺子。",
            ),
        ),
        Option(
            Text("Infinity", "无穷大"),
            Text(
                "The bare formula would divide by 0. What does the scaler put in `scale_` instead?",
                "直接套公式确实会除以 0。可缩放器在 `scale_` 里存的是几？",
            ),
            "divided-by-zero",
        ),
        Option(
            Text("18", "18"),
            Text(
                "The division changes nothing here, but the mean is still subtracted.",
                "这里的除法确实不起作用，但均值照样要减。",
            ),
            "constant-not-centred",
        ),
    ),
)

SCALED_BUT_NOT_ONE = Quiz(
    id="scaled-but-not-one",
    variable="scaled_but_not_one",
    title=Text("Not 1?", "怎么不是 1"),
    section="5.2",
    question=Text(
        "The column is standardized, yet pandas reports a deviation of 1.2247. What should you do?",
        "这一列已经标准化了，pandas 却说它的标准差是 1.2247。该怎么办？",
    ),
    options=(
        Option(
            Text("Run the scaler on it a second time", "用缩放器再缩放一次"),
            Text(
                "The scaler would find mean 0 and deviation 1, and change nothing.",
                "在缩放器看来，均值已经是 0，标准差已经是 1，再来一次也不会变。",
            ),
            "scale-twice",
        ),
        Option(
            Text("Measure again with `ddof=0`", "用 `ddof=0` 重新量一次"),
            Text(
                "The data is fine. It was scaled with n and measured with n − 1.",
                "数据没问题，只是缩放时除以 n，检查时却除以了 n − 1。",
            ),
        ),
        Option(
            Text("Ignore it as a rounding error", "不用管，这是舍入误差"),
            Text(
                "Rounding errors here show up around the 16th digit. A gap of 22% has another cause.",
                "这里的舍入误差要到第 16 位左右才看得出来。差了 22%，一定另有原因。",
            ),
            "blamed-rounding",
        ),
    ),
)

GAP_DEPENDS_ON = Quiz(
    id="gap-depends-on",
    variable="gap_depends_on",
    title=Text("The widest gap", "哪个差得最多"),
    section="5.4",
    question=Text(
        "For which column do NumPy's and pandas' deviations differ by the largest percentage?",
        "对下面哪一列数，NumPy 和 pandas 算出的标准差相差的百分比最大？",
    ),
    options=(
        Option(
            Text("100 house prices, in the millions", "100 套房子的价格，都是几百万"),
            Text(
                "Large values make both deviations large. Their ratio does not depend on the values.",
                "数值大，两个标准差都跟着大，但它们的倍数关系和数值无关。",
            ),
            "gap-depends-on-values",
        ),
        Option(
            Text("10,000 exam marks", "10000 个考试分数"),
            Text(
                "The gap does not pile up with more rows. Dividing by 9,999 is almost dividing by 10,000.",
                "差距不会越积越多。除以 9999 和除以 10000 几乎没有区别。",
            ),
            "gap-grows-with-n",
        ),
        Option(
            Text("4 different heights", "4 个不同的身高"),
            Text(
                "Only n counts, and the smallest n has the widest gap: about 15% here.",
                "差距只看 n，n 越小差得越多，这里约为 15%。",
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="05_ddof",
    title=Text("05 The standard deviation trap", "05 标准差的陷阱"),
    exercises=(
        TWO_DEVIATIONS,
        MATCH_THE_SCALER,
        AVERAGE_ESTIMATE,
        CONVERT_DEVIATION,
        CONSTANT_SAFE,
        FALSE_ALARM,
        SPREADSHEET_DEVIATION,
        WHY_N_MINUS_ONE,
        DDOF_AND_KNN,
        CONSTANT_COLUMN_SCALED,
    ),
    in_lesson=(SCALED_BUT_NOT_ONE, GAP_DEPENDS_ON),
)
