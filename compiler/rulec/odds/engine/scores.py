"""The odds of the commonest kind of pool, in which each die earns a score of its own and the scores are added up.

For example, `count(face >= 5 for face in faces(8d6))` scores each face as 0 or 1. One die then has the weights
{0: 4, 1: 2}, and the answer is the sum of eight such dice. `tallies` handles the lists that are used in richer ways.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from rulec.model.expressions import Apply, Assign, Each, Expr, Pool, Statement, When, formulas_in
from rulec.model.operators import Op
from rulec.model.types import is_whole
from rulec.odds.dice.convolution import summed
from rulec.odds.distribution import Distribution
from rulec.odds.engine.item_formulas import item_formula
from rulec.odds.engine.lists import Scope

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

_TOTALS = (Op.SUM, Op.COUNT)


def with_pools_inline(evaluator: "Evaluator", statements: Sequence[Statement]) -> list[Statement]:
    """If a pool is read only by the next step, and that step sums or counts a loop over it, merge the two steps."""
    steps = [statements[0]]
    for after, reader in enumerate(statements[1:], 2):
        step = steps[-1]
        steps.append(reader)
        if not (isinstance(step, Assign) and isinstance(step.value, (Pool, When)) and isinstance(reader, Assign)):
            continue
        if (loop := _totalled_loop(reader.value)) and loop.args[0] is step.var:
            inside = loop.args[1:]
            later = formulas_in(statements[after:]) if after < len(statements) else ()
            if step.var not in evaluator.variables(*inside, *later):
                total = reader.value.given([loop.given([step.value, *inside])])
                steps[-2:] = [Assign(reader.var, total, (), reader.span)]
    return steps


def total_score(evaluator: "Evaluator", expr: Expr) -> Callable[[Scope], Distribution] | None:
    """Compile the total of a loop over a pool. Return None for any other formula, or if a score may roll or refuse."""
    if not (loop := _totalled_loop(expr)):
        return None
    pool, *inside = loop.args
    if not _is_pool(evaluator, pool) or evaluator.rolls(*inside) or evaluator.may_refuse(*inside):
        return None
    pieces = evaluator.lists.pieces(pool, ordered=False)
    body, *tests = [item_formula(evaluator, each) for each in inside]

    def work(scope: Scope) -> Distribution:
        scores: dict[Any, int] = {}
        parts = []
        for piece, times in pieces(scope):
            evaluator.budget.spend(4 * len(piece.weights) + sum(map(len, piece.weights)))
            weights: dict[int, int] = {}
            for faces, weight in piece.weights.items():
                total = 0
                for face in faces:
                    if face not in scores:
                        scope[loop.item] = face
                        scores[face] = body(scope) if not tests or tests[0](scope) else 0
                    total += scores[face]
                weights[total] = weights.get(total, 0) + weight
            parts.append((Distribution(weights, piece.total), times))
        return summed(parts, evaluator.budget)

    return work


def _totalled_loop(expr: Expr) -> Each | None:
    if (
        isinstance(expr, Apply)
        and expr.op in _TOTALS
        and is_whole(expr.type)
        and isinstance(loop := expr.args[0], Each)
    ):
        return loop
    return None


def _is_pool(evaluator: "Evaluator", items: Expr) -> bool:
    """Say whether the list is the faces of a pool, or of one of several, whose size and choice need no roll."""
    if isinstance(items, When):
        results = (*items.args[1::2], items.args[-1])
        return not evaluator.rolls(*items.args[:-1:2]) and all(_is_pool(evaluator, each) for each in results)
    return isinstance(items, Pool) and not evaluator.rolls(*items.args)
