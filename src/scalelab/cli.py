"""The `scalelab` command. Each subcommand imports what it needs, so that help is instant."""

import argparse
import io
import locale
import math
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scalelab import workspace
from scalelab.grading import START_METHODS
from scalelab.text import LANGUAGES, Text, set_language


def system_language() -> str:
    """Chinese on a Chinese system, English on any other."""
    named = (os.environ.get(key) for key in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows has none of those variables, and names its locale "Chinese (Simplified)_China".
    name = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def main(argv: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console's code page may lack a character.
    set_language(system_language())
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "open")
    own, passed_on = _split_options(words) if words[0] == "open" else (words, [])
    args = _parser().parse_args(own, argparse.Namespace(passed_on=passed_on))
    set_language(getattr(args, "lang", None) or system_language())
    try:
        args.run(args)
    except OSError as error:
        sys.exit(f"scalelab: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """The words that are ours, and those that are JupyterLab's."""
    # argparse would take the 9000 of `--port 9000` for the folder, so an option that is
    # JupyterLab's keeps the word after it, unless it is one of JupyterLab's bare flags.
    own, passed_on, rest = [], [], iter(words)
    for word in rest:
        if not word.startswith("-") or word.partition("=")[0] in _OPEN_OPTIONS:
            own.append(word)
        elif "=" in word or _is_jupyter_flag(word):
            passed_on.append(word)
        else:
            passed_on += [word, next(rest, "")]
    return own, passed_on


_OPEN_OPTIONS = ("-h", "--help", "--lang", "--teacher", "--projector")


def _is_jupyter_flag(word: str) -> bool:
    from jupyterlab.labapp import LabApp

    return word.lstrip("-") in LabApp.flags


def _parser() -> argparse.ArgumentParser:
    about = Text(
        "An interactive course on feature scaling. With no command, opens it.",
        "特征缩放互动课程。不写命令时，直接打开课程。",
    )
    parser = argparse.ArgumentParser(prog="scalelab", description=str(about))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: object, about: Text, *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=str(about), description=str(about), parents=parents)
        added.set_defaults(run=run)
        return added

    language = argparse.ArgumentParser(add_help=False)
    language.add_argument(
        "--lang",
        choices=LANGUAGES,
        help=str(
            Text(
                "default: the one last used in the working folder, else the system's",
                "默认沿用工作文件夹上次的语言，否则跟随系统语言",
            )
        ),
    )
    teacher = argparse.ArgumentParser(add_help=False)
    teacher.add_argument(
        "--teacher",
        action="store_true",
        help=str(Text("include the solutions and the teacher's kit", "连同答案和教学资料")),
    )

    about = Text(
        "open the course in JupyterLab, which gets any other options (--no-browser, --port)",
        "在 JupyterLab 中打开课程；其他选项（--no-browser、--port）会转交给 JupyterLab",
    )
    opener = command("open", _open, about, language, teacher)
    opener.add_argument(
        "--projector",
        action="store_true",
        help=str(Text("large type and no side panels", "大字号，不显示侧边栏")),
    )
    opener.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=Path("scalelab-work"),
        help=str(
            Text("the working folder (default: %(default)s)", "工作文件夹（默认：%(default)s）")
        ),
    )

    about = Text("make a working folder without opening it", "只建立工作文件夹，不打开")
    command("init", _init, about, language, teacher).add_argument(
        "folder", metavar="DIR", type=Path
    )

    about = Text(
        "grade a class's worksheets, and report what to reteach",
        "批改全班的练习，并指出哪些内容需要再讲",
    )
    _add_grade_options(command("grade", _grade, about, language))

    about = Text(
        "give each student homework or a test with numbers of their own",
        "布置作业或测验，每个学生的数据都不一样",
    )
    _add_assign_options(command("assign", _assign, about))

    about = Text(
        "write the course as slides, pages and Word plans that need no Python",
        "把课程导出为幻灯片、网页和 Word 教案，使用时不需要 Python",
    )
    export = command("export", _export, about, teacher)
    export.add_argument("folder", metavar="DIR", type=Path)
    export.add_argument(
        "--lang", choices=LANGUAGES, help=str(Text("default: both", "默认导出两种语言"))
    )
    about = Text("only these lessons, such as 01 02", "只导出这几课，例如 01 02")
    export.add_argument("--only", metavar="TOPIC", nargs="+", default=(), help=str(about))

    about = Text(
        "write a zip for Windows computers that have no Python and no network",
        "打包成 zip，供没有 Python、不能上网的 Windows 电脑使用",
    )
    pack = command("pack", _pack, about, teacher)
    pack.add_argument("folder", metavar="DIR", type=Path)
    about = Text("default: the system's", "默认跟随系统语言")
    pack.add_argument("--lang", choices=LANGUAGES, default=system_language(), help=str(about))
    about = Text("a mirror of %(default)s, for Python", "%(default)s 的镜像地址，用来下载 Python")
    pack.add_argument("--channel", metavar="MIRROR", default="conda-forge", help=str(about))

    about = Text(
        "for authors: regenerate the notebooks from course/",
        "供作者使用：从 course/ 重新生成笔记本",
    )
    build = command("build", _build, about)
    build.add_argument("topics", metavar="TOPIC", nargs="*", help="02, or 02_standardization")
    build.add_argument(
        "--force",
        action="store_true",
        help=str(Text("also those that are up to date", "没有改动的也重新生成")),
    )
    return parser


