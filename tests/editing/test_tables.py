"""Each gesture in the grid changes just its own text, in the way that the table is written."""

from textwrap import dedent, indent

import pytest

from rulec.editing.edits import Refused
from rulec.editing.house_rules.requests import AddColumn, AddRows, RemoveColumn, SetCell, SetSetting
from rulec.editing.options import option_fields, option_value, set_option
from rulec.editing.outline import Place
from rulec.editing.snapshot import Snapshot
from rulec.editing.tables.columns import ChangeColumn, MoveColumn
from rulec.editing.tables.gestures import Gesture, base_edits, base_request, own_edits
from rulec.editing.tables.model import grid_of

PATH, HEAD = "rules/game.yaml", "format: 1\ntitle: Game\n"

ROLLED = "roll: d6\nrows:\n  1-3: Dry  # mostly\n  # Rain.\n  4-6: 'Wet'\n"
NAMED = "columns: {hull: int, crew: {type: int, default: 2}}\nrows:\n  sloop: [+8, 3]\n  raft: 1\n  ark: {hull: 30}\n"
LISTED = "by: {size: 1..2, armed: bool}\ncolumns: {toll: int}\nrows:\n  - [1, yes, 5]\n  - [otherwise, 0]\n"
ACROSS = "roll: d4\nby: {size: 1..2}\ncolumns: {hurt: int}\nacross: [1, 2]\nrows:\n  1-2: [0, 1]\n  3-4: [2, 3]\n"
PLAIN = "rows: [an oar, a cask]\n"
COPIED = "columns: {a: int, b: int}\nrows:\n  x: &same [1, 2]\n  y: *same\n  z: *same\n"
LABELLED = "roll: d4\nlabels: {01-02: Low, 3-4: High}\nrows:\n  1-2: a\n  3-4: b\n"
LISTS = "columns: {tags: list of text}\nrows:\n  x: [a, b]\n"


@pytest.fixture(autouse=True)
def rules_folder(project):
    (project / "rules").mkdir()


def pack(table, more=""):
    text = f"{HEAD}tables:\n  t:\n{indent(table, '    ')}{more}"
    return Snapshot(PATH, {PATH: text})


def done(table, wish, more=""):
    before = pack(table, more)
    return before.after(own_edits(before, "t", wish)).texts[PATH]


def put(row, column, *cells):
    return Gesture("put", row, column, lines=[cells])


def paste(row, column, text, **block):
    return Gesture("paste", row, column, text=text, **block)


