"""Exact sums that refuse in the designer's words."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import TOO_LARGE, sized, sized_fraction

N = TypeVar("N", bound=int | Fraction)


def nonzero(divisor: N) -> N:
    if not divisor:
        raise RuleError("division by zero: nothing can be divided by 0")
    return divisor


def divide(value: int | Fraction, divisor: int | Fraction) -> int | Fraction:
    quotient = sized_fraction(Fraction(value, nonzero(divisor)))
    return quotient.numerator if quotient.denominator == 1 else quotient


def round_away(value: int | Fraction) -> int:
    """Return the nearest whole number. Halves go away from zero."""
    nearest = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return nearest if value >= 0 else -nearest


def whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise RuleError(f"a whole number cannot be raised to the negative power {sized(exponent)}")
    # What is sure to be too large is refused before it is worked out.
    hopeless = (abs(base).bit_length() - 1) * exponent > TOO_LARGE.bit_length()
    return sized(TOO_LARGE if hopeless else int(base**exponent))


def exact_power(base: int | Fraction, exponent: int) -> int | Fraction:
    top, bottom = whole_power(base.numerator, abs(exponent)), whole_power(base.denominator, abs(exponent))
    return divide(top, bottom) if exponent >= 0 else divide(bottom, top)


def clamped(value: N, low: N, high: N) -> N:
    if max(low, high) != high:
        raise RuleError("`clamp` was given a lowest value above its highest")
    return min(max(value, low), high)


def between(value: int | Fraction, low: int | Fraction, high: int | Fraction) -> bool:
    return low <= value <= high


def magnitude(value: int | Fraction) -> int | Fraction:
    return -value if value < 0 else value


def exact_sum(values: Iterable[int | Fraction]) -> int | Fraction:
    """Unlike whole numbers, fractions can grow without end by adding."""
    total: int | Fraction = 0
    for value in values:
        total = sized_fraction(total + value)
    return total
