"""Computes the odds of rolled lists, without enumerating the lists where that can be avoided.

A list is split into independent pieces, such as the dice of a pool. A fold is an operation such as `sum`, `count` or
`max` that reads a list without regard to order. If only folds read the list, the pieces are added one at a time, and
after each the partial list shrinks to a summary from which the folds give the same answer. Equal summaries merge.

For example, `faces(10d6)` has 6¹⁰ outcomes. If a rule asks only for its `max` and the `count` of its sixes, the summary
is (highest so far, sixes so far). The partial lists [2, 6, 3] and [6, 1, 1] both become (6, 1), and there are never
more than 15 summaries.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import comb, prod
from operator import add
from typing import TYPE_CHECKING, Any

from rulec.model.expressions import Apply, Call, Const, Each, Expr, Pool, Var, When, constant, is_op
from rulec.model.operators import Op
from rulec.model.types import INT, Choice, ListOf, Numeric, innermost
from rulec.odds.dice.convolution import Repeated, best_total, negated, summed
from rulec.odds.distribution import Distribution, Refusal, certain, followed, mapped, paired
from rulec.odds.engine.item_formulas import either, item_formula
from rulec.runtime import RuleError

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

Items = tuple[Any, ...]
Scope = dict[Var, Any]
Shrink = Callable[[Items], Items]
# Counting the lists of more dice than this would itself be slow.
_ENOUGH_DICE = 1000


class _FailedList(tuple[str]):
    """Stands for a list whose computation refused. It raises that refusal only if a formula iterates over it."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        raise RuleError(self[0])


def is_total(fold: Apply) -> bool:
    return fold.op in (Op.SUM, Op.COUNT, Op.LENGTH)


def folding(fold: Apply, shrunk: Var) -> Apply:
    """Rewrite a fold to read `shrunk`, the summary that `Lists.folded` made of its list."""
    if is_total(fold):
        return Apply(fold.type, (shrunk,), Op.SUM)
    return fold.given((shrunk, *fold.args[1:]))


def _sorter(list_type: Any) -> Callable[[Items], list[Any]]:
    """Return a function that sorts items in the language's order, or in some fixed order if they have none."""
    item = list_type.item
    if isinstance(item, Numeric):
        return sorted
    seen: dict[Any, int] = dict(item.positions) if isinstance(item, Choice) else {}
    return lambda items: sorted(items, key=lambda each: seen.setdefault(each, len(seen)))


def _shrink(fold: Apply) -> Shrink:
    """Return a function that shortens a list without changing what the fold, as rewritten by `folding`, gives."""
    if is_total(fold):
        return lambda items: (sum(items),)
    if fold.op in (Op.ANY, Op.ALL):
        return (lambda items: (any(items),)) if fold.op is Op.ANY else lambda items: (all(items),)
    many = 1 if fold.op in (Op.MIN, Op.MAX) else fold.args[-1].value if isinstance(fold.args[-1], Const) else None
    window = slice(None)
    if fold.op is not Op.SORT and isinstance(many, int) and many > 0:
        window = slice(-many, None) if fold.op in (Op.MAX, Op.HIGHEST) else slice(many)
    sort = _sorter(fold.args[0].type)
    return lambda items: tuple(sort(items)[window])


def _counted(fold: Apply) -> Expr:
    """Return the list that a fold reads. For `length` each item becomes 1, so that the list can be summed."""
    items = fold.args[0]
    if fold.op is not Op.LENGTH:
        return items
    return Each(ListOf(INT), (items, constant(INT, 1)), Var(innermost(items.type), (), "item", "", "item"))


def _as_die(piece: Distribution) -> Distribution | None:
    """Return the distribution of a piece's one item, or None if it can have more or fewer, or can refuse."""
    faces = {each[0]: weight for each, weight in piece.weights.items() if type(each) is tuple and len(each) == 1}
    return Distribution(faces, piece.total) if len(faces) == len(piece.weights) else None


def _fewest_lists(pieces: Repeated, ordered: bool) -> int:
    """Return a number of different lists that the pieces are sure to make."""
    dice = [(len(piece.weights), min(times, _ENOUGH_DICE)) for piece, times in pieces if _as_die(piece)]
    if any(tuple not in map(type, piece.weights) for piece, _ in pieces):
        return 0
    if ordered:
        return prod(faces**times for faces, times in dice)
    return max((comb(faces + times - 1, times) for faces, times in dice), default=0)


def _as_piece(item: Distribution) -> Distribution:
    weights = {each if type(each) is Refusal else (each,): weight for each, weight in item.weights.items()}
    return Distribution(weights, item.total)


