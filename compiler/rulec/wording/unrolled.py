"""Words the rows of a table whose `$(…)` have not been rolled, as a sheet prints them."""

from collections.abc import Mapping

from rulec.model.expressions import Apply, Const, Expr
from rulec.model.operators import Op
from rulec.model.pack import Pack, Table
from rulec.model.types import Value
from rulec.wording.formulas import Wording


class UnrolledRows:
    def __init__(self, table: Table, pack: Pack) -> None:
        self._names, self._wording = [field.name for field in table.stored], Wording(pack)
        # The same text may read differently beside other cells, so a row is known by all of them.
        self._live = {repr(tuple(row.cells)): row.live for row in table.rows if row.live}

    def worded(self, value: Value) -> Value:
        """Return a row, or a list of rows, with its formulas in words. Any other value comes back as it is."""
        if live := self._live.get(repr((value,))):  # A row of one cell is read as that cell.
            return self._cell(live[0])
        if isinstance(value, tuple):
            return tuple(map(self.worded, value))
        if not isinstance(value, Mapping):
            return value
        live = self._live.get(repr(tuple(value.get(name) for name in self._names)), {})
        return {**value, **{self._names[place]: self._cell(formula) for place, formula in live.items()}}

    def _cell(self, expr: Expr) -> Value:
        if isinstance(expr, Const):
            return expr.value
        if isinstance(expr, Apply) and expr.op in (Op.ITEMS, Op.RECORD):
            parts = tuple(map(self._cell, expr.args))
            return parts if expr.op is Op.ITEMS else dict(zip(expr.names, parts, strict=True))
        return self._wording.sentence(expr)
