"""Packs and definitions are started, found, renamed, deleted and imported."""

from pathlib import Path

import pytest

from rulec import bundled
from rulec.editing.edits import Refused
from rulec.editing.organising.adding import DICE, SHAPES, New, add_definition
from rulec.editing.organising.definitions import (
    Aftermath,
    aftermath_of_deleting,
    delete_definition,
    rename_and_retitle,
)
from rulec.editing.organising.importing import Given, import_as_pack, import_into, preview_import
from rulec.editing.organising.packs import games_on_offer, packs_extending, rename_pack, start_pack
from rulec.editing.organising.rewriting import as_laid_out
from rulec.editing.organising.search import search
from rulec.editing.outline import Place, moved, outline_of, unreadable_files, with_remembered
from rulec.editing.snapshot import Snapshot
from rulec.editing.tables.gestures import Gesture, own_edits
from rulec.formats.pack.found import Options
from rulec.project.scaffold import add_project_files, rename_in_workflow
from rulec.syntax.yaml.nodes import typed_text

RULES, TRAIL_AT = Path("rules"), "rules/trail.yaml"
HEAD = "format: 1\ntitle: Trail\n"
WEATHER = "  weather:\n    roll: 1d6\n    rows:\n      1-3: Dry  # mostly\n      4-6: A wet crème of fog\n"
TRAIL = f"{HEAD}tables:\n{WEATHER}  bonus:\n    rows: [Gold, Fog lamp]\nrules:\n  day:\n    formula: roll(weather)\n"
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'


@pytest.fixture(autouse=True)
def _in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for path, content in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())


def trail(text=TRAIL):
    write({TRAIL_AT: text})
    return Snapshot(TRAIL_AT)


def errors(snapshot):
    return [each.message for each in snapshot.compiled.diagnostics if each.severity == "error"]


NEW = [New(section, "Thing", shape) for section in SHAPES for shape in SHAPES[section]]
NEW += [New("tables", "Thing", "rolled", dice) for dice in DICE]


@pytest.mark.parametrize("new", NEW, ids=lambda new: f"{new.shape} {new.dice}")
def test_each_new_definition_is_valid_as_it_stands(new):
    after = trail().after(add_definition(trail(), new))
    assert not errors(after)
    assert "thing" in getattr(after.compiled.program.pack, new.section)
    assert WEATHER in after.text(TRAIL_AT)


def test_a_new_definition_keeps_the_designers_words_and_the_default_sheet():
    after = trail().after(add_definition(trail(), New("sheets", "GM's: <screen>", "screen")))
    assert after.text(TRAIL_AT) == TRAIL + (
        "\nsheets:\n  reference:\n    layout: handout\n"
        '  gms_screen:\n    title: "GM\'s: <screen>"\n    layout: screen\n'
    )


def pasted_into_new_table(text, name="wares", dice="d6"):
    before = trail().after(add_definition(trail(), New("tables", "Wares", "rolled", dice)))
    after = before.after(own_edits(before, name, Gesture("paste", 0, text=text)))
    return after, as_laid_out(after.root(TRAIL_AT).get("tables").get(name))


@pytest.mark.parametrize(
    "text",
    [
        "1-2\tFog\r\n3-7\tSilk: grey\r\n8\tSalt\r\n",
        "d8\tWare\n1-2\tFog\n3-7\tSilk: grey\n8\tSalt",
        "1-2 Fog\n3-7 Silk: grey\n8 Salt",
    ],
)
def test_a_table_pasted_over_sample_rows_replaces_them_and_the_dice(text):
    after, table = pasted_into_new_table(text)
    assert not after.compiled.diagnostics
    assert table["roll"].removeprefix("1") == "d8"
    assert [(key.replace("–", "-"), row) for key, row in table["rows"].items()] == [
        ("1-2", "Fog"),
        ("3-7", "Silk: grey"),
        ("8", "Salt"),
    ]


def test_a_table_pasted_over_sample_rows_brings_its_columns():
    after, table = pasted_into_new_table("d4\tWare\tPrice\r\n1-3\tFog\t3\r\n4\tSalt\t12\r\n")
    assert not after.compiled.diagnostics
    assert list(table["columns"]) == ["ware", "price"]
    assert list(table["rows"].values()) == [("Fog", "3"), ("Salt", "12")]
    assert WEATHER in after.text(TRAIL_AT)


def test_part_of_a_table_keeps_the_dice_that_were_chosen_and_shows_its_gap():
    after, table = pasted_into_new_table("1-3\tFog\n4-6\tSalt\n", dice="d20")
    assert table == {"roll": "d20", "rows": {"1-3": "Fog", "4-6": "Salt"}}
    assert [each.code for each in after.compiled.diagnostics] == ["gap"]


