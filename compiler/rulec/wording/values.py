"""Values and keys as the designer wrote them, with a typesetter's minus signs and dashes. Text is left alone."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rulec.model.pack import Pack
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
    without_none,
)
from rulec.syntax.text_keys import parse_text_key
from rulec.syntax.typed_text import DASHES, TypedText

NOTHING_HERE = "—"
_DASH = f"[{re.escape(''.join(sorted(DASHES)))}]"
_MINUS = re.compile(
    rf"(?:^|(?<=[<>=≤≥])|(?<=\bto )|(?<=\bnot )|(?<=\bover )|(?<=\bunder )|(?<=[<>=≤≥] )){_DASH} ?(?=\S)"
)
_RANGE = re.compile(rf"(?!.*\bto )(.*?\d.*?) ?(?:{_DASH}|\.\.) ?((?:\+|{_DASH})?\.?[\d¼-¾⅐-⅞].*)")


def member_words(name: str) -> str:
    """Print the member `small_hole` as `small hole`, which names the same member."""
    return re.sub(r"(?<=[^_])_(?=[^_])", " ", name) if name.isidentifier() else name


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
    return ("; " if any(", " in item for item in items) else ", ").join(items)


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
    if value is None or value == ():
        return NOTHING_HERE
    if isinstance(value, tuple) and isinstance(type_, ListOf):
        texts = written if isinstance(written, tuple) and len(written) == len(value) else [None] * len(value)
        return list_words([value_words(item, type_.item, pack, text) for item, text in zip(value, texts, strict=True)])
    if isinstance(value, RowValues):
        return member_words(value.row)
    if isinstance(value, str) and isinstance(type_, Record):
        return member_words(value.partition(".")[2] or value)
    if isinstance(value, Mapping):
        return _record_words(value, type_, pack, written)
    if isinstance(value, str) and type_ != DICE:
        return member_words(value) if isinstance(type_, (Choice, RowOf)) else value.strip()
    spelling = written if isinstance(written, str) else ""
    text = spelling.strip() or show_value(value, type_, pack)
    if type_ == DICE:
        return re.sub(_DASH, "−", text).replace("*", "×")
    signed = isinstance(type_, Numeric) and type_.signed and value != 0 and text[0].isdigit()
    return f"+{number_words(text)}" if signed else number_words(text)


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
