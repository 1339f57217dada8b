"""Finding the row for some keys: by a dict for names, and by bisecting for numbers.

Each key's line is cut into bands. With one key, a band names its row. With several, a band holds the claims on
it as bits, and the claims that every key allows are found by `&`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulec.codegen.python.literals import literal, literals
from rulec.codegen.python.source import Code, Level, bracketed, comment, conditional, string, tuple_of
from rulec.codegen.python.unit import Scope
from rulec.model.bands import edges_of, labels_of, owners, show_values, values_of
from rulec.model.claims import claims_of
from rulec.model.intervals import EVERY_NUMBER, ONLY_NONE, Cut, intersection, union, whole_span
from rulec.model.pack import Table
from rulec.model.types import BOOL, TEXT, Maybe, Type, Value, without_none

_NO_ROW = -1
_MOST_BITS = 200_000_000  # For all the bands of one key, written out.


@dataclass(frozen=True)
class _Axis:
    """`bands` names what each band holds, if that is not just its own number. Numbers start at `first_band`."""

    edges: str
    search: str
    is_mixed: bool  # Some edges fall before their value and some after, so each is a pair.
    is_labelled: bool
    type: Type
    bands: str = ""
    first_band: int = 0

    def named(self, bands: str, first_band: int) -> "_Axis":
        return replace(self, bands=bands, first_band=first_band)

    def searching(self, scope: Scope, key: str) -> Code:
        return scope.builtin(self.search, self.edges, f"({key}, 0)" if self.is_mixed else key)

    def reading(self, scope: Scope, key: str) -> str:
        if self.is_labelled:
            is_open = without_none(self.type) == TEXT
            return f"{self.bands}.get({key}, {self.bands}[...])" if is_open else f"{self.bands}[{key}]"
        band = Code(str(int(self.first_band)))
        if self.edges:
            band = self.searching(scope, key)
            band = Code(f"{band} + 1", Level.SUM) if self.first_band else band
        if isinstance(self.type, Maybe):
            band = conditional(Code(f"{key} is None"), Code("0"), band)
        return f"{self.bands}[{band}]" if self.bands else band.text


class Finder:
    """Adds a table's constants once, and gives the statements that use them."""

    def __init__(self, top: Scope, table: Table) -> None:
        self._top, self._table = top, table
        self._constants = top.unit.tables[table.name].constants
        self.claims = claims_of(table)
        order = self.claims.rows
        self._by_bits = len(table.keys) > 1 or table.match == "all"
        self._may_miss = self._by_bits
        self._axes = [] if table.choice else [self._axis(axis) for axis in range(len(table.keys))]
        is_reordered = self._by_bits and order != list(range(len(table.rows)))
        self._reordering = is_reordered and self._constant("ORDER", "(", list(map(str, order)), ")")

    def statements(self, scope: Scope, keys: Sequence[str], index: str) -> list[str]:
        """They leave the row's index in `index`, or under `match: all` the indexes of all its rows."""
        table = self._table
        if table.choice:
            return [f"{index} = {scope.unit.positions(table.choice)}[{keys[0]}] - 1"]
        found = [axis.reading(scope, key) for axis, key in zip(self._axes, keys, strict=True)]
        asked = (tuple_of([string(field.name), key]) for field, key in zip(table.keys, keys, strict=True))
        refusal = ""
        if self._may_miss and table.match != "all":
            refusal = f"    raise {scope.run('no_row', string(table.name), string(self._covered()), *asked)}"
        if not self._by_bits:
            return [f"{index} = {found[0]}", *([f"if {index} < 0:", refusal] if refusal else [])]
        bits = scope.local("matching")
        lines = [f"{bits} {'&=' if place else '='} {each}" for place, each in enumerate(found)]
        if table.match == "all":
            tiers = self.claims.tiers
            worse = [len(tiers) - place for place in range(1, len(tiers)) if tiers[place] != tiers[place - 1]]
            every = scope.run("every_row", bits, len(tiers), *worse).text
            return [
                *lines,
                f"{index} = " + (f"({self._reordering}[_at] for _at in {every})" if self._reordering else every),
            ]
        return [*lines, f"if not {bits}:", refusal, f"{index} = {self._first(bits)}"]

    def expressions(self, scope: Scope, keys: Sequence[str], found: str) -> tuple[str, str]:
        """The row's index, and a test that there is one. The test comes first, and sets `found`."""
        readings = " & ".join(axis.reading(scope, key) for axis, key in zip(self._axes, keys, strict=True))
        test = f"({found} := {readings})"
        return (self._first(found), test) if self._by_bits else (found, f"{test} >= 0")

    def sole_index(self, scope: Scope, key: str) -> str:
        """For a table of one key: the row's index, or -1."""
        return self._axes[0].reading(scope, key)

    def in_one_band(self, scope: Scope, first: str, last: str) -> str:
        """For a table of one numeric key: a test that no row starts or stops between two values."""
        return f"{self._axes[0].searching(scope, first)} == {self._axes[0].searching(scope, last)}"

    def covers(self, span: range) -> bool:
        """For a table of one key: whether its rows leave no gap in the span."""
        covered = union(each for values in self.claims.keys[0] for each in values)
        wanted = (((span[0], 0), (span[-1], 1)),)
        return intersection(wanted, covered) == wanted

    def _first(self, bits: str) -> str:
        first = f"{len(self.claims.rows)} - {bits}.bit_length()"
        return f"{self._reordering}[{first}]" if self._reordering else first

    def _covered(self) -> str:
        table = self._table
        values = union(each for claimed in self.claims.keys[0] for each in claimed) if len(table.keys) == 1 else ()
        phrases = show_values(values, table.keys[0].type, table)
        return ", ".join(phrases) if len(phrases) < 12 else ""

    def _constant(self, role: str, start: str, items: Sequence[str], end: str) -> str:
        name = self._top.unit.private_name(f"{self._table.name}_{role}".upper())
        self._constants += bracketed(f"{name} = {start}", items, end, packed=True)
        return name

    def _axis(self, axis: int) -> "_Axis":
        table, top = self._table, self._top
        field, keys = table.keys[axis], self.claims.keys[axis]
        names = labels_of(field.type, table)
        labels: Sequence[Value] | None = (False, True) if without_none(field.type) == BOOL else names
        singles = tuple(whole_span(place, place) for place in range(1, len(labels or ()) + 1))
        edges = edges_of(keys, ONLY_NONE, EVERY_NUMBER, singles)
        role = f"BY_{field.name}"
        finite = edges[2:-1] if labels is None else []
        cuts = self._constant(f"{field.name}_EDGES", "(", _edge_literals(top, finite), ")") if finite else ""
        search = "bisect_left" if {side for _, side in finite} == {1} else "bisect_right"
        shape = _Axis(cuts, search, len({side for _, side in finite}) > 1, labels is not None, field.type)
        if self._by_bits:
            places = {edge: place for place, edge in enumerate(edges)}
            runs = [tuple_of(places[cut] for interval in values for cut in interval) for values in keys]
            is_huge = labels is None and len(edges) * len(keys) > _MOST_BITS
            start = f"{top.helper('SparseBands')}([" if is_huge else f"{top.helper('rows_by_band')}({len(edges) - 1}, ["
            end = "])"
            if labels is not None:
                listed = tuple_of(literal(top, label) for label in labels)
                start, end = f"{top.helper('by_label')}({listed}, {start}", "]))"
            self._constants.append(comment(f"For each row, the bands of {field.name} at which it starts and stops."))
            return shape.named(self._constant(role, start, runs, end), first_band=1)
        found = [_NO_ROW if place is None else self.claims.rows[place] for place in owners(keys, edges)]
        possible = values_of(field.type)
        self._may_miss = any(
            row == _NO_ROW and intersection(((edges[band], edges[band + 1]),), possible)
            for band, row in enumerate(found)
        )
        has_none = isinstance(field.type, Maybe)
        if labels is None:
            bands = found if has_none else found[1:]
            is_direct = not has_none and bands == list(range(len(bands)))
            return shape.named("" if is_direct else self._constant(role, "(", list(map(str, bands)), ")"), has_none)
        pairs = [f"{literal(top, label)}: {row}" for label, row in zip(labels, found[2:], strict=False)]
        pairs += [f"None: {found[0]}"] * has_none + [f"...: {found[1]}"] * (without_none(field.type) == TEXT)
        return shape.named(self._constant(role, "{", pairs, "}"), 0)


def _edge_literals(top: Scope, edges: Sequence[Cut]) -> list[str]:
    is_mixed = len({side for _, side in edges}) > 1
    values = literals(top, [value for value, _ in edges if not isinstance(value, float)])
    return [f"({value}, {side})" for value, (_, side) in zip(values, edges, strict=True)] if is_mixed else values
