"""The checker's messages about steps, and the verdicts on examples."""

import pytest

from helpers import load_text
from language.trying import errors, warnings, with_rule
from rulec.examples import run_examples


def test_a_step_hides_a_member_with_a_warning():
    pack = with_rule("{steps: {water: ground.earth}, returns: {same: soil == water}}")
    assert "hidden" in warnings(pack)


def test_steps_in_a_circle_are_refused():
    assert errors(with_rule("{steps: {a: b, b: a}, returns: a}")) == ["cycle"]


EXAMPLES = """
options: {bonus: {type: int, default: 1}}
tables:
  t:
    roll: d2
    modifier: 0..1
    by: {night: bool}
    rows: [[1, any, a], [2+, yes, b], [2+, no, c]]
    examples: [%s]
rules:
  it:
    inputs: {x: 0..3}
    steps: {a: d6 + x + bonus, b: dF}
    returns: [a, b]
    examples: [%s]
"""


@pytest.mark.parametrize(
    ("on_table", "on_rule", "status"),
    [
        ("{given: {roll: 1, modifier: 1, night: yes}, expect: {result: b}}", "", "passed"),
        ("{given: {night: no}, dice: [2], expect: c}", "", "passed"),
        ("", "{name: Big, given: {x: 1}, options: {bonus: 5}, dice: [2, −1], expect: {a: 8}}", "passed"),
        ("", "{given: {x: 4}, error: from 0 to 3}", "passed"),
        ("", "{given: {x: 1}, dice: [2, 0, 1], expect: {a: 4}}", "failed"),
        ("", "{given: {x: 1}, dice: [2, 0], expect: {a: 5}}", "failed"),
    ],
)
def test_example(on_table, on_rule, status):
    assert [each.status for each in run_examples(load_text(EXAMPLES % (on_table, on_rule)))] == [status]
