"""What the planner often asks about a formula, worked out once for each of its parts."""

from rulec.model.effects import Effects
from rulec.model.expressions import Apply, Call, Const, Each, Expr, Pool, Var
from rulec.model.operators import Fails, Op
from rulec.model.refusals import Refusals

RANKINGS = (Op.SORT, Op.HIGHEST, Op.LOWEST)


class Facts:
    """`variables` leaves out options. A formula `is_guarded` if it relies on a test that some value is not none."""

    variables: tuple[Var, ...] = ()
    rolls = is_guarded = ranks = False


class KnownFacts(dict[Expr, Facts]):
    """Gives the facts of any formula that is used as a key."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects

    def __missing__(self, expr: Expr) -> Facts:
        facts = self[expr] = Facts()
        if type(expr) is Var:
            facts.variables = () if expr.kind == "option" else (expr,)
            return facts
        variables: tuple[Var, ...] = ()
        for arg in expr.args:
            if type(arg) is not Const:
                inner = self[arg]
                variables += inner.variables
                facts.rolls |= inner.rolls
                facts.is_guarded |= inner.is_guarded
                facts.ranks |= inner.ranks
        if type(expr) is Apply:
            facts.is_guarded |= expr.op is Op.KNOWN
            facts.ranks |= expr.op in RANKINGS
            if expr.name or expr.op.traits.rolls:
                facts.rolls |= self._effects.draws(expr)
        elif type(expr) is Each:
            variables = tuple([var for var in variables if var is not expr.item])
        elif type(expr) in (Pool, Call):
            facts.rolls |= self._effects.draws(expr)
        facts.variables = tuple(dict.fromkeys(variables)) if len(variables) > 1 else variables
        return facts


class KnownRisks(dict[Expr, bool]):
    """Says whether any formula that is used as a key may refuse."""

    def __init__(self, refusals: Refusals) -> None:
        self._refusals = refusals

    def __missing__(self, expr: Expr) -> bool:
        is_risky = False
        for arg in expr.args:
            if (arg.args or type(arg) is not Var and type(arg) is not Const) and self[arg]:
                is_risky = True
                break
        else:
            if type(expr) is not Apply or expr.name or expr.op.traits.fails is not Fails.NEVER:
                is_risky = self._refusals.operation_may_refuse(expr)
        self[expr] = is_risky
        return is_risky
