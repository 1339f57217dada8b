"""What an input means and what may be passed for it, as a module's documentation says it in any target."""

from typing import NamedTuple

from rulec.diagnostics import listing
from rulec.diagnostics.wording import capital
from rulec.model.pack import Info, Pack, Table
from rulec.model.types import BOOL, DICE, Choice, Field, ListOf, Maybe, Numeric, Record, RowOf, Type, in_words
from rulec.runtime import show_number


class Terms(NamedTuple):
    """A target's own words for some of its values."""

    sequence: str
    none: str
    yes_or_no: str


def meaning(pack: Pack, field: Field, terms: Terms) -> str:
    """Say what an input is called in print, what it or its type is about, and what may be passed for it."""
    types = (pack.types[name].info.about for name in field.declared if name in pack.types)
    about = field.about or next(filter(None, types), "")
    label = field.label if field.label != in_words(field.name) else ""
    return " ".join(sentence(part) for part in (label, about, capital(_accepted(pack, field.type, terms))) if part)


def roll_info(table: Table) -> Info:
    """Return the heading of the function that rolls on the table."""
    title = f"Roll {table.roll.text} on {table.info.title}" if table.roll else f"Roll on {table.info.title}"
    return Info(table.name, table.info.span, title)


def record_about(pack: Pack, type_: Record | RowOf) -> str:
    if isinstance(type_, RowOf):
        return f"A row of {pack.tables[type_.table].info.title}."
    if type_.origin == "type":
        info = pack.types[type_.name].info
        return info.about or f"{info.title}."
    return f"A changed copy of a row of `{type_.name}`." if type_.origin == "row" else f"What `{type_.name}` gives."


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _accepted(pack: Pack, type_: Type, terms: Terms) -> str:
    match type_:
        case Numeric():
            return _number(type_)
        case Choice(table=True, name=name) | RowOf(table=name):
            return f"a row of {pack.tables[name].info.title}" + (", by name" if isinstance(type_, Choice) else "")
        case Choice() if type_.tables:
            return f"a row of {' or '.join(pack.tables[name].info.title for name in type_.table_names)}, by name"
        case Choice():
            return listing((f'"{member}"' for member in type_.members), "or", quote=False)
        case Record():
            return f"a record of {listing((field.name for field in type_.fields), quote=False)}"
        case ListOf():
            return f"{terms.sequence}, each item {_accepted(pack, type_.item, terms)}"
        case Maybe():
            return f"{_accepted(pack, type_.item, terms)}; or {terms.none}"
    return terms.yes_or_no if type_ == BOOL else 'dice, such as "2d6+1"' if type_ == DICE else "any text"


def _number(type_: Numeric) -> str:
    words = "a whole number" if type_.whole else "a number"
    if type_.measure:
        words += f", in {type_.measure.suffix.strip()}"
    if type_.low is not None and type_.high is not None:
        return f"{words}, from {show_number(type_.low)} to {show_number(type_.high)}"
    if type_.low is not None:
        return f"{words}, at least {show_number(type_.low)}"
    return words if type_.high is None else f"{words}, at most {show_number(type_.high)}"
