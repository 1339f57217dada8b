"""The joint odds of several totals of the same dice, such as the number of sixes and the number of ones.

The totals are the digits of one number, each in a base large enough that it never carries, so adding a die is one
addition. The lowest digits pick a place in a packed polynomial, as in `convolution`, and the others are a dictionary's
key. A total is left in the key if packing it would mostly store zeros.
"""

from collections.abc import Callable, Sequence
from itertools import compress
from math import comb, prod
from operator import mul

from rulec.odds.budget import Budget, cost_of_weights
from rulec.odds.dice.convolution import Repeated, coefficients_in
from rulec.odds.distribution import Distribution

_MOST_PACKED_BYTES = 500_000
_MOST_TRIED = 1000
_MOST_PLACES_FOR_AN_OUTCOME = 8


def joint_totals(
    parts: Repeated,
    wanted: Sequence[int],
    deciding: Sequence[int],
    agrees: Callable[[Sequence[int]], bool],
    budget: Budget,
) -> Distribution:
    """Add up independent tuples of whole numbers, and return the weights of the totals at the positions `wanted`.

    An outcome is left out unless `agrees` holds for its totals at the positions `deciding`.
    """
    positions = list(dict.fromkeys((*wanted, *deciding)))
    lows, bases = dict.fromkeys(positions, 0), dict.fromkeys(positions, 1)
    least = []
    for part, times in parts:
        columns = list(zip(*part.weights, strict=True))
        least.append([min(column) for column in columns])
        for at in positions:
            lows[at] += least[-1][at] * times
            bases[at] += (max(columns[at]) - least[-1][at]) * times
    budget.hold(1, sum(part.total.bit_length() * times for part, times in parts))
    total = prod([part.total**times for part, times in parts])
    width = total.bit_length() // 8 + 1
    most_outcomes = prod([comb(times + len(part.weights) - 1, times) for part, times in parts])
    room = min(_MOST_PACKED_BYTES // width, _MOST_PLACES_FOR_AN_OUTCOME * most_outcomes)
    units, places = {}, 1
    for at in positions:
        if at not in deciding and places * bases[at] <= room:
            units[at], places = places, places * bases[at]
    unit = places
    for at in (*(at for at in positions if at not in deciding), *deciding):
        if at not in units:
            units[at], unit = unit, unit * bases[at]

    def is_agreed(key: int) -> bool:
        return agrees([key // units[at] % bases[at] + lows[at] for at in deciding])

    # The deciding totals are the highest digits, and keys only grow, so those above the last that agrees can go early.
    end, step = unit, units[deciding[0]] if deciding else unit
    while end and unit - end < _MOST_TRIED * step and not is_agreed(end - step):
        end -= step

    dice = []
    for (part, times), low in zip(parts, least, strict=True):
        terms: dict[int, int] = {}
        worth = [units.get(at, 0) for at in range(len(low))]
        start = sum(map(mul, low, worth))
        for row, weight in part.weights.items():
            number = sum(map(mul, row, worth)) - start
            terms[number] = terms.get(number, 0) + weight
        dice.append(([(each - each % places, each % places * width * 8, ways) for each, ways in terms.items()], times))

    kept: dict[int, int] = {}
    for key, packed in _product(dice, end if end < unit else None, places * width, total.bit_length(), budget).items():
        if is_agreed(key):
            rest = key - sum([key // units[at] % bases[at] * units[at] for at in deciding if at not in wanted])
            kept[rest] = kept.get(rest, 0) + packed
    numbers = _unpacked(kept, width, budget)
    budget.hold(len(numbers), total.bit_length())
    totals = [[each // units[at] % bases[at] + lows[at] for each in numbers] for at in wanted]
    rows = zip(*totals, strict=True) if wanted else [()] * len(numbers)
    return Distribution(dict(zip(rows, numbers.values(), strict=True)), total)


def _product(
    dice: Sequence[tuple[Sequence[tuple[int, int, int]], int]], end: int | None, size: int, bits: int, budget: Budget
) -> dict[int, int]:
    """Multiply the dice in one at a time. Each term has a step in the key, a shift of the polynomial and a weight.

    Keys that reach `end` are dropped.
    """
    held = {0: 1}
    cost = cost_of_weights(bits) + size / 600
    to_come = sum(len(terms) * times for terms, times in dice)
    for terms, times in dice:
        for _ in range(times):
            if end is None:  # Adding a die then never makes the keys fewer.
                budget.foresee(len(held) * to_come * cost)
            budget.spend(len(held) * len(terms) * cost)
            to_come -= len(terms)
            after: dict[int, int] = {}
            for step, shift, ways in terms:
                for key, packed in held.items():
                    if end is not None and key + step >= end:
                        continue
                    more = (packed if ways == 1 else packed * ways) << shift
                    after[key + step] = after[key + step] + more if key + step in after else more
                budget.hold(len(after), size * 8)
            held = after
    return held


def _unpacked(held: dict[int, int], width: int, budget: Budget) -> dict[int, int]:
    weights: dict[int, int] = {}
    for key, packed in held.items():
        found = coefficients_in(packed, width)
        budget.spend(1 + len(found) / 2)
        weights.update(compress(enumerate(found, key), found))
        budget.hold(len(weights), width * 8)
    return weights
