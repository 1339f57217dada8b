"""Checking what a caller passes in."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _MOST_DIGITS, _sized, _sized_fraction
from rulec.runtime.notation import _parse_dice
from rulec.runtime.text import _fold_name, _show_number, _suggestion


def _refuse_input(name: str, wanted: str, value: object) -> RuleError:
    shown = _show_number(_sized_fraction(value)) if isinstance(value, (int, Fraction)) else repr(value)
    return RuleError(f"`{name}` must be {wanted}, not {shown[:60]}")


def _check_bounds(value: int | Fraction, name: str, low: int | Fraction | None, high: int | Fraction | None) -> None:
    if low is not None and high is not None and not low <= value <= high:
        raise _refuse_input(name, f"from {_show_number(low)} to {_show_number(high)}", value)
    if low is not None and value < low:
        raise _refuse_input(name, f"at least {_show_number(low)}", value)
    if high is not None and value > high:
        raise _refuse_input(name, f"at most {_show_number(high)}", value)


def _as_whole(value: object, name: str, low: int | None = None, high: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Rational) or value.denominator != 1:
        raise _refuse_input(name, "a whole number", value)
    whole = _sized(int(value.numerator))
    _check_bounds(whole, name, low, high)
    return whole


def _as_number(
    value: object, name: str, low: int | Fraction | None = None, high: int | Fraction | None = None
) -> int | Fraction:
    written = Decimal(str(value)) if isinstance(value, float) else value
    if isinstance(written, Decimal) and written.is_finite() and abs(written.adjusted()) < _MOST_DIGITS:
        exact = Fraction(written)
    elif isinstance(value, Rational) and not isinstance(value, bool):
        exact = Fraction(int(value.numerator), int(value.denominator))
    else:
        raise _refuse_input(name, "a number", value)
    _check_bounds(_sized_fraction(exact), name, low, high)
    return exact.numerator if exact.denominator == 1 else exact


def _as_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise _refuse_input(name, "yes or no (True or False)", value)
    return value


def _as_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise _refuse_input(name, "text", value)
    return value


def _as_dice(value: object, name: str) -> str:
    written = str(value) if type(value) is int else value
    try:
        _parse_dice(_as_text(written, name))
    except RuleError:
        raise _refuse_input(name, "dice, such as 2d6+1", value) from None
    return str(written)


def _as_member(value: object, name: str, members: Collection[str]) -> str:
    given = getattr(value, "name", value)  # A named row stands for its name.
    if isinstance(given, str) and given in members:
        return given
    if isinstance(given, (str, int)) and not isinstance(given, bool):
        wanted = _fold_name(str(given))
        for member in members:
            if _fold_name(member) == wanted:
                return member
    listed = f"one of {', '.join(list(members)[:20])}{', …' if len(members) > 20 else ''}"
    raise RuleError(
        f"{_refuse_input(name, listed, value)}{_suggestion(given, members) if isinstance(given, str) else ''}"
    )


def _as_items(value: object, name: str) -> Sequence[object]:
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, (str, bytes)) or not isinstance(value, Sequence):
        raise _refuse_input(name, "a list", value)
    return value


def _as_fields(value: object, name: str, names: dict[str, str], defaults: dict[str, object]) -> dict[str, Any]:
    """Return a record's values by attribute. `names` gives each attribute's name in the rules."""
    if type(value) is dict and (usual := defaults | value).keys() == names.keys():
        return usual
    if is_dataclass(value):
        for key in (key for key in names if key not in defaults and not hasattr(value, key)):
            raise RuleError(f"`{name}` needs its `{names[key]}`, which a {type(value).__name__} does not have")
        value = {part.name: getattr(value, part.name) for part in fields(value)}
    elif isinstance(value, (list, tuple)) and len(value) <= len(names):
        value = dict(zip(names, value, strict=False))
    if not isinstance(value, Mapping):
        raise _refuse_input(name, f"a record of {', '.join(names.values())}", value)
    attributes = {written: attribute for attribute, written in names.items()}
    given = dict(defaults) | {attributes.get(key, str(key)): item for key, item in value.items()}
    for key in given:
        if key not in names:
            raise RuleError(f"`{name}` has no field `{key}`; it has {', '.join(names.values())}")
    for key, written in names.items():
        if key not in given:
            raise RuleError(f"`{name}` needs its `{written}`")
    return given
