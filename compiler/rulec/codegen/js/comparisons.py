"""The code that compares values. Members are compared by their positions, and fractions, lists and records by value."""

from typing import TYPE_CHECKING

from rulec.codegen.js.arithmetic import are_plain
from rulec.codegen.js.source import Code, Level, arrow, infix, method
from rulec.model.expressions import Apply, Const, Expr, Var, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, Choice, ListOf, Numeric, Record, RowOf, Type, without_none

if TYPE_CHECKING:
    from rulec.codegen.js.expressions import Emitter

_OPPOSITES = {
    Op.EQUAL: Op.NOT_EQUAL,
    Op.NOT_EQUAL: Op.EQUAL,
    Op.LESS: Op.AT_LEAST,
    Op.AT_LEAST: Op.LESS,
    Op.GREATER: Op.AT_MOST,
    Op.AT_MOST: Op.GREATER,
}


def is_path(expr: Expr) -> bool:
    """Say whether the formula costs nothing to work out twice, or not at all."""
    return isinstance(expr, (Var, Const)) or is_op(expr, Op.FIELD, Op.KNOWN) and is_path(expr.args[0])


def is_primitive(type_: Type) -> bool:
    """Say whether `===` tells if a value of this type equals any other."""
    type_ = without_none(type_)
    return type_.whole if isinstance(type_, Numeric) else not isinstance(type_, (ListOf, Record, RowOf))


def ranked(emitter: "Emitter", expr: Expr) -> Code:
    """Return a number as it is, and a member as its position."""
    if not isinstance(expr.type, Choice):
        return emitter.code(expr)
    if isinstance(expr, Const):
        return Code(f"{expr.type.positions[str(expr.value)]}")
    return Code(f"{emitter.unit.positions(expr.type)}.get({emitter.code(expr)})")


def compared(emitter: "Emitter", expr: Apply) -> Code:
    if expr.op not in (Op.EQUAL, Op.NOT_EQUAL):
        left, right = (ranked(emitter, arg) for arg in expr.args)
        return _ordered(emitter, left, expr.op.traits.spelling, right, are_plain(*expr.args))
    left, right = map(emitter.code, expr.args)
    if any(is_primitive(arg.type) for arg in expr.args):
        return infix(left, "===" if expr.op is Op.EQUAL else "!==", right, Level.EQUAL)
    same = emitter.run("equal", left, right)
    return same if expr.op is Op.EQUAL else Code(f"!{same}", Level.SIGN)


def _ordered(emitter: "Emitter", left: Code, sign: str, right: Code, is_plain: bool) -> Code:
    if is_plain:
        return infix(left, sign, right, Level.COMPARE)
    return infix(emitter.run("compare", left, right), sign, Code("0"), Level.COMPARE)


def negation(emitter: "Emitter", test: Expr) -> Code:
    """Return the opposite of a condition, as a programmer would write it."""
    if is_op(test, Op.NOT):
        return emitter.code(test.args[0])
    if is_op(test, *_OPPOSITES):
        return compared(emitter, Apply(BOOL, test.args, _OPPOSITES[test.op]))
    return Code(f"!{emitter.code(test).at(Level.SIGN)}", Level.SIGN)


def between(emitter: "Emitter", expr: Apply) -> Code:
    value, low, high = (ranked(emitter, arg) for arg in expr.args)
    if all(map(is_path, expr.args)) and are_plain(*expr.args):
        above, below = infix(value, ">=", low, Level.COMPARE), infix(value, "<=", high, Level.COMPARE)
        return infix(above, "&&", below, Level.AND)
    return emitter.run("between", value, low, high)


def contained(emitter: "Emitter", expr: Apply) -> Code:
    value, items = expr.args
    if is_op(items, Op.ROWS) and (choice := emitter.unit.pack.tables[items.name].choice):
        return method(Code(emitter.unit.positions(choice)), "has", emitter.code(value))
    if is_primitive(value.type) and (
        is_path(value) or all(map(is_path, items.args if is_op(items, Op.ITEMS) else [items]))
    ):
        return method(emitter.code(items), "includes", emitter.code(value))
    return emitter.run("isAmong", emitter.code(value), emitter.code(items))


def order_of(emitter: "Emitter", item: Type, is_falling: bool = False) -> Code:
    """Return the function that `sort` needs for items of this type."""
    one, other = "ba" if is_falling else "ab"
    if isinstance(item, Choice):
        positions = emitter.unit.positions(item)
        return arrow("a, b", f"{positions}.get({one}) - {positions}.get({other})")
    if item == BOOL or isinstance(item, Numeric) and item.whole:
        return arrow("a, b", f"{one} - {other}")
    helper = emitter.helper("compare" if isinstance(item, Numeric) else "compareText")
    return arrow("a, b", f"{helper}(b, a)") if is_falling else Code(helper)
