"""The edits that add, change, remove and move a table's columns, with each row's cells."""

from collections.abc import Sequence

from rulec.check.types.declarations import read_field
from rulec.check.types.literals import read_value
from rulec.diagnostics import AlreadyReported, CompileError, Report, quoted
from rulec.editing.edits import Edit, Refused
from rulec.editing.house_rules.requests import AddColumn, Request
from rulec.editing.renaming import rename_at
from rulec.editing.splicing.values import Braces, Value, value_of
from rulec.editing.tables.rows import cells_value, in_order, left_out, moved
from rulec.editing.tables.written import WrittenRow, WrittenTable
from rulec.editing.typed_values import starting_value, value_from
from rulec.immutable import immutable
from rulec.model.types import Field, in_words
from rulec.syntax.names import is_name, name_from
from rulec.syntax.yaml.nodes import Map, Scalar, Seq, node_from


@immutable
class MoveColumn(Request):
    """`by` is -1 for one place to the left, and 1 for the right."""

    column: str
    by: int


@immutable
class ChangeColumn(Request):
    """`declared` is a type, or for a column that is worked out its formula. What is empty stays as it is."""

    column: str
    heading: str = ""
    declared: str = ""


def column_name(heading: str) -> str:
    return heading if is_name(heading) and heading == heading.lower() else name_from(heading, "column")


def add_column(table: WrittenTable, request: AddColumn) -> list[Edit]:
    document, heading = table.document, request.column.strip()
    name = heading if table.across else column_name(heading)
    _check_free(table, heading, name)
    if table.across:
        field = table.fields[0]
        return document.insert([*table.route, "across"], name) + _with_new_cell(table, field, starting_value(field))
    parts = Braces({"formula": request.formula} if request.formula else {"type": request.type})
    parts |= {"label": heading} if heading not in (name, in_words(name)) else {}
    edits = []
    if not request.formula:
        field = _declared(table, name, request.type)
        value = value_from(request.default, field.type) if request.default else starting_value(field)
        _check_value(table, field, value)
        edits = _with_new_cell(table, field, value)
    declaration = request.type if list(parts) == ["type"] else parts
    if "columns" in table.parts:
        return edits + document.insert([*table.route, "columns"], declaration, key=name)
    return edits + _declare(table, Braces({"result": "text", name: declaration}))


def remove_column(table: WrittenTable, name: str) -> list[Edit]:
    document = table.document
    if name not in table.columns:
        return document.remove([*table.route, "columns", name])
    if len(table.columns) == 1:
        raise Refused("A table needs at least one column to fill in.")
    at = table.columns.index(name)
    edits = document.remove([*table.route, "across", at] if table.across else [*table.route, "columns", name])
    if table.parts.text("weight") == name:
        edits += document.remove([*table.route, "weight"])
    order = [place for place in range(len(table.columns)) if place != at]
    for row in table.rows:
        left = sum(row.cells[place] is not None for place in order)
        is_single = len(order) == 1 and not table.across
        if row.form == "bare" and at:
            is_whole = isinstance(row.holder, Scalar)
            edits += [] if is_whole else _rewritten(table, row, order)
        elif row.form == "bare" or (not left and not row.skipped) or (is_single and _is_wrapped(row)):
            edits += _rewritten(table, row, order)
        elif row.cells[at] is not None:
            edits += document.remove([*row.route, name if row.form == "named" else row.skipped + at])
    return edits


def make_room(table: WrittenTable, request: MoveColumn) -> list[Edit]:
    """Write in the cells that a list leaves out, where a later cell is about to change places with them."""
    if request.column not in table.columns:
        return []
    first = table.columns.index(request.column) + min(request.by, 0)
    if not 0 <= first < len(table.columns) - 1:
        return []
    short = [row for row in table.rows if row.form == "ordered" and row.cells[first] and not row.cells[first + 1]]
    filler = left_out(table.fields[first + 1])
    return [edit for row in short for edit in table.document.insert(row.route, filler)]


def move_column(table: WrittenTable, request: MoveColumn) -> list[Edit]:
    names = table.across or list(table.head.column_names)
    origin = names.index(request.column)
    if not 0 <= origin + request.by < len(names):
        return []
    shown = moved(len(names), origin, origin + request.by)
    edits = table.document.reorder([*table.route, "across" if table.across else "columns"], shown)
    order = [table.columns.index(names[place]) for place in shown if names[place] in table.columns]
    changed = [place for place, each in enumerate(order) if place != each]
    for row in table.rows:
        if row.form == "named" or all(row.cells[place] is None for place in changed):
            continue
        if row.form == "ordered" and isinstance(row.holder, Seq) and row.cells[changed[-1]] is not None:
            places = list(range(len(row.holder.items)))
            for place in changed:
                places[row.skipped + place] = row.skipped + order[place]
            edits += table.document.reorder(row.route, places)
        else:
            edits += _rewritten(table, row, order)
    return edits


