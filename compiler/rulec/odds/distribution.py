"""Distributions with whole-number weights, which are far quicker than fractions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import gcd, lcm
from typing import Any

from rulec.odds.budget import Budget, cost_of_weights

# These bits stand for the endless things that odds may have had to cut off.
EXPLOSIONS, NESTING = 1, 2


@dataclass(slots=True)
class Cuts:
    """The bits for what has been cut off in the work under way."""

    found: int = 0


@dataclass(frozen=True)
class Refusal:
    """The outcome in which the rules refuse."""

    message: str


@dataclass(eq=False, slots=True)
class Spread:
    """The weights add up to `total`. Nothing changes one after it is made."""

    weights: Mapping[Any, int]
    total: int

    @property
    def may_refuse(self) -> bool:
        return Refusal in set(map(type, self.weights))


def certain(value: object) -> Spread:
    return Spread({value: 1}, 1)


def weighed(pairs: Iterable[tuple[Any, int]]) -> Spread:
    weights: dict[Any, int] = {}
    for value, weight in pairs:
        if weight:
            weights[value] = weights.get(value, 0) + weight
    return Spread(weights, sum(weights.values()))


def reduced(spread: Spread) -> Spread:
    shared = gcd(*spread.weights.values())
    if shared < 2:
        return spread
    return Spread({value: weight // shared for value, weight in spread.weights.items()}, spread.total // shared)


def mapped(spread: Spread, change: Callable[[Any], Any], budget: Budget) -> Spread:
    def changed(value: object) -> object:
        budget.spend(2)
        return value if type(value) is Refusal else change(value)

    return weighed((changed(value), weight) for value, weight in spread.weights.items())


def mixed(parts: Sequence[tuple[int, Spread]], budget: Budget) -> Spread:
    """One of the spreads, chosen by its weight."""
    if len(parts) == 1:
        return parts[0][1]
    scale = lcm(*{spread.total for _, spread in parts})
    bits = scale.bit_length() + parts[0][0].bit_length()
    budget.spend(sum(len(spread.weights) + 1 for _, spread in parts) * cost_of_weights(bits))
    weights: dict[Any, int] = {}
    for weight, spread in parts:
        factor = weight * (scale // spread.total)
        for value, share in spread.weights.items():
            weights[value] = weights.get(value, 0) + share * factor
        budget.hold(len(weights), bits)
    return Spread(weights, scale * sum(weight for weight, _ in parts))


def followed(spread: Spread, then: Callable[[Any], Spread], budget: Budget) -> Spread:
    """Each outcome leads to a further roll."""
    parts = [
        (weight, certain(each) if type(each) is Refusal else then(each)) for each, weight in spread.weights.items()
    ]
    return mixed(parts, budget)


def paired(first: Spread, second: Spread, join: Callable[[Any, Any], Any], budget: Budget, cost: float = 1) -> Spread:
    """Two independent rolls, joined. If both refuse, the first is heard."""
    bits = (first.total * second.total).bit_length()
    budget.spend(len(first.weights) * len(second.weights) * (cost + cost_of_weights(bits)))
    weights: dict[Any, int] = {}
    for one, weight in first.weights.items():
        for other, share in second.weights.items():
            value = one if type(one) is Refusal else other if type(other) is Refusal else join(one, other)
            weights[value] = weights.get(value, 0) + weight * share
        budget.hold(len(weights), bits)
    return Spread(weights, first.total * second.total)
