"""The findings about a table's rows, as they are printed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from rulec.diff.findings import Edit
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Row, Table
from rulec.sheets.view.parts import PictureCell
from rulec.sheets.view.tables import row_texts
from rulec.syntax.rich import joined, joined_by

# This follows words that read as before, though the formula behind them has changed.
OTHER_WORKING = "(worked out differently)"


# A column's name, its label, and one row's cell in it.
_Cell = tuple[str, str, str]


@immutable
class RowChange:
    """One changed row, in words. `old` is None for a new row, and `new` is None for a removed one.

    `place` is where the row stands in the new table. A change to one cell has a `column`, and any other has `cells`.
    """

    label: str
    old: str | None
    new: str | None
    place: int | None = None
    column: str = ""
    cells: tuple[_Cell, ...] = ()

    def within(self, columns: Collection[str], rows: Collection[int]) -> "RowChange | None":
        """Return what a sheet that prints only these columns and rows can tell. Naming none means all."""
        if rows and self.place is not None and self.place not in rows:
            return None
        if not columns or self.column:
            return self if not columns or self.column in columns else None
        words = _whole([cell for cell in self.cells if cell[0] in columns])
        if self.new is None:
            return replace(self, old=words)
        return replace(self, new=words) if self.old is None else replace(self, label=words or self.new)

    def in_words(self) -> "RowChange":
        """Return the change for a line of text, where a picture cannot stand. Its file's name is not for readers."""
        old = "another picture" if isinstance(self.new, PictureCell) else "a picture"
        new = "a new picture"
        return replace(
            self,
            old=old if isinstance(self.old, PictureCell) else self.old,
            new=new if isinstance(self.new, PictureCell) else self.new,
        )


def _whole(cells: Sequence[_Cell]) -> str:
    said = [(label, text) for _, label, text in cells if not isinstance(text, PictureCell)]
    return joined_by(", ", (joined(f"{label} ", text) if len(cells) > 1 else text for label, text in said))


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

    def cells(self, row: Row) -> tuple[_Cell, ...]:
        return tuple((name, self.labels[at], self.cell(row, at)) for name, at in self.columns.items())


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
            cells = was.cells(earlier)
            found.changes.append(RowChange(was.name(earlier), _whole(cells), None, cells=cells))
        elif not isinstance(earlier, Row):
            cells = now.cells(row)
            found.changes.append(RowChange(now.name(row), None, _whole(cells), now.places[row], cells=cells))
            found.marked |= {(now.places[row], at) for at in range(now.keys + len(now.columns))}
        elif edit.part == "key":
            cells, place = now.cells(row), now.places[row]
            found.changes.append(RowChange(_whole(cells), was.name(earlier), now.name(row), place, cells=cells))
            found.marked |= {(now.places[row], at) for at in range(now.keys)}
        elif (edit.column or new.column_names[0]) in old.column_names or len(new.columns) == 1:
            column = edit.column or next(iter(now.columns))
            at = now.columns[column]
            label = f"{now.name(row)}, {now.labels[at]}" if len(now.columns) > 1 else now.name(row)
            texts = was.cell(earlier, was.columns[column]) if column in was.columns else "", now.cell(row, at)
            if texts[0] == texts[1] and "$(" in f"{edit.old}{edit.new}":
                texts = texts[0], joined(texts[1], f" {OTHER_WORKING}")
            elif texts[0] == texts[1]:  # The same words can mean something else, once a unit has changed.
                texts = edit.old or "", edit.new or ""
            found.changes.append(RowChange(label, *texts, now.places[row], column))
            found.marked.add((now.places[row], at))
    return found
