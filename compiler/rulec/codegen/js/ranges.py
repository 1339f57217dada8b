"""The values that planned formulas can have, which show where a whole number is sure to stay exact."""

from math import inf

from rulec.codegen.js.literals import MOST_WHOLE
from rulec.codegen.plan.functions import Plan
from rulec.codegen.plan.nodes import Checked, Invoke, Scored
from rulec.model.bounds import Bounds, End, bounds_of, bounds_of_items, bounds_of_type, is_within
from rulec.model.expressions import Each, Expr, Pool, Var, is_op
from rulec.model.operators import Op
from rulec.model.types import ListOf, Numeric, is_whole

MOST_ITEMS = 2**32  # No array is longer.


def is_exact(bounds: Bounds) -> bool:
    return is_within(bounds, -MOST_WHOLE, MOST_WHOLE)


class Ranges:
    """The bounds of one function's formulas. Each step and loop is noted before any formula that reads it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._known: dict[Expr, Bounds] = {}
        self._unchecked: dict[Expr, Bounds] = {}

    def note(self, expr: Expr, bounds: Bounds) -> None:
        """Keep the bounds of a value, given that no whole number past the exact ones is ever held."""
        least, most = bounds_of_type(expr.type)
        low, high = self._unchecked[expr] = max(bounds[0], least), min(bounds[1], most)
        self._known[expr] = (_held(low), _held(high)) if is_whole(expr.type) else (low, high)

    def note_items(self, item: Var, items: Expr) -> None:
        self.note(item, self._of_items(items))

    def of(self, expr: Expr) -> Bounds:
        if expr not in self._known:
            self.note(expr, self._worked_out(expr))
        return self._known[expr]

    def unchecked(self, expr: Expr) -> Bounds:
        """Return the bounds of an operation's result before its size is checked."""
        self.of(expr)
        return self._unchecked[expr]

    def _of_items(self, items: Expr) -> Bounds:
        while isinstance(items, Checked):
            items = items.args[0]
        self.of(items)
        if isinstance(items, Each):
            return self.of(items.args[1])
        if isinstance(items, Pool) or is_op(items, Op.RANGE):
            return bounds_of_items(items, self._known)
        return bounds_of_type(items.type.item if isinstance(items.type, ListOf) else items.type)

    def _worked_out(self, expr: Expr) -> Bounds:
        if isinstance(expr, Each):
            self.note_items(expr.item, expr.args[0])
        parts = [self.of(arg) for arg in expr.args]
        if isinstance(expr, Checked) or is_op(expr, Op.KNOWN, Op.SHORTHAND):
            return parts[0]
        if isinstance(expr, Invoke) and expr.call.kind == "rule":
            return self._plan.function(self._plan.pack.rules[expr.call.target]).bounds
        if is_op(expr, Op.COUNT, Op.LENGTH):
            return 0, MOST_ITEMS
        if isinstance(expr, Scored):
            self.note(expr.face, (1, expr.sides))
            return _total(self.of(expr.score))
        if is_op(expr, Op.SUM) and not isinstance(expr.args[0], Pool):
            return _total(self._of_items(expr.args[0]))
        if is_op(expr, Op.MOD) and parts[1][0] > 0:
            return 0, parts[1][1]
        if is_op(expr, Op.DIVIDE) and is_whole(expr.args[1].type):
            low, high = parts[0]
            return (min(low, 0), max(high, 0)) if parts[1][0] >= 0 else (min(low, -high), max(high, -low))
        return bounds_of(expr, self._known) if isinstance(expr.type, Numeric) else (-inf, inf)


def _held(end: End) -> End:
    return min(max(end, -MOST_WHOLE), MOST_WHOLE)


def _total(each: Bounds) -> Bounds:
    return min(each[0], 0) * MOST_ITEMS, max(each[1], 0) * MOST_ITEMS
