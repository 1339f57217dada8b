"""Pools are folded as they are thrown, however they are written, and the odds stay those of the generated code."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

from every_roll import TooManyWays, walked, with_refusals
from helpers import load_text
from random_packs import as_yaml, seeds
from random_pools import pool_pack
from rulec.api import LoadedPack
from rulec.odds.budget import Budget, TooLarge
from rulec.odds.caller import question_about
from rulec.odds.dice.convolution import summed
from rulec.odds.distribution import Distribution
from rulec.odds.questions import Asker

SIDES = (12, 12, 10, 10, 8, 8, 6, 4)
DICE = "[d12, d12, d10, d10, d8, d8, d6, d4]"
EACH_A_STEP = {f"die{at}": f"d{sides}" for at, sides in enumerate(SIDES)}
NAMES = f"[{', '.join(EACH_A_STEP)}]"
BEST_THREE = {
    "inline": {"formula": f"sum(highest({DICE}, 3))"},
    "steps": {"steps": {"pool": DICE, "best": "highest(pool, 3)", "total": "sum(best)"}, "returns": "total"},
    "a step for each die": {"steps": EACH_A_STEP | {"total": f"sum(highest({NAMES}, 3))"}, "returns": "total"},
    "sorted": {"steps": {"s": f"sort({DICE})", "total": "s[6] + s[7] + s[8]"}, "returns": "total"},
    "sorted steps": {"steps": EACH_A_STEP | {"s": f"sort({NAMES})", "total": "s[8] + s[7] + s[6]"}, "returns": "total"},
    "indexed": {"steps": {"s": f"highest({DICE}, 3)", "total": "s[1] + s[2] + s[3]"}, "returns": "total"},
    "pools": {"formula": "sum(highest(faces(2d12) + faces(2d10) + faces(2d8) + [d6, d4], 3))"},
    "a loop over sides": {"formula": f"sum(highest(list(d(n) for n in {list(SIDES)}), 3))"},
    "a list of dice": {
        "inputs": {"pool": {"type": "list of dice", "default": [f"d{sides}" for sides in SIDES]}},
        "formula": "sum(highest(list(roll(x) for x in pool), 3))",
    },
}
THROWN = {"b": "faces(5d6)", "s": "faces(3d6)", "g": "faces(2d6)"}
REROLLED = {
    "b2": "list(if again and x != 1 then d6 else x for x in b)",
    "s2": "list(if again then d6 else x for x in s)",
    "g2": "list(if again and x != 1 then d6 else x for x in g)",
}
SIXES = {"successes": "count(x == 6 for x in b2 + s2 + g2)"}
PUSHES = {
    "joined": THROWN | {"again": "count(x == 6 for x in b + s + g) == 0"} | REROLLED | SIXES,
    "any": THROWN | {"pool": "b + s + g", "again": "not any(x == 6 for x in pool)"} | REROLLED | SIXES,
    "counted apart": THROWN
    | {"sixes": " + ".join(f"count(x == 6 for x in {name})" for name in THROWN), "again": "sixes == 0"}
    | REROLLED
    | {"successes": " + ".join(f"count(x == 6 for x in {name})" for name in REROLLED)},
    "branches": THROWN
    | {"again": "all(x < 6 for x in b + s + g)"}
    | {f"{name}2": f"if again then list(if x == 1 then 1 else d6 for x in {name}) else {name}" for name in "bg"}
    | {"s2": "if again then faces(3d6) else s"}
    | SIXES,
    "filtered": THROWN
    | {"again": "length(list(x for x in b + s + g if x == 6)) == 0"}
    | {"rerolled": "list(d6 for x in b + g if x != 1) + list(d6 for x in s)"}
    | {"successes": "if again then count(x == 6 for x in rerolled) else count(x == 6 for x in b + s + g)"},
    "max": THROWN | {"again": "max(b + s + g) < 6"} | REROLLED | SIXES,
}


def asked(rule, most_work):
    program = load_text(as_yaml({"rules": {"rule": rule}}))
    return Asker(program, most_work=most_work).odds(question_about(program, program.pack.rules["rule"], None), {})


@pytest.fixture(scope="module")
def best_three():
    held = {(): 1}
    for sides in SIDES:
        before, held = held, Counter()
        for (best, ways), face in product(before.items(), range(1, sides + 1)):
            held[tuple(sorted((*best, face))[-3:])] += ways
    totals = Counter()
    for best, ways in held.items():
        totals[sum(best)] += Fraction(ways, held.total())
    return totals


@pytest.mark.parametrize("spelling", BEST_THREE)
def test_the_best_of_mixed_dice_takes_little_work(spelling, best_three):
    assert asked(BEST_THREE[spelling], most_work=5000).outcomes == best_three


@pytest.mark.parametrize("spelling", PUSHES)
def test_a_pushed_pool_takes_little_work(spelling):
    # Given no six at first, a base or gear die is rerolled four times in five, and so shows a six 2 times in 15.
    def binomial(dice, chance):
        return {hits: comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)}

    expected = binomial(10, Fraction(1, 6))
    pushed, expected[0] = expected[0], 0
    for (one, chance), (other, share) in product(
        binomial(7, Fraction(2, 15)).items(), binomial(3, Fraction(1, 6)).items()
    ):
        expected[one + other] += pushed * chance * share
    assert asked({"steps": PUSHES[spelling], "returns": "successes"}, most_work=20_000).outcomes == expected


@pytest.mark.parametrize(
    ("rule", "mean", "most_work"),
    [
        ({"formula": "40d20 + 1 + 2 + 3 + 4 - 5"}, 425, 20_000),
        (
            {"steps": {"p": "faces(60d6)"}, "returns": "sum(1000 for x in p if x == 6) + count(x == 1 for x in p)"},
            10_010,
            60_000,
        ),
        ({"steps": {"p": "faces(120d6)"}, "returns": "count(x > 3 for x in p) + count(x == 6 for x in p)"}, 80, 5_000),
    ],
)
def test_adding_terms_takes_little_work(rule, mean, most_work):
    assert sum(value * chance for value, chance in asked(rule, most_work).outcomes.items()) == mean


@pytest.mark.parametrize("seed", seeds(12))
def test_random_pools_match_every_sequence_of_dice(seed):
    text, rules = pool_pack(Random(seed), 16)
    pack, tried = LoadedPack(load_text(text), ()), 0
    for (name, rule), a in product(rules.items(), {seed % 3, 1}):
        try:
            expected = walked(pack, name, {"a": a}, most=600)
        except TooManyWays:
            continue
        assert with_refusals(pack.odds(name, {"a": a})) == expected, (a, as_yaml(rule))
        tried += 1
    assert tried


@pytest.mark.parametrize("seed", seeds(6))
def test_large_sums_of_unlike_dice_match_adding_one_at_a_time(seed):
    random, parts, expected = Random(seed), [], {0: 1}
    for _ in range(1 + seed % 3):
        weights = {face * (1 + seed % 2): random.randint(1, 10**9) for face in random.sample(range(-3, 4), 3)}
        parts.append((Distribution(weights, sum(weights.values())), 60))
        for _ in range(60):
            before, expected = expected, Counter()
            for (total, ways), (face, weight) in product(before.items(), weights.items()):
                expected[total + face] += ways * weight
    found = summed([(summed([part], Budget()), 1) for part in parts], Budget())
    shared, rest = divmod(expected.total(), found.total)
    assert rest == 0 and {total: ways * shared for total, ways in found.weights.items()} == expected


@pytest.mark.parametrize(
    "formula",
    [
        "2d3 - 2d2",
        "d2 - (2d3 - 2d2)",
        "2d3 + 4 - 2d2",
        "d2 - (3 - 2d3 + 1) + 2d2",
        "(2d2 - d3) - (d2 - 2dF)",
        "2d3 + 2d3ro2",
        "2 * d3 + 2d2 - 2d2 * 2",
        "6 / (2d2 - 2d2)",
        "d2 + d2 + d2 + d2 + d2 + d2 + d2 - 2d2",
        "count(x > 2 for x in faces(2d4)) - sum(2 * x for x in faces(2d2))",
    ],
)
def test_sums_of_sums_match_every_way_that_the_dice_can_fall(formula):
    pack = LoadedPack(load_text(as_yaml({"rules": {"rule": {"formula": formula}}})), ())
    odds = pack.odds("rule")
    assert with_refusals(odds) == walked(pack, "rule", {})
    assert list(odds.outcomes) == sorted(odds.outcomes)


@pytest.mark.parametrize("tally", ["sum(pool)", "count(x > 1 for x in pool)", "count(x == max(pool) for x in pool)"])
@pytest.mark.parametrize("result", ["first", "first + min(pool)", "first * length(pool)"])
def test_a_pool_that_is_tallied_at_once_may_still_be_read_again(tally, result):
    rule = {"steps": {"pool": "faces((d2)d3)", "first": tally}, "returns": result}
    pack = LoadedPack(load_text(as_yaml({"rules": {"rule": rule}})), ())
    assert with_refusals(pack.odds("rule")) == walked(pack, "rule", {})


@pytest.mark.parametrize("formula", ["faces(12d6)", "sort(faces(40d20))", "highest(faces(900d20), 5)"])
def test_a_question_that_is_plainly_too_large_is_refused_early(formula):
    program, shares = load_text(as_yaml({"rules": {"rule": {"formula": formula}}})), [0]
    with pytest.raises(TooLarge):
        Asker(program, progress=shares.append).odds(question_about(program, program.pack.rules["rule"], None), {})
    assert max(shares) < 0.05


@pytest.mark.parametrize("test", ["a == 1", "a == 2", "before > 9", "before >= 0", "before == a", "before > d2"])
def test_a_reroll_on_a_later_test_that_may_be_settled_already(test):
    steps = {"pool": "faces(2d3)", "before": "count(x == 3 for x in pool)", "again": test}
    steps |= {"last": "list(if again and x == 1 then d3 else x for x in pool)", "after": "sum(last)"}
    rule = {"inputs": {"a": "int"}, "steps": steps, "returns": ["before", "again", "after"]}
    pack = LoadedPack(load_text(as_yaml({"rules": {"rule": rule}})), ())
    assert with_refusals(pack.odds("rule", {"a": 1})) == walked(pack, "rule", {"a": 1})


@pytest.mark.parametrize("second", ["hits(1, 2)", "hits(2, 3)", "hits(d2, d3)"])
def test_a_pool_thrown_twice_is_scored_by_its_own_inputs_each_time(second):
    hits = {"inputs": {"size": "int", "least": "int"}, "formula": "count(x >= least for x in faces((size)d3))"}
    pack = LoadedPack(load_text(as_yaml({"rules": {"hits": hits, "rule": {"formula": f"hits(2, 2) - {second}"}}})), ())
    assert with_refusals(pack.odds("rule", {})) == walked(pack, "rule", {})


def test_a_roll_with_far_too_many_outcomes_for_its_rows_is_refused_before_it_is_made():
    program = load_text("rules: {it: {steps: {a: d5000, b: d(a + 20000)}, returns: a * b}}")
    shares = []
    with pytest.raises(TooLarge):
        Asker(program, progress=shares.append).odds(question_about(program, program.pack.rules["it"], None), {})
    assert max(shares) < 0.2


def test_a_roll_that_is_large_for_few_of_its_rows_is_not_refused():
    prize = {"inputs": {"purse": "int", "luck": "int"}, "formula": "if luck == 1 then purse + d400 else purse"}
    program = load_text(as_yaml({"rules": {"prize": prize, "loot": {"formula": "prize(d100, d30) > 400"}}}))
    question = question_about(program, program.pack.rules["loot"], None)
    # With luck, a purse of n passes 400 on n of the 400 faces, and n is 50.5 on average.
    assert Asker(program, most_work=900_000).odds(question, {}).outcomes[True] == Fraction(101, 2 * 400 * 30)


@pytest.mark.parametrize(
    ("rule", "mean"),
    [
        ({"formula": "count(x > 6 for x in pool(20))"}, 8),
        (
            {
                "steps": {"p": "pool(20)", "q": "pool(10)"},
                "returns": "count(x > 6 for x in p) - count(x > 8 for x in q)",
            },
            6,
        ),
        (
            {"steps": {"p": "if d2 == 1 then faces(20d10) else faces(25d8)"}, "returns": "count(x > 6 for x in p)"},
            Fraction(57, 8),
        ),
        ({"formula": "length(unique(faces(8d6)))"}, 6 - 6 * Fraction(5, 6) ** 8),
        ({"steps": {"p": "faces(8d6)", "u": "unique(p)"}, "returns": "length(u)"}, 6 - 6 * Fraction(5, 6) ** 8),
    ],
)
def test_a_pool_is_folded_wherever_it_comes_from(rule, mean):
    pool = {"inputs": {"n": "int"}, "formula": "faces((n)d10)"}
    program = load_text(as_yaml({"rules": {"pool": pool, "rule": rule}}))
    odds = Asker(program, most_work=200_000).odds(question_about(program, program.pack.rules["rule"], None), {})
    assert sum(value * chance for value, chance in odds.outcomes.items()) == mean
