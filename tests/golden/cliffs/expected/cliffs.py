"""Cliffs.

Made by `rulec build` from the pack cliffs. Change the rules and build again; edits here are
not kept.
"""

# Formulas keep the shape that their designer gave them, and comparisons stand for `min` and `max`, which are slower.
# ruff: noqa: E501, FURB136, PYI041, RUF100
# mypy: disable-error-code="comparison-overlap, var-annotated"

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from math import floor
from numbers import Rational
from random import Random
from typing import TYPE_CHECKING, Final, TypeVar
from unicodedata import normalize, numeric

__all__ = [
    "SOFT_LANDING", "ClimbRow", "Dice", "Fall", "FallingRow", "RuleError", "WeatherRow", "climb",
    "fall", "falling", "roll_weather", "weather",
]


# ---- Dice and checks, the same in every module ----


class RuleError(ValueError):
    """The rules refuse: bad input, a failed requirement, a lookup past the end, or dice that do not fit."""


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


_T = TypeVar("_T")
_MOST_DICE = 100_000
_MOST_SIDES = 10**12
_MOST_PASSES = 1_000_000
_MOST_NESTED = 100
_MOST_DIGITS = 1000
_TOO_LARGE = 10**_MOST_DIGITS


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


class Dice:
    """Random dice. One seed always gives the same faces; with `log`, `.log` lists those drawn."""

    # This is set where nothing watches the faces, so that rules may throw their dice straight from it.
    _unwatched: Callable[[], float] | None = None

    def __init__(self, seed: int | str | None = None, log: bool = False) -> None:
        self._random = Random(seed).random
        self._logging = log
        self._unwatched = self._random if type(self) is Dice and not log else None
        self.log: list[int | str] = []

    @staticmethod
    def fixed(faces: Iterable[int | str]) -> "Dice":
        """Replay faces that were rolled by hand, in order."""
        return _FixedDice(faces)

    def face(self, sides: int) -> int:
        face = 1 + floor(self._random() * sides)
        if self._logging:
            self.log.append(face)
        return face

    def fudge(self) -> int:
        face = floor(self._random() * 3) - 1
        if self._logging:
            self.log.append(face)
        return face

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        """Return the place of one of the names. `ceilings` is the running total of their weights."""
        place = bisect_right(ceilings, floor(self._random() * ceilings[-1]))
        if self._logging:
            self.log.append(names[place])
        return place

    def faces(self, count: int, sides: int) -> list[int]:
        return [self.face(sides) for _ in range(count)]

    def total(self, count: int, sides: int) -> int:
        if not (0 <= count <= _MOST_DICE and 0 < sides <= _MOST_SIDES):
            _check_pool(count, sides)
        random = self._unwatched
        if random is None:
            return sum(self.faces(count, sides))
        total, size = count, float(sides)  # Two floats multiply quicker than a float and a whole number.
        for _ in repeat(None, count):
            total += floor(random() * size)
        return total


class _FixedDice(Dice):
    def __init__(self, faces: Iterable[int | str]) -> None:
        if isinstance(faces, str):  # It would be taken a character at a time, so that "12" was a 1 and then a 2.
            raise RuleError("fixed dice must be a list of faces, as in `Dice.fixed([3, 4])`")
        self._given = list(faces)
        self._logging = True
        self.log = []

    def _take(self, die: str) -> str:
        if len(self.log) == len(self._given):
            raise RuleError(f"the dice ran out: {len(self._given)} given, and the rules next roll {die}")
        return str(self._given[len(self.log)]).strip()

    def _misfit(self, die: str) -> RuleError:
        return RuleError(f"die {len(self.log) + 1} shows {self._given[len(self.log)]}, which does not fit {die}")

    def _numbered(self, die: str, faces: range) -> int:
        shown = self._take(die).replace("−", "-")
        try:
            face = 100 if shown == "00" and len(faces) == 100 else int(shown)
        except ValueError:
            raise self._misfit(die) from None
        if face not in faces:
            raise self._misfit(die)
        self.log.append(face)
        return face

    def face(self, sides: int) -> int:
        return self._numbered(f"a d{sides}", range(1, sides + 1))

    def fudge(self) -> int:
        return self._numbered("a dF (-1, 0 or 1)", range(-1, 2))

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        die = f"a die with the faces {', '.join(names[:12])}{', …' if len(names) > 12 else ''}"
        wanted = _fold_name(self._take(die))
        for place, name in enumerate(names):
            if _fold_name(name) == wanted:
                if ceilings[place] == (ceilings[place - 1] if place else 0):
                    raise self._misfit(f"{die}: no {name} is left to come up")
                self.log.append(name)
                return place
        raise self._misfit(die)


_SHARED_DICE = Dice()


