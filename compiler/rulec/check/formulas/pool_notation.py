"""Warns of `6d10>=7`, which counts successes in many dice rollers, but here compares the total.

A comparison is taken to be meant die by die when the number is one that a single die can show, and the total would
give the same answer nearly every time. `6d10>=7` fails once in a million, while `2d6>=5` fails one time in six.
"""

from fractions import Fraction
from math import comb

from rulec.check.namespace import Namespace
from rulec.diagnostics import quoted
from rulec.model.bounds import bounds_of
from rulec.model.expressions import Apply, Const, Expr, Pool, Var, bare
from rulec.runtime import kept_ranks
from rulec.syntax.formula import tree
from rulec.syntax.formula.other_rollers import other_roller_hint

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
# The chance of the rarer answer, below which the total cannot be what was meant.
_RARE = Fraction(1, 250)
# Dice rollers use no spaces, so more is suspected of that spelling, and most of their usual `>=`.
_RARE_IN_SHORTHAND = Fraction(1, 100)
_RARE_IN_SHORTHAND_FOR_SUCCESSES = Fraction(1, 20)
# With more dice than this, the total is hardly ever as low as one die's top face.
_MANY_DICE = 20
_MOST_DICE_FOR_ALL_ONES = 3


def warn_of_pool_notation(term: tree.Binary, sides: tuple[Expr, ...], namespace: Namespace) -> None:
    """`sides` are the two checked sides of the comparison."""
    dice, number, operator = term.left, term.right, term.operator
    total, limit = map(bare, sides)
    if isinstance(number, tree.Dice):
        dice, number, operator, total, limit = number, dice, _MIRRORED[operator], limit, total
    if not (isinstance(dice, tree.Dice) and isinstance(total, Apply) and isinstance(pool := total.args[0], Pool)):
        return
    between = term.scalar.text[term.left.end : term.right.start]
    is_shorthand = " " not in between or pool.explode
    # A number that has a name is judged by an option's value, or else by both ends of its bounds.
    targets: tuple[object, ...] = bounds_of(limit)
    if isinstance(limit, Var) and limit.kind == "option":
        targets = (namespace.option(limit.name, term.span)[1].value,)
    if all(isinstance(each, int) and _is_die_by_die(pool, operator, each, is_shorthand) for each in targets):
        message = f"{quoted(term.text)} compares the total of the dice, not each die"
        test = f"{operator} {number.text}"
        hint = (
            f"To count the dice, write `count(face {test} for face in faces({dice.text}))`. "
            f"If you mean the total, write `sum(faces({dice.text})) {test}`."
        )
        namespace.report.warn("pool", message, term.span, hint)
    elif dice is term.left and dice.text.endswith("!") and between in (">", ">=", "<", "<="):
        _warn_of_explosion(term, pool, targets, namespace)


def _warn_of_explosion(term: tree.Binary, pool: Pool, targets: tuple[object, ...], namespace: Namespace) -> None:
    """In other rollers, `d6!>5` says which faces explode."""
    if all(isinstance(each, int) and 1 <= each <= (_whole(pool.args[1]) or 0) for each in targets):
        message = f"{quoted(term.text)} compares the total of the dice, and does not say which faces explode"
        total = f"If you mean the total, write `{term.left.text} {term.operator} {term.right.text}`."
        namespace.report.warn("pool", message, term.span, f"{other_roller_hint(term.text)} {total}".strip())


def _whole(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, Const) and isinstance(expr.value, int) else None


def _is_die_by_die(pool: Pool, operator: str, target: int, is_shorthand: bool) -> bool:
    count, sides, *keeps = map(_whole, pool.args)
    if pool.special or sides is None or not 1 <= target <= sides or any(many is None or many < 0 for many in keeps):
        return False
    if count is None:
        return not keeps
    kept = len(kept_ranks(count, tuple((how, many or 0) for how, many in zip(pool.keep, keeps, strict=True))))
    asks_for_all_ones = operator in ("==", "<=") and target == kept <= _MOST_DICE_FOR_ALL_ONES
    if kept < 2 or asks_for_all_ones:
        return False
    if not is_shorthand:
        rare = _RARE
    elif operator in (">", ">="):
        rare = _RARE_IN_SHORTHAND_FOR_SUCCESSES
    else:
        rare = _RARE_IN_SHORTHAND
    return kept > _MANY_DICE or _rarer_chance(kept, sides, operator, target) < rare


def _rarer_chance(count: int, sides: int, operator: str, target: int) -> Fraction:
    """While `top` is no higher than one die's top face, `comb(top, count)` throws have a total of `top` or less."""
    ways = comb(target, count)
    if operator in ("<", ">="):
        ways = comb(target - 1, count)
    elif operator in ("==", "!="):
        ways -= comb(target - 1, count)
    return Fraction(ways, sides**count)
