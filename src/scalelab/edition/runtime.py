"""A Python for Windows with the locked libraries, put together on any system."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import rattler

from scalelab import course
from scalelab.edition import Problem
from scalelab.text import Text

LIBRARIES = "Lib/site-packages"
# The course also runs on 3.14, for a channel that has no newer Python for Windows.
_PYTHON = ">=3.14,<3.16"
# Each file slows unzipping, and the course uses none of these.
_NEEDLESS = [
    *("conda-meta", "include", "libs", "Scripts", "Tools", "CACHEDIR.TAG", "**/*.pdb", "**/*.lib"),
    *("Library/include", "Library/lib", "Library/bin/*.exe", "DLLs/_tkinter.pyd", "**/__pycache__"),
    *("Lib/test", "Lib/idlelib", "Lib/ensurepip", "Lib/turtledemo", "**/*.js.map"),
    *(f"{LIBRARIES}/{each}" for each in ("bin", "**/tests", "jupyterlab/galata")),
    f"{LIBRARIES}/jupyterlab/static",  # A second copy of what is in share/.
    f"{LIBRARIES}/jedi/third_party/typeshed/stubs",  # For libraries that are not here.
    f"{LIBRARIES}/jedi/third_party/django-stubs",
]


def install_python(prefix: Path, channel: str) -> str:
    """Returns its version, such as "3.15"."""
    windows = rattler.GenericVirtualPackage(
        rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    )
    return _install(prefix, channel, _PYTHON, rattler.Subdir("win-64"), [windows])


def install_libraries(prefix: Path, version: str, scratch: Path) -> None:
    # The lock gives the versions. Its files may be for another Python than the one found.
    listed = scratch / "requirements.txt"
    uv = [sys.executable, "-m", "uv", "--quiet", "--color=never"]
    failure = Text("The libraries could not be downloaded.", "没能下载所需的库。")
    export = ["export", "--frozen", "--no-default-groups", "--no-emit-project", "--no-hashes"]
    here = ["--python", sys.executable]
    _run(failure, *uv, *export, *here, "--project", course.ROOT, "--output-file", listed)
    _run(
        failure,
        *(
            *uv,
            "pip",
            "install",
            *here,
            f"--requirements={listed}",
            f"--target={prefix / LIBRARIES}",
        ),
        *("--python-version", version, "--python-platform", "x86_64-pc-windows-msvc"),
        *("--only-binary", ":all:", "--no-compile-bytecode"),
    )
    for name in ("share", "etc"):  # Where JupyterLab looks for its pages and for the widgets.
        shutil.copytree(prefix / LIBRARIES / name, prefix / name, dirs_exist_ok=True)
        shutil.rmtree(prefix / LIBRARIES / name)
    for pattern in _NEEDLESS:
        for path in list(prefix.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def compile_bytecode(prefix: Path, version: str, channel: str, scratch: Path) -> None:
    """Or a computer that is wiped at each restart would compile the libraries in each lesson."""
    if sys.platform == "win32":
        python = prefix / "python.exe"
    else:
        python = scratch / "compiler/bin/python"
        system = [each.into_generic() for each in rattler.VirtualPackage.detect()]
        _install(python.parents[1], channel, f"{version}.*", rattler.Subdir.current(), system)
    _run(
        Text("The libraries could not be compiled.", "没能编译所需的库。"),
        *(python, "-I", "-W", "ignore", "-m", "compileall", "-q", "-f", "-j0", "-s", prefix),
        # Unzipping changes the files' times, by which bytecode is usually judged.
        *("--invalidation-mode", "unchecked-hash", prefix / "Lib"),
    )


def _install(
    prefix: Path,
    channel: str,
    versions: str,
    platform: rattler.Subdir,
    system: list[rattler.GenericVirtualPackage],
) -> str:
    async def fetch() -> str:
        records = await rattler.solve(
            [channel],
            [f"python {versions}", "python-gil"],
            platforms=[platform, "noarch"],
            virtual_packages=system,
        )
        await rattler.install(records, prefix, platform=platform, show_progress=False)
        (python,) = (each for each in records if each.name.normalized == "python")
        return ".".join(str(python.version).split(".")[:2])

    try:
        return asyncio.run(fetch())
    except Exception as error:  # rattler's errors have no base class of their own.
        failure = Text(
            "Python could not be downloaded from {channel}.\n{error}",
            "没能从 {channel} 下载 Python。\n{error}",
        )
        raise Problem(failure.format(channel=channel, error=error)) from error


def _run(failure: Text, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise Problem(failure.map(lambda words: f"{words}\n{done.stderr or done.stdout}".strip()))
