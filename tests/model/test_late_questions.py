"""What is given after a pack is compiled is checked against the model alone."""

import gc
from fractions import Fraction

import pytest

from helpers import load_text
from rulec.check.catalog import Catalog
from rulec.diagnostics import CompileError
from rulec.diff.definitions import compare_definitions
from rulec.execute.players import for_players
from rulec.odds.caller import odds_of
from rulec.syntax.yaml.nodes import Placed

GAME = """
types: {distance: {units: {ft: 1, yd: 3}}}
options: {fudge: {type: int, default: 7, secret: yes}}
tables:
  ambush: {secret: yes, columns: {foes: list of int}, rows: {wolves: [[1, 2]], bandits: [[3, 4]]}}
rules:
  trap: {secret: yes, formula: fudge}
  jump:
    inputs: {run: distance or none}
    require: {run != none: Run first.}
    steps:
      hops: {for: hop in 1..2, start: {far: 0}, next: {far: far + d2}}
    returns: hops.far
    examples: [{given: {run: 1}, dice: [1, 1], expect: 2}]
"""


def test_a_formula_sees_steps_walks_units_and_what_require_has_shown():
    odds = odds_of(load_text(GAME), "jump", {"run": "1 yd"}, "hops.far + run >= 2 yd", 9)
    assert odds.outcomes == {True: Fraction(3, 4), False: Fraction(1, 4)}


@pytest.mark.parametrize("secret", ["fudge", "trap()", "roll(ambush)", "fudg"])
def test_the_players_program_knows_no_secret(secret):
    players = for_players(load_text(GAME))
    with pytest.raises(CompileError) as caught:
        odds_of(players, "jump", {"run": 1}, secret, 9)
    (found,) = caught.value.diagnostics
    assert found.code == "unknown-name"
    assert "Did you mean" not in found.hint
    assert players.pack.uses.all == ()


def test_dice_named_out_of_order_are_refused_as_in_a_pack():
    with pytest.raises(CompileError, match="own order"):
        odds_of(load_text(GAME), "trap", {}, "clamp(high = d6 + 4, x = d4, low = 1)", 9)


def test_a_program_holds_no_yaml_and_no_checker():
    waiting, seen = [load_text(GAME)], set()
    while waiting:
        each = waiting.pop()
        assert not isinstance(each, (Placed, Catalog))
        is_data = isinstance(each, (dict, list, tuple, set, frozenset)) or type(each).__module__.startswith("rulec")
        if is_data and id(each) not in seen:
            seen.add(id(each))
            waiting += gc.get_referents(each)
    assert len(seen) > 100


@pytest.mark.parametrize(("one", "changed"), [("1", []), ("d6", ["both"])])
def test_the_order_of_arguments_counts_in_a_diff_only_if_they_roll(one, changed):
    pack = f"""
        rules:
          one: {{formula: {one}}}
          sub: {{inputs: {{a: int, b: int}}, formula: a - b}}
          both: {{formula: "sub(%s)"}}
        """
    old, new = load_text(pack % "a = one(), b = one()"), load_text(pack % "b = one(), a = one()")
    assert [each.name for each in compare_definitions(old, new)] == changed
