"""Output that goes to a file, or to the log of a CI runner."""

import json
import os
import re
import subprocess
import sys

import pytest
import yaml
from rich.console import Console
from rich.text import Text

from helpers import run_cli
from rulec.cli.ci_commands import defused
from rulec.cli.output import print_rich
from sample_packs import put, put_pack

TEXT = "a\n::warning::one\n##[error]two ##vso[task.complete] ##teamcity[message]"
PACK = f"""
    title: "::error::title"
    tables:
      t: {{about: {json.dumps(TEXT)}, rows: [{json.dumps(TEXT)}]}}
    rules:
      r:
        steps: {{x: {{text: {json.dumps(TEXT)}}}}}
        returns: x
        examples: [{{name: "n\\n::warning::three ##[error]", expect: b}}]
"""
COMMAND = re.compile(r"^\s*::|##(vso|teamcity)?\[", re.MULTILINE)


@pytest.fixture
def game(tmp_path):
    put_pack(tmp_path / "game.yaml", PACK)
    return tmp_path / "game.yaml"


@pytest.mark.parametrize(
    "args", ["build --check", "test", "list", "list t", "list r", "run r --explain", "run t", "run r --json"]
)
def test_no_text_of_a_pack_is_a_command(game, args):
    command, *rest = args.split()
    result = run_cli(command, game, *rest)
    assert "error" in result.output
    assert not COMMAND.search(result.output)


def test_nor_is_the_name_of_a_file(game):
    assert not COMMAND.search(run_cli("check", game.with_name("##[error].yaml")).output)
    assert not COMMAND.search(run_cli("list", game, "t", "##[error]").output)


def test_github_keeps_its_own_commands(game):
    (line,) = run_cli("build", game, "--check", "--format", "github").stdout.splitlines()
    assert line.startswith("::error ")
    assert not COMMAND.search(line[2:])


def test_json_and_yaml_hold_the_same_data(game, tmp_path):
    assert json.loads(run_cli("run", game, "r", "--json").stdout)["result"] == TEXT
    put(tmp_path / "t.csv", "d2,result\n1,a##[error]é\n2,::b\n")
    printed = run_cli("import", tmp_path / "t.csv").stdout
    assert not COMMAND.search(printed)
    assert yaml.safe_load(printed)["tables"]["t"]["rows"] == {1: "a##[error]é", 2: "::b"}


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("a\n  ::b::c", "a\n  \\::b::c"),
        ("\u2060:\ufe0f:b", "\u2060\\:\ufe0f:b"),
        ("\x1b[1m::b", "\x1b[1m\\::b"),
        ("a ###[b] ##VSO[c]", "a ###\\[b] ##VSO\\[c]"),
        ("## [a] b::c", "## [a] b::c"),
    ],
)
def test_a_backslash_breaks_a_command(text, safe):
    assert defused(text) == safe


def test_wrapping_cannot_bring_a_command_to_the_start_of_a_line(capsys):
    print_rich(Console(width=12), Text("some words ::error::b"))
    assert capsys.readouterr().out == "some words\n\\::error::b\n"


def test_redirected_output_is_utf_8(tmp_path):
    put_pack(tmp_path / "game.yaml", "tables: {t: {rows: [é → 雨]}}")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for name, stream in (("t", "stdout"), ("é → 雨", "stderr")):
        command = [sys.executable, "-m", "rulec", "list", tmp_path / "game.yaml", name]
        assert "é → 雨" in getattr(subprocess.run(command, env=env, capture_output=True, check=False), stream).decode()
