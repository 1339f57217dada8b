"""Numbers and measures as a book prints them: `1½`, `1,000`, `1 gp 5 sp`."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from unicodedata import numeric

from rulec.runtime.inputs import _refuse_input
from rulec.runtime.limits import _MOST_DIGITS
from rulec.runtime.text import _show_number, _with_unit

_VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_WRITTEN_NUMBER = re.compile(
    r"(?P<sign>[-+\u2212\u2013])? ?(?:(?:(?P<mixed>[0-9]+) )?(?P<top>[0-9]+) ?[/\u2044] ?(?P<bottom>[0-9]+)"
    rf"|(?P<before>[0-9]+)? ?(?P<vulgar>[{_VULGAR}])"
    r"|(?P<decimal>(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+))"
)


def _too_long(text: str) -> bool:
    return len(text) > _MOST_DIGITS and sum(char.isdigit() for char in text) > _MOST_DIGITS


def _split_number(text: str) -> tuple[int | Fraction, str] | None:
    """Return the number that the text starts with, and what follows it."""
    found = _WRITTEN_NUMBER.match(text)
    if not found or _too_long(found[0]):
        return None
    value: int | Fraction
    if found["decimal"]:
        digits = found["decimal"].replace(",", "")
        value = Fraction(digits) if "." in digits else int(digits)
    elif found["vulgar"]:
        value = int(found["before"] or 0) + Fraction(numeric(found["vulgar"])).limit_denominator(10)
    elif int(found["bottom"]):
        value = int(found["mixed"] or 0) + Fraction(int(found["top"]), int(found["bottom"]))
    else:
        return None
    value = value.numerator if value.denominator == 1 else value
    return -value if found["sign"] not in (None, "+") else value, text[found.end() :].strip()


def _worth(unit: str, units: Mapping[str, int | Fraction]) -> int | Fraction | None:
    """Capitals matter only where they tell two units apart."""
    alike = {worth for name, worth in units.items() if name.casefold() == unit.casefold()}
    return units.get(unit, alike.pop() if len(alike) == 1 else None)


def _read_measure(text: str, units: Mapping[str, int | Fraction]) -> int | Fraction | None:
    """Read `6`, `2 leagues` or `1 gp 5 sp` in the unit worth 1. A sign holds for the whole, and no unit comes twice."""
    parts: dict[int | Fraction, int | Fraction] = {}
    rest = text
    while rest:
        if not (number := _split_number(rest)):
            return None
        count, rest = number
        if not rest:
            return None if parts else count
        gaps = re.finditer(rf"(?:,? and |, |\s*)(?=[0-9{_VULGAR}]|(?<= )\.[0-9])|$", rest[:400])
        ends = [gap for gap in gaps if _worth(rest[: gap.start()], units)]
        if not ends or (worth := _worth(rest[: ends[-1].start()], units) or 0) in parts:
            return None
        parts[worth], rest = max(count, -count), rest[ends[-1].end() :]
    total = sum(worth * count for worth, count in parts.items()) * (-1 if text[:1] in "-\u2212\u2013" else 1)
    return None if not parts else total.numerator if total.denominator == 1 else total


def _as_measure(value: object, name: str, units: Mapping[str, int | Fraction]) -> object:
    """Turn a measure that is given as text into its number, and pass anything else on."""
    if not isinstance(value, str):
        return value
    if (amount := _read_measure(value.strip(), units)) is None:
        raise _refuse_input(name, f"a number, or an amount in {', '.join(units)}", value)
    return amount


def _show_mixed(value: int | Fraction, units: Sequence[tuple[int | Fraction, str, str]], plus: str = "") -> str:
    """`units` has each unit's worth, singular and plural, largest first. The smallest takes any fraction."""
    left, parts = max(value, -value), []
    for worth, one, many in units:
        count = Fraction(left, worth) if worth == units[-1][0] else left // worth
        left -= count * worth
        if count:
            parts.append(_with_unit(_show_number(count), one, many))
    if not parts:
        return "0" + next((many for worth, _, many in units if worth == 1), units[-1][2])
    return ("-" if value < 0 else plus) + " ".join(parts)


def _show_percent(value: int | Fraction, plus: str = "") -> str:
    return f"{plus if value > 0 else ''}{_show_number(100 * value)}%"
