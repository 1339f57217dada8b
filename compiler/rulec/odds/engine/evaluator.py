"""Turns formulas and steps into functions from values to spreads. What rolls no dice runs as generated code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import add, sub
from typing import Any

from rulec.codegen.python.snippets import Snippets
from rulec.execute.loader import Loaded
from rulec.model.expressions import Apply, Assign, Const, Expr, Statement, Var, reads
from rulec.model.operators import Op
from rulec.model.refusals import Refusals
from rulec.model.types import is_whole
from rulec.odds.budget import Budget
from rulec.odds.dice.pools import Pools
from rulec.odds.distribution import Cuts, Refusal, Spread, certain, reduced
from rulec.odds.engine import joint_states
from rulec.odds.engine.calls import Calls
from rulec.odds.engine.lists import Scope, Tallies
from rulec.odds.engine.liveness import ListUses
from rulec.odds.engine.planner import Planner, temporary
from rulec.odds.engine.walks import plan_ending
from rulec.odds.tables.cell_uses import CellUses
from rulec.odds.tables.cells import Cells
from rulec.odds.tables.draws import Tables

_MOST_REMEMBERED = 1_500_000
# What Python has ready for whole numbers, which saves compiling the commonest formulas.
_READY: dict[Op, Callable[..., Any]] = {Op.ADD: add, Op.SUBTRACT: sub, Op.SUM: sum}


@dataclass(frozen=True)
class Formula:
    """`work` takes the values of `reads`."""

    reads: tuple[Var, ...]
    work: Callable[..., Any]


class Evaluator:
    """Works out odds on a loaded module. The rolling text of the tables in `loaded.unread` is never looked at.

    Lists are usually merged whatever their order, which keeps the chance of every value and the total chance of a
    refusal. But if two items of a list would both refuse, it loses which is heard first. With `in_order`, lists whose
    items may refuse keep their order. Without it, `may_mishear` says whether any such list was merged.
    """

    def __init__(self, loaded: Loaded, uses: CellUses | None, depth: int, budget: Budget, in_order: bool) -> None:
        self._in_order, self.may_mishear = in_order, False
        self.loaded, self.budget, self.refusals = loaded, budget, loaded.refusals
        self._memories: list[dict[tuple[Any, ...], Spread]] = []
        self._lasting_memories: list[dict[tuple[Any, ...], Spread]] = []
        self._remembered = 0
        self.snippets = Snippets(loaded.pack, loaded.names, vars(loaded.module), loaded.unread)
        self.effects = self.snippets.effects
        self.refusals_of = Refusals(loaded.pack, self.effects)
        self.list_uses = ListUses(loaded.pack, self.keeps_order)
        self.cuts = Cuts()
        self.pools = Pools(depth, budget, self.cuts)
        self.tallies = Tallies(self)
        self.cells = Cells(self, uses)
        self.tables = Tables(self)
        self.calls = Calls(self)
        # Questions about one rule share its walks.
        self.walk_ending = cache(partial(plan_ending, self))

    def keeps_order(self, *groups: Sequence[Expr]) -> bool:
        """Say whether to keep an order that matters only if each group of formulas can refuse."""
        is_risky = all(self.refusals_of.may_refuse(*formulas) for formulas in groups)
        self.may_mishear |= is_risky and not self._in_order
        return is_risky and self._in_order

    def variables(self, *formulas: Expr) -> tuple[Var, ...]:
        return tuple(var for var in reads(*formulas) if var.kind != "option")

    def value(self, expr: Expr) -> Formula:
        """For a formula that rolls nothing."""
        variables = self.variables(expr)
        if isinstance(expr, Const) and isinstance(expr.value, (int, str)):
            return Formula((), lambda: expr.value)
        if variables == (expr,):
            return Formula(variables, joint_states.unchanged)
        if is_whole(expr.type) and isinstance(expr, Apply) and expr.op in _READY and variables == expr.args:
            return Formula(variables, _READY[expr.op])
        return Formula(variables, self.snippets.formula(expr, variables))

    def spread(self, expr: Expr, ordered: bool = True, in_pieces: bool = True) -> Formula:
        return self.steps([self.giving(expr)], ordered, in_pieces)

    def giving(self, result: Expr) -> Assign:
        return Assign(temporary(result.type), result, (), self.loaded.pack.info.span)

    def steps(self, statements: Sequence[Statement], ordered: bool = True, in_pieces: bool = True) -> Formula:
        """Gives the Spread of the last statement's value."""
        plan = Planner(self).plan(statements, ordered, in_pieces)
        return Formula(
            plan.reads, self.remembered(lambda *values: joint_states.run(plan, values, self.budget, self.refusals))
        )

    def in_scope(self, formula: Formula) -> Callable[[Scope], Any]:
        return lambda scope: formula.work(*[scope[var] for var in formula.reads])

    def caught(self, work: Callable[..., Spread], *values: Any) -> Spread:
        """Do the work, with a refusal as an outcome like any other."""
        try:
            return work(*values)
        except self.refusals as error:
            return certain(Refusal(str(error)))

    def remembered(self, work: Callable[..., Spread], is_lasting: bool = False) -> Callable[..., Spread]:
        """Wrap the work so that it is done once for each set of values. A lasting memory survives `forget`."""
        memory: dict[tuple[Any, ...], Spread] = {}
        cut_for: dict[tuple[Any, ...], int] = {}
        cuts = self.cuts
        (self._lasting_memories if is_lasting else self._memories).append(memory)

        def recall(*values: Any) -> Spread:
            spread = memory.get(values)
            if spread is None:
                self.budget.spend(10)
                before, cuts.found = cuts.found, 0
                spread = self.caught(work, *values)
                if cuts.found:
                    cut_for[values] = cuts.found
                cuts.found |= before
                self._make_room(spread)
                memory[values] = spread = reduced(spread) if len(spread.weights) < 50 else spread
            elif cut_for:
                cuts.found |= cut_for.get(values, 0)
            return spread

        return recall

    def forget(self) -> None:
        for memory in self._memories:
            memory.clear()

    def _make_room(self, spread: Spread) -> None:
        self._remembered += 4 + len(spread.weights) * (1 + spread.total.bit_length() // 800)
        if self._remembered > _MOST_REMEMBERED:
            self._remembered = 0
            for memory in (*self._memories, *self._lasting_memories):
                memory.clear()
