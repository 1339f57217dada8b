"""The checker's messages about tables. What valid ones give is in tests/conformance."""

import pytest

from language.trying import errors, warnings


def table(body):
    return f"""
    types: {{size: {{one_of: [small, mid, big]}}}}
    tables: {{t: {{{body}}}}}
    """


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("roll: d6, rows: {1-2: a, 4-6: b}", "gap"),
        ("roll: d6, modifier: -1..1, rows: {1-6: a}", "gap"),
        ("by: {x: size}, rows: {small: a}", "gap"),
        ("by: {x: number}, rows: {1-2: a, 3-4: b}", "gap"),
        ("roll: d6, rows: {1-3: a, 3-6: b}", "overlap"),
        ("rows: [$(roll(t)), a $(roll(t))]", "cycle"),
        ("by: {x: int}, rows: {otherwise: a, 1: b}", "key"),
        ("by: {x: int, y: int}, rows: [[otherwise, a], [1, 1, b]]", "key"),
        ("columns: {a: int, b: {formula: a + d6}}, rows: {X: 1}", "type"),
    ],
)
def test_faulty_table(body, code):
    assert set(errors(table(body))) == {code}


def test_a_row_that_cannot_be_rolled_is_a_warning():
    assert warnings(table("roll: 2d6, rows: {1: a, 2-12: b}")) == ["unreachable"]
