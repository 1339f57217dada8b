"""Reads fields, and the entries of `types`."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.definitions import Definition
from rulec.check.types.baskets import joined_choice
from rulec.check.types.literals import amount_from, flag_from, read_flag, read_value, read_written
from rulec.check.types.measures import read_mixed
from rulec.check.types.row_names import RowNames
from rulec.check.use_log import UseLog
from rulec.diagnostics import Fault, Mark, Span, listing, quoted
from rulec.model.types import (
    BOOL,
    DICE,
    INT,
    NUMBER,
    PERCENT,
    TEXT,
    UNKNOWN,
    Choice,
    Field,
    ListOf,
    Measure,
    Numeric,
    Record,
    Type,
    as_percent,
    describe,
    innermost,
    is_plain_number,
    or_none,
    with_innermost,
)
from rulec.runtime import fold_name
from rulec.syntax.names import check_name
from rulec.syntax.numbers import Number, split_number
from rulec.syntax.yaml.nodes import Map, Node, Scalar, written

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog

BUILT_IN_TYPES: dict[str, Type] = {"int": INT, "number": NUMBER, "bool": BOOL, "text": TEXT, "dice": DICE}
_MOST_NESTED_LISTS = 10


def read_fields(pairs: list[tuple[Scalar, Node]], kind: str, catalog: "Catalog") -> tuple[Field, ...]:
    """A field that is at fault keeps its name, so that what uses it does not complain as well."""
    fields = []
    for key, node in pairs:
        fields.append(Field(key.text, UNKNOWN, key.span))
        with catalog.report.recovering():
            check_name(key.text, key.span, kind)
            fields[-1] = read_field(key, node, catalog)
    return tuple(fields)


def read_field(key: Scalar, node: Node, catalog: "Catalog", prose: bool = True) -> Field:
    parts = Definition(key, node).parts
    base = declared_field(key, node, catalog)
    if base is None:
        hint = "Add one, such as `type: int`, or list its members with `one_of`."
        raise Fault("shape", f"`{key.text}` has no `type`", key.span, hint)
    default, stated = base.default, parts.get("default")
    if stated is not None:
        catalog.uses.value(stated, base.type)
        default = read_written(stated, base.type, key.text, RowNames(catalog))
    elif default and isinstance(base.type, Numeric):
        read_value(key.saying(default.text), base.type, key.text)  # A reused default must fit the new bounds.
    about = catalog.prose(parts.scalar("about")) if prose else ""
    label = parts.text("label") or base.given_label
    is_percent = default and default.text.endswith("%") and is_plain_number(base.type)
    type_ = as_percent(base.type) if is_percent else base.type
    home = stated.source if stated is not None and base.picture_home else base.picture_home
    return Field(key.text, type_, key.span, default, label, about or base.about, base.declared, home)


def declared_field(key: Scalar, node: Node, catalog: "Catalog") -> Field | None:
    """Return the type that a field or step declares, with the default of the named field that it reuses."""
    if not isinstance(node, Map):
        assert isinstance(node, Scalar)
        return _parse_type(node, 0, len(node.text), key, catalog)
    check_one_of(node, ("type", "one_of"), key)
    if type_text := node.scalar("type"):
        field = _parse_type(type_text, 0, len(type_text.text), key, catalog)
    elif "one_of" in node:
        field = Field(key.text, read_choice(key.text, node.items("one_of"), catalog.uses), key.span)
    else:
        return None
    return replace(field, type=_with_bounds(field.type, node, key))


def check_one_of(node: Map, names: tuple[str, ...], owner: Scalar) -> str | None:
    present = [key for key, _ in node if key.text in names]
    if len(present) > 1:
        message = f"`{owner.text}` has both `{present[0].text}` and `{present[1].text}`"
        raise Fault("shape", message, present[1].span, f"Keep just one of {listing(names, 'or')}.")
    return present[0].text if present else None


def _parse_type(node: Scalar, start: int, end: int, key: Scalar, catalog: "Catalog") -> Field:
    text = node.text[start:end]
    if len(re.findall(r"list of|or none|\(", text)) > _MOST_NESTED_LISTS:
        message = f"this type nests deeper than the limit of {_MOST_NESTED_LISTS} levels"
        raise Fault("limit", message, node.span, "Name a record for the inner part.")
    for pattern in (r"\s*(\S.*?)\s+or\s+none\s*", r"\s*list\s+of\s+(.+)", r"\s*\((.+)\)\s*"):
        if found := re.fullmatch(pattern, text[:1000], re.IGNORECASE):
            inner = _parse_type(node, start + found.start(1), start + found.end(1), key, catalog)
            if "list" in pattern and inner.picture_home:
                raise Fault("type", "a cell holds one picture, not a list", node.span, "Give each picture a column.")
            if "list" in pattern:
                return Field(key.text, ListOf(inner.type), key.span, declared=inner.declared)
            return replace(inner, type=or_none(inner.type)) if "none" in pattern else inner
    span = node.part(start, end)
    if ".." in text:
        return Field(key.text, _parse_range(node, text, catalog), key.span)
    if re.fullmatch(r"\s*[-+−]?\d+\s*([-–—]|to)\s*[-+−]?\d+\s*", text):
        cure = re.sub(r"(?<=\d)\s*([-–—]|to)\s*", "..", text.strip(), count=1)
        raise Fault("syntax", "a range in a type is written with two dots", span, f"Write `{cure}`.")
    if len(names := list(re.finditer(r"(?:^\s*|\s*,\s*(?:or\s+)?|\s+or\s+)(\w+)", text[:1000]))) > 1 and (
        "".join(found[0] for found in names) == text.rstrip()
    ):
        parts = [_parse_type(node, start + each.start(1), start + each.end(1), key, catalog) for each in names]
        return _any_of_tables(parts, [each[1] for each in names], key, span)
    name = text.strip()
    if catalog.section_of(name) and not (name in BUILT_IN_TYPES and name not in catalog.tables):
        start += text.index(name)
        catalog.uses.add(node.part(start, start + len(name)), catalog.symbol(name))
    return catalog.type_named(name, span)


def _any_of_tables(parts: list[Field], names: list[str], key: Scalar, span: Span) -> Field:
    """Read a type such as `weapons or gear`."""
    choices = []
    for part, name in zip(parts, names, strict=True):
        if not (isinstance(part.type, Choice) and part.type.table_names):
            hint = "Only tables of named rows can be joined by `or`. Any type can be followed by `or none`."
            raise Fault("type", f"`{name}` is not a table of named rows", span, hint)
        choices.append(part.type)
    return Field(key.text, joined_choice(choices, span), key.span)


def _parse_range(node: Scalar, text: str, catalog: "Catalog") -> Numeric:
    """Read a type such as `1..6`, or `1d..24d` in a measure's units."""
    ends = [end.strip() for end in text.split("..", 1)]
    unit = next((number[1] for end in ends if (number := split_number(end)) and number[1]), "")
    unit = unit if catalog.measures_with(unit) else re.split(r"\s*\d", unit)[0]  # The first of several will do.
    is_percent = unit == "%" and not catalog.measures_with(unit)
    ends = [f"{end.rstrip('% ')}%" for end in ends] if is_percent else ends
    type_ = PERCENT if is_percent else catalog.measure_with(unit, None, node.span) if unit else INT
    low, high = (amount_from(end, type_) for end in ends)
    if low is None or high is None or type_.whole and not (isinstance(low, int) and isinstance(high, int)):
        hint = "Write two whole numbers, such as `1..6`, or else `{type: number, min: 0.5}`."
        raise Fault("syntax", f"{quoted(text)} is not a range of whole numbers", node.span, hint)
    if low > high:
        raise Fault("value", f"the range {quoted(text)} runs backwards", node.span, f"Write `{ends[1]}..{ends[0]}`.")
    return replace(type_, low=low, high=high)


