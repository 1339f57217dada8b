"""Values and keys as the designer wrote them, with a typesetter's minus signs and dashes. Text is left alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from rulec.model.pack import Key, Pack
from rulec.model.row_values import RowValues
from rulec.model.spelling import show_value
from rulec.model.types import (
    DICE,
    TEXT,
    Choice,
    Field,
    ListOf,
    Numeric,
    Record,
    RowOf,
    Type,
    Value,
    Written,
    in_words,
    with_capitals,
    without_none,
)
from rulec.runtime import read_measure
from rulec.syntax.footnotes import split_mark
from rulec.syntax.rich import joined_by, stripped
from rulec.syntax.text_keys import parse_text_key
from rulec.syntax.typed_text import DASHES, TypedText

NOTHING_HERE = "—"
_DASH = f"[{re.escape(''.join(sorted(DASHES)))}]"
_MINUS = re.compile(
    rf"(?:^|(?<=[<>=≤≥])|(?<=\bto )|(?<=\bnot )|(?<=\bover )|(?<=\bunder )|(?<=[<>=≤≥] )){_DASH} ?(?=\S)"
)
_RANGE = re.compile(rf"(?!.*\bto )(.*?\d.*?) ?(?:{_DASH}|\.\.) ?((?:\+|{_DASH})?\.?[\d¼-¾⅐-⅞].*)")


def member_words(name: str) -> str:
    """Print the member `small_hole` as `small hole`, and `gm` as `GM`. Each names the same member."""
    return with_capitals(re.sub(r"(?<=[^_])_(?=[^_])", " ", name)) if name.isidentifier() else name


def number_words(text: str) -> str:
    return _MINUS.sub("−", text)


def die_words(sides: str) -> str:
    """Name a die by its number of sides. `d66` and `d666` mean dice read as digits, so those two take brackets."""
    return f"d({sides})" if sides in ("66", "666") else f"d{sides}"


def percent_words(chance: Fraction, places: int) -> str:
    """Round a chance to a percentage. Only the impossible reads 0%, and only the certain 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    whole = 100 * 10**places
    parts = int(chance * whole + Fraction(1, 2))
    sign, parts = ("<", 1) if parts == 0 else (">", whole - 1) if parts == whole else ("", parts)
    return f"{sign}{parts / 10**places:.{places}f}%"


def range_words(low: str, high: str) -> str:
    """Join the ends of a range with a dash, or with "to" where a dash beside a sign would be hard to read."""
    low, high = number_words(low), number_words(high)
    return f"{low} to {high}" if low[0] in "−+" or high[0] in "−+" else f"{low}–{high}"


def list_words(items: Sequence[str]) -> str:
    return joined_by("; " if any(", " in item for item in items) else ", ", items)


def with_amounts(names: Sequence[str], item: Type) -> list[str]:
    """Count each run of one named row, as in `3 × Ale`. That keeps the list's order, and can be typed back in."""
    item = without_none(item)
    if not (isinstance(item, Choice) and item.table_names or isinstance(item, RowOf) and item.choice):
        return list(names)
    runs = ((name, len(list(run))) for name, run in groupby(names))
    return [f"{count} × {name}" if count > 1 else name for name, count in runs]


def with_label(field: Field, text: str) -> str:
    return f"{field.label} ({text})" if ", " in text else f"{field.label} {text}"


def key_words(text: str, type_: Type) -> str:
    if text in DASHES:
        return NOTHING_HERE
    item = without_none(type_)
    if not isinstance(item, Numeric):
        return parse_text_key(text).words if item == TEXT else ", ".join(map(member_words, text.split(", ")))
    parts = text.replace("<=", "≤").replace(">=", "≥").split(", ")
    ranges = (range_words(*found.groups()) if (found := _RANGE.fullmatch(part)) else part for part in parts)
    return ", ".join(re.sub(rf" ?{_DASH}$", " or less", number_words(part)) for part in ranges)


def value_words(value: Value, type_: Type, pack: Pack, written: TypedText | None = None) -> str:
    """Return a value as a sheet prints it. `written` is the designer's own spelling, if there is one."""
    type_ = without_none(type_)
    if isinstance(written, str) and (mark := footnote_mark(value, type_, written)):
        rest = split_mark(written)[0]
        return (value_words(value, type_, pack, rest) if rest else "") + mark
    if value is None or value == ():
        return NOTHING_HERE
    if isinstance(type_, ListOf) and isinstance(type_.item, Choice) and isinstance(written, tuple):
        return list_words([_item_words(str(text), type_.item) for text in written])
    if isinstance(value, tuple) and isinstance(type_, ListOf):
        texts = written if isinstance(written, tuple) and len(written) == len(value) else [None] * len(value)
        words = [value_words(item, type_.item, pack, text) for item, text in zip(value, texts, strict=True)]
        return list_words(with_amounts(words, type_.item))
    if isinstance(value, RowValues):
        return member_words(value.row)
    if isinstance(value, str) and isinstance(type_, Record):
        return member_words(value.partition(".")[2] or value)
    if isinstance(value, Mapping):
        return _record_words(value, type_, pack, written)
    if isinstance(value, str) and type_ != DICE:
        return member_words(value) if isinstance(type_, (Choice, RowOf)) else stripped(value)
    spelling = written if isinstance(written, str) else ""
    text = spelling.strip() or show_value(value, type_, pack)
    if type_ == DICE:
        return re.sub(_DASH, "−", text).replace("*", "×")
    signed = isinstance(type_, Numeric) and type_.signed and value != 0 and text[0].isdigit()
    return f"+{number_words(text)}" if signed else number_words(text)


def footnote_mark(value: Value, type_: Type, written: str) -> str:
    """Return the marks that follow a value as it was typed, unless they are part of a text, member or unit."""
    mark = split_mark(written)[1]
    if not mark or isinstance(type_, Choice) and type_.find(written) or isinstance(value, str) and type_ == TEXT:
        return ""
    is_unit = isinstance(type_, Numeric) and type_.measure and read_measure(written, type_.measure.units) is not None
    return "" if is_unit else mark


def _item_words(text: str, choice: Choice) -> str:
    """An item of a list keeps its amount and its marks."""
    rest, mark = (text, "") if choice.find(text) else split_mark(text)
    member = choice.find(rest)
    return (member_words(member) if member else " ".join(map(member_words, rest.split()))) + mark


def printed_key(key: Key, type_: Type) -> str:
    return key.label or key_words(key.text, type_)


def given_words(inputs: Iterable[Field], given: Mapping[str, Written], pack: Pack) -> list[str]:
    """Return words such as `Height 50 ft` for each input that is given."""
    pairs = ((field, given[field.name]) for field in inputs if field.name in given)
    return [with_label(field, value_words(each.value, field.type, pack, each.text)) for field, each in pairs]


def _record_words(value: Mapping[str, Value], type_: Type, pack: Pack, written: TypedText | None) -> str:
    if not isinstance(type_, (Record, RowOf)):
        return ", ".join(f"{in_words(name)}: {show_value(part, type_, pack)}" for name, part in value.items())
    fields = pack.fields_of(type_)
    texts: Mapping[str, TypedText] = {}
    if isinstance(written, tuple):
        texts = {field.name: text for field, text in zip(fields, written, strict=False)}
    elif isinstance(written, Mapping):
        texts = written
    return ", ".join(
        f"{field.label}: {value_words(value[field.name], field.type, pack, texts.get(field.name))}"
        for field in fields
        if field.name in value
    )
