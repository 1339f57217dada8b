"""Computes the distribution of a sum of independent rolls, which is their convolution.

A distribution is a polynomial with outcomes as exponents and weights as coefficients, and adding rolls multiplies their
polynomials. Each polynomial is packed into one big integer, with a fixed number of bytes for each coefficient
(Kronecker substitution), so that Python's integer multiplication does the work.

For example, with two decimal digits for each coefficient, a d3 is 01 01 01. Then 10101 × 10101 = 01 02 03 02 01, which
are the weights of the totals 2 to 6 on 2d3.

In the code, `low` is the smallest outcome, `stride` is the common step between outcomes, `places` is the number of
coefficients, and `width` is the bytes for each, which is enough that none carries into the next.
"""

from collections.abc import Sequence
from math import comb, gcd, pow, prod
from operator import add

from rulec.odds.budget import Budget
from rulec.odds.distribution import Distribution, certain, paired

Repeated = Sequence[tuple[Distribution, int]]
# Past this many empty places for each outcome, packing costs more than it saves.
_SPARSE = 30


def _cost_of_product(bits: int) -> float:
    return pow(bits / 650, 1.585)


def _repeated(distribution: Distribution, times: int, stride: int, places: int) -> Distribution:
    """Return the sum of `times` rolls, by J. C. P. Miller's recurrence for the power of a polynomial."""
    low = min(distribution.weights)
    terms = [((value - low) // stride, weight) for value, weight in distribution.weights.items() if value != low]
    ways = [distribution.weights[low] ** times]
    for place in range(1, places):
        earlier = [
            ((times + 1) * back - place) * weight * ways[place - back] for back, weight in terms if back <= place
        ]
        ways.append(sum(earlier) // (place * distribution.weights[low]))
    return Distribution(
        {low * times + place * stride: each for place, each in enumerate(ways) if each}, distribution.total**times
    )


def _packed(distribution: Distribution, stride: int, width: int) -> int:
    low = min(distribution.weights)
    places = [bytes(width)] * ((max(distribution.weights) - low) // stride + 1)
    for value, weight in distribution.weights.items():
        places[(value - low) // stride] = weight.to_bytes(width, "little")
    return int.from_bytes(b"".join(places), "little")


def _unpacked(packed: int, low: int, stride: int, width: int, total: int) -> Distribution:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    weights = (int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width))
    return Distribution({low + place * stride: weight for place, weight in enumerate(weights) if weight}, total)


def summed(parts: Repeated, budget: Budget) -> Distribution:
    """Return the distribution of the total, given (distribution, number of rolls) pairs."""
    parts = [(distribution, times) for distribution, times in parts if times]
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    if not all(type(value) is int for distribution, _ in parts for value in distribution.weights):
        return _one_by_one(parts, budget)
    lows = [min(distribution.weights) for distribution, _ in parts]
    stride = (
        gcd(
            *(value - low for (distribution, _), low in zip(parts, lows, strict=True) for value in distribution.weights)
        )
        or 1
    )
    spans = [(max(distribution.weights) - low) // stride for (distribution, _), low in zip(parts, lows, strict=True)]
    places = 1 + sum(span * times for span, (_, times) in zip(spans, parts, strict=True))
    if places > _SPARSE * sum(len(distribution.weights) * times for distribution, times in parts) + 1:
        return _one_by_one(parts, budget)
    budget.hold(places, sum((distribution.total - 1).bit_length() * times for distribution, times in parts))
    total = prod(distribution.total**times for distribution, times in parts)
    width = total.bit_length() // 8 + 1
    by_packing = _cost_of_product(places * width * 8)
    if len(parts) == 1 and (by_recurrence := places * len(parts[0][0].weights) * (1 + width / 300)) < by_packing:
        budget.spend(by_recurrence)
        return _repeated(*parts[0], stride, places)
    budget.spend(places + by_packing)
    factors = [_packed(distribution, stride, width) ** times for distribution, times in parts]
    while len(factors) > 1:  # Multiplication is fastest on numbers of similar size.
        factors = [prod(factors[start : start + 2]) for start in range(0, len(factors), 2)]
    low = sum(low * times for low, (_, times) in zip(lows, parts, strict=True))
    return _unpacked(prod(factors), low, stride, width, total)


def _one_by_one(parts: Repeated, budget: Budget) -> Distribution:
    result = certain(0)
    for distribution, times in parts:
        for _ in range(times):
            result = paired(result, distribution, add, budget)
    return result


def kept_total(die: Distribution, count: int, ranks: range, budget: Budget) -> Distribution:
    """Return the distribution of the total of the dice at positions `ranks`, when sorted from the lowest.

    It goes through the face values from the end nearer to the kept dice, choosing how many dice show each. `dealt` maps
    the number of dice assigned so far to the packed polynomial of their kept total. Once all the kept positions are
    filled, the other dice only multiply the weight, and the case is added to `finished`.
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
