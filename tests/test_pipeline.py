import sys

import pytest

import rulec
from helpers import load_text
from rulec.diagnostics import Report
from rulec.pipeline import make_outputs, try_examples
from sample_packs import CLIFFS, put_pack


def test_a_module_that_nothing_needs_is_not_run(monkeypatch):
    monkeypatch.delattr("rulec.execute.program.Program._compiled")
    report, program = Report(), load_text(CLIFFS[: CLIFFS.index("        examples:")])
    assert try_examples(program, report) == []
    assert list(make_outputs([program], {"python"}, None, None, report)) == ["game.py"]
    assert report.diagnostics == []


def test_the_deepest_formula_compiles_and_the_recursion_limit_is_put_back(project):
    limit = sys.getrecursionlimit()
    formula = "abs(" * 95 + "x" + ")" * 95
    path = put_pack(project / "deep.yaml", f"rules:\n  deep:\n    inputs: {{x: int}}\n    returns: {formula}")
    assert rulec.load(path).module.deep(-3) == 3
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("examples", [True, False])
def test_a_module_too_deep_for_python_is_a_limit(project, monkeypatch, examples):
    loops = "".join(f"{' ' * depth}for _ in []:\n" for depth in range(1, 40))
    monkeypatch.setattr("rulec.execute.program.generate", lambda *_: f"def deep():\n{loops}{' ' * 40}pass\n")
    put_pack(project / "rules/cliffs.yaml", CLIFFS if examples else CLIFFS[: CLIFFS.index("        examples:")])
    with pytest.raises(rulec.CompileError) as caught:
        rulec.build(only=["python"])
    assert [each.code for each in caught.value.diagnostics] == ["limit"]


def test_the_api_loads_builds_and_raises(project):
    path = put_pack(project / "rules/cliffs.yaml")
    assert rulec.load("cliffs").module.fall(30) == 4
    assert rulec.build(path, "out", only=["python"]).written == (project / "out/cliffs.py",)
    put_pack(path, CLIFFS.replace("7+", "8+"))
    with pytest.raises(rulec.CompileError, match=r"cliffs.yaml:\d+:\d+: error\[gap\]"):
        rulec.load(path)
