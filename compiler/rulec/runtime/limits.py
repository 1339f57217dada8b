"""What one call may cost."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import TypeVar

from rulec.runtime.errors import RuleError

_T = TypeVar("_T")
_MOST_DICE = 100_000
_MOST_SIDES = 10**12
_MOST_PASSES = 1_000_000
_MOST_NESTED = 100
_MOST_TEXT = 1_000_000
_MOST_VALUES = 1_000_000
_MOST_DIGITS = 1000
_TOO_LARGE = 10**_MOST_DIGITS


def _check_length(length: int) -> None:
    if length > _MOST_TEXT:
        raise RuleError(f"a text grew past the limit of {_MOST_TEXT:,} characters")


def _sized_text(text: str) -> str:
    _check_length(len(text))
    return text


def _too_large() -> RuleError:
    return RuleError(f"a number grew past the limit of {_MOST_DIGITS:,} digits")


def _sized(number: int) -> int:
    """Return the whole number, unless it has too many digits."""
    if abs(number) >= _TOO_LARGE:
        raise _too_large()
    return number


def _sized_fraction(number: int | Fraction) -> int | Fraction:
    if abs(number.numerator) >= _TOO_LARGE or number.denominator >= _TOO_LARGE:
        raise _too_large()
    return number


def _check_pool(count: int, sides: int) -> int:
    if count < 0:
        raise RuleError(f"cannot roll {_sized(count)} dice: the fewest is 0")
    if count > _MOST_DICE:
        raise RuleError(f"one call may roll at most {_MOST_DICE:,} dice")
    if not 1 <= sides <= _MOST_SIDES:
        raise RuleError(f"cannot roll a die of {_sized(sides)} sides: it takes from 1 to {_MOST_SIDES:,}")
    return count


def _room_after(value: object, room: int) -> int:
    """Return what is left of the room once the value is in it. Ten characters of text take the room of one value."""
    room -= 1 + len(value) // 10 if isinstance(value, str) else 1
    if room < 0:
        raise RuleError(f"a list or record grew past the limit of {_MOST_VALUES:,} values, counting all inside it")
    if isinstance(value, tuple):
        for item in value:
            room = _room_after(item, room)
    elif is_dataclass(value):
        for part in fields(value):
            room = _room_after(getattr(value, part.name), room)
    return room


def _contained(value: _T) -> _T:
    """Return a list or record that holds others, unless it holds too many values in all."""
    _room_after(value, _MOST_VALUES)
    return value


def _collected(items: Iterable[_T]) -> tuple[_T, ...]:
    """Make a list item by item, and refuse it as soon as it holds too many values."""
    kept, room = [], _MOST_VALUES
    for item in items:
        room = _room_after(item, room)
        kept.append(item)
    return tuple(kept)
