"""Runs a plan's instructions over probability distributions, by variable elimination.

The state is a set of independent tables. Each table (`_Joint`) has a column for each of some variables, and a weight
for each combination of their values. An instruction multiplies together only the tables that it reads, computes its
result for each row, and drops the columns that no later instruction reads. Rows that have become equal merge.

For example, after `a: d6` and `b: d6` there are two tables of 6 rows. `c: max(a, b)` joins them into 36 rows. If
neither `a` nor `b` is read again, the rows merge into 6, with the weights 1, 3, 5, 7, 9, 11. If `a` is read later, its
column stays and 21 rows of (a, c) remain, which preserves the correlation between the two.

Rows on which the rule refuses are removed, and their probability is recorded separately.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, compress, islice, repeat, starmap
from math import lcm, prod
from operator import itemgetter, mul, not_
from random import Random
from typing import Any

from rulec.immutable import immutable
from rulec.model.expressions import Var
from rulec.odds.budget import MOST_OUTCOMES, Budget, TooLarge, cost_of_weights
from rulec.odds.dice.convolution import negated, summed
from rulec.odds.distribution import Distribution, Refusal, certain

Row = tuple[Any, ...]
_ROWS_BETWEEN_CHECKS = 10_000
_ROWS_WORTH_SAMPLING, _SAMPLED_ROWS = 2000, 30


@dataclass(eq=False)
class Instruction:
    """One operation, which calls `work` with the values of `reads` and stores the result in `writes`.

    `work` returns a value, or a Distribution of values if `draws` is set. With `gives_many`, each value is a tuple with
    an item for each variable written. `sign` is 1 for integer addition and −1 for subtraction, which can use
    convolution. `live` holds the variables that later instructions read.
    """

    reads: tuple[Var, ...]
    writes: tuple[Var, ...]
    work: Callable[..., Any]
    draws: bool = False
    gives_many: bool = False
    sign: int = 0
    live: frozenset[Var] = field(default_factory=frozenset)


@immutable
class Plan:
    reads: tuple[Var, ...]
    instructions: Sequence[Instruction]
    result: Var


class _Joint:
    """The joint distribution of some variables, given that the rule has not refused.

    A table of one column may be given as a Distribution, whose rows are made only if they are needed.
    """

    def __init__(self, columns: tuple[Var, ...], rows: dict[Row, int] | Distribution, total: int) -> None:
        self.columns, self.held, self.total = columns, rows, total

    @property
    def rows(self) -> dict[Row, int]:
        if isinstance(self.held, Distribution):
            self.held = dict(zip(zip(self.held.weights), self.held.weights.values(), strict=True))
        return self.held

    def weights(self) -> Collection[int]:
        return (self.held.weights if isinstance(self.held, Distribution) else self.held).values()

    def by_column(self) -> dict[Var, Iterable[Any]]:
        """Return each variable's values, in the order of `weights`."""
        if isinstance(self.held, Distribution):
            return {self.columns[0]: self.held.weights}
        return {var: list(map(itemgetter(at), self.held)) for at, var in enumerate(self.columns)}

    def alone(self) -> Distribution:
        """Return a one-column table as a Distribution."""
        if isinstance(self.held, Distribution):
            return self.held
        return Distribution({row[0]: weight for row, weight in self.held.items()}, self.total)


def unchanged(value: Any) -> Any:
    """Return the value. An instruction with this as its work only renames a variable."""
    return value


def _merged(rows: Iterable[Any], weights: Iterable[int]) -> dict[Any, int]:
    """Add up the weights of equal rows."""
    merged: dict[Any, int] = {}
    pairs, held = zip(rows, weights, strict=True), merged.get
    for first, share in pairs:
        merged[first] = held(first, 0) + share
        for row, weight in islice(pairs, _ROWS_BETWEEN_CHECKS):
            merged[row] = held(row, 0) + weight
        if len(merged) > MOST_OUTCOMES:
            raise TooLarge
    return merged


def run(plan: Plan, values: Sequence[Any], budget: Budget, refusals: tuple[type[Exception], ...]) -> Distribution:
    """Return the distribution of the plan's result, given the values of the variables that it reads."""
    budget.spend(8 + 4 * len(plan.instructions))
    state = _State(dict(zip(plan.reads, values, strict=True)), budget, refusals)
    for instruction in plan.instructions:
        state.follow(instruction)
        if not state.survival:
            break
    return state.distribution_of(plan.result)


