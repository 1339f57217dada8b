"""Computes the odds of a walk (a rule's `for` loop) as a Markov chain.

A state is the tuple of the loop's carried variables that can affect the answer. Each pass replaces every state by the
distribution of its successors, and equal states merge. A state whose `while` test fails is set aside until the end.

For example, take three passes that each add `d2` to `n`, starting from 0, `while: n < 3`. After one pass the weights
are {1: 1, 2: 1}, and after two they are {2: 1, 3: 2, 4: 1}. In the third, 3 and 4 stop and only 2 rolls again, which
gives {3: 5, 4: 3}.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from rulec.immutable import immutable
from rulec.model.expressions import Apply, Expr, Statement, Var, Walk, formulas_in, reads
from rulec.model.operators import Op
from rulec.model.types import NOTHING, ListOf
from rulec.odds.distribution import Distribution, certain, mixed, reduced, weighed
from rulec.odds.engine.joint_states import Instruction
from rulec.odds.engine.lists import Scope
from rulec.odds.engine.open_walks import OpenWalk

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator


@immutable
class _Stopped:
    """A state in which the `while` test has failed, so that later passes leave it alone."""

    state: tuple[Any, ...]


def _tracked(walk: Walk, wanted: set[Var], may_refuse: Callable[[Expr], bool]) -> tuple[Var, ...]:
    """Return the carried variables that can affect the `wanted` variables, the loop's course or a refusal."""
    needed = wanted.union(reads(*formulas_in(walk.body), *([walk.condition] if walk.condition else [])))
    # One needed variable can make another needed. A round for each update is enough to follow the longest chain.
    for _ in walk.updates:
        for update in walk.updates:
            if update.var in needed or may_refuse(update.value):
                needed.update([update.var], reads(update.value))
    return tuple(var for var in walk.carried if var in needed)


def walk_instruction(evaluator: "Evaluator", walk: Walk, source: tuple[Var, ...], wanted: set[Var]) -> Instruction:
    """Return the instruction that runs a walk. `source` holds its list, or the two ends of its range."""
    if walk.is_open:
        tracked = tuple(var for var in walk.carried if var in wanted)
    else:
        tracked = _tracked(walk, wanted, evaluator.refusals_of.may_refuse)
    outside, ending = evaluator.walk_ending(walk, tracked)
    variables = tuple(dict.fromkeys((*source, *outside)))

    def work(*values: Any) -> Distribution:
        scope = dict(zip(variables, values, strict=True))
        items = range(scope[source[0]], scope[source[1]] + 1) if len(source) == 2 else scope[source[0]]
        return ending(items, *(scope[var] for var in outside))

    return Instruction(variables, tracked, work, draws=True, gives_many=True)


def plan_ending(
    evaluator: "Evaluator", walk: Walk, tracked: tuple[Var, ...]
) -> tuple[tuple[Var, ...], Callable[..., Distribution]]:
    """Compile a walk, and return the outside variables that it reads together with a function.

    The function takes the items and those variables' values, and returns the final distribution of `tracked`.
    """
    if walk.is_open:
        planned_walk = OpenWalk(evaluator, walk, tracked)
        return planned_walk.outside, evaluator.remembered(lambda _, *values: planned_walk.ending(*values))
    budget = evaluator.budget
    updates = {each.var: each.value for each in walk.updates}

    def planned(steps: Sequence[Statement], values: Iterable[Any]) -> Any:
        state = Apply(ListOf(NOTHING), tuple(values), Op.ITEMS)
        return evaluator.steps([*steps, evaluator.giving(state)])

    start = planned(walk.start, tracked)
    advance = planned(walk.body, (updates.get(var, var) for var in tracked))
    test = evaluator.distribution(walk.condition) if walk.condition else None
    inner = {walk.item, *walk.carried}
    each_pass = (var for var in (*advance.reads, *(test.reads if test else ())) if var not in inner)
    outside = tuple(dict.fromkeys((*start.reads, *each_pass)))
    first, following = evaluator.in_scope(start), evaluator.in_scope(advance)
    goes_on = evaluator.in_scope(test) if test else lambda scope: certain(True)

    def ending(items: Iterable[Any], *values: Any) -> Distribution:
        scope: Scope = dict(zip(outside, values, strict=True))
        states = first(scope)
        for scope[walk.item] in items:
            budget.spend(10 * len(states.weights))
            parts = [(weight, after(scope, state)) for state, weight in states.weights.items()]
            states = reduced(mixed(parts, budget))
            if not any(type(state) is tuple for state in states.weights):
                break
        return weighed(
            (each.state if type(each) is _Stopped else each, weight) for each, weight in states.weights.items()
        )

    def after(scope: Scope, state: Any) -> Distribution:
        """Return the distribution of the state one pass later. Stopped states and refusals stay as they are."""
        if type(state) is not tuple:
            return certain(state)
        scope.update(zip(tracked, state, strict=True))
        # `holds` is True, False or a Refusal. False stops the walk, and a refusal becomes the outcome.
        ends = [
            (ways, following(scope) if holds is True else certain(holds or _Stopped(state)))
            for holds, ways in goes_on(scope).weights.items()
        ]
        return mixed(ends, budget)

    return outside, evaluator.remembered(ending)
