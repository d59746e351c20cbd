"""`scalelab pack`: the steps from nothing to the finished zip."""

import tempfile
import tomllib
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from scalelab import course
from scalelab.edition import Problem, contents, folders
from scalelab.text import Text

MOST_BYTES = 250_000_000
LONGEST_PATH = 199  # Explorer unzips no path over 260 characters, with the folder that it goes to.

Progress = Callable[[Text, float], object]
"""Is told the step, and how much of the whole is done."""


def pack(folder: Path, language: str, teacher: bool, channel: str, progress: Progress) -> Path:
    if not (find_spec("rattler") and find_spec("uv")):
        raise Problem(
            Text(
                'Packing needs two more tools. In the course\'s folder, run `python -m uv run --extra pack scalelab pack DIR`, or install them with `python -m pip install ".[pack]"`.',
                '打包还需要两个工具。请在课程文件夹里运行 `python -m uv run --extra pack scalelab pack DIR`，或者用 `python -m pip install ".[pack]"` 安装。',
            )
        )
    from scalelab.edition import runtime

    project = tomllib.loads((course.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    name = f"{project['project']['version']}-{language}-{'teacher' if teacher else 'student'}"
    course.make_users_folder(folder)
    folders.require_writable(folder)  # Fail now, not after the downloads.
    with tempfile.TemporaryDirectory(prefix="scalelab-") as temporary:
        scratch = Path(temporary)
        # With a name of its own, a newer edition can be unzipped over an older one.
        program = scratch / "edition" / f"program-{name}"
        progress(Text("Downloading Python", "正在下载 Python"), 0)
        version = runtime.install_python(program, channel)
        progress(Text("Downloading the libraries", "正在下载所需的库"), 0.1)
        runtime.install_libraries(program, version, scratch)
        contents.copy_package(program / runtime.LIBRARIES / "scalelab", teacher)
        contents.write_scripts(program, language, teacher)
        progress(Text("Compiling", "正在编译"), 0.3)
        runtime.compile_bytecode(program, version, channel, scratch)
        target = folder / f"scalelab-{name}.zip"
        zipping = Text("Zipping", "正在压缩")
        write_zip(program, target, lambda part: progress(zipping, 0.6 + 0.4 * part))
    return target


def write_zip(program: Path, target: Path, progress: Callable[[float], object]) -> None:
    """The program's folder and what lies beside it: all of it, or nothing."""
    root = program.parent
    names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    if len(longest := max(names, key=len)) > LONGEST_PATH:
        too_long = Text(
            "This path is too long for Windows: {path}", "这个路径对 Windows 来说太长：{path}"
        )
        raise Problem(too_long.format(path=longest))
    draft = target.with_name(f".{target.name}.part")
    try:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for done, name in enumerate(names, 1):
                archive.write(root / name, name)
                if done % 100 == 0:
                    progress(done / len(names))
            archive.writestr(f"{program.name}/{contents.LAST_FILE}", "")
        if (size := draft.stat().st_size) > MOST_BYTES:
            too_large = Text(
                "The zip would have {size:.0f} MB, and the limit is {limit:.0f} MB. Are there large files in data?",
                "压缩包会有 {size:.0f} MB，超过了 {limit:.0f} MB 的上限。data 里是不是有很大的文件？",
            )
            raise Problem(too_large.format(size=size / 1e6, limit=MOST_BYTES / 1e6))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
