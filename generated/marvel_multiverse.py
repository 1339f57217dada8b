"""Marvel Multiverse: Objects & Collateral Damage.

Unofficial support for the Marvel Multiverse Role-Playing Game, not endorsed by its
publisher, whose trademarks the names are. Figures come from the game's section on objects
or from a public fan transcription that has not been checked against print. Notes that start
"Ruling" are ours, where the game is silent.

The wording is this pack's own. No rights in the game or its names are granted.

Made by `rulec build` from the pack marvel-multiverse. Change the rules and build again;
edits here are not kept.
"""

# Formulas keep the shape that their designer gave them, and comparisons stand for `min` and `max`, which are slower.
# ruff: noqa: E501, FURB136, PLR0124, RUF034, RUF100, SIM114
# mypy: disable-error-code="comparison-overlap, var-annotated"

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import floor
from numbers import Rational
from random import Random
from typing import TYPE_CHECKING, Any, Final, TypeVar
from unicodedata import normalize

__all__ = [
    "BASE_DEFENSE", "BASE_TARGET", "EASIER_PER_SIZE", "FANTASTIC_FACTOR", "KNOCKBACK_SPACES",
    "LIFT_DIFFICULTY", "LONG_THROW_FACTOR", "PLOW_ON_TIE", "SMALL_WEAPON_PENALTY", "STILL_TARGET",
    "THROW_WITH", "ActionCheck", "ActionRoll", "AttackObject", "Barrier", "Dice", "DifficultiesRow",
    "Foe", "ImprovisedAttack", "KnockbackAttack", "MarvelDieRow", "ObstaclesRow", "Plow",
    "RuleError", "SizesRow", "ThreeDice", "Throw", "ThrowingRangesRow", "action_check",
    "action_roll", "attack_object", "damage", "difficulties", "handling", "improvised_attack",
    "knockback", "knockback_attack", "lift", "marvel_die", "obstacles", "plow", "roll_difficulties",
    "roll_marvel_die", "roll_obstacles", "roll_sizes", "size_gap", "sizes", "target_number",
    "three_dice", "throw", "throwing_ranges",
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


def _counted(dice: _Meter, items: Sequence[_T]) -> Sequence[_T]:
    dice.spend(len(items))
    return items


def _through(dice: _Meter, low: int, high: int) -> range:
    if high >= low:
        dice.spend(high - low + 1)
    return range(low, high + 1)


_F = TypeVar("_F")


def _item_at(items: Sequence[_T], place: int) -> _T:
    if 0 < place <= len(items):
        return items[place - 1]
    raise RuleError(f"a list of {len(items)} has no item {_sized(place)}; its items count from 1")


def _or_else(value: _T | None, fallback: _F) -> _T | _F:
    return fallback if value is None else value


def _shifted(members: Sequence[str], position: int) -> str:
    """Return the member at a position, or at the nearer end if the position is past it."""
    return members[0] if position < 1 else members[-1] if position > len(members) else members[position - 1]


def _positions(members: Sequence[str]) -> dict[str, int]:
    return {member: position for position, member in enumerate(members, 1)}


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


# ---- Rows and records ----


@dataclass(frozen=True)
class MarvelDieRow:
    """A row of The Marvel Die."""

    name: str
    worth: int
    standing: int


@dataclass(frozen=True)
class DifficultiesRow:
    """A row of Difficulties."""

    name: str
    modifier: int


@dataclass(frozen=True)
class SizesRow:
    """A row of Objects & Sizes."""

    name: str
    example: str
    attack: int
    multiplier: int
    targets: int

    @cached_property
    def range(self) -> int | None:
        # range = if name <= sizes.average then throwing_ranges(position(name) - position(sizes.average)).range else none
        return throwing_ranges(_SIZES_POSITIONS[self.name] - _SIZES_POSITIONS["Average"]).range if _SIZES_POSITIONS[self.name] <= _SIZES_POSITIONS["Average"] else None


@dataclass(frozen=True)
class ThrowingRangesRow:
    """A row of Throwing Ranges."""

    range: int


@dataclass(frozen=True)
class ObstaclesRow:
    """A row of Obstacles."""

    name: str
    threshold: int


@dataclass(frozen=True)
class Foe:
    """Foe."""

    defense: int
    reduction: int = 0


@dataclass(frozen=True)
class Barrier:
    """Barrier."""

    thing: str
    at: int


@dataclass(frozen=True, init=False)
class ActionRoll:
    """What `action_roll` gives."""

    total: int
    marvel: int
    fantastic: bool
    perfect: bool

    def __init__(self, total: int, marvel: int, fantastic: bool, perfect: bool) -> None:
        values = self.__dict__
        values["total"] = total
        values["marvel"] = marvel
        values["fantastic"] = fantastic
        values["perfect"] = perfect


@dataclass(frozen=True, init=False)
class ThreeDice:
    """What `three_dice` gives."""

    total: int
    marvel: int
    fantastic: bool
    perfect: bool

    def __init__(self, total: int, marvel: int, fantastic: bool, perfect: bool) -> None:
        values = self.__dict__
        values["total"] = total
        values["marvel"] = marvel
        values["fantastic"] = fantastic
        values["perfect"] = perfect


@dataclass(frozen=True, init=False)
class ActionCheck:
    """What `action_check` gives."""

    total: int
    marvel: int
    fantastic: bool
    success: bool

    def __init__(self, total: int, marvel: int, fantastic: bool, success: bool) -> None:
        values = self.__dict__
        values["total"] = total
        values["marvel"] = marvel
        values["fantastic"] = fantastic
        values["success"] = success


@dataclass(frozen=True, init=False)
class Throw:
    """What `throw` gives."""

    band: str
    range: int | None

    def __init__(self, band: str, range: int | None) -> None:
        values = self.__dict__
        values["band"] = band
        values["range"] = range


@dataclass(frozen=True, init=False)
class ImprovisedAttack:
    """What `improvised_attack` gives."""

    total: int
    fantastic: bool
    multiplier: int
    hits: tuple[bool, ...]
    damage: tuple[int, ...]
    destroyed: bool

    def __init__(
        self,
        total: int,
        fantastic: bool,
        multiplier: int,
        hits: tuple[bool, ...],
        damage: tuple[int, ...],
        destroyed: bool,
    ) -> None:
        values = self.__dict__
        values["total"] = total
        values["fantastic"] = fantastic
        values["multiplier"] = multiplier
        values["hits"] = hits
        values["damage"] = damage
        values["destroyed"] = destroyed


@dataclass(frozen=True, init=False)
class AttackObject:
    """What `attack_object` gives."""

    target: int | None
    hit: bool
    damage: int
    kept: bool | None

    def __init__(self, target: int | None, hit: bool, damage: int, kept: bool | None) -> None:
        values = self.__dict__
        values["target"] = target
        values["hit"] = hit
        values["damage"] = damage
        values["kept"] = kept


@dataclass(frozen=True, init=False)
class Plow:
    """What `plow` gives."""

    broken: int
    left: int
    travelled: int
    stopped_by: str | None
    hole: str | None

    def __init__(
        self,
        broken: int,
        left: int,
        travelled: int,
        stopped_by: str | None,
        hole: str | None,
    ) -> None:
        values = self.__dict__
        values["broken"] = broken
        values["left"] = left
        values["travelled"] = travelled
        values["stopped_by"] = stopped_by
        values["hole"] = hole


@dataclass(frozen=True, init=False)
class KnockbackAttack:
    """What `knockback_attack` gives."""

    total: int
    hit: bool
    damage: int
    distance: int
    broken: int
    left: int
    travelled: int

    def __init__(
        self,
        total: int,
        hit: bool,
        damage: int,
        distance: int,
        broken: int,
        left: int,
        travelled: int,
    ) -> None:
        values = self.__dict__
        values["total"] = total
        values["hit"] = hit
        values["damage"] = damage
        values["distance"] = distance
        values["broken"] = broken
        values["left"] = left
        values["travelled"] = travelled


# ---- Options ----

# The target number before rank and difficulty.
BASE_TARGET: Final[int] = 10
# What a Fantastic hit multiplies its damage by.
FANTASTIC_FACTOR: Final[int] = 2
# How hard it is to lift a thing too big to carry.
LIFT_DIFFICULTY: Final[str] = "Challenging"
# How many times its range a throw with trouble can go.
LONG_THROW_FACTOR: Final[int] = 2
# The ability that a throw uses. Under agility, Mighty is left out of a throw's multiplier.
THROW_WITH: Final[str] = "melee"
# Whether a small object's negative attack modifier applies.
SMALL_WEAPON_PENALTY: Final[bool] = True
# The target number to shoot a still object of the attacker's size.
STILL_TARGET: Final[int] = 10
# What each size above the attacker takes off that number.
EASIER_PER_SIZE: Final[int] = 1
# A character's Agility defense before their Agility is added.
BASE_DEFENSE: Final[int] = 10
# Spaces of knockback for each point of the multiplier.
KNOCKBACK_SPACES: Final[int] = 5
# Whether damage equal to a threshold breaks through.
PLOW_ON_TIE: Final[bool] = False


# ---- Choices and conversions ----


_SIZES = (
    "Microscopic", "Miniature", "Tiny", "Little", "Small", "Average", "Big", "Huge", "Gigantic",
    "Titanic", "Gargantuan",
)
_SIZES_POSITIONS = _positions(_SIZES)
_MARVEL_DIE = ("M", "2", "3", "4", "5", "6")
_MARVEL_DIE_POSITIONS = _positions(_MARVEL_DIE)
_DIFFICULTIES = (
    "Trivial", "Easy", "Routine", "Challenging", "Difficult", "Ridiculous", "Absurd",
)
_DIFFICULTIES_POSITIONS = _positions(_DIFFICULTIES)
_OBSTACLES = (
    "Window", "Awning", "Door", "Interior wall", "Exterior wall", "Car", "Airplane", "Battleship",
)
_OBSTACLES_POSITIONS = _positions(_OBSTACLES)
_USE = ("still", "held", "vehicle")
_USE_POSITIONS = _positions(_USE)
_REACH = ("close", "ranged")
_REACH_POSITIONS = _positions(_REACH)


def _read_foe(_value: object, _name: str) -> Foe:
    if type(_value) is Foe and not (_value.defense.__class__ is not int or _value.reduction.__class__ is not int or _value.reduction < 0):
        return _value
    _given = _as_fields(_value, _name, {"defense": "defense", "reduction": "reduction"}, {"reduction": 0})
    if _given["defense"].__class__ is not int:
        _given["defense"] = _as_whole(_given["defense"], "defense")
    if _given["reduction"].__class__ is not int or _given["reduction"] < 0:
        _given["reduction"] = _as_whole(_given["reduction"], "reduction", 0)
    return Foe(_given["defense"], _given["reduction"])


def _read_foe_list(_value: object, _name: str) -> tuple[Foe, ...]:
    if isinstance(_value, (list, tuple)):
        for _item in _value:
            if type(_item) is not Foe or _item.defense.__class__ is not int or _item.reduction.__class__ is not int or _item.reduction < 0:
                break
        else:
            return tuple(_value)
    return tuple([_read_foe(_item, _name) for _item in _as_items(_value, _name)])


def _read_barrier(_value: object, _name: str) -> Barrier:
    if type(_value) is Barrier and not (_value.thing.__class__ is not str or _value.thing not in _OBSTACLES_POSITIONS or _value.at.__class__ is not int or _value.at < 0):
        return _value
    _given = _as_fields(_value, _name, {"thing": "thing", "at": "at"}, {})
    if _given["thing"].__class__ is not str or _given["thing"] not in _OBSTACLES_POSITIONS:
        _given["thing"] = _as_member(_given["thing"], "thing", _OBSTACLES_POSITIONS)
    if _given["at"].__class__ is not int or _given["at"] < 0:
        _given["at"] = _as_whole(_given["at"], "at", 0)
    return Barrier(_given["thing"], _given["at"])


def _read_barrier_list(_value: object, _name: str) -> tuple[Barrier, ...]:
    if isinstance(_value, (list, tuple)):
        for _item in _value:
            if type(_item) is not Barrier or _item.thing.__class__ is not str or _item.thing not in _OBSTACLES_POSITIONS or _item.at.__class__ is not int or _item.at < 0:
                break
        else:
            return tuple(_value)
    return tuple([_read_barrier(_item, _name) for _item in _as_items(_value, _name)])


# ---- Tables ----


_MARVEL_DIE_ROWS: tuple[MarvelDieRow, ...] = (
    MarvelDieRow("M", 6, 7),
    MarvelDieRow("2", 2, 2),
    MarvelDieRow("3", 3, 3),
    MarvelDieRow("4", 4, 4),
    MarvelDieRow("5", 5, 5),
    MarvelDieRow("6", 6, 6),
)
_MARVEL_DIE_CEILINGS = (1, 2, 3, 4, 5, 6)


def marvel_die(name: str, *, dice: Dice | None = None) -> MarvelDieRow:
    """The Marvel Die.

    M is worth as much as a 6, and outranks it when dice are compared.

    Source: Fan transcription, not checked against print

    Args:
        name: Face. A row of The Marvel Die, by name.
    """
    if name.__class__ is not str or name not in _MARVEL_DIE_POSITIONS:
        name = _as_member(name, "name", _MARVEL_DIE_POSITIONS)
    index = _MARVEL_DIE_POSITIONS[name] - 1
    return _MARVEL_DIE_ROWS[index]


def roll_marvel_die(*, dice: Dice | None = None) -> MarvelDieRow:
    """Roll on The Marvel Die."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_MARVEL_DIE, _MARVEL_DIE_CEILINGS)
    return _MARVEL_DIE_ROWS[index]


_DIFFICULTIES_ROWS: tuple[DifficultiesRow, ...] = (
    DifficultiesRow("Trivial", -6),
    DifficultiesRow("Easy", -4),
    DifficultiesRow("Routine", -2),
    DifficultiesRow("Challenging", 0),
    DifficultiesRow("Difficult", 2),
    DifficultiesRow("Ridiculous", 4),
    DifficultiesRow("Absurd", 6),
)
_DIFFICULTIES_CEILINGS = (1, 2, 3, 4, 5, 6, 7)
_DIFFICULTIES_BY_NAME = {row.name: row for row in _DIFFICULTIES_ROWS}


def difficulties(name: str, *, dice: Dice | None = None) -> DifficultiesRow:
    """Difficulties.

    Source: Fan transcription, not checked against print

    Args:
        name: Difficulty. A row of Difficulties, by name.
    """
    if name.__class__ is not str or name not in _DIFFICULTIES_POSITIONS:
        name = _as_member(name, "name", _DIFFICULTIES_POSITIONS)
    index = _DIFFICULTIES_POSITIONS[name] - 1
    return _DIFFICULTIES_ROWS[index]


def roll_difficulties(*, dice: Dice | None = None) -> DifficultiesRow:
    """Roll on Difficulties."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_DIFFICULTIES, _DIFFICULTIES_CEILINGS)
    return _DIFFICULTIES_ROWS[index]


_SIZES_ROWS: tuple[SizesRow, ...] = (
    SizesRow("Microscopic", "ant", -5, 0, 1),
    SizesRow("Miniature", "game piece", -4, 0, 1),
    SizesRow("Tiny", "brick", -3, 0, 1),
    SizesRow("Little", "cat", -2, 0, 1),
    SizesRow("Small", "child", -1, 0, 1),
    SizesRow("Average", "adult", 0, 0, 1),
    SizesRow("Big", "car", 1, 1, 2),
    SizesRow("Huge", "truck", 2, 2, 5),
    SizesRow("Gigantic", "airliner", 3, 4, 20),
    SizesRow("Titanic", "cruise ship", 4, 6, 80),
    SizesRow("Gargantuan", "skyscraper", 5, 8, 320),
)
_SIZES_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
_SIZES_BY_NAME = {row.name: row for row in _SIZES_ROWS}


def sizes(name: str, *, dice: Dice | None = None) -> SizesRow:
    """Objects & Sizes.

    What an object adds as a weapon, how many it can hit, and how many spaces an Average
    character throws it.

    Source: Fan transcription, not checked against print; the Big row is also rules text

    Args:
        name: Size. A row of Objects & Sizes, by name.
    """
    if name.__class__ is not str or name not in _SIZES_POSITIONS:
        name = _as_member(name, "name", _SIZES_POSITIONS)
    index = _SIZES_POSITIONS[name] - 1
    return _SIZES_ROWS[index]


def roll_sizes(*, dice: Dice | None = None) -> SizesRow:
    """Roll on Objects & Sizes."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_SIZES, _SIZES_CEILINGS)
    return _SIZES_ROWS[index]


_THROWING_RANGES_ROWS: tuple[ThrowingRangesRow, ...] = (
    ThrowingRangesRow(5),  # −1 to 0
    ThrowingRangesRow(10),  # −2
    ThrowingRangesRow(20),  # −3 or less
)
_THROWING_RANGES_GAP_EDGES = (-2, -1, 1)
_THROWING_RANGES_BY_GAP = (2, 1, 0, -1)


def throwing_ranges(gap: int, *, dice: Dice | None = None) -> ThrowingRangesRow:
    """Throwing Ranges.

    The smaller the object is beside its thrower, the farther it flies. A space is 5 ft.

    Source: Fan transcription, not checked against print

    Args:
        gap: Size gap. A whole number, at most 0.
    """
    if gap.__class__ is not int or gap > 0:
        gap = _as_whole(gap, "gap", None, 0)
    index = _THROWING_RANGES_BY_GAP[bisect_right(_THROWING_RANGES_GAP_EDGES, gap)]
    return _THROWING_RANGES_ROWS[index]


_OBSTACLES_ROWS: tuple[ObstaclesRow, ...] = (
    ObstaclesRow("Window", 5),
    ObstaclesRow("Awning", 10),
    ObstaclesRow("Door", 10),
    ObstaclesRow("Interior wall", 20),
    ObstaclesRow("Exterior wall", 40),
    ObstaclesRow("Car", 40),
    ObstaclesRow("Airplane", 50),
    ObstaclesRow("Battleship", 100),
)
_OBSTACLES_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8)
_OBSTACLES_BY_NAME = {row.name: row for row in _OBSTACLES_ROWS}


def obstacles(name: str, *, dice: Dice | None = None) -> ObstaclesRow:
    """Obstacles.

    Source: The walls are rules text; the rest is a fan transcription, not checked against print

    Args:
        name: Obstacle. A row of Obstacles, by name.
    """
    if name.__class__ is not str or name not in _OBSTACLES_POSITIONS:
        name = _as_member(name, "name", _OBSTACLES_POSITIONS)
    index = _OBSTACLES_POSITIONS[name] - 1
    return _OBSTACLES_ROWS[index]


def roll_obstacles(*, dice: Dice | None = None) -> ObstaclesRow:
    """Roll on Obstacles."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_OBSTACLES, _OBSTACLES_CEILINGS)
    return _OBSTACLES_ROWS[index]


# ---- Rules ----


def action_roll(edges: int = 0, troubles: int = 0, *, dice: Dice | None = None) -> ActionRoll:
    """Action Roll.

    Roll a d6, the Marvel die and another d6, and add them up. An M makes the roll Fantastic,
    and 6 M 6 makes it perfect. Edges and troubles cancel one for one.

    Source: Fan transcription, not checked against print

    Args:
        edges: A whole number, from 0 to 9.
        troubles: A whole number, from 0 to 9.
    """
    if edges.__class__ is not int or not 0 <= edges <= 9:
        edges = _as_whole(edges, "edges", 0, 9)
    if troubles.__class__ is not int or not 0 <= troubles <= 9:
        troubles = _as_whole(troubles, "troubles", 0, 9)
    return ActionRoll(*_action_roll(edges, troubles, _metered(dice)))


def _action_roll(edges: int, troubles: int, dice: _Meter) -> tuple[int, int, bool, bool]:
    # dice_rolled = three_dice(edges - troubles)
    dice_rolled_total, dice_rolled_marvel, dice_rolled_fantastic, dice_rolled_perfect = _three_dice(edges - troubles, dice)
    # result =
    #   total: dice_rolled.total
    #   marvel: dice_rolled.marvel
    #   fantastic: dice_rolled.fantastic
    #   perfect: dice_rolled.perfect
    return (dice_rolled_total, dice_rolled_marvel, dice_rolled_fantastic, dice_rolled_perfect)


def three_dice(net_edges: int, *, dice: Dice | None = None) -> ThreeDice:
    """Edges & Troubles.

    Each edge left over rerolls the worst die and keeps the better face. Each trouble rerolls
    the best die and keeps the worse. Choose the die afresh every time. A perfect first roll
    stands.

    Ruling: an edge goes to the worst die, though a player may pick another.

    Ruling: when dice tie, an edge takes the Marvel die first and a trouble takes a plain die
    first.

    Source: Fan transcription, not checked against print

    Args:
        net_edges: Edges less troubles. A whole number.
    """
    if net_edges.__class__ is not int:
        net_edges = _as_whole(net_edges, "net_edges")
    return ThreeDice(*_three_dice(net_edges, _metered(dice)))


def _three_dice(net_edges: int, dice: _Meter) -> tuple[int, int, bool, bool]:
    # helped = net_edges > 0
    helped = net_edges > 0
    showing_items = range(1, abs(net_edges) + 1)
    # first_die = d6
    first_die = dice.face(6)
    # marvel_face = roll(marvel_die)
    marvel_face: MarvelDieRow = _MARVEL_DIE_ROWS[dice.pick(_MARVEL_DIE, _MARVEL_DIE_CEILINGS)]
    # last_die = d6
    last_die = dice.face(6)
    # showing: for reroll in 1..abs(net_edges)
    for reroll in showing_items:
        # while reroll > 1 or not (first_die == 6 and marvel_face == marvel_die.M and last_die == 6)
        if not (reroll > 1 or not (first_die == 6 and marvel_face.name == "M" and last_die == 6)):
            break
        # chosen =
        #   helped and marvel_face.standing <= min(first_die, last_die): middle
        #   helped: if first_die <= last_die then first else last
        #   marvel_face.standing > max(first_die, last_die): middle
        #   otherwise: if first_die >= last_die then first else last
        if helped and marvel_face.standing <= (first_die if first_die < last_die else last_die):
            chosen = "middle"
        elif helped:
            chosen = "first" if first_die <= last_die else "last"
        elif marvel_face.standing > (first_die if first_die > last_die else last_die):
            chosen = "middle"
        else:
            chosen = "first" if first_die >= last_die else "last"
        # new_face = if chosen == middle then roll(marvel_die) else marvel_face
        new_face = _MARVEL_DIE_ROWS[dice.pick(_MARVEL_DIE, _MARVEL_DIE_CEILINGS)] if chosen == "middle" else marvel_face
        # next first_die =
        #   chosen != first: first_die
        #   helped: max(first_die, d6)
        #   otherwise: min(first_die, d6)
        # next marvel_face =
        #   helped and new_face.standing > marvel_face.standing: new_face
        #   not helped and new_face.standing < marvel_face.standing: new_face
        #   otherwise: marvel_face
        # next last_die =
        #   chosen != last: last_die
        #   helped: max(last_die, d6)
        #   otherwise: min(last_die, d6)
        first_die, marvel_face, last_die = (
            first_die if chosen != "first" else max(first_die, dice.face(6)) if helped else min(first_die, dice.face(6)),
            new_face if helped and new_face.standing > marvel_face.standing else new_face if not helped and new_face.standing < marvel_face.standing else marvel_face,
            last_die if chosen != "last" else max(last_die, dice.face(6)) if helped else min(last_die, dice.face(6)),
        )
        dice.spend(1)
    # marvel = showing.marvel_face.worth
    marvel = marvel_face.worth
    # total = showing.first_die + marvel + showing.last_die
    total = first_die + marvel + last_die
    # fantastic = showing.marvel_face == marvel_die.M
    fantastic = marvel_face.name == "M"
    # perfect = fantastic and showing.first_die == 6 and showing.last_die == 6
    perfect = fantastic and first_die == 6 and last_die == 6
    return (_sized(total), marvel, fantastic, perfect)


def action_check(
    ability: int,
    target: int,
    edges: int = 0,
    troubles: int = 0,
    *,
    dice: Dice | None = None,
) -> ActionCheck:
    """Action Check.

    Add the ability to an action roll. Meet the target number to succeed; a perfect roll always
    does.

    An M on a failure still earns some small benefit.

    Source: Fan transcription, not checked against print

    Args:
        ability: A whole number.
        target: Target number. A whole number.
        edges: A whole number, from 0 to 9.
        troubles: A whole number, from 0 to 9.
    """
    if ability.__class__ is not int:
        ability = _as_whole(ability, "ability")
    if target.__class__ is not int:
        target = _as_whole(target, "target")
    if edges.__class__ is not int or not 0 <= edges <= 9:
        edges = _as_whole(edges, "edges", 0, 9)
    if troubles.__class__ is not int or not 0 <= troubles <= 9:
        troubles = _as_whole(troubles, "troubles", 0, 9)
    return ActionCheck(*_action_check(ability, target, edges, troubles, _metered(dice)))


def _action_check(
    ability: int,
    target: int,
    edges: int,
    troubles: int,
    dice: _Meter,
) -> tuple[int, int, bool, bool]:
    # rolled = action_roll(edges, troubles)
    rolled_total, rolled_marvel, rolled_fantastic, rolled_perfect = _action_roll(edges, troubles, dice)
    # total = rolled.total + ability
    total = rolled_total + ability
    # success = total >= target or rolled.perfect
    success = total >= target or rolled_perfect
    # result =
    #   marvel: rolled.marvel
    #   fantastic: rolled.fantastic
    return (_sized(total), rolled_marvel, rolled_fantastic, success)


def target_number(
    rank: int,
    difficulty: str = "Challenging",
    *,
    dice: Dice | None = None,
) -> int:
    """Target Number.

    Start from 10, then add the character's rank and the modifier for difficulty.

    Source: Rules text

    Args:
        rank: A whole number, from 1 to 6.
        difficulty: A row of Difficulties, by name.
    """
    if rank.__class__ is not int or not 1 <= rank <= 6:
        rank = _as_whole(rank, "rank", 1, 6)
    if difficulty.__class__ is not str or difficulty not in _DIFFICULTIES_POSITIONS:
        difficulty = _as_member(difficulty, "difficulty", _DIFFICULTIES_POSITIONS)
    return _target_number(rank, difficulty)


def _target_number(rank: int, difficulty: str) -> int:
    # result = base_target + rank + difficulty.modifier
    result = BASE_TARGET + rank + _DIFFICULTIES_BY_NAME[difficulty].modifier
    if result > 999_999_999 or result < -999_999_999:
        _sized(result)
    return result


def damage(
    marvel: int,
    multiplier: int,
    ability: int,
    reduction: int = 0,
    fantastic: bool = False,
    *,
    dice: Dice | None = None,
) -> int:
    """Damage.

    Take any reduction off the multiplier; below 1, there is no damage. Otherwise multiply the
    Marvel die by it and add the ability. A Fantastic hit does ×2 damage.

    Source: Fan transcription, not checked against print

    Args:
        marvel: Marvel die. A whole number.
        multiplier: A whole number.
        ability: A whole number.
        reduction: A whole number, at least 0.
        fantastic: True or False.
    """
    if marvel.__class__ is not int:
        marvel = _as_whole(marvel, "marvel")
    if multiplier.__class__ is not int:
        multiplier = _as_whole(multiplier, "multiplier")
    if ability.__class__ is not int:
        ability = _as_whole(ability, "ability")
    if reduction.__class__ is not int or reduction < 0:
        reduction = _as_whole(reduction, "reduction", 0)
    if fantastic.__class__ is not bool:
        fantastic = _as_bool(fantastic, "fantastic")
    return _damage(marvel, multiplier, ability, reduction, fantastic)


def _damage(marvel: int, multiplier: int, ability: int, reduction: int, fantastic: bool) -> int:
    # reduced = multiplier - reduction
    reduced = multiplier - reduction
    # plain =
    #   reduced < 1: 0
    #   otherwise: max(marvel * reduced + ability, 0)
    if reduced < 1:
        plain = 0
    else:
        amount = marvel * reduced + ability
        if amount > 999_999_999 or amount < -999_999_999:
            _sized(amount)
        plain = amount if amount > 0 else 0
    # dealt = if fantastic then plain * fantastic_factor else plain
    if fantastic:
        dealt = plain * FANTASTIC_FACTOR
        if dealt > 999_999_999 or dealt < -999_999_999:
            _sized(dealt)
    else:
        dealt = plain
    return dealt


def size_gap(
    object: str,
    size: str = "Average",
    mighty: int = 0,
    size_shift: int = 0,
    *,
    dice: Dice | None = None,
) -> int:
    """Size Gap.

    Count how many sizes the object is above the character. Take off one for each level of
    Mighty, and any further shift from traits.

    Source: Rules text

    Args:
        object: A row of Objects & Sizes, by name.
        size: A row of Objects & Sizes, by name.
        mighty: A whole number, from 0 to 4.
        size_shift: A whole number.
    """
    if object.__class__ is not str or object not in _SIZES_POSITIONS:
        object = _as_member(object, "object", _SIZES_POSITIONS)
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    if mighty.__class__ is not int or not 0 <= mighty <= 4:
        mighty = _as_whole(mighty, "mighty", 0, 4)
    if size_shift.__class__ is not int:
        size_shift = _as_whole(size_shift, "size_shift")
    return _size_gap(object, size, mighty, size_shift)


def _size_gap(object: str, size: str, mighty: int, size_shift: int) -> int:
    # result = position(object) - position(size) - mighty - size_shift
    result = _SIZES_POSITIONS[object] - _SIZES_POSITIONS[size] - mighty - size_shift
    if result > 999_999_999 or result < -999_999_999:
        _sized(result)
    return result


def handling(
    object: str,
    size: str = "Average",
    mighty: int = 0,
    size_shift: int = 0,
    *,
    dice: Dice | None = None,
) -> str:
    """Picking Things Up.

    The size gap decides what a character can do with an object.
    • 0 or less: carry, swing and throw it.
    • 1: only try to lift it.
    • 2 or more: nothing. It is too big.

    The Narrator decides whether a thing holds together when it is picked up.

    People can be weapons too.

    Source: Rules text

    Args:
        object: A row of Objects & Sizes, by name.
        size: A row of Objects & Sizes, by name.
        mighty: A whole number, from 0 to 4.
        size_shift: A whole number.
    """
    if object.__class__ is not str or object not in _SIZES_POSITIONS:
        object = _as_member(object, "object", _SIZES_POSITIONS)
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    if mighty.__class__ is not int or not 0 <= mighty <= 4:
        mighty = _as_whole(mighty, "mighty", 0, 4)
    if size_shift.__class__ is not int:
        size_shift = _as_whole(size_shift, "size_shift")
    return _handling(object, size, mighty, size_shift)


def _handling(object: str, size: str, mighty: int, size_shift: int) -> str:
    # gap = size_gap(object, size, mighty, size_shift)
    gap = _size_gap(object, size, mighty, size_shift)
    # verdict =
    #   gap <= 0: carry
    #   gap == 1: lift_only
    #   otherwise: too_big
    if gap <= 0:
        verdict = "carry"
    elif gap == 1:
        verdict = "lift_only"
    else:
        verdict = "too_big"
    return verdict


def lift(
    object: str,
    rank: int,
    melee: int,
    size: str = "Average",
    mighty: int = 0,
    size_shift: int = 0,
    edges: int = 0,
    troubles: int = 0,
    *,
    dice: Dice | None = None,
) -> bool:
    """Lifting.

    At a size gap of 1, lifting is a Melee check with Mighty added. Its difficulty is
    Challenging.

    Source: Rules text; Mighty's bonus is from a fan transcription, not checked against print

    Args:
        object: A row of Objects & Sizes, by name.
        rank: A whole number, from 1 to 6.
        melee: A whole number.
        size: A row of Objects & Sizes, by name.
        mighty: A whole number, from 0 to 4.
        size_shift: A whole number.
        edges: A whole number, from 0 to 9.
        troubles: A whole number, from 0 to 9.
    """
    if object.__class__ is not str or object not in _SIZES_POSITIONS:
        object = _as_member(object, "object", _SIZES_POSITIONS)
    if rank.__class__ is not int or not 1 <= rank <= 6:
        rank = _as_whole(rank, "rank", 1, 6)
    if melee.__class__ is not int:
        melee = _as_whole(melee, "melee")
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    if mighty.__class__ is not int or not 0 <= mighty <= 4:
        mighty = _as_whole(mighty, "mighty", 0, 4)
    if size_shift.__class__ is not int:
        size_shift = _as_whole(size_shift, "size_shift")
    if edges.__class__ is not int or not 0 <= edges <= 9:
        edges = _as_whole(edges, "edges", 0, 9)
    if troubles.__class__ is not int or not 0 <= troubles <= 9:
        troubles = _as_whole(troubles, "troubles", 0, 9)
    dice = _metered(dice)

    # grip = handling(object, size, mighty, size_shift)
    grip = _handling(object, size, mighty, size_shift)
    # lifted =
    #   grip == carry: yes
    #   grip == too_big: no
    #   otherwise: action_check(melee + mighty, target_number(rank, lift_difficulty), edges, troubles).success
    if grip == "carry":
        lifted = True
    elif grip == "too_big":
        lifted = False
    else:
        lifted = _action_check(melee + mighty, _target_number(rank, LIFT_DIFFICULTY), edges, troubles, dice)[3]
    return lifted


def throw(
    object: str,
    distance: int,
    size: str = "Average",
    mighty: int = 0,
    size_shift: int = 0,
    *,
    dice: Dice | None = None,
) -> Throw:
    """Throwing.

    Anything a character can carry, they can throw as far as its range. With trouble it goes up
    to twice as far.

    A grown character's longer throws are not covered here.

    Source: Rules text

    Args:
        object: A row of Objects & Sizes, by name.
        distance: Whole spaces of 5 ft. A whole number, at least 0.
        size: A row of Objects & Sizes, by name.
        mighty: A whole number, from 0 to 4.
        size_shift: A whole number.
    """
    if object.__class__ is not str or object not in _SIZES_POSITIONS:
        object = _as_member(object, "object", _SIZES_POSITIONS)
    if distance.__class__ is not int or distance < 0:
        distance = _as_whole(distance, "distance", 0)
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    if mighty.__class__ is not int or not 0 <= mighty <= 4:
        mighty = _as_whole(mighty, "mighty", 0, 4)
    if size_shift.__class__ is not int:
        size_shift = _as_whole(size_shift, "size_shift")
    return Throw(*_throw(object, distance, size, mighty, size_shift))


def _throw(
    object: str,
    distance: int,
    size: str,
    mighty: int,
    size_shift: int,
) -> tuple[str, int | None]:
    # gap = size_gap(object, size, mighty, size_shift)
    gap = _size_gap(object, size, mighty, size_shift)
    # range =
    #   handling(object, size, mighty, size_shift) == carry: throwing_ranges(gap).range
    #   otherwise: none
    range_ = throwing_ranges(gap).range if _handling(object, size, mighty, size_shift) == "carry" else None
    # band =
    #   range == none: too_big
    #   distance <= range: normal
    #   distance <= range * long_throw_factor: trouble
    #   otherwise: out_of_range
    if range_ is None:
        band = "too_big"
    elif distance <= range_:
        band = "normal"
    elif distance <= _sized(range_ * LONG_THROW_FACTOR):
        band = "trouble"
    else:
        band = "out_of_range"
    return (band, range_)


def improvised_attack(
    object: str,
    rank: int,
    ability: int,
    targets: Sequence[Foe | Mapping[str, object]],
    size: str = "Average",
    mighty: int = 0,
    size_shift: int = 0,
    bonus: int = 0,
    distance: int | None = None,
    target_size: str = "Average",
    edges: int = 0,
    troubles: int = 0,
    *,
    dice: Dice | None = None,
) -> ImprovisedAttack:
    """Objects as Weapons.

    Swing or throw anything you can carry. Roll once, add your ability and the object's attack,
    and compare with each defense; everyone hit takes full damage.
    The multiplier is your rank plus the best one of Mighty, the object's multiplier and any
    other bonus. A Fantastic hit does ×2 damage and destroys the weapon.

    The number of targets is a ceiling. The Narrator says how many are really in reach.

    Ruling: to count targets, read one row smaller per size the attacker is above Average, or
    one larger per size below.

    Ruling: a small object keeps its negative attack modifier.

    Ruling: throws use Melee, and add Mighty.

    Source: Rules text

    Args:
        object: A row of Objects & Sizes, by name.
        rank: A whole number, from 1 to 6.
        ability: A whole number.
        targets: A sequence, each item a record of defense and reduction.
        size: A row of Objects & Sizes, by name.
        mighty: A whole number, from 0 to 4.
        size_shift: A whole number.
        bonus: Other multiplier bonus. A whole number.
        distance: Give a distance to throw the object. A whole number, at least 0; or None.
        target_size: A row of Objects & Sizes, by name.
        edges: A whole number, from 0 to 9.
        troubles: A whole number, from 0 to 9.
    """
    if object.__class__ is not str or object not in _SIZES_POSITIONS:
        object = _as_member(object, "object", _SIZES_POSITIONS)
    if rank.__class__ is not int or not 1 <= rank <= 6:
        rank = _as_whole(rank, "rank", 1, 6)
    if ability.__class__ is not int:
        ability = _as_whole(ability, "ability")
    targets_ = _read_foe_list(targets, "targets")
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    if mighty.__class__ is not int or not 0 <= mighty <= 4:
        mighty = _as_whole(mighty, "mighty", 0, 4)
    if size_shift.__class__ is not int:
        size_shift = _as_whole(size_shift, "size_shift")
    if bonus.__class__ is not int:
        bonus = _as_whole(bonus, "bonus")
    if distance is not None and (distance.__class__ is not int or distance < 0):
        distance = _as_whole(distance, "distance", 0)
    if target_size.__class__ is not str or target_size not in _SIZES_POSITIONS:
        target_size = _as_member(target_size, "target_size", _SIZES_POSITIONS)
    if edges.__class__ is not int or not 0 <= edges <= 9:
        edges = _as_whole(edges, "edges", 0, 9)
    if troubles.__class__ is not int or not 0 <= troubles <= 9:
        troubles = _as_whole(troubles, "troubles", 0, 9)
    dice = _metered(dice)

    # require handling(object, size, mighty, size_shift) == carry
    if _handling(object, size, mighty, size_shift) != "carry":
        raise RuleError("The object is too big for this character to swing or throw.")
    # require length(targets) > 0
    if len(targets_) <= 0:
        raise RuleError("An attack needs at least one target.")
    # band = if distance == none then none else throw(object, distance, size, mighty, size_shift).band
    band = None if distance is None else _throw(object, distance, size, mighty, size_shift)[0]
    # require band != out_of_range
    if band == "out_of_range":
        raise RuleError("The throw is out of range.")
    # most_targets = shift(object, position(sizes.average) - position(target_size)).targets
    most_targets = _SIZES_BY_NAME[_shifted(_SIZES, _SIZES_POSITIONS[object] + (_SIZES_POSITIONS["Average"] - _SIZES_POSITIONS[target_size]))].targets
    # require length(targets) <= most_targets
    if len(targets_) > most_targets:
        raise RuleError(f"Too many targets; this object can hit at most {most_targets} of that size.")
    # range_trouble = if band == trouble then 1 else 0
    range_trouble = 1 if band == "trouble" else 0
    # rolled = three_dice(edges - troubles - range_trouble)
    rolled_total, rolled_marvel, rolled_fantastic, rolled_perfect = _three_dice(edges - troubles - range_trouble, dice)
    # object_attack = if small_weapon_penalty then object.attack else max(object.attack, 0)
    if SMALL_WEAPON_PENALTY:
        object_attack = _SIZES_BY_NAME[object].attack
    else:
        amount = _SIZES_BY_NAME[object].attack
        object_attack = amount if amount > 0 else 0
    # total = rolled.total + ability + object_attack
    total = rolled_total + ability + object_attack
    # might = if distance != none and throw_with == agility then 0 else mighty
    might = 0 if distance is not None and THROW_WITH == "agility" else mighty
    # multiplier = rank + max(might, bonus, object.multiplier)
    multiplier = rank + max(might, bonus, _SIZES_BY_NAME[object].multiplier)
    # hits = list(total >= target.defense or rolled.perfect for target in targets)
    hits = tuple([total >= target.defense or rolled_perfect for target in _counted(dice, targets_)])
    # damage = list(if hits[n] then damage(rolled.marvel, multiplier, ability, targets[n].reduction, rolled.fantastic) else 0 for n in 1..length(targets))
    damage_ = tuple([_damage(rolled_marvel, multiplier, ability, targets_[n - 1].reduction, rolled_fantastic) if _item_at(hits, n) else 0 for n in _through(dice, 1, len(targets_))])
    # destroyed = rolled.fantastic and any(hits)
    destroyed = rolled_fantastic and any(hits)
    # result = fantastic: rolled.fantastic
    return ImprovisedAttack(
        _sized(total),
        rolled_fantastic,
        _sized(multiplier),
        hits,
        damage_,
        destroyed,
    )


def attack_object(
    object: str,
    rank: int,
    ability: int,
    use: str = "still",
    reach: str = "close",
    size: str = "Average",
    bonus: int = 0,
    agility: int = 0,
    defense: int | None = None,
    edges: int = 0,
    troubles: int = 0,
    *,
    dice: Dice | None = None,
) -> AttackObject:
    """Attacking Objects.

    A close attack on a still object always hits; roll only for damage. At range the target
    number is 10, less 1 for each size the object is above the attacker, or more if below.
    Against a held object or a vehicle, use its user's Agility defense less the object's attack.
    If it is hit, the user keeps hold or control with an Agility check against the damage.

    Roll with your ability alone. The damage multiplier is your rank plus any bonus.

    Whether the object breaks is the Narrator's call. Simple things outlast complex ones; go
    with what is most fun.

    Ruling: larger things are easier to hit.

    Source: Rules text

    Args:
        object: A row of Objects & Sizes, by name.
        rank: A whole number, from 1 to 6.
        ability: A whole number.
        use: "still", "held" or "vehicle".
        reach: "close" or "ranged".
        size: Attacker's size. A row of Objects & Sizes, by name.
        bonus: Multiplier bonus. A whole number.
        agility: User's Agility. A whole number.
        defense: User's Agility defense. A whole number; or None.
        edges: A whole number, from 0 to 9.
        troubles: A whole number, from 0 to 9.
    """
    if object.__class__ is not str or object not in _SIZES_POSITIONS:
        object = _as_member(object, "object", _SIZES_POSITIONS)
    if rank.__class__ is not int or not 1 <= rank <= 6:
        rank = _as_whole(rank, "rank", 1, 6)
    if ability.__class__ is not int:
        ability = _as_whole(ability, "ability")
    if use.__class__ is not str or use not in _USE_POSITIONS:
        use = _as_member(use, "use", _USE_POSITIONS)
    if reach.__class__ is not str or reach not in _REACH_POSITIONS:
        reach = _as_member(reach, "reach", _REACH_POSITIONS)
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    if bonus.__class__ is not int:
        bonus = _as_whole(bonus, "bonus")
    if agility.__class__ is not int:
        agility = _as_whole(agility, "agility")
    if defense is not None and (defense.__class__ is not int):
        defense = _as_whole(defense, "defense")
    if edges.__class__ is not int or not 0 <= edges <= 9:
        edges = _as_whole(edges, "edges", 0, 9)
    if troubles.__class__ is not int or not 0 <= troubles <= 9:
        troubles = _as_whole(troubles, "troubles", 0, 9)
    dice = _metered(dice)

    # target =
    #   use != still: default(defense, base_defense + agility) - object.attack
    #   reach == ranged: still_target - easier_per_size * (position(object) - position(size))
    #   otherwise: none
    target: int | None
    if use != "still":
        target = _or_else(defense, BASE_DEFENSE + agility) - _SIZES_BY_NAME[object].attack
        if target > 999_999_999 or target < -999_999_999:
            _sized(target)
    elif reach == "ranged":
        target = STILL_TARGET - EASIER_PER_SIZE * (_SIZES_POSITIONS[object] - _SIZES_POSITIONS[size])
        if target > 999_999_999 or target < -999_999_999:
            _sized(target)
    else:
        target = None
    # rolled = action_roll(edges, troubles)
    rolled_total, rolled_marvel, rolled_fantastic, rolled_perfect = _action_roll(edges, troubles, dice)
    # hit = target == none or rolled.total + ability >= target or rolled.perfect
    hit = target is None or rolled_total + ability >= target or rolled_perfect
    # damage =
    #   hit: damage(rolled.marvel, rank + bonus, ability, fantastic = rolled.fantastic)
    #   otherwise: 0
    damage_ = _damage(rolled_marvel, rank + bonus, ability, 0, rolled_fantastic) if hit else 0
    # kept =
    #   use == still or not hit: none
    #   damage == 0: yes
    #   otherwise: action_check(agility, damage).success
    kept: bool | None
    if use == "still" or not hit:
        kept = None
    elif damage_ == 0:
        kept = True
    else:
        kept = _action_check(agility, damage_, 0, 0, dice)[3]
    return AttackObject(target, hit, damage_, kept)


def knockback(multiplier: int, reduction: int = 0, *, dice: Dice | None = None) -> int:
    """Knockback Distance.

    The target flies 5 spaces for each point of the damage multiplier left after reduction.

    Source: Fan transcription, not checked against print

    Args:
        multiplier: A whole number.
        reduction: A whole number, at least 0.
    """
    if multiplier.__class__ is not int:
        multiplier = _as_whole(multiplier, "multiplier")
    if reduction.__class__ is not int or reduction < 0:
        reduction = _as_whole(reduction, "reduction", 0)
    return _knockback(multiplier, reduction)


def _knockback(multiplier: int, reduction: int) -> int:
    # result = knockback_spaces * max(multiplier - reduction, 0)
    result = KNOCKBACK_SPACES * max(multiplier - reduction, 0)
    if result > 999_999_999 or result < -999_999_999:
        _sized(result)
    return result


def plow(
    damage: int,
    distance: int,
    path: Sequence[Barrier | Mapping[str, object]],
    size: str = "Average",
    *,
    dice: Dice | None = None,
) -> Plow:
    """Plowing Through Things.

    Anyone thrown, knocked back, ramming or falling meets each obstacle in turn. If the damage
    left beats its threshold, they break through and the threshold comes off that damage. If
    not, they stop there.

    They leave a hole of their own size, and take no further damage.

    Ruling: damage equal to the threshold does not break through.

    The damage of a fall is not covered here.

    Source: Rules text

    Args:
        damage: A whole number, at least 0.
        distance: Whole spaces of 5 ft. A whole number, at least 0.
        path: A sequence, each item a record of thing and at.
        size: A row of Objects & Sizes, by name.
    """
    if damage.__class__ is not int or damage < 0:
        damage = _as_whole(damage, "damage", 0)
    if distance.__class__ is not int or distance < 0:
        distance = _as_whole(distance, "distance", 0)
    path_ = _read_barrier_list(path, "path")
    if size.__class__ is not str or size not in _SIZES_POSITIONS:
        size = _as_member(size, "size", _SIZES_POSITIONS)
    return Plow(*_plow(damage, distance, path_, size, _metered(dice)))


def _plow(
    damage: int,
    distance: int,
    path: tuple[Barrier, ...],
    size: str,
    dice: _Meter,
) -> tuple[int, int, int, str | None, str | None]:
    # require all(path[n - 1].at <= path[n].at for n in 2..length(path))
    for n in _through(dice, 2, len(path)):
        if path[n - 2].at > path[n - 1].at:
            raise RuleError("List the obstacles in order, nearest first.")
    # broken = 0
    broken = 0
    # left = damage
    left = _sized(damage)
    # travelled = distance
    travelled = _sized(distance)
    # stopped_by = none
    stopped_by: str | None = None
    # flight: for obstacle in path
    for obstacle in path:
        # while stopped_by == none and obstacle.at <= distance
        if not (stopped_by is None and obstacle.at <= distance):
            break
        # threshold = obstacle.thing.threshold
        threshold = _OBSTACLES_BY_NAME[obstacle.thing].threshold
        # breaks = left > threshold or (plow_on_tie and left == threshold)
        breaks = left > threshold or (PLOW_ON_TIE and left == threshold)
        # next broken = if breaks then broken + 1 else broken
        # next left = if breaks then left - threshold else left
        # next travelled = if breaks then travelled else obstacle.at
        # next stopped_by = if breaks then none else obstacle.thing
        broken, left, travelled, stopped_by = (
            _sized(broken + 1) if breaks else broken,
            _sized(left - threshold) if breaks else left,
            travelled if breaks else obstacle.at,
            None if breaks else obstacle.thing,
        )
        dice.spend(1)
    # hole = if flight.broken > 0 then size else none
    hole = size if broken > 0 else None
    # result =
    #   broken: flight.broken
    #   left: flight.left
    #   travelled: flight.travelled
    #   stopped_by: flight.stopped_by
    return (broken, left, travelled, stopped_by, hole)


def knockback_attack(
    rank: int,
    melee: int,
    defense: int,
    path: Sequence[Barrier | Mapping[str, object]],
    mighty: int = 0,
    reduction: int = 0,
    knock: bool = True,
    edges: int = 0,
    troubles: int = 0,
    *,
    dice: Dice | None = None,
) -> KnockbackAttack:
    """Knockback Attack.

    Make a close attack with a multiplier of rank plus Mighty. On a Fantastic success, a Mighty
    attacker may also knock the target back, to plow through things with the whole of the
    damage.

    Source: Rules text

    Args:
        rank: A whole number, from 1 to 6.
        melee: A whole number.
        defense: A whole number.
        path: A sequence, each item a record of thing and at.
        mighty: A whole number, from 0 to 4.
        reduction: A whole number, at least 0.
        knock: Chooses to knock back. True or False.
        edges: A whole number, from 0 to 9.
        troubles: A whole number, from 0 to 9.
    """
    if rank.__class__ is not int or not 1 <= rank <= 6:
        rank = _as_whole(rank, "rank", 1, 6)
    if melee.__class__ is not int:
        melee = _as_whole(melee, "melee")
    if defense.__class__ is not int:
        defense = _as_whole(defense, "defense")
    path_ = _read_barrier_list(path, "path")
    if mighty.__class__ is not int or not 0 <= mighty <= 4:
        mighty = _as_whole(mighty, "mighty", 0, 4)
    if reduction.__class__ is not int or reduction < 0:
        reduction = _as_whole(reduction, "reduction", 0)
    if knock.__class__ is not bool:
        knock = _as_bool(knock, "knock")
    if edges.__class__ is not int or not 0 <= edges <= 9:
        edges = _as_whole(edges, "edges", 0, 9)
    if troubles.__class__ is not int or not 0 <= troubles <= 9:
        troubles = _as_whole(troubles, "troubles", 0, 9)
    dice = _metered(dice)

    # require all(path[n - 1].at <= path[n].at for n in 2..length(path))
    for n in _through(dice, 2, len(path_)):
        if path_[n - 2].at > path_[n - 1].at:
            raise RuleError("List the obstacles in order, nearest first.")
    # attack = action_check(melee, defense, edges, troubles)
    attack_total, attack_marvel, attack_fantastic, attack_success = _action_check(melee, defense, edges, troubles, dice)
    # multiplier = rank + mighty
    multiplier = rank + mighty
    # damage =
    #   attack.success: damage(attack.marvel, multiplier, melee, reduction, attack.fantastic)
    #   otherwise: 0
    damage_ = _damage(attack_marvel, multiplier, melee, reduction, attack_fantastic) if attack_success else 0
    # knocked = knock and mighty > 0 and attack.success and attack.fantastic
    knocked = knock and mighty > 0 and attack_success and attack_fantastic
    # distance =
    #   knocked: knockback(multiplier, reduction)
    #   otherwise: 0
    distance = _knockback(multiplier, reduction) if knocked else 0
    # flight =
    #   knocked: plow(damage, distance, path)
    #   otherwise: none
    flight = Plow(*_plow(damage_, distance, path_, "Average", dice)) if knocked else None
    # broken = if flight == none then 0 else flight.broken
    broken = 0 if flight is None else flight.broken
    # left = if flight == none then 0 else flight.left
    left = 0 if flight is None else flight.left
    # travelled = if flight == none then 0 else flight.travelled
    travelled = 0 if flight is None else flight.travelled
    # result =
    #   total: attack.total
    #   hit: attack.success
    return KnockbackAttack(attack_total, attack_success, damage_, distance, broken, left, travelled)
