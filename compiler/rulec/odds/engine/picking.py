"""The odds of `pick` and `shuffle`."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from rulec.model.operators import Op
from rulec.odds.budget import Budget
from rulec.odds.distribution import Distribution, certain, weighed
from rulec.runtime import check_pick, check_pool

Items = tuple[Any, ...]


def picking_odds(op: Op, ordered: bool, budget: Budget) -> Callable[[Items], Distribution]:
    """Return a function from the list to the odds of the result. `ordered` says whether its order is ever read."""
    if op is Op.PICK:
        return lambda items: _picks(items, budget)
    return lambda items: _orders(items, ordered, budget)


def _picks(items: Items, budget: Budget) -> Distribution:
    budget.spend(check_pick(items))
    return weighed((item, 1) for item in items)


def _orders(items: Items, ordered: bool, budget: Budget) -> Distribution:
    """Every order that can be told apart is equally likely. They are counted first, so that a refusal is quick."""
    check_pool(len(items[1:]), 1)
    if not ordered:
        return certain(items)
    copies: Counter[Any] = Counter()
    count = 1
    for size, item in enumerate(items, 1):
        copies[item] += 1
        count = count * size // copies[item]
        budget.hold(count, 64 * len(items))
    budget.spend(count * (2 + len(items) / 4))
    kinds = list(copies)
    order = [kind for kind, many in enumerate(copies.values()) for _ in range(many)]
    orders = {}
    for _ in range(count):
        orders[tuple([kinds[kind] for kind in order])] = 1
        _advance(order)
    return Distribution(orders, count)


def _advance(order: list[int]) -> None:
    """Change the list to its next permutation in lexicographic order, if it has one."""
    pivot = next((place for place in reversed(range(len(order) - 1)) if order[place] < order[place + 1]), None)
    if pivot is not None:
        larger = next(place for place in reversed(range(len(order))) if order[place] > order[pivot])
        order[pivot], order[larger] = order[larger], order[pivot]
        order[pivot + 1 :] = order[:pivot:-1]
