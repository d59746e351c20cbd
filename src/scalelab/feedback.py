"""What a student calls: `check`, `hint`, `quiz` and `progress`."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches

from IPython.core.getipython import get_ipython

from scalelab import cards, catalogue
from scalelab.assigning import tries
from scalelab.assigning.copies import Copy
from scalelab.cards import Card
from scalelab.catalogue import Worksheet
from scalelab.checking import Exercise, Quiz, Verdict
from scalelab.checking.trial import is_blank
from scalelab.checking.verdict import RECORDED
from scalelab.text import Text

LABELS = {
    "correct": Text("✓ Correct.", "✓ 答对了。"),
    "wrong": Text("✗ Not yet.", "✗ 还不对。"),
    "unanswered": Text("○ Unanswered.", "○ 还没作答。"),
}
_RECORDED = Text("● Recorded.", "● 已记录。")
_NO_HELP = Text("A test has no hints.", "测验没有提示。")
_RUN_AGAIN = Text("↻ Run it again.", "↻ 需要重新运行。")
_EXTENSION = Text(" (extension)", "（选做）")
_TINTS = {"correct": cards.GREEN, "wrong": cards.RED, "unanswered": cards.GRAY}

results: dict[str, Verdict] = {}
"""The verdict that counts for each exercise checked so far: its last answered one."""
carried: list[Worksheet] = []
"""The lists of exercises that this notebook has given to `setup`."""
assigned: dict[str, tuple[Copy, tries.Diary]] = {}
"""By exercise: the student's own copy, in an assignment."""


def take_up(packed: str) -> None:
    copy = Copy.unpack(packed)
    assigned.update(dict.fromkeys(copy.assignment.sheet.ids, (copy, tries.Diary(copy.code))))


def _in_a_test() -> bool:
    return any(copy.assignment.is_test for copy, _ in assigned.values())


def check(exercise_id: str, answer: object = ...) -> Verdict:
    """Judge an answer, show a card that says how it went, and return the verdict."""
    if _in_a_test():
        return _record(exercise_id, answer)
    exercise = _find(exercise_id)
    if exercise is None:
        return Verdict("unanswered", _unknown(exercise_id, catalogue.ids()))
    cells = getattr(get_ipython(), "user_ns", {}).get("_ih", ())
    verdict = exercise.judge(answer, cells)
    if verdict.status != "unanswered" or exercise.id not in results:
        results[exercise.id] = verdict
    if exercise.id in assigned and verdict.status != "unanswered":
        attempt = f"{cells[-1:]}{verdict.text.en}{answer if type(answer) in (str, float) else ''}"
        assigned[exercise.id][1].note(exercise.id, bool(verdict), verdict.mistake, attempt)
    _show(Card(_TINTS[verdict.status], str(LABELS[verdict.status]), verdict.message))
    return verdict


def _record(exercise_id: object, answer: object) -> Verdict:
    """The answer is not even tried, so nothing can tell a right one from a wrong one."""
    if not (isinstance(exercise_id, str) and exercise_id in assigned):
        _complain(_unknown(exercise_id, assigned))
    elif answer is None or is_blank(answer) or (isinstance(answer, str) and not answer.strip()):
        blank = Text("Write your answer and run the cell again.", "写好答案后再运行一次。")
        Card(cards.GRAY, str(LABELS["unanswered"]), str(blank)).show()
    else:
        results[exercise_id] = RECORDED
        Card(cards.BLUE, str(_RECORDED), RECORDED.message).show()
    return RECORDED


def _show(card: Card) -> None:
    """With homework's record of tries, which is thus saved with the notebook."""
    record = {key: each for _, diary in assigned.values() for key, each in diary.record.items()}
    card.show(**({tries.KEY: record} if record else {}))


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


def note_error(exercise_id: str) -> None:
    """An answer cell stopped before its `check`. That is a wrong answer, not a missing one."""
    if not _in_a_test():
        stopped = Text("The cell stopped with an error.", "单元格运行出错了。")
        results.setdefault(exercise_id, Verdict("wrong", stopped))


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
    # The course's own kernel knows which cells were changed, skipped or run out of order.
    stale: list[str] = getattr(getattr(get_ipython(), "kernel", None), "out_of_date", list)()
    if _in_a_test():
        _show_recorded(sheet, stale)
        return
    status = {key: results[key].status if key in results else "unanswered" for key in sheet.ids}
    status |= dict.fromkeys(stale, "unanswered")
    lines = [
        f"{number}. {each.title}{_EXTENSION if each.id in sheet.extension else ''}"
        f" — {_RUN_AGAIN if each.id in stale else LABELS[status[each.id]]}"
        for number, each in enumerate(map(_exercise, sheet.ids), 1)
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
    _show(Card(tint, str(title), "\n" + "\n".join(lines)))


def _show_recorded(sheet: Worksheet, stale: Collection[str]) -> None:
    labels = [
        _RUN_AGAIN if key in stale else _RECORDED if key in results else LABELS["unanswered"]
        for key in sheet.ids
    ]
    title = Text("{sheet}: {n} of {total} recorded", "{sheet}：共 {total} 题，已记录 {n} 题")
    title = title.format(sheet=sheet.title, n=labels.count(_RECORDED), total=len(labels))
    lines = "".join(f"\n{number}. {label}" for number, label in enumerate(labels, 1))
    Card(cards.BLUE, str(title), lines).show()


def _worksheet(name: str | None) -> Worksheet | None:
    """A worksheet that gave `setup` no list has that of the first release."""
    known = [*reversed(carried), *catalogue.first_release().values()]
    if name:
        return next((sheet for sheet in known if sheet.name == name), None)
    best = max(carried or known, key=lambda sheet: len(results.keys() & sheet.ids))
    return best if carried or results.keys() & best.ids else None


def _exercise(key: str) -> Exercise:
    return assigned[key][0].variants[key].exercise if key in assigned else catalogue.exercise(key)


def _find(exercise_id: object) -> Exercise | None:
    if _in_a_test():
        _complain(_NO_HELP)
        return None
    if isinstance(exercise_id, str):
        with suppress(KeyError):
            return _exercise(exercise_id)
    _complain(_unknown(exercise_id, [*assigned, *catalogue.ids()]))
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
