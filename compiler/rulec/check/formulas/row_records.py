"""Turns a row into the record that is wanted, field by field."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rulec.check.namespace import Namespace
from rulec.check.types.coercion import common_type, converted, held_to_bounds, shown
from rulec.check.types.row_records import is_name_as_text, row_and_record, table_of
from rulec.diagnostics import Fault, Span
from rulec.model.expressions import Apply, Call, Const, Each, Expr, Var, When, constant, is_op
from rulec.model.operators import Op
from rulec.model.shorthands import shorthand
from rulec.model.types import (
    BOOL,
    NONE,
    TEXT,
    Choice,
    ListOf,
    Maybe,
    Record,
    RowOf,
    Type,
    innermost,
    with_innermost,
)


def once(value: Expr, use: Callable[[Expr], Expr], always: bool = False) -> Expr:
    """Return `use(value)`, in which the value is worked out once and first, however often it is read."""
    if _is_path(value) and not always:
        return use(value)
    item = Var(value.type, (), "it", "It", "item", span=value.span)
    body = use(item)
    loop = Each(ListOf(body.type), (Apply(ListOf(value.type), (value,), Op.ITEMS), body), item)
    return Apply(body.type, (loop,), Op.ONLY)


def _is_path(expr: Expr) -> bool:
    if is_op(expr, Op.ROWS):
        return isinstance(innermost(expr.type), Choice)
    return isinstance(expr, (Var, Const)) or is_op(expr, Op.FIELD, Op.KNOWN) and _is_path(expr.args[0])


def holder_of(type_: Type) -> Record | RowOf | None:
    """Return what has the fields of a value of this type, if it has any."""
    if isinstance(type_, Choice) and type_.table:
        return RowOf(type_.name, type_)
    return type_ if isinstance(type_, (Record, RowOf)) else None


def part_of(namespace: Namespace, owner: Expr, name: str, span: Span) -> Expr:
    """Read a field of a record, or a cell of a row."""
    holder = holder_of(owner.type)
    assert holder
    if isinstance(owner.type, Choice) and name == "name":
        return owner
    op = Op.CELL if isinstance(owner.type, Choice) else Op.FIELD
    return Apply(namespace.field(holder, name, span).type, (owner,), op, name)


def as_record(namespace: Namespace, expr: Expr, wanted: Type, span: Span) -> Expr:
    """Convert the rows in a value to the records that are wanted. Any other value is left as it is."""
    if not row_and_record(expr.type, wanted):
        return expr
    return shorthand("row", _converted(namespace, expr, wanted, span), expr)


def joint_type(one: Type, other: Type) -> Type | None:
    """Return the type that holds the values of both, once rows are converted to records."""
    if joint := common_type(one, other):
        return joint
    # A declared record is chosen before the changed copy of a row.
    for found, wanted in sorted([(one, other), (other, one)], key=lambda pair: bool(table_of(innermost(pair[1])))):
        if pair := row_and_record(found, wanted):
            return common_type(_holding(found, pair[1]), wanted)
    return None


def _holding(type_: Type, record: Record) -> Type:
    return with_innermost(type_, lambda _: record)


def _converted(namespace: Namespace, expr: Expr, wanted: Type, span: Span) -> Expr:
    found, record = expr.type, innermost(wanted)
    assert isinstance(record, Record)
    type_ = _holding(found, record)
    if isinstance(found, ListOf):
        item = Var(found.item, (), "row", "Row", "item", span=span)
        return Each(type_, (expr, _converted(namespace, item, wanted, span)), item)
    if isinstance(found, Maybe):

        def unless_none(value: Expr) -> Expr:
            present = _converted(namespace, Apply(found.item, (value,), Op.KNOWN), wanted, span)
            none = constant(NONE, None)
            return When(type_, (Apply(BOOL, (value, none), Op.EQUAL), none, present))

        return once(expr, unless_none)
    return copied(namespace, expr, record, {}, span)


def copied(namespace: Namespace, original: Expr, record: Record, changes: Mapping[str, Expr], span: Span) -> Expr:
    """Make the record from `changes`, and take its other fields from a row, or from a record of the same type."""
    kept = [field for field in record.fields if field.name not in changes]
    if original.type is not record:
        fit, table = namespace.row_fit(span), table_of(original.type)
        if misfit := fit.misfit(table, record, changes):
            raise Fault("type", misfit[0], span, misfit[1])
        kept = [field for field in kept if field.name in fit.supplied(table, record)]
        has_text = any(field.name != "name" and _may_hold_text(field.type) for field in kept)
        if isinstance(choice := original.type, Choice) and has_text and namespace.fills_text(table, span):
            # The row comes up once, so that all its cells tell of the same throws.
            original = Call(RowOf(table, choice), (original,), "lookup", table, ("name",))

    def made(owner: Expr) -> Expr:
        values = dict(changes)
        for field in kept:
            value = part_of(namespace, owner, field.name, span)
            if is_name_as_text(field.name, value.type, field.type):
                value = shown(value)
            value = converted(as_record(namespace, value, field.type, span), field.type)
            values[field.name] = held_to_bounds(value, field.type, field.name)
        return Apply(record, tuple(values.values()), Op.RECORD, names=tuple(values))

    return once(original, made, always=not kept)


def _may_hold_text(type_: Type) -> bool:
    return innermost(type_) == TEXT or isinstance(innermost(type_), Record)


def copy_type(namespace: Namespace, row: RowOf, span: Span) -> Record:
    """Return the record that `with` makes of a table's rows: it has a field for the name and for each column."""
    if row.table not in namespace.row_copies:
        fields = (namespace.field(row, name, span) for name in namespace.field_names(row, span))
        plain = tuple(replace(field, default=None) for field in fields)
        namespace.row_copies[row.table] = Record(row.table, plain, "row", namespace.defined_at("tables", row.table))
    return namespace.row_copies[row.table]
