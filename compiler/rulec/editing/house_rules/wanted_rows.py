"""Works out the rows that a table should have after some requests, and which of them stand for rows of the base."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rulec.check.house_rules.row_lines import word
from rulec.check.tables.header import split_names
from rulec.editing.edits import Refused
from rulec.editing.house_rules.draft import trimmed
from rulec.editing.house_rules.requests import (
    AddRows,
    MoveRow,
    NewRow,
    RemoveColumn,
    RemoveRows,
    Request,
    RestoreRow,
    SetCell,
    SetKey,
)
from rulec.editing.house_rules.table_state import Row, TableState
from rulec.editing.splicing.values import Value
from rulec.model.types import TEXT, Maybe


class WantedRows:
    def __init__(self, state: TableState, requests: Sequence[Request]) -> None:
        self._state = state
        self._ids = count(len(state.base) + len(state.rows))
        # Each line is a list that is changed in place, so a position goes on naming the line that it first did.
        self._first = [list(line) for line in state.lines]
        self._lines = list(self._first)
        for request in requests:
            self._apply(request)
        self.rows = [row for line in self._lines for row in line]
        if not self.rows:
            raise Refused("A table needs at least one row.")
        if not state.head.choice:
            self.rows.sort(key=self._is_fallback)

    def paired(self, *, reunite: bool) -> list[Row]:
        """Return the rows, each with a base row's id only if a change under `rows` can make it from that row."""
        state = self._state
        if reunite and state.summary(self.rows) == state.summary(state.base):
            return state.base
        rows = self._reunited(self.rows) if reunite else self.rows
        sharing = Counter(row.meaning for row in state.base)
        must_follow = state.keeps_written_order and not state.head.choice
        paired, last = [], -1
        for row, asked in zip(rows, self.rows, strict=True):
            is_kept = row.id < len(state.base)
            if is_kept and not state.is_plain and sharing[row.meaning] > 1:
                is_kept = not state.differences(row, state.base[row.id])
            # Where order has a meaning, whatever follows a new or moved row must be added again after it.
            if must_follow and not self._is_fallback(row):
                is_kept = is_kept and row.id > last
                last = row.id if is_kept else len(state.base)
            paired.append(row if is_kept else asked if asked.id >= len(state.base) else self._fresh(asked))
        return paired

    def _reunited(self, wanted: Sequence[Row]) -> list[Row]:
        """A new row that has the key of one that was taken away is that row again."""
        state, there = self._state, {row.id for row in wanted}
        gone, rows = [row for row in state.base if row.id not in there], []
        unchanged = {row.id: row for row in state.rows}
        for row in wanted:
            if row.id >= len(state.base):
                same = [old for old in gone if old.meaning == row.meaning]
                same = [old for old in same if old.keys == row.keys or not state.head.choice]
                fitting = [old for old in same if not state.differences(old, row)]
                if not fitting and not state.is_plain and row is not unchanged.get(row.id):
                    fitting = same
                if fitting:
                    gone.remove(fitting[0])
                    row = replace(row, id=fitting[0].id, stated=frozenset())
            rows.append(row)
        return rows

    def _is_fallback(self, row: Row) -> bool:
        return row.meaning == ("otherwise",) * self._state.table.width

    def _fresh(self, row: Row) -> Row:
        return replace(row, id=next(self._ids))

    def _line(self, position: int) -> list[Row]:
        if not 0 <= position < len(self._first):
            raise Refused("That row is no longer in the table.")
        return self._first[position]

    def _apply(self, request: Request) -> None:
        match request:
            case SetCell(row=position, column=column, value=value):
                line, column = self._line(position), self._column(column)
                value = self._state.typed(line[0], column, trimmed(value)) if line else value
                line[:] = [
                    replace(row, cells={**row.cells, column: value}, stated=row.stated | {column}) for row in line
                ]
            case SetKey():
                self._set_key(request)
            case RemoveRows(rows=positions):
                for position in positions:
                    self._line(position).clear()
            case AddRows(rows=rows, at=at):
                may_choose = at is not None and (self._state.head.choice or self._state.is_replaced)
                place = at if at is not None and may_choose else len(self._lines)
                for number, new in enumerate(rows):
                    self._lines.insert(place + number, self._new_line(new))
            case MoveRow():
                self._move(request)
            case RestoreRow():
                self._restore(request)
            case RemoveColumn(column=column):
                for line in self._lines:
                    line[:] = [_without(row, column) for row in line]

    def _column(self, name: str) -> str:
        if name not in self._state.names:
            raise Refused(f"`{self._state.name}` has no written column `{name}`.")
        return name

    def _keyed(self, keys: Sequence[str]) -> list[tuple[str, ...]]:
        """Return the keys of each row that a line with these keys stands for."""
        head, keys = self._state.head, tuple(key.strip() for key in keys)
        if len(keys) != self._state.table.width or not all(keys):
            raise Refused("A row needs its key.")
        return [(name.text,) for name in split_names(word(head.definition.key, keys[0]))] if head.choice else [keys]

    def _set_key(self, request: SetKey) -> None:
        state, line = self._state, self._line(request.row)
        if state.is_plain:
            raise Refused("The rows of a plain list are numbered for you.")
        old, rows = list(line), list[Row]()
        if not old or request.axis >= state.table.width:
            raise Refused("That row is no longer in the table.")
        for keys in self._keyed([*old[0].keys[: request.axis], request.key, *old[0].keys[request.axis + 1 :]]):
            row = next((each for each in old if each.keys == keys), None)
            if row is None:
                row = replace(old[0], keys=keys, meaning=state.meaning(keys))
                if row.id < len(state.base) or len(old) > 1 or rows:
                    row = self._fresh(row)
            rows.append(row)
        line[:] = rows

    def _move(self, request: MoveRow) -> None:
        state, moved = self._state, self._line(request.row)
        if not (state.keeps_written_order or state.table.is_list):
            raise Refused("A house rule keeps these rows in order of their keys. Change the keys instead.")
        lines = [line for line in self._lines if line is not moved]
        lines.insert(max(request.to, 0), moved)
        if state.table.is_list and not state.is_replaced:
            # The numbers of a list stay where they are, so it is the cells that move.
            cells = [row.cells for line in lines for row in line]
            for line, each in zip(filter(None, self._lines), cells, strict=True):
                line[0] = replace(line[0], cells=each)
        else:
            self._lines = lines

    def _restore(self, request: RestoreRow) -> None:
        state, rows = self._state, list(self._state.rows)
        if (request.before or 0) >= len(state.base) or (request.after or 0) >= len(rows):
            raise Refused("That row is no longer in the table.")
        old = None if request.before is None else state.base[request.before]
        if request.after is None and old:
            earlier = [at for at, row in enumerate(self._reunited(rows), 1) if row.id < old.id]
            rows.insert(max(earlier, default=0), old)
        elif request.after is not None:
            row = rows.pop(request.after)
            if old and request.cell is not None:
                name = state.names[request.cell]
                rows.insert(request.after, replace(row, cells={**row.cells, name: state.cell(old, name)}))
            elif old:
                rows.insert(request.after, self._fresh(replace(row, keys=old.keys, meaning=old.meaning)))
        self._lines = [[row] for row in rows]

    def _new_line(self, new: NewRow) -> list[Row]:
        state = self._state
        given = {self._column(name): trimmed(value) for name, value in new.cells.items()}
        cells = {name: cell for name, cell in given.items() if cell != ""}
        for name, field in state.fields.items():
            if not (field.default or isinstance(field.type, Maybe)):
                cells[name] = given.get(name, self._filling(name))
        if state.is_plain:
            return [Row(next(self._ids), ("",), None, cells)]
        return [
            Row(next(self._ids), keys, state.meaning(keys), cells) for keys in self._keyed(new.keys or self._free())
        ]

    def _filling(self, name: str) -> Value:
        """Return what makes a cell valid when it is not given."""
        field = self._state.fields[name]
        return "New" if field.type == TEXT and not field.picture_home else self._state.rows[-1].cells.get(name, "")

    def _free(self) -> tuple[str, ...]:
        state, rows = self._state, [row for line in self._lines for row in line]
        rest, taken = ("any",) * (state.table.width - 1), {row.meaning for row in rows}
        if state.table.is_list:
            firsts = (str(number) for number in count(1))
        elif state.head.roll:
            return ("-", *rest)
        elif state.head.choice or state.head.keys[0].type == TEXT:
            firsts = (f"New row {number}" if number > 1 else "New row" for number in count(1))
        else:
            return ("any", *rest) if any(map(self._is_fallback, rows)) else ("otherwise",) * state.table.width
        return next((first, *rest) for first in firsts if state.meaning((first, *rest)) not in taken)


def _without(row: Row, column: str) -> Row:
    cells = {name: cell for name, cell in row.cells.items() if name != column}
    return replace(row, cells=cells, stated=row.stated - {column}) if column in row.cells else row
