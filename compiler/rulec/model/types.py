"""The types of the rule language, and its values."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Literal, TypeAlias, TypeGuard

from rulec.diagnostics import Source, Span, listing
from rulec.immutable import immutable
from rulec.runtime import fold_name, show_mixed, show_number, show_percent, with_unit
from rulec.syntax.numbers import Number

# A member, text and dice are all `str`; a list is a tuple; a record maps its fields' names to values.
Value: TypeAlias = "Number | bool | str | tuple[Value, ...] | Mapping[str, Value] | None"


@immutable(eq=False)
class Measure:
    name: str
    units: Mapping[str, Number]
    mixed: tuple[str, ...] = ()  # The units that an amount is printed in, largest first, if not just the base.

    @property
    def base(self) -> str:
        return next(unit for unit, worth in self.units.items() if worth == 1)

    @cached_property
    def suffixes(self) -> tuple[str, str]:
        """The unit after the number 1, and after any other: `1 mile` and `9 miles`, but `4d` and `5%`."""
        return self._suffixes_of(self.base)

    @cached_property
    def denominations(self) -> tuple[tuple[Number, str, str], ...]:
        """The worth and the two suffixes of each unit in `mixed`."""
        return tuple((self.units[unit], *self._suffixes_of(unit)) for unit in self.mixed)

    def _suffixes_of(self, name: str) -> tuple[str, str]:
        ones = [unit for unit, worth in self.units.items() if worth == self.units[name]]
        pairs = ((one, many) for one in ones for many in ones if _is_plural(many, one) and name in (one, many))
        one, many = next(pairs, (name, name))
        gap = " " if one[0].isalpha() and one != "d" else ""
        return gap + one, gap + many

    @property
    def suffix(self) -> str:
        return self.suffixes[1]


def _is_plural(many: str, one: str) -> bool:
    return many in (f"{one}s", f"{one}es", f"{one[:-1]}ies") or (one, many) in (("foot", "feet"), ("penny", "pence"))


@immutable
class Numeric:
    whole: bool
    measure: Measure | None = None
    low: Number | None = None
    high: Number | None = None
    signed: bool = False
    percent: bool = False  # It was typed as a percentage, and prints as one.

    @property
    def bounded(self) -> bool:
        return self.low is not None or self.high is not None


@immutable
class Plain:
    name: Literal["bool", "text", "dice", "none", "nothing", "unknown"]


@immutable(eq=False)
class Choice:
    """`table` is set where the members are the rows of the table `name`, and `tables` for several tables' rows."""

    name: str
    members: tuple[str, ...]
    table: bool = False
    tables: tuple["Choice", ...] = ()

    @cached_property
    def _by_folded(self) -> dict[str, str]:
        return {fold_name(member): member for member in self.members}

    @cached_property
    def positions(self) -> dict[str, int]:
        return {member: position for position, member in enumerate(self.members, 1)}

    @property
    def table_names(self) -> tuple[str, ...]:
        return (self.name,) if self.table else tuple(table.name for table in self.tables)

    def find(self, text: str) -> str | None:
        return text if text in self.positions else self._by_folded.get(fold_name(text))


@immutable(eq=False)
class Record:
    name: str
    fields: tuple["Field", ...]
    origin: Literal["type", "rule", "walk", "row"]  # `with` makes a `row` record, named after its table.
    span: Span


@immutable
class RowOf:
    """A fetched row. A named row needs this only if its text rolls; otherwise its name is enough."""

    table: str
    choice: Choice | None = None


@immutable
class ListOf:
    item: "Type"


@immutable
class Maybe:
    item: "Type"


Type = Numeric | Plain | Choice | Record | RowOf | ListOf | Maybe

INT = Numeric(whole=True)
NUMBER = Numeric(whole=False)
PERCENT = Numeric(whole=False, percent=True)
BOOL = Plain("bool")
TEXT = Plain("text")
DICE = Plain("dice")
NONE = Plain("none")
NOTHING = Plain("nothing")  # The items of `[]`.
UNKNOWN = Plain("unknown")  # Of something faulty; never in a pack that passed.


@immutable
class Written:
    """A value, with the designer's spelling of it."""

    value: Value
    text: str


@immutable(eq=False)
class Field:
    name: str
    type: Type
    span: Span
    default: Written | None = None
    given_label: str = ""
    about: str = ""
    declared: tuple[str, ...] = ()  # The named type that it was declared with, then any that this is an alias of.
    # This is set for the type `image`, which is text that names a picture. It is the file that gives any default.
    picture_home: Source | None = None

    @property
    def label(self) -> str:
        return self.given_label or in_words(self.name)


