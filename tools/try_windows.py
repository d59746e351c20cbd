"""Build the edition for Windows and use it under Wine, as a student and then as a teacher.

    python -m tools.try_windows [ZIP]

It needs the network, Chromium, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
Given the zip of a Chinese students' edition, it builds none.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import expect

from scalelab import catalogue, course
from scalelab.edition import contents
from tools.browser import PATIENCE, SCALELAB, Lab, chromium

BEGAN = time.monotonic()
# What --LabApp.expose_app_in_browser does, which no double-click can give.
EXPOSE_THE_APP = """document.addEventListener("readystatechange", () => {
    const config = document.getElementById("jupyter-config-data");
    if (config) config.text = JSON.stringify({...JSON.parse(config.text), exposeAppInBrowser: true});
}, {once: true})"""


def note(words):
    print(f"{time.monotonic() - BEGAN:5.0f} s  {words}", flush=True)


@contextmanager
def wine(prefix):
    """A new Windows 10, in which the drive E stands for a stick."""
    os.environ.update(
        WINEPREFIX=str(prefix),
        WINEDEBUG="-all",
        # Without winebrowser, no browser opens but the one that this script drives.
        WINEDLLOVERRIDES="ucrtbase=n,b;wbemprox=;mscoree=;mshtml=;winebrowser.exe=;winemenubuilder.exe=",
        LC_ALL="C.UTF-8",
    )
    os.environ.pop("DISPLAY", None)
    quietly = {"check": True, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    try:
        subprocess.run(["wineboot", "--init"], **quietly)
        subprocess.run(["wine", "winecfg", "-v", "win10"], **quietly)
        # Wine 8 lacks this library of Windows's, which wheels that are written in Rust need.
        exports = prefix / "exports.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            link = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", exports, "-o", library]
            subprocess.run(link, **quietly)
        yield
    finally:
        close_every_window()


def close_every_window():
    """Of this prefix alone."""
    subprocess.run(["wineserver", "--kill"], check=False)
    subprocess.run(["wineserver", "--wait"], check=False)


class Window:
    """A script that was double-clicked. Under Wine, Python needs pipes and not files."""

    def __init__(self, script, *words, typed=""):
        self.said = ""
        self.began = time.monotonic()
        self.process = subprocess.Popen(
            ["wine", "cmd", "/c", script.name, *words],
            cwd=script.parent,
            # As another Python on the computer may have left them.
            env=os.environ | {"PYTHONHOME": r"C:\Python27", "PYTHONPATH": r"C:\Python27\Lib"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.process.stdin.write(typed.encode())
        self.process.stdin.close()
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self):
        for line in self.process.stdout:
            self.said += line.decode(errors="replace")

    def wait_for(self, pattern):
        deadline = time.monotonic() + 2 * PATIENCE / 1000
        while self.listener.is_alive() and time.monotonic() < deadline:
            if re.search(pattern, self.said):
                break
            time.sleep(0.1)
        found = re.search(pattern, self.said)
        assert found, f"No {pattern} in:\n{self.said}"
        return found[0]

    def address(self):
        return self.wait_for(r"http://\S+")


@contextmanager
def browsing(window):
    with chromium() as page:
        page.add_init_script(EXPOSE_THE_APP)
        session = Lab(page, {})
        page.goto(window.address())
        expect(session.home.locator("h1")).to_have_text("特征缩放")
        note(f"the home page, {time.monotonic() - window.began:.0f} s after the double-click")
        yield session


def as_a_student(root):
    window = Window(root / "开始上课.cmd", typed="张三\n")
    with browsing(window) as session:
        expect(session.page.get_by_role("menuitem", name="文件")).to_be_visible()
        session.open("lessons/zh/01_why_scale.ipynb")
        session.run_all()
        cell = session.go_to("explore.cafeteria()")
        picture = cell.locator("img.widget-image")
        expect(picture).to_be_visible()
        note(f"a live picture, {time.monotonic() - window.began:.0f} s after the double-click")
        before = picture.get_attribute("src")
        cell.get_by_role("slider").first.press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)

        session.open("exercises/zh/02_standardization.ipynb")
        session.run_all()
        answer = 'weights_z = [-1.22, 0, 1.22]\ncheck("weights-zscore", weights_z)'
        expect(session.retype("answer:weights-zscore", answer)).to_contain_text("答对了")
        session.command("docmanager:save")
    again = Window(root / "开始上课.cmd")
    assert again.address() == window.address()
    assert "张三" in again.said
    close_every_window()
    note("a lesson, a worksheet and a second double-click")


def with_a_stick(root, stick):
    window = Window(root / "把作业复制到U盘.cmd", typed="1\n\n2\n")
    window.wait_for("已复制到 E:")
    assert (stick / "scalelab-students/张三/exercises/zh/02_standardization.ipynb").is_file()
    Window(root / "开始上课.cmd").wait_for(r"张三 .* E:\\scalelab-students")
    close_every_window()
    note("a stick")


def from_inside_the_zip(root, temporary):
    temporary.mkdir()
    # Wine reads a script in its own code page, whatever chcp says, so the Chinese is garbled.
    Window(Path(shutil.copy(root / "开始上课.cmd", temporary))).wait_for("Unzip first")


def as_a_teacher(root):
    # Python and the libraries are the same in both editions, so they are not packed again.
    (program,) = root.glob("program-*")
    package = program / "Lib/site-packages/scalelab"
    shutil.rmtree(package)
    contents.copy_package(package, teacher=True)
    contents.write_scripts(program, "zh", teacher=True)
    home = Window(root / "开始上课.cmd").address().replace("/lab?", "/scalelab?")
    with urlopen(home, timeout=PATIENCE / 1000) as page:
        assert "solutions/zh/02_standardization.ipynb" in page.read().decode()
    close_every_window()

    hand_ins = root / "三班 作业"
    hand_ins.mkdir()
    worksheet = root / "scalelab-students/张三/exercises/zh/02_standardization.ipynb"
    shutil.copy(worksheet, hand_ins / "张三.ipynb")
    expected = {"张三.ipynb": 1}
    for name, topic in {"李四": "02_standardization", "王五": "06_knn"}.items():
        shutil.copy(course.notebook_path("solutions", "zh", topic), hand_ins / f"{name}.ipynb")
        expected[f"{name}.ipynb"] = len(catalogue.worksheet(topic).ids)
    window = Window(root / "scalelab.cmd", "grade", hand_ins.name, "--out", "成绩", "--lang", "zh")
    assert window.process.wait(2 * PATIENCE / 1000) == 0, window.said
    with (root / "成绩/grades.csv").open(encoding="utf-8-sig", newline="") as grades:
        scores = {Path(row["file"]).name: float(row["score"]) for row in csv.DictReader(grades)}
    assert scores == expected, (scores, expected, window.said)
    assert list((root / "成绩").glob("*.xlsx"))
    note("a class graded")


def main(packed=None):
    with tempfile.TemporaryDirectory() as name, wine(prefix := Path(name, "wine")):
        scratch = Path(name)
        if packed is None:
            subprocess.run([*SCALELAB, "pack", scratch, "--lang", "zh"], check=True)
            (packed,) = scratch.glob("*.zip")
        note("packed")
        root = prefix / "drive_c/机房 软件 (新)/特征缩放"
        with zipfile.ZipFile(packed) as archive:
            assert not [each for each in archive.namelist() if "/material/solutions/" in each]
            archive.extractall(root)
        (stick := scratch / "stick").mkdir()
        (prefix / "dosdevices/e:").symlink_to(stick)
        try:
            from_inside_the_zip(root, prefix / "drive_c/Temp1_scalelab.zip")
            as_a_student(root)
            with_a_stick(root, stick)
            as_a_teacher(root)
        except Exception:
            for log in prefix.glob("drive_c/users/*/AppData/Local/scalelab/*/log.txt"):
                print(log.read_text(encoding="utf-8", errors="replace")[-5000:])
            raise
    print("The edition works under Wine")


if __name__ == "__main__":
    main(*sys.argv[1:])