class Lists:
    def __init__(self, evaluator: "Evaluator") -> None:
        self.evaluator, self.budget = evaluator, evaluator.budget

    def whole(self, items: Expr, ordered: bool) -> Callable[[Scope], Distribution]:
        """Compile a list formula to the distribution of the full list, which is sorted unless `ordered`."""
        pieces, sort = self.pieces(items, ordered), _sorter(items.type)
        join = add if ordered else lambda held, more: tuple(sort(held + more))

        def work(scope: Scope) -> Distribution:
            parts = pieces(scope)
            self.budget.hold(_fewest_lists(parts, ordered), 1)
            return self._gathered(parts, (), join)

        return work

    def folded(self, items: Expr, var: Var, folds: Sequence[Apply]) -> Callable[[Scope], Distribution]:
        """Compile the list `items`, which the folds call `var`, to the joint distribution of each fold's summary."""
        pieces = self.pieces(items, self.evaluator.list_uses.folds_need_order(folds))
        shrinks = [_shrink(fold) for fold in folds]
        views = [self.evaluator.in_scope(self.evaluator.value(_counted(fold))) for fold in folds]

        is_one_total = len(folds) == 1 and is_total(folds[0])

        def summary(scope: Scope, piece: Items) -> tuple[Items, ...]:
            parts: list[Items] = []
            for view, shrink in zip(views, shrinks, strict=True):
                try:
                    parts.append(shrink(view({**scope, var: piece})))
                except self.evaluator.refusals as error:
                    parts.append(_FailedList([str(error)]))
            return tuple(parts)

        def join(held: tuple[Items, ...], more: tuple[Items, ...]) -> tuple[Items, ...]:
            return tuple(
                [
                    one if type(one) is _FailedList else other if type(other) is _FailedList else shrink(one + other)
                    for shrink, one, other in zip(shrinks, held, more, strict=True)
                ]
            )

        def work(scope: Scope) -> Distribution:
            parts = [
                (mapped(distribution, lambda piece: summary(scope, piece), self.budget), n)
                for distribution, n in pieces(scope)
            ]
            # A single total is a plain sum, so convolution can do it, unless a piece is a Refusal or a _FailedList.
            if is_one_total and all(
                type(each) is tuple and type(each[0]) is tuple for part, _ in parts for each in part.weights
            ):
                totals = [(mapped(part, lambda each: each[0][0], self.budget), times) for part, times in parts]
                total = summed(totals, self.budget)
                return Distribution({((value,),): weight for value, weight in total.weights.items()}, total.total)
            return self._gathered(parts, tuple(shrink(()) for shrink in shrinks), join)

        return work

    def best_total(self, ranking: Apply) -> Callable[[Scope], Distribution]:
        """Compile the sum of `highest(items, n)` or `lowest(items, n)`, where the items are whole numbers."""
        evaluator, (items, count) = self.evaluator, ranking.args
        many_in = item_formula(evaluator, count)
        written = [evaluator.fixed_dice(arg) for arg in items.args] if is_op(items, Op.ITEMS) else [None]
        fixed = [each for each in written if each]
        pieces = None if len(fixed) == len(written) else self.pieces(items, ordered=False)
        is_highest = ranking.op is Op.HIGHEST

        def work(scope: Scope) -> Distribution:
            if pieces:
                parts = [(part, times) for part, times in pieces(scope) if times]
                dice = [(die, times) for part, times in parts if (die := _as_die(part))]
            else:
                parts, dice = [], [(each(), 1) for each in fixed]
            many = many_in(scope)
            if dice and many > 0 and len(dice) >= len(parts):
                dice = dice if is_highest else [(negated(die), times) for die, times in dice]
                if total := best_total(dice, many, self.budget):
                    return total if is_highest else negated(total)
            parts, size = parts or [(_as_piece(die), 1) for die, _ in dice], max(many, 0)
            best = self._gathered(parts, (), lambda held, more: tuple(sorted(held + more, reverse=is_highest)[:size]))
            if many >= 0:
                return mapped(best, sum, self.budget)
            # The module's own code words the refusal of a negative count.
            refuse = evaluator.in_scope(evaluator.value(ranking.given((constant(items.type, ()), count))))
            return followed(best, lambda _: evaluator.caught(refuse, scope), self.budget)

        return work

    def _gathered(self, pieces: Repeated, start: Items, join: Callable[[Any, Any], Any]) -> Distribution:
        """Combine the pieces one at a time with `join`, beginning from `start`."""
        result, length = certain(start), 0
        for distribution, times in pieces:
            grew = False
            for left in range(times, 0, -1):
                held = len(result.weights)
                if grew:  # The outcomes do not grow fewer while the same piece is added.
                    self.budget.foresee(left * held * len(distribution.weights) * (3 + 2 * len(start)))
                result = paired(result, distribution, join, self.budget, cost=2 + 2 * len(start) + length / 6)
                grew = len(result.weights) > held
                sample = next((each for each in result.weights if type(each) is not Refusal), ())
                length = sum(map(len, sample)) if start else len(sample)
                self.budget.hold(len(result.weights), 64 * length)
        return result

    def pieces(self, items: Expr, ordered: bool) -> Callable[[Scope], Repeated]:
        """Compile a list formula to independent sublists that concatenate to it, as (distribution, repeats) pairs."""
        evaluator, rolls = self.evaluator, self.evaluator.rolls
        if not rolls(items):
            listed = evaluator.in_scope(evaluator.value(items))
            return lambda scope: [(certain((item,)), 1) for item in self._paid_for(listed(scope))]
        if isinstance(items, Pool) and not rolls(*items.args):
            args = [item_formula(evaluator, arg) for arg in items.args]
            return lambda scope: evaluator.pools.pieces(items, ordered, *[arg(scope) for arg in args])
        if is_op(items, Op.ITEMS):
            each = [evaluator.in_scope(evaluator.distribution(arg)) for arg in items.args]
            return lambda scope: self._until_refused(each, scope)
        if is_op(items, Op.ADD):
            first, second = (self.pieces(arg, ordered) for arg in items.args)
            return lambda scope: [*first(scope), *self._or_refusal(second, scope)]
        if isinstance(items, When) and not rolls(*items.args[:-1:2]):
            chosen = self.pieces(items.args[-1], ordered)
            for test, then in zip(items.args[-3::-2], items.args[-2::-2], strict=True):
                chosen = either(item_formula(evaluator, test), self.pieces(then, ordered), chosen)
            return chosen
        if isinstance(items, Each):
            return self._each(items, ordered)
        if isinstance(items, Call) and (called := evaluator.calls.pieces(items, ordered)):
            return called
        whole = evaluator.in_scope(evaluator.distribution(items, ordered, in_pieces=False))
        return lambda scope: [(whole(scope), 1)]

    def _until_refused(self, items: Sequence[Callable[[Scope], Distribution]], scope: Scope) -> Repeated:
        """Return a piece for each item, but none after one that is sure to refuse."""
        pieces = []
        for item in items:
            pieces.append((piece := _as_piece(item(scope)), 1))
            if tuple not in map(type, piece.weights):
                break
        return pieces

    def _at_once(self, items: Expr) -> Callable[[Scope], Repeated]:
        whole = self.whole(items, ordered=True)
        return lambda scope: [(whole(scope), 1)]

    def _paid_for(self, items: Items) -> Items:
        self.budget.spend(8 * len(items))
        return items

    def _or_refusal(self, pieces: Callable[[Scope], Repeated], scope: Scope) -> Repeated:
        """Return a refusal as a piece instead of raising it, because an earlier piece may refuse first."""
        try:
            return pieces(scope)
        except self.evaluator.refusals as error:
            return [(certain(Refusal(str(error))), 1)]

    def _each(self, each: Each, ordered: bool) -> Callable[[Scope], Repeated]:
        """Compile a comprehension by mapping and filtering each piece of its source."""
        source, body, *tests = each.args
        kept: Expr = Apply(each.type, (body,), Op.ITEMS)
        kept = When(each.type, (tests[0], kept, constant(each.type, ()))) if tests else kept
        # The whole source is made before any item is looked at, so its refusals come first.
        if self.evaluator.keeps_order([source], each.args[1:]) and not isinstance(source, Pool):
            pieces = self._at_once(source)
        else:
            pieces = self.pieces(source, ordered or self.evaluator.keeps_order(each.args[1:]))
        one = self.evaluator.in_scope(self.evaluator.distribution(kept, in_pieces=False))

        def changed(scope: Scope, piece: Items) -> Distribution:
            distributions = [one({**scope, each.item: item}) for item in piece]
            return (
                distributions[0]
                if len(distributions) == 1
                else self._gathered([(part, 1) for part in distributions], (), add)
            )

        def work(scope: Scope) -> Repeated:
            parts = [(followed(part, lambda piece: changed(scope, piece), self.budget), n) for part, n in pieces(scope)]
            return [(part, sum(times for _, times in run)) for part, run in groupby(parts, key=lambda pair: pair[0])]

        return work
