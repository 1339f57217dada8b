"""Prowlers & Paragons: The Environment.

Unofficial support for Prowlers & Paragons Ultimate Edition; its names are the publisher's
trademarks. Rules follow the game's chapter on the environment. Tables come from one public
fan transcription, not checked against print.

The pack holds the game's figures in wording of its own, and grants no rights in the game.
You need the book.

Made by `rulec build` from the pack prowlers-paragons. Change the rules and build again;
edits here are not kept.
"""

# Formulas keep the shape that their designer gave them, and comparisons stand for `min` and `max`, which are slower.
# ruff: noqa: E501, FURB136, PLR1716, PYI041, RUF005, RUF100
# mypy: disable-error-code="comparison-overlap, var-annotated"

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from math import ceil, floor
from numbers import Rational
from random import Random
from typing import TYPE_CHECKING, Final, TypeVar
from unicodedata import normalize, numeric

__all__ = [
    "DAMAGE_PER_SUCCESS", "DEATH_FACTOR", "HAZARD_DAMAGE", "HEROES_CAN_DIE", "LEAP_SHARE",
    "LEAST_POWER_COST", "MASKED_SIGHT", "NET_TO_LIFT", "PAGES_PER_MINUTE", "SCENERY_BONUS",
    "SCENERY_CAP", "SOUND_IN_WATER", "SOUND_NEEDS_MEDIUM", "STRUCTURE_ROLLED", "SUFFOCATION_DAMAGE",
    "SUPER_STRENGTH", "SWIMMING_PACE", "UNDERWATER_COMBAT", "UNDERWATER_SENSES", "WEAR_PER_PAGE",
    "AftermathRow", "Breach", "Challenge", "Cover", "Dice", "Disaster", "DisastersRow",
    "DiseasesRow", "Fall", "FallingRow", "FeatsRow", "FurtherEffectsRow", "HazardGradesRow",
    "HolesRow", "Leap", "Lift", "LiftingRow", "MassiveAttack", "MassiveObjectsRow", "MaterialsRow",
    "NarrationRow", "Opposed", "PoisonsRow", "PowersRow", "RuleError", "SceneryAttack",
    "SceneryRow", "Scorch", "ScorchersRow", "ScoringRow", "Smash", "SurfacesRow", "Swimming",
    "ThresholdsRow", "Toxin", "VariantsRow", "aftermath", "attack_damage", "breach", "caustic_gas",
    "challenge", "condition", "cover", "disaster", "disasters", "disease", "diseases",
    "energy_rank", "exposure", "fall", "falling", "feats", "further_effects", "hazard_grades",
    "holes", "leap", "lethal_defense", "lift", "lifting", "massive_attack", "massive_objects",
    "materials", "max_lift", "narration", "opposed", "poison", "poisons", "power_cost", "powers",
    "roll_disasters", "roll_diseases", "roll_hazard_grades", "roll_massive_objects",
    "roll_materials", "roll_poisons", "roll_powers", "roll_scenery", "roll_scorchers",
    "roll_surfaces", "roll_variants", "scenery", "scenery_attack", "scorch", "scorchers", "scoring",
    "smash", "successes", "suffocation", "surfaces", "swimming", "thresholds", "toxin", "variants",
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


def _scanned(dice: _Meter, items: tuple[_T, ...]) -> tuple[_T, ...]:
    """Copying or scanning a list costs one pass for each ten items."""
    dice.spend(len(items) // 10)
    return items


def _through(dice: _Meter, low: int, high: int) -> range:
    if high >= low:
        dice.spend(high - low + 1)
    return range(low, high + 1)


def _draw_die(dice: Dice, die: int | str) -> int:
    """`die` is a number of sides, or "F", "66" or "666"."""
    if isinstance(die, int):
        return dice.face(die)
    return dice.fudge() if die == "F" else int("".join(str(dice.face(6)) for _ in die))


def _top_face(die: int | str) -> int:
    return 1 if die == "F" else int(die)


def _kept_ranks(count: int, keep: Sequence[tuple[str, int]]) -> range:
    """Which of `count` dice stay, counted from the lowest."""
    ranks = range(count)
    for how, many in keep:
        if many < 0:
            raise RuleError(f"cannot keep or drop {_sized(many)} dice: the fewest is 0")
        rest = max(0, len(ranks) - many)
        ranks = {"kh": ranks[rest:], "kl": ranks[:many], "dh": ranks[:rest], "dl": ranks[many:]}[how]
    return ranks


def _roll_pool(
    dice: Dice,
    count: int,
    die: int | str,
    keep: Sequence[tuple[str, int]] = (),
    explode: bool = False,
    reroll: Sequence[int] = (),
    reroll_once: Sequence[int] = (),
) -> tuple[int, ...]:
    """The faces kept, in the order drawn. A die and its explosions are kept or dropped together."""

    def settled() -> int:
        face = _draw_die(dice, die)
        if face in reroll_once:
            face = _draw_die(dice, die)
        while face in reroll:
            face = _draw_die(dice, die)
        return face

    ranks = _kept_ranks(_check_pool(count, die if isinstance(die, int) else 6), keep)
    chains = []
    for _ in range(count):
        chain = [settled()]
        while explode and chain[-1] == _top_face(die):
            chain.append(settled())
        chains.append(chain)
    rising = sorted(range(count), key=lambda place: sum(chains[place]))
    return tuple(face for place in sorted(rising[ranks.start : ranks.stop]) for face in chains[place])


_N = TypeVar("_N", bound=int | Fraction)


def _nonzero(divisor: _N) -> _N:
    if not divisor:
        raise RuleError("division by zero: nothing can be divided by 0")
    return divisor


def _between(value: int | Fraction, low: int | Fraction, high: int | Fraction) -> bool:
    return low <= value <= high


_F = TypeVar("_F")


def _or_else(value: _T | None, fallback: _F) -> _T | _F:
    return fallback if value is None else value


def _known(value: _T | None) -> _T:
    """Pass on a value that has just been tested against none, for the sake of type checkers."""
    assert value is not None
    return value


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


def _every_row(found: int, rows: int, *fallbacks: int) -> Iterator[int]:
    """The index of each row in `found`. For each of `fallbacks`, that many last rows count only if no other does."""
    for count in fallbacks:
        if found >> count:
            found = found >> count << count
            break
    while found:
        yield rows - found.bit_length()
        found ^= 1 << found.bit_length() - 1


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


def _as_items(value: object, name: str) -> Sequence[object]:
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, (str, bytes)) or not isinstance(value, Sequence):
        raise _refuse_input(name, "a list", value)
    return value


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


_MOST_IN_BASKET = 10_000


_AMOUNT_ENDINGS = re.findall(
    r"(\w+):(\w*)",
    """s: es: ies:y ves:f ves:fe men:man staves:staff mice:mouse lice:louse dice:die teeth:tooth feet:foot geese:goose
    children:child oxen:ox people:person ae:a i:us a:um a:on ices:ex ices:ix ses:sis zes: bim:b phim:ph
    axes:axis opes:ops yes:ys jinn:jinni efreet:efreeti genera:genus""",
)


def _split_amount(text: str, find: Callable[[str], str | None]) -> tuple[int, str] | None:
    """Return the amount and the member. `find` gives the member of a name, and a whole name always wins."""
    if (whole := find(text)) is not None:
        return 1, whole
    count = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})"
    forms = (
        rf"{count} (?P<name>.+)",
        rf"{count} ?(?:[xX] |\u00d7 ?)(?P<name>.+)",
        rf"(?P<name>.+)(?: [xX]|\u00d7) ?{count}",
    )
    for form in forms:
        if found := re.fullmatch(form, " ".join(text.split())):
            name = _fold_name(found["name"])
            endings = [pair for pair in _AMOUNT_ENDINGS if pair[0] in name]
            singulars = (re.sub(many + end, one, name, count=1) for end in ("$", r"\b") for many, one in endings)
            for singular in (name, *singulars, re.sub("^(?:pair|suit)s? of ", "", name)):
                if (member := find(singular)) is not None:
                    return int(found["count"].replace(",", "")), member
    return None


def _as_basket(value: object, name: str, members: Collection[str]) -> tuple[str, ...]:
    by_name = {_fold_name(member): member for member in members}
    items: list[str] = []
    for item in _as_items(value, name):
        found = _split_amount(item, lambda text: by_name.get(_fold_name(text))) if isinstance(item, str) else None
        count, member = found or (1, _as_member(item, name, members))
        if count > 1 and len(items) + count > _MOST_IN_BASKET:
            raise RuleError(f"the amounts in `{name}` come to more than the limit of {_MOST_IN_BASKET:,} items")
        items += [member] * count
    return tuple(items)


# ---- Rows and records ----


@dataclass(frozen=True)
class ScoringRow:
    """A row of Reading the Dice."""

    successes: int
    long_shot: int


@dataclass(frozen=True)
class ThresholdsRow:
    """A row of Thresholds."""

    difficulty: str


@dataclass(frozen=True)
class NarrationRow:
    """A row of Who Narrates."""

    narrator: str
    embellish: bool


@dataclass(frozen=True)
class DisastersRow:
    """A row of Scale of a Disaster."""

    name: str
    goals: int
    gm_goals: int


@dataclass(frozen=True)
class AftermathRow:
    """A row of The Aftermath."""

    narrator: str
    embellish: bool


@dataclass(frozen=True)
class FallingRow:
    """A row of Falling Distance."""

    attack: int


@dataclass(frozen=True)
class SurfacesRow:
    """A row of Landings."""

    name: str
    example: str
    modifier: int
    agility_helps: bool


@dataclass(frozen=True)
class ScorchersRow:
    """A row of Heat & Electricity."""

    name: str
    attack: int


@dataclass(frozen=True)
class HazardGradesRow:
    """A row of Hazards."""

    name: str
    example: str
    clock: str


@dataclass(frozen=True)
class FeatsRow:
    """A row of Lifts & Leaps."""

    lift: int | Fraction
    leap: int | Fraction | None
    reach: str | None


@dataclass(frozen=True)
class LiftingRow:
    """A row of Lifting Thresholds."""

    threshold: int | None


@dataclass(frozen=True)
class MaterialsRow:
    """A row of Materials."""

    name: str
    structure: int | None


@dataclass(frozen=True)
class HolesRow:
    """A row of Making Holes."""

    result: str


@dataclass(frozen=True)
class SceneryRow:
    """A row of Scenery."""

    name: str
    structure: int


@dataclass(frozen=True)
class MassiveObjectsRow:
    """A row of Massive Objects."""

    name: str
    weight: int


@dataclass(frozen=True)
class PowersRow:
    """A row of Toxic Powers."""

    name: str
    damage: int
    pages: int | Fraction
    incapacitates: bool
    cost: int | Fraction


@dataclass(frozen=True)
class VariantsRow:
    """A row of Toxin Variants."""

    name: str
    power: str
    incapacitates: bool
    penalty: int
    whole_issue: bool
    delayed: bool
    cost: int


@dataclass(frozen=True)
class DiseasesRow:
    """A row of Diseases."""

    name: str
    variant: str
    rank: int


@dataclass(frozen=True)
class PoisonsRow:
    """A row of Drugs & Poisons."""

    name: str
    power: str
    variant: str | None
    rank: int
    strongest: int | None


@dataclass(frozen=True)
class FurtherEffectsRow:
    """A row of Further Effects."""

    power: str
    variant: str | None
    rank: int


@dataclass(frozen=True, init=False)
class Challenge:
    """What `challenge` gives."""

    successes: int
    net: int
    narrator: str
    embellish: bool

    def __init__(self, successes: int, net: int, narrator: str, embellish: bool) -> None:
        values = self.__dict__
        values["successes"] = successes
        values["net"] = net
        values["narrator"] = narrator
        values["embellish"] = embellish


