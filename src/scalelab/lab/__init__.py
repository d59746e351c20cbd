"""Starting JupyterLab on a working folder, without touching the user's own settings."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
_HARMLESS_VARIABLES = {"DATA_DIR", "PATH", "PLATFORM_DIRS", "PORT", "RUNTIME_DIR", "TOKEN"}
_NO_PANEL = {"collapsed": True, "visible": False}


def launch(folder: Path, language: str, options: list[str], projector: bool = False) -> None:
    """Options on the command line win over everything that is set here."""
    from jupyterlab.labapp import LabApp

    folder = folder.resolve()
    scratch = _set_aside_users_config()
    try:
        _install_kernel(scratch, language)
        _write(scratch / "overrides.json", lab_settings(language, projector))
        if projector:
            _prepare_projector(scratch)
        # What the user changes is kept with the working folder; on the projector, not at all.
        memory = scratch if projector else folder / ".scalelab"
        config = {
            "ServerApp": {
                "root_dir": str(folder),
                "ip": "127.0.0.1",
                "allow_root": True,
                "jpserver_extensions": {"jupyterlab": True, "jupyter_server_terminals": True},
            },
            "LabApp": {
                "app_settings_dir": str(scratch),
                "user_settings_dir": str(memory / "settings"),
                "workspaces_dir": str(memory / "workspaces"),
                "default_url": f"/lab/tree/lessons/{language}/00_start.ipynb",
                "custom_css": projector,
                "extension_manager": "readonly",  # The default one goes online.
            },
            "KernelSpecManager": {"allowed_kernelspecs": ["python3"]},
            "ContentsManager": {"pre_save_hook": "scalelab.saving.before_save"},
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
    }
    if projector:
        settings["@jupyterlab/statusbar-extension:plugin"] = {"visible": False}
        settings["@jupyterlab/cell-toolbar-extension:plugin"] = {"showToolbar": False}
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
        "argv": [*start, "--ext=scalelab.kernel"],
        "env": {"SCALELAB_LANG": language},
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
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
