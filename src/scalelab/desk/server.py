"""A Jupyter Server extension, which only `--teacher` loads: the desk's addresses."""

# They bring NumPy, which JupyterLab need not wait for.
__lazy_modules__ = ["scalelab.desk.marks", "scalelab.grading.gradebook"]

import asyncio
import secrets
import shutil
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from jupyter_server.base.handlers import JupyterHandler
from tornado import httputil
from tornado.web import HTTPError, authenticated

from scalelab import catalogue
from scalelab.desk import BOOK, EXPORT, files
from scalelab.desk.jobs import Job
from scalelab.desk.marks import enter
from scalelab.grading import layout, limits
from scalelab.grading.gradebook import question_name, tables
from scalelab.lab.home import topics
from scalelab.text import Text

_PAGES = Environment(
    loader=PackageLoader("scalelab.desk"), autoescape=True, undefined=StrictUndefined
)
_PAGES.globals.update(t=Text, catalogue=catalogue, limits=limits, BOOK=BOOK, EXPORT=EXPORT)
_NOTHING_ELSE = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
_BUSY = Text(
    "Other work was still running, so yours was not started. Try again when this has ended.",
    "上一项工作还没做完，所以刚才那一项没有开始。请等它结束后再试。",
)
_NOTHING_CHOSEN = Text("Choose a file, or a folder with files in it.", "请先选择文件或文件夹。")
_NO_PROGRAM = Text(
    "No program on this computer opened it. It is here: {path}",
    "这台电脑上没有能打开它的程序。它的位置是：{path}",
)


class _Handler(JupyterHandler):
    async def prepare(self, **options: Any) -> None:
        """Whatever options JupyterLab was given, the desk is for this computer and the token."""
        await super().prepare(**options)
        is_local = ip_address(self.request.remote_ip or "::").is_loopback
        is_named_so = self.request.host_name in ("localhost", "127.0.0.1", "[::1]")
        if not (is_local and is_named_so and self.identity_provider.auth_enabled):
            raise HTTPError(403)
        self.set_header("Cache-Control", "no-store")
        self.folder = Path(self.contents_manager.root_dir)
        self.language: str = self.settings["scalelab_language"]
        self.job: Job | None = self.settings.get("scalelab_job")

    def allow(self, policy: str) -> None:
        self.set_header("Content-Security-Policy", f"{policy}; frame-ancestors 'none'")

    async def show(self, page: str, *said: Text, fields: Any = ()) -> None:
        nonce, xsrf = secrets.token_hex(), self.xsrf_token.decode()

        def render() -> str:
            # A job may hold the book, and these pages need not wait for it.
            outcome = None if page in ("work", "lessons") else enter(self.folder / BOOK, fields)
            return _PAGES.get_template(f"{page}.html").render(
                page=page,
                base=self.base_url,
                desk=f"{self.base_url}scalelab/desk/",
                xsrf=xsrf,
                nonce=nonce,
                language=self.language,
                job=self.job,
                notes=[*said, *(outcome.notes if outcome else ())],
                outcome=outcome,
                term=outcome and outcome.term,
                chosen=self.get_query_argument("question", ""),
                topics=lambda: topics(self.language),
                listed=lambda place: sorted(p.name for p in (self.folder / place).glob("[!.]*")),
                tables=tables,
                question_name=question_name,
            )

        self.allow(f"{_NOTHING_ELSE}; script-src 'nonce-{nonce}'; form-action 'self'")
        await self.finish((await asyncio.to_thread(render)).encode(errors="replace"))


class Page(_Handler):
    @authenticated
    async def get(self, page: str | None) -> None:
        await self.show(page or "lessons")

    @authenticated
    async def post(self, page: str | None) -> None:
        shown, texts = self.get_body_arguments("shown"), self.get_body_arguments("text")
        await self.show(page or "lessons", fields=list(zip(shown, texts, strict=True)))


class Open(_Handler):
    @authenticated
    async def post(self) -> None:
        """The book's own workbook, since what is typed in a download would not come back."""
        is_workbook = self.get_body_argument("open") == "workbook"
        path = self.folder / BOOK / (layout.WORKBOOK if is_workbook else "")
        try:
            await asyncio.to_thread(files.show, path)
        except OSError:
            return await self.show("marks", _NO_PROGRAM.format(path=path))
        self.redirect(f"{self.base_url}scalelab/desk/marks", status=303)


class Start(_Handler):
    @authenticated
    async def post(self, action: str) -> None:
        uploads = self.request.files.get("files", [])
        if self.job and self.job.is_running and action != "stop":
            self.set_status(409)
            return await self.show("work", _BUSY)
        if action in ("roster", "grade") and not uploads:
            self.set_status(400)
            return await self.show(action, _NOTHING_CHOSEN)
        if action != "stop":
            arguments = self._arguments(action, uploads)
            job = Job(action, self.language, folder=self.folder, **arguments)
            self.settings["scalelab_job"] = job
        elif self.job:
            self.job.stop()
        self.redirect(f"{self.base_url}scalelab/desk/work", status=303)

    def _arguments(self, action: str, uploads: list[httputil.HTTPFile]) -> dict[str, object]:
        shutil.rmtree(self.folder / files.UPLOADS, ignore_errors=True)  # Left by a stopped job.
        field = self.get_body_argument
        if action == "export":
            return {"topic": field("topic")}
        if action == "top_up":
            return {"name": field("name")}
        if action != "assign":
            return {"upload": files.keep_as_one(self.folder, uploads)}
        what, papers = self.get_body_arguments("what"), field("papers", "") or "0"
        # Any other word would be taken for the path of a question, whose code is run.
        if not (set(what) <= {*catalogue.names(), *catalogue.ids()} and papers.isdecimal()):
            raise HTTPError(400)
        own = [files.keep(self.folder, each.filename, each.body) for each in uploads]
        is_test = field("kind", "") == "test"
        return {
            "what": what + own,
            "name": field("name"),
            "is_test": is_test,
            "papers": int(papers),
        }


class File(_Handler):
    @authenticated
    async def get(self, root: str, address: str) -> None:
        try:
            path = files.find(self.folder / root, address)
            content = await asyncio.to_thread(files.read, path)
        except OSError:
            raise HTTPError(404) from None
        if path.suffix != ".html" or path.is_dir():
            self.set_header("Content-Type", "application/octet-stream")
            stem = address.replace("/", "_")
            self.set_attachment_header(f"{stem}.zip" if path.is_dir() else path.name)
        # Only a deck runs scripts, and it holds nothing of a student's.
        if path.parents[1] != (self.folder / EXPORT / "slides").resolve():
            self.allow(f"{_NOTHING_ELSE}; sandbox allow-modals allow-downloads")
        await self.finish(content)


def _load_jupyter_server_extension(server: Any) -> None:
    # Tornado's own limits are 100 files in a folder, and the marks of 250 students.
    forms = httputil.ParseBodyConfig()
    forms.multipart.max_parts = limits.FILES + 10
    forms.urlencoded.max_arguments = 10 * limits.FILES
    httputil.set_parse_body_config(forms)
    places = {
        "/?(roster|assign|grade|marks|files|written|work)?": Page,
        "/do/(roster|assign|top_up|grade|export|stop)": Start,
        "/do/open": Open,
        f"/({BOOK}|{EXPORT})/(.+)": File,
    }
    routes = [(f"{server.base_url}scalelab/desk{place}", page) for place, page in places.items()]
    server.web_app.add_handlers(".*$", routes)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
