"""Computes the odds of a walk without `for`, which goes on for as long as its `while` holds.

A state holds only the tallies that can affect the answer. If the states are finitely many, `chains` solves for the
exact odds, however often a pass changes nothing or goes back. If a tally grows without end, as a count of rounds does,
the walk is followed pass by pass until less than `LEFT_OVER` of it is still going.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any

from rulec.model.bounds import Bounds
from rulec.model.endless import changes, endless_region, holds_from, is_inside
from rulec.model.expressions import Expr, Var, Walk, formulas_in
from rulec.odds.budget import Runaway, TooLarge
from rulec.odds.distribution import LEFT_OVER, TALLIES, Distribution, Refusal, weighed
from rulec.odds.engine.chains import Row, State, endings, explore
from rulec.odds.engine.pass_stages import needed_part
from rulec.odds.engine.passes import Boxes, Passes, PassPlan, Stopped, listed, picker, unpacked
from rulec.syntax.numbers import Number

if TYPE_CHECKING:
    from rulec.odds.engine.evaluator import Evaluator

# The states are taken to be endless if this many follow each other with none repeated.
_LONGEST_PATH = 5000
# Where the walk's course has finitely many states, other tallies may make a path only this much longer.
_LONGER_PATH = 500
# Looking for an endless region is slow, so only this many of a walk's first states are tried.
_STATES_TO_WIDEN = 30
# A walk that is followed has its weights rounded down to this many bits, once they are longer.
_MOST_BITS = 1500
# When the work runs out, a walk is blamed if its states seem endless, or it is still going after this many passes.
_MANY_PASSES = 1000
# After this many passes and this much work, a walk has stalled if the later half of its passes ended next to nothing:
# under one part in `_STALLED`, both of what is still going and of what the earlier half ended.
_PASSES_TO_STALL, _WORK_TO_STALL, _STALLED = 100, 1_000_000, 1_000_000


class _Unending(TooLarge):
    def __init__(self, walk: Walk, passes: int, chance: Fraction) -> None:
        message = (
            f"working these odds out would pass the limit on work: after {passes:,} passes, "
            f"the walk `{walk.name}` is still going with a chance of {float(100 * chance):.3g}%"
        )
        hint = "See that `next` can always make `while` false. Cap a tally that grows with `min(…)`, or add a `for`."
        super(TooLarge, self).__init__("limit", message, None, hint)


class _Stalled(_Unending, Runaway):
    pass


class OpenWalk:
    """A compiled walk. `ending` takes the values of `outside`, and gives the odds of the `wanted` tallies."""

    def __init__(self, evaluator: "Evaluator", walk: Walk, wanted: tuple[Var, ...]) -> None:
        assert walk.condition
        self._walk, self._wanted, self._budget, self._cuts = walk, wanted, evaluator.budget, evaluator.cuts
        whole, course = needed_part(evaluator, walk, wanted), needed_part(evaluator, walk, ())
        self._plan = PassPlan(evaluator, whole, walk.condition)
        # The course is the part of the walk that decides when it ends.
        self._course = PassPlan(evaluator, course, walk.condition) if course.tallies != whole.tallies else None
        start = evaluator.steps([*walk.start, evaluator.giving(listed(self._plan.tallies))])
        self._start = evaluator.in_scope(start)
        self.outside = tuple(dict.fromkeys((*start.reads, *self._plan.outside)))
        self._may_refuse = evaluator.refusals_of.may_refuse(walk.condition, *formulas_in(whole.statements))
        self._never = Refusal(f"the walk `{walk.name}` never ends: see that `next` can always make `while` false")

    def ending(self, *values: Any) -> Distribution:
        scope, boxes, budget = dict(zip(self.outside, values, strict=True)), Boxes(), self._budget
        tallies = self._plan.tallies
        start = weighed(
            (boxes.packed(tallies, each) if type(each) is tuple else each, weight)
            for each, weight in self._start(scope).weights.items()
        )
        passes = Passes(self._plan, self._wanted, scope, boxes, budget)
        course_of = picker(tallies, (self._course or self._plan).tallies)
        course = Passes(self._course, (), scope, boxes, budget) if self._course else passes
        firsts = [course_of(each) for each in start.weights if type(each) is tuple]
        has_run_away = self._runaway_test(scope)
        chain = explore(firsts, _halted(course.row_of, has_run_away), _LONGEST_PATH, budget)
        is_course_doomed = chain.doomed.__contains__ if chain else has_run_away

        def is_doomed(state: State) -> bool:
            return is_course_doomed(course_of(state))

        is_unbounded = chain is None
        if chain and self._course:
            chain = explore(start.weights, _halted(passes.row_of, is_doomed), len(chain.rows) + _LONGER_PATH, budget)
        odds = (
            endings(chain, start, self._never, budget)
            if chain
            else self._followed(passes, start, is_doomed, is_unbounded)
        )
        pairs = odds.weights.items()
        return weighed((unpacked(each.state) if type(each) is Stopped else each, weight) for each, weight in pairs)

    def _runaway_test(self, scope: Mapping[Var, Any]) -> Callable[[State], bool]:
        """Return a test of whether a state of the course is past the end for good, as −1 is under `while: hp != 0`."""
        condition, tallies = self._walk.condition, (self._course or self._plan).tallies
        assert condition
        given: dict[Expr, Bounds] = {var: (value, value) for var, value in scope.items() if isinstance(value, Number)}
        added, regions, tries = changes(self._walk, given), list[dict[Var, Bounds]](), count()

        def has_run_away(state: State) -> bool:
            self._budget.spend(15 + 3 * len(regions))
            if holds_from(condition, given, zip(tallies, state, map(added.__getitem__, tallies), strict=True)):
                return True
            values = dict(zip(tallies, state, strict=True))
            if any(is_inside(values, region) for region in regions):
                return True
            if next(tries) < _STATES_TO_WIDEN and (region := endless_region(self._walk, given, values)) is not None:
                regions.append(region)
                return True
            return False

        return (lambda _: False) if self._may_refuse else cache(has_run_away)

    def _followed(
        self, passes: Passes, start: Distribution, is_doomed: Callable[[State], bool], is_unbounded: bool
    ) -> Distribution:
        """Make passes until hardly any weight is still going, and count that little with the last to have stopped."""
        going = {each: weight for each, weight in start.weights.items() if type(each) is tuple}
        # Each item holds the endings of one pass, and the total that their weights are out of.
        ends = [({each: weight for each, weight in start.weights.items() if each not in going}, start.total)]
        total, is_rounded, count = start.total, False, 0
        # After each number of passes, this holds the chance that the walk is still going.
        left, spent = [1.0], self._budget.spent
        while going:
            try:
                self._budget.spend(100 + 10 * len(going))
                going, ended, grown = passes.advance(going, total.bit_length())
            except TooLarge:
                if count < _MANY_PASSES and not is_unbounded:
                    raise
                raise _Unending(self._walk, count, Fraction(sum(going.values()), total)) from None
            count += 1
            if stuck := list(filter(is_doomed, going)):
                ended[self._never] = sum(map(going.pop, stuck))
            if total.bit_length() > _MOST_BITS and grown > 1:
                going, ended, is_rounded = _divided(going, grown), _divided(ended, grown), True
            else:
                total *= grown
            if ended:
                ends.append((ended, total))
                self._budget.spend(5 * len(ended))
                if sum(going.values()) * LEFT_OVER.denominator < total:
                    break
            if is_unbounded and going:
                left.append(sum(going.values()) / total)
                halfway = left[count // 2]
                has_stalled = count > _PASSES_TO_STALL and (halfway - left[-1]) * _STALLED < min(left[-1], 1 - halfway)
                if has_stalled and self._budget.spent - spent > _WORK_TO_STALL:
                    raise _Stalled(self._walk, count, Fraction(left[-1]))
        odds: Row = {}
        for ended, out_of in ends:
            factor = total // out_of
            for each, weight in ended.items():
                odds[each] = odds.get(each, 0) + weight * factor
            self._budget.hold(len(odds), total.bit_length())
        if going or is_rounded:
            self._cuts.found |= TALLIES
            last = ends[-1][0]
            odds[max(last, key=lambda each: (type(each) is Stopped, last[each]))] += total - sum(odds.values())
        return Distribution(odds, total)


def _halted(row_of: Callable[[State], Row], is_doomed: Callable[[State], bool]) -> Callable[[State], Row]:
    """Make each doomed state lead only to itself, since where it really goes makes no difference."""
    return lambda state: {state: 1} if is_doomed(state) else row_of(state)


def _divided(row: Row, divisor: int) -> Row:
    return {each: weight // divisor for each, weight in row.items() if weight >= divisor}
