"""Grids, charts and worked examples, against figures worked out by hand."""

import pytest

from helpers import first_sheet, load_text, pack_text
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Report
from rulec.pipeline import compile_pack
from rulec.sheets.view.compose import compose

GAME = """
options:
  soft_landing: {type: int, default: 1, about: Dice saved by water.}
tables:
  falling: {by: {height: int}, columns: {hurt: int}, rows: {up to 10: 1, 11+: 2}}
  weather: {roll: 2d6, rows: {2-6: Dry, 7-12: Rain}}
rules:
  fall:
    about: Roll for it.
    inputs: {height: int, wet: {type: bool, default: no}}
    require: {height < 100: Too high.}
    steps:
      pool: falling(height).hurt - (if wet then soft_landing else 0)
      damage: (max(pool, 0))d6
    returns: [pool, damage]
  long:
    steps: {a: d6, b: a + 1, c: b + 1, e: c + 1, f: e + 1, g: f + 1, h: g + 1, i: h + 1}
    returns: i
  coins:
    inputs: {tosses: int}
    steps:
      tossed: {for: n in 1..tosses, start: {up: 0, last: 0}, steps: {face: d2}, next: {up: up + face - 1, last: face}}
    returns: {heads: tossed.up, last: tossed.last}
  twice:
    steps: {first: long(), both: first * 2}
    returns: both
sheets:
  aid:
    show:
      - %s
"""


def shown(item):
    return first_sheet(load_text(GAME % item)).entries[0]


def told(entry):
    return [f"{line.label} {line.text}".strip() for line in entry.example]


def with_house_rule(item, house):
    base = PackFiles("game", [File("game.yaml", pack_text(GAME % item).encode())])
    files, report = [File("house.yaml", pack_text(f"title: House\nextends: game\n{house}").encode())], Report()
    program = compile_pack(PackFiles("house", files, [base]), report)
    report.raise_errors()
    return compose(program, None, report), report.in_order()


def test_a_grid_of_chances():
    entry = shown("{grid: fall, down: {height: [5, 20, 100]}, across: {wet: [no, yes]}, cell: chance(damage >= 5)}")
    # 2 faces of 6 on one die, and 30 throws of 36 on two.
    assert entry.table.rows == (("5", "33%", "0%"), ("20", "83%", "33%"), ("100", "—", "—"))
    assert entry.about == ("Chance that Damage ≥ 5.",)
    assert entry.notes == ("— marks what the rules do not allow.",)


def test_a_grid_with_a_column_for_each_figure():
    entry = shown("{grid: fall, down: {height: [5, 20]}, cell: {Dice: pool, Hurt: mean(damage)}, given: {wet: no}}")
    assert (entry.table.header, entry.table.rows) == (
        ("Height", "Dice", "Hurt"),
        (("5", "1", "3.5"), ("20", "2", "7.0")),
    )


def test_figures_that_share_a_walk_keep_their_own_answers():
    figures = "{Mean: mean(heads), Any: chance(heads > 0), Last: chance(last == 2), Both: chance(heads > last)}"
    entry = shown(f"{{grid: coins, down: {{tosses: [1, 2, 3]}}, cell: {figures}}}")
    assert entry.table.rows == (
        ("1", "0.5", "50%", "50%", "0%"),
        ("2", "1.0", "75%", "50%", "0%"),
        ("3", "1.5", "88%", "50%", "25%"),  # Only heads, heads, tails and three heads beat the last face.
    )


def test_a_caption_can_be_left_off():
    item = "{grid: fall, down: {height: [5]}, across: {wet: [no]}, cell: mean(damage)%s}"
    assert (shown(item % "").about, shown(item % ", about: no").about) == (("Average damage.",), ())


def test_a_chart_of_two_dice():
    entry = shown("{chart: fall, given: {height: 20}, of: damage}")
    chart = entry.chart
    assert [bar.chance for bar in chart.bars] == [f"{n}%" for n in (3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3)]
    assert [bar.length for bar in chart.bars][2::3] == [0.5, 1, 0.5]
    assert (chart.subject, chart.summary, entry.about) == ("Damage", "Average 7.0", ("With Height 20.",))