def declare_columns(table: WrittenTable) -> list[Edit]:
    """Write out the one column that a table has if it names none."""
    return [] if "columns" in table.parts else _declare(table, Braces(result="text"))


def retype_column(table: WrittenTable, name: str, declared: str) -> list[Edit]:
    route = [*table.route, "columns", name]
    if name not in table.columns:
        return table.document.set([*route, "formula"], declared)
    _declared(table, name, declared)
    node = table.document.get(route)
    if isinstance(node, Map) and "one_of" in node:
        others = {key.text: value_of(value) for key, value in node if key.text != "one_of"}
        return table.document.set(route, Braces(type=declared, **others) if others else declared)
    return table.document.set([*route, "type"] if isinstance(node, Map) else route, declared)


def rename_column(table: WrittenTable, name: str, heading: str) -> list[Edit]:
    """A column that prints under a `label` keeps its name. Any other is renamed, in every formula too."""
    if table.across:
        _check_free(table, heading, heading)
        return table.document.set([*table.route, "across", table.across.index(name)], heading)
    route, columns = [*table.route, "columns", name], table.parts.get("columns")
    assert isinstance(columns, Map)
    node, new = columns.get(name), column_name(heading)
    is_labelled = isinstance(node, Map) and "label" in node
    if not is_labelled and new != name and heading in (new, in_words(new)):
        _check_free(table, heading, new)
        return rename_at(table.snapshot, columns.key(name).part(0, len(name)), new, "a column")
    if isinstance(node, Scalar):
        return table.document.set(route, Braces(type=node.text, label=heading))
    return table.document.set([*route, "label"], heading)


def _check_free(table: WrittenTable, heading: str, name: str) -> None:
    if not heading:
        raise Refused("A column needs a heading.")
    if name in (table.across or [*table.head.column_names, *(key.name for key in table.keys)]):
        raise Refused(f"There is a column {quoted(heading)} already.")


def _declared(table: WrittenTable, name: str, type_: str) -> Field:
    key = table.head.definition.key
    try:
        with table.catalog.reporting_to(Report()):
            return read_field(key.saying(name), key.saying(type_), table.catalog)
    except AlreadyReported:
        raise Refused(f"First mend the type {quoted(type_)}.") from None
    except CompileError as error:
        raise Refused(f"A column cannot hold that: {error.diagnostics[0].message}.") from None


def _check_value(table: WrittenTable, field: Field, value: Value) -> None:
    if isinstance(value, str):
        try:
            read_value(node_from(value, table.head.definition.key.span), field.type, field.name)
        except CompileError as error:
            raise Refused(f"The cells cannot start as that: {error.diagnostics[0].message}.") from None


def _declare(table: WrittenTable, columns: Value) -> list[Edit]:
    at = [key.text for key, _ in table.parts].index("rows")
    return table.document.insert(table.route, columns, key="columns", at=at)


def _known(row: WrittenRow) -> list[Value | None]:
    return [None if cell is None else value_of(cell) for cell in row.cells]


def _is_wrapped(row: WrittenRow) -> bool:
    """Whether the cells are in brackets that one cell alone does not need, or must not have."""
    return not row.skipped and (row.is_nested or row.form == "ordered" and row.is_bracketed)


def _with_new_cell(table: WrittenTable, field: Field, value: Value) -> list[Edit]:
    fields, edits = [*table.fields, field], []
    for row in table.rows:
        if row.form == "named":
            edits += table.document.insert(row.route, value, key=field.name)
        elif row.form == "ordered":
            have = sum(cell is not None for cell in row.cells)
            more = [(None, each) for each in in_order(fields, [*_known(row), value])[have:]]
            edits += table.document.insert_all(row.route, more, at=row.skipped + have)
        elif row.is_nested:
            edits += table.document.insert(row.route[:-1], value)
        else:
            edits += table.document.set(row.route, cells_value(table, fields, [*_known(row), value]))
    return edits


def _rewritten(table: WrittenTable, row: WrittenRow, order: Sequence[int]) -> list[Edit]:
    """Write a row's cells anew, for the columns at these positions."""
    known, fields = _known(row), [table.fields[place] for place in order]
    values = [known[place] for place in order]
    if row.skipped and isinstance(row.holder, Seq):
        keys = map(value_of, row.holder.items[: row.skipped])
        return table.document.set(row.route, (*keys, *in_order(fields, values)))
    return table.document.set(row.route, cells_value(table, fields, values, is_listed=row.is_nested))