@dataclass(frozen=True, init=False)
class Opposed:
    """What `opposed` gives."""

    net: int
    narrator: str
    embellish: bool

    def __init__(self, net: int, narrator: str, embellish: bool) -> None:
        values = self.__dict__
        values["net"] = net
        values["narrator"] = narrator
        values["embellish"] = embellish


@dataclass(frozen=True, init=False)
class Disaster:
    """What `disaster` gives."""

    goals: int
    gm_goals: int
    narrator: str
    embellish: bool

    def __init__(self, goals: int, gm_goals: int, narrator: str, embellish: bool) -> None:
        values = self.__dict__
        values["goals"] = goals
        values["gm_goals"] = gm_goals
        values["narrator"] = narrator
        values["embellish"] = embellish


@dataclass(frozen=True, init=False)
class Fall:
    """What `fall` gives."""

    attack: int
    defense: int
    damage: int

    def __init__(self, attack: int, defense: int, damage: int) -> None:
        values = self.__dict__
        values["attack"] = attack
        values["defense"] = defense
        values["damage"] = damage


@dataclass(frozen=True, init=False)
class Scorch:
    """What `scorch` gives."""

    attack: int
    defense: int
    damage: int

    def __init__(self, attack: int, defense: int, damage: int) -> None:
        values = self.__dict__
        values["attack"] = attack
        values["defense"] = defense
        values["damage"] = damage


@dataclass(frozen=True, init=False)
class Swimming:
    """What `swimming` gives."""

    speed: int
    agility: int
    edge: int
    sight: int
    senses: int
    attack: int
    defense: int

    def __init__(
        self,
        speed: int,
        agility: int,
        edge: int,
        sight: int,
        senses: int,
        attack: int,
        defense: int,
    ) -> None:
        values = self.__dict__
        values["speed"] = speed
        values["agility"] = agility
        values["edge"] = edge
        values["sight"] = sight
        values["senses"] = senses
        values["attack"] = attack
        values["defense"] = defense


@dataclass(frozen=True, init=False)
class Leap:
    """What `leap` gives."""

    rank: int
    distance: int | Fraction | None
    travel: bool

    def __init__(self, rank: int, distance: int | Fraction | None, travel: bool) -> None:
        values = self.__dict__
        values["rank"] = rank
        values["distance"] = distance
        values["travel"] = travel


@dataclass(frozen=True, init=False)
class Lift:
    """What `lift` gives."""

    threshold: int | None
    lifted: bool

    def __init__(self, threshold: int | None, lifted: bool) -> None:
        values = self.__dict__
        values["threshold"] = threshold
        values["lifted"] = lifted


@dataclass(frozen=True, init=False)
class Smash:
    """What `smash` gives."""

    structure: int | None
    net: int | None
    result: str

    def __init__(self, structure: int | None, net: int | None, result: str) -> None:
        values = self.__dict__
        values["structure"] = structure
        values["net"] = net
        values["result"] = result


@dataclass(frozen=True, init=False)
class Breach:
    """What `breach` gives."""

    through: bool
    used: int

    def __init__(self, through: bool, used: int) -> None:
        values = self.__dict__
        values["through"] = through
        values["used"] = used


@dataclass(frozen=True, init=False)
class Cover:
    """What `cover` gives."""

    penetrates: bool
    defense: int | None

    def __init__(self, penetrates: bool, defense: int | None) -> None:
        values = self.__dict__
        values["penetrates"] = penetrates
        values["defense"] = defense


@dataclass(frozen=True, init=False)
class SceneryAttack:
    """What `scenery_attack` gives."""

    structure: int
    cap: int | None
    rank: int | None

    def __init__(self, structure: int, cap: int | None, rank: int | None) -> None:
        values = self.__dict__
        values["structure"] = structure
        values["cap"] = cap
        values["rank"] = rank


@dataclass(frozen=True, init=False)
class MassiveAttack:
    """What `massive_attack` gives."""

    cap: int
    rank: int
    destroyed: bool

    def __init__(self, cap: int, rank: int, destroyed: bool) -> None:
        values = self.__dict__
        values["cap"] = cap
        values["rank"] = rank
        values["destroyed"] = destroyed


@dataclass(frozen=True, init=False)
class Toxin:
    """What `toxin` gives."""

    net: int
    damage: int
    delayed: bool
    incapacitated: bool
    penalty: int
    pages: int
    whole_issue: bool

    def __init__(
        self,
        net: int,
        damage: int,
        delayed: bool,
        incapacitated: bool,
        penalty: int,
        pages: int,
        whole_issue: bool,
    ) -> None:
        values = self.__dict__
        values["net"] = net
        values["damage"] = damage
        values["delayed"] = delayed
        values["incapacitated"] = incapacitated
        values["penalty"] = penalty
        values["pages"] = pages
        values["whole_issue"] = whole_issue


# ---- Options ----

# Whether enough damage kills.
HEROES_CAN_DIE: Final[bool] = False
# How many times their Health it takes to kill a character.
DEATH_FACTOR: Final[int] = 2
# The damage an attack deals for each net success.
DAMAGE_PER_SUCCESS: Final[int] = 1
# Whether water strengthens Sound and a vacuum stops it.
SOUND_NEEDS_MEDIUM: Final[bool] = True
# What Sound gains in water.
SOUND_IN_WATER: Final[int] = 3
# How many pages make a minute.
PAGES_PER_MINUTE: Final[int] = 10
# The damage a hazard deals each minute or page.
HAZARD_DAMAGE: Final[int] = 1
# The damage for each page without air.
SUFFOCATION_DAMAGE: Final[int] = 1
# The share of Speed, Agility and Edge left in water.
SWIMMING_PACE: Final[int | Fraction] = Fraction(1, 2)
# The change to Perception under water.
UNDERWATER_SENSES: Final[int] = -3
# The change to visual Perception with a diving mask.
MASKED_SIGHT: Final[int] = -1
# The change to attacks and active defenses under water.
UNDERWATER_COMBAT: Final[int] = -3
# The share of Might that serves as a leaping rank.
LEAP_SHARE: Final[int | Fraction] = Fraction(1, 2)
# The net successes that a rushed lift needs.
NET_TO_LIFT: Final[int] = 1
# Whether Structure is rolled, or halved to give a threshold.
STRUCTURE_ROLLED: Final[bool] = True
# What a piece of scenery adds to an attack.
SCENERY_BONUS: Final[int] = 1
# How far an attack can exceed the object's own rank.
SCENERY_CAP: Final[int] = 6
# The least Might that wears scenery out.
SUPER_STRENGTH: Final[int] = 7
# The Structure lost each page in super-strong hands.
WEAR_PER_PAGE: Final[int] = 2
# The fewest Hero Points that a toxin can cost.
LEAST_POWER_COST: Final[int] = 1


# ---- Choices and conversions ----


_DISASTERS = ("minor", "major")
_DISASTERS_POSITIONS = _positions(_DISASTERS)
_DISTANCE_UNITS: dict[str, int | Fraction] = {"ft": 1, "mile": 5280, "miles": 5280}
_SURFACES = ("soft", "normal", "sharp")
_SURFACES_POSITIONS = _positions(_SURFACES)
_SCORCHERS = (
    "Campfire", "Wall socket", "Building fire", "Car battery", "Chemical fire", "Power line",
    "Incinerator", "Power main", "Lava", "Generator", "Blast furnace", "Lightning",
)
_SCORCHERS_POSITIONS = _positions(_SCORCHERS)
_RANK_UNITS: dict[str, int | Fraction] = {"d": 1}
_WEIGHT_UNITS: dict[str, int | Fraction] = {
    "lb": 1,
    "ton": 2000,
    "tons": 2000,
    "kiloton": 2000000,
    "kilotons": 2000000,
    "megaton": 2000000000,
    "megatons": 2000000000,
}
_MATERIALS = (
    "Cloth", "Drywall", "Glass", "Ice", "Rope", "Plastic", "Rubber", "Wood", "Brick",
    "Bulletproof glass", "Hardwood", "Asphalt", "Concrete", "Machinery", "Iron", "Stone", "Steel",
    "Diamond", "Titanium", "Advanced alloy", "Magical metal", "Ozymandium alloy", "Pure Ozymandium",
)
_MATERIALS_POSITIONS = _positions(_MATERIALS)
_SCENERY = (
    "Mailbox", "Heavy door", "Motorcycle", "Brick wall", "Telephone pole", "Dumpster", "Sedan",
    "Statue", "Big statue", "Fighter jet", "Humvee", "Airliner", "Bus", "Huge tree", "Yacht",
    "18-wheeler", "Giant statue", "Ferris wheel", "Tank", "Vault door",
)
_SCENERY_POSITIONS = _positions(_SCENERY)
_MASSIVE_OBJECTS = (
    "Statue of Liberty", "Freight train", "Destroyer", "Eiffel Tower", "Freighter", "London Eye",
    "Aircraft carrier", "Ocean liner", "Skyscraper", "Empire State Building", "Burj Khalifa",
    "Golden Gate Bridge", "Great Pyramid", "Mount Everest", "Moon", "Earth",
)
_MASSIVE_OBJECTS_POSITIONS = _positions(_MASSIVE_OBJECTS)
_POWERS = ("stun", "slay", "drain")
_POWERS_POSITIONS = _positions(_POWERS)
_VARIANTS = ("caustic", "non_lethal_disease", "lethal_disease")
_VARIANTS_POSITIONS = _positions(_VARIANTS)
_DISEASES = (
    "Anthrax", "Bubonic plague", "Ebola", "Severe malaria", "Smallpox", "Staph infection",
    "Common cold", "Influenza", "Malaria",
)
_DISEASES_POSITIONS = _positions(_DISEASES)
_POISONS = (
    "Ancient poison", "Strychnine", "Blowfish toxin", "Cyanide", "Nerve gas", "Mustard gas",
    "Lethal venom", "Alcohol overdose", "Knockout drops", "Tranquilizer", "Knockout gas",
    "Anesthesia", "Paralytic venom", "Alcohol", "Pepper spray", "Tear gas", "Laughing gas",
    "Truth serum",
)
_POISONS_POSITIONS = _positions(_POISONS)
_ENERGY_TYPE = (
    "Acid", "Arcane", "Cold", "Electricity", "Energy", "Fire", "Force", "Radiation", "Sound",
)
_ENERGY_TYPE_POSITIONS = _positions(_ENERGY_TYPE)
_MEDIUM = ("air", "water", "vacuum")
_MEDIUM_POSITIONS = _positions(_MEDIUM)


def _read_hazard_grades_list(_value: object, _name: str) -> tuple[str, ...]:
    if isinstance(_value, (list, tuple)):
        for _item in _value:
            if _item.__class__ is not str or _item not in _DISASTERS_POSITIONS:
                break
        else:
            return tuple(_value)
    return _as_basket(_value, _name, _DISASTERS_POSITIONS)


# ---- Tables ----


_SCORING_ROWS: tuple[ScoringRow, ...] = (
    ScoringRow(0, 0),  # 1, 3, 5
    ScoringRow(1, 0),  # 2, 4
    ScoringRow(2, 1),  # 6
)
_SCORING_FACE_EDGES = (1, 2, 3, 4, 5, 6, 7)
_SCORING_BY_FACE = (-1, 0, 1, 0, 1, 0, 2, -1)


def scoring(face: int, *, dice: Dice | None = None) -> ScoringRow:
    """Reading the Dice.

    Source: Fan transcription, confirmed by a second; not checked against print

    Args:
        face: Die. A whole number, from 1 to 6.
    """
    if face.__class__ is not int or not 1 <= face <= 6:
        face = _as_whole(face, "face", 1, 6)
    index = _SCORING_BY_FACE[bisect_right(_SCORING_FACE_EDGES, face)]
    return _SCORING_ROWS[index]


