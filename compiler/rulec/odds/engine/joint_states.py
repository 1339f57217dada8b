"""Runs a plan's instructions over probability distributions, by variable elimination.

The state is a set of independent tables. Each table (`_Joint`) has a column for each of some variables, and a weight
for each combination of their values. An instruction multiplies together only the tables that it reads, computes its
result for each row, and drops the columns that no later instruction reads. Rows that have become equal merge.

For example, after `a: d6` and `b: d6` there are two tables of 6 rows. `c: max(a, b)` joins them into 36 rows. If
neither `a` nor `b` is read again, the rows merge into 6, with the weights 1, 3, 5, 7, 9, 11. If `a` is read later, its
column stays and 21 rows of (a, c) remain, which preserves the correlation between the two.

Rows on which the rule refuses are removed, and their probability is recorded separately.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, repeat
from math import lcm, prod
from operator import itemgetter
from typing import Any

from rulec.model.expressions import Var
from rulec.odds.budget import MOST_OUTCOMES, Budget, TooLarge, cost_of_weights
from rulec.odds.dice.convolution import negated, summed
from rulec.odds.distribution import Distribution, Refusal, certain

Row = tuple[Any, ...]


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


@dataclass(frozen=True)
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

    def alone(self) -> Distribution:
        """Return a one-column table as a Distribution."""
        if isinstance(self.held, Distribution):
            return self.held
        return Distribution({row[0]: weight for row, weight in self.held.items()}, self.total)


def unchanged(value: Any) -> Any:
    """Return the value. An instruction with this as its work only renames a variable."""
    return value


def _picker(places: Sequence[int]) -> Callable[[Row], Row]:
    """Return a function that takes the items at `places` from a row, always as a tuple."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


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
        joints = list(dict.fromkeys(self.joints[var] for var in instruction.reads if var not in self.known))
        # Each variable read for the last time is a 1-tuple here, to compare with the columns of a one-column table.
        last_reads = [(var,) for var in instruction.reads if var not in instruction.live]
        if not joints and not instruction.draws:
            self._work_out(instruction)
        elif not joints and instruction.writes and instruction.live.issuperset(instruction.writes):
            self._draw_alone(instruction)
        elif instruction.work is unchanged and last_reads and instruction.writes[0] in instruction.live:
            self._rename(joints[0], instruction)
        elif instruction.sign and len(joints) == 2 and [joint.columns for joint in joints] == last_reads:
            second = joints[1].alone() if instruction.sign > 0 else negated(joints[1].alone())
            self._keep(instruction.writes, summed([(joints[0].alone(), 1), (second, 1)], self.budget))
        else:
            self._advance(instruction, self._joined(joints, instruction))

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
        (result,) = self._results(instruction.work, [tuple([self.known[var] for var in instruction.reads])])
        distribution = result if type(result) is Distribution else certain(result)
        weights, bits = distribution.weights, distribution.total.bit_length()
        self.budget.hold(len(weights), bits)
        self.budget.spend(len(weights) * (1 + cost_of_weights(bits)))
        refused = {}
        if Refusal in map(type, weights):
            refused = {value: weight for value, weight in weights.items() if type(value) is Refusal}
            weights = {value: weight for value, weight in weights.items() if value not in refused}
        elif not instruction.gives_many:
            self._keep(instruction.writes, distribution)
            return
        rows = dict(zip(weights if instruction.gives_many else zip(weights), weights.values(), strict=True))
        self._settle(instruction.writes, rows, refused)

    def _joined(self, joints: Sequence[_Joint], instruction: Instruction) -> _Joint:
        """Return the product of the tables, with the instruction's known arguments as its first columns."""
        columns = tuple(var for var in instruction.reads if var in self.known)
        rows, total = {tuple([self.known[var] for var in columns]): 1}, prod(joint.total for joint in joints)
        size = prod(len(joint.rows) for joint in joints)
        self.budget.hold(size, total.bit_length())
        self.budget.spend(size * cost_of_weights(total.bit_length()))
        for joint in joints:
            if columns:
                rows = {
                    row + more: weight * share for row, weight in rows.items() for more, share in joint.rows.items()
                }
            else:
                rows = joint.rows
            columns += joint.columns
        return _Joint(columns, rows, total)

    def _advance(self, instruction: Instruction, joint: _Joint) -> None:
        """Apply the instruction to every row, drop the columns that are no longer live, and merge equal rows."""
        staying = tuple(var for var in joint.columns if var in instruction.live and var not in self.known)
        written = tuple(var for var in instruction.writes if var in instruction.live)
        arguments = _picker([joint.columns.index(var) for var in instruction.reads])
        bases: Iterable[Row] = map(_picker([joint.columns.index(var) for var in staying]), joint.rows)
        values = self._results(instruction.work, list(map(arguments, joint.rows)))
        weights: Iterable[int] = joint.rows.values()
        if instruction.draws:
            bases, values, weights = self._unfolded(list(bases), values, joint)
        keeps = _picker([instruction.writes.index(var) for var in written])
        is_plain = bool(written) and not instruction.gives_many
        rows: dict[Row, int] = {}
        refused: dict[Refusal, int] = {}
        for base, value, weight in zip(bases, values, weights, strict=True):
            if type(value) is Refusal:
                refused[value] = refused.get(value, 0) + weight
            else:
                row = (*base, value) if is_plain else base + keeps(value) if written else base
                rows[row] = rows.get(row, 0) + weight
                if len(rows) > MOST_OUTCOMES:
                    raise TooLarge
        self._settle(staying + written, rows, refused)

    def _unfolded(
        self, bases: Sequence[Row], results: Iterable[Any], joint: _Joint
    ) -> tuple[Iterable[Row], Iterable[Any], Iterable[int]]:
        """Expand each row into one entry for each outcome of its roll. Return their rows, outcomes and weights."""
        distributions = [each if type(each) is Distribution else certain(each) for each in results]
        scale = lcm(*{distribution.total for distribution in distributions})
        bits, sizes = (joint.total * scale).bit_length(), [len(distribution.weights) for distribution in distributions]
        self.budget.hold(min(sum(sizes), MOST_OUTCOMES), bits)
        self.budget.spend(sum(sizes) * (1 + cost_of_weights(bits)))
        shares = (
            weight * (scale // each.total) for weight, each in zip(joint.rows.values(), distributions, strict=True)
        )
        return (
            chain.from_iterable(map(repeat, bases, sizes)),
            chain.from_iterable(distribution.weights for distribution in distributions),
            chain.from_iterable(
                map(share.__mul__, each.weights.values()) for share, each in zip(shares, distributions, strict=True)
            ),
        )

    def _results(self, work: Callable[..., Any], calls: Sequence[Row]) -> Iterable[Any]:
        results = []
        self.budget.spend(3 * len(calls))
        for arguments in calls:
            try:
                results.append(work(*arguments))
            except self.refusals as error:
                results.append(Refusal(str(error)))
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
