import json
import re
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import load_text
from in_node import need_node
from rulec.check.definitions import File
from rulec.diagnostics import Report
from rulec.formats.foundry import writer as to_foundry
from rulec.formats.json import reader as from_json
from rulec.formats.pack.found import Options
from rulec.formats.pack.text import write_pack
from rulec.odds.tables.row_chances import chances_by_row, roll_totals

both_versions = pytest.mark.parametrize("write", [to_foundry.write, to_foundry.write_v12])


def json_files(files):
    return [(name, data) for name, data in files.items() if name.endswith(".json")]


def exported(tables, write=to_foundry.write):
    report = Report()
    files = write(load_text(f"tables: {tables}"), report)
    return {name: json.loads(data) for name, data in json_files(files)}, " ".join(map(str, report.diagnostics))


def rows(document):
    return [(*result["range"], result["description"]) for result in document["results"]]


def round_trip(program, write):
    report = Report()
    files = write(program, Report())
    found = [from_json.read(File(name, data), Options(), report) for name, data in json_files(files)]
    report.raise_errors()
    return write_pack(found, "Back").text


@pytest.mark.parametrize(
    ("table", "formula", "expected"),
    [
        ("roll: 2d6, rows: {6 or less: a, 7+: b}", "2d6", [(2, 6, "a"), (7, 12, "b")]),
        ("roll: d4, rows: {'1, 4': a, 2-3: b}", "1d4", [(1, 1, "a"), (2, 3, "b"), (4, 4, "a")]),
        ("roll: d66, rows: {11-36: a, 41-66: b}", "1d6*10+1d6", [(11, 36, "a"), (41, 66, "b")]),
        ("roll: 4dF, rows: {under 0: a, 0+: b}", "4dF", [(-4, -1, "a"), (0, 4, "b")]),
        ("roll: d%, rows: {01-90: a, 91-00: b}", "1d100", [(1, 90, "a"), (91, 100, "b")]),
        ("roll: d6r1, rows: {2-6: a}", "1d6rr1", [(2, 6, "a")]),
        ("roll: d6, match: first, rows: {1-4: a, 3-6: b}", "1d6", [(1, 4, "a"), (5, 6, "b")]),
        ("roll: d6, rows: {1: a, otherwise: b}", "1d6", [(1, 1, "a"), (2, 6, "b")]),
        ("roll: d6, outside: clamp, rows: {2-3: a, 4: b}", "1d6", [(1, 3, "a"), (4, 6, "b")]),
        ("roll: d6, match: all, rows: {1-4: a, 4: b}", "1d6", [(1, 4, "a"), (4, 4, "b"), (5, 6, "")]),
        ("columns: {weight: int}, weight: weight, rows: {Dry: 3, Wet: 1}", "1d4", [(1, 3, "Dry"), (4, 4, "Wet")]),
        # Two rerolls in turn are not Foundry's, and 3 to 6 are equally likely.
        ("roll: d6r1r2, rows: {3: a, 4-6: b}", "1d4", [(1, 1, "a"), (2, 4, "b")]),
    ],
)
def test_ranges_and_dice(table, formula, expected):
    document = exported(f"{{t: {{{table}}}}}")[0]["t.json"]
    assert (document["formula"], rows(document)) == (formula, expected)
    assert [result["weight"] for result in document["results"]] == [high - low + 1 for low, high, _ in expected]


def test_further_keys_split_a_table_and_a_lookup_is_listed_as_lost():
    files, said = exported(
        "{t: {roll: d2, by: {at: {one_of: [sea, land]}}, across: [sea, land], rows: {1: [a, b], 2: [c, d]}},"
        " costs: {by: {n: int}, rows: {1: x}}}"
    )
    assert [[row[2] for row in rows(each)] for each in files.values()] == [["a", "c"], ["b", "d"]]
    assert "warning[lost]" in said and "`costs`" in said


def test_ids_are_distinct_and_survive_other_changes():
    before, after = exported("{t: {rows: [a, b]}}")[0]["t.json"], exported("{u: {rows: [c]}, t: {rows: [a, z]}}")[0]
    ids = [each["_id"] for each in (before, *before["results"], after["u.json"])]
    assert len(set(ids)) == 4 and all(re.fullmatch("[A-Za-z0-9]{16}", id_) for id_ in ids)
    assert after["t.json"]["_id"] == before["_id"]


LINKED = "{t: {rows: ['$(roll(u))', '$(1d4) of $(roll(u))', '<b>[[/r 1d6]]', '$(d4){x}']}, u: {rows: [a, b]}}"


