"""Keeps the names of pictures' files out of a page's script. A name may tell what the picture does not."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from rulec.model.expressions import Var, is_op
from rulec.model.operators import Op
from rulec.model.pack import Pack, Row, Table
from rulec.model.pictures import BLANK_CELLS
from rulec.model.spelling import show_value
from rulec.model.types import BOOL, Field, Record, Type, Value, Written, innermost


def without_picture_names(pack: Pack) -> Pack:
    """Put "picture 1" and so on in each `image` column that no formula reads. Equal cells stay equal."""
    unread = {field.name for table in pack.tables.values() for field in table.stored if field.picture_home}
    unread -= _fields_read(pack) if unread else set()
    if not unread:
        return pack
    numbers: dict[str, int] = {}

    def numbered(name: Value) -> Value:
        if not isinstance(name, str) or name.strip() in BLANK_CELLS:
            return name
        return f"picture {numbers.setdefault(name, len(numbers) + 1)}"

    def in_row(row: Row, places: list[int]) -> Row:
        cells, texts = list(row.cells), list(row.texts)
        for place in places:
            if (name := numbered(cells[place])) != cells[place]:
                cells[place] = texts[place] = str(name)
        return replace(row, cells=tuple(cells), texts=tuple(texts))

    def in_value(value: Value, type_: Type) -> Value:
        if isinstance(value, tuple):
            return tuple(in_value(item, type_) for item in value)
        record = innermost(type_)
        if not (isinstance(value, dict) and isinstance(record, Record)):
            return value
        changed = copy(value)
        for field in record.fields:
            if field.name in value:
                part = value[field.name]
                changed[field.name] = (
                    numbered(part) if field.picture_home and field.name in unread else in_value(part, field.type)
                )
        return changed

    def in_default(field: Field) -> Field:
        if not field.default or (value := in_value(field.default.value, field.type)) == field.default.value:
            return field
        return replace(field, default=Written(value, show_value(value, field.type, pack)))

    def renamed(table: Table) -> Table:
        places = [at for at, field in enumerate(table.stored) if field.picture_home and field.name in unread]
        return replace(table, rows=tuple(in_row(row, places) for row in table.rows)) if places else table

    tables = {name: renamed(table) for name, table in pack.tables.items()}
    rules = {name: replace(rule, inputs=tuple(map(in_default, rule.inputs))) for name, rule in pack.rules.items()}
    return replace(pack, tables=tables, rules=rules)


def _fields_read(pack: Pack) -> set[str]:
    """Return the names of the fields that formulas read, other than to copy one into a record under the same name."""
    inside = [expr for entry in pack.entries.values() for expr in entry.expressions]
    copies = {
        id(part)
        for expr in inside
        if is_op(expr, Op.RECORD) and isinstance(expr.type, Record) and expr.type.origin in ("row", "type")
        for name, part in zip(expr.names, expr.args, strict=True)
        if is_op(part, Op.FIELD, Op.CELL) and part.name == name
    }
    fields = {expr.name for expr in inside if is_op(expr, Op.FIELD, Op.CELL) and id(expr) not in copies}
    for expr in inside:
        # Comparing whole records reads every field, and one of the two may have been typed in.
        if is_op(expr, Op.UNIQUE) or (is_op(expr, *Op) and expr.type == BOOL and expr.op not in (Op.FIELD, Op.CELL)):
            fields.update(name for arg in expr.args for name in _names_within(arg.type))
    return fields | {expr.name for expr in inside if isinstance(expr, Var) and expr.kind == "cell"}


def _names_within(type_: Type) -> Iterator[str]:
    record = innermost(type_)
    for field in record.fields if isinstance(record, Record) else ():
        yield field.name
        yield from _names_within(field.type)