def test_a_chart_of_a_table():
    bars = shown("{chart: weather, of: result}").chart.bars
    assert {bar.label: bar.chance for bar in bars} == {"Dry": "42%", "Rain": "58%"}


def test_an_option_alone_says_what_its_value_is():
    entry = shown("soft_landing")
    assert (entry.title, entry.about) == ("Soft landing: 1", ("Dice saved by water.",))


def test_a_worked_example_tells_the_steps():
    lines = told(shown("{rule: fall, example: {given: {height: 20}, dice: [6, 1]}}"))
    assert lines[0] == "Example: Height 20"
    assert lines[-2:] == ["Damage: 7 (rolled 6, 1 on 2d6)", "Result: Pool 2, Damage 7"]


def test_a_worked_example_of_a_table():
    assert told(shown("{table: weather, example: {dice: [3, 4]}}"))[1:3] == [
        "Rolled 3, 4 on 2d6",
        "Weather (Roll 7), row 7–12: Rain",
    ]


def test_a_long_example_keeps_its_rolls_and_its_last_steps():
    lines = told(shown("{rule: long, example: {dice: [2]}}"))
    assert (len(lines), lines[1], lines[-1]) == (7, "A: rolled 2 on a d6", "I: 9 (H 8 + 1)")


def test_an_example_tells_only_the_dice_of_a_rule_that_it_calls():
    lines = told(shown("{rule: twice, example: {dice: [2]}}"))
    assert lines == ["Example:", "First: 9 (rolled 2 on a d6)", "Both: 18 (First 9 × 2)"]


def test_an_example_without_dice_is_the_same_every_time():
    assert len({shown("{rule: fall, example: {given: {height: 20}}}").example for _ in range(4)}) == 1


MORE_DICE = "change:\n  tables: {falling: {rows: {11+: {hurt: 3}}}}\n"
EXAMPLE = "{rule: fall, example: {given: {height: 20}, dice: [6, 1]}}"


def test_an_inherited_example_rolls_afresh_if_its_dice_no_longer_fit():
    sheets, messages = with_house_rule(EXAMPLE, MORE_DICE)
    assert not messages
    assert "on 3d6" in told(sheets[0].entries[0])[-2]


def test_a_house_rule_answers_for_the_dice_of_its_own_example():
    _, messages = with_house_rule("fall", MORE_DICE + f"  sheets: {{aid: {{show: [{EXAMPLE}]}}}}")
    assert [(each.code, each.span.source.path) for each in messages] == [("example", "house.yaml")]


@pytest.mark.parametrize("item", ["{rule: fall, about: no}", "{chart: fall, given: {height: 5}, of: damage}"])
def test_house_rules_stay_marked(item):
    sheets, _ = with_house_rule(item, "change: {rules: {fall: {steps: {damage: pool * 2}}}}")
    assert sheets[0].entries[0].marks == ("◆ House rule",)


def test_a_house_rule_may_give_panels_to_a_sheet_that_had_none():
    sheets, messages = with_house_rule("fall", "change: {sheets: {aid: {panels: [{title: Sky, show: [weather]}]}}}")
    assert not messages
    assert [(each.title, each.entries[0].name) for each in sheets[0].sections] == [("Sky", "weather")]
    assert not sheets[0].head.about


def test_a_special_die_has_its_own_heading_and_is_told_among_the_dice():
    table, example = first_sheet(
        load_text("""
        tables: {omen: {heading: Face, columns: {worth: int}, rows: {Skull: 0, Star: 5}}}
        rules:
          throw: {formula: d6 + roll(omen).worth}
          luck: {steps: {thrown: throw()}, returns: thrown + 1}
        sheets: {aid: {show: [omen, {rule: luck, example: {dice: [4, Star]}}]}}
    """)
    ).entries
    assert table.table.header == ("d4", "Face", "Worth")
    assert "9 (rolled 4 on a d6, then Star)" in [line.text for line in example.example]
