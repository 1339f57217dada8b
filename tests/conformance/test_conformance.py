"""Runs the language's cases on the generated Python and JavaScript. README.md defines their format."""

import json
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from both_targets import TOO_LARGE, as_json
from in_node import NodeModule
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Report
from rulec.model.expressions import Apply, within
from rulec.model.operators import Op
from rulec.model.types import Numeric, innermost
from rulec.pipeline import compile_pack

HERE = Path(__file__).parent
KEYS = {"about", "pack", "add", "formula", "call", "given", "seed", "dice", "result", "refusal", "drawn", "big"}


def read_cases():
    for path in sorted(HERE.glob("cases/*.json")):
        content = json.loads(path.read_text(encoding="utf-8"))
        for number, case in enumerate(content["cases"], 1):
            yield f"{path.stem}-{number}", {"pack": content["pack"], **case}


CASES = dict(read_cases())


@cache
def compiled(pack, add, formula):
    files = [File("pack.yaml", (HERE / "packs" / f"{pack}.yaml").read_bytes())]
    if add:
        files.append(File("add.yaml", add.encode()))
    if formula:
        rule = json.dumps({"rules": {"it": {"formula": formula}}}, ensure_ascii=False)
        files.append(File("formula.yaml", rule.encode()))
    report = Report()
    program = compile_pack(PackFiles("game", files), report)
    report.raise_errors()
    return program


def program_of(case):
    return compiled(case["pack"], case.get("add"), case.get("formula"))


def as_input(value, type_):
    if isinstance(innermost(type_), Numeric) and isinstance(value, str) and re.fullmatch(r"-?\d+/\d+", value):
        return Fraction(value)
    return value


def check_call(case, dice):
    program, name, given = program_of(case), case.get("call", "it"), case.get("given", {})
    loaded, rule = program.loaded, program.subject(name, given)
    types = {field.name: field.type for field in rule.inputs}
    inputs = {key: as_input(value, types[key]) for key, value in given.items()}
    if "refusal" in case:
        with pytest.raises(loaded.module.RuleError, match=re.escape(case["refusal"])):
            loaded.call(name, inputs, dice)
    else:
        result = loaded.to_value(loaded.call(name, inputs, dice), rule.result_type)
        assert as_json(result) == as_json(case["result"])


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case):
    dice_class = program_of(case).loaded.module.Dice
    drawn = case.get("drawn")
    if "seed" in case:
        # Generated code may take a shorter path when no log is kept, so both are run.
        check_call(case, dice_class(case["seed"]))
        dice = dice_class(case["seed"], log=True)
    else:
        dice = dice_class.fixed(case.get("dice", []))
        if drawn is None and "result" in case:
            drawn = case.get("dice", [])
    check_call(case, dice)
    if drawn is not None:
        assert dice.log == drawn


in_node = cache(NodeModule)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_javascript(case):
    program, name, given = program_of(case), case.get("call", "it"), case.get("given", {})
    types = {field.name: field.type for field in program.subject(name, given).inputs}
    inputs = {key: as_input(value, types[key]) for key, value in given.items()}
    dice = case.get("seed", case.get("dice", []))
    drawn = case.get("drawn", dice if "result" in case and "seed" not in case else None)
    for log in (False, True) if "seed" in case else (True,):
        answer = in_node(program).call(name, inputs, dice, log)
        if case.get("big") and TOO_LARGE in (answer.refusal or ""):
            return
        if "refusal" in case:
            assert case["refusal"] in (answer.refusal or "")
        else:
            assert (answer.refusal, as_json(answer.result)) == (None, as_json(case["result"]))
    if drawn is not None:
        assert answer.faces == drawn


def test_cases_follow_the_format():
    for name, case in CASES.items():
        assert case.keys() <= KEYS, name
        assert ("formula" in case) != ("call" in case), name
        assert ("result" in case) != ("refusal" in case), name
        assert not ("seed" in case and "dice" in case), name
        numbers = re.findall(r"\d+", as_json([case.get(key) for key in ("given", "seed", "result")]))
        assert case.get("big") or all(int(number) < 2**53 for number in numbers), name


def test_every_operation_occurs_in_some_case():
    missing = set(Op)
    for case in CASES.values():
        entry = program_of(case).pack.entries[case.get("call", "it")]
        missing -= {expr.op for expr in within(*entry.formulas()) if isinstance(expr, Apply)}
    assert not missing