# Each case has a table, a gesture, and then each stretch of the text that changes with what it becomes.
CASES = {
    "a cell": (ROLLED, put(0, 1, "Hot: very"), "Dry", '"Hot: very"'),
    "a quoted cell": (ROLLED, put(1, 1, "Damp"), "'Wet'", "'Damp'"),
    "a key": (ROLLED, put(0, 0, ">= 9"), "1-3", '">= 9"'),
    "an ordered cell": (NAMED, put(0, 2, "4"), "[+8, 3]", "[+8, 4]"),
    "a cell that was left out": (NAMED, put(1, 2, "4"), "raft: 1", "raft: [1, 4]"),
    "a named cell": (NAMED, put(2, 2, "4"), "{hull: 30}", "{hull: 30, crew: 4}"),
    "a listed row": (LISTED, put(0, 1, "no", "6"), "[1, yes, 5]", "[1, no, 6]"),
    "after one otherwise": (LISTED, put(1, 2, "9"), "[otherwise, 0]", "[otherwise, 9]"),
    "one otherwise parted": (LISTED, put(1, 0, "2", "any"), "[otherwise, 0]", "[2, any, 0]"),
    "in a grid": (ACROSS, put(1, 2, "7"), "[2, 3]", "[2, 7]"),
    "in a plain list": (PLAIN, put(1, 1, "rum, spiced"), "a cask", '"rum, spiced"'),
    "a list without brackets": (LISTS, put(0, 1, "c, d e"), "[a, b]", "[c, d e]"),
    "a copy alone": (COPIED, put(1, 2, "5"), "y: *same", "y: [1, 5]"),
    "a label follows": (LABELLED, put(0, 0, "1"), "01-02: Low", "1: Low", "  1-2: a", "  1: a"),
    "a label goes": (LABELLED, Gesture("remove", 1), ", 3-4: High", "", "  3-4: b\n", ""),
    "an anchor is handed on": (COPIED, Gesture("remove", 0), "  x: &same [1, 2]\n", "", "y: *same", "y: &same [1, 2]"),
    "a comment stays": (ROLLED, Gesture("remove", 1), "  4-6: 'Wet'\n", ""),
    "a move": (PLAIN, Gesture("move", 0, to=1), "an oar, a cask", "a cask, an oar"),
    "the next number": (ROLLED, Gesture("insert", 2), "'Wet'\n", "'Wet'\n  7: \"\"\n"),
    "before otherwise": (LISTED, put(2, 0, "2", "no", "1"), "5]\n", "5]\n  - [2, no, 1]\n"),
    "a sound new row": (NAMED, Gesture("insert", 1), "3]\n", "3]\n  New row: [0, 2]\n"),
    "a duplicate": (NAMED, Gesture("duplicate", 0), "3]\n", "3]\n  New row: [+8, 3]\n"),
    "past the end": (ROLLED, paste(1, 0, '4\t"a\r\n""b"""\r\n5-6\tc\r\n'), "4-6: 'Wet'", '4: "a\\n\\"b\\""\n  5-6: c'),
    "with headings": (NAMED, paste(0, 0, "Name\tHull\nsloop\t9"), "+8", "9"),
    "with headings in another order": (NAMED, paste(0, 0, "hull\tname\t\n9\tsloop"), "+8", "9"),
    "under a title": (NAMED, paste(0, 0, "Ships\t\n\t\nName\tHull\nsloop\t9"), "+8", "9"),
    "with its own word for the keys": (NAMED, paste(0, 0, "Ship\tCrew\tHull\nsloop\t3\t9"), "+8", "9"),
    "with other dice above the keys": (ROLLED, paste(0, 0, "1d6\tResult\n1-3\tFog"), "Dry", "Fog"),
    "one column with its heading": (ROLLED, paste(0, 1, "Result\nFog\nHail"), "Dry", "Fog", "Wet", "Hail"),
    "a first row with a blank": (ROLLED, paste(0, 0, "1-3\t\n4-6\tHail"), "Dry", '""', "Wet", "Hail"),
    "a book's title": (ROLLED, paste(0, 0, "Weather\n1-3 Fog\n4-6 Hail"), "Dry", "Fog", "Wet", "Hail"),
    "Markdown in another order": (NAMED, paste(0, 0, "|Ship|Crew|Hull|\n|-|-|-|\n|sloop|3|9|"), "+8", "9"),
    "under the table's title": (f"title: Finds\n{PLAIN}", paste(0, 1, "FINDS\n\nrope"), "an oar", "rope"),
    "with blank lines": (ROLLED, paste(0, 0, "\n1-3\tFog\n\n4-6\tHail"), "Dry", "Fog", "Wet", "Hail"),
    "with chances": (ROLLED, paste(0, 0, "1-3\tHot\t50.0%"), "Dry", "Hot"),
    "over a block": (ACROSS, paste(0, 1, "9", height=2, width=2), "[0, 1]", "[9, 9]", "[2, 3]", "[9, 9]"),
    "from a book": (ROLLED, paste(0, 0, "1-3 Fog, thick\n4-6 Hail"), "Dry", "Fog, thick", "Wet", "Hail"),
    "from Markdown": (ROLLED, paste(0, 0, "|d6|Sky|\n|-|-|\n|1-3|Fog|\n|4-6|Hail|"), "Dry", "Fog", "Wet", "Hail"),
    "keys alone": (ROLLED, paste(0, 0, "1 to 2\n3 or more"), "1-3", "1 to 2", "4-6", "3 or more"),
    "lines with commas": (PLAIN, paste(2, 1, "a rat, asleep\nb"), "cask]", 'cask, "a rat, asleep", b]'),
    "a second column": (
        ROLLED,
        AddColumn("t", "Wind", "int", "1"),
        *("rows:", "columns: {result: text, wind: int}\nrows:", "Dry", "[Dry, 1]", "'Wet'", "[Wet, 1]"),
    ),
    "a column of a plain list": (
        "rows: [oar]\n",
        AddColumn("t", "Cost (gp)", "int"),
        *(
            "rows: [oar]",
            "columns: {result: text, cost_gp: {type: int, label: Cost (gp)}}\nrows: [{result: oar, cost_gp: 0}]",
        ),
    ),
    "a formula": (NAMED, AddColumn("t", "c", formula="hull * 2"), "2}}", "2}, c: {formula: hull * 2}}"),
    "down to one column": (
        "by: {n: 1..1}\ncolumns: {a: int, b: int}\nrows: [[1, {a: 2, b: 3}]]\n",
        RemoveColumn("t", "b"),
        *(", b: int", "", "{a: 2, b: 3}", "2"),
    ),
    "along the top": (ACROSS, RemoveColumn("t", "1"), "[1, 2]", "[2]", "[0, 1]", "[1]", "[2, 3]", "[3]"),
    "a column goes": (NAMED, RemoveColumn("t", "crew"), ", crew: {type: int, default: 2}", "", "[+8, 3]", "+8"),
    "a column moves": (ACROSS, MoveColumn("t", "2", -1), "[1, 2]", "[2, 1]", "[0, 1]", "[1, 0]", "[2, 3]", "[3, 2]"),
    "a heading": (
        NAMED,
        ChangeColumn("t", "hull", "Armour", "number"),
        "hull: int",
        "armour: number",
        "hull: 30",
        "armour: 30",
    ),
    "the dice": (ROLLED, SetSetting("t", "roll", "2d3"), "d6", "2d3"),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_gesture_changes_only_its_own_text(case):
    table, wish, *changes = case
    wanted = table
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert wanted.count(old) == 1
        wanted = wanted.replace(old, new)
    assert done(table, wish) == pack(wanted).texts[PATH]


REFUSALS = {
    "a key twice": (ROLLED, put(0, 0, "4-6"), "There is a row `4-6` already"),
    "a name twice": (NAMED, put(0, 0, "RAFT"), "That would break `t`"),
    "no key": (ROLLED, put(0, 0, " "), "needs its key"),
    "no rows": (ROLLED, Gesture("remove", 0, height=2), "at least one row"),
    "no columns": (ROLLED, RemoveColumn("t", "result"), "at least one column"),
    "too wide": (ROLLED, paste(0, 0, "1\ta\tb"), "3 columns wide, and the table has room for 2"),
    "a title": (ROLLED, paste(0, 0, "Weather\t\n1-3\tFog\n4-6\tHail"), "`Weather`, looks like a title"),
    "a title over names": (NAMED, paste(0, 0, "Ships\t\nsloop\t9"), "`Ships`, looks like a title"),
    "other headings": (ROLLED, paste(0, 0, "d6\tSky\n1-3\tFog"), "`d6, Sky`, looks like headings"),
    "words over numbers": (NAMED, paste(0, 0, "Ship\tHP\nsloop\t9"), "looks like headings"),
    "another column's heading": (NAMED, paste(0, 0, "Ship\tCrew\nsloop\t9"), "looks like headings"),
    "Markdown beside the keys": (ROLLED, paste(0, 1, "|Sky|\n|-|\n|Fog|"), "is a Markdown table"),
    "an open quote": (ROLLED, paste(0, 0, '1\t"a\n2\tb'), "never closed"),
    "an unknown type": (ROLLED, AddColumn("t", "a", "colour"), "no type `colour`"),
    "a wrong start": (ROLLED, AddColumn("t", "a", "int", "many"), "cannot start as that"),
    "another row by now": (ROLLED, Gesture("remove", 0, marks={0: "4-6"}), "changed just before"),
    "more rows by now": (ROLLED, Gesture("remove", 0, size=1), "changed just before"),
    "a copy before its anchor": (COPIED, Gesture("move", 0, to=1), "before what it copies"),
}


@pytest.mark.parametrize(("table", "wish", "words"), REFUSALS.values(), ids=REFUSALS)
def test_what_cannot_be_done_is_refused(table, wish, words):
    with pytest.raises(Refused, match=words):
        done(table, wish)


def test_columns_that_another_table_copies_are_left_alone():
    with pytest.raises(Refused, match="is a copy of this one"):
        done("columns: &c {a: int}\nrows: {x: 1}\n", AddColumn("t", "b"), "  u: {columns: *c, rows: {y: 1}}\n")


def test_a_renamed_row_is_renamed_in_formulas():
    rule = "rules:\n  r: {formula: t.sloop.hull}\n"
    assert done(NAMED, put(0, 0, "Long boat"), rule).endswith("t.long_boat.hull}\n")


def test_chances_formulas_gaps_and_faults_show_in_place():
    table = "roll: 2d6\ncolumns: {n: int, twice: {formula: n * 2}}\nrows:\n  2-5: 1\n  8-10: 2\n  10-12: 3\n"
    grid = grid_of(pack(table), "t")
    # On 2d6, 2-5 is 10 ways of 36, 8-10 is 12, and 10-12 is 6.
    assert [row.cells for row in grid.rows] == [
        ["2-5", "1", "2", "27.8%"],
        ["8-10", "2", "4", "33.3%"],
        ["10-12", "3", "6", "16.7%"],
    ]
    assert [(note.at, note.keys) for note in grid.notes] == [(1, ("6–7",)), (3, ())]
    assert [list(row.remarks) for row in grid.rows] == [[], [0], [0]]
    grid = grid_of(pack(table.replace("2-5", "soon").replace(": 3", ": x")), "t")
    assert [list(row.remarks) for row in grid.rows] == [[0], [], [1]]
    assert [row.cells[-1] for row in grid.rows] == ["", "33.3%", "16.7%"]


def test_weights_give_the_chances_and_a_trial_finds_its_line():
    snapshot = pack("columns: {w: int}\nweight: w\nrows:\n  a | b: 1\n  c: 6\n")
    grid = grid_of(snapshot, "t")
    assert [row.cells[-1] for row in grid.rows] == ["12.5% each", "75.0%"]
    span = snapshot.compiled.program.pack.tables["t"].rows[1].span
    assert grid.rows_at([Place(PATH, span.start, span.end)]) == [0]


def test_a_house_rule_shows_what_differs_from_its_base():
    house = """\
        extends: game
        change:
          tables:
            t: {remove: [raft], rows: {ark: {hull: 31}}, add: {cog: 5}}
        """
    snapshot = Snapshot("rules/house.yaml", {**pack(NAMED).texts, "rules/house.yaml": HEAD + dedent(house)})
    grid = grid_of(snapshot, "t")
    assert [(row.mark, row.was, row.is_added) for row in grid.rows] == [
        ("sloop", {}, False),
        ("ark", {1: "30"}, False),
        ("cog", {}, True),
    ]
    assert [remark.text for remark in grid.remarks] == ["Your house rules take away `raft`."]
    assert base_request(snapshot, "t", put(1, 1, "32")) == SetCell("t", 1, "hull", "32")
    assert base_request(snapshot, "t", put(1, 1, "31")) is None
    assert isinstance(base_request(snapshot, "t", put(3, 0, "punt")), AddRows)


def test_a_house_rule_is_refused_if_the_base_has_moved_its_row():
    orders = ("{north: Snow, south: Sun}", "{south: Sun, north: Snow}")
    house = {"rules/house.yaml": f"{HEAD}extends: game\n"}
    seen, moved = (Snapshot("rules/house.yaml", pack(f"rows: {rows}\n").texts | house) for rows in orders)
    gesture = Gesture("put", 0, 1, lines=[["Hail"]], marks={0: "north"})
    assert "north: Hail" in seen.after(base_edits(seen, "t", gesture, "")).texts["rules/house.yaml"]
    with pytest.raises(Refused, match="changed just before"):
        base_edits(moved, "t", gesture, "")


def test_an_option_takes_only_what_it_can_hold():
    text = f"{HEAD}types:\n  skill: {{type: 1..4, default: 2}}\noptions:\n  luck: skill  # Lucky.\n"
    snapshot = Snapshot(PATH, {PATH: text})
    assert [(each.label, each.value) for each in option_fields(snapshot)] == [("Luck", "2")]
    with pytest.raises(Refused, match="4"):
        option_value(snapshot, "luck", "9")
    edits = set_option(snapshot, "luck", option_value(snapshot, "luck", " 3"))
    assert snapshot.after(edits).texts[PATH] == text.replace("luck: skill", "luck: {type: skill, default: 3}")
