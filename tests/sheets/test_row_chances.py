import pytest

from helpers import diagnostics_of, load_text, pack_text, run_cli
from rulec.sheets.view.tables import table_entry


def entry(table):
    program = load_text(f"tables:\n  t: {{{table}}}")
    return table_entry(program, program.pack.tables["t"])


@pytest.mark.parametrize(
    ("table", "chances"),
    [
        ("roll: 2d6, rows: {6-: a, 7-9: b, 10+: c}", "41.7% 41.7% 16.7%"),
        ("roll: d66, rows: {11-26: a, otherwise: b}", "33.3% 66.7%"),
        ("roll: d4, modifier: 0..1, rows: {1-4: a, 5: b}", "100% —"),
        ("roll: d4, outside: clamp, rows: {2: a, 3: b}", "50.0% 50.0%"),
        ("roll: 5d6, rows: {5: a, 6+: b}", "<0.1% >99.9%"),
        ("roll: d4, match: first, rows: {1-2: a, 1-4: b}", "50.0% 50.0%"),
        ("roll: d4, match: all, rows: {1-2: a, 1-3: b, otherwise: c}", "50.0% 75.0% 25.0%"),
        ("weight: w, columns: {w: int}, rows: {A: 2, B: 0, C | D: 1}", "50.0% — 25.0% each"),
        ("roll: d4, by: {n: 1..2}, rows: [[1, 1, a], [2-4, 1, b], [1-4, 2, c]]", "25.0% 75.0% 100%"),
        ("roll: d4, by: {n: 1..2}, rows: [[1, 1, a], [otherwise, b]]", "25.0% varies"),
        ("roll: d4, by: {n: 1..2}, across: [1, 2], rows: {1: [a, b], 2-4: [c, d]}", "25.0% 75.0%"),
        ("roll: d4, by: {n: 1..3}, across: [1, 2+], rows: {1: [a, b], otherwise: [c, d]}", "25.0% 75.0%"),
    ],
)
def test_each_row_has_its_chance(table, chances):
    view = entry(f"chances: yes, {table}").table
    assert " ".join(row[view.header.index("Chance")] for row in view.rows) == chances


def test_sheets_have_no_chances_unless_asked():
    assert "Chance" not in entry("rows: [a, b]").table.header


def test_cut_off_explosions_are_noted():
    assert "cut off" in entry("chances: yes, roll: d6!, rows: {1-5: a, 6+: b}").notes[0]


def test_a_table_that_is_not_rolled_has_no_chances():
    (fault,) = diagnostics_of("tables: {t: {chances: yes, by: {n: 1..2}, rows: {1: a, 2: b}}}")
    assert "`chances` is only for" in fault.message


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("roll: d4, rows: {1: a, 2-4: b}", "75.0%"),
        ("weight: w, columns: {w: int}, rows: {A: 3, B: 1}", "75.0%"),
        ("roll: 900d100000, rows: {900+: a}", "too large"),
    ],
)
def test_list_shows_chances_unasked(tmp_path, table, words):
    (tmp_path / "game.yaml").write_text(pack_text(f"tables:\n  t: {{{table}}}"))
    result = run_cli("list", tmp_path / "game.yaml", "t")
    assert (result.exit_code, words in result.output) == (0, True)
