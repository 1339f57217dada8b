"""Seeded random packs give the same faces, results and refusals in Node as in Python."""

from itertools import product
from random import Random

import pytest

from both_targets import Both
from helpers import load_text
from random_decks import deck_pack
from random_formulas import Formulas
from random_lookups import lookup_pack, wide_table
from random_packs import formula_pack, odd_pack, seeds
from random_pools import pool_pack
from random_rules import Rules

RULE_PACKS = {
    "rules": lambda random: Rules(random).pack(12),
    "pools": lambda random: pool_pack(random, 12),
    "decks": lambda random: deck_pack(random, 12),
}


@pytest.mark.parametrize("seed", seeds(8))
def test_formulas(seed):
    text, trees, maker = formula_pack(seed)
    both = Both(load_text(text))
    for name, throw in product(trees, range(5)):
        both.agree(name, maker.inputs(), throw)


def test_odd_formulas():
    both, maker = Both(load_text(odd_pack())), Formulas(Random(0))
    for name, throw in product(both.program.pack.rules, seeds(4)):
        both.agree(name, maker.inputs(), throw)


@pytest.mark.parametrize("seed", seeds(4))
@pytest.mark.parametrize("kind", RULE_PACKS)
def test_rules(kind, seed):
    text, tried = RULE_PACKS[kind](Random(seed))
    both = Both(load_text(text))
    for name, throw in product(tried, range(8)):
        both.agree(name, {"a": throw % 4}, throw)


@pytest.mark.parametrize("seed", seeds(10))
def test_lookups_and_rolls(seed):
    random = Random(seed)
    text, lookups = lookup_pack(random)
    both = Both(load_text(text))
    for name, lookup in lookups.items():
        keys = [key.name for key in both.program.pack.tables[name].keys]
        cases = list(product(*lookup.values))
        for values in random.sample(cases, min(len(cases), 60)):
            both.agree(name, dict(zip(keys, values, strict=True)))
    size = {"k1": "big"} if "by" in lookups["rolled"].table else {}
    for throw, modifier in enumerate(range(-4, 5)):
        both.agree("rolled", size | {"modifier": modifier}, throw)
        both.agree("draw", {"apart": throw % 2 == 0}, throw)


@pytest.mark.parametrize("seed", seeds(10))
def test_wide_ranges(seed):
    text, spans = wide_table(Random(seed))
    both = Both(load_text(text))
    for edge in {low + step for low, _, _ in spans for step in (-1, 0)} | {spans[-1][1], spans[-1][1] + 1}:
        if edge < 2**53:
            both.agree("wide", {"n": edge})
        else:
            assert both.node.call("wide", {"n": edge}).refusal


@pytest.mark.parametrize("rows", [31, 32, 33, 53, 54, 64, 65, 200])
def test_rows_past_the_width_of_a_mask(rows):
    cells = [f"[{row}+, up to {row + 2}, {row}]" for row in range(rows)]
    head = "by: {x: int, y: int}, columns: {n: int}, match: all"
    both = Both(load_text(f"tables:\n  t: {{{head}, rows: [{', '.join(cells)}]}}"))
    for x in range(rows + 1):
        found = both.agree("t", {"x": x, "y": x}).value
        assert [row["n"] for row in found] == [row for row in range(rows) if row <= x <= row + 2]
