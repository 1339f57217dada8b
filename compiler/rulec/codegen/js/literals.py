"""Values as JavaScript literals."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from rulec.codegen.js.names import identifier
from rulec.codegen.js.source import Code, Level, array, object_of, string
from rulec.codegen.js.unit import Scope
from rulec.model.pack import Table
from rulec.model.types import NOTHING, ListOf, Record, RowOf, Type, Value, without_none

MOST_WHOLE = 2**53 - 1  # This is `Number.MAX_SAFE_INTEGER`.


def is_too_large(value: Value) -> bool:
    """Say whether the value is, or holds, a whole number that JavaScript would round."""
    if isinstance(value, (int, Fraction)):
        return value.denominator == 1 and abs(value.numerator) > MOST_WHOLE
    if value is None or isinstance(value, str):
        return False
    return any(map(is_too_large, value.values() if isinstance(value, Mapping) else value))


def row_class(scope: Scope, table: Table) -> str:
    """Return the class of the table's rows. It has one only if it has formula columns; other rows are plain objects."""
    if len(table.stored) == len(table.columns):
        return ""
    return identifier(scope.unit.names.row_class(table.name))


def row_of(scope: Scope, table: Table, cells: Code) -> Code:
    """Return code for a row, given an object that holds its stored cells."""
    kind = row_class(scope, table)
    return Code(f"new {kind}({cells})") if kind else cells


def literal(scope: Scope, value: Value, type_: Type = NOTHING) -> Code:
    """Return code for the value. The code for a whole number that is too large refuses when it is run."""
    if isinstance(value, str):
        return Code(string(value))
    if value is None or isinstance(value, bool):
        return Code("null" if value is None else "true" if value else "false")
    if isinstance(value, (int, Fraction)):
        if value.denominator > 1:
            return Code(scope.unit.fraction(Fraction(value)))
        if is_too_large(value):
            return scope.run("whole", f"{value}n")
        return Code(str(value), Level.SIGN if value < 0 else Level.ATOM)
    type_ = without_none(type_)
    if isinstance(value, Mapping):
        assert isinstance(type_, (Record, RowOf))
        fields = (field for field in scope.unit.pack.fields_of(type_) if field.name in value)
        made = object_of((field.name, literal(scope, value[field.name], field.type)) for field in fields)
        return row_of(scope, scope.unit.pack.tables[type_.table], made) if isinstance(type_, RowOf) else made
    return array(literal(scope, item, type_.item if isinstance(type_, ListOf) else type_) for item in value)


def literals(scope: Scope, values: Iterable[Value], type_: Type = NOTHING) -> list[str]:
    """Return code for many values at once. Most of a large table is whole numbers and text, which need no `Code`."""
    return [
        str(value)
        if type(value) is int and abs(value) <= MOST_WHOLE
        else string(value)
        if type(value) is str
        else literal(scope, value, type_).text
        for value in values
    ]
