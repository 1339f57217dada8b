"""Lets a formula read a value twice while working it out only once.

`plural(roll(beasts))` needs the row's name and its `plural` cell, but must roll only once. So the checker writes it as
the only item of `plural(row, row.plural) for row in [roll(beasts)]`. Every pass understands that loop already.
"""

from collections.abc import Callable

from rulec.model.expressions import Apply, Const, Each, Expr, Var, is_op
from rulec.model.operators import Op
from rulec.model.types import Choice, ListOf, innermost


def once(value: Expr, use: Callable[[Expr], Expr], always: bool = False) -> Expr:
    """Return `use(value)`, in which the value is worked out once and first, however often it is read."""
    if _is_path(value) and not always:
        return use(value)
    item = Var(value.type, (), "it", "It", "item", span=value.span)
    body = use(item)
    loop = Each(ListOf(body.type), (Apply(ListOf(value.type), (value,), Op.ITEMS), body), item)
    return Apply(body.type, (loop,), Op.ONLY)


def unbound(expr: Expr) -> Expr:
    """Undo `once`. The result is for reading and not for running, since it may repeat a roll."""
    while is_op(expr, Op.ONLY) and isinstance(loop := expr.args[0], Each):
        expr = _replaced(loop.args[1], loop.item, loop.args[0].args[0])
    return expr


def _is_path(expr: Expr) -> bool:
    if is_op(expr, Op.ROWS):
        return isinstance(innermost(expr.type), Choice)
    return isinstance(expr, (Var, Const)) or is_op(expr, Op.FIELD, Op.KNOWN) and _is_path(expr.args[0])


def _replaced(expr: Expr, item: Var, value: Expr) -> Expr:
    if expr is item:
        return value
    return expr.given(_replaced(arg, item, value) for arg in expr.args) if expr.args else expr
