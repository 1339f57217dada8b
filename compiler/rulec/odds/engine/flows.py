"""Follows each die from the pool that throws it to the tallies that count it. `tallies` builds the flows.

A die's *share* is a tuple of what it adds to each tally, or a Distribution of such tuples if it is rerolled on the way.
For example, where the sixes and the ones are counted, the share of a 6 is (1, 0) and that of a 3 is (0, 0).
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import lcm
from operator import add, itemgetter
from typing import Any

from rulec.model.expressions import Var
from rulec.model.operators import Op
from rulec.odds.budget import Budget
from rulec.odds.dice.convolution import Repeated, summed
from rulec.odds.dice.joint_totals import joint_totals
from rulec.odds.distribution import Distribution, certain, mixed, paired
from rulec.odds.engine.item_formulas import ItemFormula

Scope = dict[Var, Any]
Share = tuple[int, ...] | Distribution
KnownShares = dict[tuple[int, Any], Share]
# Each test comes with the answer that it must give.
Conditions = tuple[tuple[ItemFormula, bool], ...]


@dataclass(eq=False, slots=True)
class Tally:
    var: Var
    op: Op
    place: int


@dataclass(eq=False, slots=True)
class Stage:
    """A loop, which passes `body` on to `sink` for each item that meets `test`."""

    item: Var
    body: ItemFormula
    test: ItemFormula | None
    sink: "Sink"


# A named list passes each item to all the places that read it.
Outlets = list[tuple[Conditions, "Sink"]]
Sink = Tally | Stage | Outlets


@dataclass(eq=False, slots=True)
class Source:
    pieces: Callable[[Scope], Repeated]
    conditions: Conditions
    sink: Sink


class Flow:
    """`assumed` holds the test behind each assumed condition, and `deciding` the variables that those tests read.

    `steering` holds the variables that a die's share can depend on. It is None if working out a share may cut
    something off, since that has to be noted in every roll.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.sources: list[Source] = []
        self.outlets: dict[Var, Outlets] = {}
        self.tallies: list[Tally] = []
        self.assumed: dict[Var, ItemFormula] = {}
        self.deciding: set[Var] = set()
        self.writes: tuple[Var, ...] = ()
        self.steering: tuple[Var, ...] | None = None
        self._steered_by: list[Any] | None = None
        self._known: KnownShares = {}

    def roll(self, scope: Scope) -> Distribution:
        """Return the distribution of the one variable in `writes`, or of a tuple if there are more or fewer."""
        if len(self.tallies) == len(self.writes) == 1 and not self.assumed:
            return summed([(_first_of(part), times) for part, times in self._parts(scope)], self._budget)
        cases = list(self._cases(scope))
        total = lcm(*[case.total for case in cases])
        weights: dict[Any, int] = {}
        for case in cases:
            factor = total // case.total
            for row, weight in case.weights.items():
                weights[row] = weights.get(row, 0) + weight * factor
        whole = Distribution(weights, total)
        return _first_of(whole) if len(self.writes) == 1 else whole

    def _cases(self, scope: Scope) -> Iterator[Distribution]:
        """For each way to assume the conditions, yield the outcomes that agree. Together their chances add up to 1."""
        deciding = [tally for tally in self.tallies if tally.var in self.deciding]
        wanted = [tally.place for tally in self.tallies if tally.var in self.writes]

        def agrees(totals: Sequence[int]) -> bool:
            for tally, total in zip(deciding, totals, strict=True):
                scope[tally.var] = total
            return all(test(scope) == scope[var] for var, test in self.assumed.items())

        for answers in product((False, True), repeat=len(self.assumed)):
            scope.update(zip(self.assumed, answers, strict=True))
            case = joint_totals(self._parts(scope), wanted, [tally.place for tally in deciding], agrees, self._budget)
            if told := tuple([scope[var] for var in self.assumed if var in self.writes]):
                case = Distribution({row + told: weight for row, weight in case.weights.items()}, case.total)
            yield case

    def _parts(self, scope: Scope) -> Repeated:
        """Return the distribution of each kind of die's share, and how many such dice there are."""
        # Rolls that differ only in their numbers of dice have the same shares.
        values = None if self.steering is None else [scope[var] for var in self.steering]
        if values is None or values != self._steered_by:
            self._steered_by, self._known = values, {}
        shares = _Shares(scope, len(self.tallies), self._budget, self._known)
        parts = []
        for source in self.sources:
            if not source.conditions or _are_met(source.conditions, scope):
                for piece, times in source.pieces(scope):
                    parts.append((shares.of_piece(piece, source.sink), times))
        return parts


