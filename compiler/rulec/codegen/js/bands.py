"""The constants and the expression that find which band of a table's key a value lies in."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulec.codegen.js.literals import MOST_WHOLE, is_too_large, literal
from rulec.codegen.js.source import Code, Level, arrow, bracketed, comment, conditional
from rulec.codegen.js.unit import Scope
from rulec.codegen.plan.lookups import Axis, first_whole
from rulec.model.pack import Table
from rulec.model.types import BOOL, TEXT, Maybe, is_whole, without_none

_FEW_EDGES = 6  # So few are quicker to compare one by one than to search, and plainer to read.


def add_constant(top: Scope, table: Table, role: str, start: str, items: Sequence[str], end: str) -> str:
    """Add a constant to the table's part of the module, and return its name."""
    name = top.unit.private_name(f"{table.name}_{role}".upper())
    top.unit.tables[table.name].constants += bracketed(f"const {name} = {start}", items, f"{end};", packed=True)
    return name


@dataclass
class Bands:
    """One key of a table. `contents` is code for the number that each band holds, such as the index of its row.

    The whole numbers of `span` have their contents listed on import, so that they need no search.
    """

    top: Scope
    table: Table
    axis: Axis
    contents: Sequence[str]
    span: range | None

    def __post_init__(self) -> None:
        self._constants: dict[str, str] = {}

    def reading(self, key: str) -> Code:
        """Return code for what the key's band holds. The key has been checked against its type."""
        type_ = self.axis.field.type
        if without_none(type_) == BOOL:
            found = conditional(Code(key), Code(self.contents[3]), Code(self.contents[2]))
        elif self.axis.labels is not None:
            found = self._by_label(key)
        elif is_whole(without_none(type_)) or not self.axis.edges:
            found = self._by_whole(key)
        else:
            found = conditional(Code(f'typeof {key} === "number"'), self._by_whole(key), self._by_fraction(key))
        return (
            conditional(Code(f"{key} === null"), Code(self.contents[0]), found) if isinstance(type_, Maybe) else found
        )

    def _constant(self, role: str, start: str, items: Sequence[str], end: str) -> str:
        role = role.format(self.axis.field.name)
        if role not in self._constants:
            self._constants[role] = add_constant(self.top, self.table, role, start, items, end)
        return self._constants[role]

    def _by_label(self, key: str) -> Code:
        labelled = zip(self.axis.labels or (), self.contents[2:], strict=False)
        pairs = [f"[{literal(self.top, label)}, {content}]" for label, content in labelled]
        found = f"{self._constant('by_{}', 'new Map([', pairs, '])')}.get({key})"
        is_open = without_none(self.axis.field.type) == TEXT
        return Code(f"{found} ?? {self.contents[1]}", Level.CHOICE) if is_open else Code(found)

    def _by_whole(self, key: str) -> Code:
        edges = [first_whole(cut) for cut in self.axis.edges]
        if len(edges) <= _FEW_EDGES:
            following = self.contents[len(edges) + 1]
            found = Code(following)
            for place, edge in reversed(list(enumerate(edges))):
                # A band that lies between two whole numbers holds none of them, and one like the next needs no test.
                if (not place or edge > edges[place - 1]) and self.contents[place + 1] != following:
                    following = self.contents[place + 1]
                    found = conditional(Code(f"{key} < {_edge(edge)}"), Code(following), found)
            return found
        listed = self._constant("{}_edges", "[", list(map(_edge, edges)), "]")
        searched = self._content(self.top.run("bisectRight", listed, key))
        if not self.span or max(-self.span[0], self.span[-1]) > MOST_WHOLE:
            return searched
        low, high = self.span[0], self.span[-1]
        if f"{self.axis.field.name}_direct" not in self._constants:
            note = f"What the search finds for each {self.axis.field.name} from {low} to {high}."
            self.top.unit.tables[self.table.name].constants.append(comment(note))
        search = arrow("key", self._content(self.top.run("bisectRight", listed, "key"))).text
        direct = self._constant(
            "{}_direct", f"{self.top.helper('foundInAdvance')}(", [str(low), str(high), search], ")"
        )
        entry = Code(f"{direct}[{key} {'-' if low > 0 else '+'} {abs(low)}]" if low else f"{direct}[{key}]")
        return conditional(Code(f"{key} >= {low} && {key} <= {high}"), entry, searched)

    def _by_fraction(self, key: str) -> Code:
        cuts = [f"[{self._exactly(Fraction(value))}, {side}]" for value, side in self.axis.edges]
        return self._content(self.top.run("bandOfFraction", self._constant("{}_cuts", "[", cuts, "]"), key))

    def _exactly(self, value: Fraction) -> str:
        """A cut is only ever compared, so one that is too large for a whole number can be held as a fraction."""
        return self.top.unit.fraction(value) if is_too_large(value) else literal(self.top, value).text

    def _content(self, passed: Code) -> Code:
        """Return code for what a band of numbers holds, given the count of edges before it."""
        contents = self.contents[1:]
        for first in (0, 1, -1):
            if all(content == str(band) for band, content in enumerate(contents, first)):
                return Code(f"{passed} {'+' if first > 0 else '-'} 1", Level.SUM) if first else passed
        return Code(f"{self._constant('by_{}', '[', contents, ']')}[{passed}]")


def _edge(edge: int) -> str:
    """No whole number in JavaScript reaches an edge that is too large."""
    return str(edge) if abs(edge) <= MOST_WHOLE else "Infinity" if edge > 0 else "-Infinity"
