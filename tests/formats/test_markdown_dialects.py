"""Pandoc's tables, lists, HTML, and the marks of Obsidian and Homebrewery, in imported Markdown."""

import json
from fractions import Fraction

import pytest
import yaml

from helpers import run_cli
from rulec.formats.obsidian.dice import notation_of, ways_of

SKY = {"roll": "d4", "rows": {"1-3": "Light rain", "4": "Fog"}}
PIPES = "| d4 | Result |\n|---|---|\n| 1-3 | Light rain |\n| 4 | Fog |\n"
SIMPLE = " d4   Result\n----  ----------\n1-3   Light rain\n  4   *Fog*\n"
MULTILINE = "------------\nd4    Result\n----- ------\n1-3   Light\n      rain\n\n4     Fog\n------------\n"
GRID = "+-----+--------+\n| d4  | Result |\n+=====+========+\n"
GRID += "| 1-3 | Light  |\n|     | rain   |\n+-----+--------+\n| 4   | Fog    |\n+-----+--------+\n"
HTML = "<table>\n<tr><th>d4<th>Result\n\n<tr><td>1-3<td>Light rain\n<tr><td>4<td>\n\n**Fog**\n\n</td></table>\n"


@pytest.fixture
def imported(tmp_path):
    def run(text):
        (tmp_path / "notes.md").write_bytes(text.encode())
        result = run_cli("import", tmp_path / "notes.md", "--out", tmp_path / "pack.yaml")
        assert result.exit_code == 0, result.output
        return yaml.load((tmp_path / "pack.yaml").read_bytes(), yaml.BaseLoader)["tables"], result.output

    return run


@pytest.mark.parametrize(
    "text",
    [
        *(f"## Sky\n\n{table}\nMore words.\n\n---\n" for table in (SIMPLE, MULTILINE, GRID, HTML)),
        *(f"## Other\n\n{table}\n: Sky\n" for table in (PIPES, SIMPLE, MULTILINE, GRID)),
        *(f"## Other\n\nTable: Sky {{#tbl:sky}}\n\n{table}" for table in (PIPES, SIMPLE, HTML)),
        f"## Other\n\n{PIPES}Table: Sky\n",
        f"## Sky\n{SIMPLE}".replace("\n", "\r\n"),
        "## Sky\n\n---  ----------\n1-3  Light rain\n4    Fog\n---  ----------\n",
        "## Sky\n\n===  ======\nd4   Result\n===  ======\n1-3  Light rain\n4    Fog\n===  ======\n",
        "## Sky\n\nd4\tResult\n--- ------\n1-3\tLight rain\n4\tFog\n",
        "## Sky\n\n+---+---+\n| d4 | Result |\n+---+---+\n| 1-3 | Light rain |\n| 4 | Fog |\n+---+---+\n",
        "## Sky\n\n1-3. Light rain\n4. Fog\n",
        "## Sky (d4)\n\n- **1–3:** Light rain\n- **4:** [Fog](fog.md)\n\nThen travel on.\n",
        "## Sky\n\nRoll a d4.\n\n> 1-3 Light rain  \n> 4 Fog\n---\n",
        "## Sky\n\n**1-3** Light rain<br>**4** Fog\n",
        "## Sky\n" + PIPES.replace("|---|---|", "|:-10%-:|-- 90% --|"),
    ],
)
def test_one_table_however_it_is_drawn(imported, text):
    tables, said = imported(text)
    fog = "**Fog**" if "**Fog**" in text else "*Fog*" if "*Fog*" in text else "Fog"
    assert tables == {"sky": SKY | {"rows": SKY["rows"] | {"4": fog}}}
    assert "warning" not in said


def test_each_caption_names_its_own_table(imported):
    tables, _ = imported(
        f"{SIMPLE}\n: One\n\n{GRID}\n: Two\n\n# Next\n\nTable: Three\n\n{PIPES}\nTable: Four\n\n{SIMPLE}"
    )
    assert list(tables) == ["one", "two", "three", "four"]


