"""Runs a plan over every way that its dice can fall.

Values that do not depend on each other are held apart, and are joined only by an instruction that reads both.
A value is forgotten after its last use, and the states that it told apart merge.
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
from rulec.odds.dice.convolution import summed
from rulec.odds.distribution import Refusal, Spread, certain

Row = tuple[Any, ...]


@dataclass(eq=False)
class Instruction:
    """`work` takes the values of `reads`. It gives a value, or if it `draws` a Spread; a tuple if `gives_many`.

    `sign` is 1 or −1 where the work is to add or subtract two whole numbers. `live` is what is read later.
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


@dataclass(eq=False)
class _Joint:
    """How some variables fall together, given that nothing has been refused."""

    columns: tuple[Var, ...]
    rows: dict[Row, int]
    total: int

    def alone(self, sign: int = 1) -> Spread:
        return Spread({row[0] if sign > 0 else -row[0]: weight for row, weight in self.rows.items()}, self.total)


def unchanged(value: Any) -> Any:
    """The work of a step that only gives a value another name."""
    return value


def _picker(places: Sequence[int]) -> Callable[[Row], Row]:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def run(plan: Plan, values: Sequence[Any], budget: Budget, refusals: tuple[type[Exception], ...]) -> Spread:
    budget.spend(8 + 4 * len(plan.instructions))
    world = _World(dict(zip(plan.reads, values, strict=True)), budget, refusals)
    for instruction in plan.instructions:
        world.follow(instruction)
        if not world.going:
            break
    return world.spread_of(plan.result)


class _World:
    def __init__(self, known: dict[Var, Any], budget: Budget, refusals: tuple[type[Exception], ...]) -> None:
        self.known, self.budget, self.refusals = known, budget, refusals
        self.joints: dict[Var, _Joint] = {}
        self.going: Fraction | int = 1
        self.refused: dict[Refusal, Fraction] = {}

    def follow(self, instruction: Instruction) -> None:
        joints = list(dict.fromkeys(self.joints[var] for var in instruction.reads if var not in self.known))
        last_reads = [(var,) for var in instruction.reads if var not in instruction.live]
        if not joints and not instruction.draws:
            self._work_out(instruction)
        elif not joints and instruction.writes and instruction.live.issuperset(instruction.writes):
            self._draw_alone(instruction)
        elif instruction.work is unchanged and [joints[0].columns] == last_reads:
            self._rename(joints[0], instruction)
        elif instruction.sign and len(joints) == 2 and [joint.columns for joint in joints] == last_reads:
            total = summed([(joints[0].alone(), 1), (joints[1].alone(instruction.sign), 1)], self.budget)
            self._settle(instruction.writes, dict(zip(zip(total.weights), total.weights.values(), strict=True)), {})
        else:
            self._advance(instruction, self._joined(joints, instruction))

    def _work_out(self, instruction: Instruction) -> None:
        try:
            self.known[instruction.writes[0]] = instruction.work(*[self.known[var] for var in instruction.reads])
        except self.refusals as error:
            self._settle((), {}, {Refusal(str(error)): 1})

    def _rename(self, joint: _Joint, instruction: Instruction) -> None:
        self.joints[instruction.writes[0]] = _Joint(instruction.writes, joint.rows, joint.total)

    def _draw_alone(self, instruction: Instruction) -> None:
        """A roll that depends on no other: its outcomes are the rows."""
        (result,) = self._results(instruction.work, [tuple([self.known[var] for var in instruction.reads])])
        spread = result if type(result) is Spread else certain(result)
        weights, bits = spread.weights, spread.total.bit_length()
        self.budget.hold(len(weights), bits)
        self.budget.spend(len(weights) * (1 + cost_of_weights(bits)))
        refused = {}
        if Refusal in map(type, weights):
            refused = {value: weight for value, weight in weights.items() if type(value) is Refusal}
            weights = {value: weight for value, weight in weights.items() if value not in refused}
        rows = dict(zip(weights if instruction.gives_many else zip(weights), weights.values(), strict=True))
        self._settle(instruction.writes, rows, refused)

    def _joined(self, joints: Sequence[_Joint], instruction: Instruction) -> _Joint:
        """One table of all that the instruction reads, with what is known in the first columns."""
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
        """A line for each outcome of each row's roll."""
        spreads = [each if type(each) is Spread else certain(each) for each in results]
        scale = lcm(*{spread.total for spread in spreads})
        bits, sizes = (joint.total * scale).bit_length(), [len(spread.weights) for spread in spreads]
        self.budget.hold(min(sum(sizes), MOST_OUTCOMES), bits)
        self.budget.spend(sum(sizes) * (1 + cost_of_weights(bits)))
        shares = (weight * (scale // each.total) for weight, each in zip(joint.rows.values(), spreads, strict=True))
        return (
            chain.from_iterable(map(repeat, bases, sizes)),
            chain.from_iterable(spread.weights for spread in spreads),
            chain.from_iterable(
                map(share.__mul__, each.weights.values()) for share, each in zip(shares, spreads, strict=True)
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
        total = sum(rows.values())
        if refused:
            whole = total + sum(refused.values())
            for refusal, weight in refused.items():
                self.refused[refusal] = self.refused.get(refusal, 0) + self.going * Fraction(weight, whole)
            self.going *= Fraction(total, whole)
        if len(rows) == 1:
            self.known.update(zip(columns, next(iter(rows)), strict=True))
        else:
            self.joints.update(dict.fromkeys(columns, _Joint(columns, rows, total)))

    def spread_of(self, result: Var) -> Spread:
        spread = Spread({}, 1)
        if self.going:
            spread = certain(self.known[result]) if result in self.known else self.joints[result].alone()
        if not self.refused:
            return spread
        share = Fraction(self.going, spread.total)
        total = lcm(share.denominator, *(chance.denominator for chance in self.refused.values()))
        factor = int(share * total)
        weights = {value: weight * factor for value, weight in spread.weights.items()}
        return Spread(weights | {refusal: int(chance * total) for refusal, chance in self.refused.items()}, total)
