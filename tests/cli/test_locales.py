"""Every command, where names have spaces and accents and the locale is plain ASCII, and into a closed pipe."""

import os
import subprocess
import sys

import pytest

from sample_packs import put, put_pack

FOREST = """
    title: Forêt 雨
    tables:
      météo: {rows: [pluie, 雨]}
    rules:
      dégâts:
        inputs: {größe: int}
        formula: größe + d2
        examples: [{given: {größe: 1}, dice: [1], expect: 2}]
    sheets:
      aidé: {show: [météo]}
"""
ASCII = {"LC_ALL": "C"}
# Each command, and words that it prints or a file that it writes.
COMMANDS = [
    (["check", "--format", "json"], "[]"),
    (["build", "--only", "python,md,html", "--out", "é x"], "é x/sheets/forêt noire/aidé.md"),
    (["test", "--junit", "é x.xml"], "é x.xml"),
    (["list", "forêt noire", "météo"], "雨"),
    (["run", "forêt noire", "dégâts", "größe=40", "--dice", "2"], "42"),
    (["odds", "forêt noire", "dégâts", "größe=40"], "42"),
    (["diff", "maïson"], "Forêt"),
    (["import", "tablé un.csv"], "grêle"),
    (["export", "forêt noire", "--to", "csv", "--out", "é x"], "é x/météo.csv"),
    (["init", "é x"], "é x/rules/e-x.yaml"),
]
each_command = pytest.mark.parametrize(("args", "sign"), COMMANDS, ids=[args[0] for args, _ in COMMANDS])


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mes règles"
    put_pack(folder / "rules/forêt noire.yaml", FOREST)
    put_pack(folder / "rules/maïson.yaml", "extends: forêt noire")
    put(folder / "tablé un.csv", "d2,résultat\n1,grêle\n2,soleil\n")
    return folder


def rulec(folder, args, stdout):
    command = [sys.executable, "-m", "rulec", *args]
    env = os.environ | ASCII
    return subprocess.run(command, cwd=folder, env=env, stdout=stdout, stderr=subprocess.PIPE, check=False)


@each_command
def test_accents_work_in_an_ascii_locale(folder, args, sign):
    done = rulec(folder, args, subprocess.PIPE)
    assert done.returncode == 0, done.stderr
    assert sign in done.stdout.decode() or (folder / sign).is_file()


@each_command
def test_a_closed_pipe_gives_no_error(folder, args, sign):
    reader, writer = os.pipe()
    os.close(reader)
    done = rulec(folder, args, writer)
    os.close(writer)
    assert b"error" not in done.stderr.lower()
