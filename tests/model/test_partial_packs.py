"""A faulty definition leaves the rest of the model usable."""

import pytest

from helpers import pack_text, run_cli
from rulec.check.definitions import File, PackFiles
from rulec.pipeline import compile_partly

GAME = """
about: It costs $(fee).
types:
  size: {one_of: [small, big]}
options:
  fee: {type: int, default: 2}
tables:
  cost: {by: {of: size}, columns: {price: int, half: {formula: 6 / price}}, rows: {small: 1, big: 3}}
  luck: {roll: d4, rows: {1-2: rain, 3-4: sun}}
rules:
  buy: {inputs: {of: size}, formula: cost(of).price + fee}
  twice: {formula: 2 * buy(big)}
  sky: {formula: roll(luck).result}
  alone: {inputs: {n: int}, formula: n + 1, examples: [{given: {n: 1}, options: {fee: 1}, expect: 2}]}
sheets:
  shop: {show: [buy]}
"""
BUYING = {"buy", "twice", "shop"}


def partly(text):
    return compile_partly(PackFiles("game", [File("game.yaml", pack_text(text).encode())]))


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("2 * buy(big)", "2 * * 3", {"twice"}),
        (".price + fee", ".prize + fee", BUYING),
        ("default: 2", "default: two", {"fee", *BUYING}),
        ("[small, big]", "[small, small]", {"size", "cost", *BUYING}),
        ("small: 1", "small: x", {"cost", *BUYING}),
        ("small: 1", "small: 0", {"cost", *BUYING}),
        ("6 / price", "d6", {"cost", *BUYING}),
        ("3-4: sun", "4: sun", {"luck", "sky"}),
        ("3-4: sun", "1-2: sun", {"luck", "sky"}),
        ("3-4: sun", "3-4: $(nothing)", {"luck", "sky"}),
        ("{1-2: rain, 3-4: sun}", "{1-4: $(roll(luck))}", {"luck", "sky"}),
        ("{roll: d4,", "{roll: [d4],", {"luck", "sky"}),
        ("2 * buy(big)", "twice()", {"twice"}),
        ("2 * buy(big)", "'clamp(high = d6, x = d4, low = 1)'", {"twice"}),
        ("show: [buy]", "show: [bye]", {"shop"}),
        ("expect: 2", "expect: x", set()),
    ],
)
def test_only_the_fault_and_what_uses_it_are_left_out(old, new, lost):
    partial = partly(GAME.replace(old, new))
    pack = partial.program.pack
    assert [each.severity for each in partial.diagnostics] == ["error"]
    assert {name for _, name in pack.omitted} == lost
    everything = {"size", "fee", "cost", "luck", "sky", "alone", *BUYING}
    assert {*pack.types, *pack.options, *pack.entries, *pack.sheets} == everything - lost
    assert len(pack.rules["alone"].examples) == (0 if "fee" in lost or not lost else 1)
    assert partial.program.module.alone(4) == 5
    if "twice" not in lost:
        assert partial.program.module.twice() == 10


def test_a_sound_pack_is_whole_and_an_unreadable_one_is_empty():
    assert partly(GAME).program.pack.omitted == frozenset()
    unreadable = partly("rules: {a: [")
    assert (unreadable.program.pack.rules, [each.code for each in unreadable.diagnostics]) == ({}, ["yaml"])


def test_a_base_that_only_its_house_rule_mends_gets_marks_with_details(tmp_path):
    base = """
        options: {fee: {type: int, default: 2}}
        tables: {t: {roll: d4, rows: {1-3: a}}}
        rules: {broken: {formula: fe}, user: {formula: broken() + 1}}
        """
    change = "{options: {fee: 7}, tables: {t: {add: {4: b}}}, rules: {broken: {formula: fee}}}"
    (tmp_path / "base.yaml").write_text(pack_text(base))
    (tmp_path / "top.yaml").write_text(pack_text(f"extends: base\nchange: {change}"))
    assert run_cli("build", tmp_path / "top.yaml", "--out", tmp_path / "out", "--only", "md").exit_code == 0
    changes = (tmp_path / "out/sheets/top/changes.md").read_text(encoding="utf-8")
    assert "New" not in changes
    assert "Broken" in changes
    assert "2 → 7" in changes
    assert "| 4 | (new row) | → | b |" in changes
