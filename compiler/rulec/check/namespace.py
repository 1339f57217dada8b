"""What the checker of formulas needs to know about a pack's names.

There are two kinds of namespace. While a pack is being checked, `Catalog` answers from its YAML. For a formula that is
given later, `queries` answers from the finished model.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from rulec.check.types.row_records import RowFit
from rulec.check.use_log import UseLog
from rulec.diagnostics import AlreadyReported, Fault, Report, Span, did_you_mean, listing, quoted
from rulec.model.expressions import Expr, Var
from rulec.model.pack import Roll
from rulec.model.types import Choice, Field, Numeric, Record, RowOf, Type, Value, Written, innermost
from rulec.model.uses import Kind, Symbol

if TYPE_CHECKING:
    from rulec.check.rules.rule import CheckedRule

KIND_OF_SECTION: dict[str, Kind] = {
    "types": "type",
    "options": "option",
    "tables": "table",
    "rules": "rule",
    "sheets": "sheet",
}


class TableSignature(Protocol):
    """What a table takes and gives. A `TableHead` has these before the rows are read, and a `Table` afterwards."""

    @property
    def name(self) -> str: ...
    @property
    def keys(self) -> tuple[Field, ...]: ...
    @property
    def column_names(self) -> tuple[str, ...]: ...
    @property
    def choice(self) -> Choice | None: ...
    @property
    def roll(self) -> Roll | None: ...
    @property
    def match(self) -> str: ...
    @property
    def result_type(self) -> Type: ...


class Namespace(ABC):
    """Each `span` is the place that asks, where a message can point if the answer depends on itself."""

    types: Collection[str]
    options: Collection[str]
    tables: Collection[str]
    rules: Collection[str]

    def __init__(self, report: Report, uses: UseLog) -> None:
        self.report, self.uses = report, uses
        self.used_options: set[str] = set()
        self.row_copies: dict[str, Record] = {}  # The record that `with` makes of each table's rows.
        # These are the built-ins whose values were named out of order, each with those values as written.
        self.reordered_calls: list[tuple[Span, Expr, list[Expr]]] = []

    @abstractmethod
    def named_type(self, name: str, span: Span) -> Field:
        """Return an entry of `types`, as it is defined."""

    @abstractmethod
    def option(self, name: str, span: Span) -> tuple[Var, Written, Field]:
        """Return an option's variable, its value and its declaration."""

    @abstractmethod
    def table(self, name: str, span: Span) -> TableSignature: ...

    @abstractmethod
    def table_choice(self, name: str, span: Span) -> Choice | None:
        """Return the names of a table's rows as a choice, or None if its rows have no names."""

    @abstractmethod
    def column_field(self, table: str, name: str, span: Span) -> Field: ...

    @abstractmethod
    def stored_cells(self, table: str, row: str, columns: Collection[str], span: Span) -> Mapping[str, Value]:
        """Return a named row's cells in these columns, leaving out any that a formula gives."""

    @abstractmethod
    def fills_text(self, table: str, span: Span) -> bool:
        """Return whether any of a table's cells may hold `$(…)`."""

    @abstractmethod
    def rule(self, name: str, span: Span) -> "CheckedRule": ...

    @abstractmethod
    def choices(self) -> Iterator[Choice]:
        """Yield every named choice that is sound."""

    @abstractmethod
    def units(self) -> Mapping[str, Iterable[str]]:
        """Return the units of each measure, by the measure's name."""

    @abstractmethod
    def defined_at(self, section: str, name: str) -> Span: ...

    def is_incomplete(self, section: str = "") -> bool:
        """Return whether part of the pack, or of that section, could not be read. A name may be defined there."""
        return False

    @contextmanager
    def reporting_to(self, report: Report) -> Iterator[Report]:
        """Collect the block's messages apart, for a trial whose outcome may be thrown away."""
        usual, self.report = self.report, report
        try:
            yield report
        finally:
            self.report = usual

    def unknown(self, message: str, span: Span, hint: str) -> Exception:
        return AlreadyReported() if self.is_incomplete() else Fault("unknown-name", message, span, hint)

    def section_of(self, name: str) -> str | None:
        """Return whether a name is among the `tables`, `rules` or `types`, which share one set of names."""
        return next((section for section in ("tables", "rules", "types") if name in getattr(self, section)), None)

    def kind_of(self, name: str) -> str | None:
        section = self.section_of(name)
        return f"a {KIND_OF_SECTION[section]}" if section else None

    def symbol(self, name: str, section: str | None = None) -> Symbol:
        """Return the symbol of a table, rule or type, or of a definition in the given section."""
        section = section or self.section_of(name)
        assert section
        return Symbol(KIND_OF_SECTION[section], name, self.defined_at(section, name))

    def field_names(self, type_: Record | RowOf, span: Span) -> list[str]:
        if isinstance(type_, Record):
            return [field.name for field in type_.fields]
        columns = self.table(type_.table, span).column_names
        return ["name", *columns] if type_.choice else list(columns)

    def field(self, type_: Record | RowOf, name: str, span: Span) -> Field:
        if isinstance(type_, Record):
            return next(field for field in type_.fields if field.name == name)
        table = self.table(type_.table, span)
        return table.keys[0] if table.choice and name == "name" else self.column_field(table.name, name, span)

    def field_symbol(self, type_: Record | RowOf, name: str, span: Span) -> Symbol:
        kind: Kind = "column"
        if isinstance(type_, Record):
            kind = "step" if type_.origin == "walk" else "field"
        return Symbol(kind, name, self.field(type_, name, span).span)

    def column_type(self, table: str, name: str, span: Span) -> Type:
        return self.field(RowOf(table), name, span).type

    def row_fit(self, span: Span) -> RowFit:
        def names(table: str) -> list[str]:
            return self.field_names(RowOf(table, self.table_choice(table, span)), span)

        return RowFit(names, lambda table, name: self.column_type(table, name, span))

    def measures_with(self, unit: str) -> list[str]:
        return [name for name, units in self.units().items() if unit in units]

    def measure_with(self, unit: str, expected: Type | None, span: Span) -> Numeric:
        """Return the type of an amount that is written with this unit."""
        wanted = innermost(expected) if expected else None
        if isinstance(wanted, Numeric) and wanted.measure and unit in wanted.measure.units:
            return Numeric(wanted.whole, wanted.measure)
        owners = self.measures_with(unit)
        if len(owners) > 1:
            hint = "Compare it with a value of one of them, or give the step a `type`."
            raise Fault("type", f"`{unit}` is a unit of {listing(owners)}; which is meant here?", span, hint)
        if not owners:
            units = [each for units in self.units().values() for each in units]
            known = f"The units are {listing(units)}; add" if units else "Declare"
            hint = did_you_mean(unit, units, f"{known} {quoted(unit)} under `types`. To multiply, write `*`.")
            if self.is_incomplete("types"):
                raise AlreadyReported
            raise Fault("unknown-name", f"there is no unit {quoted(unit)}", span, hint)
        type_ = self.named_type(owners[0], span).type
        assert isinstance(type_, Numeric)
        return Numeric(type_.whole, type_.measure)
