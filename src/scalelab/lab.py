"""Starting JupyterLab on a working folder, without touching the user's own settings."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp
from jupyterlab_server.workspaces_handler import WorkspacesManager

_LARGE_TYPE = """
body {
  --jp-content-font-size1: 21px;
  --jp-code-font-size: 18px;
  --jp-cell-prompt-width: 76px;
  --jp-widgets-font-size: 17px;
}
.jp-RenderedHTMLCommon table { font-size: 18px; }
"""
_NO_SIDE_PANELS = {"left": {"collapsed": True}, "right": {"collapsed": True}}


def launch(folder: Path, language: str, options: list[str], projector: bool = False) -> None:
    folder = folder.resolve()
    with tempfile.TemporaryDirectory(prefix="scalelab-") as scratch:
        _write(Path(scratch, "overrides.json"), lab_settings(language, projector))
        # What the user changes is kept with the working folder; on the projector, not at all.
        memory = Path(scratch) if projector else folder / ".scalelab"
        if projector:
            _prepare_projector(Path(scratch))
        config = {
            "ServerApp": {"root_dir": str(folder), "ip": "127.0.0.1", "allow_root": True},
            "LabApp": {
                "app_settings_dir": scratch,
                "user_settings_dir": str(memory / "settings"),
                "workspaces_dir": str(memory / "workspaces"),
                "default_url": f"/lab/tree/lessons/{language}/00_start.ipynb",
                "custom_css": projector,
                "extension_manager": "readonly",  # The default one goes online.
            },
            "ContentsManager": {"pre_save_hook": "scalelab.saving.before_save"},
        }
        # The user's own config files are set aside: one that turns off the token for another
        # purpose must not open the course to others. Options on the command line still win.
        os.environ["JUPYTER_CONFIG_DIR"] = scratch
        _write(Path(scratch, "jupyter_server_config.json"), config)
        LabApp.launch_instance(options)


def lab_settings(language: str, projector: bool = False) -> dict[str, Any]:
    locale = "zh_CN" if language == "zh" else "en"
    settings: dict[str, Any] = {
        "@jupyterlab/translation-extension:plugin": {"locale": locale},
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
    }
    if projector:
        settings["@jupyterlab/statusbar-extension:plugin"] = {"visible": False}
    return settings


def _prepare_projector(scratch: Path) -> None:
    (scratch / "custom").mkdir()
    (scratch / "custom" / "custom.css").write_text(_LARGE_TYPE, encoding="utf-8")
    layout = {"data": {"layout-restorer:data": _NO_SIDE_PANELS}, "metadata": {"id": "default"}}
    WorkspacesManager(str(scratch / "workspaces")).save("default", json.dumps(layout))


def _write(path: Path, content: dict[str, Any]) -> None:
    path.write_text(json.dumps(content), encoding="utf-8")
