"""Turns what a designer does in the grid into a request, which is the same for the pack's own table and a base's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Literal

from rulec.diagnostics import plural
from rulec.editing.edits import Edit, Refused
from rulec.editing.house_rules.requests import (
    AddColumn,
    AddRows,
    MoveRow,
    NewRow,
    RemoveRows,
    Request,
    SetCell,
    SetColumnFormula,
    SetKey,
    Several,
)
from rulec.editing.house_rules.writing import house_rule
from rulec.editing.organising.importing import import_over_sample
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.values import Value
from rulec.editing.tables.changes import table_edits
from rulec.editing.tables.columns import ChangeColumn, MoveColumn, column_name
from rulec.editing.tables.coverage import Coverage
from rulec.editing.tables.model import GridColumn, columns_of
from rulec.editing.tables.paste import pasted_lines
from rulec.editing.tables.rows import new_values
from rulec.editing.tables.written import WrittenTable
from rulec.editing.typed_values import value_from
from rulec.immutable import immutable
from rulec.model.types import TEXT
from rulec.sheets.view.chances import NEVER, VARIES

_CHANCE = re.compile(rf"[<>]?[\d.]+%( each)?|{NEVER}|{VARIES}")
_STALE = "The table changed just before that, so it was not done. Please do it again."


@immutable
class Gesture:
    """Something done to the block of `height` rows and `width` columns whose first cell is at `row` and `column`.

    `size`, `marks` and `heading` are what the designer saw: the number of rows, some rows' marks, and `column`'s name.
    """

    action: Literal["put", "paste", "insert", "duplicate", "remove", "move"]
    row: int
    column: int = 0
    height: int = 1
    width: int = 1
    lines: Sequence[Sequence[str]] = ()  # What is put into the cells, or the keys of a row that is inserted.
    text: str = ""
    to: int = 0
    size: int | None = None
    marks: Mapping[int, str] = field(default_factory=dict)
    heading: str | None = None


def own_edits(snapshot: Snapshot, name: str, wish: Gesture | Request) -> list[Edit]:
    """Return the edits to one of the pack's own tables. Raises Refused."""
    table = WrittenTable(snapshot, name)
    if isinstance(wish, Gesture) and wish.action == "paste" and wish.row == wish.column == 0:
        _check(table, wish)
        if _is_from_outside(wish.text) and (edits := import_over_sample(snapshot, table.path, name, wish.text)):
            return edits
    return table_edits(table, request_for(table, wish))


def base_edits(snapshot: Snapshot, name: str, gesture: Gesture, why: str) -> list[Edit]:
    """Return the edits that make a house rule of a gesture on a base's table. Raises Refused."""
    request = base_request(snapshot, name, gesture)
    return house_rule(snapshot, request, why) if request else []


def base_request(snapshot: Snapshot, name: str, wish: Gesture | Request) -> Request | None:
    """Return what to ask of a house rule, or None if nothing would change. Raises Refused."""
    table = WrittenTable(snapshot, name)
    match request := request_for(table, wish):
        case Several(requests=parts) if len(parts) < 2:
            return parts[0] if parts else None
        case AddColumn():
            return replace(request, column=column_name(request.column.strip()))
        case ChangeColumn(heading="") if request.column not in table.columns:
            return SetColumnFormula(name, request.column, request.declared)
        case ChangeColumn() | MoveColumn():
            raise Refused("A house rule can add a column, but here the base game's keep their names, types and order.")
    return request


def request_for(table: WrittenTable, wish: Gesture | Request) -> Request:
    if isinstance(wish, Request):
        column = getattr(wish, "column", None)
        if column and not isinstance(wish, AddColumn) and column not in (*table.columns, *table.head.column_names):
            raise Refused(_STALE)
        return wish
    _check(table, wish)
    name, positions = table.name, range(wish.row, min(wish.row + wish.height, len(table.rows)))
    columns = columns_of(table)[wish.column :]
    match wish.action:
        case "put":
            return _put(table, wish.row, columns, wish.lines)
        case "paste":
            lines = pasted_lines(wish.text, table, columns)
            if len(lines) == len(lines[0]) == 1:
                lines = [lines[0] * wish.width] * wish.height
            return _put(table, wish.row, columns, lines)
        case "insert":
            return _added(table, [NewRow(tuple(keys)) for keys in wish.lines] or [NewRow()] * wish.height, wish.row)
        case "duplicate":
            copies = [NewRow((), dict(zip(table.columns, table.rows[at].values, strict=True))) for at in positions]
            return _added(table, copies, positions.stop)
        case "remove":
            return RemoveRows(name, tuple(positions))
        case "move":
            return MoveRow(name, wish.row, wish.to)


