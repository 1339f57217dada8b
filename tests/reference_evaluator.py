"""What the trees of random_formulas mean, by the language's manual. It shares no code with the compiler."""

import math
import operator
from decimal import Decimal
from fractions import Fraction

from random_formulas import SIZES, Pool


class Refused(Exception):
    """The rules give no value."""


def _need(condition):
    if not condition:
        raise Refused
    return True


def _rank(value):
    return SIZES.index(value) + 1 if isinstance(value, str) else value


def _sorted(items):
    return tuple(sorted(items, key=_rank))


def _shown(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction) and 10**20 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value)


def _power(base, exponent, whole):
    _need(exponent >= 0 or base and not whole)
    return base**exponent if whole else Fraction(base) ** exponent


_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MEANINGS = {
    **{f"{{}} {sign} {{}}": lambda a, b, test=test: test(_rank(a), _rank(b)) for sign, test in _ORDERS.items()},
    **dict.fromkeys(["[{}]", "[{}, {}]", "[{}, {}, {}]"], lambda *items: items),
    **dict.fromkeys(["sum({})", "count({})"], sum),
    **dict.fromkeys(["{} + {}", "sum({}, {})"], operator.add),
    "{}": sum,
    "faces({})": tuple,
    "list({})": tuple,
    "{} - {}": operator.sub,
    "{} * {}": operator.mul,
    "{} / {}": lambda a, b: _need(b) and Fraction(a) / b,
    "{} mod {}": lambda a, b: _need(b) and a - b * math.floor(Fraction(a) / b),
    "{} ^ {}": lambda a, b: _power(a, b, whole=True),
    "({}) ^ {}": lambda a, b: _power(a, b, whole=False),
    "-{}": operator.neg,
    "abs({})": abs,
    "floor({})": math.floor,
    "ceil({})": math.ceil,
    "trunc({})": math.trunc,
    "round({})": lambda a: math.trunc(a + Fraction(1 if a > 0 else -1, 2)),
    "floor({} / {})": lambda a, b: _need(b) and math.floor(Fraction(a) / b),
    "ceil({} / {})": lambda a, b: _need(b) and math.ceil(Fraction(a) / b),
    "min({}, {})": lambda *items: _sorted(items)[0],
    "max({}, {}, {})": lambda *items: _sorted(items)[-1],
    "min({})": lambda items: _need(items) and _sorted(items)[0],
    "max({})": lambda items: _need(items) and _sorted(items)[-1],
    "clamp({}, {}, {})": lambda a, low, high: _need(_rank(low) <= _rank(high)) and _sorted([a, low, high])[1],
    "{}[{}]": lambda items, place: _need(1 <= place <= len(items)) and items[place - 1],
    "first({})": lambda items: items[0] if items else None,
    "default({}, {})": lambda a, fallback: fallback if a is None else a,
    "default(first({}), {})": lambda items, fallback: (*items, fallback)[0],
    "length({})": len,
    "sort({})": _sorted,
    "lowest({}, {})": lambda items, n: _need(n >= 0) and _sorted(items)[:n],
    "highest({}, {})": lambda items, n: _need(n >= 0) and _sorted(items)[::-1][:n],
    "join({}, {})": lambda items, separator: separator.join(map(_shown, items)),
    "position({})": _rank,
    "shift({}, {})": lambda a, n: SIZES[sorted([0, SIZES.index(a) + n, len(SIZES) - 1])[1]],
    "{}..{}": lambda a, b: SIZES[_rank(a) - 1 : _rank(b)] if a in SIZES else tuple(range(a, b + 1)),
    "{} == {}": operator.eq,
    "{} != {}": operator.ne,
    "{} == none": lambda a: a is None,
    "none != {}": lambda a: a is not None,
    "{} in {}": lambda a, items: a in items,
    "{} not in {}": lambda a, items: a not in items,
    "{} in {}..{}": lambda a, low, high: _rank(low) <= _rank(a) <= _rank(high),
    "{} not in {}..{}": lambda a, low, high: not low <= a <= high,
    "not {}": operator.not_,
    "any({})": any,
    "all({})": all,
}


def evaluate(tree, names, draw):
    """`draw(faces)` gives one of a range of faces."""

    def value(part, **more):
        return evaluate(part, names | more, draw)

    if isinstance(tree, Pool):
        return _faces(tree, value(tree.count), tree.die if isinstance(tree.die, str) else value(tree.die), draw)
    form, *parts = tree
    match form:
        case "name":
            return names[parts[0]]
        case "value":
            return parts[0]
        case "if {} then {} else {}":
            return value(parts[1] if value(parts[0]) else parts[2])
        case "if {} then {} else none":
            return value(parts[1]) if value(parts[0]) else None
        case "{} and {}":
            return value(parts[0]) and value(parts[1])
        case "{} or {}":
            return value(parts[0]) or value(parts[1])
    if form.startswith(("most(", "least(")):
        ranked = [(_rank(value(parts[0], x=x)), x) for x in value(parts[1]) if value(parts[2], x=x)]
        return _need(ranked) and (max if form.startswith("most") else min)(ranked, key=lambda pair: pair[0])[1]
    if " for x in " in form:
        items = tuple(value(parts[0], x=x) for x in value(parts[1]) if value(parts[2], x=x))
        return _MEANINGS[form.replace(" for x in {} if {}", "")](items)
    return _MEANINGS[form](*map(value, parts))


def _faces(pool, count, die, draw):
    _need(count >= 0 and (isinstance(die, str) or die >= 1))
    top = {"%": 100, "F": 1}.get(die) or int(die)

    def throw():
        if die in ("66", "666"):
            return sum(draw(range(1, 7)) * 10**place for place in reversed(range(len(die))))
        return draw(range(-1 if die == "F" else 1, top + 1))

    def chain():
        face = throw()
        if pool.reroll == f"ro{face}":
            face = throw()
        while pool.reroll == f"r{face}":
            face = throw()
        return [face, *(chain() if pool.explode and face == top else ())]

    chains = list(enumerate(chain() for _ in range(count)))
    if pool.keep:
        how, many = pool.keep
        ranked = sorted(chains, key=lambda each: sum(each[1]))[:: -1 if how[1] == "h" else 1]
        chains = sorted(ranked[:many] if how[0] == "k" else ranked[many:])
    return tuple(face for _, faces in chains for face in faces)