@pytest.mark.parametrize(("cell", "chance"), [("$(1d4) eels", ""), ("Eels", "\t16.7%")])
def test_rows_copied_from_the_grid_keep_their_formulas_and_leave_their_chances(cell, chance):
    _, table = pasted_into_new_table(f"1\t{cell}{chance}\n2\tSalt{chance}\n")
    assert (table["roll"], table["rows"]["1"], table["rows"]["2"]) == ("d6", cell, "Salt")


def test_a_paste_never_replaces_the_dice_or_columns_of_a_table_with_rows_of_its_own():
    with pytest.raises(Refused, match="looks like headings"):
        pasted_into_new_table("d4\tWare\tPrice\n1-3\tFog\t3\n4\tSalt\t12\n", "weather")


@pytest.mark.parametrize(("section", "title"), [("rules", "Weather"), ("rules", "Roll weather"), ("sheets", "con")])
def test_a_name_that_will_not_do_is_refused(section, title):
    with pytest.raises(Refused, match="Choose another name"):
        add_definition(trail(), New(section, title, next(iter(SHAPES[section]))))


def test_a_new_sheet_goes_where_the_sheets_are():
    write({"rules/big/pack.yaml": TRAIL, "rules/big/print.yaml": "sheets:\n  all: {layout: handout}\n"})
    edits = add_definition(Snapshot("rules/big"), New("sheets", "Screen", "screen"), "rules/big/pack.yaml")
    assert [edit.path for edit in edits] == ["rules/big/print.yaml"]


def test_a_name_and_title_change_together():
    after = trail().after(rename_and_retitle(trail(), "tables", "weather", "skies", "The skies"))
    assert after.text(TRAIL_AT) == TRAIL.replace("weather:\n", "weather:\n    title: The skies\n").replace(
        "weather", "skies"
    )


def test_deleting_takes_it_off_the_sheets_and_tells_what_needs_it():
    sheets = """sheets:
  screen:
    panels:
      - show:
          - &w {table: weather, chances: yes}
      - show: [bonus, "weather"]
  guide:
    show: [*w, day]
  lone:
    show: [weather]
"""
    house = "format: 1\ntitle: H\nextends: trail\nchange: {tables: {weather: {rows: {1-3: Hot}}}}\n"
    write({"rules/house.yaml": house})
    pack = trail(TRAIL + sheets)
    assert aftermath_of_deleting(pack, "tables", "weather", [TRAIL_AT, "rules/house.yaml"]) == Aftermath(
        ["Screen", "Guide"], ["Day", "Lone"], ["rules/house.yaml"]
    )
    left = "sheets:\n  screen:\n    panels:\n      - show: [bonus]\n"
    left += "  guide:\n    show: [day]\n  lone:\n    show: [weather]\n"
    assert pack.after(delete_definition(pack, "tables", "weather")).text(TRAIL_AT) == TRAIL.replace(WEATHER, "") + left
    with pytest.raises(Refused, match="belongs to the game"):
        delete_definition(Snapshot("rules/house.yaml"), "tables", "weather")


def test_deleting_all_that_a_file_holds_leaves_a_sound_pack():
    write({"rules/big/pack.yaml": HEAD, "rules/big/sky.yaml": f"tables:\n{WEATHER}"})
    after = Snapshot("rules/big").after(delete_definition(Snapshot("rules/big"), "tables", "weather"))
    assert (errors(after), outline_of(after)) == ([], [])


def test_what_was_copied_from_a_deleted_definition_is_written_out():
    pack = trail(f"{HEAD}tables:\n  one: {{rows: &r [a, b]}}\n  two: {{rows: *r}}\n")
    assert (
        pack.after(delete_definition(pack, "tables", "one")).text(TRAIL_AT)
        == f"{HEAD}tables:\n  two: {{rows: [a, b]}}\n"
    )
    game = Snapshot((bundled.RULES / "marvel-multiverse").as_posix())
    sheets = f"{game.place}/sheets.yaml"
    wanted = typed_text(game.root(sheets))
    del wanted["sheets"]["screen"]
    assert typed_text(game.after(delete_definition(game, "sheets", "screen")).root(sheets)) == wanted


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("WEATHER", {"tables/weather": "", "rules/day": "roll(weather)"}),
        ("fog", {"tables/weather": "…wet crème of fog", "tables/bonus": "Fog lamp"}),
        ("creme weather", {"tables/weather": "A wet crème of fog"}),
        ("rows", {}),
        ("mostly", {}),
    ],
)
def test_search_reads_names_and_the_designers_words(query, found):
    assert {key: match.excerpt for key, match in search(trail(), outline_of(trail()), query).items()} == found


