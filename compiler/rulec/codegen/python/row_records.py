"""The code that lets a caller pass a row, or its name, where a record is wanted."""

from rulec.codegen.plan.row_records import row_sources
from rulec.codegen.python.names import attribute
from rulec.codegen.python.source import bracketed, string, tuple_of
from rulec.codegen.python.unit import Scope
from rulec.model.types import Record


def row_annotations(scope: Scope, record: Record) -> list[str]:
    unit = scope.unit
    sources = row_sources(unit.pack, unit.effects, record)
    classes = [scope.own(name) for source in sources for name in _classes(scope, source.table.name, record)]
    return [*classes, *([scope.outside("str")] if any(source.by_name for source in sources) else [])]


def row_reading(top: Scope, record: Record) -> list[str]:
    """Return the lines that turn `_value` into a mapping of the record's fields, if it is a row or names one."""
    unit = top.unit
    sources = row_sources(unit.pack, unit.effects, record)
    lines = []
    if named := [source.table.name for source in sources if source.by_name]:
        tables = ", ".join(f"{string(name)}: {unit.rows_by_name(name)}" for name in named)
        lines += [f"if {top.builtin('isinstance', '_value', top.outside('str'))}:"]
        lines += [f"    _value = {top.run('_row_named', '_value', '_name', f'{{{tables}}}')}"]
    for source in sources:
        classes = tuple_of(map(string, _classes(top, source.table.name, record)))
        fields = tuple_of(string(attribute(name)) for name in source.fields)
        lines += bracketed(f"_value = {top.helper('_row_fields')}(", ["_value", classes, fields], ")")
    return lines


def _classes(scope: Scope, table: str, wanted: Record) -> list[str]:
    """Return the class of the table's rows, and that of their changed copies if there are any."""
    names = scope.unit.names
    copies = (each for each in names.records if each.origin == "row" and each.name == table and each is not wanted)
    return [names.row_class(table), *map(names.record_class, copies)]
