"""Plans a deal: hands drawn one after another from one deck, whose order no later step reads.

All the hands are dealt by one instruction, which keeps only summaries of them. The later steps are rewritten to read
those. For example:

    hand: draw(cards, 5)                            t1, t2 = deal 5 and 2 cards
    more: draw(cards, 2, without = hand)            score = t1
    score: sum(c.rank for c in hand + more)         flush = any(count(c.suit == s for c in t2) == 5 for s in suit)
    flush: any(count(c.suit == s for c in hand) == 5 for s in suit)

Here t1 is a total, and t2 is a bag of five cards in which only the suits are true.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.codegen.python.names import attribute
from rulec.immutable import immutable
from rulec.model.decks import count_of, without_of
from rulec.model.expressions import (
    Apply,
    Assign,
    Call,
    Const,
    Each,
    Expr,
    Statement,
    Var,
    bare,
    constant,
    formulas_in,
    is_op,
    statements_in,
)
from rulec.model.operators import Op
from rulec.model.pack import Table
from rulec.model.types import BOOL, INT, ListOf, Numeric, RowOf
from rulec.odds.decks.removals import parts_of, tally
from rulec.odds.decks.summaries import Bag, Extreme, Scope, Summary, Total, Values, summarized
from rulec.odds.distribution import Distribution
from rulec.odds.engine.liveness import fields_read, is_fold
from rulec.odds.engine.rewriting import changed, rewritten, temporary
from rulec.runtime import check_deal, check_draws

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

_TOTALS = (Op.SUM, Op.COUNT, Op.LENGTH, Op.ANY, Op.ALL)


@immutable
class Deal:
    """An instruction that reads the variables in `sources` and gives `writes`, and the statements that follow it."""

    writes: list[Var]
    sources: list[Expr]
    work: Callable[[Scope], Distribution]
    later: list[Statement]
    bags: list[Var]


class _NeedsWholeHands(Exception):
    """A later step reads the order of a hand, or passes the hand on."""


def _going_through(items: Expr, cards: Var) -> Expr:
    """Return the list formula with `cards` in place of the list that its loops start from."""
    return items.given([_going_through(items.args[0], cards), *items.args[1:]]) if isinstance(items, Each) else cards


def _as_one_loop(items: Expr) -> Expr | None:
    """Turn a join of loops that each read the same field, as the names of two hands do, into one loop over a join."""
    if not is_op(items, Op.ADD):
        return None
    first, second = (_as_one_loop(each) or each for each in items.args)
    if not _field_listed(first) or _field_listed(first) != _field_listed(second):
        return None
    one, other = first.args[0], second.args[0]
    return first.given([Apply(one.type, (one, other), Op.ADD), first.args[1]]) if one.type == other.type else None


def _field_listed(items: Expr) -> str:
    """Return the field's name if the list is that field of each item of another list, or else an empty text."""
    if isinstance(items, Each) and len(items.args) == 2 and is_op(body := items.args[1], Op.FIELD):
        return body.name if body.args[0] is items.item else ""
    return ""


def _is_dealt(expr: Expr, evaluator: "Evaluator") -> bool:
    """Say whether this draws from a deck. So does `rolls` with no repeats, if all rows are equally likely."""
    if not isinstance(expr, Call) or expr.kind not in ("draw", "rolls"):
        return False
    table = evaluator.loaded.pack.tables[expr.target]
    if expr.kind == "rolls":
        different = dict(zip(expr.names, expr.args, strict=True)).get("_different")
        is_even = expr.skip is None and len(set(table.weights) - {0}) == 1
        if not (is_even and isinstance(different, Const) and different.value):
            return False
    return not evaluator.decks.is_live(table)


def dealt_list(expr: Expr, evaluator: "Evaluator") -> Call | None:
    """Return the draw that a list formula is, or that its loops go through."""
    while isinstance(expr, Each):
        expr = expr.args[0]
    return expr if isinstance(expr, Call) and _is_dealt(expr, evaluator) else None


def plan_deal(evaluator: "Evaluator", step: Assign, later: Sequence[Statement]) -> Deal | None:
    """Plan the deal that starts at this step. Return None if it draws nothing, or if whole hands are needed."""
    draw = dealt_list(step.value, evaluator)
    if draw is None or evaluator.rolls(*draw.args):
        return None
    hand = step.var
    if draw is not step.value:
        hand = temporary(draw.type)
        later = [replace(step, value=_going_through(step.value, hand)), *later]
    try:
        return _Dealer(evaluator, hand, draw).plan(list(later))
    except _NeedsWholeHands:
        return None


