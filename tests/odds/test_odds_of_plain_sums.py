"""Sums of independent rolls need no plan, and still give the odds of the generated code, refusals included."""

import pickle
from fractions import Fraction
from itertools import product

import pytest

from every_roll import walked, with_refusals
from helpers import load_text
from random_packs import as_yaml
from rulec.api import LoadedPack
from rulec.odds.distribution import chances

CALLED = {
    "risky": {"inputs": {"n": "int"}, "formula": "6 mod (d3 - n)"},
    "picky": {
        "inputs": {"n": "int"},
        "steps": {"die": "d3"},
        "require": {"die > n": "too low"},
        "returns": "die",
    },
    "hits": {
        "inputs": {"n": "int"},
        "steps": {"pool": "if n == 1 then faces(2d2) else if n == 2 then faces(2d3kh1) else faces((n)d3)"},
        "returns": "sum(if x == 3 then 2 else x - n for x in pool if x != 2)",
    },
}
TERMS = [
    "2",
    "d3",
    "risky(a)",
    "picky(a)",
    "picky(3)",
    "hits(a)",
    "count(x > a for x in faces((a)d2))",
    "sum(2 mod (x - a) for x in faces(2d2))",
    "(d2 - picky(1))",
]


@pytest.mark.parametrize("sign", "+-")
@pytest.mark.parametrize("first", TERMS)
def test_each_pair_of_terms_matches_every_way_that_the_dice_can_fall(first, sign):
    rules = {
        f"rule{at}": {"inputs": {"a": "int"}, "formula": f"{first} {sign} {term}"} for at, term in enumerate(TERMS)
    }
    pack = LoadedPack(load_text(as_yaml({"rules": CALLED | rules})), ())
    for name, a in product(rules, (-1, 0, 1, 2)):
        assert with_refusals(pack.odds(name, {"a": a})) == walked(pack, name, {"a": a}), (rules[name], a)


def test_dice_after_a_certain_refusal_cut_nothing_off():
    rules = {"never": {"formula": "picky(3) + d6!"}, "sometimes": {"formula": "picky(2) + d6!"}}
    pack = LoadedPack(load_text(as_yaml({"rules": CALLED | rules})), ())
    assert pack.odds("never").cuts == 0
    assert not pack.odds("sometimes").exact


@pytest.mark.parametrize(("weight", "total"), [(1, 1), (6, 36), (35, 36), (2**70 * 5, 6**80)])
def test_chances_are_ordinary_fractions(weight, total):
    found, expected = chances(["hit"], [weight], total)["hit"], Fraction(weight, total)
    assert (type(found), repr(found), hash(found)) == (Fraction, repr(expected), hash(expected))
    assert pickle.loads(pickle.dumps(found)) + found == 2 * expected
