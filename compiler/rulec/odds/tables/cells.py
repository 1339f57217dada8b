"""The odds of a row once the `$(…)` in its cells have been rolled."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from operator import add
from typing import TYPE_CHECKING, Any

from rulec.codegen.python.names import attribute
from rulec.model.call_graph import entries_reached, entries_used
from rulec.model.expressions import Const, Expr, is_op
from rulec.model.operators import Op
from rulec.model.pack import Table
from rulec.odds.distribution import NESTING, Distribution, certain, mapped, paired, reduced
from rulec.odds.tables.cell_uses import CellUses, Use
from rulec.odds.tables.fixed_point import Guess, solve

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

# A table's name, and the index of one of its rows.
_Place = tuple[str, int]


class Cells:
    """Rolls the text of rows. Unread text stays as typed, and compared text is reduced to what could match."""

    def __init__(self, evaluator: "Evaluator", uses: CellUses | None) -> None:
        self._evaluator, self._uses = evaluator, uses
        self._loaded, self._pack, self._budget = evaluator.loaded, evaluator.loaded.pack, evaluator.budget
        self._planned = cache(evaluator.distribution)
        self._reached_from, self._loop_of = cache(self._find_reached), cache(self._find_loop)
        self._fetched = evaluator.remembered(self._fetch, is_lasting=True)
        # While a loop of tables is being solved, its rows have only guesses. Afterwards they have odds and cuts.
        self._guesses: dict[Hashable, Distribution] = {}
        self._solved: dict[Hashable, tuple[Distribution, int]] = {}

    def row(self, table: Table, index: int) -> Distribution:
        if not table.rows[index].live or table.name in self._evaluator.effects.unread:
            return certain(self._loaded.row(table, index))
        return self._guesses.get((table.name, index)) or self._fetched(table.name, index)

    def without_unread(self, table: Table, row: Any) -> Any:
        """Replace the cells that the question never reads by the first row's, so that more rows merge."""
        if not self._uses:
            return row
        first, cells = self._loaded.row(table, 0), {}
        for field in (*table.keys, *table.stored) if table.choice else table.stored:
            name, use = attribute(field.name), self._uses.of(table, field.name)
            if use is Use.UNREAD:
                cells[name] = getattr(first, name)
            elif use is Use.COMPARED and isinstance(text := getattr(row, name), str):
                cells[name] = self._compared(text)
        return replace(row, **cells)

    def _fetch(self, name: str, index: int) -> Distribution:
        loop = self._loop_of(name)
        if (name, index) not in loop:
            return self._rolled(name, index)
        if (name, index) not in self._solved:
            self._solve(list(loop))
        distribution, cuts = self._solved[name, index]
        self._evaluator.cuts.found |= cuts
        return distribution

    def _find_reached(self, name: str) -> dict[str, None]:
        return dict.fromkeys(each.name for each in entries_reached(self._pack, self._pack.entries[name].formulas()))

    def _find_loop(self, name: str) -> dict[_Place, None]:
        """Find the rows whose text can lead back to this table, among all the tables that it leads to."""
        if name not in self._reached_from(name):
            return {}
        return {
            (reached, index): None
            for reached in self._reached_from(name)
            if reached in self._pack.tables
            for index, row in enumerate(self._pack.tables[reached].rows)
            if row.live and any(name in self._reached_from(used) for used in entries_used(row.live.values()))
        }

    def _solve(self, loop: list[_Place]) -> None:
        evaluator = self._evaluator

        def step(guess: Guess) -> Guess:
            evaluator.forget()
            self._guesses.update(guess)
            return {place: self._rolled(*place) for place in loop}

        try:
            solution, is_exact = solve(loop, step, evaluator.pools.depth, self._budget)
        finally:
            evaluator.forget()
            for place in loop:
                self._guesses.pop(place, None)
        cuts = evaluator.cuts.found if is_exact else evaluator.cuts.found | NESTING
        self._solved.update((place, (distribution, cuts)) for place, distribution in solution.items())

    def _rolled(self, name: str, index: int) -> Distribution:
        table = self._pack.tables[name]
        rows = certain(self._loaded.row(table, index))
        for place, formula in (table.rows[index].live or {}).items():
            column = table.stored[place].name
            use = self._uses.of(table, column) if self._uses and self._evaluator.effects.rolls(formula) else Use.WHOLE
            cell = self._cell(formula, use)
            rows = paired(rows, cell, _setting(attribute(column), use), self._budget, cost=10)
        return reduced(rows)

    def _cell(self, formula: Expr, use: Use) -> Distribution:
        """Return the distribution of a cell. The parts of a text are independent, so each is computed separately."""
        is_sentence = is_op(formula, Op.TEXT)
        pieces = formula.args if is_sentence else (formula,)
        if use is Use.UNREAD:
            return self._only_refusals(pieces, None)
        if not is_sentence:
            return self._odds(formula)
        if use is Use.WHOLE or not self._uses:
            return self._joined(pieces, lambda text: text)
        if any(isinstance(piece, Const) and not self._uses.may_match(str(piece.value)) for piece in pieces):
            return self._only_refusals(pieces, self._uses.other)
        return self._joined(pieces, self._compared)

    def _odds(self, formula: Expr) -> Distribution:
        distribution: Distribution = self._planned(formula).work()
        return distribution

    def _joined(self, pieces: tuple[Expr, ...], simplify: Callable[[Any], str]) -> Distribution:
        text = certain("")
        for piece in pieces:
            more = mapped(self._odds(piece), simplify, self._budget)
            text = mapped(paired(text, more, add, self._budget, cost=3), simplify, self._budget)
        return text

    def _only_refusals(self, pieces: tuple[Expr, ...], value: object) -> Distribution:
        """Return a distribution that is `value` whatever is rolled, except where one of the pieces refuses."""
        risky = tuple(piece for piece in pieces if self._evaluator.refusals_of.may_refuse(piece))
        return mapped(self._joined(risky, lambda _: ""), lambda _: value, self._budget)

    def _compared(self, text: str) -> str:
        assert self._uses
        return text if self._uses.may_match(text) else self._uses.other


def _setting(name: str, use: Use) -> Callable[[Any, Any], Any]:
    if use is Use.UNREAD:
        return lambda row, _: row
    return lambda row, cell: replace(row, **{name: cell})
