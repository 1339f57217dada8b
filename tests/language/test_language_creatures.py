"""Rows as records, `with`, a column by choice, `most` and `least`. Their values are in the conformance cases."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest

import rulec
from helpers import ROOT, diagnostics_of, load_text, run_cli

PATH = ROOT / "tests/conformance/packs/creatures.yaml"
PACK = PATH.read_text(encoding="utf-8")


def with_rule(rule):
    return f"{PACK}  it: {json.dumps(rule)}\n"


@pytest.mark.parametrize(
    ("formula", "message", "hint"),
    [
        ("same(weapons.Club)", "it has no `hp` or `attack`", "Add the column `hp` to `weapons`"),
        ("total_hp(list(weapons))", "it has no `hp` or `attack`", "`with(…, hp = …)`"),
        ("same(Gobln)", "no row called `Gobln`", "`Goblin`"),
        ("same(giant_rat)", "a row of `bestiary` and `guards`", "`bestiary.Giant_Rat` or `guards.Giant_Rat`"),
        ("same(first(m for m in bestiary))", "may be none", "default("),
        ("with(champion)", "a field to change", "with(foe, hp = "),
        ("with(champion, 3)", "which field", "by name"),
        ("with(champion, atack = d4)", "no field `atack`", "`attack`"),
        ("with(champion, hp = 1, hp = 2)", "given twice", "Remove one"),
        ("with(champion, hp = 1 / 2)", "may be a fraction", "floor("),
        ("with(champion, hp = -1)", "at least 0", "bounds"),
        ("with(3, hp = 1)", "needs a record or a row", "record first"),
        ("saves(1)[2]", "picked by a member", "one_of"),
        ("saves(1)[shift(size.small, 1)]", "no column for `small` or `large`", "Add the column `small`"),
        ("saves(1)[poisn]", "nothing here is called", "`poison`"),
        ("bestiary.Ogre[if d2 == 1 then hp else attack]", "`attack` is dice", "one type"),
        ("most(3, 4)", "measure each item by", "`max`"),
        ("least(m.attack for m in bestiary)", "needs a number", "roll("),
        ("most(n for n in [])", "of nothing", "a list with items"),
    ],
)
def test_a_mistake_comes_with_its_cure(formula, message, hint):
    (error,) = diagnostics_of(with_rule({"formula": formula}))
    assert message in error.message
    assert hint in error.hint


def test_a_column_of_another_type_or_name_is_pointed_out():
    pack = """
        types: {foe: {fields: {hp: int}}}
        tables: {beasts: {columns: {%s}, rows: {Rat: 3}}}
        rules: {it: {inputs: {x: {type: foe, default: Rat}}, formula: x.hp}}
    """
    assert "its `hp` is dice, not a whole number" in diagnostics_of(pack % "hp: dice")[0].message
    assert "Rename the column `max_hp` to `hp`" in diagnostics_of(pack % "max_hp: int")[0].hint


@pytest.mark.parametrize(
    ("type_", "row", "message"),
    [("burly", "Ogre", "comes from a formula"), ("talker", "Crow", "when the row comes up")],
)
def test_a_default_cannot_name_cells_that_are_worked_out(type_, row, message):
    (error,) = diagnostics_of(with_rule({"inputs": {"x": {"type": type_, "default": row}}, "formula": "x"}))
    assert message in error.message


def test_one_bare_value_is_still_a_first_field_unless_a_row_has_more():
    pack = """
        types: {foe: {fields: {name: text, hp: {type: int, default: 1}}}}
        tables: {beasts: {columns: {hp: int}, rows: {Rat: 3}}, words: {rows: {Bat: small}}}
        rules: {it: {inputs: {x: {type: list of foe, default: [Rat, Bat, Cat]}}, formula: list(f.hp for f in x)}}
    """
    assert load_text(pack).module.it() == (3, 1, 1)


def test_examples_and_commands_name_rows(tmp_path):
    examples = [{"given": {"a": "Ogre", "b": "guards.Captain"}, "expect": "Captain"}]
    examples += [{"given": {"a": "Goblin", "b": "Ogre"}, "expect": {"hp": 12}}]
    rule = {"inputs": {"a": "burly", "b": "fighter"}, "formula": "if a.might > 0 then b else champion"}
    path = tmp_path / "game.yaml"
    path.write_text(with_rule(rule | {"examples": examples}), encoding="utf-8")
    assert "2 passed" in run_cli("test", path).output
    assert run_cli("run", path, "lift", "foe=ogre", "--explain").output.split()[-1] == "12"
    assert run_cli("run", path, "total_hp", "foes=[Goblin, Captain]").output.strip() == "13"
    assert "Did you mean `Giant Rat`?" in run_cli("run", path, "same", "foe=Rat").output


def test_a_caller_passes_rows():
    game = load_text(PACK).module
    assert game.same(game.bestiary("Ogre")) == game.Fighter("Ogre", 12, "d10", 10)
    assert game.total_hp([game.wanderers(1), game.guards("Captain"), "Goblin"]) == 19
    assert game.lift(game.bestiary("Goblin")) == 4
    assert game.same(game.wear_down(dice=game.Dice.fixed([1, 2]))).hp == 9
    with pytest.raises(game.RuleError, match="needs its `hp`, which a WeaponsRow does not have"):
        game.same(game.weapons("Club"))


def test_odds(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(with_rule({"formula": "most(d20 for m in bestiary if m.size == small)"}), encoding="utf-8")
    game = rulec.load(path)
    # The first of two d20 is at least the second in 210 of 400 throws.
    assert game.odds("it").outcomes == {"Goblin": Fraction(21, 40), "Giant Rat": Fraction(19, 40)}
    assert game.odds("swing", {"b": "Ogre"}).outcomes == dict.fromkeys(range(6, 12), Fraction(1, 6))


def sheet_text(tmp_path, pack, sheet):
    (tmp_path / "game.yaml").write_text(pack + f"sheets:\n  page: {sheet}\n", encoding="utf-8")
    result = run_cli("build", tmp_path / "game.yaml", "--only", "md", "--out", tmp_path / "out")
    assert result.exit_code == 0, result.output
    return (tmp_path / "out/sheets/game/page.md").read_text(encoding="utf-8")


def test_sheets_use_plain_words(tmp_path):
    grid = "{grid: lift, down: {foe: [Goblin, Ogre]}}"
    text = sheet_text(tmp_path, PACK, f"{{panels: [{{title: All, show: [swing, hurt, save, weakest, {grid}]}}]}}")
    assert "(default Goblin)" in text
    assert "Foe with HP set to Foe’s HP − Damage" in text
    assert "the column for Against in Saves (Level)" in text
    assert "the Foe in Foes with the lowest HP" in text
    assert "| Goblin | 4 |\n| Ogre | 12 |" in text


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_a_secret_row_stays_secret_however_it_is_named(tmp_path, audience):
    pack = """format: 1
