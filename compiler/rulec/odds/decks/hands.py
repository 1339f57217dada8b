"""The odds of whole hands, in which cards of one kind stand in for each other.

A hand with three cards of a kind always holds the first three that are left in the deck. They are real cards, so a
later `without` takes them out as it would any others.
"""

from collections.abc import Callable, Hashable, Sequence
from math import comb
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from rulec.codegen.python.names import attribute
from rulec.model.expressions import Call, is_op
from rulec.model.operators import Op
from rulec.model.pack import Table
from rulec.model.types import RowOf
from rulec.odds.decks.views import CardViews, View
from rulec.odds.distribution import Distribution, Refusal, followed, mapped
from rulec.odds.engine.rewriting import changed, temporary
from rulec.runtime import cards_left, check_deal

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

# These are the cards of one kind, as the index of each row and its number of copies.
Pile = list[tuple[int, int]]


class Decks:
    def __init__(self, evaluator: "Evaluator", views: CardViews) -> None:
        self._evaluator, self._budget, self._views = evaluator, evaluator.budget, dict(views)
        self._known_kinds: dict[Table, Sequence[int]] = {}

    def rows(self, table: Table) -> Sequence[Any]:
        loaded = self._evaluator.loaded
        rows: Sequence[Any] = getattr(loaded.module, loaded.names.rows(table.name))
        return rows

    def kinds(self, table: Table) -> Sequence[int]:
        if table not in self._known_kinds:
            self._known_kinds[table] = self._kinds(table)
        return self._known_kinds[table]

    def is_live(self, table: Table) -> bool:
        """Say whether the text of a card has to be filled in when it is drawn."""
        return bool(table.live_formulas) and table.name not in self._evaluator.effects.unread

    def _kinds(self, table: Table) -> Sequence[int]:
        """Return, for each row, the index of the first row that the question cannot tell from it."""
        if table.name not in self._views:
            return range(len(table.rows))
        self._budget.spend(3 * len(table.rows) * len(self._views[table.name]))
        seen = [self._seen(table, view) for view in self._views[table.name]]
        if self.is_live(table):
            seen.append([index if row.live else None for index, row in enumerate(table.rows)])
        firsts: dict[Hashable, int] = {}
        looks = zip(*seen, strict=True) if seen else [()] * len(table.rows)
        return list(map(firsts.setdefault, looks, range(len(table.rows))))

    def _seen(self, table: Table, view: View) -> list[Hashable]:
        formula, stored = view.formula, [field.name for field in table.stored]
        if is_op(formula, Op.FIELD) and formula.args[0] is view.card and formula.name in stored:
            return list(map(attrgetter(attribute(formula.name)), self.rows(table)))
        card = temporary(view.card.type)
        look = self._evaluator.value(changed(formula, lambda part: card if part is view.card else None)).work
        cards = table.choice.members if table.choice and not isinstance(view.card.type, RowOf) else self.rows(table)
        seen: list[Hashable] = []
        for each in cards:
            try:
                seen.append(look(each))
            except self._evaluator.refusals as error:
                seen.append(Refusal(str(error)))
        return seen

    def left(self, table: Table, count: int, without: Sequence[str]) -> list[int]:
        """Return the copies of each row that can be drawn, or raise the module's refusal."""
        assert table.choice
        self._budget.spend(len(table.rows) + len(without))
        if not without:
            check_deal(table.name, count, sum(table.weights))
            return list(table.weights)
        return cards_left(table.name, table.choice.members, table.weights, count, without)

    def drawing(self, draw: Call, ordered: bool) -> Callable[..., Distribution]:
        """Return a function from the arguments of a `draw`, in written order, to the distribution of its result."""
        table = self._evaluator.loaded.pack.tables[draw.target]

        def work(*values: Any) -> Distribution:
            given = dict(zip(draw.names, values, strict=True))
            count = given.get("_n", 1)
            hands = self.hands(table, self.left(table, count, given.get("_without", ())), count, ordered)
            return hands if "_n" in given else mapped(hands, lambda hand: hand[0], self._budget)

        return work

    def hands(self, table: Table, copies: Sequence[int], count: int, ordered: bool) -> Distribution:
        """Return the distribution of `count` rows from a deck that has these `copies` of each."""
        piles: dict[int, Pile] = {}
        for index, (kind, many) in enumerate(zip(self.kinds(table), copies, strict=True)):
            if many:
                piles.setdefault(kind, []).append((index, many))
        is_live = self.is_live(table)
        ordered = ordered or is_live and self._evaluator.keeps_order(table.live_formulas)
        stacks = [(_top(pile, count), sum(many for _, many in pile)) for pile in piles.values()]
        self._check_size([len(top) for top, _ in stacks], count, ordered)
        dealt = _orders(stacks, count) if ordered else _multisets(stacks, count)
        total, rows = sum(dealt.values()), self.rows(table)
        if is_live:
            return followed(Distribution(dealt, total), lambda hand: self._filled(table, hand), self._budget)
        return Distribution({tuple([rows[index] for index in hand]): ways for hand, ways in dealt.items()}, total)

    def _filled(self, table: Table, hand: Sequence[int]) -> Distribution:
        return self._evaluator.tables.rows_at(table, tuple(hand))

    def _check_size(self, sizes: Sequence[int], count: int, ordered: bool) -> None:
        """Count the hands before listing them, so that a hopeless question is refused at once."""
        hands = [1] + [0] * count
        for size in sizes:
            self._budget.spend((count + 1) * (size + 1) / 4)
            hands = [
                sum(hands[held - taken] * (comb(held, taken) if ordered else 1) for taken in range(min(size, held) + 1))
                for held in range(count + 1)
            ]
        self._budget.hold(hands[count], 64 * count)
        self._budget.spend(hands[count] * (2 + 2 * count))


def _top(pile: Pile, count: int) -> tuple[int, ...]:
    """Return the first `count` cards of the pile, or all of them if it has fewer."""
    cards: list[int] = []
    for index, copies in pile:
        cards += [index] * min(copies, count - len(cards))
    return tuple(cards)


def _multisets(stacks: Sequence[tuple[tuple[int, ...], int]], count: int) -> dict[tuple[int, ...], int]:
    """Return the ways to get each hand, whatever its order. A stack is the top cards of a kind, and its full size."""
    full: dict[tuple[int, ...], int] = {} if count else {(): 1}
    partial: list[tuple[tuple[int, ...], int]] = [((), 1)] if count else []
    after = sum(size for _, size in stacks)
    for top, size in stacks:
        after -= size
        grown = [
            (hand + top[:taken], ways * comb(size, taken))
            for hand, ways in partial
            for taken in range(max(0, count - len(hand) - after), min(size, count - len(hand)) + 1)
        ]
        full.update(each for each in grown if len(each[0]) == count)
        partial = [each for each in grown if len(each[0]) < count]
    return full


def _orders(stacks: Sequence[tuple[tuple[int, ...], int]], count: int) -> dict[tuple[int, ...], int]:
    """Return the ways to get each sequence of cards."""
    dealt: list[tuple[tuple[int, ...], tuple[int, ...], int]] = [((), (), 1)]
    for _ in range(count):
        dealt = [
            ((*hand, top[gone]), (*kinds, kind), ways * (size - gone))
            for hand, kinds, ways in dealt
            for kind, (top, size) in enumerate(stacks)
            if (gone := kinds.count(kind)) < size
        ]
    return {hand: ways for hand, _, ways in dealt}
