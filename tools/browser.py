"""Real JupyterLab in Chromium, for the browser tests, the benchmarks and the screenshots."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import v4
from playwright.sync_api import Page, expect, sync_playwright

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
SCALELAB = (sys.executable, "-m", "scalelab")
PATIENCE = int(
    os.environ.get("PAT", 120_000)
)  # Milliseconds; long, because the tests share their cores.
expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium(width=1280, height=720):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE)
        yield page
        browser.close()


@contextmanager
def server(home, *options, command=SCALELAB, **variables):
    """Run `scalelab` in `home`, with Jupyter's settings there too. Yields the server's details."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with (home / "server.log").open("w", encoding="utf-8") as log:
        process = subprocess.Popen(
            [*command, "--no-browser", "--port", str(port), *options],
            cwd=home,
            env=os.environ | private | variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        # The server names this file only after it has written its details.
        while "-open.html" not in (said := (home / "server.log").read_text(encoding="utf-8")):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{said}")
            time.sleep(0.05)
        (details,) = (home / "RUNTIME").glob("jpserver-*.json")
        yield json.loads(details.read_text(encoding="utf-8"))
    finally:
        process.terminate()
        process.wait(30)


@dataclass
class Lab:
    page: Page
    server: dict

    @property
    def folder(self):
        return Path(self.server["root_dir"])

    @property
    def home(self):
        return self.page.frame_locator("#scalelab-home iframe")

    @property
    def notebook(self):
        current = self.page.evaluate("window.jupyterapp.shell.currentWidget.id")
        return self.page.locator(f"[id='{current}']")

    def open(self, path=None):
        """Open a notebook of the working folder as it is on disk, or else the home page."""
        if self.page.url == "about:blank":
            self.page.goto(f"{self.server['url']}?token={self.server['token']}")
            expect(self.home.locator("h1")).to_be_visible()
        if path is None:
            self.page.locator(".lm-DockPanel-tabBar [data-id='scalelab-home']").click()
            self.page.wait_for_function(
                "window.jupyterapp.shell.currentWidget.id == 'scalelab-home'"
            )
            expect(self.page.locator("#scalelab-home iframe")).to_be_visible()
            return
        self.page.evaluate(
            """async path => {
                const tabs = [...window.jupyterapp.shell.widgets("main")];
                const old = tabs.find(tab => tab.context?.path == path);
                await old?.sessionContext.shutdown();
                old?.dispose();
            }""",
            path,
        )
        self.command("docmanager:open", path=path)
        self.wait_for(path)

    def open_new(self, path, *cells):
        """Write a notebook of these cells, a string being code, and open it."""
        cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(v4.new_notebook(cells=cells), self.folder / path)
        self.open(path)

    def wait_for(self, path):
        self.page.wait_for_function(
            "path => window.jupyterapp.shell.currentWidget?.context?.path == path", arg=path
        )
        self.wait_until_idle()

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, as its menu item does."""
        script = "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def wait_until_idle(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        # That returns at the first error; a request of our own is answered after the last cell.
        self.page.evaluate(
            """async () => {
                const {kernel} = window.jupyterapp.shell.currentWidget.sessionContext.session;
                await kernel.requestExecute({code: "", silent: true}).done;
            }"""
        )
        self.wait_until_idle()

    def go_to(self, text):
        """Select the first cell that holds `text` or has it as a tag, scroll to it and return it."""
        self.page.evaluate(
            """async text => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                const holds = ({model}) =>
                    model.sharedModel.getSource().includes(text)
                    || model.getMetadata("tags")?.includes(text);
                const index = notebook.widgets.findIndex(holds);
                if (index < 0) throw new Error(`No cell holds ${text}`);
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, "start");
            }""",
            text,
        )
        return self.notebook.locator(".jp-Cell.jp-mod-active")

    def type_over(self, text, code):
        """Replace the source of the cell that holds `text`, and return the cell."""
        cell = self.go_to(text)
        # Not fill(): the editor may undo a selection that it did not make, and keep the old code.
        cell.locator(".cm-content").press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        self.page.wait_for_function(
            """code => {
                const cell = window.jupyterapp.shell.currentWidget.content.activeCell;
                return cell.model.sharedModel.getSource() == code;
            }""",
            arg=code,
        )
        return cell

    def retype(self, text, code):
        """Type over the cell that holds `text`, run it and return it."""
        cell = self.type_over(text, code)
        self.command("notebook:run-cell")
        return cell


@contextmanager
def lab(home, *options, width=1280, height=720, command=SCALELAB):
    with (
        server(home, "--LabApp.expose_app_in_browser=True", *options, command=command) as details,
        chromium(width, height) as page,
    ):
        yield Lab(page, details)
