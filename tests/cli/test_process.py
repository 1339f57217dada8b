"""What only a real process shows."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import ROOT
from sample_packs import CLIFFS, contents, put_pack


def rulec(*args, stdout=subprocess.PIPE, **env):
    command = [sys.executable, "-m", "rulec", *map(str, args)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | env, check=False)


def imported_by(*args):
    result = rulec(*args, PYTHONVERBOSE="1")
    assert result.returncode == 0
    return {line.split("'")[1] for line in result.stderr.decode().splitlines() if line.startswith("import '")}


def test_help_loads_no_heavy_library():
    modules = imported_by("--help")
    assert "click" in modules
    assert not modules & {"jsonschema", "jinja2", "typst", "rich", "yaml"}


def test_a_python_build_loads_no_sheets(project):
    put_pack(project / "rules/cliffs.yaml")
    modules = imported_by("build", "--only", "python")
    assert "rulec.codegen.python.module" in modules
    assert not modules & {"rulec.sheets", "typst", "rich"}


def test_the_same_bytes_under_two_hash_seeds(project):
    cliffs = put_pack(project / "cliffs.yaml")
    for seed in "12":
        # One game's PDFs stand for all, since typesetting is slow.
        for args in ([ROOT / "rules", cliffs, "--only", "python,js,html,md"], [ROOT / "rules/marvel-multiverse"]):
            result = rulec("build", *args, "--out", seed, PYTHONHASHSEED=seed)
            assert result.returncode == 0, result.stderr
    assert "sheets/marvel-multiverse/reference.pdf" in contents(Path("1"))
    assert contents(Path("1")) == contents(Path("2"))


@pytest.mark.parametrize("args", [("list", "cliffs", "weather"), ("test",)])
def test_a_closed_pipe_is_quiet(project, args):
    put_pack(project / "rules/cliffs.yaml")
    reader, writer = os.pipe()
    os.close(reader)
    result = rulec(*args, stdout=writer)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "latin-1"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_a_terminal_without_utf8_still_gets_the_table(project, env):
    put_pack(project / "rules/cliffs.yaml", CLIFFS.replace("Rain", "Rain 雨"))
    result = rulec("list", "cliffs", "weather", **env)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Rain" in result.stdout
