"""A runaway rule ends at the same limit in both targets, and a number that JavaScript cannot hold is never rounded."""

from fractions import Fraction

import pytest

from both_targets import Both
from helpers import load_text
from random_packs import as_yaml
from runaway_packs import RECORDS, TABLES, TEXT, steps

RUNAWAYS = {
    "tables": TABLES,
    "longer lists": steps("[1]", "X + X", 60),
    "deeper lists": steps("[d2]", f"[{', '.join('X' * 30)}]", 8, "X == X"),
    "lists of lists": steps("list(1..50000)", "list(X for i in 1..50000)", 1),
    "records": RECORDS,
    "text": steps(*TEXT, 60),
    "list of text": steps(*TEXT, 18, "list(X for i in 1..100000)"),
    "list in text": steps(*TEXT, 18, """{text: "$([X, X, X])"}"""),
    "fractions": steps("d2 / 7", "X * X", 20),
    "endless walk": "rules: {r: {returns: w, steps: {w: {start: {x: d2}, while: x > 0, next: {x: 3 - x}}}}}",
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_is_refused_in_the_same_words(kind):
    both = Both(load_text(RUNAWAYS[kind]))
    with pytest.raises(both.program.module.RuleError) as caught:
        both.program.module.r(dice=both.program.module.Dice(1))
    assert both.node.call("r", {}, 1, log=False).refusal == str(caught.value)


def rule_of(formula):
    return Both(load_text(as_yaml({"rules": {"r": {"inputs": {"n": "int"}, "formula": formula}}})))


@pytest.mark.parametrize(
    ("formula", "most"),
    [
        ("(n)d2", 100_000),
        ("max(faces((n)d6))", 100_000),
        ("d(n)", 10**12),
        ("count(i > 0 for i in 1..n)", 1_000_000),
        ("(1 / 10) ^ n > 0", 999),
    ],
)
def test_a_limit_falls_at_the_same_place(formula, most):
    both = rule_of(formula)
    assert both.agree("r", {"n": most}).refusal is None
    assert both.agree("r", {"n": most + 1}).refusal


@pytest.mark.parametrize("formula", ["max(1..n)", "min(sort(1..n))", "length((1..n) + (1..n))", "sum(unique(1..n))"])
def test_a_long_list_does_not_overflow_the_stack(formula):
    assert rule_of(formula).agree("r", {"n": 200_000}).refusal is None


def test_a_result_is_as_long_as_its_characters_and_not_its_utf_16_units():
    both = Both(load_text(steps("{text: 🎲🎲🎲}", TEXT[1], 18)))
    assert len(both.agree("r", {}).value) == 3 * 2**18


LARGE = """n + 1; n + n - n; n * 3 - n * 2; -n - 2; n * n; n * n / n; n ^ 2 mod 7; (n + 2) mod 2; n / 3; floor(n / 3)
    n mod 10; -n mod 10; round(n / 2); ceil(n / 7); sum([n, 2, -n]); sum(n for i in 1..3) - n - n; abs(-n) + 2 > n + 1
    n / (1 / 3); n + 1 / 2; n / 2 + n / 2 + 2; floor(n * 1.5); n + 2 == n + 1; length(n..n + 2); trunc(-n / 10); n + d2 + 1
    1 / n / n; (n - 1) / n < n / (n - 1); 2 ^ 53 + 1 - n; 9007199254740993 - n; n < 9007199254740993; 0 * -n; -n mod 1"""


@pytest.mark.parametrize("formula", LARGE.replace("\n    ", "; ").split("; "))
def test_a_large_number_is_exact_or_refused(formula):
    both = rule_of(formula)
    for n in (5, 2**26 + 1, 94906267, 2**31, 2**32 + 1, 2**52 + 1, 2**53 - 2, 2**53 - 1):
        refusal = both.node.call("r", {"n": n}, 0).refusal
        if refusal is None or (n < 2**26 and "53" not in formula and "900" not in formula):
            both.agree("r", {"n": n})
        else:
            assert "9,007,199,254,740,991" in refusal or both.agree("r", {"n": n})


def test_a_fraction_may_have_parts_of_any_size():
    both = Both(load_text("rules: {r: {inputs: {q: number}, formula: q * q + 1 / 3}}"))
    assert both.agree("r", {"q": Fraction(10**30 + 1, 10**30)}).refusal is None
