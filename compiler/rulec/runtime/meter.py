"""Counting the dice and passes of one call, for rules whose cost is not known in advance."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from math import floor

from rulec.runtime.dice import SHARED_DICE, Dice
from rulec.runtime.errors import RuleError
from rulec.runtime.limits import MOST_DICE, MOST_NESTED, MOST_PASSES, MOST_SIDES, T, sized


class Meter(Dice):
    """The caller's dice, held to the limits for the length of one call."""

    _dice_left = MOST_DICE
    _passes_left = MOST_PASSES
    nested = 0

    def __init__(self, source: Dice) -> None:
        self._source = source

    def _take(self, count: int, sides: int) -> None:
        self._dice_left -= count
        if count < 0 or self._dice_left < 0 or not 0 < sides <= MOST_SIDES:
            self._refuse(count, sides)

    def _refuse(self, count: int, sides: int) -> None:
        check_pool(count, sides)
        raise RuleError(f"one call may roll at most {MOST_DICE:,} dice")

    def face(self, sides: int) -> int:
        self._dice_left -= 1
        if self._dice_left < 0 or not 0 < sides <= MOST_SIDES:
            self._refuse(1, sides)
        random = self._source._unwatched
        return floor(random() * sides) + 1 if random else self._source.face(sides)

    def fudge(self) -> int:
        self._take(1, 3)
        return self._source.fudge()

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        self._dice_left -= 1
        if self._dice_left < 0:
            self._refuse(1, 1)
        random = self._source._unwatched
        return bisect_right(ceilings, floor(random() * ceilings[-1])) if random else self._source.pick(names, ceilings)

    def faces(self, count: int, sides: int) -> list[int]:
        self._take(count, sides)
        random, size = self._source._unwatched, float(sides)
        return [floor(random() * size) + 1 for _ in range(count)] if random else self._source.faces(count, sides)

    def total(self, count: int, sides: int) -> int:
        self._take(count, sides)
        random, size, total = self._source._unwatched, float(sides), count
        if random is None:
            return self._source.total(count, sides)
        for _ in range(count):
            total += floor(random() * size)
        return total

    def score(self, count: int, scores: Sequence[int]) -> int:
        self._take(count, len(scores))
        random, size, total = self._source._unwatched, float(len(scores)), 0
        if random is None:
            return sum(scores[face - 1] for face in self._source.faces(count, len(scores)))
        for _ in range(count):
            total += scores[floor(random() * size)]
        return total

    def spend(self, passes: int) -> None:
        self._passes_left -= passes
        if self._passes_left < 0:
            raise RuleError(f"one call may make at most {MOST_PASSES:,} loop passes")


def check_pool(count: int, sides: int) -> int:
    if count < 0:
        raise RuleError(f"cannot roll {sized(count)} dice: the fewest is 0")
    if count > MOST_DICE:
        raise RuleError(f"one call may roll at most {MOST_DICE:,} dice")
    if not 1 <= sides <= MOST_SIDES:
        raise RuleError(f"cannot roll a die of {sized(sides)} sides: it takes from 1 to {MOST_SIDES:,}")
    return count


def metered(dice: Dice | None) -> Meter:
    if isinstance(dice, Meter):
        dice.spend(1)
        return dice
    return Meter(dice or SHARED_DICE)


def counted(dice: Meter, items: Sequence[T]) -> Sequence[T]:
    dice.spend(len(items))
    return items


def scanned(dice: Meter, items: tuple[T, ...]) -> tuple[T, ...]:
    """Copying or scanning a list costs one pass for each ten items."""
    dice.spend(len(items) // 10)
    return items


def through(dice: Meter, low: int, high: int) -> range:
    dice.spend(high - low + 1 if high >= low else 0)
    return range(low, high + 1)


def fetch_row(dice: Meter, rows: Sequence[T], live: Mapping[int, Callable[[Meter], T]], index: int) -> T:
    """Return a row, with any formulas in its text worked out."""
    if index not in live:
        return rows[index]
    refusal = RuleError(f"tables may roll on each other at most {MOST_NESTED} deep")
    if dice.nested >= MOST_NESTED:
        raise refusal
    dice.nested += 1
    try:
        return live[index](dice)
    except RecursionError:
        raise refusal from None
    finally:
        dice.nested -= 1