class _Meter(Dice):
    """The caller's dice, held to the limits for the length of one call."""

    _source: Dice
    _throw: Callable[[], float] | None
    _dice_left: int
    _passes_left: int
    nested = 0
    if not TYPE_CHECKING:
        # A meter is made for every call. `metered` fills it in, which takes half the time that a constructor would.
        __init__ = object.__init__

    def _take(self, count: int, sides: int) -> None:
        self._dice_left -= count
        if count < 0 or self._dice_left < 0 or not 0 < sides <= _MOST_SIDES:
            _check_pool(count, sides)
            raise RuleError(f"one call may roll at most {_MOST_DICE:,} dice")

    def face(self, sides: int) -> int:
        random = self._throw
        if random is None or not (self._dice_left and 0 < sides <= _MOST_SIDES):
            self._take(1, sides)
            return self._source.face(sides)
        self._dice_left -= 1
        return floor(random() * sides) + 1

    def fudge(self) -> int:
        self._take(1, 3)
        return self._source.fudge()

    def pick(self, names: Sequence[str], ceilings: Sequence[int]) -> int:
        random = self._throw
        if random is None or not self._dice_left:
            self._take(1, 1)
            return self._source.pick(names, ceilings)
        self._dice_left -= 1
        return bisect_right(ceilings, random() * ceilings[-1])

    def faces(self, count: int, sides: int) -> list[int]:
        self._take(count, sides)
        random, size = self._throw, float(sides)
        return [floor(random() * size) + 1 for _ in range(count)] if random else self._source.faces(count, sides)

    def total(self, count: int, sides: int) -> int:
        self._take(count, sides)
        return self._source.total(count, sides)

    def score(self, count: int, scores: Sequence[int]) -> int:
        """Throw dice that have a side for each score, and add up what they score."""
        random = self._throw
        if random is None or not 0 <= count <= self._dice_left:
            self._take(count, len(scores))
            return sum(scores[face - 1] for face in self._source.faces(count, len(scores)))
        self._dice_left -= count
        total, size = 0, float(len(scores))
        for _ in repeat(None, count):
            total += scores[floor(random() * size)]
        return total

    def spend(self, passes: int) -> None:
        self._passes_left -= passes
        if self._passes_left < 0:
            raise RuleError(f"one call may make at most {_MOST_PASSES:,} loop passes")


def _metered(dice: Dice | None) -> _Meter:
    if dice is None:
        dice = _SHARED_DICE
    elif isinstance(dice, _Meter):
        dice.spend(1)
        return dice
    meter = _Meter()
    meter._source = dice
    meter._throw = dice._unwatched
    meter._dice_left = _MOST_DICE
    meter._passes_left = _MOST_PASSES
    return meter


def _fetch_row(dice: _Meter, rows: Sequence[_T], live: Mapping[int, Callable[[_Meter], _T]], index: int) -> _T:
    """Return a row, with any formulas in its text worked out."""
    if index not in live:
        return rows[index]
    refusal = RuleError(f"tables may roll on each other at most {_MOST_NESTED} deep")
    if dice.nested >= _MOST_NESTED:
        raise refusal
    dice.nested += 1
    try:
        return live[index](dice)
    except RecursionError:
        raise refusal from None
    finally:
        dice.nested -= 1


def _positions(members: Sequence[str]) -> dict[str, int]:
    return {member: position for position, member in enumerate(members, 1)}


def _show_key(key: object) -> str:
    return _show_number(_sized_fraction(key)) if isinstance(key, (int, Fraction)) else str(key)


def _no_row(table: str, covered: str, *keys: tuple[str, object]) -> RuleError:
    asked = ", ".join(f"{name} {_show_key(key)}" for name, key in keys)
    missing = f"`{table}` has no row for {asked}"
    return RuleError(f"{missing}; its rows cover {covered}" if covered else missing)


def _rows_by_band(bands: int, rows: Sequence[Sequence[int]]) -> list[int]:
    """For each band of a key, the rows that cover it as bits, with the first row highest.

    Each row lists the bands at which it starts and stops.
    """
    masks = [0] * (bands + 1)
    for bit, edges in enumerate(reversed(rows)):
        for edge in edges:
            masks[edge] ^= 1 << bit
    for band in range(1, bands):
        masks[band] ^= masks[band - 1]
    return masks


def _by_label(labels: Sequence[object], bands: Sequence[int]) -> dict[object, int]:
    """The bands of a key that is not a number: none, then anything unlisted, then each label."""
    return dict(zip((None, ..., *labels), bands, strict=False))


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


# ---- Rows and records ----


@dataclass(frozen=True)
class FallingRow:
    """A row of Falling."""

    hurt: int


@dataclass(frozen=True)
class WeatherRow:
    """A row of Weather."""

    result: str


@dataclass(frozen=True)
class ClimbRow:
    """A row of Climb."""

    target: int


