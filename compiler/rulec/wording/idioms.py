"""Formulas that a rulebook has its own way of saying, such as "Damage − Armour, but no less than 1".

An idiom recognises a whole shape of formula. Any other formula is worded one operation at a time.
"""

import re
from collections.abc import Callable
from fractions import Fraction

from rulec.model.expressions import Apply, Const, Each, Expr, Var, When, is_op, unshown, within
from rulec.model.operators import Op
from rulec.model.types import ListOf, Numeric, without_none
from rulec.runtime import plural_of, read_measure
from rulec.wording.holds import Hold, Said

Words = Callable[[Expr, Hold], str]

_ONE_UNIT = re.compile(r"1 ?([^\W\d][^\d,]*)")
_COUNTED = {
    Op.EQUAL: "{}",
    Op.NOT_EQUAL: "not {}",
    Op.LESS: "below {}",
    Op.AT_MOST: "{} or less",
    Op.GREATER: "above {}",
    Op.AT_LEAST: "{} or more",
}
_GATHERED = {Op.SUM: "total", Op.MAX: "highest", Op.MIN: "lowest"}


def idiom(expr: Apply, words: Words) -> Said | None:
    """Return the formula in a rulebook's words, if it has any for it. `words` words the parts."""
    return next(filter(None, (way(expr, words) for way in _IDIOMS.get(expr.op, ()))), None)


def each_of(item: Var, source: Expr, words: Words) -> str:
    """Say what a loop goes through, as in `Day from 1 to 7` or `Card in Hand`."""
    return f"{item.label} {'from' if is_op(unshown(source), Op.RANGE) else 'in'} {words(source, Hold.PHRASE)}"


def _number(expr: Expr) -> Fraction | None:
    """Return the value of a number that is written out, such as `2`, `-1` or `1/2`."""
    expr = unshown(expr)
    if isinstance(expr, Const) and isinstance(expr.type, Numeric) and isinstance(expr.value, (int, Fraction)):
        return Fraction(expr.value)
    if is_op(expr, Op.NEGATE) and (number := _number(expr.args[0])) is not None:
        return -number
    if is_op(expr, Op.DIVIDE) and all(isinstance(arg, Const) for arg in expr.args):
        top, bottom = map(_number, expr.args)
        return top / bottom if top is not None and bottom else None
    return None


def _is_fixed(expr: Expr) -> bool:
    expr = unshown(expr)
    return _number(expr) is not None or isinstance(expr, Var) and expr.kind == "option"


def _bounded(expr: Apply, words: Words) -> Said | None:
    """`max(1, a - b)` is "A − B, but no less than 1"."""
    items = unshown(expr.args[0])
    if not (is_op(items, Op.ITEMS) and len(items.args) == 2 and isinstance(expr.type, Numeric)):
        return None
    value, bound = sorted(items.args, key=_is_fixed)
    if _is_fixed(value) or not _is_fixed(bound):
        return None
    side = "less" if expr.op is Op.MAX else "more"
    # Two bounds in a row might be read as equals, though the later one wins.
    hold = Hold.PHRASE if is_op(unshown(value), Op.MIN, Op.MAX, Op.CLAMP, Op.DEFAULT) else Hold.CLAUSE
    return f"{words(value, hold)}, but no {side} than {words(bound, Hold.PRODUCT)}", Hold.CLAUSE


def _gathered_field(expr: Apply, words: Words) -> Said | None:
    """`sum(card.worth for card in hand)` is "the total Worth in Hand"."""
    loop = unshown(expr.args[0])
    if not (isinstance(loop, Each) and len(loop.args) == 2):
        return None
    read, owner = unshown(loop.args[1]), f"{loop.item.label}’s "
    if not (is_op(read, Op.FIELD, Op.CELL) and unshown(read.args[0]) is loop.item):
        return None
    if not (label := words(read, Hold.WORD)).startswith(owner):
        return None
    return f"the {_GATHERED[expr.op]} {label.removeprefix(owner)} in {words(loop.args[0], Hold.SIGN)}", Hold.PHRASE


def _counted(expr: Apply, words: Words) -> Said | None:
    """`count(face >= 5 for face in pool)` is "how many of Pool are 5 or more". So is the length of such a list."""
    loop = unshown(expr.args[0])
    if not isinstance(loop, Each) or len(loop.args) != (2 if expr.op is Op.COUNT else 3):
        return None
    source, test = loop.args[0], unshown(loop.args[-1])
    if is_op(test, *_COUNTED) and unshown(test.args[0]) is loop.item and loop.item not in within(test.args[1]):
        wanted = _COUNTED[test.op].format(words(test.args[1], Hold.SIGN))
        return f"how many of {words(source, Hold.SIGN)} are {wanted}", Hold.CLAUSE
    checked = each_of(loop.item, source, words)
    return f"the number of times that {words(test, Hold.LOGIC)}, checking each {checked}", Hold.CASES


