"""Takes weighted states of a walk through one pass, a stage at a time.

Between stages, a row holds the values that are still to be read, and rows that have become equal merge.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from rulec.immutable import immutable
from rulec.model.expressions import Apply, Assign, Expr, Var
from rulec.model.operators import Op
from rulec.model.types import NOTHING, ListOf
from rulec.odds.budget import Budget, cost_of_weights
from rulec.odds.distribution import Distribution, Refusal, certain
from rulec.odds.engine.chains import Row, State
from rulec.odds.engine.pass_stages import Pass, Stage, read_by, stages_of, written_by

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator


@dataclass(eq=False, slots=True)
class _Box:
    """Stands for a record or list within a state. Equal values share one box, which is much quicker to compare."""

    value: Any


class Boxes:
    def __init__(self) -> None:
        self._boxes: dict[tuple[Var, Any], _Box] = {}

    def packed(self, variables: Sequence[Var], values: Sequence[Any]) -> State:
        return tuple([self._packed(var, value) for var, value in zip(variables, values, strict=True)])

    def _packed(self, var: Var, value: Any) -> Any:
        if value is None or isinstance(value, (int, str, Fraction)):
            return value
        return self._boxes.setdefault((var, value), _Box(value))


def unpacked(state: State) -> State:
    return tuple([each.value if type(each) is _Box else each for each in state])


def picker(columns: Sequence[Var], wanted: Sequence[Var]) -> Callable[[State], State]:
    """Return a function that takes the `wanted` values from a row of the `columns`."""
    places = [columns.index(var) for var in wanted]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def listed(values: Sequence[Expr]) -> Expr:
    return Apply(ListOf(NOTHING), tuple(values), Op.ITEMS)


@immutable
class _Step:
    """A compiled stage. `work` takes the values of `reads`, and gives the odds of a tuple of those in `writes`."""

    reads: tuple[Var, ...]
    writes: tuple[Var, ...]
    work: Callable[..., Distribution]
    arguments: tuple[Var, ...]  # These are the ones among `reads` that come from the row.
    arguments_of: Callable[[State], State]
    staying: Callable[[State], State]


class PassPlan:
    """A compiled pass. A state holds the values of `tallies`, and `outside` are the other variables that are read."""

    def __init__(self, evaluator: "Evaluator", part: Pass, condition: Expr) -> None:
        stages = stages_of(evaluator, part)
        tally_of = {result: tally for tally, result in part.results.items()}
        unchanged = [var for var in part.tallies if var not in part.results]
        # A state lists the tallies in the order in which a pass leaves them.
        changed = [tally_of[var] for stage in stages for var in written_by(stage) if var in tally_of]
        self.tallies = columns = (*unchanged, *changed)
        test = evaluator.giving(condition)
        self.test = _compiled(evaluator, [test], columns, (), (test.var,), tally_of)
        self.steps: list[_Step] = []
        inside = set(columns)
        for place, stage in enumerate(stages):
            live = {*unchanged, *tally_of}.union(*map(read_by, stages[place + 1 :]))
            staying, writes = ([var for var in each if var in live] for each in (columns, written_by(stage)))
            self.steps.append(_compiled(evaluator, stage, columns, staying, writes, tally_of))
            columns = (*staying, *writes)
            inside.update(writes)
        self.outside = tuple(var for step in (self.test, *self.steps) for var in step.reads if var not in inside)


def _compiled(
    evaluator: "Evaluator",
    stage: Stage,
    columns: Sequence[Var],
    staying: Sequence[Var],
    writes: Sequence[Var],
    tally_of: Mapping[Var, Var],
) -> _Step:
    only = stage[0]
    if len(stage) == len(writes) == 1 and isinstance(only, Assign) and not evaluator.effects.rolls(only.value):
        value = evaluator.value(only.value)
        reads = value.reads

        def work(*values: Any) -> Distribution:
            return evaluator.caught(lambda: certain((value.work(*values),)))
    else:
        steps = evaluator.steps([*stage, evaluator.giving(listed(writes))])
        reads, work = steps.reads, steps.work
    arguments = tuple(var for var in reads if var in columns)
    kept_as = tuple(tally_of.get(var, var) for var in writes)
    return _Step(reads, kept_as, work, arguments, picker(columns, arguments), picker(columns, staying))


# The odds of a stage: the weight of each tuple of values, that of each refusal, and their total.
_Result = tuple[list[tuple[State, int]], list[tuple[Refusal, int]], int]


def _cost_of_holding(value: object) -> int:
    """A list or a text may take more room with every pass, and a fraction is slow to look up, the more so if long."""
    if isinstance(value, (tuple, str)):
        return len(value)
    return 150 + value.denominator.bit_length() if type(value) is Fraction else 0


class _Results(dict[State, _Result]):
    """The odds of one stage for each value of its arguments, worked out when they are first asked for."""

    def __init__(self, step: _Step, scope: Mapping[Var, Any], boxes: Boxes, budget: Budget) -> None:
        self.step, self._scope, self._boxes, self._budget = step, dict(scope), boxes, budget

    def __missing__(self, arguments: State) -> _Result:
        step, scope = self.step, self._scope
        scope.update(zip(step.arguments, unpacked(arguments), strict=True))
        odds = step.work(*[scope[var] for var in step.reads])
        pairs = odds.weights.items()
        outcomes = [(self._boxes.packed(step.writes, each), weight) for each, weight in pairs if type(each) is tuple]
        costs = (_cost_of_holding(value) for each, _ in outcomes for value in unpacked(each))
        self._budget.spend(120 + 15 * len(pairs) + sum(costs))
        result = self[arguments] = outcomes, [pair for pair in pairs if type(pair[0]) is Refusal], odds.total
        return result


@immutable(slots=True)
class Stopped:
    """The ending in which `while` fails, with the values of the tallies that are wanted."""

    state: State


class Passes:
    """Makes the passes of one walk, whose outside variables have the values in `scope`."""

    def __init__(
        self, plan: PassPlan, wanted: Sequence[Var], scope: Mapping[Var, Any], boxes: Boxes, budget: Budget
    ) -> None:
        self._budget, self._wanted = budget, picker(plan.tallies, wanted)
        self._test, *self._stages = (_Results(step, scope, boxes, budget) for step in (plan.test, *plan.steps))

    def row_of(self, state: State) -> Row:
        going, ended, _ = self.advance({state: 1})
        return going | ended

    def advance(self, states: Row, bits: int = 0) -> tuple[Row, Row, int]:
        """Return the states one pass later, the endings reached, and the factor by which all weights have grown."""
        rows: Row = {}
        ended: Row = {}
        cost = cost_of_weights(bits) / 2
        results, grown = self._results(self._test, states, ended, cost)
        for (state, weight), (outcomes, _, total) in zip(states.items(), results, strict=True):
            for (holds,), ways in outcomes:
                into, key = (rows, state) if holds else (ended, Stopped(self._wanted(state)))
                into[key] = into.get(key, 0) + weight * ways * (grown // total)
        for stage in self._stages:
            if not rows:
                break
            results, scale = self._results(stage, rows, ended, cost)
            grown *= scale
            later: Row = {}
            get = later.get
            for base, weight, (outcomes, _, total) in zip(
                map(stage.step.staying, rows), rows.values(), results, strict=True
            ):
                share = weight if total == scale else weight * (scale // total)
                for values, ways in outcomes:
                    row = base + values
                    later[row] = get(row, 0) + share * ways
                if len(outcomes) > 1:
                    self._budget.hold(len(later), bits)
            rows = later
        return rows, ended, grown

    def _results(self, stage: _Results, rows: Row, ended: Row, cost: float) -> tuple[list[_Result], int]:
        """Return the stage's odds for each row, and a total that suits them all. Scale `ended`, and add refusals."""
        results = list(map(stage.__getitem__, map(stage.step.arguments_of, rows)))
        outcomes, refusals, totals = zip(*results, strict=True)
        scale = lcm(*set(totals))
        self._budget.spend(10 + (len(rows) + sum(map(len, outcomes))) * cost)
        if scale > 1:
            for ending in ended:
                ended[ending] *= scale
        if any(refusals):
            for weight, refused, total in zip(rows.values(), refusals, totals, strict=True):
                for refusal, ways in refused:
                    ended[refusal] = ended.get(refusal, 0) + weight * ways * (scale // total)
        return results, scale
