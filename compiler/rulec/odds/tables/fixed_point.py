"""The odds of rows that roll on their own table, or on one that rolls back.

The odds of such a row depend on themselves. `step` takes a guess at the odds of every row in the loop, rolls each row's
text once with the guess standing for the nested rolls, and so gives a better guess. The true odds are the guess that
`step` leaves unchanged.

Repeating `step` only creeps towards them. Suppose that a guess gives some result 0, then 1/3, 4/9, 13/27 and so on. The
differences 1/3, 1/9, 1/27 obey a linear rule: each is a third of the one before. From such a rule the limit follows
exactly, and here it is 1/2. This is minimal polynomial extrapolation, done in fractions. The limit is then checked by
one more step, so an answer that is called exact never rests on the extrapolation alone.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm

from rulec.odds.budget import Budget, cost_of_reducing
from rulec.odds.distribution import Distribution, Refusal, certain, weighed
from rulec.runtime import MOST_NESTED

Guess = Mapping[Hashable, Distribution]
Step = Callable[[Guess], Guess]
# The chance of each outcome of each row, or the weight of each guess in a sum of guesses.
_Vector = dict[Hashable, Fraction]

_TOO_DEEP = Refusal(f"tables may roll on each other at most {MOST_NESTED} deep")
# The limit on nesting is left out of the odds if fewer rolls than this reach it.
_NEGLIGIBLE = Fraction(1, 10**6)
_ROUNDED_BITS = 96
_MOST_STEPS, _MOST_BITS = 40, 10_000
# Odds with more outcomes than this are given only a few steps in which to stop growing.
_MANY_OUTCOMES, _FEW_STEPS = 2000, 2


def solve(rows: Sequence[Hashable], step: Step, depth: int, budget: Budget) -> tuple[Guess, bool]:
    """Return the odds of each row, and whether they are exact. Texts that grow without end are cut off at `depth`."""
    guess = _first_guess(rows, step)
    extrapolation = _Extrapolation(guess, budget)
    for done in range(max(depth, _MOST_STEPS)):
        earlier, guess = guess, step(guess)
        if (limit := extrapolation.limit_after(guess)) and _chances(step(limit)) == _chances(limit):
            nested = _nested(rows, step, until=_NEGLIGIBLE)
            return (nested, False) if _unfinished(nested) >= _NEGLIGIBLE else (limit, True)
        size = _size(guess)
        if size > _size(earlier) and done >= (_FEW_STEPS if size > _MANY_OUTCOMES else max(depth, _FEW_STEPS)):
            return guess, False
        if max(distribution.total.bit_length() for distribution in guess.values()) > _MOST_BITS:
            break
    nested = _nested(rows, step, until=_NEGLIGIBLE**3)
    if _unfinished(nested) < _NEGLIGIBLE:
        return {row: weighed(_finished(distribution)) for row, distribution in nested.items()}, False
    return nested, False


def _first_guess(rows: Sequence[Hashable], step: Step) -> Guess:
    """Nest just deep enough for every row to come to an end, and leave out the rolls that have not ended."""
    guess: Guess = dict.fromkeys(rows, certain(_TOO_DEEP))
    ended: dict[Hashable, Distribution] = {}
    while True:
        guess, count = step({**guess, **ended}), len(ended)
        for row, distribution in guess.items():
            if outcomes := _finished(distribution):
                ended.setdefault(row, weighed(outcomes))
        if len(ended) in (count, len(rows)):
            return {**guess, **ended}


def _nested(rows: Sequence[Hashable], step: Step, until: Fraction) -> Guess:
    """Nest as deep as the generated code does, or until the unfinished share is under `until`, rounding weights."""
    guess: Guess = dict.fromkeys(rows, certain(_TOO_DEEP))
    for _ in range(MOST_NESTED):
        guess = {row: _rounded(distribution) for row, distribution in step(guess).items()}
        if _unfinished(guess) < until:
            break
    return guess


def _unfinished(guess: Guess) -> Fraction:
    return max(Fraction(distribution.weights.get(_TOO_DEEP, 0), distribution.total) for distribution in guess.values())


def _finished(distribution: Distribution) -> list[tuple[object, int]]:
    return [pair for pair in distribution.weights.items() if pair[0] != _TOO_DEEP]


def _rounded(distribution: Distribution) -> Distribution:
    """Shorten the weights to a fixed precision, rounding up so that no possible outcome is lost."""
    shift = max(0, distribution.total.bit_length() - _ROUNDED_BITS)
    return weighed((value, -(-weight >> shift)) for value, weight in distribution.weights.items())


def _size(guess: Guess) -> int:
    return sum(len(distribution.weights) for distribution in guess.values())


def _chances(guess: Guess) -> _Vector:
    return {
        (row, value): Fraction(weight, distribution.total)
        for row, distribution in guess.items()
        for value, weight in distribution.weights.items()
    }


def _sum(terms: Iterable[tuple[Fraction | int, _Vector]]) -> _Vector:
    total: _Vector = {}
    for factor, vector in terms:
        for key, value in vector.items():
            total[key] = total.get(key, 0) + factor * value
    return {key: value for key, value in total.items() if value}


class _Extrapolation:
    """Looks for a linear rule among the differences between guesses, by Gaussian elimination."""

    def __init__(self, first: Guess, budget: Budget) -> None:
        self._guesses, self._budget = [_chances(first)], budget
        # Each row of the elimination holds its pivot, a combination of differences, and that combination's weights.
        self._reduced: list[tuple[Hashable, _Vector, _Vector]] = []

    def limit_after(self, guess: Guess) -> Guess | None:
        """Take in the next guess, and return the limit if the differences so far reveal it."""
        bits = max(distribution.total.bit_length() for distribution in guess.values())
        self._budget.spend(_size(guess) * (3 + len(self._reduced)) * (20 + cost_of_reducing(bits)))
        self._guesses.append(_chances(guess))
        difference = _sum([(1, self._guesses[-1]), (-1, self._guesses[-2])])
        weights: _Vector = {len(self._guesses) - 2: Fraction(1)}
        for key, earlier, its_weights in self._reduced:
            if factor := difference.get(key, 0) / earlier[key]:
                difference = _sum([(1, difference), (-factor, earlier)])
                weights = _sum([(1, weights), (-factor, its_weights)])
        if difference:
            self._reduced.append((next(iter(difference)), difference, weights))
            return None
        if not (total := sum(weights.values())):
            return None
        limit = _sum((weights.get(place, 0) / total, each) for place, each in enumerate(self._guesses))
        if min(limit.values()) < 0:
            return None
        scale = lcm(*(chance.denominator for chance in limit.values()))
        outcomes: dict[Hashable, list[tuple[object, int]]] = {row: [] for row in guess}
        for key, chance in limit.items():
            assert isinstance(key, tuple)
            outcomes[key[0]].append((key[1], int(chance * scale)))
        return {row: weighed(pairs) for row, pairs in outcomes.items()}
