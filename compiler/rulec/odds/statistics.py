"""Computes the mean, median, spread and margins of error of a set of odds."""

from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm, sqrt
from typing import Any

from rulec.immutable import immutable
from rulec.model.types import BOOL, Choice, Numeric, Type, without_none
from rulec.odds.questions import Odds

_Z95 = Fraction(196, 100)


@immutable
class Figures:
    """Statistics of some odds. The mean and median leave out refusals and the outcome none."""

    odds: Odds
    type: Type
    has_floor: bool = False  # It is proved that what was cut off holds no result below the lowest listed.

    @property
    def is_numeric(self) -> bool:
        return isinstance(without_none(self.type), Numeric)

    @property
    def is_ordered(self) -> bool:
        return isinstance(without_none(self.type), (Numeric, Choice))

    @property
    def is_cut(self) -> bool:
        return not self.odds.exact and self.odds.samples is None

    @cached_property
    def total(self) -> int:
        return lcm(*{chance.denominator for chance in self.odds.outcomes.values()})

    @cached_property
    def weights(self) -> dict[Any, int]:
        """Return each chance as an integer share of `total`, since integers add much faster than fractions."""
        chances = self.odds.outcomes.items()
        return {
            value: each.numerator * (self.total // each.denominator) for value, each in chances if value is not None
        }

    @cached_property
    def counted(self) -> int:
        return sum(self.weights.values())

    @cached_property
    def mean(self) -> Fraction | None:
        if not self.is_numeric or not self.counted:
            return None
        return Fraction(sum(value * weight for value, weight in self.weights.items()), self.counted)

    @property
    def median(self) -> Any:
        """Return the lowest outcome that is exceeded at most half the time."""
        running = zip(self.weights, accumulate(self.weights.values()), strict=True)
        return next((value for value, so_far in running if 2 * so_far >= self.counted), None)

    @cached_property
    def variance(self) -> Fraction | None:
        if self.mean is None:
            return None
        squares = Fraction(sum(value * value * weight for value, weight in self.weights.items()), self.counted)
        return squares - self.mean**2

    @property
    def deviation(self) -> Decimal | None:
        """Return the standard deviation."""
        return None if self.variance is None else as_decimal(self.variance).sqrt()

    @property
    def figure(self) -> Fraction | None:
        """Return the one figure that sums these odds up: the mean of a number, or the chance of yes."""
        return self.chance(True) if without_none(self.type) == BOOL and self.odds.outcomes else self.mean

    @property
    def mean_margin(self) -> Decimal | None:
        if self.variance is None or not self.odds.samples:
            return None
        runs = Fraction(self.odds.samples * self.counted, self.total)
        return as_decimal(_Z95**2 * self.variance / max(runs - 1, Fraction(1))).sqrt()

    @cached_property
    def at_least(self) -> dict[Any, Fraction]:
        """Return, for each outcome in order, the chance of it or a later one."""
        below = accumulate(self.weights.values(), initial=0)
        return {
            value: Fraction(self.counted - each, self.total) for value, each in zip(self.weights, below, strict=False)
        }

    def chance(self, value: object) -> Fraction:
        return self.odds.outcomes.get(value, Fraction(0))

    def margin(self, chance: Fraction) -> float | None:
        """Return the distance to the farther end of Wilson's 95% interval, which is valid even at 0% and 100%."""
        if not (runs := self.odds.samples):
            return None
        share, pull = float(chance), float(_Z95**2) / runs
        return (abs(0.5 - share) * pull + sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)


def as_decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator
