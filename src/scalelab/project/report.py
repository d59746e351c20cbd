"""The words under the picture: the verdict, what was left out, each column, and the code."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from scalelab.project.picture import MOST_SHOWN, shorten
from scalelab.project.plan import FOLDS, MOST_ROWS, Plan
from scalelab.project.scores import Comparison
from scalelab.project.state import Spread, State, size_text
from scalelab.style import SCALER_NAMES
from scalelab.text import Text

MOST_LISTED = 50
_FEW_ROWS = 50
_HEADINGS = (
    Text("Column", "列"),
    Text("Share of distance", "占距离的比例"),
    Text("Deviation before scaling", "缩放前的标准差"),
    Text("Outliers", "异常值个数"),
)


@dataclass(frozen=True)
class Report:
    notes: list[str]
    columns: list[tuple[str, ...]]
    script: str

    def __repr__(self) -> str:
        return "\n".join([*self.notes, "", self.script])

    def _repr_html_(self) -> str:
        html = "<ul>" + "".join(f"<li>{escape(note)}</li>" for note in self.notes) + "</ul>"
        if self.script:
            rows = [_row("th", map(str, _HEADINGS)), *(_row("td", row) for row in self.columns)]
            numbers = Text("The columns in figures", "各列的具体数字")
            code = Text("The pipeline's code", "流水线的代码")
            html += (
                f"<details><summary>{numbers}</summary><table>{''.join(rows)}</table></details>"
                f"<details><summary>{code}</summary><pre>{escape(self.script)}</pre></details>"
            )
        # mathjax_ignore keeps dollar signs in column names from being typeset.
        return f'<div class="mathjax_ignore">{html}</div>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def make_report(state: State, spreads: dict[str, Spread], script: str) -> Report:
    notes = list(_about_the_data(state.plan))
    if len(spreads) > MOST_SHOWN:
        wide = Text(
            "The picture shows the {shown} most spread-out of {n} number columns, and the list below the {listed} largest shares at most.",
            "数字列共有 {n} 个，图中只画最分散的 {shown} 个，下面的明细最多列出占比最大的 {listed} 个。",
        )
        notes.append(wide.format(shown=MOST_SHOWN, n=len(spreads), listed=MOST_LISTED))
    if state.comparison is None:
        return Report([str(each) for each in (state.plan.obstacle, *notes)], [], "")
    shares = state.comparison.shares[state.scaler]
    columns: list[tuple[str, ...]] = []
    for name in sorted(shares, key=lambda name: -round(shares[name], 6))[:MOST_LISTED]:
        spread = spreads.get(name)
        figures = (size_text(spread.deviation), str(len(spread.outliers))) if spread else ("", "")
        columns.append((shorten(name, 60), f"{shares[name]:.1%}", *figures))
    return Report([str(each) for each in (verdict(state.comparison), *notes)], columns, script)


def verdict(comparison: Comparison) -> Text:
    means = {name: scores.mean() for name, scores in comparison.scores.items()}
    best = max(means, key=means.__getitem__)
    noise = comparison.scores[best].std()
    if means[best] - comparison.guess <= noise or means[best] <= 0:
        return Text(
            "No scaler clearly beats a blind guess: KNN finds little in these columns about the target.",
            "哪种缩放都不比盲猜明显更好：KNN 从这些列里看不出多少关于目标的信息。",
        )
    close = [name for name in means if means[best] - means[name] <= noise]
    text = Text(
        "{names} scores best, by more than its deviation between folds.",
        "{names}得分最高，领先的幅度超过了它各折得分的标准差。",
    )
    if len(close) > 1:
        text = Text(
            "Too close to call, being within the best one's deviation between folds: {names}.",
            "{names}难分高下：差距没有超过最高者各折得分的标准差。",
        )
    return text.format(names=_listing([str(SCALER_NAMES[name]) for name in close]))


def _listing(names: Iterable[str]) -> Text:
    short = [shorten(name, 40) for name in names]
    shown = short[:8] + [f"… (+{len(short) - 8})"] * (len(short) > 8)
    return Text(", ".join(shown), "、".join(shown))


def _about_the_data(plan: Plan) -> Iterator[Text]:
    task = Text(
        "Predicting {target} as a number from {rows:,} rows; the score is R².",
        "用 {rows:,} 行数据预测数值 {target}，得分是 R²。",
    )
    if plan.classes:
        task = Text(
            "Predicting {target} as a class from {rows:,} rows; the score is accuracy.",
            "用 {rows:,} 行数据预测类别 {target}，得分是准确率。",
        )
    if len(plan.rows) < _FEW_ROWS:
        task += Text(
            "With so few rows, scores are largely luck.", "行数太少，得分很大程度上靠运气。"
        )
    yield task.format(target=shorten(plan.target, 40), rows=len(plan.rows))
    if plan.without_target:
        text = Text("Rows left out for having no target: {n:,}.", "有 {n:,} 行没有目标值，未使用。")
        yield text.format(n=plan.without_target)
    if plan.sampled_from:
        yield Text(
            "For speed, scores and shares come from a random sample of {n:,} of the {total:,} rows.",
            "为了算得快，得分和占比只用了从 {total:,} 行中随机抽取的 {n:,} 行。",
        ).format(n=MOST_ROWS, total=plan.sampled_from)
    if plan.tiny_classes:
        yield Text(
            "Classes left out for having under {folds} rows, one for each fold: {names}.",
            "这些类别不足 {folds} 行，不够每折分一行，未使用：{names}。",
        ).format(folds=FOLDS, names=_listing(f"{k} ({n})" for k, n in plan.tiny_classes.items()))
    left_out = plan.columns.left_out if len(plan.rows) else {}  # No rows say nothing of a column.
    for reason in dict.fromkeys(left_out.values()):
        names = _listing(name for name in left_out if left_out[name] is reason)
        text = Text("Left out ({reason}): {names}.", "未使用（{reason}）：{names}。")
        yield text.format(reason=reason, names=names)
    if plan.gaps:
        yield Text(
            "Gaps are filled with the training rows' median: {names}.",
            "缺失值用训练数据的中位数填补：{names}。",
        ).format(names=_listing(f"{name} ({count})" for name, count in plan.gaps.items()))
    if plan.columns.words:
        text = Text("One-hot encoded, not scaled: {names}.", "做独热编码、不缩放：{names}。")
        yield text.format(names=_listing(plan.columns.words))
    if plan.repeats:
        yield Text(
            "Rows that repeat another: {n:,}. If they are copies, they flatter the scores: remove them first.",
            "有 {n:,} 行和别的行完全相同。如果是重复录入，得分会虚高，请先去重。",
        ).format(n=plan.repeats)
