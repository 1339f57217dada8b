"""Lantern Moor against sums done here, from figures copied by hand out of the book."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

import pytest

import rulec
from helpers import ROOT, run_cli

GAME = ROOT / "rules" / "lantern-moor"
TWO_DICE = Counter(map(sum, product(range(1, 7), repeat=2)))

# Each is HP, guard, skill and the sides of the damage die.
HEROES = {"Warden": (10, 9, 2, 8), "Peat-cutter": (18, 8, 1, 8), "Poacher": (10, 9, 3, 6), "Sexton": (14, 8, 1, 8)}
FOES = {"Fen Wolf": (6, 8, 1, 6), "Unshriven Knight": (14, 9, 2, 8), "Drowned King": (26, 9, 2, 10)}
WITS = {"Warden": 1, "Poacher": 2, "Sexton": 0}
# The chance of each pace, in miles a day.
PACES = {4: Fraction(6, 36), 6: Fraction(23, 36), 8: Fraction(7, 36)}


@pytest.fixture(scope="module")
def game():
    return rulec.load(GAME)


def said(*args):
    result = run_cli("run", GAME, *args)
    assert result.exit_code == 0, result.output
    return result.stdout.strip()


def at_least(total):
    return Fraction(sum(ways for each, ways in TWO_DICE.items() if each >= total), 36)


def chance_to_win(hero, foe):
    hit, be_hit = at_least(foe[1] - hero[2]), at_least(hero[1] - foe[2])

    def after_a_hit(mine, theirs):
        return sum(foe_to_strike(mine, theirs - damage) for damage in range(1, hero[3] + 1)) / hero[3]

    def after_being_hit(mine, theirs):
        return sum(hero_to_strike(mine - damage, theirs) for damage in range(1, foe[3] + 1)) / foe[3]

    @cache
    def hero_to_strike(mine, theirs):
        if mine <= 0:
            return Fraction(0)
        # A round in which both miss changes nothing, so the other rounds share its chance.
        wins = hit * after_a_hit(mine, theirs) + (1 - hit) * be_hit * after_being_hit(mine, theirs)
        return wins / (1 - (1 - hit) * (1 - be_hit))

    @cache
    def foe_to_strike(mine, theirs):
        if theirs <= 0:
            return Fraction(1)
        return be_hit * after_being_hit(mine, theirs) + (1 - be_hit) * hero_to_strike(mine, theirs)

    return hero_to_strike(hero[0], foe[0])


@cache
def days_to_cover(miles, wits):
    if miles <= 0:
        return {0: Fraction(1)}
    chances, on_course = Counter(), at_least(7 - wits)
    for pace, weather in PACES.items():
        for covered, guiding in ((pace, on_course), (pace // 2, 1 - on_course)):
            for days, chance in days_to_cover(miles - covered, wits).items():
                chances[days + 1] += weather * guiding * chance
    return dict(chances)


@pytest.mark.parametrize(("hero", "foe"), [*product(HEROES, ["Fen Wolf"]), ("Warden", "Unshriven Knight")])
def test_the_odds_of_a_fight_are_exact(game, hero, foe):
    odds = game.odds("fight", {"hero": hero, "foe": foe}, "won")
    assert odds.exact
    assert odds.outcomes[True] == chance_to_win(HEROES[hero], FOES[foe])


def test_wounds_count_in_a_fight(game):
    odds = game.odds("fight", {"hero": "Poacher", "foe": "Fen Wolf", "wounds": 7}, "won")
    assert odds.outcomes[True] == chance_to_win((3, 9, 3, 6), FOES["Fen Wolf"])


def test_the_king_is_deadly_until_his_weakness_is_used(game):
    whole, halved = (game.odds("last_stand", {"hero": "Warden", "weakened": each}) for each in (False, True))
    assert whole.outcomes[True] == chance_to_win(HEROES["Warden"], FOES["Drowned King"]) < 0.1
    assert halved.outcomes[True] == chance_to_win(HEROES["Warden"], (13, 9, 2, 10)) > 0.3


@pytest.mark.parametrize("guide", WITS)
def test_the_days_that_a_crossing_takes(game, guide):
    odds = game.odds("crossing", {"guide": guide})
    assert odds.exact
    assert odds.outcomes == days_to_cover(30, WITS[guide])


def test_a_new_hero_has_three_dice_of_silver(game):
    ways = Counter(10 * sum(faces) for faces in product(range(1, 7), repeat=3))
    purses = {copper: Fraction(count, 216) for copper, count in ways.items()}
    assert game.odds("new_hero", {"calling": "Warden"}, "purse").outcomes == purses


def test_a_reading_deals_three_cards_from_nine_ill_and_nine_fair(game):
    hands = {50 * ill: Fraction(comb(9, ill) * comb(9, 3 - ill), comb(18, 3)) for ill in range(4)}
    assert game.odds("reading", {}, "gift").outcomes == hands


def test_eighteen_dawns_turn_up_the_whole_deck(game):
    dice, seen = game.module.Dice(7), []
    for _ in range(18):
        seen.append(game.module.dawn(seen, dice=dice).omen)
    assert sorted(Counter(seen).values()) == [1] * 6 + [2] * 6
    with pytest.raises(game.module.RuleError):
        game.module.dawn(seen, dice=dice)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("5,1,6", "6 Gallows Crows"),
        ("5,3,1", "1 Fen Wolf"),
        ("6,4,4", "4 Fen Wolves"),
        ("6,5,2", "2 Bog Thieves"),
        ("6,7", "an Elder Eel"),
        ("7,4,3", "3 Tanned Men"),
        ("8,8", "a Church Grim"),
    ],
)
def test_an_encounter_is_told_in_good_english(dice, words):
    assert said("encounters", "--dice", dice) == words


def test_every_traveller_has_the_right_article(game):
    lines = game.odds("traveller").outcomes
    assert len(lines) == 12 * 8 * 8 * 6
    openings = {re.search(r", (an? \S+)", line)[1] for line in lines}
    assert openings == {
        *("an anxious", "an honest", "an unhurried", "an overdressed"),
        *("a hoarse", "a one-eyed", "a sleepless", "a giggling"),
    }


def test_loot_is_shared_in_mixed_coins():
    # 11 sp and 3 gp are 410 cp, and a quarter of that rounds down to 102.
    shown = said("loot", "creature=Peat Hag", "heroes=4", "--dice", "6,4,1,3,5,2")
    assert shown.splitlines() == ["Total: 4 gp 1 sp", "Share: 1 gp 2 cp", "Keepsake: a tin whistle"]


def test_a_basket_holds_amounts():
    # 90 cp and 20 cp, out of 150.
    shown = said("buy", "basket=[2 Poultice, 5 Honey Cake]", "purse=1 gp 5 sp")
    assert shown.splitlines() == ["Bill: 1 gp 1 sp", "Change: 4 sp"]


def test_the_secrets_are_on_the_gms_sheet_and_not_the_players(tmp_path):
    house = tmp_path / "table.yaml"
    house.write_text(
        "format: 1\ntitle: Table\nextends: lantern-moor\nsheets: {gm: {audience: gm}, guide: {audience: players}}\n"
    )
    result = run_cli("build", house, "--strict", "--only", "md", "--out", tmp_path / "out")
    assert result.exit_code == 0, result.output
    gm, guide = ((tmp_path / f"out/sheets/table/{name}.md").read_text(encoding="utf-8") for name in ("gm", "guide"))
    assert "Fen Wolf" in guide
    for secret in ("put the Lantern out herself", "fetch her hat", "Osric", "his weakness"):
        assert secret in gm and secret not in guide