title: Game
types: {foe: {fields: {name: text, hp: int}}}
options: {boss: {type: foe, default: Lich}}
tables:
  beasts: {secret: yes, columns: {hp: int}, rows: {Lich: 77}}
  lairs: {columns: {size: int, keeper: foe}, rows: {Crypt: [2, Lich]}}
rules:
  plain: {inputs: {x: foe}, formula: x.hp}
  usual: {inputs: {x: {type: foe, default: Lich}}, formula: x.hp + boss.hp}
  direct: {formula: "plain(with(Lich, hp = 3))"}
"""
    shown = "lairs, plain, usual, direct, boss, {grid: plain, down: {x: [Lich]}}, {chart: plain, given: {x: Lich}}"
    text = sheet_text(tmp_path, pack, f"{{audience: {audience}, panels: [{{title: All, show: [{shown}]}}]}}")
    assert ("Lich" in text, "77" in text) == (audience == "gm",) * 2
    assert "Crypt" in text


def test_the_module_passes_ruff_and_strict_mypy(tmp_path):
    cases = json.loads((ROOT / "tests/conformance/cases/creatures.json").read_text(encoding="utf-8"))["cases"]
    formulas = [case["formula"] for case in cases if "formula" in case and "add" not in case]
    rules = "".join(f"  case_{at}: {json.dumps({'formula': each})}\n" for at, each in enumerate(formulas))
    (tmp_path / "game.py").write_text(load_text(PACK + rules).source, encoding="utf-8")
    for tool in (["ruff", "check", "--no-cache", "--config", ROOT / "pyproject.toml"], ["mypy", "--strict"]):
        command = [sys.executable, "-m", *tool, "game.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
