"""Finds rolled lists that are only ever counted or summed, so that no list need be held at all.

A *tally* is a `sum`, `count`, `length`, `any` or `all`. Lists may be joined, mapped, filtered and rerolled on their way
to one. Each die still adds its own share to each tally, whatever the others show, and `flows` adds those shares up.

A reroll often depends on the whole pool, as in "if there is no six, roll again". Such a condition is *assumed*: the
tallies are worked out once as if it held and once as if it did not, each time keeping only the outcomes that agree.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeGuard

from rulec.immutable import immutable
from rulec.model.expressions import (
    Apply,
    Assign,
    Each,
    Expr,
    Pool,
    Require,
    Statement,
    Var,
    Walk,
    When,
    constant,
    formulas_in,
    is_op,
    within,
)
from rulec.model.operators import Op
from rulec.model.types import BOOL, INT, ListOf, is_whole
from rulec.odds.engine.flows import Conditions, Flow, Sink, Source, Stage, Tally
from rulec.odds.engine.item_formulas import item_formula
from rulec.odds.engine.rewriting import changed, rewritten, temporary

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

# Each assumed condition doubles the work.
_MOST_ASSUMED = 4


@immutable(eq=False)
class Tallied(Expr):
    """Stands in a plan for the rolling of a flow. It reads `args`, and gives each of `writes` a value."""

    flow: Flow
    writes: tuple[Var, ...]


class _Unsuitable(Exception):
    """The lists are used in some way that needs more than their tallies."""


def is_tally(expr: Expr) -> TypeGuard[Apply]:
    return is_op(expr, Op.COUNT, Op.LENGTH, Op.ANY, Op.ALL) or is_op(expr, Op.SUM) and is_whole(expr.type)


def _as_one_tally(expr: Expr) -> list[Apply]:
    """Return the tally that the formula is, or the counts that it adds up. For any other formula, return none.

    Sums stay apart, since adding those of unlike sizes, such as gold and copper, gives outcomes too sparse to pack.
    """
    if not is_op(expr, Op.ADD):
        return [expr] if is_tally(expr) else []
    first, second = map(_as_one_tally, expr.args)
    return first + second if first and second and Op.SUM not in (first[0].op, second[0].op) else []


def defined_by(statement: Statement) -> tuple[Var, ...]:
    if isinstance(statement, Assign):
        return statement.value.writes if isinstance(statement.value, Tallied) else (statement.var,)
    return statement.carried if isinstance(statement, Walk) else ()


def tallied_formula(evaluator: "Evaluator", fold: Apply) -> tuple[Tallied, Expr] | None:
    """Return the roll for one tally of a list that is written inside it, and the formula that replaces the tally."""
    builder = _Builder(evaluator, set(), {})
    try:
        answer = builder.tally(fold)
    except _Unsuitable:
        return None
    return builder.finished([answer]), answer


def tallied_steps(evaluator: "Evaluator", steps: Sequence[Statement]) -> list[Statement] | None:
    """Replace the first step, a rolled list, and the lists that mix with it by one roll of all their tallies.

    Return None if that could change the answer, or which refusal comes first.
    """
    lists = _connected(evaluator, steps)
    is_list = [isinstance(step, Assign) and step.var in lists for step in steps]
    is_reader = [
        not own and not lists.isdisjoint(_read_by(evaluator, step)) for step, own in zip(steps, is_list, strict=True)
    ]
    if True not in is_reader:
        return None
    # The roll takes its place just before the first step that reads a tally.
    place = is_reader.index(True)
    before = [step for step, own in zip(steps[:place], is_list, strict=False) if not own]
    after = [step for step, own in zip(steps[place:], is_list[place:], strict=True) if not own]
    builder = _Builder(evaluator, lists, {var: step for step in after for var in defined_by(step)})
    try:
        for at, step in enumerate(steps):
            if is_list[at] and isinstance(step, Assign):
                builder.feed(step.value, builder.flow.outlets.setdefault(step.var, []), ())
                passed = [steps[each] for each in range(min(at, place), max(at, place)) if not is_list[each]]
                if any(_may_refuse(evaluator, each) for each in passed) and evaluator.may_refuse(step.value):
                    return None
        after = builder.without_lists(after)
    except _Unsuitable:
        return None
    roll, first = builder.finished(list(formulas_in(after))), steps[0]
    assert isinstance(first, Assign)
    return [*before, Assign(first.var, roll, (), first.span), *after]


def _read_by(evaluator: "Evaluator", step: Statement) -> tuple[Var, ...]:
    return evaluator.variables(step.value) if isinstance(step, Assign) else evaluator.variables(*formulas_in([step]))


def _may_refuse(evaluator: "Evaluator", step: Statement) -> bool:
    return not isinstance(step, Assign) or isinstance(step.value, Tallied) or evaluator.may_refuse(step.value)


def _connected(evaluator: "Evaluator", steps: Sequence[Statement]) -> set[Var]:
    """Return the first step's list, and all that are made from it, tallied with it or linked to it through others."""
    lists = [step.var for step in steps[:-1] if isinstance(step, Assign) and isinstance(step.var.type, ListOf)]
    found = {lists[0]}
    if len(lists) == 1:
        return found
    behind: dict[Var, set[Var]] = {}
    links: list[set[Var]] = []
    for step in steps:
        if not isinstance(step, Assign):
            continue
        reached = {each for var in evaluator.variables(step.value) for each in behind.get(var, ())}
        if step.var in lists and not isinstance(step.value, Tallied):
            links.append({step.var, *reached})
            reached = {step.var}
        elif len(reached) > 1:
            links += [set(evaluator.variables(fold)).intersection(lists) for fold in _tallies_in(step.value)]
        behind[step.var] = reached
    while joining := [link for link in links if link & found and link - found]:
        found.update(*joining)
    return found


