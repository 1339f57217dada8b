"""Odds of rules that read rolled text, of rows that roll again, and of what is cut off. Each is worked out by hand."""

import json
from fractions import Fraction as F
from pathlib import Path

import pytest

from helpers import first_sheet, load_text, run_cli
from rulec.api import LoadedPack
from sample_packs import put_pack

TABLES = """
tables:
  rare: {rows: [Dragon, Troll]}
  meet: {rows: [Wolf, $(roll(rare))]}
  hiring: {roll: d6, rows: {1-2: Refused, 3-4: $(roll(hiring)), 5-6: Accepted}}
  east: {rows: [Sand, $(roll(west))]}
  west: {rows: [Snow, $(roll(east)), $(roll(west))]}
  beast: {rows: [Wolf, Dire $(roll(beast)), $(roll(beast)), Bear]}
  loot: {rows: [Gem, Coin, Coin, $(roll(loot)) and $(roll(loot))]}
  paid:
    columns: {who: text, fee: int}
    roll: d3
    rows: {1: [Ann, 1], 2: [Bo, 2], 3: [$(roll(paid)), 9]}
  flip: {rows: [Up, '$(if roll(flip).result == "Up" then "Down" else "Up")']}
  risky: {columns: {n: int, note: text}, rows: {a: [1, $(6 / (d2 - 1))], b: [2, fine]}}
  swarm: {rows: [Rat, $(roll(swarm)) $(roll(swarm)) $(roll(swarm))]}
  huge: {columns: {n: int, words: text}, rows: {a: [1, $(d9999) $(d9999) $(d9999)], b: [2, $(d9999)]}}
  storm: {rows: [Calm, Rain for $(10d10) hours]}
"""


def odds(formula, **more):
    return LoadedPack(load_text(f"{TABLES}rules:\n  r: {{formula: '{formula}'}}"), ()).odds("r", **more)


@pytest.mark.parametrize(
    ("formula", "chance"),
    [
        ('roll(meet).result == "Dragon"', F(1, 4)),
        ("roll(meet) == roll(meet)", F(1, 4) + 2 * F(1, 16)),
        ('roll(hiring).result == "Accepted"', F(1, 2)),
        # From the west, Sand and Snow stand as east/2 to 1/2, so east = 1/2 + east/4.
        ('roll(east).result == "Sand"', F(2, 3)),
        ('roll(beast).result == "Wolf"', F(1, 3)),
        ('roll(beast).result == "Dire Dire Bear"', F(1, 27)),
        ('roll(loot).result == "Gem"', F(1, 4)),
        ('roll(loot).result == "Gem and Coin"', F(1, 4) * F(1, 4) * F(1, 2)),
        ('roll(paid).who == "Ann"', F(1, 2)),
        ('roll(flip).result == "Up"', F(2, 3)),  # up = 1/2 + (1 - up)/2
        ("roll(huge).n == 1", F(1, 2)),
        ('roll(huge).words == "7"', F(1, 2 * 9999)),
        ("d4! >= 1", F(1)),
    ],
)
def test_a_rule_sees_what_the_dice_give(formula, chance):
    found = odds(formula)
    assert (found.outcomes[True], found.exact, found.errors) == (chance, True, {})


def test_a_row_that_rolls_again_keeps_its_other_cells():
    rows = {(row.who, row.fee): chance for row, chance in odds("roll(paid)").outcomes.items()}
    assert rows == {("Ann", 1): F(1, 3), ("Bo", 2): F(1, 3), ("Ann", 9): F(1, 6), ("Bo", 9): F(1, 6)}


def test_text_that_is_never_read_can_still_refuse():
    found = odds("roll(risky).n")
    assert (found.outcomes, list(found.errors.values())) == ({1: F(1, 4), 2: F(1, 2)}, [F(1, 4)])


def test_text_that_grows_without_end_is_cut_off_and_not_called_exact():
    found = odds("roll(beast).result")
    assert not found.exact
    assert abs(found.outcomes["Dire Wolf"] - F(1, 9)) < F(1, 1000)


def test_a_table_that_often_never_ends_is_refused_as_often_as_in_play():
    found = odds('roll(swarm).result == "Rat"')
    ends = (5**0.5 - 1) / 2  # The least root of x = 1/2 + x³/2.
    assert not found.exact
    assert float(sum(found.errors.values())) == pytest.approx(1 - ends)


def test_rolling_thrice_on_a_long_table_costs_little():
    rows = ", ".join(f"Item {number}" for number in range(99))
    pack = f"tables: {{t: {{rows: [{rows}, '$(rolls(t, 3, different = yes))']}}}}\n"
    pack += """rules: {r: {formula: 'roll(t).result == "Item 1, Item 2, Item 3"'}}"""
    assert LoadedPack(load_text(pack), ()).odds("r").outcomes[True] == F(1, 100 * 99 * 98 * 97)


def test_the_first_item_to_refuse_is_heard_in_a_long_list():
    pack = """
    tables: {band: {by: {n: int}, columns: {k: int}, rows: {1-4: 1}}}
    rules:
      r: {steps: {xs: faces(30d6), it: sum(band(x).k for x in xs)}, returns: it}
      banded: {inputs: {xs: list of int}, formula: sum(band(x).k for x in xs)}
      passed: {formula: banded(faces(12d6))}
    """
    loaded = LoadedPack(load_text(pack), ())
    assert list(loaded.odds("r").errors.values()) == [(1 - F(2, 3) ** 30) / 2] * 2
    # The 6¹² orders are too many to go through, so the reasons are not told apart.
    ((message, chance),) = loaded.odds("passed").errors.items()
    assert (message.startswith("for any reason"), chance) == (True, 1 - F(2, 3) ** 12)


def bars(show):
    (entry,) = first_sheet(load_text(f"{TABLES}sheets: {{s: {{show: [{show}]}}}}")).entries
    return {bar.label: bar.chance for bar in entry.chart.bars}


def test_a_chart_shows_what_comes_up_or_else_its_rows_in_words():
    assert bars("{chart: meet}") == {"Wolf": "50%", "Dragon": "25%", "Troll": "25%"}
    assert bars("{chart: storm}") == {"Calm": "50%", "Rain for 10d10 hours": "50%"}


def test_only_the_impossible_reads_as_zero_in_a_grid():
    pack = """
    rules: {x: {inputs: {t: int}, formula: d4! >= t}}
    sheets: {s: {show: [{grid: x, down: {t: [1, 40, 41]}, cell: {A: chance(result), B: chance(not result)}}]}}
    """
    (entry,) = first_sheet(load_text(pack)).entries
    assert entry.table.rows == (("1", "100%", "0%"), ("40", "<1%", ">99%"), ("41", "<1%", ">99%"))


@pytest.mark.usefixtures("project")
def test_the_command_agrees_with_the_dice():
    put_pack(
        Path("rules/game.yaml"),
        TABLES + "rules: {r: {formula: 'roll(meet).result == \"Dragon\"'}, x: {formula: d4! > 99}}",
    )
    sampled = json.loads(run_cli("odds", "game", "r", "--sample", 4000, "--seed", 1, "--json").stdout)
    assert float(F(sampled["outcomes"][1]["chance"])) == pytest.approx(0.25, abs=0.03)
    assert "Rain for 10d10 hours" in run_cli("odds", "game", "storm").stdout
    assert "always" not in run_cli("odds", "game", "x").stdout
