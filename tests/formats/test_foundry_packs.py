import json

import pytest
import yaml

from helpers import ROOT
from rulec.check.definitions import File
from rulec.diagnostics import Report
from rulec.formats.foundry import packs
from rulec.formats.pack.found import Options
from rulec.formats.pack.text import write_pack

SEED = (ROOT / "tests/fuzz/seeds/import-foundry.db").read_text(encoding="utf-8")
TABLES = {
    "cave": {"1-4": "Gas: DC 15 Constitution or 2d6 poison", "5-6": "$(roll(loot))"},
    "loot": {"1-2": "$(2d4) coins", "3": "Rope"},
}


def read(data):
    report, tables = Report(), {}
    with report.recovering():
        found = packs.read(File("in.db", data if isinstance(data, bytes) else data.encode()), Options(), report)
        tables = yaml.load(write_pack([found], "In").text, yaml.BaseLoader)["tables"] or {}
    return {name: table["rows"] for name, table in tables.items()}, report.diagnostics


def line(text, **more):
    table = {"_id": "t", "name": "T", "formula": "1", "results": [{"text": text, "range": [1, 1]}], **more}
    return json.dumps(table, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("data", [SEED, SEED.replace("\n", "\r\n\r\n").encode("utf-8-sig"), SEED.encode("utf-16")])
def test_the_last_line_of_each_document_counts(data):
    tables, (told,) = read(data)
    assert tables == TABLES
    assert "1 document of other kinds, left out: items" in told.message


def test_an_adventure_and_a_line_separator_within_text():
    assert read('{"_id":"a","name":"A","tables":[' + line("a\u2028b").strip() + "]}") == ({"t": {"1": "a b"}}, [])


@pytest.mark.parametrize("bad", [line("x")[:30] + "\n", line("x", results=[{"range": [1, "z"]}])])
def test_one_bad_line_does_not_hold_back_the_rest(bad):
    tables, told = read(bad + SEED)
    assert tables == TABLES and {each.severity for each in told} == {"warning"}
    assert any("left out" in each.message and each.span.start < len(bad) for each in told)


def test_a_great_many_faulty_tables_are_each_reported():
    tables, told = read("".join(line("x", _id=str(at), results=[5]) for at in range(150)) + line("x"))
    assert list(tables) == ["t"] and len(told) == 150


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"SQLite format 3\0\xff", "SQLite"),
        ("a,b\n1,2\n", "not a Foundry pack"),
        (SEED + "x\n" * 101, "100 damaged lines"),
        ("[" * 100_000, "nested deeper"),
        ("{}\n" * 501, "500 lines"),
        (line("é").encode("cp1252"), "UTF-8"),
    ],
    ids=range(6),
)
def test_refusals(monkeypatch, data, words):
    monkeypatch.setattr(packs, "MOST_LINES", 500)
    tables, (told,) = read(data)
    assert (tables, told.severity) == ({}, "error") and words in told.message


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("[[/save ability=con dc=15]]", "DC 15 Constitution"),
        ("[[/save str dex 12 format=long]]", "DC 12 Strength or Dexterity saving throw"),
        ("[[/check ability=wis skill=prc dc=10]]", "DC 10 Wisdom (Perception)"),
        ("[[/skill perception 14 passive]]", "passive Perception score of 14 or higher"),
        ("[[/concentration 10]]", "DC 10 Concentration"),
        ("[[/damage 5d6 type=poison]]", "5d6 poison"),
        ("[[/damage 2d6 + 1 fire average & formula=1d4 type=cold]]", "8 (2d6 + 1) fire plus 1d4 cold"),
        ("[[/heal 2d4 temp]]", "2d4 temporary hit points"),
        ("[[/attack +5]]", "+5 to hit"),
        ("[[/award 50gp 100xp each]]", "50 gp, 100 XP each"),
        ("[[/item Bite]]", "Bite"),
        ("[[lookup @name]]{the creature}", "the creature"),
        ("&amp;Reference[condition=prone apply=false]", "prone"),
        ("@Check[type:reflex|dc:20|basic:true]", "DC 20 basic Reflex"),
        ("@Check[flat|dc:5]", "DC 5 flat check"),
        ("@Check[athletics|dc:18]{Climb}", "DC 18 Climb"),
        ("@Damage[(2d6+4)[fire],1d6[persistent,acid]|options:area]", "2d6+4 fire plus 1d6 persistent acid"),
        ("@Template[cone|distance:15]", "15-foot cone"),
        ("[[/act make-an-impression dc=15]]", "Make An Impression (DC 15)"),
        ("[[/r {2d6}[fire]]]", "$(2d6)"),
        ("@UUID[Compendium.pf2e.conditionitems.Item.Off-Guard]", "Off-Guard"),
        ("@Actor[Old Tom]", "Old Tom"),
    ],
)
def test_enrichers_read_as_words(markup, words):
    assert read(line(markup)) == ({"t": {"1": words}}, [])


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("@UUID[Compendium.a.b.Item.abcdabcdabcdabcd]", "(linked item)"),
        ("@Embed[JournalEntry.abcdabcdabcdabcd inline]", "(embedded document)"),
        ("@Localize[PF2E.Grab]", "PF2E.Grab"),
        ("[[/save con dc=@spell.dc]]", "DC @spell.dc Constitution"),
        ("[[/damage]]", "/damage"),
        ("[[5d10cs>7]]", "5d10cs>7"),
        ("@UUID[Item.cut", "@UUID[Item.cut"),
    ],
)
def test_what_only_foundry_knows_is_reported(markup, words):
    tables, (told,) = read(line(markup))
    assert (tables, told.code) == ({"t": {"1": words}}, "lost")
