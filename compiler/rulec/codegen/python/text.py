"""Code that puts values into sentences."""

import re
from collections.abc import Sequence

from rulec.codegen.python.inputs import name_of
from rulec.codegen.python.literals import annotation
from rulec.codegen.python.measures import denominations
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import Code, Function, Level, call, conditional, string, tuple_of
from rulec.codegen.python.unit import Scope
from rulec.model.types import BOOL, NONE, NOTHING, ListOf, Maybe, Numeric, Record, RowOf, Type

Piece = str | Code


def sentence(scope: Scope, pieces: Sequence[Piece]) -> Code:
    codes = [piece for piece in pieces if isinstance(piece, Code)]
    if not codes:
        return Code(string("".join(map(str, pieces))))
    # Before Python 3.12 an f-string cannot hold these characters in its formulas.
    if any(re.search(r"""["\\#{]""", code.text) for code in codes):
        parts = [string(piece) if isinstance(piece, str) else scope.builtin("str", piece) for piece in pieces]
        return call('"".join', tuple_of(parts)) if len(parts) > 1 else Code(str(parts[0]))
    inner = (
        string(piece)[1:-1].replace("{", "{{").replace("}", "}}") if isinstance(piece, str) else f"{{{piece}}}"
        for piece in pieces
    )
    return Code(f'f"{"".join(inner)}"')


def shown(scope: Scope, value: Code, type_: Type) -> list[Piece]:
    """Return pieces that read as the value. A piece of code gives text or a whole number."""
    plus = ['"+"'] if isinstance(type_, Numeric) and type_.signed else []
    match type_:
        case Numeric() if type_.measure and type_.measure.mixed:
            return [scope.run("_show_mixed", value, denominations(scope, type_.measure), *plus)]
        case Numeric(percent=True):
            return [scope.run("_show_percent", value, *plus)]
        case Numeric():
            plain = value if type_.whole else scope.run("_show_number", value)
            number = scope.run("_show_signed", value) if type_.signed else plain
            one, many = type_.measure.suffixes if type_.measure else ("", "")
            if one != many:
                return [scope.run("_with_unit", number, Code(string(one)), Code(string(many)))]
            return [number, one] if one else [number]
        case RowOf() if fields := scope.unit.pack.fields_of(type_):
            return shown(scope, Code(f"{value.at(Level.ATOM)}.{attribute(fields[0].name)}"), fields[0].type)
        case RowOf() | Record() | ListOf() | Maybe():
            return [call(_shower(scope, type_), value)]
    if type_ in (BOOL, NONE, NOTHING):
        return [call(_shower(scope, type_), value)]
    return [value]


def _shower(scope: Scope, type_: Type) -> str:
    top, value = scope.unit.top, Code("_value")

    def make(function: str) -> None:
        if isinstance(type_, Maybe):
            text = conditional(Code("_value is None"), Code('"none"'), sentence(top, shown(top, value, type_.item)))
        elif isinstance(type_, ListOf):
            text = top.run("_listed", f"{sentence(top, shown(top, Code('_item'), type_.item))} for _item in _value")
        elif isinstance(type_, (Record, RowOf)):
            pieces: list[Piece] = []
            for field in top.unit.pack.fields_of(type_):
                part = shown(top, Code(f"_value.{attribute(field.name)}"), field.type)
                pieces += [f", {field.name}: " if pieces else f"{field.name}: ", *part]
            text = sentence(top, pieces)
        else:
            text = Code('"yes" if _value else "no"' if type_ == BOOL else '"none"')
        head = f"def {function}(_value: {annotation(top, type_)}) -> {top.outside('str')}:"
        top.unit.shared.functions.append(Function([head], (), [f"return {text}"]))

    return scope.unit.once(("show", type_), f"show_{name_of(type_)}", make)