def _with_bounds(type_: Type, node: Map, key: Scalar) -> Type:
    stated = [name for name in ("min", "max", "signed") if name in node]
    if not stated:
        return type_
    numeric = innermost(type_)
    if not isinstance(numeric, Numeric):
        message = f"`{stated[0]}` is for numbers, and `{key.text}` is {describe(type_)}"
        raise Fault("type", message, node.key(stated[0]).span, f"Remove `{stated[0]}`.")

    def bound(name: str, inherited: Number | None) -> Number | None:
        written = node.get(name)
        value = inherited if written is None else read_value(written, Numeric(numeric.whole, numeric.measure), name)
        assert isinstance(value, Number | None)
        return value

    low, high = bound("min", numeric.low), bound("max", numeric.high)
    if low is not None and high is not None and low > high:
        raise Fault("value", f"the `min` of `{key.text}` is above its `max`", key.span, "Swap them.")
    signed = read_flag(node, "signed") if "signed" in node else numeric.signed
    return with_innermost(type_, lambda _: replace(numeric, low=low, high=high, signed=signed))


def read_choice(name: str, nodes: list[Node], uses: UseLog, table: bool = False) -> Choice:
    seen: dict[str, Scalar] = {}
    for node in nodes:
        assert isinstance(node, Scalar)
        folded = fold_name(node.text)
        if folded in ("none", ""):
            hint = f"Give it another name, such as `Nothing`, or write `{name} or none` where it is used."
            raise Fault("name", f"a member cannot be called {quoted(node.text or 'nothing')}", node.span, hint)
        if folded in seen:
            hint = "Names match whatever their case, and a space matches `-` or `_`. Rename or remove one."
            first = Mark(seen[folded].span, "first written here")
            raise Fault("duplicate", f"`{name}` has {quoted(node.text)} twice", node.span, hint, marks=[first])
        seen[folded] = node
    choice = Choice(name, tuple(node.text.strip() for node in seen.values()), table)
    uses.define_members(choice, list(seen.values()))
    return choice


