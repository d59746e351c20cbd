"""Each student's working folder: finding it, choosing it, and copying it to a stick."""

import ntpath
import shutil
import time
import unicodedata
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import psutil

from scalelab.edition import Problem
from scalelab.text import Text

STUDENTS = "scalelab-students"
TEACHER = "scalelab-teacher"
LONGEST_NAME = 40
_NO_SUCH_NUMBER = Text("That number is not in the list.", "列表里没有这个序号。")


def drives() -> list[Path]:
    """Not the network's, which can take minutes to answer."""
    return [Path(each.mountpoint) for each in psutil.disk_partitions() if "rw" in each.opts]


def of_students(root: Path) -> list[Path]:
    """In this edition, in any edition beside it, and at the top of any drive."""
    places = {root, *root.parent.glob("*/"), *drives()}
    found = {each for place in places for each in (place / STUDENTS).glob("[!.]*/")}
    return sorted(found, key=lambda each: (each.name.casefold(), -_last_saved(each)))


def of_teacher(root: Path) -> Path:
    """This edition's, or else that of an edition beside it."""
    own = root / TEACHER
    return (
        own
        if own.is_dir()
        else max(root.parent.glob(f"*/{TEACHER}/"), key=_last_saved, default=own)
    )


def choose(root: Path) -> Path:
    """Ask who is at the computer. A new student's folder does not exist yet."""
    known = of_students(root)
    _show(known, root)
    question = Text("Type your name, then Enter: ", "输入你的姓名，再按回车：")
    if known:
        question = Text(
            "Type your number in the list, or your name if you are new, then Enter: ",
            "输入你在列表里的序号（第一次来就输入姓名），再按回车：",
        )
    while True:
        typed = _ask(question)
        namesakes = [each for each in known if each.name.casefold() == typed.casefold()]
        if typed.isdecimal() and len(typed) < 4:  # A longer number is a student's id.
            if 0 < int(typed) <= len(known):
                return known[int(typed) - 1]
            print(_NO_SUCH_NUMBER)
        elif len(namesakes) == 1:
            return namesakes[0]
        elif namesakes:
            print(Text("Several have that name: type a number.", "这个名字不止一个，请输入序号。"))
        elif _can_name_a_folder(typed):
            return root / STUDENTS / typed
        elif typed:
            refusal = Text(
                'Windows cannot give a folder that name. Use at most {n} characters, without \\ / : * ? " < > | and with no dot at either end.',
                '这个名字不能用作文件夹名。最多 {n} 个字，不能含有 \\ / : * ? " < > |，首尾不能是句点。',
            )
            print(refusal.format(n=LONGEST_NAME))


def copy_to_a_stick(root: Path) -> None:
    known = of_students(root)
    if not known:
        raise Problem(Text("There is no work to copy yet.", "还没有可以复制的作业。"))
    _show(known, root)
    folder = _pick(known, Text("Whose work? Type its number: ", "复制谁的作业？输入序号："))
    print(Text("Put the stick in, then press Enter.", "插好U盘，再按回车。"))
    _ask(Text("", ""))
    others = [each for each in drives() if each / STUDENTS != folder.parent]
    for number, drive in enumerate(others, 1):
        print(f"{number:3}  {drive}")
    drive = _pick(others, Text("To which drive? Type its number: ", "复制到哪个盘？输入序号："))
    done = Text(
        "Copied to {place}. On another computer, put the stick in before you start the course.",
        "已复制到 {place}。换电脑上课时，先插好U盘，再开始上课。",
    )
    print(done.format(place=copy(folder, drive / STUDENTS)))


def copy(folder: Path, shelf: Path) -> Path:
    """One of that name that is there already stays, under another name: it may be the newer."""
    require_writable(shelf)
    target = shelf / folder.name
    draft = shelf / f".{folder.name}.part"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        shutil.copytree(folder, draft, copy_function=_copy_file)
        if target.exists():
            names = (target.with_name(f"{folder.name} ({number})") for number in count(1))
            target.rename(next(name for name in names if not name.exists()))
        return draft.rename(target)
    except OSError as error:
        failure = Text(
            "Nothing was copied to {shelf}. Is the drive full, or was it pulled out?",
            "没能复制到 {shelf}。是盘满了，还是U盘被拔掉了？",
        )
        raise Problem(failure.format(shelf=shelf)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _copy_file(source: str, target: str) -> None:
    # What shutil.copy2 does, which on Windows makes a call that cannot be tested under Wine 8.
    shutil.copyfile(source, target)
    shutil.copystat(source, target)


def require_writable(folder: Path) -> None:
    # Not tempfile, which on Windows takes a refusal for a taken name, and tries for ever.
    probe = folder / ".writable"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.write_bytes(b"yes")
        probe.unlink()
    except OSError as error:
        failure = Text(
            "Nothing can be saved in {folder} ({cause}). Use a place that you can write to, such as drive D or a stick that is not locked or full.",
            "无法在 {folder} 里保存文件（{cause}）。请换一个可以写入的位置，比如 D 盘，或者没有写保护、还有空间的U盘。",
        )
        raise Problem(failure.format(folder=folder, cause=error.strerror)) from error


def _show(known: Sequence[Path], root: Path) -> None:
    for number, folder in enumerate(known, 1):
        saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(_last_saved(folder)))
        place = "" if folder.parents[1] == root else folder.parent
        print(f"{number:3}  {folder.name}   {saved}   {place}")


def _pick(choices: Sequence[Path], question: Text) -> Path:
    numbered = {str(number): each for number, each in enumerate(choices, 1)}
    while (typed := _ask(question)) not in numbered:
        print(_NO_SUCH_NUMBER)
    return numbered[typed]


def _ask(question: Text) -> str:
    # A Chinese input method may type digits and spaces at full width.
    return " ".join(unicodedata.normalize("NFKC", input(str(question))).split())


def _can_name_a_folder(name: str) -> bool:
    is_plain = name.isprintable() and not name.startswith(".") and not set(name) & set("\\/:")
    return 0 < len(name) <= LONGEST_NAME and is_plain and not ntpath.isreserved(name)


def _last_saved(folder: Path) -> float:
    saved = [each.stat().st_mtime for each in folder.glob("[!.]*/*/*.ipynb")]
    return max(saved or [folder.stat().st_mtime])
