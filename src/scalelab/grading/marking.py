"""From a piece of work to its outcome, with all that the pages will later say of it."""

import zlib
from collections.abc import Callable, Sequence
from functools import cache

from scalelab import catalogue, course
from scalelab.catalogue import Worksheet
from scalelab.checking import Verdict
from scalelab.grading import batch, notebook
from scalelab.grading.records import Answer, KnownMistake, Outcome, Work
from scalelab.text import LANGUAGES, Text

_STOPPED = Text("some code crashed or went over a limit", "有代码崩溃或超出限制")
_ODD_LIST = Text(
    "its list of exercises is neither this release's nor the first one's, so check what it is out of",
    "它的题目清单与当前版本和最初版本都不一样，请核对满分",
)


def grade(
    works: Sequence[Work], settings: batch.Settings, on_done: Callable[[Work, Outcome], object]
) -> None:
    runnable, jobs = [], []
    for work in works:
        reason = _unknown_in(work.worksheet) if work.worksheet else work.reason
        if reason or not work.worksheet:
            on_done(work, Outcome(reason=reason))
        else:
            cells = notebook.parse(zlib.decompress(work.notebook)).cells
            runnable.append(work)
            jobs.append(batch.Job(work.worksheet, notebook.code_of(cells)))

    def finish(index: int, result: batch.Result) -> None:
        on_done(runnable[index], _outcome(jobs[index].worksheet, result))

    batch.run_all(jobs, settings, finish)


@cache
def _unknown_in(sheet: Worksheet) -> Text | None:
    known = {*catalogue.names(), *catalogue.ids()}
    unknown = [each for each in (sheet.name, *sheet.ids) if each not in known]
    reason = Text(
        "this release of scalelab does not know {id}: update it, then use --regrade",
        "当前版本的 scalelab 不认识 {id}，请升级后用 --regrade 重新评分",
    )
    return reason.format(id=unknown[0]) if unknown else None


def _outcome(sheet: Worksheet, result: batch.Result) -> Outcome:
    flags = list(result.flags)
    if result.was_stopped and not result.reason:
        flags.append(_STOPPED)
    if sheet not in (catalogue.worksheet(sheet.name), catalogue.first_release().get(sheet.name)):
        flags.append(_ODD_LIST)
    answers = tuple(answer(id, verdict) for id, verdict in result.verdicts.items())
    return Outcome(answers, result.problems, tuple(flags), result.reason)


def answer(exercise_id: str, verdict: Verdict) -> Answer:
    exercise = catalogue.exercise(exercise_id)
    section = _section(exercise.section)
    recipes = [
        KnownMistake(each.message, _section(each.section or exercise.section))
        for each in getattr(exercise, "mistakes", ())
        if each.id == verdict.mistake
    ]
    options = [
        KnownMistake(each.feedback, section, Text(f"{key}.", f"{key}. ") + each.text)
        for key, each in getattr(exercise, "lettered", {}).items()
        if verdict.mistake and each.mistake == verdict.mistake
    ]
    # One id can stand for several recipes or options, so what the check said picks among them.
    known = max(options or recipes, key=lambda each: each.message == verdict.text, default=None)
    said = (verdict.status, verdict.text, verdict.mistake)
    return Answer(exercise_id, exercise.title, section, *said, known)


def _section(number: str) -> Text:
    try:
        return Text(*(course.find_section(number, language).title for language in LANGUAGES))
    except LookupError:
        return Text(number, number)
