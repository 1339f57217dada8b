"""Signatures, and the code that checks what callers pass. A value that is already right costs one test."""

from collections.abc import Collection, Sequence
from math import ceil, floor

from rulec.codegen.python.literals import annotation, class_of, literal
from rulec.codegen.python.names import attribute
from rulec.codegen.python.row_records import row_reading
from rulec.codegen.python.source import Code, Function, bracketed, call, conditional, indented, string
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
    """Count the inputs that go by position. The first without a default after one with a default ends them."""
    late = (place for place in range(1, len(fields)) if fields[place - 1].default and not fields[place].default)
    return next(late, len(fields))


def parameters(top: Scope, fields: Sequence[Field]) -> list[str]:
    if any(isinstance(kind := without_none(field.type), Numeric) and not kind.whole for field in fields):
        top.unit.style.silence("PYI041")  # The annotation names `int` as well as `float`, since the two differ here.
    if any(field.default and "(" in literal(top, field.default.value, field.type).text[1:] for field in fields):
        top.unit.style.silence("B008")  # Such a default cannot be changed, so it is safe to share.
    return [
        f"{attribute(field.name)}: {annotation(top, field.type, accepting=True)}"
        + (f" = {literal(top, field.default.value, field.type)}" if field.default else "")
        for field in fields
    ]


def signature(top: Scope, name: str, fields: Sequence[Field], result: Type) -> list[str]:
    listed = [*parameters(top, fields), "dice: Dice | None = None"]
    listed.insert(positional_count(fields), "*")
    return bracketed(f"def {name}(", listed, f") -> {annotation(top, result)}:")


def check_inputs(scope: Scope, fields: Sequence[Field], unread: Collection[str] = ()) -> tuple[list[str], list[str]]:
    """Return the lines that check the inputs, and the local that then holds each."""
    lines, held = [], []
    for field in fields:
        name = attribute(field.name)
        read = reading(scope, Code(name), field.type, string(field.name))
        if isinstance(without_none(field.type), (ListOf, Record, RowOf)):
            name = scope.local(f"_unused_{name}" if field.name in unread else name)
            lines.append(f"{name} = {read}")
        elif doubt := _doubt(scope, name, field.type):
            read = reading(scope, Code(name), without_none(field.type), string(field.name))
            lines += [f"if {doubt[1:-1] if isinstance(field.type, Maybe) else doubt}:", f"    {name} = {read}"]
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
    """Compare a value's class with the usual one for its type.

    Reading `__class__` saves a fifth of a small rule's time, but only `type` narrows a union for every type checker.
    """
    item = without_none(type_)
    kind = "int" if isinstance(item, Numeric) else "bool" if item == BOOL else "str"
    is_union = isinstance(type_, Maybe) or isinstance(item, Numeric) and not item.whole
    return f"{scope.builtin('type', name) if is_union else f'{name}.__class__'} {operator} {scope.outside(kind)}"


def _doubt(scope: Scope, name: str, type_: Type) -> str:
    """Return a quick test that every wrong value fails."""
    if isinstance(type_, Maybe) and (doubt := _doubt(scope, name, type_.item)):
        return f"({name} is not None and ({doubt}))"
    if isinstance(type_, (Maybe, ListOf, Record, RowOf)) or type_ in (DICE, NONE, NOTHING):
        return ""
    doubt = class_test(scope, name, "is not", type_)
    if isinstance(type_, Choice):
        return f"{doubt} or {name} not in {scope.unit.positions(type_)}"
    low, high = _bounds(scope, type_) if isinstance(type_, Numeric) else (None, None)
    if low and high:
        return f"{doubt} or not {low} <= {name} <= {high}"
    return f"{doubt} or {name} < {low}" if low else f"{doubt} or {name} > {high}" if high else doubt


