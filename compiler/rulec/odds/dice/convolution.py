"""Sums of independent rolls. A spread is a polynomial, packed into one big integer so that Python multiplies it."""

from collections.abc import Sequence
from math import comb, gcd, pow, prod
from operator import add

from rulec.odds.budget import Budget
from rulec.odds.distribution import Spread, certain, paired

Repeated = Sequence[tuple[Spread, int]]
# Past this many empty places for each outcome, packing costs more than it saves.
_SPARSE = 30


def _cost_of_product(bits: int) -> float:
    return pow(bits / 650, 1.585)


def _repeated(spread: Spread, times: int, stride: int, places: int) -> Spread:
    """Each coefficient of a polynomial's power follows from those before it (J. C. P. Miller's recurrence)."""
    low = min(spread.weights)
    terms = [((value - low) // stride, weight) for value, weight in spread.weights.items() if value != low]
    ways = [spread.weights[low] ** times]
    for place in range(1, places):
        earlier = [
            ((times + 1) * back - place) * weight * ways[place - back] for back, weight in terms if back <= place
        ]
        ways.append(sum(earlier) // (place * spread.weights[low]))
    return Spread({low * times + place * stride: each for place, each in enumerate(ways) if each}, spread.total**times)


def _packed(spread: Spread, stride: int, width: int) -> int:
    low = min(spread.weights)
    places = [bytes(width)] * ((max(spread.weights) - low) // stride + 1)
    for value, weight in spread.weights.items():
        places[(value - low) // stride] = weight.to_bytes(width, "little")
    return int.from_bytes(b"".join(places), "little")


def _unpacked(packed: int, low: int, stride: int, width: int, total: int) -> Spread:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    weights = (int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width))
    return Spread({low + place * stride: weight for place, weight in enumerate(weights) if weight}, total)


def summed(parts: Repeated, budget: Budget) -> Spread:
    """The total of each spread, rolled its number of times."""
    parts = [(spread, times) for spread, times in parts if times]
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    if not all(type(value) is int for spread, _ in parts for value in spread.weights):
        return _one_by_one(parts, budget)
    lows = [min(spread.weights) for spread, _ in parts]
    stride = gcd(*(value - low for (spread, _), low in zip(parts, lows, strict=True) for value in spread.weights)) or 1
    spans = [(max(spread.weights) - low) // stride for (spread, _), low in zip(parts, lows, strict=True)]
    places = 1 + sum(span * times for span, (_, times) in zip(spans, parts, strict=True))
    if places > _SPARSE * sum(len(spread.weights) * times for spread, times in parts) + 1:
        return _one_by_one(parts, budget)
    budget.hold(places, sum((spread.total - 1).bit_length() * times for spread, times in parts))
    total = prod(spread.total**times for spread, times in parts)
    width = total.bit_length() // 8 + 1
    by_packing = _cost_of_product(places * width * 8)
    if len(parts) == 1 and (by_recurrence := places * len(parts[0][0].weights) * (1 + width / 300)) < by_packing:
        budget.spend(by_recurrence)
        return _repeated(*parts[0], stride, places)
    budget.spend(places + by_packing)
    factors = [_packed(spread, stride, width) ** times for spread, times in parts]
    while len(factors) > 1:  # Multiplying like sizes is quickest.
        factors = [prod(factors[start : start + 2]) for start in range(0, len(factors), 2)]
    low = sum(low * times for low, (_, times) in zip(lows, parts, strict=True))
    return _unpacked(prod(factors), low, stride, width, total)


def _one_by_one(parts: Repeated, budget: Budget) -> Spread:
    result = certain(0)
    for spread, times in parts:
        for _ in range(times):
            result = paired(result, spread, add, budget)
    return result


def kept_total(die: Spread, count: int, ranks: range, budget: Budget) -> Spread:
    """The total of the dice at `ranks`, counted from the lowest.

    Faces are dealt out from the nearer end, a value at a time, until every kept rank is filled.
    """
    if not ranks:
        return certain(0)
    from_top = count - ranks.start < ranks.stop
    start, stop = (count - ranks.stop, count - ranks.start) if from_top else (ranks.start, ranks.stop)
    low = min(die.weights)
    places = (max(die.weights) - low) * len(ranks) + 1
    budget.hold(places, count * die.total.bit_length() * stop)
    total = die.total**count
    width = total.bit_length() // 8 + 1
    budget.spend(len(die.weights) * stop * (stop + 1) * (1 + places * width / 2000 * (1 + width / 40)) + places)
    dealt, finished, later = {0: 1}, 0, die.total
    for value in sorted(die.weights, reverse=from_top):
        weight, shift = die.weights[value], (value - low) * width * 8
        later -= weight
        after: dict[int, int] = {}
        for placed, packed in dealt.items():
            left, first = count - placed, max(placed, start)
            ways_to_finish = (weight + later) ** left
            for showing in range(stop - placed):
                ways = comb(left, showing) * weight**showing
                ways_to_finish -= ways * later ** (left - showing)
                share = packed * ways << shift * max(0, placed + showing - first)
                after[placed + showing] = after.get(placed + showing, 0) + share
            finished += packed * ways_to_finish << shift * (stop - first)
        dealt = after
    return _unpacked(finished, low * len(ranks), 1, width, total)
