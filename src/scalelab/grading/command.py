"""The command from end to end, and what it prints."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from scalelab import catalogue, course
from scalelab.grading import batch, pages, publishing, reading, spreadsheets
from scalelab.grading.records import Submission, Ungradable
from scalelab.text import Text

_FILES = {
    "grades.csv": spreadsheets.grades_csv,
    "answers.csv": spreadsheets.answers_csv,
    "gradebook.xlsx": spreadsheets.gradebook,
    "report.html": pages.report,
}


def grade(source: Path, out: Path, settings: batch.Settings) -> list[Submission]:
    try:
        _check_out(source, out)
        submissions = reading.read(source)
    except Ungradable as refusal:
        sys.exit(f"scalelab: {source}: {refusal.reason}")
    course.make_users_folder(out)
    label, unit = Text("Grading", "正在评分"), Text("file", "份")
    with tqdm(total=len(submissions), desc=str(label), unit=str(unit)) as bar:
        graded = grade_all(submissions, replace(settings, private=(source, out)), bar.update)
    kept = publishing.publish(out, _outputs(graded))
    for line in _account(graded, kept, out):
        print(line)
    return graded


def grade_all(
    submissions: Sequence[Submission],
    settings: batch.Settings,
    on_done: Callable[[], object] = int,
) -> list[Submission]:
    jobs = [
        batch.Job(catalogue.worksheet(each.worksheet.name), each.cells)
        for each in submissions
        if each.worksheet
    ]
    results = iter(batch.run_all(jobs, settings, lambda *_: on_done()))

    def graded(submission: Submission) -> Submission:
        fields = {key: value for key, value in vars(next(results)).items() if key != "flags"}
        return replace(submission, cells=(), **fields)

    return [graded(each) if each.worksheet else each for each in submissions]


def _check_out(source: Path, out: Path) -> None:
    if source.resolve() in (out.resolve(), (out / "feedback").resolve()):
        raise Ungradable(
            Text(
                "the results would be mixed with the hand-ins: choose another --out",
                "结果会和作业混在一起，请用 --out 另选一个文件夹",
            )
        )
    publishing.check_writable(out, _FILES)


def _outputs(graded: Sequence[Submission]) -> Iterator[tuple[str, bytes]]:
    yield from pages.feedback(graded)
    for name, make in _FILES.items():
        yield name, make(graded)


def _account(graded: Sequence[Submission], kept: list[Path], out: Path) -> Iterator[Text]:
    failed = [each for each in graded if each.reason]
    for each in failed:
        line = Text("Not graded: {file}: {why}", "未评分：{file}：{why}")
        yield line.format(file=each.file, why=each.reason)
    for each in graded:
        if each.was_stopped and not each.reason:
            line = Text(
                "Graded, but some code crashed or went over a limit: {file}",
                "已评分，但有代码崩溃或超出限制：{file}",
            )
            yield line.format(file=each.file)
    for path in kept:
        line = Text("Your own version is kept as {path}", "你修改过的文件已另存为 {path}")
        yield line.format(path=path)
    yield Text(
        "Graded {n} of {total} files. The results are in {out}; start with report.html.",
        "共 {total} 个文件，已评分 {n} 个。结果在 {out}，可以先看 report.html。",
    ).format(n=len(graded) - len(failed), total=len(graded), out=out.resolve())
