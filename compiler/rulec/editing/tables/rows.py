"""The edits that change, add, remove and move a table's rows, each in the way that its neighbours are written."""

from collections.abc import Collection, Hashable, Mapping, Sequence

from rulec.check.tables.header import split_names
from rulec.check.tables.labels import label_entries, label_readings
from rulec.diagnostics import quoted
from rulec.editing.edits import Edit, Refused
from rulec.editing.house_rules.requests import NewRow
from rulec.editing.splicing.values import Braces, Value, value_of
from rulec.editing.tables.written import WrittenRow, WrittenTable
from rulec.editing.typed_values import starting_value, text_of, value_from
from rulec.model.types import Field, Maybe
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml.nodes import Map, Node, Seq


def set_cells(table: WrittenTable, row: WrittenRow, new: Mapping[int, Value]) -> list[Edit]:
    """Give some of a row's cells new values, by their position among the stored columns."""
    document, route = table.document, row.route
    new = {at: value for at, value in new.items() if text_of(value) != text_of(row.values[at])}
    if not new:
        return []
    if row.form == "named":
        absent = [(table.columns[at], value) for at, value in new.items() if row.cells[at] is None]
        edits = [edit for at in new if row.cells[at] for edit in document.set([*route, table.columns[at]], new[at])]
        return edits + (document.insert_all(route, absent) if absent else [])
    known = [new.get(at, None if cell is None else value_of(cell)) for at, cell in enumerate(row.cells)]
    if row.form == "bare":
        return document.set(route, cells_value(table, table.fields, known, is_listed=row.is_nested))
    edits = [edit for at in new if row.cells[at] for edit in document.set([*route, row.skipped + at], new[at])]
    filled = in_order(table.fields, known)[sum(cell is not None for cell in row.cells) :]
    return edits + (document.insert_all(route, [(None, value) for value in filled]) if filled else [])


def set_keys(table: WrittenTable, at: int, new: Mapping[int, str]) -> list[Edit]:
    row, route = table.rows[at], (*table.rows_route, at)
    new = {axis: key for axis, key in new.items() if key != row.key_texts[axis]}
    if not new:
        return []
    if isinstance(table.node, Map):
        return table.document.rename(route, new[0])
    line = table.node.items[at]
    if isinstance(line, Seq) and len(row.keys) > 1 and row.keys[0] is row.keys[1] and row.is_fallback:
        # One `otherwise` stood for all the keys, and now each needs its own place.
        keys = [new.get(axis, text) for axis, text in enumerate(row.key_texts)]
        others = table.document.insert_all(route, [(None, key) for key in keys[1:]], at=1)
        return table.document.set([*route, 0], keys[0]) + others
    return [edit for axis, key in new.items() for edit in table.document.set([*route, axis], key)]


def add_rows(table: WrittenTable, rows: Sequence[NewRow], at: int) -> list[Edit]:
    like = table.rows[max(at - 1, 0)]
    entries = [_entry(table, like, row) for row in rows]
    return table.document.insert_all(table.rows_route, entries, at=at)


def remove_rows(table: WrittenTable, positions: Collection[int]) -> list[Edit]:
    if len(positions) == len(table.rows):
        raise Refused("A table needs at least one row.")
    return table.document.remove_all(table.rows_route, positions)


def moved(size: int, origin: int, to: int) -> list[int]:
    order = list(range(size))
    order.insert(to, order.pop(origin))
    return order


def check_keys(table: WrittenTable, keys: Sequence[Sequence[str]]) -> None:
    """Refuse keys that would leave the file unreadable, since no row could then be shown to mend them."""
    seen = set()
    for each in () if table.is_plain_list else keys:
        if not all(each):
            raise Refused("A row needs its key. To take the row away, choose Remove row.")
        if isinstance(table.node, Map) and each[0] in seen and each[0] not in DASHES:
            raise Refused(f"There is a row {quoted(each[0])} already.")
        seen.add(each[0])


