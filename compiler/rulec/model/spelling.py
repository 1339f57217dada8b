"""Writes values as a designer would type them."""

from collections.abc import Mapping

from rulec.model.pack import Pack
from rulec.model.types import Choice, ListOf, Numeric, Record, RowOf, Type, Value, show_amount, without_none
from rulec.runtime import show_number
from rulec.syntax.numbers import Number


def show_value(value: Value, type_: Type, pack: Pack) -> str:
    """Return a value as it could be written in a pack: `30 ft`, `yes`, `[1, 2]`, `{thing: Door, at: 2}`."""
    type_ = without_none(type_)
    if value is None or isinstance(value, bool):
        return "none" if value is None else "yes" if value else "no"
    if isinstance(value, Number):
        return show_amount(value, type_) if isinstance(type_, Numeric) else show_number(value)
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        holder = RowOf(type_.name) if isinstance(type_, Choice) else type_
        fields = pack.fields_of(holder) if isinstance(holder, (Record, RowOf)) else ()
        types = {field.name: field.type for field in fields}
        parts = (f"{name}: {show_value(part, types.get(name, type_), pack)}" for name, part in value.items())
        return "{" + ", ".join(parts) + "}"
    item = type_.item if isinstance(type_, ListOf) else type_
    return f"[{', '.join(show_value(part, item, pack) for part in value)}]"
