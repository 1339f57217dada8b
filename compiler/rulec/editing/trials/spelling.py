"""Turns values into the text of a form's fields."""

from collections.abc import Mapping

from rulec.editing.splicing.values import inline, on_one_line
from rulec.model.pack import Pack
from rulec.model.spelling import show_value
from rulec.model.types import TEXT, Choice, ListOf, Record, RowOf, Type, Value, without_none
from rulec.syntax.typed_text import TypedText


def as_typed(value: Value, type_: Type, pack: Pack) -> TypedText:
    """Return a value as a designer would type it, with its parts kept apart."""
    inner = without_none(type_)
    if isinstance(value, tuple):
        return tuple(as_typed(item, inner.item if isinstance(inner, ListOf) else inner, pack) for item in value)
    holder = RowOf(inner.name, inner) if isinstance(inner, Choice) else inner
    if isinstance(value, Mapping) and isinstance(holder, (Record, RowOf)):
        fields = (field for field in pack.fields_of(holder) if field.name in value)
        return {field.name: as_typed(value[field.name], field.type, pack) for field in fields}
    return show_value(value, type_, pack)


def field_text(typed: TypedText, type_: Type) -> str:
    """Return the text that a field must hold to give this value."""
    if isinstance(typed, str) and (without_none(type_) == TEXT or not typed.startswith(("[", "{", "'", '"'))):
        return typed
    return inline(on_one_line(typed), in_flow=False)