def follow_labels(before: WrittenTable, table: WrittenTable, rekeyed: Mapping[int, Mapping[int, str]]) -> list[Edit]:
    """Make the labels follow keys that have changed, and take away one whose row has gone."""
    labels = table.parts.get("labels")
    if not isinstance(labels, Map):
        return []
    were, are = _keys_by_meaning(before), _keys_by_meaning(table)
    for axes, key, _ in label_entries(table.head, labels):
        readings = list(label_readings(table.head, table.reader.readers, axes, key))
        old = next((each for each in readings if each in were), None)
        if old and not any(each in are for each in readings):
            under = [] if any(key is own for own, _ in labels) else [table.head.keys[axes[0]].name]
            route = [*table.route, "labels", *under, key.text]
            new = rekeyed.get(were[old], {}).get(old[0], "")
            is_free = table.document.get([*route[:-1], new]) is None
            if new and is_free and not (table.head.choice and "|" in new):
                return table.document.rename(route, new)
            return table.document.remove(route, keep=len(table.route))
    return []


def _keys_by_meaning(table: WrittenTable) -> dict[tuple[int, Hashable], int]:
    """Return the position of a row that has each key. A key along the top of a grid is in no row."""
    nodes: list[tuple[int, int, Node]] = [(-1, 1, key) for key in table.parts.items("across")]
    nodes += [(at, axis, key) for at, row in enumerate(table.rows) for axis, key in enumerate(row.keys)]
    return {
        reading: at
        for at, axis, node in nodes
        if not isinstance(node, Map | Seq)
        for key in (split_names(node) if table.head.choice else [node])
        for reading in label_readings(table.head, table.reader.readers, [axis], key)
    }


def in_order(fields: Sequence[Field], values: Sequence[Value | None]) -> list[Value]:
    """Return cells for a list, up to the last that is given. One that is left out before it still takes its default."""
    last = max((at for at, value in enumerate(values) if value is not None), default=-1)
    pairs = zip(fields, values[: last + 1], strict=False)
    return [_left_out(field) if value is None else value for field, value in pairs]


def _left_out(field: Field) -> Value:
    return value_from(field.default.text, field.type) if field.default and isinstance(field.type, Maybe) else ""


def cells_value(
    table: WrittenTable, fields: Sequence[Field], values: Sequence[Value | None], *, is_listed: bool = False
) -> Value:
    """Return the plainest way to write a row's cells that cannot be misread. None is a cell that is left out."""
    cells = in_order(fields, values) or [""]
    if table.across:
        return tuple(cells)
    if len(cells) == 1 and isinstance(cells[0], str) and (cells[0] or len(fields) == 1):
        return cells[0]
    if table.is_plain_list or is_listed and len(fields) > 1:
        return Braces({field.name: value for field, value in zip(fields, values, strict=True) if value is not None})
    return cells[0] if len(fields) == 1 and _stands_alone(cells[0]) else tuple(cells)


def _stands_alone(cell: Value) -> bool:
    """A list that holds just one list or record could be taken for a row of one cell."""
    return isinstance(cell, Mapping) or len(cell) != 1 or isinstance(cell[0], str)


def new_values(table: WrittenTable, row: NewRow) -> list[Value]:
    """Return a new row's cells. One that is not given has a sound value, and a weight is 1."""
    weight = table.parts.text("weight")
    return [
        row.cells[name] if name in row.cells else "1" if name == weight and not field.default else starting_value(field)
        for name, field in zip(table.columns, table.fields, strict=True)
    ]


def _entry(table: WrittenTable, like: WrittenRow, row: NewRow) -> tuple[str | None, Value]:
    values, holder = new_values(table, row), like.holder
    cells = cells_value(table, table.fields, values)
    if like.form == "named" and not table.across:
        cells = Braces(zip(table.columns, values, strict=True))
    if not like.is_nested and like.form != "bare" and not like.skipped and not _is_bracketed(holder):
        cells = dict(cells) if isinstance(cells, Mapping) else list(cells) if isinstance(cells, tuple) else cells
    if isinstance(table.node, Map):
        return row.keys[0], cells
    if table.is_plain_list:
        return None, cells
    is_spread = like.form != "named" and len(values) > 1
    return None, (*row.keys, *(values if is_spread else [cells] if values else []))


def _is_bracketed(node: Node) -> bool:
    return node.source.text[node.end - 1 : node.end] in ("]", "}") and node.source.text[node.start] in "[{&"
