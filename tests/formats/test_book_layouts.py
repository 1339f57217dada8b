"""Layouts in books. `|` parts cells and ` / ` lines; `<` continues the cell to its left, `^` the one above."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from helpers import diagnostics_of
from rulec.diagnostics import Report, Source
from rulec.formats.grid.tables import read_grid
from rulec.formats.pack.found import Found, Options
from rulec.formats.pack.text import write_pack
from rulec.syntax.yaml.nodes import Scalar


def read(text, title="Things"):
    report, source, lines = Report(), Source("grid", "\n" * 200), []
    for at, line in enumerate(text.split(" / ")):
        cells = []
        for place, cell in enumerate(line.split("|")):
            cells.append(
                cells[-1] if cell == "<" else lines[-1][place] if cell == "^" else Scalar(source, at, at, cell)
            )
        lines.append(cells)
    return read_grid(lines, title, "", Options(), report), [each.message for each in report.in_order()]


def pack(*tables):
    return write_pack([Found(list(tables))], "Test").text


def clean(text, **settings):
    (table,), messages = read(text, **settings)
    assert messages == []
    assert [each.message for each in diagnostics_of(pack(table))] == []
    return table


def rows(table):
    return " / ".join("|".join([*row.keys, *row.cells]) for row in table.rows)


def throws(notation):
    """Every throw of the dice, worked out here and not by the compiler."""
    dice = []
    for term in {"d66": "d6*10+d6"}.get(notation, notation).split("+"):
        count, sides, times = re.fullmatch(r"(\d*)d(\d+)(?:\*(\d+))?", term).groups()
        dice += [[face * int(times or 1) for face in range(1, int(sides) + 1)]] * int(count or 1)
    return list(map(sum, product(*dice)))


def covers(key, total):
    runs = [part.replace("+", "-99999").split("-") for part in key.split(", ")]
    return any(int(run[0]) <= total <= int(run[-1]) for run in runs)


def odds(table, *others):
    if table.weight:
        at = table.headings.index(table.weight)
        weights = Counter({row.keys[0]: Fraction(row.cells[at]) for row in table.rows})
    else:
        chosen = [row for row in table.rows if tuple(row.keys[1:]) == others]
        weights = Counter(row.cells[0] for total in throws(table.roll) for row in chosen if covers(row.keys[0], total))
    return " ".join(f"{name}={Fraction(weight) / weights.total()}" for name, weight in weights.items())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d4|d2|Find / 1-2|-|a / 3|1|b / |2|c / 4|1|d / |2|e", "a=1/2 b=1/8 c=1/8 d=1/8 e=1/8"),
        ("d4|d2|Find / 1-2|<|a / 3|1|b / ^|2|c / 4|1|d / ^|2|e", "a=1/2 b=1/8 c=1/8 d=1/8 e=1/8"),
        ("W4|W6|Fund / 1-3|1-2|a / 1-3|3-6|b / 4|1-3|c / 4|4-6|d", "a=1/4 b=1/2 c=1/8 d=1/8"),
        ("1st d6|2nd d6|x / 1-3|1-2|a / |3-6|b / 4-6|1-6|c", "a=1/6 b=1/3 c=1/2"),
        ("2d6|d10|x / 2-6|—|a / 7-12|1-9|b / |0|c", "a=5/12 b=21/40 c=7/120"),
        ("d100|Item / 01–50|a / 51–00|Toy (d4) / –|1 b / –|2–4 c", "a=1/2 Toy (d4): b=1/8 Toy (d4): c=3/8"),
        ("d2||x / 1|1|a / |2-4|b / 2|1|c / |2-6|d", "a=1/8 b=3/8 c=1/12 d=5/12"),
        ("d8|Subtable (d4)|x / 1-4|—|a / 5-8|1-2|b / |3-4|c", "a=1/2 b=1/4 c=1/4"),
        ("d2|d2|d4|x / 1|1|1|a / ||2-4|b / |2|1-4|c / 2|1-2|1-4|d", "a=1/16 b=3/16 c=1/4 d=1/2"),
        ("２Ｄ６|結果 / ２～６|a / ７以上|b", "a=5/12 b=7/12"),
        ("Dé 6|x / 1-2|a / 3-6|b", "a=1/3 b=2/3"),
        ("Foe|Encounter chance / a|70 / b|30", "a=7/10 b=3/10"),
        ("```csv / Name|Chance / a|75% / b|25% / ```", "a=3/4 b=1/4"),
        ("Foe|P / a|0.7 / b|0.3", "a=7/10 b=3/10"),
        ("Name|Chance / a|87.5% / b|12.5%", "a=7/8 b=1/8"),
        ("Name|Wahrscheinlichkeit / a|87,5 % / b|12,5 %", "a=7/8 b=1/8"),
        ("Name|Probability / a|0.9 / b|.1", "a=9/10 b=1/10"),
        ("Name|Odds / a|1 in 6 / b|2-in-6 / c|1/2", "a=1/6 b=1/3 c=1/2"),
        ("Nom|Chance / a|1 sur 6 / b|5 sur 6", "a=1/6 b=5/6"),
        ("Name|Chance / a|10% / b|1 in 5 / c|rest", "a=1/10 b=1/5 c=7/10"),
        ("Name|Chance / a|33.333% / b|33.333% / c|33.333%", "a=1/3 b=1/3 c=1/3"),
        ("%|Name / 50|a / 30|b / 20|c", "a=1/2 b=3/10 c=1/5"),
        ("%|Name / 01-50|a / 51-00|b", "a=1/2 b=1/2"),
        ("Chance|Name / 1-75%|a / 76-100%|b", "a=3/4 b=1/4"),
        ("Chance|Name / 1 in 4|a / 3 in 4|b", "a=1/4 b=3/4"),
        ("75%|a / 25%|b", "a=3/4 b=1/4"),
        ("Name|Share / a|75% / b|25%", "a=3/4 b=1/4"),
        ("Name|Chance / |% / a|75 / b|25 / Total|100", "a=3/4 b=1/4"),
        ("Name|Chance / a|70%* / b|30% / Total|100% / * By day.", "a=7/10 b=3/10"),
        ("Name|Chance / a|12.5% / None|75% / a|12.5%", "a=1/4 None=3/4"),
        ("Roll|x / 01–05|a / 06–95|b / 96+|c", "a=1/20 b=9/10 c=1/20"),
        ("d4|x / 1-3|a / 4*|b / * Once only.|<", "a=3/4 b*=1/4"),
        ("d4|x / Near / 1|a / 2|b / Far / 3-4|c", "a=1/4 b=1/4 c=1/2"),
        ("d4|x / Near|< / 1|a / d4|x / Far|< / 2-4|c", "a=1/4 c=3/4"),
        ("d4|x|y / 1|a|p / 2-3|^|q / 4|b|<", "a=3/4 b=1/4"),
        ("Wurf|x / 2 bis 6|a / 7 bis 12|b", "a=5/12 b=7/12"),
        ("1d6|x / 1 à 4|a / 5 ou plus|b", "a=2/3 b=1/3"),
        *(
            (f"{die}|x / 2-6|a / 7-12|b", "a=5/12 b=7/12")
            for die in ("2W6", "2k6", "2T6", "2к6", "2Д6", "2D", "2n6", "Wurf (2w6)")
        ),
        *((f"{die}|x / 1-5|a / 6-20|b", "a=1/4 b=3/4") for die in ("k20", "T20", "1W20", "Tirada")),
    ],
)
def test_odds(text, expected):
    assert odds(clean(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Town|Wilds|Result / 1–50|1–90|a / 51–90|91–100|b / 91–100|--|c",
        "Result|Town|Wilds / a|01–50|01–90 / b|51–90|91–00 / c|91–00|",
        "Town (d%)|Wilds (d%)|Result / 1–50|1–90|a / 51–90|91+|b / 91+|—|c",
        "d100|<|Result / Town|Wilds|^ / 1–50|1–90|a / 51–90|91–100|b / 91–100|—|c",
        "Result|Region|< / ^|Town|Wilds / a|1–50|1–90 / b|51–90|91–100 / c|91–100|—",
        "Foe|Town|Wilds / a|50%|90% / b|40%|10% / c|10%|—",
        "Foe|Town %|Wilds % / a|50|90 / b|40|10 / c|10|0",
        "Foe|Chance (Town)|Chance (Wilds) / a|1 in 2|9 in 10 / b|2 in 5|1 in 10 / c|1 in 10|",
        "Place|d100|Result / Town|1-50|a / |51-90|b / |91-00|c / Wilds|1-90|a / |91-00|b",
        "Place|d100|Result / Town|1-50|a / ^|51-90|b / ^|91-00|c / Wilds|1-90|a / ^|91-00|b",
        "d100|Place|Result / 1-50|Town|a / 51-90|Town|b / 91-00|Town|c / 1-90|Wilds|a / 91-00|Wilds|b",
        "d100|Result / Town|< / 1-50|a / 51-90|b / 91-00|c / Wilds|< / 1-90|a / 91-00|b",
        "d100|Result / Town / 1-50|a / 51-90|b / 91-00|c / Wilds / 1-90|a / 91-00|b",
    ],
)
def test_odds_by_region(text):
    table = clean(text)
    assert (odds(table, "Town"), odds(table, "Wilds")) == ("a=1/2 b=2/5 c=1/10", "a=9/10 b=1/10")


def test_columns_with_different_dice_are_tables_of_their_own():
    tables, messages = read("Day (d4)|Night (d6)|x / 1-3|1|a / 4|2-6|b")
    assert [(each.title, odds(each)) for each in tables] == [
        ("Things: Day", "a=3/4 b=1/4"),
        ("Things: Night", "a=1/6 b=5/6"),
    ]
    assert messages == []


def test_results_may_stand_between_two_dice():
    table = clean("d4|Foe|d6|Mood / 1-2|Wolf|1-2|shy / ||3-6|bold / 3|Rat|| / 4|Bear|1|shy / ||2-6|bold")
    assert (table.roll, table.headings) == ("d4*10+d6", ["Foe", "Mood"])
    assert rows(table) == "11-12, 21-22|Wolf|shy / 13-16, 23-26|Wolf|bold / 31-36|Rat| / 41|Bear|shy / 42-46|Bear|bold"


def test_a_column_that_stops_short_has_a_gap():
    (table,), _ = read("Town|Wilds|x / 1-50|1-90|a / 51-100|91-99|b")
    assert "gap" in [each.code for each in diagnostics_of(pack(table))]


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [
        ("Name|Cost / |gp / Rope|1 / Lamp|5", [], "Rope|1 / Lamp|5"),
        ("Depth|Find / ft| / 1-9|a / 10+|b", ["Depth (ft)"], "1-9|a / 10+|b"),
        ("Armour|Cost / Light / Quilt|5 gp / Shield / Shield|10 gp", [], "Quilt|5 gp|Light / Shield|10 gp|Shield"),
        ("Kind|Item|Cost / Tool|Saw|1 / ^|Awl|2 / Food|Egg|3", [], "Saw|Tool|1 / Awl|Tool|2 / Egg|Food|3"),
        ("Item|Cost / Rope|1 / Rope|2", ["row"], "1|Rope|1 / 2|Rope|2"),
        ("#|Item|Cost / 1|a|5 / 2|b|9 / 3|c|1 / 4|d|7", ["#"], "1|a|5 / 2|b|9 / 3|c|1 / 4|d|7"),
        ("STR|DEX|CON / 8|14|10", [], "STR|8 / DEX|14 / CON|10"),
        ("Cover|AC / Half|2 / Most|5 / Total|-", [], "Half|2 / Most|5 / Total|-"),
        ("Name|Note / Al / Bo|tall / Cy / Di|short", [], "Al| / Bo|tall / Cy| / Di|short"),
        ("Level|Slots|Title / 1-4|1-2|a / 5-8|3-4|b", ["Level"], "1-4|1-2|a / 5-8|3-4|b"),
        (
            "Size|Make|HP / S|Oak|1 / S|Tin|2 / L|Oak|3 / L|Tin|4",
            ["Size", "Make"],
            "S|Oak|1 / S|Tin|2 / L|Oak|3 / L|Tin|4",
        ),
        (
            "Tier|Foes|XP / 1|1-2|5 / 1|3+|9 / 2|1-2|7 / 2|3+|20",
            ["Tier", "Foes"],
            "1|1-2|5 / 1|3+|9 / 2|1-2|7 / 2|3+|20",
        ),
        ("Fall|Hurt / 1-10 ft.|a / 11-20 ft.|b / 21+ ft.|c", ["Fall"], "1-10 ft|a / 11-20 ft|b / 21+ ft|c"),
        ("Fall|Hurt / Up to 10'|a / 11'–20'|b", ["Fall"], "Up to 10 ft|a / 11 ft–20 ft|b"),
        (
            "Wait|x / up to 1 hour|a / up to 2 days|b / over 2 days|c",
            ["Wait"],
            "up to 1 hour|a / up to 2 days|b / over 2 days|c",
        ),
        ("Last|x / bis 1,5 kg|a / über 1,5 kg|b", ["Last"], "up to 1.5 kg|a / over 1.5 kg|b"),
        ("Level|x / 1st–4th|a / 5th–10th|b", ["Level"], "1–4|a / 5–10|b"),
        ("Level|XP / 1|900 / 2|1 500 / 3|12\u202f000", ["Level"], "1|900 / 2|1500 / 3|12000"),
        ("Level|XP / 1|1.500 / 2|1.000.000", ["Level"], "1|1500 / 2|1000000"),
        ("Level|Load / 1|1.500 / 2|2.25", ["Level"], "1|1.500 / 2|2.25"),
        ("Spell|Levels / Zap|3,4 / Hex|7", [], "Zap|3,4 / Hex|7"),
    ],
)
def test_a_table_without_a_die_gains_none(text, by, expected):
    table = clean(text)
    assert (table.roll, list(table.by), rows(table)) == ("", by, expected)


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Trap|Save DC|AC|hp / Pit|10|12|3 / Dart|14|15|1", ["Save DC", "AC", "hp"]),
        ("Name|Cost|Load / |(gp)|lb. / Rope|1|2 / Lamp|5|1", ["Cost (gp)", "Load (lb.)"]),
        ("Arm|Damage|< / ^|S|L / Axe|1|2 / Bow|3|4", ["Damage S", "Damage L"]),
        ("Arm|Damage||Cost / |S|L| / Axe|1|2|5 / Bow|3|4|6", ["Damage S", "Damage L", "Cost"]),
        ("d2|RESULT / 1|a / 2|b", ["RESULT"]),
    ],
)
def test_headers_print_as_typed(text, headings):
    table = clean(text)
    assert (table.headings, len(table.rows)) == (headings, 2)
    assert all(f"label: {heading}" in pack(table) for heading in headings if heading not in ("Cost", "AC", "Save DC"))


def test_a_measure_is_declared_with_the_worth_of_each_unit():
    assert "{units: {hour: 1, days: 24}, whole: yes}" in pack(clean("Wait|x / up to 1 hour|a / up to 2 days|b"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Level|XP / 1|0 / 2|1.500 / 3|3.000", "`1.500` is read as 1500, though it could mean 1.5"),
        ("Level|Rate / 1|1.125 / 2|2.375", "`1.125` is read as 1.125, though it could mean 1125"),
        ("Way|x / 1-999 m|a / 1.000-2.000 m|b", "`1.000` is read as 1000, though it could mean 1"),
        ("Name|Chance / a|60% / b|30%", "add up to 90%"),
        ("Name|Chance / a|1 in 6 / b|2 in 6", "add up to 50%"),
        ("Name|Odds / a|1:5 / b|1:2", "could mean 1 in 5 or 1 in 6"),
        ("Name|Chance / a|99% / b|<1%", "`<1%` cannot be read as a chance"),
        ("Name|Chance / a|50% / b|", "this row has no chance"),
        ("Fall|x / 0-10 ft|a / 10-20 ft|b", "could belong to either row"),
        ("Loot|x / 1-9 sp|a / 1-9 gp|b / 10+ gp|c", "mix the units"),
        ("d2|x / 1|a / ^|b / 2|c", "added to the row above"),
    ],
)
def test_doubt_is_reported(text, words):
    (table,), (message,) = read(text)
    assert words in message
    assert diagnostics_of(pack(table)) == []
