"""Signatures, and the code that checks what callers pass. A value that is already right costs one test."""

from collections.abc import Sequence
from math import ceil, floor

from rulec.codegen.python.literals import annotation, class_of, literal
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import Code, Function, bracketed, call, conditional, string
from rulec.codegen.python.unit import Scope
from rulec.model.pack import Pack
from rulec.model.types import (
    BOOL,
    DICE,
    NONE,
    NOTHING,
    Choice,
    Field,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    without_none,
)


def positional_count(fields: Sequence[Field]) -> int:
    """The rest are keyword-only: from the first that has no default but follows one that has."""
    late = (place for place in range(1, len(fields)) if fields[place - 1].default and not fields[place].default)
    return next(late, len(fields))


def parameters(top: Scope, fields: Sequence[Field]) -> list[str]:
    return [
        f"{attribute(field.name)}: {annotation(top, field.type, accepting=True)}"
        + (f" = {literal(top, field.default.value, field.type)}" if field.default else "")
        for field in fields
    ]


def signature(top: Scope, name: str, fields: Sequence[Field], result: Type) -> list[str]:
    listed = [*parameters(top, fields), "dice: Dice | None = None"]
    listed.insert(positional_count(fields), "*")
    return bracketed(f"def {name}(", listed, f") -> {annotation(top, result)}:")


def check_inputs(scope: Scope, fields: Sequence[Field]) -> tuple[list[str], list[str]]:
    """The lines that check the inputs, and the local that then holds each."""
    lines, held = [], []
    for field in fields:
        name = attribute(field.name)
        read = reading(scope, Code(name), field.type, string(field.name))
        if isinstance(without_none(field.type), (ListOf, Record, RowOf)):
            name = scope.local(name)
            lines.append(f"{name} = {read}")
        elif doubt := _doubt(scope, name, field.type):
            lines += [f"if {doubt}:", f"    {name} = {read}"]
        else:
            lines.append(f"{name} = {read}")
        held.append(name)
    return lines, held


def _bounds(scope: Scope, type_: Numeric) -> tuple[Code | None, Code | None]:
    low, high = type_.low, type_.high
    return (
        None if low is None else literal(scope, ceil(low) if type_.whole else low),
        None if high is None else literal(scope, floor(high) if type_.whole else high),
    )


def class_test(scope: Scope, name: str, operator: str, type_: Type) -> str:
    """Compares a value's class with the usual one for its type.

    Reading `__class__` saves a fifth of a small rule's time, but only `type` narrows a union for every type checker.
    """
    item = without_none(type_)
    kind = "int" if isinstance(item, Numeric) else "bool" if item == BOOL else "str"
    is_union = isinstance(type_, Maybe) or isinstance(item, Numeric) and not item.whole
    return f"{scope.builtin('type', name) if is_union else f'{name}.__class__'} {operator} {scope.outside(kind)}"


def _doubt(scope: Scope, name: str, type_: Type) -> str:
    """A quick test that every wrong value fails."""
    if isinstance(type_, Maybe) or type_ in (DICE, NONE):
        return ""
    doubt = class_test(scope, name, "is not", type_)
    if isinstance(type_, Choice):
        return f"{doubt} or {name} not in {scope.unit.positions(type_)}"
    low, high = _bounds(scope, type_) if isinstance(type_, Numeric) else (None, None)
    if low and high:
        return f"{doubt} or not {low} <= {name} <= {high}"
    return f"{doubt} or {name} < {low}" if low else f"{doubt} or {name} > {high}" if high else doubt


def reading(scope: Scope, value: Code, type_: Type, name: str) -> Code:
    """The value checked and converted. `name` is code for what to call it in a refusal."""
    match type_:
        case Numeric():
            low, high = _bounds(scope, type_)
            bounds = [low, high] if high else [low] if low else []
            return scope.run("as_whole" if type_.whole else "as_number", value, name, *bounds)
        case Choice():
            return scope.run("as_member", value, name, scope.unit.positions(type_))
        case Maybe() if value.text.isidentifier():
            return conditional(Code(f"{value} is None"), Code("None"), reading(scope, value, type_.item, name))
        case Maybe() | ListOf() | Record() | RowOf():
            return call(_reader(scope, type_), value, name)
    if type_ in (NONE, NOTHING):
        return Code("None")
    return scope.run("as_bool" if type_ == BOOL else "as_dice" if type_ == DICE else "as_text", value, name)


def name_of(type_: Type) -> str:
    """A word for the type, to name helpers by."""
    if isinstance(type_, (ListOf, Maybe)):
        return f"{name_of(type_.item)}_{'list' if isinstance(type_, ListOf) else 'or_none'}"
    return "number" if isinstance(type_, Numeric) else f"{type_.table}_row" if isinstance(type_, RowOf) else type_.name


def _reader(scope: Scope, type_: Maybe | ListOf | Record | RowOf) -> str:
    top = scope.unit.top

    def make(function: str) -> None:
        if isinstance(type_, Maybe):
            body = [f"return {reading(top, Code('_value'), type_, '_name')}"]
        elif isinstance(type_, ListOf):
            item = reading(top, Code("_item"), type_.item, "_name")
            body = [
                "return " + top.builtin("tuple", f"{item} for _item in {top.run('as_items', '_value', '_name')}").text
            ]
        else:
            body = _read_record(top, type_)
        given = f"_value: {top.outside('object')}, _name: {top.outside('str')}"
        top.unit.shared.functions.append(Function([f"def {function}({given}) -> {annotation(top, type_)}:"], (), body))

    return scope.unit.once(("read", type_), f"read_{name_of(type_)}", make)


def stored_fields(pack: Pack, type_: Record | RowOf) -> Sequence[Field]:
    """What the class's constructor takes."""
    if isinstance(type_, Record):
        return type_.fields
    table = pack.tables[type_.table]
    return (*(table.keys if table.choice else ()), *table.stored)


def _read_record(top: Scope, type_: Record | RowOf) -> list[str]:
    fields = {attribute(field.name): field for field in stored_fields(top.unit.pack, type_)}
    names = ", ".join(f"{string(name)}: {string(field.name)}" for name, field in fields.items())
    defaults = ", ".join(
        f"{string(name)}: {literal(top, field.default.value, field.type)}"
        for name, field in fields.items()
        if field.default
    )
    parts = [
        f"{name}={reading(top, Code(f'_given[{string(name)}]'), field.type, string(field.name))}"
        for name, field in fields.items()
    ]
    given = top.run("as_fields", "_value", "_name", f"{{{names}}}", f"{{{defaults}}}")
    return [f"_given = {given}", *bracketed(f"return {class_of(top, type_)}(", parts, ")")]