@dataclass(frozen=True, init=False)
class Fall:
    """What `fall` gives."""

    pool: int
    damage: int

    def __init__(self, pool: int, damage: int) -> None:
        values = self.__dict__
        values["pool"] = pool
        values["damage"] = damage


# ---- Options ----

# Dice saved by landing in water.
SOFT_LANDING: Final[int] = 2


# ---- Choices and conversions ----


_DISTANCE_UNITS: dict[str, int | Fraction] = {"ft": 1, "mile": 5280}
_GROUND = ("spikes", "earth", "water")
_GROUND_POSITIONS = _positions(_GROUND)


# ---- Tables ----


_FALLING_ROWS: tuple[FallingRow, ...] = (
    FallingRow(1),  # up to 10 ft
    FallingRow(4),  # up to 50 ft
    FallingRow(8),  # over 50 ft
)
_FALLING_HEIGHT_EDGES = (10, 50)


def falling(
    height: int | Fraction | Decimal | float | str,
    *,
    dice: Dice | None = None,
) -> FallingRow:
    """Falling.

    Args:
        height: A number, in ft.
    """
    if type(height) is not int:
        height = _as_number(_as_measure(height, "height", _DISTANCE_UNITS), "height")
    index = bisect_left(_FALLING_HEIGHT_EDGES, height)
    return _FALLING_ROWS[index]


_WEATHER_ROWS: tuple[WeatherRow, ...] = (
    WeatherRow("Dry"),  # 2–6
    WeatherRow("Rain for $(1d4) hours"),  # 7–9
    WeatherRow("Storm"),  # 10+
)
_WEATHER_ROLL_EDGES = (2, 7, 10)
_WEATHER_BY_ROLL = (-1, 0, 1, 2)
_WEATHER_LIVE: dict[int, Callable[[_Meter], WeatherRow]] = {
    1: lambda dice: WeatherRow(f"Rain for {dice.face(4)} hours"),
}


def weather(roll: int, *, dice: Dice | None = None) -> WeatherRow:
    """Weather.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    dice = _metered(dice)
    index = _WEATHER_BY_ROLL[bisect_right(_WEATHER_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("weather", "2 or more", ("roll", roll))
    return _fetch_row(dice, _WEATHER_ROWS, _WEATHER_LIVE, index)


def roll_weather(modifier: int = 0, *, dice: Dice | None = None) -> WeatherRow:
    """Roll 2d6 on Weather.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = _metered(dice)
    return weather(dice.total(2, 6) + modifier, dice=dice)


_CLIMB_ROWS: tuple[ClimbRow, ...] = (
    ClimbRow(12),  # spikes / any
    ClimbRow(6),  # earth to water / yes
    ClimbRow(9),  # otherwise / otherwise
)
# For each row, the bands of face at which it starts and stops.
_CLIMB_BY_FACE = _by_label(("spikes", "earth", "water"), _rows_by_band(6, [
    (2, 3), (3, 5), (0, 6),
]))
# For each row, the bands of roped at which it starts and stops.
_CLIMB_BY_ROPED = _by_label((False, True), _rows_by_band(5, [(0, 5), (3, 4), (0, 5)]))


def climb(face: str, roped: bool, *, dice: Dice | None = None) -> ClimbRow:
    """Climb.

    Args:
        face: "spikes", "earth" or "water".
        roped: True or False.
    """
    if face.__class__ is not str or face not in _GROUND_POSITIONS:
        face = _as_member(face, "face", _GROUND_POSITIONS)
    if roped.__class__ is not bool:
        roped = _as_bool(roped, "roped")
    matching = _CLIMB_BY_FACE[face]
    matching &= _CLIMB_BY_ROPED[roped]
    if not matching:
        raise _no_row("climb", "", ("face", face), ("roped", roped))
    index = 3 - matching.bit_length()
    return _CLIMB_ROWS[index]


# ---- Rules ----


def fall(
    height: int | Fraction | Decimal | float | str,
    onto: str = "earth",
    *,
    dice: Dice | None = None,
) -> Fall:
    """Fall.

    Water takes 2 dice off the damage.

    Args:
        height: A number, in ft.
        onto: "spikes", "earth" or "water".
    """
    if type(height) is not int:
        height = _as_number(_as_measure(height, "height", _DISTANCE_UNITS), "height")
    if onto.__class__ is not str or onto not in _GROUND_POSITIONS:
        onto = _as_member(onto, "onto", _GROUND_POSITIONS)
    dice = _metered(dice)

    # pool = falling(height).hurt - (if onto == water then soft_landing else 0)
    pool = falling(height).hurt - (SOFT_LANDING if onto == "water" else 0)
    # damage = (max(pool, 0))d6
    damage = dice.total(pool if pool > 0 else 0, 6)
    return Fall(_sized(pool), damage)
