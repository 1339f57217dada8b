"""Hints for part of a name, and for the dice of other rollers."""

import json
import re

import pytest

from helpers import diagnostics_of, load_text
from rulec.diagnostics import did_you_mean

GEAR = ["Robe", "Rope (25ft)", "Silk Rope", "Lantern, hooded", "Iron Spike"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Rope", "`Rope (25ft)` or `Silk Rope`"),
        ("hooded lantern", "`Lantern, hooded`"),
        ("spike", "`Iron Spike`"),
        ("Lant", "`Lantern, hooded`"),
        ("Rbe", "`Robe`"),
    ],
)
def test_part_of_a_name_suggests_the_whole(typed, meant):
    assert did_you_mean(typed, GEAR) == f"Did you mean {meant}?"


@pytest.mark.parametrize("typed", ["L", "pik", "", "()"])
def test_a_scrap_suggests_nothing(typed):
    assert did_you_mean(typed, GEAR).startswith("Choose from")


def test_a_lookup_by_text_suggests_a_key():
    game = load_text("tables: {cost: {by: {item: text}, rows: {Rope (25ft): 1 gp}}}").module
    with pytest.raises(game.RuleError, match=re.escape("did you mean `Rope (25ft)`?")):
        game.cost("Rope")


def formula_pack(formula):
    return f"rules: {json.dumps({'it': {'formula': formula}})}"


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("2d6ro<2", ["2d6ro1ro2", "2d6ro1"]),
        ("2d6r<3", ["2d6r1r2r3", "2d6r1r2"]),
        ("d6r<=2", ["d6r1r2"]),
        ("2d6r>=5", ["2d6r5r6"]),
        ("2d6rr1", ["2d6r1"]),
        ("4d6k3", ["4d6kh3"]),
        ("4d6d1", ["4d6dl1"]),
        ("4d6-L", ["4d6dl1"]),
        ("4d6r1k3", ["4d6r1kh3"]),
        ("d20adv", ["2d20kh1"]),
        ("3d6x", ["3d6!"]),
        ("d6!6", ["d6!"]),
        ("6d10cs>=7", ["count(face >= 7 for face in faces(6d10))"]),
        ("6d10>=7f1", ["sum(if face >= 7 then 1 else if face == 1 then -1 else 0 for face in faces(6d10))"]),
        ("2d6min2", ["sum(max(face, 2) for face in faces(2d6))"]),
    ],
)
def test_other_rollers_dice_show_a_spelling_that_works(typed, spellings):
    as_value = f"options: {json.dumps({'die': {'type': 'dice', 'default': typed}})}"
    for pack in (formula_pack(f"1 + {typed}"), as_value):
        (error,) = diagnostics_of(pack)
        assert re.findall("`(.+?)`", error.hint) == spellings
    for spelling in spellings:
        assert not diagnostics_of(formula_pack(spelling))


def test_an_explosion_on_several_faces_shows_a_walk_that_works():
    (warning,) = diagnostics_of(formula_pack("d6!>5"))
    walk = ", ".join(re.findall(r"`(\w+: .+?)`", warning.hint))
    game = load_text(f"rules: {{it: {{steps: {{dice_so_far: {{{walk}}}}}, returns: dice_so_far.total}}}}").module
    assert game.it(dice=game.Dice.fixed([5, 6, 2])) == 13
    assert not diagnostics_of(formula_pack("d6! > 5"))
