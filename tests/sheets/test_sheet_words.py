"""What the view of a sheet says."""

import pytest

from helpers import first_sheet, load_text
from rulec.model.types import BOOL, INT
from rulec.sheets.view.tables import table_view
from rulec.syntax.paper import Paper, read_paper
from rulec.wording.values import key_words, member_words

WORLD = """
options:
  most: {type: int, default: 20}
tables:
  gems: {rows: [agate, opal]}
  sizes:
    columns: {reach: int, bulk: int}
    rows: {small: [1, 1], very_big: [2, 5]}
rules:
  bonus: {inputs: {level: int}, formula: level + 1}
  it:
    inputs: {a: int, b: {type: int, label: Armour}, xs: list of int, size: sizes, maybe: int or none}
    formula: >-
      %s
"""


def view_of(yaml):
    program = load_text(yaml)
    return table_view(program, program.pack.tables["t"])


def steps_of(yaml):
    entry = next(entry for entry in first_sheet(load_text(yaml)).entries if entry.title == "It")
    return ["  " * line.depth + f"{line.label} {line.text}".strip() for line in entry.steps]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("(a + b) * -2", "(A + Armour) × −2"),
        ("a - (b - 1)", "A − (Armour − 1)"),
        ("a / (b * 2)", "A ÷ (Armour × 2)"),
        ("floor(a / 2) + 1", "(A ÷ 2, rounded down) + 1"),
        ("a >= 1 and (b != 2 or a <= 3)", "A ≥ 1 and (Armour ≠ 2 or A ≤ 3)"),
        ("not (a > 1 and b > 1)", "not (A > 1 and Armour > 1)"),
        ("max(a, 0)", "A, but no less than 0"),
        ("min(a, b, most)", "the lowest of A, Armour and Most (20)"),
        ("clamp(a, 1, 6)", "A, kept between 1 and 6"),
        ("(a + 1) mod 3", "the remainder of (A + 1) ÷ 3"),
        ("a ^ 2", "A to the power of 2"),
        ("a in 1..3", "A is from 1 to 3"),
        ("a in [1, 3]", "A is one of 1 or 3"),
        ("size == very_big", "Size is very big"),
        ("size.reach", "Size’s Reach"),
        ("xs[1]", "item 1 of Xs"),
        ("default(maybe, 3)", "Maybe, or 3 if there is none"),
        ("4d6!kh3", "4d6, exploding, keeping the highest 3"),
        ("(a)d6 + d66", "(A)d6 + 1d66"),
        ("count(x > 3 for x in xs)", "how many of Xs are above 3"),
        ("sum(x * 2 for x in xs if x > 1)", "the total of (X × 2, for each X in Xs where X > 1)"),
        ("bonus(a + 1)", "Bonus (Level: A + 1)"),
        ("roll(gems).result", "a roll on Gems"),
        ("length(rolls(gems, 2, different = yes))", "the number of items in (2 rolls on Gems, all different)"),
        ("if a > 1 then 2 else 3", "if A > 1, then 2; otherwise 3"),
    ],
)
def test_a_formula_in_words(formula, words):
    is_claim = load_text(WORLD % formula).pack.rules["it"].result_type == BOOL
    assert steps_of(WORLD % formula) == [
        f"The result is yes if {words}; otherwise no" if is_claim else f"The result is {words}"
    ]


def test_requirements_cases_and_walks_in_words():
    assert steps_of("""
        rules:
          it:
            inputs: {days: int}
            require: {days >= 1: Too few.}
            steps:
              pace: {when: {days > 5: 3, days > 2: 2, otherwise: 1}}
              trip:
                for: day in 1..days
                start: {miles: 0}
                while: miles < 9
                next: {miles: miles + pace}
            returns: {pace: pace, gone: trip.miles}
    """) == [
        "Only if Days ≥ 1; otherwise “Too few.”",
        "Pace is the first that fits:",
        "  if Days > 5, then 3",
        "  if Days > 2, then 2",
        "  otherwise 1",
        "Trip starts with:",
        "  Miles = 0",
        "For each Day from 1 to Days, while Miles < 9:",
        "  Miles becomes Miles + Pace",
        "Gone = Miles",
        "Gives: Pace, Gone",
    ]


