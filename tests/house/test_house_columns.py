"""A new name under `columns` adds a column."""

import pytest

from helpers import pack_text, run_cli
from house.stacking import built, change, house, messages_of, pack

TABLES = """
tables:
  beasts: {columns: {hp: int, size: {type: int, default: 1}}, rows: {Rat | Bat: 2, Ogre: [12, 3]}}
  finds: {rows: [a key, a coin]}
  packs: {by: {n: 1..2}, columns: {items: list of text}, rows: {1: [rope, oil], 2: [chalk]}}
  tolls: {by: {big: bool, armed: bool}, columns: {coins: int}, rows: [[yes, any, 5], [no, any, 1]]}
  leaks: {by: {a: 1..2, b: 1..2}, columns: {n: int}, across: [1, 2], rows: {1: [0, 1], 2: [2, 3]}}
"""
GAME = pack("game", TABLES)
MORALE = "tables: {beasts: {columns: {morale: {type: int, default: 7}}, rows: {Bat: {morale: 4}}}}"


def changed(yaml):
    return built(house(f"tables: {{{yaml}}}", GAME)).module


def test_rows_fill_the_column_and_the_rest_take_its_default():
    game = built(house(MORALE, GAME)).module
    rows = map(game.beasts, ("Rat", "Bat", "Ogre"))
    assert [(row.hp, row.size, row.morale) for row in rows] == [(2, 1, 7), (2, 1, 4), (12, 3, 7)]


def test_whole_rows_and_new_rows_give_the_new_cell_last():
    game = changed("beasts: {columns: {ac: int}, remove: [Rat, Bat], rows: {Ogre: [9, 3, 15]}, add: {Imp: [1, 1, 12]}}")
    assert (game.beasts("Ogre").hp, game.beasts("Ogre").ac, game.beasts("Imp").ac) == (9, 15, 12)


def test_each_layout_of_rows_takes_a_column():
    finds = changed("finds: {columns: {worth: int or none}, rows: {a coin: {worth: 3}}}").finds
    assert [(finds(roll).result, finds(roll).worth) for roll in (1, 2)] == [("a key", None), ("a coin", 3)]
    packs = changed("packs: {columns: {note: {type: text, default: light}}}").packs
    assert (packs(1).items, packs(1).note) == (("rope", "oil"), "light")
    tolls = changed("tolls: {columns: {wait: {type: int, default: 0}}, rows: [[yes, any, {wait: 2}]]}").tolls
    assert (tolls(True, True).coins, tolls(True, True).wait, tolls(False, True).wait) == (5, 2, 0)
    assert changed("leaks: {columns: {twice: {formula: n * 2}}}").leaks(2, 2).twice == 6


def test_a_column_may_have_a_type_of_the_house_and_be_filled_higher_in_the_stack():
    own = "types: {mood: {one_of: [meek, bold], default: meek}}\n"
    lower = pack("lower", own + change("tables: {beasts: {columns: {temper: mood}}}"), GAME)
    game = built(house("tables: {beasts: {rows: {Ogre: {temper: bold}}}}", lower)).module
    assert (game.beasts("Rat").temper, game.beasts("Ogre").temper) == ("meek", "bold")


def test_two_bases_may_add_columns_but_not_disagree():
    def adding(name, column):
        return house(f"tables: {{beasts: {{columns: {{{column}}}}}}}", GAME, name=name)

    one, two = adding("one", "ac: {type: int, default: 1}"), adding("two", "xp: {type: int, default: 2}")
    row = built(pack("both", "", one, two)).module.beasts("Ogre")
    assert (row.ac, row.xp) == (1, 2)
    rival = adding("rival", "ac: {type: int, default: 2}")
    assert [each.code for each in messages_of(pack("both", "", one, rival))] == ["conflict"]


@pytest.mark.parametrize(
    ("yaml", "message", "hint"),
    [
        ("beasts: {columns: {ac: int}, rows: {Ogre: {ac: 3}}}", "no value in 2 rows: `Rat` and `Bat`", "`default`"),
        ("beasts: {columns: {sise: int}}", "no value in 3 rows", "To change the column `size`"),
        ("beasts: {columns: {sise: {label: Bulk}}}", "no column `sise`", "`size`"),
        ("beasts: {rows: {Ogre: {ac: 3}}}", "no written column `ac`", "under `columns`"),
        ("leaks: {columns: {m: {type: int, default: 0}}}", "is a grid", "table of its own"),
    ],
)
def test_a_mistake_comes_with_its_cure(yaml, message, hint):
    (error,) = messages_of(house(f"tables: {{{yaml}}}", GAME))
    assert message in error.message
    assert hint in error.hint


def test_diff_and_sheets_show_the_column(tmp_path):
    (tmp_path / "game.yaml").write_text(pack_text(TABLES), encoding="utf-8")
    path = tmp_path / "house.yaml"
    path.write_text(pack_text(change(MORALE)) + "extends: ./game.yaml\n", encoding="utf-8")
    assert "  added column morale: int, default 7\n  row Bat, morale: 4\n" in run_cli("diff", path).output
    assert run_cli("build", path, "--only", "md", "--out", tmp_path / "out").exit_code == 0
    text = (tmp_path / "out/sheets/house/changes.md").read_text(encoding="utf-8")
    assert "| Ogre | 12 | 3 | **◆\xa07** |" in text
    assert "Morale is a column (default 7)" in text
    assert "Was:" not in text
