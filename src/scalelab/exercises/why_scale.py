"""Lesson 01: why scale."""

from collections.abc import Iterator

import numpy as np

from scalelab.checking import Function, Level, Mistake, Numbers, Option, Quiz, Value, Worksheet
from scalelab.exercises.common import random_table, standardize
from scalelab.text import Text

_NOT_SQUARED = Text(
    "You shared out the plain differences. A distance adds their squares, so square them first.",
    "你直接用差来算占比了。距离里相加的是差的平方，所以要先平方。",
)
_PERCENT = Text(
    "That is the share as a percentage. The question asks for a decimal between 0 and 1.",
    "你写的是百分数，题目要的是 0 到 1 之间的小数。",
)


def _shares(parts: Numbers) -> Numbers:
    return parts / parts.sum()


def _lengths(differences: Numbers) -> Numbers:
    return np.linalg.norm(differences, axis=-1)


WEIGHT_SHARE = Value(
    id="weight-share",
    variable="weight_share",
    title=Text("Who has the say?", "谁说了算"),
    section="1.2",
    level=Level.BY_HAND,
    given=lambda: (np.array([66.0, 26]) - [58, 22],),
    solution=lambda gaps: _shares(gaps**2)[0],
    mistakes=(
        Mistake("not-squared", lambda gaps: _shares(gaps)[0], _NOT_SQUARED),
        Mistake("percent-for-share", lambda gaps: 100 * _shares(gaps**2)[0], _PERCENT),
        Mistake(
            "other-feature",
            lambda gaps: _shares(gaps**2)[1],
            Text(
                "That is the share of meal time. The question asks about weight.",
                "这是用餐时间的占比，题目问的是体重。",
            ),
        ),
        Mistake(
            "ratio-for-share",
            lambda gaps: (gaps[0] / gaps[1]) ** 2,
            Text(
                "That is how many times more weight counts than time. For a share, divide by the sum of both squares.",
                "你算的是两个平方的倍数关系。求占比，要除以两个平方的和。",
            ),
        ),
        Mistake(
            "share-of-the-root",
            lambda gaps: gaps[0] / _lengths(gaps),
            Text(
                "You divided the difference by the distance. Stay with the squares: this question needs no root.",
                "你是用差除以距离了。请直接用平方来比，这道题不用开方。",
            ),
        ),
        Mistake(
            "square-for-share",
            lambda gaps: gaps[0] ** 2,
            Text(
                "That is weight's square. What part of the sum of both squares is it?",
                "这是体重差的平方。它在两个平方的和里占多少？",
            ),
        ),
    ),
    nudge=Text("Find the two differences, and square each.", "先求出两个差，再把它们分别平方。"),
    help=Text(
        "The share is weight's square ÷ (weight's square + time's square).",
        "占比 = 体重差的平方 ÷（体重差的平方 + 时间差的平方）。",
    ),
    takeaway=Text("Twice the difference, four times the say.", "差是 2 倍，分量就是 4 倍。"),
)

