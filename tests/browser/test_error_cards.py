"""Errors and endless loops, as a student sees them in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools import browser

CELLS = [
    "from scalelab import kernel\n\nkernel.PATIENCE = 1",
    "print('before')\nnp.array([1, 2])",
    "while True:\n    print(1)",
    "print('after')",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with browser.lab(tmp_path_factory.mktemp("errors"), "--lang", "zh") as lab:
        first = next(lab.folder.glob("lessons/zh/00_*.ipynb"))
        notebook = nbformat.read(first, 4)
        notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in CELLS]
        nbformat.write(notebook, first.with_name("slips.ipynb"))
        lab.open("lessons/zh/slips.ipynb")
        lab.go_to("PATIENCE")
        lab.command("notebook:run-cell")
        yield lab


def test_traceback_is_folded_until_it_is_asked_for(lab):
    cell = lab.go_to("np.array")
    lab.command("notebook:run-cell")
    stopped, meaning = (cell.locator(".scalelab-card").nth(each) for each in (0, 1))
    expect(stopped).to_contain_text("np.array([1, 2])")
    expect(meaning).to_contain_text("第一个单元格")
    expect(cell.locator(".jp-OutputArea-output").first).to_be_visible()  # What it printed stays.
    traceback = cell.locator(".jp-OutputArea-output", has_text="Traceback")
    expect(traceback).to_be_hidden()
    cell.get_by_text("完整的报错信息").click()
    expect(traceback).to_be_visible()


def test_endless_loop_says_how_to_stop_it(lab):
    lab.go_to("while True")
    cell = lab.notebook.locator(".jp-Cell", has_text="while True")
    lab.page.keyboard.press("Shift+Enter")
    note = cell.get_by_text("中断内核")
    expect(note).to_be_in_viewport()
    lab.command("notebook:interrupt-kernel")
    expect(cell).to_contain_text("被中断了")
    expect(note).to_have_count(0)
    lab.command("notebook:run-cell")
    expect(lab.notebook.locator(".jp-OutputArea-output", has_text="after")).to_have_count(1)
