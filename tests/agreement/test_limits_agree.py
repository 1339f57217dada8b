"""A runaway rule ends at the same limit in both targets, and a number that JavaScript cannot hold is never rounded."""

from fractions import Fraction
from random import Random

import pytest

from both_targets import Both
from helpers import load_text
from random_formulas import spell
from random_packs import as_yaml, formula_pack, seeds
from runaway_packs import RECORDS, TABLES, TEXT, levels, rule, steps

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


EDGES = (2**26 + 1, 94906267, 2**31, 2**32 + 1, 2**52 + 1, 2**53 - 2, 2**53 - 1)
LARGE = """n + 1; n + n - n; n * 3 - n * 2; -n - 2; n * n; n * n / n; n ^ 2 mod 7; (n + 2) mod 2; floor(n / 3)
    n mod 10; -n mod 10; round(n / 2); ceil(n / 7); sum([n, 2, -n]); sum(n for i in 1..3) - n - n; abs(-n) + 2 > n + 1
    n / (1 / 3); n + 1 / 2; n / 2 + n / 2 + 2; floor(n * 1.5); n + 2 == n + 1; length(n..n + 2); trunc(-n / 10)
    1 / n / n; (n - 1) / n < n / (n - 1); 2 ^ 53 + 1 - n; 9007199254740993 - n; n < 9007199254740993; 0 * -n
    n + d2 + 1; -n mod 1"""


@pytest.mark.parametrize("formula", LARGE.replace("\n    ", "; ").split("; "))
def test_a_large_number_is_exact_or_refused(formula):
    both = rule_of(formula)
    answered = [both.agree_unless_too_large("r", {"n": n}) for n in (5, *EDGES)]
    assert answered[0] or "53" in formula or "9007" in formula


@pytest.mark.parametrize("seed", seeds(4))
def test_random_formulas_on_large_numbers_are_exact_or_refused(seed):
    text, trees, maker = formula_pack(seed)
    both, random, answered = Both(load_text(text)), Random(seed), []

    def large():
        return random.choice(EDGES) * random.choice([1, -1])

    for name, tree in trees.items():
        if ".." in spell(tree):
            continue  # A range of such a length only meets the limit on passes, slowly.
        for throw in range(6):
            given = maker.inputs() | {"a": large(), "q": Fraction(large(), random.randint(1, 4))}
            given["xs"] = tuple(large() for _ in given["xs"])
            answered.append(both.agree_unless_too_large(name, given, throw))
    assert sum(answered) > len(answered) / 2


def test_a_fraction_may_have_parts_of_any_size():
    both = Both(load_text("rules: {r: {inputs: {q: number}, formula: q * q + 1 / 3}}"))
    assert both.agree("r", {"q": Fraction(10**30 + 1, 10**30)}).refusal is None


DEEPEST = {
    "rules": rule("r98()") + "  r0: {formula: d6}\n" + levels(98, "  rHERE: {formula: rBELOW() + 1}\n"),
    "brackets": rule("abs(" * 95 + "d6" + ")" * 95),
    "conditions": rule("".join(f"if d100 == {at} then {at} else " for at in range(1, 90)) + "0"),
    "a table that rolls itself": rule("roll(t)") + "tables: {t: {roll: d1000, rows: {1-999: $(roll(t))a, 1000: b}}}",
    "many steps": steps("d6", "X + 1", 3000),
}


@pytest.mark.parametrize("kind", DEEPEST)
def test_the_deepest_packs_run_alike(kind):
    Both(load_text(DEEPEST[kind])).agree("r", {})
