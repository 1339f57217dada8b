"""For random rules, the odds are those of the generated code over every sequence of dice, refusals included."""

from random import Random

import pytest

from every_roll import TooManyWays, walked, with_refusals
from helpers import load_text
from random_formulas import spell
from random_packs import as_yaml, formula_pack, seeds
from random_rules import Rules
from rulec.api import LoadedPack


@pytest.mark.parametrize("seed", seeds(30))
def test_odds_match_every_sequence_of_dice(seed):
    text, rules = Rules(Random(seed)).pack(12)
    pack, tried = LoadedPack(load_text(text), ()), 0
    for name, rule in rules.items():
        for field in [None, *(rule["returns"] if isinstance(rule["returns"], list) else ())]:
            inputs = {"a": seed % 3}
            try:
                expected = walked(pack, name, inputs, field, most=600)
            except TooManyWays:
                break
            odds = pack.odds(name, inputs, field)
            assert with_refusals(odds) == expected, (field, as_yaml(rule))
            assert odds.exact
            tried += 1
    assert tried


@pytest.mark.parametrize("seed", seeds(4))
def test_odds_of_formulas_with_fractions_members_and_text(seed):
    text, trees, maker = formula_pack(4 * seed + 3)  # These seeds give small dice.
    pack = LoadedPack(load_text(text), ())
    for name, tree in trees.items():
        inputs = maker.inputs()
        assert with_refusals(pack.odds(name, inputs)) == walked(pack, name, inputs), (spell(tree), inputs)
