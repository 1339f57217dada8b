"""Dice that may go on without end, held to icepool, closed forms and published figures."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

import rulec
from helpers import ROOT, load_text
from random_packs import as_yaml
from rulec.api import LoadedPack


def odds_of(formula, depth=9):
    return LoadedPack(load_text(as_yaml({"rules": {"it": {"formula": formula}}})), ()).odds("it", depth=depth)


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


SCORE = d(6).map({1: 0, 2: 1, 3: 0, 4: 1, 5: 0, 6: 2})
BURST = d(6).explode(depth=3)
ORACLES = {
    "50d20": lambda: 50 @ d(20),
    "10d10kh3": lambda: d(10).highest(10, 3),
    "5d6kl2": lambda: d(6).lowest(5, 2),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "5d8dl1dh2": lambda: d(8).pool(5)[1:3].sum(),
    "sum(highest(faces(6d6), 2))": lambda: d(6).highest(6, 2),
    "sum(x for x in faces(5d6kh3))": lambda: d(6).highest(5, 3),
    "3d6!": lambda: 3 @ BURST,
    "4d6!kh2": lambda: BURST.highest(4, 2),
    "sum(x for x in faces(3d6!kl2))": lambda: BURST.lowest(3, 2),
    "max(d6!, d8!)": lambda: icepool.highest(BURST, d(8).explode(depth=3)),
    "2dF!": lambda: 2 @ (d(3) - 2).explode(depth=3),
    "count(x >= 5 for x in faces(4d6!))": lambda: (
        4 @ icepool.Die([0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=3, again_end=0)
    ),
    "3d6r1": lambda: 3 @ d(6).reroll([1], depth="inf"),
    "3d6ro1": lambda: 3 @ d(6).reroll([1], depth=1),
    "4d6r1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "2d6r1!": lambda: 2 @ d(6).reroll([1], depth="inf").explode(depth=3),
    "2d6ro6!": lambda: 2 @ d(6).reroll([6], depth=1).explode(depth=3),
    "(d4)d6": lambda: d(4) @ d(6),
    "d66": lambda: 10 * d(6) + d(6),
    "5d6kh2 > 3d8kh2": lambda: d(6).highest(5, 2) > d(8).highest(3, 2),
}


@pytest.mark.parametrize("formula", ORACLES)
def test_a_formula_has_icepools_odds(formula):
    odds = odds_of(formula, depth=3)
    assert odds.outcomes == chances(ORACLES[formula]())
    assert odds.exact == ("!" not in formula)


def test_after_the_last_explosion_the_face_stands():
    assert odds_of("d2!", depth=2).outcomes == {1: 0.5, 3: 0.25, 5: 0.125, 6: 0.125}
    assert odds_of("d2!", depth=0).outcomes == {1: 0.5, 2: 0.5}


@pytest.mark.parametrize("formula", ["0d6!", "if d6 > 6 then d6! else 1", "d6 > 0 or d6! > 3", "d6r6!", "d6r1"])
def test_odds_are_exact_where_nothing_explodes(formula):
    assert odds_of(formula).exact


def test_four_fudge_dice():
    ways = [1, 4, 10, 16, 19, 16, 10, 4, 1]
    assert odds_of("4dF").outcomes == {total: Fraction(ways[total + 4], 81) for total in range(-4, 5)}


def test_the_d616():
    pack = rulec.load(ROOT / "rules" / "marvel-multiverse")
    assert pack.odds("action_roll", of="total >= 12").outcomes[True] == Fraction(104, 216)
    assert pack.odds("action_roll", {"troubles": 1}, "total >= 12").outcomes[True] == Fraction(345, 1296)


def test_success_pools():
    pack = rulec.load(ROOT / "rules" / "prowlers-paragons")
    net = pack.odds("opposed", {"rank": 30, "against": 20}, "net").outcomes
    assert net == chances(30 @ SCORE - 20 @ SCORE)
    assert round(sum(chance for value, chance in net.items() if value > 0), 6) == Fraction("0.879273")
    exploding = pack.odds("successes", {"rank": 8, "explode": True})
    assert exploding.outcomes == chances(8 @ SCORE.explode([2], depth=9))
    assert not exploding.exact
    assert pack.odds("successes", {"rank": 8}).exact
    assert pack.odds("successes", {"rank": 0, "explode": True}).exact


def test_only_a_tables_own_listing_leaves_its_rows_as_typed():
    text = "tables: {weather: {roll: d4, rows: {1: Dry, 2 to 4: Rain for $(d4!) hours}}}"
    pack = LoadedPack(load_text(text + "\nrules: {sky: {formula: roll(weather).result}}"), ())
    odds = pack.odds("sky")
    assert (odds.outcomes["Rain for 5 hours"], odds.exact) == (0.75 / 16, False)
    listed = pack.odds("weather")
    assert (listed.outcomes, listed.exact) == ({"Dry": 0.25, "Rain for $(d4!) hours": 0.75}, True)
