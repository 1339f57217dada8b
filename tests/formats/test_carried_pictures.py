"""Pictures are carried into a pack by an import, and out of it by an export."""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from helpers import run_cli
from rulec.check.definitions import File
from rulec.diagnostics import Report
from rulec.formats.importing.entry import import_files
from rulec.formats.pack.found import Options
from rulec.pipeline import compile_pack, compile_partly
from rulec.project.sources.discovery import find_pack


def png(colour):
    Image.new("RGB", (4, 2), colour).save(data := BytesIO(), "PNG")
    return data.getvalue()


RED, BLUE, GREEN = png("red"), png("blue"), png("green")
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"/>'
PACK = """format: 1
title: Caves
tables:
  foes:
    roll: d3
    columns: {foe: text, art: image}
    rows: {1: [Imp, red.png], 2: [Orc, ""], 3: [Ogre, blue.png]}
  lairs: {secret: yes, roll: d2, columns: {map: image}, rows: {1-2: green.png}}
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put({"in/art/Red imp.png": RED, "in/blue.png": BLUE, "green.png": GREEN})


def put(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def imported(path, text=None, *flags):
    """Return the output, and each row's cells with the bytes of each picture in place of its path."""
    put({path: text} if text else {})
    result = run_cli("import", path, "--out", "rules/new/pack.yaml", *flags)
    assert result.exit_code == 0, result.output
    table = next(iter(compile_pack(find_pack("new"), Report()).pack.tables.values()))
    rows = [
        [
            table.pictures[at, field.name].data if (at, field.name) in table.pictures else cell
            for field, cell in zip(table.stored, row.cells, strict=True)
        ]
        for at, row in enumerate(table.rows)
    ]
    return result.output, rows, table


def note(cell):
    return f"# Foes\n\n| d2 | Foe |\n|---|---|\n| 1 | Orc |\n| 2 | {cell} |\n"


@pytest.mark.parametrize(
    "cell",
    [
        "![Imp](art/Red%20imp.png)",
        "Imp ![Imp](<./art/Red imp.png>)",
        "Imp ![[red imp.png]]",
        "![[art/Red imp.png\\|100]] **Imp**",
        '<img width=9 src="art/Red imp.png?v=2"> Imp',
        f"Imp ![](data:image/png;base64,{b64encode(RED).decode()})",
    ],
)
def test_a_picture_among_words_gets_a_column(cell):
    output, rows, _ = imported("in/foes.md", note(cell))
    assert rows == [["Orc", ""], ["Imp", RED]] and "lost" not in output


def test_the_words_beside_a_roll_keep_their_spaces():
    imported("in/foes.md", note("`dice: 1d4` imps ![[blue.png]]"))
    assert "[$(d4) imps, pictures/blue.png]" in Path("rules/new/pack.yaml").read_text()


def test_an_embedded_svg_is_imported():
    _, rows, _ = imported("in/foes.md", note(f"Imp ![](data:image/svg+xml;base64,{b64encode(SVG).decode()})"))
    assert rows[1][0] == "Imp" and rows[1][1].startswith(b"<svg")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "| Art | Foe | HP |\n|-|-|-|\n| ![[Red imp.png]] | Imp | 3 |\n| ![[blue.png]] | Ogre | 9 |\n"),
        ("a.md", "| Foe | HP | Art |\n|-|-|-|\n| Imp | 3 | ![x](art/Red%20imp.png) |\n| Ogre | 9 | ![](blue.png) |\n"),
        ("a.csv", "Art,Foe,HP\nart\\Red imp.png,Imp,3\nblue.png,Ogre,9\n"),
        (
            "a.html",
            "<table><th>Art<th>Foe<th>HP<tr><td><img src='Red imp.png'><td>Imp<td>3"
            + "<tr><td><img src=blue.png><td>Ogre<td>9",
        ),
    ],
)
def test_a_column_of_pictures_keeps_its_heading(name, text):
    _, rows, table = imported(f"in/{name}", text)
    assert rows == [[3, RED], [9, BLUE]] and list(table.column_names) == ["hp", "art"]
    assert [row.label for row in table.rows] == ["Imp", "Ogre"]


