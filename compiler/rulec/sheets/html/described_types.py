"""Types and fields as the page's script knows them. `play/types.d.ts` gives the shapes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from rulec.model.pack import Pack
from rulec.model.row_values import RowValues
from rulec.model.secrets import record_owner
from rulec.model.spelling import show_value
from rulec.model.types import (
    BOOL,
    DICE,
    Choice,
    Field,
    ListOf,
    Maybe,
    Measure,
    Numeric,
    Record,
    RowOf,
    Type,
    Value,
    show_amount,
    show_low_end,
    without_none,
)
from rulec.syntax.numbers import Number
from rulec.wording.results import is_named_by
from rulec.wording.values import member_words, number_words

Json = dict[str, Any]
_LARGEST_STEP = 2**53


def without_blanks(**parts: object) -> Json:
    """Return the parts that say something. The script takes a missing one as false or empty."""
    return {key: part for key, part in parts.items() if part is not None and part is not False and part != ""}


class DescribedTypes:
    """Describes each type once, in `listed`. Everything else refers to a type by its place there."""

    def __init__(self, pack: Pack) -> None:
        self.listed: list[Json] = []
        self._pack = pack
        self._places: dict[Type, int] = {}
        self._standing_for: defaultdict[str, list[Choice]] = defaultdict(list)
        for table in pack.tables.values():
            for owner in table.stands_for if table.choice else ():
                assert table.choice
                self._standing_for[owner].append(table.choice)

    def copy(self) -> "DescribedTypes":
        other = copy(self)
        other.listed, other._places = list(self.listed), dict(self._places)
        return other

    def place(self, type_: Type) -> int:
        if type_ not in self._places:
            # The place is taken first, since a row may hold a row of its own table.
            self._places[type_] = len(self.listed)
            self.listed.append(described := {})
            described.update(self._described(type_))
        return self._places[type_]

    def inputs(self, fields: Iterable[Field]) -> list[Json]:
        return [self._field(field) | self._for_a_form(field) for field in fields]

    def _field(self, field: Field) -> Json:
        described = {"name": field.name, "label": field.label, "type": self.place(field.type)}
        return described | without_blanks(picture=bool(field.picture_home))

    def _for_a_form(self, field: Field) -> Json:
        initial = {"initial": self._typed(field.default.value, field.type)} if field.default else {}
        return without_blanks(about=field.about) | initial

    def _described(self, type_: Type) -> Json:
        match type_:
            case Maybe():
                return self._described(type_.item) | {"optional": True}
            case Numeric():
                return _number(type_)
            case Choice():
                labels = tuple(map(member_words, type_.members))
                labels_differ, counted = labels != type_.members, bool(type_.table_names)
                return without_blanks(
                    kind="choice", members=type_.members, labels=labels_differ and labels, counted=counted
                )
            case ListOf():
                return {"kind": "list", "item": self.place(type_.item)}
            case Record():
                named = bool(type_.fields) and is_named_by(type_.fields[0], type_)
                rows = self._rows(type_) or None
                return without_blanks(kind="record", fields=self.inputs(type_.fields), named=named, rows=rows)
            case RowOf():
                table = self._pack.tables[type_.table]
                worked = {column.field for column in table.columns if column.formula}
                fields = [self._field(field) | without_blanks(worked=field in worked) for field in table.fields]
                named = bool(fields) and is_named_by(table.fields[0], type_)
                return without_blanks(kind="record", fields=fields, named=named, table=table.name)
        return {"kind": type_.name if type_ in (BOOL, DICE) else "text"}

    def _rows(self, record: Record) -> list[Json]:
        """Return the rows that may stand for a record. Where several tables have such rows, each says whose it is."""
        choices = self._standing_for[record_owner(record)]
        return [
            {"value": f"{choice.name}.{member}", "label": member_words(member) + whose}
            for choice in choices
            for whose in [f" ({self._pack.tables[choice.name].info.title})" if choices[1:] else ""]
            for member in choice.members
        ]

    def _typed(self, value: Value, type_: Type) -> object:
        """Return a value as a form holds it."""
        type_ = without_none(type_)
        if isinstance(value, tuple) and isinstance(type_, ListOf):
            return [self._typed(item, type_.item) for item in value]
        if isinstance(value, RowValues) and value.table in self._pack.tables:
            return f"{value.table}.{value.row}"
        if isinstance(value, Mapping) and isinstance(type_, (Record, RowOf)):
            fields = self._pack.fields_of(type_)
            return {field.name: self._typed(value[field.name], field.type) for field in fields if field.name in value}
        return value if value is None or isinstance(value, (bool, str)) else show_value(value, type_, self._pack)


def _number(type_: Numeric) -> Json:
    bounds = [None if each is None else str(each) for each in (type_.low, type_.high)]
    return {"kind": "number", "whole": type_.whole} | without_blanks(
        low=_for_a_stepper(type_.low),
        high=_for_a_stepper(type_.high),
        bounds=type_.bounded and bounds,
        range=_range_words(type_),
        signed=type_.signed,
        percent=type_.percent,
        measure=type_.measure and _measure(type_.measure),
    )


def _for_a_stepper(bound: Number | None) -> float | None:
    return float(bound) if bound is not None and -_LARGEST_STEP <= bound <= _LARGEST_STEP else None


def _range_words(type_: Numeric) -> str:
    unsigned = replace(type_, signed=False)
    low, high = ("" if each is None else number_words(show_amount(each, unsigned)) for each in (type_.low, type_.high))
    if type_.low is not None and high:
        return f"{number_words(show_low_end(type_.low, type_))} to {high}"
    return f"at least {low}" if low else high and f"at most {high}"


def _measure(measure: Measure) -> Json:
    return without_blanks(
        name=measure.name,
        unit=measure.base,
        units=[(unit, str(worth)) for unit, worth in measure.units.items()],
        suffixes=measure.suffixes,
        mixed=[(str(worth), one, many) for worth, one, many in measure.denominations] or None,
    )
