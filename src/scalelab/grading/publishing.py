"""Bringing the views up to date: each file whole or not at all, and never at the teacher's cost."""

import hashlib
from datetime import datetime
from functools import partial
from pathlib import Path

from scalelab.grading import layout, pages, spreadsheets, store, workbook
from scalelab.grading.pages import View
from scalelab.grading.term import Term
from scalelab.text import Text

_MOST_NOTES = 10
_WHOLE_TERM = {
    layout.GRADES: spreadsheets.grades_csv,
    layout.ANSWERS: spreadsheets.answers_csv,
    layout.MISSING: spreadsheets.missing_csv,
    layout.REPORT: pages.report,
}
_LOCKED = Text(
    '{path} could not be updated. If it is open in Excel or WPS, save and close it, then reload the teacher\'s desk or run: scalelab grade --out "{folder}". The new marks are in the book, and what you type will be taken in.',
    '无法更新 {path}。如果它正在 Excel 或 WPS 中打开，请保存并关闭，再刷新教师工作台，或运行：scalelab grade --out "{folder}"。新的成绩已经记下，你填写的内容届时也会读入。',
)


def take_in(record: store.Record, folder: Path) -> list[Text]:
    """Read the workbook if the teacher has saved it since, and keep a copy of it as it was."""
    path = folder / layout.WORKBOOK
    try:
        content = path.read_bytes()
    except FileNotFoundError, PermissionError:  # Unread, it will not be replaced either.
        return []
    if _checksum(content) == store.views(record).get(layout.WORKBOOK, ("", ""))[1]:
        return []
    copy, notes = _keep(folder, path, content), workbook.take_in(record, content)
    store.save_view(record, layout.WORKBOOK, "", _checksum(content))
    if not notes:
        return []
    lines = [Text("Not taken in: {what}", "未读入：{what}").format(what=note) for note in notes]
    if len(lines) > _MOST_NOTES:
        more = Text("… and {n} more.", "……另有 {n} 处。").format(n=len(lines) - _MOST_NOTES)
        lines[_MOST_NOTES:] = [more]
    return [*lines, _kept(copy)]


def plan(record: store.Record, folder: Path, term: Term) -> dict[str, View]:
    """The files that are due. Commit this before writing them, in case of a kill half-way.

    The next run then knows the workbook's edition, and which pages are its own to write again.
    """
    known, edition = store.views(record), workbook.Edition(term)
    others = _pages_in(folder) - known.keys()
    views = [
        View(layout.WORKBOOK, partial(bytes, edition), edition.name),
        *(View(name, partial(make, term)) for name, make in _WHOLE_TERM.items()),
        *pages.written(term),
        *pages.feedback(term, others),
    ]
    store.save_edition(record, edition.name, edition.cells)
    for view in views:
        inputs, checksum = known.get(view.name, (None, ""))
        if inputs != view.inputs:
            store.save_view(record, view.name, "", checksum)
    return {view.name: view for view in views}


def _pages_in(folder: Path) -> set[str]:
    return {f"{layout.FEEDBACK}/{path.name}" for path in (folder / layout.FEEDBACK).glob("*")}


def publish(record: store.Record, folder: Path, views: dict[str, View]) -> list[Text]:
    """Returns what the teacher should know."""
    known, present, notes = store.views(record), _pages_in(folder), []
    # The stale go first: on Windows an old page and a new one may differ only in their capitals.
    for name in (*(known.keys() - views.keys()), *views):
        view, (inputs, checksum) = views.get(name), known[name]
        is_current = view and view.inputs and view.inputs == inputs
        if is_current and (name in present or (folder / name).exists()):
            continue
        try:
            notes += _update(record, folder, name, view, checksum)
        except PermissionError:
            notes.append(_LOCKED.format(path=folder / name, folder=folder))
    return notes


def _update(
    record: store.Record, folder: Path, name: str, view: View | None, checksum: str
) -> list[Text]:
    path, notes = folder / name, []
    content = view.make() if view else None
    old = path.read_bytes() if path.exists() else None
    if old is not None and old != content and _checksum(old) != checksum:
        if name == layout.WORKBOOK:  # Saved a moment ago, and so not yet taken in.
            raise PermissionError
        notes.append(_kept(_keep(folder, path, old)))
    if view and content is not None:
        if content != old:
            _write(path, content)
        store.save_view(record, name, view.inputs, _checksum(content))
    else:
        path.unlink(missing_ok=True)
        store.forget_view(record, name)
    return notes


def _keep(folder: Path, path: Path, content: bytes) -> Path:
    saved = datetime.fromtimestamp(path.stat().st_mtime)
    name = f"{path.stem} {saved:%Y-%m-%d %H%M} {_checksum(content)[:6]}{path.suffix}"
    _write(copy := folder / layout.EARLIER / name, content)
    return copy


def _kept(copy: Path) -> Text:
    return Text("Your own version is kept as {path}", "你修改过的文件已另存为 {path}").format(
        path=copy
    )


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    beside = path.with_name(f"{layout.OWN_PREFIX}next")
    try:
        beside.write_bytes(content)
        beside.replace(path)
    finally:
        beside.unlink(missing_ok=True)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
