"""What is particular to rules in JavaScript: its numbers, its way of passing inputs, and the layout of its source."""

from itertools import product

import pytest

from both_targets import Both
from helpers import load_text
from in_node import NodeModule
from rulec.codegen.js.layout import fitted
from rulec.codegen.js.module import generate

MOST = 2**53 - 1
PACK = """
format: 1
title: Game
types:
  hero: {fields: {hp: int, constructor: {type: int, default: 2}}}
tables:
  ships: {columns: {hp: int, crew: int}, rows: {sloop: [3, 1], brig: [8, 2]}}
rules:
  hit: {inputs: {bonus: {type: int, default: 0}}, formula: d20 + bonus}
  fleet: {formula: list(ships)}
  same: {inputs: {x: int}, formula: x}
  tough: {inputs: {who: hero}, formula: who.hp * who.constructor}
  spare: {inputs: {have: 0..100, used: 0..100}, formula: have - used * 2}
"""


@pytest.fixture(scope="module")
def game():
    return NodeModule(load_text(PACK))


def refusal(game, call):
    return game.run(f"(g) => {{ try {{ {call}; }} catch (e) {{ return e instanceof g.RuleError && e.message; }} }}")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("g.hit({ bonu: 2 })", "`hit` has no input `bonu`; it has bonus"),
        ("g.hit(2)", "takes its inputs as one object"),
        ("g.hit(new Map([['bonus', 2]]))", "takes its inputs as one object"),
        ("g.hit({ dice: new g.Dice(1) })", "as the second argument"),
        ("g.hit({}, new g.Dice(1))", "the second argument must be"),
        ("g.hit({}, { seed: 1 })", "the second argument must be"),
        ("g.hit({}, { dice: 0 })", "the second argument must be"),
        ("g.same()", "`x`"),
        ("g.tough({ who: { hp: 1, mp: 2 } })", "has no field `mp`"),
    ],
)
def test_a_wrong_call_is_refused_and_never_ignored(game, call, words):
    assert words in refusal(game, call)


def test_a_field_named_like_an_inherited_property_takes_its_default(game):
    assert game.run("(g) => [g.tough({ who: { hp: 4 } }), g.tough({ who: { hp: 4, constructor: 3 } })]") == [8, 12]


def test_minus_zero_comes_in_as_zero(game):
    assert game.run("(g) => Object.is(g.same({ x: -0 }), 0)")


def test_a_caller_cannot_reorder_a_table(game):
    script = "(g) => { try { g.fleet().reverse(); } catch {} return g.fleet(); }"
    assert game.run(script) == ["sloop", "brig"]


def test_bounded_sums_have_no_check():
    assert "  return have - used * 2;\n" in generate(load_text(PACK).pack)


FORMULAS = [
    "a + b - c",
    "a - (b - c)",
    "a * b * c",
    "a * b + c",
    "(a + b) * c",
    "abs(a) + abs(b) + abs(c)",
    "abs(a) + abs(b) - abs(c)",
    "0 - abs(a) - abs(b) + abs(c)",
    "(abs(a) + b) * (abs(c) + 1)",
    "-a * min(max(b, -1), 1)",
    "floor(a / b) + ceil(a / c)",
    "trunc(a / b)",
    "sum(x * 2 for x in [a, b, c])",
]


def test_a_sum_near_the_largest_exact_number_is_right_or_refused():
    rules = "".join(
        f"  r{at}: {{inputs: {{a: int, b: int, c: int}}, formula: '{each}'}}\n" for at, each in enumerate(FORMULAS)
    )
    both = Both(load_text(f"format: 1\ntitle: Sums\nrules:\n{rules}"))
    refused = 0
    for name, values in product(both.program.pack.rules, product([-MOST, -2, 0, 3, MOST], repeat=3)):
        given = dict(zip("abc", values, strict=True))
        if "holds exactly" in (both.node.call(name, given).refusal or ""):
            assert MOST in map(abs, values)
            refused += 1
        else:
            both.agree(name, given)
    assert refused


def test_a_long_choice_breaks_before_each_part():
    test, then, otherwise = "t" * 40, "a" * 40, "b" * 40
    assert fitted([f"return {test} ? {then} : {otherwise};"]) == [f"return {test}", f"  ? {then}", f"  : {otherwise};"]


@pytest.mark.parametrize("quoted", ['"{}"', "`{} ${{f(`a, b`, {{ c }})}}, d`", "x; // {}"])
def test_text_is_never_broken(quoted):
    line = "return " + quoted.format("one, (two ? three : four) && five " * 5)
    assert fitted([line]) == [line]
