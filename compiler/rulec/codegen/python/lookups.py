"""The constants and statements that find a table's row, as its plan says."""

from collections.abc import Sequence

from rulec.codegen.plan.lookups import Axis
from rulec.codegen.python.literals import literal, literals
from rulec.codegen.python.source import Code, Level, bracketed, comment, conditional, string, tuple_of
from rulec.codegen.python.unit import Scope, Unit
from rulec.immutable import immutable
from rulec.model.pack import Table
from rulec.model.types import TEXT, Maybe, without_none

_FEW_FOR_A_RANGE = 20


@immutable
class _Search:
    """The names of one key's constants. `bands` is empty if a band's number is its row's. Numbers start at `first`."""

    axis: Axis
    edges: str
    bands: str
    first: int

    def bisecting(self, scope: Scope, key: str) -> Code:
        sides = {side for _, side in self.axis.edges}
        # If some edges fall before their value and some after, each is a pair.
        wanted = f"({key}, 0)" if len(sides) > 1 else key
        return scope.builtin("bisect_left" if sides == {1} else "bisect_right", self.edges, wanted)

    def reading(self, scope: Scope, key: str) -> str:
        """Return code for what the key's band holds."""
        type_ = self.axis.field.type
        if self.axis.labels is not None:
            is_open = without_none(type_) == TEXT
            return f"{self.bands}.get({key}, {self.bands}[...])" if is_open else f"{self.bands}[{key}]"
        band = Code(str(self.first))
        if self.edges:
            band = Code(f"{self.bisecting(scope, key)} + 1", Level.SUM) if self.first else self.bisecting(scope, key)
        if isinstance(type_, Maybe):
            band = conditional(Code(f"{key} is None"), Code("0"), band)
        return f"{self.bands}[{band}]" if self.bands else band.text