def test_the_outline_remembers_an_unreadable_file_and_the_bases_that_it_named():
    write({TRAIL_AT: TRAIL, "rules/h.yaml": f"{HEAD}extends: trail\nrules: {{own: {{formula: 1}}}}\n"})
    earlier = outline_of(Snapshot("rules/h.yaml"))
    paths = {item.place.path for item in earlier}
    broken = Snapshot("rules/h.yaml", {"rules/h.yaml": f"{HEAD}extends: trail\nrules: [\n"})
    assert with_remembered(outline_of(broken), earlier, unreadable_files(broken, paths)) == earlier
    emptied = Snapshot("rules/h.yaml", {"rules/h.yaml": "format: 1\n"})
    assert with_remembered(outline_of(emptied), earlier, unreadable_files(emptied, paths)) == []
    assert moved(Place("f", 4, 7), "one two", "o[[ne two") == Place("f", 6, 9)


def test_new_packs_are_sound_and_get_free_names():
    first = start_pack(RULES, [], "Salt: & Iron")
    write(first.files)
    assert first.place == "rules/salt-iron.yaml"
    assert Snapshot(first.place).compiled.program.pack.info.title == "Salt: & Iron"
    assert not Snapshot(first.place).compiled.diagnostics
    assert "rulec " not in Path(first.place).read_text(encoding="utf-8")
    second = start_pack(RULES, [first.place], "salt iron", first.place)
    write(second.files)
    assert list(second.files) == [Path("rules/salt-iron-2.yaml")]
    assert list(Snapshot(second.place).compiled.program.pack.tables) == ["encounters"]
    offered = list(games_on_offer([second.place, first.place], {}).values())
    assert offered[:3] == [
        "Salt: & Iron (in this project)",
        "salt iron (in this project; house rules for Salt: & Iron)",
        "Lantern Moor",
    ]
    base = (bundled.RULES / "lantern-moor").as_posix()
    third = start_pack(RULES, [first.place], "Lantern Moor", base)
    assert b"extends: lantern-moor\n" in third.files[Path("rules/lantern-moor-2.yaml")]


def test_the_projects_other_files_replace_nothing_and_follow_a_rename():
    write({"schemas/pack.schema.json": "mine"})
    add_project_files(Path(), "friday", is_house_rule=True)
    rename_in_workflow(Path(), "friday", "sunday")
    assert Path("schemas/pack.schema.json").read_bytes() == b"mine"
    assert Path("schemas/part.schema.json").is_file()
    assert b"run: rulec diff sunday --format" in Path(".github/workflows/rules.yml").read_bytes()


def test_renaming_a_pack_mends_each_way_of_extending_it():
    others = {
        "rules/a.yaml": "extends: trail  # trail",
        "rules/b/pack.yaml": "extends: [a, '../trail/pack.yaml']",
        "rules/deep/c.yaml": "extends: ../trail",
        "rules/d.yaml": "extends: a",
        "rules/deep/trail.yaml": "",
        "rules/deep/e.yaml": "extends: trail",
    }
    write({"rules/trail/pack.yaml": TRAIL, **{path: f"{HEAD}{line}\n" for path, line in others.items()}})
    places, pack = ["rules/trail", *(path.removesuffix("/pack.yaml") for path in others)], Snapshot("rules/trail")
    renaming = rename_pack(pack, places, "Long Road", "The Road")
    assert renaming.place == "rules/long-road"
    assert renaming.texts == {
        "rules/long-road/pack.yaml": TRAIL.replace("Trail", "The Road"),
        "rules/a.yaml": f"{HEAD}extends: long-road  # trail\n",
        "rules/b/pack.yaml": f"{HEAD}extends: [a, '../long-road/pack.yaml']\n",
        "rules/deep/c.yaml": f"{HEAD}extends: ../long-road\n",
    }
    assert packs_extending(pack, places) == ["rules/a.yaml", "rules/b", "rules/deep/c.yaml", "rules/d.yaml"]
    assert rename_pack(pack, places, "../../out", "Trail").place == "rules/out"
    for name in ("A", "lantern moor", "deep", ""):
        with pytest.raises(Refused):
            rename_pack(pack, places, name, "Trail")


