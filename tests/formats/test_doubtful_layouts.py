"""Layouts that could be read two ways. The reading that invents no odds is taken, and a message names both."""

import pytest
import yaml
from openpyxl import Workbook

from helpers import run_cli
from rulec.formats.pack.found import Found, FoundRow, FoundTable
from rulec.formats.pack.text import write_pack


@pytest.fixture
def bring(tmp_path):
    """Import a workbook in which `|` parts cells and ` / ` rows."""

    def run(text):
        book = Workbook()
        for line in text.split(" / "):
            book.active.append([cell or None for cell in line.split("|")])
        book.save(tmp_path / "things.xlsx")
        result = run_cli("import", tmp_path / "things.xlsx")
        assert result.exit_code == 0, result.stderr
        return list(yaml.load(result.stdout, yaml.BaseLoader)["tables"].values()), result.stderr

    return run


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Item|Weight / Rope|10 / Torch|1", "how heavy each thing is, though it could be how likely"),
        ("Item|Weight / Pin|0.25 / Cup|0.75", "could be how likely"),
        ("Weight|Item / 10|Rope / 1|Torch", "could be how likely"),
        ("Foe|Weight|XP / Rat|3|10 / Bat|1|20", "could be how likely"),
        ("No.|Watch / 1|a / 2|b / 3|c / 4|d", "to look up, though they could be rolls of d4"),
        ("Range|Penalty / 1-5|0 / 6-20|-2", "rolls of d20"),
        ("Number|Morale / 1-5|7 / 6-10|9", "rolls of d10"),
        ("|XP / 1|0 / 2|300 / 3|900 / 4|2700", "rolls of d4"),
        ("Skill|Chance / Climb|85% / Hide|10% / Listen|33%", "separate chances, not as shares of one pick"),
        ("Item;Cost / Rope;1 / Tent;2", "each semicolon could start a new column"),
    ],
)
def test_no_odds_are_invented(bring, text, message):
    (table,), messages = bring(text)
    assert not {"roll", "weight"} & set(table)
    assert message in messages


@pytest.mark.parametrize(
    ("text", "roll", "rows"),
    [
        ("Range|Sky / 01-60|Clear / 61-00|Rain", "d100", {"1-60": "Clear", "61-100": "Rain"}),
        ("Sky (d20) / Range|Sky / 1-5|Clear / 6-20|Rain", "d20", {"1-5": "Clear", "6-20": "Rain"}),
        ("1-4;Clear / 5-6;Rain; cold", "d6", {"1-4": "Clear", "5-6": "Rain; cold"}),
        ("d6,Sky / 1-4,Clear / 5-6,Rain", "d6", {"1-4": "Clear", "5-6": "Rain"}),
        ("1-4 Clear / 5-6 Rain", "d6", {"1-4": "Clear", "5-6": "Rain"}),
        ('d4|Foe / 1-3|Leech / 4|"', "d4", {"1-3": "Leech", "4": "Leech"}),
        ("1,000 coins / 2,000 gems", None, ["1,000 coins", "2,000 gems"]),
        ("Rope, coiled / Tent, torn", None, ["Rope, coiled", "Tent, torn"]),
        ("Item|Cost|Weight / Axe|5|4 / Bow|25|2", None, {"Axe": ["5", "4"], "Bow": ["25", "2"]}),
    ],
)
def test_what_is_clear_needs_no_warning(bring, text, roll, rows):
    (table,), messages = bring(text)
    assert (table.get("roll"), table["rows"]) == (roll, rows)
    assert "warning" not in messages


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "Armour|Cost / Light armour / Quilt|5 / Hide|9",
            {"Quilt": ["5", "Light armour"], "Hide": ["9", "Light armour"]},
        ),
        ("Arm|Cost|Hands / Axe|5|1 / Ranged / Bow|9|2", {"Axe": ["5", "1", ""], "Bow": ["9", "2", "Ranged"]}),
        ("Item|Cost / Axe|5 / Stick / Bow|9", {"Axe": "5", "Stick": "", "Bow": "9"}),
    ],
)
def test_a_single_heading(bring, text, rows):
    (table,), messages = bring(text)
    assert table["rows"] == rows
    assert "a heading over the rows below" in messages
    assert "a row with blank cells" in messages


GEAR, MOUNTS, SKY = {"Rope": "1", "Tent": "2"}, {"Horse": "60", "Mule": "40"}, {"1-3": "Sun", "4": "Fog"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Item|Cost / Rope|1 / Tent|2 /  / Mounts / Animal|Speed / Horse|60 / Mule|40", [GEAR, MOUNTS]),
        ("Item|Cost / Rope|1 / Tent|2 /  / d4|Sky / 1-3|Sun / 4|Fog", [GEAR, SKY]),
        ("d4|Sky / 1-3|Sun / 4|Fog /  / Item|Cost / Rope|1 / Tent|2", [SKY, GEAR]),
        ("d4|Sky||Item|Cost / 1-3|Sun||Rope|1 / 4|Fog||Tent|2 / |||Pot|3", [SKY, {**GEAR, "Pot": "3"}]),
        ("Item|Cost / Rope|1 / Tent|2 /  / Horse|60 / Mule|40", [GEAR | MOUNTS]),
    ],
)
def test_tables_that_share_a_sheet(bring, text, expected):
    assert [table["rows"] for table in bring(text)[0]] == expected


def test_the_pack_writer_marks_a_secret_table():
    tables = [FoundTable(name, [""], [FoundRow([], ["Pit"])], secret=name == "Traps") for name in ("Traps", "Rooms")]
    written = yaml.safe_load(write_pack([Found(tables)], "Test").text)["tables"]
    assert [table.get("secret") for table in written.values()] == [True, None]