def _first_of(rows: Distribution) -> Distribution:
    return Distribution(dict(zip(map(itemgetter(0), rows.weights), rows.weights.values(), strict=True)), rows.total)


def _are_met(conditions: Conditions, scope: Scope) -> bool:
    return all(test(scope) == answer for test, answer in conditions)


def _added(one: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(add, one, other))


def _shifted(share: Share, by: tuple[int, ...]) -> Share:
    if isinstance(share, tuple):
        return _added(share, by)
    return Distribution({_added(each, by): weight for each, weight in share.weights.items()}, share.total)


class _Shares:
    """Works out shares for one set of values of the variables, once for each item at each place."""

    def __init__(self, scope: Scope, tallies: int, budget: Budget, known: KnownShares) -> None:
        self._scope, self._budget, self._nothing = scope, budget, (0,) * tallies
        self._known = known

    def of_piece(self, piece: Distribution, sink: Sink) -> Distribution:
        self._budget.spend(4 * len(piece.weights) + sum(map(len, piece.weights)))
        shares = [
            self._of(items[0], sink) if len(items) == 1 else self._together([self._of(item, sink) for item in items])
            for items in piece.weights
        ]
        return self._one_of(shares, piece)

    def _of(self, item: Any, sink: Sink) -> Share:
        if isinstance(sink, Tally):
            amount = 1 if sink.op is Op.LENGTH else int(not item if sink.op is Op.ALL else item)
            return (*self._nothing[: sink.place], amount, *self._nothing[sink.place + 1 :]) if amount else self._nothing
        key = id(sink), item
        if (share := self._known.get(key)) is None:
            if isinstance(sink, Stage):
                share = self._through(item, sink)
            else:
                scope = self._scope
                share = self._together(
                    [self._of(item, to) for tests, to in sink if not tests or _are_met(tests, scope)]
                )
            self._known[key] = share
        return share

    def _through(self, item: Any, stage: Stage) -> Share:
        self._scope[stage.item] = item
        is_kept = stage.test(self._scope) if stage.test else True
        chances = is_kept.weights if type(is_kept) is Distribution else (is_kept,)
        if True not in chances:
            return self._nothing
        value = stage.body(self._scope)
        share: Share
        if type(value) is not Distribution:
            share = self._of(value, stage.sink)
        elif (key := (id(stage), value)) in self._known:
            share = self._known[key]
        else:
            self._budget.spend(4 * len(value.weights))
            share = self._known[key] = self._one_of([self._of(each, stage.sink) for each in value.weights], value)
        if not isinstance(is_kept, Distribution) or len(chances) == 1:
            return share
        return self._one_of([share if each else self._nothing for each in chances], is_kept)

    def _one_of(self, shares: Sequence[Share], chances: Distribution) -> Distribution:
        """Mix the shares, one for each outcome of `chances`."""
        weights: dict[Any, int] = {}
        for share, weight in zip(shares, chances.weights.values(), strict=True):
            weights[share] = weights.get(share, 0) + weight
        if Distribution not in map(type, weights):
            return Distribution(weights, chances.total)
        parts = [(weight, each if type(each) is Distribution else certain(each)) for each, weight in weights.items()]
        return mixed(parts, self._budget)

    def _together(self, shares: Sequence[Share]) -> Share:
        """Add up shares that are independent of each other."""
        total: Share = self._nothing
        for share in shares:
            if total is self._nothing:
                total = share
            elif share is self._nothing:
                continue
            elif isinstance(total, tuple):
                total = _shifted(share, total)
            elif isinstance(share, tuple):
                total = _shifted(total, share)
            else:
                total = paired(total, share, _added, self._budget, cost=2)
        return total
