"""What a student calls: `check`, `hint`, `quiz` and `progress`."""

from collections.abc import Iterable
from difflib import get_close_matches

from scalelab import cards, exercises
from scalelab.cards import Card
from scalelab.checking import Exercise, Quiz, Verdict
from scalelab.text import Text

LABELS = {
    "correct": Text("✓ Correct.", "✓ 答对了。"),
    "wrong": Text("✗ Not yet.", "✗ 还不对。"),
    "unanswered": Text("○ Unanswered.", "○ 还没作答。"),
}
_TINTS = {"correct": cards.GREEN, "wrong": cards.RED, "unanswered": cards.GRAY}

results: dict[str, Verdict] = {}
"""The verdict that counts for each exercise checked so far: its last answered one."""


def check(exercise_id: str, answer: object = ...) -> Verdict:
    """Judge an answer, show a card that says how it went, and return the verdict."""
    exercise = _find(exercise_id)
    if exercise is None:
        return Verdict("unanswered", _unknown(exercise_id, exercises.by_id()))
    verdict = exercise.judge(answer)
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
    quizzes = {key: each for key, each in exercises.by_id().items() if isinstance(each, Quiz)}
    question = quizzes.get(quiz_id)
    if question is None:
        _complain(_unknown(quiz_id, quizzes))
        return
    choices = []
    for letter, option in question.lettered.items():
        verdict = question.judge(letter)
        choices.append((f"{letter}. {option.text}", f"{LABELS[verdict.status]} {verdict.message}"))
    title = Text("Quick quiz (click your answer).", "小测验（点击你的答案）：")
    Card(cards.BLUE, str(title), str(question.question), tuple(choices)).show()


def progress(worksheet: str | None = None) -> None:
    """Show the score of the worksheet whose exercises you have been checking, or the one named."""
    sheet = exercises.worksheets().get(worksheet) if worksheet else exercises.recognise(results)
    if sheet is None:
        nothing_checked = Text(
            "No exercise has been checked yet. Run the answer cells first.",
            "还没有检查过任何练习，请先运行答题单元格。",
        )
        _complain(_unknown(worksheet, exercises.worksheets()) if worksheet else nothing_checked)
        return
    statuses = [results[e.id].status if e.id in results else "unanswered" for e in sheet.exercises]
    lines = [
        f"{number}. {exercise.title} — {LABELS[status]}"
        for number, (exercise, status) in enumerate(zip(sheet.exercises, statuses, strict=True), 1)
    ]
    score = statuses.count("correct")
    title = Text("{sheet}: {score} / {total}", "{sheet}：{score} / {total}").format(
        sheet=sheet.title, score=score, total=len(statuses)
    )
    tint = cards.GREEN if score == len(statuses) else cards.BLUE
    Card(tint, str(title), "\n" + "\n".join(lines)).show()


def _find(exercise_id: object) -> Exercise | None:
    known = exercises.by_id()
    if isinstance(exercise_id, str) and exercise_id in known:
        return known[exercise_id]
    _complain(_unknown(exercise_id, known))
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
