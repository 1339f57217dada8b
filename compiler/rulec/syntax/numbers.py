"""Numbers as people write them: `+3`, `−3`, `1,000`, `1.5`, `1/4`, `1½`. Generated modules read them the same way."""

from fractions import Fraction

from rulec.runtime import VULGAR, split_number, too_long

__all__ = ["VULGAR", "Number", "exact", "split_number", "too_long"]

Number = int | Fraction


def exact(value: Fraction) -> Number:
    return value.numerator if value.denominator == 1 else value