def reading(scope: Scope, value: Code, type_: Type, name: str) -> Code:
    """Return code that checks and converts the value. `name` is code for what to call it in a refusal."""
    match type_:
        case Numeric():
            low, high = _bounds(scope, type_)
            bounds = [low, high] if high else [low] if low else []
            return scope.run("_as_whole" if type_.whole else "_as_number", value, name, *bounds)
        case Choice():
            return scope.run("_as_member", value, name, scope.unit.positions(type_))
        case Maybe() if value.text.isidentifier():
            return conditional(Code(f"{value} is None"), Code("None"), reading(scope, value, type_.item, name))
        case Maybe() | ListOf() | Record() | RowOf():
            return call(_reader(scope, type_), value, name)
    if type_ in (NONE, NOTHING):
        return Code("None")
    return scope.run("_as_bool" if type_ == BOOL else "_as_dice" if type_ == DICE else "_as_text", value, name)


def name_of(type_: Type) -> str:
    """Return a word for the type, to name helpers by."""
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
            items = top.run("_as_items", "_value", "_name")
            body = [*_list_as_it_is(top, type_), f"return {top.builtin('tuple', f'[{item} for _item in {items}]')}"]
        else:
            body = _read_record(top, type_)
        given = f"_value: {top.outside('object')}, _name: {top.outside('str')}"
        top.unit.shared.functions.append(Function([f"def {function}({given}) -> {annotation(top, type_)}:"], (), body))

    return scope.unit.once(("read", type_), f"read_{name_of(type_)}", make)


def stored_fields(pack: Pack, type_: Record | RowOf) -> Sequence[Field]:
    """Return the fields that the class's constructor takes."""
    if isinstance(type_, Record):
        return type_.fields
    table = pack.tables[type_.table]
    return (*(table.keys if table.choice else ()), *table.stored)


def _record_doubt(top: Scope, name: str, type_: Record | RowOf) -> str:
    """A record whose fields are right is used as it is, since making a frozen one takes longer than checking it."""
    doubts = [_doubt(top, f"{name}.{attribute(each.name)}", each.type) for each in stored_fields(top.unit.pack, type_)]
    return " or ".join(doubts) if all(doubts) else ""


def _list_as_it_is(top: Scope, type_: ListOf) -> list[str]:
    """Return the lines that accept a list whose items are all right already."""
    item = type_.item
    if not isinstance(item, (Record, RowOf)):
        doubt = _doubt(top, "_item", item)
    elif doubt := _record_doubt(top, "_item", item):
        doubt = f"{top.builtin('type', '_item')} is not {class_of(top, item)} or {doubt}"
    loop = ["for _item in _value:", f"    if {doubt}:", "        break", "else:"]
    loop.append(f"    return {top.builtin('tuple', '_value')}")
    is_list = top.builtin("isinstance", "_value", f"({top.outside('list')}, {top.outside('tuple')})")
    return [f"if {is_list}:", *indented(loop)] if doubt else []


def _read_record(top: Scope, type_: Record | RowOf) -> list[str]:
    unit, kind = top.unit, class_of(top, type_)
    fields = {attribute(field.name): field for field in stored_fields(unit.pack, type_)}
    names = ", ".join(f"{string(name)}: {string(field.name)}" for name, field in fields.items())
    defaults = ", ".join(
        f"{string(name)}: {literal(top, field.default.value, field.type)}"
        for name, field in fields.items()
        if field.default
    )
    lines = []
    if doubt := _record_doubt(top, "_value", type_):
        lines += [f"if {top.builtin('type', '_value')} is {kind} and not ({doubt}):", "    return _value"]
    lines += row_reading(top, type_) if isinstance(type_, Record) else []
    lines.append(f"_given = {top.run('_as_fields', '_value', '_name', f'{{{names}}}', f'{{{defaults}}}')}")
    parts = []
    for place, (name, field) in enumerate(fields.items()):
        value = f"_given[{string(name)}]"
        read = reading(top, Code(value), field.type, string(field.name)).text
        if not isinstance(field.type, Maybe) and (doubt := _doubt(top, value, field.type)):
            lines += [f"if {doubt}:", f"    {value} = {read}"]
        else:
            lines.append(f"{value} = {read}")
        parts.append(value if place < positional_count(list(fields.values())) else f"{name}={value}")
    return [*lines, *bracketed(f"return {kind}(", parts, ")")]
