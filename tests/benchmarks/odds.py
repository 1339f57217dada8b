"""Exact odds against icepool. Each side runs in a fresh process, so that its caches are cold; imports are not timed.

The sides take turns, and the turn with the median ratio counts. icepool runs only once on each fight, which takes it
many seconds.
"""

import gc
from dataclasses import astuple, is_dataclass
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path
from time import process_time

from timing import middle_turn

# Several cases take about a millisecond, so one pair's ratio varies widely and the median needs many pairs.
ROUNDS = 45
SCORES = {1: 0, 2: 1, 3: 0, 4: 1, 5: 0, 6: 2}


def icepool_contest(icepool, exploding):
    die = icepool.d6.map(SCORES)
    die = die.explode([2], depth=9) if exploding else die
    return 30 @ die - 20 @ die


def icepool_fight(icepool):
    """All won fights are one state, and so are all lost ones, which makes icepool quicker."""
    dealt, taken = (icepool.d20 >= 13).if_else(icepool.d8 + 1, 0), (icepool.d20 >= 14).if_else(icepool.d6 + 2, 0)

    def one_round(mine, theirs, dealt, taken):
        if not mine or not theirs:
            return mine, theirs
        return (1, 0) if dealt >= theirs else (0, 1) if taken >= mine else (mine - taken, theirs - dealt)

    return icepool.Die([(25, 25)]).map(one_round, dealt, taken, star=True, repeat="inf").marginals[0] > 0


def icepool_mixed(icepool):
    return icepool.Pool([icepool.d(sides) for sides in (12, 12, 10, 10, 8, 8, 6, 4)]).highest(3).sum()


def icepool_push(icepool):
    """Sums of vectors are far quicker in icepool than mapping the three pools."""

    def colour(count, banes):
        def score(face):
            return icepool.Vector((int(face == 6), int(face == 1 and banes == 1), int(face == 1 and banes == 2)))

        pushed = icepool.d5.map(lambda face: face if face == 1 and banes else icepool.d6)
        return count @ icepool.d6.map(score), count @ pushed.map(score)

    first, pushed = (
        base + skill + gear for base, skill, gear in zip(colour(5, 1), colour(3, 0), colour(2, 2), strict=True)
    )
    return first.map(lambda scores: scores if scores[0] else pushed, star=False)


CASES = {
    "a fight at 25 hit points": ("fight", {}, icepool_fight),
    "the same, by a called rule": ("fight_by_rule", {}, icepool_fight),
    "30d against 20d": ("contest", {"exploding": False}, lambda icepool: icepool_contest(icepool, False)),
    "the same, exploding": ("contest", {"exploding": True}, lambda icepool: icepool_contest(icepool, True)),
    "six cards of 52": ("six_cards", {}, lambda icepool: icepool.Deck(range(1, 14), times=4).deal(6).sum()),
    "10d10kh3": ("best_three", {}, lambda icepool: icepool.d10.highest(10, 3)),
    "50d20": ("large_sum", {}, lambda icepool: 50 @ icepool.d20),
    "the best three of eight mixed dice": ("mixed", {}, icepool_mixed),
    "a pushed pool of ten dice in three colours": ("push", {"base": 5, "skill": 3, "gear": 2}, icepool_push),
}


def started():
    """Garbage that the imports left is cleared first, so that neither side pays for it."""
    gc.collect()
    return process_time()


def with_rulec(case):
    import rulec

    pack, (name, inputs, _) = rulec.load(Path(__file__).with_name("dice.yaml")), CASES[case]
    start = started()
    outcomes = pack.odds(name, inputs).outcomes
    seconds = process_time() - start
    return seconds, {astuple(value) if is_dataclass(value) else value: chance for value, chance in outcomes.items()}


def with_icepool(case):
    import icepool

    start = started()
    die = CASES[case][2](icepool)
    total = die.denominator()
    outcomes = {value: Fraction(ways, total) for value, ways in die.items() if ways}
    seconds = process_time() - start
    return seconds, {value if isinstance(value, int) else tuple(value): chance for value, chance in outcomes.items()}


def measure():
    """For each case: its name, the peer's, our seconds and the peer's."""
    with get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for case in CASES:
            once = fresh.apply(with_icepool, [case]) if CASES[case][2] is icepool_fight else None
            turns = [
                (fresh.apply(with_rulec, [case]), once or fresh.apply(with_icepool, [case])) for _ in range(ROUNDS)
            ]
            ours, theirs = middle_turn(turns, lambda run: run[0])
            assert ours[1] == theirs[1], f"the two sides disagree on {case}"
            yield f"Odds: {case}", "icepool", ours[0], theirs[0]
