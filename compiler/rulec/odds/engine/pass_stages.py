"""Splits one pass of a walk into stages, each of which reads as little of the walk's state as it can.

A stage is worked out once for each different value of what it reads, however many states there are. So steps that do
not depend on the state join the step that uses them, and what a rolling step works out from the state becomes a stage
of its own. In `if dealt < theirs and d20 >= 12 then d8 else 0`, the dice are then rolled for just two cases: those in
which `dealt < theirs` holds, and those in which it does not.

Steps that may refuse never change places with each other, so the first refusal stays the first.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.immutable import immutable
from rulec.model.expressions import Assign, Each, Expr, Statement, Var, Walk, formulas_in, is_op, reads, within
from rulec.model.operators import Op
from rulec.model.types import ListOf

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

Stage = list[Statement]


def read_by(block: Sequence[Statement]) -> set[Var]:
    return set(reads(*formulas_in(block)))


def written_by(block: Sequence[Statement]) -> list[Var]:
    written = (
        (each.var,) if isinstance(each, Assign) else each.carried if isinstance(each, Walk) else () for each in block
    )
    return [var for each in written for var in each]


@immutable
class Pass:
    """The part of a walk's pass that matters to some `tallies`. `results` holds the new value of each that changes."""

    tallies: tuple[Var, ...]
    statements: tuple[Statement, ...]
    results: dict[Var, Var]


def needed_part(evaluator: "Evaluator", walk: Walk, wanted: Collection[Var]) -> Pass:
    """Keep only the tallies and steps that can affect the `wanted` variables, the walk's course or a refusal."""
    assert walk.condition
    may_refuse = evaluator.refusals_of.may_refuse
    updates = {each.var: evaluator.giving(each.value) for each in walk.updates}
    needed, count = {*wanted, *reads(walk.condition)}, -1
    kept: list[Statement] = []
    while count < len(needed):
        count, kept = len(needed), []
        needed.update(update.var for tally, update in updates.items() if tally in needed)
        for each in reversed([*walk.body, *updates.values()]):
            if not needed.isdisjoint(written_by([each])) or may_refuse(*formulas_in([each])):
                kept.insert(0, each)
                needed |= read_by([each])
    tallies = tuple(var for var in walk.carried if var in needed)
    return Pass(tallies, tuple(kept), {var: updates[var].var for var in tallies if var in updates})


def stages_of(evaluator: "Evaluator", part: Pass) -> list[Stage]:
    varying = {*part.tallies, *written_by(part.statements)}
    stages: list[Stage] = []
    for group in _grouped(evaluator, part):
        if evaluator.effects.rolls(*formulas_in(group)):
            stages += _split(evaluator, group, varying.difference(written_by(group)))
            continue
        # Working a value out early lets the values that it reads be dropped, and more outcomes merge.
        place, read = len(stages), read_by(group)
        while place and read.isdisjoint(written_by(stages[place - 1])):
            if both_may_refuse(evaluator, group, stages[place - 1]):
                break
            place -= 1
        stages.insert(place, group)
    return stages


def both_may_refuse(evaluator: "Evaluator", *blocks: Sequence[Statement]) -> bool:
    return all(evaluator.refusals_of.may_refuse(*formulas_in(block)) for block in blocks)


def _grouped(evaluator: "Evaluator", part: Pass) -> list[Stage]:
    """Give each statement a stage, except that a step which ignores the state joins the only stage that reads it."""
    of_state = set(part.tallies)
    for each in part.statements:
        if not of_state.isdisjoint(read_by([each])):
            of_state.update(written_by([each]))
    groups: list[Stage] = []
    for each in reversed(part.statements):
        is_free = isinstance(each, Assign) and each.var not in of_state
        users = [place for place, group in enumerate(groups) if is_free and read_by(group) & {*written_by([each])}]
        passed = [statement for group in groups[: users[0]] for statement in group] if users else []
        if len(users) == 1 and not both_may_refuse(evaluator, [each], passed):
            groups[users[0]].insert(0, each)
        else:
            groups.insert(0, [each])
    return groups


def _split(evaluator: "Evaluator", group: Stage, varying: set[Var]) -> list[Stage]:
    """Return a stage for each plain formula over the `varying` values within the group, and then the rest of it."""
    ahead: list[Stage] = []
    inner = {*written_by(group), *(each.item for each in within(*formulas_in(group)) if isinstance(each, Each))}

    def is_plain(expr: Expr) -> bool:
        # A value that a test has shown not to be none cannot be read ahead of that test.
        is_guarded = any(is_op(each, Op.KNOWN) for each in within(expr))
        is_idle = not (evaluator.effects.rolls(expr) or evaluator.refusals_of.may_refuse(expr))
        return is_idle and not is_guarded and not isinstance(expr.type, ListOf) and inner.isdisjoint(reads(expr))

    def lifted(expr: Expr) -> Expr:
        if isinstance(expr, Var) or varying.isdisjoint(reads(expr)):
            return expr
        if not is_plain(expr):
            return expr.given(map(lifted, expr.args))
        ahead.append([step := evaluator.giving(expr)])
        return step.var

    rest = [replace(each, value=lifted(each.value)) if isinstance(each, Assign) else each for each in group]
    return [*ahead, rest]
