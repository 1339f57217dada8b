import os
from pathlib import Path

import pytest
import yaml

from helpers import run_cli

CORPUS = Path(os.environ.get("RULEC_CORPUS") or "no corpus") / "markdown"
TABLE = "| d4 | Result |\n|---|---|\n| 1-3 | Rain |\n| 4 | Fog |\n"
SKY = {"roll": "d4", "rows": {"1-3": "Rain", "4": "Fog"}}


@pytest.fixture
def imported(tmp_path):
    def run(text, **others):
        for name, each in {"notes": text, **others}.items():
            (tmp_path / f"{name}.md").write_bytes(each.encode())
        result = run_cli("import", *sorted(tmp_path.glob("*.md")))
        assert result.exit_code == 0, result.stderr
        return yaml.load(result.stdout, yaml.BaseLoader), result.stderr

    return run


def prefixed(prefix):
    return "".join(prefix + line for line in TABLE.splitlines(keepends=True))


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff## Sky\n\n{TABLE}".replace("\n", "\r\n"),
        f"Sky\n---\nSome words.\n{TABLE}",
        "## Sky (1d4)\nRoll | Result\n:-:|--\n**1–3** | [Rain](#rain)\n*4* | `Fog`\n",
        "## Sky\n| | |\n|-|-|\n| **d4** | **Result** |\n| 1-3 | [[Weather|Rain]] |\n| 4 | [[Fog]] |\n",
        "## Sky\n| 1-3 | Rain |\n|-|-|\n| 4 | <span>Fog</span> |\n",
        "## Sky\n| 1-3 | 4 |\n|-|-|\n| Rain | {{color:red Fog}} |\n",
        f"## Sky\n{prefixed('> ')}",
        f"## Other\n> [!note]- Sky\n{prefixed('> ')}",
        f"## Other\n\n**Sky**\n\n{TABLE}",
        f"## Sky\n- Item\n\n{prefixed('  ')}",
        f"{{{{wide,frame\n##### Sky\n{TABLE}}}}}\n\\page\n",
        f"<div class='wide'>\n##### Sky\n{TABLE}</div>\n",
        f"## Sky {{#sky}}\n{TABLE}{{: .striped }}\n",
        f"## Sky\n{TABLE}^a1b2c3\n",
        "## Sky\n" + TABLE.replace("|---|---|", "|---|"),
        "## Sky\n" + TABLE.replace("| 4", "\n| 4"),
    ],
)
def test_one_table_however_it_is_written(imported, text):
    pack, said = imported(text)
    assert pack["tables"] == {"sky": SKY}
    assert "warning" not in said


def test_cells_keep_their_text(imported):
    pack, _ = imported("| d3 | Result |\n|-|-|\n| 1 | a \\| b &amp; c |\n| 2 | a<br/>b |\n| 3 | <name> owes $(5) |")
    assert pack["tables"]["notes"]["rows"] == {"1": "a | b & c", "2": "a\nb", "3": "<name> owes $$(5)"}


def test_a_cell_beyond_the_header_is_kept(imported):
    pack, said = imported(TABLE.replace("Fog", "Fog | thick"))
    assert pack["tables"]["notes"]["rows"]["4"] == ["Fog", "thick"]
    assert "notes.md:4:13" in said


def test_tables_with_one_heading_are_told_apart(imported):
    pack, _ = imported(f"# Book\n## Hills (d4)\n### Sky\n{TABLE}\n## Coast\n### Sky\n{TABLE}")
    assert (pack["title"], list(pack["tables"])) == ("Book", ["hills_sky", "coast_sky"])


def test_dice_roller_links(imported):
    rows = "| 1 | `dice: [[Sky#^sky]]` for `dice: 1d6` days |\n| 2 | `dice: 2[[Sky^sky]]` |\n| 3 | `dice: [[X^gone]]` |"
    pack, said = imported(f"| dice: 1d3 | Result |\n|-|-|\n{rows}\n\n^trip\n", Sky=f"{TABLE}\n^sky\n")
    assert pack["tables"]["trip"]["rows"] == {"1": "$(roll(sky)) for $(d6) days", "2": "$(rolls(sky, 2))", "3": "gone"}
    assert "`gone` stay text" in said


def test_a_numbered_list_under_a_die(imported):
    pack, _ = imported("## Steps\n1. Sit\n2. Play\n\n## Mood (d2)\n1. Calm\n1. *Very*\n   cross\n")
    assert pack["tables"] == {"mood": {"roll": "d2", "rows": {"1": "Calm", "2": "*Very* cross"}}}


def test_credit_and_licence(imported):
    pack, _ = imported(f"---\ntitle: Skies\nauthors: [Al, Bo]\nLicence: CC0\n---\n{TABLE}")
    assert (pack["title"], pack["credit"], pack["license"]) == ("Skies", "Al, Bo", "CC0")
    pack, _ = imported(f"**Skies** is licensed under [CC BY 4.0](x).\n\n{TABLE}")
    assert (pack["credit"], pack["license"]) == ("Skies is licensed under CC BY 4.0.", "CC BY 4.0")


@pytest.mark.parametrize("other", [f"```\n{TABLE}```", "| a | b |\n|-|-|", f"<!--\n{TABLE}-->"])
def test_a_table_left_out_is_named(imported, other):
    pack, said = imported(f"## Sky\n{TABLE}\n## Other\n{other}\n")
    assert list(pack["tables"]) == ["sky"]
    assert "warning" in said and f"notes.md:{8 + (other[0] != '|')}:" in said


@pytest.mark.skipif(not CORPUS.is_dir(), reason="RULEC_CORPUS names no folder")
def test_cairn(tmp_path):
    out = tmp_path / "cairn.yaml"
    result = run_cli("import", CORPUS / "cairn-first-edition.md", "--out", out)
    assert result.exit_code == 0 and "warning" not in result.stderr
    tables = yaml.load(out.read_text(encoding="utf-8"), yaml.BaseLoader)["tables"]
    assert len(tables) == 38
    assert list(tables["spellbooks"]["rows"]) == [str(face) for face in range(1, 101)]
    assert (tables["reactions"]["roll"], tables["reactions"]["rows"]["9-11"]) == ("2d6", "Kind")
    assert list(tables["starting_gear_armor"]["rows"]) == ["1-3", "4-14", "15-19", "20"]
    assert (len(tables["gear_tools"]["rows"]), tables["gear_tools"]["rows"]["Spyglass"]) == (56, "40")


def test_a_column_may_be_called_modifier(imported):
    pack, _ = imported("## Sky\n| d2 | Look | Modifier |\n|-|-|-|\n| 1 | Clear | 0 |\n| 2 | Haze | 2 |\n")
    assert pack["tables"]["sky"]["columns"] == {"look": "text", "modifier": "int"}
