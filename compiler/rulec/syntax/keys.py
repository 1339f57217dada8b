"""The spellings of a row's key. What the values mean is up to the key's type."""

import re
from collections.abc import Callable

from rulec.immutable import immutable
from rulec.syntax.numbers import Number, split_number

ReadValue = Callable[[str], Number | None]


@immutable(slots=True)
class Stretch:
    """The values from `low` to `high`; None is no bound, and an open end is left out."""

    low: Number | None
    high: Number | None
    low_open: bool = False
    high_open: bool = False


_DASH = "[-‐‑‒–—―−]"
_BETWEEN = re.compile(rf"{_DASH}|\.\.|(?<![^\W\d])to(?![^\W\d])", re.IGNORECASE)
_BOUNDS: list[tuple[re.Pattern[str], Callable[[Number], Stretch]]] = [
    (re.compile(pattern, re.IGNORECASE), build)
    for pattern, build in [
        (r"(?:<=|≤|up to |at most )(.+)", lambda value: Stretch(None, value)),
        (r"(?:>=|≥|at least )(.+)", lambda value: Stretch(value, None)),
        (r"(?:<|under |below |less than )(.+)", lambda value: Stretch(None, value, high_open=True)),
        (r"(?:>|over |above |more than )(.+)", lambda value: Stretch(value, None, low_open=True)),
        (r"(.+) (?:or|and) (?:less|fewer|lower|under|below)", lambda value: Stretch(None, value)),
        (r"(.+) (?:or|and) (?:more|higher|over|above|up)", lambda value: Stretch(value, None)),
        (rf"(.+){_DASH}", lambda value: Stretch(None, value)),
        (r"(.+)\+", lambda value: Stretch(value, None)),
        (r"(.*\d)\+( ?[^\W\d].*)", lambda value: Stretch(value, None)),
    ]
]


def parse_key(text: str, read: ReadValue) -> tuple[list[Stretch], bool] | None:
    """Return the values that a key lists and whether it starts with `not`, or None if it cannot be read.

    If the whole text is one value, as a member called `not sure` is, that reading wins.
    """
    text = " ".join(text.split())
    if (value := read(text)) is not None:
        return [Stretch(value, value)], False
    if stretches := _parse_list(text, read):
        return stretches, False
    if text[:4].lower() == "not " and (stretches := _parse_list(text[4:], read)):
        return stretches, True
    return None


def _parse_list(text: str, read: ReadValue) -> list[Stretch] | None:
    if (value := read(text)) is not None:
        return [Stretch(value, value)]
    parts = text.split(", ")
    stretches = [_parse_stretch(_with_unit(part, parts[-1]), read) for part in parts]
    return None if None in stretches else [stretch for stretch in stretches if stretch]


def _parse_stretch(text: str, read: ReadValue) -> Stretch | None:
    if (value := read(text)) is not None:
        return Stretch(value, value)
    if len(text) > 2500:
        return None
    for pattern, build in _BOUNDS:
        if (found := pattern.fullmatch(text)) and (value := read("".join(found.groups()).strip())) is not None:
            return build(value)
    for found in _BETWEEN.finditer(text, 1):
        left, right = text[: found.start()].strip(), text[found.end() :].strip()
        low, high = read(_with_unit(left, right)), read(right)
        if low is not None and high is not None:
            return Stretch(low, high)
    return None


def _with_unit(text: str, last: str) -> str:
    """In `100–500 lb` and `1, 2 tons`, a bare number takes the first unit of the last one."""
    number, other = split_number(text), split_number(last)
    bare = number and not number[1]
    unit = other and re.fullmatch(r"([^\W\d]+|[%°'\"])(?: ?[\d.]+ ?(?:[^\W\d]+|['\"]))*", other[1])
    return f"{text} {unit[1]}" if bare and unit else text
