"""A workbook's number as its cell shows it, but never rounded to another value that someone could have typed."""

import re
from decimal import Decimal
from fractions import Fraction

_PIECE = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|(General|[#0?][#0?.,/ ]*(?<! ))|(.)', re.IGNORECASE
)
_MOST_TYPED_DIGITS = 12


def shown_number(value: float, number_format: str) -> str:
    number = Decimal(str(value) if isinstance(value, int) else f"{value:.15g}")
    sections = number_format.split(";")
    pieces = _PIECE.findall(sections[0])
    patterns = [at for at, piece in enumerate(pieces) if piece[3]]
    if len(patterns) != 1 or not number.is_finite():
        return f"{number:f}"
    at = patterns[0]
    before, after = ("".join("".join(piece) for piece in part) for part in (pieces[:at], pieces[at + 1 :]))
    if any(piece[4] == "%" for piece in pieces):
        number = number.scaleb(2)
    if number <= 0:
        before = before.replace("+", "")
    sign = "-" if number < 0 else ""
    return f"{sign}{before.lstrip()}{_digits(abs(number), pieces[at][3])}{after.rstrip()}"


def _digits(number: Decimal, pattern: str) -> str:
    if "/" in pattern:
        near = Fraction(number).limit_denominator(1000)
        whole, part = divmod(near, 1)
        if part and abs(near - Fraction(number)) < 1e-9:
            return f"{whole} {part}" if whole else str(part)
        pattern = ""
    whole_pattern, _, decimals = pattern.partition(".")
    if decimals and len(number.as_tuple().digits) > _MOST_TYPED_DIGITS:
        number = Decimal(f"{number:.{len(decimals)}f}")
    whole_digits, _, rest = f"{number:f}".partition(".")
    rest = rest.rstrip("0")
    return whole_digits.zfill(whole_pattern.count("0")) + (f".{rest}" if rest else "")
