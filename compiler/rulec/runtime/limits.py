"""What one call may cost."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import TypeVar

from rulec.runtime.errors import RuleError

T = TypeVar("T")
MOST_DICE = 100_000
MOST_SIDES = 10**12
MOST_PASSES = 1_000_000
MOST_NESTED = 100
MOST_TEXT = 1_000_000
MOST_VALUES = 1_000_000
MOST_DIGITS = 1000
TOO_LARGE = 10**MOST_DIGITS


def check_length(length: int) -> None:
    if length > MOST_TEXT:
        raise RuleError(f"a text grew past the limit of {MOST_TEXT:,} characters")


def sized_text(text: str) -> str:
    check_length(len(text))
    return text


def too_large() -> RuleError:
    return RuleError(f"a number grew past the limit of {MOST_DIGITS:,} digits")


def sized(number: int) -> int:
    """Return the whole number, unless it has too many digits."""
    if abs(number) >= TOO_LARGE:
        raise too_large()
    return number


def sized_fraction(number: int | Fraction) -> int | Fraction:
    if abs(number.numerator) >= TOO_LARGE or number.denominator >= TOO_LARGE:
        raise too_large()
    return number


def check_pool(count: int, sides: int) -> int:
    if count < 0:
        raise RuleError(f"cannot roll {sized(count)} dice: the fewest is 0")
    if count > MOST_DICE:
        raise RuleError(f"one call may roll at most {MOST_DICE:,} dice")
    if not 1 <= sides <= MOST_SIDES:
        raise RuleError(f"cannot roll a die of {sized(sides)} sides: it takes from 1 to {MOST_SIDES:,}")
    return count


def room_after(value: object, room: int) -> int:
    """Return what is left of the room once the value is in it. Ten characters of text take the room of one value."""
    room -= 1 + len(value) // 10 if isinstance(value, str) else 1
    if room < 0:
        raise RuleError(f"a list or record grew past the limit of {MOST_VALUES:,} values, counting all inside it")
    if isinstance(value, tuple):
        for item in value:
            room = room_after(item, room)
    elif is_dataclass(value):
        for part in fields(value):
            room = room_after(getattr(value, part.name), room)
    return room


def contained(value: T) -> T:
    """Return a list or record that holds others, unless it holds too many values in all."""
    room_after(value, MOST_VALUES)
    return value


def collected(items: Iterable[T]) -> tuple[T, ...]:
    """Make a list item by item, and refuse it as soon as it holds too many values."""
    kept, room = [], MOST_VALUES
    for item in items:
        room = room_after(item, room)
        kept.append(item)
    return tuple(kept)
