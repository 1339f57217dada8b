"""The least and greatest values that a formula can have, found without running it.

The answer may be wider than the truth, but is never narrower. No counts as 0 and yes as 1, so a condition whose bounds
are (1, 1) always holds.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil, floor, inf
from sys import maxsize

from rulec.model.expressions import Apply, Const, Expr, Logic, Pool, When, is_op
from rulec.model.operators import Op
from rulec.model.types import BOOL, Choice, Numeric, Type
from rulec.runtime import kept_ranks
from rulec.syntax.numbers import Number

# An end is a float only when it is infinite.
End = Number | float
Bounds = tuple[End, End]

_ANY: Bounds = (-inf, inf)


def bounds_of(expr: Expr, known: Mapping[Expr, Bounds] | None = None) -> Bounds:
    """Return the formula's bounds. `known` gives closer bounds than their types do for some of its parts."""
    low, high = known[expr] if known and expr in known else _from_parts(expr, known or {})
    least, most = bounds_of_type(expr.type)
    return max(low, least), min(high, most)


def bounds_of_type(type_: Type) -> Bounds:
    if isinstance(type_, Numeric):
        return -inf if type_.low is None else type_.low, inf if type_.high is None else type_.high
    return (0, 1) if type_ == BOOL else _ANY


def bounds_of_items(items: Expr, known: Mapping[Expr, Bounds]) -> Bounds:
    """Return bounds that hold for every item of a list."""
    if isinstance(items, Pool):
        return _of_face(items, known)
    if is_op(items, Op.RANGE):
        return bounds_of(items.args[0], known)[0], bounds_of(items.args[1], known)[1]
    return _ANY


def is_within(bounds: Bounds, low: End, high: End) -> bool:
    return low <= bounds[0] and bounds[1] <= high


def _from_parts(expr: Expr, known: Mapping[Expr, Bounds]) -> Bounds:
    match expr:
        case Const(value=value) if isinstance(value, Number):
            return value, value
        case Logic():
            return _extreme(expr.op == "or", (bounds_of(arg, known) for arg in expr.args))
        case When():
            return _any_of([bounds_of(result, known) for result in (*expr.args[1::2], expr.args[-1])])
        case Apply(op=Op.SUM, args=(Pool() as pool,)):
            return _of_dice(pool, known)
        case Apply(op=Op.MIN | Op.MAX, args=(Apply(op=Op.ITEMS, args=items),)) if items:
            return _extreme(expr.op is Op.MAX, (bounds_of(item, known) for item in items))
        case Apply(op=Op.PICK, args=(Apply(op=Op.ITEMS, args=items),)) if items:
            return _any_of([bounds_of(item, known) for item in items])
        case Apply(op=Op.COUNT | Op.LENGTH):
            return 0, maxsize
        case Apply(op=Op.POSITION, args=(Expr(type=Choice(members=members)),)):
            return 1, len(members)
        case Apply() if all(isinstance(arg.type, Numeric) or arg.type == BOOL for arg in expr.args):
            return _of_operator(expr.op, [bounds_of(arg, known) for arg in expr.args])
    return _ANY


def _of_operator(op: Op, args: list[Bounds]) -> Bounds:
    match op, args:
        case Op.FIT, [value]:
            return value
        case Op.NEGATE, [(low, high)]:
            return -high, -low
        case Op.ABS, [(low, high)]:
            return 0, max(-low, high)
        case Op.NOT, [(low, high)]:
            return 1 - high, 1 - low
        case ((Op.FLOOR | Op.CEIL | Op.ROUND | Op.TRUNC), [(low, high)]):
            return low if low == -inf else floor(low), high if high == inf else ceil(high)
        case Op.ADD, [left, right]:
            return _add(left[0], right[0]), _add(left[1], right[1])
        case Op.SUBTRACT, [left, right]:
            return _add(left[0], -right[1]), _add(left[1], -right[0])
        case Op.MULTIPLY, [left, right]:
            return _product(left, right)
        case Op.DIVIDE, [left, (low, high)] if low > 0 or high < 0:
            return _product(left, (_reciprocal(high), _reciprocal(low)))
        case Op.CLAMP, [_, low, high]:
            return low[0], high[1]
        case ((Op.LESS | Op.AT_MOST), [left, right]) | ((Op.GREATER | Op.AT_LEAST), [right, left]):
            if op in (Op.LESS, Op.GREATER):
                return int(left[1] < right[0]), int(left[0] < right[1])
            return int(left[1] <= right[0]), int(left[0] <= right[1])
        case ((Op.EQUAL | Op.NOT_EQUAL), [left, right]) if left[1] < right[0] or right[1] < left[0]:
            return (0, 0) if op == Op.EQUAL else (1, 1)
    return _ANY


def _of_dice(pool: Pool, known: Mapping[Expr, Bounds]) -> Bounds:
    count, _, *keeps = (bounds_of(arg, known) for arg in pool.args)
    fewest, most = max(count[0], 0), max(count[1], 0)
    if keeps and all(low == high >= 0 for low, high in (count, *keeps)):
        keep = [(how, int(many)) for how, (many, _) in zip(pool.keep, keeps, strict=True)]
        fewest = most = len(kept_ranks(int(most), keep))
    elif keeps:
        fewest = 0
    lowest, highest = _of_face(pool, known)
    return _product((fewest, most), (lowest, inf if pool.explode else highest))


def _of_face(pool: Pool, known: Mapping[Expr, Bounds]) -> Bounds:
    special: dict[str, Bounds] = {"F": (-1, 1), "66": (11, 66), "666": (111, 666)}
    return special.get(pool.special) or (1, bounds_of(pool.args[1], known)[1])


def _any_of(values: list[Bounds]) -> Bounds:
    return min(low for low, _ in values), max(high for _, high in values)


def _extreme(is_greatest: bool, values: Iterable[Bounds]) -> Bounds:
    lows, highs = zip(*values, strict=True)
    return (max(lows), max(highs)) if is_greatest else (min(lows), min(highs))


def _add(one: End, other: End) -> End:
    # A whole number that is too large for a float cannot be added to infinity.
    return one if isinstance(one, float) else other if isinstance(other, float) else one + other


def _reciprocal(end: End) -> End:
    return 0 if isinstance(end, float) else 1 / Fraction(end)


def _product(left: Bounds, right: Bounds) -> Bounds:
    corners = [_multiply(one, other) for one in left for other in right]
    return min(corners), max(corners)


def _multiply(one: End, other: End) -> End:
    if not one or not other:
        return 0
    if isinstance(one, float) or isinstance(other, float):
        return inf if (one > 0) == (other > 0) else -inf
    return one * other
