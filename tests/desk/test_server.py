"""The desk of a real `scalelab open --teacher`, without a browser."""

import io
import os
import re
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from bs4 import BeautifulSoup
from requests.adapters import HTTPAdapter, Retry

from scalelab import course
from scalelab.desk import BOOK
from scalelab.grading import batch, book
from tests.grading.handing_in import markdown, scoring, without_running, write
from tools.browser import PATIENCE, SCALELAB, server

MARKUP = '"><img src=x onerror=alert(1)>{{7*7}}'
PAGES = ["", "roster", "assign", "grade", "marks", "files", "work"]
WRITTEN = "written?question=02_standardization:explain"


class Teacher(requests.Session):
    """Logged in as a browser is: with cookies, and without the token."""

    def __init__(self, details):
        super().__init__()
        self.trust_env = False
        # Jupyter names its address a moment before it listens there.
        self.mount("http://", HTTPAdapter(max_retries=Retry(connect=8, read=0, backoff_factor=0.2)))
        self.desk, self.folder = f"{details['url']}scalelab/desk/", Path(details["root_dir"])
        self.home = self.get(f"{details['url']}scalelab", params={"token": details["token"]})
        self.xsrf = self.cookies["_xsrf"]

    def page(self, place):
        response = self.get(self.desk + place)
        assert response.status_code == 200
        return BeautifulSoup(response.text, "html.parser")

    def submit(self, place, files=None, **fields):
        return self.post(self.desk + place, {"_xsrf": self.xsrf, **fields}, files=files)

    def wait(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while (page := self.page("work")).progress:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return page.main.text

    def do(self, action, files=None, **fields):
        assert self.submit(f"do/{action}", files, **fields).status_code == 200
        return self.wait()

    def zipped(self, place):
        return zipfile.ZipFile(io.BytesIO(self.get(f"{self.desk}{BOOK}/{place}").content))


@contextmanager
def teaching(home, *options, **variables):
    with server(home, "--lang=en", *options, **variables) as details, Teacher(details) as teacher:
        yield teacher


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    for name in ("xdg-open", "open"):
        write(home, {f"bin/{name}": f'#!/bin/sh\necho "$1" > "{home}/opened"'.encode()})
        (home / "bin" / name).chmod(0o755)
    path = f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}"
    # As lax as JupyterLab's options go. It lets a header stand in for another computer.
    lax = ["--ServerApp.allow_remote_access=True", "--ServerApp.trust_xheaders=True"]
    with teaching(home, "--teacher", *lax, PATH=path) as teacher, pytest.MonkeyPatch.context() as m:
        m.setattr(batch, "run_all", without_running)
        answer = [markdown(MARKUP, "question:explain"), markdown(MARKUP, "written:explain")]
        cells = scoring(1, student="<img src=x>", extra=answer)
        write(home, {"list.csv": b"Student ID,Name\n1001,<img src=x>\n1002,Bo"})
        sent = write(home / "in", {"1001.ipynb": cells, "{{7}} &lt;.ipynb": scoring(2)})
        book.add(teacher.folder / BOOK, [sent], home / "list.csv")
        yield teacher


def test_every_address_needs_the_token(teacher):
    assert "scalelab/desk/" in teacher.home.text
    with requests.Session() as stranger:
        stranger.trust_env = False
        for place in [*PAGES, WRITTEN, f"{BOOK}/gradebook.xlsx"]:
            response = stranger.get(teacher.desk + place, allow_redirects=False)
            assert response.headers["Location"].startswith("/login")
        form = {"_xsrf": "ab"}
        for place in ("do/stop", "do/open", "marks"):
            assert stranger.post(teacher.desk + place, form, cookies=form).status_code == 403


@pytest.mark.parametrize("header", [{"X-Real-Ip": "192.0.2.1"}, {"Host": "example.test"}])
def test_the_token_is_not_enough_from_elsewhere(teacher, header):
    token = teacher.home.url.partition("token=")[2]
    for headers, status in [({}, 200), (header, 403)]:
        assert teacher.get(f"{teacher.desk}?token={token}", headers=headers).status_code == status


@pytest.mark.parametrize("place", ["do/stop", "marks"])
def test_another_site_cannot_post_with_the_teachers_cookies(teacher, place):
    assert teacher.post(teacher.desk + place).status_code == 403
    assert teacher.post(teacher.desk + place, {"_xsrf": "ab"}).status_code == 403
    assert teacher.submit(place).status_code == 200


