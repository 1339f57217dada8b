"""Code that puts values into sentences."""

from collections.abc import Sequence
from itertools import groupby

from rulec.codegen.js.inputs import helper_name
from rulec.codegen.js.measures import denominations
from rulec.codegen.js.source import Code, Function, Level, arrow, call, conditional, in_template, member, method, string
from rulec.codegen.js.unit import Scope
from rulec.model.types import BOOL, NONE, NOTHING, ListOf, Maybe, Numeric, Record, RowOf, Type

Piece = str | Code


def sentence(pieces: Sequence[Piece]) -> Code:
    if all(isinstance(piece, str) for piece in pieces):
        return Code(string("".join(map(str, pieces))))
    # Neighbouring words are escaped together, since one may end with `$` and the next start with `{`.
    parts = (
        in_template("".join(map(str, run))) if is_words else "".join(f"${{{code}}}" for code in run)
        for is_words, run in groupby(pieces, key=lambda piece: isinstance(piece, str))
    )
    return Code(f"`{''.join(parts)}`")


def shown(scope: Scope, value: Code, type_: Type) -> list[Piece]:
    """Return pieces that read as the value. A piece of code gives text or a whole number."""
    plus = ['"+"'] if isinstance(type_, Numeric) and type_.signed else []
    match type_:
        case Numeric() if type_.measure and type_.measure.mixed:
            return [scope.run("showMixed", value, denominations(scope, type_.measure), *plus)]
        case Numeric(percent=True):
            return [scope.run("showPercent", value, *plus)]
        case Numeric():
            plain = value if type_.whole else scope.run("showNumber", value)
            number = scope.run("showSigned", value) if type_.signed else plain
            one, many = type_.measure.suffixes if type_.measure else ("", "")
            if one != many:
                return [scope.run("withUnit", number, string(one), string(many))]
            return [number, one] if one else [number]
        case RowOf() if fields := scope.unit.pack.fields_of(type_):
            return shown(scope, member(value, fields[0].name), fields[0].type)
        case RowOf() | Record() | ListOf() | Maybe():
            return [call(_shower(scope, type_), value)]
    if type_ == BOOL:
        return [conditional(value, Code('"yes"'), Code('"no"'))]
    return [call(_shower(scope, type_), value)] if type_ in (NONE, NOTHING) else [value]


def _shower(scope: Scope, type_: Type) -> str:
    top, value = scope.unit.top, Code("value")

    def make(function: str) -> None:
        if isinstance(type_, Maybe):
            is_none = Code("value === null", Level.EQUAL)
            text = conditional(is_none, Code('"none"'), sentence(shown(top, value, type_.item)))
        elif isinstance(type_, ListOf):
            text = top.run(
                "listed", method(value, "map", arrow("item", sentence(shown(top, Code("item"), type_.item))))
            )
        elif isinstance(type_, (Record, RowOf)):
            pieces: list[Piece] = []
            for field in top.unit.pack.fields_of(type_):
                part = shown(top, member(value, field.name), field.type)
                pieces += [f", {field.name}: " if pieces else f"{field.name}: ", *part]
            text = sentence(pieces)
        else:
            text = Code('"none"')
        top.unit.shared.functions.append(Function([f"function {function}(value) {{"], (), [f"return {text};"]))

    return scope.unit.once(("show", type_), helper_name("show", type_), make)
