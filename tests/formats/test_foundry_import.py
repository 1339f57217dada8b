import json
import os
from pathlib import Path

import pytest
import yaml

from helpers import run_cli

CORPUS = Path(os.environ.get("RULEC_CORPUS") or "no corpus")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="RULEC_CORPUS is not a folder")
LOOT = "lootlootlootloot"


def imported(tmp_path, data, *options):
    (tmp_path / "in.json").write_text(data if isinstance(data, str) else json.dumps(data, indent=1), "utf-8")
    out = tmp_path / "out.yaml"
    result = run_cli("import", tmp_path / "in.json", "--out", out, "--force", *options)
    pack = yaml.load(out.read_text("utf-8"), yaml.BaseLoader) if out.exists() else None
    return pack, result.exit_code, " ".join(result.output.split())


def table(formula, *rows, name="Finds", **more):
    results = [
        {"range": [low, high], "weight": 7, **({"type": "text", "text": row} if isinstance(row, str) else row)}
        for low, high, row in rows
    ]
    return {"name": name, "formula": formula, "results": results, **more}


def loot(**more):
    return table("1d2", (1, 1, "Gold"), (2, 2, "Gems"), name="Loot", **more)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>Salt &amp; <b>iron</b></p>\n<p>Rope<br/>Nails</p>", "Salt & **iron**\nRope\nNails"),
        ("a < b, and <![odd", "a < b, and <![odd"),
        ("<style>p {}</style>Plain", "Plain"),
        ("Cast @UUID[Compendium.a.b.Item.abcdabcdabcdabcd]{Slow}.", "Cast Slow."),
        ("You are &amp;Reference[Stunned]", "You are Stunned"),
        ("[[/r 1d6]] rats, [[2d4 + 1]] bats", "$(1d6) rats, $(2d4+1) bats"),
        ("[[/r 1d4 * 10]]{1d4 × 10} gp", "$(1d4*10) gp"),
        ("[[/gmr 2d6[fire]]]{Burn}", "Burn ($(2d6))"),
        ("[[/r 1d4]]{1d4 wolves}", "$(1d4) wolves"),
        ("[[/r 4d6d1]], [[/r 1d6r1]], [[/r 1d6x]]", "$(4d6dl1), $(1d6ro1), $(1d6!)"),
        ("[[/r 1d6 + @mod]] and [[/r 5d10cs>7]]", "1d6 + @mod and 5d10cs>7"),
        ("Take [[/damage 1d6 fire]]", "Take 1d6 fire"),
        ("Costs $(5)", "Costs $$(5)"),
        (f"In it: @UUID[RollTable.{LOOT}]{{treasure}}", "In it: $(roll(loot))"),
        ("In it: @RollTable[Loot]", "In it: $(roll(loot))"),
        ("In it: @UUID[RollTable.elsewhereelsewhe]{treasure}", "In it: treasure"),
    ],
)
def test_text(tmp_path, markup, text):
    pack, status, _ = imported(tmp_path, [table("1d2", (1, 1, markup), (2, 2, "Dust")), loot(_id=LOOT)])
    assert (status, pack["tables"]["finds"]["rows"]["1"]) == (0, text)


@pytest.mark.parametrize(
    "result",
    [
        {"type": "document", "name": "Loot", "description": "", "documentUuid": f"RollTable.{LOOT}"},
        {"type": "document", "name": "Loot", "documentUuid": f"Compendium.a.b.RollTable.{LOOT}"},
        {"type": "document", "text": "Loot", "documentCollection": "RollTable", "documentId": LOOT},
        {"type": "pack", "text": "Loot", "documentCollection": "a.tables", "documentId": LOOT},
        {"type": 1, "text": "Loot", "collection": "RollTable", "resultId": LOOT},
    ],
)
@pytest.mark.parametrize("identity", [{"_id": LOOT}, {}])
def test_a_result_that_is_a_table_rolls_on_it(tmp_path, result, identity):
    pack, status, _ = imported(tmp_path, [table("1", (1, 1, result)), loot(**identity)])
    assert (status, pack["tables"]["finds"]["rows"]) == (0, {"1": "$(roll(loot))"})


