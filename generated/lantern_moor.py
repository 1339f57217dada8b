"""Lantern Moor.

For three hundred years the Lantern has burned on the far side of the moor, and the dead
have walked toward it and troubled nobody. Nine nights ago it went out. Now they walk toward
the next brightest thing, which is the village of Hearthend. Carry a live ember from the
inn's fire along 30 miles of sunken causeway, and light the Lantern before the seventh night
is over.

An original game that comes with rulec.

Made by `rulec build` from the pack lantern-moor. Change the rules and build again; edits
here are not kept.
"""

# Formulas keep the shape that their designer gave them, and comparisons stand for `min` and `max`, which are slower.
# ruff: noqa: E501, RUF100
# mypy: disable-error-code="comparison-overlap, var-annotated"

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice, repeat
from math import floor
from numbers import Rational
from random import Random
from typing import TYPE_CHECKING, Any, Final, TypeVar
from unicodedata import normalize, numeric

__all__ = [
    "CAUSEWAY", "BeastsRow", "BestiaryCopy", "BestiaryRow", "Buy", "CallingsRow", "Camp", "Dawn",
    "Dice", "EmbersRow", "EncountersRow", "EndingsRow", "Fight", "Fighter", "HoardsRow",
    "LandmarksRow", "Loot", "MannersRow", "March", "NamesRow", "OmensRow", "OutcomesRow",
    "PocketsRow", "Reading", "RestlessRow", "RuleError", "RumoursRow", "ShopRow", "SightsRow",
    "TradesRow", "TruthsRow", "WantsRow", "WeaknessesRow", "WeatherRow", "beasts", "bestiary",
    "buy", "callings", "camp", "crossing", "dawn", "embers", "encounters", "endings", "fight",
    "hoards", "landmarks", "last_stand", "loot", "manners", "march", "names", "new_hero", "omens",
    "outcomes", "pockets", "prey", "reading", "restless", "roll_beasts", "roll_bestiary",
    "roll_callings", "roll_embers", "roll_encounters", "roll_hoards", "roll_manners", "roll_names",
    "roll_omens", "roll_outcomes", "roll_pockets", "roll_restless", "roll_rumours", "roll_shop",
    "roll_sights", "roll_trades", "roll_truths", "roll_wants", "roll_weaknesses", "roll_weather",
    "rumours", "shop", "sights", "strike", "test", "trades", "traveller", "truths", "wants",
    "weaknesses", "weather",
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


def _with_unit(number: int | str, one: str, many: str) -> str:
    return f"{number}{one if str(number).lstrip('+-') == '1' else many}"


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


def _collected(items: Iterable[_T]) -> tuple[_T, ...]:
    """Make a list item by item, and refuse it as soon as it holds too many values."""
    kept, room = [], _MOST_VALUES
    for item in items:
        room = _room_after(item, room)
        kept.append(item)
    return tuple(kept)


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
_WALK_CURE = ": see that `next` can always make `while` false, or add a `for` such as `turn in 1..100`"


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


def _unended(dice: _Meter, walk: str, error: RuleError) -> RuleError:
    """If the call has run out of dice or passes, add the walk that was under way, and the cure."""
    if dice._passes_left >= 0 and dice._dice_left >= 0:
        return error
    return RuleError(f"{str(error).removesuffix(_WALK_CURE)}, and the walk `{walk}` had not ended{_WALK_CURE}")


def _counted(dice: _Meter, items: Sequence[_T]) -> Sequence[_T]:
    dice.spend(len(items))
    return items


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


def _check_deal(table: str, count: int, left: int) -> None:
    if count < 0:
        raise RuleError(f"cannot draw {_sized(count)} cards from `{table}`: the fewest is 0")
    if count > left:
        raise RuleError(
            f"cannot draw {_sized(count)} from `{table}`, which has {left} left; "
            "draw fewer cards, or put some back by leaving them out of `without`"
        )


def _cards_left(
    table: str, names: Sequence[str], copies: Sequence[int], count: int, without: Iterable[str]
) -> list[int]:
    """How many copies of each card are not in `without`. It refuses unless `count` more cards can be drawn."""
    left = dict(zip(names, copies, strict=True))
    for name in without:
        left[name] -= 1
    for name, held in zip(names, copies, strict=True):
        if left[name] < 0:
            raise RuleError(
                f"`without` has {held - left[name]} of {name}, but `{table}` holds {held}; "
                "draw each hand without the ones before it, and list each card once"
            )
    _check_deal(table, count, sum(left.values()))
    return list(left.values())


def _deal(
    dice: _Meter, table: str, names: Sequence[str], copies: Sequence[int], count: int, without: Sequence[str]
) -> Iterator[int]:
    """The indexes of `count` cards. Each is picked from those that are left, as if by a die with a face for each."""
    left = _cards_left(table, names, copies, count, without)
    dice.spend(count + (len(without) + len(names)) // 10 + count * len(names) // 100)
    for _ in range(count):
        index = dice.pick(names, list(accumulate(left)))
        left[index] -= 1
        yield index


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


@dataclass(frozen=True)
class _DiceTerm:
    """`times` the total of a pool, or just `times` where there is no `die`."""

    times: int
    count: int = 1
    die: int | str | None = None
    keep: tuple[tuple[str, int], ...] = ()
    explode: bool = False
    reroll: tuple[int, ...] = ()
    reroll_once: tuple[int, ...] = ()


def _die_named(text: str) -> int | str:
    """The die that the text after a `d` stands for."""
    special: dict[str, int | str] = {"%": 100, "f": "F", "66": "66", "666": "666"}
    return special.get(text.lower()) or int(text.strip("()"))


@lru_cache(maxsize=4096)
def _parse_dice(text: str) -> tuple[_DiceTerm, ...]:
    refusal = RuleError(f"`{text[:60]}` cannot be read as dice, such as 2d6+1 or d4 × 10")
    plain = re.sub(r" ?([-+*]) ?", r"\1", re.sub("[x×]", "*", re.sub("[−–]", "-", " ".join(text.lower().split()))))
    plain = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", plain)
    if not 0 < len(plain) <= 1000:
        raise refusal
    scale = 1
    if group := re.fullmatch(r"(?:(\d+)\*)?\((.+?)\)(?:\*(\d+))?", plain):
        plain, scale = group[2], int(group[1] or 1) * int(group[3] or 1)
    terms = []
    for part in re.split(r"(?<=.)(?=[-+])", plain):
        term = re.fullmatch(
            r"([-+]?)(?:(\d+)\*)?(?:(\d*)d(\d+|%|f|\(\d+\))((?:[kd][hl]\d*|!|ro?\d+)*)|(\d+))(?:\*(\d+))?", part
        )
        if not term:
            raise refusal
        sign, before, count, die, suffixes, constant, after = term.groups("")
        times = scale * int(sign + (before or "1")) * int(constant or 1) * int(after or 1)
        terms.append(
            _DiceTerm(
                times,
                int(count or 1),
                _die_named(die) if die else None,
                tuple((how, int(many or 1)) for how, many in re.findall(r"([kd][hl])(\d*)", suffixes)),
                "!" in suffixes,
                tuple(map(int, re.findall(r"r(\d+)", suffixes))),
                tuple(map(int, re.findall(r"ro(\d+)", suffixes))),
            )
        )
    return tuple(terms)


def _roll_notation(dice: Dice, text: str) -> int:
    total = 0
    for term in _parse_dice(text):
        if term.die is None:
            total += term.times
        else:
            faces = _roll_pool(dice, term.count, term.die, term.keep, term.explode, term.reroll, term.reroll_once)
            total += term.times * sum(faces)
    return total


_N = TypeVar("_N", bound=int | Fraction)


def _nonzero(divisor: _N) -> _N:
    if not divisor:
        raise RuleError("division by zero: nothing can be divided by 0")
    return divisor


def _shifted(members: Sequence[str], position: int) -> str:
    """Return the member at a position, or at the nearer end if the position is past it."""
    return members[0] if position < 1 else members[-1] if position > len(members) else members[position - 1]


def _positions(members: Sequence[str]) -> dict[str, int]:
    return {member: position for position, member in enumerate(members, 1)}


def _joined(texts: Sequence[str], separator: str) -> str:
    _check_length(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def _joined_with_last(texts: Sequence[str], separator: str, last: str) -> str:
    if len(texts) < 2:
        return "".join(texts)
    return _sized_text(_joined(texts[:-1], separator) + last + texts[-1])


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _word_pairs(pairs: str) -> dict[str, str]:
    """Read pairs such as `ox:oxen`."""
    return dict(re.findall(r"(\S+):(\S+)", pairs))


_PLURAL_ENDINGS = _word_pairs(
    """calf:calves child:children dwarf:dwarves elf:elves foot:feet goose:geese half:halves hoof:hooves knife:knives
    leaf:leaves loaf:loaves louse:lice man:men mouse:mice person:people scarf:scarves sheaf:sheaves staff:staves
    thief:thieves tooth:teeth wharf:wharves wife:wives wolf:wolves"""
)


_PLURAL_WORDS = _word_pairs(
    """alga:algae alumna:alumnae alumnus:alumni amoeba:amoebae amphora:amphorae antenna:antennae apex:apices
    appendix:appendices automaton:automata axis:axes bacillus:bacilli bacterium:bacteria ballista:ballistae
    cactus:cacti cherub:cherubim codex:codices colossus:colossi cortex:cortices criterion:criteria cyclops:cyclopes
    datum:data denarius:denarii die:dice djinni:djinn efreeti:efreet erinys:erinyes focus:foci fungus:fungi
    ganglion:ganglia genus:genera gladius:gladii helix:helices homunculus:homunculi hypha:hyphae incubus:incubi
    index:indices jinni:jinn lacuna:lacunae larva:larvae life:lives locus:loci magus:magi matrix:matrices
    millennium:millennia nebula:nebulae nova:novae nucleus:nuclei oculus:oculi ovum:ova ox:oxen papyrus:papyri
    pegasus:pegasi penny:pennies phenomenon:phenomena pupa:pupae quantum:quanta radius:radii sarcophagus:sarcophagi
    seraph:seraphim simulacrum:simulacra spectrum:spectra stimulus:stimuli stratum:strata succubus:succubi
    supernova:supernovae tumulus:tumuli vertebra:vertebrae vertex:vertices vortex:vortices archmagus:archmagi
    basis:bases crisis:crises nemesis:nemeses oasis:oases thesis:theses
    buffalo:buffaloes cargo:cargoes desperado:desperadoes dingo:dingoes domino:dominoes echo:echoes
    embargo:embargoes grotto:grottoes hero:heroes antihero:antiheroes superhero:superheroes mango:mangoes
    mosquito:mosquitoes potato:potatoes tomato:tomatoes tornado:tornadoes torpedo:torpedoes veto:vetoes
    volcano:volcanoes fez:fezzes quiz:quizzes topaz:topazes
    ataman:atamans brahman:brahmans caiman:caimans cayman:caymans doberman:dobermans german:germans hetman:hetmans
    ottoman:ottomans roman:romans norman:normans shaman:shamans talisman:talismans bigfoot:bigfoots blouse:blouses
    mongoose:mongooses sabertooth:sabertooths sabretooth:sabretooths distaff:distaffs flagstaff:flagstaffs
    epoch:epochs eunuch:eunuchs loch:lochs stomach:stomachs mech:mechs tech:techs czech:czechs triptych:triptychs
    monarch:monarchs matriarch:matriarchs patriarch:patriarchs oligarch:oligarchs hierarch:hierarchs
    exarch:exarchs tetrarch:tetrarchs autarch:autarchs battlemech:battlemechs astromech:astromechs
    abdomen:abdomens omen:omens regimen:regimens specimen:specimens stamen:stamens dolmen:dolmens lumen:lumens
    alias:aliases atlas:atlases bias:biases canvas:canvases gas:gases lens:lenses pancreas:pancreases
    rhinoceros:rhinoceroses thermos:thermoses cosmos:cosmoses ouroboros:ouroboroses
    aegis:aegises chrysalis:chrysalises dais:daises ibis:ibises iris:irises mantis:mantises pelvis:pelvises
    metropolis:metropolises necropolis:necropolises portcullis:portcullises trellis:trellises kris:krises
    emu:emus gnu:gnus guru:gurus menu:menus bayou:bayous tengu:tengus bureau:bureaus plateau:plateaus
    alibi:alibis khaki:khakis kiwi:kiwis kukri:kukris rabbi:rabbis safari:safaris ski:skis taxi:taxis yeti:yetis
    brownie:brownies bookie:bookies cookie:cookies collie:collies coterie:coteries eyrie:eyries aerie:aeries
    faerie:faeries genie:genies kelpie:kelpies magpie:magpies menagerie:menageries movie:movies nixie:nixies
    pixie:pixies prairie:prairies rookie:rookies selkie:selkies sortie:sorties valkyrie:valkyries zombie:zombies
    cache:caches niche:niches avalanche:avalanches moustache:moustaches headache:headaches crevasse:crevasses
    posse:posses bus:buses bonus:bonuses circus:circuses lotus:lotuses octopus:octopuses virus:viruses
    walrus:walruses nexus:nexuses platypus:platypuses hippopotamus:hippopotamuses
    tax:taxes waltz:waltzes haruspex:haruspices
    accomplice:accomplices chalice:chalices slice:slices malice:malices police:police splice:splices"""
)


_UNCHANGING_WORDS = _word_set(
    """aurochs barracks bison carp chassis cod corps crossroads djinn drow duergar efreet elk fae fey gallows grouse
    headquarters jinn kami kin kitsune mecha moose offspring oni ronin salmon samurai series sidhe species squid
    swine trout undead dead yokai bellows biceps means molasses dragonkin wolfkin elfkin beastkin giantkin
    sahuagin nazgul cp sp ep gp pp xp hp ft lb oz kg km"""
)


_UNCHANGING_ENDINGS = _word_set("born craft deer fish folk forged sheep spawn")


_UNCOUNTED_WORDS = _word_set(
    """ammo ammunition armor armour baggage blood bread cash cattle cavalry chainmail chaos clothes clothing darkness
    debris dust electrum equipment firewood flour food furniture gear gold gunpowder incense infantry jewellery
    jewelry livestock loot luggage mail mithral mithril money mud news nobody none nothing platemail platinum rice
    rubble silver somebody someone something vermin water weather wreckage"""
)


_PAIRED_WORDS = _word_set(
    """binoculars boots bracers breeches gauntlets gloves goggles greaves handcuffs leggings manacles pants pliers
    sandals scissors shackles shears shoes slippers spectacles tongs trousers"""
)


_SUITED_WORDS = _word_set("armor armour chainmail mail platemail")
_DETERMINERS = _word_set("a an another any each every her his its my no our several some the their your")
_NUMBER_WORDS = _word_set("two three four five six seven eight nine ten eleven twelve twenty")


_AFTER_NOUNS = _word_set(
    "against at by called for from in into named near of on that to under upon which who with without"
)


_TRAILING_ADJECTIVES = _word_set("apparent arcane elect errant incarnate martial militant royal templar")


_ADJECTIVES = _word_set(
    """ancient angry big black bloody blue bright broken brown cold dark deep dirty dry dusty empty fat fierce filthy
    fine gaunt gray great green grey grim hairy heavy hot huge hungry large lean little lone long massive mighty
    narrow old ornate pale red rotten rusty sharp short shiny silent slimy small strange tall thick thin tiny ugly
    vast weary wet white wide wild yellow young"""
)


_INITIALISMS = _word_set("AI APC ATV EMP EVA FAQ HE ICBM ID IED IFV LED LOS SOS SUV UAV UFO")
_SHORT_WORDS = _word_set("AX OX UP URN")


_ARTICLES_BY_START = _word_pairs(
    """eu:a ewe:a once:a oneness:a ouija:a heir:an honest:an honor:an honour:an hour:an houri:a ytt:an ygg:an
    ubi:a ufo:a uka:a uke:a uku:a ulu:a unanim:a uni:a unid:an unidi:a unig:an unil:a unill:an unim:an unin:an
    unir:an ura:a ure:a uri:a uro:a usa:a use:a usi:a usu:a ute:a uti:a uto:a uvu:a"""
)


_MOST_WORDS_IN_NAME = 100
_SINGULAR_WORDS = {many: one for one, many in reversed(_PLURAL_WORDS.items())}


def _around_noun(name: str) -> tuple[str, str, str]:
    """Split a name into what comes before its noun, the noun, and the rest. The noun is empty if there is none."""
    found = re.finditer(r"[^\W_](?:[^\W_]+|[\u0300-\u036f]|['’](?=\w)|,(?=[0-9]{3}))*", name)
    words = list(islice(found, _MOST_WORDS_IN_NAME))
    if not words:
        return name, "", ""
    noun = words[0]
    for place, word in enumerate(words[1:], 1):
        gap, following = name[words[place - 1].end() : word.start()], words[place + 1 : place + 2]
        if _ends_noun(noun[0].lower(), gap, word[0].lower(), following[0][0].lower() if following else ""):
            break
        # A number that stands by itself, as in `Sword +1`, is not the noun.
        if gap == "-" or not re.fullmatch(r"x?[0-9,]+", word[0]):
            noun = word
    return name[: noun.start()], noun[0], name[noun.end() :]


def _ends_noun(noun: str, gap: str, word: str, following: str) -> bool:
    """Say whether `word`, and all after it, only describes the noun that has been found so far."""
    if noun.isdigit():
        return False
    if re.search(r"[(\[:;—]|\s[-–]\s", gap):
        return True
    is_adjective = noun in _ADJECTIVES or noun.endswith(("ous", "less")) or _is_participle(noun)
    if "," in gap:
        return not is_adjective
    if not following:
        is_pair = (noun.removesuffix("s"), word) in (("passer", "by"), ("hanger", "on"))
        return is_pair or word in _TRAILING_ADJECTIVES and not is_adjective
    if gap == "-":
        return word in ("at", "in", "of") and following != "the" or (word, following) == ("o", "war")
    is_clause = word.endswith("ing") and following in ("a", "an", "the")
    return word in _AFTER_NOUNS or is_clause or _is_participle(word) and following in _AFTER_NOUNS and not is_adjective


def _is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith("ed") and not word.endswith(("eed", "sled", "bed", "dred"))


def _is_initialism(word: str) -> bool:
    """Say whether the word is read letter by letter, as `NPC` is and `ORC` is not."""
    if not (word.isupper() and word.isascii()) or word in _SHORT_WORDS:
        return False
    blends = "[BCFGKP][LR]|[CGKPRSTWZ]H|[DTW]R|[DST]W|[GK]N|PS|S[CKLMNPQT]|[SPT][CHKPT]R|SPH|SPL|CHR"
    is_sayable = re.match(f"(?:[^AEIOU]|{blends})?[AEIOUY]", word)
    return word in _INITIALISMS or len(word) < (4 if word[0] == "U" else 3) or not is_sayable


def _is_unchanging(noun: str) -> bool:
    return noun in _UNCHANGING_WORDS or noun.endswith(tuple(_UNCHANGING_ENDINGS))


def _singular_noun(word: str) -> str:
    """Return the singular of a plural noun, in small letters. Return "" for any other word."""
    noun = word.lower()
    if word.endswith("s") and word[:-1].isupper() and len(word) > 2:
        return noun[:-1]
    if _is_unchanging(noun) or noun in _PLURAL_WORDS or _is_initialism(word) or re.search("['’]s$", noun):
        return ""
    if noun in _SINGULAR_WORDS:
        return "axe" if noun == "axes" else "base" if noun == "bases" else _SINGULAR_WORDS[noun]
    for one, many in _PLURAL_ENDINGS.items():
        if noun.endswith(many):
            return noun.removesuffix(many) + one
    if len(noun) < 3 or not noun.endswith("s") or noun.endswith(("ss", "us", "is")):
        return ""
    if noun.endswith(("yses", "theses", "gnoses", "phoses")):
        return noun[:-2] + "is"
    if noun.endswith("ies") and len(noun) > 4:
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("sses", "shes", "ches", "zzes", "xes")) and noun[-4:] != "axes" else noun[:-1]


def _has_amount(name: str) -> bool:
    """Say whether the name counts itself, as `3 sheep` and `50 ft of rope` do and `10 ft pole` does not."""
    before, noun, _ = _around_noun(name)
    first = before.lower().split()[:1]
    is_number = bool(first) and (first[0] in _NUMBER_WORDS or bool(re.fullmatch(r"[0-9][0-9,d+]*", first[0])))
    is_size = before.lower().split()[1:2] in (["ft"], ["ft."], ["foot"], ["inch"], ["lb"], ["lb."])
    return is_number and not is_size and (_is_unchanging(noun.lower()) or bool(_singular_noun(noun)))


def _own_word(cell: str | None) -> str:
    word = (cell or "").strip()
    return "" if word in ("-", "–", "—") else word


def _counted_by(noun: str) -> str:
    return "pair" if noun.lower() in _PAIRED_WORDS else "suit" if noun.lower() in _SUITED_WORDS else ""


def _article_for(name: str) -> str:
    """Choose `a` or `an` by the sound that the name starts with."""
    found = re.search(r"[+−-]?[0-9][0-9,]*|[^\W\d_]+", re.sub("[\u0300-\u036f]", "", normalize("NFD", name)))
    word = found[0] if found else "?"
    if word[0].isdigit():
        digits = word.replace(",", "")
        return "an" if digits[0] == "8" or digits[:2] in ("11", "18") and len(digits) % 3 == 2 else "a"
    start = word.lower()
    if len(word) == 1 or _is_initialism(word):
        return "an" if start[0] in "aefhilmnorsx" else "a"
    for length in range(6, 1, -1):
        if start[:length] in _ARTICLES_BY_START:
            return _ARTICLES_BY_START[start[:length]]
    return "an" if start[0] in "aeiouæœø" and start not in ("one", "ones") else "a"


def _with_article(text: str, own: str | None = None) -> str:
    name, article = text.strip(), _own_word(own)
    if not name or article.lower() in ("no", "none"):
        return name
    if article:
        return _sized_text(article + ("" if article[-1] in "'’" else " ") + name)
    _, noun, _ = _around_noun(name)
    if not noun or name.partition(" ")[0].lower() in _DETERMINERS and " " in name or _has_amount(name):
        return name
    if unit := _counted_by(noun):
        return _sized_text(f"a {unit} of {name}")
    if noun.lower() in _UNCOUNTED_WORDS or _singular_noun(noun):
        return name
    return _sized_text(f"{_article_for(name)} {name}")


def _plural_noun(noun: str) -> str:
    """Return the plural of a singular noun. Both are in small letters."""
    if noun in _PLURAL_WORDS:
        return _PLURAL_WORDS[noun]
    for one, many in _PLURAL_ENDINGS.items():
        if noun.endswith(one) and not noun.endswith("human"):
            return noun.removesuffix(one) + many
    if noun.endswith("sis"):
        return noun[:-2] + "es"
    if re.fullmatch(r"(?:.[^aeiou]|qu)y", noun[-3:]):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _in_case_of(word: str, changed: str) -> str:
    """Give a changed word the capitals of the word that it was made from."""
    if word.isupper() and len(word) > 1:
        return changed.upper()
    same = 0
    while same < min(len(word), len(changed)) and word[same].lower() == changed[same]:
        same += 1
    return word[:same] + changed[same:]


def _plural_of(text: str, own: str | None = None) -> str:
    if plural := _own_word(own):
        return plural
    before, word, after = _around_noun(re.sub(r"(?i)^an?\s+", "", text.strip()))
    noun = word.lower()
    if not word or _is_unchanging(noun) or noun in _UNCOUNTED_WORDS or _singular_noun(word):
        return before + word + after
    is_label = len(word) == 1 or _is_initialism(word) or word[-1].isdigit()
    return _sized_text(before + (f"{word}s" if is_label else _in_case_of(word, _plural_noun(noun))) + after)


def _with_count(count: int | Fraction, text: str, own: str | None = None) -> str:
    number, is_one = _show_number(count), abs(count) == 1
    if plural := _own_word(own):
        return _sized_text(f"{number} {text.strip() if is_one else plural}")
    name = re.sub(r"(?i)^(?:an?|the|some)\s+", "", text.strip())
    before, word, after = _around_noun(name)
    if _has_amount(name):
        name = f"× {name}"
    elif unit := _counted_by(word):
        name = f"{unit}{'' if is_one else 's'} of {name}"
    elif not is_one:
        name = _plural_of(name)
    elif word.lower() not in _UNCOUNTED_WORDS and (noun := _singular_noun(word)):
        name = before + _in_case_of(word, noun) + after
    return _sized_text(f"{number} {name}".rstrip())


def _row_named(text: str, name: str, tables: Mapping[str, Mapping[str, object]]) -> object:
    """Return the one row that `Goblin` or `bestiary.Goblin` names. `tables` holds each table's rows by name."""
    table, dot, rest = text.partition(".")
    searches = [({table: tables[table]}, rest)] if dot and table in tables else []
    for among, wanted in (*searches, (tables, text)):
        found, folded = {}, _fold_name(wanted)
        for title, rows in among.items():
            key = wanted if wanted in rows else next((each for each in rows if _fold_name(each) == folded), None)
            if key is not None:
                found[f"`{title}.{key}`"] = rows[key]
        if len(found) > 1:
            raise RuleError(f"`{name}` could be {' or '.join(found)}; say which")
        if found:
            return found.popitem()[1]
    hint = _suggestion(rest if searches else text, [each for rows in tables.values() for each in rows])
    raise RuleError(f"`{name}` must be a record, or name a row of {' or '.join(tables)}, not {text[:60]!r}{hint}")


def _row_fields(value: object, classes: Sequence[str], fields: Sequence[str]) -> object:
    """Return these fields of a row. It is known by its class's name, since it may come from a copy of the module."""
    if type(value).__name__ not in classes:
        return value
    return {name: getattr(value, name) for name in fields if hasattr(value, name)}


def _item_with(items: Sequence[_T], amounts: Sequence[int | Fraction | None], use: str) -> _T:
    """Return the first item with the `most` or `least` amount. An item whose amount is None takes no part."""
    sign = -1 if use == "most" else 1
    ranked = [(sign * amount, place) for place, amount in enumerate(amounts) if amount is not None]
    if not ranked:
        raise RuleError(f"there is no `{use}` of an empty list")
    return items[min(ranked)[1]]


def _show_key(key: object) -> str:
    return _show_number(_sized_fraction(key)) if isinstance(key, (int, Fraction)) else str(key)


def _no_row(table: str, covered: str, *keys: tuple[str, object]) -> RuleError:
    asked = ", ".join(f"{name} {_show_key(key)}" for name, key in keys)
    missing = f"`{table}` has no row for {asked}"
    return RuleError(f"{missing}; its rows cover {covered}" if covered else missing)


def _check_draws(table: str, count: int, available: int, different: bool) -> None:
    if count < 0:
        raise RuleError(f"cannot roll {_sized(count)} times on `{table}`: the fewest is 0")
    if count > available and (different or not available):
        raise RuleError(f"`{table}` cannot give {_sized(count)} different rows: only {available} can come up")


def _draw_rows(
    dice: _Meter, table: str, count: int, different: bool, draw: Callable[[], int], available: int, skip: int
) -> Iterator[int]:
    """The indexes of `count` rolled rows. Row `skip`, and repeats if `different`, are rolled again."""
    _check_draws(table, count, available, different)
    barred = {skip}
    dice.spend(count)
    for _ in range(count):
        index = draw()
        while index in barred:
            dice.spend(1)
            index = draw()
        if different:
            barred.add(index)
        yield index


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
class CallingsRow:
    """A row of Callings."""

    name: str
    brawn: int
    wits: int
    nerve: int
    hp: int
    guard: int
    skill: int
    damage: str
    knack: str


@dataclass(frozen=True)
class OutcomesRow:
    """A row of How It Goes."""

    outcome: str
    meaning: str


@dataclass(frozen=True)
class ShopRow:
    """A row of Widow Garrick's Shop."""

    name: str
    cost: int
    use: str


@dataclass(frozen=True)
class NamesRow:
    """A row of Names."""

    result: str


@dataclass(frozen=True)
class MannersRow:
    """A row of Manners."""

    result: str


@dataclass(frozen=True)
class TradesRow:
    """A row of Trades."""

    result: str


@dataclass(frozen=True)
class WantsRow:
    """A row of Wants."""

    result: str


@dataclass(frozen=True)
class PocketsRow:
    """A row of Pockets."""

    result: str


@dataclass(frozen=True)
class RumoursRow:
    """A row of Rumours."""

    result: str


@dataclass(frozen=True)
class OmensRow:
    """A row of The Omens."""

    name: str
    card: str
    copies: int
    cast: str
    meaning: str
    art: str


@dataclass(frozen=True)
class WeatherRow:
    """A row of Weather."""

    sky: str
    pace: int
    danger: int
    wet: bool


@dataclass(frozen=True)
class LandmarksRow:
    """A row of Along the Causeway."""

    place: str
    scene: str


@dataclass(frozen=True)
class SightsRow:
    """A row of Sights."""

    result: str


@dataclass(frozen=True)
class BeastsRow:
    """A row of Beasts."""

    result: str


@dataclass(frozen=True)
class RestlessRow:
    """A row of The Restless Dead."""

    result: str


@dataclass(frozen=True)
class EncountersRow:
    """A row of Encounters."""

    result: str


@dataclass(frozen=True)
class EmbersRow:
    """A row of The Ember."""

    name: str
    die: str


@dataclass(frozen=True)
class BestiaryRow:
    """A row of Bestiary."""

    name: str
    hp: int
    guard: int
    skill: int
    damage: str
    hoard: str
    nature: str
    art: str


@dataclass(frozen=True)
class HoardsRow:
    """A row of Loot."""

    name: str
    copper: str
    silver: str
    gold: str
    keepsake: int | Fraction


@dataclass(frozen=True)
class TruthsRow:
    """A row of What Really Happened."""

    result: str


@dataclass(frozen=True)
class WeaknessesRow:
    """A row of The King's Weakness."""

    result: str


@dataclass(frozen=True)
class EndingsRow:
    """A row of The Lighting."""

    ending: str


@dataclass(frozen=True)
class Fighter:
    """Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal."""

    hp: int
    guard: int
    skill: int
    damage: str


@dataclass(frozen=True, init=False)
class Buy:
    """What `buy` gives."""

    bill: int
    change: int

    def __init__(self, bill: int, change: int) -> None:
        values = self.__dict__
        values["bill"] = bill
        values["change"] = change


@dataclass(frozen=True, init=False)
class Reading:
    """What `reading` gives."""

    cards: tuple[str, ...]
    gift: int

    def __init__(self, cards: tuple[str, ...], gift: int) -> None:
        values = self.__dict__
        values["cards"] = cards
        values["gift"] = gift


@dataclass(frozen=True, init=False)
class Dawn:
    """What `dawn` gives."""

    omen: str
    meaning: str

    def __init__(self, omen: str, meaning: str) -> None:
        values = self.__dict__
        values["omen"] = omen
        values["meaning"] = meaning


@dataclass(frozen=True, init=False)
class March:
    """What `march` gives."""

    sky: str
    danger: int
    wet: bool
    outcome: str
    covered: int

    def __init__(self, sky: str, danger: int, wet: bool, outcome: str, covered: int) -> None:
        values = self.__dict__
        values["sky"] = sky
        values["danger"] = danger
        values["wet"] = wet
        values["outcome"] = outcome
        values["covered"] = covered


@dataclass(frozen=True, init=False)
class Camp:
    """What `camp` gives."""

    ember: str

    def __init__(self, ember: str) -> None:
        values = self.__dict__
        values["ember"] = ember


@dataclass(frozen=True, init=False)
class Fight:
    """What `fight` gives."""

    won: bool
    hp: int
    rounds: int

    def __init__(self, won: bool, hp: int, rounds: int) -> None:
        values = self.__dict__
        values["won"] = won
        values["hp"] = hp
        values["rounds"] = rounds


@dataclass(frozen=True, init=False)
class Loot:
    """What `loot` gives."""

    total: int
    share: int
    keepsake: str

    def __init__(self, total: int, share: int, keepsake: str) -> None:
        values = self.__dict__
        values["total"] = total
        values["share"] = share
        values["keepsake"] = keepsake


@dataclass(frozen=True)
class BestiaryCopy:
    """A changed copy of a row of `bestiary`."""

    name: str
    hp: int
    guard: int
    skill: int
    damage: str
    hoard: str
    nature: str
    art: str


# ---- Options ----

# The way from Hearthend to the Lantern. Shorten it for a gentler game.
CAUSEWAY: Final[int] = 30


# ---- Choices and conversions ----


_CALLINGS = ("Warden", "Peat-cutter", "Poacher", "Sexton")
_CALLINGS_POSITIONS = _positions(_CALLINGS)
_SHOP = ("Oil Flask", "Poultice", "Salt Pouch", "Rope", "Handbell", "Boar Spear", "Honey Cake")
_SHOP_POSITIONS = _positions(_SHOP)
_OMENS = (
    "The Hare", "The Crow", "The Kettle", "The Sieve", "The Heron", "The Wet Footprint",
    "The Spark", "The Widow", "The Open Hand", "The Snuffer", "The Child", "The Crown",
)
_OMENS_POSITIONS = _positions(_OMENS)
_DISTANCE_UNITS: dict[str, int | Fraction] = {"mile": 1, "miles": 1}
_EMBERS = ("out", "guttering", "glowing", "blazing")
_EMBERS_POSITIONS = _positions(_EMBERS)
_BESTIARY = (
    "Gallows Crow", "Fen Wolf", "Bog Thief", "Elder Eel", "Peat Hag", "Corpse Candle", "Tanned Man",
    "Unshriven Knight", "Church Grim", "Drowned King",
)
_BESTIARY_POSITIONS = _positions(_BESTIARY)
_HOARDS = ("scraps", "purse", "grave goods", "ransom")
_HOARDS_POSITIONS = _positions(_HOARDS)
_ABILITY = ("brawn", "wits", "nerve")
_ABILITY_POSITIONS = _positions(_ABILITY)
_MONEY_MIXED: list[tuple[int | Fraction, str, str]] = [
    (100, " gp", " gp"),
    (10, " sp", " sp"),
    (1, " cp", " cp"),
]
_MONEY_UNITS: dict[str, int | Fraction] = {"cp": 1, "sp": 10, "gp": 100}
_1_OVER_10: int | Fraction = Fraction(1, 10)


def _roll_2d6(dice: Dice) -> int:
    """Roll 2d6."""
    random = dice._unwatched
    if random is None:
        return dice.total(2, 6)
    return floor(random() * 6.0) + floor(random() * 6.0) + 2


def _read_shop_list(_value: object, _name: str) -> tuple[str, ...]:
    if isinstance(_value, (list, tuple)):
        for _item in _value:
            if _item.__class__ is not str or _item not in _SHOP_POSITIONS:
                break
        else:
            return tuple(_value)
    return _as_basket(_value, _name, _SHOP_POSITIONS)


def _read_omens_list(_value: object, _name: str) -> tuple[str, ...]:
    if isinstance(_value, (list, tuple)):
        for _item in _value:
            if _item.__class__ is not str or _item not in _OMENS_POSITIONS:
                break
        else:
            return tuple(_value)
    return _as_basket(_value, _name, _OMENS_POSITIONS)


def _read_callings_list(_value: object, _name: str) -> tuple[str, ...]:
    if isinstance(_value, (list, tuple)):
        for _item in _value:
            if _item.__class__ is not str or _item not in _CALLINGS_POSITIONS:
                break
        else:
            return tuple(_value)
    return _as_basket(_value, _name, _CALLINGS_POSITIONS)


def _read_fighter(_value: object, _name: str) -> Fighter:
    if isinstance(_value, str):
        _value = _row_named(_value, _name, {"callings": _CALLINGS_BY_NAME, "bestiary": _BESTIARY_BY_NAME})
    _value = _row_fields(_value, ("CallingsRow",), ("hp", "guard", "skill", "damage"))
    _value = _row_fields(
        _value,
        ("BestiaryRow", "BestiaryCopy"),
        ("hp", "guard", "skill", "damage"),
    )
    _given = _as_fields(_value, _name, {"hp": "hp", "guard": "guard", "skill": "skill", "damage": "damage"}, {})
    if _given["hp"].__class__ is not int:
        _given["hp"] = _as_whole(_given["hp"], "hp")
    if _given["guard"].__class__ is not int:
        _given["guard"] = _as_whole(_given["guard"], "guard")
    if _given["skill"].__class__ is not int:
        _given["skill"] = _as_whole(_given["skill"], "skill")
    _given["damage"] = _as_dice(_given["damage"], "damage")
    return Fighter(_given["hp"], _given["guard"], _given["skill"], _given["damage"])


# ---- Tables ----


_CALLINGS_ROWS: tuple[CallingsRow, ...] = (
    CallingsRow("Warden", 1, 1, 1, 10, 9, 2, "d8", "Once a day take a blow that was meant for a friend."),
    CallingsRow("Peat-cutter", 2, 1, 0, 18, 8, 1, "d8", "You can tell by the colour what ground will bear you."),
    CallingsRow("Poacher", 0, 2, 1, 10, 9, 3, "d6", "No beast ever takes you by surprise."),
    CallingsRow("Sexton", 1, 0, 2, 14, 8, 1, "d8", "Each of the dead must answer you one question."),
)
_CALLINGS_CEILINGS = (1, 2, 3, 4)
_CALLINGS_BY_NAME = {row.name: row for row in _CALLINGS_ROWS}


def callings(name: str, *, dice: Dice | None = None) -> CallingsRow:
    """Callings.

    Everyone sensible has barred the door. Choose a calling, take a name, and tell the table
    whom you have buried on the moor. You never heal past the HP that you began with. At 0 HP
    you die, and get up at dusk to walk with the rest.

    Args:
        name: Calling. A row of Callings, by name.
    """
    if name.__class__ is not str or name not in _CALLINGS_POSITIONS:
        name = _as_member(name, "name", _CALLINGS_POSITIONS)
    index = _CALLINGS_POSITIONS[name] - 1
    return _CALLINGS_ROWS[index]


def roll_callings(*, dice: Dice | None = None) -> CallingsRow:
    """Roll on Callings."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_CALLINGS, _CALLINGS_CEILINGS)
    return _CALLINGS_ROWS[index]


_OUTCOMES_ROWS: tuple[OutcomesRow, ...] = (
    OutcomesRow("setback", "You fail, and the moor takes its turn."),  # 6 or less
    OutcomesRow("cost", "You do it, but lose 1 HP or something that you carry."),  # 7–9
    OutcomesRow("success", "You do it well."),  # 10+
)
_OUTCOMES_ROLL_EDGES = (7, 10)


def outcomes(roll: int, *, dice: Dice | None = None) -> OutcomesRow:
    """How It Goes.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = bisect_right(_OUTCOMES_ROLL_EDGES, roll)
    return _OUTCOMES_ROWS[index]


def roll_outcomes(modifier: int = 0, *, dice: Dice | None = None) -> OutcomesRow:
    """Roll 2d6 on How It Goes.

    Args:
        modifier: A whole number, from -2 to 4.
    """
    if modifier.__class__ is not int or not -2 <= modifier <= 4:
        modifier = _as_whole(modifier, "modifier", -2, 4)
    dice = dice or _SHARED_DICE
    return outcomes(_roll_2d6(dice) + modifier)


_SHOP_ROWS: tuple[ShopRow, ...] = (
    ShopRow("Oil Flask", 60, "Pour it on at camp to raise the ember one step."),
    ShopRow("Poultice", 45, "Heals d6 HP. Smells like a drain."),
    ShopRow("Salt Pouch", 30, "The dead will not cross a line of it until it rains."),
    ShopRow("Rope", 25, "Fifty feet. Helps anyone who is sinking."),
    ShopRow("Handbell", 80, "Helps the guide in fog."),
    ShopRow("Boar Spear", 150, "Your damage becomes d10."),
    ShopRow("Honey Cake", 4, "Buys a rumour from a traveller or a moment from a beast."),
)
_SHOP_CEILINGS = (1, 2, 3, 4, 5, 6, 7)
_SHOP_BY_NAME = {row.name: row for row in _SHOP_ROWS}


def shop(name: str, *, dice: Dice | None = None) -> ShopRow:
    """Widow Garrick's Shop.

    She gives no credit to anyone who is going that way.

    Args:
        name: Goods. A row of Widow Garrick's Shop, by name.
    """
    if name.__class__ is not str or name not in _SHOP_POSITIONS:
        name = _as_member(name, "name", _SHOP_POSITIONS)
    index = _SHOP_POSITIONS[name] - 1
    return _SHOP_ROWS[index]


def roll_shop(*, dice: Dice | None = None) -> ShopRow:
    """Roll on Widow Garrick's Shop."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_SHOP, _SHOP_CEILINGS)
    return _SHOP_ROWS[index]


_NAMES_ROWS: tuple[NamesRow, ...] = (
    NamesRow("Alder"),  # 1
    NamesRow("Bryony"),  # 2
    NamesRow("Col"),  # 3
    NamesRow("Dorcas"),  # 4
    NamesRow("Emmet"),  # 5
    NamesRow("Fenna"),  # 6
    NamesRow("Gil"),  # 7
    NamesRow("Hester"),  # 8
    NamesRow("Ivo"),  # 9
    NamesRow("Jennet"),  # 10
    NamesRow("Kit"),  # 11
    NamesRow("Lovell"),  # 12
)
_NAMES_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13)
_NAMES_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, -1)
# The row for each usual value, found in advance.
_NAMES_DIRECT = tuple(
    _NAMES_ROWS[_NAMES_BY_ROLL[bisect_right(_NAMES_ROLL_EDGES, _each_roll)]]
    for _each_roll in range(13)
)


def names(roll: int, *, dice: Dice | None = None) -> NamesRow:
    """Names.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is int and 1 <= roll <= 12:
        return _NAMES_DIRECT[roll]
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _NAMES_BY_ROLL[bisect_right(_NAMES_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("names", "1–12", ("roll", roll))
    return _NAMES_ROWS[index]


def roll_names(modifier: int = 0, *, dice: Dice | None = None) -> NamesRow:
    """Roll d12 on Names.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return names(dice.face(12) + modifier)


_MANNERS_ROWS: tuple[MannersRow, ...] = (
    MannersRow("anxious"),  # 1
    MannersRow("hoarse"),  # 2
    MannersRow("honest"),  # 3
    MannersRow("one-eyed"),  # 4
    MannersRow("sleepless"),  # 5
    MannersRow("unhurried"),  # 6
    MannersRow("giggling"),  # 7
    MannersRow("overdressed"),  # 8
)
_MANNERS_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
_MANNERS_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, 6, 7, -1)


def manners(roll: int, *, dice: Dice | None = None) -> MannersRow:
    """Manners.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _MANNERS_BY_ROLL[bisect_right(_MANNERS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("manners", "1–8", ("roll", roll))
    return _MANNERS_ROWS[index]


def roll_manners(modifier: int = 0, *, dice: Dice | None = None) -> MannersRow:
    """Roll d8 on Manners.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return manners(dice.face(8) + modifier)


_TRADES_ROWS: tuple[TradesRow, ...] = (
    TradesRow("eel-catcher"),  # 1
    TradesRow("shepherd"),  # 2
    TradesRow("pedlar"),  # 3
    TradesRow("pilgrim"),  # 4
    TradesRow("deserter"),  # 5
    TradesRow("midwife"),  # 6
    TradesRow("tax collector"),  # 7
    TradesRow("grave robber"),  # 8
)
_TRADES_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
_TRADES_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, 6, 7, -1)


def trades(roll: int, *, dice: Dice | None = None) -> TradesRow:
    """Trades.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _TRADES_BY_ROLL[bisect_right(_TRADES_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("trades", "1–8", ("roll", roll))
    return _TRADES_ROWS[index]


def roll_trades(modifier: int = 0, *, dice: Dice | None = None) -> TradesRow:
    """Roll d8 on Trades.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return trades(dice.face(8) + modifier)


_WANTS_ROWS: tuple[WantsRow, ...] = (
    WantsRow("to be walked home before dark"),  # 1
    WantsRow("a coal from your ember"),  # 2
    WantsRow("help in finding one particular corpse"),  # 3
    WantsRow("to sell you a map that is nearly right"),  # 4
    WantsRow("a letter carried to the Lantern's keeper"),  # 5
    WantsRow("to be told that they are still alive"),  # 6
)
_WANTS_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7)
_WANTS_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, -1)


def wants(roll: int, *, dice: Dice | None = None) -> WantsRow:
    """Wants.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _WANTS_BY_ROLL[bisect_right(_WANTS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("wants", "1–6", ("roll", roll))
    return _WANTS_ROWS[index]


def roll_wants(modifier: int = 0, *, dice: Dice | None = None) -> WantsRow:
    """Roll d6 on Wants.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return wants(dice.face(6) + modifier)


_POCKETS_ROWS: tuple[PocketsRow, ...] = (
    PocketsRow("a key to a drowned house"),  # 1
    PocketsRow("a tin whistle"),  # 2
    PocketsRow("half a wedding ring"),  # 3
    PocketsRow("a child's boot"),  # 4
    PocketsRow("a jar of leeches"),  # 5
    PocketsRow("a candle that has never been lit"),  # 6
    PocketsRow("a list of names with one crossed out"),  # 7
    PocketsRow("a very good cheese"),  # 8
)
_POCKETS_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
_POCKETS_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, 6, 7, -1)


def pockets(roll: int, *, dice: Dice | None = None) -> PocketsRow:
    """Pockets.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _POCKETS_BY_ROLL[bisect_right(_POCKETS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("pockets", "1–8", ("roll", roll))
    return _POCKETS_ROWS[index]


def roll_pockets(modifier: int = 0, *, dice: Dice | None = None) -> PocketsRow:
    """Roll d8 on Pockets.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return pockets(dice.face(8) + modifier)


def _rolls_pockets(
    *,
    _n: int,
    _different: bool = False,
    _skip: int = -1,
    modifier: int = 0,
    dice: _Meter,
) -> tuple[PocketsRow, ...]:
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")

    def _draw() -> int:
        roll = dice.face(8) + modifier
        index = _POCKETS_BY_ROLL[bisect_right(_POCKETS_ROLL_EDGES, roll)]
        if index < 0:
            raise _no_row("pockets", "1–8", ("roll", roll))
        return index

    return tuple(_POCKETS_ROWS[_index] for _index in _draw_rows(dice, "pockets", _n, _different, _draw, 8 - (_skip not in (-1,)), _skip))


_RUMOURS_ROWS: tuple[RumoursRow, ...] = (
    RumoursRow("Maud Tarrow has kept the Lantern for thirty years and never once let it smoke."),  # 1
    RumoursRow("The keeper's boy went through the ice in November."),  # 2
    RumoursRow("The keeper bought no oil last month, but she did buy a child's coat."),  # 3
    RumoursRow("The Drowned King was the only one of the dead who would never walk to the light."),  # 4
    RumoursRow("The dead cannot refuse a thing that is asked of them by name."),  # 5
    RumoursRow("There is always a fire at the Kettle Stones, and nobody knows who feeds it."),  # 6
)
_RUMOURS_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7)
_RUMOURS_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, -1)


def rumours(roll: int, *, dice: Dice | None = None) -> RumoursRow:
    """Rumours.

    All of them are true, more or less.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _RUMOURS_BY_ROLL[bisect_right(_RUMOURS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("rumours", "1–6", ("roll", roll))
    return _RUMOURS_ROWS[index]


def roll_rumours(modifier: int = 0, *, dice: Dice | None = None) -> RumoursRow:
    """Roll d6 on Rumours.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return rumours(dice.face(6) + modifier)


_OMENS_ROWS: tuple[OmensRow, ...] = (
    OmensRow("The Hare", "Ace", 2, "fair", "Run from one fight without a test.", "art/omen-hare.svg"),
    OmensRow("The Crow", "Two", 2, "ill", "Something is following you. Roll a second encounter at dusk.", "art/omen-crow.svg"),
    OmensRow("The Kettle", "Three", 2, "fair", "A dry place to sleep. Everyone heals 3 more HP at camp.", "art/omen-kettle.svg"),
    OmensRow("The Sieve", "Four", 2, "ill", "Each hero finds that one thing is missing from their pack.", "art/omen-sieve.svg"),
    OmensRow("The Heron", "Five", 2, "fair", "Follow it. The guide counts as helped.", "art/omen-heron.svg"),
    OmensRow("The Wet Footprint", "Six", 2, "ill", "You wake to one more set of tracks than there are of you. Nobody heals at camp.", "art/omen-wet-footprint.svg"),
    OmensRow("The Spark", "Seven", 1, "fair", "The ember rises one step.", "art/omen-spark.svg"),
    OmensRow("The Widow", "Eight", 1, "ill", "Someone you buried calls your name. Test Nerve or follow.", "art/omen-widow.svg"),
    OmensRow("The Open Hand", "Nine", 1, "fair", "The next creature that you meet would sooner talk.", "art/omen-open-hand.svg"),
    OmensRow("The Snuffer", "Ten", 1, "ill", "The ember sinks one step.", "art/omen-snuffer.svg"),
    OmensRow("The Child", "Jack", 1, "fair", "Ask the GM one question about the keeper. The answer is true.", "art/omen-child.svg"),
    OmensRow("The Crown", "Queen", 1, "ill", "The Drowned King knows your names. Your foes strike first.", "art/omen-crown.svg"),
)
_OMENS_CEILINGS = (2, 4, 6, 8, 10, 12, 13, 14, 15, 16, 17, 18)
_OMENS_COPIES = (2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1)


def omens(name: str, *, dice: Dice | None = None) -> OmensRow:
    """The Omens.

    An omen holds until the next dawn. If you have not printed the deck, shuffle together the
    ace to queen of hearts and the ace to six of diamonds.

    Args:
        name: Omen. A row of The Omens, by name.
    """
    if name.__class__ is not str or name not in _OMENS_POSITIONS:
        name = _as_member(name, "name", _OMENS_POSITIONS)
    index = _OMENS_POSITIONS[name] - 1
    return _OMENS_ROWS[index]


def roll_omens(*, dice: Dice | None = None) -> OmensRow:
    """Roll on The Omens."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_OMENS, _OMENS_CEILINGS)
    return _OMENS_ROWS[index]


def _draw_omens(
    *,
    _n: int = 1,
    _without: tuple[str, ...] = (),
    dice: _Meter,
) -> tuple[OmensRow, ...]:
    return tuple(_OMENS_ROWS[_index] for _index in _deal(dice, "omens", _OMENS, _OMENS_COPIES, _n, _without))


_WEATHER_ROWS: tuple[WeatherRow, ...] = (
    WeatherRow("Sleet that comes in sideways", 4, 1, True),  # 2–3
    WeatherRow("Thin rain and curlews", 6, 0, True),  # 4–5
    WeatherRow("Low cloud the colour of a knife", 6, 1, False),  # 6–8
    WeatherRow("Hard bright frost", 8, 0, False),  # 9–10
    WeatherRow("Fog with voices in it", 4, 3, False),  # 11–12
)
_WEATHER_ROLL_EDGES = (2, 4, 6, 9, 11, 13)
_WEATHER_BY_ROLL = (-1, 0, 1, 2, 3, 4, -1)


def weather(roll: int, *, dice: Dice | None = None) -> WeatherRow:
    """Weather.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _WEATHER_BY_ROLL[bisect_right(_WEATHER_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("weather", "2–12", ("roll", roll))
    return _WEATHER_ROWS[index]


def roll_weather(modifier: int = 0, *, dice: Dice | None = None) -> WeatherRow:
    """Roll 2d6 on Weather.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return weather(_roll_2d6(dice) + modifier)


_LANDMARKS_ROWS: tuple[LandmarksRow, ...] = (
    LandmarksRow("The Last Fields", "Every scarecrow has been turned to face the village."),  # up to 5 miles
    LandmarksRow("Gallows Ford", "The bridge is down. Test Brawn to wade it with the ember held high."),  # up to 11 miles
    LandmarksRow("The Kettle Stones", "A fire burns in the ring. A light from it costs one happy memory."),  # up to 17 miles
    LandmarksRow("Sunken Amblesea", "The road runs over the rooftops. Test Nerve when the church bell rings below."),  # up to 23 miles
    LandmarksRow("The Queue", "The dead stand along the road in hundreds. They ask politely which way to go."),  # over 23 miles
)
_LANDMARKS_GONE_EDGES = (6, 12, 18, 24)


def landmarks(gone: int | str, *, dice: Dice | None = None) -> LandmarksRow:
    """Along the Causeway.

    Play each place as the heroes come to it.

    Args:
        gone: Miles gone. A whole number, in miles, at least 0.
    """
    if type(gone) is not int or gone < 0:
        gone = _as_whole(_as_measure(gone, "gone", _DISTANCE_UNITS), "gone", 0)
    index = bisect_right(_LANDMARKS_GONE_EDGES, gone)
    return _LANDMARKS_ROWS[index]


_SIGHTS_ROWS: tuple[SightsRow, ...] = (
    SightsRow("a row of $(2d4) boots, all pointing home"),  # 1
    SightsRow("a table laid for supper in a foot of water"),  # 2
    SightsRow("a milestone that gives the distance to your own grave"),  # 3
    SightsRow("a drowned pony, its saddlebag holding $(roll(pockets))"),  # 4
    SightsRow("your own camp of last night, still smoking"),  # 5
    SightsRow("a dead woman who thinks that you are her children, and late"),  # 6
)
_SIGHTS_ROLL_EDGES = (1, 2, 3, 4, 5, 6, 7)
_SIGHTS_BY_ROLL = (-1, 0, 1, 2, 3, 4, 5, -1)
_SIGHTS_LIVE: dict[int, Callable[[_Meter], SightsRow]] = {
    0: lambda dice: SightsRow(f"a row of {dice.total(2, 4)} boots, all pointing home"),
    3: lambda dice: SightsRow(_sized_text(f"a drowned pony, its saddlebag holding {roll_pockets(dice=dice).result}")),
}


def sights(roll: int, *, dice: Dice | None = None) -> SightsRow:
    """Sights.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    dice = _metered(dice)
    index = _SIGHTS_BY_ROLL[bisect_right(_SIGHTS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("sights", "1–6", ("roll", roll))
    return _fetch_row(dice, _SIGHTS_ROWS, _SIGHTS_LIVE, index)


def roll_sights(modifier: int = 0, *, dice: Dice | None = None) -> SightsRow:
    """Roll d6 on Sights.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = _metered(dice)
    return sights(dice.face(6) + modifier, dice=dice)


_BEASTS_ROWS: tuple[BeastsRow, ...] = (
    BeastsRow("$(counted(d6, bestiary.gallows_crow))"),  # 1–2
    BeastsRow("$(counted(d4, bestiary.fen_wolf))"),  # 3–4
    BeastsRow("$(counted(d3, bestiary.bog_thief))"),  # 5–6
    BeastsRow("$(a(bestiary.elder_eel))"),  # 7
    BeastsRow("$(a(bestiary.peat_hag))"),  # 8
)
_BEASTS_ROLL_EDGES = (1, 3, 5, 7, 8, 9)
_BEASTS_BY_ROLL = (-1, 0, 1, 2, 3, 4, -1)
_BEASTS_LIVE: dict[int, Callable[[_Meter], BeastsRow]] = {
    0: lambda dice: BeastsRow(_sized_text(str(_with_count(dice.face(6), "Gallows Crow")))),
    1: lambda dice: BeastsRow(_sized_text(str(_with_count(dice.face(4), "Fen Wolf")))),
    2: lambda dice: BeastsRow(_sized_text(str(_with_count(dice.face(3), "Bog Thief")))),
    3: lambda dice: BeastsRow(_sized_text(str(_with_article("Elder Eel")))),
    4: lambda dice: BeastsRow(_sized_text(str(_with_article("Peat Hag")))),
}


def beasts(roll: int, *, dice: Dice | None = None) -> BeastsRow:
    """Beasts.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    dice = _metered(dice)
    index = _BEASTS_BY_ROLL[bisect_right(_BEASTS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("beasts", "1–8", ("roll", roll))
    return _fetch_row(dice, _BEASTS_ROWS, _BEASTS_LIVE, index)


def roll_beasts(modifier: int = 0, *, dice: Dice | None = None) -> BeastsRow:
    """Roll d8 on Beasts.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = _metered(dice)
    return beasts(dice.face(8) + modifier, dice=dice)


_RESTLESS_ROWS: tuple[RestlessRow, ...] = (
    RestlessRow("$(counted(d4, bestiary.corpse_candle))"),  # 1–3
    RestlessRow("$(counted(d3, bestiary.tanned_man))"),  # 4–6
    RestlessRow("$(a(bestiary.unshriven_knight))"),  # 7
    RestlessRow("$(a(bestiary.church_grim))"),  # 8
)
_RESTLESS_ROLL_EDGES = (1, 4, 7, 8, 9)
_RESTLESS_BY_ROLL = (-1, 0, 1, 2, 3, -1)
_RESTLESS_LIVE: dict[int, Callable[[_Meter], RestlessRow]] = {
    0: lambda dice: RestlessRow(_sized_text(str(_with_count(dice.face(4), "Corpse Candle")))),
    1: lambda dice: RestlessRow(_sized_text(str(_with_count(dice.face(3), "Tanned Man")))),
    2: lambda dice: RestlessRow(_sized_text(str(_with_article("Unshriven Knight")))),
    3: lambda dice: RestlessRow(_sized_text(str(_with_article("Church Grim")))),
}


def restless(roll: int, *, dice: Dice | None = None) -> RestlessRow:
    """The Restless Dead.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    dice = _metered(dice)
    index = _RESTLESS_BY_ROLL[bisect_right(_RESTLESS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("restless", "1–8", ("roll", roll))
    return _fetch_row(dice, _RESTLESS_ROWS, _RESTLESS_LIVE, index)


def roll_restless(modifier: int = 0, *, dice: Dice | None = None) -> RestlessRow:
    """Roll d8 on The Restless Dead.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = _metered(dice)
    return restless(dice.face(8) + modifier, dice=dice)


_ENCOUNTERS_ROWS: tuple[EncountersRow, ...] = (
    EncountersRow("$(roll(sights))"),  # 1–2
    EncountersRow("$(traveller())"),  # 3–4
    EncountersRow("$(roll(beasts))"),  # 5–6
    EncountersRow("$(roll(restless))"),  # 7–9
    EncountersRow("$(roll(restless)), closing in on $(traveller())"),  # 10+
)
_ENCOUNTERS_ROLL_EDGES = (1, 3, 5, 7, 10)
_ENCOUNTERS_BY_ROLL = (-1, 0, 1, 2, 3, 4)
_ENCOUNTERS_LIVE: dict[int, Callable[[_Meter], EncountersRow]] = {
    0: lambda dice: EncountersRow(_sized_text(f"{roll_sights(dice=dice).result}")),
    1: lambda dice: EncountersRow(_sized_text(f"{_traveller(dice)}")),
    2: lambda dice: EncountersRow(_sized_text(f"{roll_beasts(dice=dice).result}")),
    3: lambda dice: EncountersRow(_sized_text(f"{roll_restless(dice=dice).result}")),
    4: lambda dice: EncountersRow(_sized_text(f"{roll_restless(dice=dice).result}, closing in on {_traveller(dice)}")),
}


def encounters(roll: int, *, dice: Dice | None = None) -> EncountersRow:
    """Encounters.

    Roll once a day, adding the weather's danger. Most things on the moor want something more
    than a fight.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    dice = _metered(dice)
    index = _ENCOUNTERS_BY_ROLL[bisect_right(_ENCOUNTERS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("encounters", "1 or more", ("roll", roll))
    return _fetch_row(dice, _ENCOUNTERS_ROWS, _ENCOUNTERS_LIVE, index)


def roll_encounters(modifier: int = 0, *, dice: Dice | None = None) -> EncountersRow:
    """Roll d8 on Encounters.

    Args:
        modifier: A whole number, from 0 to 3.
    """
    if modifier.__class__ is not int or not 0 <= modifier <= 3:
        modifier = _as_whole(modifier, "modifier", 0, 3)
    dice = _metered(dice)
    return encounters(dice.face(8) + modifier, dice=dice)


_EMBERS_ROWS: tuple[EmbersRow, ...] = (
    EmbersRow("out", "0"),
    EmbersRow("guttering", "d4"),
    EmbersRow("glowing", "d6"),
    EmbersRow("blazing", "d8"),
)
_EMBERS_CEILINGS = (1, 2, 3, 4)
_EMBERS_BY_NAME = {row.name: row for row in _EMBERS_ROWS}


def embers(name: str, *, dice: Dice | None = None) -> EmbersRow:
    """The Ember.

    It travels in a clay pot, and leaves Hearthend blazing. If it goes out, you must beg, buy or
    steal new fire.

    Args:
        name: State. A row of The Ember, by name.
    """
    if name.__class__ is not str or name not in _EMBERS_POSITIONS:
        name = _as_member(name, "name", _EMBERS_POSITIONS)
    index = _EMBERS_POSITIONS[name] - 1
    return _EMBERS_ROWS[index]


def roll_embers(*, dice: Dice | None = None) -> EmbersRow:
    """Roll on The Ember."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_EMBERS, _EMBERS_CEILINGS)
    return _EMBERS_ROWS[index]


_BESTIARY_ROWS: tuple[BestiaryRow, ...] = (
    BestiaryRow("Gallows Crow", 2, 8, 0, "d4", "scraps", "Speaks only the last words of people it has eaten.", "art/gallows-crow.svg"),
    BestiaryRow("Fen Wolf", 6, 8, 1, "d6", "scraps", "Has been living on the dead and would like something warm.", "art/fen-wolf.svg"),
    BestiaryRow("Bog Thief", 7, 8, 1, "d6", "purse", "Walks on stilts and apologises throughout.", "art/bog-thief.svg"),
    BestiaryRow("Elder Eel", 12, 7, 1, "d8", "purse", "Lies across the road and is often taken for a part of it.", "art/elder-eel.svg"),
    BestiaryRow("Peat Hag", 14, 8, 2, "d6", "grave goods", "Will trade fire for a tooth and knows what to do with teeth.", "art/peat-hag.svg"),
    BestiaryRow("Corpse Candle", 3, 10, 0, "d4", "scraps", "Does a fair likeness of the Lantern over the deepest water.", "art/corpse-candle.svg"),
    BestiaryRow("Tanned Man", 9, 7, 0, "d6", "purse", "Still wears the noose and wants only to hold your ember.", "art/tanned-man.svg"),
    BestiaryRow("Unshriven Knight", 14, 9, 2, "d8", "grave goods", "Bars the way until somebody hears his whole confession.", "art/unshriven-knight.svg"),
    BestiaryRow("Church Grim", 12, 9, 2, "d6", "scraps", "Guards a sunken churchyard and has never been told he is a good dog.", "art/church-grim.svg"),
    BestiaryRow("Drowned King", 26, 9, 2, "d10", "ransom", "Wears a crown of live eels and has never had so many subjects.", "art/drowned-king.svg"),
)
_BESTIARY_CEILINGS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
_BESTIARY_BY_NAME = {row.name: row for row in _BESTIARY_ROWS}


def bestiary(name: str, *, dice: Dice | None = None) -> BestiaryRow:
    """Bestiary.

    * On the die's highest face, you are also dragged off the causeway. Test Brawn to climb
    back.

    Args:
        name: Creature. A row of Bestiary, by name.
    """
    if name.__class__ is not str or name not in _BESTIARY_POSITIONS:
        name = _as_member(name, "name", _BESTIARY_POSITIONS)
    index = _BESTIARY_POSITIONS[name] - 1
    return _BESTIARY_ROWS[index]


def roll_bestiary(*, dice: Dice | None = None) -> BestiaryRow:
    """Roll on Bestiary."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_BESTIARY, _BESTIARY_CEILINGS)
    return _BESTIARY_ROWS[index]


_HOARDS_ROWS: tuple[HoardsRow, ...] = (
    HoardsRow("scraps", "2d6", "0", "0", Fraction(1, 10)),
    HoardsRow("purse", "3d6", "2d6", "0", Fraction(3, 10)),
    HoardsRow("grave goods", "0", "3d6", "d4", Fraction(1, 2)),
    HoardsRow("ransom", "0", "2d6 × 10", "4d6", 1),
)
_HOARDS_CEILINGS = (1, 2, 3, 4)
_HOARDS_BY_NAME = {row.name: row for row in _HOARDS_ROWS}


def hoards(name: str, *, dice: Dice | None = None) -> HoardsRow:
    """Loot.

    Roll once for a whole group. It is on them, near them or in them.

    Args:
        name: Hoard. A row of Loot, by name.
    """
    if name.__class__ is not str or name not in _HOARDS_POSITIONS:
        name = _as_member(name, "name", _HOARDS_POSITIONS)
    index = _HOARDS_POSITIONS[name] - 1
    return _HOARDS_ROWS[index]


def roll_hoards(*, dice: Dice | None = None) -> HoardsRow:
    """Roll on Loot."""
    dice = dice or _SHARED_DICE
    index = dice.pick(_HOARDS, _HOARDS_CEILINGS)
    return _HOARDS_ROWS[index]


_TRUTHS_ROWS: tuple[TruthsRow, ...] = (
    TruthsRow("Wick wants to go, and has not dared to tell her. He would tell a stranger."),  # 1
    TruthsRow("She believes that he blames her for the ice. He only went out on it to fetch her hat."),  # 2
    TruthsRow("She will light it herself, if one of the heroes stays on as keeper so that she can go with him."),  # 3
    TruthsRow("The King promised to make Wick warm again. Make him admit in her hearing that he cannot."),  # 4
)
_TRUTHS_ROLL_EDGES = (1, 2, 3, 4, 5)
_TRUTHS_BY_ROLL = (-1, 0, 1, 2, 3, -1)


def truths(roll: int, *, dice: Dice | None = None) -> TruthsRow:
    """What Really Happened.

    Maud Tarrow put the Lantern out herself. Her son Wick drowned in November, and she could not
    bear to watch him walk into the light and be gone. He sits with her in the lamp room,
    dripping, in a new coat. She will not stand aside for threats. Roll before play for what
    would move her.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _TRUTHS_BY_ROLL[bisect_right(_TRUTHS_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("truths", "1–4", ("roll", roll))
    return _TRUTHS_ROWS[index]


def roll_truths(modifier: int = 0, *, dice: Dice | None = None) -> TruthsRow:
    """Roll d4 on What Really Happened.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return truths(dice.face(4) + modifier)


_WEAKNESSES_ROWS: tuple[WeaknessesRow, ...] = (
    WeaknessesRow("His name was Osric the Unready Swimmer. It is cut over the church door at Amblesea."),  # 1
    WeaknessesRow("He must bow to any bell, and cannot guard himself while he does."),  # 2
    WeaknessesRow("The eels of his crown would leave him for a honey cake."),  # 3
    WeaknessesRow("He died owing the ferryman, and shrinks from anyone who offers to pay his fare."),  # 4
)
_WEAKNESSES_ROLL_EDGES = (1, 2, 3, 4, 5)
_WEAKNESSES_BY_ROLL = (-1, 0, 1, 2, 3, -1)


def weaknesses(roll: int, *, dice: Dice | None = None) -> WeaknessesRow:
    """The King's Weakness.

    The dark has given the Drowned King a kingdom, and he means to keep it. Roll before play,
    and let the first creature that the heroes spare give it away. Using it halves his HP.

    Args:
        roll: A whole number.
    """
    if roll.__class__ is not int:
        roll = _as_whole(roll, "roll")
    index = _WEAKNESSES_BY_ROLL[bisect_right(_WEAKNESSES_ROLL_EDGES, roll)]
    if index < 0:
        raise _no_row("weaknesses", "1–4", ("roll", roll))
    return _WEAKNESSES_ROWS[index]


def roll_weaknesses(modifier: int = 0, *, dice: Dice | None = None) -> WeaknessesRow:
    """Roll d4 on The King's Weakness.

    Args:
        modifier: A whole number.
    """
    if modifier.__class__ is not int:
        modifier = _as_whole(modifier, "modifier")
    dice = dice or _SHARED_DICE
    return weaknesses(dice.face(4) + modifier)


_ENDINGS_ROWS: tuple[EndingsRow, ...] = (
    EndingsRow("The dead turn like barley in the wind. Hearthend never quite believes that it was in danger."),  # 1–5
    EndingsRow("They turn back at the last fields. Nothing will grow there again, but you will never pay for a drink."),  # 6
    EndingsRow("They turn back from the very doors. Each hero names a neighbour who had already opened one."),  # 7
    EndingsRow("The light shows a long line coming over the moor from Hearthend. You know every face."),  # 8+
)
_ENDINGS_NIGHT_EDGES = (1, 6, 7, 8)
_ENDINGS_BY_NIGHT = (-1, 0, 1, 2, 3)


def endings(night: int, *, dice: Dice | None = None) -> EndingsRow:
    """The Lighting.

    At the causeway's end are ninety steps and a cold lamp, and on the lowest step sits the
    Drowned King. Get past him, climb, and set the ember to the lamp. The ending depends on
    which night it is.

    Args:
        night: A whole number, at least 1.
    """
    if night.__class__ is not int or night < 1:
        night = _as_whole(night, "night", 1)
    index = _ENDINGS_BY_NIGHT[bisect_right(_ENDINGS_NIGHT_EDGES, night)]
    return _ENDINGS_ROWS[index]


# ---- Rules ----


def test(hero: str, using: str, helped: bool = False, *, dice: Dice | None = None) -> str:
    """Taking a Risk.

    When failing would hurt, roll 2d6, add Brawn, Wits or Nerve, and see How It Goes. Add 1 more
    if a friend or the right tool helps.

    Args:
        hero: A row of Callings, by name.
        using: Brawn hauls, wades and endures. Wits finds the way and spots the lie. Nerve
            looks the dead in the face. "brawn", "wits" or "nerve".
        helped: True or False.
    """
    if hero.__class__ is not str or hero not in _CALLINGS_POSITIONS:
        hero = _as_member(hero, "hero", _CALLINGS_POSITIONS)
    if using.__class__ is not str or using not in _ABILITY_POSITIONS:
        using = _as_member(using, "using", _ABILITY_POSITIONS)
    if helped.__class__ is not bool:
        helped = _as_bool(helped, "helped")
    return _test(hero, using, helped, dice or _SHARED_DICE)


def _test(hero: str, using: str, helped: bool, dice: Dice) -> str:
    # result = roll(outcomes, modifier = hero[using] + (if helped then 1 else 0)).outcome
    return roll_outcomes((_CALLINGS_BY_NAME[hero].brawn if using == "brawn" else _CALLINGS_BY_NAME[hero].wits if using == "wits" else _CALLINGS_BY_NAME[hero].nerve) + (1 if helped else 0), dice=dice).outcome


def new_hero(calling: str, *, dice: Dice | None = None) -> str:
    """Starting Out.

    Begin with a weapon, a week's bread and 3d6 sp. Roll on Names, and twice on Pockets,
    ignoring repeats.

    Args:
        calling: A row of Callings, by name.
    """
    if calling.__class__ is not str or calling not in _CALLINGS_POSITIONS:
        calling = _as_member(calling, "calling", _CALLINGS_POSITIONS)
    dice = _metered(dice)

    # name = roll(names).result
    name = roll_names(dice=dice).result
    # keepsakes = join(rolls(pockets, 2, different = yes), ", ", last = " and ")
    keepsakes = _joined_with_last(_collected(f"{item.result}" for item in _counted(dice, _rolls_pockets(_n=2, _different=True, dice=dice))), ", ", " and ")
    # purse = 3d6 * 1 sp
    purse = dice.total(3, 6) * 10
    # story = $(name) the $(calling) sets out with $(keepsakes), and $(purse) to spend.
    story = _sized_text(f"{name} the {calling} sets out with {keepsakes}, and {_show_mixed(purse, _MONEY_MIXED)} to spend.")
    return story


def buy(basket: Sequence[str], purse: int | str, *, dice: Dice | None = None) -> Buy:
    """Buying.

    Pool your coins, add up the basket and take your change.

    Args:
        basket: A sequence, each item a row of Widow Garrick's Shop, by name.
        purse: Ten coppers make a silver piece, and ten silver a gold. A whole number, in
            cp.
    """
    basket_ = _read_shop_list(basket, "basket")
    if type(purse) is not int:
        purse = _as_whole(_as_measure(purse, "purse", _MONEY_UNITS), "purse")
    dice = _metered(dice)

    # bill = sum(item.cost for item in basket)
    bill = sum(_SHOP_BY_NAME[item].cost for item in _counted(dice, basket_))
    # require bill <= purse
    if bill > purse:
        raise RuleError("Widow Garrick gives no credit.")
    # result = change: purse - bill
    return Buy(_sized(bill), _sized(purse - bill))


def traveller(*, dice: Dice | None = None) -> str:
    """A Traveller.

    Roll once each on Names, Manners, Trades and Wants. Anyone who is treated kindly shares a
    rumour, and a fire.
    """
    return _traveller(dice or _SHARED_DICE)


def _traveller(dice: Dice) -> str:
    # name = roll(names).result
    name = roll_names(dice=dice).result
    # sort = $(roll(manners)) $(roll(trades))
    sort = _sized_text(f"{roll_manners(dice=dice).result} {roll_trades(dice=dice).result}")
    # want = roll(wants).result
    want = roll_wants(dice=dice).result
    # line = $(name), $(a(sort)) who wants $(want)
    line = _sized_text(f"{name}, {_with_article(sort)} who wants {want}")
    return line


def reading(*, dice: Dice | None = None) -> Reading:
    """A Reading at the Inn.

    On the last night, the landlord's mother turns up three cards. For each ill omen among them,
    the village quietly adds 5 sp to your purse. Shuffle them back afterwards.
    """
    dice = _metered(dice)
    # cards = draw(omens, 3)
    cards = _draw_omens(_n=3, dice=dice)
    # gift = count(card.cast == ill for card in cards) * 5 sp
    gift = sum(card.cast == "ill" for card in _counted(dice, cards)) * 50
    return Reading(tuple([row.name for row in _counted(dice, cards)]), gift)


def dawn(seen: Sequence[str] = (), *, dice: Dice | None = None) -> Dawn:
    """Each Dawn.

    Turn up one omen and read it aloud. Leave it face up, out of the deck.

    Args:
        seen: The cards that are already face up. A sequence, each item a row of The Omens,
            by name.
    """
    seen_ = _read_omens_list(seen, "seen")
    dice = _metered(dice)

    # omen = draw(omens, without = seen)
    omen = _draw_omens(_without=seen_, dice=dice)[0]
    # result = meaning: omen.meaning
    return Dawn(omen.name, omen.meaning)


def march(guide: str, helped: bool = False, *, dice: Dice | None = None) -> March:
    """The Day's March.

    Roll the weather, then have the guide test Wits. You cover the weather's pace, or half of it
    on a setback. At a cost, it is the guide who pays.

    Args:
        guide: A row of Callings, by name.
        helped: True or False.
    """
    if guide.__class__ is not str or guide not in _CALLINGS_POSITIONS:
        guide = _as_member(guide, "guide", _CALLINGS_POSITIONS)
    if helped.__class__ is not bool:
        helped = _as_bool(helped, "helped")
    return March(*_march(guide, helped, dice or _SHARED_DICE))


def _march(guide: str, helped: bool, dice: Dice) -> tuple[str, int, bool, str, int]:
    # today = roll(weather)
    today = roll_weather(dice=dice)
    # outcome = test(guide, wits, helped)
    outcome = _test(guide, "wits", helped, dice)
    # covered = if outcome == setback then floor(today.pace / 2) else today.pace
    covered = today.pace // 2 if outcome == "setback" else today.pace
    # result =
    #   sky: today.sky
    #   danger: today.danger
    #   wet: today.wet
    return (today.sky, today.danger, today.wet, outcome, covered)


def camp(ember: str, wet: bool = False, *, dice: Dice | None = None) -> Camp:
    """Making Camp.

    Everyone heals 2 HP. Then roll the ember's die. On a 1 it sinks one step, and after a wet
    day it sinks on a 1, 2 or 3.

    Args:
        ember: A row of The Ember, by name.
        wet: True or False.
    """
    if ember.__class__ is not str or ember not in _EMBERS_POSITIONS:
        ember = _as_member(ember, "ember", _EMBERS_POSITIONS)
    if wet.__class__ is not bool:
        wet = _as_bool(wet, "wet")
    dice = _metered(dice)

    # require ember != embers.out
    if ember == "out":
        raise RuleError("The ember is out. Find new fire.")
    # sinks = roll(ember.die) <= (if wet then 3 else 1)
    sinks = _roll_notation(dice, _EMBERS_BY_NAME[ember].die) <= (3 if wet else 1)
    # result = ember: if sinks then shift(ember, -1) else ember
    return Camp(_shifted(_EMBERS, _EMBERS_POSITIONS[ember] + -1) if sinks else ember)


def crossing(guide: str, *, dice: Dice | None = None) -> int:
    """The Whole Crossing.

    March day after day until 30 miles lie behind you, and count the days. A good guide takes
    about six.

    Args:
        guide: A row of Callings, by name.
    """
    if guide.__class__ is not str or guide not in _CALLINGS_POSITIONS:
        guide = _as_member(guide, "guide", _CALLINGS_POSITIONS)
    dice = _metered(dice)

    # gone = 0 miles
    gone = 0
    # days = 0
    days = 0
    # trek: while gone < causeway
    try:
        while gone < CAUSEWAY:
            # next gone = gone + march(guide).covered
            # next days = days + 1
            gone, days = _sized(gone + _march(guide, False, dice)[4]), _sized(days + 1)
            dice.spend(1)
    except RuleError as error:
        raise _unended(dice, "trek", error) from None
    # days = trek.days
    days_ = days
    return days_


def prey(party: Sequence[str], *, dice: Dice | None = None) -> str:
    """Who Is Attacked?

    The moor goes for whoever has the fewest HP, and on a tie for whoever walks in front.

    Args:
        party: In marching order and unhurt. A sequence, each item a row of Callings, by
            name.
    """
    party_ = _read_callings_list(party, "party")
    dice = _metered(dice)

    # require length(party) > 0
    if len(party_) <= 0:
        raise RuleError("Somebody has to be there.")
    # result = least(hero.hp for hero in party)
    return _item_with(party_, tuple([_CALLINGS_BY_NAME[hero].hp for hero in _counted(dice, party_)]), "least")


def strike(
    attacker: Fighter | Mapping[str, object] | CallingsRow | BestiaryRow | BestiaryCopy | str,
    target: Fighter | Mapping[str, object] | CallingsRow | BestiaryRow | BestiaryCopy | str,
    *,
    dice: Dice | None = None,
) -> int:
    """Striking.

    Roll 2d6 and add your Skill. If that reaches the target's Guard, roll your damage and take
    it from their HP.

    Args:
        attacker: Anyone with HP to lose, a Guard to beat, a Skill to add and damage to
            deal. A record of hp, guard, skill and damage.
        target: Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal.
            A record of hp, guard, skill and damage.
    """
    attacker_ = _read_fighter(attacker, "attacker")
    target_ = _read_fighter(target, "target")
    return _strike(attacker_, target_, _metered(dice))


def _strike(attacker: Fighter, target: Fighter, dice: _Meter) -> int:
    # result = if 2d6 + attacker.skill >= target.guard then roll(attacker.damage) else 0
    if dice.total(2, 6) + attacker.skill >= target.guard:
        result = _roll_notation(dice, attacker.damage)
        if result > 999_999_999 or result < -999_999_999:
            _sized(result)
        return result
    else:
        return 0


def fight(
    hero: Fighter | Mapping[str, object] | CallingsRow | BestiaryRow | BestiaryCopy | str,
    foe: Fighter | Mapping[str, object] | CallingsRow | BestiaryRow | BestiaryCopy | str,
    wounds: int = 0,
    *,
    dice: Dice | None = None,
) -> Fight:
    """A Fight to the Death.

    The causeway is one person wide, so fights are one against one. Each round the hero strikes,
    and then the foe, if it still stands. Between rounds, you may test Brawn to change places
    with a friend, or Wits to run.

    Args:
        hero: Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. A
            record of hp, guard, skill and damage.
        foe: Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal. A
            record of hp, guard, skill and damage.
        wounds: The HP that the hero has already lost. A whole number, at least 0.
    """
    hero_ = _read_fighter(hero, "hero")
    foe_ = _read_fighter(foe, "foe")
    if wounds.__class__ is not int or wounds < 0:
        wounds = _as_whole(wounds, "wounds", 0)
    return Fight(*_fight(hero_, foe_, wounds, _metered(dice)))


def _fight(hero: Fighter, foe: Fighter, wounds: int, dice: _Meter) -> tuple[bool, int, int]:
    # require wounds < hero.hp
    if wounds >= hero.hp:
        raise RuleError("The dead do not fight on your side.")
    # mine = hero.hp - wounds
    mine = hero.hp - wounds
    if mine > 999_999_999 or mine < -999_999_999:
        _sized(mine)
    # theirs = foe.hp
    theirs = foe.hp
    # rounds = 0
    rounds = 0
    # duel: while mine > 0 and theirs > 0
    try:
        while mine > 0 and theirs > 0:
            # dealt = strike(hero, foe)
            dealt = _strike(hero, foe, dice)
            # taken = if dealt < theirs then strike(foe, hero) else 0
            taken = _strike(foe, hero, dice) if dealt < theirs else 0
            # next mine = max(mine - taken, 0)
            # next theirs = max(theirs - dealt, 0)
            # next rounds = rounds + 1
            mine, theirs, rounds = (
                _sized(max(mine - taken, 0)),
                _sized(max(theirs - dealt, 0)),
                _sized(rounds + 1),
            )
            dice.spend(1)
    except RuleError as error:
        raise _unended(dice, "duel", error) from None
    # result =
    #   won: duel.mine > 0
    #   hp: duel.mine
    #   rounds: duel.rounds
    return (mine > 0, mine, rounds)


def loot(creature: str, heroes: int = 1, *, dice: Dice | None = None) -> Loot:
    """Searching the Fallen.

    Roll the copper, silver and gold of the creature's hoard. Share it evenly, and leave what is
    over for the dead. Then roll a d10 for the keepsake, counting each pip as 10%. If you are
    within its chance, roll on Pockets.

    Args:
        creature: A row of Bestiary, by name.
        heroes: A whole number, from 1 to 6.
    """
    if creature.__class__ is not str or creature not in _BESTIARY_POSITIONS:
        creature = _as_member(creature, "creature", _BESTIARY_POSITIONS)
    if heroes.__class__ is not int or not 1 <= heroes <= 6:
        heroes = _as_whole(heroes, "heroes", 1, 6)
    dice = _metered(dice)

    # hoard = creature.hoard
    hoard = _BESTIARY_BY_NAME[creature].hoard
    # total = roll(hoard.copper) * 1 cp + roll(hoard.silver) * 1 sp + roll(hoard.gold) * 1 gp
    total = _roll_notation(dice, _HOARDS_BY_NAME[hoard].copper) * 1 + _roll_notation(dice, _HOARDS_BY_NAME[hoard].silver) * 10 + _roll_notation(dice, _HOARDS_BY_NAME[hoard].gold) * 100
    if total > 999_999_999 or total < -999_999_999:
        _sized(total)
    # keepsake = if d10 * 10% <= hoard.keepsake then roll(pockets).result else "nothing"
    keepsake: str
    if _sized_fraction(dice.face(10) * _1_OVER_10) <= _HOARDS_BY_NAME[hoard].keepsake:
        keepsake = roll_pockets(dice=dice).result
    else:
        keepsake = "nothing"
    # result = share: floor(total / heroes)
    return Loot(total, total // _nonzero(heroes), keepsake)


def last_stand(hero: str, weakened: bool = False, *, dice: Dice | None = None) -> bool:
    """Facing the King.

    Fight him as you would anything else, at half his HP if the heroes have used his weakness.
    Alone and without it, a hero will almost surely die.

    Args:
        hero: A row of Callings, by name.
        weakened: True or False.
    """
    if hero.__class__ is not str or hero not in _CALLINGS_POSITIONS:
        hero = _as_member(hero, "hero", _CALLINGS_POSITIONS)
    if weakened.__class__ is not bool:
        weakened = _as_bool(weakened, "weakened")
    dice = _metered(dice)

    # king = bestiary.drowned_king
    king = "Drowned King"
    # foe = with(king, hp = if weakened then floor(king.hp / 2) else king.hp)
    foe = BestiaryCopy(hp=_BESTIARY_BY_NAME[king].hp // 2 if weakened else _BESTIARY_BY_NAME[king].hp, name=king, guard=_BESTIARY_BY_NAME[king].guard, skill=_BESTIARY_BY_NAME[king].skill, damage=_BESTIARY_BY_NAME[king].damage, hoard=_BESTIARY_BY_NAME[king].hoard, nature=_BESTIARY_BY_NAME[king].nature, art=_BESTIARY_BY_NAME[king].art)
    # won = fight(hero, foe).won
    won = _fight(Fighter(_CALLINGS_BY_NAME[hero].hp, _CALLINGS_BY_NAME[hero].guard, _CALLINGS_BY_NAME[hero].skill, _CALLINGS_BY_NAME[hero].damage), Fighter(foe.hp, foe.guard, foe.skill, foe.damage), 0, dice)[0]
    return won
