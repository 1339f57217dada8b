"""Fights, usage dice, decks and coins, as a designer asks about them. The figures are worked out by hand."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

import rulec
from rulec.cli import main

PACK = """
format: 1
title: Barrow
types:
  fighter: {fields: {hp: int, armour: int}}
  wound: {fields: {hp: int, rounds: int}}
  money: {units: {cp: 1, sp: 10, gp: 100}, mixed: yes}
tables:
  bestiary:
    columns: {hp: int, armour: int}
    rows: {Rat: [1, 11], Bog Wight: [2, 11]}
  omens:
    columns: {copies: int}
    weight: copies
    rows: {Sun: 4, Moon: 6, Skull: 2}
rules:
  fight:
    inputs: {foe: fighter}
    steps:
      duel:
        start: {hp: foe.hp, rounds: 0, luck: 0, cost: 0 cp}
        while: hp > 0
        next: {hp: if d20 >= foe.armour then hp - 1 else hp, rounds: rounds + 1, luck: luck - 1, cost: cost + 55 cp}
    returns: {rounds: duel.rounds, luck: duel.luck, cost: duel.cost}
  horde:
    inputs: {foes: list of fighter}
    formula: sum(foe.hp for foe in foes)
  bleed:
    steps:
      ebb:
        start: {body: "wound(3, 0)"}
        while: body.hp > 0
        steps:
          after: with(body, hp = body.hp - d3 + 1, rounds = body.rounds + 1)
        next: {body: after}
    returns: {hp: ebb.body.hp, rounds: ebb.body.rounds}
  stray:
    steps:
      drift:
        start: {miles: 1}
        while: miles > 0
        next: {miles: miles + d4 - 2}
    returns: {miles: drift.miles}
  seek:
    steps:
      turning:
        start: {seen: "draw(omens, 1)"}
        while: not (Skull in seen)
        next: {seen: "seen + draw(omens, 1, without = seen)"}
    returns: {cards: length(turning.seen)}
  cut:
    steps:
      deck: shuffle(list(n mod 13 for n in 1..52))
    returns: {pair: "deck[1] == deck[52]"}
  loot:
    inputs: {dice_thrown: 1..3}
    formula: (dice_thrown)d6 * 35 cp
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "barrow.yaml"
    path.write_text(PACK)
    return path


def printed(*words):
    return [" ".join(line.split()) for line in CliRunner().invoke(main, list(map(str, words))).output.splitlines()]


def has_line(lines, start):
    return any(line.startswith(start) for line in lines)


def test_rows_keep_their_names(pack):
    assert printed("odds", pack, "fight", "bog wight")[0] == "Fight: Foe Bog Wight"
    assert has_line(printed("odds", pack, "fight", "foe=Rat", "foe=Bog Wight"), "Rounds Foe Rat Foe Bog Wight")
    assert "Foe: Rat (HP 1, Armour 11)" in printed("run", pack, "fight", "Rat", "--explain")
    lines = printed("run", pack, "horde", "[Rat, [4, 12]]", "--explain")
    assert lines[2:4] == ["Rat (HP 1, Armour 11)", "HP 4, Armour 12"]


def test_python_takes_the_name_of_a_row(pack):
    odds = rulec.load(pack).odds("fight", {"foe": "Bog Wight"}, of="rounds")
    assert odds.outcomes[2] == odds.outcomes[3] == Fraction(1, 4)


def test_the_lowest_result_is_certain_only_where_that_is_proved(pack):
    assert has_line(printed("odds", pack, "fight", "Bog Wight", "--of", "rounds"), "2 25.00% 100%")
    assert has_line(printed("odds", "d6! + 1"), "2 16.67% 100%")
    for falling in (("odds", pack, "fight", "Rat", "--of", "luck"), ("odds", "10 - d6!")):
        lines = printed(*falling)
        assert ">99.99%" in lines[3]
        assert "100%" not in lines[3]


def test_sides_that_were_cut_off(pack):
    asked = ("odds", pack, "fight", "foe=Rat", "foe=Bog Wight", "--of", "cost")
    lines = printed(*asked)
    assert lines[3].endswith(" 0%")
    assert "5 sp 5 cp 100% 100%" in lines
    assert "Mean 1 gp 1 sp 2 gp 2 sp" in lines
    answer = json.loads("".join(printed(*asked, "--json")))
    assert [side["left_over"] for side in answer["sides"]] == ["1/1000000000"] * 2
    assert not answer["exact"]


def test_a_wanted_mean_is_in_mixed_coins(pack):
    lines = printed("odds", pack, "loot", "1..3", "--want", "2 gp 5 sp")
    assert has_line(lines, "Nearest to a mean of 2 gp 5 sp")
    assert "3 3 gp 6 sp 7.5 cp +1 gp 1 sp 7.5 cp" in lines


def test_an_unread_field_may_grow(pack):
    odds = rulec.load(pack).odds("bleed", of="hp")
    # The walk steps over 0 only from 1, which it visits three times in four, and then half of the time.
    assert (odds.outcomes, odds.exact) == ({-1: Fraction(3, 8), 0: Fraction(5, 8)}, True)
    assert rulec.load(pack).odds("bleed", of="rounds").outcomes[2] == Fraction(1, 3)


def test_a_runaway_walk_is_named_and_not_estimated(pack):
    # It ever comes home with the chance r, where 4r = 1 + r + r² + r³. That is √2 − 1.
    assert "the walk `drift` is still going with a chance of 58.6%" in " ".join(printed("odds", pack, "stray"))


def test_drawing_until_a_card_turns_up(pack):
    odds = rulec.load(pack).odds("seek", of="cards")
    assert (odds.outcomes, odds.exact) == ({cards: Fraction(12 - cards, 66) for cards in range(1, 12)}, True)


def test_a_shuffle_read_at_fixed_places(pack):
    loaded = rulec.load(pack)
    assert loaded.odds("cut", of="pair").outcomes[True] == Fraction(3, 51)
    assert loaded.odds("cut", of="pair and deck[2] == deck[1]").outcomes[True] == Fraction(3 * 2, 51 * 50)
    assert has_line(printed("odds", "shuffle(1..20)[1]", "--exact"), "20 5.00%")
    assert has_line(printed("odds", "shuffle(1..3)[d3]", "--exact"), "3 33.33%")
    assert has_line(printed("odds", "shuffle(1..20)[21]", "--exact"), "Refused 100%")
