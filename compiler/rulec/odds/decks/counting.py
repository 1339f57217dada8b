"""Counts the ways to deal hands, one kind of card at a time, keeping only a summary of what has been dealt.

Taking k of a kind's m cards can be done in C(m, k) ways, whatever their order. So the total of six cards from 52 takes
13 small steps, where listing the hands would take 20 million.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb, prod
from operator import itemgetter, sub
from typing import Any, NamedTuple

from rulec.odds.budget import Budget, cost_of_weights
from rulec.odds.dice.convolution import coefficients_in

# This has a number for each hand.
Counts = tuple[int, ...]
# For each extreme that is asked for, this has the few highest or lowest values so far.
Extremes = tuple[tuple[Any, ...], ...]
# A polynomial of up to this many bits is quicker to shift and add than a dictionary is to fill.
_MOST_DENSE_BITS = 400_000


class Kind(NamedTuple):
    """What one card of this kind adds to the summary, for each hand that it may go to. Scores are never negative."""

    scores: tuple[int, ...]
    extremes: tuple[Extremes, ...]


def ways_to_deal(size: int, counts: Counts) -> int:
    ways = 1
    for count in counts:
        ways, size = ways * comb(size, count), size - count
    return ways


def _shares(copies: int, wanted: Counts, fewest: int) -> Iterator[tuple[Counts, int]]:
    """Yield each way to share out at least `fewest` of the copies among the hands, and in how many ways it falls."""
    first, *rest = wanted
    for taken in range(max(0, fewest - sum(rest)), min(copies, first) + 1):
        for others, ways in _shares(copies - taken, tuple(rest), fewest - taken) if rest else [((), 1)]:
            yield (taken, *others), comb(copies, taken) * ways


def _moves(
    kind: Kind, copies: int, after: int, wanted: Counts, known: dict[Any, list[tuple[Counts, Counts, int]]]
) -> Iterator[tuple[Counts, Counts, int, int]]:
    """Yield the cards taken, those still wanted, their score and the ways. `after` cards remain to fill the hands."""
    key = copies, wanted, max(0, sum(wanted) - after)
    if key not in known:
        known[key] = [(taken, tuple(map(sub, wanted, taken)), ways) for taken, ways in _shares(*key)]
    for taken, left, ways in known[key]:
        yield taken, left, sum(map(int.__mul__, taken, kind.scores)), ways


def scores(kinds: dict[Kind, int], counts: Counts, budget: Budget) -> dict[int, int]:
    """Return the number of deals that give each total score."""
    after = sum(kinds.values())
    # No partial deal can be made in more ways than this many bytes hold.
    width = min(sum(counts) * after.bit_length(), after * len(counts).bit_length()) // 8 + 1
    top = sum(count * max((kind.scores[at] for kind in kinds), default=0) for at, count in enumerate(counts))
    if 8 * width * top > _MOST_DENSE_BITS:
        return _sparse_scores(kinds, counts, budget)
    # Each layer is a polynomial packed into one integer, with `width` bytes for the ways to reach each score.
    budget.hold(prod(count + 1 for count in counts), 8 * width * top)
    each_step = 2 + width * width * top / 2000
    if len(counts) == 1:
        polynomial = _one_hand(kinds, counts[0], 8 * width, each_step, budget)
    else:
        polynomial = _several_hands(kinds, counts, 8 * width, each_step, budget)
    return dict(filter(itemgetter(1), enumerate(coefficients_in(polynomial, width))))


def _one_hand(kinds: dict[Kind, int], count: int, bits: int, each_step: float, budget: Budget) -> int:
    """Return the packed polynomial for one hand. `layers[n]` is that for n cards of the kinds so far."""
    layers, before, after = [1] + [0] * count, 0, sum(kinds.values())
    for kind, copies in kinds.items():
        after -= copies
        most, shift = min(copies, count), bits * kind.scores[0]
        sizes = range(min(count, before + copies), max(0, count - after - 1), -1)
        budget.spend(len(sizes) * min(most, before + 1) * each_step)
        moves = [(taken, comb(copies, taken), shift * taken) for taken in range(1, most + 1)]
        for size in sizes:
            layer = layers[size]
            # At most `before` of the cards are of earlier kinds, so the rest must be of this one.
            for taken, ways, score in moves[size - before - 1 : size] if size > before else moves[:size]:
                layer += layers[size - taken] * ways << score
            layers[size] = layer
        before += copies
    return layers[count]


def _several_hands(kinds: dict[Kind, int], counts: Counts, bits: int, each_step: float, budget: Budget) -> int:
    """Return the packed polynomial for several hands. A layer is keyed by the cards that each still wants."""
    layers, known, after = {counts: 1}, dict[Any, Any](), sum(kinds.values())
    for kind, copies in kinds.items():
        after -= copies
        grown: defaultdict[Counts, int] = defaultdict(int)
        for wanted, layer in layers.items():
            for _, left, score, ways in _moves(kind, copies, after, wanted, known):
                budget.spend(2 + each_step)
                grown[left] += layer * ways << bits * score
        layers = grown
    return layers[(0,) * len(counts)]


def _sparse_scores(kinds: dict[Kind, int], counts: Counts, budget: Budget) -> dict[int, int]:
    after = sum(kinds.values())
    bits = sum(counts) * after.bit_length()
    layers, known = {counts: {0: 1}}, dict[Any, Any]()
    for kind, copies in kinds.items():
        after -= copies
        grown: dict[Counts, dict[int, int]] = {}
        for wanted, layer in layers.items():
            for _, left, score, ways in _moves(kind, copies, after, wanted, known):
                budget.spend(3 + len(layer) * cost_of_weights(bits))
                into = grown.setdefault(left, {})
                for held, weight in layer.items():
                    into[held + score] = into.get(held + score, 0) + weight * ways
            budget.hold(sum(map(len, grown.values())), bits + max(kind.scores).bit_length())
        layers = grown
    return layers[(0,) * len(counts)]


def scores_and_extremes(
    kinds: dict[Kind, int],
    counts: Counts,
    trims: Sequence[Callable[[tuple[Any, ...]], tuple[Any, ...]]],
    budget: Budget,
) -> dict[tuple[int, Extremes], int]:
    """Count deals by their score and extremes. Each of `trims` keeps the values that one extreme needs."""
    after = sum(kinds.values())
    bits = sum(counts) * after.bit_length()
    empty: Extremes = ((),) * len(trims)
    layers, known = {counts: {(0, empty): 1}}, dict[Any, Any]()

    def joined(one: Extremes, other: Extremes) -> Extremes:
        return tuple([trim(held + more) for trim, held, more in zip(trims, one, other, strict=True)])

    for kind, copies in kinds.items():
        after -= copies
        grown: dict[Counts, dict[tuple[int, Extremes], int]] = {}
        for wanted, layer in layers.items():
            distinct = {extremes for _, extremes in layer}
            for taken, left, score, ways in _moves(kind, copies, after, wanted, known):
                budget.spend(8 + sum(taken) + 5 * len(distinct) * len(trims) + 2 * len(layer) * cost_of_weights(bits))
                added = empty
                for many, extremes in zip(taken, kind.extremes, strict=True):
                    added = joined(added, tuple(values * many for values in extremes))
                becomes, into = {each: joined(each, added) for each in distinct}, grown.setdefault(left, {})
                for (held, extremes), weight in layer.items():
                    state = held + score, becomes[extremes]
                    into[state] = into.get(state, 0) + weight * ways
            budget.hold(sum(map(len, grown.values())), bits + 1000 * len(trims))
        layers = grown
    return layers[(0,) * len(counts)]
