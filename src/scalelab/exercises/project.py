"""Lesson 12: the project."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import sklearn

from scalelab.checking import Function, Level, Mistake, Option, Quiz, Value, Worksheet
from scalelab.exercises import common
from scalelab.text import Text

LEAD = Value(
    id="project-lead",
    variable="lead_and_deviation",
    title=Text("A lead, or luck?", "领先，还是运气"),
    section="12.3",
    level=Level.BY_HAND,
    given=lambda: (np.array([78, 76, 84, 77, 85]), np.array([75, 79, 81, 83, 87])),
    solution=lambda other, robust: [robust.mean() - other.mean(), robust.std()],
    mistakes=(
        Mistake(
            "best-fold-only",
            lambda other, robust: [robust.max() - other.max(), robust.std()],
            Text(
                "You compared the two best folds. One fold can be lucky: compare the means of all five.",
                "你比的是各自最高的一折。一折的高分可能只是运气，要比五折的均值。",
            ),
        ),
        Mistake(
            "sum-not-mean",
            lambda other, robust: [robust.sum() - other.sum(), robust.std()],
            Text(
                "That lead is between the totals. How many folds does each total cover?",
                "你算的是总分之差。每个总分是几折加起来的？",
            ),
        ),
        Mistake(
            "variance-for-deviation",
            lambda other, robust: [robust.mean() - other.mean(), robust.var()],
            Text(
                "The lead is right, but the second number is the variance. One step is left.",
                "领先幅度对了，但第二个数是方差，还差一步。",
            ),
            section="2.2",
        ),
        Mistake(
            "n-minus-one",
            lambda other, robust: [robust.mean() - other.mean(), robust.std(ddof=1)],
            Text(
                "The lead is right, but your deviation divides by n − 1. Here we divide by n.",
                "领先幅度对了，但你的标准差除以了 n − 1，这里要除以 n。",
            ),
            section="2.2",
        ),
        Mistake(
            "deviation-of-the-other-row",
            lambda other, robust: [robust.mean() - other.mean(), other.std()],
            Text(
                "The lead is right, but that deviation belongs to the standardized row. Use the leader's.",
                "领先幅度对了，但你算的是标准化那一行的标准差。要算领先者的。",
            ),
        ),
        Mistake(
            "mean-for-lead",
            lambda other, robust: [robust.mean(), robust.std()],
            Text(
                "The first number is robust scaling's mean. By how much is it above the other mean?",
                "第一个数是稳健缩放的均值。它比另一个均值高多少？",
            ),
        ),
        Mistake(
            "lead-reversed",
            lambda other, robust: [other.mean() - robust.mean(), robust.std()],
            Text(
                "You subtracted the other way round. The one that is ahead has a positive lead.",
                "两个均值减反了。领先的一方，领先幅度应该是正数。",
            ),
        ),
        Mistake(
            "fraction-for-percent",
            lambda other, robust: [(robust.mean() - other.mean()) / 100, robust.std() / 100],
            Text(
                "The working is right, but these are fractions. Give both in percentage points, as in the table.",
                "算法对了，但你写成了小数。请和表格一样，两个数都以百分点为单位。",
            ),
        ),
    ),
    nudge=Text("Start with the mean of each row.", "先求出每一行的均值。"),
    help=Text(
        "Subtract one mean from the other. Then, for the robust row: subtract its mean, square, average, take the root.",
        "两个均值相减就是领先幅度。再对稳健缩放那一行：求差、平方、平均、开方。",
    ),
    takeaway=Text(
        "The lead is far smaller than the deviation: too close to call.",
        "领先的幅度远小于标准差，只能算难分高下。",
    ),
)


def _sheets(rng: np.random.Generator) -> Iterator[tuple[Any, str]]:
    import pandas as pd

    for names, target in ((["area", "age", "price"], "price"), (["rain", "wind", "sun"], "rain")):
        table = pd.DataFrame(common.random_table(rng, 9, 3), columns=names)
        for name, rows in zip(names, rng.permutation(9)[:6].reshape(3, 2), strict=True):
            table.loc[rows, name] = np.nan
        table.insert(0, "id", range(101, 110))
        yield table, target


def _split(rows: Any, target: str, *dropped: str) -> tuple[Any, Any]:
    return rows.drop(columns=list(dropped)), rows[target]


FEATURES = Function(
    id="project-features",
    variable="features_and_target",
    title=Text("Rows in, columns out", "留哪些行，去哪些列"),
    section="12.1",
    level=Level.FILL_IN,
    cases=_sheets,
    solution=lambda table, y: _split(table.dropna(subset=[y]), y, "id", y),
    mistakes=(
        Mistake(
            "dropped-every-gap",
            lambda table, y: _split(table.dropna(), y, "id", y),
            Text(
                "You also lost the rows whose only gap is in a feature. Tell `dropna` which column to look at.",
                "有些行只缺特征、不缺目标，也被你删掉了。要告诉 `dropna` 只看哪一列。",
            ),
        ),
        Mistake(
            "kept-missing-target",
            lambda table, y: _split(table, y, "id", y),
            Text(
                "The rows with no target are still there. Take `X` and `y` from `rows`, once those are gone.",
                "没有目标值的行还在。先把它们去掉，再从 `rows` 里取 `X` 和 `y`。",
            ),
        ),
        Mistake(
            "target-among-features",
            lambda table, y: _split(table.dropna(subset=[y]), y, "id"),
            Text(
                "The target is still in `X`, so a model could read the answer.",
                "预测目标还留在 `X` 里，模型可以直接抄答案。",
            ),
        ),
        Mistake(
            "id-as-feature",
            lambda table, y: _split(table.dropna(subset=[y]), y, y),
            Text(
                "The id is still in `X`. It only names a row, yet it would count in every distance.",
                "编号还留在 `X` 里。它只是一行的名字，却会被算进每一个距离。",
            ),
        ),
        *(
            Mistake(
                "rows-do-not-match",
                recipe,
                Text(
                    "`X` and `y` have different numbers of rows. Take both from `rows`, not from `table`.",
                    "`X` 和 `y` 的行数不一样。两个都要从 `rows` 里取，不要从 `table` 里取。",
                ),
            )
            for recipe in (
                lambda table, y: (table.dropna(subset=[y]).drop(columns=["id", y]), table[y]),
                lambda table, y: (table.drop(columns=["id", y]), table[y].dropna()),
            )
        ),
    ),
    nudge=Text(
        "Which gaps can a pipeline fill, and which can it not? Two columns must stay out of `X`.",
        "哪些缺失值流水线能填，哪些不能？另外，有两列不能进 `X`。",
    ),
    help=Text(
        "`dropna` takes `subset=[...]`. `target` is a variable that holds a name, so it has no quotes.",
        "`dropna` 有个参数 `subset=[...]`。`target` 是存着列名的变量，不要加引号。",
    ),
    takeaway=Text(
        "Every row with an answer is kept, and `X` holds neither the answer nor the id.",
        "有答案的行都留下了，`X` 里既没有答案，也没有编号。",
    ),
)


def _heights(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    import pandas as pd

    for size in (6, 9, 14):
        heights = rng.integers(145, 195, size).astype(float)
        heights[:3] = 2.05, heights[1] / 100, np.nan
        yield (pd.Series(rng.permutation(heights)),)


MEND_UNITS = Function(
    id="project-mend-units",
    variable="all_in_centimetres",
    title=Text("Two units in one column", "一列里有两种单位"),
    section="12.4",
    level=Level.WRITE,
    core=False,
    cases=_heights,
    solution=lambda h: np.where(h < 3, h * 100, h),
    mistakes=(
        Mistake(
            "converted-every-row",
            lambda h: h * 100,
            Text(
                "You multiplied every height, also those already in centimetres. Choose row by row.",
                "你把每个身高都乘了，包括本来就是厘米的。要逐行判断。",
            ),
        ),
        *(
            Mistake(
                "deleted-odd-rows",
                recipe,
                Text(
                    "The heights in metres are gone. You know what they mean, so convert them.",
                    "以米为单位的身高被你删掉了。既然知道它们的意思，就应该换算过来。",
                ),
            )
            for recipe in (lambda h: h[h >= 3], lambda h: h[~(h < 3)], lambda h: h.mask(h < 3))
        ),
        Mistake(
            "only-the-mended-rows",
            lambda h: h[h < 3] * 100,
            Text(
                "These are only the converted heights. Return the others too, each in its place.",
                "这里只有换算过的身高。其余的也要返回，并且各在原位。",
            ),
        ),
        Mistake(
            "wrong-direction",
            lambda h: np.where(h < 3, h, h / 100),
            Text(
                "They now share one unit, but it is metres. The question asks for centimetres.",
                "单位统一了，但统一成了米，题目要的是厘米。",
            ),
        ),
        Mistake(
            "dropped-every-gap",
            lambda h: h.mask(h < 3, h * 100).dropna(),
            Text(
                "The conversion is right, but the gaps are gone, so the heights no longer line up with their rows.",
                "换算对了，但缺失值被删掉了，身高就和原来的行对不上了。",
            ),
        ),
    ),
    nudge=Text(
        "`heights < 3` tells for each row whether it is in metres.",
        "`heights < 3` 会逐行告诉你，这个数是不是以米为单位。",
    ),
    help=Text(
        "`np.where(test, a, b)` takes `a` where the test is true, and `b` elsewhere. A loop works too.",
        "`np.where(条件, a, b)` 在条件成立的位置取 `a`，其余位置取 `b`。用循环也可以。",
    ),
    takeaway=Text(
        "No scaler could have done this: mend the data first, and scale afterwards.",
        "这件事哪种缩放器都做不到：先改正数据，再缩放。",
    ),
)


def _contests(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    import pandas as pd

    for scaler in (sklearn.preprocessing.RobustScaler, sklearn.preprocessing.MinMaxScaler):
        X = common.random_table(rng, 60, 3)
        y = common.standardize(X).sum(axis=1)
        X[rng.random(X.shape) < 0.2] = np.nan
        folds = sklearn.model_selection.KFold(2, shuffle=True, random_state=1)
        yield scaler(), pd.DataFrame(X).add_prefix("x"), pd.Series(y), folds


def _referee(
    scaler: Any,
    X: Any,
    y: Any,
    folds: Any,
    *,
    fill: str = "median",
    order: int = 1,
    early: int = 0,
    cv: int | None = None,
    summary: Any = np.mean,
) -> Any:
    """`early` is how many of the steps are fitted on all rows, before cross-validation."""
    steps = [sklearn.impute.SimpleImputer(strategy=fill), scaler][::order]
    X, y = X.to_numpy(), y.to_numpy()
    for step in steps[:early]:
        X = step.fit_transform(X)
    model = sklearn.pipeline.make_pipeline(*steps[early:], sklearn.neighbors.KNeighborsRegressor())
    return summary(sklearn.model_selection.cross_val_score(model, X, y, cv=cv or folds))


SCORE_SCALER = Function(
    id="project-score-scaler",
    variable="score_scaler",
    title=Text("Be the referee", "当一回裁判"),
    section="12.3",
    level=Level.WRITE,
    cases=_contests,
    solution=_referee,
    mistakes=(
        *(
            Mistake(
                "fit-on-all-data",
                partial(_referee, early=early),
                Text(
                    "The filling or the scaling learned from all the rows, before the folds were made. Both belong inside the pipeline.",
                    "填补或缩放在分折之前就用全部数据学过了。这两步都要放进流水线。",
                ),
            )
            for early in (1, 2)
        ),
        Mistake(
            "filled-with-mean",
            partial(_referee, fill="mean"),
            Text(
                "The gaps were filled with the mean, which is the default. Set the imputer's `strategy`.",
                "缺失值是用均值填的，那是默认做法。请设置填补器的 `strategy`。",
            ),
        ),
        Mistake(
            "ignored-the-scaler",
            lambda scaler, *rest: _referee(sklearn.preprocessing.StandardScaler(), *rest),
            Text(
                "You always standardize, so every contestant would get the same score. Use the `scaler` that is passed in.",
                "你总是在做标准化，这样每位选手的得分都一样。要用传进来的 `scaler`。",
            ),
        ),
        Mistake(
            "own-folds",
            partial(_referee, cv=5),
            Text(
                "You made five folds of your own. Give `cv` the `folds` that are passed in.",
                "你自己另分了五折。要把传进来的 `folds` 交给 `cv`。",
            ),
        ),
        Mistake(
            "not-averaged",
            partial(_referee, summary=np.asarray),
            Text(
                "These are the scores of the single folds. One number is asked for.",
                "这是每一折各自的得分，题目要的是一个数。",
            ),
        ),
        Mistake(
            "no-scaler",
            lambda scaler, *rest: _referee("passthrough", *rest),
            Text(
                "This is the score with no scaling. Is `scaler` in your pipeline?",
                "这是不缩放的得分。`scaler` 放进流水线了吗？",
            ),
        ),
        Mistake(
            "scaled-before-filling",
            partial(_referee, order=-1),
            Text(
                "You scale first and fill afterwards, so the scaler learns from other numbers. Swap the two steps.",
                "你是先缩放、后填补，缩放器学到的数就不一样了。请把这两步对调。",
            ),
        ),
    ),
    nudge=Text(
        "Three steps learn from data. All three go into one pipeline, in the order given.",
        "有三个步骤要从数据里学习，把它们按题目的顺序放进同一条流水线。",
    ),
    help=Text(
        "Give `make_pipeline` a `SimpleImputer`, the scaler and the model. Pass it to `cross_val_score` with `cv=folds`, and average.",
        "把 `SimpleImputer`、缩放器和模型交给 `make_pipeline`，再用 `cross_val_score` 加上 `cv=folds` 打分，最后求均值。",
    ),
    takeaway=Text(
        "Only the scaler changes between calls, so a difference in score is down to it.",
        "每次调用只有缩放器不同，得分的差别就只能来自它。",
    ),
)


def _results(rng: np.random.Generator) -> Iterator[tuple[Any]]:
    import pandas as pd

    # Each column has another winner, their mean a fourth, and a fifth loses cross-validation.
    ranks = np.array([[4, 1, 0], [1, 4, 1], [0, 2, 4], [3, 3, 3], [2, 0, 2]])
    for _ in range(4):
        scores = 0.7 + 0.03 * ranks + rng.uniform(0, 0.02, ranks.shape)
        names = ["raw", "standard", "minmax", "robust", "maxabs"]
        yield (pd.DataFrame(rng.permutation(scores), names, ["train", "cv", "test"]),)


def _choose(results: Any, by: str, report: str = "test") -> tuple[str, float]:
    best = results[by].idxmax()
    return best, results.loc[best, report]


CHOOSE = Function(
    id="project-choose",
    variable="choose_and_report",
    title=Text("Who may choose?", "该由谁来挑"),
    section="12.4",
    level=Level.FIND_THE_BUG,
    cases=_results,
    starter=partial(_choose, by="test"),
    solution=partial(_choose, by="cv"),
    mistakes=(
        Mistake(
            "chose-by-training-score",
            partial(_choose, by="train"),
            Text(
                "A training score rewards remembering the rows. Which score comes from unseen rows, and still leaves the test set alone?",
                "训练得分高，可能只是把数据背下来了。哪个得分来自没见过的数据，又没有动用测试集？",
            ),
        ),
        Mistake(
            "reported-the-choosing-score",
            partial(_choose, by="cv", report="cv"),
            Text(
                "The choice is right, but you report the score that made it, luck included. Report the one that had no say.",
                "选对了，但你报告的正是用来挑选的那个得分，里面含着运气。要报告没参与挑选的那个。",
            ),
        ),
        Mistake(
            "chose-by-test-score",
            partial(_choose, by="test", report="cv"),
            Text(
                "The test set still makes the choice. Look at the line that finds `best`.",
                "做选择的仍然是测试集。看看求 `best` 的那一行。",
            ),
        ),
        Mistake(
            "reported-the-best-test-score",
            lambda results: (results["cv"].idxmax(), results["test"].max()),
            Text(
                "The choice is right, but the score is the highest in the test column, which is another scaler's.",
                "选对了，但你报告的是测试那一列的最高分，那是另一种缩放器的得分。",
            ),
        ),
        Mistake(
            "chose-by-test-score",
            lambda results: _choose(results.assign(all=results.mean(axis=1)), "all"),
            Text(
                "A mean of all three columns still gives the test set a say. Choose by one column alone.",
                "三列一起平均，测试集仍然参与了挑选。只能按其中一列来挑。",
            ),
        ),
    ),
    nudge=Text(
        "One column is doing two jobs: choosing, and judging the choice.",
        "有一列身兼两职：既负责挑选，又负责给挑选的结果打分。",
    ),
    help=Text(
        "The test set is the final exam and must have no say in `best`. Which column holds the mock exams?",
        "测试集是期末考试，不能参与决定 `best`。哪一列是模拟考的成绩？",
    ),
    takeaway=Text(
        "Cross-validation chooses, and the test set judges the choice once.",
        "交叉验证负责挑选，测试集只在最后评判一次。",
    ),
)

STRAY_ENTRY = Quiz(
    id="project-stray-entry",
    variable="project_stray_entry",
    title=Text("One odd cell", "单位不同的一格"),
    section="12.1",
    question=Text(
        "`tables.read` stops: in a column of parcel weights in kilograms, line 17 says `800g`. What should you do?",
        "`tables.read` 报错了：包裹重量这一列的单位是千克，第 17 行却写着 `800g`。该怎么办？",
    ),
    options=(
        Option(
            Text("Remove the letter, leaving 800", "去掉字母，留下 800"),
            Text(
                "The error goes, but the parcel now weighs 800 kg. What unit is the column in?",
                "报错是没了，可这个包裹变成了 800 千克。这一列的单位是什么？",
            ),
            "dropped-the-unit",
        ),
        Option(
            Text("Read the whole column as text", "把整列当成文字读入"),
            Text(
                "Then 1.2 and 1.3 are just two different words, and no longer close together.",
                "那样 1.2 和 1.3 就只是两个不同的词，再也看不出它们很接近。",
            ),
            "numbers-as-text",
        ),
        Option(
            Text("Change it to 0.8, and note that", "改成 0.8，并记下改动"),
            Text(
                "Its meaning is clear, so convert it to the column's unit and say that you did.",
                "它的意思很清楚，换算成这一列的单位，再把改动记下来就行。",
            ),
        ),
        Option(
            Text("Leave it for the scaler, which removes units", "留给缩放器，它能消去单位"),
            Text(
                "A scaler needs numbers, and does the same sum to every row. It cannot convert one of them.",
                "缩放器只认数字，而且对每一行做同样的运算，没法单独换算某一行。",
            ),
            "scaler-cleans-data",
        ),
    ),
)

BLIND_GUESS = Quiz(
    id="project-blind-guess",
    variable="project_blind_guess",
    title=Text("Ninety per cent", "九成的准确率"),
    section="12.3",
    question=Text(
        "In your table 90% of the buses are on time. Predicting on time or late, raw and all three scalers get an accuracy of 0.90 ± 0.01. What can you report?",
        "你的表里，90% 的公交车是准点的。预测“准点还是晚点”，不缩放和三种缩放器的准确率都是 0.90 ± 0.01。可以得出什么结论？",
    ),
    options=(
        Option(
            Text("KNN does no better than a blind guess", "模型并不比盲猜好"),
            Text(
                'Always saying "on time" also scores 0.90. That is the dashed line in the explorer.',
                "每次都答“准点”，也能得 0.90。探索器里的虚线画的就是它。",
            ),
        ),
        Option(
            Text("The model is good, since 0.90 is close to 1", "模型很好，0.90 已经接近 1 了"),
            Text(
                "What would you score by giving the same answer for every bus?",
                "如果对每一辆车都给同一个答案，能得多少分？",
            ),
            "ignored-the-baseline",
        ),
        Option(
            Text("KNN finds 90% of the late buses", "模型能找出 90% 的晚点车"),
            Text(
                "Accuracy counts all the buses. It could be 0.90 with no late bus found at all.",
                "准确率算的是所有的车。哪怕一辆晚点车都没找出来，它也可以是 0.90。",
            ),
            "accuracy-of-the-rare-class",
        ),
        Option(
            Text("Scaling never matters for KNN", "缩放对 KNN 从来没有影响"),
            Text(
                "One table cannot show that, and for the flats it mattered a lot. Has this model learned anything?",
                "一张表证明不了“从来没有”，房源表上影响就很大。先想想：这个模型学到东西了吗？",
            ),
            "one-table-proves-all",
        ),
    ),
)

GIVEAWAY = Quiz(
    id="project-giveaway",
    variable="project_giveaway",
    title=Text("Known too late", "事后才知道的列"),
    section="12.6",
    core=False,
    question=Text(
        "You want to predict a delivery's minutes at the moment it is ordered. Which column must you leave out?",
        "你想在顾客下单的那一刻，预测外卖要送多少分钟。哪一列必须去掉？",
    ),
    options=(
        Option(
            Text("Distance in metres, for its huge spread", "配送距离（米），它太分散了"),
            Text(
                "Scaling deals with a large spread, and the distance is known at once.",
                "分散程度大，缩放就能解决，而且距离在下单时就知道。",
            ),
            "drops-the-dominant-column",
        ),
        Option(
            Text("Weather, because it is text", "天气，它是文字"),
            Text("One-hot encoding turns it into numbers.", "独热编码可以把它变成数字。"),
            "text-is-unusable",
        ),
        Option(
            Text("None: a pipeline prevents all leakage", "都不用去，流水线能防止一切泄露"),
            Text(
                "A pipeline keeps test rows from `fit`. It cannot know when a column becomes known.",
                "流水线能不让 `fit` 看到测试数据，却不知道某一列是什么时候才有的。",
            ),
            "pipeline-stops-all-leaks",
        ),
        Option(
            Text("The customer's rating for speed", "顾客给配送速度的评分"),
            Text(
                "It is given after the delivery. It would raise every score, and be missing when you need it.",
                "评分要送到以后才有。它能抬高所有的得分，真要预测时却拿不到。",
            ),
        ),
    ),
)

SCALING_HURT = Quiz(
    id="project-scaling-hurt",
    variable="project_scaling_hurt",
    title=Text("Not what you hoped", "结果不如所愿"),
    section="12.4",
    question=Text(
        "On your table, raw scores 0.91 ± 0.02 and the best scaler 0.82 ± 0.02. You find no bug and no leaking column. What goes in your report?",
        "在你的表上，不缩放的得分是 0.91 ± 0.02，最好的缩放器只有 0.82 ± 0.02。你没查出代码错误，也没有泄露答案的列。报告该怎么写？",
    ),
    options=(
        Option(
            Text("The first seed with which a scaler wins", "换随机种子，直到缩放获胜再报告"),
            Text(
                "Trying until you like the result reports luck. Would anyone get it with new rows?",
                "试到满意为止，报告的就只是运气。换一批新数据，别人还能得到这个结果吗？",
            ),
            "picked-the-seed",
        ),
        Option(
            Text("Raw wins here, and the likely reason", "这张表不缩放更好，并分析原因"),
            Text(
                "The most spread-out column may also be the most useful, and scaling gives noise an equal say.",
                "最分散的那一列可能恰好最有用，而缩放让噪声也有了同样的发言权。",
            ),
        ),
        Option(
            Text("The scaler, since KNN must be scaled", "仍然选缩放，KNN 必须缩放"),
            Text(
                "Scaling usually helps KNN, but not always. What does your evidence say?",
                "缩放通常对 KNN 有帮助，但不是一定。你的证据是怎么说的？",
            ),
            "scaling-always-helps",
        ),
        Option(
            Text("They are too close to call", "两者难分高下"),
            Text(
                "Set the lead beside the deviation. Which is larger?",
                "把领先的幅度和标准差比一比，哪个大？",
            ),
            "everything-is-a-tie",
        ),
    ),
)

MISSING_TARGET = Quiz(
    id="project-missing-target",
    variable="project_missing_target",
    title=Text("Two kinds of gap", "两种缺失"),
    section="12.1",
    question=Text(
        "You predict second-hand phone prices. Phone 1 has no battery size, and phone 2 has no price. Which can you train on?",
        "你要预测二手手机的价格。甲手机缺电池容量，乙手机缺价格。哪一部可以用来训练？",
    ),
    options=(
        Option(
            Text("Both, with medians filled in", "都可以，用中位数填上"),
            Text(
                "A filled-in price is an answer that you invented. The model would learn it as true.",
                "填上去的价格是你编的答案，模型却会把它当真。",
            ),
            "filled-the-target",
        ),
        Option(
            Text("Phone 1 only", "只有甲"),
            Text(
                "Its price and its other features are real, and the pipeline fills the gap.",
                "它的价格和其余特征都是真的，缺的那一格交给流水线填补。",
            ),
        ),
        Option(
            Text("Neither", "都不可以"),
            Text(
                "One gap in a feature need not cost the whole row. What does an imputer do?",
                "特征缺一格，不必丢掉整行。填补器是做什么用的？",
            ),
            "dropped-every-gap",
        ),
    ),
)

ODD_ROW = Quiz(
    id="project-odd-row",
    variable="project_odd_row",
    title=Text("A real mansion", "真正的豪宅"),
    section="12.4",
    question=Text(
        "Another table has a flat of 600 m². You check the record, and it is true. Your model must price such flats too. What now?",
        "另一张表里有一套 600 平方米的房子。你核对了记录，确有其事，而你的模型也要给这类房子估价。该怎么办？",
    ),
    options=(
        Option(
            Text("Divide it by 10, as before", "和刚才一样，除以 10"),
            Text(
                "That mended a typo. Here it would turn a true value into a false one.",
                "刚才那是改正笔误，现在再除就是把真的改成假的。",
            ),
            "mended-a-true-value",
        ),
        Option(
            Text("Delete it quietly if the score rises", "删掉后分数变高，就悄悄删掉"),
            Text(
                "The score would rise because the exam got easier, and the model would be no better at mansions.",
                "分数变高只是因为考题变简单了，模型照样不会给豪宅估价。",
            ),
            "deleted-odd-rows",
        ),
        Option(
            Text("Keep it, and try robust scaling", "保留它，试试稳健缩放"),
            Text(
                "It stays, and it no longer sets the ruler for all the other flats.",
                "这一行留下了，量其他房子的尺子也不再由它决定。",
            ),
        ),
    ),
)

WORKSHEET = Worksheet(
    name="12_project",
    title=Text("12 Project: your own table", "12 项目：你自己的表格"),
    exercises=(
        LEAD,
        FEATURES,
        MEND_UNITS,
        SCORE_SCALER,
        CHOOSE,
        STRAY_ENTRY,
        BLIND_GUESS,
        GIVEAWAY,
        SCALING_HURT,
    ),
    in_lesson=(MISSING_TARGET, ODD_ROW),
)
