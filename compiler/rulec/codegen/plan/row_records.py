"""Decides which rows a caller of the module may pass where a record is wanted."""

from rulec.immutable import immutable
from rulec.model.effects import Effects
from rulec.model.pack import Pack, Table
from rulec.model.secrets import record_owner
from rulec.model.types import Record


@immutable
class RowSource:
    """A table whose rows have the record's `fields`. Its other fields take their defaults.

    A row can be given `by_name` only if none of those cells waits for its `$(…)` to be filled in.
    """

    table: Table
    fields: tuple[str, ...]
    by_name: bool


def row_sources(pack: Pack, effects: Effects, record: Record) -> list[RowSource]:
    sources = []
    for table in pack.tables.values():
        supplied = table.stands_for.get(record_owner(record), ())
        fields = tuple(field.name for field in record.fields if field.name in supplied)
        # The players' view may lack a column that the record needs.
        if fields and {field.name for field in table.fields}.issuperset(fields):
            by_name = bool(table.choice) and effects.live_columns(table).isdisjoint(fields)
            sources.append(RowSource(table, fields, by_name))
    return sources
