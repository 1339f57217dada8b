"""Words the results of rules and tables for a reader."""

from collections.abc import Iterable, Mapping

from rulec.model.pack import Pack
from rulec.model.row_values import RowValues
from rulec.model.types import Choice, Field, ListOf, Record, RowOf, Type, Value, without_none
from rulec.wording.values import list_words, value_words, with_amounts, with_label


def said(value: Value, type_: Type, pack: Pack) -> str:
    type_ = without_none(type_)
    if value is None or value == ():
        return "none"
    if isinstance(value, tuple) and isinstance(type_, ListOf):
        words = [said(item, type_.item, pack) for item in value]
        return list_words(with_amounts(words, type_.item) if all(isinstance(item, str) for item in value) else words)
    if isinstance(value, Mapping) and isinstance(type_, (Record, RowOf)):
        held = [field for field in pack.fields_of(type_) if field.name in value]
        if not (fields := without_pictures(held)):
            return "a picture" if held else "none"
        if is_named_by(fields[0], type_) or isinstance(type_, RowOf) and len(fields) == 1:
            first, others = said(value[fields[0].name], fields[0].type, pack), fields[1:]
            return f"{first} ({labelled(others, value, pack)})" if others else first
        return labelled(fields, value, pack)
    return value_words(value, type_, pack)


def without_pictures(fields: Iterable[Field]) -> list[Field]:
    """A picture's value is the name of its file, which tells a reader nothing and may give a secret away."""
    return [field for field in fields if not field.picture_home]


def is_named_by(first: Field, type_: Record | RowOf) -> bool:
    """Say whether a record or row goes by its first field, as in `Goblin (HP 7)`."""
    return bool(type_.choice) if isinstance(type_, RowOf) else type_.origin == "type" and isinstance(first.type, Choice)


def given_words(value: Value, type_: Type, pack: Pack, *, is_brief: bool = False) -> str:
    """Word an input. A row that stands for a record goes by its name, and unless `is_brief` by its fields too."""
    inner = without_none(type_)
    if isinstance(value, tuple) and value and isinstance(inner, ListOf):
        return list_words([given_words(item, inner.item, pack, is_brief=is_brief) for item in value])
    if isinstance(inner, Record) and isinstance(value, str):
        return value.partition(".")[2]  # A row with formula columns is passed as `table.row`.
    if isinstance(inner, Record) and isinstance(value, RowValues):
        fields = [field for field in without_pictures(inner.fields) if field.name != "name" and not is_brief]
        return f"{value.row} ({labelled(fields, value, pack)})" if fields else value.row
    return said(value, type_, pack)


def labelled(fields: Iterable[Field], values: Mapping[str, Value], pack: Pack) -> str:
    """Return the values after their labels, as in `Rank 5, Size Big, Dice (3, 6)`."""
    return ", ".join(with_label(field, said(values[field.name], field.type, pack)) for field in fields)


def result_lines(value: Value, type_: Type, pack: Pack) -> list[str]:
    """Return a line for each field of a record or row, or for each record in a list. Other values take one line."""
    type_ = without_none(type_)
    if isinstance(value, Mapping) and isinstance(type_, (Record, RowOf)):
        fields = without_pictures(pack.fields_of(type_))
        if len(fields) > 1 or fields and isinstance(type_, Record):
            return [f"{field.label}: {said(value[field.name], field.type, pack)}" for field in fields]
    if isinstance(value, tuple) and isinstance(type_, ListOf) and any(isinstance(item, Mapping) for item in value):
        return [said(item, type_.item, pack) for item in value]
    return [said(value, type_, pack)]