_THRESHOLDS_ROWS: tuple[ThresholdsRow, ...] = (
    ThresholdsRow("Easy"),  # 0
    ThresholdsRow("Average"),  # 1
    ThresholdsRow("Hard"),  # 2
    ThresholdsRow("Daunting"),  # 3
    ThresholdsRow("Brutal"),  # 4
    ThresholdsRow("Inhuman"),  # 5
    ThresholdsRow("Superhuman"),  # 6–8
    ThresholdsRow("Legendary"),  # 9–11
    ThresholdsRow("Godlike"),  # 12+
)
_THRESHOLDS_THRESHOLD_EDGES = (0, 1, 2, 3, 4, 5, 6, 9, 12)
_THRESHOLDS_BY_THRESHOLD = (-1, 0, 1, 2, 3, 4, 5, 6, 7, 8)


def thresholds(threshold: int, *, dice: Dice | None = None) -> ThresholdsRow:
    """Thresholds.

    Source: Fan transcription, confirmed by a second; not checked against print

    Args:
        threshold: A whole number, at least 0.
    """
    if threshold.__class__ is not int or threshold < 0:
        threshold = _as_whole(threshold, "threshold", 0)
    index = _THRESHOLDS_BY_THRESHOLD[bisect_right(_THRESHOLDS_THRESHOLD_EDGES, threshold)]
    return _THRESHOLDS_ROWS[index]


_NARRATION_ROWS: tuple[NarrationRow, ...] = (
    NarrationRow("opponent", False),  # −2 or less
    NarrationRow("opponent", True),  # −1 to 0
    NarrationRow("actor", True),  # 1 to 2
    NarrationRow("actor", False),  # 3 or more
)
_NARRATION_NET_EDGES = (-1, 1, 3)


def narration(net: int, *, dice: Dice | None = None) -> NarrationRow:
    """Who Narrates.

    If embellished, the other side adds a detail.

    Source: Fan transcription, not checked against print

    Args:
        net: Net successes. A whole number.
    """
    if net.__class__ is not int:
        net = _as_whole(net, "net")
    index = bisect_right(_NARRATION_NET_EDGES, net)
    return _NARRATION_ROWS[index]


_DISASTERS_ROWS: tuple[DisastersRow, ...] = (
    DisastersRow("minor", 3, 2),
    DisastersRow("major", 9, 6),
)
_DISASTERS_CEILINGS = (1, 2)
_DISASTERS_BY_NAME = {row.name: row for row in _DISASTERS_ROWS}


def disasters(name: str, *, dice: Dice | None = None) -> DisastersRow:
    """Scale of a Disaster.

    Source: Fan transcription, not checked against print

    Args:
        name: Scale. A row of Scale of a Disaster, by name.
    """
    if name.__class__ is not str or name not in _DISASTERS_POSITIONS:
        name = _as_member(name, "name", _DISASTERS_POSITIONS)
    index = _DISASTERS_POSITIONS[name] - 1
    return _DISASTERS_ROWS[index]


def roll_disasters(*, dice: Dice | None = None) -> DisastersRow:
    """Roll on Scale of a Disaster."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_DISASTERS, _DISASTERS_CEILINGS)
    return _DISASTERS_ROWS[index]


_AFTERMATH_ROWS: tuple[AftermathRow, ...] = (
    AftermathRow("gm", False),  # minor / 0
    AftermathRow("gm", True),  # minor / 1
    AftermathRow("players", True),  # minor / 2
    AftermathRow("players", False),  # minor / 3+
    AftermathRow("gm", False),  # major / 0–1
    AftermathRow("gm", True),  # major / 2–4
    AftermathRow("players", True),  # major / 5–7
    AftermathRow("players", False),  # major / 8+
)
# For each row, the bands of scale at which it starts and stops.
_AFTERMATH_BY_SCALE = _by_label(("minor", "major"), _rows_by_band(5, [
    (2, 3), (2, 3), (2, 3), (2, 3), (3, 4), (3, 4), (3, 4), (3, 4),
]))
_AFTERMATH_MET_EDGES = (0, 1, 2, 3, 5, 8)
# For each row, the bands of met at which it starts and stops.
_AFTERMATH_BY_MET = _rows_by_band(8, [
    (2, 3), (3, 4), (4, 5), (5, 8), (2, 4), (4, 6), (6, 7), (7, 8),
])


def aftermath(scale: str, met: int, *, dice: Dice | None = None) -> AftermathRow:
    """The Aftermath.

    Source: Fan transcription, not checked against print

    Args:
        scale: Disaster. A row of Scale of a Disaster, by name.
        met: Goals. A whole number, at least 0.
    """
    if scale.__class__ is not str or scale not in _DISASTERS_POSITIONS:
        scale = _as_member(scale, "scale", _DISASTERS_POSITIONS)
    if met.__class__ is not int or met < 0:
        met = _as_whole(met, "met", 0)
    matching = _AFTERMATH_BY_SCALE[scale]
    matching &= _AFTERMATH_BY_MET[bisect_right(_AFTERMATH_MET_EDGES, met) + 1]
    if not matching:
        raise _no_row("aftermath", "", ("scale", scale), ("met", met))
    index = 8 - matching.bit_length()
    return _AFTERMATH_ROWS[index]


_FALLING_ROWS: tuple[FallingRow, ...] = (
    FallingRow(4),  # up to 10 ft
    FallingRow(6),  # up to 25 ft
    FallingRow(8),  # up to 50 ft
    FallingRow(10),  # up to 100 ft
    FallingRow(11),  # up to 250 ft
    FallingRow(12),  # over 250 ft
)
_FALLING_DISTANCE_EDGES = (10, 25, 50, 100, 250)


def falling(
    distance: int | Fraction | Decimal | float | str,
    *,
    dice: Dice | None = None,
) -> FallingRow:
    """Falling Distance.

    Source: Fan transcription, not checked against print

    Args:
        distance: A number, in ft, at least 0.
    """
    if type(distance) is not int or distance < 0:
        distance = _as_number(_as_measure(distance, "distance", _DISTANCE_UNITS), "distance", 0)
    index = bisect_left(_FALLING_DISTANCE_EDGES, distance)
    return _FALLING_ROWS[index]


_SURFACES_ROWS: tuple[SurfacesRow, ...] = (
    SurfacesRow("soft", "water, garbage, cushions", -3, True),
    SurfacesRow("normal", "the ground", 0, False),
    SurfacesRow("sharp", "spikes, rocks", 3, False),
)
_SURFACES_CEILINGS = (1, 2, 3)
_SURFACES_BY_NAME = {row.name: row for row in _SURFACES_ROWS}


def surfaces(name: str, *, dice: Dice | None = None) -> SurfacesRow:
    """Landings.

    Source: Rules text

    Args:
        name: Surface. A row of Landings, by name.
    """
    if name.__class__ is not str or name not in _SURFACES_POSITIONS:
        name = _as_member(name, "name", _SURFACES_POSITIONS)
    index = _SURFACES_POSITIONS[name] - 1
    return _SURFACES_ROWS[index]


def roll_surfaces(*, dice: Dice | None = None) -> SurfacesRow:
    """Roll on Landings."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_SURFACES, _SURFACES_CEILINGS)
    return _SURFACES_ROWS[index]


_SCORCHERS_ROWS: tuple[ScorchersRow, ...] = (
    ScorchersRow("Campfire", 4),
    ScorchersRow("Wall socket", 4),
    ScorchersRow("Building fire", 6),
    ScorchersRow("Car battery", 6),
    ScorchersRow("Chemical fire", 8),
    ScorchersRow("Power line", 8),
    ScorchersRow("Incinerator", 10),
    ScorchersRow("Power main", 10),
    ScorchersRow("Lava", 11),
    ScorchersRow("Generator", 11),
    ScorchersRow("Blast furnace", 12),
    ScorchersRow("Lightning", 12),
)
_SCORCHERS_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)
_SCORCHERS_BY_NAME = {row.name: row for row in _SCORCHERS_ROWS}


def scorchers(name: str, *, dice: Dice | None = None) -> ScorchersRow:
    """Heat & Electricity.

    Source: Fan transcription, not checked against print

    Args:
        name: Source. A row of Heat & Electricity, by name.
    """
    if name.__class__ is not str or name not in _SCORCHERS_POSITIONS:
        name = _as_member(name, "name", _SCORCHERS_POSITIONS)
    index = _SCORCHERS_POSITIONS[name] - 1
    return _SCORCHERS_ROWS[index]


def roll_scorchers(*, dice: Dice | None = None) -> ScorchersRow:
    """Roll on Heat & Electricity."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_SCORCHERS, _SCORCHERS_CEILINGS)
    return _SCORCHERS_ROWS[index]


_HAZARD_GRADES_ROWS: tuple[HazardGradesRow, ...] = (
    HazardGradesRow("minor", "smoke, bad air, weak radiation, heat, cold", "minute"),
    HazardGradesRow("major", "deep-sea pressure, strong radiation, vacuum", "page"),
)
_HAZARD_GRADES_CEILINGS = (1, 2)
_HAZARD_GRADES_BY_NAME = {row.name: row for row in _HAZARD_GRADES_ROWS}


def hazard_grades(name: str, *, dice: Dice | None = None) -> HazardGradesRow:
    """Hazards.

    Source: Rules text

    Args:
        name: Hazard. A row of Hazards, by name.
    """
    if name.__class__ is not str or name not in _DISASTERS_POSITIONS:
        name = _as_member(name, "name", _DISASTERS_POSITIONS)
    index = _DISASTERS_POSITIONS[name] - 1
    return _HAZARD_GRADES_ROWS[index]


def roll_hazard_grades(*, dice: Dice | None = None) -> HazardGradesRow:
    """Roll on Hazards."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_DISASTERS, _HAZARD_GRADES_CEILINGS)
    return _HAZARD_GRADES_ROWS[index]


_FEATS_ROWS: tuple[FeatsRow, ...] = (
    FeatsRow(50, 5, None),  # 1d
    FeatsRow(100, 10, None),  # 2d
    FeatsRow(250, 25, None),  # 3d
    FeatsRow(500, 50, None),  # 4d
    FeatsRow(1000, 100, None),  # 5d
    FeatsRow(2000, 250, None),  # 6d
    FeatsRow(4000, 500, None),  # 7d
    FeatsRow(10000, 1000, None),  # 8d
    FeatsRow(20000, 2500, None),  # 9d
    FeatsRow(50000, 5280, None),  # 10d
    FeatsRow(100000, 10560, None),  # 11d
    FeatsRow(200000, 26400, None),  # 12d
    FeatsRow(500000, 52800, None),  # 13d
    FeatsRow(1000000, 132000, None),  # 14d
    FeatsRow(2000000, 264000, None),  # 15d
    FeatsRow(4000000, 528000, None),  # 16d
    FeatsRow(10000000, 1320000, None),  # 17d
    FeatsRow(20000000, 2640000, None),  # 18d
    FeatsRow(50000000, 5280000, None),  # 19d
    FeatsRow(100000000, 13200000, None),  # 20d
    FeatsRow(200000000, 26400000, None),  # 21d
    FeatsRow(500000000, None, "planetary"),  # 22d
    FeatsRow(1000000000, None, "orbital"),  # 23d
    FeatsRow(2000000000, None, "lunar"),  # 24d
)
_FEATS_RANK_EDGES = (
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
)
_FEATS_BY_RANK = (-1, *range(24), -1)
# The row for each usual value, found in advance.
_FEATS_DIRECT = tuple(
    _FEATS_ROWS[_FEATS_BY_RANK[bisect_right(_FEATS_RANK_EDGES, _each_rank)]]
    for _each_rank in range(25)
)


