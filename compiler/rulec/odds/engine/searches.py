"""Restates tests on a rolled list as `any` or `all`, which `tallies` can work out without holding the list.

For example, `6 in pool` becomes `any(x == 6 for x in pool)`, and `max(pool) < 6` becomes `all(x < 6 for x in pool)`.
"""

from collections.abc import Mapping, Sequence

from rulec.model.bounds import bounds_of
from rulec.model.expressions import Apply, Assign, Const, Each, Expr, Logic, Pool, Statement, Var, When, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, ListOf, is_whole
from rulec.odds.engine.rewriting import rewritten

# For each comparison of the highest item, whether one item or all must pass it. For the lowest it is the other way.
_ONE_SUFFICES = {Op.GREATER: True, Op.AT_LEAST: True, Op.LESS: False, Op.AT_MOST: False}


def as_searches(steps: Sequence[Statement]) -> list[Statement]:
    lists: dict[Expr, Expr] = {step.var: step.value for step in steps if isinstance(step, Assign)}

    def restated(test: Expr) -> Expr | None:
        if not is_op(test, Op.IN, Op.EQUAL, *_ONE_SUFFICES):
            return None
        left, right = test.args
        if test.op is Op.IN:
            is_rolled = right in lists or is_op(right, Op.ADD)
            return _search(True, right, Op.EQUAL, left) if is_rolled and _are_whole(right, left) else None
        if not (is_op(left, Op.MIN, Op.MAX) and _are_whole(items := left.args[0], right) and _has_items(items, lists)):
            return None
        is_max = left.op is Op.MAX
        if test.op is not Op.EQUAL:
            return _search(_ONE_SUFFICES[test.op] == is_max, items, test.op, right)
        if not isinstance(items, Var):  # Reading it twice would throw its dice twice.
            return None
        none_beyond = _search(False, items, Op.AT_MOST if is_max else Op.AT_LEAST, right)
        return Logic(BOOL, (_search(True, items, Op.EQUAL, right), none_beyond), "and")

    return [rewritten(step, restated) for step in steps]


def _are_whole(items: Expr, other: Expr) -> bool:
    is_plain = isinstance(other, (Const, Var)) and is_whole(other.type)
    return is_plain and isinstance(items.type, ListOf) and is_whole(items.type.item)


def _search(one_suffices: bool, items: Expr, comparison: Op, other: Expr) -> Expr:
    assert isinstance(items.type, ListOf)
    item = Var(items.type.item, (), "item", "", "item")
    tests = Each(ListOf(BOOL), (items, Apply(BOOL, (item, other), comparison)), item)
    return Apply(BOOL, (tests,), Op.ANY if one_suffices else Op.ALL)


def _has_items(items: Expr, lists: Mapping[Expr, Expr]) -> bool:
    """Say whether the list is sure not to be empty. `max` refuses an empty list, and `any` does not."""
    if isinstance(items, Pool):
        return not items.keep and bounds_of(items.args[0])[0] >= 1
    if isinstance(items, Each):
        return len(items.args) == 2 and _has_items(items.args[0], lists)
    if isinstance(items, When):
        return all(_has_items(each, lists) for each in (*items.args[1::2], items.args[-1]))
    if is_op(items, Op.ADD):
        return any(_has_items(each, lists) for each in items.args)
    return items in lists and _has_items(lists[items], lists)