class _State:
    """The variables of a running plan: those in `known` have one value, and those in `joints` are random.

    `survival` is the probability that the rule has not refused so far, and `refused` is that of each refusal.
    """

    def __init__(self, known: dict[Var, Any], budget: Budget, refusals: tuple[type[Exception], ...]) -> None:
        self.known, self.budget, self.refusals = known, budget, refusals
        self.joints: dict[Var, _Joint] = {}
        self.survival: Fraction | int = 1
        self.refused: dict[Refusal, Fraction] = {}

    def follow(self, instruction: Instruction) -> None:
        """Run one instruction, by the cheapest method that applies."""
        known = self.known
        joints = [self.joints[var] for var in instruction.reads if var not in known]
        if not joints and not instruction.draws:
            self._work_out(instruction)
            return
        if not joints and instruction.writes and instruction.live.issuperset(instruction.writes):
            self._draw_alone(instruction)
            return
        joints = list(dict.fromkeys(joints)) if len(joints) > 1 else joints
        # Each variable read for the last time is a 1-tuple here, to compare with the columns of a one-column table.
        last_reads = [(var,) for var in instruction.reads if var not in instruction.live]
        if instruction.work is unchanged and last_reads and instruction.writes[0] in instruction.live:
            self._rename(joints[0], instruction)
        elif instruction.sign and len(joints) == 2 and [joint.columns for joint in joints] == last_reads:
            second = joints[1].alone() if instruction.sign > 0 else negated(joints[1].alone())
            self._keep(instruction.writes, summed([(joints[0].alone(), 1), (second, 1)], self.budget))
        else:
            self._advance(instruction, joints[0] if len(joints) == 1 else self._joined(joints))

    def _work_out(self, instruction: Instruction) -> None:
        try:
            self.known[instruction.writes[0]] = instruction.work(*[self.known[var] for var in instruction.reads])
        except self.refusals as error:
            self._settle((), {}, {Refusal(str(error)): 1})

    def _rename(self, joint: _Joint, instruction: Instruction) -> None:
        columns = tuple([instruction.writes[0] if var is instruction.reads[0] else var for var in joint.columns])
        self.joints.update(dict.fromkeys(columns, _Joint(columns, joint.held, joint.total)))

    def _keep(self, column: tuple[Var, ...], distribution: Distribution) -> None:
        """Store a new table of one column, in which nothing refuses."""
        if len(distribution.weights) == 1:
            (self.known[column[0]],) = distribution.weights
        else:
            self.joints[column[0]] = _Joint(column, distribution, distribution.total)

    def _draw_alone(self, instruction: Instruction) -> None:
        """Run a roll whose arguments are all known. Its outcomes form a new, independent table."""
        try:
            distribution = instruction.work(*[self.known[var] for var in instruction.reads])
        except self.refusals as error:
            distribution = certain(Refusal(str(error)))
        weights, bits = distribution.weights, distribution.total.bit_length()
        self.budget.hold(len(weights), bits)
        self.budget.spend(3 + len(weights) * (1 + cost_of_weights(bits)))
        refused = {}
        if distribution.may_refuse:
            refused = {value: weight for value, weight in weights.items() if type(value) is Refusal}
            weights = {value: weight for value, weight in weights.items() if value not in refused}
        elif not instruction.gives_many:
            self._keep(instruction.writes, distribution)
            return
        rows = dict(zip(weights if instruction.gives_many else zip(weights), weights.values(), strict=True))
        self._settle(instruction.writes, rows, refused)

    def _joined(self, joints: Sequence[_Joint]) -> _Joint:
        """Return the product of the tables."""
        total, size = prod([joint.total for joint in joints]), prod([len(joint.rows) for joint in joints])
        self.budget.hold(size, total.bit_length())
        self.budget.foresee(4 * size)
        columns: tuple[Var, ...] = ()
        rows: dict[Row, int] = {(): 1}
        for joint in joints:
            more = joint.rows.items()
            rows = {row + rest: weight * share for row, weight in rows.items() for rest, share in more}
            columns += joint.columns
        return _Joint(columns, rows, total)

    def _advance(self, instruction: Instruction, joint: _Joint) -> None:
        """Apply the instruction to every row, drop the columns that are no longer live, and merge equal rows."""
        columns, live = joint.by_column(), instruction.live
        weights: Iterable[int] = joint.weights()
        size = len(joint.weights())
        self.budget.spend(size * (3 + cost_of_weights(joint.total.bit_length())))
        staying = tuple([var for var in joint.columns if var in live and var not in self.known])
        written = tuple([var for var in instruction.writes if var in live])
        arguments = [repeat(self.known[var], size) if var in self.known else columns[var] for var in instruction.reads]
        calls: Iterable[Row] = zip(*arguments, strict=True) if arguments else repeat((), size)
        if instruction.draws and size > _ROWS_WORTH_SAMPLING:
            self._foresee_outcomes(instruction.work, calls := list(calls))
        results = self._results(instruction.work, iter(calls))
        kept: list[Iterable[Any]] = [columns[var] for var in staying]
        if instruction.draws:
            sizes, results, weights = self._unfolded(results, joint)
            kept = [chain.from_iterable(map(repeat, column, sizes)) for column in kept]
        refused: dict[Refusal, int] = {}
        if Refusal in map(type, results):
            weights = list(weights)
            stands = [type(each) is not Refusal for each in results]
            refused = _merged(compress(results, map(not_, stands)), compress(weights, map(not_, stands)))
            results, weights = list(compress(results, stands)), compress(weights, stands)
            kept = [compress(column, stands) for column in kept]
        if instruction.gives_many:
            kept += [map(itemgetter(instruction.writes.index(var)), results) for var in written]
        elif written:
            kept.append(results)
        if len(kept) == 1 and not refused:
            self._keep(staying + written, Distribution(merged := _merged(kept[0], weights), sum(merged.values())))
        else:
            rows = zip(*kept, strict=True) if kept else repeat((), len(results))
            self._settle(staying + written, _merged(rows, weights), refused)

    def _foresee_outcomes(self, work: Callable[..., Any], calls: Sequence[Row]) -> None:
        """Make the roll for a sample of the rows, and refuse at once if all their outcomes would be far too many."""
        # Evenly spaced rows could all share one face of some die. The seed gives every run the same verdict.
        sample = self._results(work, iter(Random(0).sample(calls, _SAMPLED_ROWS)))
        # This errs on the low side: it takes the smallest size, and each outcome costs at least two units.
        fewest = min(len(each.weights) if type(each) is Distribution else 1 for each in sample)
        self.budget.foresee(len(calls) * fewest)

    def _unfolded(self, results: Sequence[Any], joint: _Joint) -> tuple[list[int], list[Any], Iterable[int]]:
        """Expand each row into one entry for each outcome of its roll. Return their numbers, outcomes and weights."""
        distributions = [each if type(each) is Distribution else certain(each) for each in results]
        scale = lcm(*{distribution.total for distribution in distributions})
        bits, sizes = (joint.total * scale).bit_length(), [len(distribution.weights) for distribution in distributions]
        self.budget.hold(min(sum(sizes), MOST_OUTCOMES), bits)
        self.budget.spend(sum(sizes) * (1 + cost_of_weights(bits)))
        shares = [weight * (scale // each.total) for weight, each in zip(joint.weights(), distributions, strict=True)]
        outcomes = [each.weights for each in distributions]
        ways = chain.from_iterable([each.values() for each in outcomes])
        return (
            sizes,
            list(chain.from_iterable(outcomes)),
            map(mul, chain.from_iterable(map(repeat, shares, sizes)), ways),
        )

    def _results(self, work: Callable[..., Any], calls: Iterator[Row]) -> list[Any]:
        results: list[Any] = []
        while True:
            try:
                # A refusal leaves the results so far in place, and the next round goes on with the call after it.
                results.extend(starmap(work, calls))
            except self.refusals as error:
                results.append(Refusal(str(error)))
            else:
                return results

    def _settle(self, columns: tuple[Var, ...], rows: dict[Row, int], refused: Mapping[Refusal, int]) -> None:
        """Store a new table, and account for the rows that refused. A table of one row becomes known values."""
        total = sum(rows.values())
        if refused:
            whole = total + sum(refused.values())
            for refusal, weight in refused.items():
                self.refused[refusal] = self.refused.get(refusal, 0) + self.survival * Fraction(weight, whole)
            self.survival *= Fraction(total, whole)
        if len(rows) == 1:
            self.known.update(zip(columns, next(iter(rows)), strict=True))
        else:
            self.joints.update(dict.fromkeys(columns, _Joint(columns, rows, total)))

    def distribution_of(self, result: Var) -> Distribution:
        """Return the distribution of one variable, with the refusals added back as outcomes."""
        distribution = Distribution({}, 1)
        if self.survival:
            distribution = certain(self.known[result]) if result in self.known else self.joints[result].alone()
        if not self.refused:
            return distribution
        share = Fraction(self.survival, distribution.total)
        total = lcm(share.denominator, *(chance.denominator for chance in self.refused.values()))
        factor = int(share * total)
        weights = {value: weight * factor for value, weight in distribution.weights.items()}
        return Distribution(weights | {refusal: int(chance * total) for refusal, chance in self.refused.items()}, total)
