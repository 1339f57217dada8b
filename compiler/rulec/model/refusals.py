"""Whether running a formula can end in a refusal.

The answer errs towards yes. The limits on the size of numbers and text are left aside, since almost any formula could
reach them.
"""

from collections.abc import Iterable
from math import inf
from typing import assert_never

from rulec.model.bounds import bounds_of, bounds_of_type, is_within
from rulec.model.effects import Effects
from rulec.model.expressions import Apply, Call, Const, Expr, Pool, Require, is_op, statements_in, within
from rulec.model.operators import Fails, Op
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import BOOL, Choice, Field, Numeric, innermost

# A list of up to this many dice, rows or numbers is far inside the limits of one call.
_FEW = 1000


class Refusals:
    def __init__(self, pack: Pack, effects: Effects) -> None:
        self._pack, self._effects = pack, effects
        self._entries: dict[str, bool] = {}

    def may_refuse(self, *formulas: Expr) -> bool:
        return any(map(self.operation_may_refuse, within(*formulas)))

    def entry_may_refuse(self, entry: Rule | Table) -> bool:
        """Say whether a rule's steps can refuse, or the text in a table's cells."""
        if entry.name not in self._entries:
            # Tables that roll on each other in a loop can reach the limit on nesting.
            self._entries[entry.name] = True
            if isinstance(entry, Table):
                self._entries[entry.name] = self.may_refuse(*entry.live_formulas)
            elif not any(isinstance(statement, Require) for statement in statements_in(entry.body)):
                self._entries[entry.name] = self.may_refuse(*entry.formulas())
        return self._entries[entry.name]

    def operation_may_refuse(self, expr: Expr) -> bool:
        """Say whether this one operation can refuse, its arguments aside."""
        if (table := self._effects.fetched_table(expr)) and self.entry_may_refuse(table):
            return True
        if isinstance(expr, Pool):
            return not _is_safe_pool(expr)
        if isinstance(expr, Call):
            return self._call_may_refuse(expr)
        return isinstance(expr, Apply) and _operator_may_refuse(expr)

    def _call_may_refuse(self, call: Call) -> bool:
        given = dict(zip(call.names, call.args, strict=True))
        if call.kind == "rule":
            rule = self._pack.rules[call.target]
            return not _fit(given, rule.inputs) or self.entry_may_refuse(rule)
        table = self._pack.tables[call.target]
        if call.kind == "lookup":
            # The proof of a table covers every member of a choice, but not every number or text.
            types = [*(arg.type for arg in call.args), *(key.type for key in table.keys)]
            return not all(isinstance(type_, Choice) or type_ == BOOL for type_ in types)
        if call.kind == "draw":
            count = bounds_of(given["_n"]) if "_n" in given else (1, 1)
            return "_without" in given or not is_within(count, 0, min(sum(table.weights), _FEW))
        if len(table.keys) > 1 or "modifier" in given:
            return True
        if call.kind == "roll":
            return False
        # With a modifier, some rows that count as reachable never come up on a plain roll.
        plain_rows = (
            0 if table.roll and bounds_of_type(table.roll.modifier.type) != (-inf, inf) else len(table.reachable)
        )
        available = plain_rows - (call.skip is not None)
        return not is_within(bounds_of(given["_n"]), 0, available if "_different" in given or available < 1 else _FEW)


def _fit(given: dict[str, Expr], inputs: Iterable[Field]) -> bool:
    """Say whether every argument is sure to lie within the bounds of its input."""
    return all(
        is_within(bounds_of(given[field.name]), *bounds_of_type(item))
        for field in inputs
        if field.name in given and isinstance(item := innermost(field.type), Numeric)
    )


def _is_safe_pool(pool: Pool) -> bool:
    count, sides, *keeps = map(bounds_of, pool.args)
    if isinstance(pool.args[0], Const) and isinstance(pool.args[1], Const):
        # The checker has tried fixed dice against the limits already.
        return all(low >= 0 for low, _ in keeps)
    is_sized = is_within(count, 0, _FEW) and all(low >= 0 for low, _ in keeps)
    return is_sized and (isinstance(pool.args[1], Const) or pool.plain and is_within(sides, 1, _FEW))


def _operator_may_refuse(expr: Apply) -> bool:
    args = expr.args
    match fails := expr.op.traits.fails:
        case Fails.NEVER:
            return False
        case Fails.AT_TIMES:
            return True
        case Fails.ON_ZERO:
            low, high = bounds_of(args[1])
            return low <= 0 <= high
        case Fails.ON_EMPTY_LIST:
            return not (is_op(args[0], Op.ITEMS) and args[0].args)
        case Fails.ON_NEGATIVE_COUNT:
            return bounds_of(args[1])[0] < 0
        case Fails.ON_CROSSED_BOUNDS:
            return bounds_of(args[1])[1] > bounds_of(args[2])[0]
        case Fails.ON_LONG_RANGE:
            is_short = bounds_of(args[0])[0] >= -_FEW and bounds_of(args[1])[1] <= _FEW
            return isinstance(args[0].type, Numeric) and not is_short
        case Fails.ON_ODD_DICE:
            return not isinstance(args[0], Const)
        case _:
            assert_never(fails)
