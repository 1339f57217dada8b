import pytest

from helpers import load_text
from rulec.diagnostics import Report
from rulec.formats.export.flat import flatten, one_cell, without_overlaps
from rulec.formats.export.losses import report_losses
from rulec.formats.export.pieces import Formula, PlainDice, TableRoll, words_of
from rulec.runtime import DiceTerm


def flattened(table, others=""):
    report = Report()
    flats = flatten(load_text(f"tables:\n  t: {table}\n  {others}"), report)
    return flats, [each.message for each in report.diagnostics]


def rows_of(flat):
    return [(row.low, row.high, row.weight, words_of(one_cell(flat, row))) for row in flat.rows]


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("{roll: 2d6, rows: {6-: a, 7-9: b, 10+: c}}", [(2, 6, 15, "a"), (7, 9, 15, "b"), (10, 12, 6, "c")]),
        ("{roll: d4, rows: {'1, 4': a, otherwise: b}}", [(1, 1, 1, "a"), (2, 3, 2, "b"), (4, 4, 1, "a")]),
        ("{roll: d6, rows: {1+: a, 5+: b}}", [(1, 4, 4, "a"), (5, 6, 2, "b")]),
        ("{roll: d6, outside: clamp, rows: {2-3: a, 4: b}}", [(1, 3, 3, "a"), (4, 6, 3, "b")]),
        ("{roll: d4, match: first, rows: {2: a, 1-4: b}}", [(1, 1, 1, "b"), (2, 2, 1, "a"), (3, 4, 2, "b")]),
        ("{roll: d66, rows: {up to 29: a, otherwise: b}}", [(11, 26, 12, "a"), (31, 66, 24, "b")]),
        ("{roll: 2dF, rows: {under 0: a, 0+: b}}", [(-2, -1, 3, "a"), (0, 2, 6, "b")]),
        ("{weight: weight, columns: {weight: int}, rows: {a: 3, b: 2}}", [(1, 3, 3, "a"), (4, 5, 2, "b")]),
        ("{columns: {cost: int}, rows: {a: 3, b: 2}}", [(1, 1, 1, "a; Cost: 3"), (2, 2, 1, "b; Cost: 2")]),
    ],
)
def test_rows_become_closed_ranges_with_their_ways(table, rows):
    (flat,), messages = flattened(table)
    assert (rows_of(flat), messages) == (rows, [])


def test_overlaps_are_kept_or_joined():
    (flat,), _ = flattened("{roll: d6, match: all, rows: {1-3: a, 2-4: b}}")
    assert flat.overlapping and rows_of(flat) == [(1, 3, 3, "a"), (2, 4, 3, "b")]
    assert rows_of(without_overlaps(flat)) == [(1, 1, 1, "a"), (2, 3, 2, "a; b"), (4, 4, 1, "b"), (5, 6, 2, "")]


def test_a_further_key_gives_a_table_for_each_band():
    flats, _ = flattened("{roll: d4, by: {level: 1..9}, rows: [[1, 1-3, a], [2-4, 1-3, b], [any, 4+, c]]}")
    assert {flat.title: rows_of(flat) for flat in flats} == {
        "T (Level: 1–3)": [(1, 1, 1, "a"), (2, 4, 3, "b")],
        "T (Level: 4–9)": [(1, 4, 4, "c")],
    }


def test_a_further_key_of_text_has_a_table_for_any_other():
    flats, _ = flattened("{roll: d4, by: {land: text}, rows: [[1, Fen, a], [otherwise, any, b]]}")
    assert {flat.title: rows_of(flat) for flat in flats} == {
        "T (Land: any other text)": [(1, 4, 4, "b")],
        "T (Land: Fen)": [(1, 1, 1, "a"), (2, 4, 3, "b")],
    }


def test_a_clamped_grid_gives_a_table_for_each_column():
    flats, _ = flattened("{roll: d4, by: {n: int}, outside: clamp, across: [1, 2], rows: {2: [a, b], 3: [c, e]}}")
    assert {flat.title: rows_of(flat) for flat in flats} == {
        "T (N: 1 or less)": [(1, 2, 2, "a"), (3, 4, 2, "c")],
        "T (N: 2 or more)": [(1, 2, 2, "b"), (3, 4, 2, "e")],
    }


@pytest.mark.parametrize(
    ("table", "told"),
    [
        (f"{{roll: d4, by: {{n: int}}, rows: {[['any', n, 'a'] for n in range(300)]}}}", "is left out"),
        ("{roll: d4, modifier: 0..1, match: all, rows: {5: a}}", "loses 1 row"),
        (
            "{roll: d4, modifier: 0..1, rows: {1-4: a, 5: b}}",
            "loses 1 row that a roll with no modifier never gives: `5`",
        ),
        ("{roll: d4, rows: {1-4: a, '-': b}}", "loses 1 row"),
        ("{roll: d4!, rows: {1-3: a, 5+: b}}", "explode"),
    ],
)
def test_what_changes_is_reported(table, told):
    (message,) = flattened(table)[1]
    assert told in message


def test_cells_come_in_pieces():
    flats, _ = flattened("{rows: ['$(2d6 + 1) of $(roll(u))$(1d4 * 1d6)']}", "u: {rows: [a, b]}")
    dice, text, link, other = flats[0].rows[0].cells[0]
    assert isinstance(dice, PlainDice) and dice.terms == (DiceTerm(1, 2, 6), DiceTerm(1))
    assert (text, link, other) == (" of ", TableRoll("u", "(roll on U)"), Formula("[1d4 × 1d6]"))


def test_losses_are_listed():
    program, report = (
        load_text("""
        tables:
          hoard: {rows: ["$(1d4 * 1d6) gems", "$(1d4) coins"]}
          prices: {by: {size: 1..2}, rows: {1: low, 2: high}}
        rules:
          swing: {returns: 1d6}
        """),
        Report(),
    )
    report_losses(program.pack, flatten(program, report), "It", report)
    assert [(each.code, each.message) for each in report.diagnostics] == [
        ("lost", "It cannot hold 1 rule: `swing`"),
        ("lost", "It cannot hold 1 table with no roll: `prices`"),
        ("lost", "It cannot work out the formulas in 1 row of `hoard`"),
    ]
