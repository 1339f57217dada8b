"""Values and names that the checker refuses, and the numbers that only Python can pass."""

from decimal import Decimal
from fractions import Fraction as F

import pytest

from helpers import load_text
from language.trying import WORLD, errors, with_rule


def defaulting(kind, written):
    return with_rule(f"{{inputs: {{x: {{type: {kind}, default: {written} }}}}, formula: x}}")


@pytest.mark.parametrize(
    ("kind", "written"),
    [("int", "1.5"), ("1..6", "7"), ("rank", "1.5d"), ("distance", "3 lb"), ("ground", "lava"), ("int", "1,000")],
)
def test_wrong_spelling(kind, written):
    assert len(errors(defaulting(kind, written))) == 1


@pytest.mark.parametrize("given", [0.1, Decimal("0.1"), F(1, 10)])
def test_numbers_from_python_are_exact(given):
    assert load_text(with_rule("{inputs: {x: number}, formula: x * 10}")).module.it(given) == 1


@pytest.mark.parametrize("name", ["_x", "d6", "mod", "otherwise", "yes"])
def test_bad_name(name):
    assert errors(f"{WORLD}  {name}: {{formula: 1}}") == ["name"]
