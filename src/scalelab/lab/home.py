"""A Jupyter Server extension: the home page, and what the course's buttons ask the server for."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, authenticated

from scalelab import course, workspace
from scalelab.lab import work
from scalelab.text import Text
from scalelab.workspace import Profile

LONGEST_NAME = 40
_PAGES = Environment(
    loader=PackageLoader("scalelab.lab"), autoescape=True, undefined=StrictUndefined
)
_PAGES.globals["t"] = Text


class _Handler(JupyterHandler):
    @property
    def folder(self) -> Path:
        return Path(self.contents_manager.root_dir)


class Home(_Handler):
    @authenticated
    def get(self, problem: Text | None = None) -> None:
        profile, language = Profile.of(self.folder), self.settings["scalelab_language"]
        sheets, unreadable = work.sheets(self.folder)
        shipped = workspace.shipped()
        self.set_header("Cache-Control", "no-store")
        page = _PAGES.get_template("home.html").render(
            base=self.base_url,
            xsrf=self.xsrf_token.decode(),
            problem=problem,
            language=language,
            has_desk=self.settings.get("scalelab_teacher"),
            profile=profile,
            longest_name=LONGEST_NAME,
            topics=topics(language),
            present=set(work.files(self.folder)),
            sheets=sheets,
            others=[
                sheet
                for path, sheet in sheets.items()
                if path not in shipped or (sheet.started and f"/{language}/" not in path)
            ],
            unreadable=unreadable,
            tables=work.own_tables(self.folder),
            left_off=work.left_off(self.folder),
            outdated=workspace.outdated(self.folder),
            hand_in_name=work.hand_in_name(profile),
        )
        self.finish(page)

    @authenticated
    def post(self) -> None:
        if path := self.get_body_argument("fresh", ""):
            if path not in workspace.shipped():
                raise HTTPError(404)
            workspace.copy_beside(self.folder, path)
        else:
            name, student_id = (
                " ".join(self.get_body_argument(key, "").split()) for key in ("name", "student_id")
            )
            if not name or not all(
                len(each) <= LONGEST_NAME and each.isprintable() for each in (name, student_id)
            ):
                self.set_status(400)
                problem = Text(
                    "Write your name. A name or an id has at most {n} visible characters.",
                    "请填写姓名。姓名和学号各不超过 {n} 个字，不能含有看不见的字符。",
                )
                self.get(problem.format(n=LONGEST_NAME))
                return
            replace(Profile.of(self.folder), name=name, student_id=student_id).keep(self.folder)
        self.redirect(self.request.path, status=303)


class HandIn(_Handler):
    @authenticated
    def get(self) -> None:
        profile = Profile.of(self.folder)
        if not profile.name:
            self.redirect(f"{self.base_url}scalelab")
            return
        content = work.hand_in(self.folder)
        name = quote(work.hand_in_name(profile))
        self.set_header("Content-Type", "application/zip")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
        self.set_header("Cache-Control", "no-store")
        self.finish(content)


class Original(_Handler):
    @authenticated
    def get(self) -> None:
        path = self.get_query_argument("path")
        is_notebook = path.endswith(".ipynb")
        is_here = is_notebook and path in work.files(self.folder)
        saved = json.loads((self.folder / path).read_bytes()) if is_here else {"cells": []}
        self.finish(work.as_handed_out(path, saved) if is_notebook else saved)


class Signature(_Handler):
    @authenticated
    def get(self) -> None:
        self.finish({"blank": Profile().signature, "signed": Profile.of(self.folder).signature})


def topics(language: str) -> dict[str, str]:
    """The title of each lesson, and of each worksheet that has no lesson, in the course's order."""
    titles = {}
    for kind in ("exercises", "lessons"):
        for path in (course.ROOT / kind / language).glob("*.ipynb"):
            first = "".join(json.loads(path.read_bytes())["cells"][0]["source"])
            titles[path.stem] = first.partition("\n")[0].lstrip("# ")
    return dict(sorted(titles.items()))


def _load_jupyter_server_extension(server: Any) -> None:
    pages = {"": Home, "/hand-in": HandIn, "/original": Original, "/signature": Signature}
    routes = [(f"{server.base_url}scalelab{place}", page) for place, page in pages.items()]
    server.web_app.add_handlers(".*$", routes)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
