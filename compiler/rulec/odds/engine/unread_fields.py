"""Blanks the fields of a walk's record tallies that nothing reads, so that states which differ only there can merge.

A count of rounds kept in a record then costs as little as one that is a tally of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rulec.model.expressions import (
    Assign,
    Each,
    Expr,
    Statement,
    Walk,
    When,
    constant,
    formulas_in,
    is_op,
    statements_in,
)
from rulec.model.operators import Op
from rulec.model.types import NONE, Record
from rulec.odds.engine.rewriting import changed, rewritten


def without_unread_fields(statements: list[Statement], may_refuse: Callable[[Expr], bool]) -> list[Statement]:
    tallies = [var for each in statements if isinstance(each, Walk) for var in each.carried]
    for record in dict.fromkeys(var.type for var in tallies if isinstance(var.type, Record)):
        read = _fields_read(record, statements, may_refuse)
        if len(read) < len(record.fields):
            statements = [rewritten(each, partial(_blanked, record, read)) for each in statements]
    return statements


def _fields_read(record: Record, statements: Sequence[Statement], may_refuse: Callable[[Expr], bool]) -> set[str]:
    """Return the fields that can affect the result or a refusal. All can, if such a record is ever used whole."""
    every = {field.name for field in record.fields}
    steps = [each for each in statements_in(statements) if isinstance(each, Assign) and each.value.type is record]
    if any(step is statements[-1] or step.var.type is not record for step in steps):
        return every
    read: set[str] = set()

    def read_in(expr: Expr) -> Iterator[str]:
        args = expr.args
        passes_on = expr.type is record and (isinstance(expr, When) or is_op(expr, Op.SHORTHAND))
        if is_op(expr, Op.RECORD) and expr.type is record:
            needed = {name: arg for name, arg in zip(expr.names, args, strict=True) if name in read or may_refuse(arg)}
            yield from needed
            args = tuple(needed.values())
        elif is_op(expr, Op.FIELD) and args[0].type is record:
            yield expr.name
        elif is_op(expr, Op.ONLY) and isinstance(loop := args[0], Each) and is_op(loop.args[0], Op.ITEMS):
            args = (*loop.args[0].args, *loop.args[1:])  # This loop of one pass only gives a value a name.
        elif any(arg.type is record for arg in args) and not passes_on:
            yield from every
        for arg in args:
            yield from read_in(arg)

    while found := {name for formula in formulas_in(statements) for name in read_in(formula)} - read:
        read |= found
    return read


def _blanked(record: Record, read: set[str], expr: Expr) -> Expr | None:
    if not (is_op(expr, Op.RECORD) and expr.type is record):
        return None
    return expr.given(
        changed(arg, partial(_blanked, record, read)) if name in read else constant(NONE, None)
        for name, arg in zip(expr.names, expr.args, strict=True)
    )
