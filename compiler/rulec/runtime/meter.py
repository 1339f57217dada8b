"""Counting the dice and passes of one call, for rules whose cost is not known in advance."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from math import floor
from typing import TYPE_CHECKING

from rulec.runtime.dice import _SHARED_DICE, Dice
from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _MOST_DICE, _MOST_NESTED, _MOST_PASSES, _MOST_SIDES, _T, _check_pool

_WALK_CURE = ": see that `next` can always make `while` false, or add a `for` such as `turn in 1..100`"


class _Meter(Dice):
    """The caller's dice, held to the limits for the length of one call."""

    _source: Dice
    _throw: Callable[[], float] | None
    _dice_left: int
    _passes_left: int
    nested = 0
    if not TYPE_CHECKING:
        # A meter is made for every call. `metered` fills it in, which takes half the time that a constructor would.
        __init__ = object.__init__

    def _take(self, count: int, sides: int) -> None:
        self._dice_left -= count
        if count < 0 or self._dice_left < 0 or not 0 < sides <= _MOST_SIDES:
            _check_pool(count, sides)
            raise RuleError(f"one call may roll at most {_MOST_DICE:,} dice")

    def face(self, sides: int) -> int:
        random = self._throw
        if random is None or not (self._dice_left and 0 < sides <= _MOST_SIDES):
            self._take(1, sides)
            return self._source.face(sides)
        self._dice_left -= 1
        return floor(random() * sides) + 1

    def fudge(self) -> int:
        self._take(1, 3)
        return self._source.fudge()

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        random = self._throw
        if random is None or not self._dice_left:
            self._take(1, 1)
            return self._source.pick(names, ceilings)
        self._dice_left -= 1
        return bisect_right(ceilings, random() * ceilings[-1])

    def faces(self, count: int, sides: int) -> list[int]:
        self._take(count, sides)
        random, size = self._throw, float(sides)
        return [floor(random() * size) + 1 for _ in range(count)] if random else self._source.faces(count, sides)

    def total(self, count: int, sides: int) -> int:
        self._take(count, sides)
        return self._source.total(count, sides)

    def score(self, count: int, scores: Sequence[int]) -> int:
        """Throw dice that have a side for each score, and add up what they score."""
        random = self._throw
        if random is None or not 0 <= count <= self._dice_left:
            self._take(count, len(scores))
            return sum(scores[face - 1] for face in self._source.faces(count, len(scores)))
        self._dice_left -= count
        total, size = 0, float(len(scores))
        for _ in repeat(None, count):
            total += scores[floor(random() * size)]
        return total

    def spend(self, passes: int) -> None:
        self._passes_left -= passes
        if self._passes_left < 0:
            raise RuleError(f"one call may make at most {_MOST_PASSES:,} loop passes")


def _metered(dice: Dice | None) -> _Meter:
    if dice is None:
        dice = _SHARED_DICE
    elif isinstance(dice, _Meter):
        dice.spend(1)
        return dice
    meter = _Meter()
    meter._source = dice
    meter._throw = dice._unwatched
    meter._dice_left = _MOST_DICE
    meter._passes_left = _MOST_PASSES
    return meter


def _unended(dice: _Meter, walk: str, error: RuleError) -> RuleError:
    """If the call has run out of dice or passes, add the walk that was under way, and the cure."""
    if dice._passes_left >= 0 and dice._dice_left >= 0:
        return error
    return RuleError(f"{str(error).removesuffix(_WALK_CURE)}, and the walk `{walk}` had not ended{_WALK_CURE}")


def _counted(dice: _Meter, items: Sequence[_T]) -> Sequence[_T]:
    dice.spend(len(items))
    return items


def _scanned(dice: _Meter, items: tuple[_T, ...]) -> tuple[_T, ...]:
    """Copying or scanning a list costs one pass for each ten items."""
    dice.spend(len(items) // 10)
    return items


def _through(dice: _Meter, low: int, high: int) -> range:
    if high >= low:
        dice.spend(high - low + 1)
    return range(low, high + 1)


def _fetch_row(dice: _Meter, rows: Sequence[_T], live: Mapping[int, Callable[[_Meter], _T]], index: int) -> _T:
    """Return a row, with any formulas in its text worked out."""
    if index not in live:
        return rows[index]
    refusal = RuleError(f"tables may roll on each other at most {_MOST_NESTED} deep")
    if dice.nested >= _MOST_NESTED:
        raise refusal
    dice.nested += 1
    try:
        return live[index](dice)
    except RecursionError:
        raise refusal from None
    finally:
        dice.nested -= 1
