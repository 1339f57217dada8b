"""Runs the small formulas that a loop applies to each die, such as `face >= 5`.

Such a formula runs only once for each face, so generating Python for it would take far longer than running it. Plain
tests and sums of whole numbers are therefore put together from Python's own operators. All else is generated as usual.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulec.model.expressions import Apply, Const, Expr, Logic, Var, When, is_op
from rulec.model.operators import Op
from rulec.model.types import is_whole

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

ItemFormula = Callable[[dict[Var, Any]], Any]

ON_WHOLE_NUMBERS: dict[Op, Callable[[Any, Any], Any]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.EQUAL: operator.eq,
    Op.NOT_EQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.GREATER: operator.gt,
    Op.AT_LEAST: operator.ge,
}


def ready_made(expr: Apply, variables: tuple[Var, ...]) -> Callable[..., Any] | None:
    """Return a function of `variables` for one operation on whole numbers, if Python has it ready."""
    if expr.op is Op.SUM and is_whole(expr.type) and variables == expr.args:
        return sum
    if expr.op not in ON_WHOLE_NUMBERS or not all(is_whole(arg.type) for arg in expr.args):
        return None
    operate, (left, right) = ON_WHOLE_NUMBERS[expr.op], expr.args
    if variables == (left,) and isinstance(right, Const):
        fixed = right.value
        return lambda value: operate(value, fixed)
    return operate if variables == expr.args else None


def item_formula(evaluator: "Evaluator", expr: Expr) -> ItemFormula:
    """Return a function from the variables to the formula's value or, where it rolls, to its Distribution."""
    if isinstance(expr, Var) and expr.kind != "option":
        return operator.itemgetter(expr)
    if isinstance(expr, Const) and isinstance(value := expr.value, int):
        return lambda scope: value
    if isinstance(expr, When) and not evaluator.rolls(*expr.args[:-1:2]):
        *parts, otherwise = [item_formula(evaluator, arg) for arg in expr.args]
        while parts:
            then, test = parts.pop(), parts.pop()
            otherwise = either(test, then, otherwise)
        return otherwise
    if evaluator.rolls(expr):
        return evaluator.in_scope(evaluator.distribution(expr))
    return _operation(evaluator, expr) or evaluator.in_scope(evaluator.value(expr))


def either(test: ItemFormula, then: ItemFormula, otherwise: ItemFormula) -> ItemFormula:
    return lambda scope: then(scope) if test(scope) else otherwise(scope)


def _operation(evaluator: "Evaluator", expr: Expr) -> ItemFormula | None:
    if isinstance(expr, Logic):
        left, right = [item_formula(evaluator, arg) for arg in expr.args]
        if expr.op == "and":
            return lambda scope: left(scope) and right(scope)
        return lambda scope: left(scope) or right(scope)
    if not isinstance(expr, Apply) or not expr.args:
        return None
    if expr.op is Op.NOT:
        holds = item_formula(evaluator, expr.args[0])
        return lambda scope: not holds(scope)
    if not is_whole(expr.args[0].type):
        return None
    if expr.op in ON_WHOLE_NUMBERS and is_whole(expr.args[1].type):
        operate, (left, right) = ON_WHOLE_NUMBERS[expr.op], [item_formula(evaluator, arg) for arg in expr.args]
        return lambda scope: operate(left(scope), right(scope))
    if expr.op is Op.IN and is_op(expr.args[1], Op.ITEMS):
        among = [each.value for each in expr.args[1].args if isinstance(each, Const) and type(each.value) is int]
        if len(among) == len(expr.args[1].args):
            sought = item_formula(evaluator, expr.args[0])
            return lambda scope: sought(scope) in among
    return None