def _in_units(expr: Apply, words: Words) -> Said | None:
    """`2d6 * 1 gp` is "2d6 gp"."""
    for count, one in (expr.args, expr.args[::-1]):
        one = unshown(one)
        if not (isinstance(one, Const) and isinstance(one.type, Numeric) and one.type.measure):
            continue
        if found := _ONE_UNIT.fullmatch(one.text):
            unit, many = found[1], plural_of(found[1], "")
            # A short unit such as `gp` is a symbol, which has no plural.
            has_plural = len(unit) > 2 and read_measure(f"1 {many}", one.type.measure.units) == one.value
            return f"{words(count, Hold.WORD)} {many if has_plural else unit}", Hold.PRODUCT
    return None


def _halved(expr: Apply, words: Words) -> Said | None:
    """`might * 1/2` is "half of Might"."""
    if expr.op is Op.DIVIDE:  # Without brackets, that formula is `(might * 1) / 2`.
        top = unshown(expr.args[0])
        is_half = is_op(top, Op.MULTIPLY) and _is_plainly(top.args[1], 1) and _is_plainly(expr.args[1], 2)
        return (f"half of {words(top.args[0], Hold.WORD)}", Hold.PHRASE) if is_half else None
    for whole, share in (expr.args, expr.args[::-1]):
        if _is_plainly(share, Fraction(1, 2)):
            return f"half of {words(whole, Hold.WORD)}", Hold.PHRASE
    return None


def _is_plainly(expr: Expr, number: Fraction | int) -> bool:
    """Say whether this is that number, written out with no unit."""
    return _number(expr) == number and isinstance(expr.type, Numeric) and not expr.type.measure


def _joined(expr: Apply, words: Words) -> Said | None:
    """`hand + more` is "Hand followed by More", since a plus sign would suggest a total."""
    if not isinstance(without_none(expr.type), ListOf):
        return None
    first, then = expr.args
    hold = Hold.PHRASE if is_op(unshown(first), Op.ADD) else Hold.SIGN
    return f"{words(first, hold)} followed by {words(then, Hold.SIGN)}", Hold.PHRASE


def _bonus(expr: Apply, words: Words) -> Said | None:
    """`a + (if helped then 1 else 0)` is "A + (1 if Helped)"."""
    bonus = unshown(expr.args[1])
    if not (type(bonus) is When and len(bonus.args) == 3 and _number(bonus.args[2]) == 0):
        return None
    part = f"({words(bonus.args[1], Hold.PRODUCT)} if {words(bonus.args[0], Hold.LOGIC)})"
    return expr.op.traits.words.format(words(expr.args[0], Hold.SUM), part), Hold.SUM


def _difference(expr: Apply, words: Words) -> Said | None:
    if not is_op(inner := unshown(expr.args[0]), Op.SUBTRACT):
        return None
    one, other = (words(arg, Hold.SIGN) for arg in inner.args)
    return f"the gap between {one} and {other}", Hold.PHRASE


def _neighbour(expr: Apply, words: Words) -> Said | None:
    """`shift(size, -1)` is "1 place before Size in its list"."""
    if not (places := _number(expr.args[1])):
        return None
    distance = f"{abs(places)} {'place' if abs(places) == 1 else 'places'} {'after' if places > 0 else 'before'}"
    return f"{distance} {words(expr.args[0], Hold.WORD)} in its list", Hold.PHRASE


def _emptiness(expr: Apply, words: Words) -> Said | None:
    length = unshown(expr.args[0])
    if not (is_op(length, Op.LENGTH) and _number(expr.args[1]) == 0):
        return None
    amount = "nothing" if expr.op is Op.EQUAL else "something"
    return f"there is {amount} in {words(length.args[0], Hold.SIGN)}", Hold.PHRASE


def _absence(expr: Apply, words: Words) -> Said | None:
    if not is_op(test := unshown(expr.args[0]), Op.IN):
        return None
    listed = is_op(unshown(test.args[1]), Op.ITEMS)
    among = words(test.args[1], Hold.PHRASE if listed else Hold.SIGN)
    return f"{words(test.args[0], Hold.SUM)} is not among {among}", Hold.CLAUSE if listed else Hold.PHRASE


_IDIOMS: dict[Op, tuple[Callable[[Apply, Words], Said | None], ...]] = {
    Op.MAX: (_bounded, _gathered_field),
    Op.MIN: (_bounded, _gathered_field),
    Op.SUM: (_gathered_field,),
    Op.COUNT: (_counted,),
    Op.LENGTH: (_counted,),
    Op.MULTIPLY: (_in_units, _halved),
    Op.DIVIDE: (_halved,),
    Op.ADD: (_joined, _bonus),
    Op.SUBTRACT: (_bonus,),
    Op.ABS: (_difference,),
    Op.SHIFT: (_neighbour,),
    Op.EQUAL: (_emptiness,),
    Op.NOT_EQUAL: (_emptiness,),
    Op.GREATER: (_emptiness,),
    Op.NOT: (_absence,),
}