def test_spans_in_a_grid_table(imported):
    grid = """\
+----+-------+--------+
| d3 | Place | Danger |
+====+=======+========+
| 1  | Salt  | Fog    |
+----+       +--------+
| 2  | marsh | Eels   |
+----+-------+--------+
| 3  | 山    | Scree  |
+----+-------+--------+
"""
    rows = {"1": ["Salt marsh", "Fog"], "2": ["Salt marsh", "Eels"], "3": ["山", "Scree"]}
    assert imported(grid)[0]["notes"]["rows"] == rows


def test_a_word_across_two_columns_is_reported(imported):
    tables, said = imported("d2   Who    Mood\n---  -----  ----\n1    Ann    Calm\n2    Bartholomew Cross\n")
    assert "notes.md:4:" in said and "Bartholomew" in "".join(tables["notes"]["rows"]["2"])


def test_steps_are_no_table_but_rows_in_a_sentence_that_miss_their_die_are_reported(imported):
    tables, said = imported(f"# Sky\n{PIPES}\n# Play\n1. Sit\n2. Talk\n\nRoll a d8: 1-3 rain, 4-5 fog, 6 sun.\n")
    assert list(tables) == ["sky"]
    assert said.count("warning[") == 1 and "notes.md:11:" in said


def test_a_list_keeps_its_own_numbers(imported):
    tables, _ = imported("## Mood (d4)\n1. Calm\n2. Wary\n3-4. Cross\n")
    assert tables["mood"]["rows"] == {"1": "Calm", "2": "Wary", "3-4": "Cross"}


def test_a_list_is_counted_as_it_is_shown(imported):
    tables, _ = imported("## Mood\nRoll a d4.\n\n1. Calm\n1. Wary\n1. Cross\n1. Wild\n")
    assert tables["mood"]["rows"] == {"1": "Calm", "2": "Wary", "3": "Cross", "4": "Wild"}


def test_a_list_inside_a_row_is_reported(imported):
    assert "notes.md:3:" in imported("## Foe (d2)\n1. Beast\n   1. Wolf\n   2. Bear\n2. Man\n")[1]


@pytest.mark.parametrize(
    "table",
    [
        "+------+\n|      |\n+======+\n| Rope |\n+------+\n| Lamp |\n+------+\n",
        "  -----\n  Rope\n  Lamp\n  -----\n",
        "  Result\n  ------\n  Rope\n  Lamp\n",
        "+------+\n| Rope |\n+------+\n| Lamp |\n+------+\n",
    ],
)
def test_one_column(imported, table):
    assert imported(f"## Kit\n\n{table}")[0] == {"kit": {"rows": ["Rope", "Lamp"]}}


def test_homebrewery_spans(imported):
    rows = "| 1 | Salt | Fog |\n| 2 | marsh ^| Eels |\n| 3 | ^| ^|\n| 4 | Calm ||\n"
    tables, _ = imported(f"##### Trip\n| d4 | Place | Danger |\n|-|-|-|\n{rows}")
    assert [*tables["trip"]["rows"].values()][:3] == [["Salt marsh", each] for each in ("Fog", "Eels", "Eels")]
    assert tables["trip"]["rows"]["4"][0] == "Calm"


def test_two_bars_are_an_empty_cell_outside_a_brew(imported):
    tables, _ = imported("|d2|Place|Danger|\n|-|-|-|\n|1|Hill||\n|2|Fen|Fog|\n")
    assert tables["notes"]["rows"]["1"][1] != "Hill"


