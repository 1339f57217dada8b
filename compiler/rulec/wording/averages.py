"""Averages of amounts that do not print as a plain decimal: mixed measures and percentages."""

from fractions import Fraction

from rulec.model.types import Numeric, Type, show_amount
from rulec.wording.values import number_words


def average_words(value: Fraction, type_: Type, places: int) -> str | None:
    """Round to some places of the smallest unit. For any other type, return None."""
    if isinstance(type_, Numeric) and type_.measure and type_.measure.mixed:
        least = Fraction(type_.measure.denominations[-1][0])
    elif isinstance(type_, Numeric) and type_.percent:
        least = Fraction(1, 100)
    else:
        return None
    step = least / 10**places
    rounded = int(abs(value) / step + Fraction(1, 2)) * step
    return number_words(show_amount(-rounded if value < 0 else rounded, type_))