class _Dealer:
    def __init__(self, evaluator: "Evaluator", hand: Var, draw: Call) -> None:
        self._evaluator, self._first = evaluator, draw
        self._table: Table = evaluator.loaded.pack.tables[draw.target]
        self._hands: dict[Var, Call] = {hand: draw}
        self._summaries: list[Summary] = []
        self._sources: list[Expr] = []
        self._to_come: set[Var] = set()

    def plan(self, later: list[Statement]) -> Deal:
        self._to_come = {step.var for step in statements_in(later) if isinstance(step, Assign)}
        later = [rewritten(step, self._from_summaries) for step in self._gather_hands(later)]
        evaluator, table, first = self._evaluator, self._table, self._first
        summaries = sorted(self._summaries, key=lambda each: isinstance(each, Extreme))
        sizes = [count_of(draw) for draw in self._hands.values()]
        out = without_of(first)
        counting = [evaluator.in_scope(evaluator.value(size)) for size in sizes]
        given = [evaluator.in_scope(evaluator.value(arg)) for arg in first.args]

        def work(scope: Scope) -> Distribution:
            values = {name: value(scope) for name, value in zip(first.names, given, strict=True)}
            counts = [values.get("_n", 1)]
            if first.kind == "rolls":
                check_draws(table.name, counts[0], len(table.reachable), True)
                copies = [min(weight, 1) for weight in table.weights]
            else:
                copies = evaluator.decks.left(table, counts[0], values.get("_without", ()))
            for count_in in counting[1:]:
                count = count_in(scope)
                check_deal(table.name, count, sum(copies) - sum(counts))
                counts.append(count)
            return summarized(evaluator, table, copies, tuple(counts), summaries, scope)

        sources = [*sizes, *([out] if out else []), *self._sources]
        bags = [each.var for each in summaries if isinstance(each, Bag)]
        return Deal([each.var for each in summaries], sources, work, later, bags)

    def _gather_hands(self, later: list[Statement]) -> list[Statement]:
        """Take in the later draws that go on with this deal, and write out the steps that only join or map hands."""
        kept: list[Statement] = []
        may_refuse = self._evaluator.refusals_of.may_refuse
        while len(later) > 1:
            step, *later = later
            if isinstance(step, Assign) and isinstance(step.value, Call) and self._goes_on(step.value, kept):
                self._hands[step.var] = step.value
            elif isinstance(step, Assign) and self._is_of_hands(step.value) and not may_refuse(step.value):
                named: dict[Expr, Expr] = {step.var: step.value}
                later = [rewritten(each, named.get) for each in later]
            else:
                kept.append(step)
        return [*kept, *later]

    def _goes_on(self, draw: Call, between: Sequence[Statement]) -> bool:
        """Say whether the draw leaves out just the cards dealt so far, and can be made ahead of the steps `between`."""
        if not (draw.kind == self._first.kind == "draw" and draw.target == self._table.name):
            return False
        out = tally([*parts_of(without_of(self._first)), *self._hands])
        if tally(parts_of(without_of(draw))) != out or not self._is_at_hand(count_of(draw)):
            return False
        if not all(isinstance(step, Assign) for step in between):
            return False
        return not self._evaluator.keeps_order([draw], list(formulas_in(between)))

    def _is_of_hands(self, items: Expr) -> bool:
        source = items
        while isinstance(source, Each) or is_op(source, Op.UNIQUE):
            source = source.args[0]
        is_list = isinstance(items.type, ListOf) and self._times(source) is not None
        return is_list and not self._evaluator.rolls(items)

    def _is_at_hand(self, expr: Expr, card: Var | None = None) -> bool:
        """Say whether the formula can be worked out before the deal, given only the list `card`."""
        facts = self._evaluator.facts(expr)
        others = [var for var in facts.variables if var is not card]
        is_later = any(var in self._to_come or var in self._hands or var.kind == "item" for var in others)
        return not (is_later or facts.rolls or facts.is_guarded)

    def _times(self, items: Expr) -> tuple[int, ...] | None:
        """Return how often each hand is in the list, or None if the list is not made of hands alone."""
        if is_op(items, Op.ADD, Op.ITEMS) and items.args:
            is_flat = items.op is Op.ADD or not any(isinstance(arg.type, ListOf) for arg in items.args)
            parts = [times for arg in items.args if is_flat and (times := self._times(arg))]
            return tuple(map(sum, zip(*parts, strict=True))) if len(parts) == len(items.args) else None
        return tuple(int(hand is items) for hand in self._hands) if items in self._hands else None

    def _from_summaries(self, expr: Expr) -> Expr | None:
        """Return the formula rewritten to read summaries, or None if only its arguments need be."""
        if expr in self._hands:
            raise _NeedsWholeHands
        if is_op(expr, Op.FIELD) and (times := self._times(expr.args[0])):
            bag = self._bag(times, frozenset([expr.name]))
            return expr.given([Apply(expr.args[0].type, (bag, constant(INT, 1)), Op.INDEX)])
        if not isinstance(expr, Apply) or not (is_fold(expr) or expr.op is Op.IN):
            return None
        if len(self._hands) > 1:
            expr = expr.given([changed(arg, _as_one_loop) for arg in expr.args])
        place = int(expr.op is Op.IN)
        source, loops = expr.args[place], []
        # How many different values a loop gives does not depend on the order of the cards either.
        unique = source if expr.op is Op.LENGTH and is_op(source, Op.UNIQUE) else None
        source = unique.args[0] if unique else source
        while isinstance(source, Each):
            loops.append(source)
            source = source.args[0]
        if not (times := self._times(source)):
            return None
        if is_fold(expr) and not unique and (folded := self._folded(expr, source, times)):
            return folded
        if self._evaluator.keeps_order([arg for loop in loops for arg in loop.args[1:]]):
            raise _NeedsWholeHands
        if not loops and expr.op is not Op.IN:
            raise _NeedsWholeHands
        items: Expr = self._bag(times, fields_read(loops[-1].item, loops[-1].args[1:]) if loops else None)
        for loop in reversed(loops):
            items = loop.given([items, *(changed(arg, self._from_summaries) for arg in loop.args[1:])])
        others = [changed(arg, self._from_summaries) for at, arg in enumerate(expr.args) if at != place]
        return expr.given([*others[:place], unique.given([items]) if unique else items, *others[place:]])

    def _bag(self, times: tuple[int, ...], columns: frozenset[str] | None) -> Var:
        # Reading a worked-out column can refuse, and a name tells every card apart. The kinds allow for both.
        if columns is not None and not columns <= {field.name for field in self._table.stored}:
            columns = None
        for each in self._summaries:
            if isinstance(each, Bag) and (each.times, each.columns) == (times, columns):
                return each.var
        self._summaries.append(Bag(temporary(ListOf(RowOf(self._table.name, self._table.choice))), times, columns))
        return self._summaries[-1].var

    def _folded(self, fold: Apply, source: Expr, times: tuple[int, ...]) -> Expr | None:
        """Return the fold as read from a total or an extreme, if it can be worked out card by card."""
        cards = temporary(source.type)
        items = _going_through(fold.args[0], cards)
        if not self._is_at_hand(items, cards) or self._evaluator.may_refuse(items):
            return None
        if fold.op in _TOTALS:
            total = temporary(INT if fold.type == BOOL else fold.type)
            self._summaries.append(Total(total, times, _scoring(fold.op, self._values(items, cards))))
            test = {Op.ANY: Op.GREATER, Op.ALL: Op.EQUAL}.get(fold.op)
            return Apply(BOOL, (total, constant(INT, 0)), test) if test else total
        last = bare(fold.args[-1])
        many = 1 if fold.op in (Op.MIN, Op.MAX) else last.value if isinstance(last, Const) else None
        is_numbers = isinstance(items.type, ListOf) and isinstance(items.type.item, Numeric)
        if fold.op not in (Op.MIN, Op.MAX, Op.HIGHEST, Op.LOWEST) or not (
            is_numbers and isinstance(many, int) and many > 0
        ):
            return None
        window = slice(-many, None) if fold.op in (Op.MAX, Op.HIGHEST) else slice(many)
        self._summaries.append(Extreme(temporary(items.type), times, self._values(items, cards), window))
        return fold.given([self._summaries[-1].var, *fold.args[1:]])

    def _values(self, items: Expr, cards: Var) -> Values:
        """Compile what the list `items` holds when `cards` is one card."""
        self._sources += [var for var in self._evaluator.variables(items) if var is not cards]
        if (field := _field_listed(items)) and items.args[0] is cards:
            name = attribute(field)
            return lambda scope, row: (getattr(row, name),)
        listed = self._evaluator.in_scope(self._evaluator.value(items))
        return lambda scope, row: listed({**scope, cards: (row,)})


def _scoring(op: Op, values: Values) -> Values:
    """`length` counts the values, and `all` counts those that fail. The other totals add them up."""
    if op is Op.LENGTH:
        return lambda scope, row: (len(values(scope, row)),)
    if op is Op.ALL:
        return lambda scope, row: (not all(values(scope, row)),)
    return values
