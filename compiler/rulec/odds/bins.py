"""Gathers the outcomes of one or more answers into the bars of a chart, which all the answers share."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, gcd, isqrt, lcm
from typing import Any

from rulec.immutable import immutable
from rulec.model.types import Choice, Numeric, RowOf, without_none
from rulec.odds.comparison import Answer, merged

_MOST_BARS = 40
_MOST_ROWS = 120  # This is enough to show all of a d100 table.
_FEW = 20
_TAIL = 2000  # A tail is what comes up less than once in this many rolls.


@immutable
class Bin:
    """An outcome, or a run of them, with a figure for each answer. `at_least` is None where order means nothing."""

    label: str
    chances: list[Fraction]
    at_least: list[Fraction | None]


def are_numbers(answers: Sequence[Answer]) -> bool:
    """Tell whether the answers are all numbers in one unit, and so can share an axis."""
    types = [without_none(answer.figures.type) for answer in answers]
    units = {type_.measure and type_.measure.base for type_ in types if isinstance(type_, Numeric)}
    return all(isinstance(type_, Numeric) for type_ in types) and len(units) == 1


def bins_of(answers: Sequence[Answer]) -> list[Bin]:
    nones = [answer.figures.chance(None) for answer in answers]
    bins = [Bin("none", nones, [None] * len(answers))] if any(nones) else []
    if are_numbers(answers):
        return [*bins, *_numbers(answers)]
    if all(isinstance(without_none(answer.figures.type), Choice) for answer in answers):
        return [*bins, *_members(answers)]
    return [*bins, *_unordered(answers)]


def _numbers(answers: Sequence[Answer]) -> Iterator[Bin]:
    owners = {value: answer for answer in reversed(answers) for value in answer.figures.weights}
    values = sorted(owners)
    below = [[0, *accumulate(answer.figures.weights.get(value, 0) for value in values)] for answer in answers]
    runs = _runs(below, _FEW)
    if len(values) > (most := _most_runs(answers, _MOST_BARS)) and any(each.figures.odds.samples for each in answers):
        # Rolls miss some values, so runs of equally many values would flatten the curve.
        low, high = _body_of(below)
        edges = (bisect_left(values, start) for start in _equal_runs(values[low:high], most)[0])
        runs = list(pairwise(sorted({0, *edges, high, len(values)})))
    for start, end in runs:
        ends = (values[start], values[end - 1])
        label = " to ".join(dict.fromkeys(owners[end].inquiry.words(end, owners[end].figures.type) for end in ends))
        yield _run(label, answers, below, start, end)


def _members(answers: Sequence[Answer]) -> Iterator[Bin]:
    weights = [_by_words(answer) for answer in answers]
    orders = [
        [answer.inquiry.words(member, type_) for member in type_.members]
        for answer in answers
        if isinstance(type_ := without_none(answer.figures.type), Choice)
    ]
    names = [name for name in merged(orders) if any(name in own for own in weights)]
    below = [[0, *accumulate(own[name] for name in names)] for own in weights]
    # Where two packs put the members in different orders, "at least" has no one meaning.
    is_one_order = all([name for name in names if name in own] == list(own) for own in weights)
    for start, end in _runs(below, _MOST_ROWS):
        run = _run(" to ".join(dict.fromkeys((names[start], names[end - 1]))), answers, below, start, end)
        yield run if is_one_order else Bin(run.label, run.chances, [None] * len(answers))


def _most_runs(answers: Sequence[Answer], most: int) -> int:
    """An estimate from few rolls needs few bars, or they would show only noise."""
    rolls = (answer.figures.odds.samples for answer in answers)
    return min([most, *(max(isqrt(each), _FEW) for each in rolls if each)])


def _equal_runs(values: Sequence[Fraction], most: int) -> tuple[list[Fraction], Fraction]:
    """Cut the span of some sorted numbers into runs of one width. Return where each starts, and the width."""
    step = Fraction(gcd(*(each.numerator for each in values)), lcm(*(each.denominator for each in values)))
    width = step * ceil((values[-1] - values[0] + step) / step / most)
    return [values[0] + width * place for place in range((values[-1] - values[0]) // width + 1)], width


def _run(label: str, answers: Sequence[Answer], below: Sequence[Sequence[int]], start: int, end: int) -> Bin:
    sides = [(own, answer.figures.total) for own, answer in zip(below, answers, strict=True)]
    chances = [Fraction(own[end] - own[start], total) for own, total in sides]
    return Bin(label, chances, [Fraction(own[-1] - own[start], total) for own, total in sides])


def _runs(below: Sequence[Sequence[int]], few: int) -> list[tuple[int, int]]:
    """Return the index range of each bar, given each answer's cumulative weights. A thin tail becomes one bar."""
    count = len(below[0]) - 1
    if count <= few:
        return [(place, place + 1) for place in range(count)]
    low, high = _body_of(below)
    size = -((low - high) // max(few, _MOST_BARS))
    return list(pairwise(sorted({0, *range(low, high, size), high, count})))


def _body_of(below: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Return the index range that lies between the thin tails of all the answers, given their cumulative weights."""
    tails = [(own, (own[-1] - 1) // _TAIL) for own in below if own[-1]]
    low = min(bisect_right(own, thin) - 1 for own, thin in tails)
    return low, max(bisect_left(own, own[-1] - thin) for own, thin in tails)


def _unordered(answers: Sequence[Answer]) -> Iterator[Bin]:
    # Putting an outcome in words is slow, so a lone answer's are told apart by their values.
    weights: list[dict[Any, int]] = [_by_words(each) if answers[1:] else each.figures.weights for each in answers]
    sides = [(own, answer.figures) for own, answer in zip(weights, answers, strict=True)]
    first, unordered = answers[0], list[Fraction | None]([None] * len(answers))
    most = _MOST_ROWS if isinstance(without_none(first.figures.type), RowOf) else _FEW
    shown = every = merged(weights)
    if len(every) > most + 1:
        shown = sorted(every, key=lambda key: -max(own.get(key, 0) / each.total for own, each in sides))[:most]
    for key in shown:
        label = key if answers[1:] else first.inquiry.words(key, first.figures.type)
        yield Bin(label, [Fraction(own.get(key, 0), each.total) for own, each in sides], unordered)
    if others := len(every) - len(shown):
        rest = [Fraction(each.counted - sum(own.get(key, 0) for key in shown), each.total) for own, each in sides]
        yield Bin(f"({others:,} others)", rest, unordered)


def _by_words(answer: Answer) -> Counter[str]:
    weights = Counter[str]()
    for value, weight in answer.figures.weights.items():
        weights[answer.inquiry.words(value, answer.figures.type)] += weight
    return weights


@immutable
class Histogram:
    """Each answer's chance at each of `values`. With a `width`, that is its chance from the value up to the next."""

    values: list[Fraction]
    chances: list[list[Fraction]]
    at_least: list[list[Fraction]]
    width: Fraction | None
    is_trimmed: bool


def histogram_of(answers: Sequence[Answer]) -> Histogram:
    """Put numbers on a true scale for a picture. Thin tails are left out, and very many values share equal runs."""
    every = [answer.figures for answer in answers]
    values = sorted({value for figures in every for value in figures.weights})
    below = [[0, *accumulate(figures.weights.get(value, 0) for value in values)] for figures in every]
    low, high = _body_of(below) if len(values) > _FEW else (0, len(values))
    starts, edges, width = values[low:high], list(range(low, high + 1)), None
    if len(starts) > (most := _most_runs(answers, _MOST_ROWS)):
        starts, width = _equal_runs(starts, most)
        edges = [bisect_left(values, start) for start in (*starts, starts[-1] + width)]
    sides = [(own, figures.total) for own, figures in zip(below, every, strict=True)]
    return Histogram(
        list(map(Fraction, starts)),
        [[Fraction(own[end] - own[start], total) for start, end in pairwise(edges)] for own, total in sides],
        [[Fraction(own[-1] - own[start], total) for start in edges[:-1]] for own, total in sides],
        width,
        edges[0] > 0 or edges[-1] < len(values),
    )