def feats(rank: int | str, *, dice: Dice | None = None) -> FeatsRow:
    """Lifts & Leaps.

    Source: Fan transcription, not checked against print

    Args:
        rank: A number of dice, written 4d. Halves round up. A whole number, in d, from 1 to
            24.
    """
    if type(rank) is int and 1 <= rank <= 24:
        return _FEATS_DIRECT[rank]
    if type(rank) is not int or not 1 <= rank <= 24:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank", 1, 24)
    index = _FEATS_BY_RANK[bisect_right(_FEATS_RANK_EDGES, rank)]
    return _FEATS_ROWS[index]


_LIFTING_ROWS: tuple[LiftingRow, ...] = (
    LiftingRow(1),  # under 100 lb
    LiftingRow(2),  # up to 500 lb
    LiftingRow(3),  # up to 1 ton
    LiftingRow(4),  # up to 5 tons
    LiftingRow(5),  # up to 25 tons
    LiftingRow(6),  # up to 100 tons
    LiftingRow(7),  # up to 500 tons
    LiftingRow(8),  # up to 2 kilotons
    LiftingRow(9),  # up to 10 kilotons
    LiftingRow(10),  # up to 50 kilotons
    LiftingRow(11),  # up to 250 kilotons
    LiftingRow(12),  # up to 1 megaton
    LiftingRow(None),  # over 1 megaton
)
_LIFTING_WEIGHT_EDGES = (
    (100, 0), (500, 1), (2000, 1), (10000, 1), (50000, 1), (200000, 1), (1000000, 1), (4000000, 1),
    (20000000, 1), (100000000, 1), (500000000, 1), (2000000000, 1),
)


def lifting(
    weight: int | Fraction | Decimal | float | str,
    *,
    dice: Dice | None = None,
) -> LiftingRow:
    """Lifting Thresholds.

    Ruling: “up to” includes the weight named.

    Source: Fan transcription, not checked against print

    Args:
        weight: A number, in lb, at least 0.
    """
    if type(weight) is not int or weight < 0:
        weight = _as_number(_as_measure(weight, "weight", _WEIGHT_UNITS), "weight", 0)
    index = bisect_right(_LIFTING_WEIGHT_EDGES, (weight, 0))
    return _LIFTING_ROWS[index]


_MATERIALS_ROWS: tuple[MaterialsRow, ...] = (
    MaterialsRow("Cloth", 2),
    MaterialsRow("Drywall", 2),
    MaterialsRow("Glass", 2),
    MaterialsRow("Ice", 2),
    MaterialsRow("Rope", 2),
    MaterialsRow("Plastic", 4),
    MaterialsRow("Rubber", 4),
    MaterialsRow("Wood", 4),
    MaterialsRow("Brick", 6),
    MaterialsRow("Bulletproof glass", 6),
    MaterialsRow("Hardwood", 6),
    MaterialsRow("Asphalt", 8),
    MaterialsRow("Concrete", 8),
    MaterialsRow("Machinery", 8),
    MaterialsRow("Iron", 10),
    MaterialsRow("Stone", 10),
    MaterialsRow("Steel", 12),
    MaterialsRow("Diamond", 14),
    MaterialsRow("Titanium", 14),
    MaterialsRow("Advanced alloy", 18),
    MaterialsRow("Magical metal", 18),
    MaterialsRow("Ozymandium alloy", 24),
    MaterialsRow("Pure Ozymandium", None),
)
_MATERIALS_CEILINGS = (
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
)
_MATERIALS_BY_NAME = {row.name: row for row in _MATERIALS_ROWS}


def materials(name: str, *, dice: Dice | None = None) -> MaterialsRow:
    """Materials.

    Nothing harms pure Ozymandium.

    Source: Fan transcription, not checked against print

    Args:
        name: Material. A row of Materials, by name.
    """
    if name.__class__ is not str or name not in _MATERIALS_POSITIONS:
        name = _as_member(name, "name", _MATERIALS_POSITIONS)
    index = _MATERIALS_POSITIONS[name] - 1
    return _MATERIALS_ROWS[index]


def roll_materials(*, dice: Dice | None = None) -> MaterialsRow:
    """Roll on Materials."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_MATERIALS, _MATERIALS_CEILINGS)
    return _MATERIALS_ROWS[index]


_HOLES_ROWS: tuple[HolesRow, ...] = (
    HolesRow("unharmed"),  # 0 or less
    HolesRow("small_hole"),  # 1–2
    HolesRow("big_hole"),  # 3 or more
)
_HOLES_NET_EDGES = (1, 3)


def holes(net: int, *, dice: Dice | None = None) -> HolesRow:
    """Making Holes.

    A small hole may be a bend instead.

    Source: Rules text

    Args:
        net: Net successes. A whole number.
    """
    if net.__class__ is not int:
        net = _as_whole(net, "net")
    index = bisect_right(_HOLES_NET_EDGES, net)
    return _HOLES_ROWS[index]


_SCENERY_ROWS: tuple[SceneryRow, ...] = (
    SceneryRow("Mailbox", 4),
    SceneryRow("Heavy door", 5),
    SceneryRow("Motorcycle", 5),
    SceneryRow("Brick wall", 6),
    SceneryRow("Telephone pole", 6),
    SceneryRow("Dumpster", 7),
    SceneryRow("Sedan", 7),
    SceneryRow("Statue", 7),
    SceneryRow("Big statue", 8),
    SceneryRow("Fighter jet", 8),
    SceneryRow("Humvee", 8),
    SceneryRow("Airliner", 9),
    SceneryRow("Bus", 9),
    SceneryRow("Huge tree", 9),
    SceneryRow("Yacht", 9),
    SceneryRow("18-wheeler", 10),
    SceneryRow("Giant statue", 10),
    SceneryRow("Ferris wheel", 11),
    SceneryRow("Tank", 11),
    SceneryRow("Vault door", 12),
)
_SCENERY_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20)
_SCENERY_BY_NAME = {row.name: row for row in _SCENERY_ROWS}


def scenery(name: str, *, dice: Dice | None = None) -> SceneryRow:
    """Scenery.

    Source: Fan transcription, not checked against print

    Args:
        name: Object. A row of Scenery, by name.
    """
    if name.__class__ is not str or name not in _SCENERY_POSITIONS:
        name = _as_member(name, "name", _SCENERY_POSITIONS)
    index = _SCENERY_POSITIONS[name] - 1
    return _SCENERY_ROWS[index]


def roll_scenery(*, dice: Dice | None = None) -> SceneryRow:
    """Roll on Scenery."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_SCENERY, _SCENERY_CEILINGS)
    return _SCENERY_ROWS[index]


_MASSIVE_OBJECTS_ROWS: tuple[MassiveObjectsRow, ...] = (
    MassiveObjectsRow("Statue of Liberty", 14),
    MassiveObjectsRow("Freight train", 16),
    MassiveObjectsRow("Destroyer", 18),
    MassiveObjectsRow("Eiffel Tower", 18),
    MassiveObjectsRow("Freighter", 18),
    MassiveObjectsRow("London Eye", 19),
    MassiveObjectsRow("Aircraft carrier", 21),
    MassiveObjectsRow("Ocean liner", 21),
    MassiveObjectsRow("Skyscraper", 22),
    MassiveObjectsRow("Empire State Building", 23),
    MassiveObjectsRow("Burj Khalifa", 24),
    MassiveObjectsRow("Golden Gate Bridge", 24),
    MassiveObjectsRow("Great Pyramid", 26),
    MassiveObjectsRow("Mount Everest", 40),
    MassiveObjectsRow("Moon", 63),
    MassiveObjectsRow("Earth", 69),
)
_MASSIVE_OBJECTS_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)
_MASSIVE_OBJECTS_BY_NAME = {row.name: row for row in _MASSIVE_OBJECTS_ROWS}


def massive_objects(name: str, *, dice: Dice | None = None) -> MassiveObjectsRow:
    """Massive Objects.

    Source: Fan transcription, not checked against print

    Args:
        name: Object. A row of Massive Objects, by name.
    """
    if name.__class__ is not str or name not in _MASSIVE_OBJECTS_POSITIONS:
        name = _as_member(name, "name", _MASSIVE_OBJECTS_POSITIONS)
    index = _MASSIVE_OBJECTS_POSITIONS[name] - 1
    return _MASSIVE_OBJECTS_ROWS[index]


def roll_massive_objects(*, dice: Dice | None = None) -> MassiveObjectsRow:
    """Roll on Massive Objects."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_MASSIVE_OBJECTS, _MASSIVE_OBJECTS_CEILINGS)
    return _MASSIVE_OBJECTS_ROWS[index]


_POWERS_ROWS: tuple[PowersRow, ...] = (
    PowersRow("stun", 0, Fraction(1, 2), True, 1),
    PowersRow("slay", 2, 0, False, 2),
    PowersRow("drain", 0, Fraction(1, 2), False, Fraction(1, 2)),
)
_POWERS_CEILINGS = (1, 2, 3)
_POWERS_BY_NAME = {row.name: row for row in _POWERS_ROWS}


def powers(name: str, *, dice: Dice | None = None) -> PowersRow:
    """Toxic Powers.

    Damage and pages are for each net success.

    Source: Fan transcription, not checked against print

    Args:
        name: Power. A row of Toxic Powers, by name.
    """
    if name.__class__ is not str or name not in _POWERS_POSITIONS:
        name = _as_member(name, "name", _POWERS_POSITIONS)
    index = _POWERS_POSITIONS[name] - 1
    return _POWERS_ROWS[index]


def roll_powers(*, dice: Dice | None = None) -> PowersRow:
    """Roll on Toxic Powers."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_POWERS, _POWERS_CEILINGS)
    return _POWERS_ROWS[index]


_VARIANTS_ROWS: tuple[VariantsRow, ...] = (
    VariantsRow("caustic", "stun", False, -2, False, False, -2),
    VariantsRow("non_lethal_disease", "stun", False, -2, True, False, 2),
    VariantsRow("lethal_disease", "slay", True, 0, True, True, 6),
)
_VARIANTS_CEILINGS = (1, 2, 3)
_VARIANTS_BY_NAME = {row.name: row for row in _VARIANTS_ROWS}


def variants(name: str, *, dice: Dice | None = None) -> VariantsRow:
    """Toxin Variants.

    A variant changes one power. A penalty applies to every challenge, and an issue is one game
    night.

    Variants are for mundane toxins, unless the GM allows more.

    Source: Rules text

    Args:
        name: Variant. A row of Toxin Variants, by name.
    """
    if name.__class__ is not str or name not in _VARIANTS_POSITIONS:
        name = _as_member(name, "name", _VARIANTS_POSITIONS)
    index = _VARIANTS_POSITIONS[name] - 1
    return _VARIANTS_ROWS[index]


