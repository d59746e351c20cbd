"""Starting JupyterLab on a working folder, without touching the user's own settings."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from scalelab.text import Text
from scalelab.workspace import MEMORY

HERE = Path(__file__).parent
_HARMLESS_VARIABLES = {"DATA_DIR", "PATH", "PLATFORM_DIRS", "PORT", "RUNTIME_DIR", "TOKEN"}
_NO_PANEL = {"collapsed": True, "visible": False}
_WORDS = {
    "home": Text("Home", "首页"),
    "restore": Text("Restore exercise", "还原本题"),
    "restoreCaption": Text(
        "Put the selected exercise back as it was handed out. Your other answers stay.",
        "把选中的这道题恢复成最初的样子，其他题的答案不变。",
    ),
    "nothingToRestore": Text(
        "Click a cell of the exercise first. For anything else, try Earlier saves.",
        "请先点击这道题里的单元格。要找回别的内容，请用“历史版本”。",
    ),
    "earlier": Text("Earlier saves", "历史版本"),
}
_BUTTONS = [
    {"name": name, "command": f"scalelab:{name}", "rank": 50} for name in ("restore", "earlier")
]
_OUTSIDE_THE_EDITOR = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus"
_SHORTCUTS = [
    # The course says Ctrl, so that works on a Mac too, beside ⌘.
    {"command": "docmanager:save", "keys": [], "macKeys": ["Ctrl S"], "selector": "body"},
    {"command": "editmenu:undo", "keys": [], "macKeys": ["Ctrl Z"], "selector": "[data-jp-undoer]"},
    # Typed beside a cell and not in it, these letters would turn an answer into text.
    *(
        {"command": command, "keys": [key], "selector": _OUTSIDE_THE_EDITOR, "disabled": True}
        for key, command in [
            ("M", "notebook:change-cell-to-markdown"),
            ("R", "notebook:change-cell-to-raw"),
        ]
    ),
]


def launch(
    folder: Path, language: str, options: list[str], projector: bool = False, teacher: bool = False
) -> None:
    """Options on the command line win over everything that is set here."""
    import zmq
    from jupyterlab.labapp import LabApp

    folder = folder.resolve()
    scratch = _set_aside_users_config()
    try:
        _install_kernel(scratch, language)
        buttons = {"@jupyterlab/notebook-extension:panel": {"toolbar": _BUTTONS}}
        _write(scratch / "overrides.json", lab_settings(language, projector) | buttons)
        words = {key: text.to(language) for key, text in _WORDS.items()}
        for_plugins = json.dumps({"words": words, "projector": projector})
        _write(scratch / "page_config.json", {"scalelab": for_plugins})
        if projector:
            _prepare_projector(scratch)
        # What the user changes is kept with the working folder; on the projector, not at all.
        memory = scratch if projector else folder / MEMORY
        extensions = ["jupyterlab", "jupyter_server_terminals", "scalelab.lab.home"]
        extensions += ["scalelab.desk.server"] if teacher else []
        config = {
            "ServerApp": {
                "root_dir": str(folder),
                "ip": "127.0.0.1",
                "allow_root": True,
                "jpserver_extensions": dict.fromkeys(extensions, True),
                "tornado_settings": {"scalelab_language": language, "scalelab_teacher": teacher},
            },
            "LabApp": {
                "app_settings_dir": str(scratch),
                "user_settings_dir": str(memory / "settings"),
                "workspaces_dir": str(scratch / "workspaces"),  # Each start is at the home page.
                "extra_labextensions_path": [str(HERE / "extensions")],
                "custom_css": projector,
                "extension_manager": "readonly",  # The default one goes online.
            },
            "KernelSpecManager": {"allowed_kernelspecs": ["python3"]},
            "ContentsManager": {
                "pre_save_hook": "scalelab.saving.before_save",
                "post_save_hook": "scalelab.lab.history.after_save",
            },
            "AsyncFileContentsManager": {"checkpoints_class": "scalelab.lab.history.History"},
            "MappingKernelManager": {
                "cull_idle_timeout": 1800,  # Only kernels that no browser is connected to.
                "transport_encryption": "auto" if zmq.has("curve") else "disabled",
            },
        }
        _write(scratch / "jupyter_server_config.json", config)
        LabApp.launch_instance(options)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def lab_settings(language: str, projector: bool = False) -> dict[str, Any]:
    locale = "zh_CN" if language == "zh" else "en"
    settings: dict[str, Any] = {
        "@jupyterlab/translation-extension:plugin": {"locale": locale},
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 30},
        "@jupyterlab/notebook-extension:tracker": {
            "autoStartDefaultKernel": True,
            "kernelShutdown": True,
        },
        "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": _SHORTCUTS},
    }
    if projector:
        settings["@jupyterlab/statusbar-extension:plugin"] = {"visible": False}
    return settings


def _set_aside_users_config() -> Path:
    """Return a new, empty folder, which is now the only place where Jupyter reads config.

    A setting that turns off the token for some other purpose must not open the course to others.
    """
    from jupyter_core.paths import jupyter_config_dir

    for name in list(os.environ):
        if name.startswith("JUPYTER_") and name.removeprefix("JUPYTER_") not in _HARMLESS_VARIABLES:
            del os.environ[name]
    os.environ["JUPYTER_NO_CONFIG"] = "1"
    scratch = Path(jupyter_config_dir())
    (scratch / "migrated").touch()  # Or Jupyter would copy old config files in from ~/.ipython.
    return scratch


def _install_kernel(scratch: Path, language: str) -> None:
    """Make `python3` mean this Python, whatever kernels the user has registered."""
    start = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {
        "argv": [
            *start,
            "--ext=scalelab.kernel",
            "--IPKernelApp.kernel_class=scalelab.lab.runs.Kernel",
        ],
        "env": {"SCALELAB_LANG": language},
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "metadata": {"supported_encryption": ["curve"]},
    }
    _write(scratch / "kernels/python3/kernel.json", spec)
    first_ours = filter(None, [str(scratch), os.environ.get("JUPYTER_PATH")])
    os.environ["JUPYTER_PATH"] = os.pathsep.join(first_ours)


def _prepare_projector(scratch: Path) -> None:
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    (scratch / "custom").mkdir()
    shutil.copyfile(HERE / "projector.css", scratch / "custom/custom.css")
    panels = {"layout-restorer:data": {"left": _NO_PANEL, "right": _NO_PANEL}}
    layout = {"data": panels, "metadata": {"id": "default"}}
    WorkspacesManager(str(scratch / "workspaces")).save("default", json.dumps(layout))


def _write(path: Path, content: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")