def _add_book_options(command: argparse.ArgumentParser) -> None:
    about = Text(
        "the term's book, which each run adds to (default: %(default)s)",
        "本学期的成绩文件夹，每次布置和批改都记入其中（默认：%(default)s）",
    )
    command.add_argument(
        "--out", metavar="BOOK", type=Path, default=Path("scalelab-grades"), help=str(about)
    )
    about = Text("a class list, which the book remembers", "学生名单，给一次就会记住")
    command.add_argument("--roster", metavar="FILE", type=Path, help=str(about))


def _add_assign_options(assign: argparse.ArgumentParser) -> None:
    about = Text(
        "worksheets (02, closing_test), ids of exercises, or files of your own questions",
        "练习（02、closing_test）、题目编号，或自编题目的文件",
    )
    assign.add_argument("what", metavar="WHAT", nargs="+", help=str(about))
    about = Text("its name in the gradebook, such as week-3", "它在成绩册里的名字，例如：第3周作业")
    assign.add_argument("--name", required=True, help=str(about))
    _add_book_options(assign)
    about = Text(
        "default: as assigned before, else the system's", "默认与上次布置时相同，否则跟随系统语言"
    )
    assign.add_argument("--lang", choices=LANGUAGES, help=str(about))
    about = Text(
        "no hints and no verdicts; the first hand-in counts",
        "没有提示，不显示对错，以第一次交的为准",
    )
    assign.add_argument("--test", action="store_true", help=str(about))
    about = Text("also write N versions to print", "另外生成 N 套纸质试卷")
    assign.add_argument("--paper", metavar="N", type=int, default=0, help=str(about))


def _add_grade_options(grade: argparse.ArgumentParser) -> None:
    about = Text(
        "folders, zips or notebooks; with none, only takes in what you typed in the workbook",
        "文件夹、zip 或笔记本；不写时，只读入你在成绩册里填写的内容",
    )
    grade.add_argument("sources", metavar="HANDINS", type=Path, nargs="*", help=str(about))
    _add_book_options(grade)
    about = Text(
        "grade these hand-ins anew, or with none the whole book",
        "重新评分这些作业；不写作业时，重评全部",
    )
    grade.add_argument("--regrade", action="store_true", help=str(about))
    about = Text("for each cell (default: %(default)s)", "每个单元格的时限（默认：%(default)s 秒）")
    grade.add_argument("--timeout", metavar="SECONDS", type=_positive, default=10, help=str(about))
    about = Text("files graded at once (default: one per core)", "同时批改几份（默认：每核一份）")
    grade.add_argument("--jobs", metavar="N", type=_positive, help=str(about))
    about = Text("how processes start (default: %(default)s)", "进程启动方式（默认：%(default)s）")
    grade.add_argument(
        "--start-method", choices=START_METHODS, default=START_METHODS[0], help=str(about)
    )


def _positive(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < math.inf:
            return float(word)
    raise argparse.ArgumentTypeError(str(Text("must be a number above 0", "必须是大于 0 的数")))


def _grade(args: argparse.Namespace) -> None:
    from scalelab.grading import batch, command

    jobs = args.jobs and math.ceil(args.jobs)
    settings = batch.Settings(args.timeout, args.start_method, jobs)
    command.grade(args.sources, args.out, settings, args.roster, args.regrade)


def _assign(args: argparse.Namespace) -> None:
    from scalelab.assigning import command

    command.assign(args)


def _init(args: argparse.Namespace) -> None:
    args.lang = args.lang or workspace.language_of(args.folder) or system_language()
    set_language(args.lang)
    copied = workspace.fill(args.folder, args.lang, args.teacher)
    report = Text(
        "Your working folder is {folder} (files added or renewed: {n}).",
        "你的工作文件夹是 {folder}（新增或更新了 {n} 个文件）。",
    )
    print(report.format(folder=args.folder.resolve(), n=copied), flush=True)
    if kept := workspace.outdated(args.folder):
        newer = Text(
            "You changed these, so they stay. The home page has their new versions: {files}",
            "这些文件你改过，所以保持原样，新版本可以在首页获取：{files}",
        )
        print(newer.format(files=", ".join(kept)), flush=True)


def _open(args: argparse.Namespace) -> None:
    _init(args)
    from scalelab import lab

    lab.launch(args.folder, args.lang, args.passed_on, args.projector, args.teacher)


def _export(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from scalelab import handouts

    languages = [args.lang] if args.lang else LANGUAGES
    with tqdm(total=1, bar_format="{l_bar}{bar}| {elapsed}", disable=None, leave=False) as bar:
        done = handouts.export(
            args.folder, languages, args.teacher, args.only, lambda part: bar.update(part - bar.n)
        )
    report = Text("Wrote {n} files. Open {index}", "已导出 {n} 个文件，请打开 {index}")
    print(report.format(n=len(done.written), index=args.folder.resolve() / "index.html"))
    for path in done.kept:
        kept = Text(
            "You changed {path}, so it stays. Rename it to get a new one.",
            "{path} 你改过，所以保持原样。想要新的，请先给它改名。",
        )
        print(kept.format(path=path))


def _pack(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from scalelab.edition import archive

    with tqdm(total=1, bar_format="{l_bar}{bar}| {elapsed}", disable=None, leave=False) as bar:

        def show(step: Text, part: float) -> None:
            bar.n = part
            bar.set_description(str(step))

        made = archive.pack(args.folder, args.lang, args.teacher, args.channel, show)
    report = Text("Wrote {path} ({size:.0f} MB).", "已生成 {path}（{size:.0f} MB）。")
    print(report.format(path=made.resolve(), size=made.stat().st_size / 1e6))


def _build(args: argparse.Namespace) -> None:
    from scalelab.authoring import build

    sys.exit(0 if build.build(args.topics, args.force) else 1)