def roll_variants(*, dice: Dice | None = None) -> VariantsRow:
    """Roll on Toxin Variants."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_VARIANTS, _VARIANTS_CEILINGS)
    return _VARIANTS_ROWS[index]


_DISEASES_ROWS: tuple[DiseasesRow, ...] = (
    DiseasesRow("Anthrax", "lethal_disease", 5),
    DiseasesRow("Bubonic plague", "lethal_disease", 6),
    DiseasesRow("Ebola", "lethal_disease", 7),
    DiseasesRow("Severe malaria", "lethal_disease", 2),
    DiseasesRow("Smallpox", "lethal_disease", 3),
    DiseasesRow("Staph infection", "lethal_disease", 4),
    DiseasesRow("Common cold", "non_lethal_disease", 3),
    DiseasesRow("Influenza", "non_lethal_disease", 5),
    DiseasesRow("Malaria", "non_lethal_disease", 6),
)
_DISEASES_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9)
_DISEASES_BY_NAME = {row.name: row for row in _DISEASES_ROWS}


def diseases(name: str, *, dice: Dice | None = None) -> DiseasesRow:
    """Diseases.

    Staph infection also stands for other infected wounds.

    Source: Fan transcription, not checked against print

    Args:
        name: Disease. A row of Diseases, by name.
    """
    if name.__class__ is not str or name not in _DISEASES_POSITIONS:
        name = _as_member(name, "name", _DISEASES_POSITIONS)
    index = _DISEASES_POSITIONS[name] - 1
    return _DISEASES_ROWS[index]


def roll_diseases(*, dice: Dice | None = None) -> DiseasesRow:
    """Roll on Diseases."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_DISEASES, _DISEASES_CEILINGS)
    return _DISEASES_ROWS[index]


_POISONS_ROWS: tuple[PoisonsRow, ...] = (
    PoisonsRow("Ancient poison", "slay", None, 5, None),
    PoisonsRow("Strychnine", "slay", None, 5, None),
    PoisonsRow("Blowfish toxin", "slay", None, 7, None),
    PoisonsRow("Cyanide", "slay", None, 9, None),
    PoisonsRow("Nerve gas", "slay", None, 11, None),
    PoisonsRow("Mustard gas", "slay", None, 4, None),
    PoisonsRow("Lethal venom", "slay", None, 3, 7),
    PoisonsRow("Alcohol overdose", "stun", None, 6, None),
    PoisonsRow("Knockout drops", "stun", None, 6, None),
    PoisonsRow("Tranquilizer", "stun", None, 6, None),
    PoisonsRow("Knockout gas", "stun", None, 8, None),
    PoisonsRow("Anesthesia", "stun", None, 10, None),
    PoisonsRow("Paralytic venom", "stun", None, 4, 8),
    PoisonsRow("Alcohol", "stun", "caustic", 6, None),
    PoisonsRow("Pepper spray", "stun", "caustic", 6, None),
    PoisonsRow("Tear gas", "stun", "caustic", 6, None),
    PoisonsRow("Laughing gas", "drain", None, 6, None),
    PoisonsRow("Truth serum", "drain", None, 8, None),
)
_POISONS_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18)
_POISONS_BY_NAME = {row.name: row for row in _POISONS_ROWS}


def poisons(name: str, *, dice: Dice | None = None) -> PoisonsRow:
    """Drugs & Poisons.

    Ancient poisons include arsenic, belladonna, curare and hemlock. Laughing gas and truth
    serum drain Intellect and Willpower.

    Source: Fan transcription, not checked against print

    Args:
        name: Poison. A row of Drugs & Poisons, by name.
    """
    if name.__class__ is not str or name not in _POISONS_POSITIONS:
        name = _as_member(name, "name", _POISONS_POSITIONS)
    index = _POISONS_POSITIONS[name] - 1
    return _POISONS_ROWS[index]


