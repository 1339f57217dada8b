"""Reads a column of an item that may come from any of several tables."""

from typing import TYPE_CHECKING

from rulec.check.types.coercion import common_type, converted
from rulec.diagnostics import AlreadyReported, Fault, Span, did_you_mean, listing
from rulec.model.expressions import Apply, Call, Each, Expr, Pool, SharedCell, Var, constant, within
from rulec.model.operators import Op
from rulec.model.types import BOOL, INT, NOTHING, UNKNOWN, Choice, ListOf, RowOf, Type, describe

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker


def shared_cell(checker: "Checker", owner: Expr, choice: Choice, name: str, span: Span) -> Expr:
    """Ask which table the item is from, and read the cell there."""
    if name == "name":
        return owner
    types, shared = _column_types(checker, choice, name, span)
    may_roll = any(isinstance(e, (Pool, Call)) or isinstance(e, Apply) and e.op.traits.rolls for e in within(owner))
    # The item is read once for each table, so one that may roll is worked out first, in a loop of one pass.
    item = Var(choice, (), "item", "item", "item", span=span) if may_roll else owner
    args: list[Expr] = []
    for table, type_ in zip(choice.tables, types, strict=True):
        if table is not choice.tables[-1]:
            args.append(Apply(BOOL, (item, Apply(ListOf(table), (), Op.ROWS, table.name)), Op.IN))
        args.append(converted(Apply(type_, (Apply(table, (item,), Op.MEMBER),), Op.CELL, name), shared))
    label = checker.namespace.column_field(choice.tables[0].name, name, span).label
    cell = SharedCell(shared, tuple(args), label, may_roll)
    if not (may_roll and isinstance(item, Var)):
        return cell
    once = Each(ListOf(shared), (Apply(ListOf(choice), (owner,), Op.ITEMS), cell), item)
    return Apply(shared, (once, constant(INT, 1)), Op.INDEX)


def _column_types(checker: "Checker", choice: Choice, name: str, span: Span) -> tuple[list[Type], Type]:
    """Return the column's type in each table, and the type that holds them all."""
    namespace = checker.namespace
    columns = {table.name: namespace.table(table.name, span).column_names for table in choice.tables}
    if lacking := [table for table, names in columns.items() if name not in names]:
        common = [each for each in columns[lacking[0]] if all(each in names for names in columns.values())]
        hint = f"Add `{name}` to the columns of {listing(lacking)}. With a `default`, its rows can leave it out."
        hint = hint if len(lacking) < len(columns) else did_you_mean(name, ["name", *common])
        raise Fault("unknown-name", f"this may be a row of `{lacking[0]}`, which has no column `{name}`", span, hint)
    types: list[Type] = []
    shared: Type = NOTHING
    for table in choice.tables:
        type_ = namespace.column_field(table.name, name, span).type
        if type_ == UNKNOWN:
            raise AlreadyReported
        checker.note(span, namespace.field_symbol(RowOf(table.name, table), name, span))
        if (joint := common_type(shared, type_)) is None:
            message = (
                f"`{name}` is {describe(shared)} in `{choice.tables[0].name}`, but {describe(type_)} in `{table.name}`"
            )
            raise Fault("type", message, span, "Give the column the same type in each table.")
        types.append(type_)
        shared = joint
    return types, shared
