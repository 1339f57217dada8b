"""The odds of `pick` and `shuffle`."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from rulec.model.expressions import (
    Apply,
    Assign,
    Const,
    Expr,
    Statement,
    Walk,
    formulas_in,
    is_op,
    statements_in,
    within,
)
from rulec.model.operators import Op
from rulec.odds.budget import Budget
from rulec.odds.distribution import Distribution, certain, weighed
from rulec.odds.engine.rewriting import changed, rewritten
from rulec.runtime import check_pick, check_pool

Items = tuple[Any, ...]


def with_places_noted(statements: list[Statement], written: Iterable[Expr]) -> list[Statement]:
    """Give each shuffle that is read only at fixed places, as in `shuffle(deck)[1]`, those places as its `names`.

    `written` has every expression from which the statements were made.
    """
    if Op.SHUFFLE not in [expr.op for expr in written if type(expr) is Apply]:
        return statements
    inside = list(within(*formulas_in(statements)))
    shuffles = [expr for expr in inside if is_op(expr, Op.SHUFFLE)]
    steps = list(statements_in(statements))
    tallies = {var for each in steps if isinstance(each, Walk) for var in each.carried}
    named = {each.value: each.var for each in steps if isinstance(each, Assign) and each is not statements[-1]}
    places: dict[Expr, tuple[str, ...]] = {}
    for shuffle in shuffles:
        deck = named.get(shuffle, shuffle)
        indexes = [expr.args[1] for expr in inside if is_op(expr, Op.INDEX) and expr.args[0] is deck]
        fixed = [str(index.value) for index in indexes if isinstance(index, Const)]
        if deck not in tallies and len(fixed) == sum(expr is deck for expr in inside):
            places[shuffle] = tuple(dict.fromkeys(fixed))

    def noted(expr: Expr) -> Expr | None:
        if not (isinstance(expr, Apply) and expr in places):
            return None
        return replace(expr, args=tuple(changed(arg, noted) for arg in expr.args), names=places[expr])

    return [rewritten(each, noted) for each in statements]


def picking_odds(expr: Apply, ordered: bool, budget: Budget) -> Callable[[Items], Distribution]:
    """Return a function from the list to the odds of the result. `ordered` says whether its order is ever read."""
    if expr.op is Op.PICK:
        return lambda items: _picks(items, budget)
    if ordered and expr.names:
        return lambda items: _orders_at(items, sorted(map(int, expr.names)), budget)
    return lambda items: _orders(items, ordered, budget)


def _picks(items: Items, budget: Budget) -> Distribution:
    budget.spend(check_pick(items))
    return weighed((item, 1) for item in items)


def _orders_at(items: Items, places: list[int], budget: Budget) -> Distribution:
    """Deal only to the places that are read, counted from 1. What stands at the other places makes no difference."""
    check_pool(len(items[1:]), 1)
    places = [place for place in places if 1 <= place <= len(items)]
    copies = Counter(items)
    hands: dict[Items, int] = {(): 1}
    for dealt in range(len(places)):
        budget.hold(len(hands) * max(len(copies) - dealt, 1), 64 * len(items))
        budget.spend(len(hands) * len(copies) * (2 + len(items) / 8))
        hands = {
            (*hand, item): ways * left
            for hand, ways in hands.items()
            for item, many in copies.items()
            if (left := many - hand.count(item))
        }
    orders, order = {}, list(items)
    for hand, ways in hands.items():
        for place, item in zip(places, hand, strict=True):
            order[place - 1] = item
        orders[tuple(order)] = ways
    return Distribution(orders, sum(orders.values()))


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
