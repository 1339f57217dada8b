"""Grids are written here with `|` between cells and `/` between lines, each with a space on either side."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import diagnostics_of
from rulec.diagnostics import Fault, Report, Source
from rulec.formats.grid.tables import read_grid
from rulec.formats.pack.found import Found, Options
from rulec.formats.pack.text import write_pack
from rulec.syntax.yaml.nodes import Scalar


def read_cells(cells, title="Things", hint="", roll=None):
    report, source = Report(), Source("grid", "\n" * len(cells))
    lines = [[Scalar(source, at, at, text) for text in line] for at, line in enumerate(cells)]
    return read_grid(lines, title, hint, Options(roll=roll), report), report.in_order()


def read(text, **settings):
    return read_cells([line.split("|") for line in text.split(" / ")], **settings)


def one(text, **settings):
    (table,), messages = read(text, **settings)
    assert messages == []
    return table


def rows(table):
    return " / ".join("|".join([*row.keys, *row.cells]) for row in table.rows)


def pack(table):
    return write_pack([Found([table])], "Test").text


def faults(table):
    return [each.code for each in diagnostics_of(pack(table))]


CLEAN = "d6|Sky / 1-2|Rain / 3-4|Fog / 5|Sun / 6|Hail"


@pytest.mark.parametrize(
    "text",
    [
        "1D6|Sky / 1–2|Rain / 3 — 4|Fog / 05|Sun / 6.|Hail",
        "|| /  | d6 || Sky  / |1 to 2|| Rain / | / |3--4||Fog / |5||Sun / |6.0||Hail|",
        "Things / dice: 1d6|Sky / 1-2|Rain / 3-4|Fog / 5|Sun / 6|Hail",
        "Things|Things / Roll (d6)|Sky / 1-2|Rain / 3-4|Fog / ROLL (d6)|Sky / 5|Sun / 6|Hail",
        "d6|Sky|d6|Sky / 1-2|Rain|5|Sun / 3-4|Fog|6|Hail",
        "d6|Sky|d6|Sky / 1-2|Rain|3-4|Fog / 5|Sun|6|Hail",
        "d6|Sky|d6|Sky / 1-2|Rain|6|Hail / 3-4|Fog / 5|Sun",
        "d6|1-2|3-4|5|6 / Sky|Rain|Fog|Sun|Hail",
        "|Sky / 1-2|Rain / 3-4|Fog / 5|Sun / 6|Hail",
        "Sky|d6 / Rain|1-2 / Fog|3-4 / Sun|5 / Hail|6",
        "Min|Max|Sky / 1|2|Rain / 3|4|Fog / 5|5|Sun / 6|6|Hail",
        "Sky|Sky / 1-2. Rain|5. Sun / 3-4. Fog|6. Hail",
    ],
)
def test_any_layout_gives_the_same_pack(text):
    assert pack(one(text)) == pack(one(CLEAN))
    assert (one(text).roll, rows(one(text))) == ("d6", "1-2|Rain / 3-4|Fog / 5|Sun / 6|Hail")


@pytest.mark.parametrize(
    ("text", "settings", "roll", "expected"),
    [
        ("2-6|a / 7-12|b", {}, "2d6", "2-6|a / 7-12|b"),
        ("3-10|a / 11-18|b", {}, "3d6", "3-10|a / 11-18|b"),
        ("11-36|a / 41-66|b", {}, "d66", "11-36|a / 41-66|b"),
        ("1-30|a / 31-66|b", {}, "d(66)", "1-30|a / 31-66|b"),
        ("01-95|a / 96-00|b", {}, "d100", "1-95|a / 96-100|b"),
        ("01-99|a / 00|b", {}, "d100", "1-99|a / 100|b"),
        ("d%|x / 00-49|a / 50-99|b", {}, "d100", "1-49, 100|a / 50-99|b"),
        ("1-9|a / 0|b", {}, "d10", "1-9|a / 10|b"),
        ("d10|x / 1-7|a / 8-0|b", {}, "d10", "1-7|a / 8-10|b"),
        ("d4|x / 1,3|a / 2 or 4|b", {}, "d4", "1, 3|a / 2, 4|b"),
        ("4dF|x / −4 – −1|a / 0|b / +1 to +4|c", {}, "4dF", "-4 to -1|a / 0|b / 1-4|c"),
        ("6-|a / 7+|b", {"title": "Moves (2d6)"}, "2d6", "6 or less|a / 7+|b"),
        ("6-|a / 7+|b", {"hint": "moves_2d6"}, "2d6", "6 or less|a / 7+|b"),
        ("6-|a / 7+|b", {"roll": "2D6"}, "2d6", "6 or less|a / 7+|b"),
        ("2-6|a / 7-12|b", {"roll": "d4+d8"}, "d4+d8", "2-6|a / 7-12|b"),
        ("d4|x / 1-2|a / 3-4|b", {"roll": "2d6"}, "d4", "1-2|a / 3-4|b"),
        ("1-2|a / 3-4|b", {"hint": "Gear (d20)"}, "d4", "1-2|a / 3-4|b"),
        ("2d6+Wits|x / 1 or less|a / 2-12|b / 13+|c", {}, "2d6", "1 or less|a / 2-12|b / 13+|c"),
        ("1-3|4-6 / 10|20", {}, "d6", "1-3|10 / 4-6|20"),
        ("1|2|3 / a|b|c / 4|5|6 / d|e|f", {}, "d6", "1|a / 2|b / 3|c / 4|d / 5|e / 6|f"),
        ("1|Axe|10|dull / 2|Bow|25|bent", {}, "d2", "1|Axe|10|dull / 2|Bow|25|bent"),
        ("d2|Who|Gold|Where / 1|a|3|b / 2|c|4|d", {}, "d2", "1|a|3|b / 2|c|4|d"),
        ("d2|x / 1|1 marble / 2|2-Jan", {}, "d2", "1|1 marble / 2|2-Jan"),
        ("d6|d6|x / 1-5|1-6|a / 6|1|b / |2-6|c", {}, "d66", "11-16, 21-26, 31-36, 41-46, 51-56|a / 61|b / 62-66|c"),
        ("Min|Max|x / 1||a / 2|3|b / 4||c", {}, "d4", "1|a / 2-3|b / 4|c"),
        ("d6|Foe|No.|Lair / 1-5|Rat|1|a / 6|Bat|2|b", {}, "d6", "1-5|Rat|1|a / 6|Bat|2|b"),
        ("2d2|x / |a / |b / |c", {}, "2d2", "2|a / 3|b / 4|c"),
        ("2d2 / a / b / c", {}, "2d2", "2|a / 3|b / 4|c"),
        ("Name|Job / Al|Cook / Al|Thief", {}, "", "1|Al|Cook / 2|Al|Thief"),
        ("Result|Weight / Rat|3 / Bat|0 / Rat|1", {}, "d4", "1-3|Rat / -|Bat / 4|Rat"),
    ],
)
def test_the_dice_and_the_keys(text, settings, roll, expected):
    table = one(text, **settings)
    assert (table.roll, rows(table)) == (roll, expected)
    assert table.guesses
    assert set(faults(table)) <= ({"unreachable"} if "-|" in expected else set())


def test_other_kinds():
    lookup = one("Level|Title / 1-4|Squire / 5+|Knight")
    assert (lookup.roll, lookup.by) == ("", {"Level": "int"})
    named = one("Item|Cost|Weight / Axe|5|4 / Bow|25|2")
    assert (named.roll, named.weight, rows(named)) == ("", "", "Axe|5|4 / Bow|25|2")
    assert "heading: Item" in pack(named)
    weighted = one("Chance|Beast / 75%|Rat / 25%|Bat")
    assert (weighted.weight, rows(weighted)) == ("Chance (%)", "Rat|75 / Bat|25")
    plain = one("Rat / Bat / Rat")
    assert rows(plain) == rows(one("Name / Rat / Bat / Rat")) == "Rat / Bat / Rat"
    grid = one("d4 \\ Depth|1–2|3+ / 1-3|a|b / 4|c|d")
    assert (grid.roll, grid.by, grid.across) == ("d4", {"Depth": "int"}, ["1-2", "3+"])
    years = one("Year|Event / 1066|War / 1348|Plague")
    assert (years.by, rows(years)) == ({}, "1066|War / 1348|Plague")
    folded = one("Axe|5|Cap|1 / Bow|25")
    assert rows(folded) == "Axe|5 / Bow|25 / Cap|1"
    assert [faults(each) for each in (lookup, named, weighted, plain, grid, years, folded)] == [[]] * 7


def test_a_square_for_d66_is_read_down_then_across():
    lines = [f"{down}|" + "|".join(f"r{down}c{across}" for across in range(1, 7)) for down in range(1, 7)]
    table = one(" / ".join(["d66|1|2|3|4|5|6", *lines]))
    assert (table.roll, len(table.rows)) == ("d66", 36)
    assert "/ 25|r2c5 /" in rows(table)


@pytest.mark.parametrize(
    "text",
    [
        "Sky / d2|Sky / 1|a / 2|b / Mood / d3|Mood / 1|c / 2-3|d",
        "d2|Sky|d3|Mood / 1|a|1|c / 2|b|2-3|d",
    ],
)
def test_two_tables_on_one_sheet(text):
    tables, messages = read(text)
    assert [(each.title, each.roll, rows(each)) for each in tables] == [
        ("Sky", "d2", "1|a / 2|b"),
        ("Mood", "d3", "1|c / 2-3|d"),
    ]
    assert messages == []


@pytest.mark.parametrize("date", ["2-Jan", "1/2/2024", "Jan-02", "2024-01-02 00:00:00", "02. Jan", "45293"])
def test_a_date_for_a_key_is_an_error(date):
    tables, (message,) = read(f"d6|x / {date}|a / 3-6|b")
    assert (tables, message.severity, message.span.line) == ([], "error", 2)
    assert "date" in message.message and date in message.message


@pytest.mark.parametrize(("keys", "code"), [("1-2 4-6", "gap"), ("1-4 4-6", "overlap"), ("l-3 4-6", "key")])
def test_a_faulty_table_is_still_written(keys, code):
    first, second = keys.split()
    table = one(f"d6|x / {first}|a / {second}|b")
    assert rows(table) == f"{first}|a / {second}|b"
    assert code in faults(table)


@pytest.mark.parametrize(
    ("text", "expected", "notes", "line"),
    [
        ("d2|x / 1|a / |more / 2|b", "1|a more / 2|b", [], 3),
        ("Name|x / Al|a / |more / Bo|b", "Al|a more / Bo|b", [], 3),
        ("d2|x / 1|a|stray / 2|b", "1|a|stray / 2|b|", [], 2),
        ("d2|x / 1|a / 2|b / Reroll at night", "1|a / 2|b", ["Reroll at night"], 4),
        ("d4 / a / b / c", "a / b / c", [], 2),
    ],
)
def test_odd_rows_are_kept_with_a_warning(text, expected, notes, line):
    (table,), (message,) = read(text)
    assert (rows(table), table.notes, message.severity, message.span.line) == (expected, notes, "warning", line)


def test_roll_must_be_dice():
    with pytest.raises(Fault, match="`--roll` needs dice"):
        read(CLEAN, roll="six")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["", "1", "2", "3-4", "0", "5+", "-", "d4", "w", "w", "w"]), max_size=5), max_size=6
    )
)
def test_no_word_is_lost_in_silence(cells):
    words = (f"w{letter}{other}" for letter in "abcdef" for other in "abcde")
    cells = [[next(words) if text == "w" else text for text in line] for line in cells]
    tables, messages = read_cells(cells)
    written = write_pack([Found(tables)], "Test").text.lower()
    # The first word of a line may head the keys, which have no heading in a pack.
    lost = [
        text for line in cells for text in [each for each in line if each][1:] if "w" in text and text not in written
    ]
    assert not lost or messages
