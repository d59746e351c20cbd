"""From a piece of work to its outcome, with all that the pages will later say of it."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from scalelab import catalogue, course, sources
from scalelab.assigning.copies import Copy
from scalelab.catalogue import Worksheet
from scalelab.checking import Exercise, Function, Verdict
from scalelab.grading import alike, batch, notebook
from scalelab.grading.records import Answer, FirstTry, KnownMistake, Outcome, Work
from scalelab.text import LANGUAGES, Text

_STOPPED = Text("some code crashed or went over a limit", "有代码崩溃或超出限制")
_IS_KEY = Text(
    "it is the teacher's key, not the student's copy", "这是教师用的答案，不是发给学生的那一份"
)
_NOT_IN_BOOK = Text(
    "it was not assigned from this book: give --out the folder that scalelab assign wrote",
    "这份作业不是从这本成绩册布置的：--out 要写 scalelab assign 所用的文件夹",
)
_ODD_LIST = Text(
    "its list of exercises is neither this release's nor the first one's, so check what it is out of",
    "它的题目清单与当前版本和最初版本都不一样，请核对满分",
)


def grade(
    works: Sequence[Work],
    copies: Mapping[str, Copy],
    settings: batch.Settings,
    on_done: Callable[[Work, Outcome], object],
) -> None:
    """An assigned copy has its list of exercises and its values from `copies`, not from its file."""
    runnable, jobs = [], []
    for work in works:
        if copy := copies.get(work.copy):
            work = replace(work, worksheet=copy.assignment.sheet)
        reason = _why_not(work, copy)
        if reason or not work.worksheet:
            on_done(work, Outcome(reason=reason))
        else:
            cells = notebook.parse(zlib.decompress(work.notebook)).cells
            runnable.append(work)
            jobs.append(batch.Job(work.worksheet, notebook.code_of(cells), copy))

    def finish(index: int, result: batch.Result) -> None:
        work, job = runnable[index], jobs[index]
        outcome = _assigned(work, job.copy, result) if job.copy else _public(job.worksheet, result)
        stopped = [_STOPPED] * (result.was_stopped and not result.reason)
        flags = (*result.flags, *stopped, *outcome.flags)
        on_done(work, replace(outcome, problems=result.problems, flags=flags, reason=result.reason))

    batch.run_all(jobs, settings, finish)


def _why_not(work: Work, copy: Copy | None) -> Text | None:
    if not (sheet := work.worksheet):
        return work.reason
    if copy:
        return _unknown_in(tuple(each for each in sheet.ids if each not in copy.assignment.own))
    return _NOT_IN_BOOK if work.copy else _unknown_in((sheet.name, *sheet.ids))


@cache
def _unknown_in(names: tuple[str, ...]) -> Text | None:
    known = {*catalogue.names(), *catalogue.ids()}
    unknown = [each for each in names if each not in known]
    reason = Text(
        "this release of scalelab does not know {id}: update it, then use --regrade",
        "当前版本的 scalelab 不认识 {id}，请升级后用 --regrade 重新评分",
    )
    return reason.format(id=unknown[0]) if unknown else None


def _public(sheet: Worksheet, result: batch.Result) -> Outcome:
    usual = (catalogue.worksheet(sheet.name), catalogue.first_release().get(sheet.name))
    answers = (answer(catalogue.exercise(id), verdict) for id, verdict in result.verdicts.items())
    return Outcome(tuple(answers), flags=() if sheet in usual else (_ODD_LIST,))


def _assigned(work: Work, copy: Copy, result: batch.Result) -> Outcome:
    found = notebook.parse(zlib.decompress(work.notebook))
    answers, first_tries = [], []
    for id, verdict in result.verdicts.items():
        exercise, shape = copy.variants[id].exercise, ""
        if isinstance(exercise, Function) and verdict.status != "unanswered":
            shape = alike.shape_of(exercise.variable, notebook.code_of(found.cells))
            model = alike.shape_of(exercise.variable, [sources.solved(copy.variants[id].cell).en])
            shape = alike.MODEL if shape == model else shape
        answers.append(answer(exercise, verdict, is_shuffled=True)._replace(shape=shape))
        if tried := found.first_tries.get(f"{copy.code} {id}"):
            # Only the mistake's id is taken from the file, so no student's text is projected.
            first = Verdict("wrong", Text("", ""), tried.first_mistake)
            first = Verdict("correct", first.text) if tried.first_is_right else first
            first_tries.append(FirstTry(answer(exercise, first, is_shuffled=True), tried.number))
    flags = (_IS_KEY,) if found.metadata.get("kind") == "key" else ()
    return Outcome(tuple(answers), flags=flags, first_tries=tuple(first_tries))


def answer(exercise: Exercise, verdict: Verdict, is_shuffled: bool = False) -> Answer:
    section = _section(exercise.section)
    recipes = [
        KnownMistake(each.message, _section(each.section or exercise.section))
        for each in getattr(exercise, "mistakes", ())
        if each.id == verdict.mistake
    ]
    options = [
        KnownMistake(
            each.feedback,
            section,
            each.text if is_shuffled else Text(f"{key}.", f"{key}. ") + each.text,
        )
        for key, each in getattr(exercise, "lettered", {}).items()
        if verdict.mistake and each.mistake == verdict.mistake
    ]
    # One id can stand for several recipes or options, so what the check said picks among them.
    known = max(options or recipes, key=lambda each: each.message == verdict.text, default=None)
    said = (verdict.status, verdict.text, verdict.mistake)
    return Answer(exercise.id, exercise.title, section, *said, known)


def _section(number: str) -> Text:
    try:
        return Text(*(course.find_section(number, language).title for language in LANGUAGES))
    except LookupError, ValueError:  # A teacher's own question need not name one.
        return Text(number, number)
