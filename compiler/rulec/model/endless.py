"""Proves, where it is plain, that a walk's `while` holds for ever once it has held."""

from collections.abc import Iterable, Mapping
from math import inf

from rulec.model.bounds import Bounds, bounds_of
from rulec.model.effects import Effects
from rulec.model.expressions import Assign, Expr, Logic, Var, Walk, is_op, reads
from rulec.model.operators import Op
from rulec.model.types import Numeric
from rulec.syntax.numbers import Number

# For each comparison, the way (1 is up, −1 is down) that its left side can move without making it false.
_SAFE_WAYS = {Op.GREATER: 1, Op.AT_LEAST: 1, Op.LESS: -1, Op.AT_MOST: -1}


def changing_tallies(walk: Walk) -> set[Var]:
    return {update.var for update in walk.updates if update.value is not update.var}


def changes(walk: Walk, given: Mapping[Expr, Bounds]) -> dict[Var, Bounds]:
    """Return the least and the most that one pass can add to each tally. `given` bounds the values from outside."""
    known, found = dict(given), dict[Var, Bounds]((var, (0, 0)) for var in walk.carried)
    _add_steps(walk, known)
    for update in walk.updates:
        value = update.value
        if isinstance(value.type, Numeric) and is_op(value, Op.ADD, Op.SUBTRACT) and value.args[0] is update.var:
            low, high = bounds_of(value.args[1], known)
            found[update.var] = (low, high) if value.op is Op.ADD else (-high, -low)
        elif value is not update.var:
            found[update.var] = -inf, inf
    return found


def holds_from(condition: Expr, given: Mapping[Expr, Bounds], tallies: Iterable[tuple[Var, object, Bounds]]) -> bool:
    """Say whether the condition holds wherever the tallies can go. Each comes with its value and its `changes`."""
    known = dict(given)
    for var, value, (least, most) in tallies:
        if isinstance(value, Number):
            known[var] = value if least >= 0 else -inf, value if most <= 0 else inf
    return bounds_of(condition, known) == (1, 1)


def endless_region(walk: Walk, given: Mapping[Expr, Bounds], state: Mapping[Var, object]) -> dict[Var, Bounds] | None:
    """Return bounds around the state that no pass can leave, and within which `while` holds, or None if none are found.

    Unlike `holds_from`, this follows products too. The bounds start as the state itself, and an end that a pass may
    cross is made infinite. So under `pot: pot * d3`, a pot of 2 gives 2 to infinity, where `pot > 0` always holds.
    """
    assert walk.condition
    region: dict[Var, Bounds] = {var: (value, value) for var, value in state.items() if isinstance(value, Number)}
    known = dict(given)
    while True:
        known.update(region.items())
        if bounds_of(walk.condition, known) != (1, 1):
            return None
        _add_steps(walk, known)
        wider = dict(region)
        for update in walk.updates:
            if update.var in region:
                (low, high), (least, most) = region[update.var], bounds_of(update.value, known)
                wider[update.var] = low if least >= low else -inf, high if most <= high else inf
        if wider == region:
            return region
        region = wider


def is_inside(state: Mapping[Var, object], region: Mapping[Var, Bounds]) -> bool:
    return all(isinstance(value := state[var], Number) and low <= value <= high for var, (low, high) in region.items())


def _add_steps(walk: Walk, known: dict[Expr, Bounds]) -> None:
    for step in walk.body:
        if isinstance(step, Assign) and isinstance(step.var.type, Numeric):
            known[step.var] = bounds_of(step.value, known)


def cannot_end(walk: Walk, effects: Effects) -> bool:
    """Say whether every tally that `while` reads stays as it is, or only moves away from the end."""
    changing, added = changing_tallies(walk), changes(walk, {})

    def only_moves(value: Expr, way: int) -> bool:
        if isinstance(value, Var) and value in changing:
            return added[value][0] >= 0 if way > 0 else added[value][1] <= 0
        return changing.isdisjoint(reads(value))

    def stays_true(test: Expr) -> bool:
        if isinstance(test, Logic):
            return all(map(stays_true, test.args))
        if is_op(test, *_SAFE_WAYS):
            return only_moves(test.args[0], _SAFE_WAYS[test.op]) and only_moves(test.args[1], -_SAFE_WAYS[test.op])
        return changing.isdisjoint(reads(test))

    return walk.condition is not None and not effects.rolls(walk.condition) and stays_true(walk.condition)
