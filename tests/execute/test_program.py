from fractions import Fraction

import pytest

from helpers import diagnostics_of, load_text
from rulec.execute.call import attempt

PACK = """
    types:
      kit: {fields: {class: int, weight: number}}
    options:
      spare: {type: kit, default: [1, 1/2]}
    tables:
      sizes:
        columns: {span: int, load: {formula: span * spare.weight}}
        rows: {Small: 1, Big: 4}
      omens:
        roll: d6
        modifier: -1..1
        columns: {sign: text, again: {formula: sign}}
        rows: {3 or less: Calm, 4+: $(d4) crows}
    rules:
      pack_up:
        inputs: {from: kit}
        returns: {lambda: from.class + spare.class, kits: "[from, spare]"}
"""


@pytest.fixture(scope="module")
def program():
    return load_text(PACK)


def call(program, name, given, dice=()):
    return attempt(program.loaded, program.subject(name, given), given, dice)


def test_records_come_back_under_the_designers_names(program):
    kit = {"class": 2, "weight": 3}
    assert call(program, "pack_up", {"from": kit}).value == {
        "lambda": 3,
        "kits": (kit, {"class": 1, "weight": Fraction(1, 2)}),
    }


@pytest.mark.parametrize(
    ("name", "given", "dice", "field", "value"),
    [
        ("sizes", {"name": "Big"}, [], "load", 2),
        ("sizes", {}, ["small"], "name", "Small"),
        ("omens", {"roll": 3}, [], "sign", "Calm"),
        ("omens", {"roll": 3, "modifier": 1}, [2], "sign", "2 crows"),
        ("omens", {"modifier": -1}, [4], "again", "Calm"),
    ],
)
def test_a_table_is_looked_up_with_its_key_and_rolled_without(program, name, given, dice, field, value):
    assert call(program, name, given, dice).value[field] == value


def test_a_lookups_modifier_is_held_to_its_bounds(program):
    assert call(program, "omens", {"roll": 1, "modifier": 2}).refusal == "`modifier` must be from -1 to 1, not 2"


def test_other_options_share_no_columns_with_the_packs_own(program):
    sizes = program.pack.tables["sizes"]
    assert program.row_values(sizes, 1) == {"span": 4, "load": 2}
    assert program.with_options({"spare": {"class": 0, "weight": 5}}).row_values(sizes, 1)["load"] == 20
    assert program.row_values(sizes, 1)["load"] == 2


def test_a_column_that_waits_for_dice_is_not_worked_out(program):
    omens = program.pack.tables["omens"]
    assert [program.row_values(omens, index)["again"] for index in (0, 1)] == ["Calm", "$(sign)"]


def test_a_column_that_fails_is_an_error_at_its_row():
    (error,) = diagnostics_of("""
        tables:
          pace:
            columns: {speed: int, hours: {formula: 24 / speed}}
            rows:
              Walk: 3
              Rest: 0
              Sleep: 0
    """)
    assert error.span.line == 6
    assert "`hours` cannot be worked out for the row `Rest`: division by zero" in error.message
    assert "1 other row" in error.hint