def test_a_rule_with_prose_prints_that_and_its_inputs():
    yaml = "rules: {it: {about: Add one., inputs: {stat: {type: -3..3, signed: yes, default: 1}}, formula: stat + 1}}"
    (entry,) = first_sheet(load_text(yaml)).entries
    assert (entry.about, entry.steps) == (("Add one.",), ())
    assert [(line.label, line.text) for line in entry.inputs] == [("Stat", "−3 to +3; default +1")]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("01-05", "01–05"),
        ("1 .. 5", "1–5"),
        ("-4 - -1", "−4 to −1"),
        ("-4--1", "−4 to −1"),
        ("-2 to -1", "−2 to −1"),
        ("-3", "−3"),
        ("1, 3-4, -8", "1, 3–4, −8"),
        ("6-", "6 or less"),
        ("<= -2", "≤ −2"),
        ("up to -2", "up to −2"),
        ("100-1,500 lb", "100–1,500 lb"),
        ("10+", "10+"),
        ("-", "—"),
    ],
)
def test_keys_get_real_dashes(key, words):
    assert key_words(key, INT) == words


def test_values_stay_as_written_and_only_numbers_get_minus_signs():
    view = view_of("""
        types: {weight: {units: {lb: 1, tons: 2000}}}
        tables:
          t:
            columns: {load: weight or none, shift: int, says: text, tags: list of weight, twice: {formula: shift * 2}}
            rows:
              Cloth | Glass: [2 tons, -3, -3 or 1-2, [1 lb, 3 tons]]
              Ice: [none, +1, No, []]
    """)
    assert view.header == ("Name", "Load", "Shift", "Says", "Tags", "Twice")
    assert view.aligns == ("left", "right", "right", "left", "left", "right")
    assert view.rows == (
        ("Cloth, Glass", "2 tons", "−3", "-3 or 1-2", "1 lb, 3 tons", "−6"),
        ("Ice", "—", "+1", "No", "—", "2"),
    )


def test_joined_rows_part_where_a_formula_tells_them_apart():
    view = view_of("tables: {t: {columns: {n: int, place: {formula: position(name)}}, rows: {a | b: 7}}}")
    assert view.rows == (("a", "7", "1"), ("b", "7", "2"))


def test_a_grid_prints_as_a_grid():
    view = view_of("""
        tables:
          t: {roll: d6, by: {rank: 1..3}, columns: {hits: int}, across: [1, 2-3], rows: {1-4: [0, 1], 5-6: [2, 3]}}
    """)
    assert (view.across, view.header) == ("Hits by Rank", ("d6", "1", "2–3"))
    assert view.rows == (("1–4", "0", "1"), ("5–6", "2", "3"))


def test_several_keys_each_get_a_column():
    view = view_of("tables: {t: {by: {size: 1..2, wet: bool}, rows: [[1, any, a], [2, yes, b], [2, no, c]]}}")
    assert (view.keys, view.rows) == (2, (("1", "any", "a"), ("2", "yes", "b"), ("2", "no", "c")))


def test_formulas_in_cells_print_in_words():
    view = view_of("""
        options: {fee: {type: int, default: 5}}
        tables:
          gems: {rows: [agate, opal]}
          t:
            columns: {says: text, again: {formula: says}}
            rows:
              - Rain for $(1d4) hours
              - $(2d6 * 10) gold and $(roll(gems))
              - Pay $(fee)
              - Type $$(this)
    """)
    said = ["Rain for 1d4 hours", "[2d6 × 10] gold and (roll on Gems)", "Pay 5", "Type $(this)"]
    assert [row[1] for row in view.rows] == said
    assert [row[2] for row in view.rows] == ["[Says]", "[Says]", "[Says]", "Type $(this)"]


def test_paper_sizes():
    assert read_paper("Letter") == Paper(612, 792)
    assert read_paper("A4") == read_paper("21 × 29.7 cm") == Paper(595.28, 841.89)
    assert read_paper("7 x 5 in") == Paper(504, 360)


@pytest.mark.parametrize("text", ["", "a9", "7 x 5", "0 x 5 in", "900 x 5 in"])
def test_a_paper_that_is_no_size_is_refused(text):
    with pytest.raises(ValueError, match="paper"):
        read_paper(text)


@pytest.mark.parametrize(("member", "words"), [("gm", "GM"), ("hostile_npc", "hostile NPC"), ("acid", "acid")])
def test_an_abbreviation_in_a_member_keeps_its_capitals(member, words):
    assert member_words(member) == words
