"""From what was handed in to submissions that are ready to run."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from scalelab.grading import handins, limits, names, notebook
from scalelab.grading.recognition import recognise
from scalelab.grading.records import Submission, Ungradable
from scalelab.text import Text


def read(source: Path) -> list[Submission]:
    found = [_submission(names.plain(file), content) for file, content in handins.find(source)]
    if not found:
        raise Ungradable(Text("there are no files in it", "里面没有文件"))
    seen: Counter[str] = Counter()
    submissions = []
    for each, by_path in zip(found, names.from_paths([each.file for each in found]), strict=True):
        seen[each.file] += 1  # A zip can hold one name twice.
        file = each.file if seen[each.file] == 1 else f"{each.file} [{seen[each.file]}]"
        submissions.append(replace(each, file=file, student=each.student or by_path))
    return submissions


def _submission(file: str, content: bytes | Text) -> Submission:
    if isinstance(content, Text):
        return Submission(file, reason=content)
    try:
        cells = notebook.parse(content)
    except ValueError:
        return Submission(file, reason=_why_no_notebook(file.lower(), content))
    if sum(len(cell.source) for cell in cells if cell.is_code) > limits.CODE_BYTES:
        large = Text("too large: over {n} MB of code", "太大：代码超过 {n} MB")
        return Submission(file, reason=large.format(n=limits.CODE_BYTES // limits.MB))
    code = notebook.code_of(cells)
    student = names.from_cells(code)
    try:
        return Submission(file, student, recognise(cells), code)
    except Ungradable as refusal:
        return Submission(file, student, reason=refusal.reason)


def _why_no_notebook(file: str, content: bytes) -> Text:
    if not content:
        return Text("an empty file", "空文件")
    if file.endswith(".ipynb"):
        return Text(
            "damaged, incomplete or not saved by Jupyter",
            "文件已损坏、不完整，或不是 Jupyter 保存的",
        )
    if file.endswith((".rar", ".7z", ".tar", ".gz", ".tgz")):
        return Text("not a zip: unpack it first", "不是 zip 格式，请先解压")
    return Text("not a notebook (.ipynb)", "不是笔记本文件（.ipynb）")
