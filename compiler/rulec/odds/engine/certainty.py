"""Proves that an answer does not depend on the dice, and so is exact even if explosions were cut off."""

from collections.abc import Mapping, Sequence

from rulec.model.bounds import Bounds, bounds_of
from rulec.model.effects import Effects
from rulec.model.expressions import Assign, Expr, Pool, Require, Statement, Var, reads, within
from rulec.model.pack import Pack
from rulec.model.refusals import Refusals
from rulec.syntax.numbers import Number


def is_foregone(pack: Pack, statements: Sequence[Statement], inputs: Mapping[Var, object]) -> bool:
    """Say whether it is proved that neither the last statement's value nor a refusal depends on the dice."""
    effects = Effects(pack)
    refusals = Refusals(pack, effects)
    known: dict[Expr, Bounds] = {var: (value, value) for var, value in inputs.items() if isinstance(value, Number)}
    rolled: set[Var] = set()

    def varies(*formulas: Expr) -> bool:
        return effects.rolls(*formulas) or not rolled.isdisjoint(reads(*formulas))

    def refusal_varies(formula: Expr) -> bool:
        # A pool refuses for its size, before any of its dice is thrown.
        risky = filter(refusals.operation_may_refuse, within(formula))
        return any(varies(*each.args) if isinstance(each, Pool) else varies(each) for each in risky)

    for step in statements:
        if isinstance(step, Require) and not varies(step.condition, step.message):
            continue
        if not isinstance(step, Assign) or refusal_varies(step.value):
            return False
        low, high = known[step.var] = bounds_of(step.value, known)
        if varies(step.value) and low != high:
            rolled.add(step.var)
    return isinstance(answer := statements[-1], Assign) and answer.var not in rolled