@pytest.mark.parametrize(
    ("formula", "low", "high", "roll", "modifier", "key"),
    [
        ("1", 1, 1, "1", None, "1"),
        ("1D7", 1, 7, "1d7", None, "1-7"),
        ("(1d6 * 10) + 1d6", 11, 66, "d66", None, "11-66"),
        ("1d66", 1, 66, "1d(66)", None, "1-66"),
        ("4df", -4, 4, "4dF", None, "-4 to 4"),
        ("1d100 + @level", 1, 120, "1d100", "0..20", "1-120"),
        ("1d6x", 1, 99, "1d6!", None, "1+"),
        ("", 1, 9, "1d9", None, "1-9"),
    ],
)
def test_formulas(tmp_path, formula, low, high, roll, modifier, key):
    pack, status, _ = imported(tmp_path, table(formula, (low, high, "Dust")))
    found = pack["tables"]["finds"]
    assert (status, found["roll"], found.get("modifier"), list(found["rows"])) == (0, roll, modifier, [key])


def test_a_formula_that_cannot_be_said_is_reported(tmp_path):
    pack, _, said = imported(tmp_path, table("3d6cs>4", (0, 1, "Miss"), (2, 3, "Hit")))
    assert pack["tables"]["finds"]["roll"] == "1d4-1"
    assert "odds may differ" in said


def test_overlaps_all_come_up_and_a_likely_slip_is_named(tmp_path):
    pack, status, said = imported(tmp_path, table("1d6", (1, 6, "Coins"), (6, 6, "Gem")))
    assert (status, pack["tables"]["finds"]["match"], "slip" in said) == (0, "all", False)
    assert "share only 3" in imported(tmp_path, table("1d6", (1, 3, "Coins"), (3, 6, "Gem")))[2]


def test_a_gap_is_written_and_reported_in_the_pack(tmp_path):
    pack, status, said = imported(tmp_path, table("1d6", (1, 2, "Coins"), (4, 6, "Gem")))
    assert (status, list(pack["tables"]["finds"]["rows"])) == (1, ["1-2", "4-6"])
    assert "error[gap]" in said and "out.yaml" in said


def oracle(id_, name, *rows, **more):
    return {"_id": id_, "name": name, "dice": "1d6", "rows": list(rows), **more}


def ruleset():
    source = {"title": "Tides", "page": 4, "authors": [{"name": "A"}, {"name": "B"}], "license": "CC0"}
    again = {"oracle": None, "auto": True, "number_of_rolls": 2, "duplicates": "reroll"}
    ship = oracle(
        "o:ship",
        "Name",
        {"roll": {"min": 1, "max": 2}, "text": "__Old__ [hulk](asset:x)", "text2": "Leaks"},
        {
            "roll": {"min": 3, "max": 3},
            "text": "[Port](datasworn:o:port)",
            "oracle_rolls": [{"oracle": "o:port", "auto": True}],
        },
        {"roll": {"min": 4, "max": 5}, "text": "Of a port", "template": {"text": "Pride of {{text>o:port}}"}},
        {"roll": {"min": 6, "max": 6}, "text": "Roll twice", "oracle_rolls": [again]},
        {"roll": None, "text": "Ghost"},
        column_labels={"text": "Ship", "text2": "Flaw"},
    )
    port = oracle("o:port", "Name", {"min": 1, "max": 6, "text": "Brine"}, {"min": None, "max": None, "text": "Sunk"})
    return {
        "title": "Tides",
        "_source": source,
        "oracles": {"ship": {"name": "Ship Oracles", "contents": {"name": ship}}},
        "moves": [{"name": "Port", "oracles": {"name": port}}],
    }


def test_datasworn(tmp_path):
    pack, status, _ = imported(tmp_path, ruleset())
    assert (status, pack["title"], pack["credit"], pack["license"]) == (0, "Tides", "Tides by A and B.", "CC0")
    ship, port = pack["tables"]["ship_name"], pack["tables"]["port_name"]
    assert (list(ship["columns"]), ship["source"]) == (["ship", "flaw"], "Tides, p. 4")
    assert port["rows"] == {"1-6": "Brine", "—": "Sunk"}
    assert ship["rows"] == {
        "1-2": ["**Old** hulk", "Leaks"],
        "3": ["$(roll(port_name))", ""],
        "4-5": ["Pride of $(roll(port_name))", ""],
        "6": ["Roll twice: $(rolls(ship_name, 2, different = yes))", ""],
        "—": ["Ghost", ""],
    }


