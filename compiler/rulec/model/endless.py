"""Proves, where it is plain, that a walk's `while` holds for ever once it has held."""

from rulec.model.bounds import Bounds, bounds_of
from rulec.model.effects import Effects
from rulec.model.expressions import Assign, Expr, Logic, Var, Walk, is_op, reads
from rulec.model.operators import Op
from rulec.model.types import Numeric

# For each comparison, the way (1 is up, −1 is down) that its left side can move without making it false.
_SAFE_WAYS = {Op.GREATER: 1, Op.AT_LEAST: 1, Op.LESS: -1, Op.AT_MOST: -1}


def changing_tallies(walk: Walk) -> set[Var]:
    return {update.var for update in walk.updates if update.value is not update.var}


def cannot_end(walk: Walk, effects: Effects) -> bool:
    """Say whether every tally that `while` reads stays as it is, or only moves away from the end."""
    changing, updates = changing_tallies(walk), {update.var: update.value for update in walk.updates}
    known: dict[Expr, Bounds] = {}
    for step in walk.body:
        if isinstance(step, Assign) and isinstance(step.var.type, Numeric):
            known[step.var] = bounds_of(step.value, known)

    def only_moves(value: Expr, way: int) -> bool:
        if changing.isdisjoint(reads(value)):
            return True
        update = updates.get(value) if isinstance(value, Var) and isinstance(value.type, Numeric) else None
        if not is_op(update, Op.ADD, Op.SUBTRACT) or update.args[0] is not value:
            return False
        low, high = bounds_of(update.args[1], known)
        return low >= 0 if (way > 0) == (update.op is Op.ADD) else high <= 0

    def stays_true(test: Expr) -> bool:
        if isinstance(test, Logic):
            return all(map(stays_true, test.args))
        if is_op(test, *_SAFE_WAYS):
            return only_moves(test.args[0], _SAFE_WAYS[test.op]) and only_moves(test.args[1], -_SAFE_WAYS[test.op])
        return changing.isdisjoint(reads(test))

    return walk.condition is not None and not effects.rolls(walk.condition) and stays_true(walk.condition)