@pytest.mark.parametrize(
    ("cell", "shown", "is_reported"),
    [
        ("10^2^ gp", "10² gp", False),
        ("10<sup>2</sup> gp", "10² gp", False),
        ("H^^2^^O on the 1^st^", "H₂O on the 1st", False),
        ('{{font-family:"A B" a {{red *b*}} c}} **d**{color:red}', "a *b* c **d**", False),
        ("$[villain] waits", "Mab waits", False),
        ("Lose :df_d6: coins", "Lose d6 coins", False),
        ("Map$[x]", "Map$[x]", True),
        (":ei_fire: Gem", "Gem", True),
    ],
)
def test_homebrewery_marks(imported, cell, shown, is_reported):
    tables, said = imported(
        f"[villain]: Mab\n\n##### Loot\n| d2 | Result |\n|-|-|\n| :df_d6_1: | Rope |\n| 2 | {cell} |\n"
    )
    assert tables["loot"]["rows"] == {"1": "Rope", "2": shown}
    assert ("notes.md:7:" in said) == is_reported


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("1d66", "d(66)"),
        ("1d66%", "d66"),
        ("2d6r", "2d6ro1"),
        ("1d6ri", "d6r1"),
        ("1d6r<3", "d6ro1ro2"),
        ("1d6!i + 2", "d6!+2"),
        ("2d20k", "2d20kh1"),
        ("4d6dl", "4d6dl1"),
        ("2d", "2d100"),
        ("1d6!", ""),
        ("1d6r2", ""),
    ],
)
def test_dice_roller_notation(theirs, ours):
    assert notation_of(theirs) == ours


def test_dice_roller_odds():
    assert ways_of("1d6r2") == {1: 1, 2: 43, 3: 43, 4: 43, 5: 43, 6: 43}
    assert ways_of("1d4! - 1") == {0: 4, 1: 4, 2: 4, 4: 1, 5: 1, 6: 1, 7: 1}
    assert ways_of("2d6>=5") == {0: 4, 1: 4, 2: 1}


def test_a_header_that_explodes_once(imported):
    tables, said = imported("| dice: 1d6! | Result |\n|-|-|\n| 1-5 | Low |\n| 6 | Never |\n| 7+ | High |\n")
    assert tables["notes"] == {"roll": "d36", "rows": {"1-30": "Low", "31-36": "High"}}
    assert "never gives `6`" in said


@pytest.mark.parametrize(
    ("formula", "mean"),
    [("1d6!", Fraction(49, 12)), ("1d2r2 * 2", Fraction(15, 4)), ("3d6>=5", 1), ("1d2!2\\|nodice", Fraction(21, 8))],
)
def test_dice_in_a_cell_keep_their_mean(imported, tmp_path, formula, mean):
    tables, _ = imported(f"| d2 | Result |\n|-|-|\n| 1-2 | `dice: {formula}` |\n")
    ours = tables["notes"]["rows"]["1-2"][2:-1]
    pack = {"format": 1, "title": "Mean", "rules": {"throw": {"formula": ours}}}
    (tmp_path / "mean.yaml").write_text(yaml.dump(pack))
    result = run_cli("odds", tmp_path / "mean.yaml", "throw", "--json")
    assert sum(each["value"] * Fraction(each["chance"]) for each in json.loads(result.stdout)["outcomes"]) == mean


@pytest.mark.parametrize(
    ("formula", "ours"),
    [
        ("[](notes.md#^bugs)", "roll(bugs)"),
        ("2d[the bugs](a%20b/notes.md#%5Ebugs)", "rolls(bugs, 2)"),
        ("1d4[[#^bugs]]\\|nodice", "rolls(bugs, d4)"),
        ("[[notes^pets]]\\|Pet food", "roll(pets).pet_food"),
        ("2[[notes^pets]]|Pet food", "list(row.pet_food for row in rolls(pets, 2))"),
    ],
)
def test_dice_roller_links(imported, formula, ours):
    others = "- ant\n- moth\n\n^bugs\n\n| Pet | Pet food |\n|-|-|\n| Cat | Fish |\n| Dog | Bone |\n^pets\n"
    tables, said = imported(f"| d2 | Result |\n|-|-|\n| 1-2 | `dice: {formula}` |\n^main\n\n{others}")
    assert tables["main"]["rows"] == {"1-2": f"$({ours})"}
    assert tables["bugs"]["rows"] == ["ant", "moth"] and "warning" not in said


@pytest.mark.parametrize("formula", ["[[Note]]", "#tag", "1d6 + strength", "4d6!kh3", "1d[3,5]", "1d6 / 2", "1d6! +"])
def test_a_roller_without_an_equal_is_reported(imported, formula):
    tables, said = imported(f"| d2 | Result |\n|-|-|\n| 1-2 | `dice: {formula}` |\n")
    assert tables["notes"]["rows"] == {"1-2": formula} and "notes.md:3:" in said
