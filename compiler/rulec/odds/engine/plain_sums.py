"""The odds of a formula that is one roll, or that only adds and subtracts rolls and written numbers.

Examples are `4d6kh3`, `d8 + 1` and `attack(bonus) - defence(3)`. A roll may also be a pool that `scores` totals.
No term can depend on another, so such a formula needs no plan and no joint tables: each term's distribution is worked
out alone, and they are convolved.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rulec.model.expressions import Apply, Call, Const, Expr, Var
from rulec.model.operators import Op
from rulec.model.types import is_whole
from rulec.odds.budget import Budget
from rulec.odds.dice.convolution import negated, summed
from rulec.odds.distribution import Distribution, Refusal, certain, mixed, weighed
from rulec.odds.engine.lists import Scope
from rulec.odds.engine.scores import total_score

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

_SIGNS = {Op.ADD: 1, Op.SUBTRACT: -1}


def plain_sum(evaluator: "Evaluator", expr: Expr, ordered: bool) -> Callable[[Scope], Distribution] | None:
    """Compile the formula, or return None if it is of another kind. Each variable must have one value in the scope."""
    if isinstance(expr, Call):
        is_plain = {Const, Var}.issuperset(map(type, expr.args)) and evaluator.rolls(expr)
        return evaluator.calls.with_arguments(expr, expr.args, ordered) if is_plain else None
    if not isinstance(expr, Apply) or expr.op not in _SIGNS:
        fixed = evaluator.fixed_dice(expr)
        return (lambda scope: fixed()) if fixed else total_score(evaluator, expr)
    if not is_whole(expr.type) or not evaluator.rolls(expr):
        return None
    if not (first := _term(evaluator, expr.args[0])) or not (second := _term(evaluator, expr.args[1])):
        return None
    sign = _SIGNS[expr.op]

    def work(scope: Scope) -> Distribution:
        one = first(scope)
        # A second term that is never reached must not mark the odds as cut off, or cost any work.
        if one.may_refuse and all(type(each) is Refusal for each in one.weights):
            return one
        return _added(one, evaluator.caught(second, scope), sign, evaluator.budget)

    return work


def _term(evaluator: "Evaluator", expr: Expr) -> Callable[[Scope], Distribution] | None:
    if isinstance(expr, Const):
        return lambda scope: certain(expr.value)
    return plain_sum(evaluator, expr, ordered=True)


def _added(one: Distribution, other: Distribution, sign: int, budget: Budget) -> Distribution:
    """Return the distribution of `one + sign * other`. If both refuse, the first one's refusal stands."""
    if not (one.may_refuse or other.may_refuse):
        return _sum_of(one, other if sign > 0 else negated(other), budget)
    first, second = (
        weighed(pair for pair in each.weights.items() if type(pair[0]) is not Refusal) for each in (one, other)
    )
    parts = [
        (weight * scale, certain(value))
        for each, scale in ((one, other.total), (other, first.total))
        for value, weight in each.weights.items()
        if type(value) is Refusal
    ]
    if second.total:
        parts.append((first.total * second.total, _added(first, second, sign, budget)))
    return mixed(parts, budget)


def _sum_of(one: Distribution, other: Distribution, budget: Budget) -> Distribution:
    if len(one.weights) > 1 and len(other.weights) > 1:
        return summed([(one, 1), (other, 1)], budget)
    # Adding a fixed number only moves the outcomes, which is far cheaper than a convolution.
    rolled, (fixed,) = (one, other.weights) if len(other.weights) == 1 else (other, one.weights)
    budget.spend(2 * len(rolled.weights))
    moved = {value + fixed: weight for value, weight in rolled.weights.items()}
    return Distribution(moved, rolled.total, rolled.addends and [*rolled.addends, (certain(fixed), 1)])
