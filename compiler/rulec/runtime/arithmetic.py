"""Exact sums that refuse in the designer's words."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _TOO_LARGE, _sized, _sized_fraction

_N = TypeVar("_N", bound=int | Fraction)


def _nonzero(divisor: _N) -> _N:
    if not divisor:
        raise RuleError("division by zero: nothing can be divided by 0")
    return divisor


def _divide(value: int | Fraction, divisor: int | Fraction) -> int | Fraction:
    quotient = _sized_fraction(Fraction(value, _nonzero(divisor)))
    return quotient.numerator if quotient.denominator == 1 else quotient


def _round_away(value: int | Fraction) -> int:
    """Return the nearest whole number. Halves go away from zero."""
    nearest = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return nearest if value >= 0 else -nearest


def _whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise RuleError(f"a whole number cannot be raised to the negative power {_sized(exponent)}")
    # What is sure to be too large is refused before it is worked out.
    hopeless = (abs(base).bit_length() - 1) * exponent > _TOO_LARGE.bit_length()
    return _sized(_TOO_LARGE if hopeless else int(base**exponent))


def _exact_power(base: int | Fraction, exponent: int) -> int | Fraction:
    top, bottom = _whole_power(base.numerator, abs(exponent)), _whole_power(base.denominator, abs(exponent))
    return _divide(top, bottom) if exponent >= 0 else _divide(bottom, top)


def _clamped(value: _N, low: _N, high: _N) -> _N:
    if max(low, high) != high:
        raise RuleError("`clamp` was given a lowest value above its highest")
    return min(max(value, low), high)


def _between(value: int | Fraction, low: int | Fraction, high: int | Fraction) -> bool:
    return low <= value <= high


def _magnitude(value: int | Fraction) -> int | Fraction:
    return -value if value < 0 else value


def _exact_sum(values: Iterable[int | Fraction]) -> int | Fraction:
    """Unlike whole numbers, fractions can grow without end by adding."""
    total: int | Fraction = 0
    for value in values:
        total = _sized_fraction(total + value)
    return total
