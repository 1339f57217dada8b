from fractions import Fraction

import pytest

from rulec.diagnostics import Fault, Source
from rulec.syntax.formula import tree
from rulec.syntax.formula.parser import parse_formula, parse_text
from rulec.syntax.yaml.nodes import Scalar


def scalar(text):
    return Scalar(Source("game.yaml", text), 0, len(text), text)


def bracketed(term):
    match term:
        case tree.Binary():
            return f"({bracketed(term.left)} {term.operator} {bracketed(term.right)})"
        case tree.Unary():
            return f"({term.operator} {bracketed(term.operand)})"
        case tree.Cases():
            return "(if {} then {} else {})".format(*map(bracketed, [*term.conditions, *term.results]))
    return term.text


@pytest.mark.parametrize(
    ("formula", "meaning"),
    [
        ("a + b * c", "(a + (b * c))"),
        ("a - b - c", "((a - b) - c)"),
        ("a / b mod c", "((a / b) mod c)"),
        ("-a ^ 2", "(- (a ^ 2))"),
        ("a ^ b ^ c", "(a ^ (b ^ c))"),
        ("a ^ -b * c", "((a ^ (- b)) * c)"),
        ("a or b and not c == e", "(a or (b and (not (c == e))))"),
        ("a not in 1..b + 1", "(a not in (1 .. (b + 1)))"),
        ("if a then b else c + 1", "(if a then b else (c + 1))"),
        ("a × b ÷ c − 1 ≥ 2", "((((a * b) / c) - 1) >= 2)"),
        ("-a.b[1]", "(- a.b[1])"),
        ("d6!=3", "(d6 != 3)"),
        ("order or index", "(order or index)"),
    ],
)
def test_precedence(formula, meaning):
    assert bracketed(parse_formula(scalar(formula))) == meaning


@pytest.mark.parametrize(("text", "value", "unit"), [("4d", 4, "d"), ("1/4 mile", Fraction(1, 4), "mile")])
def test_measures(text, value, unit):
    term = parse_formula(scalar(text))
    assert (term.value, term.unit) == (value, unit)


def test_dice_and_their_endings():
    dice = parse_formula(scalar("4d6r1ro2!kh3"))
    assert (dice.count.value, dice.die.value, dice.reroll, dice.reroll_once, dice.explode) == (4, 6, [1], [2], True)
    assert [(keep.how, keep.many.value) for keep in dice.keep] == [("kh", 3)]
    assert parse_formula(scalar("d66")).die == "66"
    assert parse_formula(scalar("d(66)")).die.value == 66


def test_text_with_formulas():
    words, formula, rest = parse_text(scalar("$$(not this) but $(max(d4, 2)) :)")).parts
    assert (words, formula.text, rest) == ("$(not this) but ", "max(d4, 2)", " :)")


@pytest.mark.parametrize(("formula", "column"), [("a + * b", 5), ("1,000 + a", 1), ("1–6", 2), ("2d6x", 4), ("a)", 2)])
def test_a_fault_points_inside_the_formula(formula, column):
    with pytest.raises(Fault) as caught:
        parse_formula(scalar(formula))
    assert [(each.code, each.span.column) for each in caught.value.diagnostics] == [("syntax", column)]