class Finder:
    """Adds a table's constants once, and gives the statements that use them."""

    def __init__(self, top: Scope, table: Table) -> None:
        self._top, self._table = top, table
        self._constants = top.unit.tables[table.name].constants
        self.plan = top.unit.plan.lookup(table)
        self._searches = [self._search(axis) for axis in self.plan.axes]
        self._order = ""
        if self.plan.by_bits and self.plan.order != list(range(len(table.rows))):
            self._order = self._constant("ORDER", "(", list(map(str, self.plan.order)), ")")

    def statements(self, scope: Scope, keys: Sequence[str], index: str) -> list[str]:
        """Return statements that leave the row's index in `index`, or under `match: all` the indexes of its rows."""
        table, plan = self._table, self.plan
        if table.choice:
            return [f"{index} = {scope.unit.positions(table.choice)}[{keys[0]}] - 1"]
        found = [search.reading(scope, key) for search, key in zip(self._searches, keys, strict=True)]
        if not plan.by_bits:
            return [f"{index} = {found[0]}", *self._refusal(scope, keys, f"{index} < 0")]
        bits = scope.local("matching")
        lines = [f"{bits} {'&=' if place else '='} {each}" for place, each in enumerate(found)]
        if table.match != "all":
            return [*lines, *self._refusal(scope, keys, f"not {bits}"), f"{index} = {self._first(bits)}"]
        every = scope.run("_every_row", bits, len(plan.order), *plan.fallbacks)
        return [*lines, f"{index} = ({self._order}[_at] for _at in {every})" if self._order else f"{index} = {every}"]

    def expressions(self, scope: Scope, keys: Sequence[str], found: str) -> tuple[str, str]:
        """Return the row's index, and a test that there is one. The test must run first, since it sets `found`."""
        readings = " & ".join(search.reading(scope, key) for search, key in zip(self._searches, keys, strict=True))
        test = f"({found} := {readings})"
        return (self._first(found), test) if self.plan.by_bits else (found, f"{test} >= 0")

    def sole_index(self, scope: Scope, key: str) -> str:
        """Return the row's index, or -1, for a table of one key."""
        return self._searches[0].reading(scope, key)

    def in_one_band(self, scope: Scope, first: str, last: str) -> str:
        """Return a test that no row starts or stops between two values, for a table of one numeric key."""
        return f"{self._searches[0].bisecting(scope, first)} == {self._searches[0].bisecting(scope, last)}"

    def _refusal(self, scope: Scope, keys: Sequence[str], is_missing: str) -> list[str]:
        if not self.plan.may_miss:
            return []
        asked = (tuple_of([string(field.name), key]) for field, key in zip(self._table.keys, keys, strict=True))
        error = scope.run("_no_row", string(self._table.name), string(self.plan.covered_words), *asked)
        if texts := [
            key for field, key in zip(self._table.keys, keys, strict=True) if without_none(field.type) == TEXT
        ]:
            error = scope.run("_suggesting", error, self._texts(scope.unit), *texts)
        return [f"if {is_missing}:", f"    raise {error}"]

    def _texts(self, unit: Unit) -> str:
        def make(name: str) -> None:
            texts = list(map(string, self._table.texts))
            unit.tables[self._table.name].constants += (
                bracketed(f"{name} = (", texts, ")", packed=True) if texts else [f"{name} = ()"]
            )

        return unit.once(("texts", self._table.name), f"{self._table.name.upper()}_TEXTS", make)

    def _first(self, bits: str) -> str:
        first = f"{len(self.plan.order)} - {bits}.bit_length()"
        return f"{self._order}[{first}]" if self._order else first

    def _constant(self, role: str, start: str, items: Sequence[str], end: str) -> str:
        name = self._top.unit.private_name(f"{self._table.name}_{role}".upper())
        self._constants += bracketed(f"{name} = {start}", items, end, packed=True)
        return name

    def _search(self, axis: Axis) -> _Search:
        top, field = self._top, axis.field
        edges = self._constant(f"{field.name}_EDGES", "(", self._edges(axis), ")") if axis.edges else ""
        role, has_none = f"BY_{field.name}", isinstance(field.type, Maybe)
        if self.plan.by_bits:
            start = (
                f"{top.helper('_SparseBands')}([" if axis.is_huge else f"{top.helper('_rows_by_band')}({axis.bands}, ["
            )
            end = "])"
            if axis.labels is not None:
                labels = tuple_of(literal(top, label) for label in axis.labels)
                start, end = f"{top.helper('_by_label')}({labels}, {start}", "]))"
            self._constants.append(comment(f"For each row, the bands of {field.name} at which it starts and stops."))
            return _Search(axis, edges, self._constant(role, start, list(map(tuple_of, axis.runs)), end), 1)
        if axis.labels is None:
            rows = list(axis.rows if has_none else axis.rows[1:])
            is_own_number = not has_none and rows == list(range(len(rows)))
            bands = "" if is_own_number else self._constant(role, "(", self._numbers(rows), ")")
            return _Search(axis, edges, bands, int(has_none))
        pairs = [f"{literal(top, label)}: {row}" for label, row in zip(axis.labels, axis.rows[2:], strict=False)]
        if has_none:
            pairs.append(f"None: {axis.rows[0]}")
        if without_none(field.type) == TEXT:
            pairs.append(f"...: {axis.rows[1]}")
        return _Search(axis, edges, self._constant(role, "{", pairs, "}"), 0)

    def _numbers(self, rows: list[int]) -> list[str]:
        """Return the items of a tuple of row numbers. If many rows come in order, they are written as a range."""
        count = len(self._table.rows)
        at = rows.index(0) if count >= _FEW_FOR_A_RANGE and 0 in rows else None
        if at is None or rows[at : at + count] != list(range(count)):
            return list(map(str, rows))
        return [*map(str, rows[:at]), f"*{self._top.builtin('range', count)}", *map(str, rows[at + count :])]

    def _edges(self, axis: Axis) -> list[str]:
        values = literals(self._top, [value for value, _ in axis.edges if not isinstance(value, float)])
        if len({side for _, side in axis.edges}) == 1:
            return values
        return [f"({value}, {side})" for value, (_, side) in zip(values, axis.edges, strict=True)]
