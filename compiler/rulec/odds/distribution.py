"""Probability distributions, held as integer weights because those are much faster than fractions."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from rulec.immutable import immutable
from rulec.odds.budget import Budget, cost_of_weights

# These bits stand for the endless things that odds may have had to cut off.
EXPLOSIONS, NESTING, TALLIES = 1, 2, 4
# A tally that grows without end is followed until less than this chance is left.
LEFT_OVER = Fraction(1, 10**9)


@dataclass(slots=True)
class Cuts:
    """Records, as bit flags, which endless processes have been cut off in the current computation."""

    found: int = 0


@immutable
class Refusal:
    """The outcome in which the rule raises an error with this message."""

    message: str


@dataclass(eq=False, slots=True)
class Distribution:
    """An immutable distribution, in which an outcome's probability is its weight divided by `total`.

    If it is known to be a sum of independent rolls, `addends` holds each kind of roll and how often it is made.
    """

    weights: Mapping[Any, int]
    total: int
    addends: Sequence[tuple["Distribution", int]] = ()

    @property
    def may_refuse(self) -> bool:
        return not self.addends and Refusal in map(type, self.weights)


class LateWeights(Mapping[int, int]):
    """Weights for known `outcomes`, which `work` gives in the same order when one is first read.

    A sum that is only added to another is never worked out, since the larger sum is made from its addends.
    """

    def __init__(self, outcomes: range, work: Callable[[], Iterable[int]]) -> None:
        self.outcomes, self.work = outcomes, work
        self._found: dict[int, int] = {}

    def worked_out(self) -> dict[int, int]:
        self._found = self._found or dict(zip(self.outcomes, self.work(), strict=True))
        return self._found

    def __iter__(self) -> Iterator[int]:
        return iter(self.outcomes)

    def __len__(self) -> int:
        return len(self.outcomes)

    def __getitem__(self, outcome: int) -> int:
        return self.worked_out()[outcome]

    def items(self) -> ItemsView[int, int]:
        return self.worked_out().items()

    def values(self) -> ValuesView[int]:
        return self.worked_out().values()


def certain(value: object) -> Distribution:
    return Distribution({value: 1}, 1)


def weighed(pairs: Iterable[tuple[Any, int]]) -> Distribution:
    """Build a distribution from (outcome, weight) pairs, adding the weights of equal outcomes."""
    weights: dict[Any, int] = {}
    for value, weight in pairs:
        if weight:
            weights[value] = weights.get(value, 0) + weight
    return Distribution(weights, sum(weights.values()))


def reduced(distribution: Distribution) -> Distribution:
    """Divide the weights by their greatest common divisor. A sum's addends have been reduced already."""
    shared = 1 if distribution.addends else gcd(*distribution.weights.values())
    if shared < 2:
        return distribution
    weights = {value: weight // shared for value, weight in distribution.weights.items()}
    return Distribution(weights, distribution.total // shared)


def chances(outcomes: Iterable[Any], weights: Iterable[int], total: int) -> dict[Any, Fraction]:
    """Return each outcome's chance in its lowest terms.

    The fractions are filled in directly, since the checks in their constructor take as long again as reducing them.
    """
    found: dict[Any, Fraction] = {}
    new = object.__new__
    for outcome, weight in zip(outcomes, weights, strict=True):
        shared = gcd(weight, total)
        chance: Any = new(Fraction)
        chance._numerator, chance._denominator = weight // shared, total // shared
        found[outcome] = chance
    return found


def mapped(distribution: Distribution, change: Callable[[Any], Any], budget: Budget) -> Distribution:
    """Apply `change` to every outcome except refusals, and merge equal results."""

    def changed(value: object) -> object:
        budget.spend(2)
        return value if type(value) is Refusal else change(value)

    return weighed((changed(value), weight) for value, weight in distribution.weights.items())


def mixed(parts: Sequence[tuple[int, Distribution]], budget: Budget) -> Distribution:
    """Return the mixture that picks one of the distributions, with a probability proportional to its weight."""
    if len(parts) == 1:
        return parts[0][1]
    scale = lcm(*{distribution.total for _, distribution in parts})
    bits = scale.bit_length() + parts[0][0].bit_length()
    budget.spend(sum(len(distribution.weights) + 1 for _, distribution in parts) * cost_of_weights(bits))
    weights: dict[Any, int] = {}
    for weight, distribution in parts:
        factor = weight * (scale // distribution.total)
        for value, share in distribution.weights.items():
            weights[value] = weights.get(value, 0) + share * factor
        budget.hold(len(weights), bits)
    return Distribution(weights, scale * sum(weight for weight, _ in parts))


def followed(distribution: Distribution, then: Callable[[Any], Distribution], budget: Budget) -> Distribution:
    """Return the result of drawing an outcome, and then drawing from `then(outcome)`. Refusals pass through."""
    parts = [
        (weight, certain(each) if type(each) is Refusal else then(each))
        for each, weight in distribution.weights.items()
    ]
    return mixed(parts, budget)


def paired(
    first: Distribution, second: Distribution, join: Callable[[Any, Any], Any], budget: Budget, cost: float = 1
) -> Distribution:
    """Return the distribution of `join(a, b)` for independent draws. If both are refusals, the first one wins."""
    bits = (first.total * second.total).bit_length()
    budget.spend(len(first.weights) * len(second.weights) * (cost + cost_of_weights(bits)))
    weights: dict[Any, int] = {}
    for one, weight in first.weights.items():
        for other, share in second.weights.items():
            value = one if type(one) is Refusal else other if type(other) is Refusal else join(one, other)
            weights[value] = weights.get(value, 0) + weight * share
        budget.hold(len(weights), bits)
    return Distribution(weights, first.total * second.total)
