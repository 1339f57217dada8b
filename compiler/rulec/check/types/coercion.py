"""Decides which types go together, and which value may stand where."""

from dataclasses import replace

from rulec.check.types.literals import out_of_bounds
from rulec.diagnostics import Fault, Span
from rulec.model.expressions import Apply, Const, Each, Expr, Var, When, constant
from rulec.model.operators import Op
from rulec.model.types import (
    BOOL,
    DICE,
    NONE,
    NOTHING,
    TEXT,
    UNKNOWN,
    Choice,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    describe,
    innermost,
    or_none,
    with_innermost,
    without_none,
)
from rulec.syntax.numbers import Number


def by_name(type_: Type) -> Type:
    """Return the type with each named row reduced to its name."""
    return with_innermost(type_, lambda item: item.choice if isinstance(item, RowOf) and item.choice else item)


def item_of(type_: Type | None) -> Type | None:
    listed = type_ and without_none(type_)
    return listed.item if isinstance(listed, ListOf) else None


def shown(expr: Expr) -> Expr:
    return expr if expr.type == TEXT else Apply(TEXT, (expr,), Op.SHOW)


def common_type(one: Type, other: Type) -> Type | None:
    """Return the type that holds the values of both, if there is one."""
    if one == NOTHING or other == UNKNOWN or one == other and not isinstance(innermost(one), Numeric):
        return other
    if other == NOTHING or one == UNKNOWN:
        return one
    if NONE in (one, other):
        return or_none(other if one == NONE else one)
    if isinstance(one, Maybe) or isinstance(other, Maybe):
        inner = common_type(without_none(one), without_none(other))
        return inner and or_none(inner)
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        inner = common_type(one.item, other.item)
        return inner and ListOf(inner)
    if isinstance(one, Numeric) and isinstance(other, Numeric):
        if one.measure and other.measure and one.measure is not other.measure:
            return None
        signed, percent = one.signed and other.signed, one.percent and other.percent
        return Numeric(one.whole and other.whole, one.measure or other.measure, signed=signed, percent=percent)
    one, other = by_name(one), by_name(other)
    if isinstance(one, Choice) and isinstance(other, Choice) and one.members == other.members:
        return other if other.table else one
    return one if is_wider(one, other) else other if is_wider(other, one) else None


def is_wider(wide: Type, narrow: Type) -> bool:
    """Return whether `wide` is a choice among several tables, which include all that `narrow` is from."""
    if not (isinstance(wide, Choice) and wide.tables and isinstance(narrow, Choice) and narrow.table_names):
        return False
    return wide.members != narrow.members and set(narrow.table_names) <= set(wide.table_names)


def accepts(wanted: Type, found: Type) -> bool:
    if found in (NOTHING, UNKNOWN) or wanted in (found, UNKNOWN):
        return True
    if isinstance(wanted, Maybe):
        return found == NONE or accepts(wanted.item, without_none(found))
    if isinstance(wanted, ListOf):
        return isinstance(found, ListOf) and accepts(wanted.item, found.item)
    if isinstance(wanted, Numeric) and isinstance(found, Numeric):
        return common_type(wanted, found) is not None and (found.whole or not wanted.whole)
    named = by_name(found)
    if isinstance(wanted, Choice):
        return isinstance(named, Choice) and named.members == wanted.members or is_wider(wanted, named)
    return False


def converted(expr: Expr, wanted: Type) -> Expr:
    """Convert a value to the wanted type. A named row turns into its name, and that into a member of a wider choice."""
    if is_wider(wide := innermost(wanted), narrow := innermost(by_name(expr.type))):
        return Apply(with_innermost(expr.type, lambda _: wide), (converted(expr, narrow),), Op.MEMBER)
    if not isinstance(innermost(expr.type), RowOf) or isinstance(innermost(wanted), RowOf):
        return expr
    if isinstance(expr.type, RowOf):
        return Apply(by_name(expr.type), (expr,), Op.FIELD, "name")
    assert isinstance(expr.type, (ListOf, Maybe))
    if isinstance(expr.type, ListOf):
        item = Var(expr.type.item, (), "row", "row", "item", span=expr.span)
        return Each(by_name(expr.type), (expr, converted(item, wanted)), item)
    item = Var(expr.type, (), "row", "row", "item", span=expr.span)
    present = converted(Apply(expr.type.item, (item,), Op.KNOWN), wanted)
    name = When(
        by_name(expr.type), (Apply(BOOL, (item, constant(NONE, None)), Op.EQUAL), constant(NONE, None), present)
    )
    return Apply(
        name.type, (Each(ListOf(name.type), (Apply(ListOf(item.type), (expr,), Op.ITEMS), name), item),), Op.FIRST
    )


