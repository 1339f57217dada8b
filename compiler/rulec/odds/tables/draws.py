"""The odds of looking a row up, and of rolling once or several times on a table."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from rulec.model.pack import Table
from rulec.odds.distribution import Distribution, Refusal, certain, followed, mapped, mixed, paired, weighed
from rulec.runtime import MOST_DICE, check_draws

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

_NEVER_ENDS = Refusal(f"one call may roll at most {MOST_DICE:,} dice")


class Tables:
    def __init__(self, evaluator: "Evaluator") -> None:
        self._evaluator, self._budget, self._cells = evaluator, evaluator.budget, evaluator.cells
        self._finder: Callable[[Table], Callable[..., Any]] = cache(evaluator.snippets.finder)

    def look_up(self, table: Table, keys: Sequence[Any]) -> Distribution:
        return self.rows_at(table, self._finder(table)(*keys))

    def all_rows(self, table: Table) -> Distribution:
        return self._listed(self._cells.row(table, index) for index in range(len(table.rows)))

    def roll(self, table: Table, values: Sequence[Any]) -> Distribution:
        """Return the distribution of one roll. `values` are the table's other keys, followed by its modifier."""
        return followed(self._indexes(table, values), lambda found: self.rows_at(table, found), self._budget)

    def roll_several(
        self, table: Table, count: int, different: bool, values: Sequence[Any], skip: int | None, ordered: bool
    ) -> Distribution:
        """Return the distribution of a list of `count` rows. The row at index `skip` is always rolled again."""
        check_draws(table.name, count, len(table.reachable - {skip}), different)
        if not count:
            return certain(())
        # Rows that are as likely as each other, and that the question cannot tell apart, form one kind.
        kinds: dict[object, tuple[int, Distribution, int]] = {}
        weights = {index: weight for index, weight in self._indexes(table, values).weights.items() if index != skip}
        decks, is_even = self._evaluator.decks, len(set(weights.values())) == 1 and Refusal not in map(type, weights)
        if different and is_even and count <= len(weights) and not decks.is_live(table):
            return decks.hands(table, [int(index in weights) for index in range(len(table.rows))], count, ordered)
        for index, weight in weights.items():
            row = certain(index) if type(index) is Refusal else self._simplified(table, decks.kinds(table)[index])
            key = weight, frozenset(row.weights.items())
            kinds[key] = weight, row, kinds.get(key, (0, row, 0))[2] + 1
        if different or not kinds:
            return self._without_repeats(list(kinds.values()), count)
        one = mixed([(weight * many, row) for weight, row, many in kinds.values()], self._budget)
        self._budget.hold(min(len(one.weights), 2) ** min(count, 64), 0)
        return self._listed([one] * count)

    def _simplified(self, table: Table, index: int) -> Distribution:
        return mapped(self._cells.row(table, index), lambda row: self._cells.without_unread(table, row), self._budget)

    def _without_repeats(self, kinds: Sequence[tuple[int, Distribution, int]], count: int) -> Distribution:
        """Draw without replacement from `kinds`, each of which is a weight, a row and a number of such rows.

        A state holds the rows drawn so far, and the sorted indexes of their kinds.
        """

        def again(state: tuple[tuple[Any, ...], tuple[int, ...]]) -> Distribution:
            rows, drawn = state
            self._budget.spend(len(kinds) * (2 + len(drawn)))
            options = []
            for kind, (weight, row, many) in enumerate(kinds):
                if left := many - drawn.count(kind):
                    taken = tuple(sorted((*drawn, kind)))
                    outcomes = {
                        each if type(each) is Refusal else ((*rows, each), taken): share
                        for each, share in row.weights.items()
                    }
                    options.append((weight * left, Distribution(outcomes, row.total)))
            return mixed(options, self._budget) if options else certain(_NEVER_ENDS)

        states = certain(((), ()))
        for _ in range(count):
            states = followed(states, again, self._budget)
        return mapped(states, lambda state: state[0], self._budget)

    def _indexes(self, table: Table, values: Sequence[Any]) -> Distribution:
        """Return the distribution of the index of the row rolled, or of a tuple of indexes under `match: all`."""
        if not table.roll:
            return weighed(enumerate(table.weights))
        find, (*keys, modifier) = self._finder(table), values
        totals = self._evaluator.calls.total(table.roll.terms).weights
        self._budget.spend(5 * len(totals))
        found = []
        for total, weight in totals.items():
            try:
                found.append((find(total + modifier, *keys), weight))
            except self._evaluator.refusals as error:
                found.append((Refusal(str(error)), weight))
        return weighed(found)

    def rows_at(self, table: Table, found: int | tuple[int, ...]) -> Distribution:
        if isinstance(found, int):
            return self._cells.row(table, found)
        return self._listed(self._cells.row(table, index) for index in found)

    def _listed(self, rows: Iterable[Distribution]) -> Distribution:
        listed = certain(())
        for length, row in enumerate(rows):
            listed = paired(listed, row, lambda held, more: (*held, more), self._budget, cost=2 + length)
        return listed
