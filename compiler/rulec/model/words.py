"""What the built-ins for words have in common, and how one of them reads a row twice.

`plural(roll(beasts))` needs the row's name and its `plural` cell, but must roll only once. So the checker writes it as
the only item of `plural(row, row.plural) for row in [roll(beasts)]`. Every pass understands that loop already.
"""

from collections.abc import Callable

from rulec.model.expressions import Apply, Const, Each, Expr, Var, is_op
from rulec.model.operators import Op
from rulec.model.types import ListOf

CASES = (Op.CAPITAL, Op.LOWER, Op.UPPER)
# Each of these takes one more argument if its row has this column: the row's cell.
OWN_COLUMNS = {Op.A: "article", Op.PLURAL: "plural", Op.COUNTED: "plural"}
WORD_OPS = (*OWN_COLUMNS, *CASES)


def bound(value: Expr, body: Callable[[Expr], Expr]) -> Expr:
    """Return `body(value)`, with the value worked out first and only once."""
    if isinstance(value, (Const, Var)):
        return body(value)
    item = Var(value.type, (), "it", "It", "item", span=value.span)
    result = body(item)
    loop = Each(ListOf(result.type), (Apply(ListOf(value.type), (value,), Op.ITEMS), result), item)
    return Apply(result.type, (loop,), Op.ONLY)


def unbound(expr: Expr) -> Expr:
    """Undo `bound`. The result is for reading and not for running, since it may repeat a roll."""
    while is_op(expr, Op.ONLY) and isinstance(loop := expr.args[0], Each):
        expr = _replaced(loop.args[1], loop.item, loop.args[0].args[0])
    return expr


def _replaced(expr: Expr, item: Var, value: Expr) -> Expr:
    if expr is item:
        return value
    return expr.given(_replaced(arg, item, value) for arg in expr.args) if expr.args else expr
