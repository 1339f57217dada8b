"""Where an added row goes, and how a row is named when others share its key."""

import re

import pytest

from house.stacking import built, house, messages_of, pack

N, SIZE = "by: {n: int}", "by: {s: {one_of: [tiny, small, big]}}"
TWO = "by: {a: int, b: int}"
LOOT = "roll: 2d6, match: all, rows: [[2-9, Coins], [10-12, Gem], [10-12, 'Curse, dire']]"


def base(table):
    return pack("base", f"tables:\n  t: {{{table}}}")


def changed(table, change):
    return house(f"tables: {{t: {{{change}}}}}", base(table))


def cells(files):
    return " ".join(str(row.cells[0]) for row in built(files).pack.tables["t"].rows)


@pytest.mark.parametrize(
    ("table", "change", "order"),
    [
        (f"{N}, rows: {{up to 10: a, up to 50: b, over 50: c}}", "add: {up to 30: X, up to 5: Y}", "Y a X b c"),
        (f"{N}, rows: {{20+: a, 10+: b, under 10: c}}", "add: {15+: X, 30+: Y}", "Y a X b c"),
        ("roll: d12, rows: {1-5: a, 6-11: b, 12: c}", "remove: [1-5], add: {3-5: Y, 1–2: X}", "X Y b c"),
        ("roll: d6, rows: {6: a, 1-5: b}", "remove: [1-5], add: {1: Y, 2-5: X}", "a X Y"),
        ("roll: d6, rows: {2: a, otherwise: b}", "add: {6: Y, 1: X, '-': Z}", "X a Y Z b"),
        (f"{SIZE}, rows: {{tiny: a, big: b, otherwise: c}}", "remove: otherwise, add: {small: X}", "a X b"),
        (
            f"{TWO}, rows: [[1, 1, a], [1, 3, b], [2, 1, c], [otherwise, d]]",
            "add: [[1, 2, X], [0, 5, Y]]",
            "Y a X b c d",
        ),
        (
            f"{TWO}, rows: [[1, 1, a], [3, 1, b], [1, 2, c], [3, 2, d], [otherwise, e]]",
            "add: [[2, 2, X]]",
            "a b c X d e",
        ),
        (f"{TWO}, across: [1, 2], rows: {{2: [a, b], 3: [c, d]}}", "add: {1: [X, Y]}", "X Y a b c d"),
        ("by: {k: text}, rows: {Oak: a, Ash: b, Yew: c}", "add: {Elm: X}", "a b c X"),
        ("by: {k: text}, rows: {Ash: a, Oak: b, Yew: c}", "add: {Elm: X}", "a X b c"),
        (f"{N}, match: first, rows: {{5: a, 6: b}}", "add: {1-9: X}", "a b X"),
        (f"{N}, rows: {{5: a, 6: b}}", "match: first, add: {1-9: X}", "a b X"),
    ],
)
def test_an_added_row_goes_in_order(table, change, order):
    assert cells(changed(table, change)) == order


@pytest.mark.parametrize(
    ("table", "key", "left"),
    [
        (LOOT, "10-12", ["Coins Curse, dire", "Coins Gem"]),
        (LOOT, "10+", ["Coins Curse, dire", "Coins Gem"]),
        ("roll: d6, match: all, rows: {5+: a, 5-6: b}", "5-7", ["b", "a"]),
        ("roll: d6, match: all, rows: [[1, a], [1, a]]", "1", ["a"]),
        ("roll: d1, rows: {1: a, '-': b, '-': c}", "'-'", ["a c", "a b"]),
        ("rows: [Wolf, Bear, Wolf]", "Wolf", ["Bear Wolf"]),
        (f"{TWO}, match: all, columns: {{x: int, y: int}}, rows: [[1, 1, 5, 6], [1, 1, 7, 6]]", "[1, 1]", ["7", "5"]),
        (f"{TWO}, match: all, across: [1, 2], rows: {{1-2: [a, b], 1 to 2: [c, d]}}", "1-2", ["c d", "a b"]),
    ],
)
def test_removing_a_shared_key_is_an_error_whose_cures_work(table, key, left):
    [error] = messages_of(changed(table, f"remove: [{key}]"))
    assert (error.severity, error.code, error.span.source.path) == ("error", "key", "house.yaml")
    assert [cells(changed(table, cure)) for cure in re.findall("`(remove: .+?)`", error.hint)] == left


@pytest.mark.parametrize("row", ["[10-12, Gem]", "10-12: Gem", "[10+, {result: Gem}]"])
def test_ways_to_name_one_row(row):
    assert cells(changed(LOOT, f"remove: [{row}]")) == "Coins Curse, dire"


def test_cells_that_no_row_has():
    [error] = messages_of(changed(LOOT, "remove: [[10-12, Jem]]"))
    assert (error.code, "[10-12, Gem]" in error.hint) == ("unknown-name", True)


def test_two_bases_may_each_remove_a_twin():
    game = base(LOOT)
    one = house("tables: {t: {remove: [[10-12, Gem]]}}", game, name="one")
    other = house("tables: {t: {remove: [[10-12, 'Curse, dire']]}}", game, name="other")
    assert cells(pack("both", "", one, other)) == "Coins"


def test_text_keys_and_the_keys_beside_them_match_by_meaning():
    table = "by: {k: text, n: 1..2}, rows: [[Medium | Low, 1-2, a], [High, 1-2, b]]"
    assert cells(changed(table, "rows: [[Low|Medium, 1 to 2, X]]")) == "X b"


@pytest.mark.parametrize(
    ("table", "change", "count"),
    [
        ("rows: [a, b]", "rows: {a: [Rare]}", 1),
        ("rows: [a, b]", "add: [c, [Rare]]", 1),
        (f"{N}, columns: {{tag: text}}, rows: {{1: a}}", "add: {2: [Rare]}", 1),
        (f"{TWO}, across: [1, 2], rows: {{1: [a, b]}}", "rows: [[1, 2, [Rare]]]", 1),
        (f"{N}, columns: {{tag: text}}, rows: {{1: [a], 2: [b]}}", "rows: {1: [c]}, add: {3: d, 4: [e]}", 0),
    ],
)
def test_brackets_in_a_house_rule(table, change, count):
    found = [(each.code, each.span.source.path) for each in messages_of(changed(table, change))]
    assert found == [("yaml", "house.yaml")] * count
