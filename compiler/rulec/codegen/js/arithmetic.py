"""The code for sums. Whole numbers use JavaScript's own operators, and any others go through the runtime.

A result is passed through `sized` unless its bounds prove it exact. `+ 0` and `0 -` keep -0 from arising.
"""

from typing import TYPE_CHECKING

from rulec.codegen.js.literals import MOST_WHOLE
from rulec.codegen.js.ranges import is_exact
from rulec.codegen.js.source import Code, Level, call, infix
from rulec.codegen.plan.nodes import Checked
from rulec.model.expressions import Apply, Const, Expr, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, Choice, is_whole

if TYPE_CHECKING:
    from rulec.codegen.js.expressions import Emitter

_HELPERS = {Op.ADD: "add", Op.SUBTRACT: "sub", Op.MULTIPLY: "mul"}
_ROUNDING = {Op.ROUND: "roundAway", Op.FLOOR: "roundDown", Op.CEIL: "roundUp", Op.TRUNC: "roundToZero"}
_ZERO = Code("0")


def are_plain(*values: Expr) -> bool:
    """Say whether JavaScript's own operators can take these values, or for members their positions."""
    return all(is_whole(each.type) or each.type == BOOL or isinstance(each.type, Choice) for each in values)


def exact(emitter: "Emitter", expr: Expr, code: Code) -> Code:
    """Return the code of a whole number, with a check if it may be too large to be exact."""
    return code if is_exact(emitter.ranges.unchecked(expr)) else emitter.run("sized", code)


def binary(emitter: "Emitter", expr: Apply) -> Code:
    """Return a sum, difference or product."""
    if not are_plain(*expr.args):
        return emitter.run(_HELPERS[expr.op], *map(emitter.code, expr.args))
    code = _unchecked(emitter, expr)
    if not is_exact(emitter.ranges.unchecked(expr)):
        return emitter.run("sized", code)
    if expr.op is Op.MULTIPLY:
        one, other = map(emitter.ranges.of, expr.args)
        if one[0] < 0 and other[0] <= 0 <= other[1] or other[0] < 0 and one[0] <= 0 <= one[1]:
            return infix(code, "+", _ZERO, Level.SUM)
    return code


def _unchecked(emitter: "Emitter", expr: Apply) -> Code:
    left, right = (
        _unchecked(emitter, inner) if (inner := _shares_check(emitter, expr, place)) else emitter.code(arg)
        for place, arg in enumerate(expr.args)
    )
    if expr.op is Op.MULTIPLY:
        return infix(left, "*", right, Level.PRODUCT)
    return infix(left, "+" if expr.op is Op.ADD else "-", right, Level.SUM)


def _shares_check(emitter: "Emitter", outer: Apply, place: int) -> Apply | None:
    """Return the operand, if whenever it is too large the whole result is too. Then one check serves for both."""
    inner = outer.args[place]
    inner = inner.args[0] if isinstance(inner, Checked) else inner
    if not (is_op(inner, *_HELPERS) and are_plain(*inner.args)) or is_exact(emitter.ranges.unchecked(outer)):
        return None
    (low, high), (least, most) = emitter.ranges.unchecked(inner), emitter.ranges.of(outer.args[1 - place])
    if outer.op is Op.MULTIPLY:
        return inner if inner.op is Op.MULTIPLY or least > 0 or most < 0 else None
    if outer.op is Op.SUBTRACT:
        least, most = -most, -least
    return inner if (high <= MOST_WHOLE or least >= 0) and (low >= -MOST_WHOLE or most <= 0) else None


def negative(emitter: "Emitter", value: Expr) -> Code:
    code = emitter.code(value)
    if not are_plain(value):
        return emitter.run("neg", code)
    low, high = emitter.ranges.of(value)
    return infix(_ZERO, "-", code, Level.SUM) if low <= 0 <= high else Code(f"-{code.at(Level.ATOM)}", Level.SIGN)


def remainder(emitter: "Emitter", expr: Apply) -> Code:
    """JavaScript's `%` takes the sign of its left side, so it serves only where neither side is negative."""
    value, divisor = expr.args
    if are_plain(value, divisor) and emitter.ranges.of(value)[0] >= 0 and emitter.ranges.of(divisor)[0] > 0:
        return infix(emitter.code(value), "%", emitter.code(divisor), Level.PRODUCT)
    return emitter.run("mod", emitter.code(value), emitter.code(divisor))


def _divisor(emitter: "Emitter", expr: Expr) -> Code:
    low, high = emitter.ranges.of(expr)
    return emitter.run("nonzero", emitter.code(expr)) if low <= 0 <= high else emitter.code(expr)


def rounded(emitter: "Emitter", expr: Apply) -> Code:
    """The quotient of two exact whole numbers never lands on the wrong side of a whole number, so needs no fraction."""
    (value,), ranges = expr.args, emitter.ranges
    if is_whole(value.type):
        return emitter.code(value)
    if is_op(value, Op.DIVIDE) and expr.op is not Op.ROUND and are_plain(*value.args):
        top, bottom = value.args
        quotient = infix(emitter.code(top), "/", _divisor(emitter, bottom), Level.PRODUCT)
        code = call(f"Math.{expr.op.traits.spelling}", quotient)
        is_never_minus_zero = ranges.of(bottom)[0] >= 0 and (expr.op is Op.FLOOR or ranges.of(top)[0] >= 0)
        return code if is_never_minus_zero else infix(code, "+", _ZERO, Level.SUM)
    if is_op(value, Op.DIVIDE) and expr.op is Op.FLOOR:
        return emitter.run("floorDiv", *map(emitter.code, value.args))
    return emitter.run(_ROUNDING[expr.op], emitter.code(value))


def constant_number(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, Const) and isinstance(expr.value, int) else None
