"""A table as it is laid out in print."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rulec.diagnostics import plural, quoted
from rulec.execute.program import Program
from rulec.model.pack import Row, Table
from rulec.model.types import DICE, Field, Numeric, without_none
from rulec.sheets.view.chances import NEVER, VARIES, Chances, table_chances
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.numbering import die_notes, number_column
from rulec.sheets.view.parts import Align, Entry, Marked, PictureCell, Place, Spot, TableView, marked
from rulec.syntax.rich import joined
from rulec.wording.formulas import Wording
from rulec.wording.values import NOTHING_HERE, member_words, printed_key, value_words

_Cells = tuple[str, ...]
_Marks = Collection[tuple[int, int]]
UNNAMED = "Result"  # The label of a value that the designer gave no name. It says nothing over a grid.
_CHANCE = "Chance"
_MATCHING = {"first": "Use the first row that fits.", "all": "Use every row that fits."}


def table_entry(
    program: Program,
    table: Table,
    marks: _Marks = (),
    columns: Sequence[str] = (),
    rows: Sequence[int] = (),
    by_hand: bool = False,
) -> Entry:
    """Return a table's entry, with the chosen `columns` and `rows` in that order, or with all if none is chosen.

    A table that is to be rolled `by_hand` says how, and its named rows get a die and numbers.
    """
    entry = entry_of(table.info)
    every = {column.field.name: column.field for column in table.columns}
    is_numbered = by_hand and table.choice is not None and len(table.rows) > 1
    names = list(columns or every)
    if is_numbered and not columns and _only_weighs(program, table, marks):
        names.remove(table.weight)
    fields = (*table.keys, *(every[name] for name in names))
    notes = [joined(f"{field.label}: ", field.about) for field in fields if field.about]
    notes += [_MATCHING[table.match]] if table.match in _MATCHING else []
    if table.deck:
        notes.append(deck_note(sum(table.weights[index] for index in rows or range(len(table.rows)))))
    if table.clamp:
        notes.append("Past either end of the table, use the nearest entry.")
    if is_numbered or by_hand and table.roll:
        notes += die_notes(table)
    chances = table_chances(program, table) if table.chances else Chances()
    view = table_view(program, table, chances.cells, marks, rows, not is_numbered)
    view = view if view.across or names == list(every) else _with_columns(view, table, names)
    view = _with_numbers(view, table, rows) if is_numbered else view
    return replace(entry, table=view, notes=(*notes, *chances.notes, *entry.notes))


def deck_note(size: int) -> str:
    return f"A deck of {plural(size, 'card')}. A card that is drawn stays out until a reshuffle."


def _only_weighs(program: Program, table: Table, marks: _Marks) -> bool:
    """Say whether the table has a column called `weight` that would tell the reader nothing beside the numbers."""
    if table.weight != "weight" or table.deck:
        return False
    place = table.column_names.index("weight") + 1
    is_read = "weight" in program.pack.parts_read
    return not (is_read or any(at == place and (index, 0) not in marks for index, at in marks))


def _with_numbers(view: TableView, table: Table, rows: Sequence[int]) -> TableView:
    die, numbers = number_column(table)
    lines = tuple((numbers[index], *line) for index, line in zip(rows or range(len(numbers)), view.rows, strict=True))
    return replace(view, header=(die, *view.header), rows=lines, aligns=("right", *view.aligns), keys=2)


def _with_columns(view: TableView, table: Table, names: Sequence[str]) -> TableView:
    """Keep only the keys, the named columns and any chances."""
    places = {column.field.name: place for place, column in enumerate(table.columns, view.keys)}
    kept = [*range(view.keys), *(places[name] for name in names), *range(view.keys + len(places), len(view.header))]
    header, *rows = (tuple(row[at] for at in kept) for row in (view.header, *view.rows))
    return replace(view, header=header, rows=tuple(rows), aligns=tuple(view.aligns[at] for at in kept))


def row_texts(program: Program, table: Table) -> list[_Cells]:
    return [(*_keys(table, row), *_cells(program, table, index)) for index, row in enumerate(table.rows)]


def table_view(
    program: Program,
    table: Table,
    chances: Sequence[str] = (),
    marks: _Marks = (),
    chosen: Sequence[int] = (),
    may_join: bool = True,
) -> TableView:
    """Return the header and cells as text, keys first. `chances` is empty, or has a cell for each row.

    Only the `chosen` rows are kept, if there are any. `may_join` lets rows that were written on one line print on one.
    """
    fields = (*table.keys, *(column.field for column in table.columns))
    keys = len(table.keys)
    rows = row_texts(program, table)
    header = tuple(field.label for field in fields)
    if table.roll:
        header = (value_words(table.roll.text, DICE, program.pack), *header[1:])
    aligns = tuple(_align(field, [row[at] for row in rows] if at < keys else []) for at, field in enumerate(fields))
    for index, at in marks:
        rows[index] = (*rows[index][:at], marked(rows[index][at]), *rows[index][at + 1 :])
    if chosen:
        rows, chances = [rows[index] for index in chosen], chances and [chances[index] for index in chosen]
        table = _with_rows(table, chosen)
    spots = tuple(Spot(table.name, index, line) for line, index in enumerate(chosen or range(len(rows))))
    view = TableView(header, tuple(rows), aligns, keys, places=tuple(_places(table, fields, rows)), spots=spots)
    if table.across and len(table.columns) == 1:
        return _grid_with_chances(_as_grid(view, table.across), chances)
    if chances:
        rows = [(*row, chance) for row, chance in zip(rows, chances, strict=True)]
        view = replace(view, header=(*header, _CHANCE), rows=tuple(rows), aligns=(*aligns, "right"))
    return _joined(view, table.rows, bool(chances)) if table.choice and may_join else view


def _with_rows(table: Table, chosen: Sequence[int]) -> Table:
    """A row still shares a line only with the row that it was written after."""
    rows = tuple(
        replace(table.rows[index], joined=table.rows[index].joined and before == index - 1)
        for before, index in zip((None, *chosen), chosen, strict=False)
    )
    return replace(table, rows=rows, weights=table.weights and tuple(table.weights[index] for index in chosen))


def _keys(table: Table, row: Row) -> Iterator[str]:
    for field, key in zip(table.keys, row.keys, strict=True):
        yield key.label or member_words(key.text) if table.choice else printed_key(key, field.type)


def _cells(program: Program, table: Table, index: int) -> Iterator[str]:
    row, pack = table.rows[index], program.pack
    worked = program.row_values(table, index) if len(table.stored) < len(table.columns) else {}
    for column in table.columns:
        field = column.field
        if picture := table.pictures.get((index, field.name)):
            yield PictureCell.of(str(row.cells[table.stored.index(field)]), picture)
        elif field.picture_home and not column.formula:
            yield NOTHING_HERE
        elif column.formula:
            value = worked[field.name]
            # A column worked out from text that is still to be rolled has no value yet.
            unrolled = row.live and "$(" in str(value)
            yield Wording(pack).sentence(column.formula.value) if unrolled else value_words(value, field.type, pack)
        elif (place := table.stored.index(field)) in (live := row.live or {}):
            yield Wording(pack).sentence(live[place])
        else:
            yield value_words(row.cells[place], field.type, pack, row.texts[place] or table.cell_text(row, place))


def _align(field: Field, keys: Sequence[str]) -> Align:
    """Numbers align right. Keys such as `up to 10 ft` read as words."""
    wordy = sum(key[:1].isalpha() for key in keys) * 2 > len(keys)
    return "right" if isinstance(without_none(field.type), Numeric) and not wordy else "left"


def _places(table: Table, fields: Sequence[Field], rows: Sequence[_Cells]) -> Iterator[Place]:
    for row, texts in zip(table.rows, rows, strict=True):
        if all(text.isascii() and text.isprintable() for text in texts):
            continue
        spans = {field: key.span for field, key in zip(table.keys, row.keys, strict=True)}
        spans |= {field: row.cell_span(at) for at, field in enumerate(table.stored) if row.texts[at] is not None}
        for field, text in zip(fields, texts, strict=True):
            where = f"row {quoted(row.label)}, column `{field.name}` of `{table.name}`"
            yield Place(text, where, spans.get(field, field.span))


def _as_grid(view: TableView, across: int) -> TableView:
    lines = [view.rows[start : start + across] for start in range(0, len(view.rows), across)]
    return replace(
        view,
        header=(view.header[0], *(row[1] for row in lines[0])),
        rows=tuple((line[0][0], *(row[2] for row in line)) for line in lines),
        aligns=(view.aligns[0], *[view.aligns[2]] * across),
        keys=1,
        across=view.header[1] if view.header[2] == UNNAMED else f"{view.header[2]} by {view.header[1]}",
        spots=tuple(each._replace(row=each.row // across, column=1 + each.row % across) for each in view.spots),
    )


def _grid_with_chances(grid: TableView, chances: Sequence[str]) -> TableView:
    """A line's cells share a roll, so one chance stands beside it, clear of the heading over the cells."""
    if not chances:
        return grid
    across = len(grid.header) - 1
    lines = (set(chances[start : start + across]) for start in range(0, len(chances), across))
    cells = (line.pop() if len(line) == 1 else VARIES for line in lines)
    return replace(
        grid,
        header=(grid.header[0], _CHANCE, *grid.header[1:]),
        rows=tuple((row[0], cell, *row[1:]) for row, cell in zip(grid.rows, cells, strict=True)),
        aligns=(grid.aligns[0], "right", *grid.aligns[1:]),
        keys=2,
        spots=tuple(each._replace(column=2 + place % across) for place, each in enumerate(grid.spots)),
    )


def _joined(view: TableView, rows: Sequence[Row], has_chances: bool) -> TableView:
    """Rows written on one line print on one, unless a formula tells them apart."""
    lines: list[tuple[list[str], _Cells]] = []
    spots = []
    for row, cells, spot in zip(rows, view.rows, view.spots, strict=True):
        if row.joined and lines[-1][1] == cells[1:]:
            lines[-1][0].append(cells[0])
        else:
            lines.append(([cells[0]], cells[1:]))
        spots.append(Spot(spot.table, spot.at, len(lines) - 1))
    for place, (names, cells) in enumerate(lines):
        if has_chances and len(names) > 1 and cells[-1] != NEVER:
            lines[place] = names, (*cells[:-1], f"{cells[-1]} each")
    return replace(view, rows=tuple((_names(names), *cells) for names, cells in lines), spots=tuple(spots))


def _names(names: Sequence[str]) -> str:
    text = ("; " if any("," in name for name in names) else ", ").join(names)
    return Marked(text) if isinstance(names[0], Marked) else text
