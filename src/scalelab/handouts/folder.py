"""Writing into a folder that may hold a user's files, or an earlier export that they edited.

Each file carries its own checksum, so no list can fall out of step when an export is interrupted.
"""

import hashlib
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from scalelab import course
from scalelab.text import Text

SIGNATURE = '<meta name="generator" content="scalelab">'
_SEAL = re.compile(rb"<!-- checksum (\w+) -->")


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def sealed(html: str) -> bytes:
    return f"{html}<!-- checksum {checksum(html.encode())} -->".encode()


def is_edited(path: Path) -> bool:
    """Whether writing over this file would lose something."""
    if not path.exists():
        return False
    if path.suffix == ".docx":
        try:
            with zipfile.ZipFile(path) as parts:
                seal = checksum(parts.read("word/document.xml"))
                return seal.encode() not in parts.read("docProps/core.xml")
        except zipfile.BadZipFile, KeyError:
            return True
    content = path.read_bytes()
    found = _SEAL.search(content)  # The pages of 0.1.0 have none.
    return found is not None and found[1].decode() != checksum(_SEAL.sub(b"", content))


def refuse_foreign(pages: Iterable[Path]) -> None:
    for path in pages:
        if path.exists() and SIGNATURE.encode() not in path.read_bytes():
            message = Text(
                "{path} is not a page of this course, so nothing was written. Choose another folder.",
                "{path} 不是本课程导出的页面，因此没有写入任何文件。请换一个文件夹。",
            )
            raise FileExistsError(str(message.format(path=path)))


def refuse_answers(destination: Path) -> None:
    """A folder meant for students must not hold the answers from an earlier export."""
    decks = destination.glob("slides/*/*.html")
    found = [
        *(
            destination / folder
            for folder in (*course.TEACHER_FOLDERS, "tickets")
            if any(path.suffix in (".html", ".docx") for path in destination.glob(f"{folder}/*/*"))
        ),
        *(deck for deck in decks if b'<body class="teacher">' in deck.read_bytes()),
    ]
    if found:
        message = Text(
            "{path} holds pages for the teacher. Export the students' copy to another folder.",
            "{path} 里有教师用的页面。给学生的版本请导出到另一个文件夹。",
        )
        raise FileExistsError(str(message.format(path=found[0])))