# The abbreviations that games of every kind write in capitals.
_ABBREVIATIONS = ("AC", "DC", "DM", "GM", "GMs", "HD", "HP", "NPC", "NPCs", "PC", "PCs", "XP")
_CAPITALS = {word.lower(): word for word in _ABBREVIATIONS}


def with_capitals(words: str) -> str:
    """Put the usual abbreviations in capitals: "max hp" is "max HP"."""
    return " ".join(_CAPITALS.get(word, word) for word in words.split(" "))


def in_words(name: str) -> str:
    """Return a name as a label: `max_hp` is "Max HP"."""
    words = with_capitals(name.replace("_", " ").strip())
    return words[:1].upper() + words[1:]


def is_whole(type_: Type) -> TypeGuard[Numeric]:
    return isinstance(type_, Numeric) and type_.whole


def is_plain_number(type_: Type) -> bool:
    """Return whether the type is `number`, perhaps with bounds or `or none`. Only such a type takes a percentage."""
    return isinstance(item := without_none(type_), Numeric) and not item.whole and not item.measure


def as_percent(type_: Type) -> Type:
    return with_innermost(type_, lambda item: replace(item, percent=True) if isinstance(item, Numeric) else item)


def without_none(type_: Type) -> Type:
    return type_.item if isinstance(type_, Maybe) else type_


def or_none(type_: Type) -> Type:
    return NONE if type_ == NOTHING else type_ if isinstance(type_, Maybe) or type_ in (NONE, UNKNOWN) else Maybe(type_)


def innermost(type_: Type) -> Type:
    return innermost(type_.item) if isinstance(type_, (ListOf, Maybe)) else type_


def with_innermost(type_: Type, change: Callable[[Type], Type]) -> Type:
    return type(type_)(with_innermost(type_.item, change)) if isinstance(type_, (ListOf, Maybe)) else change(type_)


def unbounded(type_: Type) -> Type:
    return with_innermost(type_, lambda item: replace(item, low=None, high=None) if isinstance(item, Numeric) else item)


def describe(type_: Type) -> str:
    """The type as a phrase: "a whole number", "one of `sizes`"."""
    match type_:
        case Numeric(measure=Measure(name=name)):
            return f"a whole `{name}`" if type_.whole else f"a `{name}`"
        case Numeric():
            return "a whole number" if type_.whole else "a number"
        case Choice():
            return f"one of {listing(type_.members, 'or')}" if len(type_.members) < 6 else f"one of `{type_.name}`"
        case Record():
            return f"a `{type_.name}` record"
        case RowOf():
            return f"a row of `{type_.table}`"
        case ListOf():
            return "an empty list" if type_.item == NOTHING else f"a list (each item {describe(type_.item)})"
        case Maybe():
            return f"{describe(type_.item)} or none"
    return "yes or no" if type_ == BOOL else type_.name


def spell(type_: Type) -> str:
    """The type much as a designer would declare it."""
    match type_:
        case Numeric(low=low, high=high):
            name = type_.measure.name if type_.measure else "int" if type_.whole else "number"
            if low is not None and high is not None:
                return f"{show_low_end(low, type_)}..{show_amount(high, replace(type_, signed=False))}"
            if low is not None:
                return f"{name}, at least {show_number(low)}"
            return name if high is None else f"{name}, at most {show_number(high)}"
        case Choice():
            return type_.name if type_.table_names or len(type_.members) > 8 else " | ".join(type_.members)
        case RowOf():
            return f"row of {type_.table}"
        case ListOf():
            return f"list of {spell(type_.item)}"
        case Maybe():
            return f"{spell(type_.item)} or none"
    return type_.name


def show_low_end(value: Number, type_: Numeric) -> str:
    """The low end of a range leaves its unit to the high end, unless that one may be in other units."""
    has_own_unit = type_.percent or type_.measure and type_.measure.mixed
    return show_amount(value, replace(type_, signed=False)) if has_own_unit else show_number(value)


def show_amount(value: Number, type_: Numeric) -> str:
    sign = "+" if type_.signed and value > 0 else ""
    if type_.measure and type_.measure.mixed:
        return show_mixed(value, type_.measure.denominations, sign)
    if type_.percent:
        return show_percent(value, sign)
    number = sign + show_number(value)
    return with_unit(number, *type_.measure.suffixes) if type_.measure else number