def _is_from_outside(text: str) -> bool:
    """Several rows may be a table to import, but not if they have the formulas or chances of a copy from the grid."""
    lines = text.strip().splitlines()
    has_chances = all(_CHANCE.fullmatch(line.rpartition("\t")[2]) for line in lines)
    return len(lines) > 1 and "$(" not in text and not has_chances


def _check(table: WrittenTable, gesture: Gesture) -> None:
    """Rows are named by position, so a gesture on an older state of the table could hit the wrong one."""
    size, columns = len(table.rows), columns_of(table)
    last = size if gesture.action in ("put", "paste", "insert") else size - 1
    is_within = 0 <= gesture.row <= last and 0 <= gesture.to < size and 0 <= gesture.column < len(columns)
    is_seen = all(0 <= at < size and table.mark(table.rows[at]) == mark for at, mark in gesture.marks.items())
    if not (is_within and is_seen and gesture.size in (None, size) and min(gesture.height, gesture.width) > 0):
        raise Refused(_STALE)
    if gesture.heading not in (None, columns[gesture.column].name):
        raise Refused(_STALE)


def _put(table: WrittenTable, top: int, columns: Sequence[GridColumn], lines: Sequence[Sequence[str]]) -> Several:
    """Lines past the last row become new rows. Columns of formulas and chances are passed over."""
    _check_room(columns, lines)
    axes = {key.name: axis for axis, key in enumerate(table.keys)}
    requests: list[Request] = []
    new: list[NewRow] = []
    for at, line in enumerate(lines, top):
        keys, cells = dict[int, str](), dict[str, Value]()
        for column, text in zip(columns, line, strict=False):
            if column.kind == "key":
                keys[axes[column.name]] = str(value_from(text, TEXT))
            elif column.kind == "cell":
                cells[column.name] = value_from(text, table.fields[table.columns.index(column.name)].type)
            elif column.kind == "number" and len(line) == 1 and not text.isdecimal():
                cells[table.columns[0]] = value_from(text, table.fields[0].type)
            elif column.kind == "number" and text and not text.rstrip(".").isdecimal():
                raise Refused("This list numbers its own rows. Paste into the column beside the numbers.")
        if at < len(table.rows):
            row = table.rows[at]
            old = dict(zip(table.columns, row.values, strict=True))
            requests += [SetCell(table.name, at, name, value) for name, value in cells.items() if value != old[name]]
            requests += [SetKey(table.name, at, key, axis) for axis, key in keys.items() if key != row.key_texts[axis]]
        elif any(line):
            new.append(NewRow(tuple(keys.get(axis, "") for axis in axes.values()), cells))
    if new:
        is_rekeyed = any(isinstance(each, SetKey) and each.row == len(table.rows) - 1 for each in requests)
        requests.append(_added(table, new, len(table.rows), is_rekeyed=is_rekeyed))
    return Several(table.name, tuple(requests))


def _check_room(columns: Sequence[GridColumn], lines: Sequence[Sequence[str]]) -> None:
    """No text may be dropped for want of a column. A block that was copied from the grid may end with its chances."""
    room = sum(column.kind != "chance" for column in columns)
    for line in lines:
        is_chance = room < len(columns) and len(line) > room and _CHANCE.fullmatch(line[room])
        if any(line[room + bool(is_chance) :]):
            raise Refused(
                f"That is {plural(len(line), 'column')} wide, and the table has room for {room} from here. "
                "Add a column first, or choose “Import tables” under + to make a new table of it."
            )


def _added(table: WrittenTable, rows: Sequence[NewRow], at: int, *, is_rekeyed: bool = False) -> AddRows:
    """Fill in what new rows lack. They go before a last row `otherwise`."""
    if at == len(table.rows) and table.rows[-1].is_fallback and not is_rekeyed:
        at -= 1
    given = [row.keys or ("",) * len(table.keys) for row in rows]
    free = given if table.is_plain_list or all(map(all, given)) else Coverage(table).free_keys(len(rows), at)
    whole = [
        NewRow(
            () if table.is_plain_list else tuple(key or other for key, other in zip(keys, spare, strict=True)),
            dict(zip(table.columns, new_values(table, row), strict=True)),
        )
        for row, keys, spare in zip(rows, given, free, strict=True)
    ]
    return AddRows(table.name, tuple(whole), at)
