"""The built-ins for words and picks, from a pack's text to its messages, module, odds, sheets and exports."""

import json
import subprocess
import sys
from fractions import Fraction as F

import pytest

from helpers import ROOT, diagnostics_of, load_text, pack_text, run_cli
from rulec.api import LoadedPack
from rulec.odds.budget import TooLarge
from rulec.wording.formulas import Wording

TABLES = """
options:
  pest: {type: text, default: louse}
tables:
  beasts:
    columns: {plural: {type: text or none, default: none}, article: {type: text or none, default: none}}
    rows: {Wolf: {}, Kobold: {plural: Koboldim}, Kraken: {article: the}}
  rare: {rows: [Dragon, Elf]}
  meet: {rows: [wolf, $(roll(rare)), Green $(roll(rare))]}
  huge: {columns: {n: int, words: text}, rows: {x: [1, "$(counted(d9999, a(d9999)))"], y: [2, $(plural(d9999))]}}
  flagged: {columns: {plural: bool}, rows: {rats: yes}}
"""


def with_formula(formula):
    return f"{TABLES}rules:\n  r: {json.dumps({'formula': formula})}\n"


def saved(folder, name, text):
    (folder / f"{name}.yaml").write_text(pack_text(text), encoding="utf-8")
    return folder / f"{name}.yaml"


@pytest.mark.parametrize(
    ("formula", "chance"),
    [
        ('lower(roll(meet)) == "dragon"', F(1, 6)),
        ('upper(roll(meet).result) == "GREEN ELF"', F(1, 6)),
        ('plural(roll(meet)) in ["Elves", "wolves"]', F(1, 2)),
        ('a(roll(meet)) == "an Elf"', F(1, 6)),
        ('counted(d4, roll(beasts)) == "3 Koboldim"', F(1, 12)),
        ('join(rolls(meet, 2), last = " and ") == "wolf and Elf"', F(1, 18)),
        ("length(unique(roll(meet).result, roll(meet).result)) == 1", F(1, 9) + 4 * F(1, 36)),
        ("length(unique(rolls(beasts, 3))) == 3", F(2, 9)),
        ("roll(huge).n == 1", F(1, 2)),
        ('pick("red", "red", "blue") == "red"', F(2, 3)),
        ("pick(faces(10d6)) == 6", F(1, 6)),
        ("shuffle(1, 1, 2, 3) == [1, 2, 1, 3]", F(1, 12)),
        ("shuffle(1..6)[2] == 5", F(1, 6)),
        ("sum(shuffle(1..52)) == 1378", 1),
    ],
)
def test_odds(formula, chance):
    odds = LoadedPack(load_text(with_formula(formula)), ()).odds("r")
    assert odds.exact
    assert odds.outcomes[True] == chance


def test_a_shuffle_with_too_many_orders_is_refused():
    with pytest.raises(TooLarge):
        LoadedPack(load_text(with_formula("shuffle(1..52)")), ()).odds("r")


@pytest.mark.parametrize(
    ("formula", "message", "hint"),
    [
        ("a(rolls(beasts, 2))", "needs a word, but this is a list", "a(item) for item in"),
        ("plural(first(beasts))", "may be none", "default(first(beasts), …)"),
        ('counted("wolf", 3)', "needs a plain number first", 'counted(3, "wolf")'),
        ('counted("wolf")', "not given the values", "counted(n, x)"),
        ("plural(roll(flagged))", "reads this row's `plural` as a word", "text or none"),
        ("pick([])", "no `pick` of nothing", "Give it values"),
        ('join([1], final = "x")', "not given the values", 'last = " and "'),
        ('an("owl")', "no rule, table or built-in", "Write `a`"),
        ("counted(x = roll(beasts), n = d4)", "", "order"),
    ],
)
def test_a_mistake_names_its_cure(formula, message, hint):
    (error,) = [each for each in diagnostics_of(with_formula(formula)) if each.severity == "error"]
    assert message in error.message
    assert hint in error.hint