@pytest.mark.parametrize(
    ("roll", "template", "text"),
    [
        ({"auto": False}, None, "Ashore (you may roll on Port)"),
        ({}, "At {{text>port}}", "Ashore (you may roll on Port)"),
        ({"oracle": None, "number_of_rolls": 2}, None, "Ashore (you may roll twice on this table, rerolling repeats)"),
        ({"auto": True, "dice": "1d6"}, None, "Ashore: $(roll(port))"),
        ({"auto": True, "dice": "1d4"}, None, "Ashore (roll 1d4 on Port)"),
        ({"auto": True, "times": 2, "method": "keep_duplicates"}, "At {{text>port}}", "At $(rolls(port, 2))"),
        (
            {"auto": True, "number_of_rolls": 2, "duplicates": "make_it_worse"},
            None,
            "Ashore: $(rolls(port, 2)) (a repeat makes it worse)",
        ),
    ],
)
def test_datasworns_further_rolls(tmp_path, roll, template, text):
    row = {"min": 1, "max": 6, "text": "Ashore", "oracle_rolls": [{"oracle": "port", **roll}]}
    ship = oracle("ship", "Ship", row | {"template": {"text": template}})
    pack, status, said = imported(tmp_path, [ship, oracle("port", "Port", {"min": 1, "max": 6, "text": "Brine"})])
    assert (status, pack["tables"]["ship"]["rows"]["1-6"]) == (0, text)
    assert ("warning[lost]" in said) == (roll.get("dice") == "1d4")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"name": "A",\n "results": [1 2]}', "in.json:2:16"),
        ('{"name": "A", "results": [', "stops before it is complete"),
        ("[" * 100_000, "nested deeper"),
        ("[" * 200 + "]" * 200, "nested deeper"),
        ('{"name": "A", "results": [\n{"range": [1, "x"]}]}', "in.json:2:15"),
        ('{"name": "A", "results": [{"range": [1, ' + "9" * 5000 + "]}]}", "whole number"),
        ('{"name": "A", "results": [], "results": []}', "given twice"),
        ('{"colour": "red"}', "no Foundry or Datasworn table"),
        ("", "no table"),
    ],
    ids=range(9),
)
def test_bad_files(tmp_path, text, words):
    pack, status, said = imported(tmp_path, text)
    assert (pack, status) == (None, 1)
    assert words in said


def spoiled(data, wrong):
    for key in range(len(data)) if isinstance(data, list) else data:
        for part in [wrong, *(spoiled(data[key], wrong) if isinstance(data[key], (dict, list)) else ())]:
            copy = data.copy()
            copy[key] = part
            yield copy


@pytest.mark.parametrize("wrong", [None, [True], {"x": 1.5}, "\ud800"], ids=["null", "list", "object", "text"])
def test_a_wrong_type_anywhere_is_read_or_refused_with_a_place(tmp_path, wrong):
    link = {"type": "document", "name": "Loot", "documentUuid": f"RollTable.{LOOT}"}
    foundry = table("1d2", (1, 1, "Dust"), (2, 2, link), description="", flags={"rulec": {"source": "Book"}})
    for data in (*spoiled(foundry, wrong), *spoiled(ruleset(), wrong)):
        _, status, said = imported(tmp_path, data)
        assert status == 0 or "in.json" in said or "out.yaml:" in said


@needs_corpus
def test_the_ironsworn_oracles_import_and_build(tmp_path):
    result = run_cli("import", *CORPUS.glob("datasworn/*.json"), "--out", tmp_path / "iron.yaml")
    assert result.exit_code == 0 and "38 tables with 1,092 rows" in result.output
    assert run_cli("build", tmp_path / "iron.yaml", "--out", tmp_path / "built").exit_code == 0
    assert list((tmp_path / "built").rglob("*.pdf"))


@needs_corpus
def test_both_versions_of_the_foundry_tables_agree_and_build(tmp_path):
    packs = []
    for version in (12, 13):
        out = tmp_path / f"v{version}.yaml"
        assert run_cli("import", *sorted(CORPUS.glob(f"foundry-v{version}/*.json")), "--out", out).exit_code == 0
        packs.append(yaml.load(out.read_text("utf-8"), yaml.BaseLoader)["tables"])
    assert len(packs[0]) == 6 and packs[0] == packs[1]
    assert run_cli("build", out, "--out", tmp_path / "built").exit_code == 0
    assert list((tmp_path / "built").rglob("*.pdf"))


def test_a_monster_that_shares_a_tables_name_is_no_roll(tmp_path):
    monster = {"type": "pack", "text": "Loot", "documentCollection": "a.monsters", "documentId": LOOT}
    pack, status, _ = imported(tmp_path, [table("1", (1, 1, monster)), loot()])
    assert (status, pack["tables"]["finds"]["rows"]) == (0, {"1": "Loot"})


def test_a_row_with_no_text_is_kept_and_reported(tmp_path):
    pack, status, said = imported(tmp_path, table("1d2", (1, 1, {"type": "Text", "text": "[[1d4]]"}), (2, 2, "")))
    assert (status, pack["tables"]["finds"]["rows"]) == (0, {"1": "$(1d4)", "2": ""})
    assert "a row with no text" in said