def _tallies_in(expr: Expr) -> Iterator[Expr]:
    if is_tally(expr):
        yield expr
    else:
        for arg in expr.args:
            yield from _tallies_in(arg)


class _Builder:
    """Builds the flow for `lists`. `late` has the steps that come after its roll, by the variables that they define."""

    def __init__(self, evaluator: "Evaluator", lists: set[Var], late: dict[Var, Statement]) -> None:
        self._evaluator, self._lists, self._late = evaluator, lists, late
        self._unknown = lists.union(late)
        self.flow = Flow(evaluator.budget)
        self._reads: dict[Var, None] = {}
        self._steering: set[Var] = set()
        self._replaced: dict[Expr, Expr] = {}
        self._assumed: dict[Expr, Var] = {}
        self._may_be_cut = False

    def finished(self, readers: Sequence[Expr]) -> Tallied:
        wanted = self._evaluator.variables(*readers)
        flow = self.flow
        own = [*(tally.var for tally in flow.tallies), *flow.assumed]
        flow.writes = tuple(var for var in own if var in wanted)
        flow.steering = None if self._may_be_cut else tuple(self._steering)
        return Tallied(INT, tuple(var for var in self._reads if var not in own), flow, flow.writes)

    def without_lists(self, steps: Sequence[Statement]) -> list[Statement]:
        """Rewrite the steps to read tallies. A step that only served to define an assumed condition is dropped."""
        evaluator = self._evaluator
        kept: list[Statement] = []
        for step in steps:
            if isinstance(step, Assign) and step.var in self._assumed:
                continue
            touched = [var for var in _read_by(evaluator, step) if var in self._lists or var in self._assumed]
            if touched and not isinstance(step, (Assign, Require)):
                raise _Unsuitable
            if touched and isinstance(step, Assign) and isinstance(step.value, Tallied):
                raise _Unsuitable
            known = len(self._assumed)
            kept.append(rewritten(step, self._from_tallies) if touched else step)
            if len(self._assumed) > known:
                return self.without_lists(steps)
        # An assumption that turns out to be impossible must not mark the odds as cut off.
        if self._assumed and self._may_be_cut:
            raise _Unsuitable
        return kept

    def _from_tallies(self, expr: Expr) -> Expr | None:
        if expr in self._assumed:
            return self._assumed[expr]
        if not expr.args and expr not in self._lists:
            return expr
        if expr in self._lists or isinstance(expr, Each) and self._reads_lists(expr):
            raise _Unsuitable
        folds = _as_one_tally(expr)
        if not folds or not all(self._reads_lists(each) and not is_op(each.args[0], Op.ITEMS) for each in folds):
            return None
        # The tally may lie in a branch that is never taken, so rolling it early must leave no trace.
        if expr not in self._replaced and (self._evaluator.may_refuse(expr) or self._can_be_cut(expr)):
            raise _Unsuitable
        return self.tally(expr)

    def _reads_lists(self, expr: Expr) -> bool:
        return not self._lists.isdisjoint(self._evaluator.variables(expr))

    def _can_be_cut(self, expr: Expr) -> bool:
        evaluator = self._evaluator
        return evaluator.rolls(expr) and any(
            each.explode if isinstance(each, Pool) else evaluator.effects.draws(each) for each in within(expr)
        )

    def tally(self, expr: Expr) -> Expr:
        """Add a tally to the flow, and return the formula that reads its answer. A sum of counts is kept as one."""
        if expr not in self._replaced:
            folds, place = _as_one_tally(expr), len(self.flow.tallies)
            test = {Op.ANY: Op.GREATER, Op.ALL: Op.EQUAL}.get(folds[0].op)
            var = temporary(INT if test else expr.type)
            self.flow.tallies.append(Tally(var, folds[0].op, place))
            for fold in folds:
                self.feed(fold.args[0], Tally(var, fold.op, place), ())
            self._replaced[expr] = Apply(BOOL, (var, constant(INT, 0)), test) if test else var
        return self._replaced[expr]

    def feed(self, items: Expr, sink: Sink, conditions: Conditions) -> None:
        """Send the items of a list formula to `sink`, in the cases where the conditions are met."""
        evaluator = self._evaluator
        if isinstance(items, Var) and items in self._lists:
            self.flow.outlets.setdefault(items, []).append((conditions, sink))
        elif is_op(items, Op.ADD):
            for arg in items.args:
                self.feed(arg, sink, conditions)
        elif isinstance(items, Each):
            body, *tests = [item_formula(evaluator, self._inner(arg, items.item)) for arg in items.args[1:]]
            self.feed(items.args[0], Stage(items.item, body, tests[0] if tests else None, sink), conditions)
        elif isinstance(items, When) and not evaluator.rolls(*items.args[:-1:2]):
            for test, branch in items.branches:
                holds = item_formula(evaluator, self._inner(test, None))
                self.feed(branch, sink, (*conditions, (holds, True)))
                conditions = (*conditions, (holds, False))
            self.feed(items.args[-1], sink, conditions)
        else:
            self._source(items, sink, conditions)

    def _source(self, items: Expr, sink: Sink, conditions: Conditions) -> None:
        evaluator = self._evaluator
        # A pool refuses for its size alone, whatever the dice show. Any other refusal needs the order of the list.
        is_sized = isinstance(items, Pool) and not evaluator.rolls(*items.args) and not (conditions and self._assumed)
        if not is_sized and evaluator.may_refuse(items):
            raise _Unsuitable
        if conditions and self._assumed:
            self._may_be_cut |= self._can_be_cut(items)
        self._note(items, None)
        self.flow.sources.append(Source(evaluator.lists.pieces(items, ordered=False), conditions, sink))

    def _note(self, expr: Expr, item: Var | None) -> None:
        """Record what the formula reads, all of which must be at hand when the flow is rolled."""
        variables = self._evaluator.variables(expr)
        # A formula may rely on a later test that a variable is not none.
        if not self._unknown.isdisjoint(variables) or self._late and self._evaluator.facts(expr).is_guarded:
            raise _Unsuitable
        for var in variables:
            if var is not item:
                self._reads[var] = None

    def _inner(self, expr: Expr, item: Var | None) -> Expr:
        """Return a formula from inside a list, with its conditions on the whole pool replaced by assumptions."""
        evaluator = self._evaluator
        if evaluator.may_refuse(expr):
            raise _Unsuitable

        def assumed(part: Expr) -> Expr | None:
            variables = evaluator.variables(part)
            if self._unknown.isdisjoint(variables):
                return part
            is_shared = all(var.kind != "item" for var in variables) and not evaluator.rolls(part)
            return self._assume(part) if is_shared and part.type == BOOL else None

        self._may_be_cut |= self._can_be_cut(expr)
        expr = changed(expr, assumed)
        self._note(expr, item)
        self._steering.update([var for var in evaluator.variables(expr) if var is not item])
        return expr

    def _assume(self, condition: Expr) -> Var:
        if condition not in self._assumed:
            test = changed(condition, self._spelled_out)
            if len(self._assumed) == _MOST_ASSUMED:
                raise _Unsuitable
            self._note(test, None)
            var = self._assumed[condition] = temporary(BOOL)
            self.flow.assumed[var] = item_formula(self._evaluator, test)
            self.flow.deciding.update(self._evaluator.variables(test))
        return self._assumed[condition]

    def _spelled_out(self, expr: Expr) -> Expr | None:
        """Replace a late step by its formula, so that a condition reads only tallies and what is already at hand."""
        if not isinstance(expr, Var) or expr not in self._late or expr in self._assumed:
            return self._from_tallies(expr)
        step = self._late[expr]
        if _may_refuse(self._evaluator, step) or not isinstance(step, Assign) or self._evaluator.rolls(step.value):
            raise _Unsuitable
        if expr not in self._replaced:
            self._replaced[expr] = changed(step.value, self._spelled_out)
        return self._replaced[expr]
