"""Values as they read in a sentence."""

import re
from fractions import Fraction
from unicodedata import normalize


def _fold_name(name: str) -> str:
    """Members match whatever their case, and whether a space, `-` or `_` parts their words."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", normalize("NFC", name).strip().casefold()).replace("−", "-")


def _show_number(value: int | Fraction) -> str:
    """Write the number as a decimal if that is exact, and otherwise as a fraction."""
    places = value.denominator.bit_length()
    if value.denominator == 1 or 10**places % value.denominator:
        return str(value)
    whole, part = divmod(abs(value.numerator) * 10**places // value.denominator, 10**places)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{places}}".rstrip("0")


def _show_signed(value: int | Fraction) -> str:
    return f"+{_show_number(value)}" if value > 0 else _show_number(value)


def _with_unit(number: int | str, one: str, many: str) -> str:
    return f"{number}{one if str(number).lstrip('+-') == '1' else many}"
