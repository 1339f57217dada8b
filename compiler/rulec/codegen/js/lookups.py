"""The constants and statements that find a table's row, as its plan says.

With one key, a band holds its row. With several, it holds the claims on it as bits: in one number if they fit, since
JavaScript's bitwise operators stop at 32 bits, and otherwise in an array of words.
"""

from collections.abc import Sequence
from math import prod

from rulec.codegen.js.bands import Bands, add_constant
from rulec.codegen.js.names import camel
from rulec.codegen.js.source import Code, Level, array, bracketed, comment, guarded, string
from rulec.codegen.js.unit import Scope
from rulec.codegen.plan.lookups import Axis
from rulec.model.pack import Table
from rulec.model.types import TEXT, without_none
from rulec.runtime import rows_by_band

_WORD = 32
_MOST_GRID_CELLS = 40_000  # Each cell of a grid costs time on import.


class Finder:
    """Adds a table's constants once, and gives the statements that use them."""

    def __init__(self, top: Scope, table: Table) -> None:
        self._top, self._table = top, table
        self.plan = plan = top.unit.plan.lookup(table)
        self._constants = top.unit.tables[table.name].constants
        self._is_wide = plan.by_bits and len(plan.order) >= _WORD
        spans = plan.direct.spans if plan.direct and plan.direct.width == 1 else [None] * len(plan.axes)
        self._bands = [
            Bands(top, table, axis, self._contents(axis), span) for axis, span in zip(plan.axes, spans, strict=True)
        ]
        self._sets = [self._add_sets(axis) for axis in plan.axes] if self._is_wide else []
        self._grid = self._order = ""
        if self._is_wide and plan.direct and prod(axis.bands for axis in plan.axes) <= _MOST_GRID_CELLS:
            self._constants.append(comment("The row for every band of each key, found in advance."))
            self._grid = add_constant(top, table, "grid", f"{top.helper('rowGrid')}([", self._sets, "])")
        if plan.by_bits and list(plan.order) != list(range(len(table.rows))):
            self._order = add_constant(top, table, "order", "[", list(map(str, plan.order)), "]")

    def statements(self, scope: Scope, keys: Sequence[str], index: str) -> list[str]:
        """Return statements that leave the row's index in `index`, or under `match: all` the indexes of its rows."""
        table, plan = self._table, self.plan
        if table.choice:
            return [f"const {index} = {scope.unit.positions(table.choice)}.get({keys[0]}) - 1;"]
        readings = [bands.reading(key) for bands, key in zip(self._bands, keys, strict=True)]
        if not plan.by_bits:
            return [f"const {index} = {readings[0]};", *self._refusal(scope, keys, f"{index} < 0")]
        role = "band" if self._is_wide else "rows"
        held = [scope.local(camel(f"{field.name}_{role}")) for field in table.keys]
        lines = [f"const {name} = {reading};" for name, reading in zip(held, readings, strict=True)]
        if table.match == "all":
            return [*lines, f"const {index} = {self._every(scope, held)};"]
        found = scope.local("matching") if self._order or not self._is_wide else index
        if self._is_wide:
            lines.append(f"const {found} = {self._first_of_many(scope, held)};")
            lines += self._refusal(scope, keys, f"{found} < 0")
            first = found
        else:
            lines += [f"const {found} = {' & '.join(held)};", *self._refusal(scope, keys, f"!{found}")]
            first = f"Math.clz32({found}) - {_WORD - len(plan.order)}"
        if found != index:
            lines.append(f"const {index} = {f'{self._order}[{first}]' if self._order else first};")
        return lines

    def _contents(self, axis: Axis) -> list[str]:
        if not self.plan.by_bits:
            return list(map(str, axis.rows))
        if self._is_wide:
            return list(map(str, range(axis.bands)))
        return [f"0b{bits:0{len(axis.runs)}b}" for bits in rows_by_band(axis.bands, axis.runs)[: axis.bands]]

    def _add_sets(self, axis: Axis) -> str:
        top, name = self._top, axis.field.name
        start = f"new {top.helper('SparseRowSets')}([" if axis.is_huge else f"{top.helper('rowSets')}({axis.bands}, ["
        self._constants.append(comment(f"For each row, the bands of {name} at which it starts and stops."))
        runs = [f"[{', '.join(map(str, run))}]" for run in axis.runs]
        return add_constant(top, self._table, f"{name}_sets", start, runs, "])")

    def _chosen_sets(self, bands: Sequence[str]) -> Code:
        chosen = zip(self.plan.axes, self._sets, bands, strict=True)
        return array(f"{sets}.at({band})" if axis.is_huge else f"{sets}[{band}]" for axis, sets, band in chosen)

    def _first_of_many(self, scope: Scope, bands: Sequence[str]) -> str:
        if not self._grid:
            return scope.run("firstShared", self._chosen_sets(bands)).text
        cell = Code(bands[0])
        for axis, band in zip(self.plan.axes[1:], bands[1:], strict=True):
            cell = Code(f"{cell.at(Level.PRODUCT)} * {axis.bands} + {band}", Level.SUM)
        return f"{self._grid}[{cell}]"

    def _every(self, scope: Scope, held: Sequence[str]) -> str:
        claims = len(self.plan.order)
        if self._is_wide:
            found = scope.run("allShared", self._chosen_sets(held))
        else:
            found = scope.run("rowsOfBits", " & ".join(held), claims - _WORD)
        if self.plan.fallbacks:
            found = scope.run("bestTier", found, array(claims - count for count in self.plan.fallbacks))
        return f"{found}.map((claim) => {self._order}[claim])" if self._order else found.text

    def _refusal(self, scope: Scope, keys: Sequence[str], is_missing: str) -> list[str]:
        if not self.plan.may_miss:
            return []
        table = self._table
        named = list(zip(table.keys, keys, strict=True))
        asked = (array([string(field.name), key]) for field, key in named)
        error = scope.run("noRow", string(table.name), string(self.plan.covered_words), *asked)
        if texts := [key for field, key in named if without_none(field.type) == TEXT]:
            error = scope.run("suggesting", error, self._texts(), *texts)
        return guarded(is_missing, f"throw {error};")

    def _texts(self) -> str:
        def make(name: str) -> None:
            self._constants += bracketed(f"const {name} = [", list(map(string, self._table.texts)), "];", packed=True)

        return self._top.unit.once(("texts", self._table.name), f"{self._table.name.upper()}_TEXTS", make)
