"""`scalelab assign`, and what it prints."""

import argparse
import sys

from scalelab.assigning import issuing
from scalelab.grading import layout
from scalelab.grading.command import progress_bar
from scalelab.grading.records import Refusal
from scalelab.text import Text

_FOLDERS = {
    layout.TO_SEND: Text("To send, each student their own: {path} (new files: {n})", "发给学生，每人只发自己那份：{path}（新增 {n} 个文件）"),
    layout.TO_PRINT: Text("To print from a browser: {path} (new files: {n})", "用浏览器打开后打印：{path}（新增 {n} 个文件）"),
    layout.KEYS: Text("Keys, for you alone: {path} (new files: {n})", "答案，不要发给学生：{path}（新增 {n} 个文件）"),
}  # fmt: skip


def assign(args: argparse.Namespace) -> None:
    try:
        with progress_bar(Text("Assigning", "正在出题")) as show:
            issued = issuing.assign(
                args.out,
                args.what,
                args.name,
                class_list=args.roster,
                language=args.lang,
                is_test=args.test,
                papers=args.paper,
                on_progress=show,
            )
    except Refusal as refusal:
        sys.exit(f"scalelab: {refusal.reason}")
    for note in issued.notes:
        print(note)
    for part, words in _FOLDERS.items():
        if (folder := args.out / part / args.name).is_dir():
            new = sum(path.parent == folder for path in issued.written)
            print(words.format(path=folder.resolve(), n=new))
    after = Text(
        'Grade the hand-ins with: scalelab grade HANDINS --out "{out}". Type the marks of papers into gradebook.xlsx.',
        '收齐后这样批改：scalelab grade 作业文件夹 --out "{out}"。纸质试卷的分数请填入 gradebook.xlsx。',
    )
    print(after.format(out=args.out))
