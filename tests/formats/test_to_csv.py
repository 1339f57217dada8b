import csv
import json
from io import StringIO
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from helpers import load_text, run_cli
from rulec.diagnostics import Report
from rulec.formats.csv.apostrophes import marked, unmarked
from rulec.formats.csv.writer import write
from rulec.model.intervals import holds


def exported(pack):
    report = Report()
    files = write(load_text(pack), report)
    assert {each.code for each in report.diagnostics} <= {"lost"}
    lines = {name: list(csv.reader(StringIO(data.decode("utf-8-sig")))) for name, data in files.items()}
    return lines, "\n".join(each.message for each in report.diagnostics)


@pytest.mark.parametrize("text", ["=1+1", "+2", "-1", "@a", "1-2", "1/2", "00", "1,5", "Mar 1", "1e5", "'=1", "''1-2"])
def test_what_a_spreadsheet_would_change_is_marked(text):
    assert marked(text) == f"'{text}"
    assert unmarked(f"'{text}") == text


@pytest.mark.parametrize("text", ["12", "1.5", "2d6", "Fog", "'Tis", "'90s", "'", ""])
def test_other_text_is_left_alone(text):
    assert marked(text) == unmarked(text) == text


def test_every_kind_of_table_has_a_file():
    files, lost = exported("""
        tables:
          weather: {roll: 2d6, rows: {2-6: Fog, 7+: "=Sun"}}
          con:
            columns: {cost: int, twice: {formula: cost * 2}}
            rows: {Rope: 1, Lamp: 3}
          falls: {by: {height: int}, rows: {up to 9: Bruise, 10+: Break}}
          hits: {roll: d2, by: {rank: 1..2}, across: [1, 2], rows: {1: [a, b], 2: [c, d]}}
          loot: {columns: {share: int}, weight: share, rows: {Rope: 3, Gem: 0, Lamp: 1}}
    """)
    assert files == {
        "weather.csv": [["2d6", "Result"], ["'2-6", "Fog"], ["'7+", "'=Sun"]],
        "con_.csv": [["Name", "Cost", "Twice"], ["Rope", "1", "2"], ["Lamp", "3", "6"]],
        "falls.csv": [["Height", "Result"], ["up to 9", "Bruise"], ["'10+", "Break"]],
        "hits.csv": [["d2 \\ Rank", "1", "2"], ["1", "a", "b"], ["2", "c", "d"]],
        "loot.csv": [["d4", "Name", "Share"], ["'1-3", "Rope", "3"], ["—", "Gem", "0"], ["4", "Lamp", "1"]],
    }
    assert "the formula of `twice` in `con`" in lost


def test_first_match_and_clamping_keep_their_odds():
    files, _ = exported("""
        tables:
          first: {roll: d6, match: first, rows: {3: Hail, 1-6: Fog}}
          clamped: {roll: d6, outside: clamp, rows: {2-3: Hail, 4: Fog}}
    """)
    assert files["first.csv"][1:] == [["3", "Hail"], ["'1-2, 4-6", "Fog"]]
    assert files["clamped.csv"][1:] == [["'1-3", "Hail"], ["'4-6", "Fog"]]


def test_what_is_lost_is_listed():
    files, lost = exported("""
        credit: Someone
        tables:
          loot: {roll: d2, match: all, modifier: 0..1, rows: {1-3: $(d6) coins, 2: $$(a) tag}}
        rules:
          luck: {formula: d6}
    """)
    assert files["loot.csv"][1:] == [["'1-3", "$(d6) coins"], ["2", "$(a) tag"]]
    for words in ("`$(…)` in 1 row", "`match: all`", "`modifier`", "rule: `luck`", "credit"):
        assert words in lost


_BITS = [*"=+-@'\",;|\n #:$(é1 0", "1-2", "1,5", "1,000", "2.500", "Fog", "d6", "sep=", "2-Jan", "—"]
_TEXTS = st.lists(st.sampled_from(_BITS), min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)
_DICE = {"d6": (1, 6), "2d6": (2, 12), "d100": (1, 100), "4dF": (-4, 4), "d8+2": (3, 10)}


@st.composite
def tables(draw):
    dice = draw(st.sampled_from(list(_DICE)))
    low, high = _DICE[dice]
    edges = [low, *sorted(draw(st.sets(st.integers(low + 1, high), max_size=5))), high + 1]
    width = draw(st.integers(1, 3))
    return dice, [(start, stop - 1, [draw(_TEXTS) for _ in range(width)]) for start, stop in pairwise(edges)]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(tables())
@example(("d6", [(1, 2, ["1,5"]), (3, 6, ["2,5"])]))
def test_export_then_import_keeps_ranges_text_and_odds(tmp_path_factory, table):
    dice, rows = table
    folder = tmp_path_factory.mktemp("trip")
    columns = dict.fromkeys(["sky", "wind", "omen"][: len(rows[0][2])], "text")
    written = {
        f"{low}-{high}" if low < high else str(low): [text.replace("$(", "$$(") for text in texts]
        for low, high, texts in rows
    }
    pack = {"format": 1, "title": "Game", "tables": {"weather": {"roll": dice, "columns": columns, "rows": written}}}
    (folder / "game.yaml").write_text(json.dumps(pack))
    assert run_cli("export", folder / "game.yaml", "--to", "csv", "--out", folder).exit_code == 0
    result = run_cli("import", folder / "weather.csv")
    assert result.exit_code == 0, result.stderr
    [back] = load_text(result.stdout).pack.tables.values()
    assert back.roll.text == dice
    assert len(back.rows) == len(rows)
    totals = range(_DICE[dice][0], _DICE[dice][1] + 1)
    for row, (low, high, texts) in zip(back.rows, rows, strict=True):
        assert [total for total in totals if holds(row.keys[0].values, total)] == list(range(low, high + 1))
        assert [back.cell_text(row, at).replace("$$(", "$(") for at in range(len(columns))] == texts


def test_names_that_are_numbers_are_not_taken_for_rolls():
    files, _ = exported("tables: {omen: {rows: {M: Wonder, 5: Fog, 9: Sun}}}")
    assert files["omen.csv"] == [["d3", "Name", "Result"], ["1", "M", "Wonder"], ["2", "5", "Fog"], ["3", "9", "Sun"]]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(0, 40), min_size=2, max_size=6).filter(lambda shares: len(set(shares)) > 1))
@example([60, 6])
def test_weights_come_back_as_the_same_odds(tmp_path_factory, shares):
    rows = ", ".join(f"Thing {at}: {share}" for at, share in enumerate(shares))
    program = load_text("tables: {loot: {columns: {share: int}, weight: share, rows: {" + rows + "}}}")
    path = tmp_path_factory.mktemp("trip") / "loot.csv"
    path.write_bytes(write(program, Report())["loot.csv"])
    [back] = load_text(run_cli("import", path).stdout).pack.tables.values()
    assert [(term.count, term.die) for term in back.roll.terms] == [(1, sum(shares))]
    faces = range(1, sum(shares) + 1)
    assert [sum(holds(row.keys[0].values, face) for face in faces) for row in back.rows] == shares