FLATS_DISTANCE = Value(
    id="flats-distance",
    variable="flats_distance",
    title=Text("Two flats", "两套房子"),
    section="1.4",
    level=Level.BY_HAND,
    given=lambda: (np.array([100.0, 15]) - [70, 5], np.array([20.0, 5])),
    solution=lambda gaps, spreads: _lengths(gaps / spreads),
    mistakes=(
        Mistake(
            "not-scaled",
            lambda gaps, spreads: _lengths(gaps),
            Text(
                "That is the raw distance, which adds square metres to years. Divide each difference by its spread first.",
                "这是没缩放的距离，把平方米和年混在一起了。先把每个差除以对应的标准差。",
            ),
        ),
        Mistake(
            "no-square-root",
            lambda gaps, spreads: _lengths(gaps / spreads) ** 2,
            Text(
                "The scaling is right, but this is the sum of the squares. One step is left.",
                "缩放做对了，但这是平方和，还差最后一步。",
            ),
        ),
        Mistake(
            "added-the-differences",
            lambda gaps, spreads: (gaps / spreads).sum(),
            Text(
                "The scaling is right, but you then just added. Square, add, and take the root.",
                "缩放做对了，但你接着就直接相加了。要平方、相加，再开方。",
            ),
        ),
        Mistake(
            "spreads-swapped",
            lambda gaps, spreads: _lengths(gaps / spreads[::-1]),
            Text(
                "The two spreads are swapped. A unit cancels only against itself: square metres by square metres, years by years.",
                "两个标准差用反了。平方米除以平方米，年除以年，单位才能约掉。",
            ),
        ),
        Mistake(
            "divided-after-squaring",
            lambda gaps, spreads: np.sqrt((gaps**2 / spreads).sum()),
            Text(
                "You squared before dividing, so the units do not cancel. Divide each difference first, then square.",
                "你先平方再除，单位就约不干净了。要先把差除以标准差，再平方。",
            ),
        ),
    ),
    nudge=Text(
        "How many spreads apart are the areas? And the ages?",
        "两套房的面积相差几个标准差？房龄呢？",
    ),
    help=Text(
        "Work out 30 ÷ 20 and 10 ÷ 5. Then square, add, and take the root.",
        "先算 30 ÷ 20 和 10 ÷ 5，再平方、相加、开方。",
    ),
    takeaway=Text(
        "Measured in spreads, 10 years is a wider gap than 30 m².",
        "用标准差当尺子来量，差 10 年比差 30 平方米还要远。",
    ),
)

_TO_SECONDS = np.array([1, 60])


