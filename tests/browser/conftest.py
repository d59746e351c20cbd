import os

import pytest

from tools.browser import CHROMIUM


@pytest.fixture(scope="module", autouse=True)
def chromium_is_installed():
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs Chromium on PATH, or its path in the variable CHROMIUM")