def test_pictures_follow_their_rows_out_of_a_folded_table():
    text = "| d4 | Foe | d4 | Foe |\n|-|-|-|-|\n| 1 | A | 3 | C ![](blue.png) |\n| 2 | B ![[Red imp.png]] | 4 | D |\n"
    assert imported("in/a.md", text)[1] == [["A", ""], ["B", RED], ["C", BLUE], ["D", ""]]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("https://example.com/a.png", "is on the web"),
        ("../green.png", "is outside"),
        ("link.png", "is outside"),
        ("/green.png", "is outside"),
        ("gone.png", "is no file"),
        ("cut.png", "damaged"),
        ("huge.png", "limit of 20 MB"),
        ("data:image/png;base64,A", "damaged"),
    ],
)
def test_a_picture_that_cannot_be_had_is_one_warning(address, cause):
    put({"in/cut.png": RED[:40], "in/huge.png": RED + bytes(20 * 2**20 * (address == "huge.png"))})
    Path("in/link.png").symlink_to("../green.png")
    output, rows, _ = imported("in/foes.md", note(f"![Imp]({address})"))
    assert rows == [["Orc"], ["Imp"]] and output.count("loses 1 picture") == 1 and cause in output
    assert not Path("rules/new/pictures").exists()


def test_a_different_file_is_never_replaced():
    put({"rules/new/pictures/blue.png": GREEN})
    for _ in range(2):
        assert imported("in/foes.md", note("![Imp](blue.png)"), "--force")[1][1] == ["Imp", BLUE]
    assert sorted(each.read_bytes() for each in Path("rules/new/pictures").iterdir()) == sorted([GREEN, BLUE])


def test_a_pack_with_no_folder_is_told_how_to_get_one():
    put({"in/foes.md": note("![Imp](blue.png)")})
    assert "--out rules/foes/pack.yaml" in run_cli("import", "in/foes.md", "--out", "rules/foes.yaml").output
    file, report = File("in/foes.md", Path("in/foes.md").read_bytes()), Report()
    assert "2: Imp" in import_files([file], Options(), report, compile_partly).pack
    assert [each.code for each in report.in_order()] == ["lost"]


def test_foundry_icons_are_imported_but_for_the_default():
    icons = {2: "icons/svg/d20-black.svg", 1: "modules/mine/art/Red%20imp.png"}
    results = [{"text": f"Foe {at}", "range": [at, at], "img": icon} for at, icon in icons.items()]
    table = {"name": "Foes", "formula": "1d2", "displayRoll": True, "results": results}
    output, rows, _ = imported("in/a.json", json.dumps(table))
    assert rows == [["Foe 1", RED], ["Foe 2", ""]] and "lost" not in output


def exported(target, *flags, pack=PACK):
    files = {"pack.yaml": pack, "red.png": RED, "blue.png": BLUE, "green.png": GREEN}
    put({f"rules/caves/{name}": data for name, data in files.items()})
    result = run_cli("export", "caves", "--to", target, "--out", "out", *flags)
    assert result.exit_code == 0, result.output
    return result.output, {each.read_bytes() for each in Path("out").rglob("*.png")}


@pytest.mark.parametrize(
    ("target", "file"),
    [
        ("csv", "foes.csv"),
        ("obsidian", "caves.md"),
        ("homebrewery", "caves.md"),
        ("foundry", "foes.json"),
        ("foundry-v12", "foes.json"),
    ],
)
def test_a_round_trip_keeps_all_but_secret_pictures(target, file):
    assert exported(target)[1] == {RED, BLUE}
    assert imported(f"out/{file}")[1] == [["Imp", RED], ["Orc", ""], ["Ogre", BLUE]]
    assert exported(target, "--secrets", "--force")[1] == {RED, BLUE, GREEN}
    assert not any("green.png" in each.read_text() for each in Path("out").glob("*.*") if each.is_file())


def test_obsidian_shows_the_pictures_of_lookups_and_of_every_matching_row():
    pack = """format: 1
title: Caves
tables:
  dens: {by: {level: 1..2}, columns: {map: image}, rows: {1-2: green.png}}
  foes: {roll: d2, match: all, columns: {foe: text, art: image}, rows: {1-2: [Imp, red.png], 2: [Orc, blue.png]}}
"""
    assert exported("obsidian", pack=pack)[1] == {RED, BLUE, GREEN}
    assert Path("out/caves.md").read_text().count("![[") == 4


@pytest.mark.parametrize("target", ["csv", "obsidian", "homebrewery", "foundry"])
def test_the_pictures_of_a_secret_column_stay_out(target):
    sheets = "sheets:\n  gm: {show: [{table: foes, secret: yes}]}\n"
    sheets += "  aid: {audience: players, show: [{table: foes, columns: [foe]}]}\n"
    assert not exported(target, pack=PACK + sheets)[1]


def test_roll20_tells_of_its_lost_pictures():
    output, files = exported("roll20")
    assert "cannot hold the pictures in" in output and not files
