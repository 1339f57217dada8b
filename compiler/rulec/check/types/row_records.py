"""Decides whether a table's rows may stand for a record: they may if they have its fields."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from rulec.check.types.coercion import accepts, by_name
from rulec.diagnostics import closest, listing
from rulec.model.pack import Table
from rulec.model.secrets import record_owner
from rulec.model.types import TEXT, Choice, ListOf, Maybe, Record, RowOf, Type, describe, innermost, without_none

# These give the names of a table's columns, with `name` if its rows are named, and the type of one of them.
ColumnNames = Callable[[str], Collection[str]]
ColumnType = Callable[[str, str], Type]


def table_of(type_: Type) -> str:
    """Return the table if the type is one of its rows, or a changed copy of one. Otherwise return ""."""
    match type_:
        case RowOf():
            return type_.table
        case Choice(table=True) | Record(origin="row"):
            return type_.name
    return ""


def row_and_record(found: Type, wanted: Type) -> tuple[str, Record] | None:
    """Return the table and the record, if rows are found where records are wanted, in lists of the same depth."""
    found, wanted = without_none(found), without_none(wanted)
    if isinstance(found, ListOf) and isinstance(wanted, ListOf):
        return row_and_record(found.item, wanted.item)
    if isinstance(wanted, Record) and found is not wanted and (table := table_of(found)):
        return table, wanted
    return None


def is_name_as_text(column: str, found: Type, wanted: Type) -> bool:
    """A row's own name may fill a field `name` of type text."""
    return column == "name" and isinstance(by_name(found), Choice) and without_none(wanted) == TEXT


class RowFit:
    def __init__(self, names: ColumnNames, type_of: ColumnType) -> None:
        self._names, self._type_of = names, type_of

    def supplied(self, table: str, record: Record) -> list[str]:
        """Return the fields that are taken from the row. The others take their defaults."""
        columns = self._names(table)
        return [field.name for field in record.fields if field.name in columns]

    def misfit(self, table: str, record: Record, given: Collection[str] = ()) -> tuple[str, str] | None:
        """Return why the rows cannot stand for the record, and the cure. The fields in `given` come from elsewhere."""
        columns, lead = self._names(table), f"a row of `{table}` cannot stand for a `{record.name}`"
        fields = [field for field in record.fields if field.name not in given]
        lacking = [field.name for field in fields if field.name not in columns and not field.default]
        if not (lacking or given or self.supplied(table, record)):
            lacking = [field.name for field in fields]
        if lacking:
            spare = [name for name in columns if name not in self.supplied(table, record)]
            cure = f"Add the column `{lacking[0]}` to `{table}`"
            if alike := closest(lacking[0], spare):
                cure = f"Rename the column `{alike}` to `{lacking[0]}`"
            cure += f", give the field a `default`, or supply it in a formula: `with(…, {lacking[0]} = …)`."
            return f"{lead}: it has no {listing(lacking, 'or')}", cure
        for field in (field for field in fields if field.name in columns):
            found = self._type_of(table, field.name)
            inner = row_and_record(found, field.type)
            if inner and (isinstance(field.type, Maybe) or not isinstance(found, Maybe)):
                if misfit := self.misfit(*inner):
                    return misfit
            elif not accepts(field.type, found) and not is_name_as_text(field.name, found, field.type):
                message = f"{lead}: its `{field.name}` is {describe(found)}, not {describe(field.type)}"
                return message, f"Give both one type, or supply the field in a formula: `with(…, {field.name} = …)`."
        return None


def with_records_noted(tables: Mapping[str, Table], types: Iterable[Type]) -> dict[str, Table]:
    """Return the tables, each with the records among `types` that its rows may stand for."""
    columns = {name: {field.name: field.type for field in table.fields} for name, table in tables.items()}
    fit = RowFit(lambda table: columns.get(table, ()), lambda table, name: columns[table][name])
    having: defaultdict[str, list[str]] = defaultdict(list)
    for table, names in columns.items():
        for name in names:
            having[name].append(table)
    found: defaultdict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for record in dict.fromkeys(each for each in map(innermost, types) if isinstance(each, Record)):
        needed = [having[field.name] for field in record.fields if not field.default]
        for table in min(needed, key=len) if needed else tables:
            if not fit.misfit(table, record):
                found[table][record_owner(record)] = tuple(fit.supplied(table, record))
    return {name: replace(table, stands_for=found[name]) if name in found else table for name, table in tables.items()}