def test_rolls_become_foundrys_and_text_never_does():
    files, said = exported(LINKED)
    id_, results = files["u.json"]["_id"], files["t.json"]["results"]
    assert (results[0]["type"], results[0]["documentUuid"]) == ("document", f"RollTable.{id_}")
    assert [result["description"] for result in results[1:]] == [
        f"[[1d4]] of @UUID[RollTable.{id_}]{{U}}",
        "&lt;b&gt;<span>[</span><span>[</span>/r 1d6]]",
        "[[1d4]]<span>{</span>x}",
    ]
    assert "has links in `2`" in said
    older = exported(LINKED, to_foundry.write_v12)[0]["t.json"]["results"][0]
    assert (older["text"], older["documentCollection"], older["documentId"]) == ("U", "RollTable", id_)


@both_versions
def test_links_dice_credit_and_overlaps_come_back(write):
    tables = LINKED[:-1] + ", v: {roll: d6, about: Odd, source: p. 3, match: all, rows: {1-2: a, 2-3: b}}}"
    text = round_trip(load_text(f"credit: By A\nlicense: CC0\ntables: {tables}"), write)
    for line in ("1: $(roll(u))", "2: $(1d4) of $(roll(u))", "4: $(1d4){x}", "credit: By A", "license: CC0"):
        assert f"{line}\n" in text
    table = load_text(text).pack.tables["v"]
    assert (table.match, table.info.about, table.info.source) == ("all", "Odd", "p. 3")
    assert [row.label for row in table.rows] == ["1-2", "2-3"]


DICE = {
    "d20": range(1, 21),
    "2d6+1": range(3, 14),
    "4dF": range(-4, 5),
    "4d6kh3": range(3, 19),
    "d(66)": range(1, 67),
    "d8ro1": range(1, 9),
    "d4*10": range(10, 41, 10),
    "d66": [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)],
}
BITS = [
    "[[/r 1d6]]",
    "@UUID[RollTable.x]{y}",
    "&Reference[a]",
    "$(",
    "<p>",
    "&amp;",
    "\n",
    " ",
    *"[]{}<>&\"'\\$#:é龍a1",
]
TEXTS = st.lists(st.sampled_from(BITS), max_size=6).map(lambda bits: ("".join(bits) + "z").strip())


@st.composite
def tables(draw):
    dice = draw(st.sampled_from(sorted(DICE)))
    totals = DICE[dice]
    cuts = sorted({0, len(totals), *draw(st.lists(st.integers(0, len(totals)), max_size=5))})
    return dice, [(totals[start], totals[stop - 1], draw(TEXTS)) for start, stop in pairwise(cuts)]


def odds(program):
    table = program.pack.tables["t"]
    return list(chances_by_row(table, roll_totals(program, table, table.roll)))


@both_versions
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(tables())
def test_a_round_trip_keeps_ranges_text_and_odds(write, drawn):
    dice, written = drawn
    cells = {f"{low} to {high}": text.replace("$(", "$$(") for low, high, text in written}
    before = load_text(f"tables: {json.dumps({'t': {'roll': dice, 'rows': cells}}, ensure_ascii=False)}")
    after = load_text(round_trip(before, write))
    back = [(row.keys[0].values, row.cells[0], row.live) for row in after.pack.tables["t"].rows]
    assert back == [((((low, 0), (high + 1, 0)),), text, None) for low, high, text in written]
    assert odds(after) == odds(before)


NESTED = "{outer: {rows: ['$(roll(inner))', '$(1d4) wolves']}, inner: {rows: ['`${PACK}` \" \\ 龍', B]}}"


def after_the_macro(tables, *arguments, write=to_foundry.write):
    need_node()
    (macro,) = (data for name, data in write(load_text(f"tables: {tables}"), Report()).items() if name.endswith(".js"))
    command = ["node", Path(__file__).with_name("foundry_mock.js"), *arguments]
    return json.loads(subprocess.run(command, input=macro, capture_output=True, check=True).stdout)


@pytest.mark.parametrize(("write", "version"), [(to_foundry.write, "13.341"), (to_foundry.write_v12, "12.324")])
def test_the_macro_creates_tables_whose_links_work(write, version):
    inner = ['`${PACK}` " \\ 龍', "B"]
    assert after_the_macro(NESTED, version, write=write) == {"Outer": [*inner, "[[1d4]] wolves"], "Inner": inner}
    assert exported(NESTED, write)[0]["outer.json"]["_stats"] == {"coreVersion": version}


def test_a_second_run_replaces_tables_only_if_the_gm_agrees():
    assert list(after_the_macro(NESTED, "13.350", "yes")) == ["Outer", "Inner"]
    assert list(after_the_macro(NESTED, "13.350", "no")) == ["Outer edited", "Inner edited"]


@pytest.mark.parametrize("last", ["End", "$(roll(t0))"])
def test_no_draw_goes_deeper_than_foundry_allows(last):
    tables = json.dumps({f"t{at}": {"rows": ["x", f"$(roll(t{at + 1}))" if at < 7 else last]} for at in range(8)})
    assert after_the_macro(tables, "13.350")["T2"].count("x") == 6
    assert "more than 5 tables" in exported(tables)[1]
