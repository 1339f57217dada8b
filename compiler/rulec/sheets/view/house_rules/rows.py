"""The findings about a table's rows, as they are printed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulec.diff.findings import Edit
from rulec.execute.program import Program
from rulec.model.pack import Row, Table
from rulec.sheets.view.tables import row_texts

# This follows words that read as before, though the formula behind them has changed.
OTHER_WORKING = "(worked out differently)"


@dataclass(frozen=True)
class RowChange:
    """One changed row, in words. `old` is None for a new row, and `new` is None for a removed one."""

    label: str
    old: str | None
    new: str | None


@dataclass
class RowChanges:
    """`marked` holds a row and a column, counting the keys, for each cell to mark."""

    changes: list[RowChange] = field(default_factory=list)
    marked: set[tuple[int, int]] = field(default_factory=set)


class _Printed:
    """One table's cells in the words of a sheet."""

    def __init__(self, program: Program, table: Table) -> None:
        self.keys = len(table.keys)
        self.places = {row: place for place, row in enumerate(table.rows)}
        self.columns = {each.field.name: at for at, each in enumerate(table.columns, self.keys)}
        self.labels = {at: each.field.label for at, each in enumerate(table.columns, self.keys)}
        self._texts = row_texts(program, table)

    def cell(self, row: Row, column: int) -> str:
        return self._texts[self.places[row]][column]

    def name(self, row: Row) -> str:
        return " / ".join(self._texts[self.places[row]][: self.keys])

    def whole(self, row: Row) -> str:
        cells = {label: self.cell(row, at) for at, label in self.labels.items()}
        return ", ".join(f"{label} {text}" if len(cells) > 1 else text for label, text in cells.items())


def row_changes(edits: Sequence[Edit], before: Program, old: Table, after: Program, new: Table) -> RowChanges:
    found = RowChanges()
    added = [at for at, name in enumerate(new.column_names, len(new.keys)) if name not in old.column_names]
    found.marked |= {(place, at) for at in added for place in range(len(new.rows))}
    about_rows = [edit for edit in edits if isinstance(edit.before or edit.after, Row)]
    if not about_rows:
        return found
    was, now = _Printed(before, old), _Printed(after, new)
    for edit in about_rows:
        earlier, row = edit.before, edit.after
        if not isinstance(row, Row):
            assert isinstance(earlier, Row)
            found.changes.append(RowChange(was.name(earlier), was.whole(earlier), None))
        elif not isinstance(earlier, Row):
            found.changes.append(RowChange(now.name(row), None, now.whole(row)))
            found.marked |= {(now.places[row], at) for at in range(now.keys + len(now.columns))}
        elif edit.part == "key":
            found.changes.append(RowChange(now.whole(row), was.name(earlier), now.name(row)))
            found.marked |= {(now.places[row], at) for at in range(now.keys)}
        elif (edit.column or new.column_names[0]) in old.column_names or len(new.columns) == 1:
            column = edit.column or next(iter(now.columns))
            at = now.columns[column]
            label = f"{now.name(row)}, {now.labels[at]}" if len(now.columns) > 1 else now.name(row)
            texts = was.cell(earlier, was.columns[column]) if column in was.columns else "", now.cell(row, at)
            if texts[0] == texts[1] and "$(" in f"{edit.old}{edit.new}":
                texts = texts[0], f"{texts[1]} {OTHER_WORKING}"
            elif texts[0] == texts[1]:  # The same words can mean something else, once a unit has changed.
                texts = edit.old or "", edit.new or ""
            found.changes.append(RowChange(label, *texts))
            found.marked.add((now.places[row], at))
    return found
