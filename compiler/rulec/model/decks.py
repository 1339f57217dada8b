"""What is known about a draw from a deck, without running it."""

from collections.abc import Mapping
from math import inf

from rulec.model.bounds import Bounds, bounds_of
from rulec.model.expressions import Call, Const, Each, Expr, Var, When, bare, constant, is_op
from rulec.model.operators import Op
from rulec.model.types import INT, ListOf


def count_of(draw: Call) -> Expr:
    """Return the formula for how many rows a `draw` or `rolls` gives."""
    return draw.args[draw.names.index("_n")] if "_n" in draw.names else constant(INT, 1)


def without_of(draw: Call) -> Expr | None:
    """Return the formula that lists the names of the cards that are out of the deck, if there is one."""
    return draw.args[draw.names.index("_without")] if "_without" in draw.names else None


def length_of(items: Expr, known: Mapping[Expr, Bounds], lengths: Mapping[Var, Bounds]) -> Bounds:
    """Return bounds on the length of a list. `lengths` has those of earlier steps, and `known` their values."""
    items = bare(items)
    if isinstance(items, Var):
        return lengths.get(items, (0, inf))
    if isinstance(items, Const) and isinstance(items.value, tuple):
        return len(items.value), len(items.value)
    if is_op(items, Op.ITEMS):
        return len(items.args), len(items.args)
    if isinstance(items, Call) and items.kind in ("draw", "rolls"):
        low, high = bounds_of(count_of(items), known)
        return max(low, 0), high
    if isinstance(items, Each):
        low, high = length_of(items.args[0], known, lengths)
        return 0 if items.args[2:] else low, high
    if is_op(items, Op.ADD) and isinstance(items.type, ListOf):
        lows, highs = zip(*(length_of(arg, known, lengths) for arg in items.args), strict=True)
        return sum(lows), inf if inf in highs else sum(highs)
    if isinstance(items, When):
        results = (*items.args[1::2], items.args[-1])
        lows, highs = zip(*(length_of(each, known, lengths) for each in results), strict=True)
        return min(lows), max(highs)
    return 0, inf
