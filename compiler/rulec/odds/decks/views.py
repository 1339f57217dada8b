"""Finds what a question can see of a card, so that cards which it cannot tell apart are counted together.

A view is a formula that reads one card and nothing else, such as `card.rank == 14`. If cards are only passed around and
viewed, two that agree in every view are of one kind. That view splits 52 cards into two kinds, of 4 and 48.
"""

from collections.abc import Sequence

from rulec.immutable import immutable
from rulec.model.call_graph import entries_reached
from rulec.model.decks import without_of
from rulec.model.effects import Effects
from rulec.model.expressions import (
    Assign,
    Call,
    Const,
    Each,
    Expr,
    Statement,
    Var,
    When,
    formulas_in,
    is_op,
    within,
)
from rulec.model.operators import Op
from rulec.model.pack import Pack, Table
from rulec.model.types import NONE, Choice, Record, RowOf, Type, innermost
from rulec.odds.decks.removals import Removals, unnamed

# These operations move cards about without looking at them.
_CARRYING = (Op.ADD, Op.ITEMS, Op.RECORD, Op.INDEX, Op.FIRST, Op.LENGTH, Op.KNOWN, Op.DEFAULT)


@immutable
class View:
    """`card` is the part of `formula` that gives the card, as a row or as its name."""

    formula: Expr
    card: Expr


# These are the views of each table that is drawn from. A table is left out if all its rows must be told apart.
CardViews = tuple[tuple[str, tuple[View, ...]], ...]


def card_views(pack: Pack, statements: Sequence[Statement]) -> CardViews:
    """Find the views for a question whose last step gives the answer."""
    own = list(formulas_in(statements))
    entries = entries_reached(pack, own)
    exprs = [*within(*own), *(expr for entry in entries for expr in entry.expressions)]
    draws = [expr for expr in exprs if isinstance(expr, Call) and expr.kind in ("draw", "rolls")]
    if not draws:
        return ()
    answer, found = statements[-1], []
    assert isinstance(answer, Assign)
    for name in dict.fromkeys(draw.target for draw in draws):
        table = pack.tables[name]
        finder = _Finder(pack, table, statements)
        outs = [out for draw in draws if draw.target == name and (out := without_of(draw))]
        # A table's own formula columns are seen through the views that read them.
        others = (each.live_formulas if each is table else each.formulas() for each in entries)
        if (
            not finder.holds_cards(answer.value.type)
            and all(map(finder.only_views, (*own, *(formula for formulas in others for formula in formulas))))
            and (not outs or all(map(Removals(pack, statements, exprs).is_disjoint, outs)))
        ):
            found.append((name, tuple(finder.views)))
    return tuple(found)


class _Finder:
    def __init__(self, pack: Pack, table: Table, statements: Sequence[Statement]) -> None:
        self._pack, self._table, self._effects = pack, table, Effects(pack)
        self._steps: dict[Expr, Expr] = {step.var: step.value for step in statements if isinstance(step, Assign)}
        self._loops: dict[Expr, Expr] = {}  # This has the list that each item is taken from.
        self.views: list[View] = []

    def is_card(self, type_: Type) -> bool:
        if isinstance(type_, RowOf):
            return type_.table == self._table.name
        # A choice with the same members is accepted in place of the table's own.
        return (
            isinstance(type_, Choice) and self._table.choice is not None and type_.members == self._table.choice.members
        )

    def holds_cards(self, type_: Type) -> bool:
        item = innermost(type_)
        return (
            any(self.holds_cards(each.type) for each in item.fields) if isinstance(item, Record) else self.is_card(item)
        )

    def only_views(self, expr: Expr) -> bool:
        """Collect the formula's views, and say whether it looks at cards through nothing else."""
        if not self.holds_cards(expr.type):
            cards: list[Expr] = []
            if self._is_closed(expr, cards) and len(set(cards)) == 1:
                self.views.append(View(expr, cards[0]))
                return self.only_views(cards[0])
        if isinstance(expr, Each):
            self._loops[expr.item] = expr.args[0]
        holders = [place for place, arg in enumerate(expr.args) if self.holds_cards(arg.type)]
        return all(self._is_carried(expr, place) for place in holders) and all(map(self.only_views, expr.args))

    def _is_closed(self, expr: Expr, cards: list[Expr]) -> bool:
        """Say whether the formula depends on nothing but cards, which are added to `cards`."""
        if isinstance(expr, Const) or isinstance(expr, Var) and expr.kind == "option":
            return True
        if self.is_card(expr.type):
            cards.append(expr)
            return True
        # A value that a test elsewhere has shown not to be none may well be none for other cards.
        if isinstance(expr, (Var, Each)) or is_op(expr, Op.KNOWN) or self._effects.draws(expr):
            return False
        return all(self._is_closed(arg, cards) for arg in expr.args)

    def _is_carried(self, expr: Expr, place: int) -> bool:
        if isinstance(expr, Call) and expr.kind == "rule":
            inputs = self._pack.rules[expr.target].inputs
            return any(each.name == expr.names[place] and self.holds_cards(each.type) for each in inputs)
        if isinstance(expr, Call):
            return expr.kind == "draw" and expr.target == self._table.name
        if is_op(expr, Op.FIELD):
            return expr.name == "name" or isinstance(expr.args[0].type, Record)
        if is_op(expr, Op.EQUAL, Op.NOT_EQUAL):
            return expr.args[1 - place].type == NONE or self._are_of_one_hand(*expr.args)
        return isinstance(expr, (Each, When)) or is_op(expr, *_CARRYING)

    def _are_of_one_hand(self, one: Expr, other: Expr) -> bool:
        """In a hand that cannot hold two copies of a card, comparing two cards only asks if they are the same item."""
        hand, other_hand = (self._origin(self._loops.get(unnamed(card), card)) for card in (one, other))
        is_drawn = isinstance(hand, Call) and hand.kind == "draw"
        return hand is other_hand and is_drawn and max(self._table.weights) == 1

    def _origin(self, cards: Expr) -> Expr:
        """Look through the steps that only pass cards on."""
        cards = unnamed(cards)
        return self._origin(self._steps[cards]) if cards in self._steps else cards
