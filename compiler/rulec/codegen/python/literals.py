"""Types as annotations, and values as literals."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from rulec.codegen.python.names import attribute
from rulec.codegen.python.row_records import row_annotations
from rulec.codegen.python.source import Code, Level, call, string, tuple_of
from rulec.codegen.python.unit import Scope
from rulec.model.types import BOOL, NONE, NOTHING, ListOf, Maybe, Numeric, Record, RowOf, Type, Value, without_none


def class_of(scope: Scope, type_: Record | RowOf) -> str:
    names = scope.unit.names
    return scope.own(names.record_class(type_) if isinstance(type_, Record) else names.row_class(type_.table))


def annotation(scope: Scope, type_: Type, accepting: bool = False) -> str:
    """Return the annotation for what a rule holds, or with `accepting` for all that a caller may pass."""
    match type_:
        case Numeric():
            kinds = (
                ["int"]
                if type_.whole
                else ["int", "Fraction", "Decimal", "float"]
                if accepting
                else ["int", "Fraction"]
            )
            return " | ".join(map(scope.outside, kinds))
        case Maybe():
            return f"{annotation(scope, type_.item, accepting)} | None"
        case ListOf() if accepting:
            return f"{scope.outside('Sequence')}[{annotation(scope, type_.item, accepting)}]"
        case ListOf():
            return f"{scope.outside('tuple')}[{annotation(scope, type_.item)}, ...]"
        case Record() | RowOf() if accepting:
            mapping = f"{scope.outside('Mapping')}[{scope.outside('str')}, {scope.outside('object')}]"
            rows = row_annotations(scope, type_) if isinstance(type_, Record) else []
            return " | ".join([class_of(scope, type_), mapping, *rows])
        case Record() | RowOf():
            return class_of(scope, type_)
    return "None" if type_ == NONE else scope.outside("bool" if type_ == BOOL else "Any" if type_ == NOTHING else "str")


def literal(scope: Scope, value: Value, type_: Type = NOTHING) -> Code:
    """Return code for the value. Its type is needed only if it holds records."""
    if isinstance(value, str):
        return Code(string(value))
    if value is None or isinstance(value, int):
        return Code(str(value), Level.SIGN if value and value < 0 else Level.ATOM)
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return literal(scope, value.numerator)
        return scope.builtin("Fraction", value.numerator, value.denominator)
    type_ = without_none(type_)
    if isinstance(value, Mapping):
        assert isinstance(type_, (Record, RowOf))
        fields = (field for field in scope.unit.pack.fields_of(type_) if field.name in value)
        parts = (f"{attribute(field.name)}={literal(scope, value[field.name], field.type)}" for field in fields)
        return call(class_of(scope, type_), *parts)
    return Code(tuple_of(literal(scope, item, type_.item if isinstance(type_, ListOf) else type_) for item in value))


def literals(scope: Scope, values: Iterable[Value], type_: Type = NOTHING) -> list[str]:
    """Return code for many values at once. Most of a large table is whole numbers and text, which need no `Code`."""
    return [
        str(value) if type(value) is int else string(value) if type(value) is str else literal(scope, value, type_).text
        for value in values
    ]
