"""Carries out a request on one of the pack's own tables, and reads the table back to be sure of the result."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from rulec.diagnostics import quoted
from rulec.editing.edits import Consequence, Edit, Refused
from rulec.editing.house_rules.requests import (
    AddColumn,
    AddRows,
    MoveRow,
    RemoveColumn,
    RemoveRows,
    Request,
    SetCell,
    SetKey,
    SetSetting,
    Several,
)
from rulec.editing.renaming import rename_at
from rulec.editing.splicing.values import Value
from rulec.editing.tables import columns, rows
from rulec.editing.tables.columns import ChangeColumn, MoveColumn
from rulec.editing.tables.written import Steps, Unreadable, WrittenTable
from rulec.editing.typed_values import text_of
from rulec.syntax.yaml.nodes import Map, Scalar, typed_text

_UNSAFE = "This part of the table is written in a way that the grid cannot change safely. Change it in the text."
_SHARED = "Another part of the pack is a copy of this one, made with `*`. Change the columns in the text."


def table_edits(table: WrittenTable, request: Request) -> list[Edit]:
    """Raises Refused."""
    draft = _Draft(table)
    parts = request.requests if isinstance(request, Several) else (request,)
    draft.set_cells([each for each in parts if isinstance(each, SetCell)])
    draft.set_keys([each for each in parts if isinstance(each, SetKey)])
    for each in parts:
        if not isinstance(each, SetCell | SetKey):
            draft.change(each)
    before, after = table.snapshot, draft.table.snapshot
    changed = [path for path, text in after.texts.items() if text != before.text(path)]
    own = {file.path for file in before.files.files}
    return [
        (Edit if path in own else Consequence).between(path, before.text(path), after.texts[path]) for path in changed
    ]


class _Draft:
    """A table as it is after each stage of a request."""

    def __init__(self, table: WrittenTable) -> None:
        self.table = table

    def set_cells(self, requests: Sequence[SetCell]) -> None:
        new: dict[int, dict[int, Value]] = {}
        for each in requests:
            new.setdefault(each.row, {})[self.table.columns.index(each.column)] = each.value
        self._write_out(self.table.rows[at].route for at in new)
        table = self.table
        self._apply(chain.from_iterable(rows.set_cells(table, table.rows[at], cells) for at, cells in new.items()))
        self._expect(len(self.table.rows) == len(table.rows))
        for at, cells in new.items():
            found = self.table.rows[at].values
            self._expect(all(text_of(found[place]) == text_of(value) for place, value in cells.items()))

    def set_keys(self, requests: Sequence[SetKey]) -> None:
        new: dict[int, dict[int, str]] = {}
        for each in requests:
            if each.key != self.table.rows[each.row].key_texts[each.axis]:
                new.setdefault(each.row, {})[each.axis] = each.key
        if not new:
            return
        wanted = [
            tuple(new.get(at, {}).get(axis, key) for axis, key in enumerate(row.key_texts))
            for at, row in enumerate(self.table.rows)
        ]
        rows.check_keys(self.table, wanted)
        self._write_out(self.table.rows[at].route for at in new)
        before = self.table
        if len(new) == 1:
            self._apply(self._with_uses(requests[0].row, wanted[requests[0].row][0]))
        self._apply(chain.from_iterable(rows.set_keys(self.table, at, keys) for at, keys in new.items()))
        self._expect([row.key_texts for row in self.table.rows] == wanted)
        self._follow_labels(before, new)

    def change(self, request: Request) -> None:
        match request:
            case AddRows():
                self._add_rows(request)
            case RemoveRows():
                self._write_out([self.table.rows_route])
                before = self.table
                self._apply(rows.remove_rows(before, set(request.rows)))
                self._expect_rows(before, [at for at in range(len(before.rows)) if at not in request.rows])
                self._follow_labels(before, {})
            case MoveRow():
                self._write_out([self.table.rows_route])
                before, order = self.table, rows.moved(len(self.table.rows), request.row, request.to)
                self._apply(before.document.reorder(before.rows_route, order))
                self._expect_rows(before, order)
            case AddColumn():
                self._reshape(lambda table: columns.add_column(table, request))
            case RemoveColumn():
                self._reshape(lambda table: columns.remove_column(table, request.column))
            case MoveColumn():
                self._reshape(lambda table: columns.make_room(table, request))
                self._reshape(lambda table: columns.move_column(table, request))
            case ChangeColumn():
                self._apply(columns.declare_columns(self.table))
                if request.declared:
                    self._apply(columns.retype_column(self.table, request.column, request.declared))
                if request.heading:
                    self._apply(columns.rename_column(self.table, request.column, request.heading))
            case SetSetting():
                self._set(request.setting, request.value)

    def _set(self, setting: str, value: Value) -> None:
        table = self.table
        if setting not in table.parts:
            self._apply(table.document.insert(table.route, value, key=setting, at=0) if value else [])
        elif value or setting != "title":
            self._apply(table.document.set([*table.route, setting], value))
        else:
            self._apply(table.document.remove([*table.route, setting]))

    def _add_rows(self, request: AddRows) -> None:
        self._write_out([self.table.rows_route])
        table = self.table
        at = len(table.rows) if request.at is None else request.at
        rows.check_keys(table, [*(row.key_texts for row in table.rows), *(row.keys for row in request.rows)])
        self._apply(rows.add_rows(table, request.rows, at))
        self._expect(len(self.table.rows) == len(table.rows) + len(request.rows))
        for row, new in zip(self.table.rows[at:], request.rows, strict=False):
            self._expect(list(map(text_of, row.values)) == list(map(text_of, rows.new_values(table, new))))

    def _with_uses(self, at: int, name: str) -> list[Edit]:
        """Rename a named row wherever it is used. If that cannot be done, the checker points at each use instead."""
        key = self.table.rows[at].keys[0]
        if self.table.head.choice and isinstance(key, Scalar) and "|" not in key.text + name:
            try:
                return rename_at(self.table.snapshot, key.part(0, len(key.text)), name, "a member")
            except Refused:
                return []
        return []

    def _reshape(self, work: Callable[[WrittenTable], list[Edit]]) -> None:
        """Change the columns. Each cell of a column that stays must keep its value, and no other table may change."""
        self._write_out([(*self.table.route, "across" if self.table.across else "columns"), self.table.rows_route])
        self._write_out(row.route for row in self.table.rows)
        before = self.table
        self._apply(work(before))
        if _others(before) != _others(self.table):
            raise Refused(_SHARED)
        self._expect(len(before.rows) == len(self.table.rows))
        for old, new in zip(before.rows, self.table.rows, strict=True):
            values = dict(zip(self.table.columns, new.values, strict=True))
            kept = zip(before.columns, old.cells, old.values, strict=True)
            self._expect(all(values.get(name, value) == value for name, cell, value in kept if cell))

    def _follow_labels(self, before: WrittenTable, rekeyed: dict[int, dict[int, str]]) -> None:
        while edits := rows.follow_labels(before, self.table, rekeyed):
            self._apply(edits)

    def _write_out(self, routes: Iterable[Steps]) -> None:
        self._apply({edit for route in routes for edit in self.table.document.write_out(route)})

    def _apply(self, edits: Iterable[Edit]) -> None:
        if edits := list(edits):
            try:
                snapshot = self.table.snapshot.after(edits)
            except ValueError:
                raise Refused(_UNSAFE) from None
            try:
                self.table = WrittenTable(snapshot, self.table.name)
            except Unreadable as fault:
                raise Refused(f"That would break {quoted(self.table.name)}: {fault.args[1]}.") from None

    def _expect_rows(self, before: WrittenTable, order: Sequence[int]) -> None:
        self._expect([row.values for row in self.table.rows] == [before.rows[at].values for at in order])

    def _expect(self, holds: bool) -> None:
        if not holds:
            raise Refused(_UNSAFE)


def _others(table: WrittenTable) -> object:
    """Return what the table's file says outside the table."""
    root = table.document.root
    assert isinstance(root, Map)
    sections = [typed_text(node) for key, node in root if key.text != "tables"]
    return sections, [typed_text(node) for key, node in root.entries("tables") if key.text != table.name]
