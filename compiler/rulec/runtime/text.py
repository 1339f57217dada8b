"""Values as they read in a sentence."""

import re
from collections.abc import Iterable
from fractions import Fraction
from unicodedata import normalize


def _fold_name(name: str) -> str:
    """Members match whatever their case, and whether a space, `-` or `_` parts their words."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", normalize("NFC", name).strip().casefold()).replace("−", "-")


def _names_with(typed: str, names: Iterable[str], whole: bool) -> list[str]:
    """The names that have every typed word, or unless `whole` a word that starts with it. The best come first."""
    wanted = re.findall(r"[^\W_]+", _fold_name(typed[:200]))
    found = []
    for name in names if len("".join(wanted)) >= (2 if whole else 3) else ():
        words = re.findall(r"[^\W_]+", _fold_name(name))
        if all(any(word == each if whole else word.startswith(each) for word in words) for each in wanted):
            found.append((not words[0].startswith(wanted[0]), len(words), name))
    return [name for _, _, name in sorted(found, key=lambda each: each[:2])]


def _suggestion(typed: str, names: Iterable[str]) -> str:
    """The end of a refusal, which offers `Rope (25ft)` for `Rope`."""
    known = list(dict.fromkeys(names))
    found = _names_with(typed, known, True) or _names_with(typed, known, False)
    return f"; did you mean {' or '.join(f'`{name}`' for name in found[:3])}?" if found else ""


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