def roll_poisons(*, dice: Dice | None = None) -> PoisonsRow:
    """Roll on Drugs & Poisons."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_POISONS, _POISONS_CEILINGS)
    return _POISONS_ROWS[index]


_FURTHER_EFFECTS_ROWS: tuple[FurtherEffectsRow, ...] = (
    FurtherEffectsRow("stun", "caustic", 8),  # Mustard gas
)
# For each row, the bands of substance at which it starts and stops.
_FURTHER_EFFECTS_BY_SUBSTANCE = _by_label(("Ancient poison", "Strychnine", "Blowfish toxin", "Cyanide", "Nerve gas", "Mustard gas", "Lethal venom", "Alcohol overdose", "Knockout drops", "Tranquilizer", "Knockout gas", "Anesthesia", "Paralytic venom", "Alcohol", "Pepper spray", "Tear gas", "Laughing gas", "Truth serum"), _rows_by_band(21, [
    (7, 8),
]))


def further_effects(
    substance: str,
    *,
    dice: Dice | None = None,
) -> tuple[FurtherEffectsRow, ...]:
    """Further Effects.

    Roll these after the poison's first effect.

    Ruling: the stun of mustard gas is caustic.

    Source: Fan transcription, not checked against print

    Args:
        substance: Poison. A row of Drugs & Poisons, by name.
    """
    if substance.__class__ is not str or substance not in _POISONS_POSITIONS:
        substance = _as_member(substance, "substance", _POISONS_POSITIONS)
    matching = _FURTHER_EFFECTS_BY_SUBSTANCE[substance]
    indexes = _every_row(matching, 1)
    return tuple(_FURTHER_EFFECTS_ROWS[_index] for _index in indexes)


# ---- Rules ----

# What each face of a d6 scores.
_D6_SCORES = tuple(scoring(face).successes for face in range(1, 7))


def successes(rank: int | str, explode: bool = False, *, dice: Dice | None = None) -> int:
    """Rolling a Rank.

    Roll a d6 for each rank and add up the successes. When dice explode, each 6 adds another
    die. At 0d or less, roll a single die that never explodes.

    Source: Fan transcription, confirmed by a second; not checked against print

    Args:
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        explode: Sixes explode. True or False.
    """
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if explode.__class__ is not bool:
        explode = _as_bool(explode, "explode")
    return _successes(rank, explode, _metered(dice))


def _successes(rank: int, explode: bool, dice: _Meter) -> int:
    # scored =
    #   rank <= 0d: scoring(d6).long_shot
    #   explode: sum(scoring(face).successes for face in faces((rank)d6!))
    #   otherwise: sum(scoring(face).successes for face in faces((rank)d6))
    if rank <= 0:
        scored = scoring(dice.face(6)).long_shot
    elif explode:
        scored = sum(scoring(face).successes for face in _counted(dice, _roll_pool(dice, rank, 6, explode=True)))
    else:
        scored = dice.score(rank, _D6_SCORES)
    return _sized(scored)


def challenge(
    rank: int | str,
    threshold: int,
    explode: bool = False,
    *,
    dice: Dice | None = None,
) -> Challenge:
    """Challenge Rolls.

    Roll your rank and take the threshold off your successes. What is left decides who narrates.

    Source: Fan transcription, not checked against print

    Args:
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        threshold: A whole number.
        explode: Sixes explode. True or False.
    """
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if threshold.__class__ is not int:
        threshold = _as_whole(threshold, "threshold")
    if explode.__class__ is not bool:
        explode = _as_bool(explode, "explode")
    return Challenge(*_challenge(rank, threshold, explode, _metered(dice)))


def _challenge(
    rank: int,
    threshold: int,
    explode: bool,
    dice: _Meter,
) -> tuple[int, int, str, bool]:
    # successes = successes(rank, explode)
    successes_ = _successes(rank, explode, dice)
    # net = successes - threshold
    net = successes_ - threshold
    # narrator = narration(net).narrator
    narrator = narration(net).narrator
    # embellish = narration(net).embellish
    embellish = narration(net).embellish
    return (successes_, _sized(net), narrator, embellish)


def opposed(rank: int | str, against: int | str, *, dice: Dice | None = None) -> Opposed:
    """Opposed Rolls.

    The actor rolls first. The opponent's successes are the threshold.

    Source: Fan transcription, not checked against print

    Args:
        rank: Actor's rank. A number of dice, written 4d. Halves round up. A whole number,
            in d.
        against: Opponent's rank. A number of dice, written 4d. Halves round up. A whole
            number, in d.
    """
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if type(against) is not int:
        against = _as_whole(_as_measure(against, "against", _RANK_UNITS), "against")
    return Opposed(*_opposed(rank, against, _metered(dice)))


def _opposed(rank: int, against: int, dice: _Meter) -> tuple[int, str, bool]:
    # net = successes(rank) - successes(against)
    net = _successes(rank, False, dice) - _successes(against, False, dice)
    # narrator = narration(net).narrator
    narrator = narration(net).narrator
    # embellish = narration(net).embellish
    embellish = narration(net).embellish
    return (_sized(net), narrator, embellish)


def attack_damage(attack: int | str, defense: int | str, *, dice: Dice | None = None) -> int:
    """Attacks.

    An attack is opposed by one defense, the best allowed. Each net success deals 1 damage.

    Source: Fan transcription, confirmed by a second; not checked against print

    Args:
        attack: A number of dice, written 4d. Halves round up. A whole number, in d.
        defense: A number of dice, written 4d. Halves round up. A whole number, in d.
    """
    if type(attack) is not int:
        attack = _as_whole(_as_measure(attack, "attack", _RANK_UNITS), "attack")
    if type(defense) is not int:
        defense = _as_whole(_as_measure(defense, "defense", _RANK_UNITS), "defense")
    return _attack_damage(attack, defense, _metered(dice))


def _attack_damage(attack: int, defense: int, dice: _Meter) -> int:
    # result = max(opposed(attack, defense).net, 0) * damage_per_success
    result = max(_opposed(attack, defense, dice)[0], 0) * DAMAGE_PER_SUCCESS
    if result > 999_999_999 or result < -999_999_999:
        _sized(result)
    return result


def lethal_defense(
    toughness: int | str,
    passive: int | str = 0,
    creative: int | str = 0,
    *,
    dice: Dice | None = None,
) -> int:
    """Defending Against Lethal Harm.

    Use the best of half Toughness, any other passive defense, and an active defense that the GM
    allows for a good idea.

    Ruling: falls and scorching are lethal.

    Source: Fan transcription, not checked against print

    Args:
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        passive: Other passive defense. A number of dice, written 4d. Halves round up. A
            whole number, in d, at least 0.
        creative: Creative defense. A number of dice, written 4d. Halves round up. A whole
            number, in d, at least 0.
    """
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if type(passive) is not int or passive < 0:
        passive = _as_whole(_as_measure(passive, "passive", _RANK_UNITS), "passive", 0)
    if type(creative) is not int or creative < 0:
        creative = _as_whole(_as_measure(creative, "creative", _RANK_UNITS), "creative", 0)
    return _lethal_defense(toughness, passive, creative)


def _lethal_defense(toughness: int, passive: int, creative: int) -> int:
    # result = max(ceil(toughness / 2), passive, creative)
    result = max(-(-toughness // 2), passive, creative)
    if result > 999_999_999 or result < -999_999_999:
        _sized(result)
    return result


def condition(health: int, damage: int, *, dice: Dice | None = None) -> str:
    """Defeat.

    A character is defeated once their damage reaches their Health. In a game where heroes can
    die, death comes at twice their Health.

    Source: Fan transcription, not checked against print

    Args:
        health: A whole number, at least 0.
        damage: A whole number, at least 0.
    """
    if health.__class__ is not int or health < 0:
        health = _as_whole(health, "health", 0)
    if damage.__class__ is not int or damage < 0:
        damage = _as_whole(damage, "damage", 0)

    # state =
    #   heroes_can_die and damage >= death_factor * health: dead
    #   damage >= health: defeated
    #   otherwise: standing
    if HEROES_CAN_DIE and damage >= _sized(DEATH_FACTOR * health):
        state = "dead"
    elif damage >= health:
        state = "defeated"
    else:
        state = "standing"
    return state


def disaster(scale: str, met: int, *, dice: Dice | None = None) -> Disaster:
    """Disasters.

    Break a disaster into goals. The GM usually sets most, and the players think up the rest.
    Once every goal is won or lost, the number met decides who narrates the aftermath.

    A goal takes a plan and a won roll, or a scene of its own.

    Source: Rules text

    Args:
        scale: A row of Scale of a Disaster, by name.
        met: Goals met. A whole number, at least 0.
    """
    if scale.__class__ is not str or scale not in _DISASTERS_POSITIONS:
        scale = _as_member(scale, "scale", _DISASTERS_POSITIONS)
    if met.__class__ is not int or met < 0:
        met = _as_whole(met, "met", 0)

    # require met <= scale.goals
    if met > _DISASTERS_BY_NAME[scale].goals:
        raise RuleError(f"A {scale} disaster has only {_DISASTERS_BY_NAME[scale].goals} goals to meet.")
    # ending = aftermath(scale, met)
    ending = aftermath(scale, met)
    # result =
    #   goals: scale.goals
    #   gm_goals: scale.gm_goals
    #   narrator: ending.narrator
    #   embellish: ending.embellish
    return Disaster(
        _DISASTERS_BY_NAME[scale].goals,
        _DISASTERS_BY_NAME[scale].gm_goals,
        ending.narrator,
        ending.embellish,
    )


def energy_rank(
    energy: str,
    rank: int | str,
    medium: str = "air",
    *,
    dice: Dice | None = None,
) -> int | None:
    """Energy.

    Energy attacks are Acid, Arcane, Cold, Electricity, Fire, Force, Radiation, Sound, or plain
    Energy for light and anything else. Sound gains 3d in water and does nothing in a vacuum.

    Gravity and magnetism work best as powers that move things. Otherwise, count them as Force.

    Source: Rules text

    Args:
        energy: "Acid", "Arcane", "Cold", "Electricity", "Energy", "Fire", "Force",
            "Radiation" or "Sound".
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        medium: "air", "water" or "vacuum".
    """
    if energy.__class__ is not str or energy not in _ENERGY_TYPE_POSITIONS:
        energy = _as_member(energy, "energy", _ENERGY_TYPE_POSITIONS)
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if medium.__class__ is not str or medium not in _MEDIUM_POSITIONS:
        medium = _as_member(medium, "medium", _MEDIUM_POSITIONS)

    # effective =
    #   energy != Sound or not sound_needs_medium: rank
    #   medium == water: rank + sound_in_water
    #   medium == vacuum: none
    #   otherwise: rank
    effective: int | None
    if energy != "Sound" or not SOUND_NEEDS_MEDIUM:
        effective = _sized(rank)
    elif medium == "water":
        effective = rank + SOUND_IN_WATER
        if effective > 999_999_999 or effective < -999_999_999:
            _sized(effective)
    elif medium == "vacuum":
        effective = None
    else:
        effective = _sized(rank)
    return effective


def fall(
    distance: int | Fraction | Decimal | float | str,
    toughness: int | str,
    surface: str = "normal",
    passive: int | str = 0,
    agility: int | str = 0,
    creative: int | str = 0,
    *,
    dice: Dice | None = None,
) -> Fall:
    """Falling.

    A fall is a lethal attack, ranked by the distance and the landing. On a soft one, Agility
    may defend.

    Source: Rules text

    Args:
        distance: A number, in ft, at least 0.
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        surface: A row of Landings, by name.
        passive: Other passive defense. A number of dice, written 4d. Halves round up. A
            whole number, in d, at least 0.
        agility: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        creative: Creative defense. A number of dice, written 4d. Halves round up. A whole
            number, in d, at least 0.
    """
    if type(distance) is not int or distance < 0:
        distance = _as_number(_as_measure(distance, "distance", _DISTANCE_UNITS), "distance", 0)
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if surface.__class__ is not str or surface not in _SURFACES_POSITIONS:
        surface = _as_member(surface, "surface", _SURFACES_POSITIONS)
    if type(passive) is not int or passive < 0:
        passive = _as_whole(_as_measure(passive, "passive", _RANK_UNITS), "passive", 0)
    if type(agility) is not int or agility < 0:
        agility = _as_whole(_as_measure(agility, "agility", _RANK_UNITS), "agility", 0)
    if type(creative) is not int or creative < 0:
        creative = _as_whole(_as_measure(creative, "creative", _RANK_UNITS), "creative", 0)
    dice = _metered(dice)

    # attack = falling(distance).attack + surface.modifier
    attack = falling(distance).attack + _SURFACES_BY_NAME[surface].modifier
    # tumble = if surface.agility_helps then agility else 0d
    tumble = agility if _SURFACES_BY_NAME[surface].agility_helps else 0
    # defense = max(lethal_defense(toughness, passive, creative), tumble)
    amount = _lethal_defense(toughness, passive, creative)
    defense = amount if amount > tumble else tumble
    # damage = attack_damage(attack, defense)
    damage = _attack_damage(attack, defense, dice)
    return Fall(_sized(attack), _sized(defense), damage)


def scorch(
    source: str,
    toughness: int | str,
    passive: int | str = 0,
    creative: int | str = 0,
    *,
    dice: Dice | None = None,
) -> Scorch:
    """Scorching.

    Heat or a live current makes a lethal attack, ranked by its source.

    Source: Rules text

    Args:
        source: A row of Heat & Electricity, by name.
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        passive: Other passive defense. A number of dice, written 4d. Halves round up. A
            whole number, in d, at least 0.
        creative: Creative defense. A number of dice, written 4d. Halves round up. A whole
            number, in d, at least 0.
    """
    if source.__class__ is not str or source not in _SCORCHERS_POSITIONS:
        source = _as_member(source, "source", _SCORCHERS_POSITIONS)
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if type(passive) is not int or passive < 0:
        passive = _as_whole(_as_measure(passive, "passive", _RANK_UNITS), "passive", 0)
    if type(creative) is not int or creative < 0:
        creative = _as_whole(_as_measure(creative, "creative", _RANK_UNITS), "creative", 0)
    dice = _metered(dice)

    # attack = source.attack
    attack = _SCORCHERS_BY_NAME[source].attack
    # defense = lethal_defense(toughness, passive, creative)
    defense = _lethal_defense(toughness, passive, creative)
    # damage = attack_damage(attack, defense)
    damage = _attack_damage(attack, defense, dice)
    return Scorch(attack, defense, damage)


def exposure(
    toughness: int | str,
    hazards: Sequence[str],
    minutes: int = 0,
    pages: int = 0,
    protected: bool = False,
    *,
    dice: Dice | None = None,
) -> int:
    """Exposure.

    A character shrugs off a minor hazard for as many minutes as their Toughness, then takes 1
    damage each full minute. A major hazard works the same way in pages. Adaptation or Immunity
    gives full protection.

    Hazards together deal no more than 1 damage a page.

    Ruling: hazards start together, so only the worst one counts.

    Ruling: a minute is 10 pages. The game gives no figure.

    Source: Rules text

    Args:
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        hazards: A sequence, each item a row of Hazards, by name.
        minutes: A page is one round of combat. A whole number, at least 0.
        pages: A page is one round of combat. A whole number, at least 0.
        protected: True or False.
    """
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    hazards_ = _read_hazard_grades_list(hazards, "hazards")
    if minutes.__class__ is not int or minutes < 0:
        minutes = _as_whole(minutes, "minutes", 0)
    if pages.__class__ is not int or pages < 0:
        pages = _as_whole(pages, "pages", 0)
    if protected.__class__ is not bool:
        protected = _as_bool(protected, "protected")
    dice = _metered(dice)

    # time = minutes * pages_per_minute + pages
    time = minutes * PAGES_PER_MINUTE + pages
    if time > 999_999_999 or time < -999_999_999:
        _sized(time)
    # endured =
    #   protected or length(hazards) == 0: 0
    #   any(hazard.clock == page for hazard in hazards): time
    #   otherwise: floor(time / pages_per_minute)
    if protected or len(hazards_) == 0:
        endured = 0
    elif any(_HAZARD_GRADES_BY_NAME[hazard].clock == "page" for hazard in _counted(dice, hazards_)):
        endured = time
    else:
        endured = time // _nonzero(PAGES_PER_MINUTE)
    # damage = max(endured - toughness, 0) * hazard_damage
    damage = max(endured - toughness, 0) * HAZARD_DAMAGE
    if damage > 999_999_999 or damage < -999_999_999:
        _sized(damage)
    return damage


def suffocation(
    toughness: int | str,
    minutes: int = 0,
    pages: int = 0,
    breathing: bool = False,
    *,
    dice: Dice | None = None,
) -> int:
    """Suffocation.

    A character can hold their breath for as many minutes as their Toughness, then takes 1
    damage a page. All of it goes as soon as they breathe again.

    A hero defeated this way survives. Agree how.

    Source: Rules text

    Args:
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        minutes: A page is one round of combat. A whole number, at least 0.
        pages: A page is one round of combat. A whole number, at least 0.
        breathing: Breathing again. True or False.
    """
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if minutes.__class__ is not int or minutes < 0:
        minutes = _as_whole(minutes, "minutes", 0)
    if pages.__class__ is not int or pages < 0:
        pages = _as_whole(pages, "pages", 0)
    if breathing.__class__ is not bool:
        breathing = _as_bool(breathing, "breathing")

    # gasping = max((minutes - toughness) * pages_per_minute + pages, 0)
    amount = (minutes - toughness) * PAGES_PER_MINUTE + pages
    if amount > 999_999_999 or amount < -999_999_999:
        _sized(amount)
    gasping = amount if amount > 0 else 0
    # damage = if breathing then 0 else gasping * suffocation_damage
    if breathing:
        damage = 0
    else:
        damage = gasping * SUFFOCATION_DAMAGE
        if damage > 999_999_999 or damage < -999_999_999:
            _sized(damage)
    return damage


def swimming(
    speed: int,
    edge: int,
    agility: int | str = 0,
    underwater: bool = True,
    mask: bool = False,
    swimmer: bool = False,
    *,
    dice: Dice | None = None,
) -> Swimming:
    """Swimming.

    In water, Speed is multiplied by 1/2, and so is Agility for movement rolls. Under water, so
    is Edge; Perception is at −3d (−1d to see with a mask), and physical attacks and active
    defenses are at −3d. The Swimming power avoids all of this.

    Darkness, cold and pressure are up to the GM.

    Source: Rules text

    Args:
        speed: A whole number, at least 0.
        edge: A whole number, at least 0.
        agility: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        underwater: Under water. True or False.
        mask: Wearing a mask. True or False.
        swimmer: Has the Swimming power. True or False.
    """
    if speed.__class__ is not int or speed < 0:
        speed = _as_whole(speed, "speed", 0)
    if edge.__class__ is not int or edge < 0:
        edge = _as_whole(edge, "edge", 0)
    if type(agility) is not int or agility < 0:
        agility = _as_whole(_as_measure(agility, "agility", _RANK_UNITS), "agility", 0)
    if underwater.__class__ is not bool:
        underwater = _as_bool(underwater, "underwater")
    if mask.__class__ is not bool:
        mask = _as_bool(mask, "mask")
    if swimmer.__class__ is not bool:
        swimmer = _as_bool(swimmer, "swimmer")

    # pace = if swimmer then 1 else swimming_pace
    pace = 1 if swimmer else SWIMMING_PACE
    # hampered = underwater and not swimmer
    hampered = underwater and not swimmer
    # sight =
    #   not hampered: 0d
    #   mask: masked_sight
    #   otherwise: underwater_senses
    if not hampered:
        sight = 0
    elif mask:
        sight = MASKED_SIGHT
    else:
        sight = UNDERWATER_SENSES
    # senses = if hampered then underwater_senses else 0d
    senses = UNDERWATER_SENSES if hampered else 0
    # combat = if hampered then underwater_combat else 0d
    combat = UNDERWATER_COMBAT if hampered else 0
    # result =
    #   speed: ceil(speed * pace)
    #   agility: ceil(agility * pace)
    #   edge: if hampered then ceil(edge * pace) else edge
    #   attack: combat
    #   defense: combat
    return Swimming(
        ceil(_sized_fraction(speed * pace)),
        ceil(_sized_fraction(agility * pace)),
        ceil(_sized_fraction(edge * pace)) if hampered else _sized(edge),
        sight,
        senses,
        combat,
        combat,
    )


def leap(might: int | str, leaping: int | str = 0, *, dice: Dice | None = None) -> Leap:
    """Leaping.

    Anyone can leap at half their Might, or at their Leaping rank if that is better. Only the
    Leaping power, at any rank, serves for long-distance travel.

    Source: Rules text

    Args:
        might: A number of dice, written 4d. Halves round up. A whole number, in d, at least
            0.
        leaping: Leaping power. A number of dice, written 4d. Halves round up. A whole
            number, in d, at least 0.
    """
    if type(might) is not int or might < 0:
        might = _as_whole(_as_measure(might, "might", _RANK_UNITS), "might", 0)
    if type(leaping) is not int or leaping < 0:
        leaping = _as_whole(_as_measure(leaping, "leaping", _RANK_UNITS), "leaping", 0)

    # rank = max(ceil(might * leap_share), leaping)
    amount = ceil(_sized_fraction(might * LEAP_SHARE))
    rank = amount if amount > leaping else leaping
    # require rank >= 1d and rank <= 24d
    if not (rank >= 1 and rank <= 24):
        raise RuleError(f"The table of leaps runs from 1d to 24d, and this one is {_sized(rank)}d.")
    # distance = feats(rank).leap
    distance = feats(rank).leap
    # travel = leaping > 0d
    travel = leaping > 0
    return Leap(_sized(rank), distance, travel)


def max_lift(might: int | str, *, dice: Dice | None = None) -> int | Fraction:
    """Greatest Lift.

    A character's Might sets the most that they can lift.

    Source: Rules text

    Args:
        might: A number of dice, written 4d. Halves round up. A whole number, in d, from 1
            to 24.
    """
    if type(might) is not int or not 1 <= might <= 24:
        might = _as_whole(_as_measure(might, "might", _RANK_UNITS), "might", 1, 24)
    return _max_lift(might)


def _max_lift(might: int) -> int | Fraction:
    # result = feats(might).lift
    return feats(might).lift


def lift(
    might: int | str,
    weight: int | Fraction | Decimal | float | str,
    rushed: bool = False,
    *,
    dice: Dice | None = None,
) -> Lift:
    """Lifting.

    Might sets the most a character can lift. Only a rushed lift is rolled: Might against the
    weight's threshold.

    Ruling: a rushed lift needs a net of 1 or more.

    Source: Rules text

    Args:
        might: A number of dice, written 4d. Halves round up. A whole number, in d, from 1
            to 24.
        weight: A number, in lb, at least 0.
        rushed: True or False.
    """
    if type(might) is not int or not 1 <= might <= 24:
        might = _as_whole(_as_measure(might, "might", _RANK_UNITS), "might", 1, 24)
    if type(weight) is not int or weight < 0:
        weight = _as_number(_as_measure(weight, "weight", _WEIGHT_UNITS), "weight", 0)
    if rushed.__class__ is not bool:
        rushed = _as_bool(rushed, "rushed")
    dice = _metered(dice)

    # threshold = lifting(weight).threshold
    threshold = lifting(weight).threshold
    # lifted =
    #   weight > max_lift(might): no
    #   rushed and threshold != none: challenge(might, threshold).net >= net_to_lift
    #   otherwise: yes
    if weight > _max_lift(might):
        lifted = False
    elif rushed and threshold is not None:
        lifted = _challenge(might, threshold, False, dice)[1] >= NET_TO_LIFT
    else:
        lifted = True
    return Lift(threshold, lifted)


def smash(
    rank: int | str,
    material: str,
    adjust: int | str = 0,
    *,
    dice: Dice | None = None,
) -> Smash:
    """Smashing.

    Roll Might or a power against the material's Structure, which the GM may adjust for
    condition and thickness.

    Use a machine's Body as its Structure.

    Ruling: the Structure is rolled, as an opponent's rank would be.

    Source: Rules text

    Args:
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        material: A row of Materials, by name.
        adjust: Condition and thickness. A number of dice, written 4d. Halves round up. A
            whole number, in d, from -4 to 4.
    """
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if material.__class__ is not str or material not in _MATERIALS_POSITIONS:
        material = _as_member(material, "material", _MATERIALS_POSITIONS)
    if type(adjust) is not int or not -4 <= adjust <= 4:
        adjust = _as_whole(_as_measure(adjust, "adjust", _RANK_UNITS), "adjust", -4, 4)
    return Smash(*_smash(rank, material, adjust, _metered(dice)))


def _smash(
    rank: int,
    material: str,
    adjust: int,
    dice: _Meter,
) -> tuple[int | None, int | None, str]:
    # structure = if material.structure == none then none else material.structure + adjust
    structure: int | None
    if _MATERIALS_BY_NAME[material].structure is None:
        structure = None
    else:
        structure = _known(_MATERIALS_BY_NAME[material].structure) + adjust
        if structure > 999_999_999 or structure < -999_999_999:
            _sized(structure)
    # net =
    #   structure == none: none
    #   structure_rolled: opposed(rank, structure).net
    #   otherwise: challenge(rank, max(floor(structure / 2d), 0)).net
    net: int | None
    if structure is None:
        net = None
    elif STRUCTURE_ROLLED:
        net = _opposed(rank, structure, dice)[0]
    else:
        net = _challenge(rank, max(structure // 2, 0), False, dice)[1]
    # result = if net == none then unharmed else holes(net).result
    result = "unharmed" if net is None else holes(net).result
    return (structure, net, result)


def breach(
    rank: int | str,
    material: str,
    layers: int,
    attempts: int,
    adjust: int | str = 0,
    *,
    dice: Dice | None = None,
) -> Breach:
    """Breaking Through.

    A very thick object has layers, and each takes a big hole. Successes never carry over to the
    next attempt.

    Source: Rules text

    Args:
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        material: A row of Materials, by name.
        layers: A whole number, at least 1.
        attempts: A whole number, at least 0.
        adjust: Condition and thickness. A number of dice, written 4d. Halves round up. A
            whole number, in d, from -4 to 4.
    """
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if material.__class__ is not str or material not in _MATERIALS_POSITIONS:
        material = _as_member(material, "material", _MATERIALS_POSITIONS)
    if layers.__class__ is not int or layers < 1:
        layers = _as_whole(layers, "layers", 1)
    if attempts.__class__ is not int or attempts < 0:
        attempts = _as_whole(attempts, "attempts", 0)
    if type(adjust) is not int or not -4 <= adjust <= 4:
        adjust = _as_whole(_as_measure(adjust, "adjust", _RANK_UNITS), "adjust", -4, 4)
    dice = _metered(dice)

    # broken = 0
    broken = 0
    # used = 0
    used = 0
    # work: for attempt in 1..attempts
    for attempt in range(1, attempts + 1):
        # while broken < layers
        if broken >= layers:
            break
        # next broken = if smash(rank, material, adjust).result == big_hole then broken + 1 else broken
        # next used = attempt
        broken, used = (
            _sized(broken + 1) if _smash(rank, material, adjust, dice)[2] == "big_hole" else broken,
            attempt,
        )
        dice.spend(1)
    # result =
    #   through: work.broken == layers
    #   used: work.used
    return Breach(broken == layers, used)


def cover(
    attack: int | str,
    structure: int | str,
    defense: int | str = 0,
    *,
    dice: Dice | None = None,
) -> Cover:
    """Attacking Through Cover.

    An attack passes through cover only if its rank is higher than the Structure. The target
    then defends with the better of that Structure and their own defense. An attacker who cannot
    get through may smash the cover instead.

    Source: Rules text

    Args:
        attack: A number of dice, written 4d. Halves round up. A whole number, in d.
        structure: A number of dice, written 4d. Halves round up. A whole number, in d.
        defense: Target's own defense. A number of dice, written 4d. Halves round up. A
            whole number, in d.
    """
    if type(attack) is not int:
        attack = _as_whole(_as_measure(attack, "attack", _RANK_UNITS), "attack")
    if type(structure) is not int:
        structure = _as_whole(_as_measure(structure, "structure", _RANK_UNITS), "structure")
    if type(defense) is not int:
        defense = _as_whole(_as_measure(defense, "defense", _RANK_UNITS), "defense")

    # penetrates = attack > structure
    penetrates = attack > structure
    # best = if penetrates then max(structure, defense) else none
    best: int | None
    if penetrates:
        best = structure if structure > defense else defense
        if best > 999_999_999 or best < -999_999_999:
            _sized(best)
    else:
        best = None
    # result = defense: best
    return Cover(penetrates, best)


def scenery_attack(
    might: int | str,
    object: str,
    adjust: int | str = 0,
    pages_used: int = 0,
    thrown: bool = False,
    close: int | str | None = None,
    *,
    dice: Dice | None = None,
) -> SceneryAttack:
    """Scenery as a Weapon.

    Add 1d to Might to throw a thing, or to your close-combat rank to swing it. The attack is
    capped at the thing's Structure plus 6d. In super-strong hands it loses 2d of Structure for
    each page of use.

    Use a machine's Body as its Structure.

    Ruling: super-strong means Might 7d or more.

    Ruling: at Structure 0d or less the thing is wrecked, and no longer a weapon.

    Source: Rules text

    Args:
        might: A number of dice, written 4d. Halves round up. A whole number, in d, at least
            0.
        object: A row of Scenery, by name.
        adjust: Condition and thickness. A number of dice, written 4d. Halves round up. A
            whole number, in d, from -4 to 4.
        pages_used: Pages already used. A page is one round of combat. A whole number, at
            least 0.
        thrown: True or False.
        close: Close-combat rank, if not Might. A number of dice, written 4d. Halves round
            up. A whole number, in d; or None.
    """
    if type(might) is not int or might < 0:
        might = _as_whole(_as_measure(might, "might", _RANK_UNITS), "might", 0)
    if object.__class__ is not str or object not in _SCENERY_POSITIONS:
        object = _as_member(object, "object", _SCENERY_POSITIONS)
    if type(adjust) is not int or not -4 <= adjust <= 4:
        adjust = _as_whole(_as_measure(adjust, "adjust", _RANK_UNITS), "adjust", -4, 4)
    if pages_used.__class__ is not int or pages_used < 0:
        pages_used = _as_whole(pages_used, "pages_used", 0)
    if thrown.__class__ is not bool:
        thrown = _as_bool(thrown, "thrown")
    if close is not None and (type(close) is not int):
        close = _as_whole(_as_measure(close, "close", _RANK_UNITS), "close")

    # wear = if might >= super_strength then wear_per_page * pages_used else 0d
    if might >= SUPER_STRENGTH:
        wear = WEAR_PER_PAGE * pages_used
        if wear > 999_999_999 or wear < -999_999_999:
            _sized(wear)
    else:
        wear = 0
    # structure = object.structure + adjust - wear
    structure = _SCENERY_BY_NAME[object].structure + adjust - wear
    # cap = if structure > 0d then structure + scenery_cap else none
    cap: int | None
    if structure > 0:
        cap = structure + SCENERY_CAP
        if cap > 999_999_999 or cap < -999_999_999:
            _sized(cap)
    else:
        cap = None
    # wielded = if thrown then might else default(close, might)
    wielded = might if thrown else might if close is None else close
    # rank = if cap == none then none else min(wielded + scenery_bonus, cap)
    rank: int | None
    if cap is None:
        rank = None
    else:
        rank = min(wielded + SCENERY_BONUS, cap)
        if rank > 999_999_999 or rank < -999_999_999:
            _sized(rank)
    return SceneryAttack(_sized(structure), cap, rank)


def massive_attack(might: int | str, object: str, *, dice: Dice | None = None) -> MassiveAttack:
    """Massive Objects as Weapons.

    Treat a massive object as scenery, with its weight rank for Structure. The first blow
    destroys it, if the GM lets it hold together at all.

    Ruling: wielding one takes Might at least equal to its weight rank.

    Source: Rules text

    Args:
        might: A number of dice, written 4d. Halves round up. A whole number, in d, at least
            0.
        object: A row of Massive Objects, by name.
    """
    if type(might) is not int or might < 0:
        might = _as_whole(_as_measure(might, "might", _RANK_UNITS), "might", 0)
    if object.__class__ is not str or object not in _MASSIVE_OBJECTS_POSITIONS:
        object = _as_member(object, "object", _MASSIVE_OBJECTS_POSITIONS)

    # require might >= object.weight
    if might < _MASSIVE_OBJECTS_BY_NAME[object].weight:
        raise RuleError(f"It takes Might {_MASSIVE_OBJECTS_BY_NAME[object].weight}d to wield this.")
    # cap = object.weight + scenery_cap
    cap = _MASSIVE_OBJECTS_BY_NAME[object].weight + SCENERY_CAP
    # rank = min(might + scenery_bonus, cap)
    amount = might + SCENERY_BONUS
    rank = amount if amount < cap else cap
    # destroyed = yes
    destroyed = True
    return MassiveAttack(_sized(cap), _sized(rank), destroyed)


def toxin(
    power: str,
    rank: int | str,
    toughness: int | str,
    resistance: int | str = 0,
    variant: str | None = None,
    *,
    dice: Dice | None = None,
) -> Toxin:
    """Toxins.

    A toxin is an innate power, opposed by the better of Toughness and Resistance. It takes hold
    on 1 net success or more. Round pages up.

    Onset can be slow, and any cure is the GM's call.

    Ruling: Toughness counts in full against toxins.

    Source: Rules text; the powers' effects are from a fan transcription, not checked against
    print

    Args:
        power: A row of Toxic Powers, by name.
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        resistance: The Resistance power, or any other passive defense that applies. A whole
            number, in d, at least 0.
        variant: A row of Toxin Variants, by name; or None.
    """
    if power.__class__ is not str or power not in _POWERS_POSITIONS:
        power = _as_member(power, "power", _POWERS_POSITIONS)
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if type(resistance) is not int or resistance < 0:
        resistance = _as_whole(_as_measure(resistance, "resistance", _RANK_UNITS), "resistance", 0)
    if variant is not None and (variant.__class__ is not str or variant not in _VARIANTS_POSITIONS):
        variant = _as_member(variant, "variant", _VARIANTS_POSITIONS)
    return Toxin(*_toxin(power, rank, toughness, resistance, variant, _metered(dice)))


def _toxin(
    power: str,
    rank: int,
    toughness: int,
    resistance: int,
    variant: str | None,
    dice: _Meter,
) -> tuple[int, int, bool, bool, int, int, bool]:
    # require variant == none or variant.power == power
    if not (variant is None or _VARIANTS_BY_NAME[variant].power == power):
        raise RuleError(f"{variant} is not a variant of {power}.")
    # net = opposed(rank, max(toughness, resistance)).net
    net = _opposed(rank, toughness if toughness > resistance else resistance, dice)[0]
    # takes_hold = net > 0
    takes_hold = net > 0
    # damage = if takes_hold then net * power.damage else 0
    if takes_hold:
        damage = net * _POWERS_BY_NAME[power].damage
        if damage > 999_999_999 or damage < -999_999_999:
            _sized(damage)
    else:
        damage = 0
    # delayed = takes_hold and variant != none and variant.delayed
    delayed = takes_hold and variant is not None and _VARIANTS_BY_NAME[variant].delayed
    # incapacitated =
    #   not takes_hold: no
    #   variant == none: power.incapacitates
    #   otherwise: variant.incapacitates
    if not takes_hold:
        incapacitated = False
    elif variant is None:
        incapacitated = _POWERS_BY_NAME[power].incapacitates
    else:
        incapacitated = _VARIANTS_BY_NAME[variant].incapacitates
    # penalty = if takes_hold and variant != none then variant.penalty else 0d
    penalty = _VARIANTS_BY_NAME[variant].penalty if takes_hold and variant is not None else 0
    # whole_issue = takes_hold and variant != none and variant.whole_issue
    whole_issue = takes_hold and variant is not None and _VARIANTS_BY_NAME[variant].whole_issue
    # pages = if takes_hold and not whole_issue then ceil(net * power.pages) else 0
    pages = ceil(_sized_fraction(net * _POWERS_BY_NAME[power].pages)) if takes_hold and not whole_issue else 0
    return (net, damage, delayed, incapacitated, penalty, pages, whole_issue)


def power_cost(
    power: str,
    rank: int | str,
    variant: str | None = None,
    *,
    dice: Dice | None = None,
) -> int:
    """Buying a Toxin.

    Pay for each rank, round up, and add the variant's cost. A toxin costs at least 1, before
    any other Pro or Con.

    Source: Rules text; the powers' costs are from a fan transcription, not checked against
    print

    Args:
        power: A row of Toxic Powers, by name.
        rank: A number of dice, written 4d. Halves round up. A whole number, in d, at least
            0.
        variant: A row of Toxin Variants, by name; or None.
    """
    if power.__class__ is not str or power not in _POWERS_POSITIONS:
        power = _as_member(power, "power", _POWERS_POSITIONS)
    if type(rank) is not int or rank < 0:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank", 0)
    if variant is not None and (variant.__class__ is not str or variant not in _VARIANTS_POSITIONS):
        variant = _as_member(variant, "variant", _VARIANTS_POSITIONS)

    # require variant == none or variant.power == power
    if not (variant is None or _VARIANTS_BY_NAME[variant].power == power):
        raise RuleError(f"{variant} is not a variant of {power}.")
    # for_ranks = ceil(rank * power.cost)
    for_ranks = ceil(_sized_fraction(rank * _POWERS_BY_NAME[power].cost))
    # for_variant = if variant == none then 0 else variant.cost
    for_variant = 0 if variant is None else _VARIANTS_BY_NAME[variant].cost
    # cost = max(for_ranks + for_variant, least_power_cost)
    amount = for_ranks + for_variant
    cost = amount if amount > LEAST_POWER_COST else LEAST_POWER_COST
    return _sized(cost)


def caustic_gas(
    rank: int | str,
    toughness: int | str,
    pages: int = 0,
    resistance: int | str = 0,
    *,
    dice: Dice | None = None,
) -> int:
    """Caustic Gas.

    Anyone inside the cloud rolls against it afresh each page, never at the gas's own penalty.
    It affects them on each page that it wins.

    Source: Rules text

    Args:
        rank: A number of dice, written 4d. Halves round up. A whole number, in d.
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        pages: A page is one round of combat. A whole number, at least 0.
        resistance: The Resistance power, or any other passive defense that applies. A whole
            number, in d, at least 0.
    """
    if type(rank) is not int:
        rank = _as_whole(_as_measure(rank, "rank", _RANK_UNITS), "rank")
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if pages.__class__ is not int or pages < 0:
        pages = _as_whole(pages, "pages", 0)
    if type(resistance) is not int or resistance < 0:
        resistance = _as_whole(_as_measure(resistance, "resistance", _RANK_UNITS), "resistance", 0)
    dice = _metered(dice)

    # result = count(toxin(stun, rank, toughness, resistance, caustic).net > 0 for page in 1..pages)
    return sum(_toxin("stun", rank, toughness, resistance, "caustic", dice)[0] > 0 for page in _through(dice, 1, pages))


def disease(
    illness: str,
    toughness: int | str,
    resistance: int | str = 0,
    *,
    dice: Dice | None = None,
) -> Toxin:
    """Catching a Disease.

    A disease is a toxin. A lethal one works as Slay, and any other as Stun.

    Source: Rules text

    Args:
        illness: A row of Diseases, by name.
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        resistance: The Resistance power, or any other passive defense that applies. A whole
            number, in d, at least 0.
    """
    if illness.__class__ is not str or illness not in _DISEASES_POSITIONS:
        illness = _as_member(illness, "illness", _DISEASES_POSITIONS)
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if type(resistance) is not int or resistance < 0:
        resistance = _as_whole(_as_measure(resistance, "resistance", _RANK_UNITS), "resistance", 0)
    dice = _metered(dice)

    # result = toxin(illness.variant.power, illness.rank, toughness, resistance, illness.variant)
    return Toxin(*_toxin(_VARIANTS_BY_NAME[_DISEASES_BY_NAME[illness].variant].power, _DISEASES_BY_NAME[illness].rank, toughness, resistance, _DISEASES_BY_NAME[illness].variant, dice))


def poison(
    substance: str,
    toughness: int | str,
    resistance: int | str = 0,
    potency: int | str | None = None,
    *,
    dice: Dice | None = None,
) -> tuple[Toxin, ...]:
    """Being Poisoned.

    Roll each of a poison's effects as a toxin. For a venom, the GM picks a potency within its
    range.

    Source: Rules text

    Args:
        substance: A row of Drugs & Poisons, by name.
        toughness: A number of dice, written 4d. Halves round up. A whole number, in d, at
            least 0.
        resistance: The Resistance power, or any other passive defense that applies. A whole
            number, in d, at least 0.
        potency: A number of dice, written 4d. Halves round up. A whole number, in d; or
            None.
    """
    if substance.__class__ is not str or substance not in _POISONS_POSITIONS:
        substance = _as_member(substance, "substance", _POISONS_POSITIONS)
    if type(toughness) is not int or toughness < 0:
        toughness = _as_whole(_as_measure(toughness, "toughness", _RANK_UNITS), "toughness", 0)
    if type(resistance) is not int or resistance < 0:
        resistance = _as_whole(_as_measure(resistance, "resistance", _RANK_UNITS), "resistance", 0)
    if potency is not None and (type(potency) is not int):
        potency = _as_whole(_as_measure(potency, "potency", _RANK_UNITS), "potency")
    dice = _metered(dice)

    # require substance.strongest != none or potency == none
    if not (_POISONS_BY_NAME[substance].strongest is not None or potency is None):
        raise RuleError(f"Only a venom takes a potency, and {substance} is not one.")
    # require substance.strongest == none or (potency != none and potency in substance.rank..substance.strongest)
    if not (_POISONS_BY_NAME[substance].strongest is None or (potency is not None and _between(potency, _POISONS_BY_NAME[substance].rank, _known(_POISONS_BY_NAME[substance].strongest)))):
        raise RuleError(f"{substance} needs a potency from {_POISONS_BY_NAME[substance].rank}d to {_known(_POISONS_BY_NAME[substance].strongest)}d.")
    # first_effect = toxin(substance.power, default(potency, substance.rank), toughness, resistance, substance.variant)
    first_effect = Toxin(*_toxin(_POISONS_BY_NAME[substance].power, _or_else(potency, _POISONS_BY_NAME[substance].rank), toughness, resistance, _POISONS_BY_NAME[substance].variant, dice))
    # later_effects = list(toxin(effect.power, effect.rank, toughness, resistance, effect.variant) for effect in further_effects(substance))
    later_effects = tuple([Toxin(*_toxin(effect.power, effect.rank, toughness, resistance, effect.variant, dice)) for effect in _counted(dice, further_effects(substance))])
    # effects = [first_effect] + later_effects
    effects = _scanned(dice, (first_effect,) + later_effects)
    return effects