def _students(rng: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    for rows in (3, 5, 8):
        table = rng.uniform([45, 5], [120, 30], size=(rows + 1, 2))
        yield table[1:], table[0]


DISTANCES_IN_SECONDS = Function(
    id="distances-in-seconds",
    variable="distances_in_seconds",
    title=Text("From minutes to seconds", "换成秒"),
    section="1.1",
    level=Level.FILL_IN,
    cases=_students,
    solution=lambda table, new: _lengths((table - new) * _TO_SECONDS),
    mistakes=(
        Mistake(
            "test-left-unscaled",
            lambda table, new: _lengths(table * _TO_SECONDS - new),
            Text(
                "The table is in seconds, but the newcomer is still in minutes. Both must be on the same ruler.",
                "表格换成了秒，新同学却还是分钟。两者必须用同一把尺子。",
            ),
        ),
        Mistake(
            "not-converted",
            lambda table, new: _lengths(table - new),
            Text(
                "These distances are still in minutes. Subtract the converted values, not the original ones.",
                "这些距离还是按分钟算的。相减时要用换算后的数，不是原来的数。",
            ),
        ),
        *(
            Mistake(
                "every-column-converted",
                recipe,
                Text(
                    "The weights were multiplied by 60 too. Give a list with one factor for each column.",
                    "体重也被乘了 60。请写一个列表，给每列各指定一个倍数。",
                ),
            )
            for recipe in (
                lambda table, new: _lengths((table - new) * 60),
                lambda table, new: _lengths(table * 60 - new),
            )
        ),
        Mistake(
            "other-feature",
            lambda table, new: _lengths((table - new) * _TO_SECONDS[::-1]),
            Text(
                "You multiplied the weight and left the time alone. Which column holds the minutes?",
                "你乘的是体重，时间却没变。分钟在哪一列？",
            ),
        ),
        Mistake(
            "converted-the-wrong-way",
            lambda table, new: _lengths((table - new) / _TO_SECONDS),
            Text(
                "Dividing minutes by 60 gives hours. A smaller unit needs a larger number.",
                "分钟除以 60 得到的是小时。单位变小，数字应该变大。",
            ),
        ),
        Mistake(
            "column-zeroed",
            lambda table, new: _lengths((table - new) * [0, 60]),
            Text(
                "A factor of 0 wipes the weights out. Which factor leaves a number as it is?",
                "乘 0 会把体重全部抹掉。乘几才能让一个数保持不变？",
            ),
        ),
        Mistake(
            "train-left-unscaled",
            lambda table, new: _lengths(table - new * _TO_SECONDS),
            Text(
                "The newcomer is in seconds, but the table is still in minutes. Subtract from the converted table.",
                "新同学换成了秒，表格却还是分钟。相减时要用换算后的表。",
            ),
        ),
        Mistake(
            "weight-converted-too",
            lambda table, new: _lengths((table - new) * [1000, 60]),
            Text(
                "You turned the kilograms into grams as well. Only the time changes its unit here.",
                "你把千克也换成了克。这道题只换时间的单位。",
            ),
        ),
    ),
    nudge=Text(
        "Which column changes, and by what factor? Who else must change with the table?",
        "哪一列要变？要乘几？除了表格，还有谁也得跟着换算？",
    ),
    help=Text(
        "For grams the factors would be `[1000, 1]`. Multiply both `table` and `newcomer` by your factors, then subtract.",
        "如果是换成克，倍数就是 `[1000, 1]`。把 `table` 和 `newcomer` 都乘上你的倍数，再相减。",
    ),
    takeaway=Text(
        "Whatever is done to the table must be done to each new row.",
        "对表格做了什么，对每个新样本也要做什么。",
    ),
)


def _tables_and_newcomers(
    rng: np.random.Generator, count: int = 4
) -> Iterator[tuple[Numbers, Numbers]]:
    for number in range(count):
        table = random_table(rng, rows=6 + number % 4, columns=2 + number % 3)
        yield table[1:], table[0]


WRITE_DISTANCE_SHARES = Function(
    id="write-distance-shares",
    variable="distance_shares",
    title=Text("Each feature's share", "每个特征占多少"),
    section="1.2",
    level=Level.WRITE,
    core=False,
    cases=_tables_and_newcomers,
    solution=lambda table, new: _shares(((table - new) ** 2).sum(axis=0)),
    mistakes=(
        Mistake(
            "not-squared", lambda table, new: _shares(np.abs(table - new).sum(axis=0)), _NOT_SQUARED
        ),
        Mistake("not-squared", lambda table, new: _shares((table - new).sum(axis=0)), _NOT_SQUARED),
        Mistake(
            "percent-for-share",
            lambda table, new: 100 * _shares(((table - new) ** 2).sum(axis=0)),
            _PERCENT,
        ),
        Mistake(
            "wrong-axis",
            lambda table, new: _shares(((table - new) ** 2).sum(axis=1)),
            Text(
                "You have one share for each row. A feature is a column: which `axis` adds down the columns?",
                "你给每一行算了一个占比。一个特征是一列：`axis` 写几才是竖着加？",
            ),
        ),
        Mistake(
            "not-added",
            lambda table, new: _shares((table - new) ** 2),
            Text(
                "You have one share for every entry of the table. Add up each column's squares first.",
                "你给表里的每一格都算了一个占比。要先把每一列的平方加起来。",
            ),
        ),
        Mistake(
            "totals-for-shares",
            lambda table, new: ((table - new) ** 2).sum(axis=0),
            Text(
                "These are the right totals. What must you divide them by, so that they add up to 1?",
                "每列的总和算对了。再除以什么，它们加起来才等于 1？",
            ),
        ),
        Mistake(
            "added-before-squaring",
            lambda table, new: _shares((table - new).sum(axis=0) ** 2),
            Text(
                "You added the differences before squaring, so pluses and minuses cancel. Square first, then add.",
                "你先把差加起来才平方，正负就互相抵消了。要先平方，再相加。",
            ),
        ),
        Mistake(
            "shares-averaged",
            lambda table, new: np.mean([_shares(row**2) for row in table - new], axis=0),
            Text(
                "You found the shares in each row and averaged them. Here, add up each column's squares first, and divide once at the end.",
                "你先算了每一行的占比，再求平均。这道题要先把每列的平方加起来，最后才做除法。",
            ),
        ),
    ),
    nudge=Text(
        "`(table - newcomer) ** 2` is a table of squares. You need one total for each of its columns.",
        "`(table - newcomer) ** 2` 是一张由平方组成的表，你需要它每一列的总和。",
    ),
    help=Text(
        "Add the squares with `.sum(axis=0)`, then divide those totals by their own `.sum()`.",
        "用 `.sum(axis=0)` 把平方按列加起来，再用这些总和除以它们自己的 `.sum()`。",
    ),
    takeaway=Text(
        "Try it on any table: it shows which features a distance can hear.",
        "拿任何一张表来试，都能看出距离主要由哪些特征决定。",
    ),
)

WRITE_FAIR_NEAREST = Function(
    id="write-fair-nearest",
    variable="fair_nearest",
    title=Text("A search that ignores units", "不怕换单位的最近邻"),
    section="1.4",
    level=Level.WRITE,
    core=False,
    # A wrong method often picks the right row by luck, so there are many trials.
    cases=lambda rng: _tables_and_newcomers(rng, count=100),
    solution=lambda table, new: _lengths((table - new) / table.std(axis=0)).argmin(),
    mistakes=(
        Mistake(
            "not-scaled",
            lambda table, new: _lengths(table - new).argmin(),
            Text(
                "You pick the same rows as the raw distance. Centring, or dividing all columns by one number, changes no neighbour. Each column needs its own spread: which `axis` gives that?",
                "你选出的行和不缩放时一样。只做中心化，或者各列都除以同一个数，邻居都不会变。每列要除以自己的标准差：`axis` 该写几？",
            ),
        ),
        *(
            Mistake(
                "test-left-unscaled",
                recipe,
                Text(
                    "The table is scaled, but the newcomer is still in the old units. Treat both in the same way.",
                    "表格缩放了，新样本却还是原来的单位。两者要做同样的处理。",
                ),
            )
            for recipe in (
                lambda table, new: _lengths(table / table.std(axis=0) - new).argmin(),
                lambda table, new: _lengths(standardize(table) - new).argmin(),
            )
        ),
        Mistake(
            "newcomer-not-centred",
            lambda table, new: _lengths(standardize(table) - new / table.std(axis=0)).argmin(),
            Text(
                "You centred the table but not the newcomer. Subtract the same means from both, or from neither.",
                "表格做了中心化，新样本却没有。要么都减去同样的均值，要么都不减。",
            ),
        ),
        Mistake(
            "fit-on-all-data",
            lambda table, new: _lengths(
                (table - new) / np.vstack([table, new]).std(axis=0)
            ).argmin(),
            Text(
                "The newcomer went into the spreads, so the ruler would change with every new arrival. Measure them from `table` alone.",
                "你把新样本也算进了标准差，这样每来一个人，尺子就变一次。请只用 `table` 来算。",
            ),
        ),
        Mistake(
            "other-scaler",
            lambda table, new: _lengths((table - new) / np.ptp(table, axis=0)).argmin(),
            Text(
                "Dividing by the range removes the unit too, but can pick another row. This question asks for `std`.",
                "除以极差也能去掉单位，但选出的行可能不同。这道题要求用 `std`。",
            ),
        ),
        Mistake(
            "distance-for-row",
            lambda table, new: _lengths((table - new) / table.std(axis=0)).min(),
            Text(
                "That is the smallest distance. Which method gives its position?",
                "这是最小的距离本身。哪个方法给出的是它的位置？",
            ),
        ),
        Mistake(
            "farthest-row",
            lambda table, new: _lengths((table - new) / table.std(axis=0)).argmax(),
            Text(
                "That is the farthest row. The nearest has the smallest distance.",
                "这是最远的那一行。最近的邻居，距离应该最小。",
            ),
        ),
        Mistake(
            "counted-from-one",
            lambda table, new: _lengths((table - new) / table.std(axis=0)).argmin() + 1,
            Text(
                "Your row number is always one too high. Rows count from 0.",
                "你的行号总是大了 1。行号要从 0 数起。",
            ),
        ),
        Mistake(
            "row-for-its-number",
            lambda table, new: table[_lengths((table - new) / table.std(axis=0)).argmin()],
            Text(
                "You found the right row, but returned its values. The question asks for its number.",
                "行找对了，但你返回的是这一行的数据，题目要的是行号。",
            ),
        ),
        Mistake(
            "wrong-axis",
            lambda table, new: _lengths(((table - new) / table.std(axis=0)).T).argmin(),
            Text(
                "You added the squares down the columns. Each row needs one distance: which `axis` adds across?",
                "你把平方竖着加了。每一行要得到一个距离：`axis` 写几才是横着加？",
            ),
        ),
        Mistake(
            "refit-on-test",
            lambda table, new: _lengths(standardize(table) - standardize(new)).argmin(),
            Text(
                "The newcomer was scaled by its own mean and spread, which mixes its features. Use the table's numbers for both.",
                "你用新样本自己的均值和标准差去缩放它，把不同的特征混在了一起。两者都要用从 `table` 算出的数。",
            ),
        ),
    ),
    nudge=Text(
        "It is the search of section 0.5, with one more step between subtracting and squaring.",
        "和 0.5 节找最近邻的做法一样，只是在求差和平方之间多了一步。",
    ),
    help=Text(
        "Divide `table - newcomer` by `table.std(axis=0)`. Square, add with `axis=1`, and use `argmin`.",
        "把 `table - newcomer` 除以 `table.std(axis=0)`，平方后用 `axis=1` 相加，最后用 `argmin`。",
    ),
    takeaway=Text(
        "Kilograms or grams, your search now finds the same neighbour.",
        "不管用千克还是克，你的函数找到的都是同一个邻居。",
    ),
)


def _misleading_tables(rng: np.random.Generator) -> Iterator[tuple[Numbers]]:
    """The widest column wins by any measure of spread, and the other summaries disagree."""
    for lows, highs in (
        ([2009, 20], [2011, 400]),
        ([500, 1, 36], [900, 9, 38]),
        ([800, 0, 100], [802, 1, 1000]),
        ([0, 5000, -900, 40], [2, 5010, -100, 90]),
    ):
        yield (rng.permuted(np.linspace(lows, highs, 12), axis=0),)


LOUDEST_COLUMN = Function(
    id="loudest-column",
    variable="loudest_column",
    title=Text("The loudest column", "哪一列占上风"),
    section="1.3",
    level=Level.FIND_THE_BUG,
    cases=_misleading_tables,
    starter=lambda table: table.mean(axis=0).argmax(),
    solution=lambda table: table.std(axis=0).argmax(),
    mistakes=(
        Mistake(
            "larger-values-dominate",
            lambda table: table.max(axis=0).argmax(),
            Text(
                "The maximum still measures how large the values are, so the years still win. What measures how much they differ?",
                "最大值衡量的还是数有多大，所以选出的仍是年份。什么才能衡量它们相差多少？",
            ),
        ),
        Mistake(
            "wrong-axis",
            lambda table: table.std(axis=1).argmax(),
            Text(
                "Spread is the right idea, but you measured it along each row. Which `axis` gives one number per column?",
                "看分散程度是对的，但你是按行算的。`axis` 写几，才能每列得到一个数？",
            ),
        ),
        Mistake(
            "whole-table",
            lambda table: table.std().argmax(),
            Text(
                "Your function always answers 0, as happens with one spread for the whole table. Each column needs its own: give an `axis`.",
                "你的函数总是回答 0，给整张表只算一个分散程度就会这样。每列都要有自己的：请写上 `axis`。",
            ),
        ),
        Mistake(
            "quietest-column",
            lambda table: table.std(axis=0).argmin(),
            Text(
                "That is the column with the least spread, the one that is drowned out.",
                "这是分散程度最小的一列，它恰恰是被盖过的那个。",
            ),
        ),
        Mistake(
            "smaller-values-dominate",
            lambda table: table.mean(axis=0).argmin(),
            Text(
                "The smallest mean happens to suit the example, but a mean does not say how much values differ. Change what `loudness` measures.",
                "选均值最小的一列，只是碰巧符合这个例子，均值反映不了数值相差多少。该改的是 `loudness` 的算法。",
            ),
        ),
        Mistake(
            "spread-for-column",
            lambda table: table.std(axis=0).max(),
            Text(
                "That is the largest spread itself. The question asks for its column's number.",
                "这是最大的那个标准差，题目要的是它所在的列号。",
            ),
        ),
    ),
    nudge=Text(
        "Adding a million to a column changed no distance. Would it change this function's answer?",
        "给一列都加上一百万，距离不会变。这个函数的答案会不会变？",
    ),
    help=Text(
        "Replace the mean with a measure of spread. Sections 1.3 and 1.4 each show one.",
        "把均值换成衡量分散程度的量，1.3 节和 1.4 节各介绍了一个。",
    ),
    takeaway=Text(
        "A distance hears how much values differ, not how large they are.",
        "距离只看“差多少”，不看“有多大”。",
    ),
)

_AN_ERROR = Text("It stops with an error", "程序报错")
_INCOME = Text("Income dominates the distance", "年收入主导距离")
_PURCHASES = Text("Purchases dominate the distance", "购物次数主导距离")
_BALANCED = Text("KNN balances the two features by itself", "KNN 会自动平衡两个特征")

SUPERMARKET = Quiz(
    id="supermarket",
    variable="supermarket",
    title=Text("The supermarket", "超市的顾客"),
    section="1.3",
    question=Text(
        "A supermarket describes customers by yearly income, from 3 to 100 (in units of 10,000 yuan), and purchases a year, from 1 to 500. Both are spread evenly. KNN runs on these raw values. What happens?",
        "某超市用两个特征描述顾客：年收入 3 到 100（单位：万元），每年购物 1 到 500 次，两者都分布得很均匀。直接用这些原始数值运行 KNN，会怎样？",
    ),
    options=(
        Option(
            _AN_ERROR,
            Text(
                "KNN runs on any numbers, and gives no warning. That is what makes the problem easy to miss.",
                "只要是数字，KNN 就照算不误，连警告都没有。正因如此，这个问题才容易被忽略。",
            ),
            "expects-an-error",
        ),
        Option(
            _INCOME,
            Text(
                "Money sounds big, but KNN sees only the numbers in the table. Work out both ranges in the units given.",
                "钱听起来是大数，可 KNN 只看得见表里的数字。按题目给的单位，算一算两列的极差。",
            ),
            "meaning-decides",
        ),
        Option(
            _PURCHASES,
            Text(
                "The ranges are 499 and 97, so purchases supply 499² ÷ (499² + 97²) = 96.4% of the squared distance.",
                "两列的极差是 499 和 97，购物次数占距离平方的 499² ÷ (499² + 97²) = 96.4%。",
            ),
        ),
        Option(
            _BALANCED,
            Text(
                "KNN only subtracts, squares and adds. Did it balance grams against minutes?",
                "KNN 只会求差、平方、相加。在食堂的例子里，它平衡克和分钟了吗？",
            ),
            "model-balances-itself",
        ),
    ),
)

SUPERMARKET_IN_YUAN = Quiz(
    id="supermarket-in-yuan",
    variable="supermarket_in_yuan",
    title=Text("The supermarket, in yuan", "改用元作单位"),
    section="1.3",
    question=Text(
        "The same supermarket now records income in yuan, from 30,000 to 1,000,000. Purchases still run from 1 to 500. What happens to KNN on the raw values?",
        "还是这家超市，年收入改用元来记，从 30000 到 1000000；购物次数仍是 1 到 500。直接用原始数值运行 KNN，会怎样？",
    ),
    options=(
        Option(
            Text("Nothing changes: the customers are the same", "没有变化，顾客还是那些顾客"),
            Text(
                "They are, but every difference in income is now a number 10,000 times larger.",
                "顾客确实没变，可每一个收入差的数值都变成了原来的 10000 倍。",
            ),
            "units-do-not-matter",
        ),
        Option(
            _INCOME,
            Text(
                "Its range is now 970,000 against 499. The unit alone has changed which feature decides.",
                "现在极差是 970000 对 499。只换了个单位，说了算的特征就换了。",
            ),
        ),
        Option(
            Text("It improves: yuan are more precise", "变得更准，因为元更精确"),
            Text(
                "Multiplying by 10,000 adds no information. What does it do to the spread?",
                "乘 10000 并没有增加任何信息。它让分散程度发生了什么变化？",
            ),
            "smaller-unit-is-better",
        ),
        Option(
            Text(
                "Purchases dominate: they say more about shopping",
                "购物次数主导，因为它更能反映购物习惯",
            ),
            Text(
                "A distance does not know which feature is useful. Compare the two ranges.",
                "距离并不知道哪个特征有用。比一比两列的极差。",
            ),
            "meaning-decides",
        ),
    ),
)

CENTRING_ALONE = Quiz(
    id="centring-alone",
    variable="centring_alone",
    title=Text("Half the cure", "只做一半"),
    section="1.4",
    question=Text(
        "With weight in grams, KNN does badly. A classmate subtracts each column's mean from all the rows, and does nothing else. What happens to the accuracy?",
        "体重以克为单位时，KNN 很不准。有同学给所有数据都减去了各列的均值，别的什么也没做。准确率会怎样？",
    ),
    options=(
        Option(
            Text("It stays exactly as it was", "和原来完全一样"),
            Text(
                "All the points move together, so no distance changes. It is dividing that evens out the spreads.",
                "所有的点一起平移，距离一个也没变。拉平分散程度，靠的是除法。",
            ),
        ),
        Option(
            Text("It recovers: both columns now average 0", "恢复正常，因为两列的均值都是 0 了"),
            Text(
                "Equal means are not equal spreads. Two students 5,000 g apart: how far apart are they afterwards?",
                "均值相同，不等于分散程度相同。原来相差 5000 克的两个人，现在相差多少？",
            ),
            "centring-only",
        ),
        Option(
            Text("It rises a little: the weights are smaller", "略有提高，因为体重的数值变小了"),
            Text(
                "The values are smaller, but a distance uses their differences. Are those smaller?",
                "数值是小了，可距离用的是差。差变小了吗？",
            ),
            "larger-values-dominate",
        ),
        Option(
            Text("KNN fails: some weights are now negative", "没法运行，因为体重出现了负数"),
            Text(
                "A negative value just means below the mean, and a distance handles it like any other.",
                "负数只表示低于均值，照样可以求距离。",
            ),
            "negative-is-an-error",
        ),
    ),
)

TWO_CLERKS = Quiz(
    id="two-clerks",
    variable="two_clerks",
    title=Text("Two clerks", "两位记录员"),
    section="1.4",
    question=Text(
        "Two clerks record the same students, one in grams and minutes, the other in kilograms and seconds. Each centres every column and divides it by its spread. How do their tables compare?",
        "两位记录员记录同一批同学，一位用克和分钟，另一位用千克和秒。他们各自把每列减去均值，再除以标准差。得到的两张表有什么关系？",
    ),
    options=(
        Option(
            Text("The first has weights 1,000 times larger", "第一张表的体重是第二张的 1000 倍"),
            Text(
                "The differences were 1,000 times larger. What about the spread that divided them?",
                "差确实是 1000 倍。那么用来除它的标准差呢？",
            ),
            "unit-survives-scaling",
        ),
        Option(
            Text("In both, all the students have become alike", "两张表里，同学之间都没有差别了"),
            Text(
                "The columns get the same spread, not the students the same values. The heaviest is still the heaviest.",
                "变得相同的是各列的分散程度，不是各位同学的数值。最重的人还是最重。",
            ),
            "scaling-erases-differences",
        ),
        Option(
            Text("They cannot be compared without converting", "不先换算单位，就没法比较"),
            Text(
                "Which unit is left after dividing grams by grams?",
                "“克”除以“克”以后，还剩什么单位？",
            ),
            "must-convert-first",
        ),
        Option(
            Text("They hold the same numbers", "两张表的数完全相同"),
            Text(
                "Each unit cancels, so both clerks get the same table and the same neighbours.",
                "单位都约掉了，所以两人得到同一张表，找到的邻居也一样。",
            ),
        ),
    ),
)

UNIT_FACTOR_SQUARED = Quiz(
    id="unit-factor-squared",
    variable="unit_factor_squared",
    title=Text("From centimetres to millimetres", "厘米换成毫米"),
    section="1.2",
    question=Text(
        "A height column changes from centimetres to millimetres, so its numbers are 10 times larger. What happens to the square that it adds to a distance?",
        "身高这一列从厘米换成毫米，数值变成原来的 10 倍。求距离时，它贡献的那个平方会怎样？",
    ),
    options=(
        Option(
            Text("It stays the same", "不变"),
            Text(
                "The people are the same, but a difference of 2 is now written as 20.",
                "人是没变，可原来的差是 2，现在写成了 20。",
            ),
            "units-do-not-matter",
        ),
        Option(
            Text("It is multiplied by 10", "变成 10 倍"),
            Text(
                "The difference is. What is the next step of a distance?",
                "变成 10 倍的是差。求完差，下一步是什么？",
            ),
            "not-squared",
        ),
        Option(
            Text("It is multiplied by 20", "变成 20 倍"),
            Text(
                "Squaring is not doubling. Compare 2² with 20².",
                "平方不是乘 2。比一比 2² 和 20²。",
            ),
            "doubled-for-squared",
        ),
        Option(
            Text("It is multiplied by 100", "变成 100 倍"),
            Text(
                "2² = 4 becomes 20² = 400. The unit's factor is squared too.",
                "2² = 4 变成了 20² = 400，换单位的倍数也被平方了。",
            ),
        ),
    ),
)

PRESSURE_OR_HUMIDITY = Quiz(
    id="pressure-or-humidity",
    variable="pressure_or_humidity",
    title=Text("Big or spread out?", "数大，还是差得多"),
    section="1.3",
    question=Text(
        "A table holds air pressure, from 1,005 to 1,015 hectopascals, and humidity, from 20 to 90 per cent. Which dominates a raw distance?",
        "一张天气表里，气压从 1005 到 1015（百帕），湿度从 20 到 90（%）。不缩放时，哪个特征主导距离？",
    ),
    options=(
        Option(
            Text("Pressure: its values are larger", "气压，因为它的数值更大"),
            Text(
                "The thousand cancels when we subtract. How much can two pressures differ?",
                "一求差，那一千就减掉了。两个气压最多能差多少？",
            ),
            "larger-values-dominate",
        ),
        Option(
            Text("Humidity: its range is wider", "湿度，因为它的极差更大"),
            Text(
                "A range of 70 against 10: about 49 times the say.",
                "极差是 70 对 10，分量大约是气压的 49 倍。",
            ),
        ),
        Option(
            Text("Neither: each is one column", "都不主导，因为各占一列"),
            Text(
                "Each adds one square, but the squares are not the same size.",
                "两列确实各贡献一个平方，可这两个平方不一样大。",
            ),
            "model-balances-itself",
        ),
    ),
)

WORKSHEET = Worksheet(
    name="01_why_scale",
    title=Text("01 Why scale", "01 为什么要缩放"),
    exercises=(
        WEIGHT_SHARE,
        FLATS_DISTANCE,
        DISTANCES_IN_SECONDS,
        WRITE_DISTANCE_SHARES,
        WRITE_FAIR_NEAREST,
        LOUDEST_COLUMN,
        SUPERMARKET,
        SUPERMARKET_IN_YUAN,
        CENTRING_ALONE,
        TWO_CLERKS,
    ),
    in_lesson=(UNIT_FACTOR_SQUARED, PRESSURE_OR_HUMIDITY),
)
