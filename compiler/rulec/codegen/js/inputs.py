"""Signatures, and the code that checks what callers pass. A value that is already right costs one test."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from rulec.codegen.js.literals import is_too_large, literal, row_of
from rulec.codegen.js.measures import units
from rulec.codegen.js.source import (
    Code,
    Function,
    Level,
    array,
    block,
    bracketed,
    call,
    conditional,
    entry,
    guarded,
    member,
    object_of,
    string,
)
from rulec.codegen.js.unit import Scope
from rulec.codegen.plan.row_records import row_sources
from rulec.codegen.python.inputs import name_of, stored_fields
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
from rulec.syntax.numbers import Number

# Every object seems to have these, whether or not a caller gave them.
INHERITED = frozenset(
    {"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"}
)


def signature(top: Scope, name: str, fields: Sequence[Field], takes_dice: bool = True) -> list[str]:
    return [f"{top.unit.names.export(name)}function {name}(inputs = {{}}{', options' if takes_dice else ''}) {{"]


def check_inputs(scope: Scope, fields: Sequence[Field], owner: str) -> tuple[list[str], list[str]]:
    """Return the lines that check the `inputs` of the function called `owner`, and the local that then holds each."""
    lines, held = unpack_inputs(scope, fields, owner)
    return [*lines, *checks(scope, fields, held)], held


def unpack_inputs(scope: Scope, fields: Sequence[Field], owner: str) -> tuple[list[str], list[str]]:
    """Do as `check_inputs`, but check only the names of the inputs, and not their values."""
    given = scope.run("inputsOf", "inputs", string(owner))
    refusal = scope.run("unknownInput", string(owner), "key", array(string(field.name) for field in fields))
    if not fields:
        return [f"for (const key in {given}) throw {refusal};"], []
    held = [scope.local(field.name) for field in fields]
    is_unknown = " && ".join(f"key !== {string(field.name)}" for field in fields)
    lines = block(f"for (const key in {given})", guarded(is_unknown, f"throw {refusal};"))
    return [*lines, *_unpacking(scope, fields, held, "inputs")], held


def check_fields(scope: Scope, fields: Sequence[Field], owner: str) -> tuple[list[str], list[str]]:
    """Do as `check_inputs` for an object that the module made itself, which is known to have no stray property."""
    held = [scope.local(field.name) for field in fields]
    return _unpacked(scope, fields, held, owner) if fields else [], held


def _unpacked(scope: Scope, fields: Sequence[Field], held: Sequence[str], owner: str) -> list[str]:
    """Return the lines that put each field of an object in its local, and check it."""
    return [*_unpacking(scope, fields, held, owner), *checks(scope, fields, held)]


def _unpacking(scope: Scope, fields: Sequence[Field], held: Sequence[str], owner: str) -> list[str]:
    if any(field.name in INHERITED for field in fields):
        owner = f"{{ __proto__: null, ...{owner} }}"
    pattern = [
        entry(field.name, name) + (f" = {literal(scope, field.default.value, field.type)}" if field.default else "")
        for field, name in zip(fields, held, strict=True)
    ]
    return bracketed("let {", pattern, f"}} = {owner};", packed=True)


def checks(scope: Scope, fields: Sequence[Field], held: Sequence[str]) -> list[str]:
    return [line for field, name in zip(fields, held, strict=True) for line in check(scope, name, field)]


def check(scope: Scope, name: str, field: Field) -> list[str]:
    """Return the lines that check and convert the value in a local."""
    type_ = without_none(field.type)
    converting = f"{name} = {reading(scope, Code(name), type_, string(field.name))};"
    doubt = _doubt(scope, name, type_)
    if isinstance(field.type, Maybe):
        return guarded(f"{name} !== null && {doubt.at(Level.AND)}" if doubt else f"{name} !== null", converting)
    return guarded(doubt, converting) if doubt else [converting]


def _end(scope: Scope, value: Number) -> Code:
    """A bound is only ever compared, so one that is too large for a whole number can be held as a fraction."""
    return Code(scope.unit.fraction(Fraction(value))) if is_too_large(value) else literal(scope, value)


def _doubt(scope: Scope, name: str, type_: Type) -> Code | None:
    """Return a quick test that every wrong value fails, if there is one."""
    if isinstance(type_, (Maybe, ListOf, Record, RowOf)) or type_ in (DICE, NONE, NOTHING):
        return None
    if isinstance(type_, Choice):
        return Code(f"!{scope.unit.positions(type_)}.has({name})")
    if not isinstance(type_, Numeric):
        return Code(f"typeof {name} !== {string('boolean' if type_ == BOOL else 'string')}")
    # These are written out because an engine inlines only so many calls in one function.
    tests = [f"!Number.isSafeInteger({name})"]
    tests += [f"Object.is({name}, -0)"] if (type_.low or 0) <= 0 <= (type_.high or 0) else []
    tests += [] if type_.low is None else [f"{name} < {ceil(type_.low)}"]
    tests += [] if type_.high is None else [f"{name} > {floor(type_.high)}"]
    return Code(" || ".join(tests), Level.OR if len(tests) > 1 else Level.SIGN)


def reading(scope: Scope, value: Code, type_: Type, name: str) -> Code:
    """Return code that checks and converts the value. `name` is code for what to call it in a refusal."""
    match type_:
        case Numeric(low=low, high=high, whole=whole):
            bounds = [Code("null") if low is None else _end(scope, ceil(low) if whole else low)]
            if high is not None:
                bounds.append(_end(scope, floor(high) if whole else high))
            if type_.measure:
                value = scope.run("asMeasure", value, name, units(scope, type_.measure))
            return scope.run("asWhole" if whole else "asNumber", value, name, *(bounds if type_.bounded else ()))
        case Choice():
            return scope.run("asMember", value, name, scope.unit.positions(type_))
        case Maybe() if value.text.isidentifier():
            return conditional(Code(f"{value} === null"), Code("null"), reading(scope, value, type_.item, name))
        case Maybe() | ListOf() | Record() | RowOf():
            return call(_reader(scope, type_), value, name)
    if type_ in (NONE, NOTHING):
        return Code("null")
    return scope.run("asBool" if type_ == BOOL else "asDice" if type_ == DICE else "asText", value, name)


def helper_name(verb: str, type_: Type) -> str:
    """Return a name such as `readWeaponList`."""
    return verb + "".join(word[:1].upper() + word[1:] for word in name_of(type_).replace(" ", "_").split("_"))


def _reader(scope: Scope, type_: Maybe | ListOf | Record | RowOf) -> str:
    top = scope.unit.top

    def make(function: str) -> None:
        if isinstance(type_, Maybe):
            body = [f"return {reading(top, Code('value'), type_, 'name')};"]
        else:
            body = _read_list(top, type_) if isinstance(type_, ListOf) else _read_record(top, type_)
        top.unit.shared.functions.append(Function([f"function {function}(value, name) {{"], (), body))

    return scope.unit.once(("read", type_), helper_name("read", type_), make)


def _read_list(top: Scope, type_: ListOf) -> list[str]:
    """The list is always copied, so that a result shares nothing that its caller may go on to change."""
    item, doubt = reading(top, Code("item"), type_.item, "name"), _doubt(top, "item", type_.item)
    items = top.run("asItems", "value", "name")
    if isinstance(type_.item, Choice):
        basket = top.run("asBasket", "value", "name", top.unit.positions(type_.item))
        lines = guarded("!Array.isArray(value)", f"return {basket};")
        lines += block("for (const item of value)", guarded(doubt, f"return {basket};"))
        return [*lines, "return value.slice();"]
    kept = conditional(doubt, item, Code("item")) if doubt else item
    # An array that starts at its full length is quicker than one that grows.
    loop = "for (let place = 0; place < items.length; place++)"
    filling = block(loop, ["const item = value[place];", f"items[place] = {kept};"])
    return [f"const items = new Array({items}.length);", *filling, "return items;"]


def _read_record(top: Scope, type_: Record | RowOf) -> list[str]:
    unit, scope = top.unit, Scope(top.unit)
    fields = stored_fields(unit.pack, type_)
    for taken in ("value", "name"):
        scope.local(taken)
    held = [scope.local(field.name) for field in fields]
    names = unit.private_name(f"{name_of(type_)}_fields".upper())
    unit.shared.constants += bracketed(f"const {names} = [", [string(each.name) for each in fields], "];", packed=True)
    needed = [field.name for field in fields if not field.default]
    # A plain object with no stray property needs no converting. Each reader has its own loop, which keeps it quick.
    is_plain, key = scope.local("is_plain"), scope.local("key")
    is_known = " || ".join(f"{key} === {string(field.name)}" for field in fields) or "false"
    sorting = [
        f"let {is_plain} = value?.constructor === Object;",
        *block(f"if ({is_plain})", [f"for (const {key} in value) {is_plain} &&= {is_known};"]),
    ]
    doubts = [f"!{is_plain}"]
    for each in needed:
        is_inherited = each in INHERITED
        doubts.append(
            f"!Object.hasOwn(value, {string(each)})" if is_inherited else f"{member(Code('value'), each)} === undefined"
        )
    defaults = object_of((each.name, literal(top, each.default.value, each.type)) for each in fields if each.default)
    converting = [*_from_row(top, type_), f"value = {top.run('asFields', 'value', 'name', names, defaults)};"]
    made = object_of(zip((field.name for field in fields), held, strict=True))
    result = row_of(top, unit.pack.tables[type_.table], made) if isinstance(type_, RowOf) else made
    return [
        *sorting,
        *block(f"if ({' || '.join(doubts)})", converting),
        *_unpacked(scope, fields, held, "value"),
        f"return {result};",
    ]


def _from_row(top: Scope, type_: Record | RowOf) -> list[str]:
    """Return the lines that turn `value` into an object of the record's fields, if it is a row or names one."""
    unit = top.unit
    if isinstance(type_, RowOf):
        shapes = [(unit.pack.tables[type_.table], [field.name for field in stored_fields(unit.pack, type_)])]
        named = []
    else:
        sources = row_sources(unit.pack, unit.effects, type_)
        shapes = [(source.table, list(source.fields)) for source in sources]
        named = [source.table.name for source in sources if source.by_name]
    lines = []
    if named:
        rows = top.run(
            "rowNamed",
            "value",
            "name",
            f"new Map({array(array([string(each), unit.rows_by_name(each)]) for each in named)})",
        )
        lines += guarded('typeof value === "string"', f"value = {rows};")
    for table, wanted in shapes:
        columns = array(string(field.name) for field in table.fields)
        lines += bracketed(
            f"value = {top.helper('cellsOfRow')}(", ["value", columns.text, array(map(string, wanted)).text], ");"
        )
    return lines