def read_named_type(definition: Definition, catalog: "Catalog") -> Field:
    key, parts = definition.key, definition.parts
    if key.text in BUILT_IN_TYPES:
        message = f"`{key.text}` cannot be the name of a type: a built-in type has that name"
        raise Fault("name", message, key.span, f"Call it something else, such as `my_{key.text}`.")
    kind = check_one_of(parts, ("type", "one_of", "units", "fields"), key)
    if "whole" in parts and kind != "units":
        raise Fault("shape", "`whole` is for measures", parts.key("whole").span, "For whole numbers use `type: int`.")
    if "mixed" in parts and kind != "units":
        raise Fault("shape", "`mixed` is for measures", parts.key("mixed").span, "Put it beside `units`.")
    type_: Type
    if kind == "units":
        type_ = _with_bounds(Numeric(read_flag(parts, "whole"), _read_measure(definition)), parts, key)
    elif kind == "fields":
        fields = read_fields(parts.entries("fields"), "a field", catalog)
        type_ = _with_bounds(Record(key.text, fields, "type", key.span), parts, key)
    else:
        return read_field(key, definition.node, catalog, prose=False)
    stated = parts.get("default")
    if stated:
        catalog.uses.value(stated, type_)
    default = read_written(stated, type_, key.text, RowNames(catalog)) if stated else None
    return Field(key.text, type_, key.span, default, parts.text("label"))


def _read_measure(definition: Definition) -> Measure:
    units: dict[str, Number] = {}
    for unit, node in definition.parts.entries("units"):
        worth = read_value(node, NUMBER, unit.text)
        assert isinstance(worth, Number)
        if worth <= 0 or not re.match(r"[^\d\s.,+\-−/]", unit.text):
            message = f"{quoted(unit.text)} must be a word, and worth more than 0"
            raise Fault("value", message, unit.span, "Write units like `{ft: 1, mile: 5280}`.")
        units[unit.text] = worth
    if 1 not in units.values():
        hint = "Give the smallest unit the worth 1, and the others in terms of it."
        raise Fault("value", f"`{definition.name}` has no unit worth 1", definition.parts.key("units").span, hint)
    if (mixed := definition.parts.get("mixed")) is None:
        return Measure(definition.name, units)
    return Measure(definition.name, units, read_mixed(mixed, flag_from(written(mixed)), definition.name, units))
