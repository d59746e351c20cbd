"""`scalelab open` on a computer whose Jupyter was set up carelessly for some other purpose."""

import json
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tools.browser import server

NO_TOKEN = {
    "ServerApp": {"ip": "127.0.0.2", "token": ""},
    "NotebookApp": {"token": ""},
    "IdentityProvider": {"token": ""},
    "PasswordIdentityProvider": {"token": ""},
}
OWN_KERNEL = {"argv": ["their-python", "{connection_file}"], "display_name": "Theirs"}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home = tmp_path_factory.mktemp("careless")
    for place in (".", "CONFIG", "on-path", ".jupyter", ".local/etc/jupyter"):
        for app in ("", "_server", "_lab", "_notebook"):
            write(home / place / f"jupyter{app}_config.json", json.dumps(NO_TOKEN))
    write(home / ".ipython/profile_default/ipython_notebook_config.py", "c.ServerApp.token = ''")
    write(home / "empty", "")
    for place in ("DATA", "on-path", ".ipython"):
        for name in ("python3", "theirs"):
            write(home / place / "kernels" / name / "kernel.json", json.dumps(OWN_KERNEL))
    variables = {
        "HOME": str(home),
        "JUPYTER_CONFIG_PATH": str(home / "on-path"),
        "JUPYTER_PATH": str(home / "on-path"),
        "JUPYTER_PREFER_ENV_PATH": "0",
        "JUPYTER_TOKEN": "",
        "JUPYTER_TOKEN_FILE": str(home / "empty"),
    }
    with server(home, "--lang", "zh", **variables) as details:
        yield details


def get(running, place, **headers):
    with build_opener(ProxyHandler({})).open(Request(running["url"] + place, None, headers)) as got:
        return got.read()


@pytest.mark.parametrize("place", ["", "/hand-in", "/signature", "/original?path=data/houses.csv"])
def test_the_home_page_asks_for_the_token(running, place):
    assert b'id="password_input"' in get(running, f"scalelab{place}")


def test_it_listens_on_loopback_with_a_token(running):
    assert running["url"].startswith("http://127.0.0.1:")
    with pytest.raises(HTTPError, match="403"):
        get(running, "api/contents")


def test_the_only_kernel_is_the_courses(running):
    listed = json.loads(get(running, "api/kernelspecs", Authorization=f"token {running['token']}"))
    (kernel,) = listed["kernelspecs"].values()
    assert (kernel["name"], kernel["spec"]["argv"][0]) == ("python3", sys.executable)
    assert kernel["spec"]["env"]["SCALELAB_LANG"] == "zh"
