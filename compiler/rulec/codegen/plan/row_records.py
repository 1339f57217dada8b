"""Decides which rows a caller of the module may pass where a record is wanted."""

from dataclasses import dataclass

from rulec.check.types.row_records import RowFit
from rulec.model.effects import Effects
from rulec.model.pack import Pack, Table
from rulec.model.types import Record, Type


@dataclass(frozen=True)
class RowSource:
    """A table whose rows have the record's `fields`. Its other fields take their defaults.

    A row can be given `by_name` only if none of those cells waits for its `$(…)` to be filled in.
    """

    table: Table
    fields: tuple[str, ...]
    by_name: bool


def row_sources(pack: Pack, effects: Effects, record: Record) -> list[RowSource]:
    def names(table: str) -> list[str]:
        return [field.name for field in pack.tables[table].fields]

    def type_of(table: str, name: str) -> Type:
        return next(field.type for field in pack.tables[table].fields if field.name == name)

    fit, sources = RowFit(names, type_of), []
    for table in pack.tables.values():
        if (fields := tuple(fit.supplied(table.name, record))) and not fit.misfit(table.name, record):
            by_name = bool(table.choice) and effects.live_columns(table).isdisjoint(fields)
            sources.append(RowSource(table, fields, by_name))
    return sources
