"""Short ways to compile a pack from text, and to run a command."""

import re
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from rulec.check.definitions import File, PackFiles
from rulec.cli import main
from rulec.diagnostics import Report
from rulec.pipeline import compile_pack
from rulec.sheets.view.compose import compose

ROOT = Path(__file__).parent.parent


def pack_text(yaml):
    """Dedented. A missing `format` or `title` goes at the end, so that lines keep their numbers."""
    text = dedent(yaml).lstrip("\n").rstrip() + "\n"
    for key, value in (("format", "1"), ("title", "Game")):
        if not re.search(rf"^{key}:", text, re.MULTILINE):
            text += f"{key}: {value}\n"
    return text


def _compile(yaml, name):
    report = Report()
    return compile_pack(PackFiles(name, [File(f"{name}.yaml", pack_text(yaml).encode())]), report), report


def load_text(yaml, name="game"):
    program, report = _compile(yaml, name)
    report.raise_errors()
    return program


def diagnostics_of(yaml, name="game"):
    return _compile(yaml, name)[1].in_order()


def first_sheet(program):
    report = Report()
    sheets = compose(program, None, report)
    report.raise_errors()
    return sheets[0]


def run_cli(*args):
    """A crash is raised, so that it cannot pass for exit status 1."""
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
