"""Writes `remove`, `rows`, `add` and `order` so that they give the wanted rows. Other entries are left as written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from rulec.editing.edits import Edit
from rulec.editing.house_rules.draft import Draft
from rulec.editing.house_rules.table_state import Row, TableState
from rulec.editing.splicing.document import Document, Route
from rulec.editing.splicing.values import Braces, Value, value_of
from rulec.model.types import ListOf, Record, without_none
from rulec.syntax.yaml.nodes import Map, Node, Seq

# A mapping's pair, or with no key a list's item.
_Entry = tuple[str | None, Value]


class RowParts:
    """With `pin`, a cell stays written though it is the base's own, as one that settles a conflict must.

    With `afresh`, a part that changes is written anew, in case its entries are too unusual to be changed singly.
    """

    def __init__(self, draft: Draft, state: TableState, *, pin: bool, afresh: bool) -> None:
        self._draft, self._state, self._pin, self._afresh = draft, state, pin, afresh
        self._sharing = Counter(row.meaning for row in state.base)
        self._list_texts = Counter(text.casefold() for text in state.list_texts)

    def write(self, rows: Sequence[Row]) -> None:
        state, size = self._state, len(self._state.base)
        now, wanted = {row.id: row for row in state.rows}, {row.id: row for row in rows}
        touched = {number for number in {*now, *wanted} if now.get(number) != wanted.get(number)}
        removals = {row.id: self._removal(row) for row in state.base if row.id not in wanted}
        changes = {row.id: entry for row in rows if row.id < size and (entry := self._change(row))}
        added = [row for row in rows if row.id >= size]
        # A part that goes may take the whole change with it, so those that stay are written first.
        parts = [
            ("remove", removals, {number for number in now.keys() ^ wanted.keys() if number < size}),
            ("rows", changes, {number for number in touched if number < size}),
            ("add", self._additions(added), {number for number in touched if number >= size}),
        ]
        order = self._order(rows)
        is_reordered = list(now) != list(wanted) or any(now[each].keys != wanted[each].keys for each in now)
        if order and is_reordered:
            self._draft.set(["order"], order)
        for part, entries, ids in sorted(parts, key=lambda each: not each[1]):
            self._write_part(part, entries, ids)
        if is_reordered and not order:
            self._draft.remove(["order"])

    def _route(self, part: str) -> Route:
        return ("replace", "rows") if self._state.is_replaced and part == "add" else (part,)

    def _names(self, row: Row) -> tuple[str, ...]:
        """A list's row is named by its text where it can be, since a base that grows changes its numbers."""
        if self._state.table.is_list and row.id < len(self._state.list_texts):
            text = self._state.list_texts[row.id]
            if text and not text.isdecimal() and self._list_texts[text.casefold()] == 1:
                return (text,)
        return self._state.base[row.id].keys

    def _removal(self, row: Row) -> _Entry:
        keys = self._names(row)
        if not self._state.is_plain and self._sharing[row.meaning] > 1:
            line = self._state.table.before[row.id]
            cells = self._state.table.cells(line.cells, partial=False)
            return None, (*keys, Braces({name: value_of(cell) for name, cell in cells.items()}))
        return None, keys if len(keys) > 1 else keys[0]

    def _change(self, row: Row) -> _Entry | None:
        state = self._state
        names = {*state.differences(row, state.base[row.id]), *(row.stated if self._pin else ())}
        cells = Braces({name: state.cell(row, name) for name in state.names if name in names})
        if not cells:
            return None
        keys = self._names(row)
        if len(keys) == 1:
            return keys[0], cells if state.is_grid else self._lone(cells) or cells
        if len(state.names) == 1 or self._starts_nested():
            return None, (*keys, *(state.cell(row, name) for name in state.names))
        return None, (*keys, cells)

    def _lone(self, cells: Mapping[str, Value]) -> str:
        """Return the text of a row's only cell, or nothing if it has to be named."""
        cell = cells.get(self._state.names[0], "")
        return cell if len(self._state.names) == 1 and isinstance(cell, str) else ""

    def _starts_nested(self) -> bool:
        """After a listed row's keys, braces would be taken for such a first cell."""
        return isinstance(without_none(self._state.table.head.stored[0].type), (ListOf, Record))

    def _additions(self, rows: Sequence[Row]) -> dict[int, _Entry]:
        state, node = self._state, self._draft.get(*self._route("add"))
        has_twins = len({row.keys for row in rows}) < len(rows)
        was_listed = isinstance(node, Seq) and any(isinstance(item, Seq) for item in node.items)
        as_lists = not state.is_grid and (state.table.width > 1 or has_twins or was_listed)
        was_named = isinstance(node, Map) and all(isinstance(cells, Map) for _, cells in node)
        entries: dict[int, _Entry] = {}
        for row in rows:
            named = Braces({name: row.cells[name] for name in state.names if name in row.cells})
            in_order = tuple(state.cell(row, name) for name in state.names)
            if state.is_plain:
                entries[row.id] = None, self._lone(named) or named
            elif as_lists:
                is_in_order = len(named) == len(in_order) or len(in_order) == 1 or self._starts_nested()
                entries[row.id] = None, (*row.keys, *(in_order if is_in_order else [named]))
            elif state.is_grid or len(named) == len(in_order) > 1 and not was_named:
                entries[row.id] = row.keys[0], in_order
            else:
                entries[row.id] = row.keys[0], self._lone(named) or named
        return entries

    def _order(self, rows: Sequence[Row]) -> tuple[str, ...]:
        """Return the names of the rows that are not where they would be with no `order`."""
        if not self._state.head.choice:
            return ()
        natural = sorted(rows, key=lambda row: min(row.id, len(self._state.base)))
        return tuple(row.keys[0] for row, other in zip(rows, natural, strict=True) if row is not other)

    def _write_part(self, part: str, entries: Mapping[int, _Entry], touched: set[int]) -> None:
        draft, route, written = self._draft, self._route(part), self._state.written[part]
        node, is_list = draft.get(*route), any(key is None for key, _ in entries.values())
        if not entries:
            if touched & {number for ids in written for number in ids} or touched and not written:
                draft.remove(route)
        elif written and isinstance(node, Seq if is_list else Map) and not self._afresh:
            written = self._write_entries((*draft.route, *route), written, entries, touched)
            if part == "add" and self._state.keeps_written_order:
                places = {number: place for place, number in enumerate(entries)}
                order = sorted(range(len(written)), key=lambda at: [places[each] for each in written[at]])
                draft.splice(draft.document.reorder((*draft.route, *route), order))
        elif touched or self._afresh:
            values = [value for _, value in entries.values()]
            listed = tuple(values) if part == "remove" else values
            draft.set(route, listed if is_list else {str(key): value for key, value in entries.values()})

    def _write_entries(
        self, route: Route, written: list[list[int]], entries: Mapping[int, _Entry], touched: set[int]
    ) -> list[list[int]]:
        """Change, add and remove single entries. Return the rows of each entry that the part then has."""
        draft, node = self._draft, self._draft.document.get(route)
        edits, stale = [], []
        for place, ids in enumerate(written):
            if len(ids) == 1 and ids[0] in touched and ids[0] in entries:
                key, value = entries[ids[0]]
                edits += _smallest_edits(draft.document, (*route, place), value)
                is_added = ids[0] >= len(self._state.base)
                if is_added and key and isinstance(node, Map) and node.pairs[place][0].text != key:
                    edits += draft.document.rename((*route, place), key)
            elif touched.intersection(ids):
                stale.append(place)
        draft.splice(edits)
        kept = [ids for place, ids in enumerate(written) if place not in stale]
        there = {number for ids in kept for number in ids}
        missing = [number for number in entries if number not in there]
        # A row that is written again goes in only after its old entry is out, or its key would be there twice.
        if not kept:
            values = [value for _, value in entries.values()]
            whole = values if isinstance(node, Seq) else {str(key): value for key, value in entries.values()}
            draft.splice(draft.document.set(route, whole))
            return [[number] for number in entries]
        cuts = [edit for place in stale for edit in draft.document.remove((*route, place))]
        if all(one.end <= other.start for one, other in pairwise(cuts)):
            draft.splice(cuts)
        else:  # Neighbours in brackets would both take the comma between them.
            for place in reversed(stale):
                draft.splice(draft.document.remove((*route, place)))
        if missing:
            draft.splice(draft.document.insert_all(route, [entries[number] for number in missing]))
        return [*kept, *([number] for number in missing)]


def _smallest_edits(document: Document, route: Route, value: Value) -> list[Edit]:
    """Set a value, leaving alone as much of what is written as is right already."""
    node: Node | None = document.get(route)
    if node is not None and value_of(node) == value:
        return []
    if isinstance(node, Seq) and isinstance(value, tuple) and len(node.items) == len(value):
        return [edit for place, part in enumerate(value) for edit in _smallest_edits(document, (*route, place), part)]
    if isinstance(node, Map) and isinstance(value, Mapping) and value:
        gone = [key.text for key, _ in node if key.text not in value]
        new: list[_Entry] = [(name, part) for name, part in value.items() if name not in node]
        if not gone or len(gone) == 1 and not new:
            edits = [
                edit
                for name in value
                if name in node
                for edit in _smallest_edits(document, (*route, name), value[name])
            ]
            edits += document.insert_all(route, new) if new else []
            return edits + (document.remove((*route, gone[0])) if gone else [])
    return document.set(route, value)
