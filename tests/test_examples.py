"""Every example of every pack in rules/, on the generated code."""

import pytest

from helpers import ROOT
from rulec.diagnostics import Report
from rulec.examples import run_example
from rulec.pipeline import compile_packs
from rulec.project.sources.discovery import find_packs

REPORT = Report()
PROGRAMS = compile_packs(find_packs([ROOT / "rules"], REPORT).values(), REPORT)
CASES = [
    pytest.param(program, name, example, id=f"{program.pack.name}/{name}/{example.name}")
    for program in PROGRAMS
    for name, entry in program.pack.entries.items()
    for example in entry.examples
]


def test_every_pack_compiles_and_so_gives_its_examples():
    assert [str(each) for each in REPORT.in_order()] == []
    assert CASES


@pytest.mark.parametrize(("program", "entry", "example"), CASES)
def test_example(program, entry, example):
    verdict = run_example(program, entry, example)
    assert verdict.status == "passed", str(verdict.diagnostic)
