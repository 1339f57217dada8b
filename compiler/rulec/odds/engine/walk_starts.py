"""Moves into a walk's `start` the steps that only its `start` reads.

A walk without `for` is solved once for each value of what it reads from outside. With hit points rolled in an earlier
step that would be hundreds of times, while within `start` they are merely the first states of one chain.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.model.expressions import Assign, Statement, Walk
from rulec.odds.engine.pass_stages import both_may_refuse, read_by

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator


def with_starts_inside(evaluator: "Evaluator", statements: list[Statement]) -> list[Statement]:
    if not any(isinstance(each, Walk) and each.is_open for each in statements):
        return statements
    later: list[Statement] = []
    for step in reversed(statements):
        readers = [
            place for place, each in enumerate(later) if isinstance(step, Assign) and step.var in read_by([each])
        ]
        walk = later[readers[0]] if len(readers) == 1 else None
        if isinstance(step, Assign) and isinstance(walk, Walk) and walk.is_open:
            is_read_by_passes = step.var in read_by([replace(walk, start=())])
            if not is_read_by_passes and not both_may_refuse(evaluator, [step], later[: readers[0]]):
                later[readers[0]] = replace(walk, start=(step, *walk.start))
                continue
        later.insert(0, step)
    return later
