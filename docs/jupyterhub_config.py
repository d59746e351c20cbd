"""A JupyterHub for one school. Run as root: jupyterhub -f jupyterhub_config.py"""

import json
import sys
from pathlib import Path

from scalelab.lab import lab_settings

LANGUAGE = "zh"
GROUP = "scalelab"  # The Linux group whose members may log in.

c = get_config()  # noqa: F821
c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # Publish it through the school's HTTPS proxy.
c.PAMAuthenticator.allowed_groups = {GROUP}

# Runs as the student, at each login: adds the course's missing files, then starts JupyterLab.
start = f'scalelab init ~/scalelab-work --lang {LANGUAGE} && exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", start, "sh"]
c.Spawner.environment = {"PATH": f"{sys.prefix}/bin:/usr/bin:/bin", "OMP_NUM_THREADS": "1"}
c.Spawner.default_url = f"/lab/tree/scalelab-work/lessons/{LANGUAGE}/00_start.ipynb"
c.Spawner.args = ["--ContentsManager.pre_save_hook=scalelab.saving.before_save"]

overrides = Path(sys.prefix, "share/jupyter/lab/settings/overrides.d/scalelab.json")
overrides.parent.mkdir(parents=True, exist_ok=True)
overrides.write_text(json.dumps(lab_settings(LANGUAGE)), encoding="utf-8")
