from pathlib import Path

import pytest

pytest.register_assert_rewrite("both_targets")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty folder, made the current one."""
    monkeypatch.chdir(tmp_path)
    return Path()
