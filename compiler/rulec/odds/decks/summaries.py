"""What a rule needs to remember of some hands, and the odds of each such summary.

There are three kinds of summary. A total adds up a number for each card. A bag counts the cards of each look, such as
each suit. An extreme keeps the few highest or lowest values. Totals and bags only ever add, so all of them are packed
into one integer, the score, as the digits of a number in a mixed base.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm
from typing import TYPE_CHECKING, Any

from rulec.codegen.python.names import attribute
from rulec.model.expressions import Var
from rulec.model.pack import Table
from rulec.model.types import is_whole
from rulec.odds.decks.counting import Counts, Kind, scores, scores_and_extremes, ways_to_deal
from rulec.odds.distribution import Distribution

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

Scope = dict[Var, Any]
# This gives the values that one card adds to a list: usually one, or none if the card is filtered out.
Values = Callable[[Scope, Any], tuple[Any, ...]]


@dataclass(frozen=True)
class Summary:
    """`var` takes the summary. `times` says how often each hand is in the list that it stands for."""

    var: Var
    times: Counts


@dataclass(frozen=True)
class Total(Summary):
    values: Values


@dataclass(frozen=True)
class Extreme(Summary):
    values: Values
    window: slice


@dataclass(frozen=True)
class Bag(Summary):
    """Cards look alike if they agree in `columns`, or with None if they are of one kind."""

    columns: frozenset[str] | None


class _Bagged(tuple[Any, ...]):
    """The cards of a bag. Each is made only once, so it can be hashed by identity, which is far quicker."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


@dataclass(frozen=True)
class _Digits:
    """A summary's part of the score: what each card adds to it, the number that it stays below, and how to read it."""

    added: Sequence[int]
    base: int
    read: Callable[[int], Any]


def summarized(
    evaluator: "Evaluator", table: Table, copies: Sequence[int], counts: Counts, summaries: Sequence[Summary], scope: Scope
) -> Distribution:
    """Return the joint distribution of the summaries, for hands of `counts` cards. Extremes must be listed last."""
    budget, every_row, piles = evaluator.budget, evaluator.decks.rows(table), dict[int, int]()
    for kind, many in zip(evaluator.decks.kinds(table), copies, strict=True):
        if many:
            piles[kind] = piles.get(kind, 0) + many
    rows = [every_row[kind] for kind in piles]
    budget.spend(6 * len(rows) * len(summaries))
    score_of = [[0] * len(counts) for _ in rows]
    parts, place = [], 1
    for summary in summaries:
        size = sum(map(int.__mul__, summary.times, counts))
        if isinstance(summary, Total):
            part = _total([sum(summary.values(scope, row)) for row in rows], size, is_whole(summary.var.type))
        elif isinstance(summary, Bag):
            budget.hold(len(rows), len(rows) * size.bit_length())
            part = _bag(rows, summary.columns, size)
        else:
            continue
        for score, added in zip(score_of, part.added, strict=True):
            for hand, times in enumerate(summary.times):
                score[hand] += place * added * times
        parts.append(part)
        place *= part.base
    extremes = [each for each in summaries if isinstance(each, Extreme)]
    kinds: dict[Kind, int] = {}
    for row, score, many in zip(rows, score_of, piles.values(), strict=True):
        values = [(each.values(scope, row), each.times) for each in extremes]
        key = Kind(tuple(score), tuple(tuple(one * times[hand] for one, times in values) for hand in range(len(counts))))
        kinds[key] = kinds.get(key, 0) + many

    def unpacked(score: int) -> tuple[Any, ...]:
        found = []
        for part in parts:
            score, digits = divmod(score, part.base)
            found.append(part.read(digits))
        return tuple(found)

    if extremes:
        states = scores_and_extremes(kinds, counts, [_trimming(each.window) for each in extremes], budget)
        weights = {unpacked(score) + kept: ways for (score, kept), ways in states.items()}
    else:
        weights = {unpacked(score): ways for score, ways in scores(kinds, counts, budget).items()}
    budget.spend(2 * len(weights) * len(summaries))
    return Distribution(weights, ways_to_deal(sum(copies), counts))


def _trimming(window: slice) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    return lambda values: tuple(sorted(values)[window])


def _total(values: Sequence[int | Fraction], size: int, is_whole_number: bool) -> _Digits:
    """Count each of `size` cards from the lowest value, in steps that make every value whole."""
    scale, lowest = lcm(*(value.denominator for value in values)), min(values, default=0)
    added = [int((value - lowest) * scale) for value in values]
    start = lowest * size
    read = start.__add__ if is_whole_number else lambda digits: start + Fraction(digits, scale)
    return _Digits(added, max(added, default=0) * size + 1, read)


def _bag(rows: Sequence[Any], columns: frozenset[str] | None, size: int) -> _Digits:
    """Give each look a digit, which counts its cards. The first card with that look stands for them all."""
    looks: dict[Hashable, int] = {}
    examples, added = [], []
    for index, row in enumerate(rows):
        look = index if columns is None else tuple(getattr(row, attribute(name)) for name in columns)
        if look not in looks:
            looks[look] = (size + 1) ** len(looks)
            examples.append(row)
        added.append(looks[look])

    @cache
    def read(digits: int) -> _Bagged:
        cards = []
        for example in examples:
            digits, many = divmod(digits, size + 1)
            cards += [example] * many
        return _Bagged(cards)

    return _Digits(added, (size + 1) ** len(looks), read)
