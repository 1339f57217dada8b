"""Records that are written as the name of a row, such as `foe: Goblin`.

Such a value is a `RowValues`. If a formula column has to be worked out first, it is the text `bestiary.Goblin` instead,
which the generated module reads as it would from any caller.
"""

from collections.abc import Iterator, Mapping

from rulec.model.types import Record, Type, Value, innermost


class RowValues(dict[str, Value]):
    """The fields of a record, and the row that they were taken from."""

    table: str
    row: str


def rows_named(value: Value, type_: Type) -> Iterator[tuple[str, Record]]:
    """Yield the table of each row that the value names in place of a record, with that record."""
    record = innermost(type_)
    if not isinstance(record, Record):
        return
    if isinstance(value, tuple):
        for item in value:
            yield from rows_named(item, record)
    elif isinstance(value, str):
        yield value.partition(".")[0], record
    elif isinstance(value, Mapping):
        if isinstance(value, RowValues):
            yield value.table, record
        for field in record.fields:
            yield from rows_named(value.get(field.name), field.type)
