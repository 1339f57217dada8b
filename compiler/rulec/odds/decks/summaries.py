"""What a rule needs to remember of some hands, and the odds of each such summary.

There are three kinds of summary. A total adds up a number for each card. A bag counts the cards of each look, such as
each suit. An extreme keeps the few highest or lowest values. Totals and bags only ever add, so all of them are packed
into one integer, the score, as the digits of a number in a mixed base.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import cycle, islice
from math import lcm
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple

from rulec.codegen.python.names import attribute
from rulec.immutable import immutable
from rulec.model.expressions import Var
from rulec.model.pack import Table
from rulec.model.types import is_whole
from rulec.odds.budget import Budget
from rulec.odds.decks.counting import Counts, Extremes, Kind, scores, scores_and_extremes, ways_to_deal
from rulec.odds.distribution import Distribution

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

Scope = dict[Var, Any]
# This gives the values that one card adds to a list: usually one, or none if the card is filtered out.
Values = Callable[[Scope, Any], tuple[Any, ...]]


@immutable
class Summary:
    """`var` takes the summary. `times` says how often each hand is in the list that it stands for."""

    var: Var
    times: Counts


@immutable
class Total(Summary):
    values: Values


@immutable
class Extreme(Summary):
    values: Values
    window: slice


@immutable
class Bag(Summary):
    """Cards look alike if they agree in `columns`, or with None if they are of one kind."""

    columns: frozenset[str] | None


class _Bagged(tuple[Any, ...]):
    """The cards of a bag. Each is made only once, so it can be hashed by identity, which is far quicker."""

    __slots__ = ()
    __hash__ = object.__hash__


class _Digits(NamedTuple):
    """A summary's part of the score: what each card adds to it, the number that it stays below, and how to read it."""

    added: Sequence[int]
    base: int
    read: Callable[[int], Any]


def summarized(
    evaluator: "Evaluator",
    table: Table,
    copies: Sequence[int],
    counts: Counts,
    summaries: Sequence[Summary],
    scope: Scope,
) -> Distribution:
    """Return the joint distribution of the summaries, for hands of `counts` cards. Extremes must be listed last.

    An outcome is a tuple with a value for each summary, or just the value if there is only one.
    """
    budget, decks = evaluator.budget, evaluator.decks
    if len(counts) > 1 and all(len(set(each.times)) == 1 for each in summaries):
        # No summary tells the hands apart, so they can be dealt as one.
        counts, summaries = (sum(counts),), [replace(each, times=each.times[:1]) for each in summaries]
    piles: dict[int, list[Any]] = {}
    sizes: dict[int, int] = {}
    for kind, row, many in zip(decks.kinds(table), decks.rows(table), copies, strict=True):
        if kind in piles and many:
            piles[kind].append(row)
            sizes[kind] += many
        elif many:
            piles[kind], sizes[kind] = [row], many
    budget.spend(6 * len(piles) * len(summaries))
    parts, scored = _packed(summaries, list(piles.values()), counts, scope, budget)
    extremes = [each for each in summaries if isinstance(each, Extreme)]
    kinds: dict[Kind, int] = {}
    for pile, score, many in zip(piles.values(), zip(*scored, strict=True), sizes.values(), strict=True):
        key = Kind(score, _extremes_of(pile[0], extremes, scope) if extremes else ())
        kinds[key] = kinds.get(key, 0) + many
    kept: Iterable[Iterable[Any]] = ()
    if extremes:
        states = scores_and_extremes(kinds, counts, [_trimming(each.window) for each in extremes], budget)
        totals, ways = [score for score, _ in states], list(states.values())
        kept = zip(*(values for _, values in states), strict=True)
    else:
        found = scores(kinds, counts, budget)
        totals, ways = list(found), list(found.values())
    budget.spend(len(ways) * len(summaries))
    columns: list[Iterable[Any]] = [
        map(part.read, [total // place % part.base for total in totals]) for place, part in parts
    ]
    columns += kept
    outcomes = columns[0] if len(columns) == 1 else zip(*columns, strict=True) if columns else [()]
    return Distribution(dict(zip(outcomes, ways, strict=True)), ways_to_deal(sum(copies), counts))


def _packed(
    summaries: Sequence[Summary], piles: Sequence[Sequence[Any]], counts: Counts, scope: Scope, budget: Budget
) -> tuple[list[tuple[int, _Digits]], list[list[int]]]:
    """Return the place of each total and bag in the score, and for each hand what a card of each pile adds."""
    parts, scored, place = [], [[0] * len(piles)] * len(counts), 1
    for summary in summaries:
        size = sum(map(mul, summary.times, counts))
        if isinstance(summary, Total):
            part = _total([sum(summary.values(scope, pile[0])) for pile in piles], size, is_whole(summary.var.type))
        elif isinstance(summary, Bag):
            budget.hold(len(piles), len(piles) * size.bit_length() + 64 * size)
            part = _bag(piles, summary.columns, size)
        else:
            continue
        for hand, times in enumerate(summary.times):
            scored[hand] = [held + place * times * added for held, added in zip(scored[hand], part.added, strict=True)]
        parts.append((place, part))
        place *= part.base
    return parts, scored


def _extremes_of(row: Any, extremes: Sequence[Extreme], scope: Scope) -> tuple[Extremes, ...]:
    by_extreme = [[each.values(scope, row) * times for times in each.times] for each in extremes]
    return tuple(zip(*by_extreme, strict=True))


def _trimming(window: slice) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    return lambda values: tuple(sorted(values)[window])


def _total(values: Sequence[int | Fraction], size: int, is_whole_number: bool) -> _Digits:
    """Count each of `size` cards from the lowest value, in steps that make every value whole."""
    scale = 1 if is_whole_number else lcm(*(value.denominator for value in values))
    lowest = min(values, default=0)
    added = [int((value - lowest) * scale) for value in values]
    start = lowest * size
    read = start.__add__ if is_whole_number else lambda digits: start + Fraction(digits, scale)
    return _Digits(added, max(added, default=0) * size + 1, read)


def _bag(piles: Sequence[Sequence[Any]], columns: frozenset[str] | None, size: int) -> _Digits:
    """Give each look a digit, which counts its cards. The first pile with that look supplies them, each in turn."""
    looks: dict[Hashable, int] = {}
    examples, added = [], []
    for index, pile in enumerate(piles):
        look = index if columns is None else tuple(getattr(pile[0], attribute(name)) for name in columns)
        if look not in looks:
            looks[look] = (size + 1) ** len(looks)
            examples.append(list(islice(cycle(pile), size)))
        added.append(looks[look])

    @cache
    def read(digits: int) -> _Bagged:
        cards = []
        for example in examples:
            digits, many = divmod(digits, size + 1)
            cards += example[:many]
        return _Bagged(cards)

    return _Digits(added, (size + 1) ** len(looks), read)
