"""Splits a rule's steps into small instructions for `joint_states` to run.

The cost of an instruction is the product of the numbers of outcomes of the independent values that it reads. So the
planner gives subexpressions temporary variables, much as a compiler makes three-address code. It drops steps that
cannot affect the answer, and then works backwards to find which variables are still live after each instruction.

For example, `d20 + d6 >= d12` would join 20 × 6 × 12 rows if it were evaluated whole. It becomes:

    t1 = d20
    t2 = d6
    t3 = t1 + t2        25 outcomes; t1 and t2 are dropped
    t4 = d12
    t5 = t3 - t4        36 outcomes; t3 and t4 are dropped
    result = t5 >= 0    2 outcomes
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import chain
from typing import TYPE_CHECKING, Any

from rulec.model.expressions import (
    Apply,
    Assign,
    Call,
    Const,
    Each,
    Expr,
    Logic,
    Pool,
    Require,
    Statement,
    Var,
    Walk,
    When,
    constant,
    formulas_in,
    is_op,
    reads,
    within,
)
from rulec.model.operators import COMPARISONS, Op
from rulec.model.types import BOOL, INT, NONE, TEXT, ListOf, is_whole
from rulec.odds.decks.deals import Deal, dealt_list, plan_deal
from rulec.odds.distribution import Distribution
from rulec.odds.engine.best_dice import gathered
from rulec.odds.engine.item_formulas import item_formula
from rulec.odds.engine.joint_states import Instruction, Plan
from rulec.odds.engine.lists import Scope, folding
from rulec.odds.engine.liveness import drops_repeats, fields_read, is_fold
from rulec.odds.engine.rewriting import rewritten, temporary
from rulec.odds.engine.scores import total_score
from rulec.odds.engine.searches import as_searches
from rulec.odds.engine.tallies import Tallied, defined_by, is_tally, tallied_formula, tallied_steps
from rulec.odds.engine.unread_fields import without_unread_fields
from rulec.odds.engine.walk_starts import with_starts_inside
from rulec.odds.engine.walks import walk_instruction
from rulec.runtime import RuleError

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator


def _refuse_if_given(message: str | None) -> None:
    if message is not None:
        raise RuleError(message)


def without_idle(statements: Sequence[Statement], evaluator: "Evaluator") -> list[Statement]:
    """Drop the steps whose value is never read and that cannot refuse. The last is the result, and always stays."""
    kept: list[Statement] = []
    wanted: set[Var] = set()
    for statement in reversed(statements):
        if not isinstance(statement, Assign):
            wanted.update(evaluator.variables(*formulas_in([statement])))
        elif len(kept) == 1 and isinstance(last := kept[0], Assign) and last.value is statement.var:
            kept.clear()  # The result only repeats this step, which can take its place.
        elif kept and statement.var not in wanted and not evaluator.may_refuse(statement.value):
            continue
        if isinstance(statement, Assign):
            wanted.update(evaluator.variables(statement.value))
        kept.append(statement)
    return kept[::-1]


class Planner:
    """Plans one sequence of steps. Variables from outside it are arguments, with a single value in each run."""

    def __init__(self, evaluator: "Evaluator") -> None:
        self.evaluator, self.rolls = evaluator, evaluator.rolls
        self.instructions: list[Instruction] = []
        self.uncertain: set[Var] = set()
        self._bags: set[Var] = set()

    def plan(self, statements: Sequence[Statement], ordered: bool = True, in_pieces: bool = True) -> Plan:
        """Return a plan that computes the last statement's value.

        If that value is a list, `ordered` says whether its order matters. `Lists.pieces` turns `in_pieces` off for a
        list that it cannot split, so that the list is not handed straight back to it.
        """
        waiting = self._simplified(statements) if len(statements) > 1 else statements
        while len(waiting) > 1:
            statement, *waiting = waiting
            if isinstance(statement, Assign):
                waiting = self._step(statement, waiting, ordered)
            elif isinstance(statement, Require):
                self._require(statement)
            else:
                self._walk(statement, waiting)
        (last,) = waiting
        assert isinstance(last, Assign)
        result = last.var
        if isinstance(last.value, Var) and self.instructions and self.instructions[-1].writes == (last.value,):
            result = last.value
        else:
            self.assign(result, last.value, ordered, in_pieces)
        if len(self.instructions) == 1:
            self.instructions[0].live = frozenset([result])
            return Plan(self.instructions[0].reads, self.instructions, result)
        live, read = {result}, []
        for instruction in reversed(self.instructions):
            instruction.live = frozenset(live)
            live = live.difference(instruction.writes).union(instruction.reads)
            read.append(instruction.reads)
        outside = dict.fromkeys(filter(live.__contains__, chain.from_iterable(reversed(read))))
        return Plan(tuple(outside), self.instructions, result)

    def _simplified(self, statements: Sequence[Statement]) -> list[Statement]:
        evaluator, needed = self.evaluator, without_idle(statements, self.evaluator)
        if Walk in map(type, needed):
            needed = with_starts_inside(evaluator, without_unread_fields(needed, evaluator.may_refuse))
        return gathered(evaluator, needed)

    def _add(self, instruction: Instruction) -> None:
        if not instruction.draws and self._bags.intersection(instruction.reads):
            # Many rows share each bag of cards, and a formula that loops over one is slow.
            instruction.work = lru_cache(100_000)(instruction.work)
        self.instructions.append(instruction)
        if instruction.draws or self.uncertain.intersection(instruction.reads):
            self.uncertain.update(instruction.writes)

    def _draw(
        self, writes: Sequence[Var], sources: Sequence[Expr], work: Callable[[Scope], Distribution], many: bool
    ) -> None:
        """Add an instruction that rolls. It reads the variables in `sources`, and `work` gives its distribution."""
        variables = tuple([var for var in self.evaluator.variables(*sources) if var not in writes])
        remembered = self.evaluator.drawn(variables, work).work
        self._add(Instruction(variables, tuple(writes), remembered, draws=True, gives_many=many))

    def _is_uncertain(self, expr: Expr) -> bool:
        return self.rolls(expr) or not self.uncertain.isdisjoint(self.evaluator.variables(expr))

    def _step(self, step: Assign, later: list[Statement], result_is_ordered: bool) -> list[Statement]:
        """Plan one step, and return the later statements, rewritten if the step's list was replaced by summaries."""
        if dealt := self._deal(step, later):
            return dealt
        value, ordered = step.value, True
        if isinstance(value, Tallied):
            self._tally(value)
            return later
        if isinstance(value.type, ListOf) and self.rolls(value):
            steps = tallied_steps(self.evaluator, [step, *later])
            if steps := steps or tallied_steps(self.evaluator, as_searches([step, *later])):
                return steps
            uses = self.evaluator.list_uses.of(step.var, later, result_is_ordered)
            folds = list(dict.fromkeys(use for use in uses if isinstance(use, Apply)))
            if all(isinstance(use, Apply) for use in uses) and self._can_fold_now(folds, step.var, later):
                folded = self._fold_list(self._prepared(value), step.var, folds)
                return [rewritten(statement, folded.get) for statement in later]
            ordered = "ordered" in uses or self.evaluator.list_uses.folds_need_order(uses)
        fields = fields_read(step.var, formulas_in(later)) if isinstance(value, Call) else None
        self.assign(step.var, value, ordered, fields=fields)
        return later

    def _tally(self, roll: Tallied, writes: Sequence[Var] = ()) -> None:
        self._draw(writes or roll.writes, roll.args, roll.flow.roll, many=len(roll.writes) != 1)

    def _fold(self, var: Var, fold: Apply) -> None:
        """Plan a fold of a list that rolls."""
        evaluator, items = self.evaluator, fold.args[0]
        if fold.op is Op.SUM and is_whole(fold.type) and is_op(items, Op.HIGHEST, Op.LOWEST):
            listed, many = items.args
            is_apart = len(self.uncertain.intersection(evaluator.variables(listed))) < 3
            if is_apart and isinstance(many, (Const, Var)):
                listed = self._prepared(listed)
                self._draw([var], [listed, many], evaluator.lists.best_total(items.given((listed, many))), many=False)
                return
        items = self._prepared(items)
        fold = fold.given((items, *fold.args[1:]))
        if score := total_score(evaluator, fold):
            self._draw([var], [items], score, many=False)
            return
        if is_tally(fold) and (found := tallied_formula(evaluator, fold)):
            roll, answer = found
            if isinstance(answer, Var):
                self._tally(roll, [var])
            else:
                self._tally(roll)
                self.assign(var, answer)
            return
        listed = temporary(items.type)
        fold = fold.given((listed, *fold.args[1:]))
        self.assign(var, self._fold_list(items, listed, [fold])[fold])

    def _can_fold_now(self, folds: Sequence[Apply], var: Var, later: Sequence[Statement]) -> bool:
        """Return whether the folds over `var` can be computed as the list is rolled, ahead of their own steps."""
        lists = [fold.args[0] for fold in folds]
        to_come = {var for each in later for var in defined_by(each)}
        in_walks = (each for walk in later if isinstance(walk, Walk) for each in reads(*formulas_in([walk])))
        others = set(reads(*lists)) - {var}
        is_at_hand = others.isdisjoint(to_come) and all(each.kind != "item" for each in others)
        # A fold may rely on a later test that a variable is not none. Computed here, it would run before that test.
        is_guarded = any(is_op(each, Op.KNOWN) and others.intersection(reads(each)) for each in within(*lists))
        if not is_at_hand or is_guarded or self.rolls(*lists) or var in set(in_walks):
            return False
        # A loop runs over all the items before the loop around it sees any, so its refusals come first.
        nested = (each for each in within(*lists) if isinstance(each, Each))
        return not any(self.evaluator.keeps_order(each.args[:1], each.args[1:]) for each in nested)

    def _fold_list(self, items: Expr, var: Var, folds: Sequence[Apply]) -> Mapping[Expr, Expr]:
        """Add an instruction that rolls the list and summarizes it. Return the formula that replaces each fold."""
        shrunk = [temporary(fold.args[0].type) for fold in folds]
        work = self.evaluator.lists.folded(items, var, folds)
        others = [each for each in reads(*(fold.args[0] for fold in folds)) if each is not var]
        self._draw(shrunk, [items, *others], work, many=True)
        return {fold: folding(fold, each) for fold, each in zip(folds, shrunk, strict=True)}

    def _deal(self, step: Assign, later: Sequence[Statement]) -> list[Statement] | None:
        """If the step deals cards that can be summarized as they fall, plan that and return the later statements."""
        if not (deal := plan_deal(self.evaluator, step, later)):
            return None
        self._add_deal(deal)
        return deal.later

    def _add_deal(self, deal: Deal) -> None:
        self._draw(deal.writes, deal.sources, deal.work, many=len(deal.writes) != 1)
        self._bags.update(deal.bags)

    def _deal_for_fold(self, var: Var, expr: Expr) -> bool:
        """Plan a fold that draws its own cards as if they were a step, and say whether that could be done."""
        draw = dealt_list(expr.args[0], self.evaluator) if is_fold(expr) else None
        if not draw:
            return False
        hand = self.evaluator.giving(draw)
        fold = rewritten(self.evaluator.giving(expr), lambda each: hand.var if each is draw else None)
        if not (deal := plan_deal(self.evaluator, hand, [fold])):
            return False
        (answer,) = formulas_in(deal.later)
        if deal.writes == [answer]:
            self._draw([var], deal.sources, deal.work, many=False)
        else:
            self._add_deal(deal)
            self.assign(var, answer)
        return True

    def _require(self, require: Require) -> None:
        message = When(TEXT, (require.condition, constant(NONE, None), require.message))
        refusal = self._held(message)
        assert isinstance(refusal, Var)
        self._add(Instruction((refusal,), (temporary(NONE),), _refuse_if_given))

    def _walk(self, walk: Walk, later: Sequence[Statement]) -> None:
        source = walk.source
        is_range = is_op(source, Op.RANGE) and is_whole(source.args[0].type)
        ends = tuple(self._held(each, always=True) for each in (source.args if is_range else (source,)))
        self._add(walk_instruction(self.evaluator, walk, ends, set(reads(*formulas_in(later)))))

    def _held(
        self, expr: Expr, ordered: bool = True, always: bool = False, fields: Collection[str] | None = None
    ) -> Any:
        """Compute the formula into a temporary variable, and return that.

        A variable is returned as it is, and so is a constant or option unless `always` is set.
        """
        is_plain = isinstance(expr, Const) or isinstance(expr, Var) and expr.kind == "option"
        if isinstance(expr, Var) and not is_plain or is_plain and not always:
            return expr
        var = temporary(expr.type)
        self.assign(var, expr, ordered, fields=fields)
        return var

    def _prepared(self, items: Expr) -> Expr:
        """Return the list formula with its pool sizes, range bounds and first condition moved into variables."""
        if isinstance(items, Pool):
            return items.given(self._held(arg) for arg in items.args)
        if isinstance(items, Each):
            return items.given((self._prepared(items.args[0]), *items.args[1:]))
        if is_op(items, Op.RANGE):
            return items.given(self._held(arg) for arg in items.args)
        if isinstance(items, When) and self.rolls(items.args[0]):
            return items.given((self._held(items.args[0]), *items.args[1:]))
        return items

    def assign(
        self, var: Var, expr: Expr, ordered: bool = True, in_pieces: bool = True, fields: Collection[str] | None = None
    ) -> None:
        """Add the instructions that compute `expr` into `var`. Of a record, only `fields` are needed."""
        evaluator = self.evaluator
        if self._deal_for_fold(var, expr):
            return
        expr = self._in_pairs(expr)
        if fixed := evaluator.fixed_dice(expr):
            self._add(Instruction((), (var,), evaluator.remembered(fixed), draws=True))
        elif isinstance(expr, (When, Logic)) and self.rolls(expr):
            self._branch(var, expr, ordered)
        elif is_op(expr, Op.SUM) and isinstance(pool := expr.args[0], Pool):
            args = [self._held(arg) for arg in pool.args]
            values = [item_formula(evaluator, arg) for arg in args]
            self._draw([var], args, lambda scope: evaluator.pools.total(pool, *(each(scope) for each in values)), False)
        elif isinstance(expr, Apply) and is_fold(expr) and self.rolls(expr.args[0]):
            self._fold(var, expr)
        elif self.rolls(expr) and (isinstance(expr, (Pool, Each)) or in_pieces and _is_joined_list(expr)):
            items = self._prepared(expr)
            self._draw([var], [items], evaluator.lists.whole(items, ordered), many=False)
        elif evaluator.effects.draws(expr):
            args = self._arguments(expr)
            self._draw([var], args, evaluator.calls.with_arguments(expr, args, ordered, fields), many=False)
        else:
            self._work_out(var, expr, ordered)

    def _arguments(self, expr: Expr, ordered: bool = True) -> list[Expr]:
        if not ordered and drops_repeats(expr):
            return [self._held(expr.args[0], ordered)]
        field = [expr.name] if is_op(expr, Op.FIELD) else None
        is_ordered = self.evaluator.list_uses.is_ordered_argument
        return [
            self._held(arg, not isinstance(arg.type, ListOf) or is_ordered(expr, place), fields=field)
            for place, arg in enumerate(expr.args)
        ]

    def _work_out(self, var: Var, expr: Expr, ordered: bool) -> None:
        """Add an instruction that rolls nothing. Arguments that roll are first computed into temporary variables."""
        is_strict = isinstance(expr, (Apply, Call))
        if is_strict and (self.rolls(expr) or len(self.uncertain.intersection(self.evaluator.variables(expr))) > 1):
            expr = expr.given(self._arguments(expr, ordered))
        formula = self.evaluator.value(expr)
        is_sum = is_op(expr, Op.ADD, Op.SUBTRACT) and is_whole(expr.type) and formula.reads == expr.args
        sign = (1 if expr.op is Op.ADD else -1) if isinstance(expr, Apply) and is_sum else 0
        self._add(Instruction(formula.reads, (var,), formula.work, sign=sign))

    def _in_pairs(self, expr: Expr) -> Expr:
        """Rewrite `max(a, b, c)` and the like as two-argument steps, and integer `a < b` as `a - b < 0`."""
        if not isinstance(expr, Apply):
            return expr
        if expr.op in COMPARISONS and all(is_whole(arg.type) and self._is_uncertain(arg) for arg in expr.args):
            return expr.given((Apply(INT, expr.args, Op.SUBTRACT), constant(INT, 0)))
        if expr.op in (Op.HIGHEST, Op.LOWEST):
            return self._ranked_in_turn(expr)
        items = expr.args[0] if expr.op in (Op.SUM, Op.COUNT, Op.MIN, Op.MAX, Op.ANY, Op.ALL) else None
        if not (is_op(items, Op.ITEMS) and items.args and self._is_uncertain(items)):
            return expr

        def pair(first: Expr, second: Expr) -> Expr:
            if expr.op in (Op.SUM, Op.COUNT):
                return Apply(expr.type, (first, second), Op.ADD)
            return self._held_fold(expr, items.given((self._held(first), self._held(second))))

        values = items.args
        if expr.op is Op.COUNT:
            values = tuple(When(INT, (self._held(each), constant(INT, 1), constant(INT, 0))) for each in values)
        return reduce(pair, values)

    def _ranked_in_turn(self, ranking: Apply) -> Expr:
        """Rewrite `highest([a, b, c, …], n)` of steps already rolled to take in one at a time, and keep only n."""
        items, many = ranking.args
        if not (is_op(items, Op.ITEMS) and isinstance(many, Const)) or self.evaluator.may_refuse(ranking):
            return ranking
        if len(self.uncertain.intersection(self.evaluator.variables(items))) < 3:
            return ranking
        best: Expr = items.given(())
        for item in items.args:
            best = self._held_fold(ranking, Apply(items.type, (best, items.given([self._held(item)])), Op.ADD))
        return best

    def _held_fold(self, fold: Apply, items: Expr) -> Var:
        var, formula = temporary(fold.type), self.evaluator.value(fold.given((items, *fold.args[1:])))
        self._add(Instruction(formula.reads, (var,), formula.work))
        return var

    def _branch(self, var: Var, expr: When | Logic, ordered: bool) -> None:
        """Plan a conditional. Each branch is compiled when first taken, and memoized on the values that it reads."""
        branches: tuple[Expr, Expr]
        if isinstance(expr, Logic):
            test, then = expr.args
            settled = constant(BOOL, expr.op == "or")
            branches = (then, settled) if expr.op == "and" else (settled, then)
        else:
            test, then, *rest = expr.args
            branches = (then, When(expr.type, tuple(rest)) if len(rest) > 1 else rest[0])
        held = self._held(test, always=True)
        planned = cache(
            lambda holds: self.evaluator.in_scope(self.evaluator.distribution(branches[not holds], ordered))
        )
        self._draw([var], [held, *branches], lambda scope: planned(scope[held])(scope), many=False)


def _is_joined_list(expr: Expr) -> bool:
    return is_op(expr, Op.ADD) and isinstance(expr.type, ListOf)
