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
from functools import partial
from io import BytesIO
from itertools import repeat
from math import comb, gcd, pow, prod
from operator import add, itemgetter, lshift, mul, neg

from rulec.odds.budget import Budget
from rulec.odds.distribution import Distribution, LateWeights, certain, paired, reduced

Repeated = Sequence[tuple[Distribution, int]]
# Past this many empty places for each outcome, packing costs more than it saves.
_SPARSE = 30
# A sum of more kinds of roll than this gains nothing from remembering them.
_MOST_ADDENDS = 6
# Up to this many like dice are quicker ranked one by one than together.
_FEW_DICE = 3


def _cost_of_product(bits: int) -> float:
    return pow(bits / 650, 1.585)


def _coefficients(distribution: Distribution, stride: int) -> list[int]:
    weights = distribution.weights
    return list(map(weights.get, range(min(weights), max(weights) + 1, stride), repeat(0)))


def _times(first: Sequence[int], second: Sequence[int]) -> list[int]:
    result = [0] * (len(first) + len(second) - 1)
    terms = [(place, each) for place, each in enumerate(second) if each]
    for start, factor in enumerate(first):
        for place, each in terms if factor else ():
            result[start + place] += factor * each
    return result


def _by_recurrence(parts: Repeated, stride: int, places: int) -> list[int]:
    """Return the coefficients of a product of powers, by J. C. P. Miller's recurrence.

    If P = Aᵐ Bⁿ, then P′ · AB = P · (m A′B + n AB′). Comparing the two sides gives each coefficient of P from the few
    before it. `base` is AB, and `slope` is the last factor, multiplied by x.
    """
    base, slope, first = [1], [0], 1
    for distribution, times in parts:
        die = _coefficients(distribution, stride)
        derived = [times * place * each for place, each in enumerate(die)]
        slope = list(map(add, _times(slope, die), _times(base, derived)))
        base = _times(base, die)
        first *= die[0] ** times
    backs = [back for back in range(1, len(base)) if base[back] or slope[back]]
    factors, steps = [slope[back] + back * base[back] for back in backs], [-base[back] for back in backs]
    ways, earlier = [0] * len(base) + [first], [-back for back in backs]
    for place in range(1, places):
        factors = list(map(add, factors, steps))
        ways.append(sum(map(mul, factors, map(ways.__getitem__, earlier))) // (place * base[0]))
    return ways[len(base) :]


def _packed(distribution: Distribution, stride: int, width: int) -> int:
    places = map(int.to_bytes, reversed(_coefficients(distribution, stride)), repeat(width))
    return int.from_bytes(b"".join(places))


def coefficients_in(packed: int, width: int) -> list[int]:
    """Return the coefficients of a packed polynomial, from the lowest."""
    places = packed.bit_length() // (8 * width) + 1
    data = BytesIO(packed.to_bytes(places * width))
    return list(map(int.from_bytes, map(data.read, repeat(width, places))))[::-1]


def unpacked(packed: int, low: int, stride: int, width: int, total: int) -> Distribution:
    return Distribution(_spread(coefficients_in(packed, width), low, stride), total)


def _spread(weights: Sequence[int], low: int, stride: int) -> dict[int, int]:
    spread = dict(zip(range(low, low + stride * len(weights), stride), weights, strict=True))
    return {value: weight for value, weight in spread.items() if weight} if 0 in weights else spread


def negated(distribution: Distribution) -> Distribution:
    weights, addends = distribution.weights, [(negated(part), times) for part, times in distribution.addends]
    if type(weights) is LateWeights:
        outcomes = range(-weights.outcomes.start, -weights.outcomes.stop, -weights.outcomes.step)
        return Distribution(LateWeights(outcomes, weights.values), distribution.total, addends)
    return Distribution(dict(zip(map(neg, weights), weights.values(), strict=True)), distribution.total, addends)


def summed(parts: Repeated, budget: Budget) -> Distribution:
    """Return the distribution of the total, given (distribution, number of rolls) pairs."""
    parts = [part for part in parts if part[1]]
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    dice: list[tuple[Distribution, int]] = []
    low = span = stride = outcomes = bits = faces = 0
    for part, repeats in parts:
        if not part.addends and set(map(type, part.weights)) != {int}:
            return _one_by_one(parts, budget)
        outcomes += len(part.weights) * repeats
        for die, count in part.addends or [(reduced(part), 1)]:
            values, times = die.weights, count * repeats
            dice.append((die, times))
            least = min(values)
            stride = gcd(stride, *map(least.__rsub__, values))
            low, span = low + least * times, span + (max(values) - least) * times
            faces, bits = faces + (len(values) - 1) * times, bits + (die.total - 1).bit_length() * times
    stride = stride or 1
    places = span // stride + 1
    if places > _SPARSE * outcomes + 1:
        return _one_by_one(parts, budget)
    budget.hold(places, bits)
    total = prod([die.total**times for die, times in dice])
    width = total.bit_length() // 8 + 1
    by_packing = _cost_of_product(places * width * 8)
    if by_packing > 2 * places and (by_recurrence := _cost_of_recurrence(dice, stride, places, width)) < by_packing:
        budget.spend(by_recurrence)
        work, addends = partial(_by_recurrence, dice, stride, places), dice
    else:
        budget.spend(places + by_packing)
        work, addends = partial(_by_packing, dice, stride, width), dice if len(dice) <= _MOST_ADDENDS else []
    # If no die skips a value, neither does the sum.
    if addends and faces + 1 == places:
        return Distribution(LateWeights(range(low, low + span + 1, stride), work), total, addends)
    return Distribution(_spread(work(), low, stride), total, addends)


def _by_packing(dice: Repeated, stride: int, width: int) -> list[int]:
    """Raise all the dice to their powers together, one binary digit at a time, so that most of the work is squaring."""
    levels: list[list[int]] = [[] for _ in range(max(map(itemgetter(1), dice), default=0).bit_length())]
    for die, times in dice:
        packed = _packed(die, stride, width)
        for digit, level in enumerate(levels):
            if times >> digit & 1:
                level.append(packed)
    result = 1
    for factors in reversed(levels):
        while len(factors) > 2:  # Multiplication is fastest on numbers of similar size.
            factors = [prod(factors[start : start + 2]) for start in range(0, len(factors), 2)]
        result = result * result * prod(factors)
    return coefficients_in(result, width)


def _cost_of_recurrence(dice: Repeated, stride: int, places: int, width: int) -> float:
    spans = sum([(max(die.weights) - min(die.weights)) // stride for die, _ in dice])
    terms = min(spans + 1, prod([len(die.weights) for die, _ in dice]))
    factor_bits = sum([die.total.bit_length() for die, _ in dice]) if len(dice) > 1 else 0
    return (places + 2 * spans * (len(dice) - 1)) * terms * (0.5 + width / 300 * (1 + factor_bits / 100))


def _one_by_one(parts: Repeated, budget: Budget) -> Distribution:
    result = certain(0)
    for distribution, times in parts:
        for _ in range(times):
            result = paired(result, distribution, add, budget)
    return result


def kept_total(die: Distribution, count: int, ranks: range, budget: Budget) -> Distribution:
    """Return the distribution of the total of the dice at positions `ranks`, when sorted from the lowest.

    It goes through the face values from the end nearer to the kept dice, choosing how many dice show each. `dealt[n]`
    is the packed polynomial of the kept total with n dice assigned so far. Once all the kept positions are filled, the
    other dice only multiply the weight, and the case is added to `finished`.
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
    dealt, finished, later = [1], 0, die.total
    # Of the first `placed` dice, `kept[placed]` are kept.
    kept = [0] * start + list(range(stop - start + 1))
    for value in sorted(die.weights, reverse=from_top):
        weight, shift = die.weights[value], (value - low) * width * 8
        later -= weight
        rest = [later ** (count - placed) for placed in range(stop)]
        after = [0] * stop
        for placed, packed in enumerate(dealt):
            left, ways = count - placed, 1
            ways_to_finish = (weight + later) ** left
            for reached in range(placed, stop):
                ways_to_finish -= ways * rest[reached]
                after[reached] += packed * ways << shift * (kept[reached] - kept[placed])
                ways = ways * weight * (count - reached) // (reached - placed + 1)
            finished += packed * ways_to_finish << shift * (kept[stop] - kept[placed])
        dealt = after
    return unpacked(finished, low * len(ranks), 1, width, total)


def best_total(dice: Repeated, many: int, budget: Budget) -> Distribution | None:
    """Return the total of the highest `many` of some unlike dice, or None if their faces are too far apart to pack.

    For each face, `above[j]` is the packed total of exactly j dice that beat it while the rest do not, for j below
    `many`. The cases that it gains over the face before are those in which this face is the lowest kept, and so fills
    the other places.
    """
    faces = sorted({face for die, _ in dice for face in die.weights})
    low, many = faces[0], min(many, sum([times for _, times in dice]))
    if faces[-1] - low > _SPARSE * len(faces):
        return None
    places = (faces[-1] - low) * many + 1
    bits = sum([die.total.bit_length() * times for die, times in dice])
    products = len(faces) * many * sum([min(times + 1, many) for _, times in dice])
    work = products * (1 + _cost_of_product(places * bits) / many) + places
    if work > budget.units - budget.spent:
        return None
    budget.hold(places, bits * many)
    budget.spend(work)
    total = prod([die.total**times for die, times in dice])
    width = total.bit_length() // 8 + 1
    shifts = {face: (face - low) * width * 8 for face in faces}
    # Each entry is (weights, how many such dice, weight at or below the face, packed weights above it).
    active = []
    for die, times in dice:
        packed = sum(map(lshift, die.weights.values(), map(shifts.__getitem__, die.weights)))
        active += [(die.weights, 1, 0, packed)] * times if times <= _FEW_DICE else [(die.weights, times, 0, packed)]
    result, retired, before, falling = 0, 1, [0] * many, range(many - 1, 0, -1)
    for face, shift in shifts.items():
        above, staying = [retired] + [0] * (many - 1), []
        for weights, times, under, over in active:
            if face in weights:
                under, over = under + weights[face], over - (weights[face] << shift)
            if times == 1:
                for j in falling:
                    above[j] = above[j] * under + above[j - 1] * over
                above[0] *= under
            else:
                ways = [comb(times, j) * under ** (times - j) * over**j for j in range(min(times + 1, many))]
                above = [sum(map(mul, ways, above[j::-1])) for j in range(many)]
            if over:
                staying.append((weights, times, under, over))
            else:
                retired *= under**times  # It can beat no later face, so it only multiplies the weights.
        for j in range(many):
            result += above[j] - before[j] << shift * (many - j)
        before, active = above, staying
    return unpacked(result, low * many, 1, width, total)
