"""What the planner often asks about a formula, worked out once for each of its parts."""

from typing import NamedTuple

from rulec.model.effects import Effects
from rulec.model.expressions import Apply, Const, Each, Expr, Logic, Var, When
from rulec.model.operators import Fails, Op
from rulec.model.refusals import Refusals

_RANKING = (Op.SORT, Op.HIGHEST, Op.LOWEST)


class Facts(NamedTuple):
    """`variables` leaves out options. A formula `is_guarded` if it relies on a test that some value is not none."""

    variables: tuple[Var, ...]
    rolls: bool
    may_refuse: bool
    is_guarded: bool
    ranks: bool


class KnownFacts(dict[Expr, Facts]):
    """Gives the facts of any formula that is used as a key."""

    def __init__(self, effects: Effects, refusals: Refusals) -> None:
        self._effects, self._refusals = effects, refusals

    def __missing__(self, expr: Expr) -> Facts:
        variables: tuple[Var, ...] = ()
        rolls = may_refuse = is_guarded = ranks = False
        if isinstance(expr, Var):
            variables = () if expr.kind == "option" else (expr,)
        elif (
            isinstance(expr, Apply) and expr.op.traits.fails is Fails.NEVER and not (expr.name or expr.op.traits.rolls)
        ):
            is_guarded, ranks = expr.op is Op.KNOWN, expr.op is Op.SORT
        elif not isinstance(expr, (Const, When, Logic, Each)):
            rolls, may_refuse = self._effects.draws(expr), self._refusals.operation_may_refuse(expr)
            if isinstance(expr, Apply):
                is_guarded, ranks = expr.op is Op.KNOWN, expr.op in _RANKING
        for arg in expr.args:
            if type(arg) is not Const:
                inner = self[arg]
                variables += inner.variables
                rolls |= inner.rolls
                may_refuse |= inner.may_refuse
                is_guarded |= inner.is_guarded
                ranks |= inner.ranks
        if isinstance(expr, Each):
            variables = tuple([var for var in variables if var is not expr.item])
        if len(variables) > 1:
            variables = tuple(dict.fromkeys(variables))
        facts = self[expr] = Facts(variables, rolls, may_refuse, is_guarded, ranks)
        return facts
