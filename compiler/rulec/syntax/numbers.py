"""Numbers as people write them: `+3`, `−3`, `1,000`, `1.5`, `1/4`, `1½`."""

import re
import unicodedata
from fractions import Fraction

from rulec.runtime import MOST_DIGITS

Number = int | Fraction
VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_NUMBER = re.compile(
    rf"""(?P<sign>[-+−–])?\ ?
    (?: (?:(?P<mixed>[0-9]+)\ )? (?P<top>[0-9]+) \ ?[/⁄]\ ? (?P<bottom>[0-9]+)
      | (?P<before>[0-9]+)? \ ?(?P<vulgar>[{VULGAR}])
      | (?P<decimal> (?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?![0-9]) | [0-9]+) (?:\.[0-9]+)? | \.[0-9]+ ) )""",
    re.VERBOSE,
)


def exact(value: Fraction) -> Number:
    return value.numerator if value.denominator == 1 else value


def too_long(text: str) -> bool:
    return len(text) > MOST_DIGITS and sum(char.isdigit() for char in text) > MOST_DIGITS


def split_number(text: str) -> tuple[Number, str] | None:
    """The number that the text starts with, and what follows it."""
    found = _NUMBER.match(text)
    if not found or too_long(found[0]):
        return None
    if found["decimal"]:
        digits = found["decimal"].replace(",", "")
        value = exact(Fraction(digits)) if "." in digits else int(digits)
    elif found["vulgar"]:
        part = Fraction(unicodedata.numeric(found["vulgar"])).limit_denominator(10)
        value = int(found["before"] or 0) + part
    elif int(found["bottom"]):
        value = exact(int(found["mixed"] or 0) + Fraction(int(found["top"]), int(found["bottom"])))
    else:
        return None
    return -value if found["sign"] not in (None, "+") else value, text[found.end() :].strip()