def fit(expr: Expr, wanted: Type, name: str, span: Span, text: str) -> Expr:
    """Check that an expression suits the input or step `name`, and convert it. A constant must be within bounds."""
    if not accepts(wanted, expr.type):
        raise mismatch(f"`{name}` needs {describe(wanted)}", expr.type, wanted, span, text)
    bounds = without_none(wanted)
    if isinstance(expr, Const) and isinstance(bounds, Numeric) and isinstance(value := expr.value, Number):
        if bounds.low is not None and value < bounds.low or bounds.high is not None and value > bounds.high:
            raise out_of_bounds(span, value, bounds, name)
        return replace(expr, type=replace(bounds, whole=isinstance(value, int)))
    return converted(expr, wanted)


def held_to_bounds(expr: Expr, wanted: Type, name: str) -> Expr:
    bounds, found = innermost(wanted), innermost(expr.type)
    if not (isinstance(bounds, Numeric) and bounds.bounded and isinstance(found, Numeric)):
        return expr
    low_holds = bounds.low is None or found.low is not None and found.low >= bounds.low
    high_holds = bounds.high is None or found.high is not None and found.high <= bounds.high
    return expr if low_holds and high_holds else Apply(wanted, (expr,), Op.FIT, name)


def mismatch(need: str, found: Type, wanted: Type, span: Span, text: str) -> Fault:
    fraction = isinstance(found, Numeric) and not found.whole and isinstance(innermost(wanted), Numeric)
    gives = "may be a fraction" if fraction and common_type(found, wanted) else f"is {describe(found)}"
    if isinstance(found, Maybe) and accepts(wanted, found.item):
        gives = "may be none"
    return Fault("type", f"{need}, but this {gives}", span, cure(found, wanted, text))


def cure(found: Type, wanted: Type, text: str) -> str:
    text = " ".join(text.split()) if len(text) < 50 else "…"
    inner, goal = without_none(found), without_none(wanted)
    if found == NONE:
        return "Add `or none` to the type, or give a value."
    if isinstance(found, Maybe) and not isinstance(wanted, Maybe):
        if "none" in text.split():
            return "Add `or none` to the type, or give a value in place of `none`."
        return f"Test it first with `if {text} != none then … else …`, or give a fallback: `default({text}, …)`."
    if isinstance(inner, Numeric) and isinstance(goal, Numeric):
        if common_type(inner, goal) is None:
            assert inner.measure
            unit = inner.measure.suffixes[0]
            return f"Different measures do not mix. To drop the unit, divide by it: `{text} / 1{unit}`."
        return f"Say how it rounds: `floor({text})`, `ceil({text})` or `round({text})`."
    if inner == DICE:
        return f"Roll it to get a number: `roll({text})`."
    if isinstance(inner, Record) and inner.fields:
        fitting = [field for field in inner.fields if accepts(wanted, field.type)] or inner.fields
        return f"Read one of its fields, such as `{text}.{fitting[0].name}`."
    if isinstance(inner, RowOf) or isinstance(inner, Choice) and inner.table and not isinstance(goal, Choice):
        return f"Say which column you want: write a dot and the column's name after `{text}`."
    if isinstance(inner, Choice) and isinstance(goal, Numeric):
        return f"For its place in the order, write `position({text})`."
    if inner == BOOL and isinstance(goal, Numeric):
        return f"Write `if {text} then 1 else 0`."
    if goal == BOOL and isinstance(inner, Numeric):
        return f"Compare it with something, such as `{text} > 0`."
    if isinstance(inner, ListOf) and isinstance(goal, Record):
        return f"Build it by name: `{goal.name}({', '.join(f'{field.name} = …' for field in goal.fields)})`."
    if isinstance(inner, ListOf) and not isinstance(goal, ListOf):
        return f"Take one value from the list, such as `sum({text})`, `max({text})` or `{text}[1]`."
    if isinstance(goal, ListOf) and not isinstance(inner, ListOf):
        return f"Write a list, such as `[{text}]`" + (f" or `1..{text}`." if isinstance(inner, Numeric) else ".")
    if TEXT in (goal, inner):
        return "To build a sentence, make the step `text: …` and put values in `$(…)`."
    return f"Give {describe(wanted)} here."
