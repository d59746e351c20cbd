"""What an edition holds of the course, and the files that are double-clicked."""

import re
import shutil
from pathlib import Path

from scalelab import course
from scalelab.text import Text

LAST_FILE = "unzipped"
"""The last in the zip, so that its presence shows that unzipping has ended."""
_CLUTTER = shutil.ignore_patterns(".*", "__pycache__", "material", "built.txt")
_START = Text("Start", "开始上课")
_FOR_STUDENTS = {"open": _START, "copy": Text("Copy my work to a stick", "把作业复制到U盘")}
_FOR_TEACHERS = {"teacher": _START, "projector": Text("Start at the projector", "投影上课")}
_UNZIP_FIRST = Text(
    "Unzip first: right-click the zip, choose Extract All, and wait until it has finished. Then start from the new folder.",
    "请先解压：右键点击压缩包，选择“全部解压缩”，等它全部完成，再到解压出来的文件夹里双击。",
)
# All is ASCII until chcp, which is kept off the usual path: it can turn off Chinese input.
# The English is there in every edition, for a console that cannot show Chinese.
_SCRIPT = """\
@echo off
setlocal DisableDelayedExpansion
if not exist "%~dp0{program}\\{last}" goto zipped
"%~dp0{program}\\python.exe" -I -X utf8 -m scalelab.edition.start "%~dp0." {language} {action}
{ending}
:zipped
chcp 65001 >nul
echo {unzip_first.zh} \n\
echo {unzip_first.en}
pause
exit /b 1
"""


def copy_package(target: Path, teacher: bool) -> None:
    """Laid out as the wheel is."""
    shutil.copytree(course.PACKAGE, target, ignore=_CLUTTER)
    kinds = course.STUDENT_FOLDERS + (course.TEACHER_FOLDERS if teacher else ())
    for name in ("course", "data", *kinds):
        shutil.copytree(course.ROOT / name, target / "material" / name, ignore=_CLUTTER)
    if not teacher:
        for path in list((target / "material/course").rglob("*.md")):
            if kept := _needed_by_check(path):
                path.write_text(kept, encoding="utf-8")
            else:
                path.unlink()


def _needed_by_check(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.parent.name == "exercises":
        parts = re.split(r"(?m)^(?=## )", text)
        return "".join(part for part in parts if not re.match(r"## +(why|equivalent)\b", part))
    if path.name == "worksheet.md":  # Its title, and its list of exercises.
        return "\n".join([text.partition("\n")[0], *re.findall(r"<!-- exercises .+ -->", text)])
    return text if path.name == "messages.md" else ""


def write_scripts(program: Path, language: str, teacher: bool) -> None:
    """They go beside the program's folder."""

    def write(name: str, action: str, ending: str) -> None:
        script = _SCRIPT.format(
            program=program.name,
            last=LAST_FILE,
            language=language,
            action=action,
            ending=ending,
            unzip_first=_UNZIP_FIRST,
        )
        (program.parent / f"{name}.cmd").write_text(script, encoding="utf-8", newline="\r\n")

    for action, name in (_FOR_TEACHERS if teacher else _FOR_STUDENTS).items():
        write(name.to(language), action, "if not errorlevel 1 exit /b 0\npause\nexit /b 1")
    if teacher:
        write("scalelab", "command %*", "exit /b %errorlevel%")
