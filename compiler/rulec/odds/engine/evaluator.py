"""Compiles formulas and steps into functions that take the values they read and return a distribution.

A formula without dice is compiled by the ordinary Python generator, so the odds and the shipped module share their
arithmetic. One that only adds up independent rolls is left to `plain_sums`. Anything else that rolls is split into
instructions by `planner` and run by `joint_states`. Each compiled function is memoized on its arguments.

For example, `d6 + bonus` compiles to a function of `bonus`. Called with 2, it returns the outcomes 3 to 8, each of
weight 1. If it is the branch of an `if` that a thousand states reach with only three values of `bonus`, it is computed
three times.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import Any

from rulec.codegen.python.names import attribute
from rulec.codegen.python.snippets import Snippets
from rulec.execute.loader import Loaded
from rulec.immutable import immutable
from rulec.model.effects import Effects
from rulec.model.expressions import Apply, Assign, Const, Expr, Pool, Statement, Var, is_op
from rulec.model.operators import Op
from rulec.model.refusals import Refusals
from rulec.model.types import BOOL, Record, is_whole
from rulec.odds.budget import Budget
from rulec.odds.decks.hands import Decks
from rulec.odds.decks.views import CardViews
from rulec.odds.dice.pools import Pools
from rulec.odds.distribution import Cuts, Distribution, Refusal, certain, reduced
from rulec.odds.engine import joint_states
from rulec.odds.engine.calls import Calls
from rulec.odds.engine.facts import KnownFacts, KnownRisks
from rulec.odds.engine.item_formulas import ready_made
from rulec.odds.engine.lists import Lists, Scope
from rulec.odds.engine.liveness import ListUses
from rulec.odds.engine.plain_sums import plain_sum
from rulec.odds.engine.planner import Planner
from rulec.odds.engine.rewriting import temporary
from rulec.odds.engine.scores import with_pools_inline
from rulec.odds.engine.walks import plan_ending
from rulec.odds.tables.cell_uses import CellUses
from rulec.odds.tables.cells import Cells
from rulec.odds.tables.draws import Tables

_MOST_REMEMBERED = 1_500_000


@immutable
class Formula:
    """A compiled formula. Call `work` with the values of the variables in `reads`, in that order."""

    reads: tuple[Var, ...]
    work: Callable[..., Any]


class Evaluator:
    """Holds the caches and helpers for computing odds on one loaded module.

    Lists that differ only in order are usually merged. That preserves the chance of every value and the total chance of
    a refusal, but if two items would both refuse, it loses which comes first. With `in_order`, lists whose items may
    refuse keep their order. Without it, `may_misorder_refusals` records whether any such list was merged. The text of
    the tables in `loaded.unread` is never rolled.
    """

    def __init__(
        self, loaded: Loaded, uses: CellUses | None, depth: int, budget: Budget, in_order: bool, views: CardViews = ()
    ) -> None:
        self._in_order, self.may_misorder_refusals = in_order, False
        self.loaded, self.budget, self.refusals = loaded, budget, loaded.refusals
        self._memories: list[dict[tuple[Any, ...], Distribution]] = []
        self._lasting_memories: list[dict[tuple[Any, ...], Distribution]] = []
        self._remembered = 0
        self.effects = Effects(loaded.pack, loaded.unread)
        self.refusals_of = Refusals(loaded.pack, self.effects)
        self.facts = KnownFacts(self.effects).__getitem__
        self._risks = KnownRisks(self.refusals_of)
        self.list_uses = ListUses(loaded.pack, self.keeps_order)
        self.cuts = Cuts()
        self.pools = Pools(depth, budget, self.cuts)
        self.lists = Lists(self)
        self.calls = Calls(self)
        self._uses, self._views = uses, views
        self._values: dict[Expr, Formula] = {}

    # Many questions need none of these, and setting them up can take longer than the answer.
    @cached_property
    def snippets(self) -> Snippets:
        return Snippets(self.loaded.pack, self.loaded.names, vars(self.loaded.module), self.loaded.unread)

    @cached_property
    def cells(self) -> Cells:
        return Cells(self, self._uses)

    @cached_property
    def decks(self) -> Decks:
        return Decks(self, self._views)

    @cached_property
    def tables(self) -> Tables:
        return Tables(self)

    @cached_property
    def walk_ending(self) -> Callable[..., tuple[tuple[Var, ...], Callable[..., Distribution]]]:
        """Questions about one rule share its walks."""
        return cache(partial(plan_ending, self))

    def keeps_order(self, *groups: Sequence[Expr]) -> bool:
        """Return whether a list must keep its order so that the right refusal comes first.

        Order matters only if each group of formulas holds one that may refuse. Even then it is kept only with
        `in_order`; otherwise this sets `may_misorder_refusals` and returns False.
        """
        is_risky = all(self.may_refuse(*formulas) for formulas in groups)
        self.may_misorder_refusals |= is_risky and not self._in_order
        return is_risky and self._in_order

    def variables(self, *formulas: Expr) -> tuple[Var, ...]:
        if len(formulas) == 1:
            return self.facts(formulas[0]).variables
        return tuple(dict.fromkeys([var for each in formulas for var in self.facts(each).variables]))

    def rolls(self, *formulas: Expr) -> bool:
        return self.facts(formulas[0]).rolls if len(formulas) == 1 else any(map(self.rolls, formulas))

    def may_refuse(self, *formulas: Expr) -> bool:
        return any(map(self._risks.__getitem__, formulas))

    def value(self, expr: Expr) -> Formula:
        """Compile a formula that rolls no dice into a function that returns its value."""
        if expr not in self._values:
            self._values[expr] = self._compiled(expr)
        return self._values[expr]

    def _compiled(self, expr: Expr) -> Formula:
        variables = self.variables(expr)
        if isinstance(expr, Const) and isinstance(expr.value, (int, str)):
            return Formula((), lambda: expr.value)
        if variables == (expr,):
            return Formula(variables, joint_states.unchanged)
        if isinstance(expr, Apply) and (ready := ready_made(expr, variables)):
            return Formula(variables, ready)
        if is_op(expr, Op.RECORD) and variables == expr.args and (made := self._record_class(expr)):
            return Formula(variables, made)
        return Formula(variables, self.snippets.formula(expr, variables))

    def _record_class(self, record: Apply) -> Callable[..., Any] | None:
        """Return the module's class for a record of whole numbers and booleans, which it holds just as they are."""
        name = self.loaded.names.records.get(record.type) if isinstance(record.type, Record) else None
        if not name or not all(arg.type == BOOL or is_whole(arg.type) for arg in record.args):
            return None
        made = getattr(self.loaded.module, name, None)
        return made if getattr(made, "__match_args__", None) == tuple(map(attribute, record.names)) else None

    def distribution(self, expr: Expr, ordered: bool = True, in_pieces: bool = True) -> Formula:
        """Compile any formula into a function that returns its distribution. See `Planner.plan` for the options."""
        return self.steps([self.giving(expr)], ordered, in_pieces)

    def fixed_dice(self, expr: Expr) -> Callable[[], Distribution] | None:
        """Return a function that gives the odds of written dice such as `3d6`, which need no plan."""
        if type(expr) is Apply and expr.op is Op.SUM and type(pool := expr.args[0]) is Pool:
            sizes = [arg.value for arg in pool.args if type(arg) is Const and type(arg.value) is int]
            if len(sizes) == len(pool.args):
                return partial(self.pools.total, pool, *sizes)
        return None

    def giving(self, result: Expr) -> Assign:
        """Wrap a formula as the final statement of a plan."""
        return Assign(temporary(result.type), result, (), self.loaded.pack.info.span)

    def steps(self, statements: Sequence[Statement], ordered: bool = True, in_pieces: bool = True) -> Formula:
        """Compile statements into a function that returns the distribution of the last one's value."""
        statements = with_pools_inline(self, statements) if len(statements) > 1 else statements
        first = statements[0]
        if len(statements) == 1 and isinstance(first, Assign) and (work := plain_sum(self, first.value, ordered)):
            return self.drawn(self.variables(first.value), work)
        plan = Planner(self).plan(statements, ordered, in_pieces)
        if len(plan.instructions) == 1 and (only := plan.instructions[0]).draws and not only.gives_many:
            return Formula(only.reads, only.work)
        return Formula(
            plan.reads, self.remembered(lambda *values: joint_states.run(plan, values, self.budget, self.refusals))
        )

    def drawn(self, variables: tuple[Var, ...], work: Callable[[Scope], Distribution]) -> Formula:
        """Adapt a function of a dictionary of variables to take their values in order, and memoize it."""
        return Formula(variables, self.remembered(lambda *values: work(dict(zip(variables, values, strict=True)))))

    def in_scope(self, formula: Formula) -> Callable[[Scope], Any]:
        """Adapt a compiled formula to take its arguments from a dictionary of variables."""
        return lambda scope: formula.work(*[scope[var] for var in formula.reads])

    def caught(self, work: Callable[..., Distribution], *values: Any) -> Distribution:
        """Call `work`, and turn a refusal that it raises into an outcome with probability 1."""
        try:
            return work(*values)
        except self.refusals as error:
            return certain(Refusal(str(error)))

    def remembered(self, work: Callable[..., Distribution], is_lasting: bool = False) -> Callable[..., Distribution]:
        """Memoize `work`. With `is_lasting`, the cache survives `forget`.

        If a call cut off explosions or nested rolls, a later cache hit sets the same flags in `cuts`, so that its
        answer is not taken to be exact.
        """
        memory: dict[tuple[Any, ...], Distribution] = {}
        cut_for: dict[tuple[Any, ...], int] = {}
        cuts = self.cuts
        (self._lasting_memories if is_lasting else self._memories).append(memory)

        def recall(*values: Any) -> Distribution:
            distribution = memory.get(values)
            if distribution is None:
                self.budget.spend(10)
                before, cuts.found = cuts.found, 0
                distribution = self.caught(work, *values)
                if cuts.found:
                    cut_for[values] = cuts.found
                cuts.found |= before
                self._make_room(distribution)
                memory[values] = distribution = (
                    reduced(distribution) if len(distribution.weights) < 50 else distribution
                )
            elif cut_for:
                cuts.found |= cut_for.get(values, 0)
            return distribution

        return recall

    def forget(self) -> None:
        for memory in self._memories:
            memory.clear()

    def _make_room(self, distribution: Distribution) -> None:
        """Count the size of a new cache entry, and empty all the caches if they have grown too large."""
        self._remembered += 4 + len(distribution.weights) * (1 + distribution.total.bit_length() // 800)
        if self._remembered > _MOST_REMEMBERED:
            self._remembered = 0
            for memory in (*self._memories, *self._lasting_memories):
                memory.clear()