def test_a_page_of_the_book_may_run_no_script(teacher):
    for path in (teacher.folder / BOOK).rglob("*.html"):
        response = teacher.get(teacher.desk + path.relative_to(teacher.folder).as_posix())
        policy = response.headers["Content-Security-Policy"]
        assert response.content == path.read_bytes()
        assert "default-src 'none'" in policy and "sandbox" in policy and "script" not in policy
    assert len(teacher.zipped("feedback").namelist()) == 2


def test_no_path_leaves_the_book(teacher):
    outside = write(teacher.folder, {"private.txt": b"private"}) / "private.txt"
    (link := teacher.folder / BOOK / "written/link.txt").symlink_to(outside)
    for place in [
        "..%2Fprivate.txt",
        "..%5Cprivate.txt",
        outside,
        "written/link.txt",
        "..%2F",
        "%00",
    ]:
        assert teacher.get(f"{teacher.desk}{BOOK}/{place}").status_code == 404
    assert link.name not in teacher.zipped("written").namelist()
    assert teacher.submit("do/assign", name="x", what=str(outside)).status_code == 400


def test_students_text_stays_text(teacher):
    pages = {place: teacher.page(place) for place in [*PAGES, WRITTEN]}
    assert not any(page.img for page in pages.values())
    assert pages[WRITTEN].text.count(MARKUP) == 2
    assert "{{7}} &lt;.ipynb" in pages["files"].text
    assert "1002 Bo" in pages["marks"].select_one("#missing").text


@pytest.mark.skipif(sys.platform == "win32", reason="It would start Excel.")
def test_the_workbook_is_opened_where_it_lies(teacher):
    teacher.submit("do/open", open="workbook")
    opened = (teacher.folder.parent / "opened").read_text(encoding="utf-8").strip()
    assert Path(opened) == teacher.folder / BOOK / "gradebook.xlsx"


def test_a_large_folder_arrives_and_a_refusal_names_it_as_the_teacher_knows_it(teacher):
    assert "Choose a file" in teacher.submit("do/grade").text
    said = teacher.do("grade", [("files", (f"photos/{n}.jpg", b"x")) for n in range(150)])
    assert "\nphotos.zip: no worksheet found" in said


@pytest.mark.slow
def test_a_new_student_gets_a_copy_with_the_teachers_own_question(teacher):
    example = course.PACKAGE / "desk/templates/question.zh.txt"
    own = {"files": ("我的题目.txt", example.read_text(encoding="utf-8").encode("gbk"))}
    what = ["03_min_max", "weights-zscore"]
    assert "week 3 is ready" in teacher.do("assign", own, name="week 3", what=what, kind="test")
    assert "choose another name" in teacher.do("assign", name="week 3", what=what)
    before = teacher.zipped("to-send/week 3")
    teacher.do("roster", {"files": ("new.csv", "Student ID,Name\n1002,Bo\n1003,Cy")})
    assert "week 3 is ready" in teacher.do("top_up", name="week 3")
    after = teacher.zipped("to-send/week 3")
    assert all(before.read(name) == after.read(name) for name in before.namelist())
    assert "在均值的哪一边" in after.read("1003_Cy_week 3.ipynb").decode()


@pytest.mark.slow
def test_endless_work_blocks_no_page_and_can_be_stopped(teacher):
    endless = (
        "# Wait\n\n```python private\nimport time\ntime.sleep(600)\n```\n\n```python\nx = ⟦1⟧\n```"
    )
    teacher.submit("do/assign", {"files": ("wait.md", endless)}, name="wait")
    assert "Work is going on" in teacher.page("marks").text
    assert teacher.submit("do/export", topic="00").status_code == 409
    assert "stopped before its end" in teacher.do("stop")


def test_a_student_has_no_desk(tmp_path):
    with teaching(tmp_path) as student:
        assert student.home.ok and "scalelab/desk" not in student.home.text
        assert student.get(student.desk).status_code == 404


@pytest.mark.slow
def test_with_the_token_turned_off_the_desk_is_shut(tmp_path):
    # Not `server`, which waits for a line that comes only with a token.
    options = ["--teacher", "--no-browser", "--port=0", "--IdentityProvider.token="]
    own = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path)}
    with subprocess.Popen(
        [*SCALELAB, *options], cwd=tmp_path, env=own, stderr=subprocess.PIPE
    ) as lab:
        try:
            url = next(m[0] for line in lab.stderr if (m := re.search(rb"http://127\S+/", line)))
            with Teacher({"url": url.decode(), "token": "", "root_dir": ""}) as anybody:
                assert anybody.home.ok
                assert anybody.get(anybody.desk).status_code == 403
        finally:
            lab.terminate()
