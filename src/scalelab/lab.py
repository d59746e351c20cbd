"""Starting JupyterLab on a working folder, without touching the user's own settings."""

import json
import tempfile
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

FIRST_LESSON = "00_start.ipynb"


def settings(language: str) -> dict[str, Any]:
    return {
        "@jupyterlab/translation-extension:plugin": {
            "locale": "zh_CN" if language == "zh" else "en"
        },
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
    }


def launch(folder: Path, language: str, options: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="scalelab-") as scratch:
        Path(scratch, "overrides.json").write_text(json.dumps(settings(language)), encoding="utf-8")
        config = {
            "ServerApp": {"root_dir": str(folder.resolve()), "ip": "127.0.0.1", "allow_root": True},
            "LabApp": {
                "app_settings_dir": scratch,
                "default_url": f"/lab/tree/lessons/{language}/{FIRST_LESSON}",
                "extension_manager": "readonly",  # The default one goes online.
            },
            "ContentsManager": {"pre_save_hook": "scalelab.saving.before_save"},
        }
        # As a file, these give way to the user's options. Jupyter then skips its usual config
        # file, so one that turns off the token for another purpose has no effect here.
        config_file = Path(scratch, "config.json")
        config_file.write_text(json.dumps(config), encoding="utf-8")
        LabApp.launch_instance([f"--config={config_file}", *options])
