"""`scalelab grade`, and what it prints."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Never

from tqdm import tqdm

from scalelab.grading import batch, book
from scalelab.grading.records import Refusal
from scalelab.text import Text

_INTERRUPTED = Text(
    "Stopped. Nothing is lost: run the same command again to go on.",
    "已停止。记录都还在，再运行一次同样的命令即可继续。",
)


@contextmanager
def progress_bar(label: Text) -> Iterator[book.Progress]:
    """It shows once there is something to do."""
    bars: list[tqdm[Never]] = []

    def show(done: int, total: int) -> None:
        if total and not bars:
            bars.append(tqdm(total=total, desc=str(label), unit=str(Text("file", "份"))))
        for bar in bars:
            bar.update(done - bar.n)

    try:
        yield show
    finally:
        for bar in bars:
            bar.close()


def grade(
    sources: Sequence[Path], out: Path, settings: batch.Settings, roster: Path | None, regrade: bool
) -> None:
    try:
        with progress_bar(Text("Grading", "正在评分")) as show:
            change = book.add(out, sources, roster, settings, regrade, show)
    except Refusal as refusal:
        sys.exit(f"scalelab: {refusal.reason}")
    except KeyboardInterrupt:
        print(_INTERRUPTED, file=sys.stderr)
        raise
    for line in _account(change, out):
        print(line)


def _account(change: book.Change, out: Path) -> Iterator[Text]:
    for line in change.added:
        file = line.hand_in.file
        if why := line.outcome.reason:
            yield Text("Not graded: {file}: {why}", "未评分：{file}：{why}").format(
                file=file, why=why
            )
        for why in line.outcome.flags:
            yield Text("Look at {file}: {why}", "请查看 {file}：{why}").format(file=file, why=why)
    for line in change.term.unsettled:
        whose = Text("Whose is {file}? {why}", "{file} 是谁的？{why}")
        yield whose.format(file=line.hand_in.file, why=line.doubt)
    if change.term.unsettled:
        yield Text(
            "These count for nobody until you say whose they are, on the sheet Files of gradebook.xlsx.",
            "请在 gradebook.xlsx 的“文件”表里填上它们是谁的，在此之前不计入任何人的成绩。",
        )
    yield from change.notes
    yield Text(
        "Graded now: {n}. Hand-ins in the book: {total}. Missing: {missing}. The results are in {out}; start with report.html.",
        "本次评分 {n} 份，累计 {total} 份，缺交 {missing} 份。结果在 {out}，可以先看 report.html。",
    ).format(
        n=sum(bool(line.points) for line in change.added),
        total=sum(bool(line.points) for line in change.term.lines),
        missing=len(change.term.missing),
        out=out.resolve(),
    )
