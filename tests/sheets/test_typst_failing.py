"""What a build says and leaves behind when Typst's process dies."""

import sys
from pathlib import Path

import pytest

from helpers import run_cli
from rulec.project.pdf import worker
from sample_packs import put

PACK = """
format: 1
title: Cliffs
tables:
  birds: {rows: [Gull, Tern]}
  omens: {rows: [Doom, Luck]}
sheets:
  sound: {show: [birds]}
  heavy: {show: [omens]}
"""
# The real worker, except that it meets its end on one of the two sheets.
DYING = """
import os, pickle, sys
sys.path[:] = sys.argv[1:]
from rulec.project.pdf.worker import compile_all
documents, root, _ = pickle.load(sys.stdin.buffer)
results = compile_all(documents, root)
if "Doom" in repr(documents):
    {ending}
pickle.dump(results, sys.stdout.buffer)
"""
ALLOCATION = "memory allocation of 64 bytes failed\nnote: run with `RUST_BACKTRACE=1`"


@pytest.fixture(autouse=True)
def temporary(project, monkeypatch):
    put(project / "rules/cliffs.yaml", PACK)
    (folder := project / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


def failed_build():
    result = run_cli("build", "--only", "pdf")
    assert result.exit_code == 1
    assert not Path("generated/sheets").exists()
    return " ".join(result.stderr.split())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to kill with.")
@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        ("os.kill(os.getpid(), 9)", "Typst was killed, most likely because the machine ran out of memory"),
        (f"sys.exit({ALLOCATION!r})", "Typst ran out of memory"),
        ("raise RuntimeError('a panic')", "Typst ended with status 1: RuntimeError: a panic"),
    ],
)
def test_only_the_sheet_that_ended_typst_is_named(project, temporary, monkeypatch, ending, reason):
    (script := project / "dying.py").write_text(DYING.format(ending=ending), encoding="utf-8")
    monkeypatch.setattr(worker, "__file__", str(script))
    said = failed_build()
    assert f"`heavy.pdf` of `cliffs` could not be typeset: {reason}" in said
    assert "sound.pdf` of" not in said
    assert list(temporary.iterdir()) == []


def test_a_worker_that_cannot_start_is_an_error_of_its_sheet(project, temporary, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(project / "missing"))
    assert "`heavy.pdf` of `cliffs` could not be typeset: Typst could not be started" in failed_build()
    assert list(temporary.iterdir()) == []