def test_imported_tables_fit_the_names_and_markup_of_the_open_pack():
    text = "## Weather\n\n| d4 | Sky |\n|---|---|\n| 1-2 | **Hail** of 2\\*3\\*4 |\n| 3-4 | Sun |\n"
    addition = import_into(trail(), Given(pasted=text))
    table = "  weather_2:\n    title: Weather\n    roll: d4\n    columns: {sky: text}\n    rows:\n"
    table += "      1-2: Hail of 2*3*4\n      3-4: Sun\n"
    assert trail().after(addition.edits).text(TRAIL_AT) == TRAIL.replace("rules:\n", f"\n{table}rules:\n")
    assert addition.first_table == "weather_2"


def test_a_preview_tells_of_gaps_and_never_of_a_flag():
    [table] = preview_import(Given(pasted="d6 Weather\n1-2 Dry\n3 Fog\n5-6 Wet\n"), None).tables
    assert (table.title, table.first_rows) == ("Weather", ["1-2: Dry", "3: Fog", "5-6: Wet"])
    assert table.remark.is_fault
    files = {"old food.csv": "d2,Food\r\n1,Crème\r\n2,Pâté\r\n".encode("cp1252")}
    [remark] = preview_import(Given(files), None).remarks
    assert remark.text.startswith("old food.csv, line 2: ")
    assert remark.text.endswith("Choose its encoding under “Text encoding”.")
    preview = preview_import(Given(files, options=Options("cp1252")), None)
    assert (preview.title, preview.tables[0].first_rows) == ("Old food", ["1: Crème", "2: Pâté"])


def test_dropped_pictures_are_carried_and_the_disks_are_not():
    write({"art/elf.svg": SVG})
    text = (
        b"# Foes\n\n| d2 | Foe | Art |\n|---|---|---|\n| 1 | Orc | ![](art/orc.svg) |\n| 2 | Elf | ![](art/elf.svg) |\n"
    )
    new = import_as_pack(Given({"foes.md": text, "orc.svg": SVG}), RULES, [TRAIL_AT], "Foes")
    assert sorted(map(Path.as_posix, new.files)) == ["rules/foes/pack.yaml", "rules/foes/pictures/orc.svg"]
    write(new.files)
    assert not errors(Snapshot(new.place))


def test_faulty_tables_can_be_set_aside():
    given = Given(pasted="d6 Weather\n1-2 Dry\n3 Fog\n5-6 Wet\n\nd4 Loot\n1-2 Gold\n3-4 Gem\n", set_aside=True)
    new = import_as_pack(given, RULES, [TRAIL_AT], "Mine")
    write(new.files)
    assert [item.name for item in outline_of(Snapshot(new.place))] == ["loot"]
    assert b"Fog" in new.files[Path("rules/mine.set-aside.txt")]


def test_a_dropped_pack_is_added_as_it_is():
    data = TRAIL.replace("\n", "\r\n").encode("utf-16")
    given = Given({"Old Road.YML": data})
    preview = preview_import(given, None)
    assert (preview.is_pack, preview.title) == (True, "Trail")
    assert import_as_pack(given, RULES, [], "Trail").files == {RULES / "old-road.yaml": data}
    retitled = import_as_pack(given, RULES, ["rules/old-road.yaml"], "Path")
    assert retitled.files == {RULES / "old-road-2.yaml": TRAIL.replace("Trail", "Path").encode()}
    parts = {"more.yaml": f"tables:\n{WEATHER}".encode(), "pack.yaml": HEAD.encode()}
    assert import_as_pack(Given(parts), RULES, [], "Trail").files == {RULES / "trail" / at: parts[at] for at in parts}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"more.yaml": b"tables: {}"}, "not a whole pack"),
        ({"a.yaml": b"format: [1"}, "First mend"),
        ({"a.yaml": b"title: Cr\xe8me"}, "a.yaml"),
        ({"a.yaml": HEAD.encode(), "b.yaml": HEAD.encode()}, "one pack at a time"),
        ({"a.yaml": HEAD.encode(), "b.csv": b"1,a"}, "Take `b.csv` away"),
    ],
)
def test_files_that_are_not_one_pack_are_told_why(files, words):
    preview = preview_import(Given(files), None)
    assert not preview.is_pack
    assert words in preview.remarks[0].text


@pytest.mark.parametrize("text", ["- Fog\n", "Notes for a game\n"])
def test_a_file_that_is_not_a_mapping_is_left_as_it_is(text):
    snapshot = Snapshot(TRAIL_AT, {TRAIL_AT: text})
    with pytest.raises(Refused, match="First mend the text"):
        rename_pack(snapshot, [TRAIL_AT], "trail", "Moor")
    with pytest.raises(Refused, match="First mend the text"):
        add_definition(snapshot, New("tables", "Fog", "list"))