@pytest.mark.parametrize(
    ("cell", "printed"),
    [
        ("$(counted(d4, roll(beasts)))", "1d4 (roll on Beasts)"),
        ("$(capital(a(roll(beasts)))), asleep", "(roll on Beasts), asleep"),
        ('$(counted(2d6, "wolf")) and $(counted(1, "elves"))', "2d6 wolves and 1 elf"),
        ("$(counted(d3, lower(beasts.Kobold))) fear $(a(beasts.Kraken))", "1d3 koboldim fear the Kraken"),
        ("$(capital(plural(pest)))", "Lice"),
        ('$(a(pick("owl", "raven")))', "[1d2: an owl or a raven]"),
        ('$(counted(d6, pick("elf", "orc", "ox")))', "1d6 [1d3: elves, orcs or oxen]"),
        ('$(join(list(a(x) for x in rolls(rare, 2)), last = " and "))', "2 rolls on Rare"),
        ("$(pick(beasts))", "[one of Beasts, at random]"),
        ("$(shuffle(beasts))", "[Beasts, in a random order]"),
    ],
)
def test_a_cell_prints_as_in_a_book(cell, printed):
    pack = load_text(f"{TABLES}  t: {json.dumps({'rows': [cell, 'x']})}").pack
    assert Wording(pack).sentence(pack.tables["t"].rows[0].live[0]) == printed


def test_a_module_holds_only_the_helpers_that_it_uses():
    def helpers(formula):
        source = load_text(f"rules:\n  r: {json.dumps({'formula': formula})}").source
        return {name for name in ("_picked_item", "_with_article", "_plural_of", "_PLURAL_WORDS") if name in source}

    assert helpers('capital("x")') == set()
    assert helpers("pick(1, 2)") == {"_picked_item"}
    assert helpers('plural("x")') == {"_plural_of", "_PLURAL_WORDS"}


def test_a_module_passes_ruff_and_strict_mypy(tmp_path):
    cases = json.loads((ROOT / "tests/conformance/cases/words.json").read_text(encoding="utf-8"))["cases"]
    formulas = [case["formula"] for case in cases if "add" not in case]
    formulas += ["counted(d4, lower(roll(beasts)))", "a(beasts.Kraken)", "unique(rolls(beasts, 2))", "pick(1, 1/2)"]
    rules = {f"r{place}": {"formula": formula} for place, formula in enumerate(formulas)}
    world = (ROOT / "tests/conformance/packs/world.yaml").read_text(encoding="utf-8")
    text = world.replace("tables:\n", TABLES[TABLES.index("tables:") :])
    text += "".join(f"  {name}: {json.dumps(rule, ensure_ascii=False)}\n" for name, rule in rules.items())
    (tmp_path / "game.py").write_text(load_text(text).source, encoding="utf-8")
    for tool in (["ruff", "check", "--isolated"], ["mypy", "--strict", "--python-version", "3.10"]):
        done = subprocess.run([sys.executable, "-m", *tool, "game.py"], cwd=tmp_path, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout.decode()


def test_players_never_see_a_secret_word(tmp_path):
    text = """
    types:
      true_name: {type: text, secret: yes}
    options:
      culprit: {type: text, default: zzimp, secret: yes}
    tables:
      beasts:
        columns: {hp: int, plural: true_name}
        rows: {Wolf: [1, zzpack]}
      meet: {rows: [$(plural(beasts.Wolf)), $(a(culprit)), "$(counted(d4, roll(beasts)))", $(a(beasts.Wolf))]}
    """
    assert run_cli("export", saved(tmp_path, "game", text), "--to", "foundry", "--out", tmp_path / "out").exit_code == 0
    written = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir())
    assert "a Wolf" in written
    assert "zz" not in written


def test_an_export_keeps_the_dice_and_says_that_grammar_is_lost(tmp_path):
    def export(name, cell):
        pack = saved(tmp_path, name, f"tables: {json.dumps({'t': {'rows': [cell, 'x']}})}")
        output = run_cli("export", pack, "--to", "foundry", "--out", tmp_path / name).output
        return (tmp_path / name / "t.json").read_text(encoding="utf-8"), "cannot fit articles" in output

    written, is_lost = export("rolled", '$(counted(2d6, "wolf"))')
    assert "2d6]] wolves" in written
    assert is_lost
    written, is_lost = export("fixed", '$(a("owl"))')
    assert "an owl" in written
    assert not is_lost


def test_a_house_rule_that_changes_a_plural_changes_what_is_said(tmp_path):
    base = saved(tmp_path, "game", with_formula("counted(2, beasts.Wolf)"))
    house = saved(tmp_path, "house", "extends: game\nchange: {tables: {beasts: {rows: {Wolf: {plural: Wargs}}}}}")
    assert run_cli("run", base, "r").stdout.strip() == "2 Wolves"
    assert run_cli("run", house, "r").stdout.strip() == "2 Wargs"
    assert "2 Wargs" in run_cli("diff", base, house).output
