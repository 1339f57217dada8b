import os
import shutil
from pathlib import Path

import pytest

pytest.register_assert_rewrite("both_targets")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty folder, made the current one."""
    monkeypatch.chdir(tmp_path)
    return Path()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    if path is None:
        stop = pytest.fail if os.environ.get("RULEC_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("these tests need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
