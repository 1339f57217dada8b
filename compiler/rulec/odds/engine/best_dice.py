"""Brings the many ways of writing "the best few of these dice" to one form, which `lists` can fold as it is thrown.

For example, these steps become `sum(highest([d12, d10, d8], 2))`:

    a: d12
    ranked: sort([a, d10, d8])
    total: ranked[2] + ranked[3]
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulec.model.expressions import (
    Apply,
    Assign,
    Const,
    Each,
    Expr,
    Pool,
    Statement,
    Var,
    Walk,
    constant,
    formulas_in,
    is_op,
    within,
)
from rulec.model.operators import Op
from rulec.model.types import INT, ListOf, is_whole
from rulec.odds.engine.facts import RANKINGS
from rulec.odds.engine.rewriting import rewritten

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator


def gathered(evaluator: "Evaluator", statements: list[Statement]) -> list[Statement]:
    """Move each roll that only serves one ranking into that ranking, and narrow rankings to the places read."""
    steps = list(statements)
    if len(steps) == 1 or not any(isinstance(step, Assign) and evaluator.facts(step.value).ranks for step in steps):
        return steps
    # Going backwards gathers a ranking's dice into it. Only then is its length known, so that takes a second round.
    for _ in range(2):
        for at in reversed(range(len(steps) - 1)):
            if isinstance(step := steps[at], Assign) and evaluator.rolls(step.value):
                narrow, *later = _narrowed(step, steps[at + 1 :])
                steps[at:] = _moved(evaluator, narrow, later)
    return steps


def _moved(evaluator: "Evaluator", step: Statement, later: list[Statement]) -> list[Statement]:
    assert isinstance(step, Assign)
    readers = [at for at, each in enumerate(later) if step.var in evaluator.variables(*formulas_in([each]))]
    if len(readers) != 1 or not isinstance(reader := later[readers[0]], Assign):
        return [step, *later]
    is_ranked = step.var in _ranked(reader.value, evaluator.facts(step.value).ranks)
    if not is_ranked or sum(each is step.var for each in within(reader.value)) > 1:
        return [step, *later]
    if evaluator.may_refuse(step.value):
        # Nothing that it would move past may refuse, or another refusal could come first.
        passed = later[: readers[0] + 1]
        if not all(isinstance(each, Assign) and not evaluator.may_refuse(each.value) for each in passed):
            return [step, *later]
    moved = rewritten(reader, lambda expr: step.value if expr is step.var else None)
    return [moved if each is reader else each for each in later]


def _ranked(expr: Expr, is_inside: bool) -> Iterator[Expr]:
    """Yield the lists and items that a ranking is sure to read, once. With `is_inside`, a plain sum counts as one."""
    if not isinstance(expr, Apply):
        return
    if expr.op in RANKINGS or expr.op is Op.SUM and is_inside:
        yield from _joined(expr.args[0])
    for arg in expr.args:
        yield from _ranked(arg, is_inside)


def _joined(items: Expr) -> Iterator[Expr]:
    yield items
    if is_op(items, Op.ITEMS):
        yield from items.args
    elif is_op(items, Op.ADD):
        for arg in items.args:
            yield from _joined(arg)


def _length(items: Expr) -> int | None:
    """Return how many items the list has, if that is plain from how it is written."""
    if is_op(items, Op.ITEMS):
        return len(items.args)
    if isinstance(items, Pool):
        return None if items.keep or items.explode else _number(items.args[0])
    if is_op(items, Op.SORT) or isinstance(items, Each) and len(items.args) == 2:
        return _length(items.args[0])
    if is_op(items, Op.ADD, Op.HIGHEST, Op.LOWEST):
        first, second = _length(items.args[0]), (_length if items.op is Op.ADD else _number)(items.args[1])
        if first is not None and second is not None and second >= 0:
            return first + second if items.op is Op.ADD else min(first, second)
    return None


def _number(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, Const) and type(expr.value) is int else None


def _place(expr: Expr, var: Var) -> int | None:
    return _number(expr.args[1]) if is_op(expr, Op.INDEX) and expr.args[0] is var else None


def _terms(expr: Expr) -> list[Expr]:
    return [term for arg in expr.args for term in _terms(arg)] if is_op(expr, Op.ADD) else [expr]


def _narrowed(step: Assign, later: list[Statement]) -> list[Statement]:
    """If a ranked list is only read at fixed places, keep just the end that holds them, and sum it where they are."""
    ranking, var = step.value, step.var
    if not is_op(ranking, *RANKINGS) or not isinstance(ranking.type, ListOf) or not is_whole(ranking.type.item):
        return [step, *later]
    length, inside = _length(ranking), list(within(*formulas_in(later)))
    places = [place for each in inside if (place := _place(each, var)) is not None]
    if not length or not places or len(places) < inside.count(var) or any(isinstance(each, Walk) for each in later):
        return [step, *later]
    if min(places) < 1 or max(places) > length:
        return [step, *later]
    from_top = ranking.op is Op.SORT and length - min(places) + 1 < max(places)
    many = length - min(places) + 1 if from_top else max(places)
    op = Op.HIGHEST if from_top or ranking.op is Op.HIGHEST else Op.LOWEST
    narrow, item = Apply(ranking.type, (ranking.args[0], constant(INT, many)), op), ranking.type.item

    def read(expr: Expr) -> Expr | None:
        place, terms = _place(expr, var), _terms(expr)
        others = [term for term in terms if _place(term, var) is None]
        if len(terms) - len(others) == len(places) == len(set(places)) == many:
            total: Expr = Apply(item if many == 1 else INT, (var,), Op.SUM)
            for other in others:
                total = expr.given((total, other))
            return total
        return None if place is None else expr.given((var, constant(INT, length + 1 - place if from_top else place)))

    return [Assign(var, narrow, (), step.span), *(rewritten(each, read) for each in later)]
