"""Reads the name of a row, such as `Goblin` or `bestiary.Goblin`, where a record is wanted."""

from typing import TYPE_CHECKING

from rulec.check.types.literals import out_of_bounds, read_record
from rulec.check.types.row_records import row_and_record
from rulec.check.use_log import name_span
from rulec.diagnostics import AlreadyReported, CompileError, Fault, Report, Span, did_you_mean, listing, quoted
from rulec.immutable import immutable
from rulec.model.row_values import RowValues
from rulec.model.types import Choice, Field, Numeric, Record, Type, Value, innermost
from rulec.syntax.numbers import Number
from rulec.syntax.yaml.nodes import Scalar

if TYPE_CHECKING:
    from rulec.check.namespace import Namespace


class _Ambiguous(Fault):
    """Several tables have a fitting row of one name."""


def find_row(namespace: "Namespace", text: str, record: Record, span: Span) -> tuple[Choice, str] | None:
    """Return the one row of this name that has the record's fields, or None if no table has a row of this name."""
    choices = _named_tables(namespace, span)
    table, _, name = text.partition(".")
    found = [(each, row) for each in choices if each.name == table and (row := each.find(name))]
    found = found or [(each, row) for each in choices if (row := each.find(text))]
    misfits = [namespace.row_fit(span).misfit(choice.name, record) for choice, _ in found]
    fitting = [each for each, misfit in zip(found, misfits, strict=True) if not misfit]
    if len(fitting) > 1:
        message = f"{quoted(text)} is a row of {listing(choice.name for choice, _ in fitting)}; which is meant here?"
        spellings = listing((f"{choice.name}.{row.replace(' ', '_')}" for choice, row in fitting), "or")
        raise _Ambiguous("type", message, span, f"Write {spellings}.")
    if not fitting and (misfit := next(filter(None, misfits), None)):
        raise Fault("type", misfit[0], span, misfit[1])
    return next(iter(fitting), None)


def fitting_names(namespace: "Namespace", record: Record, span: Span) -> list[str]:
    """Return the names of all the rows that could stand for the record."""
    names: list[str] = []
    for choice in _named_tables(namespace, span):
        with Report().recovering():
            names += () if namespace.row_fit(span).misfit(choice.name, record) else choice.members
    return names


def _named_tables(namespace: "Namespace", span: Span) -> list[Choice]:
    choices = []
    for name in namespace.tables:
        with Report().recovering():
            choices.append(namespace.table_choice(name, span))
    return [choice for choice in choices if choice]


@immutable
class RowNames:
    """With `is_passed`, the value only goes to a call of the generated module, which can work out formula columns."""

    namespace: "Namespace"
    is_passed: bool = False

    def __call__(self, node: Scalar, record: Record) -> Value:
        """One bare value may also be a record's first field. It is, unless it names a row that has other fields."""
        text, namespace, span = node.text.strip(), self.namespace, node.span
        plain: Value = None
        with Report().recovering():
            plain = read_record(node, record, self)
        try:
            found = find_row(namespace, text, record, span)
        except (CompileError, AlreadyReported) as error:
            if plain is None or isinstance(error, _Ambiguous) and len(record.fields) > 1:
                raise
            return plain
        if found is None:
            if plain is None and "," not in text and (names := fitting_names(namespace, record, span)):
                fields = ", ".join(f"{field.name}: …" for field in record.fields)
                table, _, name = text.partition(".")
                otherwise = f"Name a row, such as {quoted(names[0])}, or give the fields: `{{{fields}}}`."
                hint = did_you_mean(name if table in namespace.tables else text, names, otherwise)
                raise Fault("unknown-name", f"no row called {quoted(text)} is a `{record.name}`", span, hint)
            return read_record(node, record, self)
        choice, row = found
        if plain is not None and namespace.row_fit(span).supplied(choice.name, record) == [record.fields[0].name]:
            return plain
        if choice.find(text):
            namespace.uses.member(name_span(node), choice, row)
        return self._values(choice.name, row, record, span)

    def _values(self, table: str, row: str, record: Record, span: Span) -> Value:
        namespace = self.namespace
        supplied = namespace.row_fit(span).supplied(table, record)
        cells = {"name": row, **namespace.stored_cells(table, row, supplied, span)}
        cure = f"Give the fields one by one, or use `{table}(…)` in a formula."
        for name in (name for name in supplied if name != "name" and "$(" in str(cells.get(name))):
            raise Fault("type", f"the `{name}` of {quoted(row)} is filled in only when the row comes up", span, cure)
        if worked := [name for name in supplied if name not in cells]:
            if not self.is_passed:
                message = f"the `{worked[0]}` of {quoted(row)} comes from a formula, so it cannot be written in here"
                raise Fault("type", message, span, cure)
            return f"{table}.{row}"
        values = RowValues()
        values.table, values.row = table, row
        for field in record.fields:
            if field.name in supplied:
                found = namespace.column_type(table, field.name, span)
                values[field.name] = self._cell(cells[field.name], found, field, span)
            elif field.default:
                values[field.name] = field.default.value
        return values

    def _cell(self, value: Value, found: Type, field: Field, span: Span) -> Value:
        if isinstance(value, tuple):
            return tuple(self._cell(item, found, field, span) for item in value)
        if isinstance(value, str) and (inner := row_and_record(found, field.type)):
            return self._values(inner[0], value, inner[1], span)
        if not (isinstance(bounds := innermost(field.type), Numeric) and isinstance(value, Number)):
            return value
        if bounds.low is not None and value < bounds.low or bounds.high is not None and value > bounds.high:
            raise out_of_bounds(span, value, bounds, field.name)
        return value
