"""What a student calls: `check`, `hint`, `quiz` and `progress`."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches

from IPython.core.getipython import get_ipython

from scalelab import cards, catalogue
from scalelab.cards import Card
from scalelab.catalogue import Worksheet
from scalelab.checking import Exercise, Quiz, Verdict
from scalelab.text import Text

LABELS = {
    "correct": Text("✓ Correct.", "✓ 答对了。"),
    "wrong": Text("✗ Not yet.", "✗ 还不对。"),
    "unanswered": Text("○ Unanswered.", "○ 还没作答。"),
}
_RUN_AGAIN = Text("↻ Run it again.", "↻ 需要重新运行。")
_EXTENSION = Text(" (extension)", "（选做）")
_TINTS = {"correct": cards.GREEN, "wrong": cards.RED, "unanswered": cards.GRAY}

results: dict[str, Verdict] = {}
"""The verdict that counts for each exercise checked so far: its last answered one."""
carried: list[Worksheet] = []
"""The lists of exercises that this notebook has given to `setup`."""


def check(exercise_id: str, answer: object = ...) -> Verdict:
    """Judge an answer, show a card that says how it went, and return the verdict."""
    exercise = _find(exercise_id)
    if exercise is None:
        return Verdict("unanswered", _unknown(exercise_id, catalogue.ids()))
    verdict = exercise.judge(answer, getattr(get_ipython(), "user_ns", {}).get("_ih", ()))
    if verdict.status != "unanswered" or exercise.id not in results:
        results[exercise.id] = verdict
    Card(_TINTS[verdict.status], str(LABELS[verdict.status]), verdict.message).show()
    return verdict


def hint(exercise_id: str, step: int = 1) -> None:
    """Show a nudge. `hint(exercise_id, 2)` says more."""
    exercise = _find(exercise_id)
    if exercise is None:
        return
    number = 1 if step == 1 else len(exercise.hints)
    body = exercise.hints[number - 1]
    if number < len(exercise.hints):
        body += Text('For more: `hint("{id}", 2)`', '还想要提示：`hint("{id}", 2)`').format(
            id=exercise.id
        )
    Card(cards.BLUE, str(Text("Hint {n}.", "提示 {n}：").format(n=number)), str(body)).show()


def quiz(quiz_id: str) -> None:
    """Show a question whose options open their feedback when clicked. It is not scored."""
    question = _find(quiz_id)
    if not isinstance(question, Quiz):
        if question:
            _complain(Text("`{id}` is no quiz.", "`{id}` 不是选择题。").format(id=quiz_id))
        return
    choices = []
    for letter, option in question.lettered.items():
        verdict = question.judge(letter)
        choices.append((f"{letter}. {option.text}", f"{LABELS[verdict.status]} {verdict.message}"))
    title = Text("Quick quiz (click your answer).", "小测验（点击你的答案）：")
    Card(cards.BLUE, str(title), str(question.question), tuple(choices)).show()


def progress(worksheet: str | None = None) -> None:
    """Show the score of this worksheet, or of the one named."""
    sheet = _worksheet(worksheet)
    if sheet is None:
        nothing_checked = Text(
            "No exercise has been checked yet. Run the answer cells first.",
            "还没有检查过任何练习，请先运行答题单元格。",
        )
        _complain(_unknown(worksheet, catalogue.names()) if worksheet else nothing_checked)
        return
    status = {key: results[key].status if key in results else "unanswered" for key in sheet.ids}
    # The course's own kernel knows which cells were changed, skipped or run out of order.
    stale: list[str] = getattr(getattr(get_ipython(), "kernel", None), "out_of_date", list)()
    status |= dict.fromkeys(stale, "unanswered")
    lines = [
        f"{number}. {each.title}{_EXTENSION if each.id in sheet.extension else ''}"
        f" — {_RUN_AGAIN if each.id in stale else LABELS[status[each.id]]}"
        for number, each in enumerate(sheet.exercises, 1)
    ]
    if stale:
        not_final = Text(
            "This is not your final score: code changed or ran out of order, so ↻ is not counted. Click ⏩ in the toolbar to run everything from the top.",
            "这还不是最终得分：有的代码改动过，或者没按顺序运行，标着 ↻ 的题还没算分。点工具栏的 ⏩，从头再运行一遍。",
        )
        lines.insert(0, str(not_final))

    def points(ids: Collection[str]) -> str:
        return f"{sum(status[key] == 'correct' for key in ids)} / {len(ids)}"

    title = Text("{sheet}: core {core}", "{sheet}：必做 {core}")
    if sheet.extension:
        title += Text("· extension {extension}", " · 选做 {extension}")
    title = title.format(
        sheet=sheet.title, core=points(sheet.core), extension=points(sheet.extension)
    )
    tint = cards.GREEN if all(status[key] == "correct" for key in sheet.core) else cards.BLUE
    Card(tint, str(title), "\n" + "\n".join(lines)).show()


def _worksheet(name: str | None) -> Worksheet | None:
    """A worksheet that gave `setup` no list has that of the first release."""
    known = [*reversed(carried), *catalogue.first_release().values()]
    if name:
        return next((sheet for sheet in known if sheet.name == name), None)
    best = max(carried or known, key=lambda sheet: len(results.keys() & sheet.ids))
    return best if carried or results.keys() & best.ids else None


def _find(exercise_id: object) -> Exercise | None:
    if isinstance(exercise_id, str):
        with suppress(KeyError):
            return catalogue.exercise(exercise_id)
    _complain(_unknown(exercise_id, catalogue.ids()))
    return None


def _unknown(name: object, known: Iterable[str]) -> Text:
    if not isinstance(name, str):
        return Text(
            'The id comes first, in quotes: `check("the-id", your_answer)`.',
            '练习编号要写在最前面，并加上引号：`check("练习编号", 你的答案)`。',
        )
    message = Text("Nothing here is called `{name}`.", "找不到 `{name}`。").format(name=name[:60])
    close = get_close_matches(name[:60].lower(), known, n=1, cutoff=0.5)
    if close:
        return message + Text("Did you mean `{id}`?", "你想写的是 `{id}` 吗？").format(id=close[0])
    return message + Text("Copy the id from the question.", "请照着题目抄写编号。")


def _complain(message: Text) -> None:
    Card(cards.GRAY, "?", str(message)).show()
